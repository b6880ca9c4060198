"""Boosting with K classes. Each round grows K trees, all from the same probabilities."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np
import sympy

from srmcalc.data.dataset import MOST_EXACT_ROWS, Dataset
from srmcalc.kinds.boosting import rules as two_classes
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
)
from srmcalc.kinds.boosting.run import Fit, Fits, Run, side_by_side
from srmcalc.kinds.multinomial.by_class import (
    ROUTES,
    OneClass,
    for_each_leaf,
    for_each_row,
    for_each_tree,
)
from srmcalc.kinds.multinomial.plan import ClassesPlan, Start
from srmcalc.kinds.multinomial.softmax import EXPONENTIAL, softmax, softmax_rules
from srmcalc.losses.record import PROBABILITY, RESPONSE, SCORE
from srmcalc.maths.measure import Value
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.tree import Slot
from srmcalc.subjects.classifying import CLASSES, PREDICTED_CLASSES, TRAINING_ERROR, error_rate
from srmcalc.trees.steps import CHOICES, TREE, WEIGHT
from srmcalc.working.arithmetic import DECIMALS, NOISE, Constant, arithmetic_of, step_of
from srmcalc.working.rules import Given
from srmcalc.working.steps import Place, Quantity, Rule, Step, StepId, Worked, Working

PREDICTING = "The class with the highest score is predicted, or the first in order if they tie."
_SCORES = (SCORE, PREDICTIONS, TEST_SCORES)


@dataclass(frozen=True, eq=False)
class ClassesRun:
    plan: ClassesPlan
    working: Working
    each: list[Run]  # For each class, its own trees. Their fits are those of the whole run.

    @property
    def every_tree(self) -> Run:
        """The same, as a run that has an entry for each tree in the order in which they grew."""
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

    shares = [OneClass(working, place, count) for place in range(count)]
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
    """e^F, in decimals unless every one is a fraction. A ratio of powers of e helps no reader."""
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
