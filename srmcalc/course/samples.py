"""The small data sets that the course draws, each with rows to train on and rows to test on."""

import csv
import math
from importlib.resources import files
from random import Random
from typing import Any, NamedTuple

from srmcalc.files.nodes import node_of
from srmcalc.problems.solving import solved

Columns = dict[str, list[float]]

_ONE_ROW_IN = 4  # Few training rows make overfitting easy to see.
_ROWS_OF_CLASSES = 240


class Sample(NamedTuple):
    data: Columns
    test: Columns
    outlier: tuple[float, float]  # A row that does not belong.

    @classmethod
    def of(cls, rows: list[tuple[float, float]], outlier: tuple[float, float]) -> "Sample":
        test = [row for place, row in enumerate(rows) if place % _ONE_ROW_IN]
        return cls(_columns(rows[::_ONE_ROW_IN]), _columns(test), outlier)

    def with_its_outlier(self) -> "Sample":
        rows = zip(self.data["x"], self.data["y"], strict=True)
        return self._replace(data=_columns([*rows, self.outlier]))


def _columns(rows: list[tuple[float, float]]) -> Columns:
    return {"x": [x for x, _ in rows], "y": [y for _, y in rows]}


def sinc() -> Sample:
    text = (files("srmcalc.bundled") / "data" / "sinc.csv").read_text(encoding="utf-8")
    rows = [(float(row["x"]), float(row["y"])) for row in csv.DictReader(text.splitlines())]
    return Sample.of(rows, outlier=(6, 2))


def two_classes() -> Sample:
    """Labels -1 and 1, where the logit of a 1 is 2.5 cos(0.45x), so that 1s fill the middle."""
    random, rows = Random(2), []
    for place in range(_ROWS_OF_CLASSES):
        x = round(16 * place / _ROWS_OF_CLASSES - 8, 2)
        chance = 1 / (1 + math.exp(-2.5 * math.cos(0.45 * x)))
        rows.append((x, 1.0 if random.random() < chance else -1.0))
    return Sample.of(rows, outlier=(0.1, -1))


def subject_of(**fields: object) -> Any:
    """The solved subject of a problem that has these keys."""
    return solved(node_of(fields, "course")).subject
