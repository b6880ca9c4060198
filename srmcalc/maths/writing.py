"""Values as a textbook writes them, exact or rounded, and as JSON. The reader reads them back."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, singledispatch
from typing import Any

import sympy
from msgspec import Struct
from msgspec.structs import replace
from sympy import Expr
from sympy.printing.str import StrPrinter

from srmcalc.maths.measure import Value, approximate, as_float, is_decimal, log_size
from srmcalc.maths.printing import as_text
from srmcalc.maths.tree import (
    BLANK,
    Call,
    E,
    Juxtaposition,
    Maths,
    Name,
    Number,
    Power,
    Quotient,
    Relation,
    Sum,
    equation,
    is_rounded,
    negative,
    rewrite,
    subtrees,
)


@lru_cache(maxsize=10_000)
def exact_form(value: Expr) -> str:
    return as_text(exact_tree(value))


@lru_cache(maxsize=10_000)
def exact_tree(value: Expr) -> Maths:
    return tree_of(value)


@lru_cache(maxsize=10_000)
def sympy_form(value: Expr) -> str:
    """The value as text that both srmcalc and SymPy read, for JSON."""
    return str(value) if value.is_Integer else str(_SYMPY_PRINTER.doprint(value))


@singledispatch
def tree_of(expression: Expr) -> Maths:
    if expression is sympy.E:
        return E
    if expression.is_Symbol:
        return Name(expression.name)
    if expression.is_Add:
        return Sum(tuple(map(_term, _positive_term_first(expression))))
    if expression.is_Number and _has_a_minus(expression):
        return negative(tree_of(-expression))
    if expression.is_Integer or expression.is_Float:
        return Number(str(expression))
    if expression.is_Rational or expression.is_Mul or _is_a_reciprocal(expression):
        return _product(expression)
    if isinstance(expression, sympy.exp):
        return Power((E, tree_of(expression.exp)))
    if expression.is_Pow:
        return power_of(expression.base, expression.exp)
    return Call(tuple(map(tree_of, expression.args)), type(expression).__name__.lower())


def power_of(base: Expr, exponent: Expr) -> Maths:
    if exponent == sympy.S.Half:
        return Call((tree_of(base),), "sqrt")
    return Power((tree_of(base), tree_of(exponent)))


def _positive_term_first(total: Expr) -> list[Expr]:
    """A sum's terms with a positive one first: 1 - log(3), and not -log(3) + 1."""
    terms = list(total.args)
    leader = next((term for term in terms if not _has_a_minus(term)), terms[0])
    terms.remove(leader)
    return [leader, *terms]


def _term(term: Expr) -> Maths:
    return negative(tree_of(-term)) if _has_a_minus(term) else tree_of(term)


def _has_a_minus(term: Expr) -> bool:
    """Whether its coefficient is negative. SymPy's `is_negative` takes far longer to say."""
    coefficient, _ = term.as_coeff_Mul()
    return bool(coefficient.p < 0 if coefficient.is_Rational else coefficient < 0)


def _is_a_reciprocal(factor: Expr) -> bool:
    return bool(factor.is_Pow and factor.exp.is_Rational and factor.exp.p < 0)


def _product(product: Expr) -> Maths:
    coefficient, factors = product.as_coeff_mul(rational=True)
    above = [tree_of(factor) for factor in _in_order(factors) if not _is_a_reciprocal(factor)]
    below = [
        tree_of(factor.base) if factor.exp == -1 else power_of(factor.base, -factor.exp)
        for factor in _in_order(factors)
        if _is_a_reciprocal(factor)
    ]
    tree = _juxtaposed(abs(coefficient.p), above)
    if below or coefficient.q != 1:
        tree = Quotient((tree, _juxtaposed(coefficient.q, below)))
    return negative(tree) if coefficient.p < 0 else tree


def _in_order(factors: Iterable[Expr]) -> list[Expr]:
    """Factors in written order: letters first, with y before F, and functions last."""
    return sorted(
        factors, key=lambda f: (not f.is_Symbol, f.is_Function, f.is_Symbol and f.name == "F")
    )


def _juxtaposed(coefficient: int, factors: list[Maths]) -> Maths:
    if coefficient != 1 or not factors:
        factors = [Number(str(coefficient)), *factors]
    return Juxtaposition(tuple(factors)) if len(factors) > 1 else factors[0]


class _SympyPrinter(StrPrinter):
    def __init__(self) -> None:
        super().__init__({"order": "none"})  # The default order evaluates every term.

    def _as_ordered_terms(self, expr: Expr, order: str | None = None) -> list[Expr]:
        return _positive_term_first(expr)


