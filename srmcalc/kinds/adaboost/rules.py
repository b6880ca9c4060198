"""AdaBoost as rules for a working: a stump, its error and vote, new weights, and the score.

The weights are exact fractions while they are short enough to read, and go on in decimals.
"""

from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
import sympy

from srmcalc.data.dataset import MOST_EXACT_ROWS, Dataset
from srmcalc.errors import InputError
from srmcalc.kinds.adaboost.plan import (
    ERROR,
    NORMALISER,
    OUTPUT,
    PREDICTIONS,
    RESIDUALS,
    REWEIGHTED,
    SIDES,
    SIGNS,
    TEST_ERROR,
    TEST_SCORES,
    VOTE,
    WEIGHTS,
    AdaBoostPlan,
    Voting,
)
from srmcalc.losses.record import RESPONSE, SCORE
from srmcalc.maths import operations
from srmcalc.maths.measure import Value
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import say
from srmcalc.maths.tree import Slot
from srmcalc.maths.writing import is_readable
from srmcalc.subjects.classifying import CLASSES, PREDICTED_CLASSES, TRAINING_ERROR
from srmcalc.trees.criterion import Criterion, Figure, Sides
from srmcalc.trees.growing import Grower, Growth, Size
from srmcalc.trees.steps import (
    CHOICES,
    LEAF_OF_NEW_ROW,
    LEAF_OF_ROW,
    LEAF_OF_TEST_ROW,
    THRESHOLD,
    TREE,
    WEIGHT,
    first_threshold,
    routing_rules,
)
from srmcalc.trees.thresholds import MIDPOINT
from srmcalc.working import arithmetic as floats
from srmcalc.working.arithmetic import (
    DECIMALS,
    EXACT,
    Arithmetic,
    Constant,
    arithmetic_of,
    step_of,
    total_of,
)
from srmcalc.working.rules import Given
from srmcalc.working.steps import Place, Quantity, Rule, Step, StepId, Worked, Working

FITTING = (
    "Take the stump of least weighted error, among those whose two sides predict opposite classes."
)

_LONGEST_WEIGHT = 10**12  # In its denominator.
_LEAST_WEIGHT = 1e-100


def working_of(plan: AdaBoostPlan) -> Working:
    rows, convention = plan.rows, plan.convention
    rules: dict[Quantity, Rule] = {
        **routing_rules(rows),
        TREE: partial(_stump, plan),
        SIDES: partial(_sides, plan),
        VOTE: partial(_given_vote, plan) if plan.votes else vote_rule(convention),
    }
    if plan.data.target:
        rules |= {
            RESPONSE: Given(plan.data.target.numbers),
            WEIGHT: Given(plan.data.row_weights),
            THRESHOLD: lambda at: Step(
                first_threshold(at), MIDPOINT.method, is_given=bool(plan.stumps)
            ),
            OUTPUT: lambda at: Step(at[SIDES].values[at[LEAF_OF_ROW].values]),
            **OF_THE_WEIGHTS,
            REWEIGHTED: partial(reweighted, convention),
            SCORE: partial(_scores, plan.data, LEAF_OF_ROW),
            CLASSES: partial(_classes, SCORE, LEAF_OF_ROW),
            TRAINING_ERROR: partial(_error_rate, plan.data, SCORE, LEAF_OF_ROW),
            RESIDUALS: partial(_residuals, convention),
        }
    if rows.new:
        rules[PREDICTIONS] = partial(_scores, rows.new, LEAF_OF_NEW_ROW)
        rules[PREDICTED_CLASSES] = partial(_classes, PREDICTIONS, LEAF_OF_NEW_ROW)
    if rows.test:
        rules[TEST_SCORES] = partial(_scores, rows.test, LEAF_OF_TEST_ROW)
        rules[TEST_ERROR] = partial(_error_rate, rows.test, TEST_SCORES, LEAF_OF_TEST_ROW)
    carried = tuple(one for one in (WEIGHTS, SCORE, PREDICTIONS, TEST_SCORES) if one in rules)
    return Working(dict(rules.items()), carried, plan.keeps_steps)


