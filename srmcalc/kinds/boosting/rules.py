"""Boosting as rules for a working: pseudo-residuals, a tree, its leaf values, and the update.

Scores are exact while they are short enough to read, and go on in decimals from there.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
import sympy
from msgspec.structs import replace
from sympy import Expr

from srmcalc.data.dataset import MOST_EXACT_ROWS, Dataset
from srmcalc.errors import InputError
from srmcalc.kinds.boosting.leaves import MEAN_RESPONSE, ZERO, RowGroup, mean_response
from srmcalc.kinds.boosting.plan import (
    DEVIANCE,
    EXPECTED,
    EXPECTED_PREDICTIONS,
    EXPOSURE,
    LEAVES,
    MSE,
    NEW_EXPOSURE,
    PREDICTED_MEAN,
    PREDICTIONS,
    RATE,
    RSS,
    SHRUNKEN,
    START,
    TEST_LOSS,
    TEST_SCORES,
    TRAINING_LOSS,
    BoostingPlan,
)
from srmcalc.kinds.boosting.second_order import SecondOrder
from srmcalc.kinds.boosting.wording import leaf_method, start_method, tree_method, update_method
from srmcalc.kinds.residual.rules import FORMULA, formula_rule
from srmcalc.losses.arrays import array_value
from srmcalc.losses.curvature import hessian_rule, hessian_where_it_exists
from srmcalc.losses.record import (
    FITTED_MEAN,
    HESSIAN,
    LOSS,
    PSEUDO_RESIDUAL,
    RAW_RESIDUAL,
    RESPONSE,
    SCORE,
    Loss,
)
from srmcalc.losses.rules import loss_rules, stable_formula
from srmcalc.maths.measure import approximate, as_float
from srmcalc.maths.operations import simplify
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.tree import Slot
from srmcalc.maths.writing import is_readable
from srmcalc.subjects.classifying import CLASSES, PREDICTED_CLASSES, TRAINING_ERROR
from srmcalc.trees.criterion import Criterion, LeastSquares
from srmcalc.trees.growing import Growth, SplitChoices
from srmcalc.trees.search import OneSplit
from srmcalc.trees.steps import (
    CANDIDATES,
    CHOICES,
    FEATURE,
    GAIN,
    LEAF_OF_NEW_ROW,
    LEAF_OF_ROW,
    LEAF_OF_TEST_ROW,
    THRESHOLD,
    TREE,
    WEIGHT,
    after_each_first_split,
    first_feature,
    first_threshold,
    routing_rules,
)
from srmcalc.working import arithmetic as floats
from srmcalc.working.arithmetic import (
    DECIMALS,
    EXACT,
    Arithmetic,
    Constant,
    add,
    arithmetic_of,
    mean,
    step_of,
    total_of,
    worked_from,
)
from srmcalc.working.rules import Formula, Given
from srmcalc.working.showing import rows_named
from srmcalc.working.steps import Place, Quantity, Rule, Step, Worked, Working


def finite(values: np.ndarray, largest: float = 1e140) -> None:
    """Refuse values that have diverged: by default, those too large to square and sum."""
    if not np.maximum.reduce(abs(values), initial=0) < largest:
        raise InputError(
            "the scores have run off to where the loss overflows or is undefined. Use a smaller "
            "rate, another start or method, or data in larger units."
        )


MOST_EXACT_ROUNDS = 50


class LeafValues(Step, eq=False):
    is_saturated: bool = False


def working_of(plan: BoostingPlan) -> Working:
    rules = boosting_rules(plan)
    carried = tuple(one for one in (SCORE, PREDICTIONS, TEST_SCORES) if one in rules)
    return Working(dict(rules.items()), carried, plan.keeps_steps)


def round_rules(plan: BoostingPlan) -> dict[Quantity, Rule]:
    rules: dict[Quantity, Rule] = {
        RATE: Given((plan.rate,)),
        SCORE: partial(_scores, plan),
        **routing_rules(plan.rows),
        TREE: partial(_tree, plan),
        LEAVES: partial(leaves, plan),
        SHRUNKEN: _shrunken,
    }
    if plan.data.weights:
        rules[WEIGHT] = Given(plan.data.weights.numbers)
    if plan.rows.test:
        rules[TEST_SCORES] = partial(_further_scores, plan, plan.rows.test, LEAF_OF_TEST_ROW)
    if plan.rows.new:
        rules[PREDICTIONS] = partial(_further_scores, plan, plan.rows.new, LEAF_OF_NEW_ROW)
    return rules


def boosting_rules(plan: BoostingPlan) -> dict[Quantity, Rule]:
    rules: dict[Quantity, Rule] = {
        **loss_rules(plan.loss, plan.rules.corner),
        **round_rules(plan),
        FORMULA: formula_rule(plan.loss),
        FEATURE: first_feature,
        CANDIDATES: after_each_first_split,
        START: Given((plan.init,)) if plan.init is not None else partial(start, plan),
        MEAN_RESPONSE: partial(_mean_response, plan),
        THRESHOLD: partial(_threshold, plan),
        GAIN: partial(_gain, plan),
        **_measures_of_fit(plan),
    }
    if plan.data.target:
        rules[RESPONSE] = Given(plan.data.responses.numbers)
    if plan.has_unit_hessian:
        rules[HESSIAN] = _ones
    elif plan.rules.hessian:
        rules[HESSIAN] = stable_formula(plan.loss, maths(plan.rules.hessian))
    elif plan.hessian:
        rules[HESSIAN] = hessian_rule(plan.loss)
    else:
        rules[HESSIAN] = hessian_where_it_exists(plan.loss)
    if plan.rows.new and plan.loss.link:
        rules[PREDICTED_MEAN] = Formula(plan.loss.link.formula, [PREDICTIONS])
    return rules | _classifying(plan)


def _classifying(plan: BoostingPlan) -> dict[Quantity, Rule]:
    if not (classes := plan.classes):
        return {}
    rules: dict[Quantity, Rule] = {CLASSES: lambda at: classes.step(at[SCORE].floats > 0)}
    if plan.data.target:
        rules[TRAINING_ERROR] = lambda at: classes.error_rate(plan.data, at[SCORE].floats > 0)
    if plan.rows.new:
        rules[PREDICTED_CLASSES] = lambda at: classes.step(at[PREDICTIONS].floats > 0)
    return rules


def start(plan: BoostingPlan, at: Place) -> Step:
    if plan.rules.start is ZERO:
        arithmetic = arithmetic_of(at[RESPONSE if plan.data.target else RATE])
        return Step(arithmetic.values([sympy.S.Zero]), start_method(plan), is_given=True)
    everyone = _all_rows_at_zero(plan, at)
    constant = plan.rules.start.work(everyone)
    return step_of(_holding([constant], everyone.arithmetic), [constant], start_method(plan))


def _holding(constants: list[Constant], arithmetic: Arithmetic) -> Arithmetic:
    """The arithmetic for these constants, which is decimal if any is, as a numerical root is."""
    return DECIMALS if any(isinstance(one.value, float) for one in constants) else arithmetic


def _mean_response(plan: BoostingPlan, at: Place) -> Step:
    everyone = _all_rows_at_zero(plan, at)
    return step_of(everyone.arithmetic, [mean_response(everyone)], "")


def _all_rows_at_zero(plan: BoostingPlan, at: Place) -> RowGroup:
    arithmetic = arithmetic_of(at[RESPONSE], *_weights(plan, at))
    y = arithmetic.array(at[RESPONSE])

    def column(quantity: Quantity) -> np.ndarray:
        if quantity is MEAN_RESPONSE:
            return np.repeat(arithmetic.array(at[MEAN_RESPONSE]), len(y))
        return 0 * y if quantity is SCORE else y  # At F = 0, y is y - F too.

    return _group(plan, at, arithmetic, column, np.arange(len(y)))


def _weights(plan: BoostingPlan, at: Place) -> list[Step]:
    return [at[WEIGHT]] if plan.data.weights else []


def _group(
    plan: BoostingPlan,
    at: Place,
    arithmetic: Arithmetic,
    column: Callable[[Quantity], np.ndarray],
    rows: np.ndarray,
) -> RowGroup:
    weights = None
    if plan.data.weights:
        rows = rows[at[WEIGHT].floats[rows] > 0]
        weights = arithmetic.array(at[WEIGHT])[rows]
    group = RowGroup(arithmetic, plan.loss, lambda one: column(one)[rows], plan.l2, weights)
    if plan.loss.is_typed and (formula := at[FORMULA]).is_given:
        from srmcalc.losses.comparison import as_a_descent  # Only marking needs it.

        return replace(group, descent=as_a_descent(plan.loss, formula.values[0]))
    return group


def _scores(plan: BoostingPlan, at: Place) -> Step:
    if at.stage == 0:
        responses = at[RESPONSE] if plan.data.target else Step(())
        is_exact = responses.is_exact and all(map(is_readable, responses.values))
        step = _at_the_start(at, len(plan.data), is_exact)
    else:
        step = _updated(plan, at, at.earlier(SCORE), at[LEAF_OF_ROW].values)
    if not step.is_exact and plan.data.target and not plan.loss.link:
        # Rounding must not hide an exact fit, where a loss may have its corner.
        y = at[RESPONSE].floats
        np.copyto(step.values, y, where=np.abs(step.values - y) <= floats.NOISE * np.abs(y))
    finite(step.floats)
    if plan.loss.link and plan.loss.link.quantity is FITTED_MEAN:
        finite(np.exp(np.abs(step.floats).clip(max=700) / 2))  # Neither mu nor 1/mu may overflow.
    return step


def _further_scores(plan: BoostingPlan, rows: Dataset, leaf_of_row: Quantity, at: Place) -> Step:
    if at.stage == 0:
        return _at_the_start(at, len(rows), is_exact=True)
    return _updated(plan, at, at.earlier(at.step_id.quantity), at[leaf_of_row].values)


def _at_the_start(at: Place, count: int, is_exact: bool) -> Step:
    first = at[START]
    if is_exact and count <= MOST_EXACT_ROWS and first.is_exact and is_readable(first.values[0]):
        return Step(first.values * count)
    return Step(np.full(count, first.floats[0]))


def _updated(plan: BoostingPlan, at: Place, before: Step, leaf_of_row: np.ndarray) -> Step:
    """Each row's score, plus the rate times the value of its leaf."""
    change, rate, values = at[SHRUNKEN], at[RATE], at[LEAVES]
    after: Any = None
    if before.is_exact and change.is_exact and at.stage <= MOST_EXACT_ROUNDS:
        pairs = zip(before.values, leaf_of_row.tolist(), strict=True)
        after = tuple(simplify(score + change.values[leaf]) for score, leaf in pairs)
    if after is None or not all(map(_is_worth_carrying, set(after))):
        after = floats.add(before.floats, change.floats[leaf_of_row])

    scores = before.values  # Not the step itself, or each round would keep all the earlier ones.

    def worked(row: int) -> Worked:
        inputs = scores[row], rate.values[0], values.values[leaf_of_row[row]]
        names = map(Slot, ("score", "rate", "leaf"))
        return Worked(maths("{score} + {rate} × {leaf}"), dict(zip(names, inputs, strict=True)))

    return Step(after, update_method(plan), worked)


