"""Boosting against a brute-force booster written here with plain fractions and floats."""

import math
import statistics
from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import problem

from srmcalc.kinds.boosting import rules
from srmcalc.losses.record import SCORE


def fit(data, **fields):
    return problem(
        **{"data": data, "loss": "squared", "rate": "0.5", "rounds": 3} | fields
    ).subject.run


def fit_in_decimals(data, **fields):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rules, "MOST_EXACT_ROWS", 0)
        run = fit(data, **fields)
    assert not run.steps_of(1)[SCORE].is_exact
    return run


def scores(run):
    return run.final(SCORE).floats.tolist()


def squares(values):
    mean = sum(values) / len(values)
    return sum((value - mean) ** 2 for value in values)


def brute_force_leaves(columns, g, leaves, min_leaf):
    groups = [list(range(len(g)))]
    while len(groups) < leaves:
        options = []
        for place, rows in enumerate(groups):
            for number, x in enumerate(columns):
                for low, high in pairwise(sorted({x[row] for row in rows})):
                    parts = [[r for r in rows if x[r] <= low], [r for r in rows if x[r] > low]]
                    after = sum(squares([g[row] for row in part]) for part in parts)
                    gain = round(squares([g[row] for row in rows]) - after, 12)
                    if gain > 0 and min(map(len, parts)) >= min_leaf:
                        options.append((-gain, number, low + high, place, parts))
        if not options:
            break
        *_, place, parts = min(options)
        groups[place : place + 1] = parts
    return groups


def sigmoid(score):
    return 1 / (1 + math.exp(-score))


def brute_force(columns, y, loss, method, leaves, min_leaf):
    y = list(map(Fraction, y))
    mean = sum(y) / len(y)
    starts = {"squared": mean, "absolute": statistics.median(y)}
    start = (
        0 if method == "plain" else starts[loss] if loss in starts else math.log(mean / (1 - mean))
    )
    f = [start] * len(y)
    for _ in range(3):
        raw = [a - b for a, b in zip(y, f, strict=True)]
        g = {
            "squared": raw,
            "absolute": [Fraction((r > 0) - (r < 0)) for r in raw],
            "logistic01": [a - sigmoid(b) for a, b in zip(y, f, strict=True)],
        }[loss]
        for rows in brute_force_leaves(columns, g, leaves, min_leaf):
            value = sum(g[row] for row in rows) / len(rows)
            if method == "friedman" and loss == "absolute":
                value = statistics.median(raw[row] for row in rows)
            if method == "friedman" and loss == "logistic01":
                value *= len(rows) / sum(sigmoid(f[row]) * sigmoid(-f[row]) for row in rows)
            for row in rows:
                f[row] += value / 2
    return list(map(float, f))


@st.composite
def small_data(draw, labels):
    size = draw(st.integers(2, 7))
    column = st.lists(st.integers(0, 5), min_size=size, max_size=size)
    y = draw(st.lists(labels, min_size=size, max_size=size).filter(lambda y: len(set(y)) > 1))
    return {"a": draw(column), "b": draw(column), "y": y}


TENTHS = st.integers(-9, 9).map(lambda tenths: f"{tenths / 10}")


@pytest.mark.parametrize("method", ["plain", "friedman"])
@pytest.mark.parametrize("loss", ["squared", "absolute", "logistic01"])
@given(data=st.data(), leaves=st.integers(2, 4), min_leaf=st.integers(1, 2))
@settings(max_examples=25)
def test_exact_and_decimal_runs_match_brute_force(loss, method, data, leaves, min_leaf):
    rows = data.draw(small_data(st.integers(0, 1) if loss == "logistic01" else TENTHS))
    options = {"loss": loss, "method": method, "leaves": leaves, "min_leaf": min_leaf}
    expected = brute_force([rows["a"], rows["b"]], rows["y"], **options)
    exact, decimal = fit(rows, **options), fit_in_decimals(rows, **options)
    assert scores(exact) == pytest.approx(expected, abs=1e-10)
    assert scores(decimal) == pytest.approx(expected, abs=1e-10)
    assert [one.is_tied for one in exact.rounds] == [one.is_tied for one in decimal.rounds]
    assert list(exact.staged_scores(exact.plan.data))[-1] == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize(
    "loss",
    [
        {"loss": "absolute"},
        {"loss": "quantile", "tau": "0.3"},
        {"loss": "huber", "delta": "0.2"},
        {"loss": "|y - F|"},
    ],
)
@given(small_data(TENTHS), st.sampled_from(["1", "0.1"]))
@settings(max_examples=30)
def test_decimal_runs_see_the_same_exact_fits(loss, rows, rate):
    exact, decimal = (run(rows, rate=rate, rounds=5, **loss) for run in (fit, fit_in_decimals))
    assert scores(decimal) == pytest.approx(scores(exact), abs=1e-12)
    assert [one.is_tied for one in exact.rounds] == [one.is_tied for one in decimal.rounds]


