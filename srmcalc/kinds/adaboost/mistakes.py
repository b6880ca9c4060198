"""The named mistakes in AdaBoost."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from srmcalc.kinds.adaboost.run import (
    ERROR,
    OUTPUT,
    REWEIGHTED,
    VOTE,
    WEIGHTS,
    AdaBoostRun,
    Voting,
    is_missed,
    other,
    reweighted,
    vote_rule,
)
from srmcalc.losses import mistakes as in_the_loss
from srmcalc.trees.mistakes import WRONG_SPLIT, worse_splits
from srmcalc.trees.steps import TREE
from srmcalc.trees.wording import rows_in_words
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import fixed_at, times
from srmcalc.working.steps import Changes, Place, Step, StepId

IN_THE_VOTE = Mistakes[Voting]()
IN_A_RUN = Mistakes[AdaBoostRun]()


def variants_in(run: AdaBoostRun) -> list[tuple[str, Variant]]:
    return IN_A_RUN.made_in(run) + (
        [] if run.plan.votes else IN_THE_VOTE.made_in(run.plan.convention)
    )


@IN_THE_VOTE.add("other-vote", "used the other convention for the vote", is_common=True)
def other_vote(convention: Voting) -> Iterator[Variant]:
    yours = other(convention)
    sentence = f"You used `α = {yours.formula}`, as some books do. Here `α = {convention.formula}`."
    yield Variant({VOTE: vote_rule(yours), REWEIGHTED: partial(reweighted, yours)}, sentence)
    yield Variant({VOTE: vote_rule(yours)}, sentence)
    sentence = "You reweighted by the rule for the other vote. {rule}"
    yield Variant(
        {REWEIGHTED: partial(reweighted, yours)}, sentence, {"rule": convention.reweighting}
    )


@IN_THE_VOTE.add("wrong-rows-raised", "raised the weights of the right rows", is_common=True)
def wrong_rows_raised(convention: Voting) -> Iterator[Variant]:
    sentence = (
        "You raised the rows that the stump got right. It is the misclassified ones that gain."
    )
    yield Variant({REWEIGHTED: partial(reweighted, convention, raises_wrong_rows=False)}, sentence)


@IN_THE_VOTE.add("not-normalised", "did not normalise the weights", is_common=True)
def not_normalised(convention: Voting) -> Iterator[Variant]:
    def as_they_stand(at: Place) -> Step:
        return at[REWEIGHTED] if at.stage else at.usual()

    yield Variant({WEIGHTS: as_they_stand}, "You did not divide by `Z`. The weights add up to 1.")


@IN_THE_VOTE.add("vote-upside-down", "took the log of ε/(1 - ε)")
def vote_upside_down(convention: Voting) -> Iterator[Variant]:
    sentence = "You took the log of `ε/(1 - ε)`. A stump that beats chance has a vote above 0."
    yield Variant({VOTE: times(-1)}, sentence)


@IN_THE_VOTE.include(in_the_loss.log_base_10)
def log_base_10(convention: Voting) -> Iterator[Variant]:
    sentence = "You used the base-10 log key. Here log is natural (ln), so `α` is {in_full}."
    yield Variant({VOTE: lambda at: Step(at.usual().floats / np.log(10))}, sentence)


@IN_A_RUN.add("unweighted-error", "counted the misclassified rows alike", is_common=True)
def unweighted_error(run: AdaBoostRun) -> Iterator[Variant]:
    sentence = "You took the share of the rows that are misclassified. Add up their weights."
    yield Variant({ERROR: lambda at: Step(is_missed(at).mean(keepdims=True))}, sentence)


@IN_A_RUN.add("overlooked-row", "left a misclassified row out of the error")
def overlooked_row(run: AdaBoostRun) -> Iterator[Variant]:
    if not (run.plan.is_short and run.plan.data.target):
        return
    y = run.plan.data.target.values
    for one in run.rounds:
        outputs = run.step(OUTPUT, one.number).values
        missed = np.flatnonzero(outputs != y)
        sentence = f"You left out a row. Stump {one.number} misclassifies {{rows}}."
        for row in missed if len(missed) > 1 else ():
            as_if_right = Step(np.where(np.arange(len(y)) == row, -outputs, outputs))
            changes: Changes = {StepId(OUTPUT, one.number): fixed_at(as_if_right)}
            yield Variant(changes, sentence, {"rows": rows_in_words(missed)})


@IN_A_RUN.add("equal-votes", "gave every stump the same vote")
def equal_votes(run: AdaBoostRun) -> Iterator[Variant]:
    if run.plan.is_short and run.voters > 1:
        stages = range(1, run.voters + 1)
        changes: Changes = {StepId(VOTE, stage): fixed_at(Step(np.ones(1))) for stage in stages}
        kept = (StepId(WEIGHTS, stage) for stage in stages if run.plan.data.target)
        held: Changes = {step: fixed_at(run.working[step]) for step in kept}
        yield Variant({**changes, **held}, "You gave each stump one vote. Each has its own `α`.")


IF_WORSE = "You split stump {stage} at {yours}. The least weighted error is at {best}."


@IN_A_RUN.include(WRONG_SPLIT)
def wrong_split(run: AdaBoostRun) -> Iterator[Variant]:
    for one in run.rounds if run.plan.is_short else ():
        yield from worse_splits(run.working, StepId(TREE, one.number), IF_WORSE)
