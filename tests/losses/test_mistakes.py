"""Each mistake's value, against the slip as a student would make it in plain Python."""

from math import exp, log, log10

import pytest
from reference import sigmoid
from support import loss_fields, problem

from srmcalc.losses.mistakes import MISTAKES
from srmcalc.marking.keys import keys_of
from srmcalc.maths.sentences import plain_text

R, LOG_4 = "pseudo_residual", log(4)
ZERO = {"loss": "logistic01", "y": 0, "F": "log 4"}
ONE = {"loss": "logistic01", "y": 1, "F": "0.8"}
MINUS = {"loss": "logisticpm1", "y": -1, "F": "0.6"}
FROM_P = {"loss": "logistic01", "y": 1, "p": "0.8"}
FROM_R = {"loss": "logistic01", "y": 1, "r": "0.2"}
SQUARED = {"loss": "squared", "y": 9, "F": 4}
SQUARED_FROM_R = {"loss": "squared", "y": 9, "r": 4}
HUBER = loss_fields("huber") | {"y": 9, "F": 4}
CORNER = loss_fields("quantile") | {"y": 4, "F": 4}
POISSON = {"loss": "poisson", "y": 3, "F": "log 2"}
GAMMA = {"loss": "gamma", "y": 1200, "F": 7}
EXPONENTIAL = MINUS | {"loss": "exponential"}
BELOW = loss_fields("quantile") | {"y": 80, "F": 100}

SLIPS = [
    ("raw-residual", ZERO, R, -LOG_4),
    ("raw-residual", ZERO | {"F": "-log 4"}, "direction", "up"),
    ("raw-residual", FROM_R, "F", 0.8),
    ("sign-flip", ZERO, R, 0.8),
    ("sign-flip", ZERO, "raw_residual", LOG_4),
    ("sign-flip", ZERO, "direction", "up"),
    ("sign-flip", SQUARED_FROM_R, "F", 13),
    ("sign-flip", CORNER, "subgradient_low", -0.9),
    ("sign-flip", CORNER, "subgradient_high", 0.1),
    ("wrong-label-coding", ZERO, R, -1.8),
    ("wrong-label-coding", ZERO, R, 0),
    ("wrong-label-coding", MINUS, R, -1 - sigmoid(0.6)),
    ("probability-not-residual", ONE, R, sigmoid(0.8)),
    ("probability-not-residual", POISSON, R, 2),
    ("probability-not-residual", FROM_R, "F", 0.8),
    ("logit-sign", ONE, "p", sigmoid(-0.8)),
    ("logit-sign", ONE, R, 1 - sigmoid(-0.8)),
    ("logit-sign", ONE, "loss", -log(sigmoid(-0.8))),
    ("logit-sign", MINUS, R, -sigmoid(-0.6)),
    ("logit-sign", MINUS, "loss", log(1 + exp(-0.6))),
    ("logit-sign", MINUS | {"loss": "exponential"}, "p", sigmoid(-1.2)),
    ("logit-sign", FROM_P, "F", -LOG_4),
    ("odds-as-probability", ZERO, "p", 4),
    ("odds-as-probability", MINUS, R, -exp(0.6)),
    ("odds-as-probability", FROM_P, "F", log(0.8)),
    ("half-logit", ONE, "p", sigmoid(1.6)),
    ("half-logit", ONE, R, 2 / (1 + exp(1.6))),
    ("half-logit", ZERO, "loss", log(17)),
    ("half-logit", FROM_P, "F", log(2)),
    ("factor-two", SQUARED, R, 10),
    ("factor-two", SQUARED, "loss", 25),
    ("factor-two", SQUARED_FROM_R, "F", 7),
    ("factor-two", HUBER, R, 4),
    ("loss-not-gradient", SQUARED, R, 12.5),
    ("log-base-10", ZERO, R, -sigmoid(log10(4))),
    ("log-base-10", ONE, "loss", -log10(sigmoid(0.8))),
    ("log-base-10", FROM_P, "F", log10(4)),
    ("log-base-10", POISSON, "mu", exp(log10(2))),
    ("log-base-10", SQUARED | {"y": "log 5"}, R, log10(5) - 4),
    ("score-as-mean", ONE, "p", 0.8),
    ("score-as-mean", GAMMA, R, 1200 / 7 - 1),
    ("wrong-link", ONE, "p", 1 / (1 + 10**-0.8)),
    ("wrong-link", GAMMA, "mu", 10**7),
    ("wrong-link", EXPONENTIAL, "p", sigmoid(0.6)),
    ("wrong-class", ZERO, "loss", -log(0.8)),
    ("wrong-class", EXPONENTIAL, R, exp(-0.6)),
    ("margin-sign", EXPONENTIAL, R, -exp(-0.6)),
    ("wrong-link", POISSON, "mu", 2 / 3),
    ("other-loss", EXPONENTIAL, "loss", log(1 + exp(0.6))),
    ("dropped-term", ONE, R, 1 / sigmoid(0.8)),
    ("tau-swapped", BELOW, R, -0.9),
    ("tau-swapped", BELOW, "loss", 18),
    ("wrong-side", BELOW, R, 0.9),
    ("wrong-side", HUBER, "loss", 12.5),
    ("wrong-side", HUBER | {"y": 3}, R, -2),
    ("wrong-side", MINUS | {"loss": "hinge", "F": -3}, R, -1),
    ("other-loss", GAMMA, R, 1200 - exp(7)),
    ("other-loss", POISSON, R, 0.5),
    ("other-loss", POISSON, R, log(1.5)),
    ("dropped-term", GAMMA, R, 1200 / exp(7)),
    ("dropped-term", HUBER, "loss", 10),
    ("dropped-term", EXPONENTIAL, R, exp(0.6)),
    ("weighted-residual", BELOW, R, -2),
    ("loss-sign", ONE, "loss", log(sigmoid(0.8))),
]


