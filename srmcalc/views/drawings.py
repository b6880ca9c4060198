"""A drawing as SVG and as TikZ, and the sizes and colours that a PNG shares with them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from math import sqrt

from srmcalc.views.printable import printable
from srmcalc.working.drawing import Dot, Drawing, Label, Patch, Point, Shape, Stroke

COLUMN, LINE, FONT = 8, 18, 13  # In pixels.

# They can be told apart by readers who confuse red with green, and show on light and dark pages.
COLOURS = {
    "grey": "#8a8a8a",
    "blue": "#2b74c7",
    "orange": "#d98200",
    "green": "#00876c",
    "purple": "#a23b9d",
    "red": "#c0262d",
    "brown": "#8c6239",
}
BANDS = ("#a9c9ee", "#dfebf9", "#fdeed6", "#f6cd90")
BAR = "#6f9fd8"

PIXELS_A_REM = 16  # A figure that is sized in rems grows with enlarged text.
_RADIUS, _SPECK = 3.6, 1.6
# The lines that make each mark that is not round, in units of its radius.
_OUTLINES: dict[str, list[list[Point]]] = {
    "cross": [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]],
    "triangle": [[(-1.2, -0.9), (1.2, -0.9), (0, 1.2), (-1.2, -0.9)]],
    "square": [[(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]],
    "diamond": [[(0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0), (0, -1.3)]],
}


def radius_of(dot: Dot) -> float:
    """A mark's radius in pixels. Its area shows its size."""
    return _SPECK if dot.mark == "speck" else _RADIUS * sqrt(max(dot.size, 0.05))


def is_solid(dot: Dot) -> bool:
    return dot.mark in ("disc", "speck")


def with_marks_outlined(shapes: Iterable[Shape]) -> Iterator[Shape]:
    """The shapes with each angular mark as strokes, so that every dot that remains is round."""
    for shape in shapes:
        if not (isinstance(shape, Dot) and shape.mark in _OUTLINES):
            yield shape
            continue
        across, down = radius_of(shape) / COLUMN, radius_of(shape) / LINE
        for outline in _OUTLINES[shape.mark]:
            points = [(shape.x + across * x, shape.y + down * y) for x, y in outline]
            yield Stroke(points, "curve", shape.colour)


def size_in_pixels(drawing: Drawing) -> tuple[int, int]:
    return COLUMN * (drawing.width + 2), LINE * drawing.height


def pixel(x: float, y: float) -> Point:
    return round(COLUMN * (x + 1.5), 1), round(LINE * (y + 0.5), 1)


_SVG_STYLES = {
    "plain": "",
    "strong": ' stroke-width="3.5"',
    "curve": ' stroke-width="1.8"',
    "faint": ' opacity=".18"',
    "dashed": ' stroke-width="1.4" stroke-dasharray="5 3"',
}


def as_svg(drawing: Drawing, escaped: Callable[[str], str]) -> str:
    """The drawing in the colour of the text round it. It needs no style sheet."""
    width, height = size_in_pixels(drawing)
    shapes = list(with_marks_outlined(drawing.shapes))
    paths: dict[str, list[str]] = defaultdict(list)
    for stroke in (shape for shape in shapes if isinstance(shape, Stroke)):
        look = _SVG_STYLES[stroke.style] + _svg_colour("stroke", stroke.colour)
        paths[look].append("M" + " ".join("{:g},{:g}".format(*pixel(*p)) for p in stroke.points))
    lines = (f'<path d="{"".join(own)}"{look}/>' for look, own in paths.items())
    below = (_svg_patch(shape) for shape in shapes if isinstance(shape, Patch))
    return (
        f'<svg role="img" aria-label="{escaped(drawing.description)}" width="{width}" '
        f'viewBox="0 0 {width} {height}" '
        f'style="width: {width / PIXELS_A_REM:g}rem; max-width: 100%; height: auto" '
        f'fill="currentColor" font-size="{FONT}" text-anchor="middle">{"".join(below)}'
        f'<g fill="none" stroke="currentColor">{"".join(lines)}</g>'
        f"{''.join(_svg_shape(shape, escaped) for shape in shapes)}</svg>"
    )


def svg_layer(shapes: Iterable[Shape]) -> str:
    """Strokes and dots to lay over an SVG. They go to whole pixels, as a page holds hundreds."""
    paths: dict[str, list[str]] = defaultdict(list)
    rings = ""
    for shape in with_marks_outlined(shapes):
        if isinstance(shape, Stroke):
            look, points = _SVG_STYLES[shape.style], shape.points
        elif isinstance(shape, Dot) and is_solid(shape):
            look = f' stroke-width="{2 * radius_of(shape) + 1:.0f}" stroke-linecap="round"'
            points = [(shape.x, shape.y)] * 2
        else:
            rings += _svg_shape(shape, str)
            continue
        paths[look + _svg_colour("stroke", shape.colour)].append(_in_whole_pixels(points))
    return rings + "".join(f'<path d="{"".join(own)}"{look}/>' for look, own in paths.items())


