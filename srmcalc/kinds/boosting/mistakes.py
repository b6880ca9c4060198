"""The named mistakes in a boosting run. Those in a loss's own steps can be made here too."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import sympy

from srmcalc.boosting import leaves, rules
from srmcalc.boosting.methods import FRIEDMAN
from srmcalc.boosting.plan import Plan
from srmcalc.boosting.quantities import LEAF_OF_NEW_ROW, LEAF_OF_ROW, LEAVES, RATE, START, TREE
from srmcalc.boosting.run import Run
from srmcalc.data.dataset import Dataset
from srmcalc.exact.writing import setting
from srmcalc.losses import mistakes as in_the_loss
from srmcalc.losses.quantities import PSEUDO_RESIDUAL, RAW_RESIDUAL, SCORE
from srmcalc.trees.tree import Split, leaf_of_each_row
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import Given
from srmcalc.working.steps import Place, Quantity, Rule, Step, StepId


@dataclass(frozen=True)
class Situation:
    run: Run
    asked: list[StepId]

    @property
    def plan(self) -> Plan:
        return self.run.plan

    @property
    def stages(self) -> range:
        """Those at which a slip in one round alone is looked for."""
        last = max(step.stage for step in self.asked)
        return range(1, last + 1) if self.plan.is_short else range(max(last, 1), last + 1)


MISTAKES = Mistakes[Situation]()


def variants_in(run: Run, asked: list[StepId]) -> list[tuple[str, Variant]]:
    """The simplest explanations come first: a slip in the step asked for, and in no other."""
    plan = run.plan
    in_a_row = in_the_loss.variants_in(in_the_loss.Situation(plan.loss, plan.rules.corner))
    stages = dict.fromkeys(step.stage for step in asked if step.quantity.is_by_row)
    found = [(name, _only_at(stage, variant)) for name, variant in in_a_row for stage in stages]
    found += MISTAKES.made_in(Situation(run, asked))
    if plan.is_short and not plan.trees:
        found += [(name, variant) for name, variant in in_a_row if variant.is_a_habit]
    return found


def _only_at(stage: int, variant: Variant) -> Variant:
    changes = {
        StepId(key, stage) if isinstance(key, Quantity) and not key.is_constant else key: rule
        for key, rule in variant.changes.items()
    }
    return replace(variant, changes=dict(changes.items()))


@MISTAKES.add("no-shrinkage", "left out the rate")
def no_shrinkage(case: Situation) -> Iterator[Variant]:
    sentence = "You added the whole leaf value; each tree adds only {rate} times its leaf."
    yield Variant({RATE: Given((sympy.S.One,))}, sentence, {"rate": setting(case.plan.rate)})


@MISTAKES.add("wrong-start", "started from the wrong score")
def wrong_start(case: Situation) -> Iterator[Variant]:
    plan, starts = case.plan, [leaves.ZERO]
    if plan.data.target:
        best = FRIEDMAN.rules_for(plan.loss)
        starts += [leaves.MEAN, *([best.start] if best else [])]
    for rule in dict.fromkeys(starts):
        other = replace(plan, init=None, rules=plan.rules._replace(start=rule))
        sentence = "You started from {rule}; here every score starts at {init}."
        yield Variant({START: partial(rules.start, other)}, sentence, {"rule": rule.as_a_start})


@MISTAKES.add("mean-leaf", "averaged a leaf that is not a mean")
def mean_leaf(case: Situation) -> Iterator[Variant]:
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


@MISTAKES.add(in_the_loss.sign_flip.id, in_the_loss.sign_flip.summary)
def sign_flip(case: Situation) -> Iterator[Variant]:
    if not case.plan.trees:
        sentence = "Your tree fits the gradient. It should fit its negative, which gives {leaves}."
        for stage in case.stages[-1:]:
            yield Variant(
                {StepId(LEAVES, stage): lambda at: in_the_loss.negated(at.usual())}, sentence
            )


@MISTAKES.add("prediction-for-residual", "swapped the score and the residual")
def prediction_for_residual(case: Situation) -> Iterator[Variant]:
    if not case.plan.data.target:
        return
    for step in case.asked:
        if step.quantity in (PSEUDO_RESIDUAL, RAW_RESIDUAL):
            sentence = "You gave the score, {wrong}; the question asks for the residual."
            yield Variant({step: lambda at: at[SCORE]}, sentence)
        if step.quantity is SCORE:
            sentence = "You gave the residual, {wrong}; the question asks for the score."
            yield Variant(
                {step: _constantly(case.run.working[StepId(PSEUDO_RESIDUAL, step.stage)])}, sentence
            )


@MISTAKES.add("wrong-leaf", "followed the other branch")
def wrong_leaf(case: Situation) -> Iterator[Variant]:
    sentence = "You took the wrong branch {place}: a row that passes a test takes the yes side."
    routed = {LEAF_OF_ROW: case.plan.data, LEAF_OF_NEW_ROW: case.plan.new_rows}
    rows = {quantity: data for quantity, data in routed.items() if data}
    for stage in case.stages:
        for fork, _ in case.run.rounds[stage - 1].tree.nodes():
            if fork.split and case.plan.is_short:
                changes = {
                    StepId(one, stage): _misrouted(data, fork.split) for one, data in rows.items()
                }
                place = f"at {fork.split.text()} in tree {stage}"
                yield Variant(dict(changes.items()), sentence, {"place": place})
    if case.plan.trees[1:]:
        everywhere = {one: _misrouted(data, None) for one, data in rows.items()}
        yield Variant(dict(everywhere.items()), sentence, {"place": "in every tree"})


def _misrouted(data: Dataset, split: Split | None) -> Rule:
    """With this test read backwards, or else the tree's first."""

    def leaf_of_row(at: Place) -> Step:
        tree = at[TREE].values.tree
        fork = next((node for node, _ in tree.nodes() if node.split == split), tree)
        return Step(leaf_of_each_row(tree.route(data, misread=fork)))

    return leaf_of_row


def _constantly(step: Step) -> Rule:
    return lambda at: step
