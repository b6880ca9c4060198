"""Growing one tree: split the leaf with the best gain, until the tree is big enough."""

from bisect import bisect_left, insort
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from srmcalc.boosting.plan import Plan
from srmcalc.boosting.search import Criterion, Search
from srmcalc.boosting.trees import Path, Split, Tree
from srmcalc.data.dataset import Column

CLOSE_CALL = 1e-3  # Gains further apart than this share are told apart in any precision.


@dataclass(eq=False)
class Sprout:
    """A node while its tree is growing."""

    node: Tree
    path: Path
    rows: np.ndarray
    criterion: Criterion
    parent_orders: dict[Column, np.ndarray]

    @cached_property
    def orders(self) -> dict[Column, np.ndarray]:
        """Its rows sorted by each feature: filtered from the parent's, and never sorted again."""
        if not self.path:
            return self.parent_orders
        member = np.zeros(len(self.criterion.g), bool)
        member[self.rows] = True
        return {column: order[member[order]] for column, order in self.parent_orders.items()}

    @cached_property
    def search(self) -> Search:
        return Search(self.criterion, self.rows, self.orders)

    @cached_property
    def best_split(self) -> Split:
        return self.search.split(*self.search.winner())

    @cached_property
    def precedence(self) -> tuple[int, float, list[bool]]:
        column = [column.name for column in self.orders].index(self.best_split.feature)
        return column, self.best_split.cut, [not passed for _, passed in self.path]


@dataclass
class Growth:
    tree: Tree
    searched: list[Sprout] = field(default_factory=list)
    tie: bool = False
    # The least relative gap by which one leaf was split before another.
    closest_contest: float = 1.0


def grow(plan: Plan, criterion: Criterion) -> Growth:
    growth = Growth(Tree())
    orders = {column: column.order for column in plan.data.features.values()}
    fresh = [Sprout(growth.tree, (), np.arange(len(plan.data)), criterion, orders)]
    ready: list[Sprout] = []  # Those worth splitting, least gain first.
    contests: list[tuple[Search, Any]] = []
    leaves = 1
    while leaves != plan.leaves:
        fresh = [
            sprout for sprout in fresh if len(sprout.path) != plan.depth and sprout.rows[1:].size
        ]
        growth.searched += fresh
        for sprout in fresh:
            if _is_worth_splitting(plan, sprout.search):
                insort(ready, sprout, key=lambda sprout: sprout.search.gain)
        if not ready:
            return growth
        chosen = ready.pop(_place_of_best(ready) if plan.leaves else -1)
        if plan.leaves and ready:
            contests.append((chosen.search, ready[-1].search.gain))
        growth.tie |= chosen.search.is_tied
        fresh = _split(chosen, plan)
        leaves += 1
    # Which of two leaves went first matters only if as good a split is left unmade.
    for search, rival in contests:
        if search.gain - rival <= abs(search.gain) * CLOSE_CALL:
            unmade = [s.search.gain for s in ready + fresh if s.search.gain is not None]
            if any(gain >= rival or search.equal_to_best(gain) for gain in unmade):
                growth.tie |= bool(search.equal_to_best(rival))
                gap = (search.gain - rival) / search.gain if search.gain > 0 else 0
                growth.closest_contest = min(growth.closest_contest, float(gap))
    return growth


def _is_worth_splitting(plan: Plan, search: Search) -> bool:
    if search.gain is None:
        return False
    if plan.method.splits_without_gain:
        return not search.is_constant
    return bool(search.gain > search.noise and search.gain > plan.method.least_gain)


def _place_of_best(ready: list[Sprout]) -> int:
    """Of equal gains, the first column's, then the lowest threshold's, then the leftmost."""
    top = ready[-1].search
    first_tied = bisect_left(ready, True, key=lambda sprout: top.equal_to_best(sprout.search.gain))
    return min(range(first_tied, len(ready)), key=lambda place: ready[place].precedence)


def _split(sprout: Sprout, plan: Plan) -> list[Sprout]:
    split = sprout.node.split = sprout.best_split
    left = split.passes(plan.data.features[split.feature], sprout.rows)
    children = [
        Sprout(Tree(), (*sprout.path, (split, passed)), rows, sprout.criterion, sprout.orders)
        for passed, rows in ((True, sprout.rows[left]), (False, sprout.rows[~left]))
    ]
    sprout.node.children = tuple(child.node for child in children)
    return children
