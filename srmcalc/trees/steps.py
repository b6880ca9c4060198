"""The steps that any tree has, whatever it is grown for. Tree m is at stage m."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

import numpy as np

from srmcalc.data.dataset import Dataset
from srmcalc.data.reading import Rows
from srmcalc.errors import InputError
from srmcalc.maths.parser import maths
from srmcalc.maths.writing import NumberStyle
from srmcalc.trees.growing import Growth, SplitChoices
from srmcalc.trees.search import every_candidate
from srmcalc.trees.tree import Split, leaf_of_each_row
from srmcalc.working.document import Table
from srmcalc.working.rules import fixed_at, in_decimals
from srmcalc.working.showing import written_columns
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


MOST_CANDIDATES = 60

FEATURE = Quantity(
    "feature",
    "feature",
    "the feature of the first split",
    nouns=("feature", "variable", "predictor"),
)
CANDIDATES = amount(
    "candidates",
    "candidates",
    "what is left",
    "split",
    nouns=("value", "RSS", "impurity", "Gini index", "entropy", "error"),
)


def first_feature(at: Place, tree: Quantity = TREE) -> Step:
    split = at[tree].values.tree.split
    return Step((split.feature,) if split else ())


def first_splits(growth: Growth) -> Iterator[Split]:
    """The splits that the root could make: by feature, and then from the lowest threshold."""
    root = growth.searched[0]
    for column, order in root.orders.items():
        candidates = every_candidate(column, order)
        for place in np.flatnonzero(np.minimum(*candidates.sizes) >= root.search.min_leaf):
            yield candidates.split(int(place), root.search.thresholds)


def after_each_first_split(at: Place, tree: Quantity = TREE) -> Step:
    """The RSS, or the weighted impurity, that each of those splits leaves."""
    growth = at[tree].values
    root = growth.searched[0]
    if len(splits := list(islice(first_splits(growth), MOST_CANDIDATES + 1))) > MOST_CANDIDATES:
        raise InputError(f"there are over {MOST_CANDIDATES} candidates to ask for. Use fewer rows.")
    statistics = [root.split_statistics(*root.sides_of(split))[0] for split in splits]
    values = tuple(statistic.value for statistic in statistics)
    is_in_floats = any(isinstance(value, float) for value in values)
    method = "For each split, work out the two sides separately, and then combine them."
    return Step(
        np.array(values, float) if is_in_floats else values, method, lambda n: statistics[n].worked
    )


def splitting_first_on(growth: Growth, stage: int, feature: str) -> Changes:
    """The changes by which a tree's first split is the best one on this feature."""
    splits = growth.searched[0].search.best_of(list(growth.data.features).index(feature))
    return first_split_at(stage, splits[0]) if splits else {}


def table_of_candidates(growth: Growth, step: Step, style: NumberStyle) -> Table:
    sums = [step.worked(place) or value for place, value in enumerate(step.values)]
    columns = written_columns({"sum": sums, "value": step.values}, style.in_decimals)
    return Table.of_columns([("split", [x.text() for x in first_splits(growth)]), *columns.items()])
