"""Where a split's threshold falls between two neighbouring values, and which side takes it."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import sympy
from sympy import Expr

from srmcalc.data.dataset import Column
from srmcalc.maths.measure import as_float
from srmcalc.maths.sentences import Text, say
from srmcalc.trees.tree import Split


class ThresholdRule(NamedTuple):
    description: Text
    place: Callable[[Column, int, int], tuple[str, Expr]]

    @property
    def method(self) -> Text:
        return say("A threshold `t` lies {where}.", where=self.description)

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
    return ThresholdRule(
        say(f"midway between neighbours in the node, and rows with `x {comparison} t` go left"),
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
    say("at the column's next value, and rows with `x < t` go left"), _next_value
)
BIN_EDGE = ThresholdRule(
    say("midway between neighbours in the whole column, or at zero, and rows with `x ≤ t` go left"),
    _bin_edge,
)
