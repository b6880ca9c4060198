"""A drawing as lines of characters. Straight lines are box-drawing ones, and curves are Braille.

Series differ by mark or dash as well as by colour, so nothing is lost where colour is off.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from srmcalc.views.printable import printable
from srmcalc.working.drawing import Colour, Dot, Drawing, Label, Patch, Stroke


class Character(NamedTuple):
    text: str
    colour: Colour = "ink"


Cell = tuple[int, int]
Cells = dict[Cell, Character]

# By the sides of its cell that a line touches: up, down, left and right.
_SIDES = "u d ud l r lr dr dl ur ul udr udl dlr ulr udlr"
_LIGHT = dict(zip(map(frozenset, _SIDES.split()), "│││───┌┐└┘├┤┬┴┼", strict=True))
_HEAVY = dict(zip(map(frozenset, _SIDES.split()), "┃┃┃━━━┏┓┗┛┣┫┳┻╋", strict=True))

# A Braille character has two columns of four dots, each of which is one bit of its code.
_NO_DOTS = 0x2800
_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
_DASH = 2  # Dots.

_MARKS = {"disc": "●", "ring": "○", "speck": "·"}
_MARKS |= {"circle": "o", "cross": "x", "triangle": "v", "square": "s", "diamond": "d"}
_BANDS = [Character(" "), Character("░", "grey"), Character("▒", "grey"), Character("▓", "grey")]
_BAR = Character("█")


def as_characters(drawing: Drawing) -> list[str]:
    return ["".join(one.text for one in line).rstrip() for line in in_colour(drawing)]


def in_colour(drawing: Drawing) -> list[list[Character]]:
    strokes = [shape for shape in drawing.shapes if isinstance(shape, Stroke)]
    cells: Cells = {}
    for patch in (shape for shape in drawing.shapes if isinstance(shape, Patch)):
        cells |= _filled(patch)
    cells |= _straight([one for one in strokes if one.style == "plain"], _LIGHT)
    cells |= _straight([one for one in strokes if one.style == "strong"], _HEAVY)
    cells |= _braille(one for one in strokes if one.style in ("curve", "dashed"))
    for shape in drawing.shapes:
        match shape:
            case Dot(x, y, mark, colour, size):
                text = _MARKS[mark].upper() if size > 1.001 else _MARKS[mark]
                cells[round(x), round(y)] = Character(text, colour)
            case Label(_, y, text):
                for x, letter in enumerate(printable(text), shape.left):
                    cells[x, round(y)] = Character(letter)
    blank, columns = Character(" "), range(drawing.width)
    return [[cells.get((x, y), blank) for x in columns] for y in range(drawing.height)]


def _filled(patch: Patch) -> Cells:
    """The cells whose middles lie in a patch. A bar ends at the cell that is nearest to its end."""
    right = round(patch.right) if patch.band is None else math.floor(patch.right)
    columns = range(math.ceil(patch.left), right + 1)
    lines = range(math.ceil(patch.top), math.floor(patch.bottom) + 1)
    filling = _BAR if patch.band is None else _BANDS[patch.band]
    return {(x, y): filling for x in columns for y in lines}


def _straight(strokes: list[Stroke], characters: dict[frozenset[str], str]) -> Cells:
    """Level and upright lines, from the sides of each cell that they touch."""
    sides: dict[Cell, set[str]] = defaultdict(set)
    colours: dict[Cell, Colour] = {}
    for stroke in strokes:
        for cell, side in _sides_touched(stroke):
            sides[cell].add(side)
            colours[cell] = stroke.colour
    return {
        cell: Character(characters[frozenset(own)], colours[cell]) for cell, own in sides.items()
    }


def _sides_touched(stroke: Stroke) -> Iterator[tuple[Cell, str]]:
    """The sides of the cells that a stroke touches, found half a cell at a time."""
    for ends in pairwise(stroke.points):
        (left, top), (right, bottom) = sorted((2 * round(x), round(2 * y)) for x, y in ends)
        for half in range(left, right):
            yield ((half + 1) // 2, top // 2), "l" if half % 2 else "r"
        for half in range(top, bottom):
            yield (left // 2, (half + 1) // 2), "u" if half % 2 else "d"


def _braille(curves: Iterable[Stroke]) -> Cells:
    bits: dict[Cell, int] = defaultdict(int)
    colours: dict[Cell, Colour] = {}
    for curve in curves:
        for count, (across, down) in enumerate(dict.fromkeys(_dots_along(curve))):
            if curve.style == "curve" or count // _DASH % 2 == 0:
                cell = across // 2, down // 4
                bits[cell] |= _BITS[across % 2][down % 4]
                colours[cell] = curve.colour
    return {cell: Character(chr(_NO_DOTS + own), colours[cell]) for cell, own in bits.items()}


def _dots_along(curve: Stroke) -> Iterator[Cell]:
    dots = [(math.floor(2 * x + 1), math.floor(4 * y + 1.99)) for x, y in curve.points]
    for (x, y), (next_x, next_y) in pairwise(dots):
        steps = max(abs(next_x - x), abs(next_y - y), 1)
        for share in (step / steps for step in range(steps + 1)):
            yield round(x + share * (next_x - x)), round(y + share * (next_y - y))
