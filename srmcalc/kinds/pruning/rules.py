"""From each subtree's size and training error to its penalised cost, and the best of them."""

from srmcalc.exact.measure import as_float
from srmcalc.kinds.items import SUBTREE
from srmcalc.notation.parser import maths
from srmcalc.notation.sentences import Text, say
from srmcalc.working.arithmetic import arithmetic_of, places_of_least, step_of, worked_from
from srmcalc.working.steps import NOT_NEGATIVE, Place, Quantity, Rule, Step

PENALTY = Quantity("penalty", maths("α"), is_constant=True)
SIZES = Quantity("sizes", "sizes", "the number of leaves", SUBTREE, bounds=NOT_NEGATIVE)
COSTS = Quantity("cost", "cost", "the cost before the penalty", SUBTREE, bounds=NOT_NEGATIVE)
PENALISED = Quantity(
    "penalised_cost",
    "penalised cost",
    "the penalised cost",
    SUBTREE,
    bounds=NOT_NEGATIVE,
    nouns=("penalised cost", "penalized"),
)
LEAST_COST = Quantity(
    "least_cost",
    "least cost",
    "the penalised cost of the best subtree",
    bounds=NOT_NEGATIVE,
    nouns=("least cost", "min", "minimum", "lowest"),
)
SIZE = Quantity(
    "size",
    "size",
    "the number of leaves in the best subtree",
    bounds=NOT_NEGATIVE,
    nouns=("number of leaves", "terminal nodes", "leaf"),
)
FIRST_ALPHA = Quantity(
    "first_alpha",
    maths("α"),
    say("the least `α` at which a smaller subtree is preferred to the largest"),
    bounds=NOT_NEGATIVE,
    nouns=("penalty α",),
)

EQUAL_COSTS = "Of equal costs, the smaller tree is taken."


def penalty_in_words(error: Text) -> Text:
    sentence = "A subtree `T` costs {error} plus `α|T|`, where `|T|` counts its leaves."
    return say(sentence, error=error)


def cost_complexity(error: Text) -> dict[Quantity, Rule]:
    """`error` names what the subtrees cost before the penalty."""

    def penalised(at: Place) -> Step:
        arithmetic = arithmetic_of(at[COSTS], at[SIZES], at[PENALTY])
        (alpha,), *columns = (arithmetic.array(at[one]) for one in (PENALTY, COSTS, SIZES))
        costs = (
            worked_from(arithmetic, "{cost} + {alpha} × {size}", cost=cost, alpha=alpha, size=size)
            for cost, size in zip(*columns, strict=True)
        )
        return step_of(arithmetic, costs, penalty_in_words(error))

    return {
        PENALISED: penalised,
        SIZE: of_the_least(
            SIZES, PENALISED, f"Take the subtree of least penalised cost. {EQUAL_COSTS}"
        ),
        LEAST_COST: of_the_least(PENALISED, PENALISED, "Take the least of the penalised costs."),
        FIRST_ALPHA: _first_alpha,
    }


def best_place(figures: Step, sizes: Step) -> int:
    """That of the least figure; and of several, the smallest tree's."""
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
        "A smaller subtree catches up when `α` reaches the error that it adds, over the leaves "
        "that it saves. Take the least such ratio."
    )
    return step_of(arithmetic, sorted(crossings, key=lambda one: as_float(one.value))[:1], method)
