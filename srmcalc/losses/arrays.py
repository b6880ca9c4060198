"""A loss's formulas on NumPy arrays of floats."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np
from sympy import Expr

from srmcalc.losses.record import Corner, Loss
from srmcalc.losses.symbolic import SIDE, F, Y, fold
from srmcalc.maths.measure import as_float
from srmcalc.working.arithmetic import NOISE

_BOTH_SIDES = np.array([[1.0], [-1.0]])


def array_value(formula: Expr, y: np.ndarray, scores: np.ndarray, side: int = 0) -> np.ndarray:
    """The formula's value in each row: NaN or infinite where it is undefined or overflows."""
    return _filled(scores.shape, formula, {Y: y, F: scores, SIDE: float(side)})


def _filled(shape: tuple[int, ...], formula: Expr, inputs: Mapping[Expr, Any]) -> np.ndarray:
    """The formula's values in an array of this shape, even if it is a constant."""
    values = np.empty(shape)
    with np.errstate(all="ignore"):
        values[...] = fold(formula, inputs, _ON_ARRAYS)
    return values


def one_sided_residuals(
    loss: Loss, y: np.ndarray, scores: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each row's lower and upper one-sided values of r. They differ only at a corner."""
    sides = _filled((2, len(scores)), loss.descent, {Y: y, F: scores, SIDE: _BOTH_SIDES})
    return np.minimum(*sides), np.maximum(*sides)


def at_corners(smooth: np.ndarray, low: np.ndarray, high: np.ndarray, corner: Corner) -> np.ndarray:
    """Take the values in `smooth`, except at corners, where the convention's value is used."""
    ends = {
        Corner.LOWER_END: low,
        Corner.UPPER_END: high,
        Corner.NEAREST_ZERO: np.minimum(np.maximum(0, low), high),
    }
    return np.where(high - low > NOISE * (np.abs(low) + np.abs(high)), ends[corner], smooth)


def _branch(value_of: Callable, test: Expr, drift: Expr, above: Expr, below: Expr) -> np.ndarray:
    size = sum(abs(value_of(term)) for term in test.args) if test.is_Add else 0
    tested, if_above, if_below = map(value_of, (test, above, below))
    lean = np.where(abs(tested) > NOISE * size, tested, value_of(drift))
    return np.where(lean > 0, if_above, np.where(lean < 0, if_below, (if_above + if_below) / 2))


_ON_ARRAYS: dict[str, Callable] = {
    "constant": as_float,
    "add": lambda *terms: reduce(np.add, terms),
    "multiply": lambda *factors: reduce(np.multiply, factors),
    "power": np.power,
    "exp": np.exp,
    "log": np.log,
    "sigmoid": lambda value: 1 / (1 + np.exp(-value)),
    "softplus": lambda value: np.logaddexp(0, value),
    "branch": _branch,
}
