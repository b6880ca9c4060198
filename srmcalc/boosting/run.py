"""A plan worked through round by round, with what is kept of each round."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from srmcalc.boosting.overflow import finite
from srmcalc.boosting.plan import Plan
from srmcalc.boosting.quantities import LEAVES, PREDICTIONS, SHRUNKEN, START
from srmcalc.boosting.rules import Leaves, working_of
from srmcalc.data.dataset import Dataset
from srmcalc.errors import InputError
from srmcalc.exact.measure import Value
from srmcalc.losses.arrays import array_value
from srmcalc.losses.quantities import HESSIAN, PSEUDO_RESIDUAL, SCORE
from srmcalc.trees.growing import Growth
from srmcalc.trees.steps import TREE
from srmcalc.trees.tree import Tree, leaf_of_each_row
from srmcalc.working.floats import NOISE, add
from srmcalc.working.steps import Quantity, Step, StepId, Working

Watch = Callable[[Iterable[int]], Iterable[int]]  # It wraps the round numbers, for a progress bar.


@dataclass(frozen=True)
class RoundSteps:
    """The steps of one round, while the working still holds them."""

    plan: Plan
    working: Working
    number: int

    def before(self, quantity: Quantity) -> Step:
        return self.working[StepId(quantity, self.number - 1)]

    def __getitem__(self, quantity: Quantity) -> Step:
        return self.working[StepId(quantity, self.number)]

    @property
    def growth(self) -> Growth:
        return self[TREE].values

    @property
    def rows_of_each_leaf(self) -> list[np.ndarray]:
        return self.growth.rows_of_each_leaf

    @property
    def scores(self) -> np.ndarray:
        """Before the update, in floats, as are the next two."""
        return self.before(SCORE).floats

    @property
    def residuals(self) -> np.ndarray:
        return self.before(PSEUDO_RESIDUAL).floats

    @property
    def hessians(self) -> np.ndarray:
        return self.before(HESSIAN).floats


class Round(NamedTuple):
    """What even a long run keeps of a round."""

    number: int
    tree: Tree
    leaves: Step
    changes: np.ndarray  # What each leaf adds to a score.
    sizes: list[int]
    is_tied: bool
    is_exact: bool
    training_loss: float | None
    doubt: str  # Why the real library may differ from here on.

    @property
    def mean_squared_error(self) -> float | None:
        """Under squared loss, which is half the squared error."""
        return None if self.training_loss is None else 2 * self.training_loss

    @property
    def is_saturated(self) -> bool:
        return isinstance(self.leaves, Leaves) and self.leaves.is_saturated


@dataclass(eq=False)
class Run:
    plan: Plan
    working: Working
    starting_loss: float | None
    rounds: list[Round] = field(default_factory=list)

    @property
    def start(self) -> Value:
        return self.working[START].values[0]

    def steps_of(self, number: int) -> RoundSteps:
        return RoundSteps(self.plan, self.working, number)

    def final(self, quantity: Quantity) -> Step:
        return self.working[StepId(quantity, self.plan.rounds)]

    def staged_scores(self, data: Dataset) -> Iterator[np.ndarray]:
        """The scores of any rows, in floats: at the start, and after each round."""
        scores = np.full(len(data), self.working[START].floats[0])
        yield scores
        for one in self.rounds:
            scores = add(scores, one.changes[leaf_of_each_row(one.tree.route(data))])
            yield scores

    def first_doubt(self) -> Round | None:
        return next((one for one in self.rounds if one.doubt), None)

    def first_rise(self) -> int | None:
        """The first round that raised the training loss."""
        previous = self.starting_loss
        for one in self.rounds:
            if previous is not None and one.training_loss is not None:
                if one.training_loss - previous > 1e3 * NOISE * abs(previous):
                    return one.number
                previous = one.training_loss
        return None


def boost(plan: Plan, keep_steps: bool = True, watch: Watch = iter) -> Run:
    working = working_of(plan, keep_steps)
    with np.errstate(all="ignore"):
        run = Run(plan, working, _mean_loss(plan, working[SCORE]))
        is_doubted = False
        for number in watch(range(1, plan.rounds + 1)):
            try:
                one = _round(run.steps_of(number), look_for_doubts=not is_doubted)
            except InputError as error:
                raise InputError(f"in round {number}, {error.message}") from None
            is_doubted = is_doubted or bool(one.doubt)
            run.rounds.append(one)
    return run


def _round(steps: RoundSteps, look_for_doubts: bool) -> Round:
    plan, scores, values = steps.plan, steps[SCORE], steps[LEAVES]
    if plan.data.target:
        finite(steps.residuals)
    if plan.new_rows:
        finite(steps[PREDICTIONS].floats)
    doubts = plan.library.doubts if plan.library and look_for_doubts else ()
    return Round(
        steps.number,
        steps.growth.tree,
        values,
        changes=steps[SHRUNKEN].floats,
        sizes=list(map(len, steps.rows_of_each_leaf)),
        is_tied=steps.growth.is_tied,
        is_exact=scores.is_exact,
        training_loss=_mean_loss(plan, scores),
        doubt=next((reason for doubt in doubts for reason in doubt(steps)), ""),
    )


def _mean_loss(plan: Plan, scores: Step) -> float | None:
    """In floats, since every round needs it and few show it."""
    if not plan.data.target:
        return None
    mean = float(array_value(plan.loss.expression, plan.data.target.values, scores.floats).mean())
    finite(mean, largest=math.inf)
    return mean
