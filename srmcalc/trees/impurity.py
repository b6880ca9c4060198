"""The three measures of a node's impurity, and growing a classification tree by one of them."""

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from typing import Any, Self

import numpy as np
import sympy
from msgspec import Struct
from propcache.api import cached_property
from sympy import Expr

from srmcalc.maths.measure import Value
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.tree import Call, Maths, Number, Product, Quotient, Slot, Sum, negative
from srmcalc.maths.writing import brief, setting
from srmcalc.trees.criterion import Criterion, Sides, Statistic
from srmcalc.working.arithmetic import Arithmetic, Constant, difference, mean, sum_of, worked_from

_ONE = Number("1")


class Measure(Struct, frozen=True, eq=False):
    name: str
    heading: str
    title: str
    definition: Text
    formula: Callable[[Sequence[Maths]], Maths]  # From the proportions above 0, the largest first.
    for_a_search: Callable[[list[np.ndarray]], Any]  # From class counts, n × impurity in floats.
    convention: str = ""  # What a question must say of it.

    def of_proportions(self, arithmetic: Arithmetic, proportions: np.ndarray) -> Constant:
        present = [p for p in arithmetic.sort(proportions)[::-1] if arithmetic.sign(p) > 0]
        if len(present) < 2:
            return Constant(arithmetic.number(sympy.S.Zero))
        named = {f"p{index}": p for index, p in enumerate(present)}
        return worked_from(arithmetic, self.formula(list(map(Slot, named))), **named)

    def of_counts(self, arithmetic: Arithmetic, counts: np.ndarray) -> Constant:
        return self.of_proportions(arithmetic, counts / (arithmetic.total(counts) or 1))


def _complement(p: Maths) -> Maths:
    return Sum((_ONE, negative(p)))


def _gini_total(counts: list[np.ndarray]) -> Any:
    size = sum(counts)
    return sum(count * (size - count) for count in counts) / size


def _entropy_total(counts: list[np.ndarray]) -> Any:
    """n × entropy from class counts, in natural logs. Any base would rank the splits alike."""
    size = sum(counts)
    return -sum(count * np.log(np.where(count > 0, count / size, 1)) for count in counts)


GINI = Measure(
    "gini",
    "Gini",
    "the Gini index",
    say("A node's Gini index is `Σp(1 - p)`, over the proportions `p` of its classes."),
    lambda proportions: sum_of(Product((p, _complement(p))) for p in proportions),
    _gini_total,
)
ERROR = Measure(
    "error",
    "error",
    "the classification error rate",
    say("A node's error rate is 1 minus the proportion of its commonest class."),
    lambda proportions: _complement(proportions[0]),
    lambda counts: sum(counts) - reduce(np.maximum, counts),
)


@lru_cache(maxsize=100)
def entropy(base: Expr = sympy.E) -> Measure:
    def formula(proportions: Sequence[Maths]) -> Maths:
        total = negative(sum_of(Product((p, Call((p,), "log"))) for p in proportions))
        return total if base is sympy.E else Quotient((total, Call((setting(base),), "log")))

    logs = "natural logarithms" if base is sympy.E else f"logarithms to base {brief(base)}"
    definition = say(f"A node's entropy is `-Σp log(p)`, with {logs}.")
    convention = f"Entropy is calculated with {logs}."
    return Measure(
        "entropy", "entropy", "the entropy", definition, formula, _entropy_total, convention
    )


def measures(base: Expr = sympy.E) -> dict[str, Measure]:
    return {measure.name: measure for measure in (GINI, entropy(base), ERROR)}


def class_counts(
    arithmetic: Arithmetic, codes: np.ndarray, weights: np.ndarray, classes: int
) -> np.ndarray:
    return np.array([arithmetic.total(weights[codes == code]) for code in range(classes)])


class ClassImpurity(Criterion, frozen=True, kw_only=True):
    """The criterion by which a split gains the fall in n × impurity.

    The targets are the indices of the rows' classes. The search is in floats, and the statistics
    that are shown are worked out afresh in `arithmetic`.
    """

    measure: Measure
    classes: tuple[str, ...]
    memberships: np.ndarray  # For each class, the weight that each row gives it.
    arithmetic: Arithmetic
    row_weights: np.ndarray  # In that arithmetic.

    @cached_property
    def _counts(self) -> np.ndarray:
        return self.memberships[:, self.rows].sum(axis=1)

    def gains(self, sides: Sides) -> Any:
        present, total = self._present, self.measure.for_a_search
        left, right = list(map(sides.left_sum, present)), list(map(sides.right_sum, present))
        return total(list(self._counts)) - total(left) - total(right)

    @property
    def _present(self) -> list[np.ndarray]:
        return [self.memberships[code] for code in np.flatnonzero(self._counts)]

    @cached_property
    def noise(self) -> Any:
        return self.tolerance / 1000 * self._counts.sum()

    @property
    def ranks_levels(self) -> bool:
        return len(self._present) <= 2

    def mean_of_each_level(self, rows: np.ndarray, level_of_row: np.ndarray) -> np.ndarray:
        """For each level, the share of its rows that are not of the node's commonest class."""
        return self.means_by(level_of_row, rows, self.targets[rows] != self._counts.argmax())

    @cached_property
    def counts(self) -> np.ndarray:
        weights = self.row_weights[self.rows]
        return class_counts(self.arithmetic, self.own_targets, weights, len(self.classes))

    @cached_property
    def impurity(self) -> Constant:
        return self.measure.of_counts(self.arithmetic, self.counts)

    def statistics(self) -> list[Statistic]:
        counts = zip(self.classes, self.counts, strict=True)
        return [
            *(Statistic(name, f'the count of "{name}"', count) for name, count in counts),
            Statistic(
                self.measure.heading, self.measure.title, self.impurity.value, self.impurity.worked
            ),
        ]

    def split_statistics(self, left: Self, right: Self, gain: Value) -> list[Statistic]:
        """The impurity after a split, and its gain: the fall in the whole tree's impurity."""
        arithmetic, before = self.arithmetic, self.impurity.value
        sizes = np.array([arithmetic.total(side.counts) for side in (left, right)])
        after = mean(arithmetic, np.array([left.impurity.value, right.impurity.value]), sizes)
        size, whole = arithmetic.total(sizes), arithmetic.total(self.row_weights)
        fall = "{before} - {after}"
        formula = f"{{size}}/{{whole}} × ({fall})" if difference(arithmetic, size, whole) else fall
        gained = worked_from(
            arithmetic, formula, before=before, after=after.value, size=size, whole=whole
        )
        return [
            Statistic("weighted", "the weighted mean", after.value, after.worked),
            Statistic("gain", "the gain", gained.value, gained.worked),
        ]
