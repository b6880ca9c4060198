"""A run of AdaBoost: what fixes it, the rules of a round, and the rounds until it has to stop.

Stump m, its vote and the weights that it leaves are at stage m. The weights are exact fractions
while they are short enough to read, and go on in decimals.
"""

from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
import sympy
from msgspec import Struct, field
from msgspec.structs import replace
from propcache.api import cached_property
from sympy import Expr

from srmcalc.caller import watched
from srmcalc.data.cells import Cells, is_numeral
from srmcalc.data.classes import YES_OR_NO
from srmcalc.data.dataset import MOST_EXACT_ROWS, Column, Dataset
from srmcalc.data.fields import POSITIVE_FIELD
from srmcalc.data.reading import read_rows
from srmcalc.data.targets import responses_under
from srmcalc.errors import InputError
from srmcalc.files.fields import NUMBER_LIST, Field, Fields, choice, folded_level
from srmcalc.files.nodes import Node
from srmcalc.losses.catalogue import EXPONENTIAL
from srmcalc.losses.record import RESPONSE, SCORE
from srmcalc.maths import operations
from srmcalc.maths.measure import Value, approximate
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.tokens import plain
from srmcalc.maths.tree import Slot
from srmcalc.maths.writing import is_readable
from srmcalc.option_help import Group
from srmcalc.subjects.classifying import CLASSES, PREDICTED_CLASSES, TRAINING_ERROR, TwoClasses
from srmcalc.subjects.rounds import Schedule, read_rounds, read_steps
from srmcalc.trees.criterion import Criterion, Sides, Statistic
from srmcalc.trees.growing import Grower, Growth, Size
from srmcalc.trees.reading import read_trees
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
from srmcalc.trees.tree import MIDPOINT, Tree, leaf_of_each_row
from srmcalc.working import arithmetic as floats
from srmcalc.working.arithmetic import (
    DECIMALS,
    EXACT,
    NOISE,
    Arithmetic,
    Constant,
    arithmetic_of,
    step_of,
    total_of,
)
from srmcalc.working.rules import Formula, Given
from srmcalc.working.steps import (
    NEW_ROW,
    ROW,
    TEST_ROW,
    Place,
    Quantity,
    Rule,
    Step,
    StepId,
    Worked,
    Working,
    amount,
    share,
)

SIGNS = TwoClasses("-1", "+1")

SIDES = Quantity("sides", "sides")  # The class of each of a stump's leaves.
OUTPUT = Quantity("output", maths("h"), unit=ROW)
ERROR = share(
    "error",
    maths("ε"),
    say("the weighted error `ε`"),
    nouns=("weighted error", "error rate", "err", "e"),
)
VOTE = Quantity("alpha", maths("α"), say("the vote `α`"), nouns=("vote", "amount of say"))
REWEIGHTED = amount(
    "reweighted",
    "reweighted",
    "the new weight (before normalising)",
    ROW,
    nouns=("unnormalised weight", "w"),
)
NORMALISER = amount(
    "normaliser", maths("Z"), say("the normaliser `Z`"), nouns=("normaliser", "normalizer")
)
WEIGHTS = share(
    "next_weights", maths("w"), "the normalised weight", ROW, nouns=("weight", "normalized")
)

RESIDUALS = Quantity("residuals", maths("r"), unit=ROW)  # Of the exponential loss.

PREDICTIONS = Quantity(
    "predictions", maths("F"), say("the score `F`"), NEW_ROW, nouns=("score", "prediction")
)
TEST_SCORES = Quantity("test_scores", maths("F"), say("the score `F`"), TEST_ROW)
TEST_ERROR = share("test_error", "test error", "the test error rate")


class Voting(NamedTuple):
    name: str
    formula: str
    algorithm: str  # Its name, for a heading.
    lowers_right_rows: bool
    scale: sympy.Expr  # The score times this minimises the exponential loss.

    @property
    def rule(self) -> Formula:
        return Formula(self.formula, [ERROR])

    @property
    def statement(self) -> Text:
        return say(f"A stump with weighted error `ε` gets the vote `α = {self.formula}`.")

    @property
    def reweighting(self) -> Text:
        others = ", and the others' by `e^-α`" if self.lowers_right_rows else ""
        return say(f"Multiply each misclassified row's weight by `e^α`{others}.")


HALF = Voting("half", "log((1 - ε)/ε)/2", "AdaBoost", lowers_right_rows=True, scale=sympy.S.One)
FULL = Voting("full", "log((1 - ε)/ε)", "AdaBoost.M1", lowers_right_rows=False, scale=sympy.S.Half)
CONVENTIONS = {one.name: one for one in (HALF, FULL)}


VOTE_FIELD = Field("vote", choice(CONVENTIONS), "half, the default; or full, as in ESL.")
ALPHAS_FIELD = Field(
    "alphas", NUMBER_LIST, "The given stumps' votes, in place of data.", Group.TREES
)


