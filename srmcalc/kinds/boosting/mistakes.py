"""The named mistakes in a boosting run. Those in a loss's own steps can be made here too."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import sympy
from msgspec import Struct
from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc.kinds.boosting import leaves, rules
from srmcalc.kinds.boosting.methods import FRIEDMAN
from srmcalc.kinds.boosting.plan import (
    EXPECTED,
    EXPOSURE,
    LEAVES,
    MSE,
    PREDICTIONS,
    RATE,
    SHRUNKEN,
    START,
    TRAINING_LOSS,
    BoostingPlan,
)
from srmcalc.kinds.boosting.run import Run
from srmcalc.losses import mistakes as in_the_loss
from srmcalc.losses.catalogue import QUANTILE, SQUARED
from srmcalc.losses.lookup import with_settings
from srmcalc.losses.record import PROBABILITY, PSEUDO_RESIDUAL, RAW_RESIDUAL, RESPONSE, SCORE
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text
from srmcalc.maths.tree import substitute
from srmcalc.maths.writing import setting
from srmcalc.trees import mistakes as in_any_tree
from srmcalc.trees.mistakes import (
    IGNORED_WEIGHTS,
    MISROUTED_ROW,
    THRESHOLD_SIDE,
    WITHOUT_WEIGHTS,
    WRONG_LEAF,
    with_a_row_misrouted,
    with_the_threshold_misplaced,
)
from srmcalc.trees.steps import (
    GAIN,
    LEAF_OF_NEW_ROW,
    LEAF_OF_ROW,
    THRESHOLD,
    TREE,
    WEIGHT,
    equal_weights,
    misrouted,
)
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import Formula, Given, as_it_was_earlier, fixed_at, scaled, times
from srmcalc.working.steps import Changes, Place, Quantity, Rule, Step, StepId


class BoostingCase(Struct, frozen=True, dict=True):
    run: Run
    asked: list[StepId]

    @property
    def plan(self) -> BoostingPlan:
        return self.run.plan

    @cached_property
    def stages(self) -> range:
        """The rounds in which a mistake that is made only once is looked for."""
        last = max(step.stage for step in self.asked)
        return range(1, last + 1) if self.plan.is_short else range(max(last, 1), last + 1)

    @property
    def fitted_stages(self) -> range:
        return range(0) if self.plan.trees else self.stages

    @property
    def last(self) -> int:
        """How many trees there are by the last step that is asked for."""
        return self.stages.stop - 1

    def with_the_same_trees(self, changes: Changes) -> Changes:
        """Add to these changes that the trees stay fixed, for a mistake in adding them up."""
        steps = (StepId(one, stage) for one in (TREE, LEAVES) for stage in self.fitted_stages)
        return {**{step: fixed_at(self.run.working[step]) for step in steps}, **changes}

    def under(self, plan: BoostingPlan, *quantities: Quantity) -> Changes:
        others = rules.boosting_rules(plan)
        return {quantity: others[quantity] for quantity in quantities}


MISTAKES = Mistakes[BoostingCase]()


def variants_in(run: Run, asked: list[StepId]) -> list[tuple[str, Variant]]:
    """Every variant that can occur in this run. Those in the asked step alone come first."""
    plan = run.plan
    in_a_row = in_the_loss.variants_in(in_the_loss.LossCase(plan.loss, plan.rules.corner))
    stages = dict.fromkeys(step.stage for step in asked if step.quantity.is_by_row)
    found = [(name, _only_at(stage, variant)) for name, variant in in_a_row for stage in stages]
    found += MISTAKES.made_in(BoostingCase(run, asked))
    if plan.is_short and not plan.trees:
        found += [(name, replace(one, is_common=False)) for name, one in in_a_row if one.is_a_habit]
    return found


def _only_at(stage: int, variant: Variant) -> Variant:
    changes = {
        StepId(name, stage) if isinstance(name, Quantity) and not name.is_constant else name: rule
        for name, rule in variant.changes.items()
    }
    return replace(variant, changes=dict(changes.items()))


@MISTAKES.add("ignored-exposure", "ignored the exposure", is_common=True)
def ignored_exposure(case: BoostingCase) -> Iterator[Variant]:
    data = case.plan.data
    if data.exposure and data.target:
        sentence = "You fitted {target} as it stands. Fit its rate per unit of {exposure}."
        weights = Given(data.weight.numbers) if data.weight else equal_weights
        changes: Changes = {
            RESPONSE: Given(data.target.numbers),
            WEIGHT: weights,
            EXPOSURE: equal_weights,
        }
        names = {"target": data.target.name, "exposure": data.exposure.name}
        yield Variant(changes, sentence, names)
        sentence = "You gave the rate. The expected total is the rate times {exposure}."
        yield Variant(
            {EXPECTED: lambda at: Step(at.usual().floats / at[EXPOSURE].floats)}, sentence, names
        )


@MISTAKES.include(IGNORED_WEIGHTS)
def ignored_weights(case: BoostingCase) -> Iterator[Variant]:
    if case.plan.data.weights:
        yield WITHOUT_WEIGHTS


@MISTAKES.add("weighted-twice", "put the weight into the pseudo-residual")
def weighted_twice(case: BoostingCase) -> Iterator[Variant]:
    def weighted(at: Place) -> Step:
        return scaled(at.usual(), at[WEIGHT].values)

    sentence = (
        "You gave `w × r`. Here `r` is for one unit of weight, which enters when it is summed."
    )
    for step in case.asked if case.plan.data.weights else ():
        if step.quantity is PSEUDO_RESIDUAL:
            yield Variant({step: weighted}, sentence)


@MISTAKES.add("no-shrinkage", "left out the shrinkage", is_common=True)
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


@MISTAKES.add("no-update", "left out the last tree")
def no_update(case: BoostingCase) -> Iterator[Variant]:
    sentence = "You used `F` from before tree {last}. Add {rate} times its leaf first."
    slots: dict[str, Text | int] = {"last": case.last, "rate": setting(case.plan.rate)}
    for stage in dict.fromkeys(step.stage for step in case.asked if step.stage):
        skipped: Changes = {StepId(SHRUNKEN, stage): times(0)}
        # Late in a long run an update is too small to see, and that is no fault in an answer.
        is_by_hand = case.plan.is_short
        yield Variant(skipped, sentence, slots | {"last": stage}, skips_the_update=is_by_hand)
    if case.last > 1:
        sentence = "You stopped at the start. Each tree adds {rate} times its leaf."
        yield Variant({SHRUNKEN: times(0)}, sentence, slots)


@MISTAKES.add("prediction-for-residual", "swapped prediction and residual", is_common=True)
def prediction_for_residual(case: BoostingCase) -> Iterator[Variant]:
    if not case.plan.data.target:
        return
    for step in case.asked:
        if step.quantity in (PSEUDO_RESIDUAL, RAW_RESIDUAL):
            sentence = "You gave `F`, which is {wrong}; the question asks for the residual."
            yield Variant({step: lambda at: at[SCORE]}, sentence)
        if step.quantity is SCORE:
            sentence = "You gave the residual, {wrong}; the question asks for `F`."
            yield Variant(
                {step: fixed_at(case.run.working[StepId(PSEUDO_RESIDUAL, step.stage)])}, sentence
            )


@MISTAKES.include(WRONG_LEAF)
def wrong_leaf(case: BoostingCase) -> Iterator[Variant]:
    routed = {LEAF_OF_ROW: case.plan.data, LEAF_OF_NEW_ROW: case.plan.rows.new}
    sentence = in_any_tree.wrong_branch(routed.values())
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


@MISTAKES.include(THRESHOLD_SIDE)
def threshold_side(case: BoostingCase) -> Iterator[Variant]:
    if case.plan.trees and case.plan.is_short:
        yield with_the_threshold_misplaced(TREE)


@MISTAKES.include(MISROUTED_ROW)
def misrouted_row(case: BoostingCase) -> Iterator[Variant]:
    """Count a row in the wrong leaf, only of a tree whose leaves are asked for and can show it."""
    for stage in (stage for stage in case.fitted_stages if StepId(LEAVES, stage) in case.asked):
        if case.plan.is_short:
            tree = StepId(TREE, stage)
            yield from with_a_row_misrouted(tree, case.run.working[tree].values)


@MISTAKES.add("last-tree-only", "added only the last tree")
def last_tree_only(case: BoostingCase) -> Iterator[Variant]:
    if case.last > 1 and (case.plan.is_short or case.plan.trees):
        dropped: Changes = {StepId(SHRUNKEN, stage): times(0) for stage in range(1, case.last)}
        sentence = "You used only the last tree. `F` adds up all of the trees."
        yield Variant(case.with_the_same_trees(dropped), sentence)


@MISTAKES.add("averaged-trees", "averaged the trees")
def averaged_trees(case: BoostingCase) -> Iterator[Variant]:
    if case.last > 1 and (case.plan.is_short or case.plan.trees):
        for rate, words in ((sympy.S.One, "as bagging does"), (case.plan.rate, "and shrank that")):
            sentence = f"You averaged the trees, {words}. Boosting adds them, each times {{rate}}."
            changes = case.with_the_same_trees({RATE: Given((rate / case.last,))})
            yield Variant(changes, sentence, {"rate": setting(case.plan.rate)})


@MISTAKES.add("unshrunk-tree", "left the rate off one tree")
def unshrunk_tree(case: BoostingCase) -> Iterator[Variant]:
    sentence = "You added tree {stage} without shrinkage. Every tree is multiplied by {rate}."
    for stage in case.stages if case.last > 1 else ():
        slots: dict[str, Text | int] = {"stage": stage, "rate": setting(case.plan.rate)}
        yield Variant({StepId(SHRUNKEN, stage): lambda at: at[LEAVES]}, sentence, slots)


@MISTAKES.add("updated-the-mean", "added the tree to p or mu, not to F")
def updated_the_mean(case: BoostingCase) -> Iterator[Variant]:
    def mean(at: Place) -> Step:
        change = at[SHRUNKEN].floats[at[LEAF_OF_ROW].values]
        return Step(at.earlier(at.step_id.quantity).floats + change)

    if (link := case.plan.loss.link) and len(case.plan.data) and case.last:
        sentence = f"You added the tree to `{link.quantity.name}`. Add it to `F`, and then convert."
        yield Variant({StepId(link.quantity, case.last): mean}, sentence)


@MISTAKES.add("wrong-start", "started from the wrong value", is_common=True)
def wrong_start(case: BoostingCase) -> Iterator[Variant]:
    plan, starts = case.plan, [leaves.ZERO]
    if plan.data.target and len(plan.data) > 1:  # One row is only a sample of the training data.
        best = FRIEDMAN.rules_for(plan.loss)
        if not plan.loss.link or plan.rules.start is leaves.ZERO:  # Otherwise it is mean-as-start.
            starts.append(leaves.MEAN)
        starts += [best.start] if best else []
    return (_starting_from(rule, plan) for rule in dict.fromkeys(starts))


@MISTAKES.add("median-start", "started from the median, not the mean")
def median_start(case: BoostingCase) -> Iterator[Variant]:
    if case.plan.init is None and case.plan.rules.start is leaves.MEAN:
        yield _starting_from(leaves.MEDIAN, case.plan)


def _starting_from(rule: leaves.ConstantRule, plan: BoostingPlan) -> Variant:
    other = replace(plan, init=None, rules=plan.rules._replace(start=rule))
    sentence = "You started from {rule}; here `F` starts at {init}."
    return Variant({START: partial(rules.start, other)}, sentence, {"rule": rule.as_a_start})


@MISTAKES.add("mean-as-start", "started from p or the mean, not from its score")
def mean_as_start(case: BoostingCase) -> Iterator[Variant]:
    link = case.plan.loss.link
    if link and case.plan.init is None and case.plan.rules.start is leaves.LINK_OF_MEAN:
        mean = link.quantity.name
        sentence = (
            f"You started from `{mean} = {{wrong}}`. The score is `{link.inverse}`: {{in_full}}."
        )
        yield Variant({START: _of_the_start(link.formula)}, sentence)


@MISTAKES.add("start-log", "took the wrong log for the start")
def start_log(case: BoostingCase) -> Iterator[Variant]:
    link = case.plan.loss.link
    if link and case.plan.init is None and case.plan.rules.start is leaves.LINK_OF_MEAN:
        sentence = "You used the base-10 log key. Here log is natural (ln), so start at {in_full}."
        yield Variant({START: _of_the_start("F/log(10)")}, sentence)
        if link.quantity is PROBABILITY:
            sentence = "Your odds are upside down. They are `p/(1 - p)`, so start at {in_full}."
            yield Variant({START: _of_the_start("-F")}, sentence)
            sentence = "You took the log of `p`. The log of the odds gives {in_full}."
            yield Variant({START: _of_the_start(f"log({link.formula})")}, sentence)


@MISTAKES.add("shrunk-start", "shrank the starting score")
def shrunk_start(case: BoostingCase) -> Iterator[Variant]:
    if case.plan.is_short or case.plan.trees:
        sentence = "You multiplied the starting score by the rate. Only the trees are shrunk."
        yield Variant(case.with_the_same_trees({START: times(case.plan.rate)}), sentence)


@MISTAKES.add("dropped-start", "left the start out of the score")
def dropped_start(case: BoostingCase) -> Iterator[Variant]:
    def without_the_start(at: Place) -> Step:
        return Step(at.usual().floats - at[START].floats)

    steps = (StepId(one, case.last) for one in (SCORE, PREDICTIONS))
    sentence = "You left out the starting score. The trees are added to {init}."
    yield Variant(dict.fromkeys(steps, without_the_start), sentence)


def _of_the_start(formula: str) -> Rule:
    """A rule that applies a formula to the right start, for which the formula writes F."""
    return Formula(substitute(maths(formula), {maths("F"): maths("F_0")}), [START])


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


@MISTAKES.include(in_the_loss.sign_flip)
def sign_flip(case: BoostingCase) -> Iterator[Variant]:
    if not case.plan.trees:
        sentence = "Your tree fits the gradient. It should fit its negative, which gives {leaves}."
        if case.plan.loss.name == SQUARED.name:  # ISLR boosts under it without a word of gradients.
            sentence = "You fitted the last tree to `F - y`. It is fitted to `y - F`."
        for stage in case.stages[-1:]:
            yield Variant(
                {StepId(LEAVES, stage): lambda at: in_the_loss.negated(at.usual())}, sentence
            )


@MISTAKES.add("fitted-y", "fitted the tree to y, not to r")
def fitted_y(case: BoostingCase) -> Iterator[Variant]:
    sentence = "You fitted tree {stage} to `y`. It is fitted to what `F` has still to explain."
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
    sentence = "You fitted tree {stage} to the old residuals. Work them out from the new `F`."
    for stage in (stage for stage in case.fitted_stages if stage > 1):
        steps = (StepId(one, stage - 1) for one in (PSEUDO_RESIDUAL, RAW_RESIDUAL))
        yield Variant(dict.fromkeys(steps, as_it_was_earlier), sentence, {"stage": stage})


@MISTAKES.include(in_any_tree.SWAPPED_LEAVES)
def swapped_leaves(case: BoostingCase) -> Iterator[Variant]:
    return (in_any_tree.from_right_to_left(step) for step in case.asked if step.quantity is LEAVES)


@MISTAKES.include(in_any_tree.WRONG_MSE)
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


@MISTAKES.include(in_any_tree.SUM_FOR_MEAN)
def sum_for_mean(case: BoostingCase) -> Iterator[Variant]:
    plan, sentence = case.plan, in_any_tree.NOT_DIVIDED
    if plan.rules.leaf is leaves.MEAN_PSEUDO_RESIDUAL or (plan.has_unit_hessian and not plan.l2):
        for stage in case.fitted_stages:
            yield Variant(
                {StepId(LEAVES, stage): in_any_tree.summed_in_each_leaf},
                in_any_tree.LEAVES_NOT_DIVIDED,
            )
    means = [step for step in case.asked if step.quantity in (MSE, TRAINING_LOSS)]
    means += [StepId(START)] if plan.rules.start is leaves.MEAN and plan.init is None else []
    for step in means:
        yield Variant({step: times(len(plan.data))}, sentence)


@MISTAKES.include(in_any_tree.GAIN_FOR_IMPURITY)
def gain_for_impurity(case: BoostingCase) -> Iterator[Variant]:
    def before(at: Place) -> Step:
        residuals = at.earlier(PSEUDO_RESIDUAL).floats
        return Step(((residuals - residuals.mean()) ** 2).sum(keepdims=True))

    def after(at: Place) -> Step:
        return Step(before(at).floats - at.usual().floats)

    is_an_rss = case.plan.rules.leaf is leaves.MEAN_PSEUDO_RESIDUAL and not case.plan.data.weights
    for step in (step for step in case.asked if step.quantity is GAIN and is_an_rss):
        for rule, when in ((after, "after"), (before, "before")):
            yield Variant({step: rule}, in_any_tree.RSS_FOR_GAIN, {"when": when})


@MISTAKES.add("shrunken-leaves", "gave the leaves after shrinkage")
def shrunken_leaves(case: BoostingCase) -> Iterator[Variant]:
    sentence = "You applied the shrinkage, which gives {wrong}. Before it, the leaf is {in_full}."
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


@MISTAKES.include(in_the_loss.tau_swapped)
def tau_swapped(case: BoostingCase) -> Iterator[Variant]:
    loss = case.plan.loss
    if loss.name == QUANTILE.name and case.plan.data.target:
        swapped = replace(case.plan, loss=with_settings(loss, 1 - loss.settings[0]))
        sentence = "You took the quantile at `1 - τ`. It is taken at `τ = {tau}`."
        slots = {"tau": setting(loss.settings[0])}
        yield Variant(case.under(swapped, START, LEAVES), sentence, slots)


IF_WORSE = "You split tree {stage} at {yours}, which gains less than {best}."


@MISTAKES.include(in_any_tree.WRONG_SPLIT)
def wrong_split(case: BoostingCase) -> Iterator[Variant]:
    for stage in case.fitted_stages if case.plan.is_short else ():
        yield from in_any_tree.worse_splits(case.run.working, StepId(TREE, stage), IF_WORSE)
