"""The allowances for rounding, each against the same rounding done in plain Python."""

from math import exp, log, sqrt

import pytest
from support import marks, verdicts

from srmcalc.maths.sentences import plain_text

ROUNDINGS = {f"{n} decimal places": lambda x, n=n: round(x, n) for n in range(2, 7)}
ROUNDINGS |= {f"{n} figures": lambda x, n=n: float(f"{x:.{n}g}") for n in (3, 4)}


def note(fields, typed):
    (mark,) = marks(fields, typed)
    return mark.verdict, plain_text(mark.note)


def logistic_loss(score, rounded, rounding):
    """The loss for y = 1, with each of F, e^-F and p rounded if its letter is in `rounded`."""

    def kept(letter, value):
        return ROUNDINGS[rounding](value) if letter in rounded else value

    return -log(kept("p", 1 / (1 + kept("e", exp(-kept("F", score))))))


@pytest.mark.parametrize(
    ("rounded", "rounding", "named"),
    [
        ("F", "2 decimal places", "F"),
        ("e", "2 decimal places", "e^-F"),
        ("p", "2 decimal places", "p"),
        ("Fe", "3 figures", "F and e^-F"),
        ("F", "3 decimal places", "F"),
        ("p", "3 figures", "p"),
    ],
)
def test_the_note_names_what_was_rounded_and_how(rounded, rounding, named):
    typed = f"{logistic_loss(-sqrt(7), rounded, rounding):.12f}"
    said = f"Rounding {named} to {rounding} on the way would give this."
    assert note({"loss": "logistic01", "y": 1, "F": "-sqrt 7", "ask": "loss"}, typed) == (
        "right",
        said,
    )


@pytest.mark.parametrize("rounding", [*(f"{n} decimal places" for n in (4, 5, 6)), "4 figures"])
def test_a_fine_rounding_is_tried_in_all_the_steps_at_once(rounding):
    kept = ROUNDINGS[rounding]
    typed = f"{29 / kept(exp(kept(sqrt(11)))) - 1:.12f}"
    said = f"Rounding F and mu to {rounding} on the way would give this."
    assert note({"loss": "gamma", "y": 29, "F": "sqrt 11"}, typed) == ("right", said)


POISSON = {"loss": "poisson", "y": 25, "F": 3.2}  # mu is 24.5325, and r is 0.4675.
LOG_SEVEN = {"loss": "squared", "y": 1, "F": "log 7", "ask": "loss"}  # The loss is 0.447373.


@pytest.mark.parametrize(
    ("fields", "typed", "letter"),
    [
        (POISSON, "0.50", "R"),  # From mu = 24.5.
        (POISSON, "0.5", "R"),
        (POISSON, "0.51", "W"),
        # Three figures in F and in y - F can move the loss by 0.0052, which is over 1% of it.
        (LOG_SEVEN, "0.444", "R"),
        (LOG_SEVEN, "0.4430", "R"),
        (LOG_SEVEN, "0.4428", "W"),
        (LOG_SEVEN, "0.888/2", "R"),
        (LOG_SEVEN, "4/9", "W"),
        # y = 0 and F = 1/3 give a loss of 1/18. A third in three figures moves it by 0.0003.
        ({"loss": "squared", "y": 0, "F": "1/3", "ask": "loss"}, "0.0558", "R"),
        ({"loss": "squared", "y": 0, "F": "1/3", "ask": "loss"}, "0.0560", "W"),
        # A number that is the answer is rounded once, and a given decimal not at all.
        ({"loss": "squared", "y": "2/3", "F": 0}, "0.6669", "W"),
        ({"loss": "squared", "y": "0.1234567", "F": 0.1}, "0.0235", "R"),
        ({"loss": "squared", "y": "0.1234567", "F": 0.1}, "0.0230", "W"),
        ({"loss": "squared", "y": "1234.5678", "F": 1234}, "0.570", "W"),
    ],
)
def test_how_far_rounding_on_the_way_can_reach(fields, typed, letter):
    assert verdicts(fields, typed) == letter


