"""AdaBoost worked through round by round, until it is done or has to stop."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from srmcalc.caller import watched
from srmcalc.data.dataset import Dataset
from srmcalc.kinds.adaboost.plan import (
    ERROR,
    RESIDUALS,
    SIDES,
    TEST_ERROR,
    VOTE,
    AdaBoostPlan,
    Stump,
)
from srmcalc.kinds.adaboost.rules import working_of
from srmcalc.maths.measure import Value, approximate
from srmcalc.subjects.classifying import TRAINING_ERROR
from srmcalc.trees.steps import TREE, WEIGHT
from srmcalc.trees.tree import leaf_of_each_row
from srmcalc.working.arithmetic import NOISE
from srmcalc.working.steps import Quantity, Step, StepId, Working


class Stop(StrEnum):
    PERFECT = "perfect"
    NO_BETTER_THAN_CHANCE = "no-better-than-chance"


class AdaBoostRound(NamedTuple):
    """What even a long run keeps of a round."""

    number: int
    stump: Stump
    is_tied: bool
    error: Value | None
    vote: Value | None  # None where it is infinite.
    stop: Stop | None = None
    training_error: Value | None = None
    test_error: Value | None = None

    def outputs(self, rows: Dataset) -> np.ndarray:
        return np.array(self.stump.sides)[leaf_of_each_row(self.stump.tree.route(rows))]


@dataclass(eq=False)
class AdaBoostRun:
    plan: AdaBoostPlan
    working: Working
    rounds: list[AdaBoostRound] = field(default_factory=list)

    @property
    def stop(self) -> Stop | None:
        return self.rounds[-1].stop

    @property
    def voters(self) -> int:
        """How many stumps were added to the score. The one that stopped the run was not."""
        return len(self.rounds) - 1 if self.stop else len(self.rounds)

    def step(self, quantity: Quantity, stage: int) -> Step:
        return self.working[StepId(quantity, stage)]

    def best_round(self) -> int | None:
        """The first round with the least test error, or None without test rows."""
        errors = [float(one.test_error) for one in self.rounds if one.test_error is not None]
        return 1 + int(np.argmin(errors)) if errors else None

    def shares_of_the_residuals(self) -> np.ndarray:
        """Each row's share of the exponential loss's last residuals, which equals its weight."""
        sizes = np.abs(self.step(RESIDUALS, self.voters).floats) * self.working[WEIGHT].floats
        return sizes / sizes.sum()

    @property
    def last_stage(self) -> int:
        """The stage that gives the run's classes. A stump no better than chance has no say."""
        return len(self.rounds) if self.stop is Stop.PERFECT else self.voters

    def classes(self, quantity: Quantity) -> tuple[str, ...]:
        return self.step(quantity, self.last_stage).values


def adaboost(plan: AdaBoostPlan) -> AdaBoostRun:
    run = AdaBoostRun(plan, working_of(plan))
    for number in watched(range(1, plan.rounds + 1), plan.rounds, "Boosting"):
        run.rounds.append(_round(run, number))
        training, test = (_value(run, one, run.last_stage) for one in (TRAINING_ERROR, TEST_ERROR))
        run.rounds[-1] = run.rounds[-1]._replace(training_error=training, test_error=test)
        if run.stop:
            break
    return run


def _value(run: AdaBoostRun, quantity: Quantity, stage: int) -> Value | None:
    return run.step(quantity, stage).values[0] if quantity in run.working.rules else None


def _round(run: AdaBoostRun, number: int) -> AdaBoostRound:
    growth, error = run.step(TREE, number).values, _value(run, ERROR, number)
    stump = Stump(growth.tree, run.step(SIDES, number).values.tolist())
    if error is None:  # The votes are given.
        return AdaBoostRound(number, stump, growth.is_tied, None, _value(run, VOTE, number))
    size = approximate(error)
    stop = Stop.NO_BETTER_THAN_CHANCE if size >= 0.5 - NOISE else None
    vote = _value(run, VOTE, number) if 0 < size < 1 - NOISE else None
    return AdaBoostRound(number, stump, growth.is_tied, error, vote, stop if size else Stop.PERFECT)
