"""The lessons' pictures that are not a panel of one problem."""

from collections.abc import Callable

from srmcalc.course.samples import subject_of, two_classes
from srmcalc.maths.measure import as_float
from srmcalc.working.charts import COLOURS, Chart, Look, Scale, Series
from srmcalc.working.document import Picture

_NODE_SIZE = 20
_LOOKS: tuple[Look, ...] = ("curve", "dashed", "cross")


def _value(ask: str, **fields: object) -> float:
    subject = subject_of(**fields)
    return as_float(subject.values(subject.askables[ask])[0])


def _curves(across: list[float], heights: dict[str, list[float]]) -> list[Series]:
    looks = zip(heights.items(), _LOOKS, COLOURS, strict=False)
    return [Series(label, across, own, look, colour) for (label, own), look, colour in looks]


def impurities() -> Picture:
    counts = range(_NODE_SIZE + 1)
    nodes = [subject_of(counts=f"{count}, {_NODE_SIZE - count}") for count in counts]
    heights = {
        label: [as_float(node.values(node.askables[ask])[0]) for node in nodes]
        for label, ask in {
            "entropy": "entropy",
            "Gini index": "gini",
            "error rate": "error",
        }.items()
    }
    series = _curves([count / _NODE_SIZE for count in counts], heights)
    description = (
        "The three measures against the share of the first class. Each is 0 at both ends, and "
        "greatest at a half. Entropy and the Gini index are arches, and the error rate is a peak."
    )
    chart = Chart(Scale("share of the first class"), Scale("impurity"), series, description)
    return Picture("impurity", "Impurity of a node", chart)


def correlated_trees() -> Picture:
    counts: list[float] = [1, 2, 3, 4, 6, 8, 10, 13, 16, 20]
    heights = {
        f"ρ = {rho}": [_value("variance_of_mean", B=B, variance=1, rho=rho) for B in counts]
        for rho in (0.6, 0.2)
    }
    description = (
        "The variance of the mean of B trees against B. It falls from 1, and levels off just "
        "above the correlation between the trees."
    )
    up = Scale("variance, where one tree has 1", covers=[0])
    chart = Chart(Scale("number of trees B"), up, _curves(counts, heights), description)
    return Picture("variance", "The variance of an average of trees", chart)


def error_by_size() -> Picture:
    data, test, _ = two_classes()
    tree = subject_of(kind="tree", data=data, test=test, leaves=12, prune=True)
    return tree.panels("error")[0]


def error_by_round() -> Picture:
    data, test, _ = two_classes()
    run = subject_of(loss="squared", data=data, test=test, rate=0.2, rounds=60, leaves=3)
    return run.panels("error")[0]


DRAWINGS: dict[str, Callable[[], Picture]] = {
    "impurities": impurities,
    "correlated-trees": correlated_trees,
    "error-by-size": error_by_size,
    "error-by-round": error_by_round,
}