def test_a_step_that_comes_out_even_is_rounded_once_an_earlier_one_has_been():
    # e^-F is 1/7, so p is 7/8. With 0.14 for the seventh, p is 0.877, and is then kept as 0.88.
    assert verdicts({"loss": "logistic01", "y": 1, "F": "log 7"}, "0.1200") == "R"


def stump(y, **more):
    return {"loss": "squared", "x": range(len(y)), "y": y, "rounds": 1, "rate": 1} | more


@pytest.mark.parametrize("scale", [1, 1000])
def test_a_far_answer_is_right_if_rounding_in_a_long_working_gives_it(scale):
    y = [scale * value for value in (1.01, 1.02, 1.04, 4.01, 4.02, 4.07)]
    rounded = ROUNDINGS["2 decimal places" if scale == 1 else "3 figures"]
    typed = f"{y[2] - rounded(sum(y[:3]) / 3):.4f}"
    assert verdicts(stump(y, ask="pseudo_residual", row=3), typed) == "R"


@pytest.mark.parametrize(
    ("y", "score", "typed", "letter"),
    [
        (12345.6, 0, "12000", "I"),
        (12345.6, 0, "12", "W"),
        (1204, 0, "1200", "R"),
        (1004, 0, "1000", "R"),
        (999.7, 0, "1000", "R"),
        (0.25, 0, "25 per cent", "R"),
        (0.25, 0, "1 in 4", "R"),
        (0.25, 0, "1 out of 4", "R"),
        (0.25, 0, "251/1000", "W"),
        (0.25, 0, "[0, 1]", "U"),
        (123, 0.3, "123", "R"),  # No zero fills it out, though it is also the given y.
        (12300, 3, "12300", "I"),
        (12303, 3, "12300", "R"),
    ],
)
def test_whole_numbers_and_words(y, score, typed, letter):
    assert verdicts({"loss": "squared", "y": y, "F": score}, typed) == letter


@pytest.mark.parametrize(
    ("fields", "typed", "letter"),
    [
        # p is 0.50025 and r is 0.49975, so the rounding is shared with a common mistake.
        ({"loss": "logistic01", "y": 1, "F": 0.001}, "0.50", "I"),
        # The key 0.5025 cuts off to 0.502, but the mistake 0.4975 does not round to that.
        ({"loss": "logistic01", "y": 1, "F": -0.0105}, "0.502", "R"),
        # The mistake p = 0.49 is exactly this answer, which would otherwise only be rough.
        ({"loss": "logistic01", "y": 1, "p": 0.496, "ask": "pseudo_residual"}, "0.496", "W"),
    ],
)
def test_an_allowance_does_not_excuse_a_mistake(fields, typed, letter):
    assert verdicts(fields, typed) == letter


@pytest.mark.parametrize(("typed", "named"), [("-6.4", ["sign-flip"]), ("-6.6", [])])
def test_a_tolerance_also_widens_a_mistake(typed, named):
    (mark,) = marks({"loss": "squared", "y": 10, "F": 4, "tolerance": 0.5}, typed)
    assert mark.mistakes == named


def test_a_mistake_that_fits_exactly_is_named_before_one_within_the_tolerance():
    (mark,) = marks({"loss": "squared", "y": 4.2, "F": 0, "tolerance": 0.5}, "8.82")
    assert mark.mistakes == ["loss-not-gradient"]


@pytest.mark.parametrize(
    ("x", "typed", "letter"),
    [
        ([1, 1.001, 1.002, 2], "1.00", "R"),
        ([1, 1.001, 1.002, 2], "1.0", "W"),
        ([1, 1.001, 1.002, 2], "1.01", "W"),
    ],
)
def test_a_threshold_rounded_to_three_figures_is_right_though_it_parts_other_rows(x, typed, letter):
    assert (
        verdicts({"kind": "tree", "x": x, "y": [0, 0, 9, 9], "ask": "threshold"}, typed) == letter
    )
