"""Hessians, against second differences of the loss as the reference writes it."""

import math

import pytest
from support import loss_fields, problem, refusal, run, run_json, unwrapped, verdicts

import srmcalc

# Each with a response, a score away from any corner, and the loss in plain Python.
CASES = [
    ("squared", 3, 1.2, lambda y, f: (y - f) ** 2 / 2),
    ("absolute", 3, 1.2, lambda y, f: abs(y - f)),
    ("logistic01", 1, 0.7, lambda y, f: math.log(1 + math.exp(f)) - y * f),
    ("logisticpm1", -1, 0.7, lambda y, f: math.log(1 + math.exp(-y * f))),
    ("exponential", -1, 0.7, lambda y, f: math.exp(-y * f)),
    ("hinge", 1, 0.3, lambda y, f: max(0, 1 - y * f)),
    ("poisson", 3, 0.4, lambda y, f: math.exp(f) - y * f),
    ("gamma", 3, 0.4, lambda y, f: y * math.exp(-f) + f),
    ("(y - F)^4", 3, 1.2, lambda y, f: (y - f) ** 4),
    ("log(cosh(y - F))", 3, 1.2, lambda y, f: math.log(math.cosh(y - f))),
    ("(y - p)^2", 1, -2, lambda y, f: (y - 1 / (1 + math.exp(-f))) ** 2),
    ("(y - mu)^2", 3, 0.4, lambda y, f: (y - math.exp(f)) ** 2),
    ("(y - F)^2 if y > F, else 3(y - F)^2", 1, 2.5, lambda y, f: 3 * (y - f) ** 2),
]


def second_difference(loss, y, score, step=1e-4):
    return (loss(y, score + step) - 2 * loss(y, score) + loss(y, score - step)) / step**2


@pytest.mark.parametrize(("name", "y", "score", "loss"), CASES, ids=[one[0] for one in CASES])
def test_at_a_point(name, y, score, loss):
    (key,) = srmcalc.solve(**loss_fields(name), y=y, F=score, ask="hessian").key.values()
    assert float(key) == pytest.approx(second_difference(loss, y, score), abs=1e-5)


def test_losses_with_a_setting():
    huber = run_json("residual --loss huber --delta 2 --y 1,5,2 --F 0")["rows"]
    assert [row["hessian"] and row["hessian"]["exact"] for row in huber] == ["1", "0", None]
    (row,) = run_json("residual --loss tweedie --power 1.5 --y 3 --F 0.4")["rows"]
    expected = second_difference(
        lambda y, f: 2 * y * math.exp(-f / 2) + 2 * math.exp(f / 2), 3, 0.4
    )
    assert row["hessian"]["value"] == pytest.approx(expected, abs=1e-5)


def test_a_corner_has_none():
    assert "no Hessian here" in refusal("residual --loss absolute --y 2 --F 2 --ask hessian")
    several = {"loss": "huber", "delta": 2, "y": [1, 2, 5], "F": 0, "ask": "hessian"}
    assert [box.title for box in problem(**several).boxes] == [
        "Hessian of row 1",
        "Hessian of row 3",
    ]
    said = run("residual --loss huber --delta 2 --y 1,2,5 --F 0 --ask hessian").stdout
    assert "There is no Hessian in row 2" in unwrapped(said)


def test_as_a_formula_and_with_its_sign_flipped():
    quartic = {"loss": "(y - F)^4", "ask": "hessian"}
    assert [verdicts(quartic, x) for x in ("12(F - y)^2", "4(y - F)^3")] == ["R", "W"]
    marks = srmcalc.solve(loss="logistic01", y=1, p=0.8, ask="hessian").mark("-0.16")
    assert marks.mistakes == [["sign-flip"]]


def test_a_log_loss_in_y_hat_is_told_to_use_p():
    said = refusal("residual --loss '-y*log(y_hat) - (1 - y)*log(1 - y_hat)' --y 1 --p 0.8")
    assert "y_hat" in said and " p" in said.partition("y_hat")[2]


@pytest.mark.parametrize(
    ("typed", "hessians"),
    [
        ("|y - F|^2", [2, 2, 2]),  # It has no corner, for all its bars.
        ("|y - F|^3", [0, 24, 18]),
        ("|y - F|^1.5", [None, 0.75 / 2, 0.75 / math.sqrt(3)]),
        ("max(0, 1 - yF)^2", [None, 0, 8]),
        ("log(1 + |y - F|)", [None, -1 / 25, -1 / 16]),
    ],
)
def test_a_typed_loss_in_pieces(typed, hessians):
    rows = run_json(f"residual --loss '{typed}' --y 1,5,-2 --F 1")["rows"]
    assert [row["hessian"] and row["hessian"]["value"] for row in rows] == pytest.approx(hessians)
