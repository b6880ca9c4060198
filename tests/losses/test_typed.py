"""Typed losses: each result, and each printed formula, against differences in plain Python."""

import math

import pytest
from support import unwrapped

import srmcalc

LOSSES = {
    "cosh(y - F)": lambda y, F: math.cosh(y - F),
    "sinh(F - y) + F^2": lambda y, F: math.sinh(F - y) + F**2,
    "tanh(y - F)^2": lambda y, F: math.tanh(y - F) ** 2,
    "F log(cosh(y - F))": lambda y, F: F * math.log(math.cosh(y - F)),
    "F log(1 + e^(y F))": lambda y, F: F * math.log(1 + math.exp(y * F)),
    "sqrt((y - F)^2) + y/F^3": lambda y, F: abs(y - F) + y / F**3,
    "(y - p)^2 + F p": lambda y, F: (y - 1 / (1 + math.exp(-F))) ** 2 + F / (1 + math.exp(-F)),
    "y/mu + mu F": lambda y, F: y / math.exp(F) + math.exp(F) * F,
    "2^F - y F^-2": lambda y, F: 2**F - y / F**2,
    "min(abs(y - F), 2)^3": lambda y, F: min(abs(y - F), 2) ** 3,
}
STEP = 1e-4


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(("y", "score"), [(1, 0.3), (-1, 1.7)])
def test_the_loss_and_its_two_derivatives(loss, y, score):
    below, at, above = (LOSSES[loss](y, score + move) for move in (-STEP, 0, STEP))
    expected = [at, (below - above) / (2 * STEP), (above - 2 * at + below) / STEP**2]
    asked = ["loss", "pseudo_residual", "hessian"]
    key = srmcalc.solve(loss=loss, y=y, F=score, ask=asked).key
    assert list(map(float, key.values())) == pytest.approx(expected, rel=1e-4, abs=1e-5)


@pytest.mark.parametrize("loss", LOSSES)
def test_the_printed_formula_is_the_slope(loss):
    problem = srmcalc.solve(loss=loss, ask="formula")
    (formula,) = problem.key.values()
    assert problem.mark(formula).verdicts == ["right"]
    # As a loss in its own right, the printed formula has the value of r.
    (value,) = srmcalc.solve(loss=formula, y=1, F=0.3, ask="loss").key.values()
    slope = (LOSSES[loss](1, 0.3 - STEP) - LOSSES[loss](1, 0.3 + STEP)) / (2 * STEP)
    assert float(value) == pytest.approx(slope, rel=1e-4)


@pytest.mark.parametrize("loss", LOSSES)
def test_a_run_in_decimals_has_the_same_residuals(loss):
    y = [1 + row / 300 for row in range(250)]
    fields = {"x": list(range(250)), "y": y, "init": 0.3, "rounds": 1, "row": 250}
    (value,) = srmcalc.solve(loss=loss, **fields, ask="pseudo_residual@1").key.values()
    slope = (LOSSES[loss](y[-1], 0.3 - STEP) - LOSSES[loss](y[-1], 0.3 + STEP)) / (2 * STEP)
    assert float(value) == pytest.approx(slope, rel=1e-4)


@pytest.mark.parametrize(
    ("loss", "is_a_multiple"),
    [("3(y - F)^2", True), ("3(y - F)^2 + F", False), ("(y - 2F)^2", False)],
)
def test_only_a_multiple_of_the_raw_residual_is_called_one(loss, is_a_multiple):
    said = unwrapped(str(srmcalc.solve(loss=loss, y=5, F=1).working()))
    assert ("follows the slope of the loss, and y - F does not" not in said) == is_a_multiple


@pytest.mark.parametrize(("y", "F", "hessian"), [(1, 0, 2 * 0.25**2), (0, 0, 0)])
def test_a_hessian_with_a_corner_goes_through_the_link(y, F, hessian):
    problem = srmcalc.solve(loss="max(y - p, 0)^2", y=y, F=F, ask="hessian")
    assert float(problem.key["Hessian"]) == pytest.approx(hessian)
