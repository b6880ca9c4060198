"""Trees on fresh random data, against scikit-learn. It is skipped if that is not installed."""

import os

import numpy as np
import pytest
from support import floats, run_json

pytestmark = pytest.mark.sweep
trees = pytest.importorskip("sklearn.tree")

TRIALS = int(os.environ.get("SRMCALC_TRIALS", "12"))
SEED = int(os.environ.get("SRMCALC_SEED", "0"))


def cases(criterion):
    """Each is a fitted model, its features and weights, and srmcalc's result. None has a tie."""
    random, found = np.random.default_rng(SEED), 0
    for trial in range(TRIALS):
        rows, leaves = random.choice([40, 150, 400]), int(random.integers(2, 8))
        x = random.permuted(np.tile(np.arange(rows), (3, 1)), axis=1).T / 4
        y = np.round(
            x[:, 0] + x[:, 1] * (x[:, 2] > rows / 8) + random.normal(0, rows / 20, rows), 2
        )
        weights = random.choice([0.5, 1, 3.25], rows) if trial % 2 else np.ones(rows)
        settings = {"max_leaf_nodes": leaves, "min_samples_leaf": int(random.choice([1, 3]))}
        model = trees.DecisionTreeRegressor(**settings)
        if criterion != "rss":
            y = np.digitize(y, np.quantile(y, [0.3, 0.7]))
            model = trees.DecisionTreeClassifier(criterion=criterion, **settings)
        np.savetxt("data.csv", np.c_[x, weights, y], "%.12g", ",", header="a,b,c,w,y", comments="")
        options = f"--criterion {criterion} --leaves {leaves} --min-leaf {model.min_samples_leaf}"
        ours = run_json(
            f"tree data.csv --features a,b,c {options} --base 2" + " --weight w" * (trial % 2)
        )
        if not ours["tie"]:
            found += 1
            yield model.fit(x, y, weights), x, y, weights, ours
    print(f"{criterion}: {found} of {TRIALS} runs had no tie, and were compared")
    assert found >= TRIALS / 2


@pytest.mark.parametrize("criterion", ["rss", "gini", "entropy"])
def test_leaves_impurity_and_importance(criterion):
    for model, x, _, weights, ours in cases(criterion):
        leaf_of_row, tree = model.apply(x), model.tree_
        theirs = {tuple(np.flatnonzero(leaf_of_row == leaf) + 1) for leaf in set(leaf_of_row)}
        assert {tuple(leaf["rows"]) for leaf in ours["leaves"]} == theirs
        total = (tree.impurity * tree.weighted_n_node_samples)[tree.children_left < 0].sum()
        scale = 1 if criterion == "rss" else weights.sum()
        assert ours["impurity"]["value"] == pytest.approx(total / scale)
        assert floats(ours["importance"].values()) == pytest.approx(model.feature_importances_)


def test_the_pruning_path():
    """Its α and its costs are ours divided by n."""
    for model, x, y, weights, ours in cases("rss"):
        assert floats(ours["fitted"]) == pytest.approx(model.predict(x))
        path = model.cost_complexity_pruning_path(x, y, weights)
        for key, theirs in (("alpha", path.ccp_alphas), ("cost", path.impurities)):
            assert floats(one[key] for one in ours["path"]) == pytest.approx(theirs * weights.sum())
