"""A typed loss through a whole run, and the exam question that is set on one."""

import numpy as np
import pytest
from support import floats, marks, problem, refusal, run, run_json, unwrapped, verdicts

LOSSES = {
    "(y - F)^4": lambda u: u**4,
    "log(cosh(y - F))": lambda u: np.log(np.cosh(u)),
    "sqrt(1 + (y - F)^2)": lambda u: np.sqrt(1 + u**2),
    "(y - F)^2 if y > F, else 3(y - F)^2": lambda u: np.where(u > 0, 1, 3) * u**2,
    "e^(y - F) - (y - F)": lambda u: np.exp(u) - u,
    "log(1 + (y - F)^2)": lambda u: np.log1p(u**2),  # It is not convex.
    "|y - F|^1.5": lambda u: np.abs(u) ** 1.5,
}


def searched(loss, misses, weights):
    """The constant of least loss, by trying ever finer grids."""
    low, high = misses.min() - 1, misses.max() + 1
    for _ in range(3):
        trials = np.linspace(low, high, 2_001)
        best = (loss(misses - trials[:, None]) @ weights).argmin()
        low, high = trials[best - 1], trials[best + 1]
    return trials[best]


def listed(values):
    return repr(", ".join(f"{value:g}" for value in values))


@pytest.mark.parametrize("rows", [9, 250])
@pytest.mark.parametrize("typed", LOSSES)
def test_the_start_and_each_leaf_have_the_least_loss(typed, rows):
    random = np.random.default_rng(rows)
    x, weights = np.arange(rows), random.integers(1, 4, rows)
    y = np.round(2 * (x > rows / 2) + random.gamma(2, 0.6, rows), 3)
    command = f"boost --loss '{typed}' --x {listed(x)} --y {listed(y)} --weight {listed(weights)}"
    result = run_json(f"{command} --method friedman --rounds 1 --steps")
    start = result["init"]["value"]
    assert start == pytest.approx(searched(LOSSES[typed], y, weights), abs=1e-6)
    for leaf in result["rounds"][0]["leaves"]:
        own = np.array(leaf["rows"]) - 1
        best = searched(LOSSES[typed], y[own] - start, weights[own])
        assert leaf["value"]["value"] == pytest.approx(best, abs=1e-6)


@pytest.mark.parametrize(
    ("typed", "y", "start"),
    [
        ("(log2(y) - F)^2", "'2, 4, 64, 128'", "4"),
        ("(y - F)^2/y", "1,2,4", "12/7"),
        ("|y - F|", "1,2,7,40", "9/2"),  # Midway along the flat stretch.
        ("|y - F|", "1,2,7", "2"),
        ("mu - yF", "1,2,6", "log(3)"),
        ("-y log(p) - (1 - y) log(1 - p)", "1,1,1,0", "log(3)"),
        ("(y - F)^4", "1,2,6", None),
    ],
)
def test_it_is_exact_where_that_is_easy(typed, y, start):
    assert run_json(f"boost --loss '{typed}' --y {y} --init mean")["init"]["exact"] == start


@pytest.mark.parametrize(("typed", "named"), [("|y - F|", "absolute"), ("(y - F)^2", "squared")])
def test_a_long_run_agrees_with_the_named_loss(typed, named):
    y = np.round(np.random.default_rng(1).normal(size=300) * 10, 3)
    command = f"boost --x {listed(range(300))} --y {listed(y)} --method friedman --rounds 8"
    ours, theirs = (run_json(f"{command} --loss '{one}'")["F"] for one in (typed, named))
    assert floats(ours) == pytest.approx(floats(theirs), abs=1e-9)


@pytest.mark.parametrize(
    ("typed", "y", "words"),
    [
        ("y - F", "1,2", "no least value"),
        ("-(y - F)^2", "1,2", "no least value"),
        ("e^(-yF)", "1,1", "no least value"),
        ("(y - F)^3", "1,2", "no least value"),
        ("log(|y - F|)", "1,2", "no least value"),
        ("(y - F^2)^2", "4,4", "several constants, such as -2 and 2"),
        ("log(1 + (y - F)^2)", "0,10", "several constants"),
    ],
)
def test_no_least_value_or_several(typed, y, words):
    assert words in refusal(f"boost --loss '{typed}' --y {y} --init mean")


