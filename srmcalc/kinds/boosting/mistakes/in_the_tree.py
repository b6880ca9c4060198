"""Mistakes in fitting a tree: its split, and its leaves' values."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import sympy

from srmcalc.exact.writing import setting
from srmcalc.kinds.boosting import leaves, rules
from srmcalc.kinds.boosting.mistakes.situation import BoostingCase
from srmcalc.kinds.boosting.quantities import LEAVES, MSE, SHRUNKEN, START, TRAINING_LOSS
from srmcalc.losses import mistakes as in_the_loss
from srmcalc.losses.catalogue import QUANTILE
from srmcalc.losses.lookup import with_settings
from srmcalc.losses.quantities import PSEUDO_RESIDUAL, RAW_RESIDUAL, RESPONSE
from srmcalc.trees import mistakes as in_any_tree
from srmcalc.trees.steps import GAIN, LEAF_OF_ROW, TREE
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import as_it_was_earlier, times
from srmcalc.working.steps import Changes, Place, Step, StepId

MISTAKES = Mistakes[BoostingCase]()


@MISTAKES.add("no-lambda", "left out λ", is_common=True)
def no_lambda(case: BoostingCase) -> Iterator[Variant]:
    if case.plan.l2 and not case.plan.trees:
        unpenalised = replace(case.plan, l2=sympy.S.Zero)
        sentence = "You left out `λ = {l2}`, which is added to `H` in every denominator."
        for quantities in ([LEAVES, GAIN], [LEAVES, GAIN, TREE]):
            changes = case.under(unpenalised, *quantities)
            yield Variant(changes, sentence, {"l2": setting(case.plan.l2)})


@MISTAKES.add("mean-leaf", "averaged a leaf that is not a mean", is_common=True)
def mean_leaf(case: BoostingCase) -> Iterator[Variant]:
    plan = case.plan
    if plan.trees or plan.rules.leaf is leaves.MEAN_PSEUDO_RESIDUAL:
        return
    for rule in [leaves.MEAN_PSEUDO_RESIDUAL] + ([] if plan.loss.link else [leaves.MEAN]):
        other = replace(plan, rules=plan.rules._replace(leaf=rule))
        yield Variant(
            {LEAVES: partial(rules.leaves, other)},
            "You took {yours} in the leaf; here a leaf takes {ours}.",
            {"yours": rule.as_a_leaf, "ours": plan.rules.leaf.as_a_leaf},
        )


@MISTAKES.add(in_the_loss.sign_flip.id, in_the_loss.sign_flip.summary, is_common=True)
def sign_flip(case: BoostingCase) -> Iterator[Variant]:
    if not case.plan.trees:
        sentence = "Your tree fits the gradient. It should fit its negative, which gives {leaves}."
        for stage in case.stages[-1:]:
            yield Variant(
                {StepId(LEAVES, stage): lambda at: in_the_loss.negated(at.usual())}, sentence
            )


@MISTAKES.add("fitted-y", "fitted the tree to y, not to r")
def fitted_y(case: BoostingCase) -> Iterator[Variant]:
    sentence = (
        "You fitted tree {stage} to `y`. It is fitted to what the score has still to explain."
    )
    for stage in case.fitted_stages:
        residuals = (StepId(one, stage - 1) for one in (PSEUDO_RESIDUAL, RAW_RESIDUAL))
        changes: Changes = {step: lambda at: at[RESPONSE] for step in residuals}
        yield Variant(changes, sentence, {"stage": stage})
        if case.plan.loss.link:  # The leaf would then be y's mean, not a Newton step.
            means = replace(case.plan, rules=case.plan.rules._replace(leaf=leaves.MEAN))
            averaged: Changes = {StepId(LEAVES, stage): partial(rules.leaves, means)}
            yield Variant({**changes, **averaged}, sentence, {"stage": stage})


@MISTAKES.add("old-residuals", "fitted a tree to the last round's residuals")
def old_residuals(case: BoostingCase) -> Iterator[Variant]:
    sentence = "You fitted tree {stage} to the old residuals. Work them out from the new scores."
    for stage in (stage for stage in case.fitted_stages if stage > 1):
        steps = (StepId(one, stage - 1) for one in (PSEUDO_RESIDUAL, RAW_RESIDUAL))
        yield Variant(dict.fromkeys(steps, as_it_was_earlier), sentence, {"stage": stage})


@MISTAKES.add(*in_any_tree.SWAPPED_LEAVES)
def swapped_leaves(case: BoostingCase) -> Iterator[Variant]:
    return (in_any_tree.from_right_to_left(step) for step in case.asked if step.quantity is LEAVES)


@MISTAKES.add(*in_any_tree.WRONG_MSE)
def wrong_mse(case: BoostingCase) -> Iterator[Variant]:
    rows = len(case.plan.data)
    for step in case.asked:
        if step.quantity is MSE:
            yield in_any_tree.with_the_root_taken(step)
            sentence = "You gave the mean of `(y - F)^2/2`. The mean squared error has no half."
            yield Variant({step: times(sympy.S.Half)}, sentence)
        if step.quantity in (MSE, TRAINING_LOSS) and rows > 1:
            sentence = "You divided by {fewer}. The mean is over all {rows} rows."
            slots = {"fewer": rows - 1, "rows": rows}
            yield Variant({step: times(sympy.Rational(rows, rows - 1))}, sentence, slots)


@MISTAKES.add(*in_any_tree.SUM_FOR_MEAN)
def sum_for_mean(case: BoostingCase) -> Iterator[Variant]:
    plan, sentence = case.plan, in_any_tree.NOT_DIVIDED
    if plan.rules.leaf is leaves.MEAN_PSEUDO_RESIDUAL or (plan.has_unit_hessian and not plan.l2):
        for stage in case.fitted_stages:
            yield Variant({StepId(LEAVES, stage): in_any_tree.summed_in_each_leaf}, sentence)
    means = [step for step in case.asked if step.quantity in (MSE, TRAINING_LOSS)]
    means += [StepId(START)] if plan.rules.start is leaves.MEAN and plan.init is None else []
    for step in means:
        yield Variant({step: times(len(plan.data))}, sentence)


@MISTAKES.add("shrunken-leaves", "gave the leaves after shrinkage")
def shrunken_leaves(case: BoostingCase) -> Iterator[Variant]:
    sentence = "You gave the leaf times the rate, {wrong}. Before shrinkage it is {in_full}."
    for step in case.asked:
        if step.quantity is LEAVES:
            once: Changes = {StepId(SHRUNKEN, step.stage): lambda at: at[LEAVES]}
            yield Variant({step: times(case.plan.rate), **once}, sentence)


@MISTAKES.add("similarity-for-leaf", "gave a leaf's similarity score")
def similarity_for_leaf(case: BoostingCase) -> Iterator[Variant]:
    def similarities(at: Place) -> Step:
        sums = np.bincount(at[LEAF_OF_ROW].values, at.earlier(PSEUDO_RESIDUAL).floats)
        return Step(at.usual().floats * sums)

    sentence = (
        "You gave `G^2/(H + λ)`, which scores a split. The leaf has `G`, not `G^2`: {in_full}."
    )
    for stage in case.fitted_stages[-1:] if case.plan.method.is_second_order else ():
        yield Variant({StepId(LEAVES, stage): similarities}, sentence)


@MISTAKES.add(in_the_loss.tau_swapped.id, in_the_loss.tau_swapped.summary)
def tau_swapped(case: BoostingCase) -> Iterator[Variant]:
    loss = case.plan.loss
    if loss.name == QUANTILE.name and case.plan.data.target:
        swapped = replace(case.plan, loss=with_settings(loss, 1 - loss.settings[0]))
        sentence = "You took the quantile at `1 - τ`. It is taken at `τ = {tau}`."
        slots = {"tau": setting(loss.settings[0])}
        yield Variant(case.under(swapped, START, LEAVES), sentence, slots)


IF_WORSE = "You split tree {stage} at {yours}. The split with the most gain is {best}."


@MISTAKES.add(*in_any_tree.WRONG_SPLIT)
def wrong_split(case: BoostingCase) -> Iterator[Variant]:
    for stage in case.fitted_stages if case.plan.is_short else ():
        yield from in_any_tree.worse_splits(case.run.working, StepId(TREE, stage), IF_WORSE)
