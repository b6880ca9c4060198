"""Pictures as PNG or SVG, by matplotlib, which is the optional extra `plot`."""

import io
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from srmcalc.charts import Chart, Picture, Shares, TreePicture
from srmcalc.views.plot_tree import draw_tree
from srmcalc.views.safety import printable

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
    """A tree has a row to itself, and the others go two to a row."""
    trees = [[one] for one in pictures if isinstance(one, TreePicture)]
    others: list[Picture] = [one for one in pictures if not isinstance(one, TreePicture)]
    rows: list[Sequence[Picture]] = [
        *trees,
        *(others[start : start + 2] for start in range(0, len(others), 2)),
    ]
    columns = 2 if trees else len(rows[0])
    with rc_context({"text.parse_math": False}):  # A $ in a column's name is only a $.
        figure = Figure(figsize=(1.5 + 4.5 * columns, 0.8 + 3 * len(rows)), layout="constrained")
        grid = figure.add_gridspec(len(rows), columns)
        for row, own in enumerate(rows):
            for column, one in enumerate(own):
                _draw(one, figure.add_subplot(grid[row, column] if own[1:] else grid[row, :]))
        file = io.BytesIO()
        figure.savefig(file, format=file_type, dpi=110)
    return file.getvalue()


def _draw(one: Picture, axes: Axes) -> None:
    axes.set_title(one.title)
    axes.spines[["top", "right"]].set_visible(False)
    match one:
        case Chart():
            _draw_chart(one, axes)
        case Shares(_, shares):
            axes.barh(range(len(shares)), list(shares.values()), height=0.6, color=_BLUE)
            axes.set_yticks(range(len(shares)), [printable(name)[:30] for name in shares])
            axes.tick_params(axis="y", labelsize=min(10, 160 / len(shares)))
            axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
            axes.invert_yaxis()
        case TreePicture(_, diagram):
            draw_tree(diagram, axes)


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
