"""Choosing a stump by its weighted error."""

from functools import cached_property
from typing import Any, Self

import numpy as np

from srmcalc.exact.measure import Value
from srmcalc.trees.criterion import Criterion, Figure, Sides


class WeightedError(Criterion):
    """The targets are ±1. With S the sum of w × y on each side, ε = 1/2 - |S_L - S_R|/2.

    So a stump gains what its error falls short of a half, whichever side is given +1.
    """

    def gains(self, sides: Sides) -> Any:
        return abs(sides.left_sum(self._signed) - sides.right_sum(self._signed)) / 2

    @cached_property
    def _signed(self) -> np.ndarray:
        return self.weights * self.targets

    @property
    def noise(self) -> Any:
        return self.tolerance / 1000

    @property
    def ranks_levels(self) -> bool:
        return False

    @property
    def is_pure(self) -> bool:
        """A stump parts even rows of one class."""
        return False

    def weight_of(self, label: int) -> Any:
        return self.weighted_sum((self.own_targets == label).astype(int))

    def figures(self) -> list[Figure]:
        names = {-1: "-1", 1: "+1"}
        return [
            Figure(name, f"the weight of {name}", self.as_value(self.weight_of(label)))
            for label, name in names.items()
        ]

    def split_figures(self, left: Self, right: Self, gain: Value) -> list[Figure]:
        side = class_of_left(left, right)
        error = left.weight_of(-side) + right.weight_of(side)
        return [Figure("error", "the weighted error", self.as_value(error))]


def class_of_left(left: Criterion, right: Criterion) -> int:
    return 1 if left.total >= right.total else -1
