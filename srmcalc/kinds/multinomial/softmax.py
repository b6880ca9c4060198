"""From scores to probabilities and pseudo-residuals, where a row has a value for each class.

A step holds the first row's values, then the second's, and so on. The response is held in the same
way, as 1 for a row's own class and 0 for the others, so that r = y - p as it is for two classes.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from srmcalc.losses import mistakes as with_one_score
from srmcalc.losses.record import (
    HESSIAN,
    PROBABILITY,
    PSEUDO_RESIDUAL,
    RAW_RESIDUAL,
    RESPONSE,
    SCORE,
    on_the_way,
)
from srmcalc.maths import operations
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import say
from srmcalc.maths.tree import Maths, Slot, Sum
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import Formula
from srmcalc.working.steps import ROW, Changes, Place, Quantity, Rule, Step, Worked, amount

EXPONENTIAL = on_the_way("e^F")
TOTAL = amount("total", maths("S"), say("the sum `S` of `e^F` over the classes"), ROW)

_QUANTITIES = (RESPONSE, SCORE, EXPONENTIAL, TOTAL, PROBABILITY)


def class_formula(text: str) -> Rule:
    return Formula(text, _QUANTITIES)


def softmax_rules(classes: int) -> dict[Quantity, Rule]:
    def in_floats(at: Place) -> Any:
        return softmax(at[SCORE].floats.reshape(-1, classes)).ravel()

    return {
        EXPONENTIAL: Formula("e^F", [SCORE]),
        TOTAL: partial(_totals, classes),
        PROBABILITY: Formula("e^F/S", _QUANTITIES, in_floats=in_floats),
        PSEUDO_RESIDUAL: class_formula("y - p"),
        RAW_RESIDUAL: class_formula("y - F"),
        HESSIAN: class_formula("p(1 - p)"),
    }


def softmax(scores: Any) -> Any:
    """The probabilities for a table of floats. Each row is shifted, so that none can overflow."""
    import numpy as np  # Not at the top, as an exact residual does without it.

    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def _totals(classes: int, at: Place) -> Step:
    """Each row's sum of e^F, repeated for each of its classes unless there is only one row."""
    powers, method = at[EXPONENTIAL], say("Add up `e^F` over the classes, and call the sum `S`.")
    repeats = classes if len(powers.values) > classes else 1
    if not powers.is_exact:
        totals = powers.values.reshape(-1, classes).sum(axis=1).repeat(repeats)
    else:
        rows = (powers.values[n : n + classes] for n in range(0, len(powers.values), classes))
        sums = (operations.simplify(operations.add(*row)) for row in rows)
        totals = tuple(total for total in sums for _ in range(repeats))

    def worked(item: int) -> Worked:
        first = item - item % classes
        terms: dict[Maths, Any] = {Slot(str(n)): powers.values[first + n] for n in range(classes)}
        return Worked(Sum(tuple(terms)), terms)

    return Step(totals, method, worked)


MISTAKES = Mistakes[int]()  # Each is made with so many classes.
IN_A_LEAF = Mistakes[Changes]()  # Each is given the rules for a whole Newton step.

_AS_WITH_ONE_SCORE = [
    (
        with_one_score.sign_flip,
        "p - y",
        "You took the gradient, {wrong}; the pseudo-residual is its negative, {r}.",
    ),
    (
        with_one_score.raw_residual,
        "y - F",
        "You subtracted the score. First turn the scores into probabilities: here `p = {p}`.",
    ),
    (
        with_one_score.probability_not_residual,
        "p",
        "You stopped at `p = {p}`. The pseudo-residual is `y - p`, which is {r}.",
    ),
]


def in_the_softmax(classes: int) -> list[tuple[str, Variant]]:
    shared = [
        (
            mistake.id,
            Variant(
                {PSEUDO_RESIDUAL: class_formula(formula)}, sentence, is_common=mistake.is_common
            ),
        )
        for mistake, formula, sentence in _AS_WITH_ONE_SCORE
    ]
    return [*shared, *MISTAKES.made_in(classes)]


@MISTAKES.add(
    "separate-logistics", "gave each class a logistic function of its own", is_common=True
)
def separate_logistics(classes: int) -> Iterator[Variant]:
    sentence = (
        "You used `1/(1 + e^-F)`, which is for two classes. Divide `e^F` by its sum over all the "
        "classes, to get `p = {p}`."
    )
    yield Variant({PROBABILITY: class_formula("1/(1 + e^-F)")}, sentence)


@MISTAKES.add("softmax-slip", "left a step out of the softmax", is_common=True)
def softmax_slip(classes: int) -> Iterator[Variant]:
    sentence = "You divided the scores by their sum. Raise `e` to the power of each score first."
    yield Variant({EXPONENTIAL: class_formula("F")}, sentence)
    sentence = "You took `e^F` for the probability. Divide it by the sum over the classes, {S}."
    yield Variant({PROBABILITY: class_formula("e^F")}, sentence)
    sentence = "You used `e^-F`. In the softmax a higher score has the higher probability."
    yield Variant({EXPONENTIAL: class_formula("e^-F")}, sentence)
    sentence = "You added 1 to the sum. Every class has a score here, so the sum is just {S}."
    yield Variant({TOTAL: lambda at: Step(at.usual().floats + 1)}, sentence)


@MISTAKES.add("class-as-number", "used the class's number for y", is_common=True)
def class_as_number(classes: int) -> Iterator[Variant]:
    def residuals(at: Place) -> Step:
        numbers = at[RESPONSE].floats.reshape(-1, classes).argmax(axis=1) + 1
        return Step(numbers.repeat(classes) - at[PROBABILITY].floats)

    sentence = "You put the class's number for `y`. It is 1 for the observed class, and else 0."
    yield Variant({PSEUDO_RESIDUAL: residuals}, sentence)


@MISTAKES.add("wrong-indicator", "mixed up the observed class and the others", is_common=True)
def wrong_indicator(classes: int) -> Iterator[Variant]:
    sentence = "You used `1 - p`, which is only for the observed class. This one has `r = -p`."
    yield Variant({PSEUDO_RESIDUAL: class_formula("1 - p")}, sentence)
    sentence = "You used `-p`, but this is the observed class, which has `r = 1 - p`."
    yield Variant({PSEUDO_RESIDUAL: class_formula("-p")}, sentence)
    sentence = "You gave 0, but every class's score moves the loss. This one has `r = -p`."
    yield Variant({PSEUDO_RESIDUAL: class_formula("y(1 - p)")}, sentence)


@IN_A_LEAF.add("leaf-factor", "left (K - 1)/K out of a leaf", is_common=True)
def leaf_factor(whole_step: Changes) -> Iterator[Variant]:
    sentence = "You took the whole of `G/H`. With `K` classes, a leaf is `(K - 1)/K` of that."
    yield Variant(whole_step, sentence)
