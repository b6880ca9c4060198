"""The named mistakes in a tree. Those in impurity and pruning can be made here too."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from srmcalc.kinds.bagging import USED_EVERY_TREE, USED_TREES_IN_BAG
from srmcalc.kinds.bagging import in_bag_trees as in_bag
from srmcalc.kinds.bagging import not_averaged as in_bagging
from srmcalc.kinds.impurity import rules as in_impurity
from srmcalc.kinds.impurity.rules import NODE, Layout
from srmcalc.kinds.pruning import rules as in_pruning
from srmcalc.kinds.pruning.rules import ALPHAS, COSTS
from srmcalc.kinds.tree.plan import AS_A_PARTITION, AS_R_PRINTS_IT, TreePlan
from srmcalc.kinds.tree.quantities import (
    FIRST_SPLIT,
    GROWN,
    LEAF_RSS,
    LEAVES,
    LINKS,
    MSE,
    OUT_OF_BAG,
    PREDICTIONS,
    RESPONSE,
    ROOT_RSS,
    RSS,
    TEST_MSE,
)
from srmcalc.kinds.tree.resampling import bagged_from, left_out
from srmcalc.kinds.tree.responses import Classes
from srmcalc.maths.measure import as_float
from srmcalc.maths.sentences import Text
from srmcalc.trees import mistakes as in_any_tree
from srmcalc.trees.mistakes import (
    MISROUTED_ROW,
    THRESHOLD_SIDE,
    sizes_of_leaves,
    with_a_row_misrouted,
    with_the_threshold_misplaced,
)
from srmcalc.trees.steps import (
    GAIN,
    LEAF_OF_NEW_ROW,
    LEAF_OF_ROW,
    LEAF_OF_TEST_ROW,
    TREE,
    misrouted,
)
from srmcalc.working.arithmetic import arithmetic_of
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import copy_of, times, with_values
from srmcalc.working.steps import LEAF, Changes, Place, Quantity, Step, StepId, Working

_MOST_FORKS_TRIED = 30


class TreeCase(NamedTuple):
    plan: TreePlan
    working: Working
    asked: list[Quantity]  # One for each value.

    @property
    def has_amounts(self) -> bool:
        return not isinstance(self.plan.response, Classes)

    @property
    def fits_amounts(self) -> bool:
        return self.has_amounts and bool(self.plan.data.target)

    @property
    def shows_its_amounts(self) -> bool:
        """Whether the student is given the responses. One who has only R's printout is not."""
        return self.fits_amounts and self.plan.shown_as != AS_R_PRINTS_IT


MISTAKES = Mistakes[TreeCase]()


def variants_in(case: TreeCase) -> list[tuple[str, Variant]]:
    plan, found = case.plan, MISTAKES.made_in(case)
    if isinstance(plan.response, Classes) and plan.data.target:
        layout = Layout(len(plan.response.names))
        found += in_impurity.MISTAKES.made_in(
            in_impurity.ImpurityCase(layout, plan.base, plan.response.criterion)
        )
    return found + in_pruning.MISTAKES.made_in(plan.chosen_by)


@MISTAKES.include(THRESHOLD_SIDE)
def threshold_side(case: TreeCase) -> Iterator[Variant]:
    yield with_the_threshold_misplaced(GROWN if case.plan.trees else TREE)


@MISTAKES.include(in_any_tree.WRONG_LEAF)
def wrong_leaf(case: TreeCase) -> Iterator[Variant]:
    if case.plan.shown_as == AS_A_PARTITION:  # It has no branches to mistake.
        return
    rows = case.plan.rows
    routed = {LEAF_OF_NEW_ROW: rows.new, LEAF_OF_TEST_ROW: rows.test}
    forks = [
        (stage, node.split)
        for stage in case.plan.stages
        for node, _ in case.working[StepId(TREE, stage)].values.tree.nodes()
        if node.split
    ]
    for stage, split in forks[:_MOST_FORKS_TRIED]:
        changes = {
            StepId(one, stage): misrouted(data, split) for one, data in routed.items() if data
        }
        place = f"at {split.text()}" + (f" in tree {stage + 1}" if case.plan.is_bagged else "")
        yield Variant(
            dict(changes.items()), in_any_tree.wrong_branch(routed.values()), {"place": place}
        )


IF_WORSE = "You split first at {yours}, which gains less than {best}."


@MISTAKES.include(in_any_tree.WRONG_SPLIT)
def wrong_split(case: TreeCase) -> Iterator[Variant]:
    if case.plan.is_short and not case.plan.samples:
        yield from in_any_tree.worse_splits(case.working, StepId(GROWN), IF_WORSE)


@MISTAKES.include(MISROUTED_ROW)
def misrouted_row(case: TreeCase) -> Iterator[Variant]:
    """Count a row in the wrong leaf, but only where the leaves' own values are asked for."""
    if case.plan.data.target and any(one.unit in (LEAF, NODE) for one in case.asked):
        yield from with_a_row_misrouted(StepId(TREE), case.working[TREE].values)


@MISTAKES.include(in_any_tree.SWAPPED_LEAVES)
def swapped_leaves(case: TreeCase) -> Iterator[Variant]:
    """Count the leaves from the right, unless the one that is asked for has a name to go by."""
    fewest = 2 if case.plan.trees else 1
    if case.plan.data.target and case.asked.count(LEAVES) >= fewest:
        yield in_any_tree.from_right_to_left(LEAVES)


