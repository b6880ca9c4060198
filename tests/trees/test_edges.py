"""Regions, thresholds and ties, each tried on both sides of its edge."""

import pytest
from support import run, run_json, unwrapped, verdicts, write

import srmcalc


@pytest.mark.parametrize(
    ("outer", "inner", "regions"),
    [
        ("x <= 5", "x < 5", ["x < 5", "x = 5", "x > 5"]),
        ("x < 5", "x <= 5", ["x < 5", "nowhere", "x >= 5"]),
        ("x >= 5", "x > 5", ["x > 5", "x = 5", "x < 5"]),
        ("x > 5", "x >= 5", ["x > 5", "nowhere", "x <= 5"]),
        ("x < 5", "x > 7", ["nowhere", "x < 5", "x >= 5"]),
        ("x > 2", "x <= 7", ["2 < x <= 7", "x > 7", "x <= 2"]),
        ("z in {a, b, c}", "z = b", ["z = b", "z in {a, c}", "z not in {a, b, c}"]),
        ("z = a", "z = b", ["nowhere", "z = a", "z != a"]),
    ],
)
def test_a_region_is_written_in_its_simplest_form(outer, inner, regions):
    tree = f"if {outer} then (if {inner} then 1 else 2) else 3"
    problem = srmcalc.solve(kind="tree", tree=tree, ask="regions")
    assert [leaf["rule"] for leaf in problem.as_json()["leaves"]] == regions


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("2 < x <= 7", "R"),
        ("x in (2, 7]", "R"),
        ("{x | x > 2, x <= 7}", "R"),
        ("2 <= x <= 7", "W"),
        ("2 < x < 7", "W"),
        ("x in [2, 7]", "W"),
        ("x in (2, 7)", "W"),
    ],
)
def test_with_no_data_a_regions_ends_matter(typed, verdict):
    tree = "if x > 2 then (if x <= 7 then 1 else 2) else 3"
    assert verdicts({"kind": "tree", "tree": tree, "ask": "regions", "row": 1}, typed) == verdict


@pytest.mark.parametrize(
    ("x", "rule"),
    [
        ("-3, 0", "x < 0"),
        ("0, 3", "x <= 0"),
        ("-0.5, 3", "x <= 0"),
        ("-3, -1", "x <= -2"),
        ("1, 3", "x <= 2"),
    ],
)
def test_lightgbm_parts_zero_from_its_neighbours(x, rule):
    (first,) = run_json(f'boost --x "{x}" --y "1, 9" --method lightgbm --rounds 1')["rounds"]
    assert first["leaves"][0]["rule"] == rule


@pytest.mark.parametrize(
    ("y", "leaves", "is_tied"),
    [("0, 4, 100, 104", 3, True), ("0, 4, 100, 104", 4, False), ("0, 4, 100, 105", 3, False)],
)
def test_two_leaves_tie_only_if_one_is_left_unsplit(y, leaves, is_tied):
    assert run_json(f'tree --x "1, 2, 3, 4" --y "{y}" --leaves {leaves}')["tie"] == is_tied


@pytest.mark.parametrize(("last", "is_dropped"), [(100.7, True), (100.8, False)])
def test_a_draw_is_dropped_if_two_splits_are_within_one_per_cent(last, is_dropped):
    data = f"{{x: [1, 2, 3], y: [0, 50, {{one_of: [{last}, 300]}}]}}"
    write("set.yaml", f"problems: [{{kind: tree, data: {data}, leaves: 2}}]")
    write("roster.csv", "name\n" + "".join(f"S{number}\n" for number in range(8)))
    said = run("worksheet --from set.yaml --students roster.csv --out hw").stdout
    assert ("Dropped" in said) == is_dropped


@pytest.mark.parametrize(
    ("typed", "verdict", "words"),
    [
        ("2.5", "right", ""),
        ("x < 2.5", "right", ""),
        ("x <= 2", "right", "parts the rows as x < 2.5 does"),
        ("9", "wrong", "every row on one side"),
        ("x <= 1", "wrong", "gains less"),
    ],
)
def test_what_a_threshold_is_told(typed, verdict, words):
    marks = srmcalc.solve(kind="tree", x=[1, 2, 3, 4], y=[1, 2, 9, 10], ask="threshold").mark(typed)
    said = unwrapped(str(marks.feedback))
    assert marks.verdicts == [verdict] and words in said
    assert ("parts the rows" in said) == ("parts the rows" in words)


@pytest.mark.parametrize(("rounds", "is_dotted"), [(11, True), (12, False)])
def test_a_short_curve_has_its_points_marked(rounds, is_dotted):
    run_of = {"loss": "squared", "x": [1, 2, 3], "y": [1, 5, 9], "rounds": rounds}
    assert ("●" in str(srmcalc.solve(**run_of).pictures("error"))) == is_dotted


def test_a_looser_bound_below_a_tighter_one_is_left_out_of_a_rule():
    tree = "if x < 5 then (if x < 9 then 1 else 2) else 3"
    (first,) = srmcalc.solve(loss="squared", tree=tree, x=[1], y=[1]).as_json()["rounds"]
    assert first["leaves"][0]["rule"] == "x < 5"


def test_a_list_of_numbers_after_an_equals_sign_is_a_list_of_levels():
    data = {"x": [1, 2, 3], "y": [4, 6, 9]}
    tree = {"if": "x = 1, 2", "then": 5, "else": 9}
    problem = srmcalc.solve(kind="tree", data=data, tree=tree, ask="fitted")
    assert list(problem.key.values()) == [5, 5, 9]
