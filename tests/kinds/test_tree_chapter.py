"""Each key and each mistake's value in the tree chapter, against a sum done by hand."""

from fractions import Fraction
from math import exp, log, log2, log10
from random import Random

import pytest
from support import exact, problem, refusal, run, run_json, unwrapped, verdicts

import srmcalc
from srmcalc.kinds.registry import kind_named
from srmcalc.marking.keys import keys_of
from srmcalc.maths.sentences import plain_text


def entropy(*shares, logarithm=log):
    return -sum(p * logarithm(p) for p in shares)


NODE = {"counts": "16, 4"}
SPLIT = {"counts": "27, 3 | 4, 6"}  # Its nodes' Gini indices are 0.18 and 0.48.
RIVALS = {"counts": ["30, 10 | 10, 30", "20, 40 | 20, 0"]}
TABLE = {"leaves": [6, 4, 1], "rss": [100, 130, 400], "alpha": 20}
FOLDS = {"leaves": [6, 4, 1], "rss": [100, 130, 400], "folds": [[9, 4, 7], [5, 8, 12]]}
VOTES = {"probabilities": [0.6, 0.55, 0.05]}
BAGGED = {"predictions": [10, 20, 60, 34], "in_bag": [4], "y": 26}
FOREST = {"p": 10, "m": 4, "k": 2, "n": 4, "B": 256}
DATA = {"x": [1, 2, 3, 4, 5], "y": [1, 2, 6, 20, 22]}
GIVEN = {"kind": "tree", "data": DATA, "tree": "if x <= 3 then R1 else R2"}
GROWN = {"kind": "tree", "data": DATA, "leaves": 2}
CLASSES = GIVEN | {"data": DATA | {"y": list("aabbb")}}
ROUTED = {
    "kind": "tree",
    "tree": "if x < 3 then 10 else if z < 1 then 20 else 30",
    "record": "x=3, z=0",
}
DEEP = GIVEN | {"tree": "if x <= 3 then if x < 3 then A else B else if x < 5 then C else D"}
TWO_FEATURES = GROWN | {"data": {"a": [1, 1, 2, 2], "b": [1, 2, 1, 2], "y": [1, 3, 7, 13]}}
MATRIX = {"matrix": "40, 10 | 5, 45"}
SUMMARY = {"terminal_nodes": 8, "deviance": 460, "df": 92}
CHART = {"against": "B", "at": [1, 2, 3], "training": [9, 5, 2], "cv_error": [12, 7, 10]}
BARS = {"importance": {"age": 80, "miles": 20, "zone": 100}, "row": 2}
SPREAD = {"B": 4, "variance": 80, "rho": 0.25}
# No α chooses the subtree of 4 leaves: it lies above the line from 6 leaves to 3.
BYPASSED = {"leaves": [6, 4, 3, 1], "rss": [100, 128, 130, 400]}
RESAMPLED = GROWN | {"bootstrap": ["1, 1, 2, 4, 4", "2, 2, 3, 5, 5", "1, 2, 3, 4, 5"], "row": 3}
PRINTED = {"kind": "tree", "data": DATA, "leaves": 2, "show": "r"}

