"""Where the charts of trees start and end, and how much they draw."""

import numpy as np
import pytest

import srmcalc
from srmcalc.trees.charts import error_by_round

CORNERS = {"a": [0, 0, 10, 10], "b": [0, 20, 0, 20]}


def chart(panel, **fields):
    return srmcalc.solve(**fields).subject.panels(panel)[-1].figure


def series(of, label):
    return next(one for one in of.series if one.label == label)


@pytest.mark.parametrize(
    ("x", "threshold", "edges"),
    [
        ([2, 6], 3, [2, 3, 3, 6]),
        ([2, 6], 1, [2, 6]),
        ([2, 6], 7, [2, 6]),
        ([4, 4], 9, [2, 6]),  # One value is given half its size on each side, or at least 1/2.
        ([0, 0], 9, [-0.5, 0.5]),
    ],
)
def test_a_fit_spans_its_rows_and_steps_at_each_threshold_among_them(x, threshold, edges):
    fit = chart("fit", loss="squared", x=x, y=[1, 2], tree=f"if x < {threshold} then 1 else 2")
    assert list(next(one for one in fit.series if one.look == "curve").x) == edges


@pytest.mark.parametrize(
    ("a", "span"),
    [([0, 0, 0, 10, 10], (-3, 13)), ([0, 0, 0, 10, 10, 10], (-0.5, 10.5)), ([0] * 5, (-0.3, 0.3))],
)
def test_a_plane_has_a_margin_which_is_wider_round_a_few_rows(a, span):
    data = {"a": a, "b": list(range(len(a))), "y": [n % 2 for n in range(len(a))]}
    assert chart("partition", kind="tree", data=data).across.covers == pytest.approx(span)


def test_of_three_features_a_plane_has_the_two_that_are_split():
    data = CORNERS | {"c": [1, 1, 1, 1], "y": [0, 5, 20, 40]}
    plane = chart("partition", kind="tree", data=data, leaves=3)
    assert (plane.across.name, plane.up.name) == ("a", "b")


def test_a_test_of_levels_is_not_drawn_on_a_plane():
    tree = "if a in {0} then 1 else (if b < 5 then 2 else 3)"
    problem = srmcalc.solve(kind="tree", data=CORNERS | {"y": [1, 2, 3, 4]}, tree=tree)
    assert "partition" not in [one.panel for one in problem.subject.pictures()]


def test_the_boundary_between_classes_goes_round_a_corner():
    tree = "if a < 4 then -1 else (if b < 7 then -1 else 1)"
    fit = chart("fit", loss="logistic01", data=CORNERS | {"y": [0, 0, 0, 1]}, tree=tree)
    (boundary,) = (one for one in fit.series if one.look == "curve")
    ends = [(x, y) for x, y in zip(boundary.x, boundary.y, strict=True) if not np.isnan(x)]
    assert ends == [(4, 7), (4, 26), (4, 7), (13, 7)]


@pytest.mark.parametrize(
    ("rows", "look", "drawn"),
    [(40, "disc", 40), (41, "speck", 41), (1999, "speck", 1999), (2000, "speck", 1000)],
)
def test_many_rows_are_drawn_small_and_very_many_are_thinned(rows, look, drawn):
    fit = chart("fit", kind="tree", x=range(rows), y=range(rows), leaves=2)
    assert (series(fit, "data").look, len(series(fit, "data").x)) == (look, drawn)


@pytest.mark.parametrize(
    ("test", "first"),
    [
        ([10, 5, 3, 2.9, *[1] * 17], 3),  # From the first loss under three times the least.
        ([10, 5, 3, 2.9, *[1] * 16], 0),  # Twenty rounds are few enough to show.
        ([9.9, 5, 3, 2.9, *[1] * 17], 0),
        ([10, 5, 3, 2.9, *[0] * 17], 0),
        ([10, 5, 3, 2.9, *[-1] * 17], 0),
        ([*[10] * 20, 1], 10),  # At least half of the run is shown.
    ],
)
def test_a_long_curve_that_falls_steeply_is_shown_from_where_it_levels_off(test, first):
    picture = error_by_round("loss", np.arange(len(test), 0, -1.0), np.array(test))
    assert series(picture.figure, "test").x[0] == first
    assert f"goes from {len(test)} to 1." in picture.figure.description


def test_importance_needs_two_features_and_shows_the_top_twenty():
    assert "importance" not in [
        one.panel for one in srmcalc.solve(kind="tree", x=[1, 2], y=[1, 2]).subject.pictures()
    ]
    data = {f"c{number}": [1, 2] for number in range(21)} | {"y": [1, 2]}
    assert len(chart("importance", kind="tree", data=data).bars) == 20
