"""What a loss is. Formulas are text in the notation that users type.

In sentences, `backticks` mark mathematics. In templates, {braces} hold a formula whose value for
the row at hand is filled in.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, partial

import sympy
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.exact import operations
from srmcalc.exact.measure import approximate, sign
from srmcalc.exact.simplify import simplify
from srmcalc.exact.writing import brief
from srmcalc.losses.symbolic import (
    SIDE,
    Exp,
    F,
    Log,
    Sigmoid,
    Softplus,
    Y,
    choose_branch,
    evaluate,
    read_formula,
)

_EXACT: dict[str, Callable] = {
    **operations.BY_NAME,
    "constant": lambda value: value,
    "sigmoid": operations.sigmoid,
    "softplus": lambda value: operations.log(1 + operations.exp(value)),
    "branch": partial(choose_branch, sign),
}


@dataclass(frozen=True)
class Labels:
    description: str
    allows: Callable[[Fraction | float], bool]
    classes: tuple[int, int] | None = None  # The negative class, then the positive.


@dataclass(frozen=True)
class Link:
    symbol: str
    formula: str
    inverse: str  # The score, from the probability or mean, which stands where y does.
    meaning: str


@dataclass(frozen=True)
class Parameter:
    option: str
    symbol: str
    description: str
    allows: Callable[[Fraction], bool]


@dataclass(frozen=True)
class Cases:
    """What to say where `test` is positive, negative or zero."""

    test: str
    above: str
    below: str
    at: str


REAL = Labels("any real number", lambda y: True)


@dataclass(frozen=True)
class Loss:
    name: str
    title: str
    formula: str
    residual: str = ""  # As a textbook gives it. Values come from the derivative, not from this.
    labels: Labels = REAL
    link: Link | None = None
    parameter: Parameter | None = None
    setting: Expr | None = None  # The parameter's value.
    shown: str = ""  # The loss in cases, where that is clearer than `formula`.
    derivation: tuple[str, ...] = ()
    steps: tuple[tuple[str, str], ...] = ()  # A quantity, and the template that works it out.
    cases: Cases | None = None
    corner: str = ""
    curvature: str = ""  # The second derivative as a textbook gives it, for Newton steps.
    contrast: str = "They agree in general only under squared error."  # Why r is not y - F.
    score_for_residual: str = ""  # F in y and r, where r determines it.

    @property
    def family(self) -> str:
        """The name, without the label coding."""
        return self.name.removesuffix("01").removesuffix("pm1")

    @cached_property
    def expression(self) -> Expr:
        return self.read(self.formula)

    @cached_property
    def descent(self) -> Expr:
        """The negative derivative in F, taken on one SIDE of F."""
        return -self.expression.diff(F)

    @cached_property
    def hessian(self) -> Expr:
        return -self.descent.diff(F)

    @cached_property
    def is_transcendental(self) -> bool:
        return bool(self.expression.has(Exp, Log, Sigmoid, Softplus))

    def read(self, text: str) -> Expr:
        """A formula that may use this loss's own symbols, such as p or δ."""
        names = {}
        if self.link:
            names[self.link.symbol] = _read(self.link.formula)
        if self.parameter:
            names[self.parameter.symbol] = self.setting
        return _read(text, *names.items())

    def value_of(self, text: str, y: Expr, score: Expr) -> Expr:
        return exact_value(self.read(text), y, score)

    def check_label(self, y: Expr) -> None:
        if self.labels.allows(approximate(y)):
            return
        advice = {
            ("logistic01", -1): " For labels -1 and +1, use the loss logisticpm1.",
            ("logisticpm1", 0): " For labels 0 and 1, use the loss logistic01.",
            ("exponential", 0): " Recode 0 as -1, or use the loss logistic01.",
            ("hinge", 0): " Recode 0 as -1, or use the loss logistic01.",
            ("gamma", 0): " For amounts that can be zero, use the loss tweedie.",
        }.get((self.name, y), " For any real y, use a loss such as squared.")
        raise InputError(
            f"under {self.name}, y must be {self.labels.description}, not {brief(y)}.{advice}"
        )

    def score_for_probability(self, p: Expr) -> Expr:
        if not self.link or self.link.symbol != "p":
            raise InputError(f"the {self.name} loss has no probability. Give the score F.")
        if not sign(p) == sign(1 - p) == 1:
            raise InputError(
                f"a probability must lie strictly between 0 and 1, not {brief(p)}: "
                "no finite score gives it. Type 0.75 or 75%; in a list, 0,75 is two values."
            )
        return self.value_of(self.link.inverse, p, sympy.S.Zero)


def exact_value(formula: Expr, y: Expr, score: Expr, side: int = 0) -> Expr:
    return simplify(evaluate(formula, {Y: y, F: score, SIDE: sympy.Integer(side)}, _EXACT))


@cache
def _read(text: str, *names: tuple[str, Expr]) -> Expr:
    return read_formula(text, dict(names))
