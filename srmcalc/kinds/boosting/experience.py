"""Actual against expected totals, where there is an exposure."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from srmcalc.data.dataset import Column
from srmcalc.kinds.boosting.quantities import EXPECTED
from srmcalc.kinds.boosting.run import Run

_MOST_VALUES = 12  # A feature with more is not tabulated.


class Experience(NamedTuple):
    """Of the rows that share one value of a feature, or else of all."""

    feature: Column | None
    first_row: int
    exposure: float
    actual: float
    expected: float

    @property
    def rate(self) -> float:
        return self.expected / self.exposure

    @property
    def ratio(self) -> float | None:
        return self.actual / self.expected if self.expected else None


def experience(run: Run) -> Iterator[Experience]:
    data = run.plan.data
    assert data.target and data.exposure
    amounts = np.array([data.exposure.values, data.target.values, run.final(EXPECTED).floats])
    amounts *= data.weight.values if data.weight else 1
    for feature in data.features.values():
        values, first_rows = np.unique(feature.values, return_index=True)
        for value, row in (
            zip(values, first_rows, strict=True) if len(values) <= _MOST_VALUES else ()
        ):
            totals = amounts[:, feature.values == value].sum(axis=1).tolist()
            if totals[0]:
                yield Experience(feature, row, *totals)
    yield Experience(None, 0, *amounts.sum(axis=1).tolist())