def _stump(plan: AdaBoostPlan, at: Place) -> Step:
    if plan.stumps:
        return Step(Growth(plan.stumps[at.stage - 1].tree, plan.data), is_given=True)
    inputs = at[RESPONSE], at.earlier(WEIGHTS), plan.data.counted_rows
    in_floats = WeightedError.of(DECIMALS, *inputs)
    exact = WeightedError.of(EXACT, *inputs) if arithmetic_of(*inputs[:2]) is EXACT else in_floats
    with np.errstate(all="ignore"):
        grower = Grower(plan.data, Size(leaves=2), splits_without_gain=True)
        growth = grower.grow(exact, in_floats, at[CHOICES].values)
    if not growth.tree.split:
        raise InputError("no feature varies from row to row, so there is no stump to fit.")
    return Step(growth, FITTING)


def _sides(plan: AdaBoostPlan, at: Place) -> Step:
    if plan.stumps:
        return Step(np.array(plan.stumps[at.stage - 1].sides), is_given=True)
    growth = at[TREE].values
    root = growth.searched[0]
    side = class_of_left(*map(root.criterion.on, root.sides_of(growth.tree.split)))
    return Step(np.array([side, -side]))


def is_missed(at: Place) -> np.ndarray:
    return at[OUTPUT].values != at[RESPONSE].floats


def _error(at: Place) -> Step:
    arithmetic = arithmetic_of(at.earlier(WEIGHTS))
    error = total_of(arithmetic, arithmetic.array(at.earlier(WEIGHTS))[is_missed(at)])
    return step_of(arithmetic, [error], "Add up the weights of the misclassified rows.")


def vote_rule(convention: Voting) -> Rule:
    formula = convention.rule

    def vote(at: Place) -> Step:
        if not 0 < at[ERROR].floats[0] < 1:
            raise InputError("a stump that is always right, or always wrong, has no finite vote.")
        return replace(formula(at), method=convention.statement)

    return vote


def _given_vote(plan: AdaBoostPlan, at: Place) -> Step:
    return Step((plan.votes[at.stage - 1],), is_given=True)


def factors(convention: Voting, vote: Step, weights: Step) -> tuple[Arithmetic, Value, Value]:
    """What wrong and right rows' weights are multiplied by: exact, if e^(2α) is rational."""
    square = operations.exp(2 * vote.values[0]) if vote.is_exact else None
    if weights.is_exact and square is not None and square.is_Rational:
        up = sympy.sqrt(square)
        return EXACT, up, up / square if convention.lowers_right_rows else sympy.S.One
    up = float(np.exp(vote.floats[0]))
    return DECIMALS, up, 1 / up if convention.lowers_right_rows else 1.0


def reweighted(convention: Voting, at: Place, raises_wrong_rows: bool = True) -> Step:
    arithmetic, up, down = factors(convention, at[VOTE], at.earlier(WEIGHTS))
    weights = arithmetic.array(at.earlier(WEIGHTS))
    multipliers = np.where(is_missed(at) == raises_wrong_rows, up, down)

    def worked(row: int) -> Worked:
        return Worked(maths("{w} × {by}"), {Slot("w"): weights[row], Slot("by"): multipliers[row]})

    return Step(arithmetic.values(weights * multipliers), convention.reweighting, worked)


def _normaliser(at: Place) -> Step:
    arithmetic = arithmetic_of(at[REWEIGHTED])
    total = Constant(arithmetic.total(arithmetic.array(at[REWEIGHTED])))
    return step_of(
        arithmetic, [total], say("The normaliser `Z` is the sum of the reweighted values.")
    )


def _weights(at: Place) -> Step:
    if at.stage == 0:
        arithmetic = arithmetic_of(at[WEIGHT])
        given = arithmetic.array(at[WEIGHT])
        return Step(
            arithmetic.values(given / arithmetic.total(given)),
            "Scale the starting weights so that they add up to 1.",
        )
    raised, normaliser = at[REWEIGHTED], at[NORMALISER]
    method = say("Divide by `Z`, so that the weights add up to 1.")
    if arithmetic_of(raised, normaliser) is EXACT:
        exact = tuple(value / normaliser.values[0] for value in raised.values)
        if all(weight.is_Rational and weight.q < _LONGEST_WEIGHT for weight in exact):
            return Step(exact, method)
    # However long a row goes on being right, it keeps a weight that floats can divide by.
    least = np.where(raised.floats > 0, _LEAST_WEIGHT, 0)
    return Step(np.maximum(raised.floats / normaliser.floats[0], least), method)


