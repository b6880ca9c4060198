"""Mistakes in sending rows down a tree, whatever the tree is grown for."""

from collections.abc import Iterable, Iterator, Sized
from itertools import product

import numpy as np
from msgspec.structs import replace

from srmcalc.maths.sentences import Text
from srmcalc.trees.growing import Growth
from srmcalc.trees.regions import region_text
from srmcalc.trees.steps import TREE, WEIGHT, equal_weights, first_split_at
from srmcalc.trees.tree import Split, Tree
from srmcalc.working.mistakes import Mistake, Variant
from srmcalc.working.rules import fixed_at, scaled
from srmcalc.working.steps import Changes, Place, Quantity, Step, StepId, Working

# Each of these mistakes can be made in several kinds of problem.
THRESHOLD_SIDE = Mistake(
    "threshold-side", "misplaced a value that equals a threshold", is_common=True
)
MISROUTED_ROW = Mistake("misrouted-row", "counted a row in the wrong leaf")
WRONG_SPLIT = Mistake("wrong-split", "made a worse split")
WRONG_LEAF = Mistake("wrong-leaf", "followed the other branch", is_common=True)
SWAPPED_LEAVES = Mistake("swapped-leaves", "gave the leaves from right to left")
SUM_FOR_MEAN = Mistake("sum-for-mean", "gave a sum for a mean")
WRONG_MSE = Mistake("wrong-mse", "gave another measure of error")
GAIN_FOR_IMPURITY = Mistake("gain-for-impurity", "swapped a split's gain and what it leaves")
IGNORED_WEIGHTS = Mistake("ignored-weights", "counted every row alike", is_common=True)

RSS_FOR_GAIN = "You gave the RSS {when} the split. The gain is how much it falls."
NOT_DIVIDED = "You took a sum where a mean is wanted. Divide by the number of rows."
LEAVES_NOT_DIVIDED = "You gave each leaf the sum of its values. Divide by its number of rows."
WITHOUT_WEIGHTS = Variant(
    {WEIGHT: equal_weights}, "You counted every row alike. Each has its weight."
)

_MOST_ROWS_MISROUTED = 15
_OTHER_SIDE = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}


def wrong_branch(routed: Iterable[Sized | None]) -> str:
    """What is said of a split that was misread for all the rows of these tables."""
    if sum(len(rows) for rows in routed if rows) > 1:
        return "You swapped the two branches {place}."
    return "You took the wrong branch {place}."


def with_the_threshold_misplaced(tree: Quantity | StepId) -> Variant:
    sentence = (
        "You put each value that equals a threshold on the wrong side. Such a value meets ≤ and ≥, "
        "but not < or >."
    )
    return Variant({tree: _with_other_comparisons}, sentence)


def _with_other_comparisons(at: Place) -> Step:
    """The tree with < for ≤, > for ≥ and the reverse, so that a row on a threshold changes side."""

    def other_side(node: Tree) -> Split:
        assert node.split
        comparison = node.split.comparison
        return replace(node.split, comparison=_OTHER_SIDE.get(comparison, comparison))

    growth = at.usual().values
    return Step(Growth(growth.tree.rebuilt(other_side), growth.data))


def with_a_row_misrouted(tree: StepId, growth: Growth) -> Iterator[Variant]:
    """For each row of a small tree, the mistake of counting it in a neighbouring leaf."""
    leaves = growth.rows_of_each_leaf
    if len(growth.data) > _MOST_ROWS_MISROUTED:
        return
    sentence = "You counted row {row} in the wrong leaf. It has {region}."
    for leaf, (rows, path) in enumerate(zip(leaves, growth.tree.paths(), strict=True)):
        neighbours = [other for other in (leaf - 1, leaf + 1) if 0 <= other < len(leaves)]
        region = region_text(path, growth.data)
        for row, other in product(rows.tolist() if len(rows) > 1 else [], neighbours):
            moved = replace(growth)
            moved.rows_of_each_leaf = [one[one != row] for one in leaves]
            moved.rows_of_each_leaf[other] = np.sort(np.append(leaves[other], row))
            yield Variant(
                {tree: fixed_at(Step(moved))}, sentence, {"row": row + 1, "region": region}
            )


def worse_splits(working: Working, tree: StepId, sentence: str) -> Iterator[Variant]:
    """For each split that comes near the best, the mistake of starting the tree with it."""
    return (split_at(tree, sentence, *pair) for pair in working[tree].values.runners_up())


def split_at(tree: StepId, sentence: str, split: Split, best: Split) -> Variant:
    slots: dict[str, Text | int] = {"stage": tree.stage, "yours": split.text(), "best": best.text()}
    return Variant(first_split_at(tree.stage, split), sentence, slots)


def from_right_to_left(leaves: Quantity | StepId) -> Variant:
    sentence = "You took the leaves in reverse. They are counted from the left, the yes side."
    return Variant({leaves: lambda at: Step(at.usual().values[::-1])}, sentence)


def with_the_root_taken(*errors: Quantity | StepId) -> Variant:
    roots: Changes = dict.fromkeys(errors, lambda at: Step(np.sqrt(at.usual().floats)))
    return Variant(roots, "You gave the root of the mean squared error.")


def sizes_of_leaves(at: Place) -> list[int]:
    return list(map(len, at[TREE].values.rows_of_each_leaf))


def summed_in_each_leaf(at: Place) -> Step:
    return scaled(at.usual(), sizes_of_leaves(at))
