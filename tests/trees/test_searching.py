"""The grower against a search of every split in plain Python, and at the edges of its rules."""

import math
import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from support import run, run_json, unwrapped, verdicts, write

import srmcalc


def total_impurity(criterion, rows):
    """A node's RSS, or its weight times its impurity. Each row is a response and a weight."""
    weight, by_value = sum(w for _, w in rows), Counter()
    for y, w in rows:
        by_value[y] += w
    if criterion == "rss":
        mean = sum(y * w for y, w in rows) / weight
        return sum(w * (y - mean) ** 2 for y, w in rows)
    shares = [own / weight for own in by_value.values()]
    measures = {
        "gini": sum(p * (1 - p) for p in shares),
        "entropy": -sum(p * math.log(p) for p in shares),
        "error": 1 - max(shares),
    }
    return weight * measures[criterion]


def parted(rows, goes_left):
    pairs = list(zip(rows, goes_left, strict=True))
    return [[row for row, own in pairs if own == side] for side in (True, False)]


def left_after(criterion, sides):
    return sum(total_impurity(criterion, side) for side in sides)


@pytest.mark.parametrize("min_leaf", [1, 3, 5])
@pytest.mark.parametrize(
    ("criterion", "responses"),
    [("rss", range(30)), ("gini", "pq"), ("gini", "pqr"), ("entropy", "pqrs"), ("error", "pqr")],
)
def test_no_grouping_of_levels_beats_the_one_that_is_chosen(criterion, responses, min_leaf):
    random = Random(f"{criterion} {responses} {min_leaf}")
    for _ in range(12):
        levels = [*"abcde", *random.choices("abcde", k=9)]
        ys, weights = random.choices(responses, k=14), random.choices([1, 2, 9], k=14)
        rows = list(zip(ys, weights, strict=True))
        groups = [group for size in (1, 2) for group in combinations("abcde", size)]
        splits = [parted(rows, [level in group for level in levels]) for group in groups]
        allowed = [[rows], *(sides for sides in splits if min(map(len, sides)) >= min_leaf)]
        data = {"x": levels, "w": weights, "y": ys}
        tree = srmcalc.solve(
            data=data, weight="w", criterion=criterion, leaves=2, min_leaf=min_leaf
        )
        chosen = [[rows[n - 1] for n in leaf["rows"]] for leaf in tree.as_json()["leaves"]]
        least = min(left_after(criterion, sides) for sides in allowed)
        assert left_after(criterion, chosen) == pytest.approx(least)


def rules(**fields):
    return [leaf["rule"] for leaf in srmcalc.solve(kind="tree", **fields).as_json()["leaves"]]


@pytest.mark.parametrize(
    ("size", "leaves"), [({"depth": 1}, 2), ({"splits": 1}, 2), ({"splits": 2}, 3)]
)
def test_the_smallest_sizes(size, leaves):
    assert len(rules(x=[1, 2, 3, 4], y=[1, 5, 20, 90], **size)) == leaves


@pytest.mark.parametrize(
    ("name", "least", "most"), [("splits", 1, 4095), ("depth", 1, 30), ("min_leaf", 1, 10**9)]
)
def test_a_size_outside_its_range_is_refused(name, least, most):
    with pytest.raises(srmcalc.InputError, match=f"from {least} to {most:,}, not 0"):
        rules(x=[1, 2], y=[1, 2], **{name: 0})


def test_a_deep_tree_is_allowed_if_its_leaves_must_be_large():
    assert len(rules(x=range(100), y=range(100), depth=30, min_leaf=50)) == 2


@pytest.mark.parametrize("offset", [0, 1e6])
def test_a_split_that_gains_only_rounding_error_is_not_made(offset):
    # Over 200 rows are worked in floats, where the two halves' means differ in their last digit.
    half = [offset + n % 7 / 10 for n in range(101)]
    assert rules(x=[0] * 101 + [1] * 101, y=half + half[::-1], leaves=2) == ["all rows"]


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
def test_a_small_real_gain_is_found_in_floats_at_any_scale(scale):
    ys = [scale] * 101 + [scale * (1 + 1e-8)] * 101
    assert len(rules(x=[0] * 101 + [1] * 101, y=ys, leaves=2)) == 2


def test_an_exact_gain_is_found_though_floats_cannot_see_it():
    assert rules(x=[1, 2, 3], y=[1, 1, "1 + 10^-30"], leaves=2) == ["x < 2.5", "x >= 2.5"]


