"""The two conventions for a stump's vote. They give the same weights, once those are normalised."""

from typing import NamedTuple

import sympy

from srmcalc.kinds.adaboost.quantities import ERROR
from srmcalc.notation.parser import maths
from srmcalc.notation.sentences import Text, say
from srmcalc.working.rules import Formula


class Convention(NamedTuple):
    name: str
    formula: str
    source: str
    lowers_right_rows: bool
    scale: sympy.Expr  # The score times this minimises the exponential loss.

    @property
    def rule(self) -> Formula:
        return Formula(maths(self.formula), [ERROR])

    @property
    def statement(self) -> Text:
        return say(f"A stump with weighted error `ε` gets the vote `α = {self.formula}`.")

    @property
    def reweighting(self) -> Text:
        others = ", and the others' by `e^-α`" if self.lowers_right_rows else ""
        return say(f"Multiply each misclassified row's weight by `e^α`{others}.")


HALF = Convention(
    "half", "log((1 - ε)/ε)/2", "Schapire and Freund's", lowers_right_rows=True, scale=sympy.S.One
)
FULL = Convention(
    "full",
    "log((1 - ε)/ε)",
    "that of ESL's Algorithm 10.1",
    lowers_right_rows=False,
    scale=sympy.S.Half,
)
CONVENTIONS = {one.name: one for one in (HALF, FULL)}


def other(convention: Convention) -> Convention:
    return FULL if convention is HALF else HALF
