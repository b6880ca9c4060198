"""Mistakes in the starting score."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from srmcalc.kinds.boosting import leaves, rules
from srmcalc.kinds.boosting.methods import FRIEDMAN
from srmcalc.kinds.boosting.mistakes.situation import BoostingCase
from srmcalc.kinds.boosting.quantities import PREDICTIONS, START
from srmcalc.losses.quantities import PROBABILITY, SCORE
from srmcalc.notation.parser import maths
from srmcalc.notation.tree import substitute
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import Formula, times
from srmcalc.working.steps import Place, Rule, Step, StepId

MISTAKES = Mistakes[BoostingCase]()


@MISTAKES.add("wrong-start", "started from the wrong score", is_common=True)
def wrong_start(case: BoostingCase) -> Iterator[Variant]:
    plan, starts = case.plan, [leaves.ZERO]
    if plan.data.target:
        best = FRIEDMAN.rules_for(plan.loss)
        if not plan.loss.link or plan.rules.start is leaves.ZERO:  # Otherwise it is mean-as-start.
            starts.append(leaves.MEAN)
        starts += [best.start] if best else []
    for rule in dict.fromkeys(starts):
        other = replace(plan, init=None, rules=plan.rules._replace(start=rule))
        sentence = "You started from {rule}; here every score starts at {init}."
        yield Variant({START: partial(rules.start, other)}, sentence, {"rule": rule.as_a_start})


@MISTAKES.add("mean-as-start", "started from p or the mean, not from its score")
def mean_as_start(case: BoostingCase) -> Iterator[Variant]:
    link = case.plan.loss.link
    if link and case.plan.init is None and case.plan.rules.start is leaves.LINK_OF_MEAN:
        mean = link.quantity.key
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
    """A formula in F, which stands for the right start."""
    return Formula(substitute(maths(formula), {maths("F"): maths("F_0")}), [START])
