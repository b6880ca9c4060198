import json
import re
from collections import Counter
from pathlib import Path

import pytest
from support import ROOT, marks, problem, run, run_json, unwrapped, verdicts, write

from srmcalc.files.nodes import node_of
from srmcalc.kinds.registry import kinds
from srmcalc.marking.examiner import Examiner
from srmcalc.marking.marks import EARNING
from srmcalc.marking.results import mark_answer
from srmcalc.maths.sentences import plain_text

# Model-written and model-labelled: R is right, W a slip, and F follows from an earlier slip.
SETS = json.loads((ROOT / "tests/fixtures/scripts.json").read_text("utf-8"))
MANUAL = (ROOT / "docs/mistakes.md").read_text(encoding="utf-8")
R = "pseudo_residual"
LOGISTIC = {"loss": "logistic01", "y": 1, "F": "log 3", "ask": ["p", R]}
STUMP = {"loss": "squared", "rate": "0.5", "rounds": 1}
FOUR = STUMP | {"data": {"x": [1, 2, 3, 4], "y": [2, 4, 10, 12]}}


@pytest.mark.parametrize("one", SETS, ids=lambda one: one["problem"]["id"])
def test_scripts_are_marked_as_a_fair_marker_would(one):
    names = one["problem"]["ask"]
    for script in one["scripts"]:
        answer = dict(zip(names, script["answers"], strict=True))
        assert verdicts(one["problem"], answer).replace("I", "W") == "".join(script["fair"]), (
            script["did"]
        )
        if "W" in script["fair"] and not script.get("arithmetic"):
            assert any(mark.mistaken_values for mark in marks(one["problem"], answer)), script[
                "did"
            ]


@pytest.mark.parametrize(
    ("fields", "answer", "expected"),
    [
        (LOGISTIC, [0.6, 0.4], "WF"),
        (LOGISTIC, [0.6, 0.7], "WW"),
        (LOGISTIC, [0.6, 0.25], "WR"),
        (LOGISTIC, ["", 0.4], "BW"),
        (LOGISTIC, ["six", 0.4], "UW"),
        (LOGISTIC, [0.4, 0.75], "WW"),  # Nothing follows backwards.
        (LOGISTIC | {"ask": [R, "p"]}, [0.4, 0.6], "FW"),
        (LOGISTIC | {"follow_through": "false"}, [0.6, 0.4], "WW"),
        (LOGISTIC | {"loss": "logisticpm1", "y": -1}, [0.6, -0.6], "WF"),
        (LOGISTIC | {"ask": [R, "direction"]}, [-0.25, "down"], "WF"),
        (LOGISTIC | {"ask": ["formula", R]}, ["p - y", -0.25], "WF"),
        (LOGISTIC | {"y": [1, 0]}, [0.6, 0.75, 0.4, -0.6], "WRFW"),
        (LOGISTIC, ["1e999", "1 - 1e999"], "WW"),
        ({"loss": "squared", "y": 9, "F": 4, "ask": [R, "loss"]}, [4, 8], "WF"),
        ({"loss": "squared", "y": 9, "F": 4, "ask": [R, "raw_residual"]}, [4, 4], "WW"),
        ({"loss": "poisson", "y": 3, "F": 1.4, "ask": ["mu", "loss"]}, [1.4, 0.3906], "WF"),
        (FOUR | {"ask": ["leaves", "F"]}, [2, "26/3", 1, "13/3", "13/3", "13/3"], "WWFFFF"),
        (FOUR | {"ask": ["F", "F@1"], "row": 1}, [7, 7], "WW"),
        (FOUR | {"ask": ["leaves", "F", "mse"]}, [2, 10, 1, 1, 5, 5, 21], "WWFFFFF"),
        (FOUR | {"ask": ["leaves", "gain", "threshold"]}, [2, "26/3", "100/3", 1.5], "FFFW"),
        (FOUR | {"rounds": 2, "ask": ["F@1", "leaves@2"]}, [3, 3, 11, 11, -1, "1/3"], "WWWWFF"),
    ],
)
def test_follow_through(fields, answer, expected):
    assert verdicts(fields, answer) == expected