_SYMPY_PRINTER = _SympyPrinter()


DEFAULT_DIGITS = 4
READABLE_LENGTH = 40

_FLOAT_DIGITS = 14  # The last digits of a float are noise, which must not decide a half.
_MOST_PLACES_IN_FULL = 8  # A decimal that ends sooner than this is not rounded.
_LONGEST_IN_A_TABLE = 17
_MOST_DIGITS_IN_A_FRACTION = 4  # A reader can tell the size of 13/12, but not of 121/360.

Json = dict[str, Any]


class NumberStyle(Struct, frozen=True):
    """How one problem's numbers are written. Thirds and logs stay exact in any style."""

    digits: int = DEFAULT_DIGITS
    fractions: bool = False  # Whether a quarter is 1/4, or 0.25.
    longest: int = 2 * READABLE_LENGTH  # An exact form that is longer gives way to its decimal.

    @classmethod
    def following(cls, typed: Iterable[str]) -> "NumberStyle":
        """The style of what was typed: fractions if it has fractions or logs, and no decimal."""
        text = " ".join(typed)
        has_decimals = re.search(r"[.%;]", text)
        return cls(fractions=bool(re.search(r"/|[¼-¾⅐-⅞]|frac|log|ln", text)) and not has_decimals)

    def to(self, digits: int) -> "NumberStyle":
        return NumberStyle(digits, self.fractions, self.longest)

    @property
    def compact(self) -> "NumberStyle":
        """This style with only short exact forms, for a table or a long calculation."""
        return NumberStyle(self.digits, self.fractions, min(self.longest, _LONGEST_IN_A_TABLE))

    @property
    def in_decimals(self) -> "NumberStyle":
        return NumberStyle(self.digits, fractions=False, longest=0)

    def shared_by(self, values: Iterable[Value]) -> "NumberStyle":
        """The style for one calculation or table, whose numbers are all exact or all decimals.

        Beside a third, 0.5 is written 1/2. Beside a rounded number, a third is written 0.3333.
        """
        distinct = set(values)
        if not any(map(is_decimal, distinct)):
            for style in (self, replace(self, fractions=True)):
                if _are_of_one_kind(list(map(style.short, distinct))):
                    return style
        return self.in_decimals

    @property
    def as_in_the_exam(self) -> "NumberStyle":
        """This style with a decimal for all but the simplest exact forms, such as 5/7."""
        longest = len("log(3)") if self.fractions else len("1/3")
        return NumberStyle(self.digits, self.fractions, longest)

    def rounded(self, value: Value) -> Maths:
        """The value to `digits` places and three significant digits, halves away from zero."""
        return _rounded(value, self.digits)

    def short(self, value: Value) -> Maths:
        """One form, as a person would write it in a calculation: 0.8, 1/3 or log(3).

        A long fraction or a power of e is written as its decimal, whose size can be seen.
        """
        return _short(self, value)

    def as_given(self, value: Value) -> Maths:
        """A number that a question states, which is exact if that is at all readable."""
        return self._exactly(value, READABLE_LENGTH) or self.rounded(value)

    def in_a_table(self, value: Value) -> Maths:
        """A result in a table: as in `full`, but a decimal that stands alone needs no ≈."""
        return self.full(value) if self._exactly(value, self.longest) else self.rounded(value)

    def full(self, value: Value) -> Maths:
        """The exact form with its decimal: `2`, `1/4 = 0.25`, `log(3) ≈ 1.0986` or `≈ 0.4689`."""
        exact, decimal = self._exactly(value, self.longest), self.rounded(value)
        if not exact:
            return Relation((BLANK, decimal), ("≈",))
        is_a_decimal = not self._needs_a_bar(value)
        return exact if is_a_decimal else equation(exact, decimal)

    def _needs_a_bar(self, value: Expr) -> bool:
        if value.is_Integer:
            return len(str(abs(value.p))) > READABLE_LENGTH
        if value.is_Rational and value.q >= 100 and 1000 % value.q == 0:
            return False  # Nobody writes 0.73 as 73/100.
        return self.fractions or not value.is_Rational or not _ends(value.q)

    def _exactly(self, value: Value, longest: int) -> Maths | None:
        if is_decimal(value):
            return None
        assert not isinstance(value, float)
        if self._needs_a_bar(value):
            if len(exact_form(value)) > longest:
                return None
            return (
                exact_tree(value) if self.fractions else rewrite(exact_tree(value), _as_a_decimal)
            )
        if value.is_Integer:
            return exact_tree(value)
        decimal = _rounded(value, max(self.digits, _MOST_PLACES_IN_FULL))
        return None if is_rounded(decimal) else decimal


