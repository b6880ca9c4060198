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


ROWS = {"loss": "squared", "y": [5, 6, 9, 12], "F": 0}


@pytest.mark.parametrize(
    ("typed", "letters"),
    [
        ("1 2\n5 6\n3 4\n9 12", "RRRR"),
        ("a b\n5 6\nc d\n9 12", "RRRR"),
        ("[1] 5 6\n[3] 9 12", "RRRR"),
        ("[1] 5 6\n[4] 9 12", "UUUU"),
        ("> r\n[1] 5 6 9 12", "RRRR"),
        ("array([5., 6., 9., 12.])", "RRRR"),
        ("5 (x2), 9, 12", "RWRR"),
        ("5 (2 times), 9, 12", "RWRR"),
        ("row 4 = 12, 5, 6, 9", "RRRR"),
        ("rows 1-2 = 5, row 2 = 6, row 3 = 9, row 4 = 12", "RRRR"),
        ("row 1 = 5, 12 for the rest", "RWWR"),
        ("row 1 = 5, row 1 = 10/2, row 2 = 6", "RRBB"),
        ("row 1 = 5, row 1 = 7, row 2 = 6", "URBB"),
        ("5, 6, 9, 12, 13", "UUUU"),
        ("5, 6, 9", "RRRB"),
        ("5, 9, 12", "RUUB"),
    ],
)
def test_a_list_of_rows(typed, letters):
    assert verdicts(ROWS, typed) == letters


@pytest.mark.parametrize(
    ("typed", "letter"),
    [
        ("0.25 (y = 1)", "R"),
        ("0.25 (to 2 d.p.)", "R"),
        ("0.25 (the negative gradient)", "R"),
        ("0.25 because p is 0.75", "R"),
        ("0.25, i.e. 25%", "R"),
        ("0.25, so F rises", "R"),
        ("0.25 (negative)", "U"),
        ("0.25 (final answer 0.75)", "U"),
        ("0.25 (in thousands)", "U"),
        ("0.25 (at most)", "U"),
        ("0.25 or 0.75", "U"),
    ],
)
def test_a_remark_stands_unless_it_changes_the_value(typed, letter):
    assert verdicts({"loss": "logistic01", "y": 1, "F": "log 3"}, typed) == letter


NUMBERS = {"loss": "logistic01", "y": 1, "F": "log 3", "choices": ["-1/4", "1/4", "3/4"]}
WORDS = NUMBERS | {"ask": "direction", "choices": ["fall", "rise"]}
RULES = REGIONS | {"row": 1, "choices": ["x > 2.5", "x < 2.5"]}


@pytest.mark.parametrize(
    ("fields", "typed", "letter"),
    [
        (NUMBERS, "(B) 0.25", "R"),
        (NUMBERS, "(B) 0.75", "U"),
        (NUMBERS, "(C) 0.75", "W"),
        (NUMBERS, "D", "U"),
        (WORDS, "(B) up", "R"),
        (WORDS, "(B) down", "U"),
        (RULES, "(B) x in (-inf, 2.5)", "R"),
        (RULES, "(B) x > 2.5", "U"),
    ],
)
def test_a_letter_and_what_is_beside_it_must_agree(fields, typed, letter):
    assert verdicts(fields, typed) == letter
