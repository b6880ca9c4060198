"""Trees against a brute-force search in plain Python."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import log
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import exact, floats, problem, refusal, run, run_json, unwrapped, write


def rss(ys):
    mean = Fraction(sum(ys), len(ys))
    return sum((y - mean) ** 2 for y in ys)


def shares(ys):
    return [Fraction(count, len(ys)) for count in Counter(ys).values()]


def misclassified(ys):
    return len(ys) - max(Counter(ys).values())


TOTALS = {
    "rss": rss,
    "gini": lambda ys: len(ys) * (1 - sum(p * p for p in shares(ys))),
    "entropy": lambda ys: -len(ys) * sum(p * log(p) for p in shares(ys)),
    "error": misclassified,
}
ROWS = st.lists(
    st.tuples(st.integers(0, 6), st.sampled_from("PQRS"), st.integers(0, 3)),
    min_size=2,
    max_size=12,
)


def solved(rows, criterion, **more):
    data = dict(zip(("x", "zone", "y"), map(list, zip(*rows, strict=True)), strict=True))
    return problem(kind="tree", data=data, criterion=criterion, **more).subject.as_json()


def every_split(rows):
    levels = sorted({zone for _, zone, _ in rows})
    groups = (group for size in range(1, len(levels)) for group in combinations(levels, size))
    tests = [[x <= cut for x, _, _ in rows] for cut in range(6)]
    tests += [[zone in group for _, zone, _ in rows] for group in groups]
    for passed in filter(lambda passed: any(passed) and not all(passed), tests):
        yield [
            [row[2] for row, one in zip(rows, passed, strict=True) if one is side]
            for side in (True, False)
        ]


@pytest.mark.parametrize("criterion", TOTALS)
@given(ROWS)
def test_a_stump_is_the_best_of_all_splits(criterion, rows):
    total = TOTALS[criterion]
    least = min(
        [total([y for *_, y in rows]), *(sum(map(total, two)) for two in every_split(rows))]
    )
    scale = 1 if criterion == "rss" else len(rows)
    assert solved(rows, criterion, leaves=2)["impurity"]["value"] == pytest.approx(least / scale)


def grown_best_first(rows, leaves):
    """Each leaf's rows and each feature's total gain, or None if two best splits ever tie."""
    nodes, gains = [rows], [0, 0]
    while len(nodes) < leaves:
        splits = []
        for place, node in enumerate(nodes):
            for feature in (0, 1):
                for cut in sorted({row[feature] for row in node})[:-1]:
                    left = [row for row in node if row[feature] <= cut]
                    right = [row for row in node if row[feature] > cut]
                    before, *after = (rss([y for *_, y in one]) for one in (node, left, right))
                    splits.append((before - sum(after), place, feature, left, right))
        best, *others = sorted(splits, reverse=True)
        if best[0] == others[0][0]:
            return None
        gain, place, feature, left, right = best
        nodes[place : place + 1] = left, right
        gains[feature] += gain
    return nodes, gains


def test_a_tree_and_its_importance_are_those_of_a_plain_search():
    compared = 0
    for seed in range(25):
        random = Random(seed)
        rows = [tuple(random.randrange(most) for most in (9, 9, 200)) for _ in range(14)]
        if not (expected := grown_best_first(rows, leaves=5)):
            continue
        nodes, gains = expected
        data = dict(zip("aby", map(list, zip(*rows, strict=True)), strict=True))
        found = problem(kind="tree", data=data, leaves=5).subject.as_json()
        assert [[rows[row - 1] for row in leaf["rows"]] for leaf in found["leaves"]] == nodes
        assert floats(found["importance"].values()) == pytest.approx(
            [gain / sum(gains) for gain in gains]
        )
        boosted = problem(loss="squared", data=data, leaves=5, rounds=1, rate=1).subject.as_json()
        assert floats(boosted["importance"].values()) == pytest.approx(
            floats(found["importance"].values())
        )
        compared += 1
    assert compared > 10


def test_of_equal_splits_the_first_column_and_the_lowest_threshold_is_taken():
    data = {"a": [1, 2, 3], "b": [3, 2, 1], "y": [0, 3, 6]}
    leaves = problem(kind="tree", data=data, leaves=2).subject.as_json()["leaves"]
    assert [leaf["rule"] for leaf in leaves] == ["a < 1.5", "a >= 1.5"]


def test_of_equally_good_leaves_the_leftmost_is_split():
    data = {"a": [1, 1, 2, 2], "b": [1, 2, 1, 2], "y": [0, 2, 20, 22]}
    leaves = problem(kind="tree", data=data, leaves=3).subject.as_json()["leaves"]
    assert [leaf["rows"] for leaf in leaves] == [[1], [2], [3, 4]]


def prunings(tree, rows):
    """Every subtree, as the responses in each of its leaves."""
    yield [[y for _, y in rows]]
    if tree:
        cut, left, right = tree
        below = prunings(left, [one for one in rows if one[0] < cut])
        above = prunings(right, [one for one in rows if one[0] >= cut])
        yield from (low + high for low, high in product(below, above))


SHAPE = (4, (2, (1, None, None), (3, None, None)), (5, None, (7, (6, None, None), None)))


def typed(tree):
    return f"if x < {tree[0]} then {typed(tree[1])} else {typed(tree[2])}" if tree else "?"


@pytest.mark.parametrize(("criterion", "cost"), [("rss", rss), ("gini", misclassified)])
@given(st.lists(st.integers(0, 2), min_size=16, max_size=16), st.fractions(0, 3, max_denominator=6))
def test_pruning_finds_the_smallest_subtree_of_least_cost(criterion, cost, ys, alpha):
    rows = list(zip([*range(8)] * 2, ys, strict=True))
    costs = [(sum(map(cost, one)) + alpha * len(one), len(one)) for one in prunings(SHAPE, rows)]
    least, size = min(costs)
    data = {"x": [x for x, _ in rows], "y": ys}
    fields = {"data": data, "tree": typed(SHAPE), "criterion": criterion, "alpha": alpha}
    found = problem(**fields).subject.as_json()
    assert len(found["leaves"]) == size
    best = [one for one in found["path"] if Fraction(one["alpha"]["exact"]) <= alpha][-1]
    assert (best["leaves"], Fraction(best["cost"]["exact"])) == (size, least - alpha * size)


@given(st.lists(st.integers(0, 30), min_size=8, max_size=8))
def test_each_subtree_on_the_path_is_best_from_its_alpha_to_the_next(ys):
    rows = list(enumerate(ys))
    subtrees = [(sum(map(rss, one)), len(one)) for one in prunings(SHAPE, rows)]
    data = {"x": list(range(8)), "y": ys}
    path = problem(data=data, tree=typed(SHAPE), prune="true").subject.as_json()["path"]
    for step in path[1:]:
        alpha = Fraction(step["alpha"]["exact"])
        least, size = min((cost + alpha * size, size) for cost, size in subtrees)
        assert (step["leaves"], Fraction(step["cost"]["exact"])) == (size, least - alpha * size)


@pytest.mark.sweep
@pytest.mark.parametrize("criterion", TOTALS)
@given(ROWS, st.data())
def test_whole_number_weights_are_repeated_rows(criterion, rows, draw):
    weights = [1, *(draw.draw(st.integers(0, 3)) for _ in rows[1:])]
    repeated = [row for row, weight in zip(rows, weights, strict=True) for _ in range(weight)]
    weighted, plain = (
        solved(rows, criterion, leaves=2, weight=weights),
        solved(repeated, criterion, leaves=2),
    )
    assert weighted["impurity"]["value"] == pytest.approx(plain["impurity"]["value"])


SIX = '--x "1, 2, 3, 4, 5, 6" --y "1, 3, 10, 12, 30, 40"'


def test_each_subtree_has_its_test_error():
    write("test.csv", "x,y\n1,2\n4,16\n5.2,37\n")
    found = run_json(f"tree {SIX} --alpha 60 --test test.csv")
    by_size = [(0, 5, 7), (0, 5, 2), (4.5, 9.5, 2), (14, 0, 21)]
    expected = [sum(gap**2 for gap in gaps) / 3 for gaps in by_size]
    assert floats(one["test_error"] for one in found["path"]) == pytest.approx(expected)
    assert found["test_error"]["exact"] == "29/3"
    assert (
        "The test error is least with 3 leaves" in run(f"tree {SIX} --prune --test test.csv").stdout
    )


def test_test_classes_are_matched_by_name():
    write("train.csv", "x,y\n1,Low\n2,Low\n3,High\n4,High\n")
    write("test.csv", "y;x\nLOW;1\nmiddle;2\nhigh;9\nlow;8\n")
    assert run_json("tree train.csv --test test.csv")["test_error"]["exact"] == "1/2"


def test_yes_and_no_have_other_spellings():
    data = '--x "1, 2, 3, 4" --y "no, no, yes, yes"'
    write("test.csv", "x,y\n1,0\n4,1\n")
    found = run_json(f'tree {data} --tree "if x < 3 then 1 else N" --test test.csv')
    assert (found["training_error"]["exact"], found["test_error"]["exact"]) == ("1", "1")
    assert run_json(f"tree {data} --test test.csv")["test_error"]["exact"] == "0"
    assert "no row has the class 0.7" in refusal(f'tree {data} --tree "if x < 3 then 0.7 else 0.2"')
    write("test.csv", "x,y\n1,A\n4,B\n")
    assert "training classes (no, yes)" in refusal(f"tree {data} --test test.csv")


def test_a_long_tree_agrees_with_its_exact_twin():
    lines = [f"{n % 7},{n % 5},{n % 7 * (n % 5) + n % 3}" for n in range(105)]
    write("short.csv", "\n".join(["a,b,y", *lines]))
    write("long.csv", "\n".join(["a,b,y", *lines * 2]))
    short, long = (run_json(f"tree {name}.csv --leaves 6") for name in ("short", "long"))
    assert short["impurity"]["exact"] and not long["impurity"]["exact"]
    doubled = [2 * one["alpha"]["value"] for one in short["path"]]
    assert floats(one["alpha"] for one in long["path"]) == pytest.approx(doubled)
    assert floats(long["importance"].values()) == pytest.approx(
        floats(short["importance"].values())
    )


@pytest.mark.parametrize(
    ("options", "criterion", "leaves"),
    [
        ('--y "0, 0, 1"', "rss", ["0", "1"]),
        ('--y "0, 0.0, 1" --criterion gini', "gini", ["0", "1"]),
        ('--y "2, 2, 1" --positive 2', "gini", ["2", "1"]),
        ('--y "no, No, yes"', "gini", ["no", "yes"]),
        ('--y "no, No, yes" --criterion rss', "rss", ["0", "1"]),
        ('--y "e, e, p"', "gini", ["e", "p"]),
        ('--y "log 2, log 2, log 3"', "rss", ["log(2)", "log(3)"]),
    ],
)
def test_what_the_target_holds(options, criterion, leaves):
    found = run_json(f'tree --x "1, 2, 3" {options}')
    values = [leaf["value"] for leaf in found["leaves"]]
    assert (found["criterion"], exact(values) if criterion == "rss" else values) == (
        criterion,
        leaves,
    )


def test_given_values_are_kept_and_names_are_filled():
    found = run_json(f'tree {SIX} --tree "if x < 3 then 0 else R2"')
    assert exact(leaf["value"] for leaf in found["leaves"]) == ["0", "23"]
    assert found["impurity"]["exact"] == str(1 + 9 + rss([10, 12, 30, 40]))


def test_pruned_leaves_keep_their_names():
    shown = run(f'tree {SIX} --alpha 3 --tree "if x < 1.5 then A else if x < 2.5 then B else C"')
    assert "B: 3" in shown.stdout
    shown = run(f'tree {SIX} --alpha 3 --tree "if x < 2.5 then if x < 1.5 then A else B else C"')
    assert "A+B: 2" in shown.stdout


def test_a_vote_and_its_tie():
    trees = "".join(f' --tree "if x < {cut} then yes else no"' for cut in (2, 4, 6, 8))
    command = f"tree {trees} --record x=1 --record x=5 --record x=3"
    assert run_json(command)["predictions"] == ["yes", "no", "yes"]
    assert "A tie between classes goes to the first of no, yes" in unwrapped(run(command).stdout)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (f'{SIX} --tree "if x < 0 then R1 else R2"', "no row reaches R1"),
        (f'{SIX} --tree "if x < 2 then R1 else R2" --leaves 3', "Leave out --leaves"),
        (f"{SIX} --alpha -1", "not -1"),
        (f"{SIX} --criterion gni", "Did you mean gini"),
        ('--tree "if x < 2 then 1 else 2" --prune', "pruning needs one tree, and data"),
        ('--tree "if x < 2 then 1 else R2" --record x=1', "R2 is a word"),
        ('--x "1, 2" --y "Yes, No" --tree "if x < 2 then Yse else No"', "no row has the class Yse"),
        ('--x "1, 2"', "no column y"),
    ],
)
def test_refusals(options, words):
    assert words in refusal(f"tree {options}")


@pytest.mark.parametrize("options", [SIX, f'{SIX} --column "z=3, 1, 4, 1, 5, 9" --criterion gini'])
def test_pictures(options):
    shown = run(f"tree {options} --plot --plot-file tree.svg").stdout
    picture = Path("tree.svg").read_text(encoding="utf-8")
    for title in ("Error against size", "Partition" if "z=" in options else "Fit"):
        assert title in shown and title in picture
