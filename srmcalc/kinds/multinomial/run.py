"""Boosting with K classes. Each round grows K trees, all from the same probabilities.

One working holds every class. The round of two-class boosting is done on each class's share of it
in turn, so there is only one boosting.
"""

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache, partial
from itertools import accumulate, chain
from typing import NamedTuple, Self

import numpy as np
import sympy
from msgspec import Struct
from msgspec.structs import replace

from srmcalc.data.cells import Cells
from srmcalc.data.dataset import MOST_EXACT_ROWS, Column, Dataset
from srmcalc.data.reading import read_rows
from srmcalc.data.targets import as_classes
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields, folded_name
from srmcalc.kinds.boosting import rules as two_classes
from srmcalc.kinds.boosting.leaves import NEWTON, ConstantRule, RowGroup
from srmcalc.kinds.boosting.methods import FRIEDMAN, METHODS, PLAIN, SKLEARN
from srmcalc.kinds.boosting.plan import (
    LEAVES,
    PREDICTED_MEAN,
    PREDICTIONS,
    RATE,
    SHRUNKEN,
    START,
    TEST_LOSS,
    TEST_SCORES,
    TRAINING_LOSS,
    BoostingPlan,
)
from srmcalc.kinds.boosting.reading import read_plan
from srmcalc.kinds.boosting.rules import LeafValues
from srmcalc.kinds.boosting.run import Fit, Fits, Run, side_by_side
from srmcalc.kinds.multinomial.softmax import EXPONENTIAL, softmax, softmax_rules
from srmcalc.losses.catalogue import LOGISTIC_01
from srmcalc.losses.record import HESSIAN, PROBABILITY, PSEUDO_RESIDUAL, RESPONSE, SCORE
from srmcalc.maths.measure import Value
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.tree import Product, Slot
from srmcalc.maths.writing import setting
from srmcalc.subjects.classifying import CLASSES, PREDICTED_CLASSES, TRAINING_ERROR, error_rate
from srmcalc.trees.growing import Growth, SplitChoices
from srmcalc.trees.steps import (
    CHOICES,
    LEAF_OF_NEW_ROW,
    LEAF_OF_ROW,
    LEAF_OF_TEST_ROW,
    TREE,
    WEIGHT,
)
from srmcalc.working.arithmetic import DECIMALS, NOISE, Constant, arithmetic_of, step_of
from srmcalc.working.rules import Given
from srmcalc.working.steps import Place, Quantity, Rule, Step, StepId, Worked, Working

_NO_USE = ("positive", "exposure", "tree", "trees", "compare", "l2", "gamma")


class Start(Enum):
    """Where the scores start. Adding one number to them all would change no probability."""

    ZERO = "0"
    LOG_SHARES = "the log of that class's share of the rows"
    CENTRED = "the log of that class's share of the rows, less the mean of those logs"


_STARTS = {PLAIN: Start.ZERO, FRIEDMAN: Start.LOG_SHARES, SKLEARN: Start.CENTRED}


class ClassesPlan(Struct, frozen=True, eq=False):
    each: BoostingPlan  # How each class's tree is grown and added, as under the logistic loss.
    start: Start

    @property
    def labels(self) -> tuple[str, ...]:
        return self.each.data.responses.levels


def read_classes_plan(fields: Fields) -> ClassesPlan:
    for field_name in (field_name for field_name in _NO_USE if field_name in fields):
        message = f"the loss multinomial takes no {fields.spelt(field_name)}. Leave it out."
        raise InputError(message, fields[field_name].where)
    method = METHODS.get(folded_name(fields.text("method")))
    if method and method not in _STARTS:
        message = f"{method.name} has no rule here for multinomial. Use plain, friedman or sklearn."
        raise InputError(message, fields["method"].where)
    rows = read_rows(fields, _three_or_more_classes)
    if not (rows.training.target and rows.training.features):
        raise InputError("the data need a feature, and a column y of classes.", fields.where)
    if rows.test and rows.test.responses.values.min() < 0:
        name = rows.test.responses.cells[int(rows.test.responses.values.argmin())]
        message = f"no training row has the class {name}. Correct it, or drop the row."
        raise InputError(message, fields["test"].where)
    without_a_start = {name: node for name, node in fields.nodes.items() if name != "init"}
    each = read_plan(replace(fields, nodes=without_a_start), LOGISTIC_01, rows)
    start = _read_start(fields, _STARTS[each.method])
    if each.rules.leaf is NEWTON:
        leaf = _share_of_a_newton_step(len(rows.training.responses.levels))
        each = replace(each, rules=each.rules._replace(leaf=leaf))
    return ClassesPlan(replace(each, init=sympy.S.Zero if start is Start.ZERO else None), start)


