"""The parts of charts that trees and their ensembles share: rows, steps, regions and errors."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np

from srmcalc.data.dataset import Column, Dataset
from srmcalc.trees.partitions import across_and_up, splits_of
from srmcalc.trees.regions import Extent, extents
from srmcalc.trees.tree import Path, Tree
from srmcalc.working.charts import COLOURS, MARKS, Bars, Caption, Chart, Scale, Series
from srmcalc.working.document import Picture

MOST_POINTS = 2_000
_MOST_LARGE_POINTS = 40
_MOST_BARS = 20
_MOST_STEPS = 400  # Along a line. More than this could not be seen.
_MOST_CELLS = 60  # Along each side of a map.
_FEWEST_FOR_A_CLOSE_UP = 20  # Rounds.
_FEWEST_TO_FILL = 6  # Fewer rows may leave a region with no room unless it is given some.

Span = tuple[float, float]


def edges(trees: Iterable[Tree], feature: str, span: Span, most: int) -> np.ndarray:
    """The ends of a span and the trees' thresholds within it; or if they are many, even steps."""
    cuts = {one.cut for tree in trees for one in splits_of(tree) if one.feature == feature}
    within = sorted(cut for cut in cuts if span[0] < cut < span[1])
    return np.array([span[0], *within, span[1]]) if len(within) < most else np.linspace(*span, most)


def _middles(edges: np.ndarray) -> np.ndarray:
    return edges[:-1] / 2 + edges[1:] / 2


class Stretches(NamedTuple):
    """The stretches of one numeric feature, over each of which some trees are constant."""

    feature: Column
    edges: np.ndarray

    @classmethod
    def of(cls, trees: Iterable[Tree], feature: Column) -> "Stretches":
        low, high = feature.values.min(), feature.values.max()
        spare = 0 if high > low else max(abs(low), 1) / 2  # A line needs some length to be seen.
        return cls(feature, edges(trees, feature.name, (low - spare, high + spare), _MOST_STEPS))

    def of_only(self, trees: Sequence[Tree]) -> "Stretches":
        return self.of(trees, self.feature)

    @property
    def middles(self) -> Dataset:
        name = self.feature.name
        return Dataset({name: Column(name, (), _middles(self.edges))})

    def line(self, label: str, heights: np.ndarray) -> Series:
        """A line of steps, with a height for each stretch."""
        return Series(label, self.edges.repeat(2)[1:-1], heights.repeat(2))


class Plane(NamedTuple):
    spans: dict[str, Span]  # Of the feature across, and then the one up.
    trees: Sequence[Tree]

    @classmethod
    def of(cls, trees: Sequence[Tree], data: Dataset) -> "Plane | None":
        """The plane to draw the trees on, or None unless it has two features, cut at thresholds."""
        splits = [split for tree in trees for split in splits_of(tree)]
        numeric = [name for name, column in data.features.items() if not column.levels]
        names = across_and_up(numeric if len(numeric) == 2 else {x.feature for x in splits}, data)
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
        return cls(spans, trees)

    def of_only(self, trees: Sequence[Tree]) -> "Plane":
        return self._replace(trees=trees)

    @property
    def scales(self) -> tuple[Scale, Scale]:
        across, up = (Scale(name, covers=span) for name, span in self.spans.items())
        return across, up

    @property
    def edges(self) -> list[np.ndarray]:
        """The lines of a grid, across and up, in each cell of which the trees are constant."""
        return [edges(self.trees, name, span, _MOST_CELLS) for name, span in self.spans.items()]

    @property
    def middles(self) -> Dataset:
        """A row for each cell of that grid, from the bottom left."""
        grids = zip(self.spans, np.meshgrid(*map(_middles, self.edges)), strict=True)
        return Dataset({name: Column(name, (), grid.ravel()) for name, grid in grids})

    def as_a_grid(self, values: np.ndarray) -> np.ndarray:
        return values.reshape(-1, len(self.edges[0]) - 1)

    def boundary(self, label: str, classes: np.ndarray) -> list[Series]:
        """The sides that part cells of different classes, if any do."""
        (x, y), grid = self.edges, self.as_a_grid(classes)
        sides = [[(x[i + 1], y[j]), (x[i + 1], y[j + 1])] for j, i in np.argwhere(np.diff(grid))]
        sides += [
            [(x[i], y[j + 1]), (x[i + 1], y[j + 1])] for j, i in np.argwhere(np.diff(grid, axis=0))
        ]
        ends = np.array([point for side in sides for point in (*side, (np.nan, np.nan))])
        return [Series(label, ends[:, 0], ends[:, 1], colour="ink")] if sides else []

    def rows(
        self, data: Dataset, classes: Mapping[str, np.ndarray], sizes: np.ndarray | None = None
    ) -> list[Series]:
        across, up = (data.features[name].values for name in self.spans)
        return points(across, up, classes, sizes)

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

    def splits(self) -> Series:
        """The plane's outline, and a line for each split across the region that it divides."""
        (left, right), (bottom, top) = self.spans.values()
        ends = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
        for node, path in (pair for tree in self.trees for pair in tree.nodes()):
            if (split := node.split) and (box := self.box(path)):
                low, high = box[split.feature]
                if low < split.cut < high:
                    spans = (box | {split.feature: (split.cut, split.cut)}).values()
                    ends += [(np.nan, np.nan), *zip(*spans, strict=True)]
        x, y = np.transpose(ends)
        return Series("boundary", x, y, colour="ink")

    def captions(self, tree: Tree, labels: Sequence[str]) -> Iterator[Caption]:
        for path, label in zip(tree.paths(), labels, strict=True):
            if box := self.box(path):
                x, y = (sum(span) / 2 for span in box.values())
                yield Caption(label, x, y)


