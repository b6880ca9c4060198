import json

import pytest
from support import ROOT, exact, floats, refusal, run, run_json, unwrapped, write

RECORDED = json.loads((ROOT / "tests/fixtures/library-runs.json").read_text())
EXACT_FIT = "boost --x 1,2,3,4,5 --y 1,2,4,8,9 --loss absolute --rounds 1"


@pytest.mark.parametrize("recorded", RECORDED, ids=lambda recorded: recorded["id"])
def test_recorded_runs(recorded):
    write("d.csv", recorded["csv"])
    result = run_json(f"boost d.csv {recorded['options']}")
    margin = {"rel": recorded["tolerance"], "abs": recorded["tolerance"]}
    assert result["init"]["value"] == pytest.approx(recorded["init"], **margin)
    for one, scores in zip(result["rounds"], recorded["F"], strict=True):
        assert floats(one["F"]) == pytest.approx(scores, **margin)
    assert result["library"]["notice"] is None


@pytest.mark.parametrize(("method", "r"), [("sklearn", "1"), ("gbm", "-1"), ("lightgbm", "0")])
def test_an_exact_fit(method, r):
    assert exact(run_json(f"{EXACT_FIT} --method {method}")["rounds"][0]["pseudo_residual"])[2] == r


@pytest.mark.parametrize(
    ("method", "rule"),
    [("sklearn", "b <= 5"), ("gbm", "b < 5"), ("xgboost", "b < 3"), ("lightgbm", "b <= 7")],
)
def test_where_a_threshold_falls(method, rule):
    write("d.csv", "a,b,y\n1,1,-60\n1,9,-20\n2,3,40\n2,5,40\n")
    penalty = "--l2 0" * (method == "xgboost")
    result = run_json(f"boost d.csv --method {method} --leaves 3 --rounds 1 {penalty}")
    assert result["rounds"][0]["leaves"][0]["rule"].endswith(rule)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--method sklearn --x 1,2,3 --y 0,5,0", "from round 1 on: two splits gain the same"),
        ("--method xgboost --l2 0 --x 1,1,2,2 --y 1,3,1,3", "best gain is zero"),
        ("--method gbm --x 1,2,3 --y 1,2,9", "fewer than 4 rows"),
        ("--method gbm --x 1,2,3,4,5 --y 1,2,4,8,9 --loss quantile --tau 0.6", "the rank"),
        ("--method lightgbm --x 1,2,3,4 --y 1,90,95,99 --loss gamma", "estimates row counts"),
        ("--method sklearn --x 0.1,0.2 --y 1,2 --predict new.csv", "by a threshold"),
    ],
)
def test_notices(options, words):
    write("new.csv", "x\n0.15\n")
    assert words in unwrapped(run(f"boost {options}").stdout)


def test_the_working_shows_the_newton_step_and_the_call():
    output = unwrapped(run("boost --x 1,2,3 --y 0,3,9 --method xgboost --rounds 1").stdout)
    for words in ("G is 0, H is 3", "G/(H + λ) = 5/(1 + 1)", "XGBoost 3.5.0", "reg_lambda=1.0"):
        assert words in output


def test_other_pairs_are_refused_with_the_reason():
    assert "its Hessian is 0" in refusal("boost --x 1,2 --y 1,-1 --method xgboost --loss hinge")
    assert "numeric features only" in refusal("boost --x a,b --y 1,2 --method gbm")


def departures(command):
    methods = run_json(command + " --compare")["methods"]
    return {one["method"]: one["departure"] and one["departure"]["rule"] for one in methods}


def test_compare_names_the_first_departure():
    assert departures("boost --x 1,2,3,4 --y 1,2,8,9") == {
        "friedman": None,
        "plain": "start",
        "sklearn": "threshold",
        "gbm": None,
        "xgboost": "leaf",
        "lightgbm": "threshold",
    }
    assert departures(EXACT_FIT)["sklearn"] == departures(EXACT_FIT)["gbm"] == "corner"
    assert "it takes r = -1, not 0" in unwrapped(run(EXACT_FIT + " --compare").stdout)


def test_one_methods_overflow_is_its_own_result():
    command = "boost --x 1,2,3,4 --y '3000, 4000, 6000, 7000' --loss gamma --compare"
    scores = {one["method"]: one["F"] for one in run_json(command)["methods"]}
    assert scores.pop("plain") is None and all(scores.values())
    assert "plain It gives no scores: in round" in unwrapped(run(command).stdout)


@pytest.mark.parametrize(("version", "hessian"), [("3.4.1", "2*exp(7/10)"), ("3.5", "5/3")])
def test_a_release_has_its_own_rules(version, hessian):
    command = f"boost --x 1,2 --y 1,3 --loss poisson --library-version {version} --method"
    assert run_json(command + " xgboost")["rounds"][0]["hessian"][0]["exact"] == hessian
    assert "is no library" in refusal(command + " friedman")
    assert "from 4.7 on" in refusal(command + " lightgbm")
