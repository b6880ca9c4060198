"""Growing one tree: split the leaf with the best gain, until the tree is big enough."""

from bisect import bisect_left, insort
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct, field
from propcache.api import cached_property
from sympy import Expr

from srmcalc import limits
from srmcalc.data.dataset import Column, Dataset
from srmcalc.maths.measure import as_float
from srmcalc.trees.criterion import Criterion, Statistic
from srmcalc.trees.search import Search
from srmcalc.trees.tree import MIDPOINT, Path, Split, ThresholdRule, Tree

WITHIN_ROUNDING = 0.01  # Statistics that differ by less than this share could swap if rounded.
_CLOSE_CALL = 1e-3  # Gains further apart than this share are told apart in any precision.
_MOST_TIES_COUNTED = limits.TIES + 2  # Enough to show that there are more than are tried.
_RUNNERS_UP = 4


class Size(NamedTuple):
    leaves: int | None = 2  # One of leaves and depth is set.
    depth: int | None = None
    min_leaf: int = 1


class SplitChoices(NamedTuple):
    """Departures from the usual growth, by which someone else's tree is followed."""

    first_split: Split | None = None
    tie_breaks: tuple[int, ...] = ()  # For each split in turn, which of the equally good is made.


class Grower(Struct, frozen=True, eq=False):
    data: Dataset
    size: Size
    thresholds: ThresholdRule = MIDPOINT
    least_gain: float = 0.0
    splits_without_gain: bool = False
    price_of_a_split: Fraction = Fraction(0)  # A gain that equals it is enough.

    def grow(self, criterion: Criterion, in_floats: Criterion, choices: SplitChoices) -> "Growth":
        growth = Growth(Tree(), self.data)
        orders = {column: column.order for column in self.data.features.values()}
        fresh = [GrowingNode(self, growth.tree, (), criterion, in_floats, orders)]
        if choices.first_split:
            growth.searched += fresh
            fresh = fresh[0].divide(choices.first_split)
            growth.options.append(1)
        ready: list[GrowingNode] = []  # Those worth splitting, least gain first.
        contests: list[tuple[Search, Any]] = []  # A split that was made, and the next best gain.
        while len(growth.options) + 1 != self.size.leaves:
            fresh = [node for node in fresh if self._may_split(node)]
            growth.searched += fresh
            for node in filter(self._is_worth_splitting, fresh):
                insort(ready, node, key=lambda node: node.search.gain)
            if not ready:
                return growth
            options = list(islice(self._equally_good(ready), _MOST_TIES_COUNTED))
            tie_breaks = choices.tie_breaks[len(growth.options) :] or (0,)
            chosen, split = options[min(tie_breaks[0], len(options) - 1)]
            ready.remove(chosen)
            if self.size.leaves and ready:
                contests.append((chosen.search, ready[-1].search.gain))
            growth.options.append(len(options))
            growth.gains[split.feature] = growth.gains.get(split.feature, 0) + float(
                chosen.search.gain
            )
            growth.is_tied |= sum(node is chosen for node, _ in options) > 1
            fresh = chosen.divide(split)
        _review(growth, contests, unsplit=ready + [node for node in fresh if len(node.rows) > 1])
        return growth

    def _may_split(self, node: "GrowingNode") -> bool:
        return len(node.path) != self.size.depth and len(node.rows) > 1

    def _is_worth_splitting(self, node: "GrowingNode") -> bool:
        gain = node.search.gain
        if gain is None:
            return False
        if self.splits_without_gain:
            return not node.criterion.is_pure
        price = self.price_of_a_split
        pays = not price or gain + node.criterion.tolerance * gain >= price
        is_enough = gain > node.criterion.noise and gain > self.least_gain and pays
        return bool(is_enough and node.is_allowed)

    def _equally_good(self, ready: list["GrowingNode"]) -> Iterator[tuple["GrowingNode", Split]]:
        """The splits that tie for best: by column, then threshold, then from the leftmost node."""
        tied = ready[-1:]  # To a given depth, every node is split, so their order does not matter.
        if self.size.leaves:
            top = ready[-1].search
            tied = ready[bisect_left(ready, True, key=lambda n: top.equals_best(n.search.gain)) :]
        for node in sorted(tied, key=lambda node: node.precedence) if len(tied) > 1 else tied:
            for candidate in node.search.best():
                yield node, node.search.split(candidate)


