"""The rules of docs/marking.md, each tried on both sides of its edge."""

import re
from math import exp, log

import pytest
from support import ROOT, feedback, run, unwrapped, verdicts, write

from srmcalc.marking.keys.numbers import NUMBER_RULES

FOUR = {"loss": "squared", "x": [1, 2, 3, 4], "rate": 1, "rounds": 1}


def test_the_manual_lists_the_rules_for_numbers_in_their_order():
    manual = (ROOT / "docs/marking.md").read_text("utf-8").partition("## Numbers")[2]
    listed = re.findall(r"^\| \d\. ([a-z ]+?)(†?) \|", manual, re.MULTILINE)
    assert listed == [(rule.name, "†" * rule.is_an_allowance) for rule in NUMBER_RULES]


@pytest.mark.parametrize(
    ("y", "answers"),
    [
        ("2/3", {"0.67": "R", "0.666": "R", "0.66": "I", "0.7": "I", "0.668": "W", "0.65": "W"}),
        ("12345.6", {"12346": "R", "12350": "R", "12300": "R", "12000": "I", "12400": "W"}),
        ("997", {"997.0": "R", "1000": "I", "998": "W"}),
        ("1/3", {"0.33333334": "R", "0.333334": "W", "0.33333400": "W"}),
    ],
)
def test_a_rounding_is_right_and_its_neighbour_is_not(y, answers):
    fields = {"loss": "squared", "y": y, "F": 0}
    assert {typed: verdicts(fields, typed) for typed in answers} == answers


@pytest.mark.parametrize(
    ("size", "typed", "verdict"),
    [(1, "1e-16", "R"), (1, "1e-8", "W"), (10**15, "1e-6", "R"), (10**15, "2e-6", "W")],
)
def test_zero_allows_only_a_computers_rounding(size, typed, verdict):
    assert verdicts({"loss": "squared", "y": size, "F": size}, typed) == verdict
    assert verdicts({"loss": "squared", "y": size, "F": size}, "e^-60") == "W"


@pytest.mark.parametrize("places", [2, 3, 4, 5, 6])
def test_rounding_on_the_way_is_allowed_at_each_precision(places):
    typed = f"{1000 / exp(round(log(7), places)) - 1:.8f}"
    assert verdicts({"loss": "gamma", "y": 1000, "F": "log 7"}, typed) == "R"


def test_one_decimal_place_on_the_way_is_too_few():
    typed = f"{1000 / exp(1.9) - 1:.4f}"
    assert verdicts({"loss": "gamma", "y": 1000, "F": "log 7"}, typed) == "W"


@pytest.mark.parametrize(
    ("typed", "verdict"), [("[-1, 1]", "I"), ("[-1, 2]", "U"), ("[-1, 1/0]", "U"), ("0", "R")]
)
def test_only_the_true_interval_at_a_corner_is_imprecise(typed, verdict):
    assert verdicts({"loss": "absolute", "y": 3, "F": 3}, typed) == verdict


def test_only_the_other_side_of_a_tie_is_told_of_it():
    fields = FOUR | {"y": [0, 5, 5, 0], "ask": ["init", "threshold"]}
    told = [feedback(fields, [0, cut]).count("There is a tie") for cut in (1.5, 2.5, 3.5)]
    assert told == [0, 0, 1]


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("2.01", "R"),
        ("2.99", "R"),
        ("x <= 2", "R"),
        ("x < 3", "R"),
        ("x < 2", "W"),
        ("x <= 3", "W"),
    ],
)
def test_a_threshold_is_right_only_while_it_parts_the_same_rows(typed, verdict):
    assert verdicts(FOUR | {"y": [1, 2, 9, 10], "ask": "threshold"}, typed) == verdict


@pytest.mark.parametrize(
    ("p", "verdict"), [("0.99", "WF"), ("0.01", "WF"), ("1.01", "WW"), ("-0.01", "WW")]
)
def test_only_a_possible_value_is_followed_through(p, verdict):
    fields = {"loss": "logistic01", "y": 1, "F": "log 3", "ask": ["p", "pseudo_residual"]}
    assert verdicts(fields, [p, f"{1 - float(p):.2f}"]) == verdict


@pytest.mark.parametrize(("typed", "is_a_step"), [("p = 0.2", True), ("p = 0.75", False)])
def test_a_step_on_the_way_must_be_of_the_row_that_is_asked(typed, is_a_step):
    write("p.yaml", "problems: [{loss: logistic01, y: [1, 0], F: [log 3, -log 4], row: 2}]")
    said = run("quiz --from p.yaml", f"{typed}\n-0.2\n").stdout
    assert ("is right" in unwrapped(said)) == is_a_step, said


def test_a_loss_is_followed_through_from_the_students_own_mean():
    fields = {"loss": "poisson", "y": 3, "F": "log 2", "ask": ["mu", "loss"]}
    assert verdicts(fields, [5, f"{5 - 3 * log(5):.4f}"]) == "WF"
    assert verdicts(fields, [5, f"{5 - 3 * log(2):.4f}"]) == "WF"
    assert verdicts(fields, [5, "7.77"]) == "WW"


@pytest.mark.parametrize(("other", "letters"), [("0.33", "RR"), ("0.333", "IR"), ("1/3", "IR")])
def test_a_dropped_zero_is_restored_only_beside_one_more_place(other, letters):
    assert verdicts({"loss": "squared", "y": ["47/67", "1/3"], "F": 0}, ["0.7", other]) == letters


def test_a_part_with_one_value_takes_only_the_first_row():
    assert verdicts({"loss": "squared", "y": 9, "F": 4, "row": 1}, "5") == "R"


def test_a_mistake_is_told_in_the_numbers_of_its_own_row():
    fields = {"loss": "logistic01", "y": [1, 1], "F": ["log 3", "log 4"]}
    assert "turn F = log(4) into p = 4/5" in feedback(fields, ["1/4", "-0.386"])


@pytest.mark.parametrize("places", [2, 3, 4])
def test_the_note_names_the_rounding_that_gives_the_answer(places):
    typed = f"{1000 / exp(round(log(13), places)) - 1:.8f}"
    note = feedback({"loss": "gamma", "y": 1000, "F": "log 13"}, typed)
    assert f"to {places} decimal places on the way" in note


@pytest.mark.parametrize(("remark", "letter"), [("r = 1/4", "R"), ("r = 0.75", "U")])
def test_a_remark_may_give_the_answer_again_but_not_another(remark, letter):
    assert verdicts({"loss": "logistic01", "y": 1, "F": "log 3"}, f"0.25 ({remark})") == letter
