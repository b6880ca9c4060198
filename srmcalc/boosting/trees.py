"""Regression trees, fitted or given, and sending rows down them."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import sympy
from sympy import Expr

from srmcalc.data.dataset import Column, Dataset, level_key
from srmcalc.exact.measure import Value
from srmcalc.exact.writing import numeral

COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
}
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!="}


@dataclass(frozen=True)
class Split:
    """A test on one feature. Rows that pass go left."""

    feature: str
    comparison: str
    threshold: Expr | None = None
    cut: float = 0.0  # The threshold as a float that parts the same rows.
    below: float = field(default=0.0, compare=False)  # The greatest fitted value on the left.
    levels: tuple[str, ...] = ()

    def passes(self, column: Column, rows: np.ndarray) -> np.ndarray:
        if not self.levels:
            return COMPARISONS[self.comparison](column.values[rows], self.cut)
        wanted = {level_key(level) for level in self.levels}
        return np.array([level_key(level) in wanted for level in column.levels])[
            column.values[rows]
        ]

    def text(self, passed: bool = True) -> str:
        if self.levels[1:]:
            return f"{self.feature} {'in' if passed else 'not in'} {{{', '.join(self.levels)}}}"
        comparison = self.comparison if passed else _OPPOSITES[self.comparison]
        value = self.levels[0] if self.levels else numeral(self.threshold)
        return f"{self.feature} {comparison} {value}"


Path = tuple[tuple[Split, bool], ...]


@dataclass(eq=False)
class Tree:
    """A leaf with its value, or a split with its two subtrees."""

    value: Value = sympy.S.Zero
    split: Split | None = None
    children: tuple["Tree", ...] = ()

    def leaves(self) -> Iterator[tuple["Tree", Path]]:
        """From left to right."""
        return ((node, path) for node, path in self.nodes() if not node.split)

    def nodes(self) -> Iterator[tuple["Tree", Path]]:
        pending: list[tuple[Tree, Path]] = [(self, ())]
        while pending:
            node, path = pending.pop()
            yield node, path
            if split := node.split:
                left, right = node.children
                pending += [(right, (*path, (split, False))), (left, (*path, (split, True)))]

    def route(self, data: Dataset, misread: "Tree | None" = None) -> dict["Tree", np.ndarray]:
        """Each leaf's rows, leaves from left to right. At `misread`, rows take the wrong branch."""
        reached, pending = {}, [(self, np.arange(len(data)))]
        while pending:
            node, rows = pending.pop()
            if node.split:
                left = node.split.passes(data.features[node.split.feature], rows) ^ (
                    node is misread
                )
                pending += [(node.children[1], rows[~left]), (node.children[0], rows[left])]
            else:
                reached[node] = rows
        return reached


def rule_text(path: Path) -> str:
    """The tests that lead to a node, less any bound that a later one tightens."""
    bounds: dict[object, tuple[float, str]] = {}
    for split, passed in path:
        side = (split.comparison if passed else _OPPOSITES[split.comparison])[0]
        key = (split.feature, side) if side in "<>" else (split, passed)
        slack = split.cut if side == "<" else -split.cut
        if key not in bounds or slack < bounds[key][0]:
            bounds[key] = slack, split.text(passed)
    return " and ".join(text for _, text in bounds.values()) or "all rows"
