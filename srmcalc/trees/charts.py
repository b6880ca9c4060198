"""Charts that trees and their ensembles share: the partition, the error by round, importance."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from srmcalc.data.dataset import Dataset
from srmcalc.trees.regions import Extent, extents
from srmcalc.trees.tree import Path, Tree
from srmcalc.working.charts import Caption, Chart, Series, Shares

MOST_POINTS = 2_000
_MOST_BARS = 20
_FEWEST_FOR_A_CLOSE_UP = 20  # Rounds.
_FEWEST_TO_FILL = 6  # Fewer rows may leave a region with no room unless it is given some.

Span = tuple[float, float]


class Plane(NamedTuple):
    spans: dict[str, Span]  # Of the feature across, and then the one up.

    @classmethod
    def of(cls, trees: Sequence[Tree], data: Dataset) -> "Plane | None":
        """The plane to draw the trees on, or None unless it has two features, cut at thresholds."""
        splits = [node.split for tree in trees for node, _ in tree.nodes() if node.split]
        used = {split.feature for split in splits}
        numeric = [name for name, column in data.features.items() if not column.levels]
        names = numeric if len(numeric) == 2 else sorted(used, key=[*numeric, *sorted(used)].index)
        if len(names) != 2 or any(
            split.levels or split.name or split.comparison == "=" for split in splits
        ):
            return None
        spans = {}
        for name in names:
            values = [split.cut for split in splits if split.feature == name]
            if column := data.features.get(name):
                values += [column.values.min(), column.values.max()]
            share = 0.05 if len(data) >= _FEWEST_TO_FILL else 0.3
            spare = share * (max(values) - min(values) or max(abs(values[0]), 1))
            spans[name] = min(values) - spare, max(values) + spare
        return cls(spans)

    def box(self, path: Path) -> dict[str, Span] | None:
        """The part of the plane that a node covers, if any."""
        found = extents(path, Dataset({}))
        if any(extent.is_empty for extent in found.values()):
            return None
        box = {}
        for name, (low, high) in self.spans.items():
            extent = found.get(name, Extent())
            box[name] = (
                extent.low.value if extent.low else low,
                extent.high.value if extent.high else high,
            )
        return box

    def boundaries(self, trees: Iterable[Tree]) -> Series:
        (left, right), (bottom, top) = self.spans.values()
        points = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
        for node, path in (pair for tree in trees for pair in tree.nodes()):
            if (split := node.split) and (box := self.box(path)):
                low, high = box[split.feature]
                if low < split.cut < high:
                    ends = (box | {split.feature: (split.cut, split.cut)}).values()
                    points += [(np.nan, np.nan), *zip(*ends, strict=True)]
        return Series("boundary", *np.transpose(points))

    def captions(self, tree: Tree, labels: Sequence[str]) -> Iterator[Caption]:
        for path, label in zip(tree.paths(), labels, strict=True):
            if box := self.box(path):
                yield Caption(label, *(sum(span) / 2 for span in box.values()))


def points(
    x: np.ndarray, y: np.ndarray, classes: Mapping[str, np.ndarray], sizes: np.ndarray | None = None
) -> list[Series]:
    """The rows as points, thinned if many: a series for each mask in `classes`, or else one."""
    is_drawn = np.arange(len(x)) % (1 + len(x) // MOST_POINTS) == 0
    if not classes:
        return [Series("data", x[is_drawn], y[is_drawn], "points")]
    drawn = {name: is_drawn & is_member for name, is_member in classes.items()}
    return [
        Series(name, x[rows], y[rows], "classes", None if sizes is None else sizes[rows])
        for name, rows in drawn.items()
        if rows.any()
    ]


def error_by_round(
    name: str, training: np.ndarray, test: np.ndarray | None, first: int = 0
) -> Chart:
    rounds = first + np.arange(len(training), dtype=float)
    if test is None:
        return Chart(
            "error",
            f"Training {name} by round",
            "round",
            name,
            [Series("training", rounds, training)],
        )
    start = _start_of_a_close_up(test)
    rounds, training, test = rounds[start:], training[start:], test[start:]
    best = [int(test.argmin())]
    series = [Series("training", rounds, training), Series("test", rounds, test, "dashed")]
    series.append(Series(f"best round: {rounds[best[0]]:g}", rounds[best], test[best], "marker"))
    span = f"from round {rounds[0]:g}" if start else "by round"
    return Chart("error", f"Training and test {name} {span}", "round", name, series)


def _start_of_a_close_up(test: np.ndarray) -> int:
    """The index that the chart starts at, past any early losses that would flatten the curve."""
    least = test.min()
    if len(test) <= _FEWEST_FOR_A_CLOSE_UP or least <= 0 or test[0] < 10 * least:
        return 0
    return min(int((test < 3 * least).argmax()), len(test) // 2)


def importance_chart(data: Dataset, shares: np.ndarray) -> list[Shares]:
    """A chart of each feature's share of the gain, or no chart if there is nothing to compare."""
    if len(data.features) < 2 or not shares.any():
        return []
    ranked = sorted(zip(data.features, shares.tolist(), strict=True), key=lambda pair: -pair[1])
    return [Shares("Importance: share of the total gain", dict(ranked[:_MOST_BARS]))]
