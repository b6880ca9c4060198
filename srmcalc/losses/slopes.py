"""A loss's slope on each side of a score, and the check of its sign by a small step.

The sign check never looks at the derivative, so it is an independent check on the sign of r.
"""

import math
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from typing import Any, Literal, NamedTuple

import mpmath
import sympy
from sympy import Expr

from srmcalc import limits
from srmcalc.errors import InputError
from srmcalc.losses.record import Corner, Loss
from srmcalc.losses.symbolic import SIDE, F, Y, choose_branch, fold
from srmcalc.maths import operations
from srmcalc.maths.measure import approximate, compare, height, sign
from srmcalc.maths.operations import simplify
from srmcalc.maths.writing import brief

_EXACT: dict[str, Callable] = {
    **operations.BY_NAME,
    "constant": lambda value: value,
    "sigmoid": lambda value: 1 / (1 + operations.exp(-value)),
    "softplus": lambda value: operations.log(1 + operations.exp(value)),
    "branch": partial(choose_branch, sign),
}


def exact_value(formula: Expr, y: Expr, score: Expr, side: int = 0) -> Expr:
    return simplify(fold(formula, {Y: y, F: score, SIDE: sympy.Integer(side)}, _EXACT))


@lru_cache(maxsize=5_000)
def descents(loss: Loss, y: Expr, score: Expr) -> tuple[Expr, Expr]:
    """The two one-sided values of -∂ℓ/∂F, the lower first. They differ only at a corner."""
    if loss.is_typed and compare(*_on_each_side(loss.expression, y, score, "is undefined")):
        raise InputError(f"{_place(y, score)} the loss jumps, so it has no pseudo-residual.")
    below, above = _on_each_side(loss.descent, y, score, "has no finite slope")
    order = compare(below, above)
    if order == 0:
        return below, below
    return (below, above) if order < 0 else (above, below)


def by_convention(corner: Corner, low: Expr, high: Expr) -> Expr:
    if corner is Corner.LOWER_END or (corner is Corner.NEAREST_ZERO and sign(low) > 0):
        return low
    if corner is Corner.UPPER_END or sign(high) < 0:
        return high
    return sympy.S.Zero


def _on_each_side(formula: Expr, y: Expr, score: Expr, fault: str) -> tuple[Expr, Expr]:
    try:
        return exact_value(formula, y, score, side=-1), exact_value(formula, y, score, side=1)
    except InputError as error:
        if isinstance(error, operations.OutOfRange):
            fault = "is out of reach"
        raise InputError(f"{_place(y, score)} the loss {fault}: {error.message}") from None


def _place(y: Expr, score: Expr) -> str:
    return f"at y = {brief(y)} and F = {brief(score)}"


Direction = Literal["up", "down", "none"]


_TIDY_PLACES = (1, 2, 3, 4, 6, 10, 20, 50, 100, 1_000)


class SignCheck(NamedTuple):
    """The change in the loss when F moves by `step`. None is a side where it is undefined."""

    step: Expr
    loss: Expr  # Before the move.
    raised: Expr | None
    lowered: Expr | None

    def loss_after(self, change: Expr) -> Expr:
        """The loss after one of the changes. It is 0 where the two cancel to within rounding."""
        total = approximate(self.loss) + approximate(change)
        has_cancelled = abs(total) < abs(approximate(change)) / 10**15
        return sympy.Float(sympy.Rational(0 if has_cancelled else total), 20)

    @property
    def pattern(self) -> list[int | None]:
        changes = self.raised, self.lowered
        return [None if change is None else sign(change) for change in changes]

    @property
    def direction(self) -> Direction:
        raised, lowered = self.raised or 0, self.lowered or 0
        if min(raised, lowered) >= 0:
            return "none"
        return "up" if raised <= lowered else "down"

    @property
    def fall(self) -> Expr:
        """The change on the side where the loss is lower."""
        return min(self.raised or 0, self.lowered or 0)


