"""Three or more classes, against the algorithm written out in NumPy."""

import numpy as np
import pytest
from support import exact, floats, marks, problem, refusal, run, run_json, unwrapped, verdicts

import srmcalc

ONE = {"loss": "multinomial", "y": 2, "F": ["0", "log 2", "log 5"]}
RUN = {"loss": "multinomial", "data": {"x": [1, 2, 3, 4, 5, 6], "y": list("aabbbc")}}
RUN |= {"rate": 0.5, "rounds": 1}


def softmax(scores):
    return np.exp(scores) / np.exp(scores).sum(axis=-1, keepdims=True)


def test_one_observation_is_exact():
    rows = run_json("residual --loss multinomial --y 2 --F '0, log 2, log 5'")["rows"]
    assert exact(row["p"] for row in rows) == ["1/8", "1/4", "5/8"]
    assert exact(row["pseudo_residual"] for row in rows) == ["-1/8", "3/4", "-5/8"]
    assert exact(row["hessian"] for row in rows) == ["7/64", "3/16", "15/64"]
    same = run_json("residual --loss multinomial --y 0,1,0 --p 1/8,1/4,5/8")["rows"]
    assert [row["pseudo_residual"] for row in same] == [row["pseudo_residual"] for row in rows]


def test_the_sign_check_moves_one_score_at_a_time():
    scores = np.array([0.3, -1.2, 2, 0.5])
    said = run("residual --loss multinomial --y 4 --F 0.3,-1.2,2,0.5").stdout
    for place, move in enumerate([-0.1, -0.1, -0.1, 0.1]):
        before, after = (-np.log(softmax(scores + x * np.eye(4)[place])[3]) for x in (0, move))
        assert f"{move:+} {before:.4f} → {after:.4f}" in unwrapped(said)
    assert "that of class 3 most" in unwrapped(said.replace("│", ""))


def boosted(x, y, weights, method, rounds, rate):
    """The scores after some rounds of stumps."""
    indicators = np.eye(y.max() + 1)[y]
    count = indicators.shape[1]
    start = np.log(weights @ indicators / weights.sum()) * (method != "plain")
    scores = np.tile(start - start.mean() * (method == "sklearn"), (len(y), 1))
    for _ in range(rounds):
        p = softmax(scores)
        for k in range(count):
            r, h = weights * (indicators - p)[:, k], weights * (p * (1 - p))[:, k]
            splits = [(x <= cut, x > cut) for cut in np.unique(x)[:-1]]
            best = max(splits, key=lambda two: sum(r[s].sum() ** 2 / weights[s].sum() for s in two))
            for side in best:
                divisor = weights[side].sum() if method == "plain" else h[side].sum()
                share = 1 if method == "plain" else (count - 1) / count
                scores[side, k] += rate * share * r[side].sum() / divisor
    return scores


@pytest.mark.parametrize(("rows", "classes", "rounds"), [(23, 3, 3), (260, 4, 90)])
@pytest.mark.parametrize("method", ["plain", "friedman", "sklearn"])
def test_a_run(method, rows, classes, rounds):
    random = np.random.default_rng(rows)
    x = random.permutation(rows) % 40
    y = (x + random.normal(0, 7, rows)).argsort().argsort() * classes // rows
    weights = np.ones(rows) if method == "sklearn" else random.integers(10, 99, rows)
    keys = {"method": method, "rounds": rounds, "rate": 0.3, "x": x.tolist(), "y": y.tolist()}
    keys |= {} if method == "sklearn" else {"weight": weights.tolist()}
    result = srmcalc.solve(loss="multinomial", record=f"x={x[0]}", **keys).as_json()
    scores = boosted(x, y, weights, method, rounds, 0.3)
    assert np.array(list(map(floats, result["F"]))) == pytest.approx(scores)
    assert np.array(list(map(floats, result["probabilities"]))) == pytest.approx(softmax(scores))
    assert result["labels"] == list(range(classes))
    assert result["classes"] == scores.argmax(axis=1).tolist()
    assert floats(result["predictions"][0]) == pytest.approx(scores[0])
    loss = np.average(-np.log(softmax(scores)[range(rows), y]), weights=weights)
    assert result["rounds"][-1]["training_loss"] == pytest.approx(loss)


