"""The rules of docs/problem-files.md, each tried on both sides of its edge."""

import json
import re
from pathlib import Path

import pytest
import yaml
from support import run, unwrapped, verdicts, write

import srmcalc

TEN = {"loss": "squared", "y": 14, "F": 4}
STUMP = {"loss": "squared", "x": [1, 2, 3, 4], "y": [5, 6, 9, 10], "rate": 0.5, "rounds": 1}


@pytest.mark.parametrize(
    ("of_the_problem", "of_the_part", "furthest"),
    [("2", "0.5", 0.5), ("0.5", "2", 2), ("2", None, 2), ("20%", None, 2), ("2", "5%", 0.5)],
)
def test_a_parts_tolerance_stands_before_its_problems(of_the_problem, of_the_part, furthest):
    part = {"ask": "pseudo_residual"} | ({"tolerance": of_the_part} if of_the_part else {})
    fields = TEN | {"tolerance": of_the_problem, "parts": [part]}
    marks = [verdicts(fields, f"{10 + share * furthest:.3f}") for share in (-1.1, -1, 1, 1.1)]
    assert marks == ["W", "R", "R", "W"]


@pytest.mark.parametrize(
    ("answer", "points"),
    [("(a) 2.5", 2), ("(b) 5.5, 9.5", 4), ("(b) 5.5", 2), ("(a) 2.5 (b) 5.5", 4)],
)
def test_points_are_shared_by_values_and_not_by_quantities(answer, points):
    marks = srmcalc.solve(**STUMP, ask=["threshold", "leaves"], points=6).mark(answer)
    assert (marks.points, marks.possible) == (points, 6)


def test_a_problems_points_must_be_the_sum_of_its_parts():
    parts = [{"ask": "threshold", "points": 0.1}, {"ask": "leaves", "points": 0.2}]
    assert srmcalc.solve(**STUMP, parts=parts, points=0.3).mark("").possible == pytest.approx(0.3)
    for points in (0.29, 0.31):
        with pytest.raises(srmcalc.InputError, match=r"add up to 0\.3"):
            srmcalc.solve(**STUMP, parts=parts, points=points)


@pytest.mark.parametrize(
    ("choice", "values"),
    [
        ({"between": [25, 28]}, {25, 26, 27, 28}),
        ({"between": [25, 30], "step": 2}, {25, 27, 29}),
        ({"between": [-1, 0], "step": 0.5}, {-1, -0.5, 0}),
        ({"between": [7, 7]}, {7}),
        ({"one_of": [2, 9, 4]}, {2, 4, 9}),
    ],
)
def test_every_value_is_drawn_and_no_other(choice, values):
    write("set.yaml", json.dumps({"problems": [TEN | {"y": choice}]}))
    write("roster.csv", "name\n" + "".join(f"S{number}\n" for number in range(40)))
    run("worksheet --from set.yaml --students roster.csv --out hw --format yaml")
    sheets = (yaml.safe_load(path.read_text("utf-8")) for path in Path("hw/sheets").iterdir())
    assert {float(sheet["problems"][0]["y"]) for sheet in sheets} == values


def test_a_row_is_counted_from_one():
    rows = TEN | {"y": [5, 6, 9]}
    assert [list(srmcalc.solve(**rows, row=row).key.values()) for row in (1, 3)] == [[1], [5]]
    for row in (0, 4):
        with pytest.raises(srmcalc.InputError, match="row"):
            srmcalc.solve(**rows, row=row)


@pytest.mark.parametrize(
    ("test", "side"), [("<", "higher"), (">=", "higher"), ("<=", "lower"), (">", "lower")]
)
def test_a_partition_says_which_side_has_its_threshold(test, side):
    tree = f"if x {test} 5 then 1 else 2"
    problem = srmcalc.solve(kind="tree", tree=tree, record="x=5", show="partition")
    assert f"goes with the {side} values" in unwrapped(str(problem.question()))
    above = srmcalc.solve(kind="tree", tree=tree, record="x=6")
    assert (list(problem.key.values()) == list(above.key.values())) == (side == "higher")


@pytest.mark.parametrize("layout", ["1126/4526/4336", "6112/6452/6433", "666/112/452/433"])
def test_a_layout_is_impossible_if_either_side_of_its_first_split_is(layout):
    assert srmcalc.solve(layouts=["12", layout, "11/23"]).key["figure"] == "figure B"


def test_only_repeated_words_could_be_levels_or_names():
    def key(names, column):
        numbers = dict(zip(names, (1, 2, 3), strict=False))
        data = {"x": column, "y": [5, 6, 9]}
        return srmcalc.solve(kind="tree", let=numbers, data=data, leaves=2, ask="threshold").key

    assert float(key("ab", ["a", "a", "b"])["threshold"]) == 1.5
    assert float(key(["lo", "mid", "hi"], ["lo", "mid", "hi"])["threshold"]) == 2.5
    with pytest.raises(srmcalc.InputError, match="could be a level"):
        key(["lo", "hi"], ["lo", "lo", "hi"])


