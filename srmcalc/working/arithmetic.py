"""Exact and float arithmetic behind the same methods, and the sums and means worked in either.

Exact values go in NumPy arrays of SymPy objects, so indexing and arithmetic look alike in both.
"""

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any, TypeAlias

import numpy as np
import sympy
from msgspec import Struct
from sympy import Expr

from srmcalc.maths import operations
from srmcalc.maths.evaluation import Compiled, Operations, compiled
from srmcalc.maths.measure import Value, approximate, as_float, by_size, sign
from srmcalc.maths.operations import simplify
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text
from srmcalc.maths.tree import Maths, Number, Product, Quotient, Slot, Sum
from srmcalc.working.steps import Step, Worked

TIE_TOLERANCE = 1e-9
MOST_TERMS_SHOWN = 8


class Exact:
    def array(self, step: Step) -> np.ndarray:
        return _objects(step.values)

    def values(self, numbers: Iterable[Expr]) -> tuple[Expr, ...]:
        return tuple(numbers)

    def number(self, value: Expr) -> Expr:
        return simplify(value)

    def evaluate(self, formula: Maths, **names: Expr) -> Expr:
        return simplify(_exactly(formula)(names))

    def total(self, values: np.ndarray) -> Expr:
        terms = values.tolist()
        counts = sum(term for term in terms if isinstance(term, int))  # Quicker than in SymPy.
        others = (term for term in terms if not isinstance(term, int))
        return simplify(operations.add(sympy.Integer(counts), *others))

    def sort(self, values: np.ndarray) -> np.ndarray:
        return _objects(sorted(values, key=by_size))

    def sign(self, value: Expr) -> int:
        return sign(value)

    def log(self, value: Expr) -> Expr:
        return operations.log(value)

    def comparable(self, values: Iterable[Expr]) -> tuple[np.ndarray, Fraction]:
        """The values as fractions for a search, and the relative gap below which two are equal."""
        exact = list(values)
        tolerance = Fraction(0) if all(one.is_Rational for one in exact) else Fraction(1, 10**40)
        return _objects(approximate(value, 60) for value in exact), tolerance


class Decimals:
    def array(self, step: Step) -> np.ndarray:
        return step.floats

    def values(self, numbers: Iterable[Value]) -> np.ndarray:
        if isinstance(numbers, np.ndarray) and numbers.dtype == float:
            return numbers
        return np.fromiter(map(as_float, numbers), float)

    def number(self, value: Value) -> float:
        return float(as_float(value))

    def evaluate(self, formula: Maths, **names: Any) -> float:
        return float(in_floats(formula)({name: np.float64(x) for name, x in names.items()}))

    def total(self, values: np.ndarray) -> float:
        total = float(np.add.reduce(values))
        return 0.0 if abs(total) < NOISE / 10 * float(np.add.reduce(abs(values))) else total

    def sort(self, values: np.ndarray) -> np.ndarray:
        return np.sort(values)

    def sign(self, value: float) -> int:
        return int(value > 0) - int(value < 0)

    def log(self, value: float) -> float:
        return math.log(value) if value > 0 else math.nan

    def comparable(self, values: np.ndarray) -> tuple[np.ndarray, float]:
        return values, TIE_TOLERANCE


Arithmetic: TypeAlias = Exact | Decimals
EXACT, DECIMALS = Exact(), Decimals()


def arithmetic_of(*steps: Step) -> Arithmetic:
    for step in steps:
        if not step.is_exact:
            return DECIMALS
    return EXACT


class Constant(Struct, frozen=True):
    """One number for a group of rows."""

    value: Value
    worked: Worked | None = None
    is_saturated: bool = False  # Then it is 0 for want of a divisor.


_slot = lru_cache(maxsize=1_000)(Slot)  # Shared, as each mistake would make its own.


def slots(values: Iterable[Value], prefix: str = "") -> dict[Maths, Value]:
    listed = list(values)
    return dict(zip(_numbered_slots(prefix, len(listed)), listed, strict=True))


@lru_cache(maxsize=1_000)
def _numbered_slots(prefix: str, count: int) -> list[Maths]:
    return [Slot(f"{prefix}{index}") for index in range(count)]


def sum_of(terms: Iterable[Maths]) -> Maths:
    first, *rest = terms
    return Sum((first, *rest)) if rest else first


def total_of(arithmetic: Arithmetic, values: np.ndarray) -> Constant:
    """The sum of the values, with its terms written out if they are few."""
    terms = slots(values) if 0 < len(values) <= MOST_TERMS_SHOWN else {}
    return Constant(arithmetic.total(values), Worked(sum_of(terms), terms) if terms else None)