def _is_worth_carrying(score: Expr) -> bool:
    """Whether a score is short enough to stay exact, and has no power of e to nest next round."""
    return is_readable(score) and not score.has(sympy.exp)


def _ones(at: Place) -> Step:
    scores = at[SCORE]
    ones = (sympy.S.One,) * len(scores.values) if scores.is_exact else np.ones(len(scores.values))
    return Step(ones, maths("h = 1"))


def _tree(plan: BoostingPlan, at: Place) -> Step:
    if plan.trees:
        return Step(Growth(plan.trees[at.stage - 1].tree, plan.data), is_given=True)
    inputs, choices = _fitted_to(plan, at), at[CHOICES].values
    if plan.is_short and arithmetic_of(*inputs) is DECIMALS:
        return _small_tree(plan, choices, *(tuple(step.floats.tolist()) for step in inputs))
    return _grown(plan, choices, inputs)


@lru_cache(maxsize=100)  # Many mistakes come to the same residuals, and so to the same tree.
def _small_tree(plan: BoostingPlan, choices: SplitChoices, *columns: tuple[float, ...]) -> Step:
    return _grown(plan, choices, [Step(np.array(column)) for column in columns])


def _grown(plan: BoostingPlan, choices: SplitChoices, inputs: list[Step]) -> Step:
    in_floats = _criterion(plan, DECIMALS, *inputs)
    exact = _criterion(plan, EXACT, *inputs) if arithmetic_of(*inputs) is EXACT else in_floats
    with np.errstate(all="ignore"):
        return Step(plan.grower.grow(exact, in_floats, choices), tree_method(plan))


