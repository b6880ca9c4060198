"""Mistakes in adding trees to the score."""

from collections.abc import Iterator

import sympy

from srmcalc.exact.writing import setting
from srmcalc.kinds.boosting.mistakes.situation import BoostingCase
from srmcalc.kinds.boosting.quantities import LEAVES, RATE, SHRUNKEN
from srmcalc.losses.quantities import PSEUDO_RESIDUAL, RAW_RESIDUAL, SCORE
from srmcalc.notation.sentences import Text
from srmcalc.trees.mistakes import (
    MISROUTED_ROW,
    THRESHOLD_SIDE,
    WRONG_LEAF,
    with_a_row_misrouted,
    with_the_threshold_misplaced,
)
from srmcalc.trees.steps import GAIN, LEAF_OF_NEW_ROW, LEAF_OF_ROW, THRESHOLD, TREE, misrouted
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import Given, as_it_was_earlier, fixed_at, times
from srmcalc.working.steps import Changes, Place, Step, StepId

MISTAKES = Mistakes[BoostingCase]()


@MISTAKES.add("no-shrinkage", "left out the rate", is_common=True)
def no_shrinkage(case: BoostingCase) -> Iterator[Variant]:
    sentence = "You added the whole leaf value; each tree adds only {rate} times its leaf."
    yield Variant({RATE: Given((sympy.S.One,))}, sentence, {"rate": setting(case.plan.rate)})


@MISTAKES.add("stopped-early", "stopped a round early")
def stopped_early(case: BoostingCase) -> Iterator[Variant]:
    last = case.last
    if last > 1 and any(step.quantity in (THRESHOLD, GAIN, LEAVES) for step in case.asked):
        changes: Changes = {StepId(one, last): as_it_was_earlier for one in (TREE, LEAVES, GAIN)}
        sentence = "You stopped after round {before}. The question is about round {last}."
        slots = {"before": last - 1, "last": last}
        yield Variant({**changes, StepId(SHRUNKEN, last): times(0)}, sentence, slots)


@MISTAKES.add("no-update", "left out the update")
def no_update(case: BoostingCase) -> Iterator[Variant]:
    sentence = "You used the score from before tree {last}. Add {rate} times its leaf first."
    slots: dict[str, Text | int] = {"last": case.last, "rate": setting(case.plan.rate)}
    for stage in dict.fromkeys(step.stage for step in case.asked if step.stage):
        skipped: Changes = {StepId(SHRUNKEN, stage): times(0)}
        # Late in a long run an update is too small to see, and that is no fault in an answer.
        is_by_hand = case.plan.is_short
        yield Variant(skipped, sentence, slots | {"last": stage}, skips_the_update=is_by_hand)
    if case.last > 1:
        sentence = "You stopped at the starting score. Each tree adds {rate} times its leaf."
        yield Variant({SHRUNKEN: times(0)}, sentence, slots)


@MISTAKES.add("prediction-for-residual", "swapped the score and the residual", is_common=True)
def prediction_for_residual(case: BoostingCase) -> Iterator[Variant]:
    if not case.plan.data.target:
        return
    for step in case.asked:
        if step.quantity in (PSEUDO_RESIDUAL, RAW_RESIDUAL):
            sentence = "You gave the score, {wrong}; the question asks for the residual."
            yield Variant({step: lambda at: at[SCORE]}, sentence)
        if step.quantity is SCORE:
            sentence = "You gave the residual, {wrong}; the question asks for the score."
            yield Variant(
                {step: fixed_at(case.run.working[StepId(PSEUDO_RESIDUAL, step.stage)])}, sentence
            )


@MISTAKES.add(*WRONG_LEAF, is_common=True)
def wrong_leaf(case: BoostingCase) -> Iterator[Variant]:
    sentence = (
        "You took the wrong branch {place}. A row takes the yes side only if the test is true, and "
        "at the threshold itself < and > are false."
    )
    routed = {LEAF_OF_ROW: case.plan.data, LEAF_OF_NEW_ROW: case.plan.rows.new}
    rows = {quantity: data for quantity, data in routed.items() if data}
    for stage in case.stages:
        for fork, _ in case.run.rounds[stage - 1].tree.nodes():
            if fork.split and case.plan.is_short:
                changes = {
                    StepId(one, stage): misrouted(data, fork.split) for one, data in rows.items()
                }
                place = f"at {fork.split.text()} in tree {stage}"
                yield Variant(dict(changes.items()), sentence, {"place": place})
    if case.plan.trees[1:]:
        everywhere = {one: misrouted(data, None) for one, data in rows.items()}
        yield Variant(dict(everywhere.items()), sentence, {"place": "in every tree"})


@MISTAKES.add(*THRESHOLD_SIDE, is_common=True)
def threshold_side(case: BoostingCase) -> Iterator[Variant]:
    if case.plan.trees and case.plan.is_short:
        yield with_the_threshold_misplaced(TREE)


@MISTAKES.add(*MISROUTED_ROW)
def misrouted_row(case: BoostingCase) -> Iterator[Variant]:
    """It is looked for only in a tree whose leaves are asked for, and so can show it."""
    for stage in (stage for stage in case.fitted_stages if StepId(LEAVES, stage) in case.asked):
        if case.plan.is_short:
            tree = StepId(TREE, stage)
            yield from with_a_row_misrouted(tree, case.run.working[tree].values)


@MISTAKES.add("last-tree-only", "added only the last tree")
def last_tree_only(case: BoostingCase) -> Iterator[Variant]:
    if case.last > 1 and (case.plan.is_short or case.plan.trees):
        dropped: Changes = {StepId(SHRUNKEN, stage): times(0) for stage in range(1, case.last)}
        sentence = "You used only the last tree. The score adds up all {count} of them."
        yield Variant(case.with_the_same_trees(dropped), sentence, {"count": case.last})


@MISTAKES.add("averaged-trees", "averaged the trees")
def averaged_trees(case: BoostingCase) -> Iterator[Variant]:
    if case.last > 1 and (case.plan.is_short or case.plan.trees):
        sentence = "You averaged the trees, as bagging does. Boosting adds them, each times {rate}."
        for rate in (case.plan.rate, sympy.S.One):
            changes = case.with_the_same_trees({RATE: Given((rate / case.last,))})
            yield Variant(changes, sentence, {"rate": setting(case.plan.rate)})


@MISTAKES.add("unshrunk-tree", "left the rate off one tree")
def unshrunk_tree(case: BoostingCase) -> Iterator[Variant]:
    sentence = "You added tree {stage} whole. Every tree is multiplied by the rate, {rate}."
    for stage in case.stages if case.last > 1 else ():
        slots: dict[str, Text | int] = {"stage": stage, "rate": setting(case.plan.rate)}
        yield Variant({StepId(SHRUNKEN, stage): lambda at: at[LEAVES]}, sentence, slots)


@MISTAKES.add("updated-the-mean", "added the tree to p or mu, not to F")
def updated_the_mean(case: BoostingCase) -> Iterator[Variant]:
    def mean(at: Place) -> Step:
        change = at[SHRUNKEN].floats[at[LEAF_OF_ROW].values]
        return Step(at.earlier(at.step_id.quantity).floats + change)

    if (link := case.plan.loss.link) and len(case.plan.data) and case.last:
        sentence = f"You added the tree to `{link.quantity.key}`. Add it to `F`, and then convert."
        yield Variant({StepId(link.quantity, case.last): mean}, sentence)
