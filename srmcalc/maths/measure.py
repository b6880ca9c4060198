"""The sign and size of exact values. Nothing else in the package compares SymPy numbers.

SymPy cannot see that log(6) - log(2) - log(3) is zero, and loses every digit of
1 - 1/(1 + exp(-800)). So a value is enclosed in an interval, at rising precision, until its
digits are certain. It is zero if it cannot be told from zero at twice the digits it is made of.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cmp_to_key, lru_cache
from typing import Any, TypeAlias

import sympy
from mpmath.ctx_iv import MPIntervalContext
from mpmath.libmp import to_rational
from sympy import Expr

from srmcalc import limits

# A Python float, or a SymPy Float, is a decimal: a value whose exact form was given up.
Value: TypeAlias = Expr | float

DECIMAL_DIGITS = 60
_USUAL_DIGITS = 35  # Enough for signs and for display alike, so that one enclosure serves both.
_MOST_DIGITS = 3 * limits.MAGNITUDE
_LARGEST_EXPONENT = 100 * limits.MAGNITUDE


def is_decimal(value: Value) -> bool:
    return isinstance(value, float) or (not value.is_Rational and value.has(sympy.Float))


def as_expr(value: Value) -> Expr:
    return sympy.Float(repr(float(value)), DECIMAL_DIGITS) if isinstance(value, float) else value


def as_decimal(value: Expr) -> Expr:
    near = approximate(value, DECIMAL_DIGITS)
    return sympy.Rational(near).evalf(DECIMAL_DIGITS)


def as_float(value: Value) -> float:
    """The nearest float, which is infinite for a value beyond the range of floats."""
    if isinstance(value, float):
        return value
    try:
        return float(approximate(value))
    except OverflowError:
        return sign(value) * math.inf


def sign(value: Expr) -> int:
    near = approximate(value)
    return (near > 0) - (near < 0)


def compare(left: Expr, right: Expr) -> int:
    return 0 if left == right else sign(left - right)


by_size: Callable[[Expr], Any] = cmp_to_key(compare)


def approximate(value: Value, digits: int = 30) -> Fraction:
    """A fraction that has the value's sign and first `digits` figures. Rationals stay exact."""
    if isinstance(value, float):
        return Fraction(value)
    if value.is_Rational:
        return Fraction(value.p, value.q)
    if value.is_Float:
        return Fraction(*to_rational(value._mpf_))
    return _narrow(value, max(digits, _USUAL_DIGITS))


def log_size(value: Fraction) -> float:
    """log10 of the absolute value, for a non-zero fraction of any size."""
    return math.log10(abs(value.numerator)) - math.log10(value.denominator)


@lru_cache(maxsize=10_000)
def height(value: Expr) -> int:
    """Roughly how many digits a value is made of, which bounds how many can cancel."""
    if value.is_Rational:
        return 1 + max(abs(value.p), value.q).bit_length() * 3 // 10
    parts = sum(map(height, value.args))
    if isinstance(value, sympy.exp):
        return parts + int(abs(approximate(value.exp)) / 2)
    if value.is_Pow and value.exp.is_number:
        return parts * min(1 + int(abs(approximate(value.exp))), _MOST_DIGITS)
    return 1 + parts


@lru_cache(maxsize=10_000)
def _narrow(value: Expr, digits: int) -> Fraction:
    precision = digits + 10
    while True:
        bounds = _bounds(value, precision)
        if bounds and (bounds[1] - bounds[0]) * 10**digits <= min(map(abs, bounds)):
            return bounds[0]
        enough = min(digits + 60 + 2 * height(value), _MOST_DIGITS)
        if precision >= enough or value.has(sympy.Float):
            return sum(bounds) / Fraction(2) if bounds and bounds[0] * bounds[1] > 0 else Fraction()
        precision = min(4 * precision, enough)


def _bounds(value: Expr, digits: int) -> tuple[Fraction, Fraction] | None:
    try:
        low, high = _enclose(value, digits)._mpi_
    except ArithmeticError:
        return None
    return Fraction(*to_rational(low)), Fraction(*to_rational(high))


@lru_cache(maxsize=64)
def _intervals(digits: int) -> MPIntervalContext:
    context = MPIntervalContext()
    context.dps = digits
    return context


@lru_cache(maxsize=10_000)
def _enclose(value: Expr, digits: int) -> Any:
    """An interval around the value. Raises ArithmeticError where `digits` are too few for one."""
    intervals = _intervals(digits)
    if value.is_Rational:
        return intervals.mpf(value.p) / value.q
    if value.is_Float:
        middle = intervals.make_mpf((value._mpf_, value._mpf_))
        return middle + middle * intervals.mpf([-1, 1]) / 10 ** (DECIMAL_DIGITS - 10)
    if value is sympy.E:
        return intervals.exp(1)
    first, *rest = (_enclose(part, digits) for part in value.args)
    if value.is_Add:
        return sum(rest, first)
    if value.is_Mul:
        return math.prod(rest, start=first)
    if value.is_Pow and value.exp.is_Integer:
        if value.exp.p < 0 and 0 in first:
            raise ArithmeticError
        return first**value.exp.p
    if not isinstance(value, sympy.exp):
        if first.a <= 0:
            raise ArithmeticError
        if isinstance(value, sympy.log):
            return intervals.log(first)
        first = intervals.log(first) * rest[0]
    if abs(first).b > _LARGEST_EXPONENT:
        raise ArithmeticError
    return intervals.exp(first)
