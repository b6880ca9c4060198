"""The rows that trees are fitted to, a column at a time."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import sympy
from msgspec import Struct
from msgspec.structs import replace
from propcache.api import cached_property
from sympy import Expr

from srmcalc.errors import Notice
from srmcalc.maths.reader import read_number

MOST_EXACT_ROWS = 200


class Column(Struct, frozen=True, eq=False, dict=True):
    name: str
    cells: Sequence[str]  # As they are shown.
    values: np.ndarray  # Floats; or for text, each row's place in `levels`.
    numerals: Sequence[str] = ()  # Text, so that exact values are made only for rows that need one.
    levels: tuple[str, ...] = ()
    is_yes_no: bool = False  # Then its levels are no and yes, in that order.
    decimal_mark: str | None = None  # Where its cells showed one.
    coding: Mapping[str, int] | None = None  # Where classes became numbers: each one's, by its key.
    spellings: Mapping[int, str] | None = None  # And then each number's class, as first spelt.

    @classmethod
    def of_labels(cls, name: str, labels: Sequence[int]) -> "Column":
        numerals = list(map(str, labels))
        return cls(name, numerals, np.array(labels, float), numerals)

    def exact(self, row: int) -> Expr:
        return read_number(self.numerals[row])

    def take(self, rows: np.ndarray) -> "Column":
        cells, numerals = (
            [texts[row] for row in rows.tolist()] if len(texts) else ()
            for texts in (self.cells, self.numerals)
        )
        return replace(self, cells=cells, values=self.values[rows], numerals=numerals)

    @cached_property
    def numbers(self) -> tuple[Expr, ...] | np.ndarray:
        """The column's numbers, exact unless there are too many to work by hand."""
        rows = range(len(self.values))
        return tuple(map(self.exact, rows)) if len(rows) <= MOST_EXACT_ROWS else self.values

    @cached_property
    def order(self) -> np.ndarray:
        return np.argsort(self.values, kind="stable")

    @cached_property
    def sorted_values(self) -> np.ndarray:
        return self.values[self.order]


class Derived(Column, frozen=True, eq=False, kw_only=True):
    """Numbers that are worked out from other columns."""

    work_out: Callable[[int], Expr]

    def exact(self, row: int) -> Expr:
        return self.work_out(row)


class Dataset(Struct, frozen=True, eq=False, dict=True):
    features: dict[str, Column]
    target: Column | None = None
    recodings: tuple[str, ...] = ()  # How words became numbers, in each column where they did.
    notices: tuple[Notice, ...] = ()  # What was left out or assumed in reading it.
    weight: Column | None = None
    exposure: Column | None = None
    folds: Column | None = None  # Each row's fold for cross-validation, as a level.

    def __len__(self) -> int:
        return len(self.columns[0].values) if self.columns else 0

    @cached_property
    def columns(self) -> list[Column]:
        return [*self.features.values(), *filter(None, [self.weight, self.exposure, self.target])]

    @cached_property
    def responses(self) -> Column:
        """What is fitted: the target, or with an exposure its rate, which is 0 at exposure 0."""
        target, exposure = self.target, self.exposure
        assert target
        if not exposure:
            return target

        def rate(row: int) -> Expr:
            return target.exact(row) / exposure.exact(row) if exposure.values[row] else sympy.S.Zero

        rates = target.values / np.where(exposure.values, exposure.values, 1)
        return Derived("y", (), rates, work_out=rate)

    @cached_property
    def weights(self) -> Column | None:
        """What each row's loss is multiplied by."""
        weight, exposure = self.weight, self.exposure
        if not (weight and exposure):
            return weight or exposure

        def product(row: int) -> Expr:
            return weight.exact(row) * exposure.exact(row)

        return Derived("w", (), weight.values * exposure.values, work_out=product)

    @property
    def row_weights(self) -> tuple[Expr, ...] | np.ndarray:
        """The rows' weights as a step holds them. They are all 1 if the data have none."""
        if self.weights:
            return self.weights.numbers
        return (sympy.S.One,) * len(self) if len(self) <= MOST_EXACT_ROWS else np.ones(len(self))

    @cached_property
    def counted_rows(self) -> np.ndarray:
        """The indices of the rows that affect the fit, which are all but those of weight 0."""
        return np.flatnonzero(self.weights.values) if self.weights else np.arange(len(self))

    def take(self, rows: np.ndarray) -> "Dataset":
        target, weight = (one and one.take(rows) for one in (self.target, self.weight))
        features = {name: column.take(rows) for name, column in self.features.items()}
        return Dataset(features, target, weight=weight)

    def with_indicators(self) -> "Dataset":
        """The same data with each yes-or-no feature as 1 and 0."""
        features, recodings = dict(self.features), list(self.recodings)
        for name, column in self.features.items():
            if column.is_yes_no:
                features[name] = Column.of_labels(name, column.values.tolist())
                recodings.append("In {}, {} is 0 and {} is 1.".format(name, *column.levels))
        return replace(self, features=features, recodings=tuple(recodings))
