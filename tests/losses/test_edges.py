"""What each loss allows, and its corners, sign checks and typed formulas at their edges."""

import re
from math import exp, log

import pytest
from support import loss_fields, refusal, unwrapped, verdicts

import srmcalc


def said(**fields):
    return unwrapped(str(srmcalc.solve(**fields).working()))


def is_allowed(**fields):
    try:
        srmcalc.solve(**fields)
    except srmcalc.InputError:
        return False
    return True


@pytest.mark.parametrize(
    ("loss", "allowed"),
    [
        ("squared", [-1, 0, 0.5, 1, 2]),
        ("logistic01", [0, 1]),
        ("hinge", [-1, 1]),
        ("poisson", [0, 0.5, 1, 2]),
        ("gamma", [0.5, 1, 2]),
    ],
)
def test_the_responses_that_a_loss_allows(loss, allowed):
    assert [y for y in (-1, 0, 0.5, 1, 2) if is_allowed(loss=loss, y=y, F=0)] == allowed


@pytest.mark.parametrize(
    ("loss", "option", "allowed"),
    [("huber", "delta", [0.5, 1, 1.5, 2]), ("quantile", "tau", [0.5]), ("tweedie", "power", [1.5])],
)
def test_the_values_that_a_parameter_allows(loss, option, allowed):
    values = (-1, 0, 0.5, 1, 1.5, 2)
    assert [x for x in values if is_allowed(loss=loss, y=1, F=0, **{option: x})] == allowed


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("logistic01 --y -1", "use the loss logisticpm1."),
        ("logisticpm1 --y 0", "use the loss logistic01."),
        ("hinge --y 0", "Recode 0 as -1, or use the loss logistic01."),
        ("gamma --y 0", "use the loss tweedie."),
        ("squared --y 1 --tau 0.5", "tau belongs to the quantile loss"),
        ("huber --y 1", "huber needs --delta"),
    ],
)
def test_what_is_refused_is_pointed_to_the_right_loss(options, message):
    assert message in refusal(f"residual --F 0 --loss {options}")


@pytest.mark.parametrize(
    ("loss", "unit_deviance"),
    [
        ("poisson", lambda y, mu: 2 * (y * log(y / mu) - y + mu)),
        ("gamma", lambda y, mu: 2 * ((y - mu) / mu - log(y / mu))),
        ("tweedie", lambda y, mu: 4 * (y**0.5 - mu**0.5) ** 2 / mu**0.5),
    ],
)
def test_a_loss_with_a_log_link_has_a_deviance(loss, unit_deviance):
    fields = loss_fields(loss) | {"x": [1], "y": [3], "init": 0, "rate": 1, "tree": "1/2"}
    (deviance,) = srmcalc.solve(**fields, ask="deviance").key.values()
    assert float(deviance) == pytest.approx(unit_deviance(3, exp(0.5)))


@pytest.mark.parametrize("loss", ["hinge", "poisson"])
def test_only_a_score_that_predicts_y_has_a_mean_squared_error(loss):
    assert not is_allowed(loss=loss, x=[1, 2], y=[1, 1], ask="mse")


@pytest.mark.parametrize("places", [1, 2, 3, 4, 6, 10, 20])
def test_the_sign_check_takes_the_largest_round_step_that_does_not_overshoot(places):
    step = re.search(r"raise F by (\S+):", said(loss="squared", y=f"10^-{places}", F=0))[1]
    assert float(step) == float(f"1e-{places}")


@pytest.mark.parametrize(
    ("loss", "y", "score", "direction"),
    [
        ("(F - y)^4001", 0, -1, "down"),
        ("(F - y)^4002", 0, -1, "up"),
        ("sqrt(F) + 0y", 0, "1/100", "down"),
        ("log(F) + 0y", 0, "1/2", "down"),
        ("(y - p)^2", 1, 0, "up"),
        ("(y - p)^2", 0.5, 0, "none"),
        ("max(y - F, 0)", 1, 1, "none"),
    ],
)
def test_the_sign_check_agrees_with_the_slope_of_a_typed_loss(loss, y, score, direction):
    assert srmcalc.solve(loss=loss, y=y, F=score).as_json()["rows"][0]["direction"] == direction
    check = {"up": "so raise F", "down": "so lower F", "none": "r = 0"}[direction]
    assert check in said(loss=loss, y=y, F=score).partition("Sign check")[2]


