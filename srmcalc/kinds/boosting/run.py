"""Running a plan round by round, and comparing actual with expected totals."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec import Struct, field

from srmcalc.caller import watched
from srmcalc.data.dataset import Column, Dataset
from srmcalc.errors import InputError
from srmcalc.kinds.boosting.plan import (
    EXPECTED,
    LEAVES,
    PREDICTIONS,
    SHRUNKEN,
    START,
    TEST_SCORES,
    TRAINING_LOSS,
    BoostingPlan,
    RoundSteps,
)
from srmcalc.kinds.boosting.rules import LeafValues, finite, fit_to, working_of
from srmcalc.losses.arrays import at_corners, one_sided_residuals
from srmcalc.losses.record import SCORE
from srmcalc.maths.measure import Value
from srmcalc.subjects.classifying import TRAINING_ERROR
from srmcalc.trees.tree import Tree, leaf_of_each_row
from srmcalc.working.arithmetic import NOISE, add
from srmcalc.working.rules import in_decimals
from srmcalc.working.steps import Quantity, Step, StepId, Working


class Fit(NamedTuple):
    """How well the scores fit some rows at one stage. Both are None if there are no such rows."""

    loss: float | None = None  # The mean loss.
    measure: float | None = None  # The measure that is usual under the loss, `plan.measure`.


class Fits(NamedTuple):
    training: Fit
    test: Fit


class Round(NamedTuple):
    """The results of one round, which are kept even when a long run discards its steps."""

    number: int
    tree: Tree
    leaves: Step
    changes: np.ndarray  # What each leaf adds to a score.
    sizes: list[int]
    is_tied: bool
    fit: Fits
    training_error: Value | None  # Under a loss for classes.
    gains: dict[str, float]  # By feature.
    doubt: str  # Why the real library may differ from here on.

    @property
    def is_saturated(self) -> bool:
        return isinstance(self.leaves, LeafValues) and self.leaves.is_saturated


class Run(Struct, eq=False):
    plan: BoostingPlan
    working: Working
    starting_fit: Fits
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

    @property
    def meets_a_corner(self) -> bool:
        """Whether some row's r, at any stage, is settled by a convention."""
        loss, data = self.plan.loss, self.plan.data
        if not (loss.has_corner and data.target):
            return False
        ends = (
            one_sided_residuals(loss, data.responses.values, x) for x in self.staged_scores(data)
        )
        return any((low != high).any() for low, high in ends)

    def first_doubt(self) -> Round | None:
        return next((one for one in self.rounds if one.doubt), None)

    @property
    def fits(self) -> list[Fits]:
        return [self.starting_fit, *(one.fit for one in self.rounds)]

    def first_rise(self) -> int | None:
        losses = [fit.training.loss for fit in self.fits if fit.training.loss is not None]
        for number, (before, after) in enumerate(pairwise(losses), 1):
            if after - before > 1e3 * NOISE * abs(before):
                return number
        return None

    def best_round(self) -> int | None:
        """The first round with the least test loss, or 0 if no tree improves on the start."""
        losses = [fit.test.loss for fit in self.fits if fit.test.loss is not None]
        return int(np.argmin(losses)) if losses else None

    def importance(self) -> np.ndarray:
        """Each feature's share of the gains of all splits. Given trees have none."""
        totals = [
            sum(one.gains.get(name, 0) for one in self.rounds) for name in self.plan.data.features
        ]
        return np.array(totals) / (sum(totals) or 1)


def residuals_at(plan: BoostingPlan, scores: np.ndarray) -> np.ndarray:
    """The training rows' pseudo-residuals at any scores, in floats."""
    low, high = one_sided_residuals(plan.loss, plan.data.responses.values, scores)
    return at_corners(low, low, high, plan.rules.corner)


def boost(plan: BoostingPlan, is_exact: bool = True) -> Run:
    """Run a plan. Unless `is_exact` is false, its rounds are exact for as long as they can be."""
    working = working_of(plan) if is_exact else in_decimals(working_of(plan))
    (run,) = side_by_side(plan, [working], partial(_fit, plan, working))
    return run


def side_by_side(
    plan: BoostingPlan, workings: Sequence[Working], fits: Callable[[int], Fits]
) -> list[Run]:
    """Run several workings together, a round at a time. `fits` measures the fit at a stage."""
    with np.errstate(all="ignore"):
        runs, is_doubted = [Run(plan, working, fits(0)) for working in workings], False
        for number in watched(range(1, plan.rounds + 1), plan.rounds, "Boosting"):
            for run in runs:
                try:
                    one = _round(run.steps_of(number), fits, look_for_doubts=not is_doubted)
                except InputError as error:
                    raise InputError(f"in round {number}, {error.message}") from None
                is_doubted = is_doubted or bool(one.doubt)
                run.rounds.append(one)
    return runs


def _round(steps: RoundSteps, fits: Callable[[int], Fits], look_for_doubts: bool) -> Round:
    plan, values = steps.plan, steps[LEAVES]
    finite(steps[SCORE].floats)
    has_an_error = TRAINING_ERROR in steps.working.rules
    if plan.data.target:
        finite(steps.residuals)
    if plan.rows.new:
        finite(steps[PREDICTIONS].floats)
    doubts = plan.library.doubts if plan.library and look_for_doubts else ()
    return Round(
        steps.number,
        steps.growth.tree,
        values,
        changes=steps[SHRUNKEN].floats,
        sizes=list(map(len, steps.rows_of_each_leaf)),
        is_tied=steps.growth.is_tied,
        fit=fits(steps.number),
        training_error=steps[TRAINING_ERROR].values[0] if has_an_error else None,
        gains=steps.growth.gains,
        doubt=next((reason for doubt in doubts for reason in doubt(steps)), ""),
    )


def _fit(plan: BoostingPlan, working: Working, stage: int) -> Fits:
    def fit(data: Dataset | None, scores: Quantity) -> Fit:
        if not (data and data.target):
            return Fit()
        measures = fit_to(plan.loss, data, working[StepId(scores, stage)].floats)
        finite(measures[TRAINING_LOSS].floats, largest=math.inf)
        return Fit(*(float(measures[one].floats[0]) for one in (TRAINING_LOSS, plan.measure)))

    return Fits(fit(plan.data, SCORE), fit(plan.rows.test, TEST_SCORES))


_MOST_VALUES = 12  # A feature with more is not tabulated.


class Experience(NamedTuple):
    """Exposure, actual and expected totals of the rows with one value of a feature, or of all."""

    feature: Column | None
    first_row: int
    exposure: float
    actual: float
    expected: float

    @property
    def rate(self) -> float:
        return self.expected / self.exposure

    @property
    def ratio(self) -> float | None:
        return self.actual / self.expected if self.expected else None


def experience(run: Run) -> Iterator[Experience]:
    data = run.plan.data
    assert data.target and data.exposure
    amounts = np.array([data.exposure.values, data.target.values, run.final(EXPECTED).floats])
    amounts *= data.weight.values if data.weight else 1
    for feature in data.features.values():
        values, first_rows = np.unique(feature.values, return_index=True)
        for value, row in (
            zip(values, first_rows, strict=True) if len(values) <= _MOST_VALUES else ()
        ):
            totals = amounts[:, feature.values == value].sum(axis=1).tolist()
            if totals[0]:
                yield Experience(feature, row, *totals)
    yield Experience(None, 0, *amounts.sum(axis=1).tolist())
