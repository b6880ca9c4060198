"""A drawing as lines of characters, as SVG and as TikZ."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

from srmcalc.views.formats import printable
from srmcalc.working.drawing import Bar, Dot, Drawing, Label, Point, Shape, Stroke

Cell = tuple[int, int]

# By the sides of its cell that a line touches: up, down, left and right.
_SIDES = (
    "u",
    "d",
    "ud",
    "l",
    "r",
    "lr",
    "dr",
    "dl",
    "ur",
    "ul",
    "udr",
    "udl",
    "dlr",
    "ulr",
    "udlr",
)
_LIGHT = dict(zip(map(frozenset, _SIDES), "│││───┌┐└┘├┤┬┴┼", strict=True))
_HEAVY = dict(zip(map(frozenset, _SIDES), "┃┃┃━━━┏┓┗┛┣┫┳┻╋", strict=True))


def as_characters(drawing: Drawing) -> list[str]:
    cells: dict[Cell, str] = {}
    strokes = [shape for shape in drawing.shapes if isinstance(shape, Stroke)]
    for style, characters in (("plain", _LIGHT), ("strong", _HEAVY)):
        sides = _sides_touched([one for one in strokes if one.style == style])
        cells |= {cell: characters[frozenset(own)] for cell, own in sides.items()}
    for curve in (one for one in strokes if one.style in ("curve", "dashed")):
        cells |= dict.fromkeys(_along(curve), "·")
    for shape in drawing.shapes:
        match shape:
            case Dot(x, y, is_filled):
                cells[round(x), round(y)] = "●" if is_filled else "○"
            case Bar(y, left, right):
                cells |= {(x, round(y)): "█" for x in range(round(left) + 1, round(right) + 1)}
            case Label(_, y, text):
                cells |= {(x, round(y)): one for x, one in enumerate(printable(text), shape.left)}
    columns = range(drawing.width)
    return [
        "".join(cells.get((x, y), " ") for x in columns).rstrip() for y in range(drawing.height)
    ]


def _sides_touched(strokes: list[Stroke]) -> dict[Cell, set[str]]:
    """The sides of each cell that level and upright lines touch, found half a cell at a time."""
    sides: dict[Cell, set[str]] = defaultdict(set)
    for start, end in (pair for stroke in strokes for pair in pairwise(stroke.points)):
        (left, top), (right, bottom) = sorted((round(2 * x), round(2 * y)) for x, y in (start, end))
        for half in range(left, right):
            sides[(half + 1) // 2, top // 2].add("l" if half % 2 else "r")
        for half in range(top, bottom):
            sides[left // 2, (half + 1) // 2].add("u" if half % 2 else "d")
    return sides


def _along(curve: Stroke) -> Iterator[Cell]:
    for (x, y), (next_x, next_y) in pairwise(curve.points):
        steps = max(round(abs(next_x - x)), round(abs(next_y - y)), 1)
        for share in (step / steps for step in range(steps + 1)):
            yield round(x + share * (next_x - x)), round(y + share * (next_y - y))


_COLUMN, _LINE, _FONT = 8, 18, 13  # In pixels.
_SVG_STYLES = {
    "plain": "",
    "strong": ' stroke-width="3.5"',
    "curve": ' stroke-width="1.6"',
    "faint": ' opacity=".18"',
    "dashed": ' stroke-dasharray="4 3"',
}


def as_svg(drawing: Drawing, escaped: Callable[[str], str]) -> str:
    """The drawing in the colour of the text round it. It needs no style sheet."""
    width, height = _COLUMN * (drawing.width + 2), _LINE * drawing.height
    paths: dict[str, str] = defaultdict(str)
    for stroke in (shape for shape in drawing.shapes if isinstance(shape, Stroke)):
        paths[stroke.style] += "M" + " ".join(
            "{:g},{:g}".format(*_pixel(*p)) for p in stroke.points
        )
    lines = (f'<path d="{path}"{_SVG_STYLES[style]}/>' for style, path in paths.items())
    return (
        f'<svg role="img" aria-label="{escaped(drawing.description)}" width="{width}" '
        f'viewBox="0 0 {width} {height}" style="max-width: 100%; height: auto" '
        f'fill="currentColor" font-size="{_FONT}" text-anchor="middle">'
        f'<g fill="none" stroke="currentColor">{"".join(lines)}</g>'
        f"{''.join(_svg_shape(shape, escaped) for shape in drawing.shapes)}</svg>"
    )


def _pixel(x: float, y: float) -> Point:
    return round(_COLUMN * (x + 1.5), 1), round(_LINE * (y + 0.5), 1)


def _svg_shape(shape: Shape, escaped: Callable[[str], str]) -> str:
    match shape:
        case Label(x, y, text, anchor, is_strong):
            x, y = _pixel(x, y)
            style = "" if anchor == "middle" else f' text-anchor="{anchor}"'
            style += ' font-weight="bold"' if is_strong else ""
            return f'<text x="{x:g}" y="{y + _FONT / 3:.0f}"{style}>{escaped(text)} </text>'
        case Dot(x, y, is_filled):
            ring = "" if is_filled else ' fill="none" stroke="currentColor"'
            x, y = _pixel(x, y)
            return f'<circle cx="{x:g}" cy="{y:g}" r="3.4"{ring}/>'
        case Bar(y, left, right):
            x, y = _pixel(left, y - 0.35)
            size = f'width="{_COLUMN * (right - left):.1f}" height="{0.7 * _LINE:.1f}"'
            return f'<rect x="{x:g}" y="{y:g}" {size} opacity=".55"/>'
    return ""


_TIKZ_STYLES = {
    "plain": "",
    "faint": "[lightgray, very thin]",
    "strong": "[ultra thick]",
    "curve": "[thick]",
    "dashed": "[dashed]",
}
_TIKZ_ANCHORS = {"start": "mid west", "middle": "mid", "end": "mid east"}


def as_tikz(drawing: Drawing, escaped: Callable[[str], str]) -> str:
    settings = (
        r"x=0.5em, y=-1.1em, inner sep=0pt, font=\small, baseline=(current bounding box.north)"
    )
    shapes = "\n".join(_tikz_shape(shape, escaped) for shape in drawing.shapes)
    words = printable(drawing.description).replace("^", " ")  # ^^M would end the comment.
    return f"\\begin{{tikzpicture}}[{settings}]\n% {words}\n{shapes}\n\\end{{tikzpicture}}"


def _tikz_shape(shape: Shape, escaped: Callable[[str], str]) -> str:
    match shape:
        case Stroke(points, style):
            return rf"\draw{_TIKZ_STYLES[style]} {' -- '.join(_at(*one) for one in points)};"
        case Label(x, y, text, anchor, is_strong):
            words = rf"\textbf{{{escaped(text)}}}" if is_strong else escaped(text)
            return rf"\node[anchor={_TIKZ_ANCHORS[anchor]}] at {_at(x, y)} {{{words}}};"
        case Dot(x, y, is_filled):
            return rf"\draw[fill={'black' if is_filled else 'white'}] {_at(x, y)} circle (2pt);"
        case Bar(y, left, right):
            return rf"\fill[gray] {_at(left, y - 0.35)} rectangle {_at(right, y + 0.35)};"


def _at(x: float, y: float) -> str:
    return f"({round(x, 2):g},{round(y, 2):g})"
