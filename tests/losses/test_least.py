"""The best constant under a typed loss, against a search in plain Python."""

from math import cosh, exp, log, sqrt

import pytest
import sympy

import srmcalc


def start(loss, y):
    fields = {"loss": loss, "x": list(range(len(y))), "y": y, "init": "mean", "ask": "init"}
    (value,) = srmcalc.solve(**fields, rounds=1, method="friedman").key.values()
    return value


def by_thirds(total, low, high):
    for _ in range(200):
        left, right = low + (high - low) / 3, high - (high - low) / 3
        low, high = (low, right) if total(left) < total(right) else (left, high)
    return low


LOSSES = {
    "(y - F)^4": lambda gap: gap**4,
    "log(cosh(y - F))": lambda gap: log(cosh(gap)),
    "sqrt(1 + (y - F)^2)": lambda gap: sqrt(1 + gap**2),
    "exp(y - F) - (y - F)": lambda gap: exp(gap) - gap,
    "abs(y - F)^1.5": lambda gap: abs(gap) ** 1.5,
    "abs(y - F) + (y - F)^2/9": lambda gap: abs(gap) + gap**2 / 9,
}


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("y", [[1, 2, 9], [-30, -29.5, -24, -20], [0.01, 0.02, 0.07]])
def test_the_start_has_the_least_total_loss(loss, y):
    best = by_thirds(lambda c: sum(LOSSES[loss](one - c) for one in y), min(y), max(y))
    assert float(start(loss, y)) == pytest.approx(best, abs=1e-6)


@pytest.mark.parametrize(
    ("loss", "y", "exactly"),
    [
        ("3abs(y - F)", [1, 2, 9], "2"),
        ("3abs(y - F)", [1, 2, 5, 9], "7/2"),
        ("abs(y - F)/1000", [1, 2, 5, 9], "7/2"),
        ("max(abs(y - F) - 4, 0)", [1, 2, 4], "5/2"),
        ("2exp(F) - y F", [1, 2, 9], "log(2)"),
        ("(y - F)^8", [1, 4], "5/2"),
        ("(y - F)^20", [7, 7], "7"),
    ],
)
def test_a_simple_start_is_exact_and_a_flat_stretch_gives_its_middle(loss, y, exactly):
    assert start(loss, y) == sympy.sympify(exactly)


def test_the_lower_of_two_dips_is_found_between_the_rows():
    loss, y = "log(1 + (y - F)^2)", [1000, 1000.5, 1001, 1030, 1031]
    best = by_thirds(lambda c: sum(log(1 + (one - c) ** 2) for one in y), 1000, 1002)
    assert float(start(loss, y)) == pytest.approx(best, abs=1e-5)


@pytest.mark.parametrize(
    ("loss", "y", "words"),
    [
        ("log(1 + (y - F)^2)", [0, 30], "several constants"),
        ("exp(y - F)", [1, 2], "no least value"),
        ("(y - F)^3 - 30(y - F)", [1, 2], "no least value"),
    ],
)
def test_a_loss_without_one_least_value_is_refused(loss, y, words):
    with pytest.raises(srmcalc.InputError, match=words):
        start(loss, y)


def test_a_loss_whose_slope_is_a_straight_line_has_an_exact_start_however_long():
    assert start("3(y - F)^2", ["1/10007", "1/10009"]) == sympy.Rational(10008, 10007 * 10009)


@pytest.mark.parametrize(("y", "is_found"), [("4e12", True), ("4e13", False)])
def test_a_start_is_sought_up_to_the_stated_size(y, is_found):
    loss = f"log(cosh(F/{y} - 1)) + 0y"
    if is_found:
        assert float(start(loss, [1, 2])) == pytest.approx(float(y))
    else:
        with pytest.raises(srmcalc.InputError, match="no least value"):
            start(loss, [1, 2])