def test_of_two_leaves_that_gain_alike_the_one_with_the_lower_threshold_is_split():
    assert rules(x=[1, 2, 3, 4], y=[0, 4, 100, 104], leaves=3)[0] == "x < 1.5"
    data = {"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "y": [0, 4, 100, 104]}
    assert rules(data=data, leaves=3) == ["a < 0.5 and b < 0.5", "a < 0.5 and b >= 0.5", "a >= 0.5"]


def test_a_tie_at_a_later_split_alone_may_be_broken_either_way():
    fields = {"kind": "tree", "x": range(1, 6), "y": [0, 3, 6, 100, 100], "leaves": 3}
    assert {verdicts(fields, leaves) for leaves in ("0, 4.5, 100", "1.5, 6, 100")} == {"RRR"}


@pytest.mark.parametrize(("last", "is_doubted"), [("104.000001", True), ("104.002", False)])
def test_a_library_is_doubted_where_two_leaves_gain_nearly_alike(last, is_doubted):
    command = f'boost --x "1, 2, 3, 4" --y "0, 4, 100, {last}" --method xgboost --l2 0 --leaves 3'
    assert ("or nearly" in unwrapped(run(f"{command} --rounds 1").stdout)) == is_doubted


@pytest.mark.parametrize(("gamma", "leaves"), [("8", 2), ("8.01", 1)])
def test_a_gain_that_equals_gamma_is_enough(gamma, leaves):
    command = f'boost --x "1, 2" --y "0, 4" --method xgboost --l2 0 --rounds 1 --gamma {gamma}'
    assert len(run_json(command)["rounds"][0]["leaves"]) == leaves


def test_the_weakest_link_goes_by_error_for_each_leaf_that_is_saved():
    # The left branch adds 14 and saves 2 leaves. The right adds 8 and saves 1, so it goes second.
    tree = "if x < 3.5 then (if x < 1.5 then 0 else (if x < 2.5 then 4 else -1)) else (if x < 4.5 "
    fields = {"x": range(1, 6), "y": [0, 4, -1, 100, 104], "tree": f"{tree}then 100 else 104)"}
    path = srmcalc.solve(kind="tree", prune=True, **fields).as_json()["path"]
    assert [(one["alpha"]["value"], one["leaves"]) for one in path[:3]] == [(0, 5), (7, 3), (8, 2)]


def test_links_that_are_equal_in_floats_are_cut_together():
    ys = [y for y in (0.1, 0.4, 100.2, 100.5) for _ in range(51)]
    path = srmcalc.solve(kind="tree", x=ys, y=ys, leaves=4).as_json()["path"]
    assert [one["leaves"] for one in path] == [4, 2, 1]


TWO = {"a": [1, 2, 3, 4], "b": [40, 10, 30, 20], "y": [1, 2, 9, 10]}


@pytest.mark.parametrize(
    ("data", "typed", "letter"),
    [
        (TWO, "+1 if a < 2.5, else -1", "R"),
        (TWO, "b = 2.5", "W"),
        (TWO, "b < 25", "W"),
        (TWO, "c < 2.5", "U"),
        ({"b": [4, 1, 3, 2], "a": TWO["a"], "y": TWO["y"]}, "a = 2.5", "R"),
    ],
)
def test_a_threshold_among_two_features(data, typed, letter):
    assert verdicts({"kind": "tree", "data": data, "ask": "threshold"}, typed) == letter


def test_a_bare_threshold_is_taken_to_be_on_the_best_splits_feature():
    problem = srmcalc.solve(
        kind="tree", data={"b": [4, 1, 3, 2], "a": TWO["a"], "y": TWO["y"]}, ask="threshold"
    )
    assert "a ≤ 1.5" in str(problem.mark("1.5").feedback).replace("<", "≤")


def test_wrong_thresholds_among_options_are_those_of_the_same_feature():
    data = "{a: [1, 2, 3, 4, 5, 6], b: [60, 10, 50, 20, 40, 30], y: [1, 2, 3, 9, 10, 12]}"
    write("set.yaml", f"problems: [{{kind: tree, data: {data}, leaves: 2, ask: threshold}}]")
    question = run("quiz --from set.yaml --choices", "quit\n").stdout
    assert re.findall(r"\([A-E]\) ([\d.]+)", question) == ["1.5", "2.5", "3.5", "4.5", "5.5"]


@pytest.mark.parametrize(
    ("typed", "letter"),
    [("not city", "R"), ("Not City", "R"), ("town", "R"), ("city", "W"), ("x", "U")],
)
def test_a_level_alone_is_a_region_if_one_feature_has_it(typed, letter):
    data = {"zone": ["city", "town"] * 2, "use": ["x", "x", "z", "z"], "cover": ["x"] * 3 + ["z"]}
    fields = {"kind": "tree", "data": data | {"y": [1, 9, 1, 9]}, "ask": "regions", "row": 2}
    assert verdicts(fields, typed) == letter


@pytest.mark.parametrize(
    ("tree", "regions"),
    [
        (
            "if x < t1 then (if x < t2 then 1 else 2) else (if x < t3 then 3 else 4)",
            ["x < t2", "t2 <= x < t1", "t1 <= x < t3", "x >= t3"],
        ),
        ("if x < t1 then (if x < t1 then 1 else 2) else 3", ["x < t1", "nowhere", "x >= t1"]),
        (
            "[if x < 1 then [if z = a, b then 1 else 2] else 3]",
            ["x < 1 and z in {a, b}", "x < 1 and z not in {a, b}", "x >= 1"],
        ),
    ],
)
def test_a_given_trees_regions(tree, regions):
    assert rules(tree=tree, ask="regions") == regions


@pytest.mark.parametrize(("depth", "is_read"), [(30, True), (31, False)])
def test_a_given_tree_may_be_thirty_deep(depth, is_read):
    tree = "".join(f"if x < {n} then {n} else " for n in range(depth)) + "99"
    run(f'tree --tree "{tree}" --record x=0 --format json', exit_code=0 if is_read else 2)


@pytest.mark.parametrize(
    "tree",
    [
        "7",
        "if x = 1 then 1 else 2",
        "if x in {1, 2} then 1 else 2",
        "if a < 1 then 1 else if b < 1 then 2 else if c < 1 then 3 else 4",
    ],
)
def test_a_partition_needs_one_or_two_features_cut_at_thresholds(tree):
    with pytest.raises(srmcalc.InputError, match="a partition shows a tree that cuts one or two"):
        str(srmcalc.solve(kind="tree", tree=tree, show="partition", ask="regions"))


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"leaves": 3}, "3 leaves"),
        ({"depth": 2}, "depth 2"),
        ({"leaves": 2, "min_leaf": 2}, "2 leaves, with at least 2 rows a leaf"),
    ],
)
def test_a_question_states_a_trees_size(fields, words):
    question = unwrapped(str(srmcalc.solve(kind="tree", data=TWO, **fields)))
    assert re.search(f"{words}(?!, with at least)", question)