KEYS = [
    (MATRIX, "error", 0.15),
    (MATRIX, "sensitivity", 0.8),
    (MATRIX, "specificity", 0.9),
    (MATRIX, "precision", 40 / 45),
    (MATRIX, "false_positive_rate", 0.1),
    (SUMMARY, "observations", 100),
    (SUMMARY, "splits", 7),
    (SUMMARY, "mse", 4.6),
    (CHART, "best", 2),
    (CHART, "improvement", 3),
    (BARS, "relative", 20),
    (BARS, "share", 0.1),
    (SPREAD, "variance_of_mean", (4 * 80 + 12 * 0.25 * 80) / 16),
    (BYPASSED | {"row": 1}, "alpha", 10),
    (BYPASSED | {"row": 2}, "alpha", 135),
    (RESAMPLED, "out_of_bag", 20),
    (PRINTED, "gain", 404.8 - 14 - 2),
    (PRINTED, "mse", 16 / 5),
    (
        SPLIT,
        "gain_ratio",
        (entropy(31 / 40, 9 / 40) - 0.75 * entropy(0.9, 0.1) - entropy(0.4, 0.6) / 4)
        / entropy(0.75, 0.25),
    ),
    (NODE, "gini", 0.32),
    (NODE | {"base": 2}, "entropy", entropy(0.8, 0.2, logarithm=log2)),
    (SPLIT, "gini", 0.75 * 0.18 + 0.25 * 0.48),
    (SPLIT, "error", 7 / 40),
    (
        SPLIT,
        "entropy_gain",
        entropy(31 / 40, 9 / 40) - 0.75 * entropy(0.9, 0.1) - entropy(0.4, 0.6) / 4,
    ),
    (
        SPLIT,
        "mean_deviance",
        -2 * sum(n * log(p) for n, p in [(27, 0.9), (3, 0.1), (4, 0.4), (6, 0.6)]) / 38,
    ),
    ({"predictions": ["A", "B", "B"]}, "by_vote", "B"),
    ({"error": 0.2, "weight": 0.1}, "weight_if_wrong", 0.1 / 0.4),
    ({"error": 0.2, "weight": 0.1, "vote": "full"}, "weight_if_right", 0.1 / 1.6),
    (RIVALS, "best_split", "split 2"),
    (TABLE, "least_cost", 210),
    (TABLE | {"alpha": 15}, "size", 4),
    (TABLE, "first_alpha", 15),
    (FOLDS, "size", 4),
    (VOTES, "by_vote", "yes"),
    (VOTES, "by_mean", "no"),
    (BAGGED, "squared_error", 16),
    (FOREST, "any_seen", 1 - 70 / 210),
    (FOREST, "trees_seeing", 102.4),
    (FOREST, "out_of_bag_trees", 81),
    (FOREST, "distinct_rows", 4 * 175 / 256),
    (FOREST | {"n": 1000}, "in_bag", 1 - 0.999**1000),
    (GIVEN, "gain", 3 * 2 / 5 * 18**2),
    (CLASSES, "gain", 0.48 - 0.6 * 4 / 9),
    (CLASSES, "error", 0.2),
]
SLIPS = [
    ("unweighted-mean", SPLIT, "gini", 0.33),
    ("unweighted-mean", SPLIT, "gini", 0.66),
    ("unweighted-mean", CLASSES, "gini", 2 / 9),
    ("half-gini", NODE, "gini", 0.16),
    ("half-gini", CLASSES, "gain", 0.24 - 0.6 * 2 / 9),
    ("other-log-base", NODE, "entropy", entropy(0.8, 0.2, logarithm=log2)),
    ("other-log-base", NODE | {"base": 2}, "entropy", entropy(0.8, 0.2, logarithm=log10)),
    ("purity-for-impurity", NODE, "gini", 0.68),
    ("purity-for-impurity", NODE, "error", 0.8),
    ("purity-for-impurity", NODE, "entropy", -entropy(0.8, 0.2)),
    ("larger-impurity", RIVALS, "best_split", "1"),
    ("other-measure", NODE, "gini", 0.2),
    ("gain-for-impurity", SPLIT, "gini_gain", 0.255),
    ("gain-for-impurity", GIVEN, "gain", 16),
    ("splits-for-leaves", TABLE, "least_cost", 190),
    ("splits-for-leaves", GIVEN | {"alpha": 5}, "least_cost", 21),
    ("larger-of-equals", TABLE | {"alpha": 15}, "size", 6),
    ("penalty-once", TABLE, "least_cost", 100 + 20),
    ("no-penalty", TABLE, "size", 6),
    ("no-penalty", TABLE, "least_cost", 130),
    ("no-penalty", FOLDS, "size", 6),
    ("largest-cost", TABLE, "size", 1),
    ("alpha-per-leaf", TABLE, "first_alpha", 30),
    (
        "alpha-per-leaf",
        DEEP | {"prune": True, "data": DATA | {"y": [0, 0, 9, 1, 2]}, "row": 2},
        "alpha",
        56.7,
    ),
    ("vote-for-mean", VOTES, "by_vote", "no"),
    ("vote-for-mean", VOTES, "probability", 2 / 3),
    ("in-bag-trees", BAGGED, "prediction", 31),
    ("in-bag-trees", BAGGED, "squared_error", 64),
    ("not-averaged", BAGGED, "prediction", 90),
    ("not-averaged", BAGGED, "prediction", 20),
    ("not-averaged", BAGGED, "squared_error", (16**2 + 6**2 + 34**2) / 3),
    ("not-averaged", ROUTED | {"tree": [ROUTED["tree"], "6"]}, "predictions", 26),
    ("complement", FOREST, "seen", 0.6),
    ("one-draw", FOREST, "seen", 0.1),
    ("one-draw", FOREST, "out_of_bag", 0.75),
    ("with-replacement", FOREST, "any_seen", 1 - 0.8**4),
    ("rule-of-thumb", FOREST, "out_of_bag_trees", 256 * exp(-1)),
    ("threshold-side", GIVEN | {"row": 1}, "leaves", 1.5),
    ("threshold-side", ROUTED, "predictions", 10),
    ("threshold-side", GIVEN | {"row": 1}, "regions", "x < 3"),
    ("wrong-leaf", ROUTED, "predictions", 30),
    ("wrong-split", GROWN | {"row": 1}, "leaves", 1.5),
    ("swapped-leaves", GROWN | {"row": 1}, "leaves", 21),
    ("sum-for-mean", GIVEN | {"row": 1}, "leaves", 9),
    ("ignored-weights", GIVEN | {"row": 1, "weight": [5, 1, 1, 1, 1]}, "leaves", 3),
    ("misrouted-row", GIVEN | {"row": 1}, "leaves", (1 + 2 + 6 + 22) / 4),
    ("median-leaf", GIVEN | {"row": 1}, "leaves", 2),
    ("wrong-rss", GIVEN, "rss", 16 / 5),
    ("wrong-rss", GIVEN, "rss", 8),
    ("wrong-nodes", GROWN | {"leaves": 3}, "rss", 14 + 2),
    ("wrong-nodes", GROWN | {"leaves": 3}, "gain", 404.8 - (0.5 + 0 + 2)),
    ("gain-for-impurity", GROWN, "gain", 404.8),
    ("other-cut", GROWN | {"leaves": 3, "prune": True, "row": 1}, "alpha", (404.8 - 2.5) / 2),
    ("other-cut", GROWN | {"leaves": 3, "prune": True, "row": 1}, "alpha", 404.8 - 16),
    ("other-rate", MATRIX, "sensitivity", 40 / 45),
    ("wrong-cells", MATRIX, "error", 10 / 100),
    ("wrong-cells", MATRIX, "specificity", 45 / 55),
    ("degrees-of-freedom", SUMMARY, "mse", 5),
    ("other-nodes", SUMMARY, "observations", 92 + 7),
    ("other-nodes", SUMMARY, "observations", 92 + 15),
    ("no-penalty", CHART, "best", 3),
    ("other-scale", BARS, "share", 0.2),
    ("independent-trees", SPREAD, "variance_of_mean", 20),
    ("in-bag-trees", RESAMPLED, "out_of_bag", (10 / 3 + 3) / 2),
    ("alpha-per-leaf", BYPASSED | {"row": 2}, "alpha", 270),
    ("wrong-mse", GIVEN, "mse", (16 / 5) ** 0.5),
]


