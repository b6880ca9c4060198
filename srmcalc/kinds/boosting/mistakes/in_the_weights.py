"""Mistakes with weights and exposure."""

from collections.abc import Iterator

from srmcalc.kinds.boosting.mistakes.situation import BoostingCase
from srmcalc.kinds.boosting.quantities import EXPECTED, EXPOSURE
from srmcalc.losses.quantities import PSEUDO_RESIDUAL, RESPONSE
from srmcalc.trees.mistakes import IGNORED_WEIGHTS, WITHOUT_WEIGHTS
from srmcalc.trees.steps import WEIGHT, equal_weights
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import Given, scaled
from srmcalc.working.steps import Changes, Place, Step

MISTAKES = Mistakes[BoostingCase]()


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


@MISTAKES.add(*IGNORED_WEIGHTS, is_common=True)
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
