"""What a grower needs to know to choose between splits, and the least-squares answer."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, Protocol, Self

import numpy as np
import sympy

from srmcalc.exact.measure import Value
from srmcalc.notation.parser import maths
from srmcalc.notation.sentences import Text
from srmcalc.notation.tree import Maths, Number, Power, Slot, Sum, negative
from srmcalc.working.steps import Worked

_MOST_TERMS_SHOWN = 6


class Sides(Protocol):
    """The two sides of one split, or of many at once."""

    @property
    def sizes(self) -> tuple[Any, Any]: ...

    def left_sum(self, values: np.ndarray, centre: Any = 0) -> Any:
        """`values` has one for each row of the data. `centre` is taken from each."""

    def right_sum(self, values: np.ndarray) -> Any: ...


class Figure(NamedTuple):
    """A number that describes a node or a split."""

    heading: Text
    name: Text  # In a sentence.
    value: Value
    worked: Worked | None = None


@dataclass(frozen=True, eq=False)
class Criterion(ABC):
    """How much a split of `rows` gains. Its arrays hold floats, or else exact fractions."""

    targets: np.ndarray  # What the tree is fitted to, for every row of the data.
    rows: np.ndarray
    tolerance: Any  # Gains that agree to this share of their size are equal. 0 if they are exact.

    def on(self, rows: np.ndarray) -> Self:
        return replace(self, rows=rows)

    @abstractmethod
    def gains(self, sides: Sides) -> Any: ...

    @property
    @abstractmethod
    def noise(self) -> Any:
        """A gain no larger than this is rounding error."""

    @abstractmethod
    def figures(self) -> list[Figure]:
        """What is shown of this node. The last is the one that the gain is worked out from."""

    @abstractmethod
    def split_figures(self, left: Self, right: Self, gain: Value) -> list[Figure]:
        """What is shown of a split into these two nodes, ending with its gain."""

    @cached_property
    def own_targets(self) -> np.ndarray:
        return self.targets.take(self.rows)

    @cached_property
    def total(self) -> Any:
        return self.own_targets.sum()

    @cached_property
    def mean(self) -> Any:
        return self.total / len(self.rows)

    @cached_property
    def rss(self) -> Any:
        return ((self.own_targets - self.mean) ** 2).sum()

    @property
    def is_pure(self) -> bool:
        """Whether all its rows have the same target."""
        return bool(self.rss <= (self.tolerance / 100) ** 2 * self.total**2)

    def as_value(self, number: Any) -> Value:
        return float(number) if self.tolerance else sympy.Rational(Fraction(number))

    def as_gain(self, number: Any) -> Value:
        return self.as_value(number) if abs(number) > self.noise else sympy.S.Zero


class LeastSquares(Criterion):
    """A split gains the fall in the residual sum of squares, RSS."""

    def gains(self, sides: Sides) -> Any:
        """About the node's mean the two sides' sums are S and -S, and the fall is S² n/(n_L n_R).

        Sums about the mean also keep their digits in floats.
        """
        left, right = sides.sizes
        return sides.left_sum(self.targets, self.mean) ** 2 * len(self.rows) / (left * right)

    @cached_property
    def noise(self) -> Any:
        return (self.tolerance / 100) ** 2 * (self.own_targets**2).sum()

    def figures(self) -> list[Figure]:
        mean = self.as_value(self.mean if self.mean**2 > self.noise else 0 * self.mean)
        return [
            Figure("mean", "the mean", mean),
            Figure("RSS", "the RSS", self.as_gain(self.rss), self._rss_worked(mean)),
        ]

    def split_figures(self, left: Self, right: Self, gain: Value) -> list[Figure]:
        sides = {Slot("left"): left.as_gain(left.rss), Slot("right"): right.as_gain(right.rss)}
        after = self.as_gain(left.rss + right.rss)
        fall = {Slot("before"): self.as_gain(self.rss), Slot("after"): after}
        return [
            Figure(
                "RSS after",
                "the RSS after the split",
                after,
                Worked(maths("{left} + {right}"), dict(sides.items())),
            ),
            Figure(
                "gain", "the gain", gain, Worked(maths("{before} - {after}"), dict(fall.items()))
            ),
        ]

    def _rss_worked(self, mean: Value) -> Worked | None:
        if not 1 < len(self.rows) <= _MOST_TERMS_SHOWN:
            return None
        inputs: dict[Maths, Value] = {
            Slot(str(row)): self.as_value(self.targets[row]) for row in self.rows
        }
        squares = (Power((Sum((row, negative(Slot("mean")))), Number("2"))) for row in inputs)
        return Worked(Sum(tuple(squares)), inputs | {Slot("mean"): mean})
