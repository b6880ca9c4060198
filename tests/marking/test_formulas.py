import json
import re
from pathlib import Path

import pytest
from support import marks, refusal, run, run_json, unwrapped, verdicts, write

from srmcalc.losses.catalogue import LOSSES
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import plain_text


def asking(loss, **settings):
    return {"loss": loss, "ask": "formula", **settings}


@pytest.mark.parametrize("loss", LOSSES, ids=lambda loss: loss.name)
def test_the_key_is_right_and_its_negative_is_a_flipped_sign(loss):
    key = as_text(loss.residual)
    assert verdicts(asking(loss.name), key) == "R"
    assert marks(asking(loss.name), f"-({key})")[0].mistakes[0] == "sign-flip"


@pytest.mark.parametrize(
    ("fields", "right", "wrong"),
    [
        (
            asking("logistic01"),
            ["r = -dL/dF = y - p", "y_i - sigmoid(f(x))", "(y/p - (1-y)/(1-p)) p (1-p)"],
            ["y - F", "y/p - (1-y)/(1-p)", "y - 1/(1 + 2.7^-F)", "y^2 - p + 0.001"],
        ),
        (
            asking("logistic01"),
            ["1 - p if y = 1, else -p", "y^2 - p", r"y - \frac{e^F}{1+e^F}"],
            ["1 - p", "y - p + 0 log(F)"],
        ),
        (
            asking("logistic01"),
            [
                "y - p, where p = 1/(1+e^-F)",
                "r = y - p; p = sigmoid(F)",
                "p = sigmoid(F), r = y - p",
            ],
            ["y - p, where p = 1/(1+e^F)"],
        ),
        (
            asking("squared"),
            ["log(e^(y - F))", "log(e^y/e^F)"],
            ["min(y - F, 900)", "log(e^(F - y))"],
        ),
        (asking("absolute"), ["1 if y > F, -1 if y < F", "-sgn(F - y)"], ["1", "1 if y > F"]),
        (asking("hinge"), ["y I(yF < 1)", "y if yF <= 1 else 0"], ["y if yF < 0, else 0", "y"]),
        (asking("quantile"), ["tau - 1{y < F}"], ["0.9 if y > F, else -0.1", "τ"]),
        (asking("quantile", tau=0.9), ["0.9 if y > F, else -0.1", "τ - I(y < F)"], ["0.9"]),
        (
            asking("huber", delta=5000),
            ["y - F if |y - F| <= 5000, else delta sign(y - F)"],
            ["y - F", "y - F if |y - F| <= 5500, else δ sign(y - F)"],
        ),
        (asking("tweedie"), ["(y - mu) mu^(1 - rho)"], ["y mu^(ρ - 2) - mu^(ρ - 1)"]),
        (asking("exponential"), ["y exp(-y F)", "y ((1-p)/p)^(y/2)"], ["exp(-yF)"]),
        (asking("log(cosh(y - F))"), ["tanh(y - F)", "sinh(y-F)/cosh(y-F)"], ["y - F"]),
        (asking("F - y log(F)"), ["y/F - 1", "y exp(-log(F)) - 1"], ["y - F"]),
    ],
)
def test_a_formula_is_right_if_it_always_agrees(fields, right, wrong):
    assert {text: verdicts(fields, text) for text in right + wrong} == {
        **dict.fromkeys(right, "R"),
        **dict.fromkeys(wrong, "W"),
    }


@pytest.mark.parametrize(
    ("loss", "typed", "mistake"),
    [
        ("logistic01", "y - F", "raw-residual"),
        ("logistic01", "y - 1/(1 + e^F)", "logit-sign"),
        ("squared", "2(y - F)", "factor-two"),
        ("gamma", "y - mu", "other-loss"),
        ("quantile", "1 - τ if y > F, else -τ", "tau-swapped"),
        ("exponential", "y e^(yF)", "margin-sign"),
    ],
)
def test_a_mistake_is_named_with_numbers(loss, typed, mistake):
    (mark,) = marks(asking(loss), typed)
    assert mark.mistakes[0] == mistake and re.search(
        r"\d", plain_text(mark.mistaken_values[0].explain())
    )


def test_a_wrong_formula_is_shown_a_small_case_that_is_no_corner():
    (mark,) = marks(asking("hinge"), "y")
    found = re.fullmatch(
        r"At y = (.+) and F = (.+) your formula gives (.+), but r is (.+)\.", plain_text(mark.note)
    )
    y, score, typed, key = map(int, found.groups())
    assert (y * score, typed, key) == (2, y, 0)


@pytest.mark.parametrize("typed", ["y - z", "δ(y - F)", "y -", "__import__('os')", "y" * 5000])
def test_what_is_no_formula_is_unreadable(typed):
    assert verdicts(asking("squared"), typed) == "U"


def test_a_formula_goes_through_every_command():
    write(
        "p.yaml", json.dumps({"problems": [asking("poisson") | {"id": "d", "answer": "y - e^F"}]})
    )
    (result,) = run_json("grade p.yaml")["results"]
    assert (result["read_as"], result["key"], result["verdict"]) == ("y - e^F", "y - mu", "right")
    assert "y - mu" in run("solve p.yaml").stdout
    said = unwrapped(run("quiz --from p.yaml --choices", "hint\nhint\ny - mu").stdout)
    assert "dmu/dF = mu" in said and "1 of 1 question right" in said
    run("worksheet --from p.yaml --out sheet.yaml")
    sheet = Path("sheet.yaml").read_text()
    assert "ask: formula" in sheet and "y - mu" not in sheet and "y - e^F" not in sheet


def test_a_formula_has_no_choices():
    write("p.yaml", json.dumps({"problems": [asking("squared", choices=["y - F", "F - y"])]}))
    assert "no choices" in refusal("solve p.yaml")


@pytest.mark.parametrize(
    ("loss", "ask", "right", "wrong"),
    [
        ("logistic01", "outer_slope", "-y/p + (1 - y)/(1 - p)", "y/p - (1 - y)/(1 - p)"),
        ("logistic01", "link_slope", "e^-F/(1 + e^-F)^2", "1 - p"),
        ("exponential", "link_slope", "2p - 2p^2", "p(1 - p)"),
        ("gamma", "gradient", "1 - y e^-F", "y/mu - 1"),
        ("logisticpm1", "hessian", "e^(yF)/(1 + e^(yF))^2", "y p(1 - p)"),
        ("3(y - mu)^2", "outer_slope", "6(mu - y)", "6 mu (mu - y)"),
    ],
)
def test_one_step_of_a_derivation(loss, ask, right, wrong):
    assert [verdicts({"loss": loss, "ask": ask}, typed) for typed in (right, wrong)] == ["R", "W"]
