"""A tree as R's `tree` package prints it, and the steps that a student reads from that."""

from collections.abc import Iterable
from decimal import Decimal

import numpy as np
from sympy import Rational

from srmcalc.kinds.impurity.rules import COUNTS
from srmcalc.kinds.tree.plan import TreePlan
from srmcalc.kinds.tree.quantities import LEAF_RSS, LEAVES, MSE, NODE_COSTS, RESPONSE, ROOT_RSS, RSS
from srmcalc.kinds.tree.responses import Classes, Sample
from srmcalc.trees.regions import extents, in_ascii
from srmcalc.trees.steps import WEIGHT
from srmcalc.trees.tree import Path
from srmcalc.working.arithmetic import DECIMALS, arithmetic_of, step_of, worked_from
from srmcalc.working.document import Verbatim
from srmcalc.working.rules import fixed_at
from srmcalc.working.steps import Place, Step, StepId, Working

_DIGITS = 4  # R's default.

_WHERE_TO_READ = {
    LEAVES: "A terminal node, marked *, predicts its yval.",
    LEAF_RSS: "In a regression tree, a node's deviance is its RSS.",
    ROOT_RSS: "The RSS before any split is the root's deviance.",
    COUNTS: "A node's class counts are its n times its yprob.",
}


def node_number(path: Path) -> int:
    """R's number for a node: 1 for the root, and 2k and 2k + 1 for the children of node k."""
    return int("1" + "".join("0" if passed else "1" for _, passed in path), 2)


def read_off(plan: TreePlan, working: Working) -> Working:
    """Change a working so that it starts from R's printed values, and not from the data."""
    rules = dict(working.rules)
    for quantity in (one for one in _WHERE_TO_READ if one in working.rules):
        for step_id in (StepId(quantity, stage) for stage in (0, 1)):
            step = working[step_id]
            values = step.values
            if step.holds_numbers and quantity is not COUNTS:
                values = tuple(Rational(str(_rounded(number))) for number in step.floats)
            rules[step_id] = fixed_at(Step(values, _WHERE_TO_READ[quantity]))
    if not isinstance(plan.response, Classes):
        links = working[NODE_COSTS].values
        arithmetic = arithmetic_of(working[RESPONSE], working[WEIGHT])
        printed = (Rational(str(_rounded(float(cost)))) for cost in links.costs.values())
        costs = dict(zip(links.costs, arithmetic.values(printed), strict=True))
        rules[NODE_COSTS] = fixed_at(Step(links._replace(costs=costs), _WHERE_TO_READ[LEAF_RSS]))
    rows = arithmetic_of(working[WEIGHT]).array(working[WEIGHT]).sum()

    def mean_square(at: Place) -> Step:
        arithmetic = arithmetic_of(at[RSS])
        (rss,), n = arithmetic.array(at[RSS]), arithmetic.number(rows)
        mse = worked_from(arithmetic, "{rss}/{n}", rss=rss, n=n)
        return step_of(arithmetic, [mse], "Divide the RSS by the root's n.")

    return Working(rules | ({MSE: mean_square} if MSE in rules else {}))


def printout(plan: TreePlan, working: Working) -> Verbatim:
    response, tree = plan.response, plan.trees[0].tree
    y = working[RESPONSE].values if isinstance(response, Classes) else working[RESPONSE].floats
    everything = Sample(DECIMALS, y, working[WEIGHT].floats)
    nodes = list(tree.nodes())
    samples = [everything.on(rows) for _, rows in tree.rows_of_each_node(plan.data)]
    sizes = [f"{one.weights.sum():g}" for one in samples]
    if isinstance(response, Classes):
        counts = [response.counts(one) for one in samples]
        deviances = [-2 * sum(n * np.log(n / own.sum()) for n in own if n) + 0.0 for own in counts]
        table = np.array([own / own.sum() for own in counts], dtype=float)
        shares = map(" ".join, np.reshape(_in_a_column(table.flat), table.shape))
        classes = (response.names[own.argmax()] for own in counts)
        values = list(map("{} ( {} )".format, classes, shares))
    else:
        deviances = [float(response.impurity(one)) for one in samples]
        values = _in_a_column(_rounded(float(response.fit(one).value)) for one in samples)
    header = "node), split, n, deviance, yval" + ", (yprob)" * isinstance(response, Classes)
    lines = [header, "      * denotes terminal node", ""]
    numbers = _in_a_column(node_number(path) for _, path in nodes)
    columns = numbers, sizes, _in_a_column(map(_rounded, deviances)), values
    for (node, path), number, *statistics in zip(nodes, *columns, strict=True):
        words = [f"{number})", _last_test(plan, path), *statistics, "" if node.split else "*"]
        lines.append("  " * len(path) + " ".join(words).rstrip())
    return Verbatim(lines)


def _last_test(plan: TreePlan, path: Path) -> str:
    """The test that leads to a node. R writes > for ≥, and lists a node's levels."""
    if not path:
        return "root"
    split, passed = path[-1]
    if split.levels and (extent := extents(path, plan.data)[split.feature]).allowed:
        return f"{split.feature}: {','.join(extent.levels)}"
    return in_ascii(
        split.text(passed).replace("≥", ">") if split.comparison == "<" else split.text(passed)
    )


def _rounded(number: float) -> float:
    """Round to four significant digits as R's `signif` does, with a half going to even."""
    first_place = Decimal(number).adjusted()
    return float(np.round(number, _DIGITS - 1 - first_place))


def _in_a_column(numbers: Iterable[float]) -> list[str]:
    """Write numbers as R's `format` does: equally wide, with four significant digits of each."""
    column = list(numbers)
    short = (np.format_float_positional(x, _DIGITS, fractional=False, trim="-") for x in column)
    places = max(len(text.partition(".")[2]) for text in short)
    texts = [f"{number:.{places}f}" for number in column]
    width = max(map(len, texts))
    return [text.rjust(width) for text in texts]
