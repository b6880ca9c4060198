"""A figure, laid out once for every view.

Places are measured in a terminal's columns and lines, from the top left, so that a terminal draws
a figure as exactly as a page does. A whole number is the middle of a character's cell.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Point = tuple[float, float]


class Stroke(NamedTuple):
    """Straight lines from each point to the next. A terminal leaves out the faint ones."""

    points: Sequence[Point]
    style: Literal["plain", "strong", "curve", "dashed", "faint"] = "plain"


class Label(NamedTuple):
    x: float
    y: float
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"
    is_strong: bool = False

    @property
    def left(self) -> int:
        """The column of its first character."""
        before = {"start": 0, "middle": (len(self.text) - 1) // 2, "end": len(self.text) - 1}
        return round(self.x) - before[self.anchor]


class Dot(NamedTuple):
    x: float
    y: float
    is_filled: bool = True


class Bar(NamedTuple):
    y: float
    left: float
    right: float


Shape = Stroke | Label | Dot | Bar


@dataclass(frozen=True)
class Drawing:
    shapes: Sequence[Shape]
    description: str  # All that it shows, for a reader who cannot see it.

    @property
    def width(self) -> int:
        return 1 + round(max(x for x, _ in self._corners))

    @property
    def height(self) -> int:
        return 1 + round(max(y for _, y in self._corners))

    @property
    def _corners(self) -> list[Point]:
        corners: list[Point] = []
        for shape in self.shapes:
            match shape:
                case Stroke(points):
                    corners += points
                case Label():
                    corners.append((shape.left + len(shape.text) - 1, shape.y))
                case Dot(x, y) | Bar(y, _, x):
                    corners.append((x, y))
        return corners