def test_feedback_points_at_the_first_wrong_step():
    fields = FOUR | {"ask": ["threshold", "leaves", "F"], "row": 1}
    threshold, leaf, score = marks(fields, [1.5, 2, 1])
    assert threshold.mistakes == ["wrong-split"]
    assert "your answer for (a) threshold" in plain_text(leaf.note) == plain_text(score.note)


def test_a_second_slip_is_named_from_the_students_own_value():
    assert marks(LOGISTIC, [0.6, -0.4])[1].mistakes == ["sign-flip"]


def test_a_mistake_is_not_named_against_a_right_earlier_step():
    assert marks(LOGISTIC | {"ask": R}, 0.75)[0].mistakes == [
        "probability-not-residual",
        "logit-sign",
    ]
    assert marks(LOGISTIC, [0.75, 0.75])[1].mistakes == ["probability-not-residual"]


def test_what_follows_from_a_rounded_right_answer_is_right():
    fields = {"loss": "poisson", "y": 30, "F": 3.3, "ask": ["mu", R]}  # mu is 27.11.
    assert verdicts(fields, [27, 3]) == verdicts(fields, [27, 3], follows_through=False) == "RR"


def test_only_the_mistake_that_explains_the_whole_script_is_named():
    fields = {"loss": "quantile", "tau": 0.9, "y": 80, "F": 100, "ask": [R, "loss"]}
    assert marks(fields, [-0.9, 18])[1].mistakes == ["tau-swapped"]
    assert marks(fields, [0.9, 18])[1].mistakes == ["wrong-side"]


def test_follow_through_earns_points_but_is_not_counted_right():
    write("p.yaml", json.dumps({"problems": [LOGISTIC | {"answer": [0.6, 0.4]}]}))
    score = run_json("grade p.yaml")["score"]
    assert (score["right"], score["follow_through"], score["points"]) == (0, 1, 0.5)
    assert run_json("grade p.yaml --no-follow-through")["score"]["points"] == 0
    assert "0 of 2 values right, and 1 followed through" in unwrapped(run("grade p.yaml").stdout)


TIED = STUMP | {"data": {"x": [1, 2, 3], "y": [0, 3, 6]}, "rate": 1}


@pytest.mark.parametrize(
    ("fields", "answer", "expected"),
    [
        (TIED | {"ask": ["threshold", "leaves"]}, [1.5, 0, 4.5], "RRR"),
        (TIED | {"ask": ["threshold", "leaves"]}, [2.5, 1.5, 6], "RRR"),
        (TIED | {"ask": ["threshold", "leaves"]}, [2.5, 1.5, 4.5], "RRW"),
        (TIED, [1.5, 1.5, 6], "RRR"),
        (TIED, [0, 1.5, 6], "WRR"),  # One tree must serve every row.
        (TIED | {"rounds": 2}, [0, 2.25, 6.75], "RRR"),
        (TIED | {"rounds": 2}, [-0.75, 3.75, 6], "RRR"),
        (TIED | {"ask": "threshold", "choices": [1.5, 2.5, 9]}, "B", "R"),
    ],
)
def test_any_tied_split_is_right(fields, answer, expected):
    assert verdicts(fields, answer) == expected


AGES = STUMP | {"ask": "threshold"}
AGES |= {"data": {"age": [20, 30, 40, 50], "km": [7, 1, 9, 2], "y": [2, 4, 10, 12]}}


@pytest.mark.parametrize(
    ("verdict", "answers"),
    [
        ("R", ["35", "s = 35", "31", "30", "40", "age <= 30", "Age ≥ 40", "x < 33", "split at 35"]),
        ("R", ["between 30 and 40", "30 < age < 40", "age between 40 and 30", "> 35"]),
        ("W", ["25", "age < 30", "age <= 40", "km < 5", "between 40 and 50", "99", "age < 0"]),
        ("U", ["between 20 and 50", "height < 35", "age <", "<" * 400]),
    ],
)
def test_a_threshold_is_right_if_it_parts_the_rows_as_the_key_does(verdict, answers):
    assert {text: verdicts(AGES, text) for text in answers} == dict.fromkeys(answers, verdict)


