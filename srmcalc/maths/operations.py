"""Arithmetic on exact values, and their shortest forms. What is undefined or too large is refused.

Left alone, SymPy returns zoo for 1/0, and works for hours on 9^(9^9) or 12^0.123456789. A value
that is small enough, but whose exact form is not, goes on as a 60-digit decimal.
"""

import math
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache, partial

import sympy
from sympy import Expr

from srmcalc import limits
from srmcalc.errors import InputError
from srmcalc.maths.measure import (
    SURE_DIGITS,
    approximate,
    as_decimal,
    by_size,
    height,
    is_decimal,
    log_size,
    sign,
)
from srmcalc.maths.writing import brief, sympy_form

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
    if value.is_Rational and max(abs(value.p), value.q).bit_length() > _MOST_BITS:
        raise OutOfRange
    for part in value.args:
        check_digits(part)
    return value


@lru_cache(maxsize=10_000)
def number(digits: str) -> Expr:
    if abs(int(digits.lower().partition("e")[2] or 0)) > limits.MAGNITUDE:
        raise OutOfRange
    return check_digits(sympy.Rational(*Decimal(digits).as_integer_ratio()))


def add(*terms: Expr) -> Expr:
    # Fractions are added many times sooner by + than by Add.
    are_fractions = all(isinstance(term, sympy.Rational) for term in terms)
    total = sum(terms, sympy.S.Zero) if are_fractions else sympy.Add(*terms)
    if total.is_Float:
        noise = max(abs(approximate(term)) for term in terms) / 10**SURE_DIGITS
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
    # SymPy is slow to find that the log of a sum cannot be taken apart.
    return _checked(sympy.log(value, evaluate=not value.is_Add or is_decimal(value)))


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
    if is_decimal(base) or is_decimal(exponent):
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
    return as_decimal(value) if is_decimal(value) or _depth(value) > _DEEPEST_FORM else value


@lru_cache(maxsize=10_000)
def _depth(value: Expr) -> int:
    return 1 + max(map(_depth, value.args), default=0)


_LONGEST_TO_REARRANGE = 120
_FEW_DIGITS = 20  # A value with no more is short, and need not be printed to tell.
_LONGEST_MERGED_LOG = 40


@lru_cache(maxsize=10_000)
def simplify(value: Expr) -> Expr:
    if value.is_Atom or (isinstance(value, sympy.exp) and value.exp.is_Rational):
        return value
    if (probability := _as_a_probability(value)) is not None:
        return probability
    if is_decimal(value):
        return as_decimal(value)
    if (rational := _hidden_rational(value)) is not None:
        return rational
    if height(value) > _FEW_DIGITS and len(sympy_form(value)) > _LONGEST_TO_REARRANGE:
        return value
    forms = dict.fromkeys([value, _with_logs_merged(value), *_over_one_denominator(value)])
    return min(forms, key=lambda form: len(sympy_form(form))) if len(forms) > 1 else value


def reciprocal(value: Expr) -> Expr:
    """One over a value. SymPy is slow to find that a sum cannot be taken apart."""
    return sympy.Pow(value, -1, evaluate=not value.is_Add or is_decimal(value))


def _as_a_probability(value: Expr) -> Expr | None:
    """1/(1 + e^x) or its complement, in the first form. These are common, and slow to simplify."""
    match value:
        case sympy.Pow(args=(sympy.Add(args=(1, sympy.exp(args=(sympy.Rational(),)))), -1)):
            return value
        case sympy.Add(args=(1, sympy.Mul(args=(-1, p)))) if p.is_Pow and _as_a_probability(p):
            _, odds = p.base.args
            return reciprocal(1 + exp(-odds.exp))
    return None


def _hidden_rational(value: Expr) -> Expr | None:
    """The rational that a value equals, if any: 3 for log(8)/log(2)."""
    near = approximate(value)
    guess = near.limit_denominator(10**12)
    if abs(near - guess) * 10**28 > abs(near):
        return None
    rational = sympy.Rational(guess)
    return None if sign(value - rational) else rational


def _with_logs_merged(value: Expr) -> Expr:
    logs, others = [], []
    for term in sympy.Add.make_args(value):
        weight, rest = term.as_coeff_Mul()
        if isinstance(rest, sympy.log) and rest.args[0].is_Rational:
            logs.append((weight, rest.args[0]))
        else:
            others.append(term)
    if not logs:
        return value
    common = sympy.Rational(
        math.gcd(*(weight.p for weight, _ in logs)), math.lcm(*(weight.q for weight, _ in logs))
    )
    if sum(abs(weight / common) * height(number) for weight, number in logs) > _LONGEST_MERGED_LOG:
        return value
    product = sympy.Mul(*(number ** (weight / common) for weight, number in logs))
    merged = sympy.log(product) if product >= 1 else -sympy.log(1 / product)
    return sympy.Add(common * merged, *others)


def _over_one_denominator(value: Expr) -> Iterator[Expr]:
    """Forms with one denominator: 1 - 1/(1 + e^2) gives e^2/(1 + e^2), then 1/(1 + e^-2)."""
    if value.is_Pow and value.has(sympy.exp):  # As a probability is, which is short already.
        return
    if not any(part.base.is_Add and part.exp == -1 for part in value.atoms(sympy.Pow)):
        return
    numerator, denominator = value.as_numer_denom()
    numerator = sympy.expand_mul(numerator, deep=False)
    yield numerator / denominator
    if value.is_Add and denominator.is_Add and not numerator.is_Add and not numerator.is_Rational:
        yield reciprocal(sympy.Add(*(term / numerator for term in denominator.args)))
