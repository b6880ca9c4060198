"""Working out a syntax tree with any kind of number. Nothing is ever evaluated as Python."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from operator import itemgetter, mul, neg
from typing import Any

from srmcalc.errors import InputError
from srmcalc.maths.parser import maths
from srmcalc.maths.tree import (
    Call,
    Cases,
    E,
    Maths,
    Name,
    Negative,
    Number,
    Percent,
    Power,
    Product,
    Quotient,
    Relation,
    Slot,
    Sum,
    negative,
)

# By name: number, add, multiply, power, exp, log, abs, sign, max, min, and choose, which gives its
# second operand where its first is positive, and otherwise its third. Divide is optional.
Operations = Mapping[str, Callable[..., Any]]

# For a kind of number that has no operation of its own for them.
_DEFINITIONS = {
    "sqrt": "u^(1/2)",
    "log1p": "log(1 + u)",
    "sigmoid": "1/(1 + e^-u)",
    "cosh": "(e^u + e^-u)/2",
    "sinh": "(e^u - e^-u)/2",
    "tanh": "2/(1 + e^(-2u)) - 1",
}


# Without NumPy, which a lone residual does not load.
IN_FLOATS: Operations = {
    "number": float,
    "add": lambda *terms: math.fsum(terms),
    "multiply": mul,
    "power": math.pow,
    "exp": math.exp,
    "log": math.log,
    "abs": abs,
    "sign": lambda value: (value > 0) - (value < 0),
    "max": max,
    "min": min,
    "median": lambda *ordered: (ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2,
    "choose": lambda test, above, otherwise: above if test > 0 else otherwise,
}

Names = Mapping[str, Any]
Compiled = Callable[[Names], Any]


def evaluate(tree: Maths, names: Names, using: Operations) -> Any:
    return compiled(tree, using)(names)


def compiled(tree: Maths, using: Operations) -> Compiled:
    """A function from the values of a tree's names to its own value.

    An error points at the smallest part of the tree that causes it.
    """
    match tree:
        case Name(name) | Slot(name) if tree != E:
            return itemgetter(name)
    operation, operands = _operation(tree, using)
    parts = [compiled(operand, using) for operand in operands]

    def value(names: Names) -> Any:
        try:
            values = []
            for part in parts:  # A comprehension would take longer than most operations do.
                values.append(part(names))
            return operation(*values)
        except InputError as error:
            error.span = error.span or tree.span
            raise

    return value


def _operation(tree: Maths, using: Operations) -> tuple[Callable[..., Any], Sequence[Maths]]:
    """What is done at the top of a tree, and the parts that it is done to."""

    def by_a_power(top: Any, bottom: Any) -> Any:
        return using["multiply"](top, using["power"](bottom, -using["number"]("1")))

    quotient = using.get("divide", by_a_power)
    match tree:
        case Number(digits):
            return partial(using["number"], digits), ()
        case Name():
            return using["exp"], [Number("1")]
        case Negative(parts):
            return neg, parts
        case Sum(terms):
            return using["add"], terms
        case Product(factors):
            return lambda *values: reduce(using["multiply"], values), factors
        case Quotient(parts):
            return quotient, parts
        case Percent((part,)):
            return quotient, [part, Number("100")]
        case Power((base, exponent)):
            return (using["exp"], [exponent]) if base == E else (using["power"], tree.parts)
        case Call((_, _), "log"):
            return lambda *pair: quotient(*map(using["log"], pair)), tree.parts
        case Call(arguments, function):
            return using.get(function) or partial(_defined, function, using), arguments
        case Cases():
            return using["choose"], as_choice(tree)
    raise InputError("one value is expected here, with no = or < in it.", span=tree.span)


def _defined(function: str, using: Operations, argument: Any) -> Any:
    try:
        return evaluate(maths(_DEFINITIONS[function]), {"u": argument}, using)
    except InputError as error:
        error.span = None  # It would point into the definition, and not at what was typed.
        raise


def as_choice(cases: Cases) -> tuple[Maths, Maths, Maths]:
    """A test, the value where it is positive, and the value where it is not."""
    value, condition, otherwise = cases.parts
    match condition:
        case Relation((larger, smaller), (">",)) | Relation((smaller, larger), ("<",)):
            return Sum((larger, negative(smaller))), value, otherwise
        case Relation((larger, smaller), ("≤",)) | Relation((smaller, larger), ("≥",)):
            return Sum((larger, negative(smaller))), otherwise, value
        case Relation((left, right), ("=",)):
            return Call((Sum((left, negative(right))),), "abs"), otherwise, value
    raise InputError("a condition compares two things, as y > F does.", span=condition.span)
