"""What a picture shows, whether it is drawn in the terminal or in a file."""

from typing import Literal, NamedTuple

import numpy as np


class Series(NamedTuple):
    label: str
    x: np.ndarray
    y: np.ndarray
    kind: Literal["line", "dashed", "points", "marker"] = "line"


class Chart(NamedTuple):
    title: str
    x_label: str
    y_label: str
    series: list[Series]
