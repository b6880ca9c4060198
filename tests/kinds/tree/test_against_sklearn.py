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


def continuous_data(random, rows):
    """Features whose gaps all differ, so that no held-out row lies on a threshold."""
    x = random.normal(size=(rows, 2)).round(5)
    y = (3 * (x[:, 0] > 0) + x[:, 1] + random.normal(size=rows)).round(3)
    np.savetxt("data.csv", np.c_[x, y], "%.12g", ",", header="a,b,y", comments="")
    return x, y


@pytest.mark.parametrize("rows", [60, 300])
@pytest.mark.parametrize("seed", range(4))
def test_cross_validation(rows, seed):
    x, y = continuous_data(np.random.default_rng(seed), rows)
    path = run_json("tree data.csv --leaves 6 --min-leaf 5 --folds 4")["path"]
    for step in path:
        errors = []
        for held_out in (np.arange(rows) % 4 == fold for fold in range(4)):
            alpha = step["alpha"]["value"] / (~held_out).sum()
            model = trees.DecisionTreeRegressor(
                max_leaf_nodes=6, min_samples_leaf=5, ccp_alpha=alpha
            )
            errors += list(y[held_out] - model.fit(x[~held_out], y[~held_out]).predict(x[held_out]))
        assert step["cv_error"]["value"] == pytest.approx(np.mean(np.square(errors)))


@pytest.mark.parametrize("rows", [40, 300])
@pytest.mark.parametrize("seed", range(4))
def test_out_of_bag(rows, seed):
    random = np.random.default_rng(seed)
    x, y = continuous_data(random, rows)
    samples, theirs = random.integers(0, rows, (4, rows)), np.full((4, rows), np.nan)
    for number, sample in enumerate(samples):
        model = trees.DecisionTreeRegressor(max_leaf_nodes=3, min_samples_leaf=6)
        is_out = ~np.isin(np.arange(rows), sample)
        theirs[number, is_out] = model.fit(x[sample], y[sample]).predict(x[is_out])
    options = " ".join(f"--bootstrap {','.join(map(str, one + 1))}" for one in samples)
    ours = run_json(f"tree data.csv --leaves 3 --min-leaf 6 {options}")
    has_one = ~np.isnan(theirs).all(axis=0)
    expected = np.nanmean(theirs[:, has_one], axis=0)
    assert [one is not None for one in ours["out_of_bag"]] == has_one.tolist()
    assert floats(filter(None, ours["out_of_bag"])) == pytest.approx(expected)
    assert ours["out_of_bag_error"]["value"] == pytest.approx(np.mean((y[has_one] - expected) ** 2))
