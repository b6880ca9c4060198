"""From scores to probabilities and pseudo-residuals, where a row has a value for each class.

A step holds the first row's values, then the second's, and so on. The response is held in the same
way, as 1 for a row's own class and 0 for the others, so that r = y - p as it is for two classes.
"""

from functools import partial
from typing import Any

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
from srmcalc.working.rules import Formula
from srmcalc.working.steps import ROW, Place, Quantity, Rule, Step, Worked, amount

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