def _three_or_more_classes(cells: Cells, rows: np.ndarray) -> tuple[Column, tuple[str, ...]]:
    column, recodings = as_classes(cells, rows)
    if (count := len(column.levels)) < 3:
        classes = "one class" if count == 1 else "two classes"
        fault = f"the target, {cells.name}, has only {classes}, and multinomial is for more"
        raise cells.refusal(0, f"{fault}. For two, use the loss logistic01.")
    for place in set(range(count)) - set(column.values[rows].tolist()):
        fault = f"every row of the class {column.levels[place]} has a weight of 0"
        raise cells.refusal(int(np.argmax(column.values == place)), f"{fault}. Drop those rows.")
    return column, recodings


def _read_start(fields: Fields, usual: Start) -> Start:
    if "init" not in fields:
        return usual
    best = Start.LOG_SHARES if usual is Start.ZERO else usual
    if not (start := {"0": Start.ZERO, "mean": best}.get(folded_name(fields.text("init")))):
        message = "under multinomial the start is 0, or mean for the classes' shares."
        raise InputError(message, fields["init"].where)
    return start


def _share_of_a_newton_step(classes: int) -> ConstantRule:
    """Friedman's leaf, (K - 1)/K × G/H. All K scores move at once, so a whole step is too long."""
    share = sympy.Rational(classes - 1, classes)

    def work(group: RowGroup) -> Constant:
        step, arithmetic = NEWTON.work(group), group.arithmetic
        if not step.worked:
            return step
        formula = Product((setting(share), step.worked.formula))
        value = arithmetic.number(arithmetic.number(share) * step.value)
        return Constant(value, replace(step.worked, formula=formula))

    return ConstantRule(f"`(K - 1)/K = {share}` times one Newton step", work, is_newton=True)


ROUTES = (LEAF_OF_ROW, LEAF_OF_NEW_ROW, LEAF_OF_TEST_ROW)
# These are held row by row, with a value for each class. Leaves are held tree by tree.
_BY_ROW = {RESPONSE, START, SCORE, PREDICTIONS, TEST_SCORES, *ROUTES}
_BY_ROW |= {PROBABILITY, PSEUDO_RESIDUAL, HESSIAN}


class Growths(NamedTuple):
    each: list[Growth]

    @property
    def options(self) -> list[int]:
        """For each split of each tree in turn, how many splits tied for best."""
        return [count for growth in self.each for count in growth.options]

    @property
    def has_a_close_call(self) -> bool:
        return any(growth.has_a_close_call for growth in self.each)

    def leaves_of(self, place: int) -> range:
        """Where one class's leaves stand among those of the round."""
        ends = [0, *accumulate(len(growth.rows_of_each_leaf) for growth in self.each)]
        return range(ends[place], ends[place + 1])


class OneClass(Working, kw_only=True):
    """One class's share of a working, which looks like that of a run with a single score."""

    whole: Working
    place: int
    classes: int
    choices: Step | None = None

    @classmethod
    def of(cls, whole: Working, place: int, classes: int, choices: Step | None = None) -> Self:
        shared = whole.rules, whole.carried, whole.keeps_every_stage, whole.changes
        return cls(*shared, whole=whole, place=place, classes=classes, choices=choices)

    def __getitem__(self, wanted: StepId | Quantity) -> Step:
        quantity, stage = wanted if isinstance(wanted, StepId) else StepId(wanted)
        if quantity is CHOICES and self.choices:
            return self.choices
        step = self.whole[wanted]
        if quantity is TREE:
            return Step(step.values.each[self.place], step.method)
        if quantity in (LEAVES, SHRUNKEN):
            places = self.whole[StepId(TREE, stage)].values.leaves_of(self.place)
        elif quantity in _BY_ROW:
            places = range(self.place, len(step.values), self.classes)
        else:
            return step
        values = step.values[places.start : places.stop : places.step]
        return Step(values, step.method, lambda item: step.worked(places[item]), step.is_given)


