"""Charts in Braille dots. Series differ by mark as well as by colour, so NO_COLOR loses nothing."""

from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise
from typing import NamedTuple

import numpy as np
import plotille
from rich.segment import Segment
from rich.style import Style

from srmcalc.views.formats import printable
from srmcalc.views.terminal import Line, Terminal
from srmcalc.working.charts import Caption, Chart, Picture, Series, Shares, TreePicture
from srmcalc.working.document import Heading, Table

_HEIGHT = 13
_LONGEST_BAR, _LONGEST_CAPTION = 30, 10


class Look(NamedTuple):
    mark: str
    style: str
    layer: int  # A higher one covers a lower.


_LOOKS = {
    "points": Look("·", "dim", 0),
    "dashed": Look("⠒ ⠒", "yellow", 1),
    "line": Look("⠒⠒", "cyan", 2),
    "marker": Look("●", "bold red", 4),
}
_CLASSES = [
    Look(mark, colour, 3)
    for mark, colour in zip("oxvsz", ("yellow", "green", "magenta", "blue", "red"), strict=True)
]
_BLANKS = " \u2800"


def draw(pictures: Sequence[Picture], terminal: Terminal) -> None:
    for picture in pictures:
        terminal.show("", Heading(picture.title))
        match picture:
            case Chart():
                _draw_chart(picture, terminal)
            case Shares(_, shares):
                longest, greatest = min(terminal.width // 3, _LONGEST_BAR), max(shares.values())
                rows = [
                    [name, f"{share:6.1%}", "█" * round(longest * share / greatest)]
                    for name, share in shares.items()
                ]
                terminal.show(Table(["feature", "share", ""], rows))
            case TreePicture(_, diagram):
                terminal.show(diagram)


def _draw_chart(chart: Chart, terminal: Terminal) -> None:
    classes = cycle(_CLASSES)
    looks = [next(classes) if one.kind == "classes" else _LOOKS[one.kind] for one in chart.series]
    terminal.write(
        [Segment(terminal.writer.encodable(printable(part.text)), part.style) for part in line]
        for line in _lines(chart, looks, min(terminal.width, 90))
    )
    legend = [f"{look.mark} {one.label}" for one, look in zip(chart.series, looks, strict=True)]
    if any(one.sizes is not None for one in chart.series):
        legend.append("capitals weigh more than the average")
    on_one_line = "   ".join(legend)
    terminal.show(*([on_one_line] if len(on_one_line) <= terminal.width else legend))


def _lines(chart: Chart, looks: list[Look], width: int) -> Iterator[Line]:
    x_range = _range([series.x for series in chart.series])
    y_range = _range([series.y for series in chart.series])
    ticks = dict(zip((_HEIGHT - 1, 0), _labels(y_range), strict=True)) if chart.y_label else {}
    ticks[_HEIGHT // 2] = chart.y_label[:10]
    margin = max(map(len, ticks.values()))
    columns = max(width - margin - 2, 10)
    canvas = Canvas([[Segment(" ")] * columns for _ in range(_HEIGHT)], x_range, y_range)
    for series, look in sorted(
        zip(chart.series, looks, strict=True), key=lambda pair: pair[1].layer
    ):
        canvas.draw(series, look)
    for caption in chart.captions:
        canvas.write(caption)
    for number, row in enumerate(canvas.cells):
        while row and row[-1].text == " ":
            row.pop()
        yield [Segment(f"{ticks.get(number, ''):>{margin}} │"), *row]
    indent = " " * margin
    yield [Segment(f"{indent} └" + "─" * columns)]
    yield [Segment(f"{indent}  " + _under_the_axis(chart.x_label, x_range, columns))]


def _under_the_axis(name: str, x_range: tuple[float, float], columns: int) -> str:
    """The x axis's two end values, with as much of its name as fits centred between them."""
    left, right = _labels(x_range)
    room = max(columns - len(left) - len(right), 2)
    shortened = name[: room - 2]  # This keeps a space on each side of the name.
    return left + shortened.center(room) + right


class Canvas(NamedTuple):
    cells: list[Line]
    x_range: tuple[float, float]
    y_range: tuple[float, float]

    def draw(self, series: Series, look: Look) -> None:
        x, y = self._scaled(series.x, series.y)
        style = Style.parse(look.style)
        if series.kind in ("line", "dashed"):
            for row, text in zip(
                self.cells, self._dots(x, y, series.kind == "dashed"), strict=True
            ):
                for column, dots in enumerate(text):
                    if dots not in _BLANKS:
                        row[column] = Segment(dots, style)
            return
        for index, (across, up) in enumerate(zip(x, y, strict=True)):
            is_heavy = series.sizes is not None and series.sizes[index] > 1.001
            row, column = self._cell(across, up)
            row[column] = Segment(look.mark.upper() if is_heavy else look.mark, style)

    def write(self, caption: Caption) -> None:
        (x,), (y,) = self._scaled(np.array([caption.x]), np.array([caption.y]))
        row, middle = self._cell(x, y)
        text = caption.text[:_LONGEST_CAPTION]
        start = max(min(middle - len(text) // 2, len(row) - len(text)), 0)
        row[start : start + len(text)] = [Segment(letter, Style(bold=True)) for letter in text]

    def _cell(self, x: float, y: float) -> tuple[Line, int]:
        row = self.cells[_HEIGHT - 1 - int(y * _HEIGHT)]
        return row, int(x * len(row))

    def _scaled(self, x: np.ndarray, y: np.ndarray) -> tuple[list[float], list[float]]:
        """Scale points to just inside the unit square, as plotille drops those on its far edges."""
        axes = (x, self.x_range, 2 * len(self.cells[0])), (y, self.y_range, 4 * _HEIGHT)
        across, up = (
            ((values - low) / (high - low) * (1 - 1 / dots)).tolist()
            for values, (low, high), dots in axes
        )
        return across, up

    def _dots(self, x: list[float], y: list[float], is_dashed: bool) -> list[str]:
        canvas = plotille.Canvas(len(self.cells[0]), _HEIGHT)
        points = list(zip(x, y, strict=True))
        for start, end in pairwise([points[0], *points]):
            if not np.isnan([start, end]).any():
                canvas.line(*start, *end)
        rows = str(canvas.plot()).splitlines()
        if is_dashed:
            return ["".join(" " if n % 2 else dots for n, dots in enumerate(row)) for row in rows]
        return rows


def _range(arrays: list[np.ndarray]) -> tuple[float, float]:
    values = np.concatenate(arrays)
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    spare = 0 if high > low else max(1, abs(low))
    return low - spare, high + spare


def _labels(ends: tuple[float, float]) -> list[str]:
    for figures in range(4, 17):
        labels = [f"{end:.{figures}g}" for end in ends]
        if labels[0] != labels[1]:
            break
    return labels
