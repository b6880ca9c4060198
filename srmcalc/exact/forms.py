"""A SymPy expression as a syntax tree, arranged as a textbook would, and as SymPy's own text."""

from collections.abc import Iterable
from functools import lru_cache, singledispatch

import sympy
from sympy import Expr
from sympy.printing.str import StrPrinter

from srmcalc.notation.printing import as_text
from srmcalc.notation.tree import (
    Call,
    E,
    Juxtaposition,
    Maths,
    Name,
    Number,
    Power,
    Quotient,
    Sum,
    negative,
)


@lru_cache(maxsize=10_000)
def exact_form(value: Expr) -> str:
    return as_text(exact_tree(value))


@lru_cache(maxsize=10_000)
def exact_tree(value: Expr) -> Maths:
    return tree_of(value)


@lru_cache(maxsize=10_000)
def sympy_form(value: Expr) -> str:
    """For JSON. Both srmcalc and SymPy read it."""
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
    """1 - log(3), and not -log(3) + 1."""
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
    """Letters come first, and y before F. Functions come last."""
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
