"""What a picture shows, whether it is drawn in the terminal or in a file."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from srmcalc.working.document import Diagram


class Series(NamedTuple):
    """One line or set of points in a chart. A line breaks at a NaN.

    `classes` are points whose marks differ from series to series.
    """

    label: str
    x: np.ndarray
    y: np.ndarray
    kind: Literal["line", "dashed", "points", "marker", "classes"] = "line"
    sizes: np.ndarray | None = None  # Of each point, where 1 is usual.


class Caption(NamedTuple):
    text: str
    x: float
    y: float


class Chart(NamedTuple):
    panel: str  # The name by which it can be drawn alone.
    title: str
    x_label: str
    y_label: str
    series: list[Series]
    captions: Sequence[Caption] = ()


class Shares(NamedTuple):
    """A bar chart, with a bar for each named share."""

    title: str
    shares: Mapping[str, float]
    panel: str = "importance"


class TreePicture(NamedTuple):
    title: str
    diagram: Diagram
    panel: str = "tree"


Picture = Chart | Shares | TreePicture