def _fitted_to(plan: BoostingPlan, at: Place) -> list[Step]:
    """The steps that a tree is fitted to: the pseudo-residuals, and any weights or Hessians."""
    inputs = [at.earlier(PSEUDO_RESIDUAL), *_weights(plan, at)]
    if plan.method.is_second_order:
        inputs.append(at.earlier(HESSIAN))
    for step in inputs:
        finite(step.floats)
    return inputs


def _criterion(
    plan: BoostingPlan, arithmetic: Arithmetic, residuals: Step, factors: Step | None = None
) -> Criterion:
    rows = plan.data.counted_rows
    if factors is None or not plan.method.is_second_order:
        return LeastSquares.of(arithmetic, residuals, factors, rows)
    targets, tolerance = arithmetic.comparable(arithmetic.array(residuals))
    weights, tolerance_of_weights = arithmetic.comparable(arithmetic.array(factors))
    number: Callable[[Expr], Any] = as_float if arithmetic is DECIMALS else approximate
    if plan.rules.is_custom:
        _check_curvatures(factors)
        weights = weights * (weights > 0)  # A formula that cancels may leave a trace below 0.
    elif arithmetic is DECIMALS:
        weights = np.maximum(weights, np.finfo(float).tiny)
    elif min(weights) <= 0:
        raise InputError("the gain of a split needs positive Hessians.")
    largest_leaf = plan.rules.largest_leaf and number(plan.rules.largest_leaf)
    tolerance = max(tolerance, tolerance_of_weights)
    l2 = number(plan.l2)
    return SecondOrder(targets, rows, tolerance, hessians=weights, l2=l2, largest_leaf=largest_leaf)


