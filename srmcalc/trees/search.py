"""The best split of one node.

Every candidate's gain is found in floats, by running sums along each feature. Where the targets are
exact, the few candidates that floats cannot tell from the best are then worked out exactly.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from srmcalc.data.dataset import Column
from srmcalc.errors import InputError
from srmcalc.trees.candidates import Candidates, OneSplit, candidates_of
from srmcalc.trees.criterion import Criterion
from srmcalc.trees.thresholds import ThresholdRule
from srmcalc.trees.tree import Split

_SAFE_MARGIN = 1e-7  # Far more than the relative error of a gain in floats.


class Scored(NamedTuple):
    """One feature's candidates, with their gains in floats."""

    candidates: Candidates
    gains: np.ndarray


class Candidate(NamedTuple):
    feature: int  # Its place among the features, and its own among that feature's candidates.
    place: int


@dataclass(frozen=True, eq=False)
class Search:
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
        """The best, or None if no split is possible."""
        if not self.count:
            return None
        return max(self._finalists.values()) if self._finalists else self._best_in_floats

    def best(self) -> Iterator[Candidate]:
        """Those with the best gain: by column, and then from the lowest threshold."""
        if self._finalists:
            return (one for one, gain in self._finalists.items() if self.equals_best(gain))
        return self._within(self._allowance(self.in_floats, self._best_in_floats))

    def equals_best(self, gain: Any) -> bool:
        return bool(self.gain - gain <= self._allowance(self.criterion, self.gain))

    def leading(self, most: int) -> list[Candidate]:
        """The best few, in the columns' order."""
        ranked = [
            Candidate(feature, int(place))
            for feature, one in enumerate(self.scored)
            for place in np.argsort(-one.gains, kind="stable")[:most]
        ]
        ranked.sort(key=lambda one: -self.scored[one.feature].gains[one.place])
        return sorted({next(self.best()), *ranked[:most]})

    def best_of(self, feature: int) -> list[Split]:
        """One feature's best split, if it has any."""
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
        best = np.max(self._best_of_each)
        if not np.isfinite(best):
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
                for place in np.flatnonzero(self.scored[feature].gains >= least):
                    yield Candidate(feature, int(place))

    @staticmethod
    def _allowance(criterion: Criterion, gain: Any) -> Any:
        return criterion.tolerance * abs(gain) + criterion.noise
