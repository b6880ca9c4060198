"""The splits that a node could make, and the search for the best of them.

Every candidate's gain is found in floats, by running sums along each feature. Where the targets are
exact, the few candidates that floats cannot tell from the best are then worked out exactly.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc.data.dataset import Column
from srmcalc.errors import InputError
from srmcalc.trees.criterion import Criterion
from srmcalc.trees.tree import Split, ThresholdRule

_MOST_LEVELS_TO_ENUMERATE = 12


class Cuts(Struct, frozen=True, eq=False, dict=True):
    """Splits that each send the first so many of `order` to the left."""

    column: Column
    order: np.ndarray  # The node's rows, sorted by value, or by their level's mean.
    cuts: np.ndarray

    @cached_property
    def sizes(self) -> tuple[np.ndarray, np.ndarray]:
        return self.cuts.astype(float), (len(self.order) - self.cuts).astype(float)

    def left_sum(self, values: np.ndarray, centre: Any = 0) -> np.ndarray:
        return (values[self.order] - centre).cumsum()[self.cuts - 1]

    def right_sum(self, values: np.ndarray) -> np.ndarray:
        """Each right side's sum, added from its own end: subtraction would lose a small one."""
        return values[self.order][::-1].cumsum()[::-1][self.cuts]

    def only(self, kept: np.ndarray) -> "Cuts":
        return replace(self, cuts=self.cuts[kept])

    def parts(self, index: int) -> tuple[np.ndarray, np.ndarray]:
        return self.order[: self.cuts[index]], self.order[self.cuts[index] :]

    def split(self, index: int, thresholds: ThresholdRule) -> Split:
        left, right = self.parts(index)
        if self.column.levels:
            return _levels_of(self.column, left)
        return thresholds.split(self.column, left[-1], right[0])


class Groupings(Struct, frozen=True, eq=False):
    """Splits that each send any group of a text feature's levels to the left."""

    column: Column
    rows: np.ndarray
    groups: np.ndarray  # For each split, whether each of the node's levels goes left.
    level_of_row: np.ndarray  # As a column of `groups`.

    @property
    def sizes(self) -> tuple[np.ndarray, np.ndarray]:
        counts = np.bincount(self.level_of_row)
        return self.groups @ counts, ~self.groups @ counts

    def left_sum(self, values: np.ndarray, centre: Any = 0) -> np.ndarray:
        return self.groups @ np.bincount(self.level_of_row, values[self.rows] - centre)

    def right_sum(self, values: np.ndarray) -> np.ndarray:
        return ~self.groups @ np.bincount(self.level_of_row, values[self.rows])

    def only(self, kept: np.ndarray) -> "Groupings":
        return replace(self, groups=self.groups[kept])

    def parts(self, index: int) -> tuple[np.ndarray, np.ndarray]:
        goes_left = self.groups[index][self.level_of_row]
        return self.rows[goes_left], self.rows[~goes_left]

    def split(self, index: int, thresholds: ThresholdRule) -> Split:
        return _levels_of(self.column, self.parts(index)[0])


class OneSplit(NamedTuple):
    left: np.ndarray
    right: np.ndarray

    @property
    def sizes(self) -> tuple[int, int]:
        return len(self.left), len(self.right)

    def left_sum(self, values: np.ndarray, centre: Any = 0) -> Any:
        return (values[self.left] - centre).sum()

    def right_sum(self, values: np.ndarray) -> Any:
        return values[self.right].sum()


Candidates = Cuts | Groupings


def candidates_of(
    column: Column, order: np.ndarray, criterion: Criterion, min_leaf: int
) -> Candidates:
    """The splits that a node could make on a column. `order` is its rows, sorted by that column."""
    if not column.levels and order is column.order:  # The root's are the same for every tree.
        return _at_the_root(column)
    if not column.levels:
        return _between_neighbours(column, order, column.values[order])
    # With the levels sorted by their mean, the best two groups are a head and a tail.
    levels, level_of_row = np.unique(column.values[order], return_inverse=True)
    means = criterion.mean_of_each_level(order, level_of_row)
    scale = np.abs(means).max() or 1.0
    by_mean = np.argsort(np.round(means / scale, 13), kind="stable")  # Noise must not order them.
    rank_of_row = np.argsort(by_mean)[level_of_row]
    # But not under every criterion, and a least leaf size can rule those out.
    could_be_any = min_leaf > 1 or not criterion.ranks_levels
    if could_be_any and 2 < len(levels) <= _MOST_LEVELS_TO_ENUMERATE:
        return Groupings(column, order, _every_grouping(len(levels)), rank_of_row)
    places = np.argsort(rank_of_row, kind="stable")
    return _between_neighbours(column, order[places], rank_of_row[places])


def every_candidate(column: Column, order: np.ndarray) -> Candidates:
    """Every split on a column, in an order that does not depend on the responses."""
    if not column.levels:
        return _between_neighbours(column, order, column.values[order])
    levels, level_of_row = np.unique(column.values[order], return_inverse=True)
    if len(levels) > _MOST_LEVELS_TO_ENUMERATE:
        raise InputError(f"{column.name} has too many levels for every split to be listed.")
    groups = _every_grouping(len(levels)).reshape(-1, len(levels)).astype(bool)
    return Groupings(column, order, groups, level_of_row)


