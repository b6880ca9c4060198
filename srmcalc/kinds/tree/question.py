"""What a student is told about a tree."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count

from srmcalc.data.wording import further_rows, in_a_question
from srmcalc.kinds.impurity.rules import NODE, QUANTITIES_OF
from srmcalc.kinds.pruning.rules import ALPHAS, CV_ERROR, EQUAL_COSTS, SIZE
from srmcalc.kinds.tree.plan import AS_A_TREE, AS_R_PRINTS_IT, TreePlan
from srmcalc.kinds.tree.printout import printout
from srmcalc.kinds.tree.quantities import FOLD_ERRORS, LINKS, REGIONS
from srmcalc.kinds.tree.resampling import POOLING, REGROWING
from srmcalc.kinds.tree.responses import Classes
from srmcalc.kinds.tree.rules import (
    growing_rule,
    has_named_leaves,
    has_tied_classes,
    has_tied_splits,
)
from srmcalc.kinds.tree.wording import Wording
from srmcalc.maths.sentences import Text, convention, joined, say
from srmcalc.maths.writing import setting
from srmcalc.subjects.askables import Asked
from srmcalc.subjects.items import SUBTREE
from srmcalc.trees.impurity import entropy
from srmcalc.trees.partitions import boundaries_in_words, splits_of
from srmcalc.trees.steps import LEAF_OF_ROW, depends_on_thresholds
from srmcalc.trees.thresholds import MIDPOINT
from srmcalc.trees.tree import Split
from srmcalc.trees.wording import TIED_SPLITS, given_trees, rows_in_words
from srmcalc.working.document import Block, Table
from srmcalc.working.steps import LEAF, Quantity


def facts(
    wording: Wording, needed: Collection[Quantity], asked: Sequence[Asked]
) -> Iterator[Block]:
    plan = wording.plan
    if plan.shown_as == AS_R_PRINTS_IT:
        yield from ("R prints this for a fitted tree.", printout(plan, wording.working))
    shows_data = len(plan.data) and (plan.shown_as != AS_R_PRINTS_IT or LEAF_OF_ROW in needed)
    has_figures = plan.trees and plan.shown_as != AS_R_PRINTS_IT
    if shows_data:
        with_a_tree = has_figures and not plan.is_bagged
        yield f"You are given these data{f', and a {plan.shown_as}' if with_a_tree else ''}."
        yield in_a_question(plan.data)
    yield from plan.data.recodings
    if plan.samples:
        samples = (", ".join(str(row + 1) for row in rows) for rows in plan.samples)
        yield "A tree is grown on each of these bootstrap samples, and the trees are bagged."
        yield Table(
            ["tree", "rows in its sample"], list(zip(map(str, count(1)), samples, strict=False))
        )
    elif plan.is_bagged:
        yield f"You are given the {len(plan.trees)} trees of a bagged model."
    elif not len(plan.data):
        yield f"You are given this {plan.shown_as}."
    if has_figures:
        yield given_trees(list(map(wording.as_given, plan.stages)))
    if sentences := list(_conventions(wording, needed, asked)):
        yield joined(sentences)
    yield from further_rows(plan.rows.new, plan.rows.test)


def _conventions(
    wording: Wording, needed: Collection[Quantity], asked: Sequence[Asked]
) -> Iterator[Text]:
    plan, response = wording.plan, wording.plan.response
    quantities = [one.quantity for one in asked]
    if plan.data.weight:
        yield f"Each row counts {plan.data.weight.name} times."
    if not plan.trees:
        yield growing_rule(plan)
        has_numbers = not all(column.levels for column in plan.data.features.values())
        is_placed = (
            not {REGIONS, FOLD_ERRORS}.isdisjoint(needed)
            or plan.samples
            or depends_on_thresholds(wording.working, (one.step for one in asked))
        )
        yield from [convention("thresholds", MIDPOINT.method)] if has_numbers and is_placed else []
        yield from [TIED_SPLITS] if has_tied_splits(plan, wording.working) else []
    if plan.shown_as != AS_A_TREE and (splits := _in_doubt(plan, REGIONS in needed)):
        figure = "R's output" if plan.shown_as == AS_R_PRINTS_IT else "a partition"
        yield from boundaries_in_words(splits, figure)
    if any(one in QUANTITIES_OF["entropy"] for one in needed):
        yield convention("entropy", entropy(plan.base).convention)
    if isinstance(response, Classes) and has_tied_classes(plan, wording.working):
        yield response.tie_rule
    if LINKS in needed:
        yield say(
            "The tree is pruned by the weakest link, with {cost} as a subtree's error.",
            cost=response.cost,
        )
    if FOLD_ERRORS in needed:
        folds = (f"fold {n} holds {rows_in_words(own)}" for n, own in enumerate(plan.folds, 1))
        yield joined([f"In cross-validation, {'; '.join(folds)}.", REGROWING])
    if CV_ERROR in needed:
        yield POOLING
    if LINKS in needed and plan.alpha is not None:
        yield say("The penalty is `α = {alpha}` a leaf.", alpha=setting(plan.alpha))
        yield from [convention("tied subtrees", EQUAL_COSTS)] if SIZE in needed else []
    if any(one.unit == SUBTREE or one is ALPHAS for one in quantities):
        yield "Subtrees and cuts are counted from the whole tree."
    has_names = plan.data.target or (REGIONS in quantities and has_named_leaves(wording.working))
    is_named = plan.trees and len(asked) == 1 and has_names
    if any(one.unit in (LEAF, NODE) for one in quantities) and not is_named:
        yield convention("order of regions", _order_of_leaves(plan))


def _in_doubt(plan: TreePlan, asks_for_regions: bool) -> list[Split]:
    """The splits for which it matters on which side the threshold itself lies."""
    splits = [one for given in plan.trees for one in splits_of(given.tree) if not one.levels]
    return [
        split
        for split in splits
        if asks_for_regions
        or any(split.cut in data.features[split.feature].values for data in plan.rows if data)
    ]


def _order_of_leaves(plan: TreePlan) -> str:
    if plan.trees:
        return "Leaves are counted with each test's yes side first."
    order = "In a tree that you grow, lower values go left, and R1, R2, … count from the left."
    if not any(column.levels for column in plan.data.features.values()):
        return order
    first = (
        "is purest in the node's commonest class"
        if isinstance(plan.response, Classes)
        else "has the lowest mean"
    )
    return f"{order} Of two groups of levels, the first holds the level that {first}."
