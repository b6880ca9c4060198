"""What is said of a wrong option, against values that are worked out by hand."""

from math import exp

import pytest
from support import problem, unwrapped

import srmcalc
from srmcalc.marking.keys import keys_of
from srmcalc.marking.wrong_options import reasons_against
from srmcalc.maths.sentences import plain_text
from srmcalc.practice.order import SRM_TOPICS, Order, Wanted
from srmcalc.practice.paper import questions

# The leaves' RSS are 2, 8 and 32, and their means are 2, 12 and 34.
TREE = {
    "kind": "tree",
    "data": {"x": [1, 2, 3, 4, 5, 6], "y": [1, 3, 10, 14, 30, 38]},
    "tree": "if x < 2.5 then R1 else if x < 4.5 then R2 else R3",
}
SUBTREES = {"leaves": [6, 4, 1], "rss": [100, 130, 400]}  # They are cut at α = 15 and 90.
CURVE = {"against": "leaves", "at": [1, 4, 7, 10, 13], "cv_error": [72, 60, 52, 56, 58]}
MOVE = {"loss": "squared", "y": 3, "ask": "direction"}
FOREST = {"p": 20, "m": 4, "B": 300}


def said_of(fields, *options):
    return unwrapped(srmcalc.solve(**fields, choices=list(options)).solution().render())


def told_on_choosing(fields, key, option):
    (own,) = keys_of(problem(**fields, choices=[key, option]))
    return plain_text(reasons_against(own)["B"].sentence)


def test_a_solution_explains_real_misunderstandings_and_says_nothing_of_the_rest():
    options = ["0.16", "0.25", "0.32", "0.45", "The correct answer is not given"]
    said = said_of({"counts": "16, 4"}, *options).partition("If you chose")[2]
    assert "(A): You used p(1 - p) once." in said
    assert not any(f"({letter}):" in said for letter in "BCDE")


@pytest.mark.parametrize(
    ("fields", "key", "option", "reason"),
    [
        (TREE | {"ask": "rss"}, 42, 32, "This is the RSS of R3."),
        (TREE | {"ask": "rss"}, 42, 12, "This is the predicted value of R2."),
        (CURVE | {"ask": "improvement"}, 58 - 52, 56 - 52, "errors at 7 and 10 terminal nodes."),
        (MOVE | {"F": 1}, "up", "none", "should stay where it is only if r = 0."),
        (MOVE | {"F": 3}, "none", "up", "should rise only if r > 0."),
        (MOVE | {"F": 3}, "none", "down", "should fall only if r < 0."),
        (TREE | {"ask": "leaves", "row": 1}, 2, 34, "This is the predicted value of R3."),
        (TREE | {"alpha": 5, "ask": "least_cost"}, 57, 526, "training error of the subtree with 2"),
        (SUBTREES, 15, 90, "At this α the best subtree goes from 4 leaves to 1 leaf."),
        (SUBTREES, 15, 11, "The best subtree has 6 leaves both just below and just above this α."),
        (SUBTREES, 15, 41, "The best subtree has 4 leaves both just below and just above this α."),
        (FOREST | {"ask": "seen"}, 0.2, 0.35, "7 of the 20 predictors at each split, not 4."),
        (FOREST | {"ask": "unseen"}, 0.8, 0.35, "13 of the 20 predictors at each split, not 4."),
        (FOREST | {"ask": "trees_seeing"}, 60, 90, "6 of the 20 predictors at each split"),
        (
            {"terminal_nodes": 8, "deviance": 460, "df": 92, "ask": "observations"},
            100,
            131,
            "R would then divide by 131 - 8 = 123, and not by 92.",
        ),
        (
            {"loss": "logistic01", "y": 1, "r": 0.5, "ask": "F"},
            0,
            1.7,
            f"That score would give r ≈ {1 - 1 / (1 + exp(-1.7)):.4f}, and not 0.5.",
        ),
    ],
)
def test_an_option_that_no_named_mistake_gives_has_a_reason(fields, key, option, reason):
    assert reason in told_on_choosing(fields, key, option)


