"""The ways in which one feature can split a node, in the order in which ties are broken."""

from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from srmcalc.data.dataset import Column
from srmcalc.trees.criterion import Criterion
from srmcalc.trees.thresholds import ThresholdRule
from srmcalc.trees.tree import Split

_MOST_LEVELS_TO_ENUMERATE = 12


@dataclass(frozen=True, eq=False)
class Cuts:
    """Splits that each send the first so many of `order` to the left."""

    column: Column
    order: np.ndarray  # The node's rows, sorted by value, or by their level's mean.
    cuts: np.ndarray

    @cached_property
    def sizes(self) -> tuple[np.ndarray, np.ndarray]:
        return self.cuts.astype(float), (len(self.order) - self.cuts).astype(float)

    def left_sum(self, values: np.ndarray, centre: Any = 0) -> np.ndarray:
        return np.cumsum(values.take(self.order) - centre).take(self.cuts - 1)

    def right_sum(self, values: np.ndarray) -> np.ndarray:
        """From its own end, since a small side would be lost if it were found by subtraction."""
        return np.cumsum(values.take(self.order)[::-1])[::-1][self.cuts]

    def only(self, kept: np.ndarray) -> "Cuts":
        return replace(self, cuts=self.cuts[kept])

    def parts(self, index: int) -> tuple[np.ndarray, np.ndarray]:
        return self.order[: self.cuts[index]], self.order[self.cuts[index] :]

    def split(self, index: int, thresholds: ThresholdRule) -> Split:
        left, right = self.parts(index)
        if self.column.levels:
            return _levels_of(self.column, left)
        return thresholds.split(self.column, left[-1], right[0])


@dataclass(frozen=True, eq=False)
class Groupings:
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
    """`order` holds the node's rows, sorted by the column's values."""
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


@lru_cache(maxsize=64)
def _at_the_root(column: Column) -> Cuts:
    return _between_neighbours(column, column.order, column.sorted_values)


def _between_neighbours(column: Column, order: np.ndarray, values: np.ndarray) -> Cuts:
    return Cuts(column, order, np.flatnonzero(values[1:] != values[:-1]) + 1)


@cache
def _every_grouping(count: int) -> np.ndarray:
    """The first level always goes left, so that no split is listed twice."""
    levels = range(count)
    groups = [(0, *more) for size in levels[:-1] for more in combinations(levels[1:], size)]
    return np.array([[level in group for level in levels] for group in groups])


def _levels_of(column: Column, rows: np.ndarray) -> Split:
    codes = np.unique(column.values[rows])
    return Split(column.name, "=", levels=tuple(column.levels[code] for code in codes))
