"""A loss's formulas on NumPy arrays of floats."""

import math
from collections.abc import Callable

import numpy as np
from sympy import Expr

from srmcalc.exact.measure import as_float
from srmcalc.losses.symbolic import SIDE, F, Y, evaluate

# Floats that agree to this share of their size are equal: the difference is rounding noise.
NOISE = 1e-12


def array_value(formula: Expr, y: np.ndarray, scores: np.ndarray, side: int = 0) -> np.ndarray:
    """NaN or infinite wherever the formula is undefined or overflows."""
    with np.errstate(all="ignore"):
        values = evaluate(formula, {Y: y, F: scores, SIDE: float(side)}, _ON_ARRAYS)
    return np.broadcast_to(values, scores.shape)


def _branch(fold: Callable, test: Expr, drift: Expr, above: Expr, below: Expr) -> np.ndarray:
    size = sum(np.abs(fold(term)) for term in test.args) if test.is_Add else 0
    lean = np.where(np.abs(fold(test)) > NOISE * size, fold(test), fold(drift))
    level = (fold(above) + fold(below)) / 2
    return np.where(lean > 0, fold(above), np.where(lean < 0, fold(below), level))


_ON_ARRAYS: dict[str, Callable] = {
    "constant": as_float,
    "add": lambda *terms: sum(terms),
    "multiply": lambda *factors: math.prod(factors),
    "power": np.power,
    "exp": np.exp,
    "log": np.log,
    "sigmoid": lambda value: 1 / (1 + np.exp(-value)),
    "softplus": lambda value: np.logaddexp(0, value),
    "branch": _branch,
}
