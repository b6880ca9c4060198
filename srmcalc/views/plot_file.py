"""Charts as PNG or SVG, by matplotlib, which is the optional extra `plot`."""

import io
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from srmcalc.charts import Chart
from srmcalc.views.safety import printable

_LOOKS: dict[str, dict[str, Any]] = {
    "line": {"color": "#1f5fa8", "linewidth": 1.8},
    "dashed": {"color": "#d98200", "linestyle": "--"},
    "points": {"color": "#999999", "linestyle": "", "marker": "."},
    "marker": {"color": "#c0262d", "linestyle": "", "marker": "o"},
}


def picture(charts: list[Chart], file_type: str) -> bytes:
    columns = min(len(charts), 2)
    rows = -(-len(charts) // columns)
    with rc_context({"text.parse_math": False}):  # A $ in a column's name is only a $.
        figure = Figure(figsize=(1.5 + 4.5 * columns, 0.8 + 2.8 * rows), layout="constrained")
        grid = figure.add_gridspec(rows, columns)
        for index, chart in enumerate(charts):
            row, column = divmod(index, columns)
            last = index == len(charts) - 1
            axes = figure.add_subplot(grid[row, column:] if last else grid[row, column])
            for series in chart.series:
                axes.plot(series.x, series.y, label=series.label, **_LOOKS[series.kind])
            axes.set(
                title=chart.title, xlabel=printable(chart.x_label), ylabel=printable(chart.y_label)
            )
            axes.spines[["top", "right"]].set_visible(False)
            if len(chart.series) > 1:
                axes.legend(frameon=False)
        file = io.BytesIO()
        figure.savefig(file, format=file_type, dpi=110)
    return file.getvalue()