@pytest.mark.parametrize(
    "tree", ["if zone = low then 1 else 2", {"if": "zone = low", "then": 1, "else": 2}]
)
@pytest.mark.parametrize("new", [{"record": "zone=low"}, {"predict": {"zone": ["low"]}}])
def test_a_name_never_replaces_a_level(tree, new):
    problem = srmcalc.solve(kind="tree", let={"low": 3}, tree=tree, **new)
    assert list(problem.key.values()) == [1] and "zone = low" in str(problem.solution())


def stairs(count):
    """A tree with this many thresholds on one feature."""
    return "".join(f"if x < {cut} then {cut} else " for cut in range(count)) + "99"


@pytest.mark.parametrize(
    ("fields", "edge"),
    [
        (lambda n: {"prompt": "Count.", "question": "Go on.", "key": list(range(n))}, 100),
        (lambda n: TEN | {"parts": [{"ask": "pseudo_residual"}] * n}, 26),
        (lambda n: TEN | {"let": {f"n{number}": 1 for number in range(n)}}, 200),
        (lambda n: TEN | {"y": {"between": [0, n]}}, 10**9),
        (lambda n: TEN | {"y": list(range(n)), "rank": "pseudo_residual"}, 4),
        (lambda n: TEN | {"y": list(range(n)), "least": "pseudo_residual"}, 8),
        (lambda n: {"kind": "tree", "tree": stairs(n), "record": "x=1", "show": "partition"}, 8),
        (lambda n: STUMP | {"x": [*range(n + 1)], "y": [*range(n + 1)], "ask": "candidates"}, 60),
    ],
)
def test_limits_on_a_problem(fields, edge):
    assert srmcalc.solve(**fields(edge)).key
    with pytest.raises(srmcalc.InputError):
        srmcalc.solve(**fields(edge + 1))


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"choices": {"A": 10, "C": 5}}, "letter the choices"),
        ({"ask": "direction", "choices": [{"at least": 0}, "fall"]}, "no option can be a range"),
        ({"parts": [{"ask": "loss"}], "question": "Why?"}, "each has its own prompt"),
        ({"ask": ["loss", "raw_residual"], "question": "Why?"}, "suits one asked quantity"),
        ({"ask": ["loss", "raw_residual"], "choices": [1, 2]}, "suit one asked value"),
        ({"y": {"between": [1, 2, 3]}}, "between"),
        ({"y": {"between": [1, "log 9"]}}, "between"),
        ({"loss": "p + mu"}, "p or mu, but not both"),
        ({"alpha": 3}, "alpha is a key of"),
    ],
)
def test_a_question_that_cannot_be_put_is_refused(fields, words):
    with pytest.raises(srmcalc.InputError, match=words):
        srmcalc.solve(**TEN | fields).question()


def test_a_choice_may_stand_within_a_text():
    problem = srmcalc.solve(counts="{one_of: [20, 30]}, 20")
    assert float(problem.key["Gini index"]) == 0.5


def test_a_target_of_words_keeps_its_levels():
    data = {"x": [1, 2, 3], "y": ["low", "low", "high"]}
    problem = srmcalc.solve(kind="tree", let={"low": 3}, data=data, leaves=2, ask="leaves")
    assert list(problem.key.values()) == ["low", "high"]


def test_a_partition_with_mixed_tests_gives_each_lines_side():
    tree = "if x < 5 then 1 else if x <= 7 then 2 else if x > 9 then 3 else if x >= 8 then 4 else 5"
    new = {"x": [5, 7, 9, 8]}
    problem = srmcalc.solve(kind="tree", tree=tree, predict=new, show="partition")
    sides = re.findall(r"side where (x . \d)", unwrapped(str(problem.question())))
    assert sorted(sides) == ["x ≤ 7", "x ≤ 9", "x ≥ 5", "x ≥ 8"]
    assert list(problem.key.values()) == [2, 2, 4, 4]


@pytest.mark.parametrize(
    ("tests", "rules"),
    [
        (("x < 9", "x < 5"), ["x < 5", "x < 9 and x >= 5", "x >= 9"]),
        (("x > 2", "x > 5"), ["x > 5", "x > 2 and x <= 5", "x <= 2"]),
    ],
)
def test_a_leafs_rule_keeps_only_its_tightest_bounds(tests, rules):
    tree = "if {} then (if {} then 1 else 2) else 3".format(*tests)
    (first,) = srmcalc.solve(loss="squared", tree=tree, x=[1], y=[1]).as_json()["rounds"]
    assert [leaf["rule"] for leaf in first["leaves"]] == rules
