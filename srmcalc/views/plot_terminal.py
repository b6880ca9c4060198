"""Charts in Braille dots. Series differ by mark as well as by colour, so NO_COLOR loses nothing."""

from collections.abc import Iterator

import numpy as np
import plotille
from rich.segment import Segment
from rich.style import Style

from srmcalc.charts import Chart, Series
from srmcalc.document import Heading
from srmcalc.views.terminal import Line, Terminal

_HEIGHT = 13
_MARKS = {"line": "⠒⠒", "dashed": "⠂⠂", "points": "·", "marker": "●"}
# In drawing order: later kinds cover earlier ones.
_STYLES = {"points": "dim", "dashed": "yellow", "line": "cyan", "marker": "bold red"}
_BLANKS = " \u2800"


def draw(charts: list[Chart], terminal: Terminal) -> None:
    for chart in charts:
        terminal.show("", Heading(chart.title))
        terminal.write(
            [Segment(terminal.writer.encodable(part.text), part.style) for part in line]
            for line in _lines(chart, min(terminal.width, 90))
        )
        legend = [f"{_MARKS[series.kind]} {series.label}" for series in chart.series]
        on_one_line = "   ".join(legend)
        terminal.show(*([on_one_line] if len(on_one_line) <= terminal.width else legend))


def _lines(chart: Chart, width: int) -> Iterator[Line]:
    x_range = _range([series.x for series in chart.series])
    y_range = _range([series.y for series in chart.series])
    ticks = dict(zip((_HEIGHT - 1, 0), _labels(y_range), strict=True))
    ticks[_HEIGHT // 2] = chart.y_label[:8]
    margin = max(map(len, ticks.values()))
    columns = max(width - margin - 2, 10)
    cells = [[Segment(" ")] * columns for _ in range(_HEIGHT)]
    for series in sorted(chart.series, key=lambda series: list(_STYLES).index(series.kind)):
        style = Style.parse(_STYLES[series.kind])
        for row, text in zip(cells, _dots(series, x_range, y_range, columns), strict=True):
            for column, dots in enumerate(text):
                if dots not in _BLANKS:
                    mark = dots if series.kind in ("line", "dashed") else _MARKS[series.kind]
                    row[column] = Segment(mark, style)
    for number, row in enumerate(cells):
        while row and row[-1].text == " ":
            row.pop()
        yield [Segment(f"{ticks.get(number, ''):>{margin}} │"), *row]
    yield [Segment(" " * margin + " └" + "─" * columns)]
    left, right = _labels(x_range)
    room = max(columns - len(left) - len(right), 2)
    yield [Segment(" " * (margin + 2) + left + chart.x_label[: room - 2].center(room) + right)]


def _dots(
    series: Series, x_range: tuple[float, float], y_range: tuple[float, float], columns: int
) -> list[str]:
    # Scaled to just inside the unit square, as the canvas drops points on its far edges.
    x, y = (
        ((values - low) / (high - low) * (1 - 1 / dots)).tolist()
        for values, (low, high), dots in [
            (series.x, x_range, 2 * columns),
            (series.y, y_range, 4 * _HEIGHT),
        ]
    )
    canvas = plotille.Canvas(columns, _HEIGHT)
    step = 4 if series.kind == "dashed" else 1
    for index in range(0, len(x), step):
        canvas.point(x[index], y[index])
        if series.kind == "line" and index:
            canvas.line(x[index - 1], y[index - 1], x[index], y[index])
    return str(canvas.plot()).splitlines()


def _range(arrays: list[np.ndarray]) -> tuple[float, float]:
    values = np.concatenate(arrays)
    low, high = float(values.min()), float(values.max())
    spare = 0 if high > low else max(1, abs(low))
    return low - spare, high + spare


def _labels(ends: tuple[float, float]) -> list[str]:
    for figures in range(4, 17):
        labels = [f"{end:.{figures}g}" for end in ends]
        if labels[0] != labels[1]:
            break
    return labels