def _for_one(rule: Rule, at: Place, place: int, classes: int, choices: Step | None = None) -> Step:
    view = OneClass.of(at.working, place, classes, choices)
    return rule(Place(view, at.step_id, at.inputs, at.layer))


def for_each_row(rule: Rule, classes: int) -> Rule:
    """A rule that gives a value for each row, applied to each class."""

    def interleaved(at: Place) -> Step:
        each = [_for_one(rule, at, place, classes) for place in range(classes)]
        values: tuple | np.ndarray
        if all(step.is_exact for step in each):
            values = tuple(chain(*zip(*(step.values for step in each), strict=True)))
        else:
            values = np.column_stack([step.floats for step in each]).ravel()
        sums = [step.worked for step in each]
        return Step(values, each[0].method, lambda item: sums[item % classes](item // classes))

    return interleaved


def for_each_leaf(rule: Rule, classes: int) -> Rule:
    """A rule that gives a value for each leaf, applied to each class's tree."""

    def joined(at: Place) -> Step:
        each = [_for_one(rule, at, place, classes) for place in range(classes)]
        leaves = [(step, leaf) for step in each for leaf in range(len(step.values))]
        return LeafValues(
            _end_to_end(each),
            each[0].method,
            lambda item: leaves[item][0].worked(leaves[item][1]),
            is_saturated=any(isinstance(step, LeafValues) and step.is_saturated for step in each),
        )

    return joined


def _end_to_end(steps: Sequence[Step]) -> tuple | np.ndarray:
    if all(step.is_exact for step in steps):
        return tuple(value for step in steps for value in step.values)
    return np.concatenate([step.floats for step in steps])


def for_each_tree(rule: Rule, classes: int) -> Rule:
    """Apply a rule that grows a tree to each class. Ties are numbered through all the trees."""

    def growths(at: Place) -> Step:
        grown, tie_breaks = Growths([]), at[CHOICES].values.tie_breaks
        for place in range(classes):
            choices = Step(SplitChoices(tie_breaks=tie_breaks[len(grown.options) :]))
            step = _for_one(rule, at, place, classes, choices)
            grown.each.append(step.values)
        return Step(grown, step.method)

    return growths


PREDICTING = "The class with the highest score is predicted, or the first in order if they tie."
_SCORES = (SCORE, PREDICTIONS, TEST_SCORES)


class ClassesRun(Struct, frozen=True, eq=False):
    plan: ClassesPlan
    working: Working
    each: list[Run]  # For each class, its own trees. Their fits are those of the whole run.

    @property
    def every_tree(self) -> Run:
        """The same rounds as a run of single trees, in the order in which they were grown."""
        by_round = zip(*(run.rounds for run in self.each), strict=True)
        return replace(self.each[0], rounds=[one for trees in by_round for one in trees])

    def table(self, quantity: Quantity, stage: int) -> list[list[Value]]:
        """A quantity's values after so many rounds, as a list for each row."""
        step, count = self.working[StepId(quantity, stage)], len(self.each)
        values = list(step.values) if step.is_exact else step.values.tolist()
        return [values[first : first + count] for first in range(0, len(values), count)]


def boost_classes(plan: ClassesPlan) -> ClassesRun:
    rules, count = rules_of(plan), len(plan.labels)
    carried = tuple(one for one in _SCORES if one in rules)
    working = Working(dict(rules.items()), carried, plan.each.keeps_steps)

    @lru_cache(maxsize=1)  # Every class asks.
    def fits(stage: int) -> Fits:
        def fit(quantity: Quantity) -> Fit:
            loss = float(working[StepId(quantity, stage)].floats[0])
            return Fit(loss, loss)

        return Fits(fit(TRAINING_LOSS), fit(TEST_LOSS) if plan.each.rows.test else Fit())

    shares = [OneClass.of(working, place, count) for place in range(count)]
    return ClassesRun(plan, working, side_by_side(plan.each, shares, fits))


def rules_of(plan: ClassesPlan) -> dict[Quantity, Rule]:
    """The rules of a two-class round for each class, joined only by the softmax."""
    count, data, usual = len(plan.labels), plan.each.data, two_classes.round_rules(plan.each)
    rules: dict[Quantity, Rule] = {
        **softmax_rules(count),
        **{one: usual[one] for one in (RATE, CHOICES, WEIGHT, SHRUNKEN) if one in usual},
        **{one: for_each_row(usual[one], count) for one in (*_SCORES, *ROUTES) if one in usual},
        TREE: for_each_tree(usual[TREE], count),
        LEAVES: for_each_leaf(usual[LEAVES], count),
        RESPONSE: Given(_indicators(data, count)),
        START: partial(_start, plan),
        CLASSES: partial(_classes, plan.labels, SCORE),
        TRAINING_ERROR: lambda at: error_rate(
            data, _highest(at[SCORE], count) != data.responses.values
        ),
        TRAINING_LOSS: lambda at: _mean_loss(data, at[PROBABILITY].floats.reshape(-1, count)),
    }
    rules[EXPONENTIAL] = partial(_exact_only_if_rational, rules[EXPONENTIAL])
    if plan.each.rows.new:
        rules[PREDICTED_CLASSES] = partial(_classes, plan.labels, PREDICTIONS)
        rules[PREDICTED_MEAN] = lambda at: Step(_probabilities(at[PREDICTIONS], count).ravel())
    if test := plan.each.rows.test:
        rules[TEST_LOSS] = lambda at: _mean_loss(test, _probabilities(at[TEST_SCORES], count))
    return rules


def start_method(plan: ClassesPlan) -> Text:
    return say("Each class's score starts at {start}.", start=plan.start.value)


def _indicators(data: Dataset, count: int) -> tuple | np.ndarray:
    indicators = (data.responses.values[:, None] == np.arange(count)).ravel()
    if len(data) > MOST_EXACT_ROWS:
        return indicators.astype(float)
    return tuple(map(sympy.Integer, indicators.astype(int).tolist()))


def _start(plan: ClassesPlan, at: Place) -> Step:
    count, data, method = len(plan.labels), plan.each.data, start_method(plan)
    weights = at[WEIGHT] if data.weights else Step(data.row_weights)
    arithmetic = arithmetic_of(at[RESPONSE], weights)
    if plan.start is Start.ZERO:
        return Step(arithmetic.values([sympy.S.Zero] * count), method, is_given=True)
    every = arithmetic.array(weights)
    total, logs = arithmetic.total(every), []
    for own in (arithmetic.total(every[data.responses.values == k]) for k in range(count)):
        worked = Worked(maths("log({own}/{all})"), {Slot("own"): own, Slot("all"): total})
        logs.append(Constant(arithmetic.log(own / total), worked))
    if plan.start is Start.LOG_SHARES:
        return step_of(arithmetic, logs, method)
    mean = float(DECIMALS.values(one.value for one in logs).mean())
    centred = (
        Constant(
            DECIMALS.total(np.array([DECIMALS.number(one.value), -mean])),
            Worked(maths("{log} - {mean}"), {Slot("log"): one.value, Slot("mean"): mean}),
        )
        for one in logs
    )
    return step_of(DECIMALS, centred, method)


def _exact_only_if_rational(rule: Rule, at: Place) -> Step:
    """The rule for e^F. It is in decimals unless every value is a fraction, for legibility."""
    scores = at[SCORE]
    if scores.is_exact and all(sympy.exp(score).is_Rational for score in set(scores.values)):
        return rule(at)
    with np.errstate(over="ignore"):
        return Step(np.exp(scores.floats), EXPONENTIAL.symbol)


def _probabilities(scores: Step, count: int) -> np.ndarray:
    return softmax(scores.floats.reshape(-1, count))


def _highest(scores: Step, count: int) -> np.ndarray:
    """Each row's class: the first whose score is the highest, to within rounding."""
    table = scores.floats.reshape(-1, count)
    return (table >= table.max(axis=1, keepdims=True) - NOISE).argmax(axis=1)


def _classes(labels: tuple[str, ...], scores: Quantity, at: Place) -> Step:
    places = _highest(at[scores], len(labels)).tolist()
    return Step(tuple(labels[place] for place in places), PREDICTING)


def _mean_loss(data: Dataset, probabilities: np.ndarray) -> Step:
    own = probabilities[np.arange(len(data)), data.responses.values]
    losses = -np.log(np.maximum(own, np.finfo(float).tiny))
    weights = data.weights.values if data.weights else None
    method = say("Average `-log(p)` over the rows, taking `p` for each row's own class.")
    return Step(np.array([np.average(losses, weights=weights)]), method)
