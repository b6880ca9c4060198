"""Questions that rank or compare values, against values that are worked out by hand."""

from math import log

import pytest
from support import problem, unwrapped

import srmcalc
from srmcalc.errors import InputError

TREE = "if x < 2 then 700 else if x < 5 then 100 else 400"
RANKED = {"kind": "tree", "tree": TREE, "predict": {"x": [1, 3, 6]}, "rank": "predictions"}
# Gini: 1/4 against 22/75. Error rate: 1/4 against 1/5. So the two measures disagree.
SPLITS = {"counts": ["25, 25 | 0, 50", "15, 10 | 10, 65"]}
# The leaves' RSS are 2, 8 and 32. The upper two have a mean of 23 and an RSS of 524 together.
PRUNED = {
    "kind": "tree",
    "data": {"x": [1, 2, 3, 4, 5, 6], "y": [1, 3, 10, 14, 30, 38]},
    "tree": "if x < 2.5 then R1 else if x < 4.5 then R2 else R3",
    "prune": True,
}


def claim(measure, split):
    return {"text": f"Split {split} wins.", "least": measure, "is": f"split {split}"}


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("row 2 < row 3 < row 1", "right"),
        ("2, 3, 1", "right"),
        ("1 > 3 > 2", "right"),
        ("row 1 < row 3 < row 2", "wrong"),
        ("2, 3", "unreadable"),
        ("2 < 3 > 1", "unreadable"),
        ("2, 2, 1", "unreadable"),
    ],
)
def test_records_are_ranked_by_their_predictions(typed, verdict):
    assert srmcalc.solve(**RANKED).mark(typed).verdicts == [verdict]


def test_a_wrong_order_is_traced_to_its_mistake():
    marks = srmcalc.solve(counts="16, 1, 3", rank="gini, entropy, error").mark(
        "entropy, error, gini"
    )
    assert marks.verdicts == ["wrong"] and marks.mistakes[0]


def test_the_solution_works_out_each_value():
    said = unwrapped(srmcalc.solve(counts="16, 4", rank="gini, entropy, error").solution().render())
    entropy = -0.8 * log(0.8) - 0.2 * log(0.2)
    assert f"0.2 for error rate, 0.32 for Gini index and {entropy:.4f} for entropy" in said
    assert "1 - 4/5" in said and "log(4/5)" in said


def test_claims_are_judged_one_by_one():
    claims = [claim("gini", 1), claim("error", 1), claim("error", 2)]
    question = srmcalc.solve(**SPLITS, claims=claims)
    assert [question.mark(x).verdicts for x in ("I and III", "I, II")] == [["right"], ["wrong"]]
    said = unwrapped(question.solution().render())
    assert "The error rate is 0.2 for split 2 and 0.25 for split 1." in said


def test_the_node_to_prune_has_the_least_ratio():
    root, upper = sum((y - 16) ** 2 for y in PRUNED["data"]["y"]), 524
    ratios = srmcalc.solve(**PRUNED, ask="ratios")
    assert ratios.mark([(root - 42) / 2, upper - 40]).verdicts == ["right", "right"]
    least = srmcalc.solve(**PRUNED, least="ratios")
    assert "(B) the node where x ≥ 2.5" in least.question().render()
    assert [least.mark(letter).verdicts for letter in "AB"] == [["wrong"], ["right"]]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (RANKED | {"predict": {"x": [1, 3, 4]}}, "row 2 and row 3 are equal"),
        (RANKED | {"predict": {"x": [1]}}, "several numbers"),
        (RANKED | {"predict": {"x": [1, 2, 3, 4, 5]}}, "at most 4"),
        (RANKED | {"ask": "predictions"}, "in place of ask"),
        (SPLITS | {"claims": [claim("gini", 3)]}, "split 3"),
        (SPLITS | {"claims": []}, "claims"),
    ],
)
def test_a_comparison_that_has_no_one_answer_is_refused(fields, words):
    with pytest.raises(InputError, match=words):
        problem(**fields)