def mark(fields, ask, value):
    return keys_of(problem(**fields, ask=ask))[0].mark(
        value if isinstance(value, str) else f"{value:.7g}"
    )


@pytest.mark.parametrize(("fields", "ask", "value"), KEYS)
def test_a_key(fields, ask, value):
    (key,) = keys_of(problem(**fields, ask=ask))
    assert (
        key.value == value if isinstance(value, str) else float(key.value) == pytest.approx(value)
    )


@pytest.mark.parametrize(("mistake", "fields", "ask", "value"), SLIPS)
def test_a_mistake_is_named(mistake, fields, ask, value):
    given = mark(fields, ask, value)
    said = {mistaken.mistake: plain_text(mistaken.explain()) for mistaken in given.mistaken_values}
    assert given.verdict == "wrong" and said[mistake].startswith("You")


def test_every_mistake_is_tested():
    names = "tree impurity pruning bagging forest confusion summary curves importance"
    kinds = map(kind_named, names.split())
    assert {mistaken[0] for mistaken in SLIPS} == {
        one.id for kind in kinds for one in kind.mistakes
    }


@pytest.mark.parametrize(
    ("fields", "answer", "expected"),
    [
        (GROWN | {"ask": ["threshold", "leaves", "rss"]}, [2.5, 1.5, 16, 152.5], "WFFF"),
        (GIVEN | {"ask": ["leaves", "rss"]}, [2, 21, 19], "WRF"),
        (CLASSES | {"ask": ["leaves", "error"]}, ["b", "b", 0.4], "WRF"),
        (SPLIT | {"ask": ["node_gini", "gini"]}, [0.09, 0.24, 0.1275], "WWF"),
        (RIVALS | {"ask": ["gini", "best_split"]}, [0.125, "1/3", "split 1"], "WRF"),
        (GIVEN, "R2 = 21, R1 = 3", "RR"),
        (GIVEN, "R2 = 3, R1 = 21", "WW"),
        (GIVEN, {"r2": 21, "r1": 3}, "RR"),
        (GIVEN | {"tree": "if x > 3 then R2 else R1"}, "R1: 3; R2: 21", "RR"),
        (GIVEN | {"data": DATA | {"y": ["no", "yes", "yes", "no", "yes"]}}, "Y, yes", "RR"),
        (GIVEN | {"data": DATA | {"y": [1, 2, 7, 20, 22]}, "ask": "mse"}, "22.7/5", "R"),
        (GROWN | {"ask": "regions"}, ["{X | x <= 3}", "x > 3"], "RR"),
        (TWO_FEATURES | {"ask": ["feature", "leaves"]}, ["b", 4, 8], "WFF"),
        (TWO_FEATURES | {"ask": "importance", "leaves": 4}, "b = 0.238, a = 0.762", "RR"),
        (NODE | {"ask": ["gini", "entropy"]}, "D = 0.5004, G = 0.32", "RR"),
        (TABLE, "about 4 leaves", "R"),
        (RIVALS | {"ask": "best_split"}, "the second, since 0.33 < 0.375", "R"),
        (RIVALS | {"ask": "best_split", "criterion": "error"}, "2", "R"),
        (RIVALS | {"ask": "best_split", "criterion": "error"}, "a tie", "R"),
        ({"counts": "2, 1 | 1, 5", "ask": "gini"}, "0.3333", "R"),
        ({"counts": "2, 1", "ask": "gini"}, "0.4422", "R"),  # From 0.67 and 0.33.
        (GROWN | {"data": {"x": [1, 2, 3], "y": [0, 5, 0]}, "ask": "threshold"}, "2.5", "R"),
    ],
)
def test_marking_is_as_fair_as_elsewhere(fields, answer, expected):
    assert verdicts(fields, answer) == expected


