"""The rows that trees are fitted to, a column at a time."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from sympy import Expr

from srmcalc.errors import Notice
from srmcalc.exact.reader import read_number


def level_key(text: str) -> str:
    """Two cells are the same level whatever their letter case, or how an accent is encoded."""
    return unicodedata.normalize("NFKC", text).casefold()


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Sequence[str]  # As they are shown.
    values: np.ndarray  # Floats; or for text, each row's place in `levels`.
    numerals: Sequence[str] = ()  # Text, so that exact values are made only for rows that need one.
    levels: tuple[str, ...] = ()
    is_yes_no: bool = False  # Then its levels are no and yes, in that order.
    decimal_mark: str | None = None  # Where its cells showed one.

    @classmethod
    def of_labels(cls, name: str, labels: Sequence[int]) -> "Column":
        numerals = list(map(str, labels))
        return cls(name, numerals, np.array(labels, float), numerals)

    def exact(self, row: int) -> Expr:
        return read_number(self.numerals[row])

    @cached_property
    def order(self) -> np.ndarray:
        return np.argsort(self.values, kind="stable")

    @cached_property
    def sorted_values(self) -> np.ndarray:
        return self.values[self.order]


@dataclass(frozen=True, eq=False)
class Dataset:
    features: dict[str, Column]
    target: Column | None = None
    recodings: tuple[str, ...] = ()  # How words became numbers, in each column where they did.
    notices: tuple[Notice, ...] = ()  # What was left out or assumed in reading it.

    def __len__(self) -> int:
        return next((len(column.values) for column in self.features.values()), 0)

    def with_indicators(self) -> "Dataset":
        """With each yes-or-no feature as 1 and 0."""
        features, recodings = dict(self.features), list(self.recodings)
        for name, column in self.features.items():
            if column.is_yes_no:
                features[name] = Column.of_labels(name, column.values.tolist())
                recodings.append("In {}, {} is 0 and {} is 1.".format(name, *column.levels))
        return replace(self, features=features, recodings=tuple(recodings))
