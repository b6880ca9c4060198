"""Arithmetic on exact values that refuses what is undefined or too large before computing it.

Left alone, SymPy returns zoo for 1/0, and works for hours on 9^(9^9) or 12^0.123456789. A value
that is small enough, but whose exact form is not, goes on as a 60-digit decimal.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial

import sympy
from sympy import Expr

from srmcalc import limits
from srmcalc.errors import InputError
from srmcalc.exact.measure import (
    DECIMAL_DIGITS,
    approximate,
    as_decimal,
    by_size,
    height,
    log_size,
    sign,
)
from srmcalc.exact.simplify import reciprocal, simplify
from srmcalc.exact.writing import brief

_EXACT_ROOTS = 120  # Roots stay exact where their order divides this.
_LARGEST_ROOT = 400
_DEEPEST_FORM = 9
_MOST_BITS = math.ceil(limits.MAGNITUDE * math.log2(10))


class OutOfRange(InputError):
    def __init__(self) -> None:
        super().__init__(
            f"this needs a number outside srmcalc's range, 1e-{limits.MAGNITUDE} to "
            f"1e{limits.MAGNITUDE} in size. Use smaller numbers."
        )


def check_digits(value: Expr) -> Expr:
    for part in (value,) if value.is_Rational else value.atoms(sympy.Rational):
        if max(abs(part.p), part.q).bit_length() > _MOST_BITS:
            raise OutOfRange
    return value


@lru_cache(maxsize=10_000)
def number(digits: str) -> Expr:
    if abs(int(digits.lower().partition("e")[2] or 0)) > limits.MAGNITUDE:
        raise OutOfRange
    return check_digits(sympy.Rational(*Fraction(digits).as_integer_ratio()))


def add(*terms: Expr) -> Expr:
    total = sympy.Add(*terms)
    if total.is_Float:
        noise = max(abs(approximate(term)) for term in terms) / 10 ** (DECIMAL_DIGITS - 10)
        if abs(approximate(total)) < noise:
            return sympy.S.Zero
    return _checked(total)


def multiply(*factors: Expr) -> Expr:
    if len(factors) == 2 and factors[0] is sympy.S.One:
        return factors[1]
    # Two fractions are multiplied many times sooner by * than by Mul.
    return _checked(factors[0] * factors[1] if len(factors) == 2 else sympy.Mul(*factors))


def power(base: Expr, exponent: Expr) -> Expr:
    if exponent is sympy.S.NegativeOne and sign(base):  # Most powers are only a division.
        return _checked(reciprocal(base))
    if base is sympy.E or isinstance(base, sympy.exp):
        return exp(multiply(base.as_base_exp()[1], exponent))
    exponent = simplify(exponent)
    size, near = approximate(base), approximate(exponent)
    if not size:
        if near > 0:
            return sympy.S.Zero
        raise InputError("this divides by zero." if near else "0^0 has no agreed value.")
    if size < 0 and near.denominator != 1:
        raise InputError(f"a root of the negative number {brief(base)} is not a real number.")
    if size < 0:
        return (-1) ** (near.numerator % 2) * power(-base, exponent)
    if _has_exact_power(base, exponent):
        return _checked(base**exponent)
    return exp(multiply(as_decimal(log(base)), exponent))


def exp(exponent: Expr) -> Expr:
    if abs(approximate(exponent)) > limits.MAGNITUDE * math.log(10):
        raise OutOfRange
    if exponent.is_Rational:  # SymPy would spend most of its time on looking for π in it.
        return sympy.exp(exponent, evaluate=exponent in (0, 1))
    factors, rest = [], sympy.S.Zero
    for term in sympy.Add.make_args(simplify(exponent)):
        weight, unit = term.as_coeff_Mul()
        if isinstance(unit, sympy.log) and _has_exact_power(unit.args[0], weight):
            factors.append(unit.args[0] ** weight)
        else:
            rest += term
    # SymPy would turn any log left in the exponent into a power, whatever that costs.
    return multiply(sympy.exp(as_decimal(rest) if rest.has(sympy.log) else rest), *factors)


def log(value: Expr) -> Expr:
    if sign(value) <= 0:
        raise InputError(
            f"log({brief(simplify(value))}) is undefined: only positive numbers have a log. "
            "For a negative score, put the sign outside, as in -log(4)."
        )
    value = simplify(value)
    if value.is_Pow and value.exp == -1 and sign(value.base) > 0:
        return -log(value.base)  # So that -log(p) comes out as log(1 + e^-F).
    return _checked(sympy.log(value))


BY_NAME: dict[str, Callable[..., Expr]] = {
    "number": number,
    "add": add,
    "multiply": multiply,
    "power": power,
    "exp": exp,
    "log": log,
    "abs": lambda value: sign(value) * value,
    "sign": lambda value: sympy.Integer(sign(value)),
    "max": partial(max, key=by_size),
    "min": partial(min, key=by_size),
    "choose": lambda test, above, otherwise: above if sign(test) > 0 else otherwise,
}


def _has_exact_power(base: Expr, exponent: Expr) -> bool:
    if base.has(sympy.Float) or exponent.has(sympy.Float):
        return False
    if height(base) * abs(approximate(exponent)) > 4 * limits.MAGNITUDE:
        return base == 1 or exponent == -1
    if not exponent.is_Rational:
        return bool(base.is_Rational)
    roots = (part.exp.q for part in base.atoms(sympy.Pow) if part.exp.is_Rational)
    order = exponent.q * math.lcm(*roots)
    cheap = _EXACT_ROOTS % order == 0 and height(base) * order <= _LARGEST_ROOT
    return bool(exponent.is_Integer or cheap)


def _checked(value: Expr) -> Expr:
    if check_digits(value).is_Rational:
        return value
    near = approximate(value)
    if not near:
        return sympy.S.Zero
    if abs(log_size(near)) > limits.MAGNITUDE:
        raise OutOfRange
    return as_decimal(value) if value.has(sympy.Float) or _depth(value) > _DEEPEST_FORM else value


@lru_cache(maxsize=10_000)
def _depth(value: Expr) -> int:
    return 1 + max(map(_depth, value.args), default=0)
