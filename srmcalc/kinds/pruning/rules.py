"""How a subtree is chosen, how that is told, and the mistakes made in choosing one."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from sympy import Expr

from srmcalc.errors import counted
from srmcalc.maths.measure import Value, as_float
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.writing import NumberStyle
from srmcalc.subjects.askables import LISTED, Askable
from srmcalc.subjects.items import SUBTREE
from srmcalc.working.arithmetic import (
    arithmetic_of,
    difference,
    lowest,
    places_of_least,
    step_of,
    worked_from,
)
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import Formula, copy_of, scaled
from srmcalc.working.showing import result_of
from srmcalc.working.steps import Place, Quantity, Rule, Step, StepId, Working, amount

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


def best_place(errors: Step, sizes: Step) -> int:
    """The index of the subtree with the least error, or of the smallest such subtree."""
    return min(lowest(errors), key=lambda place: sizes.floats[place])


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


_THREE_DIGITS = 5e-3


def askable_size(working: Working, chosen_by: Quantity) -> Askable:

    def why_not(size: Value | str) -> Text:
        errors = dict(zip(working[SIZES].values, working[chosen_by].values, strict=True))
        if size not in errors:
            return "No subtree here has that size."
        (best,) = working[SIZE].values
        error, least = map(NumberStyle().rounded, (errors[size], errors[best]))
        sentence = "There {name} is {figure}, and the least is {least}."
        return say(sentence, name=chosen_by.wording, figure=error, least=least)

    return Askable.of(SIZE, LISTED, alike=(StepId(SIZES),), why_not=why_not)


def what_happens_at(working: Working, alpha: Value | str) -> Text:
    """A sentence that says which cut is made at an α, or else which subtree is best there."""
    assert not isinstance(alpha, str)
    alphas = working[ALPHAS].floats
    for cut, at in zip(_cuts(working), alphas, strict=True):
        if math.isclose(at, as_float(alpha), rel_tol=_THREE_DIGITS):
            return say("At this `α` the best subtree goes from {cut}.", cut=cut)
    size = _sizes_in_turn(working)[sum(alphas < as_float(alpha))]
    return say("The best subtree has {size} both just below and just above this `α`.", size=size)


def _sizes_in_turn(working: Working) -> list[str]:
    """The sizes of the subtrees that are best as α rises, in words."""
    sizes = list(map(_leaves, working[SIZES].values))
    places = working[SEQUENCE].values if SEQUENCE in working.rules else range(len(sizes))
    return [sizes[place] for place in places]


def _cuts(working: Working) -> list[str]:
    return [f"{before} to {after}" for before, after in pairwise(_sizes_in_turn(working))]


def lines_by_size(
    working: Working, step_id: StepId, style: NumberStyle, needed: Sequence[int]
) -> list[Text]:
    """What a solution shows of a step that compares subtrees, each named by its size."""
    quantity, step = step_id.quantity, working[step_id]
    if quantity is SIZE:
        is_shared = list(working[SIZES].values).count(step.values[0]) > 1
        by = next(one for one in working.inputs_of(step_id) if one.quantity is not SIZES)
        which = "the subtree"
        if is_shared:
            which = f"subtree {best_place(working[by], working[SIZES]) + 1},"
        return [f"That is {which} with {_leaves(step.values[0])}."]
    if quantity is LEAST_COST:
        return [say("The least is {cost}.", cost=result_of(step, 0, style))]
    if quantity is SEQUENCE:
        return [f"Their sizes are {', '.join(map(str, working[SIZES].take(step.values).values))}."]
    if quantity is ALPHAS:
        cuts = [f"Cut {number}, from {cut}" for number, cut in enumerate(_cuts(working), 1)]
        sentence = "So the tree first becomes smaller at `α = {alpha}`."
        first = [say(sentence, alpha=style.compact.short(alpha)) for alpha in step.values[:1]]
        return [*_each(cuts, step, style, needed), *([] if needed else first)]
    sizes = list(map(_leaves, working[SIZES].values))
    if len(set(sizes)) < len(sizes):
        sizes = [f"Subtree {number}, {size}" for number, size in enumerate(sizes, 1)]
    return _each(sizes, step, style, needed) if quantity.unit == SUBTREE else []


def _each(names: list[str], step: Step, style: NumberStyle, needed: Sequence[int]) -> list[Text]:
    items = needed or range(len(names))
    return [joined([f"{names[item]}:", result_of(step, item, style)]) for item in items]


def _leaves(size: Expr) -> str:
    return counted(int(size), "leaf", "leaves")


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
