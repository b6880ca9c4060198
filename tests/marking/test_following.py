"""Follow-through pays for work, and only for work. Each followed value is worked by hand."""

from math import log

import pytest
from support import marks, problem, verdicts

from srmcalc.files.nodes import Node
from srmcalc.marking.examiner import Examiner
from srmcalc.marking.results import mark_answer
from srmcalc.maths.sentences import plain_text

R = "pseudo_residual"
LOGISTIC = {"loss": "logistic01", "y": 1, "F": "log 3", "ask": ["p", R]}
POISSON = {"loss": "poisson", "y": 3, "F": 0.5, "ask": ["mu", R]}
STUMP = {"loss": "squared", "rate": 0.5, "rounds": 1, "ask": ["leaves", "F"]}
STUMP |= {"data": {"x": [1, 2, 3, 4], "y": [2, 4, 10, 12]}}
TREE = {"kind": "tree", "data": {"x": [1, 2, 3, 4, 5], "y": [1, 3, 8, 20, 22]}, "leaves": 2}
GIVEN = {"kind": "tree", "data": TREE["data"], "tree": "if x < 3.5 then R1 else R2"}
CLASSES = {"kind": "tree", "data": {"x": [1, 2, 3, 4], "y": ["a", "a", "a", "b"]}, "leaves": 2}
CHAIN = {"loss": "logistic01", "ask": ["outer_slope", "link_slope", "gradient", "formula"]}
ADABOOST = {"kind": "adaboost", "trees": ["if x < 3.5 then 1 else -1"]}
ADABOOST |= {"data": {"x": [1, 2, 3, 4, 5, 6], "y": [1, -1, 1, -1, 1, -1]}}  # It misses 2 and 5.
ADABOOST |= {"ask": ["error", "alpha", "next_weights"]}
VOTE = f"{log(5) / 2:.4f}"
TWO_ROUNDS = STUMP | {"rate": 1, "rounds": 2, "ask": ["threshold@1", "threshold@2", "leaves@2"]}


@pytest.mark.parametrize(
    ("fields", "answer", "expected"),
    [
        (CHAIN, ["(p - y)/(p(1 - p))", "p", "(p - y)/(1 - p)", "(y - p)/(1 - p)"], "RWFF"),
        (CHAIN, ["(p - y)/(p(1 - p))", "p", "(p - y)/(1 - p)", "(p - y)/(1 - p)"], "RWFW"),
        (CHAIN | {"ask": ["gradient", "formula"]}, ["y - p", "p - y"], "WF"),
        (CHAIN | {"ask": ["gradient", "hessian"]}, ["2p - y", "2p(1 - p)"], "WF"),
        (TREE | {"ask": ["threshold", "regions"]}, [2.5, "x < 2.5", "x >= 2.5"], "WFF"),
        (TREE | {"ask": ["threshold", "regions"]}, [2.5, "x <= 2", "x >= 3"], "WFF"),
        (TREE | {"ask": ["threshold", "regions"]}, [2.5, "x < 1.5", "x >= 1.5"], "WWW"),
        (
            TREE | {"ask": ["threshold", "regions"], "leaves": 3},
            [1.5, "x < 1.5", "1 < x <= 3", "x > 3.5"],
            "WFFR",
        ),
        # A first split at 1.5 leaves the residuals 0, -14/3, 4/3 and 10/3.
        (TWO_ROUNDS, [1.5, 2.5, "-7/3", "7/3"], "WFFF"),
        (TREE | {"ask": ["rss_before", "rss", "gain"]}, [374.8, 30, 344.8], "RWF"),
        (TREE | {"ask": ["rss_before", "rss", "gain"]}, [380, 28, 352], "WRF"),
        (TREE | {"ask": ["leaf_rss", "gain"]}, [25, 2, 347.8], "WRF"),
        (CLASSES | {"ask": ["gini", "gain"]}, [0.1, 0.275], "WF"),
        # Row 2 is counted with rows 4 and 5.
        (GIVEN | {"ask": ["leaves", "rss"]}, [4.5, 15, 24.5 + 144 + 25 + 49], "WWF"),
        (STUMP, [2, "26/3", 1, "13/3", "13/3", "13/3"], "WWFFFF"),
        (STUMP, [4, 8, 4, 2, 4, 4], "WWFFFF"),
        (ADABOOST, ["1/6", VOTE, 0.1, 0.5, 0.1, 0.1, 0.1, 0.1], "WFFFFFFF"),
        (ADABOOST, ["1/6", VOTE, 0.1, 0.1, 0.1, 0.1, 0.5, 0.1], "WFFFFFFF"),
        (ADABOOST, ["1/6", VOTE, 0.5, 0.1, 0.1, 0.1, 0.1, 0.1], "WFWFFFFF"),
    ],
)
def test_work_is_followed(fields, answer, expected):
    assert verdicts(fields, answer) == expected


