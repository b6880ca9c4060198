"""Arithmetic on arrays of floats, a value for each row."""

from functools import reduce

import numpy as np

from srmcalc.notation.evaluation import Compiled, Operations, compiled
from srmcalc.notation.tree import Maths

# Floats that agree to this share of their size are equal: the difference is rounding noise.
NOISE = 1e-12


def in_floats(tree: Maths) -> Compiled:
    """The formula as a function. It is NaN or infinite where it is undefined or overflows."""
    return np.errstate(all="ignore")(compiled(tree, _OPERATIONS))


def add(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Where the two cancel to within noise, the sum is exactly zero."""
    total = left + right
    return total * (abs(total) >= NOISE * abs(left)) + 0.0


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