OF_THE_WEIGHTS: dict[Quantity, Rule] = {ERROR: _error, NORMALISER: _normaliser, WEIGHTS: _weights}


def _scores(rows: Dataset, leaf_of_row: Quantity, at: Place) -> Step:
    if at.stage == 0:
        return Step(
            (sympy.S.Zero,) * len(rows) if len(rows) <= MOST_EXACT_ROWS else np.zeros(len(rows))
        )
    before, vote = at.earlier(at.step_id.quantity), at[VOTE]
    outputs = at[SIDES].values[at[leaf_of_row].values]
    method = say("Add `α` to the score where the stump says +1, and subtract it where it says -1.")
    scores = before.values  # Not the step itself, or each round would keep all the earlier ones.

    def worked(row: int) -> Worked:
        formula = maths("{F} + {vote}" if outputs[row] > 0 else "{F} - {vote}")
        return Worked(formula, {Slot("F"): scores[row], Slot("vote"): vote.values[0]})

    if before.is_exact and vote.is_exact:
        pairs = zip(scores, outputs.tolist(), strict=True)
        exact = tuple(EXACT.number(score + output * vote.values[0]) for score, output in pairs)
        if all(map(is_readable, set(exact))):
            return Step(exact, method, worked)
    return Step(floats.add(before.floats, outputs * vote.floats[0]), method, worked)


def _labels(scores: Quantity, leaf_of_row: Quantity, at: Place) -> np.ndarray:
    """The sign of each score. A stump with no error has an infinite vote, and decides alone."""
    has_an_error = at.stage and ERROR in at.working.rules
    if has_an_error and not at.working[StepId(ERROR, at.stage)].floats[0]:
        return at[SIDES].values[at[leaf_of_row].values]
    return np.where(at[scores].floats > 0, 1, -1)


def _classes(scores: Quantity, leaf_of_row: Quantity, at: Place) -> Step:
    return SIGNS.step(_labels(scores, leaf_of_row, at) > 0)


def _error_rate(rows: Dataset, scores: Quantity, leaf_of_row: Quantity, at: Place) -> Step:
    return SIGNS.error_rate(rows, _labels(scores, leaf_of_row, at) > 0)


def _residuals(convention: Voting, at: Place) -> Step:
    y, scale = at[RESPONSE].floats, float(convention.scale)
    return Step(scale * y * np.exp(-y * scale * at[SCORE].floats))


class WeightedError(Criterion):
    """The criterion by which a stump gains what its weighted error ε falls short of a half.

    The targets are ±1. With S the sum of w × y on each side, ε = 1/2 - |S_L - S_R|/2 for the better
    choice of which side is given +1.
    """

    def gains(self, sides: Sides) -> Any:
        return abs(sides.left_sum(self._signed) - sides.right_sum(self._signed)) / 2

    @cached_property
    def _signed(self) -> np.ndarray:
        return self.weights * self.targets

    @property
    def noise(self) -> Any:
        return self.tolerance / 1000

    @property
    def ranks_levels(self) -> bool:
        return False

    @property
    def is_pure(self) -> bool:
        """Always false, since a stump splits even rows of one class."""
        return False

    def weight_of(self, label: int) -> Any:
        return self.weighted_sum((self.own_targets == label).astype(int))

    def figures(self) -> list[Figure]:
        names = {-1: "-1", 1: "+1"}
        return [
            Figure(name, f"the weight of {name}", self.as_value(self.weight_of(label)))
            for label, name in names.items()
        ]

    def split_figures(self, left: Self, right: Self, gain: Value) -> list[Figure]:
        side = class_of_left(left, right)
        error = left.weight_of(-side) + right.weight_of(side)
        return [Figure("error", "the weighted error", self.as_value(error))]


def class_of_left(left: Criterion, right: Criterion) -> int:
    return 1 if left.total >= right.total else -1