class GrowingNode(Struct, eq=False, dict=True):
    grower: Grower
    tree: Tree
    path: Path
    criterion: Criterion
    in_floats: Criterion
    parent_orders: dict[Column, np.ndarray]

    @property
    def rows(self) -> np.ndarray:
        return self.criterion.rows

    @cached_property
    def orders(self) -> dict[Column, np.ndarray]:
        """Its rows sorted by each feature: filtered from the parent's, and never sorted again."""
        if len(self.rows) == len(self.grower.data):
            return self.parent_orders
        is_here = np.zeros(len(self.grower.data), bool)
        is_here[self.rows] = True
        return {column: order[is_here[order]] for column, order in self.parent_orders.items()}

    @cached_property
    def search(self) -> Search:
        thresholds, min_leaf = self.grower.thresholds, self.grower.size.min_leaf
        return Search(self.criterion, self.in_floats, self.orders, thresholds, min_leaf)

    @property
    def is_allowed(self) -> bool:
        return self.criterion.allows(lambda: self.search.parts(next(self.search.best())))

    @cached_property
    def precedence(self) -> tuple[int, float, list[bool]]:
        best = next(self.search.best())
        return best.feature, self.search.split(best).cut, [not passed for _, passed in self.path]

    def sides_of(self, split: Split) -> tuple[np.ndarray, np.ndarray]:
        goes_left = split.passes(self.grower.data.features[split.feature], self.rows)
        return self.rows.compress(goes_left), self.rows.compress(~goes_left)

    def split_statistics(self, left: np.ndarray, right: np.ndarray) -> list[Statistic]:
        criterion = self.criterion
        gain = criterion.as_gain(self.search.gain_of(left, right))
        return criterion.split_statistics(criterion.on(left), criterion.on(right), gain)

    @property
    def is_a_close_call(self) -> bool:
        search = self.search
        *_, second, best = np.sort(
            np.concatenate([[-np.inf], *(one.gains for one in search.scored)])
        )
        if best - second > abs(best) / 4:  # Too far apart for their other statistics to be close.
            return False
        statistics = (self.split_statistics(*search.parts(one)) for one in search.leading(2)[:2])
        pairs = ((as_float(a.value), as_float(b.value)) for a, b in zip(*statistics, strict=True))
        return any(0 < abs(a - b) <= WITHIN_ROUNDING * max(abs(a), abs(b)) for a, b in pairs)

    def divide(self, split: Split) -> list["GrowingNode"]:
        children = []
        for passed, rows in zip((True, False), self.sides_of(split), strict=True):
            criterion = self.criterion.on(rows)
            in_floats = criterion if self.in_floats is self.criterion else self.in_floats.on(rows)
            path = (*self.path, (split, passed))
            children.append(
                GrowingNode(self.grower, Tree(), path, criterion, in_floats, self.orders)
            )
        self.tree.split, self.tree.children = split, tuple(child.tree for child in children)
        return children


class Growth(Struct, eq=False, dict=True):
    """A tree, and how it came to be. A given tree has no history."""

    tree: Tree
    data: Dataset
    searched: list[GrowingNode] = field(default_factory=list)
    options: list[int] = field(default_factory=list)  # For each split, how many were as good.
    gains: dict[str, float] = field(default_factory=dict)  # Of each feature's splits.
    is_tied: bool = False  # Whether a tie decided anything.
    closest_contest: float = 1.0  # The least relative gap by which one leaf beat another.

    @cached_property
    def rows_of_each_leaf(self) -> list[np.ndarray]:
        return self.tree.route(self.data)

    @property
    def has_a_close_call(self) -> bool:
        """Whether a split beat the next best by so little that rounding could swap the two."""
        return any(node.is_a_close_call for node in self.searched if node.tree.split)

    def runners_up(self) -> Iterator[tuple[Split, Split]]:
        """A few first splits that came near the best, each paired with the best."""
        if self.searched and (best := self.tree.split):
            search = self.searched[0].search
            as_good = set(search.best())
            for one in search.leading(_RUNNERS_UP):
                if one not in as_good:
                    yield search.split(one), best

    def other_thresholds(self) -> Iterator[Expr]:
        """Where else the first split's feature could have been split."""
        if self.searched and (best := self.tree.split):
            search = self.searched[0].search
            splits = map(search.split, search.leading(len(self.data)))
            yield from (one.threshold for one in splits if one.feature == best.feature)


def _review(growth: Growth, contests: list[tuple[Search, Any]], unsplit: list[GrowingNode]) -> None:
    """Record in `growth` any tie or close call between two leaves that could change the tree.

    Which was split first matters only if as good a split is left unmade.
    """
    for search, rival in contests:
        if search.gain - rival <= abs(search.gain) * _CLOSE_CALL:
            unmade = [node.search.gain for node in unsplit if node.search.gain is not None]
            if any(gain >= rival or search.equals_best(gain) for gain in unmade):
                growth.is_tied |= search.equals_best(rival)
                gap = (search.gain - rival) / search.gain if search.gain > 0 else 0
                growth.closest_contest = min(growth.closest_contest, float(gap))
