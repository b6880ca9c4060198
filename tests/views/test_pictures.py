"""What each picture shows, and that every view draws the same drawing."""

import math
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from support import run, write

import srmcalc
from srmcalc.views.characters import as_characters
from srmcalc.working.charts import Chart, Scale, Series
from srmcalc.working.drawing import Dot, Label, Stroke
from srmcalc.working.layouts import drawing_of

FIVE = {"loss": "logisticpm1", "x": [1, 2, 3, 4, 5], "y": [-1, -1, 1, -1, 1], "rate": 0.5}
BOOST = 'boost --loss logisticpm1 --x "1, 2, 3, 4, 5" --y "-1, -1, 1, -1, 1" --rounds 2 --plot'


def charts(panel, **keys):
    return [one.figure for one in srmcalc.solve(**keys).subject.panels(panel)]


def series(chart, label, look):
    (found,) = (one for one in chart.series if one.label.startswith(label) and one.look == look)
    return np.array(found.x), np.array(found.y)


def test_r_and_the_raw_residual_are_seen_to_disagree():
    (chart,) = charts("residual", loss="logistic01", y=1, F="log 3")
    x, r = series(chart, "r", "curve")
    assert r == pytest.approx(1 / (1 + np.exp(x)))
    assert series(chart, "y - F", "ring")[1] == pytest.approx([1 - math.log(3)])
    lines = as_characters(drawing_of(chart, 50))
    above, zero, below = (next(n for n, x in enumerate(lines) if m in x) for m in ("●", "──", "○"))
    assert above < zero < below


def test_rows_and_losses_share_one_axis():
    rows = {"y": [10, 7, 40], "F": [8, 9, 13]}
    (chart,) = charts("residual", loss=["absolute", "huber"], delta=3, **rows)
    x, r = series(chart, "Huber", "curve")
    assert chart.across.name == "raw residual y - F" and r == pytest.approx(x.clip(-3, 3))
    assert np.array(series(chart, "Huber", "cross")).tolist() == [[2, -2, 27], [2, -2, 3]]
    (chart,) = charts("loss", loss="logistic01", y=[1, 0, 0], F=[1, 2, 3])
    assert {one.label for one in chart.series} == {"y = 1", "y = 0", "tangent"}


def test_each_rounds_tree_goes_through_its_residuals():
    first, second = charts("residuals", **FIVE, rounds=2)
    x, heights = series(first, "the mean", "curve")
    assert x.tolist() == [1, 2.5, 2.5, 5] and heights == pytest.approx([-0.5, -0.5, 1 / 6, 1 / 6])
    y, scores = np.array(FIVE["y"]), np.array([-0.25, -0.25, 1 / 12, 1 / 12, 1 / 12])
    assert series(second, "r", "disc")[1] == pytest.approx(y / (1 + np.exp(y * scores)))


def test_a_leaf_is_drawn_at_its_mean_residual_whatever_value_it_then_takes():
    (chart,) = charts("residuals", loss="absolute", x=[1, 2, 3, 4], y=[1, 2, 30, 90], rounds=1)
    assert series(chart, "the mean", "curve")[1].tolist() == [-1, -1, 1, 1]


def test_two_features_have_a_map_of_p():
    data = {"b": [1, 1, 3, 3], "a": [1, 3, 1, 3], "y": [0, 0, 1, 1]}
    (chart,) = charts("fit", loss="logistic01", data=data, rate=1, rounds=1)
    assert (chart.across.name, chart.up.name) == ("b", "a")
    assert chart.shading.bands == [[0, 3]] and chart.shading.x_edges[1] == 2
    assert [one.text for one in chart.captions] == ["0.378", "0.622"]  # 1/(1 + e^±0.5).


def test_a_question_and_a_plot_put_the_same_feature_across():
    data = {"z": [1, 1, 3, 3], "a": [1, 3, 1, 3], "y": [0, 2, 9, 9]}
    one = srmcalc.solve(kind="tree", data=data, leaves=3, show="partition")
    assert one.subject.panels("partition")[0].figure.across.name == "z"
    assert re.search(r"^a$.*^ +z$", repr(one), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("width", [30, 50, 80])
@pytest.mark.parametrize("values", [[0, 0], [-3, 1e-9], [1e9, 1e9 + 0.5], [-1e120, 1e130], [7, 7]])
def test_any_chart_fits_its_width_and_has_its_points_where_its_ticks_say(values, width):
    chart = Chart(Scale("x" * 90), Scale("y"), [Series("s" * 90, values, values, "disc")], "")
    drawing = drawing_of(chart, width)
    assert drawing.width <= width
    ticks = [one for one in drawing.shapes if isinstance(one, Label) and one.anchor == "end"]
    heights, lines = zip(*((float(one.text), one.y) for one in ticks), strict=True)
    *dots, _in_the_key = (one.y for one in drawing.shapes if isinstance(one, Dot))
    assert dots == pytest.approx(np.interp(values, heights, lines), abs=0.01)


def test_a_line_that_does_not_set_the_scale_is_cut_off():
    steep = Series("", [0, 1], [-5, 5], "dashed", sets_the_scale=False)
    chart = Chart(Scale("x"), Scale("y"), [Series("", [0, 1], [0, 1]), steep], "")
    shapes = drawing_of(chart, 50).shapes
    curve, dashed = (x for x in shapes if isinstance(x, Stroke) and x.style in ("curve", "dashed"))
    (left, _), (right, _) = curve.points
    assert [(x - left) / (right - left) for x, _ in dashed.points] == pytest.approx(
        [0.5, 0.6], 0.01
    )


def test_a_run_is_one_page_with_each_rounds_pictures_in_that_round():
    page = run(f"{BOOST} --format html").stdout
    places = [page.index(x) for x in ("<math", "Round 1:", "<h2>Round 2", "After 2", "Result")]
    assert page.startswith("<!DOCTYPE") and places == sorted(places) and "<script" not in page
    assert run(f"{BOOST} --format latex").stdout.count(r"\begin{tikzpicture}") == 7


def test_a_file_holds_names_as_text_and_a_large_tree_is_cut_short():
    rows = "".join(f"{n},{n * 37 % 101}\n" for n in range(3, 200))
    write("d.csv", f"<b>$a&,y\n{rows}")
    run("tree d.csv --leaves 60 --summary --plot-file a.svg")
    words = "".join(ElementTree.fromstring(Path("a.svg").read_text("utf-8")).itertext())
    assert "<b>$a&" in words and "…" in words


def test_a_notebook_shows_a_problems_pictures():
    one = srmcalc.solve(loss="logistic01", y=1, F="log 3")
    assert one.pictures()._repr_html_().count("<svg") == 2
    assert "r against F" in repr(one.pictures("residual")) == repr(one.pictures(2))
