"""The steps that any tree has, whatever it is grown for. Tree m is at stage m."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from srmcalc.data.dataset import Dataset
from srmcalc.data.reading import Rows
from srmcalc.errors import InputError
from srmcalc.maths.parser import maths
from srmcalc.trees.growing import SplitChoices
from srmcalc.trees.tree import Split, leaf_of_each_row
from srmcalc.working.rules import fixed_at, in_decimals
from srmcalc.working.steps import ROW, Changes, Place, Quantity, Rule, Step, StepId, Working, amount

WEIGHT = Quantity("weight", maths("w"), "the weight", ROW, is_constant=True)
CHOICES = Quantity("choices", "choices")
TREE = Quantity("tree", "tree")
THRESHOLD = Quantity(
    "threshold",
    "threshold",
    "the threshold of the first split",
    nouns=("threshold", "split", "cut", "cutpoint", "s"),
)
GAIN = amount(
    "gain",
    "gain",
    "the gain of the first split",
    nouns=("gain", "reduction", "decrease", "drop", "improvement"),
)
LEAF_OF_ROW = Quantity("leaf_of_row", "rows")
LEAF_OF_NEW_ROW = Quantity("leaf_of_new_row", "leaf")
LEAF_OF_TEST_ROW = Quantity("leaf_of_test_row", "leaf")


TieBreaks = dict[int, tuple[int, ...]]  # For each stage, as `SplitChoices` has them.


def routing_rules(rows: Rows) -> dict[Quantity, Rule]:
    """The rules by which a tree takes its usual splits, and sends each set of rows to leaves."""
    sets = zip((LEAF_OF_ROW, LEAF_OF_NEW_ROW, LEAF_OF_TEST_ROW), rows, strict=True)
    routes = {leaf: partial(_routed, data) for leaf, data in sets if data is not None}
    return {CHOICES: lambda at: Step(SplitChoices()), **routes}


def equal_weights(at: Place) -> Step:
    """A weight of 1 for every row, except that a row of weight 0 stays out of the data."""
    return Step(np.sign(at.usual().floats))


def first_split_at(stage: int, split: Split) -> Changes:
    def choices(at: Place) -> Step:
        return Step(at.usual().values._replace(first_split=split))

    return {StepId(CHOICES, stage): choices}


def first_threshold(at: Place, tree: Quantity = TREE) -> tuple[object, ...]:
    split = at[tree].values.tree.split
    return (split.threshold,) if split and not split.levels else ()


def _routed(data: Dataset, at: Place) -> Step:
    method = "At each split, take the yes side if its test is true of the observation."
    growth = at[TREE].values
    rows = growth.rows_of_each_leaf if data is growth.data else growth.tree.route(data)
    return Step(leaf_of_each_row(rows), method)


def misrouted(data: Dataset, split: Split | None) -> Rule:
    """A rule that sends rows down the wrong branch at `split`, or by default at the root."""

    def leaf_of_row(at: Place) -> Step:
        tree = at[TREE].values.tree
        fork = next((node for node, _ in tree.nodes() if node.split == split), tree)
        return Step(leaf_of_each_row(tree.route(data, misread=fork)))

    return leaf_of_row


def tied_workings(working: Working, trees: Sequence[StepId]) -> Iterator[Working]:
    """The workings that break a tie between splits another way, the least changed first."""
    pending = deque([_departures(working, trees, {})])
    while pending:
        for tie_breaks in pending.popleft():
            changes = {
                StepId(CHOICES, stage): fixed_at(Step(SplitChoices(tie_breaks=breaks)))
                for stage, breaks in tie_breaks.items()
            }
            tied = working.but(dict(changes.items()))
            yield tied
            pending.append(_departures(in_decimals(tied), trees, tie_breaks))


def _departures(
    working: Working, trees: Sequence[StepId], so_far: TieBreaks
) -> Iterator[TieBreaks]:
    """Yield each way to break one more tie differently, after those that are in `so_far`."""
    for tree in (tree for tree in trees if tree.stage >= max(so_far, default=0)):
        try:
            options = working[tree].values.options
        except InputError:
            return
        made = so_far.get(tree.stage, ())
        for split in range(len(made), len(options)):
            usual = (0,) * (split - len(made))
            for option in range(1, options[split]):
                yield so_far | {tree.stage: (*made, *usual, option)}


def depends_on_thresholds(working: Working, steps: Iterable[StepId]) -> bool:
    """Whether any of these steps would change if a threshold moved within its gap."""
    if not working.keeps_every_stage:
        return True
    needed = {one.quantity for one in working.leading_to(steps)}
    return not needed.isdisjoint((THRESHOLD, LEAF_OF_NEW_ROW, LEAF_OF_TEST_ROW))