def sign_check(loss: Loss, y: Expr, score: Expr, loss_value: Expr) -> SignCheck:
    """Make the sign check with the largest round step that agrees with an infinitesimal one."""
    # No corner or minimum lies closer to F than the digits of the problem can express.
    finest = 10 + min(sum(map(height, (y, score, loss_value, loss.expression))), limits.MAGNITUDE)
    digits = min(4 * finest, 3 * limits.MAGNITUDE)
    mpf, real = _context(digits).mpf, cache(partial(_long_decimal, digits))

    @cache
    def loss_at(step: Any) -> Any:
        values = {Y: real(y), F: real(score) + step, SIDE: 0}
        return fold(loss.expression, values, {**_LONG_DECIMALS, "constant": real})

    def change(step: Any) -> Expr | None:
        try:
            centre = loss_at(0) if loss_value else 0
            difference = loss_at(step) - centre
        except ArithmeticError:
            return None
        noise = abs(centre) / mpf(10) ** (digits - 10)
        return sympy.Float(difference if abs(difference) > noise else 0, 20)

    def at_step(places: int) -> SignCheck:
        step = mpf(10) ** -places
        return SignCheck(sympy.Rational(1, 10**places), loss_value, change(step), change(-step))

    truth = at_step(finest)
    trials = (at_step(places) for places in _TIDY_PLACES if places < finest)
    return next((trial for trial in trials if trial.pattern == truth.pattern), truth)


def sign_check_of_a_class(p: Expr, is_observed: bool, loss_value: Expr) -> SignCheck:
    """The sign check when one class's score moves under the multinomial loss.

    The loss is log(Σe^F) less the observed class's score. A move of h multiplies one term of that
    sum by e^h, or for the observed class has the same effect as moving all the others by -h.
    """
    context, step = _context(30), sympy.Rational(1, 10)
    share = approximate(1 - p if is_observed else p)

    def change(move: Expr) -> Expr:
        growth = context.expm1(context.mpf(-move if is_observed else move))
        return sympy.Float(context.log1p(growth * share.numerator / share.denominator), 20)

    return SignCheck(step, loss_value, change(step), change(-step))


def long_total(
    formula: Expr, rows: Iterable[tuple[float, float, float]], shift: float, digits: int
) -> float:
    """Add up w × a formula at F + shift in long decimals. A total that still cancels is 0."""
    mpf = _context(digits).mpf
    exactly = _LONG_DECIMALS | {"constant": partial(_long_decimal, digits)}
    try:
        terms = [w * fold(formula, {Y: mpf(y), F: mpf(f) + shift}, exactly) for y, f, w in rows]
    except ArithmeticError:
        return 0.0
    has_cancelled = abs(sum(terms)) * 10 ** (digits - 10) <= max(map(abs, terms))
    return 0.0 if has_cancelled else float(sum(terms))


def _long_decimal(digits: int, value: Expr) -> Any:
    near = approximate(value, digits)
    return _context(digits).mpf(near.numerator) / near.denominator


@lru_cache(maxsize=100)
def _context(digits: int) -> Any:
    """Arithmetic to so many digits. mpmath's own precision is global, and is the caller's."""
    context = mpmath.MPContext()
    context.dps = digits
    return context


def _sign(value: Any) -> int:
    return (value > 0) - (value < 0)


def _exp(value: Any) -> Any:
    if abs(value) > 10 * limits.MAGNITUDE:
        raise OverflowError
    return value.context.exp(value)


def _log(value: Any) -> Any:
    if value <= 0:
        raise ArithmeticError
    return value.context.log(value)


def _power(base: Any, exponent: Any) -> Any:
    if not base:
        return base ** _sign(exponent)
    if not exponent.context.isint(exponent):
        return _exp(exponent * _log(base))
    if abs(exponent) < limits.MAGNITUDE:
        return base**exponent
    return (_sign(base) if exponent % 2 else 1) * _exp(exponent * _log(abs(base)))


_LONG_DECIMALS: dict[str, Callable] = {
    "add": lambda *terms: sum(terms),
    "multiply": lambda *factors: math.prod(factors),
    "power": _power,
    "exp": _exp,
    "log": _log,
    "sigmoid": lambda value: 1 / (1 + _exp(-value)),
    "softplus": lambda value: value.context.log1p(_exp(value)),
    "branch": partial(choose_branch, _sign),
}