def mean(arithmetic: Arithmetic, values: np.ndarray, weights: np.ndarray | None = None) -> Constant:
    if weights is not None and not (weights == 1).all():
        return _weighted_mean(arithmetic, values, weights)
    total, count = arithmetic.total(values), len(values)
    terms = slots(values.tolist() if count <= MOST_TERMS_SHOWN else [total])
    worked = Worked(_sum_over(count, len(terms)), terms) if count > 1 else None
    return Constant(arithmetic.number(total / count), worked)


@lru_cache(maxsize=1_000)
def _sum_over(count: int, terms: int) -> Maths:
    return Quotient((sum_of(slots(range(terms))), Number(str(count))))


def _weighted_mean(arithmetic: Arithmetic, values: np.ndarray, weights: np.ndarray) -> Constant:
    total, weight = arithmetic.total(values * weights), arithmetic.total(weights)
    inputs = slots([total])
    terms = list(inputs)
    if len(values) <= MOST_TERMS_SHOWN // 2:
        of_weights, of_values = slots(weights, "weight"), slots(values)
        terms = [Product(pair) for pair in zip(of_weights, of_values, strict=True)]
        inputs = of_weights | of_values
    worked = Worked(Quotient((sum_of(terms), Slot("all"))), inputs | {Slot("all"): weight})
    return Constant(arithmetic.number(total / weight), worked if len(values) > 1 else None)


def difference(arithmetic: Arithmetic, left: Value, right: Value) -> Value:
    """`left - right`, which is exactly zero if floats differ by no more than their noise."""
    return arithmetic.total(np.array([left, -right]))


def places_of_least(arithmetic: Arithmetic, values: np.ndarray) -> list[int]:
    least = arithmetic.sort(values)[0]
    gaps = (difference(arithmetic, value, least) for value in values)
    return [place for place, gap in enumerate(gaps) if not arithmetic.sign(gap)]


def lowest(step: Step) -> list[int]:
    """The places of a step's least value. There are several if they tie."""
    arithmetic = arithmetic_of(step)
    return places_of_least(arithmetic, arithmetic.array(step))


def worked_from(arithmetic: Arithmetic, formula: Maths | str, **inputs: Value) -> Constant:
    """Work out a formula whose slots these fill, and keep the calculation."""
    tree = maths(formula) if isinstance(formula, str) else formula
    worked = Worked(tree, {_slot(name): value for name, value in inputs.items()})
    return Constant(arithmetic.evaluate(tree, **inputs), worked)


def step_of(arithmetic: Arithmetic, constants: Iterable[Constant], method: Text) -> Step:
    found = list(constants)
    values = arithmetic.values(one.value for one in found)
    return Step(values, method, lambda index: found[index].worked)


def _objects(values: Iterable[Any]) -> np.ndarray:
    return np.fromiter(values, dtype=object)


# Floats that agree to this share of their size are equal: the difference is rounding noise.
NOISE = 1e-12


@lru_cache(maxsize=1_000)
def _exactly(tree: Maths) -> Compiled:
    return compiled(tree, operations.BY_NAME)


@lru_cache(maxsize=1_000)
def in_floats(tree: Maths) -> Compiled:
    """The formula as a function. It is NaN or infinite where it is undefined or overflows."""
    return np.errstate(all="ignore")(compiled(tree, _OPERATIONS))


def in_each_row(tree: Maths, names: Sequence[str]) -> Callable[[Sequence[Step]], np.ndarray]:
    """The formula as a function of one step for each name. A lone value serves every row."""
    formula = in_floats(tree)

    def in_rows(steps: Sequence[Step]) -> np.ndarray:
        inputs, rows = {}, 1
        for place, step in enumerate(steps):
            column = step.floats
            if len(column) == 1:  # NumPy is many times quicker with a number than with an array.
                inputs[names[place]] = column[0]
            else:
                inputs[names[place]], rows = column, len(column)
        values = np.empty(rows)
        values[:] = formula(inputs)
        return values

    return in_rows


def add(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The sum of two arrays, which is exactly zero where they cancel to within noise."""
    total = left + right
    return total * (abs(total) >= NOISE * abs(left)) + 0.0


_OPERATIONS: Operations = {
    "number": lru_cache(maxsize=1_000)(np.float64),  # In NumPy, 1/0 is infinite and no error.
    "add": lambda *terms: reduce(add, terms),
    "multiply": operator.mul,
    "divide": operator.truediv,
    "power": np.power,
    "exp": np.exp,
    "log": np.log,
    "abs": np.abs,
    "sign": np.sign,
    "max": lambda *values: reduce(np.maximum, values),
    "min": lambda *values: reduce(np.minimum, values),
    "choose": lambda test, above, otherwise: np.where(test > 0, above, otherwise),
}
