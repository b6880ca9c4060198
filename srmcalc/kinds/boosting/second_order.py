"""The split criterion of XGBoost and LightGBM."""

from collections.abc import Callable, Iterable
from typing import Any, Self

import numpy as np
from propcache.api import cached_property

from srmcalc.maths.measure import Value
from srmcalc.maths.parser import maths
from srmcalc.maths.tree import Maths, Slot
from srmcalc.trees.criterion import Criterion, Sides, Statistic
from srmcalc.working.steps import Worked


class SecondOrder(Criterion, frozen=True, kw_only=True):
    """The criterion with gain = G_L²/(H_L + λ) + G_R²/(H_R + λ) - G²/(H + λ).

    G and H are a node's sums of pseudo-residuals and of Hessians. Its term, or similarity, is twice
    the fall in the loss that its best leaf value, G/(H + λ), brings, to second order.
    """

    hessians: np.ndarray
    l2: Any
    largest_leaf: Any = None  # Where leaf values are held within a limit, so are their gains.

    @cached_property
    def weight(self) -> Any:
        return self.hessians[self.rows].sum()

    @cached_property
    def penalty(self) -> Any:
        """What λ alone takes from a gain. The rest is a square, and so is never negative."""
        return self.total**2 * self.l2 / ((self.weight + self.l2) * (self.weight + 2 * self.l2))

    @cached_property
    def noise(self) -> Any:
        if self._has_flat_rows:  # Its gains are then differences, and not squares.
            return (
                self.tolerance / 1000 * self._similarity(abs(self.own_targets).sum(), self.weight)
            )
        scale = (self.own_targets**2).sum() * len(self.rows) / (self.weight + self.l2)
        return self.tolerance * self.penalty + (self.tolerance / 100) ** 2 * scale

    def gains(self, sides: Sides) -> Any:
        left_total, right_total = sides.left_sum(self.targets), sides.right_sum(self.targets)
        if self._has_flat_rows:
            left = self._similarity(left_total, sides.left_sum(self.hessians))
            right = self._similarity(right_total, sides.right_sum(self.hessians))
            return left + right - self._similarity(self.total, self.weight)
        left_weight = sides.left_sum(self.hessians) + self.l2
        right_weight = sides.right_sum(self.hessians) + self.l2
        left_leaf, right_leaf = left_total / left_weight, right_total / right_weight
        share = left_weight / (self.weight + 2 * self.l2)
        gains = share * right_weight * (left_leaf - right_leaf) ** 2 - self.penalty
        if self.largest_leaf is None:
            return gains
        lost = self._lost(left_total, left_weight) + self._lost(right_total, right_weight)
        return gains - lost + self._lost(self.total, self.weight + self.l2)

    def allows(self, best: Callable[[], Iterable[np.ndarray]]) -> bool:
        """Whether a split may be made. XGBoost makes none if either side has H = 0."""
        return not self._has_flat_rows or all(self.hessians[rows].any() for rows in best())

    @cached_property
    def _has_flat_rows(self) -> bool:
        return not self.hessians.all()

    def _similarity(self, total: Any, weight: Any) -> Any:
        """The similarity G²/(H + λ), which is 0 where H is 0, since XGBoost then takes no step."""
        return total**2 * (weight > 0) / (weight + self.l2 + (weight <= 0))

    def _lost(self, total: Any, weight: Any) -> Any:
        """How much a node's similarity falls when its leaf value is limited in size."""
        if self.largest_leaf is None:
            return 0
        return weight * np.maximum(abs(total / weight) - self.largest_leaf, 0) ** 2

    @property
    def term(self) -> Value:
        lost = self._lost(self.total, self.weight + self.l2)
        return self.as_gain(self._similarity(self.total, self.weight) - lost)

    def statistics(self) -> list[Statistic]:
        is_noise = self.total**2 <= (self.tolerance / 100) ** 2 * self.rss
        total = self.as_value(0 * self.total if is_noise else self.total)
        weight = self.as_value(self.weight)
        worked = None
        if self.weight and not self._lost(self.total, self.weight + self.l2):
            worked = Worked.of("G^2/(H + λ)", G=total, H=weight, λ=self.as_value(self.l2))
        return [
            Statistic(maths("G"), maths("G"), total),
            Statistic(maths("H"), maths("H"), weight),
            Statistic("similarity", "the similarity", self.term, worked),
        ]

    def split_statistics(self, left: Self, right: Self, gain: Value) -> list[Statistic]:
        terms: dict[Maths, Value] = {
            Slot("left"): left.term,
            Slot("right"): right.term,
            Slot("all"): self.term,
        }
        return [
            Statistic("gain", "the gain", gain, Worked(maths("{left} + {right} - {all}"), terms))
        ]
