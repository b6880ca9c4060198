"""One set of properties for every loss, against formulas written here in plain Python."""

from math import exp, log

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from srmcalc.errors import InputError
from srmcalc.exact.measure import compare, sign
from srmcalc.exact.reader import read_number
from srmcalc.exact.templates import fill
from srmcalc.losses.arrays import array_value
from srmcalc.losses.catalogue import BY_NAME
from srmcalc.losses.lookup import find_loss, with_setting
from srmcalc.losses.record import exact_value
from srmcalc.residual import Observation, observe

SETTINGS = {"huber": "2", "quantile": "0.9", "tweedie": "1.5"}
REFERENCE = {
    "squared": lambda y, f: (y - f) ** 2 / 2,
    "absolute": lambda y, f: abs(y - f),
    "logistic01": lambda y, f: -y * log(1 / (1 + exp(-f))) - (1 - y) * log(1 / (1 + exp(f))),
    "logisticpm1": lambda y, f: log(1 + exp(-y * f)),
    "exponential": lambda y, f: exp(-y * f),
    "hinge": lambda y, f: max(0, 1 - y * f),
    "huber": lambda y, f: (y - f) ** 2 / 2 if abs(y - f) <= 2 else 2 * (abs(y - f) - 1),
    "quantile": lambda y, f: 0.9 * (y - f) if y > f else 0.1 * (f - y),
    "poisson": lambda y, f: exp(f) - y * f,
    "gamma": lambda y, f: y / exp(f) + f,
    "tweedie": lambda y, f: 2 * y * exp(-f / 2) + 2 * exp(f / 2),
    "log(1+exp(-2yF))": lambda y, f: log(1 + exp(-2 * y * f)),
    "max(|y-F| - 1, 0)^2": lambda y, f: max(abs(y - f) - 1, 0) ** 2,
    "sign(y-F)(y-F)": lambda y, f: abs(y - f),
    "2^(F - y) + 2^(y - F)": lambda y, f: 2 ** (f - y) + 2 ** (y - f),
    "sqrt(1 + (y-F)^2)": lambda y, f: (1 + (y - f) ** 2) ** 0.5,
}
scores = st.fractions(-5, 5, max_denominator=4).map(str) | st.sampled_from(["log 3", "-log 4"])


def loss_named(name):
    loss = find_loss(name)
    return with_setting(loss, read_number(SETTINGS[name])) if name in SETTINGS else loss


def row_at(name, y, score):
    return observe(loss_named(name), [read_number(y)], [read_number(score)])[0]


def draw_row(data, name):
    labels = [y for y in range(-1, 5) if loss_named(name).labels.allows(y)]
    return row_at(name, str(data.draw(st.sampled_from(labels))), data.draw(scores))


def test_every_built_in_loss_has_a_reference():
    assert set(BY_NAME) <= set(REFERENCE)


@pytest.mark.parametrize("name", REFERENCE)
@given(data=st.data())
@settings(max_examples=30)
def test_against_numerical_derivatives(name, data):
    row = draw_row(data, name)
    y, score, step, loss = float(row.y), float(row.score), 1e-7, REFERENCE[name]
    slopes = sorted((loss(y, score) - loss(y, score + h)) / h for h in (step, -step))
    assert float(row.level) == pytest.approx(loss(y, score))
    assert [float(row.descents[0]), float(row.descents[-1])] == pytest.approx(slopes, abs=1e-4)
    assert row.direction == ("none", "up", "down")[sign(row.pseudo_residual)]
    on_arrays = [
        array_value(row.loss.descent, np.array([y]), np.array([score]), side)[0] for side in (1, -1)
    ]
    assert sorted(on_arrays) == pytest.approx(slopes, abs=1e-4)


@pytest.mark.parametrize("name", BY_NAME)
@given(data=st.data())
@settings(max_examples=15)
def test_the_sums_shown_give_the_values_shown(name, data):
    row = draw_row(data, name)
    for quantity, template in row.loss.steps:
        shown = read_number(fill(template, row.value_of, digits=14))
        assert float(shown) == pytest.approx(float(row.value_of(quantity)), abs=1e-10)
    if row.loss.curvature:
        second_derivative = exact_value(row.loss.hessian, row.y, row.score)
        assert compare(row.value_of(row.loss.curvature), second_derivative) == 0
    if " if " not in row.loss.residual:
        assert compare(row.value_of(row.loss.residual), row.pseudo_residual) == 0


@given(st.sampled_from([0, 1]), scores)
def test_the_logistic_codings_agree(label, score):
    zero_one = row_at("logistic01", str(label), score)
    plus_minus = row_at("logisticpm1", str(2 * label - 1), score)
    assert compare(zero_one.pseudo_residual, plus_minus.pseudo_residual) == 0
    assert zero_one.in_other_coding() == plus_minus


@pytest.mark.parametrize(
    ("name", "y", "score", "direction"),
    [
        ("logistic01", "1", "800", "up"),
        ("logistic01", "0", "-800", "down"),
        ("logisticpm1", "1", "9000", "up"),
        ("absolute", "1", "1 + 1e-60", "down"),
        ("absolute", "exp(-800)", "0", "up"),
        ("absolute", "log 6", "log 2 + log 3", "none"),
        ("hinge", "1", "1 - 1e-30", "up"),
        ("squared", "1e30 + 1", "1e30", "up"),
        ("(y-F)^2 + exp(-F)", "800", "800", "up"),
        ("F^3", "0", "0", "down"),
    ],
)
def test_sign_check_at_the_edges(name, y, score, direction):
    assert row_at(name, y, score).direction == direction


def test_the_sign_check_does_not_read_r():
    row = Observation(loss_named("squared"), sympy.Integer(5), sympy.Integer(1))
    row.__dict__["pseudo_residual"] = sympy.Integer(-4)
    assert row.direction == "up"


def test_a_corner_takes_the_point_nearest_zero():
    row = row_at("|y-F| - 3F", "1", "1")
    assert (row.subgradient, row.pseudo_residual) == ([2, 4], 2)


@pytest.mark.parametrize(
    ("formula", "fault"),
    [("sign(y-F)", "jumps"), ("sqrt(|y-F|)", "no finite slope"), ("log(y-F)", "undefined")],
)
def test_a_formula_without_a_slope_is_refused(formula, fault):
    with pytest.raises(InputError, match=fault):
        row_at(formula, "1", "1")
