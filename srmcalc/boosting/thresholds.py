"""Where a split's threshold falls between two neighbouring values, and which side takes it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import sympy
from sympy import Expr

from srmcalc.boosting.trees import Split
from srmcalc.data.dataset import Column
from srmcalc.exact.measure import as_float


@dataclass(frozen=True)
class ThresholdRule:
    description: str
    place: Callable[[Column, int, int], tuple[str, Expr]]

    def split(self, column: Column, below: int, above: int) -> Split:
        """`below` and `above` are the node's two rows that the split comes between."""
        comparison, threshold = self.place(column, below, above)
        low, high = float(column.values[below]), float(column.values[above])
        if comparison == "<":
            cut = max(as_float(threshold), math.nextafter(low, high))
        else:
            cut = min(as_float(threshold), math.nextafter(high, low))
        return Split(column.name, comparison, threshold, cut, low)


def _midpoint(comparison: str) -> ThresholdRule:
    return ThresholdRule(
        f"midway between neighbours in the node; left when x {comparison} t",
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
NEXT_VALUE = ThresholdRule("at the column's next value; left when x < t", _next_value)
BIN_EDGE = ThresholdRule(
    "midway between neighbours in the whole column, or at zero; left when x <= t",
    _bin_edge,
)