def other(convention: Voting) -> Voting:
    return FULL if convention is HALF else HALF


_CLASSIFIER = replace(
    EXPONENTIAL, name="AdaBoost", teaching=replace(EXPONENTIAL.teaching, advice={})
)


class Stump(NamedTuple):
    tree: Tree
    sides: list[int]


class AdaBoostPlan(Schedule, frozen=True, eq=False):
    convention: Voting
    stumps: tuple[Stump, ...]  # Given, in place of fitted ones.
    votes: tuple[Expr, ...]  # Given with them, where there are no data to earn them on.

    @property
    def classes(self) -> TwoClasses:
        """What the data call the classes that the working calls -1 and +1."""
        return TwoClasses.of(self.data, (-1, 1))


def read_convention(fields: Fields) -> Voting:
    return CONVENTIONS[fields.get(VOTE_FIELD, HALF.name)]


def read_plan(fields: Fields) -> AdaBoostPlan:
    rows = read_rows(fields, partial(_read_labels, fields.get(POSITIVE_FIELD, "")))
    data, given = rows.training, read_trees(fields, rows)
    votes = fields.get(ALPHAS_FIELD, [])
    if votes and (len(votes) != len(given) or len(data)):
        message = "alphas are the votes of given stumps, one each, with a record and no data."
        raise InputError(message, fields["alphas"].where)
    if not data.target and not votes:
        advice = f"Add them, or give each stump's vote in {fields.spelt('alphas')}."
        raise InputError(f"a stump's vote is earned on data with classes, y. {advice}")
    if not (given or data.features):
        raise InputError("the data need a feature column as well as the classes.", fields.where)
    if data.target and not given and len(set(data.target.values[data.counted_rows])) < 2:
        raise InputError(
            "every row has the same class, so there is nothing to boost. Add the other."
        )
    stumps = (Stump(one.tree, [_side(leaf, data) for leaf in one.leaves]) for one in given)
    rounds = read_rounds(fields, len(given))
    steps = read_steps(fields, len(data) * rounds)
    convention = read_convention(fields)
    return AdaBoostPlan(
        convention, tuple(stumps), tuple(votes), rows=rows, rounds=rounds, steps=steps
    )


def _read_labels(
    positive: str, cells: Cells, counted_rows: np.ndarray
) -> tuple[Column, tuple[str, ...]]:
    """The target as ±1, with notes on its recoding. Of 0 and 1, 1 is positive by default."""
    is_numeric = cells.mostly(is_numeral)
    classes = set(cells.numbers().values) if is_numeric else set(map(folded_level, cells.texts))
    if len(classes) > 2 and not classes <= YES_OR_NO:
        raise cells.refusal(
            0,
            f"AdaBoost needs two classes, and {cells.name} has {len(classes):,}. Recode it as one "
            "class against the rest, or use the command boost with the loss multinomial.",
        )
    if not positive and classes == {0, 1}:
        positive = "1"
    return responses_under(_CLASSIFIER, positive, cells, counted_rows)


def label_of(text: str, data: Dataset) -> int | None:
    """The label ±1 of a class typed as the data name it, or as ±1. None if it is neither."""
    coding = (data.target and data.target.coding) or {}
    signs = {"1": 1, "+1": 1, "+": 1, "-1": -1, "-": -1}
    return coding.get(folded_level(text)) or signs.get(plain(text).replace(" ", ""))


def _side(leaf: Node, data: Dataset) -> int:
    if not (label := label_of(leaf.text.strip("'\""), data)):
        raise InputError(f"a stump's leaf is a class, 1 or -1, and not {leaf.text}.", leaf.where)
    return label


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
    """The factors for the weights of wrong and right rows. They are exact if e^(2α) is rational."""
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


class WeightedError(Criterion, frozen=True):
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

    def statistics(self) -> list[Statistic]:
        names = {-1: "-1", 1: "+1"}
        return [
            Statistic(name, f"the weight of {name}", self.as_value(self.weight_of(label)))
            for label, name in names.items()
        ]

    def split_statistics(self, left: Self, right: Self, gain: Value) -> list[Statistic]:
        side = class_of_left(left, right)
        error = left.weight_of(-side) + right.weight_of(side)
        return [Statistic("error", "the weighted error", self.as_value(error))]


def class_of_left(left: Criterion, right: Criterion) -> int:
    return 1 if left.total >= right.total else -1


class Stop(StrEnum):
    PERFECT = "perfect"
    NO_BETTER_THAN_CHANCE = "no-better-than-chance"


class AdaBoostRound(NamedTuple):
    """The results of one round, which are kept even when a long run discards its steps."""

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


class AdaBoostRun(Struct, eq=False):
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
        """The last stage that affects the classes. A stump no better than chance does not."""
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
