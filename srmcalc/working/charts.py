"""What a chart shows, in the units of its data. `chart_layout` turns it into a drawing."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from srmcalc.working.drawing import Colour, Mark

# Series that are alike differ in both, so that they can be told apart without colour.
COLOURS: tuple[Colour, ...] = ("blue", "orange", "green", "purple", "red", "brown")
MARKS: tuple[Mark, ...] = ("circle", "cross", "triangle", "square", "diamond")

Look = Literal["curve", "dashed"] | Mark


class Series(NamedTuple):
    """A line, which breaks at a NaN, or a set of points. The legend has each label once."""

    label: str
    x: Iterable[float]
    y: Iterable[float]
    look: Look = "curve"
    colour: Colour = "blue"
    sizes: Iterable[float] | None = None  # Of each point, where 1 is usual.
    sets_the_scale: bool = True  # Otherwise it is cut off where it leaves the chart.


class Scale(NamedTuple):
    """An axis. Without `ticks`, it gets round numbers that span its series and all it `covers`."""

    name: str
    ticks: Mapping[float, str] | None = None  # Evenly spaced.
    covers: Sequence[float] = ()


class Caption(NamedTuple):
    text: str
    x: float
    y: float
    is_beside: bool = False  # Whether it names a point, and so must not cover it.


class Shading(NamedTuple):
    """A grid of rectangles, each in one of four bands. Its first row is the lowest."""

    x_edges: Sequence[float]
    y_edges: Sequence[float]
    bands: Sequence[Sequence[int]]
    labels: Sequence[str]  # Of the bands.


class Chart(Struct, frozen=True, eq=False):
    across: Scale
    up: Scale
    series: Sequence[Series]
    description: str  # For a reader who cannot see it.
    captions: Sequence[Caption] = ()
    shading: Shading | None = None


class Bars(Struct, frozen=True, eq=False):
    """A bar for each name, from its length and the number that is written at its end."""

    bars: Mapping[str, tuple[float, str]]
    across: str
