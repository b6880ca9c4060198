"""The sign and size of exact values. Any that may be irrational are compared only here.

SymPy cannot see that log(6) - log(2) - log(3) is zero, and loses every digit of 1 - 1/(1 +
exp(-800)). So a value is enclosed in an interval, at rising precision, until its digits are
certain. It is zero if it cannot be told from zero at twice the digits it is made of.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cmp_to_key, lru_cache, reduce
from typing import Any, TypeAlias

import sympy
from mpmath.libmp import libmpf, libmpi
from sympy import Expr

from srmcalc import limits

# A Python float, or a SymPy Float, is a decimal: a value whose exact form was given up.
Value: TypeAlias = Expr | float

DECIMAL_DIGITS = 60
SURE_DIGITS = DECIMAL_DIGITS - 10  # Rounding may have spoilt the last ten.
_USUAL_DIGITS = 35  # Enough for signs and for display alike, so that one enclosure serves both.
_MOST_DIGITS = 3 * limits.MAGNITUDE
_LARGEST_EXPONENT = 100 * limits.MAGNITUDE

Interval: TypeAlias = tuple[Any, Any]  # Its two ends, as mpmath's raw floats.
_OUTWARDS = (libmpf.round_floor, libmpf.round_ceiling)
# A decimal is enclosed by multiplying it by 1 ± 10^-SURE_DIGITS.
_DOUBT_IN_A_DECIMAL = tuple(
    libmpf.from_rational(10**SURE_DIGITS + side, 10**SURE_DIGITS, 4 * DECIMAL_DIGITS)
    for side in (-1, 1)
)


def is_decimal(value: Value) -> bool:
    return isinstance(value, float) or (not value.is_Rational and _holds_a_decimal(value))


@lru_cache(maxsize=10_000, typed=True)
def _holds_a_decimal(value: Expr) -> bool:
    return value.is_Float or any(map(is_decimal, value.args))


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
        return value.p / value.q if value.is_Rational else float(approximate(value))
    except OverflowError:
        return sign(value) * math.inf


def sign(value: Expr) -> int:
    near = value.p if isinstance(value, sympy.Rational) else approximate(value)
    return (near > 0) - (near < 0)


def compare(left: Expr, right: Expr) -> int:
    return 0 if left == right else sign(left - right)


by_size: Callable[[Expr], Any] = cmp_to_key(compare)


def approximate(value: Value, digits: int = 30) -> Fraction:
    """A fraction that has the value's sign and first `digits` digits. Rationals stay exact."""
    if isinstance(value, float):
        return Fraction(value)
    if value.is_Rational:
        return Fraction(value.p, value.q)
    if value.is_Float:
        return Fraction(*libmpf.to_rational(value._mpf_))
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
        if bounds and _agree(*bounds, digits):
            return bounds[0]
        enough = min(digits + 60 + 2 * height(value), _MOST_DIGITS)
        if precision >= enough or is_decimal(value):
            return sum(bounds) / Fraction(2) if bounds and bounds[0] * bounds[1] > 0 else Fraction()
        precision = min(4 * precision, enough)


def _agree(low: Fraction, high: Fraction, digits: int) -> bool:
    """Whether two fractions differ by at most 10^-digits of the smaller one's size."""
    # Over one denominator they are whole numbers, which are far quicker.
    left, right = low.numerator * high.denominator, high.numerator * low.denominator
    return (right - left) * 10**digits <= min(abs(left), abs(right))


def _bounds(value: Expr, digits: int) -> tuple[Fraction, Fraction] | None:
    try:
        low, high = _enclose(value, libmpf.dps_to_prec(digits))
    except ArithmeticError:
        return None
    return Fraction(*libmpf.to_rational(low)), Fraction(*libmpf.to_rational(high))


@lru_cache(maxsize=10_000)
def _enclose(value: Expr, bits: int) -> Interval:
    """An interval around the value. Raises ArithmeticError where `bits` are too few for one."""
    if value.is_Rational:
        low, high = (libmpf.from_rational(value.p, value.q, bits, way) for way in _OUTWARDS)
        return low, high
    if value.is_Float:
        return libmpi.mpi_mul((value._mpf_, value._mpf_), _DOUBT_IN_A_DECIMAL, bits)
    if value is sympy.E:
        return libmpi.mpi_exp((libmpf.fone, libmpf.fone), bits)
    parts = [_enclose(part, bits) for part in value.args]
    if value.is_Add or value.is_Mul:
        combine = libmpi.mpi_add if value.is_Add else libmpi.mpi_mul
        return reduce(lambda left, right: combine(left, right, bits), parts)
    if isinstance(value, sympy.exp):
        return _exp(parts[0], bits)
    if isinstance(value, sympy.log):
        return _log(parts[0], bits)
    base, exponent = parts
    if not value.exp.is_Integer:
        return _exp(libmpi.mpi_mul(_log(base, bits), exponent, bits), bits)
    if value.exp.p < 0 and libmpf.mpf_sign(base[0]) * libmpf.mpf_sign(base[1]) <= 0:
        raise ArithmeticError
    return libmpi.mpi_pow_int(base, value.exp.p, bits)


def _exp(interval: Interval, bits: int) -> Interval:
    if any(abs(libmpf.to_float(end)) > _LARGEST_EXPONENT for end in interval):
        raise ArithmeticError
    return libmpi.mpi_exp(interval, bits)


def _log(interval: Interval, bits: int) -> Interval:
    if libmpf.mpf_sign(interval[0]) <= 0:
        raise ArithmeticError
    return libmpi.mpi_log(interval, bits)
