"""The rows that are boosted, a column at a time."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sympy import Expr

from srmcalc.exact.reader import read_number


def level_key(text: str) -> str:
    """Two cells are the same level whatever their letter case, or how an accent is encoded."""
    return unicodedata.normalize("NFKC", text).casefold()


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Sequence[str]  # As typed, so that exact values are made only for the rows that need one.
    values: np.ndarray  # Floats; or for text, each row's place in `levels`.
    levels: tuple[str, ...] = ()
    decimal_comma: bool = False

    def exact(self, row: int) -> Expr:
        return read_number(self.cells[row], self.decimal_comma)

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
    recoding: str = ""  # How words became labels, if they did.

    def __len__(self) -> int:
        return len(next(iter(self.features.values())).values)
