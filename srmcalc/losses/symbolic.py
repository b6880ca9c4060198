"""Formulas in y and F as SymPy expressions, and their one-sided derivatives.

The functions here are inert: they know their derivative and nothing else. So SymPy cannot hide a
corner or start unbounded work while a formula is built, and one tree can be evaluated with exact
numbers, long decimals or NumPy arrays.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial, reduce
from typing import Any

import sympy
from msgspec import Struct
from sympy import Expr

from srmcalc.maths import operations
from srmcalc.maths import tree as syntax
from srmcalc.maths.evaluation import evaluate
from srmcalc.maths.tree import Call, Cases, E, Maths, Number, Relation
from srmcalc.maths.writing import power_of, tree_of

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


class Defined(sympy.Function):
    """A function that is worked out from its definition, but keeps its name in a derivation."""

    def definition(self) -> Expr:
        raise NotImplementedError


class Cosh(Defined):
    def definition(self) -> Expr:
        return (Exp(self.args[0]) + Exp(-self.args[0])) / 2

    def fdiff(self, argindex: int = 1) -> Expr:
        return Sinh(self.args[0])


class Sinh(Defined):
    def definition(self) -> Expr:
        return (Exp(self.args[0]) - Exp(-self.args[0])) / 2

    def fdiff(self, argindex: int = 1) -> Expr:
        return Cosh(self.args[0])


class Tanh(Defined):
    def definition(self) -> Expr:
        return 2 * Sigmoid(2 * self.args[0]) - 1

    def fdiff(self, argindex: int = 1) -> Expr:
        return 1 - self**2


class LogCosh(Defined):
    """log(cosh(u)). Kept whole, since cosh overflows a float long before its log does."""

    def definition(self) -> Expr:
        return Softplus(2 * self.args[0]) - self.args[0] - sympy.log(2)

    def fdiff(self, argindex: int = 1) -> Expr:
        return Tanh(self.args[0])


class Branch(sympy.Function):
    """A choice (test, drift, above, below): `above` where test > 0 and `below` where test < 0.

    Where the test is zero, `drift` gives the sign that it takes on the chosen SIDE of F.
    """

    def _eval_derivative(self, symbol: Expr) -> Expr:
        test, drift, above, below = self.args
        return Branch(test, drift, above.diff(symbol), below.diff(symbol))


def symbolic(formula: Maths, names: Mapping[str, Expr]) -> Expr:
    return evaluate(formula, {"y": Y, "F": F, **names}, _SYMBOLIC)


def fold(formula: Expr, values: Mapping[Expr, Any], using: Mapping[str, Callable]) -> Any:
    """Work out a formula with one kind of number. `using` maps a node's name to its operation."""
    return _Fold(dict(values), using)(formula)


class _Fold(Struct):
    """Works out each node of a formula once. A closure would be a cycle, and hold its arrays."""

    known: dict[Expr, Any]
    using: Mapping[str, Callable]

    def __call__(self, node: Expr) -> Any:
        if (value := self.known.get(node)) is None:
            if isinstance(node, Branch):
                value = self.using["branch"](self, *node.args)
            elif isinstance(node, Defined):
                value = self(node.definition())
            elif _is_plain_number(node):
                value = self.using["constant"](node)
            else:
                value = self.using[_NODE_NAMES[type(node)]](*map(self, node.args))
            self.known[node] = value
        return value


def choose_branch(
    sign_of: Callable[[Any], int],
    value_of: Callable,
    test: Expr,
    drift: Expr,
    above: Expr,
    below: Expr,
) -> Any:
    """Evaluate a Branch at one point, touching only the side that applies."""
    if lean := sign_of(value_of(test)) or sign_of(value_of(drift)):
        return value_of(above if lean > 0 else below)
    return (value_of(above) + value_of(below)) / 2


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
    """Whether a node is a number with no inert function left to work out, as Log(2) has."""
    return not node.free_symbols and not node.has(
        Exp, Log, Power, Sigmoid, Softplus, Branch, Defined
    )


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
    if isinstance(value, Cosh):
        return LogCosh(value.args[0])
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
    "choose": _branch,
}
_SYMBOLIC: dict[str, Any] = {
    **{name: partial(_build, name, node) for name, node in _NODES.items()},
    **{"number": operations.number, "cosh": Cosh, "sinh": Sinh, "tanh": Tanh},
}


@tree_of.register(Exp)
def _written_exp(node: Expr) -> Maths:
    return syntax.Power((E, tree_of(node.args[0])))


@tree_of.register(Power)
def _written_power(node: Expr) -> Maths:
    base, exponent = node.args
    if exponent.is_Rational and exponent.is_negative:
        return syntax.Quotient((Number("1"), power_of(base, -exponent)))
    return power_of(base, exponent)


@tree_of.register(Sigmoid)
def _written_sigmoid(node: Expr) -> Maths:
    return tree_of(1 / (1 + Exp(-node.args[0])))


@tree_of.register(Softplus)
def _written_softplus(node: Expr) -> Maths:
    return tree_of(Log(1 + Exp(node.args[0])))


@tree_of.register(LogCosh)
def _written_log_cosh(node: Expr) -> Maths:
    return tree_of(Log(Cosh(node.args[0])))


@tree_of.register(Branch)
def _written_branch(node: Expr) -> Maths:
    test, _, above, below = node.args
    if above == -below == test:
        return Call((tree_of(test),), "abs")
    if above == -below:
        return tree_of(above * sympy.Function("sign")(test))
    is_positive = Relation((tree_of(test), Number("0")), (">",))
    return Cases((tree_of(above), is_positive, tree_of(below)))
