"""A right answer is never wrong or blank because of how it was read, and a hedge earns nothing."""

from fractions import Fraction
from math import log

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import marks, verdicts

from srmcalc.maths.sentences import plain_text

R = "pseudo_residual"


def residuals(*values):
    """A problem whose keys are these values, since r = y - 0."""
    return {"loss": "squared", "y": list(map(str, values)), "F": 0}


QUARTER = {"loss": "logistic01", "y": 1, "F": "log 3"}  # p = 3/4 and r = 1/4.
STATEMENTS = {"statements": [{"text": "s", "truth": truth} for truth in (True, False, True)]}
FOUR = {"loss": "squared", "method": "friedman", "rate": 0.4, "rounds": 1}
FOUR |= {"data": {"x": [1, 2, 3, 4], "y": [7, 12, 14, 26]}}  # The start is 14.75.
SCORES = FOUR | {"ask": "F"}  # 13.25 three times, and 19.25.
LEAVES = FOUR | {"ask": "leaves"}  # -3.75 and 11.25.


def table(*rows):
    cases = [(fields, text, expected) for fields, expected, *texts in rows for text in texts]
    return pytest.mark.parametrize(
        ("fields", "answer", "expected"), cases, ids=lambda x: str(x)[:40]
    )


@table(
    (residuals(1, -1, 0), "RRR", "1,-1,0", "1 -1 0", "1, -1,0", "r = 1,-1,0"),
    (residuals(2, 8, -10), "RRR", "2,8,-10"),
    (residuals(2, 0.5, 3), "RRR", "2 1/2, 3", "2; 0,5; 3"),
    (residuals(2.5, 3), "RR", "2 1/2, 3", "2,5 3", "2,5; 3"),
    (residuals(1, -1, 0, 2), "RRUU", "1,-1,0"),
    (residuals(0.25, 4), "UW", "0,25"),
    (residuals(0.25, 0.5, 1, 2), "RRBB", "0,25; 0,5"),
    (residuals(1, -1, 0), "RWW", "1,1,2"),
    (SCORES, "RRRR", "13.25 (x3), 19.25", "13.25 × 3, 19.25", "13.25 (3 times); 19.25"),
    (SCORES, "RRRR", "    1     2     3     4 \n13.25 13.25 13.25 19.25"),
    (SCORES, "RRRR", "> f\n    1     2 \n13.25 13.25 \n    3     4 \n13.25 19.25"),
    (FOUR | {"ask": "init"}, "R", "(Intercept) \n      14.75"),
    (QUARTER | {"ask": ["p", R]}, "BB", []),
    (residuals(0.2, 0.8, 1.6), "UUU", "0.2 - 0.8 - 1.6"),
    (residuals(2250, 3), "UR", "2.250; 3"),
    (residuals(2, -4), "RR", "array([ 2., -4.])"),
    (
        residuals(2, 4, 6) | {"ask": [R, "loss"]},
        "RUUUUR",
        "2 2\n4 8\n6 18",
        "(2, 2), (4, 8), (6, 18)",
    ),
    (FOUR | {"ask": "threshold"}, "R", "3-4", "3 to 4"),
)
def test_the_reading_that_fills_the_boxes_is_taken(fields, answer, expected):
    assert verdicts(fields, answer) == expected


