"""Arithmetic on arrays of floats, a value for each row."""

from collections.abc import Mapping
from functools import reduce

import numpy as np

from srmcalc.notation.evaluation import Operations, evaluate
from srmcalc.notation.tree import Maths

# Floats that agree to this share of their size are equal: the difference is rounding noise.
NOISE = 1e-12


def evaluate_floats(tree: Maths, names: Mapping[str, np.ndarray]) -> np.ndarray:
    """NaN or infinite wherever the formula is undefined or overflows."""
    with np.errstate(all="ignore"):
        values = evaluate(tree, names, _OPERATIONS)
    shape = np.broadcast_shapes(*map(np.shape, names.values()))
    return values if np.shape(values) == shape else np.broadcast_to(values, shape)


def add(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Where the two cancel to within noise, the sum is exactly zero."""
    total = left + right
    return np.where(np.abs(total) < NOISE * np.abs(left), 0.0, total)


_OPERATIONS: Operations = {
    "number": float,
    "add": lambda *terms: reduce(add, terms),
    "multiply": np.multiply,
    "power": np.power,
    "exp": np.exp,
    "log": np.log,
    "abs": np.abs,
    "sign": np.sign,
    "max": lambda *values: reduce(np.maximum, values),
    "min": lambda *values: reduce(np.minimum, values),
    "choose": lambda test, above, otherwise: np.where(test > 0, above, otherwise),
}
