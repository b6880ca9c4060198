"""Weights, exposure and test rows."""

from math import exp, log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import LOSSES
from support import floats, loss_fields, problem, refusal, run, run_json, unwrapped, write

from srmcalc.losses.catalogue import by_name

ROWS = st.lists(st.tuples(st.integers(0, 9), st.integers(1, 30), st.integers(0, 3)), max_size=6)


@pytest.mark.sweep
@pytest.mark.parametrize("name", by_name())
@pytest.mark.parametrize("method", ["plain", "friedman"])
@given(ROWS)
@settings(max_examples=12)
def test_whole_number_weights_are_repeated_rows(name, method, rows):
    if (name, method) == ("hinge", "friedman"):
        return
    rows = [(3, 1, 2), (4, 2, 1), *rows]
    if classes := by_name()[name].labels.classes:
        rows = [(x, classes[y % 2], weight) for x, y, weight in rows]
    xs, ys, weights = map(list, zip(*rows, strict=True))
    fields = loss_fields(name) | {"method": method, "rate": "0.01", "rounds": 2, "leaves": 3}
    weighted = problem(**fields, data={"x": xs, "y": ys}, weight=weights).subject.as_json()
    data = {"x": np.repeat(xs, weights).tolist(), "y": np.repeat(ys, weights).tolist()}
    repeated = problem(**fields, data=data, predict={"x": xs}).subject.as_json()
    assert floats(weighted["F"]) == pytest.approx(floats(repeated["predictions"]), abs=1e-12)
    for key in ("training_loss", "deviance"):
        assert weighted["rounds"][-1].get(key) == pytest.approx(repeated["rounds"][-1].get(key))


@pytest.mark.parametrize("loss", ["absolute", "quantile --tau 0.3", "huber --delta 2"])
def test_in_decimals_too(loss):
    rows = [(n % 11, n * n % 23, 1 + n % 3) for n in range(210)]
    write("weighted.csv", "x,y,w\n" + "".join(f"{x},{y},{w / 10}\n" for x, y, w in rows))
    write("repeated.csv", "x,y\n" + "".join(f"{x},{y}\n" * w for x, y, w in rows))
    weighted = run_json(f"boost weighted.csv --weight w --loss {loss}")
    repeated = run_json(f"boost repeated.csv --predict weighted.csv --loss {loss}")
    assert floats(weighted["F"]) == pytest.approx(floats(repeated["predictions"]))


CLAIMS = "age,claims,years\n20,3,10\n30,0,10\n35,0,0\n40,3,40\n50,4,40\n"
UNIT_DEVIANCES = {
    "poisson": lambda y, mu: 2 * ((y * log(y / mu) if y else 0) - y + mu),
    "tweedie --power 1.5": lambda y, mu: 4 * (y**0.5 - mu**0.5) ** 2 / mu**0.5,
}


@pytest.mark.parametrize("loss", UNIT_DEVIANCES)
def test_exposure_gives_rates_expected_counts_and_the_deviance(loss):
    write("claims.csv", CLAIMS)
    command = f"boost claims.csv --loss {loss} --exposure years --test claims.csv"
    found = run_json(command)
    assert found["init"]["value"] == pytest.approx(log(10 / 100))
    rows = list(
        zip([3, 0, 0, 3, 4], [10, 10, 0, 40, 40], map(exp, floats(found["F"])), strict=True)
    )
    assert floats(found["expected"]) == pytest.approx([years * mu for _, years, mu in rows])
    deviance = sum(years * UNIT_DEVIANCES[loss](y / years, mu) for y, years, mu in rows if years)
    last = found["rounds"][-1]
    assert [last["deviance"], last["test_deviance"]] == pytest.approx([deviance] * 2)
    assert "all 100 10" in unwrapped(run(command).stdout)


def test_a_row_with_no_claims_has_no_say_in_severity():
    write("costs.csv", "age,cost,claims\n20,300,2\n30,0,0\n40,100,2\n")
    found = run_json("boost costs.csv --loss gamma --exposure claims --rounds 1 --rate 1")
    assert found["init"]["exact"] == "log(100)"
    rows = zip([150, 50], map(exp, floats(found["F"])[::2]), strict=True)
    deviance = sum(2 * 2 * ((y - mu) / mu - log(y / mu)) for y, mu in rows)
    assert found["rounds"][0]["deviance"] == pytest.approx(deviance)


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        ("x,w,y\n1,1,2\n2,-1,3\n", "--weight w", "line 3, column w: the weight -1 is negative"),
        (
            "x,w,y\n1,1,2\n2,0,3\n",
            "--exposure w",
            "line 3, column y: y is 3 on an exposure of zero",
        ),
        ("x,w,y\n1,0,2\n2,0,3\n", "--weight w", "no row has a weight above 0"),
        ("x,w,y\n1,1,2\n2,NA,3\n", "--weight w", "missing"),
        ("x,w,y\n1,1,2\n2,1,3\n", "--weight w --method gbm", "Use plain or friedman"),
        ("x,w,y\n1,1,2\n2,1,3\n", "--weight w --target w", "w is the target"),
        ("x,w,y\n1,1,0\n2,1,1\n", "--exposure w --loss logistic01", "no rate per exposure"),
    ],
)
def test_refusals(table, options, words):
    write("data.csv", table)
    assert words in refusal(f"boost data.csv {options}")


def test_compare_keeps_to_the_methods_that_take_weights():
    write("claims.csv", CLAIMS)
    found = run_json("boost claims.csv --loss poisson --exposure years --compare")
    assert [one["method"] for one in found["methods"]] == ["friedman", "plain"]


def test_the_best_round_is_named_and_drawn():
    write("train.csv", "x,z,y\n1,0,0\n2,0,0\n3,0,8\n4,0,8\n")
    write("test.csv", "Y;X;Z\n6;3,5;0\n")  # Its score goes 4, 6, 7.
    command = "boost train.csv --test test.csv --rate 0.5"
    found = run_json(command)
    assert [one["test_loss"] for one in found["rounds"]] == [2, 0, 0.5]
    assert (found["best_round"], floats(found["importance"].values())) == (2, [1, 0])
    shown = unwrapped(run(f"{command} --summary --plot").stdout)
    assert "The test MSE is least after round 2" in shown and "best round: 2" in shown


def test_a_long_run_is_drawn_from_where_the_curves_part():
    write("train.csv", "x,y\n1,0\n2,128\n")
    write("test.csv", "x,y\n2,125\n2,123\n")  # The MSE is 1 + (128/2^m - 4)^2: 17 at m = 4, then 1.
    shown = run("boost train.csv --test test.csv --rate 0.5 --rounds 30 --summary --plot").stdout
    assert "MSE from round 5" in unwrapped(shown)


def test_test_classes_are_coded_as_the_training_ones_were():
    write("train.csv", "x,y\n1,keep\n2,lapse\n")
    write("test.csv", "x,y\n1,Keep\n")
    command = "boost train.csv --test test.csv --loss logistic01 --positive lapse --rounds 1"
    assert run_json(command)["rounds"][0]["test_loss"] == pytest.approx(
        LOSSES["logistic01"](0, -0.05)
    )
    write("test.csv", "x,y\n1,kept\n")
    assert "no training row has the class kept" in refusal(command)