@pytest.mark.parametrize(("base", "words"), [(None, "natural logarithms"), (2, "to base 2")])
def test_a_question_states_the_base_of_entropy(base, words):
    assert words in unwrapped(str(srmcalc.solve(counts="3, 1", ask="entropy", base=base)))


@pytest.mark.parametrize(
    ("rows", "words"),
    [(["x=1"], "took the wrong branch"), (["x=1", "x=9"], "swapped the two branches")],
)
def test_a_wrong_branch_is_told_of_one_row_or_of_several(rows, words):
    problem = srmcalc.solve(kind="tree", tree="if x < 5 then 10 else 37", record=rows)
    assert words in unwrapped(str(problem.mark([37, 10][: len(rows)]).feedback))


@pytest.mark.parametrize(("rows", "is_named"), [(15, True), (16, False)])
def test_a_row_in_the_wrong_leaf_is_named_in_a_small_tree(rows, is_named):
    ys = [1, 2, 4, *[100] * (rows - 3)]
    marks = srmcalc.solve(kind="tree", x=range(rows), y=ys, leaves=2, row=1).mark("2.5")
    assert ("You counted row 2 in the wrong leaf" in unwrapped(str(marks.feedback))) == is_named


@pytest.mark.parametrize(("rows", "is_worked"), [(7, True), (8, False)])
def test_every_candidate_is_worked_out_only_in_a_small_node(rows, is_worked):
    data = {"x": [1, 2, *[3] * (rows - 2)], "y": [1, 2, *range(20, 18 + rows)]}
    working = srmcalc.solve(kind="tree", data=data, leaves=2).working()
    assert ("Where x ≥ 1.5" in unwrapped(str(working))) == is_worked
