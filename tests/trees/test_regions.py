"""A region's text holds just the points that reach its leaf."""

import operator
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import problem, verdicts

SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
TREES = st.recursive(
    st.none(),
    lambda trees: st.tuples(
        st.sampled_from("xz"), st.sampled_from(list(SIGNS)), st.integers(1, 3), trees, trees
    ),
    max_leaves=8,
)


def typed(tree):
    return "if {} {} {} then {} else {}".format(*tree[:3], *map(typed, tree[3:])) if tree else "0"


def reached(tree, point):
    """Whether the point reaches each leaf."""
    if not tree:
        return [True]
    name, sign, threshold, yes, no = tree
    passes = SIGNS[sign](point[name], threshold)
    return [one and passes for one in reached(yes, point)] + [
        one and not passes for one in reached(no, point)
    ]


def holds(rule, point):
    if rule in ("all rows", "nowhere"):
        return rule == "all rows"
    return eval(rule.replace(" = ", " == "), {}, point)


@given(TREES)
def test_regions(tree):
    rules = [
        leaf["rule"] for leaf in problem(kind="tree", tree=typed(tree)).subject.as_json()["leaves"]
    ]
    assert all(rule.count("x") <= 1 and rule.count("z") <= 1 for rule in rules)
    for x, z in product([half / 2 for half in range(1, 8)], repeat=2):
        point = {"x": x, "z": z}
        assert [holds(rule, point) for rule in rules] == reached(tree, point)


GIVEN = {"kind": "tree", "ask": "regions", "row": 2}
GIVEN["tree"] = (
    "if Age <= 5 then R1 else if zone in {A, B} then if Age <= 10 then R2 else R3 else R4"
)


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("5 < Age ≤ 10 and zone in {A, B}", "R"),
        ("zone in {b, a}, age > 5, age <= 10.0", "R"),
        ("age > 2 and age > 5 & age <= 10 and zone = A or B", "R"),
        ("5 <= age < 10 and zone in {A, B}", "W"),
        ("5 < age <= 10", "W"),
        ("somewhere", "U"),
    ],
)
def test_a_typed_region(answer, verdict):
    assert verdicts(GIVEN, answer) == verdict


def test_either_sign_will_do_at_a_midpoint():
    fields = {"kind": "tree", "data": {"x": [1, 2, 3], "y": [1, 5, 20]}, "ask": "regions", "row": 2}
    assert [verdicts(fields, one) for one in ("1.5 < x <= 2.5", "1.5 <= x < 2.5")] == ["R", "R"]
