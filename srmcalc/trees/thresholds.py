"""Where a split's threshold falls between two neighbouring values, and which side takes it."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import sympy
from sympy import Expr

from srmcalc.data.dataset import Column
from srmcalc.maths.measure import as_float
from srmcalc.maths.sentences import Text
from srmcalc.trees.tree import Split


class ThresholdRule(NamedTuple):
    method: Text
    place: Callable[[Column, int, int], tuple[str, Expr]]

    def split(self, column: Column, below: int, above: int) -> Split:
        """The split that comes between the node's neighbouring rows `below` and `above`."""
        comparison, threshold = self.place(column, below, above)
        low, high = float(column.values[below]), float(column.values[above])
        if comparison == "<":
            cut = max(as_float(threshold), math.nextafter(low, high))
        else:
            cut = min(as_float(threshold), math.nextafter(high, low))
        return Split(column.name, comparison, threshold, cut, low)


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