def _in_whole_pixels(points: Iterable[Point]) -> str:
    """A path through some points, in which a level or upright step takes only one number."""
    first, *rest = [(round(COLUMN * (x + 1.5)), round(LINE * (y + 0.5))) for x, y in points]
    steps = (
        f"H{x}" if y == last_y else f"V{y}" if x == last_x else f"L{x},{y}"
        for (last_x, last_y), (x, y) in pairwise([first, *rest])
    )
    return "M{},{}{}".format(*first, "".join(steps))


def svg_file(drawing: Drawing, escaped: Callable[[str], str]) -> str:
    """The drawing as a file of its own, in black on white."""
    width, height = size_in_pixels(drawing)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height + LINE}" '
        f'viewBox="0 0 {width} {height + LINE}" font-family="sans-serif" color="black">'
        '<rect width="100%" height="100%" fill="white"/>'
        f"{as_svg(drawing, escaped)}</svg>\n"
    )


def _svg_colour(attribute: str, colour: str) -> str:
    return f' {attribute}="{COLOURS[colour]}"' if colour in COLOURS else ""


def _svg_patch(patch: Patch) -> str:
    (left, top), (right, bottom) = pixel(patch.left, patch.top), pixel(patch.right, patch.bottom)
    fill = BAR if patch.band is None else BANDS[patch.band]
    size = f'width="{right - left:.1f}" height="{bottom - top:.1f}"'
    return f'<rect x="{left:g}" y="{top:g}" {size} fill="{fill}" shape-rendering="crispEdges"/>'


def _svg_shape(shape: Shape, escaped: Callable[[str], str]) -> str:
    match shape:
        case Label(x, y, text, anchor, is_strong):
            x, y = pixel(x, y)
            style = "" if anchor == "middle" else f' text-anchor="{anchor}"'
            style += ' font-weight="bold"' if is_strong else ""
            return f'<text x="{x:g}" y="{y + FONT / 3:.0f}"{style}>{escaped(text)} </text>'
        case Dot(x, y, _, colour):
            look = _svg_colour("fill", colour)
            if not is_solid(shape):
                ink = COLOURS.get(colour, "currentColor")
                look = f' fill="none" stroke="{ink}" stroke-width="1.4"'
            x, y = pixel(x, y)
            return f'<circle cx="{x:g}" cy="{y:g}" r="{radius_of(shape):.1f}"{look}/>'
    return ""


_TIKZ_STYLES = {
    "plain": "thin",
    "faint": "lightgray, very thin",
    "strong": "ultra thick",
    "curve": "thick",
    "dashed": "dashed",
}
_TIKZ_ANCHORS = {"start": "mid west", "middle": "mid", "end": "mid east"}
_POINTS_A_PIXEL = 0.6


def as_tikz(drawing: Drawing, escaped: Callable[[str], str]) -> str:
    settings = (
        r"x=0.5em, y=-1.1em, inner sep=0pt, font=\small, baseline=(current bounding box.north)"
    )
    shapes = "\n".join(_tikz_shape(one, escaped) for one in with_marks_outlined(drawing.shapes))
    words = printable(drawing.description).replace("^", " ")  # ^^M would end the comment.
    return f"\\begin{{tikzpicture}}[{settings}]\n% {words}\n{shapes}\n\\end{{tikzpicture}}"


def _tikz_shape(shape: Shape, escaped: Callable[[str], str]) -> str:
    match shape:
        case Stroke(points, style, colour):
            look = f"{_tikz_colour(COLOURS.get(colour))}, {_TIKZ_STYLES[style]}"
            return rf"\draw[{look}] {' -- '.join(_at(*one) for one in points)};"
        case Label(x, y, text, anchor, is_strong):
            words = rf"\textbf{{{escaped(text)}}}" if is_strong else escaped(text)
            return rf"\node[anchor={_TIKZ_ANCHORS[anchor]}] at {_at(x, y)} {{{words}}};"
        case Dot(x, y, _, colour):
            command = r"\fill" if is_solid(shape) else r"\draw"
            circle = f"circle ({radius_of(shape) * _POINTS_A_PIXEL:.1f}pt)"
            return f"{command}[{_tikz_colour(COLOURS.get(colour))}] {_at(x, y)} {circle};"
        case Patch(left, top, right, bottom, band):
            fill = _tikz_colour(BAR if band is None else BANDS[band])
            return rf"\fill[{fill}] {_at(left, top)} rectangle {_at(right, bottom)};"


def _tikz_colour(code: str | None) -> str:
    if not code:
        return "black"
    return "color={{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(code[1:]))


def _at(x: float, y: float) -> str:
    return f"({round(x, 2):g},{round(y, 2):g})"