@lru_cache(maxsize=64)
def _at_the_root(column: Column) -> Cuts:
    return _between_neighbours(column, column.order, column.sorted_values)


def _between_neighbours(column: Column, order: np.ndarray, values: np.ndarray) -> Cuts:
    return Cuts(column, order, np.flatnonzero(values[1:] != values[:-1]) + 1)


@lru_cache(maxsize=100)
def _every_grouping(count: int) -> np.ndarray:
    """Every way to part `count` levels in two, each once: the first level always goes left."""
    levels = range(count)
    groups = [(0, *more) for size in levels[:-1] for more in combinations(levels[1:], size)]
    return np.array([[level in group for level in levels] for group in groups])


def _levels_of(column: Column, rows: np.ndarray) -> Split:
    codes = np.unique(column.values[rows])
    return Split(column.name, "=", levels=tuple(column.levels[code] for code in codes))


_SAFE_MARGIN = 1e-7  # Far more than the relative error of a gain in floats.


class Scored(NamedTuple):
    candidates: Candidates
    gains: np.ndarray


class Candidate(NamedTuple):
    feature: int  # Its place among the features, and its own among that feature's candidates.
    place: int


class Search(Struct, frozen=True, eq=False, dict=True):
    criterion: Criterion
    in_floats: Criterion  # The criterion itself, if that is not exact.
    orders: dict[Column, np.ndarray]  # The node's rows, sorted by each feature.
    thresholds: ThresholdRule
    min_leaf: int

    @cached_property
    def unlimited(self) -> list[Scored]:
        """Each feature's candidates, even those that leave too few rows on one side."""
        found = (
            candidates_of(column, order, self.in_floats, self.min_leaf)
            for column, order in self.orders.items()
        )
        return [Scored(candidates, self.in_floats.gains(candidates)) for candidates in found]

    @cached_property
    def scored(self) -> list[Scored]:
        if self.min_leaf == 1:
            return self.unlimited
        allowed = []
        for candidates, gains in self.unlimited:
            kept = np.minimum(*candidates.sizes) >= self.min_leaf
            allowed.append(Scored(candidates.only(kept), gains[kept]))
        return allowed

    @property
    def count(self) -> int:
        return sum(len(one.gains) for one in self.scored)

    @cached_property
    def gain(self) -> Any:
        """The best gain, or None if no split is possible."""
        if not self.count:
            return None
        return max(self._finalists.values()) if self._finalists else self._best_in_floats

    def best(self) -> Iterator[Candidate]:
        """The candidates with the best gain: by column, and then from the lowest threshold."""
        if self._finalists:
            return (one for one, gain in self._finalists.items() if self.equals_best(gain))
        return self._within(self._allowance(self.in_floats, self._best_in_floats))

    def equals_best(self, gain: Any) -> bool:
        return bool(self.gain - gain <= self._allowance(self.criterion, self.gain))

    def leading(self, most: int) -> list[Candidate]:
        """The best few candidates, in the columns' order."""
        ranked = [
            Candidate(feature, int(place))
            for feature, one in enumerate(self.scored)
            for place in np.argsort(-one.gains, kind="stable")[:most]
        ]
        ranked.sort(key=lambda one: -self.scored[one.feature].gains[one.place])
        return sorted({next(self.best()), *ranked[:most]})

    def best_of(self, feature: int) -> list[Split]:
        gains = self.scored[feature].gains
        return [self.split(Candidate(feature, int(gains.argmax())))] if len(gains) else []

    def split(self, candidate: Candidate) -> Split:
        return self.scored[candidate.feature].candidates.split(candidate.place, self.thresholds)

    def parts(self, candidate: Candidate) -> tuple[np.ndarray, np.ndarray]:
        return self.scored[candidate.feature].candidates.parts(candidate.place)

    def gain_of(self, left: np.ndarray, right: np.ndarray) -> Any:
        return self.criterion.gains(OneSplit(left, right))

    @cached_property
    def _best_of_each(self) -> list[float]:
        return [one.gains.max(initial=-np.inf) for one in self.scored]

    @cached_property
    def _best_in_floats(self) -> float:
        best = np.array(self._best_of_each).max()
        if not math.isfinite(best):
            raise InputError("the gain of a split overflows. Use a smaller rate, or larger units.")
        return float(best)

    @cached_property
    def _finalists(self) -> dict[Candidate, Any]:
        """With exact targets, the exact gain of each candidate that could be the best."""
        if self.criterion is self.in_floats:
            return {}
        best, noise = abs(self._best_in_floats), self.in_floats.noise
        margin = _SAFE_MARGIN * best + np.sqrt(best) * np.sqrt(noise) + noise
        if self._best_in_floats <= margin and self.criterion.is_pure:
            first = next(self._within(0))  # Nothing is to be gained, and all would be finalists.
            return {first: self.gain_of(*self.parts(first))}
        return {one: self.gain_of(*self.parts(one)) for one in self._within(margin)}

    def _within(self, margin: float) -> Iterator[Candidate]:
        least = self._best_in_floats - margin
        for feature, best in enumerate(self._best_of_each):
            if best >= least:
                for place in (self.scored[feature].gains >= least).nonzero()[0].tolist():
                    yield Candidate(feature, place)

    @staticmethod
    def _allowance(criterion: Criterion, gain: Any) -> Any:
        return criterion.tolerance * abs(gain) + criterion.noise
