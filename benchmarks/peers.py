"""What someone would write without srmcalc. Each peer imports only what it needs."""

import sys
from pathlib import Path


def derive() -> None:
    import sympy

    score = sympy.Symbol("F")
    slope = sympy.log(1 / (1 + sympy.exp(-score))).diff(score)
    print(sympy.simplify(slope.subs(score, sympy.log(3))))


def derive_in_general() -> None:
    import sympy

    y, score = sympy.symbols("y F")
    p = 1 / (1 + sympy.exp(-score))
    loss = -y * sympy.log(p) - (1 - y) * sympy.log(1 - p)
    print(sympy.simplify(-loss.diff(score)).subs({y: 1, score: sympy.log(3)}))


def simplify() -> None:
    import sympy

    for line in Path("pairs.tsv").read_text().splitlines():
        answer, key = line.split("\t")
        print(sympy.simplify(sympy.sympify(answer) - sympy.sympify(key)) == 0)


def sklearn() -> None:
    import numpy as np
    from sklearn.ensemble import GradientBoostingRegressor

    data = np.loadtxt("data.csv", delimiter=",", skiprows=1)
    model = GradientBoostingRegressor(n_estimators=100, max_depth=1).fit(data[:, :-1], data[:, -1])
    print(model.predict(data[:10, :-1]))


def sklearn_classes() -> None:
    import numpy as np
    from sklearn.ensemble import GradientBoostingClassifier

    data = np.loadtxt("classes.csv", delimiter=",", skiprows=1)
    model = GradientBoostingClassifier(n_estimators=100, max_depth=1).fit(data[:, :-1], data[:, -1])
    print(model.predict_proba(data[:10, :-1]))


def sklearn_tree() -> None:
    import numpy as np
    from sklearn.tree import DecisionTreeRegressor, export_text

    data = np.loadtxt("data.csv", delimiter=",", skiprows=1)
    print(export_text(DecisionTreeRegressor(max_leaf_nodes=16).fit(data[:, :-1], data[:, -1])))


def lightgbm() -> None:
    import lightgbm
    import numpy as np

    data = np.loadtxt("data.csv", delimiter=",", skiprows=1)
    rows = lightgbm.Dataset(data[:, :-1], data[:, -1])
    print(lightgbm.train({"num_leaves": 2, "verbose": -1}, rows, 100).predict(data[:10, :-1]))


if __name__ == "__main__":
    peers = derive, derive_in_general, simplify, sklearn, sklearn_classes, sklearn_tree, lightgbm
    {peer.__name__: peer for peer in peers}[sys.argv[1]]()