@pytest.mark.parametrize("option", ["1e400", "-1e400", "-7", "40"])
@pytest.mark.parametrize(
    ("fields", "key"),
    [
        (FOREST | {"ask": "seen"}, 0.2),
        (SUBTREES, 15),
        ({"loss": "poisson", "y": 2, "r": 1, "ask": "F"}, 0),
        ({"loss": "abs(y - F) + (y - F)^2", "y": 2, "F": 1}, 3),
        (TREE | {"data": TREE["data"] | {"y": list("aababb")}, "ask": "error"}, "1/6"),
    ],
)
def test_a_tutors_impossible_option_gets_no_impossible_reason(fields, key, option):
    said = told_on_choosing(fields, key, option)
    assert said and "would need" not in said and "inf" not in said


def test_a_range_that_no_mistake_leads_to_gets_no_filler():
    options = ["less than 0.05", "at least 0.05, but less than 0.9", "at least 0.9"]
    said = said_of({"counts": "16, 4"}, *options)
    assert "(A):" not in said and "(C):" not in said


def test_mistakes_that_no_range_holds_are_listed_with_their_values():
    options = [{"at least": "0.30", "less than": "0.35"}, {"at least": "0.35", "less than": "0.40"}]
    problem = srmcalc.solve(counts="16, 4", choices=options)
    assert "If you got 0.16: You used p(1 - p) once." in unwrapped(problem.solution().render())
    assert "At least 0.30, but less than 0.35" in problem.question().render()
    assert problem.mark("at least .3 but less than 0.35").verdicts == ["right"]


@pytest.mark.parametrize(
    ("slots", "count"),
    [
        ((), 30),
        pytest.param((), 400, marks=pytest.mark.sweep),
        pytest.param(tuple(map(Wanted, SRM_TOPICS)), 150, marks=pytest.mark.sweep),
    ],
)
def test_one_who_chooses_any_wrong_option_is_told_something(slots, count):
    for one in questions(Order(1, count, slots, srm=True))[1]:
        reasons = [plain_text(reason.sentence) for reason in reasons_against(one.keys[0]).values()]
        assert len(reasons) == 4 and all(reasons), one.spec


def test_an_option_is_put_down_to_a_mistake_only_if_that_gives_its_number():
    bagged = {"predictions": [458, 458, 476, 560, 560], "ask": "prediction"}
    assert "(B): You took the median" in said_of(bagged, 502.4, 476)
    assert "(B):" not in said_of(bagged, 502.4, 476.6)


def test_the_exam_says_to_round_where_the_answer_may_not_be_given():
    def question(counts, *options):
        choices = [*options, "The correct answer is not given"]
        return srmcalc.solve(counts=counts, manner="exam", choices=choices).question().render()

    assert "Round to" in question("2, 1", 0.44, 0.22)
    assert "Round to" not in question("2, 0", 0, 0.5)


def test_an_option_that_nothing_explains_is_told_so_in_its_own_terms():
    assert "Check your arithmetic" in told_on_choosing(TREE | {"ask": "rss"}, 42, 777)
    classes = {"kind": "tree", "data": {"x": [1, 2, 3], "y": list("abb")}, "leaves": 2}
    classes |= {"predict": {"x": 3}, "ask": "predictions"}
    assert "arithmetic" not in told_on_choosing(classes, "b", "a")


def test_an_option_may_be_a_step_on_the_way():
    fields = {"loss": "squared", "x": [1, 2, 3, 4], "y": [5, 7, 18, 24], "rate": 0.5, "rounds": 1}
    fields["ask"] = "mse"
    assert "the right leaf" in told_on_choosing(fields, 64.625, 21)
    assert "residual of row 4" in told_on_choosing(fields, 64.625, 24)


@pytest.mark.parametrize(("rows", "is_named"), [(12, True), (13, False)])
def test_another_rows_value_is_named_only_where_the_rows_could_be_worked_by_hand(rows, is_named):
    fields = {"loss": "squared", "y": [101 * row for row in range(1, rows + 1)], "F": 1, "row": 1}
    assert ("of row 7" in told_on_choosing(fields, 100, 706)) == is_named


@pytest.mark.parametrize(("options", "listed"), [([77], 2), ([77, -0.75], 1), ([-0.75, 0.25], 0)])
def test_mistakes_beside_the_options_make_up_two_in_all(options, listed):
    said = said_of({"loss": "logistic01", "y": 1, "F": "-log 3"}, 0.75, *options)
    assert said.partition("If you got")[2].count(": You ") == listed


def test_a_verdict_gives_the_reason_against_an_option_that_no_mistake_leads_to():
    marks = srmcalc.solve(**TREE, ask="rss", choices=[42, 32]).mark("B")
    assert "(B): This is the RSS of R3." in unwrapped(str(marks.feedback))
