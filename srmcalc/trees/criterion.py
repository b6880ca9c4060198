"""The criterion by which a grower chooses between splits, and its least-squares form."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from typing import Any, NamedTuple, Protocol, Self

import numpy as np
import sympy
from msgspec import Struct
from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc.maths.measure import Value
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text
from srmcalc.maths.tree import Maths, Number, Power, Product, Slot, Sum, negative
from srmcalc.working.arithmetic import Arithmetic, slots, sum_of
from srmcalc.working.steps import Step, Worked

_MOST_TERMS_SHOWN = 8


class Sides(Protocol):
    """The two sides of one split, or of many at once."""

    @property
    def sizes(self) -> tuple[Any, Any]: ...

    def left_sum(self, values: np.ndarray, centre: Any = 0) -> Any:
        """The left side's sum of `values` less `centre`. There is a value for every data row."""

    def right_sum(self, values: np.ndarray) -> Any: ...


class Statistic(NamedTuple):
    """A number that describes a node or a split."""

    heading: Text
    name: Text  # In a sentence.
    value: Value
    worked: Worked | None = None


class Criterion(Struct, frozen=True, eq=False, dict=True):
    """How much a split of `rows` gains. Its arrays hold floats, or else exact fractions."""

    targets: np.ndarray  # What the tree is fitted to, for every row of the data.
    rows: np.ndarray
    tolerance: Any  # Gains that agree to this share of their size are equal. 0 if they are exact.
    weights: np.ndarray | None = None  # None counts each row once.

    @classmethod
    def of(
        cls, arithmetic: Arithmetic, targets: Step, weights: Step | None, rows: np.ndarray
    ) -> Self:
        numbers, tolerance = arithmetic.comparable(arithmetic.array(targets))
        if weights is None:
            return cls(numbers, rows, tolerance)
        factors, tolerance_of_weights = arithmetic.comparable(arithmetic.array(weights))
        return cls(numbers, rows, max(tolerance, tolerance_of_weights), factors)

    def on(self, rows: np.ndarray) -> Self:
        return replace(self, rows=rows)

    @abstractmethod
    def gains(self, sides: Sides) -> Any: ...

    @property
    @abstractmethod
    def noise(self) -> Any:
        """The largest gain that could be mere rounding error."""

    @abstractmethod
    def statistics(self) -> list[Statistic]:
        """What is shown of this node. The last is the one that the gain is worked out from."""

    @abstractmethod
    def split_statistics(self, left: Self, right: Self, gain: Value) -> list[Statistic]:
        """What is shown of a split into these two nodes, ending with its gain."""

    @cached_property
    def own_targets(self) -> np.ndarray:
        return self.targets.take(self.rows)

    @cached_property
    def size(self) -> Any:
        """How many rows it has, or their weight."""
        return len(self.rows) if self.weights is None else self.weights.take(self.rows).sum()

    def weighted_sum(self, values: np.ndarray) -> Any:
        """The weighted sum of `values`, which has one for each of the node's own rows."""
        return (values if self.weights is None else values * self.weights.take(self.rows)).sum()

    @cached_property
    def total(self) -> Any:
        return self.weighted_sum(self.own_targets)

    @cached_property
    def mean(self) -> Any:
        return self.total / self.size

    @cached_property
    def rss(self) -> Any:
        return self.weighted_sum((self.own_targets - self.mean) ** 2)

    def allows(self, best: Callable[[], Iterable[np.ndarray]]) -> bool:
        """Whether the node's best split may be made. `best` gives the rows of its two sides."""
        return True

    @property
    def is_pure(self) -> bool:
        scale = self.total * self.mean * len(self.rows)
        return bool(self.rss <= (self.tolerance / 100) ** 2 * scale)

    @property
    def ranks_levels(self) -> bool:
        """Whether the best two groups of levels are the two ends of their order by mean."""
        return True

    def mean_of_each_level(self, rows: np.ndarray, level_of_row: np.ndarray) -> np.ndarray:
        return self.means_by(level_of_row, rows, self.targets[rows])

    def means_by(self, groups: np.ndarray, rows: np.ndarray, values: np.ndarray) -> np.ndarray:
        if self.weights is None:
            return np.bincount(groups, values) / np.bincount(groups)
        weights = self.weights[rows].astype(float)
        return np.bincount(groups, values * weights) / np.bincount(groups, weights)

    def as_value(self, number: Any) -> Value:
        return float(number) if self.tolerance else sympy.Rational(Fraction(number))

    def as_gain(self, number: Any) -> Value:
        return self.as_value(number) if abs(number) > self.noise else sympy.S.Zero