@table(
    (QUARTER, "R", "0.25 (25%)", "1/4 (0.25)", "0.25 (1 - 0.75)", "0.25 (= 1/4)", "0.25 or 25%"),
    (QUARTER, "R", "0.25 (underpredicted)", "0.25 (y - p)", "0.25 (p = 0.75)", "0.25, i.e. 1/4"),
    (QUARTER, "R", "0.25 [since y = 1]", "0.25, so F will rise"),
    (QUARTER, "R", "0.25 (2 d.p.) (small)", "0.25. The model is too low.", "0.25 - too low"),
    (QUARTER, "R", "0.25 (the negative gradient)", "0.25 (1 minus p)"),
    (QUARTER, "U", "0.25 (or maybe 0.75)", "0.25 (not sure)", "0.25 (negative)", "0.25 (x1000)"),
    (QUARTER, "U", "0.25 (i.e. 0.75)", "0.25 (r = -0.25)", "0.25 (probability)", "0.25 (at most)"),
    (QUARTER, "U", "0.25, so -0.25", "0.25 (in thousands)", "0.25 wrong", "0.25 (0.75?)"),
    (QUARTER, "U", "0.25 (0.75)", "0.5 (50%)", "0.75 (so it comes to 0.25)", "0.25(25%)"),
    (QUARTER, "U", "0.25, so the answer is 0.75", "0.25 (edit: 0.75)", "0.25 (-ve)", "0.25 (in %)"),
    (QUARTER, "U", "0.25 (0.11 if base 10)", "0.25 (answer = 0.75)", "0.25 (crossed out)"),
    (QUARTER | {"choices": [0.75, 0.25, 1]}, "U", "B (final answer C)", "B (C also)"),
    (QUARTER | {"choices": [0.75, 0.25, 1]}, "R", "B (a small one)", "B because C is the label"),
    (STATEMENTS, "U", "I and III (II is true too)", "I (III too)"),
    (STATEMENTS, "R", "I and III (II is false)"),
    (residuals(1, -1), "UU", "1, -1 (or the other way round)", "1, -1 (each times 0.5)"),
    (residuals(1, -1), "RU", "1, -1 (or 2)"),
    (QUARTER, "W", "0.75 (75%)", "0.75 (overpredicted)", "0.5 (0.3)"),
    (residuals(0.55), "R", "0.1 (5.5)", "0.1(5.5)"),
    (residuals(0.25), "R", "0.5 (0.5)", "0.5(1 - 0.5)"),
    (residuals(-0.8), "R", "-0.8 (negative, since y = 0)"),
    (residuals(16.67), "R", "16.67 min", "16.67 minutes", "16.67 km"),
    (residuals(16.67), "U", "16.67 max", "16.67 k", "16.67 billion"),
    (LEAVES, "RR", "-3.75 (rows 1 to 3), 11.25 (row 4)", "11.25 (right), -3.75 (left)"),
    (LEAVES, "UU", "11.25 (the odd one), -3.75 (the usual claims)", "-3.75 cats, 11.25 dogs"),
)
def test_what_follows_a_value_leaves_it_standing_unless_it_hedges(fields, answer, expected):
    assert verdicts(fields, answer) == expected


def test_a_second_reading_is_not_revealed():
    (mark,) = marks(QUARTER, "0.5 (50%)")
    assert "more than one way" in plain_text(mark.note) and "0.25" not in plain_text(mark.note)


def test_an_upright_function_in_latex():
    assert verdicts({"loss": "absolute", "ask": "formula"}, r"\operatorname{sign}(y - F)") == "R"


def test_dust_is_zero_only_beside_the_numbers_that_left_it():
    dust = repr(0.2 - (0.1 + 0.2 + 0.3) / 3)
    assert float(dust) and verdicts({"loss": "squared", "y": 0.2, "F": 0.2}, dust) == "R"
    assert verdicts({"loss": "squared", "y": 0.2, "F": 0.2}, "1e-9") == "W"
    assert verdicts({"loss": "squared", "y": "1e-17", "F": "1e-17"}, dust) == "W"


def test_single_precision_is_right():
    p = 1 / (1 + np.exp(-np.array([0.85, -1.3], "float32")))
    fields = {"loss": "logistic01", "y": [1, 0], "F": [0.85, -1.3]}
    assert verdicts(fields, pd.Series(np.array([1, 0], "float32") - p)) == "RR"


def test_a_last_zero_may_be_dropped_where_the_other_values_show_it():
    assert verdicts(residuals(0.7006, 0.2142), ".7, .21") == "RR"
    assert verdicts(residuals(0.7006, 0.2142), "0.7, 0.2") == "II"
    assert verdicts(residuals(0.7206, 0.2142), "0.7, 0.21") == "IR"


