"""A chart laid out as a drawing: its axes, its series cut to fit them, and its legend."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise, repeat

from msgspec import Struct

from srmcalc.working.charts import Caption, Chart, Scale, Series, Shading
from srmcalc.working.drawing import Dot, Drawing, Label, Patch, Point, Shape, Stroke, shortened

_LINES = 12
_MOST_INTERVALS_UP = 7
_COLUMNS_A_TICK = 8
_LONGEST_CAPTION = 10
_LONGEST_IN_THE_LEGEND = 32
_SAMPLE = 3  # The columns that a line's sample takes in the key.

Span = tuple[float, float]
Ticks = Mapping[float, str]


class _Frame(Struct, frozen=True):
    """Where the data's two spans lie in the drawing."""

    x_span: Span
    y_span: Span
    left: float
    right: float
    top: int
    bottom: int

    def column(self, x: float) -> float:
        low, high = self.x_span
        return self.left + (self.right - self.left) * (x - low) / (high - low)

    def line(self, y: float) -> float:
        low, high = self.y_span
        return self.bottom - (self.bottom - self.top) * (y - low) / (high - low)


def chart_drawing(chart: Chart, width: int, lines: int = _LINES) -> Drawing:
    """The chart in so many columns, and with at least so many lines for what is plotted."""
    frame, y_ticks = _frame_of(chart, width, lines)
    most = max(int(frame.right - frame.left) // _COLUMNS_A_TICK, 2)
    xs = [x for one in chart.series if one.sets_the_scale for x in one.x] or chart.across.covers
    x_ticks = chart.across.ticks or _ticks_within(frame.x_span, most, all(x % 1 == 0 for x in xs))
    shapes: list[Shape] = [
        *(_patches(chart.shading, frame) if chart.shading else ()),
        *_upright_axis(chart.up.name, y_ticks, frame, width),
        *_level_axis(chart.across.name, x_ticks, frame, width),
        *(shape for one in chart.series for shape in _plotted(one, frame)),
        *(_caption(one, frame, width) for one in chart.captions),
        *_legend(chart, frame.bottom + 4, width),
    ]
    return Drawing(shapes, chart.description)


def plotter(chart: Chart, width: int, lines: int) -> Callable[[Series], Iterator[Shape]]:
    """A function that plots any other series on the axes of this chart's drawing."""
    frame, _ = _frame_of(chart, width, lines)
    return lambda series: _plotted(series, frame)


def _frame_of(chart: Chart, width: int, lines: int) -> tuple[_Frame, Ticks]:
    """The frame, and the ticks of the upright axis, each of which falls on a line of its own."""
    scaled = [one for one in chart.series if one.sets_the_scale]
    xs, ys = [x for one in scaled for x in one.x], [y for one in scaled for y in one.y]
    y_ticks = chart.up.ticks or _ticks_spanning(_span(ys, chart.up))
    intervals = len(y_ticks) - 1
    axis = max(map(len, y_ticks.values())) + 1  # The column of the upright axis.
    frame = _Frame(
        _span([*xs, *(chart.across.ticks or ())], chart.across),
        (min(y_ticks), max(y_ticks)),
        left=axis + 2,
        right=max(width - 4, axis + 10),
        top=1,
        bottom=1 + intervals * math.ceil(lines / intervals),
    )
    return frame, y_ticks


def _span(values: Iterable[float], scale: Scale) -> Span:
    """From the least value to the greatest, widened if they are too close to tell apart."""
    finite = [float(one) for one in (*values, *scale.covers) if math.isfinite(one)] or [0.0]
    low, high = min(finite), max(finite)
    if high - low > max(abs(low), 1e-290) * 1e-9:
        return low, high
    return (low - abs(low) / 2, high + abs(high) / 2) if abs(low) > 1e-290 else (0, 1)


def _round_units(least: float) -> list[float]:
    """The first few steps of 1, 2, 2.5 or 5 times a power of ten that are at least this large."""
    power = 10.0 ** math.floor(math.log10(least))
    return [one * power for one in (1, 2, 2.5, 5, 10, 20) if one * power >= least * (1 - 1e-9)]


def _ticks_spanning(span: Span) -> Ticks:
    """The round numbers that take in a span with the least to spare."""
    low, high = span
    choices = (
        (range(math.floor(low / unit + 1e-9), math.ceil(high / unit - 1e-9) + 1), unit)
        for unit in _round_units((high - low) / _MOST_INTERVALS_UP)
    )
    few_enough = (one for one in choices if len(one[0]) <= _MOST_INTERVALS_UP + 1)
    return _labelled(*min(few_enough, key=lambda one: (len(one[0]) - 1) * one[1]))


def _ticks_within(span: Span, most: int, are_whole: bool) -> Ticks:
    low, high = span
    units = _round_units(max((high - low) / most, are_whole))
    unit = next(one for one in units if not (are_whole and one % 1))
    multiples = range(math.ceil(low / unit - 1e-9), math.floor(high / unit + 1e-9) + 1)
    return _labelled(multiples, unit)


def _labelled(multiples: range, unit: float) -> Ticks:
    return {n * unit: f"{n * unit + 0.0:.12g}" for n in multiples}


def _upright_axis(name: str, ticks: Ticks, frame: _Frame, width: int) -> Iterator[Shape]:
    axis, end = frame.left - 2, frame.right + 1
    yield Label(0, 0, shortened(name, width), "start")
    for y, text in ticks.items():
        line = round(frame.line(y))
        if y == 0 and frame.y_span[0] < 0 < frame.y_span[1]:  # Signs are read from this line.
            yield Stroke([(axis + 1, line), (end, line)], colour="grey")
        else:
            yield Stroke([(axis, line), (end, line)], "faint")
        yield from [Label(axis - 2, line, text, "end")] if text else []
    yield Stroke([(axis, frame.top - 0.5), (axis, frame.bottom + 1), (end, frame.bottom + 1)])


def _level_axis(name: str, ticks: Ticks, frame: _Frame, width: int) -> Iterator[Shape]:
    """The ticks along the bottom, less any whose label would touch its neighbour or the edge."""
    line, taken = frame.bottom + 1, -1
    for x, text in ticks.items():
        label = Label(frame.column(x), line + 1, shortened(text, _LONGEST_CAPTION))
        if taken < label.left and label.left + len(label.text) <= width:
            yield from (label, Stroke([(label.x, line), (label.x, line + 0.3)]))
            taken = label.left + len(label.text)
    room = int(frame.right - frame.left)
    yield Label(round((frame.left + frame.right) / 2), line + 2, shortened(name, room))


def _plotted(series: Series, frame: _Frame) -> Iterator[Shape]:
    points = [
        (frame.column(float(x)), frame.line(float(y)))
        for x, y in zip(series.x, series.y, strict=True)
    ]
    highest, lowest = frame.top - 0.4, frame.bottom + 0.4
    if series.look == "curve" or series.look == "dashed":
        for piece in _pieces_between(points, highest, lowest):
            yield Stroke(piece, series.look, series.colour)
        return
    for (x, y), size in zip(points, repeat(1.0) if series.sizes is None else series.sizes):  # noqa: B905
        if highest <= y <= lowest:
            yield Dot(x, y, series.look, series.colour, float(size))


def _pieces_between(points: Sequence[Point], top: float, bottom: float) -> list[list[Point]]:
    """The unbroken stretches of a line that lie between two levels."""
    pieces: list[list[Point]] = []
    for start, end in pairwise(points):
        is_outside = max(start[1], end[1]) < top or min(start[1], end[1]) > bottom
        if is_outside or not math.isfinite(sum((*start, *end))):
            continue
        first, last = _drawn_in(start, end, top, bottom), _drawn_in(end, start, top, bottom)
        if not pieces or pieces[-1][-1] != first:
            pieces.append([first])
        pieces[-1].append(last)
    return pieces


def _drawn_in(point: Point, towards: Point, top: float, bottom: float) -> Point:
    """A point, moved along its segment until it lies between two levels."""
    (x, y), (other_x, other_y) = point, towards
    level = min(max(y, top), bottom)
    return point if level == y else (x + (other_x - x) * (level - y) / (other_y - y), level)


def _patches(shading: Shading, frame: _Frame) -> Iterator[Patch]:
    """A rectangle for each run of one band along a row."""
    columns = list(map(frame.column, shading.x_edges))
    for (low, high), row in zip(pairwise(shading.y_edges), shading.bands, strict=True):
        start = 0
        for band, run in groupby(row):
            end = start + len(list(run))
            yield Patch(columns[start], frame.line(high), columns[end], frame.line(low), band)
            start = end


def _caption(caption: Caption, frame: _Frame, width: int) -> Label:
    text = shortened(caption.text, _LONGEST_CAPTION)
    x, y = frame.column(caption.x), frame.line(caption.y)
    if caption.is_beside:
        y += -1 if round(y) > frame.top else 1
    reach = len(text) // 2
    return Label(min(max(x, frame.left - 1 + reach), width - 1 - reach), y, text, is_strong=True)


def _legend(chart: Chart, line: int, width: int) -> Iterator[Shape]:
    """A sample and a label for each series and band, on as many lines as they need."""
    samples: dict[str, list[Series | int]] = {}
    for series in filter(lambda one: one.label, chart.series):
        samples.setdefault(series.label, []).append(series)
    for band, label in enumerate(chart.shading.labels if chart.shading else ()):
        samples[label] = [band]
    column = 0
    for label, own in samples.items():
        text = shortened(label, min(_LONGEST_IN_THE_LEGEND, width - _SAMPLE - 1))
        if column and column + _SAMPLE + 1 + len(text) > width:
            column, line = 0, line + 1
        yield from (_sample(one, column, line, len(own) == 1) for one in own)
        yield Label(column + _SAMPLE + 1, line, text, "start")
        column += _SAMPLE + len(text) + 3


def _sample(of: Series | int, left: int, line: int, is_alone: bool) -> Shape:
    right = left + _SAMPLE - 1
    if isinstance(of, int):
        return Patch(left - 0.4, line - 0.35, right + 0.4, line + 0.35, of)
    if of.look == "curve" or of.look == "dashed":
        return Stroke([(left - 0.4, line), (right + 0.4, line)], of.look, of.colour)
    return Dot(right if is_alone else left + 1, line, of.look, of.colour)
