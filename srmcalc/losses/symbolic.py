"""Formulas in y and F as SymPy expressions, and their one-sided derivatives.

The functions here are inert: they know their derivative and nothing else. So SymPy cannot hide a
corner or start unbounded work while a formula is built, and one tree can be evaluated with exact
numbers, long decimals or NumPy arrays.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial, reduce
from typing import Any

import sympy
from sympy import Expr

from srmcalc.exact import operations
from srmcalc.exact.reader import read_expression
from srmcalc.exact.writing import TextbookPrinter

Y, F = sympy.symbols("y F")
SIDE = sympy.Symbol("side")  # +1 just above F, and -1 just below it.

_LARGEST_EXPANDED_POWER = 100


class Exp(sympy.Function):
    def fdiff(self, argindex: int = 1) -> Expr:
        return self


class Log(sympy.Function):
    def fdiff(self, argindex: int = 1) -> Expr:
        return 1 / self.args[0]


class Power(sympy.Function):
    def fdiff(self, argindex: int = 1) -> Expr:
        base, exponent = self.args
        return exponent * Power(base, exponent - 1) if argindex == 1 else self * Log(base)


class Sigmoid(sympy.Function):
    """1/(1 + e^-u). Kept whole, like Softplus, so that floats neither overflow nor cancel."""

    def fdiff(self, argindex: int = 1) -> Expr:
        return self * Sigmoid(-self.args[0])


class Softplus(sympy.Function):
    """log(1 + e^u)."""

    def fdiff(self, argindex: int = 1) -> Expr:
        return Sigmoid(self.args[0])


class Branch(sympy.Function):
    """(test, drift, above, below): `above` where test > 0 and `below` where test < 0.

    Where the test is zero, `drift` gives the sign that it takes on the chosen SIDE of F.
    """

    def _eval_derivative(self, symbol: Expr) -> Expr:
        test, drift, above, below = self.args
        return Branch(test, drift, above.diff(symbol), below.diff(symbol))


def read_formula(text: str, names: Mapping[str, Expr]) -> Expr:
    return read_expression(text, {"y": Y, "F": F, **names}, _SYMBOLIC)


def evaluate(formula: Expr, values: Mapping[Expr, Any], using: Mapping[str, Callable]) -> Any:
    """Fold a formula with one kind of number. `using` maps a node's name to its operation."""
    return _Fold(dict(values), using)(formula)


@dataclass
class _Fold:
    """A class, as a recursive closure would be a cycle, and hold its arrays until a collection."""

    known: dict[Expr, Any]
    using: Mapping[str, Callable]

    def __call__(self, node: Expr) -> Any:
        if node not in self.known:
            if isinstance(node, Branch):
                value = self.using["branch"](self, *node.args)
            elif _is_plain_number(node):
                value = self.using["constant"](node)
            else:
                value = self.using[_NODE_NAMES[type(node)]](*map(self, node.args))
            self.known[node] = value
        return self.known[node]


def choose_branch(
    sign_of: Callable[[Any], int], fold: Callable, test: Expr, drift: Expr, above: Expr, below: Expr
) -> Any:
    """Evaluate a Branch at one point, touching only the side that applies."""
    if lean := sign_of(fold(test)) or sign_of(fold(drift)):
        return fold(above if lean > 0 else below)
    return (fold(above) + fold(below)) / 2


def formula_text(formula: Expr) -> str:
    return _FormulaPrinter().doprint(formula)


_NODE_NAMES = {
    sympy.Add: "add",
    sympy.Mul: "multiply",
    sympy.Pow: "power",
    Power: "power",
    Exp: "exp",
    Log: "log",
    Sigmoid: "sigmoid",
    Softplus: "softplus",
}


@lru_cache(maxsize=5_000)
def _is_plain_number(node: Expr) -> bool:
    """The Log(2) in the derivative of 2^F has no symbol, but is still to be worked out."""
    return not node.free_symbols and not node.has(Exp, Log, Power, Sigmoid, Softplus, Branch)


def _added_to_one(value: Expr) -> Expr:
    rest = value - 1
    return rest if value.is_Add and not rest.is_Add else sympy.S.Zero


def _add(*terms: Expr) -> Expr:
    total = sympy.Add(*terms)
    rest = -_added_to_one(total)
    return Sigmoid(-rest.args[0]) if isinstance(rest, Sigmoid) else total


def _log(value: Expr) -> Expr:
    if isinstance(value, Exp):
        return value.args[0]
    if isinstance(value, Sigmoid):
        return -Softplus(-value.args[0])
    rest = _added_to_one(value)
    return Softplus(rest.args[0]) if isinstance(rest, Exp) else Log(value)


def _power(base: Expr, exponent: Expr) -> Expr:
    if base is sympy.E:
        return Exp(exponent)
    if isinstance(base, Exp):
        return Exp(base.args[0] * exponent)
    if exponent == -1 and isinstance(rest := _added_to_one(base), Exp):
        return Sigmoid(-rest.args[0])
    if exponent.is_Integer and abs(exponent) <= _LARGEST_EXPANDED_POWER:
        return base**exponent
    if exponent == sympy.S.Half and base.is_Pow and base.exp == 2:
        return _abs(base.base)
    return Power(base, exponent)


def _branch(test: Expr, above: Expr, below: Expr) -> Expr:
    return Branch(test, SIDE * test.diff(F), above, below)


def _abs(value: Expr) -> Expr:
    return _branch(value, value, -value)


def _build(name: str, node: Callable[..., Expr], *operands: Expr) -> Expr:
    if not all(map(_is_plain_number, operands)):
        return operations.check_digits(node(*operands))
    return operations.BY_NAME[name](*operands)


_NODES: dict[str, Callable[..., Expr]] = {
    "add": _add,
    "multiply": sympy.Mul,
    "power": _power,
    "exp": Exp,
    "log": _log,
    "abs": _abs,
    "sign": lambda value: _branch(value, sympy.S.One, sympy.S.NegativeOne),
    "max": lambda *values: reduce(lambda a, b: _branch(a - b, a, b), values),
    "min": lambda *values: reduce(lambda a, b: _branch(a - b, b, a), values),
}
_SYMBOLIC = {name: partial(_build, name, node) for name, node in _NODES.items()}


class _FormulaPrinter(TextbookPrinter):
    _print_Exp = TextbookPrinter._print_exp

    def _print_Log(self, node: Expr) -> str:
        return f"log({self._print(node.args[0])})"

    def _print_Power(self, node: Expr) -> str:
        return str(self._print(sympy.Pow(*node.args, evaluate=False)))

    def _print_Sigmoid(self, node: Expr) -> str:
        return f"(1/(1 + {self._print(Exp(-node.args[0]))}))"

    def _print_Softplus(self, node: Expr) -> str:
        return f"log(1 + {self._print(Exp(node.args[0]))})"

    def _print_Branch(self, node: Expr) -> str:
        test, _, above, below = node.args
        if above == -below == test:
            return f"abs({self._print(test)})"
        return f"({self._print(above)} if {self._print(test)} > 0, else {self._print(below)})"
