"""The rules by which a subtree is chosen: by its penalised cost, or by its held-out error."""

from itertools import pairwise

import numpy as np

from srmcalc.maths.measure import Value, as_float
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, say
from srmcalc.subjects.items import SUBTREE
from srmcalc.working.arithmetic import (
    arithmetic_of,
    difference,
    places_of_least,
    step_of,
    worked_from,
)
from srmcalc.working.rules import Formula
from srmcalc.working.steps import Place, Quantity, Rule, Step, amount

PENALTY = Quantity("penalty", maths("α"), is_constant=True)
SIZES = amount("sizes", "sizes", "the number of leaves", SUBTREE)
COSTS = amount("cost", "cost", "the cost before the penalty", SUBTREE, in_full="training error")
PENALISED = amount(
    "penalised_cost",
    "penalised cost",
    "the penalised cost",
    SUBTREE,
    nouns=("penalised cost", "penalized"),
)
LEAST_COST = amount(
    "least_cost",
    "least cost",
    "the penalised cost of the best subtree",
    nouns=("least cost", "min", "minimum", "lowest"),
)
SIZE = amount(
    "size",
    "size",
    "the number of leaves in the best subtree",
    nouns=("number of leaves", "terminal nodes", "leaf"),
)
FIRST_ALPHA = amount(
    "first_alpha",
    maths("α"),
    say("the least `α` at which a smaller subtree is preferred to the largest"),
    nouns=("penalty α",),
)

ALPHAS = amount(
    "alpha", maths("α"), say("the `α` at which the tree is cut back"), "cut", nouns=("penalty α",)
)
SEQUENCE = Quantity("sequence", "sequence")  # The places of the subtrees that some α chooses.

EQUAL_COSTS = "If two subtrees cost the same, the smaller is taken."


def penalty_in_words(error: Text) -> Text:
    sentence = "A subtree `T` costs {error} plus `α|T|`, where `|T|` counts its leaves."
    return say(sentence, error=error)


def cost_complexity(error: Text) -> dict[Quantity, Rule]:
    """The rules of cost-complexity pruning. `error` names the cost before the penalty."""

    penalised = Formula(
        "{cost} + {alpha} × {size}",
        method=penalty_in_words(error),
        cost=COSTS,
        alpha=PENALTY,
        size=SIZES,
    )
    return {
        PENALISED: penalised,
        SIZE: of_the_least(
            SIZES, PENALISED, "Take the subtree of least penalised cost, or the smaller if two tie."
        ),
        LEAST_COST: of_the_least(PENALISED, PENALISED, "Take the least of the penalised costs."),
        FIRST_ALPHA: _first_alpha,
    }


def best_place(figures: Step, sizes: Step) -> int:
    """The index of the least figure; or of several, that of the smallest tree."""
    arithmetic = arithmetic_of(figures)
    places = places_of_least(arithmetic, arithmetic.array(figures))
    return min(places, key=lambda place: sizes.floats[place])


def of_the_least(wanted: Quantity, by: Quantity, method: str = "") -> Rule:
    def rule(at: Place) -> Step:
        place = best_place(at[by], at[SIZES])
        return Step(at[wanted].values[place : place + 1], method)

    return rule


def _first_alpha(at: Place) -> Step:
    arithmetic = arithmetic_of(at[COSTS], at[SIZES])
    subtrees = list(zip(arithmetic.array(at[COSTS]), arithmetic.array(at[SIZES]), strict=True))
    cost, size = min(subtrees, key=lambda subtree: (-subtree[1], as_float(subtree[0])))
    crossings = [
        worked_from(arithmetic, "({c} - {cost})/({size} - {s})", c=c, s=s, cost=cost, size=size)
        for c, s in subtrees
        if s < size
    ]
    method = say(
        "A smaller subtree is preferred once `α` reaches its rise in error, divided by the number "
        "of leaves removed. Take the least of those ratios."
    )
    return step_of(arithmetic, sorted(crossings, key=lambda one: as_float(one.value))[:1], method)


BREAK_EVEN = say(
    "A branch is pruned once `α` reaches the rise in error for each leaf that is removed."
)


def cuts_between(costs: Step, sizes: Step) -> Step:
    """The α at which each subtree of a sequence gives way to the next."""
    arithmetic = arithmetic_of(costs, sizes)
    subtrees = zip(arithmetic.array(costs), arithmetic.array(sizes), strict=True)
    ratios = (
        worked_from(arithmetic, "({c} - {cost})/({size} - {s})", c=c, s=s, cost=cost, size=size)
        for (cost, size), (c, s) in pairwise(subtrees)
    )
    return step_of(arithmetic, ratios, BREAK_EVEN)


def sequence_of_subtrees(at: Place) -> Step:
    """The places of the subtrees that are best at some α, from the largest to the smallest.

    They are the corners of the lower convex hull of error against size. So a subtree is dropped
    if going on from it costs no more for each leaf than coming to it did.
    """
    arithmetic, counts = arithmetic_of(at[COSTS], at[SIZES]), at[SIZES].floats
    costs, sizes = arithmetic.array(at[COSTS]), arithmetic.array(at[SIZES])

    def ratio(larger: int, smaller: int) -> Value:
        return (costs[smaller] - costs[larger]) / (sizes[larger] - sizes[smaller])

    def is_a_corner(before: int, place: int, after: int) -> bool:
        rise = difference(arithmetic, ratio(place, after), ratio(before, place))
        return arithmetic.sign(rise) > 0

    places = [best_place(at[COSTS], at[SIZES])]
    for count in np.unique(counts[counts < counts[places[0]]])[::-1]:
        rivals = np.flatnonzero(counts == count)
        best = int(rivals[places_of_least(arithmetic, costs[rivals])[0]])
        while len(places) > 1 and not is_a_corner(places[-2], places[-1], best):
            places.pop()
        places.append(best)
    method = (
        "From the subtree of least error, go to the smaller one that adds the least error for "
        "each leaf that it saves, and repeat."
    )
    return Step(places, method)


def alphas_of_the_sequence(at: Place) -> Step:
    places = at[SEQUENCE].values
    return cuts_between(at[COSTS].take(places), at[SIZES].take(places))


CV_ERROR = amount("cv_error", "CV error", "the cross-validation error", SUBTREE)

LEAST_CV_ERROR = "Take the subtree of least cross-validation error, or the smaller if two tie."
by_cross_validation = of_the_least(SIZES, CV_ERROR, LEAST_CV_ERROR)