class LeastSquares(Criterion, frozen=True):
    """The criterion by which a split gains the fall in the residual sum of squares, RSS."""

    def gains(self, sides: Sides) -> Any:
        """The fall in RSS: S² n/(n_L n_R), where the sides sum to S and -S about the mean.

        Sums about the node's mean also keep their digits in floats.
        """
        if self.weights is None:
            (left, right), total = sides.sizes, sides.left_sum(self.targets, self.mean)
            return total**2 * self.size / (left * right)
        # The same, from each side's own sums, since a light side would be lost beside a heavy one.
        left, right = sides.left_sum(self.weights), sides.right_sum(self.weights)
        gap = sides.left_sum(self._deviations) / left - sides.right_sum(self._deviations) / right
        return gap**2 * (left / self.size) * right

    @cached_property
    def _deviations(self) -> np.ndarray:
        return self.weights * (self.targets - self.mean)

    @cached_property
    def noise(self) -> Any:
        return (self.tolerance / 100) ** 2 * self.weighted_sum(self.own_targets**2)

    def statistics(self) -> list[Statistic]:
        is_noise = self.total * self.mean <= self.noise * len(self.rows)
        mean = self.as_value(0 * self.mean if is_noise else self.mean)
        weight = [Statistic("weight", "the weight", self.as_value(self.size))]
        return [
            *([] if self.weights is None else weight),
            Statistic("mean", "the mean", mean),
            Statistic("RSS", "the RSS", self.as_gain(self.rss), self._rss_worked(mean)),
        ]

    def split_statistics(self, left: Self, right: Self, gain: Value) -> list[Statistic]:
        sides = {Slot("left"): left.as_gain(left.rss), Slot("right"): right.as_gain(right.rss)}
        after = self.as_gain(left.rss + right.rss)
        fall = {Slot("before"): self.as_gain(self.rss), Slot("after"): after}
        total = Worked(maths("{left} + {right}"), dict(sides.items()))
        difference = Worked(maths("{before} - {after}"), dict(fall.items()))
        return [
            Statistic("RSS after", "the total RSS", after, total),
            Statistic("gain", "the gain, or fall in RSS,", gain, difference),
        ]

    def _rss_worked(self, mean: Value) -> Worked | None:
        if len(self.rows) > _MOST_TERMS_SHOWN or not self.as_gain(self.rss):
            return None
        values = list(map(self.as_value, self.own_targets))
        if self.weights is None:
            return squares_about(mean, values)
        return squares_about(mean, values, list(map(self.as_value, self.weights[self.rows])))


def squared_gaps(values: Collection[Value], predictions: Collection[Value]) -> Worked | None:
    """The sum of the squared errors of some predictions, if it is worth writing out."""
    if len(values) > _MOST_TERMS_SHOWN:
        return None
    actual, predicted = slots(values), slots(predictions, "predicted")
    pairs = zip(actual, predicted, strict=True)
    terms = [Power((Sum((y, negative(fit))), Number("2"))) for y, fit in pairs]
    return Worked(sum_of(terms), actual | predicted)


def squares_about(
    centre: Value, values: Collection[Value], weights: Collection[Value] | None = None
) -> Worked | None:
    """The sum that gives an RSS, if it is worth writing out."""
    if not 1 < len(values) <= _MOST_TERMS_SHOWN:
        return None
    inputs = slots(values)
    terms: list[Maths] = [
        Power((Sum((one, negative(Slot("mean")))), Number("2"))) for one in inputs
    ]
    if weights is not None:
        factors = slots(weights, "weight")
        terms = [Product(pair) for pair in zip(factors, terms, strict=True)]
        inputs |= factors
    return Worked(Sum(tuple(terms)), inputs | {Slot("mean"): centre})
