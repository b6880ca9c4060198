"""Every split that a tree could make first, and the feature of the one that it does make."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from srmcalc.errors import InputError
from srmcalc.maths.writing import NumberStyle
from srmcalc.trees.growing import Growth
from srmcalc.trees.search import every_candidate
from srmcalc.trees.steps import TREE, first_split_at
from srmcalc.trees.tree import Split
from srmcalc.working.document import Table
from srmcalc.working.showing import written_columns
from srmcalc.working.steps import Changes, Place, Quantity, Step, amount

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
