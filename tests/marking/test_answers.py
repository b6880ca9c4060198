"""Answers as people write them."""

import json

import pytest
from support import run, unwrapped, verdicts, write

ONE = {"loss": "logistic01", "y": 1, "F": "log 3"}
BOTH = ONE | {"ask": ["p", "pseudo_residual"]}
LEAVES = {"loss": "squared", "rate": 1, "rounds": 1, "ask": "leaves"}
LEAVES |= {"data": {"x": [1, 2, 3], "y": [-2, 7, 8]}}
THREE = {"loss": "squared", "y": [4, 2, 2], "F": 1}
GAIN = {
    "kind": "tree",
    "data": {"x": [2, 3, 4, 5], "y": [8, 12, 30, 34]},
    "leaves": 2,
    "ask": "gain",
}
TRUTHS = {"statements": [{"text": "s", "truth": truth} for truth in (False, True, True)]}
OPTIONS = ONE | {"choices": ["3/4", "1/4", "-1/4"]}
QUANTILE = {"loss": "quantile", "tau": 0.9, "y": 1, "F": 3, "ask": ["formula", "loss"]}


@pytest.mark.parametrize(
    ("fields", "answers"),
    [
        (ONE, ["p = 0.75, r = 0.25", "p=3/4 so r = 1 - p = 1/4", "odds = 3; p = .75; r = .25"]),
        (ONE, ["p = 0.7, r = 0.25", ["p = 0.75", "r = 0.25"], "p = 0.75\nr = 0.25"]),
        (BOTH, ["0.75 and 0.25", "r = 1/4 and p = 3/4", "F = 1.1, p = .75, r = .25", ".75 .25"]),
        (ONE | {"y": 0}, ["[1] -0.75", "r = [1] -0.75", "> 0 - plogis(log(3))\n[1] -7.5e-01"]),
        (BOTH, ["> p\n[1] 0.75\n> 1 - p\n[1] 0.25", "(a) [1] 0.75 (b) [1] 0.25"]),
        (LEAVES, ["[1] -2.0  7.5", "[1] -2.0\n[2]  7.5", "[1] -2, [2] 7.5"]),
        (LEAVES, ["right  left \n  7.5  -2.0", "left leaf\tright leaf\n-2\t7.5"]),
        (THREE, ["3 for row 1, 1 for the other two", "r1 = 3, r2-r3 = 1", "r1 = 3, r2-3 = 1"]),
        (THREE, ["row 1 = 3, row 2 - row 3 = 1", "r_1: 3; r_2 to r_3: 1", "r1 = 3, r2...r3 = 1"]),
        (GAIN, ["SSE0 - SSE1 = 484", "RSS1 - RSS2 = 484", "gain = R1-R2 = 484"]),
        (GAIN | {"ask": ["leaves", "gain"]}, ["10, 32, R1-R2 = 484"]),
        (THREE | {"y": 6.5}, ["residual is\n5 1/2", "The answer\n5 1/2"]),
        (THREE, ["r1 = y1-3+2 = 3, r2 = y2-1 = 1, r3 = 1"]),
        (THREE, ["r1 = y1 - F1 = 3, r2 = y2 - 1 = 1, r3 = 1"]),
        (LEAVES | {"method": "friedman", "ask": "init"}, ["f_0(x) = 13/3", "intercept 4.33"]),
        (LEAVES, ["-2 and 7.5", "left -2, right 7.5", "Right: 7.5; left: -2", "c1=-2, c2=7.5"]),
        (LEAVES, ["-2 7.5", "-2 (left), 7.5 (right)", "leaf 1: -2, leaf 2: 7.5", "-2; 7,5"]),
        (
            LEAVES,
            ["right = 7.5, left = -2", "leaves = -2, 7.5", "-2 & 15/2", "x > 1: 7.5; x <= 1: -2"],
        ),
        (
            LEAVES | {"ask": ["threshold", "leaves"]},
            ["between 1 and 2, -2 and 7.5", "x <= 1, -2, 7.5", "leaves = -2, 7.5, s = 1.5"],
        ),
        (TRUTHS, ["F, T, T", "FTT", ["false", "true", "true"], "I false, II true, III true"]),
        (TRUTHS, ["III: T, II: T, I: F", "II and III"]),
        ({"statements": TRUTHS["statements"][:1]}, ["F", "false", "none"]),
        (OPTIONS, ["B", "(b)", "(B) 1/4", "B. 0.25", "B) 1/4", "0.25"]),
        (QUANTILE, ["τ if y > F, else τ - 1, 0.2", "0.9 if y > F, -0.1 otherwise; 0,2"]),
    ],
)
def test_right(fields, answers):
    assert [answer for answer in answers if set(verdicts(fields, answer)) != {"R"}] == []


@pytest.mark.parametrize(
    ("fields", "answer", "expected"),
    [
        (ONE, "p = 0.25, r = 0.75", "W"),
        (ONE, "r = 0.25, r = 0.75", "U"),
        (ONE, "0.75 and 0.25", "U"),
        (LEAVES, "right -2, left 7.5", "WW"),
        (LEAVES, "[2] 7.5, [1] -2", "UU"),
        (ONE, "[1] -0.75", "W"),
        (ONE, "[1] -3/4", "W"),
        (ONE | {"y": 0}, "[1] -0.75 # y is 0", "U"),
        (THREE, "r1-r2 = 3, r3 = 1", "RWR"),
        (THREE, "r1 = 3, r2 - r3 = 1", "RRU"),
        (THREE, "r1 = 3; the residuals are r2-r3 = 1", "RRU"),
        (LEAVES, "right left\n-2 7.5", "WW"),
        (TRUTHS, "T, T, F", "W"),
        (TRUTHS, "T, T", "U"),
        (OPTIONS, "(B) 3/4", "U"),
    ],
)
def test_not_right(fields, answer, expected):
    assert verdicts(fields, answer) == expected


@pytest.mark.parametrize(
    ("lines", "is_led_on", "score"),
    [("p = 0.75\n1/4", True, 1), ("p = 0.6\n1/4", False, 1), ("0.75\n1/4", False, 0)],
)
def test_a_quiz_leads_on_from_a_right_step(lines, is_led_on, score):
    write("p.yaml", json.dumps({"problems": [ONE]}))
    said = unwrapped(run("quiz --from p.yaml", lines).stdout)
    assert ("Your probability is right. Now find the pseudo-residual." in said) == is_led_on
    assert f"{score} of 1 question right" in said