def test_the_command_says_which_split_each_measure_prefers():
    command = 'impurity "30, 10 | 10, 30" "20, 40 | 20, 0"'
    found = run_json(command)
    assert exact(split["gini"] for split in found["splits"]) == ["3/8", "1/3"]
    assert found["best"] == {"gini": [2], "entropy": [2], "error": [1, 2]}
    assert "cannot choose between splits 1 and 2" in unwrapped(run(command).stdout)


@pytest.mark.parametrize(
    "typed", ['"300,100|100,300"', '"(300, 100) | (100, 300)"', '"300 100 | 100 300"']
)
def test_ways_of_typing_counts(typed):
    assert run_json(f"impurity {typed}")["splits"][0]["gini"]["exact"] == "3/8"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ('"3, -1"', "not -1"),
        ('"3, 1 | 2, 2, 2"', "one node has 2 counts and another 3"),
        ('"3, 1 | 0, 0"', "holds no rows"),
        ('"3, 1 |"', "a node is empty"),
        ("3", "two or more classes"),
        ('"3, 1" --base 1', "the base of the logs"),
    ],
)
def test_bad_counts(typed, words):
    assert words in refusal(f"impurity {typed}")


def test_the_winner_is_named_where_two_subtrees_have_one_size():
    said = run("pruning --leaves 4,2,2,1 --rss '10, 30, 25, 90' --alpha 10").stdout
    assert "That is subtree 3, with 2 leaves." in said


def test_the_gain_ratio_appears_only_when_it_is_asked_for():
    assert "ratio" not in run("impurity '30, 10 | 10, 30'").stdout
    assert "gain ratio" in run("impurity '30, 10 | 10, 30' --ask gain_ratio").stdout


def test_a_solution_works_only_the_value_that_was_asked_for():
    subtrees = {"leaves": [5, 3, 1], "rss": [40, 64, 220], "alpha": 20}
    one = srmcalc.solve(**subtrees, ask="penalised_cost", row=2).solution().render()
    assert "64 + 20 × 3 = 124" in one and "220" not in one
    assert "220 + 20 × 1 = 240" in srmcalc.solve(**subtrees, ask="size").solution().render()


@pytest.mark.parametrize("seed", range(40))
def test_the_cuts_are_where_the_best_size_changes(seed):
    random = Random(seed)
    sizes = sorted(random.choices(range(1, 7), k=7), reverse=True)
    errors = sorted(random.choices(range(0, 60, 6), k=7))

    def best_size(alpha):
        return min((error + alpha * size, size) for error, size in zip(errors, sizes, strict=True))[
            1
        ]

    # Each α is a multiple of 6 over a whole number below 6, and so a whole number of tenths.
    tenths = (Fraction(number, 10) for number in range(1, 600))
    cuts = [str(one) for one in tenths if best_size(one) != best_size(one - Fraction(1, 10))]
    assert exact(srmcalc.solve(leaves=sizes, rss=errors).as_json().get("alpha", [])) == cuts
