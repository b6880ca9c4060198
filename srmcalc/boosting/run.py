"""A plan worked through round by round, with what is kept of each round."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from srmcalc.boosting.overflow import finite
from srmcalc.boosting.plan import Plan
from srmcalc.boosting.quantities import (
    DEVIANCE,
    LEAVES,
    MSE,
    PREDICTIONS,
    SHRUNKEN,
    START,
    TEST_LOSS,
)
from srmcalc.boosting.rules import Leaves, working_of
from srmcalc.boosting.scoring import Scoring
from srmcalc.data.dataset import Dataset
from srmcalc.errors import InputError
from srmcalc.exact.measure import Value
from srmcalc.losses.quantities import HESSIAN, PSEUDO_RESIDUAL, SCORE
from srmcalc.trees.growing import Growth
from srmcalc.trees.steps import TREE, WEIGHT
from srmcalc.trees.tree import Tree, leaf_of_each_row
from srmcalc.working.floats import NOISE, add
from srmcalc.working.rules import scaled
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

    def weighted(self, quantity: Quantity) -> Step:
        """As it was before the update, times each row's weight."""
        return scaled(self.before(quantity), self.working[WEIGHT].values)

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


class Fit(NamedTuple):
    """The mean losses at one stage, where there are responses."""

    training: float | None
    test: float | None


def as_reported(plan: Plan, fit: Fit) -> Fit:
    """In the figure that its field would quote, `plan.figure`."""

    def converted(loss: float | None, scoring: Scoring | None) -> float | None:
        if loss is None or not scoring:
            return None
        if plan.figure is DEVIANCE:
            return scoring.deviance(loss)
        return 2 * loss if plan.figure is MSE else loss

    return Fit(converted(fit.training, plan.scoring), converted(fit.test, plan.test_scoring))


class Round(NamedTuple):
    """What even a long run keeps of a round."""

    number: int
    tree: Tree
    leaves: Step
    changes: np.ndarray  # What each leaf adds to a score.
    sizes: list[int]
    is_tied: bool
    is_exact: bool
    fit: Fit
    gains: dict[str, float]  # By feature.
    doubt: str  # Why the real library may differ from here on.

    @property
    def is_saturated(self) -> bool:
        return isinstance(self.leaves, Leaves) and self.leaves.is_saturated


@dataclass(eq=False)
class Run:
    plan: Plan
    working: Working
    starting_fit: Fit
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

    @property
    def fits(self) -> list[Fit]:
        """At the start, and after each round."""
        return [self.starting_fit, *(one.fit for one in self.rounds)]

    def first_rise(self) -> int | None:
        """The first round that raised the training loss."""
        losses = [fit.training for fit in self.fits if fit.training is not None]
        for number, (before, after) in enumerate(pairwise(losses), 1):
            if after - before > 1e3 * NOISE * abs(before):
                return number
        return None

    def best_round(self) -> int | None:
        """The first with the least test loss. It is 0 if no tree does better than the start."""
        losses = [fit.test for fit in self.fits if fit.test is not None]
        return int(np.argmin(losses)) if losses else None

    def importance(self) -> np.ndarray:
        """Each feature's share of the gains of all splits. Given trees have none."""
        totals = [
            sum(one.gains.get(name, 0) for one in self.rounds) for name in self.plan.data.features
        ]
        return np.array(totals) / (sum(totals) or 1)


def boost(plan: Plan, keep_steps: bool = True, watch: Watch = iter) -> Run:
    working = working_of(plan, keep_steps)
    with np.errstate(all="ignore"):
        run = Run(plan, working, _fit(plan, working, 0))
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
        fit=_fit(plan, steps.working, steps.number),
        gains=steps.growth.gains,
        doubt=next((reason for doubt in doubts for reason in doubt(steps)), ""),
    )


def _fit(plan: Plan, working: Working, stage: int) -> Fit:
    scores = working[StepId(SCORE, stage)].floats
    return Fit(
        plan.scoring.mean_loss(scores) if plan.scoring else None,
        float(working[StepId(TEST_LOSS, stage)].values[0]) if plan.test_rows else None,
    )
