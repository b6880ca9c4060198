"""A formula as NumPy code, for a script's own objective. Only known names and numbers reach it."""

from srmcalc.maths.evaluation import as_choice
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
    Sum,
)

NAMES = {"δ": "delta", "τ": "tau", "ρ": "rho"}
_FUNCTIONS = {"max": "maximum", "min": "minimum"}


def as_numpy(tree: Maths) -> str:
    match tree:
        case Number(digits):
            return repr(float(digits)).removesuffix(".0")
        case Name(name):
            return "np.e" if tree == E else NAMES.get(name, name)
        case Negative((part,)):
            return f"-{_enclosed(part)}"
        case Sum((first, *others)):
            return as_numpy(first) + "".join(map(_term, others))
        case Product(factors):
            return " * ".join(map(_enclosed, factors))
        case Quotient((top, bottom)):
            return f"{_enclosed(top)} / {_enclosed(bottom)}"
        case Percent((part,)):
            return f"{_enclosed(part)} / 100"
        case Power((base, exponent)) if base == E:
            return f"np.exp({as_numpy(exponent)})"
        case Power((base, exponent)):
            return f"{_atom(base)} ** {_atom(exponent)}"
        case Call((value, base), "log"):
            return f"(np.log({as_numpy(value)}) / np.log({as_numpy(base)}))"
        case Call((value,), "sigmoid"):
            return f"(1 / (1 + np.exp(-{_atom(value)})))"
        case Call((first, second, *others), function) if others:
            return as_numpy(Call((Call((first, second), function), *others), function))
        case Call(arguments, function):
            return f"np.{_FUNCTIONS.get(function, function)}({', '.join(map(as_numpy, arguments))})"
    assert isinstance(tree, Cases)
    test, above, otherwise = map(as_numpy, as_choice(tree))
    return f"np.where({test} > 0, {above}, {otherwise})"


def _term(term: Maths) -> str:
    sign, size = ("-", term.parts[0]) if isinstance(term, Negative) else ("+", term)
    return f" {sign} {_atom(size) if isinstance(size, Sum | Negative) else as_numpy(size)}"


def _enclosed(tree: Maths) -> str:
    return as_numpy(tree) if isinstance(tree, Power) else _atom(tree)


def _atom(tree: Maths) -> str:
    is_an_atom = isinstance(tree, Number | Name | Call | Cases)
    return as_numpy(tree) if is_an_atom else f"({as_numpy(tree)})"