@pytest.mark.parametrize(
    ("fields", "answer", "expected"),
    [
        (LOGISTIC, [0.99, 0.01], "WF"),
        (LOGISTIC, [1.01, -0.01], "WW"),
        (LOGISTIC, [-0.1, 1.1], "WW"),
        (LOGISTIC, [0, 1], "WW"),
        (LOGISTIC, [1, 0], "IW"),
        (LOGISTIC, [0.5, 0.5], "WW"),
        (POISSON, [0.01, 2.99], "WF"),
        (POISSON, [-0.01, 3.01], "WW"),
        (TREE | {"ask": ["rss", "gain"]}, [-10, 384.8], "WW"),
        (STUMP, [0, 0, 0, 0, 0, 0], "WWWWWW"),
        (STUMP, [5, 5, 2.5, 2.5, 2.5, 2.5], "WWWWWW"),
        (STUMP, [0, 8, 0, 0, 4, 4], "WWFFFF"),
        (CHAIN | {"ask": ["gradient", "formula"]}, ["0", "0"], "WW"),
        (STUMP | {"method": "friedman", "ask": ["init", "leaves"]}, [0, 3, 11], "WFF"),
    ],
)
def test_only_work_is_followed(fields, answer, expected):
    assert verdicts(fields, answer) == expected


def test_an_option_is_followed_by_its_value():
    parts = [{"ask": "p", "choices": [0.6, 0.75]}, {"ask": R, "choices": [0.25, 0.4, 0.9]}]
    fields = {"loss": "logistic01", "y": 1, "F": "log 3", "parts": parts}
    assert [verdicts(fields, f"(a) A (b) {letter}") for letter in "ABC"] == ["WR", "WF", "WW"]


def test_the_note_names_the_first_of_two_wrong_steps_and_the_leaf_that_matters():
    fields = STUMP | {"ask": ["leaves", "F", R]}
    found = marks(fields, [4, 12, 2, 2, 6, 7, 0, 2, 4, 5])
    assert [plain_text(found[place].note)[-15:] for place in (2, 9)] == [
        " (a) left leaf.",
        "(a) right leaf.",
    ]


@pytest.mark.parametrize(
    ("fields", "answer", "waiting"),
    [
        ({"ask": ["p", "pseudo_residual"]}, "(a) ??? (b) 0.9", 2),
        ({"ask": ["p", "pseudo_residual"]}, "(a) 0.9 (b) ???", 1),
        ({"ask": ["pseudo_residual", "loss"]}, "(a) ??? (b) 0.9", 1),
        ({"ask": ["formula", "pseudo_residual"]}, "(a) ??? (b) 0.9", 2),
        ({"y": [0, 1], "ask": "p"}, "???, 0.9", 1),
    ],
)
def test_a_miss_waits_only_if_it_could_follow_from_what_was_not_read(fields, answer, waiting):
    one = problem(**{"loss": "logistic01", "y": 0, "F": "log 3"} | fields)
    attempt = mark_answer(Examiner(one), Node(answer, ""))
    assert len(attempt.waiting) == waiting
    assert sum(mark.may_yet_follow for _, mark in attempt.results) == waiting - 1
