"""Pictures as PNG or SVG, by matplotlib, which is the optional extra `plot`."""

import io
import textwrap
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from srmcalc.maths.sentences import plain_text
from srmcalc.views.formats import printable
from srmcalc.working.charts import Chart, Picture, Shares, TreePicture
from srmcalc.working.document import Diagram

_BLUE = "#1f5fa8"
_LOOKS: dict[str, dict[str, Any]] = {
    "line": {"color": _BLUE, "linewidth": 1.8},
    "dashed": {"color": "#d98200", "linestyle": "--"},
    "points": {"color": "#999999", "linestyle": "", "marker": "."},
    "marker": {"color": "#c0262d", "linestyle": "", "marker": "o"},
}
_CLASSES = (
    ("o", "#d98200"),
    ("^", "#00876c"),
    ("s", "#a23b9d"),
    ("D", "#666666"),
    ("v", "#c0262d"),
)
_POINT_AREA = 22


def picture(pictures: Sequence[Picture], file_type: str) -> bytes:
    """The pictures as one image file. A tree has a row to itself; the others go two to a row."""
    trees = [[one] for one in pictures if isinstance(one, TreePicture)]
    others: list[Picture] = [one for one in pictures if not isinstance(one, TreePicture)]
    rows: list[Sequence[Picture]] = [
        *trees,
        *(others[start : start + 2] for start in range(0, len(others), 2)),
    ]
    columns = 2 if trees and others else len(rows[0])
    with rc_context({"text.parse_math": False}):  # A $ in a column's name is only a $.
        figure = Figure(
            figsize=(1.5 + 4.5 * columns if others else 8, 0.8 + 3 * len(rows)),
            layout="constrained",
        )
        grid = figure.add_gridspec(len(rows), columns)
        for row, own in enumerate(rows):
            for column, one in enumerate(own):
                _draw(one, figure.add_subplot(grid[row, column] if own[1:] else grid[row, :]))
        file = io.BytesIO()
        figure.savefig(file, format=file_type, dpi=110 if pictures[1:] else 200)
    return file.getvalue()


def _draw(one: Picture, axes: Axes) -> None:
    axes.set_title(one.title)
    axes.spines[["top", "right"]].set_visible(False)
    match one:
        case Chart():
            _draw_chart(one, axes)
        case Shares(_, shares):
            axes.barh(range(len(shares)), list(shares.values()), height=0.6, color=_BLUE)
            axes.set_yticks(range(len(shares)), list(map(_on_two_lines, shares)))
            axes.tick_params(axis="y", labelsize=min(10, 160 / len(shares)))
            axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
            axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
            axes.invert_yaxis()
        case TreePicture(_, diagram):
            _draw_tree(diagram, axes)


def _on_two_lines(name: str) -> str:
    """A long name keeps its end, which is often all that tells it from another."""
    name = printable(name)
    return textwrap.fill(name if len(name) <= 44 else f"{name[:21]}…{name[-22:]}", 24)


def _draw_chart(chart: Chart, axes: Axes) -> None:
    looks = cycle(_CLASSES)
    drawn: list[Any] = []
    for series in chart.series:
        if series.kind == "classes":
            (marker, colour), sizes = next(looks), 1 if series.sizes is None else series.sizes
            area = _POINT_AREA * sizes
            drawn.append(axes.scatter(series.x, series.y, area, colour, marker=marker, alpha=0.75))
        else:
            drawn += axes.plot(series.x, series.y, **_LOOKS[series.kind])
    for text, x, y in chart.captions:
        ground = {"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1}
        axes.text(x, y, printable(text)[:20], ha="center", va="center", weight="bold", bbox=ground)
    axes.set(xlabel=printable(chart.x_label), ylabel=printable(chart.y_label))
    if not any(np.any(series.x % 1) for series in chart.series):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if len(chart.series) > 1:
        labels = [printable(series.label)[:30] for series in chart.series]
        is_crowded = any(series.kind == "classes" for series in chart.series) or chart.captions
        place: dict[str, Any] = (
            {"loc": "upper left", "bbox_to_anchor": (1, 1)} if is_crowded else {}
        )
        axes.legend(drawn[:10], labels[:10], frameon=False, **place)


_DEEPEST = 5  # Below this there would be no room for the labels.
_LONGEST_LABEL = 40


def _draw_tree(diagram: Diagram, axes: Axes) -> None:
    leaves = _width(diagram, 0)
    axes.set(
        xlim=(0, leaves),
        ylim=(min(max(depth for depth, _ in diagram.outline()), _DEEPEST) + 0.4, -0.4),
    )
    axes.axis("off")
    _draw_node(diagram, axes, 0, 0, font_size=min(10, 130 / leaves))


def _width(diagram: Diagram, depth: int) -> int:
    if depth == _DEEPEST or not diagram.branches:
        return 1
    return sum(_width(branch, depth + 1) for branch in diagram.branches)


def _draw_node(diagram: Diagram, axes: Axes, left: int, depth: int, font_size: float) -> float:
    """Draw a node with all that is below it, and return its place across the picture."""
    branches = diagram.branches if depth < _DEEPEST else ()
    places = []
    for branch in branches:
        places.append(_draw_node(branch, axes, left, depth + 1, font_size))
        left += _width(branch, depth + 1)
    x = sum(places) / len(places) if places else left + 0.5
    for branch, place in zip(branches, places, strict=True):
        axes.plot([x, place], [depth, depth + 1], color="#888888", linewidth=1)
        ground = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        middle = (x + place) / 2, depth + 0.5
        axes.text(
            *middle, branch.side, ha="center", va="center", size=font_size * 0.85, bbox=ground
        )
    label = "…" if diagram.branches and not branches else printable(plain_text(diagram.label))
    if len(label) > _LONGEST_LABEL:
        label = label[:_LONGEST_LABEL] + "…"
    box = {
        "boxstyle": "round",
        "facecolor": "white" if branches else "#dce9f7",
        "edgecolor": "#1f5fa8",
    }
    axes.text(x, depth, label, ha="center", va="center", size=font_size, bbox=box)
    return x
