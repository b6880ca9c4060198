"""AdaBoost worked through round by round, until it is done or has to stop."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from srmcalc.boosting.run import Watch
from srmcalc.data.dataset import Dataset
from srmcalc.exact.measure import Value, approximate
from srmcalc.kinds.adaboost.plan import Plan, Stump
from srmcalc.kinds.adaboost.quantities import (
    ERROR,
    RESIDUALS,
    SIDES,
    TEST_ERROR,
    TRAINING_ERROR,
    VOTE,
)
from srmcalc.kinds.adaboost.rules import labels_from, share_missed, working_of
from srmcalc.trees.steps import TREE, WEIGHT
from srmcalc.trees.tree import leaf_of_each_row
from srmcalc.working.floats import NOISE, add
from srmcalc.working.steps import Quantity, Step, StepId, Working


class Stop(StrEnum):
    PERFECT = "perfect"
    NO_BETTER_THAN_CHANCE = "no-better-than-chance"


class Round(NamedTuple):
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
class Run:
    plan: Plan
    working: Working
    rounds: list[Round] = field(default_factory=list)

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
        """The first with the least test error."""
        errors = [float(one.test_error) for one in self.rounds if one.test_error is not None]
        return 1 + int(np.argmin(errors)) if errors else None

    def shares_of_the_residuals(self) -> np.ndarray:
        """The weights again, but from the exponential loss at the last scores."""
        sizes = np.abs(self.step(RESIDUALS, self.voters).floats) * self.working[WEIGHT].floats
        return sizes / sizes.sum()

    def labels(self, rows: Dataset) -> np.ndarray:
        """Of any rows. A perfect stump outvotes all the others."""
        if self.stop is Stop.PERFECT:
            return self.rounds[-1].outputs(rows)
        scores = np.zeros(len(rows))
        for one in self.rounds[: self.voters]:
            scores = add(scores, float(one.vote or 0) * one.outputs(rows))
        return labels_from(scores)


def adaboost(plan: Plan, keep_steps: bool = True, watch: Watch = iter) -> Run:
    run = Run(plan, working_of(plan, keep_steps))
    for number in watch(range(1, plan.rounds + 1)):
        run.rounds.append(_round(run, number))
        if run.stop:
            data, test = plan.data, plan.rows.test
            run.rounds[-1] = run.rounds[-1]._replace(
                training_error=share_missed(data, run.labels(data)).value,
                test_error=share_missed(test, run.labels(test)).value if test else None,
            )
            break
    return run


def _round(run: Run, number: int) -> Round:
    def value(quantity: Quantity) -> Value | None:
        return run.step(quantity, number).values[0] if quantity in run.working.rules else None

    growth, error = run.step(TREE, number).values, value(ERROR)
    known = (
        number,
        Stump(growth.tree, run.step(SIDES, number).values.tolist()),
        growth.is_tied,
        error,
    )
    if error is not None and not error:
        return Round(*known, None, Stop.PERFECT)
    if error is not None and approximate(error) >= 0.5 - NOISE:
        vote = value(VOTE) if approximate(error) < 1 - NOISE else None
        return Round(*known, vote, Stop.NO_BETTER_THAN_CHANCE)
    return Round(*known, value(VOTE), None, value(TRAINING_ERROR), value(TEST_ERROR))
