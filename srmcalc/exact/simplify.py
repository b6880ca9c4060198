"""Short forms of exact values, found without SymPy's slow and unbounded `simplify`."""

import math
from collections.abc import Iterator
from functools import lru_cache

import sympy
from sympy import Expr

from srmcalc.exact.forms import sympy_form
from srmcalc.exact.measure import approximate, as_decimal, height, is_decimal, sign

_LONGEST_TO_REARRANGE = 120
_FEW_DIGITS = 20  # A value with no more is short, and need not be printed to tell.
_LONGEST_MERGED_LOG = 40


@lru_cache(maxsize=10_000)
def simplify(value: Expr) -> Expr:
    if value.is_Atom or (isinstance(value, sympy.exp) and value.exp.is_Rational):
        return value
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
    return sympy.Pow(value, -1, evaluate=not value.is_Add or value.has(sympy.Float))


def _hidden_rational(value: Expr) -> Expr | None:
    """The 3 in log(8)/log(2): guessed from the digits, then confirmed."""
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
    """1 - 1/(1 + e^2) as e^2/(1 + e^2), and then as 1/(1 + e^-2)."""
    if value.is_Pow and value.has(sympy.exp):  # As a probability is, which is short already.
        return
    if not any(part.base.is_Add and part.exp == -1 for part in value.atoms(sympy.Pow)):
        return
    numerator, denominator = value.as_numer_denom()
    numerator = sympy.expand_mul(numerator, deep=False)
    yield numerator / denominator
    if value.is_Add and denominator.is_Add and not numerator.is_Add and not numerator.is_Rational:
        yield reciprocal(sympy.Add(*(term / numerator for term in denominator.args)))
