"""The two kinds of number that the one algorithm runs on, behind the same methods.

Exact values live in NumPy arrays of SymPy objects, so indexing and arithmetic look alike in both.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, TypeAlias

import numpy as np
from sympy import Expr

from srmcalc.data.dataset import Column
from srmcalc.errors import InputError
from srmcalc.exact import operations
from srmcalc.exact.measure import Value, approximate, as_float, by_size, sign
from srmcalc.exact.simplify import simplify
from srmcalc.losses.arrays import NOISE, array_value
from srmcalc.losses.record import Loss, exact_value
from srmcalc.losses.symbolic import SIDE
from srmcalc.residual import Observation

Corner = Literal["zero", "low", "high"]  # Which negative subgradient is taken.

TIE_TOLERANCE = 1e-9


def objects(values: Iterable[Any]) -> np.ndarray:
    return np.fromiter(values, dtype=object)


def floats(values: np.ndarray) -> np.ndarray:
    return np.fromiter(map(as_float, values), float) if values.dtype == object else values


def finite(values: np.ndarray, largest: float = 1e140) -> np.ndarray:
    """By default, small enough to be squared and summed."""
    if not np.all(np.abs(floats(values)) < largest):
        raise InputError(
            "the scores have run off to where the loss overflows or is undefined. Use a smaller "
            "rate, another method, or data in larger units."
        )
    return values


class Exact:
    def number(self, value: Expr) -> Expr:
        return simplify(value)

    def column(self, column: Column) -> np.ndarray:
        return objects(map(column.exact, range(len(column.values))))

    def repeated(self, value: Expr, count: int) -> np.ndarray:
        return objects([value] * count)

    def evaluate(self, formula: Expr, y: np.ndarray, scores: np.ndarray) -> np.ndarray:
        return objects(_evaluate(formula, *row) for row in zip(y, scores, strict=True))

    def pseudo_residuals(
        self, loss: Loss, y: np.ndarray, scores: np.ndarray, corner: Corner
    ) -> np.ndarray:
        return objects(_descent(loss, *row, corner) for row in zip(y, scores, strict=True))

    def add(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return objects(map(simplify, left + right))

    def total(self, values: np.ndarray) -> Expr:
        return simplify(operations.add(*values))

    def sort(self, values: np.ndarray) -> np.ndarray:
        return objects(sorted(values, key=by_size))

    def sign(self, value: Expr) -> int:
        return sign(value)

    def log(self, value: Expr) -> Expr:
        return operations.log(value)

    def comparable(self, values: np.ndarray) -> tuple[np.ndarray, Fraction]:
        """Fractions for the split search, and the relative gap below which two gains are equal."""
        rational = all(value.is_Rational for value in values)
        return objects(approximate(v, 60) for v in values), Fraction(not rational, 10**40)


class Decimals:
    def number(self, value: Value) -> float:
        return float(as_float(value))

    def column(self, column: Column) -> np.ndarray:
        return column.values

    def repeated(self, value: Value, count: int) -> np.ndarray:
        return np.full(count, as_float(value))

    def evaluate(self, formula: Expr, y: np.ndarray, scores: np.ndarray) -> np.ndarray:
        return array_value(formula, y, scores)

    def pseudo_residuals(
        self, loss: Loss, y: np.ndarray, scores: np.ndarray, corner: Corner
    ) -> np.ndarray:
        if not loss.descent.has(SIDE):
            return array_value(loss.descent, y, scores)
        sides = [array_value(loss.descent, y, scores, side) for side in (1, -1)]
        low, high = np.minimum(*sides), np.maximum(*sides)
        return {"low": low, "high": high, "zero": np.clip(0, low, high)}[corner]

    def add(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        total = left + right
        return np.where(np.abs(total) < NOISE * np.abs(left), 0.0, total)

    def total(self, values: np.ndarray) -> float:
        total = float(values.sum())
        return 0.0 if abs(total) < NOISE / 10 * np.abs(values).sum() else total

    def sort(self, values: np.ndarray) -> np.ndarray:
        return np.sort(values)

    def sign(self, value: float) -> int:
        return int(value > 0) - int(value < 0)

    def log(self, value: float) -> float:
        return math.log(value)

    def comparable(self, values: np.ndarray) -> tuple[np.ndarray, float]:
        return values, TIE_TOLERANCE


Arithmetic: TypeAlias = Exact | Decimals
EXACT, DECIMALS = Exact(), Decimals()

_evaluate = lru_cache(maxsize=5_000)(exact_value)


@lru_cache(maxsize=5_000)
def _descent(loss: Loss, y: Expr, score: Expr, corner: Corner) -> Expr:
    row = Observation(loss, y, score)
    return {"low": row.descents[0], "high": row.descents[-1], "zero": row.pseudo_residual}[corner]