def test_the_sign_check_of_a_loss_in_p_has_the_right_values():
    before, after = (1 - 1 / (1 + exp(-score)) for score in (0, 0.1))
    assert f"falls from {before**2} to {after**2:.4f}." in said(loss="(y - p)^2", y=1, F=0)


@pytest.mark.parametrize(
    ("loss", "r"),
    [
        ("|y - F|", 0),
        ("|y - F| + 3F", -2),
        ("|y - F| - 3F", 2),
        ("|y - F|/4 + F/2", -0.25),
        ("|y - F|/4 - F/2", 0.25),
        ("|y - F| + log(1 + e^(F - 2))", 0),
        ("|y - F|/4 + log(1 + e^(F - 2))", -0.25),
    ],
)
@pytest.mark.parametrize("rows", [1, 201])
def test_a_corner_takes_the_slope_nearest_zero_in_fractions_and_in_floats(loss, r, rows):
    fields = {"x": range(rows), "y": [2] * rows, "init": 2, "rounds": 1, "row": 1}
    (value,) = srmcalc.solve(loss=loss, **fields, ask="pseudo_residual@1").key.values()
    assert float(value) == pytest.approx(r)


@pytest.mark.parametrize(("gap", "r"), [(1e-14, 0), (1e-9, 1)])
def test_floats_are_at_a_corner_if_only_rounding_parts_them_from_it(gap, r):
    fields = {"x": range(201), "y": [f"{1 + gap:.15f}"] * 201, "init": 0.5, "rounds": 1, "row": 1}
    (value,) = srmcalc.solve(loss="|y - 2F|/2", **fields, ask="pseudo_residual@1").key.values()
    assert float(value) == r


def test_a_formula_may_have_six_corners():
    six = "|F| + |F - 1| + max(F, 2, 3, 4) + (F if F > 7, else 7)"
    assert is_allowed(loss=six, y=0, F=0.5) and not is_allowed(loss=f"{six} + |F|", y=0, F=0.5)


@pytest.mark.parametrize(
    ("typed", "example"),
    [
        ("y - F if F < 0.7, else 0", "y = 0 and F = 1 "),
        ("y - F if F < 1.5, else 0", "y = 0 and F = 2 "),
        ("y - F if F > -0.7, else 0", "y = 0 and F = -1 "),
        ("y - F if F > -1.5, else 0", "y = 0 and F = -2 "),
        ("y - F if F < 2.5, else 0", "y = 0 and F = 3 "),
        ("y - F if F < 3.5, else 0", "y = 0 and F = 5 "),
        ("y - F if F > -2.5, else 0", "y = 0 and F = -5 "),
        ("y - F if F < 6, else 0", "y = 0 and F = 10 "),
        ("y - F if |F - 0.5| > 0.1, else 7", "y = 0 and F = 0.5 "),
        ("y - F if |F + 0.5| > 0.1, else 7", "y = 0 and F = -0.5 "),
        ("y - F if y < 1.5, else 0", "y = 3 and F = 0 "),
        ("y - F if y > -1.5, else 0", "y = -4 and F = 0 "),
        ("y - F if |y - 0.4| > 0.1, else 7", "y = 0.37 and F = 0 "),
        ("y - F if |y - 12| > 1, else 0", "y = 12.7 and F = 0 "),
        ("y - F if y < 100, else 0", "y = 250 and F = 0 "),
        ("y - F if |y - 1| > 0.1, else 7", "y = 1 and F = 0 "),
        ("sqrt(y - F)^2", "y = -1 and F = 0 your formula is undefined"),
    ],
)
def test_a_wrong_formula_is_shown_the_simplest_place_where_it_fails(typed, example):
    marks = srmcalc.solve(loss="squared", ask="formula").mark(typed)
    assert marks.verdicts == ["wrong"] and f"At {example}" in unwrapped(str(marks.feedback))


def test_a_failure_that_no_small_number_shows_is_shown_in_two_figures():
    marks = srmcalc.solve(loss="squared", ask="formula").mark("y - F if F < 11, else 0")
    assert re.search(r"and F = [1-9][0-9]0* your", unwrapped(str(marks.feedback)))


