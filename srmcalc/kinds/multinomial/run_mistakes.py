"""The named mistakes in a run with three or more classes. Most are those of any boosting run."""

from dataclasses import replace

from srmcalc.kinds.boosting import leaves
from srmcalc.kinds.boosting import mistakes as in_any_run
from srmcalc.kinds.boosting.plan import LEAVES, START
from srmcalc.kinds.multinomial.mistakes import IN_A_LEAF, in_the_softmax
from srmcalc.kinds.multinomial.run import ClassesPlan, ClassesRun, Start, rules_of
from srmcalc.working.mistakes import Variant
from srmcalc.working.steps import Changes, StepId

_OF_ANY_RUN = in_any_run.MISTAKES.only(
    in_any_run.no_shrinkage,
    in_any_run.ignored_weights,
    in_any_run.no_update,
    in_any_run.last_tree_only,
    in_any_run.unshrunk_tree,
    in_any_run.old_residuals,
    in_any_run.shrunken_leaves,
)


def in_a_run(run: ClassesRun, asked: list[StepId]) -> list[tuple[str, Variant]]:
    plan, whole = run.plan, replace(run.each[0], working=run.working)
    found = _OF_ANY_RUN.made_in(in_any_run.BoostingCase(whole, asked))
    if not plan.each.is_short:
        return found
    if plan.each.rules.leaf.is_newton:
        found += IN_A_LEAF.made_in(_with_leaves(plan, leaves.NEWTON))
        sentence = "You took the mean of `r`. Under this method a leaf takes a Newton step."
        means = Variant(_with_leaves(plan, leaves.MEAN_PSEUDO_RESIDUAL), sentence)
        found.append((in_any_run.mean_leaf.id, means))
    if plan.start is not Start.ZERO:
        from_zero = {START: rules_of(replace(plan, start=Start.ZERO))[START]}
        sentence = f"You started from 0, but each class's score starts at {plan.start.value}."
        found.append((in_any_run.wrong_start.id, Variant(dict(from_zero.items()), sentence)))
    return [*found, *in_the_softmax(len(plan.labels))]


def _with_leaves(plan: ClassesPlan, rule: leaves.ConstantRule) -> Changes:
    each = replace(plan.each, rules=plan.each.rules._replace(leaf=rule))
    return {LEAVES: rules_of(replace(plan, each=each))[LEAVES]}
