"""A drawing as a PNG, painted by Matplotlib, which is the optional extra `plot`."""

import io
import warnings
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from srmcalc.caller import warn
from srmcalc.errors import Notice
from srmcalc.views import drawings
from srmcalc.views.drawings import pixel
from srmcalc.views.printable import printable
from srmcalc.working.drawing import Dot, Drawing, Label, Patch, Stroke

_PIXELS_AN_INCH = 72  # So that one of the drawing's pixels is one of Matplotlib's points.
_MAGNIFICATION = 2
_STYLES: dict[str, dict[str, Any]] = {
    "plain": {"linewidths": 1},
    "strong": {"linewidths": 3.5},
    "curve": {"linewidths": 1.8},
    "faint": {"linewidths": 1, "alpha": 0.15},
    "dashed": {"linewidths": 1.4, "linestyles": "dashed"},
}
_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


def as_png(drawing: Drawing) -> bytes:
    width, height = drawings.size_in_pixels(drawing)
    margin = drawings.LINE / 2
    figure = Figure(figsize=(width / _PIXELS_AN_INCH, (height + 2 * margin) / _PIXELS_AN_INCH))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height + margin, -margin))
    axes.set_axis_off()
    shapes = list(drawings.with_marks_outlined(drawing.shapes))
    _paint_strokes([one for one in shapes if isinstance(one, Stroke)], axes)
    _paint_dots([one for one in shapes if isinstance(one, Dot)], axes)
    for shape in shapes:
        if isinstance(shape, Patch):
            _paint_patch(shape, axes)
        elif isinstance(shape, Label):
            _paint_label(shape, axes)
    file = io.BytesIO()
    with warnings.catch_warnings(record=True) as caught:
        figure.savefig(file, format="png", dpi=_PIXELS_AN_INCH * _MAGNIFICATION)
    if any(one.category is UserWarning for one in caught):
        warn([Notice("the font for a PNG lacks some of these letters. An SVG would show them.")])
    return file.getvalue()


def _ink(colour: str) -> str:
    return drawings.COLOURS.get(colour, "black")


def _paint_strokes(strokes: list[Stroke], axes: Axes) -> None:
    for style, look in _STYLES.items():
        own = [one for one in strokes if one.style == style]
        lines = [[pixel(*point) for point in one.points] for one in own]
        axes.add_collection(LineCollection(lines, colors=[_ink(one.colour) for one in own], **look))


def _paint_dots(dots: list[Dot], axes: Axes) -> None:
    places = [pixel(one.x, one.y) for one in dots]
    axes.scatter(
        [x for x, _ in places],
        [y for _, y in places],
        s=[(2 * drawings.radius_of(one)) ** 2 for one in dots],
        facecolors=[_ink(one.colour) if drawings.is_solid(one) else "none" for one in dots],
        edgecolors=["none" if drawings.is_solid(one) else _ink(one.colour) for one in dots],
        linewidths=1.4,
        zorder=2.5,
    )


def _paint_patch(patch: Patch, axes: Axes) -> None:
    (left, top), (right, bottom) = pixel(patch.left, patch.top), pixel(patch.right, patch.bottom)
    fill = drawings.BAR if patch.band is None else drawings.BANDS[patch.band]
    size = right - left, bottom - top
    axes.add_patch(Rectangle((left, top), *size, color=fill, linewidth=0, antialiased=False))


def _paint_label(label: Label, axes: Axes) -> None:
    axes.text(
        *pixel(label.x, label.y),
        printable(label.text),
        size=drawings.FONT - 1,  # Matplotlib's own font is wider than a browser's.
        weight="bold" if label.is_strong else "normal",
        horizontalalignment=_ALIGNMENTS[label.anchor],
        verticalalignment="center_baseline",
        parse_math=False,  # A $ in a column's name is only a $.
    )
