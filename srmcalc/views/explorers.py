"""An explorer as markup: a pool of pieces, and for each frame the places of its own in the pool.

A chart's axes are drawn once for all the stops of a slider, with each series as a piece over them.
What does not move is therefore stored only once.
"""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import chain

from msgspec.structs import replace

from srmcalc.course.explorer import Challenge, Explorer, Frame
from srmcalc.maths.writing import Json
from srmcalc.views.drawings import as_svg, svg_layer
from srmcalc.views.html import ON_A_PAGE as HTML
from srmcalc.working.chart_layout import chart_drawing, plotter
from srmcalc.working.charts import Chart, Scale, Series
from srmcalc.working.layouts import WIDTH_ON_A_PAGE

_LINES = 6  # Low enough for a phone to show two charts with their slider.


class _Pool:
    def __init__(self) -> None:
        self.places: dict[str, int] = {}

    def add(self, piece: str) -> int:
        return self.places.setdefault(piece, len(self.places))


def explorer_data(explorer: Explorer) -> Json:
    pool = _Pool()
    scenes = [
        {"settings": name, **_scene(frames, pool)} for name, frames in explorer.scenes.items()
    ]
    return {
        "title": explorer.title,
        "introduction": HTML.blocks([explorer.introduction]),
        "controls": explorer.controls,
        "slider": explorer.slider,
        "start": explorer.start._asdict(),
        "starts": {topic: view._asdict() for topic, view in explorer.starts.items()},
        "challenges": list(map(_challenge, explorer.challenges)),
        "scenes": scenes,
        "pool": list(pool.places),
    }


def _challenge(challenge: Challenge) -> Json:
    return challenge._asdict() | {
        "before": challenge.before._asdict(),
        "after": challenge.after._asdict(),
        "question": HTML.blocks([challenge.question]),
        "explanation": HTML.blocks([challenge.explanation]),
    }


def _scene(frames: Sequence[Frame], pool: _Pool) -> Json:
    return {
        "stops": [frame.stop for frame in frames],
        "words": [[pool.add(HTML.blocks([line])) for line in frame.words] for frame in frames],
        "panels": [_panel(title, frames, pool) for title in frames[0].figures],
    }


def _panel(title: str, frames: Sequence[Frame], pool: _Pool) -> Json:
    """One figure at every stop. A chart has axes, with its series over them; a tree is redrawn."""
    figures = [frame.figures[title] for frame in frames]
    charts = [figure for figure in figures if isinstance(figure, Chart)]
    if not charts:
        return {"title": title, "frames": [[pool.add(HTML.blocks([one]))] for one in figures]}
    axes = _axes_for(charts)
    plotted = plotter(axes, WIDTH_ON_A_PAGE, _LINES)
    each = {id(series): series for chart in charts for series in chart.series}
    places = {name: pool.add(svg_layer(plotted(series))) for name, series in each.items()}
    return {
        "title": title,
        "axes": pool.add(as_svg(chart_drawing(axes, WIDTH_ON_A_PAGE, _LINES), escape)),
        "frames": [[places[id(series)] for series in chart.series] for chart in charts],
        "descriptions": [pool.add(chart.description) for chart in charts],
    }


def _axes_for(charts: Sequence[Chart]) -> Chart:
    """A chart with the first one's legend and nothing plotted, on axes that fit them all."""
    first = charts[0]
    scaled = [series for chart in charts for series in chart.series if series.sets_the_scale]

    def widened(scale: Scale, values: Iterable[Iterable[float]]) -> Scale:
        every = [*scale.covers, *chain.from_iterable(values)]
        return scale._replace(covers=(min(every), max(every)))

    return replace(
        first,
        across=widened(first.across, (series.x for series in scaled)),
        up=widened(first.up._replace(name=""), (series.y for series in scaled)),  # It has a title.
        series=[Series(one.label, [], [], one.look, one.colour) for one in first.series],
        description="",
    )
