"""Losses, links and syntax trees in plain Python, which share no code with what they check."""

import math
import statistics
from math import cosh, exp, log

from srmcalc.maths import tree


def sigmoid(score):
    return 1 / (1 + exp(-score))


SETTINGS = {"delta": 2, "tau": 0.9, "power": 1.5}
LOSSES = {
    "squared": lambda y, f: (y - f) ** 2 / 2,
    "absolute": lambda y, f: abs(y - f),
    "logistic01": lambda y, f: -y * log(sigmoid(f)) - (1 - y) * log(sigmoid(-f)),
    "logisticpm1": lambda y, f: log(1 + exp(-y * f)),
    "exponential": lambda y, f: exp(-y * f),
    "hinge": lambda y, f: max(0, 1 - y * f),
    "huber": lambda y, f: (y - f) ** 2 / 2 if abs(y - f) <= 2 else 2 * (abs(y - f) - 1),
    "quantile": lambda y, f: 0.9 * (y - f) if y > f else 0.1 * (f - y),
    "poisson": lambda y, f: exp(f) - y * f,
    "gamma": lambda y, f: y / exp(f) + f,
    "tweedie": lambda y, f: 2 * y * exp(-f / 2) + 2 * exp(f / 2),
    "log(1+exp(-2yF))": lambda y, f: log(1 + exp(-2 * y * f)),
    "max(|y-F| - 1, 0)^2": lambda y, f: max(abs(y - f) - 1, 0) ** 2,
    "sign(y-F)(y-F)": lambda y, f: abs(y - f),
    "2^(F - y) + 2^(y - F)": lambda y, f: 2 ** (f - y) + 2 ** (y - f),
    "sqrt(1 + (y-F)^2)": lambda y, f: (1 + (y - f) ** 2) ** 0.5,
    "log(cosh(y - y_hat))": lambda y, f: log(cosh(y - f)),
    "-y(1 - p)^2*log(p)": lambda y, f: -y * sigmoid(-f) ** 2 * log(sigmoid(f)),
    "y/mu + log1p(mu) + F": lambda y, f: y / exp(f) + log(1 + exp(f)) + f,
    "delta^2*sqrt(1 + ((y - F)/delta)^2)": lambda y, f: 4 * (1 + (y - f) ** 2 / 4) ** 0.5,
    "2(y - F) if y > F, else (F - y)^2": lambda y, f: 2 * (y - f) if y > f else (f - y) ** 2,
}
LINKS = {
    **dict.fromkeys(["logistic01", "logisticpm1"], sigmoid),
    "exponential": lambda f: sigmoid(2 * f),
    **dict.fromkeys(["poisson", "gamma", "tweedie"], exp),
}


def slopes(name, y, score, step=1e-7):
    """-∂ℓ/∂F from each side, the lower first."""
    loss = LOSSES[name]
    return sorted((loss(y, score) - loss(y, score + h)) / h for h in (step, -step))


_FUNCTIONS = {
    **{"log": log, "exp": exp, "sqrt": math.sqrt, "abs": abs, "max": max, "min": min},
    **{"cosh": cosh, "sinh": math.sinh, "tanh": math.tanh, "log1p": math.log1p},
    "sign": lambda x: (x > 0) - (x < 0),
    "median": lambda *values: statistics.median(values),
}
_SIGNS = {"<": float.__lt__, "≤": float.__le__, ">": float.__gt__, "≥": float.__ge__}


def value_of(maths, known):
    """`known` maps trees, such as y or ∂ℓ/∂F, to floats. Raises KeyError for any other name."""
    if maths in known:
        return float(known[maths])
    match maths:
        case tree.Number(digits):
            return float(digits)
        case tree.Name(name):
            return {"e": math.e}[name]
        case tree.Cases((value, condition, otherwise)):
            return value_of(value if value_of(condition, known) else otherwise, known)
    parts = [float(value_of(part, known)) for part in maths.parts]
    match maths:
        case tree.Negative():
            return -parts[0]
        case tree.Sum():
            return sum(parts)
        case tree.Product():
            return math.prod(parts)
        case tree.Quotient():
            return parts[0] / parts[1]
        case tree.Power():
            return parts[0] ** parts[1]
        case tree.Percent():
            return parts[0] / 100
        case tree.Call(_, function):
            return _FUNCTIONS[function](*parts)
        case tree.Relation(_, (sign,)) if sign in _SIGNS:
            return _SIGNS[sign](*parts)
        case tree.Listing((_,)):
            return parts[0]
    raise KeyError(maths)