@pytest.mark.parametrize("answer", ["ln(0.333/0.667)", f"{log(0.33 / 0.67):.3f}"])
def test_the_mean_behind_a_start_may_be_rounded(answer):
    fields = {"loss": "logistic01", "method": "friedman", "y": [0, 0, 1], "ask": "init"}
    assert verdicts(fields, answer) == "R"


def test_a_follow_through_may_keep_more_figures_than_were_written():
    # The mean of 1.102 and -0.9774 is 0.0623, and their rounding leaves it 0.000275 of room.
    fields = {"loss": "squared", "data": {"x": [1, 1, 2], "y": [3, 4, 9]}, "rate": 1, "rounds": 1}
    fields |= {"ask": ["pseudo_residual@1", "leaves"]}
    assert verdicts(fields, "(a) 1.102, -0.9774, 9 (b) 0.06255, 9") == "WWRFR"
    assert verdicts(fields, "(a) 1.102, -0.9774, 9 (b) 0.06262, 9") == "WWRWR"


def test_a_mistake_is_not_named_where_the_other_rows_disprove_it():
    # Starting from the median, 13, the leaves are -2 and 13, and the scores are 12.2 and 18.2.
    assert marks(SCORES, "12.2, 12.2, 12.2, 18.2")[3].mistakes == ["median-start"]
    assert marks(SCORES, "13.25, 13.25, 13.25, 18.2")[3].mistakes == []
    assert marks(SCORES, "13.21, 13.21, 13.21, 18.2")[3].mistakes == []
    assert marks(residuals(3, 4, 5), "3, -4, 5")[1].mistakes == ["sign-flip"]


VALUES = st.builds(Fraction, st.integers(-1500, 1500) | st.integers(-3, 3), st.sampled_from([1, 4]))
FORMS = [
    lambda x: f"{float(x):g}",
    lambda x: f"{float(x):g}".replace("-", "−"),
    lambda x: f"{float(x):.2f}",
    lambda x: f"{float(x):g}".replace(".", ","),
    lambda x: f"{float(100 * x):g}%",
    lambda x: f"{float(x):.5e}",
    lambda x: f"{x + 1} - 1",
    str,
]
SEPARATORS = [",", ", ", " , ", ";", "; ", " ", "  ", "\n", "\t", " and ", ", and ", " & "]
LABELS = [
    "",
    "",
    "",
    "r{n} = ",
    "r_{n}=",
    "row {n}: ",
    "{n}) ",
    "residual of row {n} is ",
    "about ",
]
REMARKS = [
    *[""] * 6,
    " (row {n})",
    " ({percent}%)",
    " ({fraction})",
    " ({fraction} - 0)",
    " = {fraction}",
    " (y - F)",
    " (the model is off here)",
    " (3 d.p.)",
    " claims",
    " min",
    " because F = 0",
]
WRAPPERS = ["{}", "{}", "{}", "{}.", "({})", "[{}]", "c({})", "r = {}", "[1] {}", "{}, so F moves"]


@settings(max_examples=400)
@given(
    st.lists(VALUES, min_size=1, max_size=4),
    *map(st.sampled_from, (FORMS, SEPARATORS, LABELS, REMARKS, WRAPPERS)),
)
def test_no_right_answer_is_wrong_or_blank(values, form, separator, label, remark, wrapper):
    assume(label != "{n}) " or wrapper[0] not in "([c")  # A list in brackets has no part marks.
    assume(separator != "," or "," not in form(Fraction(1, 2)))
    written = [
        (label + "{value}" + remark).format(n=n, value=form(x), percent=100 * x, fraction=x)
        for n, x in enumerate(values, 1)
    ]
    assert set(verdicts(residuals(*values), wrapper.format(separator.join(written)))) <= {"R", "U"}