OF_COUNTS = NumberStyle(fractions=True, longest=13)  # A longer entropy is clearer as a decimal.
_EXACTLY = NumberStyle(digits=READABLE_LENGTH)


@lru_cache(maxsize=10_000, typed=True)
def _short(style: NumberStyle, value: Value) -> Maths:
    exact = style._exactly(value, min(style.longest, READABLE_LENGTH))
    if not exact or any(map(_hides_its_size, subtrees(exact))):
        return style.rounded(value)
    return exact


def _hides_its_size(part: Maths) -> bool:
    match part:
        case Quotient((Number(top), Number(bottom))):
            return len(top + bottom) > _MOST_DIGITS_IN_A_FRACTION
    return part == E


def _are_of_one_kind(numbers: list[Maths]) -> bool:
    """Whether the numbers are all exact, and do not mix fractions with decimal points."""
    parts = [part for number in numbers for part in subtrees(number)]
    in_a_log = [x for part in parts if isinstance(part, Call) for x in subtrees(part)]
    has_a_bar = any(isinstance(part, Quotient) and part not in in_a_log for part in parts)
    has_a_point = any(isinstance(part, Number) and "." in part.digits for part in parts)
    return not (any(map(is_rounded, numbers)) or (has_a_bar and has_a_point))


def is_readable(value: Value) -> bool:
    return not is_decimal(value) and len(exact_form(value)) <= READABLE_LENGTH


@lru_cache(maxsize=1_000, typed=True)
def setting(value: Value) -> Maths:
    """Write a rate or threshold as a decimal, such as 0.2 or 2.5, wherever that is exact."""
    exact = _EXACTLY.as_given(value)
    return NumberStyle().rounded(value) if is_rounded(exact) or is_decimal(value) else exact


def brief(value: Value) -> str:
    """The value as short text, for a message or a rule such as x < 2.5."""
    return as_text(setting(value))


def decimal(value: Value, digits: int = DEFAULT_DIGITS) -> str:
    return as_text(_rounded(value, digits))


def value_json(value: Value) -> Json:
    number = as_float(value) + 0.0  # Adding zero turns -0.0 into 0.0.
    return {
        "exact": None if is_decimal(value) else sympy_form(value),
        "value": number if math.isfinite(number) else None,
    }


def answer_json(value: Value | str | None) -> Json | str | None:
    return value if value is None or isinstance(value, str) else value_json(value)


def _ends(denominator: int) -> bool:
    """Whether a fraction's decimal comes to an end."""
    return 10 ** denominator.bit_length() % denominator == 0


def _as_a_decimal(tree: Maths) -> Maths | None:
    """A fraction as its decimal, if that is short: F = 0.8 gives e^-0.8, and not e^(-4/5)."""
    match tree:
        case Quotient((Number(top), Number(bottom))) if 10**_MOST_PLACES_IN_FULL % int(bottom) == 0:
            return _rounded(sympy.Rational(int(top), int(bottom)), _MOST_PLACES_IN_FULL)
    return None


@lru_cache(maxsize=10_000, typed=True)
def _rounded(value: Value, digits: int) -> Maths:
    if isinstance(value, float):
        number = Fraction(f"{value:.{_FLOAT_DIGITS}g}")
    elif is_decimal(value):
        number = Fraction(str(sympy.Rational(approximate(value)).evalf(_FLOAT_DIGITS)))
    else:
        number = approximate(value, digits + 30)
    if not number:
        return Number("0")
    exponent = math.floor(log_size(number))
    scientific = not -7 < exponent < 15
    places = max(digits - 1, 2) - exponent if scientific else max(digits, 2 - exponent)
    top = abs(number.numerator) * 10 ** max(places, 0)
    bottom = number.denominator * 10 ** max(-places, 0)
    units = (2 * top + bottom) // (2 * bottom)  # The nearest whole number to top/bottom.
    complete = top % bottom == 0 and (is_decimal(value) or bool(sympy.S(value).is_Rational))
    while complete and units % 10 == 0:
        units, places = units // 10, places - 1
    size = Number(format(Decimal(f"{units}e{-places}"), "e" if scientific else "f"), not complete)
    return negative(size) if number < 0 else size
