"""The named mistakes in choosing a subtree."""

from collections.abc import Callable, Iterator

import numpy as np

from srmcalc.kinds.pruning.rules import (
    ALPHAS,
    COSTS,
    FIRST_ALPHA,
    LEAST_COST,
    PENALISED,
    PENALTY,
    SEQUENCE,
    SIZE,
    SIZES,
    best_place,
    of_the_least,
)
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import copy_of, scaled
from srmcalc.working.steps import Place, Quantity, Rule, Step

# The situation is the quantity by which the best subtree is chosen.
MISTAKES = Mistakes[Quantity]()


def _penalising(count: Callable[[np.ndarray], np.ndarray]) -> Rule:
    return lambda at: Step(at[COSTS].floats + at[PENALTY].floats * count(at[SIZES].floats))


@MISTAKES.add("splits-for-leaves", "counted splits or nodes for |T|", is_common=True)
def splits_for_leaves(chosen_by: Quantity) -> Iterator[Variant]:
    sentence = "You counted the splits. `|T|` is the number of leaves, which is one more."
    yield Variant({PENALISED: _penalising(lambda leaves: leaves - 1)}, sentence)
    sentence = "You counted every node. `|T|` counts only the leaves."
    yield Variant({PENALISED: _penalising(lambda leaves: 2 * leaves - 1)}, sentence)


@MISTAKES.add("penalty-once", "added α once, not for each leaf")
def penalty_once(chosen_by: Quantity) -> Iterator[Variant]:
    sentence = "You added `α` once. The penalty is `α|T|`, which is `α` for each leaf."
    yield Variant({PENALISED: _penalising(np.ones_like)}, sentence)


@MISTAKES.add("larger-of-equals", "took the larger of two equally good subtrees", is_common=True)
def larger_of_equals(chosen_by: Quantity) -> Iterator[Variant]:
    def largest(at: Place) -> Step:
        return Step(at[SIZES].floats[[best_place(at[chosen_by], scaled(at[SIZES], [-1]))]])

    yield Variant({SIZE: largest}, "You took a subtree that ties with a smaller. The smaller wins.")


@MISTAKES.add("no-penalty", "went by the training error alone", is_common=True)
def no_penalty(chosen_by: Quantity) -> Iterator[Variant]:
    if chosen_by is PENALISED:
        sentence = "You used the training error alone, without the penalty `α|T|`."
        yield Variant({PENALISED: copy_of(COSTS)}, sentence)
        sentence = "You gave the best subtree's training error. Add `α|T|`."
        yield Variant({LEAST_COST: of_the_least(COSTS, PENALISED)}, sentence)
    else:
        sentence = "You went by the training error alone, which always favours the largest tree."
        yield Variant({SIZE: of_the_least(SIZES, COSTS)}, sentence)


@MISTAKES.add("largest-cost", "took the subtree that costs most")
def largest_cost(chosen_by: Quantity) -> Iterator[Variant]:
    def of_the_greatest(wanted: Quantity) -> Rule:
        return lambda at: Step(at[wanted].floats[[at[chosen_by].floats.argmax()]])

    changes = {SIZE: of_the_greatest(SIZES), LEAST_COST: of_the_greatest(PENALISED)}
    sentence = "You took the subtree that scores highest. The best one has the lowest score."
    yield Variant(dict(changes.items()), sentence)


@MISTAKES.add("alpha-per-leaf", "did not divide by the leaves that are saved")
def alpha_per_leaf(chosen_by: Quantity) -> Iterator[Variant]:
    def rise(at: Place) -> Step:
        costs = np.sort(at[COSTS].floats)
        return Step(costs[1:2] - costs[:1])

    sentence = "You gave the rise in the error. Divide it by the number of leaves that are saved."
    yield Variant({FIRST_ALPHA: rise}, sentence)

    def rises(at: Place) -> Step:
        is_a_table = SEQUENCE in at.working.rules
        return Step(np.diff(at[COSTS].floats[at[SEQUENCE].values if is_a_table else slice(None)]))

    yield Variant({ALPHAS: rises}, sentence)
