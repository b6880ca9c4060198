"""Trees, partitions, sketches and bars laid out as drawings, and several drawings as one."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from srmcalc.maths.sentences import plain_text
from srmcalc.working.chart_layout import chart_drawing
from srmcalc.working.charts import Bars, Chart
from srmcalc.working.document import Diagram, Figure, Picture
from srmcalc.working.drawing import (
    Dot,
    Drawing,
    Label,
    Patch,
    Point,
    Shape,
    Stroke,
    moved,
    shortened,
)

WIDTH_ON_A_PAGE = 48  # So that its labels can be read on a phone.
_MOST_NODES, _MOST_LEVELS = 31, 6
_WIDEST_TREE = 96
_GAP = 2  # Between the labels of two nodes.


class _Placed(NamedTuple):
    """A subtree's nodes, each with its column counted from the subtree's root, and its depth."""

    nodes: list[tuple[Diagram, int, int]]

    def edge(self, side: int) -> dict[int, int]:
        """How far the labels reach at each depth: to the left for -1, and to the right for 1."""
        reach: dict[int, int] = {}
        for node, x, depth in self.nodes:
            own = side * x + ceil(len(_label(node)) / 2)
            reach[depth] = max(reach.get(depth, own), own)
        return reach


def drawing_of(figure: Figure, width: int = WIDTH_ON_A_PAGE) -> Drawing | None:
    """Any figure as a drawing, or None for a tree that is too large. A chart fills the `width`."""
    match figure:
        case Diagram():
            return _tree_drawing(figure)
        case Chart():
            return chart_drawing(figure, width)
        case Bars():
            return _bars_drawing(figure, width)
    return figure


def _tree_drawing(diagram: Diagram) -> Drawing | None:
    """A tree from the top down, with the yes side on the left. None if it is too large to draw."""
    if sum(1 for _ in diagram.outline()) > _MOST_NODES:
        return None
    placed = _placed(diagram, least_reach=len(_label(diagram)) // 2 + 4)
    shift = max(placed.edge(-1).values())
    columns = {id(node): x + shift for node, x, _ in placed.nodes}
    shapes: list[Shape] = []
    for node, _, depth in placed.nodes:
        x, y = columns[id(node)], 2 * depth
        shapes.append(Label(x, y, _label(node), is_strong=node.is_on_the_path))
        for branch in node.branches:
            end = columns[id(branch)]
            points = (x, y + 0.5), (x, y + 1), (end, y + 1), (end, y + 1.5)
            shapes.append(Stroke(points, "strong" if branch.is_on_the_path else "plain"))
            shapes += [] if depth else [Label(end, y, branch.side)]
    drawing = Drawing(shapes, " ".join(_tree_in_words(diagram)))
    return drawing if drawing.width <= _WIDEST_TREE else None


def _label(node: Diagram) -> str:
    text = plain_text(node.label)
    return f"[{text}]" if node.is_on_the_path and not node.branches else text


def _placed(node: Diagram, least_reach: int = 3) -> _Placed:
    """Place the two branches equally far from their parent, and as near as their labels allow."""
    if not node.branches:
        return _Placed([(node, 0, 0)])
    left, right = map(_placed, node.branches)
    inner_left, inner_right = left.edge(1), right.edge(-1)
    apart = max(inner_left[d] + inner_right[d] for d in inner_left.keys() & inner_right.keys())
    reach = max(ceil((apart + _GAP) / 2), least_reach)
    below = [
        (one, x + side * reach, depth + 1)
        for side, placed in ((-1, left), (1, right))
        for one, x, depth in placed.nodes
    ]
    return _Placed([(node, 0, 0), *below])


def _tree_in_words(diagram: Diagram) -> Iterator[str]:
    yield "A tree." if diagram.branches else f"A tree of one leaf, {plain_text(diagram.label)}."
    pending, path = [diagram], []
    for node in pending:
        path += [plain_text(node.label)] if node.is_on_the_path else []
        if node.branches:
            yes, no = (
                f"{'test' if one.branches else 'the leaf is'} {plain_text(one.label)}"
                for one in node.branches
            )
            yield f"If {plain_text(node.label)}, {yes}; if not, {no}."
            pending += node.branches
    yield from [f"The path taken is marked, and ends at {path[-1]}."] if path else []


class Axis(NamedTuple):
    name: str = ""
    cuts: Sequence[str] = ()  # The labels of the lines between the cells, from the lowest.


def partition_drawing(
    cells: Sequence[Sequence[int]],
    labels: Mapping[int, str],
    axes: tuple[Axis, Axis],
    description: str,
    marked: int | None = None,
) -> Drawing:
    """A plane cut into regions. `cells` is a grid, from the top, of the region that each is in.

    Thresholds are evenly spaced, and not to scale, so that every region has room for its label.
    """
    across, up = axes
    names = {region: f"[{text}]" if region == marked else text for region, text in labels.items()}
    longest = max(map(len, [*names.values(), *across.cuts, ""]))
    step = max(2 * ceil((longest + 3) / 2), 2 * ceil(8 / len(cells[0])))
    drop = 4 if len(cells) < 2 else 2
    left = max(map(len, up.cuts), default=-1) + 1
    top = 1 if up.name else 0

    def corner(column: float, row: float) -> Point:
        return left + step * column, top + drop * row

    shapes: list[Shape] = [Stroke([corner(*one) for one in edge]) for edge in _edges(cells)]
    for region, text in names.items():
        own = [(c, r) for r, row in enumerate(cells) for c, one in enumerate(row) if one == region]
        if own:
            (first, high), (last, low) = own[0], own[-1]
            if len(own) != (last - first + 1) * (low - high + 1):  # Its middle may be outside it.
                last, low = first, high
            middle = corner((first + last + 1) / 2, (high + low + 1) / 2)
            shapes.append(Label(*middle, text, is_strong=region == marked))
    right, bottom = corner(len(cells[0]), len(cells))
    shapes += [Label(corner(n, 0)[0], bottom + 1, cut) for n, cut in enumerate(across.cuts, 1)]
    shapes += [Label(left - 2, bottom - drop * n, cut, "end") for n, cut in enumerate(up.cuts, 1)]
    shapes += [Label((left + right) // 2, bottom + 2, across.name)] if across.name else []
    shapes += [Label(0, 0, up.name, "start")] if up.name else []
    return Drawing(shapes, description)


def _edges(cells: Sequence[Sequence[int]]) -> Iterator[tuple[Point, Point]]:
    """The sides of the cells that part two regions, or that bound the plane."""
    region = {(c, r): one for r, row in enumerate(cells) for c, one in enumerate(row)}
    for r in range(len(cells) + 1):
        for c in range(len(cells[0]) + 1):
            if region.get((c, r)) != region.get((c - 1, r)):
                yield (c, r), (c, r + 1)
            if region.get((c, r)) != region.get((c, r - 1)):
                yield (c, r), (c + 1, r)


SKETCH_WIDTH, SKETCH_HEIGHT = 20, 7


def sketch(shapes: Sequence[Dot | Stroke], across: str, up: str, description: str) -> Drawing:
    """A small plot with no scales. Each coordinate of the shapes runs from 0 to 1, rising."""

    def place(x: float, y: float) -> Point:
        return 2 + x * (SKETCH_WIDTH - 2), 1 + (1 - y) * (SKETCH_HEIGHT - 1)

    drawn: list[Shape] = [
        Dot(*place(one.x, one.y), one.mark)
        if isinstance(one, Dot)
        else one._replace(points=[place(*point) for point in one.points])
        for one in shapes
    ]
    bottom, right = SKETCH_HEIGHT + 1, SKETCH_WIDTH + 1
    frame = Stroke([(0, 0.5), (0, bottom), (right, bottom)])
    names = Label(0, 0, up, "start"), Label(right, bottom + 1, across, "end")
    return Drawing([frame, *drawn, *names], description)


_LONGEST_BAR, _SHORTEST_BAR = 24, 10


def _bars_drawing(chart: Bars, width: int) -> Drawing:
    bars = chart.bars
    numbers = max(len(number) for _, number in bars.values()) + 2
    names = [shortened(name, width - numbers - _SHORTEST_BAR - 2) for name in bars]
    left = max(map(len, names)) + 1
    room = min(width - left - numbers - 1, _LONGEST_BAR)
    longest = max(length for length, _ in bars.values()) or 1
    shapes: list[Shape] = [Stroke([(left, -0.5), (left, len(bars)), (left + room, len(bars))])]
    for y, (name, (length, number)) in enumerate(zip(names, bars.values(), strict=True)):
        right = left + room * length / longest
        shapes += [Label(left - 2, y, name, "end"), Patch(left, y - 0.35, right, y + 0.35)]
        shapes.append(Label(right + 2, y, number, "start"))
    shapes.append(
        Label(max(min(left, width - len(chart.across)), 0), len(bars) + 1, chart.across, "start")
    )
    listed = "; ".join(f"{name}, {number}" for name, (_, number) in bars.items())
    return Drawing(shapes, f"A bar chart of {chart.across}: {listed}.")


_WIDTH_IN_A_FILE = 58
_LONGEST_LABEL = 40


def poster(pictures: Sequence[Picture]) -> Drawing:
    """The pictures under their titles as one drawing, two to a row if they are narrow enough."""
    shapes: list[Shape] = []
    descriptions = []
    left = top = bottom = 0
    for picture in pictures:
        drawing = drawing_of(picture.figure, _WIDTH_IN_A_FILE) or _top_of(picture.figure)
        is_wide = drawing.width > _WIDTH_IN_A_FILE
        if left and (is_wide or left > 2 * _WIDTH_IN_A_FILE):
            left, top = 0, bottom + 1
        title = shortened(picture.title, _WIDTH_IN_A_FILE)
        shapes.append(Label(left, top, title, "start", is_strong=True))
        shapes += (moved(shape, left, top + 1.3) for shape in drawing.shapes)
        descriptions.append(f"{picture.title}. {drawing.description}")
        left += (_WIDTH_IN_A_FILE + 4) * (2 if is_wide else 1)
        bottom = max(bottom, top + 2 + drawing.height)
    return Drawing(shapes, " ".join(descriptions))


def _top_of(figure: Figure) -> Drawing:
    """As many levels as can be drawn of a tree that is too large to draw whole."""
    assert isinstance(figure, Diagram)
    drawings = (_tree_drawing(_cut(figure, depth)) for depth in range(_MOST_LEVELS, -1, -1))
    return next(filter(None, drawings))


def _cut(node: Diagram, depth: int) -> Diagram:
    if node.branches and not depth:
        return node._replace(label="…", branches=())
    label = shortened(plain_text(node.label), _LONGEST_LABEL)
    return node._replace(label=label, branches=[_cut(one, depth - 1) for one in node.branches])