def points(
    x: np.ndarray,
    y: np.ndarray,
    classes: Mapping[str, np.ndarray],
    sizes: np.ndarray | None = None,
    label: str = "data",
) -> list[Series]:
    """The rows as points, thinned if many: a series for each mask in `classes`, or else one."""
    is_drawn = np.arange(len(x)) % (1 + len(x) // MOST_POINTS) == 0
    if not classes and len(x) <= _MOST_LARGE_POINTS:
        return [Series(label, x, y, "disc", "ink")]
    if not classes:
        return [Series(label, x[is_drawn], y[is_drawn], "speck", "grey")]
    drawn = ((name, is_drawn & is_member) for name, is_member in classes.items())
    return [
        Series(name, x[rows], y[rows], mark, colour, None if sizes is None else sizes[rows])
        for (name, rows), mark, colour in zip(drawn, cycle(MARKS), cycle(COLOURS), strict=False)
        if rows.any()
    ]


def error_by_round(
    name: str, training: np.ndarray, test: np.ndarray | None, first: int = 0
) -> Picture:
    start = 0 if test is None else _start_of_a_close_up(test)
    rounds = (first + np.arange(len(training), dtype=float))[start:]
    series = [Series("training", rounds, training[start:])]
    series += [Series("training", rounds, training[start:], "disc")] if len(rounds) <= 12 else []
    title = f"Training {name} by round"
    words = f"The training {name} goes from {training[0]:.4g} to {training[-1]:.4g}."
    if test is not None:
        best = [int(test[start:].argmin())]
        least = f"best round: {rounds[best[0]]:g}"
        series.append(Series("test", rounds, test[start:], "dashed", "orange"))
        series.append(Series(least, rounds[best], test[start:][best], "ring", "red"))
        title = f"Training and test {name} {f'from round {rounds[0]:g}' if start else 'by round'}"
        words += f" The test {name} is least after round {rounds[best[0]]:g}."
    return Picture("error", title, Chart(Scale("round"), Scale(name), series, words))


def _start_of_a_close_up(test: np.ndarray) -> int:
    """The index that the chart starts at, past any early losses that would flatten the curve."""
    least = test.min()
    if len(test) <= _FEWEST_FOR_A_CLOSE_UP or least <= 0 or test[0] < 10 * least:
        return 0
    return min(int((test < 3 * least).argmax()), len(test) // 2)


def importance_chart(data: Dataset, shares: np.ndarray) -> list[Picture]:
    """A chart of each feature's share of the gain, or no chart if there is nothing to compare."""
    if len(data.features) < 2 or not shares.any():
        return []
    ranked = sorted(zip(data.features, shares.tolist(), strict=True), key=lambda pair: -pair[1])
    bars = {name: (share, f"{share:.1%}") for name, share in ranked[:_MOST_BARS]}
    return [Picture("importance", "Importance", Bars(bars, "share of the total gain"))]
