"""The choice of a subtree in words, for a table of subtrees and for a tree that is pruned."""

import math
from collections.abc import Sequence
from itertools import pairwise

from sympy import Expr

from srmcalc.errors import counted
from srmcalc.kinds.pruning.rules import ALPHAS, LEAST_COST, SEQUENCE, SIZE, SIZES, best_place
from srmcalc.maths.measure import Value, as_float
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.writing import NumberStyle
from srmcalc.subjects.askables import LISTED, Askable
from srmcalc.subjects.items import SUBTREE
from srmcalc.working.showing import result_of
from srmcalc.working.steps import Quantity, Step, StepId, Working

_THREE_FIGURES = 5e-3


def askable_size(working: Working, chosen_by: Quantity) -> Askable:
    """The size of the best subtree, as something to ask for."""

    def why_not(size: Value | str) -> Text:
        figures = dict(zip(working[SIZES].values, working[chosen_by].values, strict=True))
        if size not in figures:
            return "No subtree here has that size."
        (best,) = working[SIZE].values
        figure, least = map(NumberStyle().rounded, (figures[size], figures[best]))
        sentence = "There {name} is {figure}, and the least is {least}."
        return say(sentence, name=chosen_by.wording, figure=figure, least=least)

    return Askable.of(SIZE, LISTED, alike=(StepId(SIZES),), why_not=why_not)


def what_happens_at(working: Working, alpha: Value | str) -> Text:
    """A sentence that says which cut is made at an α, or else which subtree is best there."""
    assert not isinstance(alpha, str)
    alphas = working[ALPHAS].floats
    for cut, at in zip(_cuts(working), alphas, strict=True):
        if math.isclose(at, as_float(alpha), rel_tol=_THREE_FIGURES):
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
        which = (
            f"subtree {best_place(working[by], working[SIZES]) + 1},"
            if is_shared
            else "the subtree"
        )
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
