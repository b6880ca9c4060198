"""A loss's formulas on NumPy arrays of floats."""

import math
from collections.abc import Callable

import numpy as np
from sympy import Expr

from srmcalc.losses.record import Corner, Loss
from srmcalc.losses.symbolic import SIDE, F, Y, fold
from srmcalc.maths.measure import as_float
from srmcalc.working.arithmetic import NOISE


def array_value(formula: Expr, y: np.ndarray, scores: np.ndarray, side: int = 0) -> np.ndarray:
    """The formula's value in each row: NaN or infinite where it is undefined or overflows."""
    with np.errstate(all="ignore"):
        values = fold(formula, {Y: y, F: scores, SIDE: float(side)}, _ON_ARRAYS)
    return np.broadcast_to(values, scores.shape)


def one_sided_residuals(
    loss: Loss, y: np.ndarray, scores: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each row's lower and upper one-sided values of r. They differ only at a corner."""
    sides = [array_value(loss.descent, y, scores, side) for side in (1, -1)]
    return np.minimum(*sides), np.maximum(*sides)


def at_corners(smooth: np.ndarray, low: np.ndarray, high: np.ndarray, corner: Corner) -> np.ndarray:
    """Take the values in `smooth`, except at corners, where the convention's value is used."""
    ends = {
        Corner.LOWER_END: low,
        Corner.UPPER_END: high,
        Corner.NEAREST_ZERO: np.clip(0, low, high),
    }
    return np.where(high - low > NOISE * (np.abs(low) + np.abs(high)), ends[corner], smooth)


def _branch(value_of: Callable, test: Expr, drift: Expr, above: Expr, below: Expr) -> np.ndarray:
    size = sum(np.abs(value_of(term)) for term in test.args) if test.is_Add else 0
    lean = np.where(np.abs(value_of(test)) > NOISE * size, value_of(test), value_of(drift))
    between = (value_of(above) + value_of(below)) / 2
    return np.where(lean > 0, value_of(above), np.where(lean < 0, value_of(below), between))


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
