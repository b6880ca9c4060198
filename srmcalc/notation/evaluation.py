"""Working out a syntax tree with any kind of number. Nothing is ever evaluated as Python."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

from srmcalc.errors import InputError
from srmcalc.notation.parser import maths
from srmcalc.notation.tree import (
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
# second operand where its first is positive, and otherwise its third.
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


def evaluate(tree: Maths, names: Mapping[str, Any], using: Operations) -> Any:
    """An error points at the smallest part of the tree that causes it."""
    try:
        return _value(tree, names, using)
    except InputError as error:
        error.span = error.span or tree.span
        raise


def _value(tree: Maths, names: Mapping[str, Any], using: Operations) -> Any:
    def of(part: Maths) -> Any:
        return evaluate(part, names, using)

    def quotient(top: Any, bottom: Any) -> Any:
        return using["multiply"](top, using["power"](bottom, -using["number"]("1")))

    match tree:
        case Number(digits):
            return using["number"](digits)
        case Name("e"):
            return using["exp"](using["number"]("1"))
        case Name(name) | Slot(name):
            return names[name]
        case Negative((part,)):
            return -of(part)
        case Sum(terms):
            return using["add"](*map(of, terms))
        case Product(factors):
            return reduce(using["multiply"], map(of, factors))
        case Quotient((top, bottom)):
            return quotient(of(top), of(bottom))
        case Percent((part,)):
            return quotient(of(part), using["number"]("100"))
        case Power((base, exponent)) if base == E:
            return using["exp"](of(exponent))
        case Power((base, exponent)):
            return using["power"](of(base), of(exponent))
        case Call((number, base), "log"):
            return quotient(using["log"](of(number)), using["log"](of(base)))
        case Call(arguments, function) if function in using:
            return using[function](*map(of, arguments))
        case Call((argument,), function):
            return _defined(function, of(argument), using)
        case Cases():
            return using["choose"](*map(of, as_choice(tree)))
    raise InputError("one value is expected here, with no = or < in it.")


def _defined(function: str, argument: Any, using: Operations) -> Any:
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
