"""A figure, laid out once for every view.

Places are measured in a terminal's columns and lines, from the top left, so that a terminal draws
a figure as exactly as a page does. A whole number is the middle of a character's cell.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from propcache.api import cached_property

Point = tuple[float, float]
Colour = Literal["ink", "grey", "blue", "orange", "green", "purple", "red", "brown"]
Mark = Literal["disc", "ring", "speck", "circle", "cross", "triangle", "square", "diamond"]


class Stroke(NamedTuple):
    """Straight lines from each point to the next. A terminal leaves out the faint ones."""

    points: Sequence[Point]
    style: Literal["plain", "strong", "curve", "dashed", "faint"] = "plain"
    colour: Colour = "ink"


class Label(NamedTuple):
    x: float
    y: float
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"
    is_strong: bool = False

    @property
    def left(self) -> int:
        before = {"start": 0, "middle": (len(self.text) - 1) // 2, "end": len(self.text) - 1}
        return round(self.x) - before[self.anchor]


class Dot(NamedTuple):
    x: float
    y: float
    mark: Mark = "disc"
    colour: Colour = "ink"
    size: float = 1  # Its area, against the usual one.


class Patch(NamedTuple):
    """A filled rectangle: a part of a map, in one of its bands from 0 to 3, or else a bar."""

    left: float
    top: float
    right: float
    bottom: float
    band: int | None = None


Shape = Stroke | Label | Dot | Patch


class Drawing(Struct, frozen=True, dict=True):
    shapes: Sequence[Shape]
    description: str  # All that it shows, for a reader who cannot see it.

    @property
    def width(self) -> int:
        return 1 + round(max(x for x, _ in self._corners))

    @property
    def height(self) -> int:
        return 1 + round(max(y for _, y in self._corners))

    @cached_property
    def _corners(self) -> list[Point]:
        corners: list[Point] = []
        for shape in self.shapes:
            match shape:
                case Stroke(points):
                    corners += points
                case Label():
                    corners.append((shape.left + len(shape.text) - 1, shape.y))
                case Dot(x, y) | Patch(_, _, x, y):
                    corners.append((x, y))
        return corners


def moved(shape: Shape, across: float, down: float) -> Shape:
    match shape:
        case Stroke(points):
            return shape._replace(points=[(x + across, y + down) for x, y in points])
        case Patch(left, top, right, bottom, band):
            return Patch(left + across, top + down, right + across, bottom + down, band)
    return shape._replace(x=shape.x + across, y=shape.y + down)


def shortened(name: str, room: int) -> str:
    """A name that fits. A long one keeps its end, which may be all that tells it from another."""
    if len(name) <= room:
        return name
    start = max(room - 1, 2) // 2
    return f"{name[:start]}…{name[-max(room - 1 - start, 1) :]}"