@pytest.mark.parametrize(
    ("typed", "y", "start"),
    [
        ("sqrt(1 + (y - F)^2)", "1e6, 2e6, 6e6, 7e6", 4e6),  # By symmetry.
        ("log(cosh(y - F))", "10, 20, 60, 70", 40),
        ("mu - yF", "1e14, 2e14, 6e14", np.log(3e14)),
    ],
)
def test_a_loss_that_floats_cannot_tell_from_flat(typed, y, start):
    result = run_json(f"boost --loss '{typed}' --y '{y}' --init mean")
    assert result["init"]["value"] == pytest.approx(start)


def test_a_row_that_the_loss_is_undefined_for_is_named():
    assert "where y = 0" in refusal("boost --loss '|y - F|/y' --y 0,1,2 --init mean")


def test_the_equation_is_shown():
    said = run("boost --loss '(y - F)^4' --x 1,2,3 --y 1,2,9 --method friedman --init 1 --rounds 1")
    assert "4(1 - (1 + c))^3 + 4(2 - (1 + c))^3 = 0, so c = 0.5" in unwrapped(said.stdout)


WHOLE = {"loss": "(log2(y) - F)^2/2", "init": "mean", "rate": 1, "rounds": 1}
WHOLE |= {"data": {"x": [1, 2, 3, 4], "z": [1, 2, 1, 2], "y": [2, 4, 64, 128]}}


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (["log2(y) - F", 4, "x", -2.5, 2.5], "RRRRR"),
        (["log_2(y) - F", 4, "z", -0.5, 0.5], "RRWFF"),
        (["y - F", 49.5, "x", -46.5, 46.5], "WFRFF"),
        (["F - log2(y)", 4, "x", 2.5, -2.5], "WRRFF"),
        (["y - F", 7, "x", 1, 2], "WWRWW"),
    ],
)
def test_one_whole_question_follows_through(answer, expected):
    assert verdicts(WHOLE | {"ask": ["formula", "init", "feature", "leaves"]}, answer) == expected


def test_candidates_go_by_feature_and_then_by_threshold():
    fields = WHOLE | {"ask": "candidates"}
    titles = [box.title.removeprefix("RSS of ") for box in problem(**fields).boxes]
    assert titles == ["x < 1.5", "x < 2.5", "x < 3.5", "z < 1.5"]
    assert verdicts(fields, [14, 1, 14, 25]) == "RRRR"
    classes = {"kind": "tree", "data": {"x": [1, 2, 3, 4], "y": list("aaba")}, "ask": "candidates"}
    assert verdicts(classes, ["1/3", "1/4", "1/3"]) == "RRR"


def test_a_base_is_typeset_as_a_base():
    assert r"\log_{2}" in run("residual --loss '(log2(y) - F)^2' --format latex").stdout


@pytest.mark.parametrize(("gamma", "leaves"), [(0, 2), (8, 2), (8.1, 1)])
def test_gamma_is_the_least_gain(gamma, leaves):
    # With no penalty, the gain is 2² + 2² - 0.
    command = f"boost --x 1,2 --y -2,2 --method xgboost --l2 0 --rounds 1 --gamma {gamma}"
    assert len(run_json(command)["rounds"][0]["leaves"]) == leaves


def test_xgboost_takes_a_newton_step_from_a_half_under_your_own_loss():
    command = "boost --x 1,2 --y 1.5,-1.5 --method xgboost --rounds 1 --rate 1 --loss"
    steps = [4 * 1**3 / (12 * 1**2 + 1), 4 * (-2) ** 3 / (12 * 2**2 + 1)]
    assert floats(run_json(f"{command} '(y - F)^4'")["F"]) == pytest.approx(
        [0.5 + x for x in steps]
    )
    assert "Hessian is negative in row 2" in refusal(f"{command} 'log(1 + (y - F)^2)'")
    assert "Hessian is 0 in every row" in refusal(f"{command} '|y - F|'")


ADABOOST = {"weights": [1, 2, 3, 4], "wrong": [3, 4], "ask": ["error", "alpha", "next_weights"]}


def test_adaboost_from_its_weights_with_an_error_above_a_half():
    weights = [1 / 6, 2 / 6, 3 / 14, 4 / 14]  # Each side ends with half of the weight.
    assert verdicts(ADABOOST, [0.7, np.log(3 / 7) / 2, *weights]) == "R" * 6
    assert verdicts(ADABOOST | {"ask": ["error", "alpha"]}, [0.3, "log(7/3)/2"]) == "WF"
    (mark,) = marks({"error": 0.8, "ask": "alpha"}, "-log(2)")
    assert mark.verdict.value == "right"
    assert "no finite vote" in refusal("adaboost --weights 1,2 --wrong 1,2")