def _check_curvatures(hessians: Step) -> None:
    if hessians.floats.min() < -floats.NOISE:
        row = hessians.floats.argmin() + 1
        raise InputError(
            f"the Hessian is negative in row {row}, where XGBoost's step would lead uphill. Use a "
            "convex loss, or the method plain."
        )
    if hessians.floats.max() <= 0:
        raise InputError(
            "the Hessian is 0 in every row, so XGBoost takes no step. Use the method friedman."
        )


def _threshold(plan: BoostingPlan, at: Place) -> Step:
    return Step(first_threshold(at), plan.method.thresholds.method, is_given=bool(plan.trees))


def _gain(plan: BoostingPlan, at: Place) -> Step:
    growth = at[TREE].values
    if not growth.searched or not growth.tree.split:
        return Step(())
    inputs = _fitted_to(plan, at)
    criterion = _criterion(plan, arithmetic_of(*inputs), *inputs)
    sides = OneSplit(*growth.searched[0].sides_of(growth.tree.split))
    gain = criterion.as_gain(criterion.gains(sides))
    method = "The gain is the RSS of the residuals before the split, less that after it."
    if plan.method.is_second_order:
        method = "The gain is the sum of the two sides' similarities, less that of the whole."
    return Step(np.array([gain]) if isinstance(gain, float) else (gain,), method)


def leaves(plan: BoostingPlan, at: Place) -> Step:
    if plan.trees:
        return Step(plan.trees[at.stage - 1].leaves, is_given=True)
    arithmetic = arithmetic_of(at.earlier(PSEUDO_RESIDUAL), *_weights(plan, at))
    groups = at[TREE].values.rows_of_each_leaf

    def column(quantity: Quantity) -> np.ndarray:
        return arithmetic.array(at.earlier(quantity))

    def constant(rows: np.ndarray) -> Constant:
        group = _group(plan, at, arithmetic, column, rows)
        adds_nothing = len(groups) == 1 and not plan.method.adds_unsplit_tree
        try:
            return (ZERO if adds_nothing else plan.rules.leaf).work(group)
        except InputError as error:
            raise InputError(
                f"for the leaf with {rows_named(rows.tolist())}, {error.message}"
            ) from None

    if plan.hessian:
        finite(at.earlier(HESSIAN).floats)
    constants = list(map(constant, groups))
    values = _holding(constants, arithmetic).values(one.value for one in constants)
    is_saturated = any(one.is_saturated for one in constants)
    return LeafValues(
        values, leaf_method(plan), lambda leaf: constants[leaf].worked, is_saturated=is_saturated
    )


def _shrunken(at: Place) -> Step:
    rate, values = at[RATE], at[LEAVES]
    if rate.is_exact and values.is_exact and all(map(is_readable, values.values)):
        return Step(tuple(rate.values[0] * value for value in values.values))
    return Step(rate.floats[0] * values.floats)


def _measures_of_fit(plan: BoostingPlan) -> dict[Quantity, Rule]:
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
    squares = Step(tuple(value * value for value in raw.values) if raw.is_exact else raw.values**2)
    return _average(data, at, squares, say("Average `(y - F)^2` over the rows."))


def _rss(data: Dataset, at: Place) -> Step:
    steps = [at[RAW_RESIDUAL], at[WEIGHT]] if data.weights else [at[RAW_RESIDUAL]]
    arithmetic = arithmetic_of(*steps)
    raw, *weights = map(arithmetic.array, steps)
    rss = total_of(arithmetic, raw**2 * (weights[0] if weights else 1))
    return step_of(arithmetic, [rss], say("Add up `(y - F)^2` over the rows."))


def _average(data: Dataset, at: Place, step: Step, method: Text) -> Step:
    """A step's weighted mean. It is exact only for fractions, as a sum of logs is hard to read."""
    steps = [step, at[WEIGHT]] if data.weights else [step]
    if all(one.is_exact and all(x.is_Rational for x in one.values) for one in steps):
        return step_of(EXACT, [mean(EXACT, *map(EXACT.array, steps))], method)
    if not data.weights:
        return Step(np.add.reduce(step.floats, keepdims=True) / len(step.values), method)
    weights = at[WEIGHT].floats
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
