"""What a residual's working says, several losses side by side, and the interval at a corner."""

import re

import pytest
from support import exact, refusal, run, run_json, unwrapped, verdicts

import srmcalc


def said(options):
    return unwrapped(run(f"residual {options}").stdout.replace("│", ""))


def test_the_label_is_recoded_before_the_other_formula_is_used():
    assert "Recoded as y = -1, it gives -1/(1 + 1/3) = -3/4" in said(
        '--loss logistic01 --y 0 --F "log 3"'
    )
    assert "Recoded as y = 0, and with p = 3/4, it gives 0 - 3/4" in said(
        '--loss logisticpm1 --y -1 --F "log 3"'
    )


def test_several_rows_show_every_step_and_the_loss_before_and_after():
    output = said('--loss logistic01 --y "1, 0" --F "log 7, -log 4"')
    assert "1 1 log(7) 1/7 7/8 1/8 = 0.125" in output
    # -log(7/8), and then log(1 + e^-0.1/7).
    assert "1 positive +0.1 0.1335 → 0.1216" in output and "2 negative -0.1" in output


def test_a_fall_too_small_for_four_places_gets_more_or_is_stated():
    assert "from 0.693147 to 0.693146" in said('--loss "log(2) - F/100000" --y 0 --F 0')
    assert "the loss falls by 0.1." in said("--loss absolute --y 1e20 --F 3")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ('logistic01 --y 1 --F "log 3"', "nearly right"),
        ("logistic01 --y 1 --F 1", "leans towards the observed class"),
        ("logistic01 --y 1 --F 0", "equally likely"),
        ("logisticpm1 --y -1 --F 1", "leans towards the wrong class"),
        ('logisticpm1 --y -1 --F "log 3"', "confidently wrong"),
        ("huber --delta 3 --y 10 --F 7", "within δ"),
        ("huber --delta 3 --y 3 --F 7", "r is clipped"),
        ("squared --y 3 --F 7", "its prediction down. Here the prediction is too high"),
        ("absolute --y 3 --F 3", "no change. Here the fit is exact"),
        ("quantile --tau 0.9 --y 9 --F 3", "pulls it up with the weight τ"),
        ("exponential --y 1 --F -1", "above 1"),
        ("exponential --y -1 --F -1", "below 1"),
        ("hinge --y 1 --F 0.5", "short of 1"),
        ("hinge --y 1 --F 1", "has reached 1, so"),
        ('poisson --y 2 --F "log 3"', "below its fitted mean"),
        ('"(y - F)^4" --y 2 --F 1', "raising the score"),
    ],
)
def test_it_ends_with_what_r_means(options, words):
    assert words in said(f"--loss {options}").partition("Answer")[2]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("absolute --y 9 --F 3", "r is smaller in size"),
        ("absolute --y 3 --F 3.5", "r is larger in size"),
        ("logistic01 --y 1 --F 1", "r is larger in size"),
        ("hinge --y 1 --F 3", "r is smaller in size"),
    ],
)
def test_r_is_compared_with_the_raw_residual(options, words):
    assert words in said(f"--loss {options}")


THREE = '--loss squared --loss absolute --loss huber --delta 3 --y "10, 7, 40" --F "8, 9, 13"'


def test_losses_side_by_side():
    losses = run_json(f"residual {THREE}")["losses"]
    assert [exact(row["pseudo_residual"] for row in one["rows"]) for one in losses] == [
        ["2", "-2", "27"],
        ["1", "-1", "1"],
        ["2", "-2", "3"],
    ]
    assert losses[1] == run_json('residual --loss absolute --y "10, 7, 40" --F "8, 9, 13"')
    output = said(THREE)
    assert "3 40 13 27 27 1 3" in output
    assert (
        "row 3. Its share of the sum of |r| is 87% under the squared loss, 33%" in output
    )  # 27/31.


def test_labels_are_recoded_for_the_losses_that_need_it():
    output = said('--loss logistic01 --loss logisticpm1 --y "1, 0" --F "log 3, log 2"')
    assert "the label 0 is recoded as -1" in output and "give the same r" in output
    assert "y must be" in refusal('residual --loss logistic01 --loss hinge --y "0, -1" --F 1')


def test_a_comparison_states_the_convention_only_where_a_row_is_at_a_corner():
    options = "--loss absolute --loss squared --F 5 --y"
    assert "The absolute loss has a corner in row 2. Use r = 0" in said(f"{options} 7,5")
    assert "corner" not in said(f"{options} 7,6")


def test_a_sum_whose_terms_all_but_cancel_is_left_out():
    assert "r = y - p ≈ 9.358e-14" in said("--loss logistic01 --y 1 --F 30")  # Which is e^-30.


def test_formulas_side_by_side_need_no_numbers():
    formulas = run_json("residual --loss squared --loss poisson")["losses"]
    assert [one["formula"] for one in formulas] == ["y - F", "y - mu"]


def test_a_setting_needs_a_loss_that_takes_it_and_other_commands_take_one_loss():
    assert "belongs to" in refusal("residual --loss squared --loss absolute --delta 1 --y 1 --F 2")
    assert "give one loss" in refusal("boost --loss squared --loss absolute --x 1,2 --y 1,2")


def test_losses_compared_can_be_asked_and_marked():
    one = srmcalc.solve(loss=["squared", "absolute", "huber"], delta=3, y=40, F=13)
    assert one.mark("27, 1, 3").points == one.mark("Huber 3, absolute 1, squared 27").points == 1
    assert one.mark("27, 27, 1").mistakes == [[], ["raw-residual", "other-loss"], ["other-loss"]]


CORNER = {"loss": "absolute", "y": 5, "F": 5}


@pytest.mark.parametrize(
    "answer", ["[-1, 1]", "[-1,1]", "any r in [-1, 1]", "between -1 and 1", "-1 <= r <= 1"]
)
def test_the_interval_at_a_corner_is_true_and_the_convention_is_asked_for(answer):
    marks = srmcalc.solve(**CORNER).mark(answer)
    assert marks.verdicts == ["imprecise"]
    assert re.search("That is true.*convention", unwrapped(repr(marks.feedback)))


def test_only_the_right_interval_at_a_real_corner_is_true():
    assert verdicts(CORNER | {"y": [7, 5, 3]}, "1, [-1, 1], -1") == "RIR"
    assert verdicts(CORNER, "[0, 1]") == verdicts(CORNER | {"F": 4}, "[-1, 1]") == "U"
    assert verdicts(CORNER | {"y": [3, 7]}, "[-1, 1]") == "RR"