def test_where_a_method_puts_thresholds_on_rows_a_bare_one_goes_its_way():
    assert [verdicts(AGES | {"method": "xgboost"}, x) for x in (30, 35, 40)] == ["W", "R", "R"]


def test_the_manual_lists_every_mistake_and_stars_the_common_ones():
    listed = re.findall(r"^\| `([-\w]+)`(\*?) \| (.+?) \|", MANUAL, re.M)
    mistakes = (mistake for kind in kinds() for mistake in kind.mistakes)
    declared = {(one.id, "*" * one.is_common, one.summary.replace("|", r"\|")) for one in mistakes}
    assert set(listed) == declared, "Give each a row in docs/mistakes.md, with its own summary."
    assert len(listed) == len(declared)


def test_the_leaves_of_a_worse_split_do_not_vouch_for_its_threshold():
    fields = {"loss": "squared", "data": {"x": [1, 2, 3, 4], "y": [4, 6, 18, 20]}, "rate": 1}
    fields |= {"rounds": 1, "ask": ["threshold", "leaves"]}
    assert verdicts(fields, [1.5, 4, "44/3"]) == "WFF"


def test_the_first_wrong_step_is_the_first_in_the_working():
    write("p.yaml", json.dumps({"problems": [LOGISTIC | {"ask": [R, "p"], "answer": [0.9, 0.6]}]}))
    run("grade p.yaml --feedback fb")
    assert "first wrong step: (b) probability." in next(Path("fb").iterdir()).read_text("utf-8")


def test_a_class_counts_only_the_first_of_two_mistakes_that_nothing_tells_apart():
    write("p.yaml", json.dumps({"problems": [LOGISTIC | {"ask": R, "id": "q"}]}))
    write("class.csv", "student,q\nA,0.75\nB,0.75\n")
    summary = unwrapped(run("grade p.yaml --answers class.csv").stdout)
    assert "probability-not-residual 2" in summary and "logit-sign" not in summary


def test_a_range_is_diagnosed_only_if_one_mistake_alone_falls_in_it():
    """r is 5. The gradient is -5; twice r is 10, and the loss is 12.5."""
    fields = {"loss": "squared", "y": 9, "F": 4}
    fields["choices"] = [
        "At least -6, but less than -4",
        "At least 4, but less than 6",
        "At least 6",
    ]
    assert [marks(fields, letter)[0].mistakes for letter in "AC"] == [["sign-flip"], []]


def test_an_option_typed_back_as_it_is_shown_is_that_option():
    """r is 0.006693, and the loss rounds to 0.0067 too."""
    fields = {"loss": "logistic01", "y": 1, "F": 5}
    assert verdicts(fields, "0.0067") == "I"
    assert verdicts(fields | {"choices": ["0.0067", "0.99"]}, "0.0067") == "R"


def test_chatty_scripts_lose_no_right_value_except_to_review():
    """They are model-written and model-labelled, like the others. B is a value left blank."""
    tally = Counter()
    for one in json.loads((ROOT / "tests/fixtures/chatty-scripts.json").read_text("utf-8")):
        examiner = Examiner(problem(**one["problem"]))
        for script in one["scripts"]:
            cells = script.get("cells") or script.get("answers")
            answer = dict(zip("abcdef", cells, strict=False)) if cells else script["cell"]
            attempt = mark_answer(examiner, node_of(answer, ""))
            for fair, (key, mark) in zip(script["fair"], attempt.results, strict=True):
                earns = mark.verdict in EARNING
                tally[fair, earns] += 1
                assert not (earns and fair in "WB"), answer
                assert earns or fair != "R" or key.part in attempt.waiting, answer
    assert tally["R", True] > 0.9 * (tally["R", True] + tally["R", False])
