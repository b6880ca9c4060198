"""The best split of one node. The same array code runs on floats and on exact fractions."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from srmcalc.boosting.arithmetic import finite
from srmcalc.boosting.thresholds import ThresholdRule
from srmcalc.boosting.trees import Split
from srmcalc.data.dataset import Column

_MOST_LEVELS_TO_ENUMERATE = 12


@dataclass(frozen=True)
class Criterion:
    """gain = G_L²/(H_L + λ) + G_R²/(H_R + λ) - G²/(H + λ), which is least squares when h is 1."""

    g: np.ndarray
    h: np.ndarray | None  # None stands for all ones.
    l2: Any
    cap: Any  # A limit on the size of a leaf's value, or None.
    tolerance: Any
    min_leaf: int
    thresholds: ThresholdRule


@dataclass(frozen=True)
class Candidates:
    """Every way to split a node on one feature, in the order in which ties are broken."""

    column: Column
    order: np.ndarray  # The node's rows, sorted; or for text, its levels.
    cuts: Any  # How many of them go left; or for text, perhaps, which ones.
    sizes: np.ndarray  # How many rows go left.
    gains: np.ndarray


class Search:
    def __init__(self, criterion: Criterion, rows: np.ndarray, orders: dict[Column, np.ndarray]):
        """`orders` holds the node's rows sorted by each feature."""
        self.criterion, self.rows = criterion, rows
        g, h, l2 = criterion.g[rows], criterion.h, criterion.l2
        self.one = 1 + 0 * l2
        self.total = g.sum()
        self.weight = len(rows) * self.one if h is None else h[rows].sum()
        mean = self.total / len(rows)
        self.sum_of_squares = ((g - mean) ** 2).sum()
        # Least squares ignores a shift in g, and centred sums keep their digits.
        self.centre = mean if h is None and not l2 and criterion.cap is None else 0
        # What the penalty alone costs any split. Apart from it a gain is a square, free of noise.
        self.penalty = self.total**2 * l2 / ((self.weight + l2) * (self.weight + 2 * l2))
        scale = (g**2).sum() * len(rows) / (self.weight + l2)
        self.noise = criterion.tolerance * self.penalty + (criterion.tolerance / 100) ** 2 * scale

        self.all = [self._candidates(column, order) for column, order in orders.items()]
        self.allowed = [self._allowed(candidates) for candidates in self.all]
        self.allowed = [candidates for candidates in self.allowed if len(candidates.gains)]
        bests = [candidates.gains.max() for candidates in self.allowed]
        finite(np.array([float(min(abs(best), 1e300)) for best in bests]), largest=1e300)
        self.gain: Any = max(bests, default=None)

    @property
    def is_constant(self) -> bool:
        return bool(self.sum_of_squares <= (self.criterion.tolerance / 100) ** 2 * self.total**2)

    def equal_to_best(self, gains: Any) -> Any:
        return self.gain - gains <= self.criterion.tolerance * abs(self.gain) + self.noise

    def winner(self) -> tuple[Candidates, int]:
        """Of equal gains, the first column's lowest threshold."""
        best = next(one for one in self.allowed if self.equal_to_best(one.gains.max()))
        return best, int(np.argmax(self.equal_to_best(best.gains)))

    @property
    def is_tied(self) -> bool:
        return sum(int(self.equal_to_best(one.gains).sum()) for one in self.allowed) > 1

    def leading(self, most: int) -> Iterator[tuple[Split, Any]]:
        """The best few splits with their gains, in the columns' order."""
        ranked = [
            (number, index)
            for number, candidates in enumerate(self.allowed)
            for index in np.argsort(-candidates.gains, kind="stable")[:most]
        ]
        ranked.sort(key=lambda place: -self.allowed[place[0]].gains[place[1]])
        best, index = self.winner()
        first = next(number for number, one in enumerate(self.allowed) if one is best)
        for number, place in sorted({(first, index), *ranked[:most]}):
            yield self.split(self.allowed[number], place), self.allowed[number].gains[place]

    def split(self, candidates: Candidates, index: int) -> Split:
        column, order, cut = candidates.column, candidates.order, candidates.cuts[index]
        if not column.levels:
            return self.criterion.thresholds.split(column, order[cut - 1], order[cut])
        codes = order[cut] if np.ndim(cut) else order[:cut]
        return Split(column.name, "=", levels=tuple(column.levels[code] for code in sorted(codes)))

    def _candidates(self, column: Column, order: np.ndarray) -> Candidates:
        values = column.values[order]
        cuts = np.flatnonzero(values[1:] != values[:-1]) + 1
        g = self.criterion.g[order] - self.centre
        if column.levels:
            return self._groupings(column, values, np.append(0, cuts), g)
        sums = np.cumsum(g)
        if self.criterion.h is None:
            left = cuts * self.one
            right = self.weight - left
        else:
            h = self.criterion.h[order]
            left, right = np.cumsum(h)[cuts - 1], np.cumsum(h[::-1])[::-1][cuts]
        gains = self._gains(sums[cuts - 1], sums[-1], left, right)
        return Candidates(column, order, cuts, cuts, gains)

    def _groupings(
        self, column: Column, codes: np.ndarray, starts: np.ndarray, g: np.ndarray
    ) -> Candidates:
        """With levels sorted by their mean, the best two groups are a head and a tail."""
        sums, counts = np.add.reduceat(g, starts), np.diff(starts, append=len(g))
        ranks = np.argsort(sums / counts, kind="stable")
        levels, sums, counts = codes[starts][ranks], sums[ranks], counts[ranks]
        cuts = np.arange(1, len(levels))
        left, sizes = np.cumsum(sums)[:-1], np.cumsum(counts)[:-1]
        # A least leaf size can rule those out, and then any grouping may be best.
        if self.criterion.min_leaf > 1 and 2 < len(levels) <= _MOST_LEVELS_TO_ENUMERATE:
            places = range(len(levels))
            groups = [(0, *more) for size in places[:-1] for more in combinations(places[1:], size)]
            cuts = np.array([np.isin(places, group) for group in groups])
            left, sizes = cuts @ sums, cuts @ counts
        gains = self._gains(left, sums.sum(), sizes * self.one, self.weight - sizes * self.one)
        return Candidates(column, levels, cuts, sizes, gains)

    def _gains(self, left_g: np.ndarray, total: Any, left_h: Any, right_h: Any) -> np.ndarray:
        l2, cap = self.criterion.l2, self.criterion.cap
        left_h, right_h = left_h + l2, right_h + l2
        left, right = left_g / left_h, (total - left_g) / right_h
        gains = left_h / (self.weight + 2 * l2) * right_h * (left - right) ** 2 - self.penalty
        if cap is None:
            return gains
        whole = self.weight + l2
        for weight, step in ((left_h, left), (right_h, right), (-whole, total / whole)):
            gains = gains - weight * np.maximum(abs(step) - cap, 0) ** 2
        return gains

    def _allowed(self, candidates: Candidates) -> Candidates:
        least, sizes = self.criterion.min_leaf, candidates.sizes
        if least == 1:
            return candidates
        keep = (sizes >= least) & (len(self.rows) - sizes >= least)
        column, order = candidates.column, candidates.order
        return Candidates(column, order, candidates.cuts[keep], sizes[keep], candidates.gains[keep])
