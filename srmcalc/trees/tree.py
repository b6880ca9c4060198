"""The shape of a tree, and where its thresholds fall. Its leaves' values are held elsewhere."""

import math
import operator
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import sympy
from msgspec import Struct
from sympy import Expr

from srmcalc.data.dataset import Column, Dataset
from srmcalc.files.fields import folded_level
from srmcalc.maths.measure import as_float
from srmcalc.maths.reader import read_number
from srmcalc.maths.sentences import Text
from srmcalc.maths.writing import brief

_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
}
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!="}
_AS_PRINTED = {"<=": "≤", ">=": "≥", "!=": "≠"}
UPPER_BOUNDS, LOWER_BOUNDS = ("<", "<="), (">", ">=")


class Split(Struct, frozen=True):
    """A test on one feature: against a threshold, or for some levels. Rows that pass go left."""

    feature: str
    comparison: str
    threshold: Expr | None = None
    cut: float = 0.0  # The threshold as a float that parts the same rows.
    levels: tuple[str, ...] = ()
    name: str = ""  # Of a threshold such as t1, whose cut only stands in the right order.

    @property
    def threshold_text(self) -> str:
        return self.name or brief(self.threshold)

    def passes(self, column: Column, rows: np.ndarray) -> np.ndarray:
        values = column.values.take(rows)
        if not self.levels:
            return _COMPARISONS[self.comparison](values, self.cut)
        if not column.levels:  # Its levels are numbered, as in zone = 1, 3.
            return np.isin(values, [as_float(read_number(level)) for level in self.levels])
        wanted = set(map(folded_level, self.levels))
        return np.array([folded_level(level) in wanted for level in column.levels])[values]

    def comparison_if(self, passed: bool) -> str:
        return self.comparison if passed else _OPPOSITES[self.comparison]

    def text(self, passed: bool = True) -> str:
        if len(self.levels) > 1:
            return f"{self.feature} {'in' if passed else 'not in'} {{{', '.join(self.levels)}}}"
        value = self.levels[0] if self.levels else self.threshold_text
        comparison = self.comparison_if(passed)
        return f"{self.feature} {_AS_PRINTED.get(comparison, comparison)} {value}"


Path = tuple[tuple[Split, bool], ...]  # Each test on the way to a node, and whether it was passed.


class Tree(Struct, eq=False):
    """A leaf, or a split with its two subtrees. Leaves are always counted from the left."""

    split: Split | None = None
    children: tuple["Tree", ...] = ()

    def paths(self) -> list[Path]:
        return [path for node, path in self.nodes() if not node.split]

    def nodes(self) -> Iterator[tuple["Tree", Path]]:
        pending: list[tuple[Tree, Path]] = [(self, ())]
        while pending:
            node, path = pending.pop()
            yield node, path
            if split := node.split:
                left, right = node.children
                pending += [(right, (*path, (split, False))), (left, (*path, (split, True)))]

    def route(self, data: Dataset, misread: "Tree | None" = None) -> list[np.ndarray]:
        """The rows that reach each leaf. At the node `misread`, rows take the wrong branch."""
        return [rows for node, rows in self.rows_of_each_node(data, misread) if not node.split]

    def rows_of_each_node(
        self, data: Dataset, misread: "Tree | None" = None
    ) -> Iterator[tuple["Tree", np.ndarray]]:
        pending = [(self, np.arange(len(data)))]
        while pending:
            node, rows = pending.pop()
            yield node, rows
            if not node.split:
                continue
            goes_left = np.zeros(0, bool)
            if len(rows):
                goes_left = node.split.passes(data.features[node.split.feature], rows)
            if node is misread:
                goes_left = ~goes_left
            left, right = node.children
            pending += [(right, rows.compress(~goes_left)), (left, rows.compress(goes_left))]

    def rebuilt(self, split_of: Callable[["Tree"], Split | None]) -> "Tree":
        """A copy with another split at each node. One that is given none becomes a leaf."""
        top = Tree()
        pending = [(self, top)]
        while pending:
            node, copy = pending.pop()
            if node.split and (split := split_of(node)):
                copy.split, copy.children = split, (Tree(), Tree())
                pending += zip(node.children, copy.children, strict=True)
        return top


def leaf_of_each_row(rows_of_each_leaf: list[np.ndarray]) -> np.ndarray:
    leaves = np.empty(sum(map(len, rows_of_each_leaf)), int)
    for leaf, rows in enumerate(rows_of_each_leaf):
        leaves[rows] = leaf
    return leaves


def rule_text(path: Path) -> str:
    """The tests that lead to a node, less any bound that a later one tightens."""
    tightest: dict[object, tuple[float, str]] = {}
    for split, passed in path:
        comparison = split.comparison_if(passed)
        name: object = (split, passed)
        slack = 0.0
        if comparison in UPPER_BOUNDS:
            name, slack = (split.feature, UPPER_BOUNDS), split.cut
        elif comparison in LOWER_BOUNDS:
            name, slack = (split.feature, LOWER_BOUNDS), -split.cut
        if name not in tightest or slack < tightest[name][0]:
            tightest[name] = slack, split.text(passed)
    return " and ".join(text for _, text in tightest.values()) or "all rows"


Placement = Callable[[Column, int, int], tuple[str, Expr]]  # Gives a comparison and a threshold.


class ThresholdRule(NamedTuple):
    method: Text
    place: Placement

    def split(self, column: Column, below: int, above: int) -> Split:
        """The split that comes between the node's neighbouring rows `below` and `above`."""
        return _split_between(self.place, column, below, above)


@lru_cache(maxsize=64)  # Each mistake that is tried grows much the same tree.
def _split_between(place: Placement, column: Column, below: int, above: int) -> Split:
    comparison, threshold = place(column, below, above)
    low, high = float(column.values[below]), float(column.values[above])
    if comparison == "<":
        cut = max(as_float(threshold), math.nextafter(low, high))
    else:
        cut = min(as_float(threshold), math.nextafter(high, low))
    return Split(column.name, comparison, threshold, cut)


def _midpoint(comparison: str) -> ThresholdRule:
    left = "below" if comparison == "<" else "up to"
    return ThresholdRule(
        "A fitted split is midway between adjacent values in its node, and values "
        f"{left} it go left.",
        lambda column, below, above: (comparison, (column.exact(below) + column.exact(above)) / 2),
    )


def _next_value(column: Column, below: int, above: int) -> tuple[str, Expr]:
    place = np.searchsorted(column.sorted_values, column.values[below], side="right")
    return "<", column.exact(column.order[place])


def _bin_edge(column: Column, below: int, above: int) -> tuple[str, Expr]:
    previous = column.order[np.searchsorted(column.sorted_values, column.values[above]) - 1]
    low, high = column.values[previous], column.values[above]
    if low <= 0 <= high:
        return "<=" if high else "<", sympy.S.Zero
    return "<=", (column.exact(previous) + column.exact(above)) / 2


MIDPOINT = _midpoint("<")
MIDPOINT_INCLUSIVE = _midpoint("<=")
NEXT_VALUE = ThresholdRule(
    "A fitted split is at the column's next value, and values below it go left.", _next_value
)
BIN_EDGE = ThresholdRule(
    "A fitted split is midway between adjacent values in the whole column, or at zero, and "
    "values up to it go left.",
    _bin_edge,
)