@pytest.mark.parametrize(
    ("loss", "typed", "letter"),
    [
        ("squared", "y - F if |y - F| > 0.001, else 0", "W"),
        ("squared", "y - F if |y - F| < 10^7, else 0", "W"),
        ("squared", "(y - F) cosh(y - F)/cosh(y - F)", "R"),  # It overflows only far from zero.
        ("logistic01", "y - p if |F| < 7.9, else 0", "W"),
        ("logistic01", "y - p if |F| < 8, else 0", "R"),
        ("absolute", "1 if y > F, else 0 if y = F, -1 if y < F", "R"),
        ("absolute", "(1 if y > F, else 0) - (1 if y < F, else 0)", "R"),
        ("(sqrt(F) - y)^2", "y/sqrt(|F|) - 1", "R"),  # The loss holds only where F is positive.
    ],
)
def test_a_formula_is_tried_wherever_the_loss_and_floats_hold(loss, typed, letter):
    assert verdicts({"loss": loss, "ask": "formula"}, typed) == letter


def test_a_parameter_that_is_set_is_tried_at_that_value_alone():
    fields, typed = {"loss": "quantile", "ask": "formula"}, "0.9 if y > F, else -0.1"
    assert verdicts(fields | {"tau": 0.9}, typed) + verdicts(fields, typed) == "RW"


@pytest.mark.parametrize(
    ("y", "best"),
    [([0, 0, 0], 0), ([-3e12, -4e12, -5e12], -4e12), ([1e-9, 2e-9, 7e-9], 2e-9)],
)
def test_a_best_constant_at_zero_and_at_the_ends_of_the_range(y, best):
    fields = {"x": [1, 2, 3], "y": y, "init": "mean", "rounds": 1, "ask": "init"}
    (value,) = srmcalc.solve(loss="3|y - F|", **fields).key.values()
    assert float(value) == pytest.approx(best, rel=1e-9, abs=1e-20)


def test_a_minimum_that_floats_cannot_see_is_found_in_long_decimals():
    # Between the rows, tanh(y - F) is 1 and -1 in floats. The tails decide the root.
    fields = {"x": [1, 2, 3, 4], "y": [0, 0.5, 100, 100], "init": "mean", "rounds": 1}
    (value,) = srmcalc.solve(loss="log(cosh(y - F))", **fields, ask="init").key.values()
    assert float(value) == pytest.approx((200 + log((1 + exp(1)) / 2)) / 4)


def test_two_equal_minima_are_named_though_there_is_a_third():
    fields = {"x": [1, 2, 3, 4, 5], "y": [-50, -50, 0, 50, 50], "init": "mean", "rounds": 1}
    with pytest.raises(srmcalc.InputError, match=r"such as -49\.9\d and 49\.9\d"):
        srmcalc.solve(loss="log(1 + (y - F)^2)", **fields)


@pytest.mark.parametrize(
    ("loss", "y", "score", "r"),
    [
        ("-log(1 - 1/(1 + e^(-F)))", 0, 800, -1),
        ("-log(1/(1 + e^(-F)))", 1, -800, 1),
        ("log(1 + e^F) - y F", 0, 800, -1),
    ],
)
def test_a_typed_log_loss_holds_where_its_exponential_overflows(loss, y, score, r):
    rows = {"x": [1, 2], "y": [y, y], "init": score, "rounds": 1, "ask": "pseudo_residual"}
    assert [float(one) for one in srmcalc.solve(loss=loss, **rows).key.values()] == [r, r]


@pytest.mark.parametrize(("score", "h"), [(0, 0), (2, 1), (4.5, 0)])
def test_the_hessian_of_each_row_that_is_not_at_a_corner(score, h):
    key = srmcalc.solve(loss="huber", delta=1, y=[score + 1, 2.5], F=score, ask="hessian").key
    assert list(key.values()) == [h]


def test_a_typed_loss_is_not_said_to_leave_its_score_undetermined():
    said = refusal("residual --loss 'log(cosh(y - F))' --y 1 --r 0.5")  # F = 1 - atanh(0.5).
    assert "cannot find the score from r" in said
