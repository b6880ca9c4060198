"""Answers as lists, mappings and lettered lines, where there are several parts to share them."""

import pytest
from support import unwrapped, verdicts

import srmcalc

STUMP = {"loss": "squared", "x": [1, 2, 3, 4], "y": [5, 6, 9, 10], "rate": 0.5, "rounds": 1}
PARTS = STUMP | {"ask": ["threshold", "leaves", "mse"]}  # 2.5; 5.5 and 9.5; 15.3125.
WITH_AN_ESSAY = STUMP | {"parts": [{"ask": "threshold"}, {"prompt": "Why?"}, {"ask": "leaves"}]}
TWO_ROUNDS = STUMP | {"rounds": 2, "ask": ["F@1", "F@2"], "row": 1}  # 2.75, and 4.125.


@pytest.mark.parametrize(
    ("fields", "answer", "letters"),
    [
        (PARTS, [2.5, 5.5, 9.5, 15.3], "RRRR"),
        (PARTS, [2.5, "5.5, 9.5", 15.3], "RRRR"),
        (PARTS, [2.5, 5.5, 15.3], "RRBR"),
        (PARTS, "2.5\n5.5\n15.3", "RRBR"),
        (PARTS, "2.5; 5.5; 15.3", "RRBR"),
        (PARTS, "threshold = 2.5\nleft leaf = 5.5\nright leaf = 9.5", "RRRB"),
        (PARTS, "a 2.5\nb 5.5, 9.5\nc 15.3", "RRRR"),
        (PARTS, {"b": "(b) 5.5, 9.5"}, "BRRB"),
        (PARTS, {"d": 15.3}, "BBBR"),
        (PARTS, {"a": 2.5, "colour": 7}, "RUUU"),
        (PARTS, {"a": 2.5, "threshold": 3.5}, "UBBB"),
        (PARTS, {"a": 2.5, "threshold": 2.5}, "RBBB"),
        (WITH_AN_ESSAY, [2.5, "It has 2 leaves.", "5.5, 9.5"], "RRR"),
        (WITH_AN_ESSAY, "2.5\nIt has 2 leaves.\n5.5, 9.5", "RRR"),
        (TWO_ROUNDS, "F_2(1) = 4.125, F_1(1) = 2.75", "RR"),
        (TWO_ROUNDS, "F_3(1) = 4.125", "UU"),
        ({"loss": "squared", "y": 9, "F": 4}, "y - F = 5", "R"),
        ({"loss": "squared", "y": 9, "F": 4}, "sqrt(e)/sqrt(e)*5 = 5", "R"),
        ({"loss": "squared", "y": [1, 2], "F": 0}, "1, " * 1001, "UU"),
        ({"loss": "squared", "y": [1, 2], "F": 0}, "1, 2" + " x" * 50_000, "UU"),
    ],
    ids=lambda one: str(one)[-40:],
)
def test_each_value_reaches_its_box(fields, answer, letters):
    assert verdicts(fields, answer) == letters


REGIONS = {"kind": "tree", "x": [1, 2, 3, 4], "y": [5, 6, 9, 10], "leaves": 2, "ask": "regions"}


@pytest.mark.parametrize(
    ("typed", "letter"),
    [
        ("x in [2.5, inf)", "R"),
        ("x in (2, inf)", "R"),
        ("x in [2, inf)", "W"),
        ("x in [3, inf)", "R"),
        ("x in (3, inf)", "W"),
        ("all rows", "W"),
        ("x > 2" + " and x > 2" * 100, "U"),
    ],
    ids=lambda one: one[:20],
)
def test_a_region_is_right_if_it_holds_the_same_rows(typed, letter):
    assert verdicts(REGIONS | {"row": 2}, typed) == letter


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("y - p where q = F", "only p or mu may be defined"),
        (f"{'+p' * 40} where p = {'+F' * 40}", "too long"),
    ],
    ids=lambda one: one[:20],
)
def test_a_formulas_definitions_are_checked(typed, words):
    marks = srmcalc.solve(loss="logistic01", ask="formula").mark(typed)
    assert marks.verdicts == ["unreadable"] and words in unwrapped(str(marks.feedback))
