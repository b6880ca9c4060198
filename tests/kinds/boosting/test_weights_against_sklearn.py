"""Weighted runs on fresh random data, against scikit-learn. It is skipped if that is missing."""

import os

import numpy as np
import pytest
from support import floats, run_json

pytestmark = pytest.mark.sweep
ensemble = pytest.importorskip("sklearn.ensemble")

TRIALS = int(os.environ.get("SRMCALC_TRIALS", "12"))
SEED = int(os.environ.get("SRMCALC_SEED", "0"))
THEIR_LOSSES = {"squared": "squared_error", "logistic01": "log_loss", "exponential": "exponential"}


@pytest.mark.parametrize("loss", THEIR_LOSSES)
def test_scores_and_importance(loss):
    random, compared = np.random.default_rng(SEED), 0
    for _ in range(TRIALS):
        rows, leaves = random.choice([60, 300]), int(random.integers(2, 5))
        x = random.permuted(np.tile(np.arange(rows), (2, 1)), axis=1).T / 4
        y = np.round(x[:, 0] - x[:, 1] + random.normal(0, rows / 10, rows), 2)
        weights = np.round(random.uniform(0.1, 5, rows), 3)
        settings = {
            "n_estimators": 4,
            "learning_rate": 0.5,
            "max_leaf_nodes": leaves,
            "max_depth": None,
        }
        model = ensemble.GradientBoostingRegressor(**settings)
        if loss != "squared":
            y = np.where(y > 0, 1, 0 if loss == "logistic01" else -1)
            model = ensemble.GradientBoostingClassifier(loss=THEIR_LOSSES[loss], **settings)
        np.savetxt("data.csv", np.c_[x, weights, y], "%.12g", ",", header="a,b,w,y", comments="")
        options = f"--loss {loss} --method friedman --rounds 4 --rate 0.5 --leaves {leaves}"
        ours = run_json(f"boost data.csv --weight w {options}")
        if any(one["tie"] for one in ours["rounds"]):
            continue
        compared += 1
        model.fit(x, y, weights)
        theirs = model.predict(x) if loss == "squared" else model.decision_function(x)
        assert floats(ours["F"]) == pytest.approx(theirs)
        assert floats(ours["importance"].values()) == pytest.approx(model.feature_importances_)
    print(f"{loss}: {compared} of {TRIALS} runs had no tie, and were compared")
    assert compared >= TRIALS / 2
