"""One set of properties for every loss, against formulas written in plain Python."""

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import LINKS, LOSSES, slopes
from support import observations, refusal, run_json

from srmcalc.kinds.residual.rules import DIRECTION
from srmcalc.losses.arrays import one_sided_residuals
from srmcalc.losses.catalogue import by_name
from srmcalc.losses.record import LOSS, LOWER_END, PSEUDO_RESIDUAL, RESPONSE, SCORE, UPPER_END
from srmcalc.losses.slopes import exact_value
from srmcalc.maths.measure import compare, sign
from srmcalc.maths.parser import maths
from srmcalc.working.rules import Given

scores = st.fractions(-5, 5, max_denominator=4).map(str) | st.sampled_from(["log 3", "-log 4"])


def values(subject, *quantities):
    return [subject.working[quantity].values[0] for quantity in quantities]


def draw_row(data, name):
    allows = by_name()[name].labels.allows if name in by_name() else lambda y: True
    label = data.draw(st.sampled_from([y for y in range(-1, 5) if allows(y)]))
    return observations(name, label, data.draw(scores))


def test_every_built_in_loss_has_a_reference():
    assert set(by_name()) <= set(LOSSES), "Add the loss to LOSSES in tests/reference.py."


@pytest.mark.parametrize("name", LOSSES)
@given(data=st.data())
@settings(max_examples=30)
def test_against_numerical_derivatives(name, data):
    subject = draw_row(data, name)
    y, score, loss, r, low, high = map(
        float, values(subject, RESPONSE, SCORE, LOSS, PSEUDO_RESIDUAL, LOWER_END, UPPER_END)
    )
    expected = slopes(name, y, score)
    assert loss == pytest.approx(LOSSES[name](y, score), abs=1e-12)
    assert [low, high] == pytest.approx(expected, abs=1e-4, rel=1e-4)
    assert r == pytest.approx(np.clip(0, *expected), abs=1e-4, rel=1e-4)
    on_arrays = one_sided_residuals(subject.loss, np.array([y]), np.array([score]))
    assert np.concatenate(on_arrays) == pytest.approx(expected, abs=1e-4, rel=1e-4)
    exact_r, direction = values(subject, PSEUDO_RESIDUAL, DIRECTION)
    assert direction == {0: "none", 1: "up", -1: "down"}[sign(exact_r)]


@pytest.mark.parametrize("name", LINKS)
@given(data=st.data())
@settings(max_examples=10)
def test_links_and_curvatures(name, data):
    subject = draw_row(data, name)
    loss, link = subject.loss, subject.loss.link
    y, score, mean = values(subject, RESPONSE, SCORE, link.quantity)
    assert float(mean) == pytest.approx(LINKS[name](float(score)))

    def at_this_row(formula):
        return exact_value(loss.symbolic(maths(formula)), y, score)

    assert compare(at_this_row(link.inverse), score) == 0
    assert compare(at_this_row(loss.curvature), exact_value(loss.second_derivative, y, score)) == 0
    step = (LINKS[name](float(score) + 1e-6) - LINKS[name](float(score) - 1e-6)) / 2e-6
    assert float(at_this_row(link.derivative)) == pytest.approx(step, rel=1e-4)


@given(st.sampled_from([0, 1]), scores)
def test_the_logistic_codings_agree(label, score):
    zero_one = observations("logistic01", label, score)
    plus_minus = observations("logisticpm1", 2 * label - 1, score)
    assert compare(*values(zero_one, PSEUDO_RESIDUAL), *values(plus_minus, PSEUDO_RESIDUAL)) == 0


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
    assert values(observations(name, y, score), DIRECTION) == [direction]


def test_the_sign_check_does_not_read_r():
    working = observations("squared", 5, 1).working
    assert working.but({PSEUDO_RESIDUAL: Given((sympy.Integer(-4),))})[DIRECTION].values == ("up",)


def test_a_corner_takes_the_point_nearest_zero():
    subject = observations("|y-F| - 3F", 1, 1)
    assert values(subject, LOWER_END, UPPER_END, PSEUDO_RESIDUAL) == [2, 4, 2]


@pytest.mark.parametrize(
    ("formula", "fault"),
    [("sign(y-F)", "jumps"), ("sqrt(|y-F|)", "no finite slope"), ("log(y-F)", "undefined")],
)
def test_a_formula_without_a_slope_is_refused(formula, fault):
    assert fault in refusal(f"residual --loss '{formula}' --y 1 --F 1")


@pytest.mark.parametrize(
    ("typed", "residual"),
    [
        ("(y_true - y_pred)**2", "2(y - F)"),
        (r"\frac12(y_i - f(x_i))^2", "y - F"),
        ("np.log(np.cosh(y - ŷ))", "tanh(y - F)"),
        ("-y*log(p) - (1-y)*log(1-p)", "y - p"),
        ("mu - y*pred", "y - mu"),
        ("|y - y_hat|", "sign(y - F)"),
    ],
)
def test_a_typed_loss_is_derived_tidily(typed, residual):
    assert run_json(f"residual --loss '{typed}'")["formula"] == residual
