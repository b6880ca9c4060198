"""The steps that say how well a run fits, and the totals that it expects from an exposure."""

from functools import partial

import numpy as np

from srmcalc.data.dataset import Dataset
from srmcalc.kinds.boosting.plan import (
    DEVIANCE,
    EXPECTED,
    EXPECTED_PREDICTIONS,
    EXPOSURE,
    MSE,
    NEW_EXPOSURE,
    PREDICTED_MEAN,
    PREDICTIONS,
    RSS,
    TEST_LOSS,
    TEST_SCORES,
    TRAINING_LOSS,
    BoostingPlan,
)
from srmcalc.losses.arrays import array_value
from srmcalc.losses.record import LOSS, RAW_RESIDUAL, RESPONSE, SCORE, Loss
from srmcalc.losses.rules import loss_rules
from srmcalc.maths.sentences import Text, say
from srmcalc.trees.steps import WEIGHT
from srmcalc.working.arithmetic import (
    DECIMALS,
    EXACT,
    add,
    arithmetic_of,
    mean,
    step_of,
    total_of,
    worked_from,
)
from srmcalc.working.rules import Given
from srmcalc.working.steps import Place, Quantity, Rule, Step, Working


def rules(plan: BoostingPlan) -> dict[Quantity, Rule]:
    found = _measures(plan.loss, plan.data)
    if plan.data.exposure:
        rate = plan.loss.link.quantity if plan.loss.link else SCORE
        found[EXPOSURE] = Given(plan.data.exposure.numbers)
        found[EXPECTED] = partial(_expected, EXPOSURE, rate)
    if plan.rows.new and plan.rows.new.exposure:
        rate = PREDICTED_MEAN if plan.loss.link else PREDICTIONS
        found[NEW_EXPOSURE] = Given(plan.rows.new.exposure.numbers)
        found[EXPECTED_PREDICTIONS] = partial(_expected, NEW_EXPOSURE, rate)
    if plan.rows.test:
        found[TEST_LOSS] = partial(_test_loss, plan.loss, plan.rows.test)
    return found


def fit_to(loss: Loss, data: Dataset, scores: np.ndarray) -> Working:
    """A working in floats, which measures how well some scores fit any rows."""
    rules = loss_rules(loss) | _measures(loss, data)
    rules |= {RESPONSE: Given(data.responses.values), SCORE: Given(scores)}
    rules |= {WEIGHT: Given(data.weights.values)} if data.weights else {}
    return Working(rules)


def _measures(loss: Loss, data: Dataset) -> dict[Quantity, Rule]:
    return {
        TRAINING_LOSS: lambda at: _average(data, at, at[LOSS], "Average the loss over the rows."),
        MSE: partial(mean_square, data, RAW_RESIDUAL),
        RSS: partial(_rss, data),
        DEVIANCE: partial(_deviance, loss, data),
    }


def mean_square(data: Dataset, residual: Quantity, at: Place) -> Step:
    raw = at[residual]
    squares = Step(tuple(value**2 for value in raw.values) if raw.is_exact else raw.values**2)
    return _average(data, at, squares, say("Average `(y - F)^2` over the rows."))


def _rss(data: Dataset, at: Place) -> Step:
    steps = [at[RAW_RESIDUAL], at[WEIGHT]] if data.weights else [at[RAW_RESIDUAL]]
    arithmetic = arithmetic_of(*steps)
    raw, *weights = map(arithmetic.array, steps)
    rss = total_of(arithmetic, raw**2 * (weights[0] if weights else 1))
    return step_of(arithmetic, [rss], say("Add up `(y - F)^2` over the rows."))


def _average(data: Dataset, at: Place, step: Step, method: Text) -> Step:
    """A step's weighted mean: exact if it is a fraction, as a sum of logs reads better rounded."""
    steps = [step, at[WEIGHT]] if data.weights else [step]
    if all(one.is_exact and all(x.is_Rational for x in one.values) for one in steps):
        return step_of(EXACT, [mean(EXACT, *map(EXACT.array, steps))], method)
    weights = at[WEIGHT].floats if data.weights else np.ones(len(step.values))
    total = np.where(weights, step.floats, 0) @ weights  # A row of weight 0 may have any loss.
    return Step(np.array([total / weights.sum()]), method)


def _deviance(loss: Loss, data: Dataset, at: Place) -> Step:
    """Twice the total loss in excess of its least, which is at mu = y, and is 0 where y is."""
    y = at[RESPONSE].floats
    weights = at[WEIGHT].floats if data.weights else np.ones(len(y))
    least = array_value(loss.expression, y, np.log(np.where(y > 0, y, 1)))
    excess = add(at[TRAINING_LOSS].floats * weights.sum(), -np.where(y > 0, least, 0) @ weights)
    method = say("Double the total loss, less what it would be if every `mu` were its `y`.")
    return Step(2 * np.maximum(excess, 0), method)


def _expected(exposure: Quantity, rate: Quantity, at: Place) -> Step:
    method = "Multiply the fitted rate by the exposure."
    if arithmetic_of(at[exposure], at[rate]) is DECIMALS:
        return Step(at[exposure].floats * at[rate].floats, method)
    pairs = zip(at[exposure].values, at[rate].values, strict=True)
    return step_of(EXACT, (worked_from(EXACT, "{a} × {b}", a=a, b=b) for a, b in pairs), method)


def _test_loss(loss: Loss, rows: Dataset, at: Place) -> Step:
    method = "Score each test row by the same trees, and average the loss."
    return Step(fit_to(loss, rows, at[TEST_SCORES].floats)[TRAINING_LOSS].floats, method)