@MISTAKES.include(in_any_tree.SUM_FOR_MEAN)
def sum_for_mean(case: TreeCase) -> Iterator[Variant]:
    sentence = in_any_tree.NOT_DIVIDED
    if case.shows_its_amounts:
        yield Variant({LEAVES: in_any_tree.summed_in_each_leaf}, in_any_tree.LEAVES_NOT_DIVIDED)
    response, rows = case.plan.response, case.plan.rows
    yield Variant({response.training_error: times(len(rows.training))}, sentence)
    if rows.test:
        yield Variant({response.test_error: times(len(rows.test))}, sentence)


@MISTAKES.add("median-leaf", "took a leaf's median")
def median_leaf(case: TreeCase) -> Iterator[Variant]:
    def medians(at: Place) -> Step:
        y, leaves = at[RESPONSE].floats, at[TREE].values.rows_of_each_leaf
        return Step(np.array([np.median(y[rows]) if len(rows) else np.nan for rows in leaves]))

    if case.shows_its_amounts and not (case.plan.samples or case.plan.data.weights):
        yield Variant({LEAVES: medians}, "You took each leaf's median. A leaf predicts its mean.")


@MISTAKES.add("wrong-rss", "used a wrong formula for an RSS")
def wrong_rss(case: TreeCase) -> Iterator[Variant]:
    def unsquared(at: Place) -> Step:
        leaf_of_row, values = at[LEAF_OF_ROW].values, at[LEAVES].floats
        gaps = np.abs(at[RESPONSE].floats - values[leaf_of_row])
        return Step(np.bincount(leaf_of_row, gaps, minlength=len(values)))

    def unsquared_about_the_mean(at: Place) -> Step:
        y = at[RESPONSE].floats
        return Step(np.abs(y - y.mean()).sum(keepdims=True))

    def per_row(at: Place) -> Step:
        return Step(at.usual().floats / len(case.plan.data))

    if case.fits_amounts:
        sentence = "You divided by the number of rows. An RSS is a sum, and not a mean."
        yield Variant({RSS: per_row, ROOT_RSS: per_row}, sentence)
        sentence = "You divided each leaf's RSS by its number of rows. An RSS is a sum."
        yield Variant(
            {LEAF_RSS: lambda at: Step(at.usual().floats / sizes_of_leaves(at))}, sentence
        )
        if case.shows_its_amounts:
            changes: Changes = {LEAF_RSS: unsquared, ROOT_RSS: unsquared_about_the_mean}
            yield Variant(changes, "You added the absolute differences. Square each one first.")
        sentence = "You took the RSS about the mean of all rows. Each leaf has its own mean."
        yield Variant({RSS: copy_of(ROOT_RSS)}, sentence)


@MISTAKES.add("wrong-nodes", "swapped the first split's nodes and the tree's leaves")
def wrong_nodes(case: TreeCase) -> Iterator[Variant]:
    if case.fits_amounts and case.plan.can_be_pruned and len(case.working[LEAVES].values) > 2:
        sentence = "You added the RSS of the first split's two nodes. Use the terminal nodes."
        yield Variant({StepId(RSS): lambda at: at.of_stage(FIRST_SPLIT, RSS)}, sentence)
        sentence = "You added up all the terminal nodes. The first split makes only two nodes."
        yield Variant({StepId(RSS, FIRST_SPLIT): lambda at: at.of_stage(0, RSS)}, sentence)


@MISTAKES.add("other-cut", "cut the tree back at another split")
def other_cut(case: TreeCase) -> Iterator[Variant]:
    if ALPHAS not in case.asked or not case.plan.is_short:
        return
    links = case.working[LINKS].values
    for node in (node for node, _ in links.tree.nodes() if node.split):
        ratio = links.ratio(node, arithmetic_of(case.working[COSTS]))
        test: dict[str, Text | int] = {"test": node.split.text()}
        sentence = "You cut at {test}. Another branch has a lower ratio, and goes first."
        yield Variant({ALPHAS: with_values({0: as_float(ratio.value)})}, sentence, test)
        gain = links.costs[node] - sum(links.costs[child] for child in node.children)
        sentence = "You gave the gain of {test} alone. A cut there removes the splits below it too."
        yield Variant({ALPHAS: with_values({0: as_float(gain)})}, sentence, test)


@MISTAKES.include(in_any_tree.WRONG_MSE)
def wrong_mse(case: TreeCase) -> Iterator[Variant]:
    yield in_any_tree.with_the_root_taken(MSE, TEST_MSE)


@MISTAKES.include(in_any_tree.GAIN_FOR_IMPURITY)
def gain_for_impurity(case: TreeCase) -> Iterator[Variant]:
    for rss, when in ((RSS, "after"), (ROOT_RSS, "before")):
        yield Variant({GAIN: copy_of(rss)}, in_any_tree.RSS_FOR_GAIN, {"when": when})


@MISTAKES.include(in_bagging)
def not_averaged(case: TreeCase) -> Iterator[Variant]:
    if case.plan.is_bagged and case.has_amounts:
        sentence = "You added the trees, as boosting does. Bagging averages them."
        yield Variant({PREDICTIONS: times(len(case.plan.stages))}, sentence)


@MISTAKES.include(in_bag)
def in_bag_trees(case: TreeCase) -> Iterator[Variant]:
    if case.plan.samples:
        out = left_out(case.plan)
        for is_used, sentence in ((out | ~out, USED_EVERY_TREE), (~out, USED_TREES_IN_BAG)):
            yield Variant({OUT_OF_BAG: partial(bagged_from, case.plan, is_used)}, sentence)


@MISTAKES.include(in_any_tree.IGNORED_WEIGHTS)
def ignored_weights(case: TreeCase) -> Iterator[Variant]:
    if case.plan.data.weights:
        yield in_any_tree.WITHOUT_WEIGHTS
