"""Each mistake's value, against the slip as a student would make it by hand."""

from math import log, log10

import pytest
from reference import sigmoid
from support import problem

from srmcalc.kinds.boosting.mistakes import MISTAKES
from srmcalc.marking.keys import keys_of
from srmcalc.maths.sentences import plain_text

TREES = ["if x < 5 then 40 else 7", "if x < 2 then 9 else 20", "30"]
GIVEN = {"loss": "squared", "data": {"x": [3], "y": [250]}, "init": 100, "rate": 0.1}
GIVEN |= {"trees": TREES}  # F = 100 + 0.1(40 + 20 + 30) = 109.
DATA = {"x": [1, 2, 3, 4, 5], "y": [1, 2, 6, 20, 21]}
FITTED = {"loss": "squared", "method": "friedman", "data": DATA, "rate": 0.5, "rounds": 1, "row": 1}
MEDIANS = FITTED | {"loss": "absolute", "init": 10}  # The left leaf holds -9, -8 and -4.
XGBOOST = FITTED | {"method": "xgboost", "l2": 1}  # Its left leaf has G = -21 and H = 3.
LAPSES = FITTED | {"loss": "logistic01", "data": DATA | {"y": [0, 0, 0, 0, 1]}}
CLAIMS = FITTED | {"loss": "poisson", "exposure": [10, 10, 10, 10, 60]}  # 50 claims in 100 years.

SLIPS = [
    ("ignored-exposure", CLAIMS, "init", log(10)),
    ("ignored-exposure", CLAIMS | {"init": 0, "trees": ["0"]}, "expected", 1),
    ("ignored-weights", CLAIMS, "init", log((0.1 + 0.2 + 0.6 + 2 + 0.35) / 5)),
    ("weighted-twice", CLAIMS, "pseudo_residual@1", 1 - 10 * 0.5),
    ("no-shrinkage", GIVEN, "F", 190),
    ("no-update", GIVEN, "F", 106),
    ("no-update", GIVEN, "pseudo_residual", 150),
    ("last-tree-only", GIVEN, "F", 103),
    ("averaged-trees", GIVEN, "F", 103),
    ("averaged-trees", GIVEN, "F", 130),
    ("unshrunk-tree", GIVEN, "F", 100 + 40 + 2 + 3),
    ("shrunk-start", GIVEN, "F", 19),
    ("wrong-start", GIVEN, "F", 9),
    ("median-start", FITTED, "init", 6),
    ("gain-for-impurity", FITTED | {"row": None}, "gain", 4 + 1 + 9 + 0.25 + 0.25),
    ("wrong-leaf", GIVEN, "F", 100 + 0.7 + 2 + 3),
    ("prediction-for-residual", GIVEN, "F", 141),
    ("stopped-early", FITTED | {"rounds": 2}, "leaves", -7),
    ("old-residuals", FITTED | {"rounds": 2}, "F", 10 - 0.5 * 7 - 0.5 * 7),
    ("dropped-start", FITTED, "F", -3.5),
    ("swapped-leaves", FITTED, "leaves", 10.5),
    ("wrong-mse", GIVEN, "mse", 141),
    ("wrong-mse", GIVEN, "mse", 141**2 / 2),
    ("sign-flip", FITTED, "leaves", 7),
    ("fitted-y", FITTED, "F", 10 + 0.5 * 3),
    ("sum-for-mean", FITTED, "leaves", -21),
    ("sum-for-mean", FITTED, "init", 50),
    ("shrunken-leaves", FITTED, "leaves", -3.5),
    ("wrong-split", FITTED, "leaves", -8.5),
    ("misrouted-row", FITTED, "leaves", (-9 - 4) / 2),
    ("threshold-side", GIVEN | {"trees": ["if x < 3 then 10 else 50"]}, "F", 101),
    ("mean-leaf", MEDIANS, "leaves", -7),
    ("fitted-y", MEDIANS, "leaves", 2),
    ("tau-swapped", FITTED | {"loss": "quantile", "tau": 0.7}, "init", 2),
    ("no-lambda", XGBOOST, "leaves", -7),
    ("no-lambda", XGBOOST, "gain", 21**2 / 3 + 21**2 / 2),
    ("similarity-for-leaf", XGBOOST, "leaves", 21**2 / 4),
    ("mean-as-start", LAPSES, "init", 0.2),
    ("start-log", LAPSES, "init", log10(1 / 4)),
    ("start-log", LAPSES, "init", log(4)),
    ("start-log", LAPSES, "init", log(0.2)),
    ("no-update", LAPSES, "p", sigmoid(log(1 / 4))),
    ("updated-the-mean", LAPSES, "p", 0.2 + 0.5 * -0.2 / 0.16),
]


@pytest.mark.parametrize(("mistake", "fields", "ask", "value"), SLIPS)
def test_a_mistake_is_named(mistake, fields, ask, value):
    one_value = {"row": 1} if ask not in ("init", "gain", "mse") else {}
    fields = {key: value for key, value in fields.items() if key != "row"} | one_value
    mark = keys_of(problem(**fields, ask=ask))[0].mark(f"{value:.6g}")
    said = {mistaken.mistake: plain_text(mistaken.explain()) for mistaken in mark.mistaken_values}
    assert mark.verdict == "wrong" and said[mistake].startswith("You")


def test_every_mistake_is_tested():
    tested = {mistaken[0] for mistaken in SLIPS}
    assert tested == {mistake.id for mistake in MISTAKES}, "Give each mistake a row in SLIPS."
