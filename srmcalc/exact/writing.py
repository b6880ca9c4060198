"""Values as text. Everything written here is read back by the reader."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

import sympy
from sympy import Expr
from sympy.printing.str import StrPrinter

from srmcalc.exact.measure import Value, approximate, is_decimal, log_size

DEFAULT_DIGITS = 4
READABLE_LENGTH = 40
_FLOAT_FIGURES = 14  # The last figures of a float are noise, which must not decide a half.


class _SympyPrinter(StrPrinter):
    def __init__(self) -> None:
        super().__init__({"order": "none"})  # The default order evaluates every term.

    def _as_ordered_terms(self, expr: Expr, order: str | None = None) -> list[Expr]:
        terms = list(expr.args)
        leader = next((term for term in terms if not term.could_extract_minus_sign()), terms[0])
        terms.remove(leader)
        return [leader, *terms]


class TextbookPrinter(_SympyPrinter):
    """Writes e^2 and 3^(1/3) where SymPy has exp(2) and 3**(1/3)."""

    def doprint(self, expr: Expr) -> str:
        return str(super().doprint(expr)).replace("**", "^")

    def _print_Exp1(self, expr: Expr) -> str:
        return "e"

    def _print_exp(self, expr: Expr) -> str:
        exponent = self._print(expr.args[0])
        return f"e^{exponent}" if exponent.isalnum() else f"e^({exponent})"


@lru_cache(maxsize=10_000)
def sympy_form(value: Expr) -> str:
    return str(_SympyPrinter().doprint(value))


@lru_cache(maxsize=10_000)
def exact_form(value: Expr) -> str:
    return TextbookPrinter().doprint(value)


def is_readable(value: Value) -> bool:
    return not is_decimal(value) and len(exact_form(value)) <= READABLE_LENGTH


def decimal(value: Value, digits: int = DEFAULT_DIGITS) -> str:
    """Rounded to `digits` places, halves away from zero, and to at least three figures."""
    return _rounded(value, digits)[0]


def brief(value: Value, digits: int = DEFAULT_DIGITS) -> str:
    """One form, as a person would write it in a sum: 3/4 and log(3), but 10.2 and not 51/5."""
    if isinstance(value, float) or not is_readable(value):
        return decimal(value, digits)
    exact = exact_form(value)
    if value.is_Rational:
        text, complete = _rounded(value, READABLE_LENGTH)
        if complete and len(text) < len(exact) + (abs(value.p) > value.q or value.q % 10 == 0):
            return text
    return exact


def numeral(value: Expr) -> str:
    """For rates and thresholds, which people write as 0.2 and 2.5 wherever that is exact."""
    text, complete = _rounded(value, READABLE_LENGTH)
    return text if complete else brief(value)


def in_full(value: Value, digits: int = DEFAULT_DIGITS) -> str:
    """The exact form with its decimal: `2`, `1/4 = 0.25`, `log(3) ≈ 1.0986` or `≈ 0.4689`."""
    text, complete = _rounded(value, digits)
    if is_decimal(value) or len(exact_form(value)) > 2 * READABLE_LENGTH:
        return f"≈ {text}"
    exact = exact_form(value)
    return exact if exact == text else f"{exact} {'=' if complete else '≈'} {text}"


def equals(value: Value, digits: int = DEFAULT_DIGITS, by_way_of: str = "") -> str:
    """The end of an equation: `= 1 - 3/4 = 1/4 = 0.25`, or `≈ 0.4689`."""
    text = in_full(value, digits)
    result = text if text.startswith("≈") else f"= {text}"
    adds_nothing = not by_way_of or f"= {by_way_of} " in f"{result} "
    return result if adds_nothing else f"= {by_way_of} {result}"


def _rounded(value: Value, digits: int) -> tuple[str, bool]:
    """The decimal text, and whether it holds the whole value."""
    if isinstance(value, float):
        number = Fraction(f"{value:.{_FLOAT_FIGURES}g}")
    elif is_decimal(value):
        number = Fraction(str(sympy.Rational(approximate(value)).evalf(_FLOAT_FIGURES)))
    else:
        number = approximate(value, digits + 30)
    if not number:
        return "0", True
    exponent = math.floor(log_size(number))
    scientific = not -7 < exponent < 15
    places = max(digits - 1, 2) - exponent if scientific else max(digits, 2 - exponent)
    scaled = abs(number) * Fraction(10) ** places
    units = math.floor(scaled + Fraction(1, 2))
    complete = units == scaled and (is_decimal(value) or bool(sympy.S(value).is_Rational))
    while complete and units % 10 == 0:
        units, places = units // 10, places - 1
    text = format(Decimal(f"{units}e{-places}"), "e" if scientific else "f")
    return "-" * (number < 0) + text, complete