@given(small_data(TENTHS), st.sampled_from(["0.1", "0.7", "1"]))
@settings(max_examples=30)
def test_squared_training_loss_never_rises(rows, rate):
    run = fit(rows, rate=rate, rounds=8, depth=2)
    losses = [fit.training.loss for fit in run.fits]
    assert all(after <= before + 1e-15 for before, after in pairwise(losses))
    assert run.first_rise() is None


@given(small_data(st.integers(0, 1)), st.sampled_from(["plain", "friedman"]))
@settings(max_examples=15)
def test_the_logistic_codings_give_the_same_scores(rows, method):
    signed = rows | {"y": [2 * y - 1 for y in rows["y"]]}
    expected = scores(fit(rows, loss="logistic01", method=method))
    assert scores(fit(signed, loss="logisticpm1", method=method)) == pytest.approx(expected)


@given(st.lists(st.integers(-20, 20), min_size=1, max_size=7), st.sampled_from([1, 4]))
def test_the_start_is_the_middle_of_the_constants_of_least_loss(y, size):
    grid = np.arange(-20 * 840, 20 * 840 + 1) / 840  # Every possible minimum is on it.
    raw = np.array(y)[:, None] - grid
    held = np.minimum(abs(raw), size)
    losses = {
        ("huber", "delta", size): held * (abs(raw) - held / 2),
        ("quantile", "tau", size / 5): np.maximum(size / 5 * raw, (size / 5 - 1) * raw),
    }
    for (loss, option, setting), values in losses.items():
        best = grid[values.sum(0) <= values.sum(0).min() + 1e-9]
        run = fit({"x": y, "y": y}, loss=loss, rounds=1, **{option: setting})
        assert float(run.start) == pytest.approx((best[0] + best[-1]) / 2)


@given(st.lists(st.tuples(st.sampled_from("ABCDE"), st.integers(0, 9)), min_size=4, max_size=9))
@pytest.mark.parametrize("min_leaf", [1, 3])
def test_a_text_column_splits_into_its_best_two_groups(min_leaf, rows):
    zones, y = map(list, zip(*rows, strict=True))
    least = squares(y)
    for group in (group for size in (1, 2) for group in combinations("ABCDE", size)):
        parts = [[v for zone, v in rows if (zone in group) == side] for side in (True, False)]
        if min(map(len, parts)) >= min_leaf:
            least = min(least, sum(map(squares, parts)))
    run = fit({"zone": zones, "y": y}, rounds=1, rate=1, min_leaf=min_leaf)
    assert 2 * len(y) * run.rounds[0].fit.training.loss == pytest.approx(least)


@pytest.mark.parametrize("loss", ["logisticpm1", "exponential"])
def test_separable_classes_stay_finite(loss):
    data = {"x": [1, 2, 3], "y": [-1, -1, 1]}
    low, _, high = scores(fit(data, loss=loss, method="friedman", rate=1, rounds=900))
    assert -400 < low < -300 and 300 < high < 400


def test_neighbouring_floats_are_still_split():
    run = fit({"x": ["0.3", "0.30000000000000004"], "y": [0, 8]}, rounds=1)
    assert scores(run) == [0, 4]