def mistaken_values(fields, ask, typed):
    mark = keys_of(problem(**fields, ask=ask))[0].mark(str(typed))
    assert mark.verdict == "wrong"
    return {
        mistaken.mistake: plain_text(mistaken.explain())
        for mistaken in reversed(mark.mistaken_values)
    }


@pytest.mark.parametrize(("mistake", "fields", "ask", "value"), SLIPS)
def test_a_mistake_is_named(mistake, fields, ask, value):
    named = mistaken_values(fields, ask, value if isinstance(value, str) else f"{value:.6g}")
    assert named.get(mistake), "No variant of this mistake gives the value."


def test_every_mistake_is_tested():
    tested = {mistaken[0] for mistaken in SLIPS}
    assert tested == {mistake.id for mistake in MISTAKES}, "Give each mistake a row in SLIPS."


@pytest.mark.parametrize(
    ("fields", "typed", "words"),
    [
        (ZERO, "-1.386", "turn F = log(4) into p = 4/5"),
        (ZERO, "-0.2", "1/(1 + e^F) = 1/5 for p; the exponent is -F, so p = 4/5"),
        (SQUARED | {"y": "log 5"}, "-3.301", "log key in y"),
        (HUBER, "4", "beyond δ its slope is δ"),
    ],
)
def test_a_diagnosis_uses_the_students_numbers(fields, typed, words):
    assert words in " ".join(mistaken_values(fields, R, typed).values())


def test_in_a_round_a_mistake_is_made_wherever_its_rule_is_used():
    run = {"loss": "logistic01", "data": {"x": [1], "y": [1]}, "init": 1, "rate": 1, "rounds": 2}
    after_one = 1 + (1 - sigmoid(-1))
    said = mistaken_values(run, "leaves", f"{1 - sigmoid(-after_one):.6g}")["logit-sign"]
    assert "at the start" in said


def test_at_a_corner_the_feedback_follows_the_method():
    run = {"loss": "absolute", "method": "sklearn", "data": {"x": [1, 2], "y": [1, 9]}}
    said = mistaken_values(run | {"rate": 1, "rounds": 1, "row": 1}, R, "-1")
    assert "its negative, 1." in said["sign-flip"] and "log-base-10" not in said
