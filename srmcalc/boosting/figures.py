"""The steps that say how well a run fits."""

from functools import partial

import numpy as np

from srmcalc.boosting.plan import Plan
from srmcalc.boosting.quantities import (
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
)
from srmcalc.boosting.scoring import Scoring
from srmcalc.losses.quantities import LOSS, RAW_RESIDUAL, RESPONSE, SCORE
from srmcalc.notation.sentences import Text, say
from srmcalc.trees.steps import WEIGHT
from srmcalc.working.arithmetic import (
    DECIMALS,
    EXACT,
    arithmetic_of,
    mean,
    step_of,
    total_of,
    worked_from,
)
from srmcalc.working.rules import Given
from srmcalc.working.steps import Place, Quantity, Rule, Step


def rules(plan: Plan) -> dict[Quantity, Rule]:
    found: dict[Quantity, Rule] = {
        TRAINING_LOSS: lambda at: _average(plan, at, at[LOSS], "Average the loss over the rows."),
        MSE: partial(mean_square, plan, RAW_RESIDUAL),
        RSS: partial(_rss, plan),
        DEVIANCE: partial(_deviance, plan),
    }
    if plan.data.exposure:
        rate = plan.loss.link.quantity if plan.loss.link else SCORE
        found[EXPOSURE] = Given(plan.data.exposure.numbers)
        found[EXPECTED] = partial(_expected, EXPOSURE, rate)
    if plan.new_rows and plan.new_rows.exposure:
        rate = PREDICTED_MEAN if plan.loss.link else PREDICTIONS
        found[NEW_EXPOSURE] = Given(plan.new_rows.exposure.numbers)
        found[EXPECTED_PREDICTIONS] = partial(_expected, NEW_EXPOSURE, rate)
    if plan.test_scoring:
        found[TEST_LOSS] = partial(_test_loss, plan.test_scoring)
    return found


def mean_square(plan: Plan, residual: Quantity, at: Place) -> Step:
    raw = at[residual]
    squares = Step(tuple(value**2 for value in raw.values) if raw.is_exact else raw.values**2)
    return _average(plan, at, squares, say("Average `(y - F)^2` over the rows."))


def _rss(plan: Plan, at: Place) -> Step:
    steps = [at[RAW_RESIDUAL], at[WEIGHT]] if plan.data.weights else [at[RAW_RESIDUAL]]
    arithmetic = arithmetic_of(*steps)
    raw, *weights = map(arithmetic.array, steps)
    rss = total_of(arithmetic, raw**2 * (weights[0] if weights else 1))
    return step_of(arithmetic, [rss], say("Add up `(y - F)^2` over the rows."))


def _average(plan: Plan, at: Place, step: Step, method: Text) -> Step:
    """Exact if it is a fraction. A sum of many logs is better read as a decimal."""
    steps = [step, at[WEIGHT]] if plan.data.weights else [step]
    is_rational = all(one.is_exact and all(x.is_Rational for x in one.values) for one in steps)
    arithmetic = EXACT if is_rational else DECIMALS
    return Step(arithmetic.values([mean(arithmetic, *map(arithmetic.array, steps)).value]), method)


def _deviance(plan: Plan, at: Place) -> Step:
    weights = at[WEIGHT].floats if plan.data.weights else None
    deviance = Scoring(plan.loss, at[RESPONSE].floats, weights).deviance(
        at[TRAINING_LOSS].floats[0]
    )
    method = say("Double the total loss, less what it would be if every `mu` were its `y`.")
    return Step(np.array([deviance]), method)


def _expected(exposure: Quantity, rate: Quantity, at: Place) -> Step:
    method = "Multiply the fitted rate by the exposure."
    if arithmetic_of(at[exposure], at[rate]) is DECIMALS:
        return Step(at[exposure].floats * at[rate].floats, method)
    pairs = zip(at[exposure].values, at[rate].values, strict=True)
    return step_of(EXACT, (worked_from(EXACT, "{a} × {b}", a=a, b=b) for a, b in pairs), method)


def _test_loss(scoring: Scoring, at: Place) -> Step:
    method = "Score each test row by the same trees, and average the loss."
    return Step(np.array([scoring.mean_loss(at[TEST_SCORES].floats)]), method)
