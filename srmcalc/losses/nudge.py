"""The sign check: move the score a little each way and see what the loss does.

It never looks at the derivative, so it is an independent check on the sign of r.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import mpmath
import sympy
from sympy import Expr

from srmcalc import limits
from srmcalc.exact.measure import approximate, height
from srmcalc.losses.record import Loss
from srmcalc.losses.symbolic import SIDE, F, Y, choose_branch, evaluate

Direction = Literal["up", "down", "none"]


@dataclass(frozen=True)
class Nudge:
    """The change in the loss when F moves by `step`. None is a side where it is undefined."""

    step: Expr
    raised: Expr | None
    lowered: Expr | None

    @property
    def pattern(self) -> list[int | None]:
        changes = self.raised, self.lowered
        return [None if change is None else int(sympy.sign(change)) for change in changes]

    @property
    def direction(self) -> Direction:
        raised, lowered = self.raised or 0, self.lowered or 0
        if min(raised, lowered) >= 0:
            return "none"
        return "up" if raised <= lowered else "down"


def sign_check(loss: Loss, y: Expr, score: Expr, level: Expr) -> Nudge:
    """The largest tidy step that shows what a vanishingly small one does. `level` is the loss."""
    # No corner or minimum lies closer to F than the digits of the problem can express.
    finest = min(10 + sum(map(height, (y, score, level, loss.expression))), 2 * limits.MAGNITUDE)
    truth = _nudge(loss, y, score, level, finest, finest)
    places = 1
    while places < finest:
        nudge = _nudge(loss, y, score, level, places, finest)
        if nudge.pattern == truth.pattern:
            return nudge
        places += 1 + places // 4
    return truth


def _nudge(loss: Loss, y: Expr, score: Expr, level: Expr, places: int, finest: int) -> Nudge:
    digits = min(2 * (places + finest), 3 * limits.MAGNITUDE)

    def real(value: Expr) -> Any:
        near = approximate(value, digits)
        return mpmath.mpf(near.numerator) / near.denominator

    def loss_at(step: Any) -> Any:
        values = {Y: real(y), F: real(score) + step, SIDE: 0}
        return evaluate(loss.expression, values, {**_LONG_DECIMALS, "constant": real})

    def change(step: Any) -> Expr | None:
        try:
            centre = loss_at(0) if level else 0
            difference = loss_at(step) - centre
        except ArithmeticError:
            return None
        noise = abs(centre) / mpmath.mpf(10) ** (digits - 10)
        return sympy.Float(difference if abs(difference) > noise else 0, 20)

    with mpmath.workdps(digits):
        step = mpmath.mpf(10) ** -places
        return Nudge(sympy.Rational(1, 10**places), change(step), change(-step))


def _exp(value: Any) -> Any:
    if abs(value) > 10 * limits.MAGNITUDE:
        raise OverflowError
    return mpmath.exp(value)


def _log(value: Any) -> Any:
    if value <= 0:
        raise ArithmeticError
    return mpmath.log(value)


def _power(base: Any, exponent: Any) -> Any:
    return base**exponent if not base or mpmath.isint(exponent) else _exp(exponent * _log(base))


_LONG_DECIMALS: dict[str, Callable] = {
    "add": lambda *terms: sum(terms),
    "multiply": lambda *factors: math.prod(factors),
    "power": _power,
    "exp": _exp,
    "log": _log,
    "sigmoid": lambda value: 1 / (1 + _exp(-value)),
    "softplus": lambda value: mpmath.log1p(_exp(value)),
    "branch": partial(choose_branch, mpmath.sign),
}