def test_what_is_asked_by_row_and_by_class():
    def titles(**asked):
        return [box.title for box in problem(**RUN, **asked).boxes]

    assert titles(ask="F", row=2) == [f"score of row 2 for class {one}" for one in "abc"]
    assert titles(ask="F@1 of B", row=3) == ["score of row 3 for class b"]
    assert titles(ask="leaves of c") == ["left leaf for class c", "right leaf for class c"]
    assert len(titles(ask="p")) == 18 and len(titles(ask="p of a")) == 6


@pytest.mark.parametrize(
    ("asked", "answer", "expected"),
    [
        ({"ask": "F", "row": 1}, "1/3, 1/12, -1/6", "RWR"),
        ({"ask": "F", "row": 1}, "1/3, -1/6, -1/6", "RRR"),
        ({"ask": "F", "row": 1}, "c: -1/6, a: 1/3, b: -1/6", "RRR"),
        ({"ask": ["leaves of a", "F of a"], "row": 1}, "1, 1/2", "WF"),
        ({"ask": "classes"}, "a, a, b, b, b, c", "RRRRRR"),
        ({"ask": "init", "method": "friedman"}, "-1.0986, -0.693, log(1/6)", "RRR"),
    ],
)
def test_marks(asked, answer, expected):
    assert verdicts(RUN | asked, answer) == expected


def test_a_tied_split_in_any_classes_tree_is_as_good():
    fields = RUN | {"data": {"x": [1, 2, 3], "y": list("abc")}, "ask": "leaves of b"}
    assert [verdicts(fields, one) for one in ("-1/3, 1/6", "1/6, -1/3")] == ["RR", "RR"]


@pytest.mark.parametrize(
    ("fields", "answer", "mistake"),
    [
        (ONE | {"row": 3}, "-5/6", "separate-logistics"),
        (ONE | {"row": 3}, "5/8", "sign-flip"),
        (ONE | {"row": 3}, "3/8", "wrong-indicator"),
        (ONE | {"row": 2}, "7/4", "class-as-number"),
        (ONE | {"row": 3, "ask": "p"}, "5/9", "softmax-slip"),
        (ONE | {"row": 3, "ask": "p"}, "log(5)/log(10)", "softmax-slip"),
        (RUN | {"ask": "F of a", "row": 1}, "2/3", "no-shrinkage"),
        (RUN | {"ask": "leaves of c", "row": 2, "method": "friedman"}, "6", "leaf-factor"),
        (RUN | {"ask": "leaves of c", "row": 2, "method": "friedman"}, "5/6", "mean-leaf"),
    ],
)
def test_mistakes_are_named(fields, answer, mistake):
    (mark,) = marks(fields, answer)
    assert mistake in mark.mistakes and mark.mistaken_values[0].explain()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("boost --x 1,2,3 --y a,b,c", "boost with --loss multinomial"),
        ("boost --x 1,2,3 --y 1,2,3 --loss logistic01", "boost with --loss multinomial"),
        ("adaboost --x 1,2,3 --y a,b,c", "the loss multinomial"),
        ("boost --x 1,2,3 --y a,b,a --loss multinomial", "use the loss logistic01"),
        ("boost --x 1,2,3 --y a,b,c --loss multinomial --weight 1,1,0", "class c has a weight"),
        ("boost --x 1,2,3 --y a,b,c --loss multinomial --method gbm", "plain, friedman or sklearn"),
        ("residual --loss multinomial --y 0 --F 1,2,3", "a number from 1 to 3"),
        ("residual --loss multinomial --y 1 --p 0.5,0.4", "add up to 1"),
        ("residual --loss multinomial --loss squared --y 1 --F 1,2", "no other loss"),
    ],
)
def test_refusals(command, words):
    assert words in refusal(command)
