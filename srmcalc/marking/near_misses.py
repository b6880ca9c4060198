"""Wrong values that no named mistake gives, but that a solution can still account for."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from srmcalc.kinds.registry import summary_of
from srmcalc.marking.diagnosis import value_in
from srmcalc.marking.keys import Key
from srmcalc.maths.measure import Value, as_float
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.tree import Maths, Negative, Slot, Sum, negative, substitute, subtrees
from srmcalc.working.arithmetic import DECIMALS
from srmcalc.working.showing import the_sum
from srmcalc.working.steps import LEAF, StepId, Worked

_MOST_VALUES = 12  # A step with more is not worked by hand.
_MOST_MISTAKES_PAIRED = 6


class NearMiss(NamedTuple):
    value: Value | str
    sentence: Text


def near_misses(key: Key) -> Iterator[NearMiss]:
    """Values that a student could arrive at in place of the key, the likeliest first."""
    subject = key.problem.subject
    for step_id in key.asked.askable.alike:
        yield from _values_of(key, step_id)
    if isinstance(key.value, str) or not subject.working.keeps_every_stage:
        return
    for step_id in subject.working.leading_to([key.asked.step])[:-1]:
        if step_id.quantity.unit == LEAF or not subject.working[step_id].is_given:
            yield from _values_of(key, step_id)
    yield from _slips_in_the_last_sum(key)
    yield from _pairs_of_mistakes(key)


def _values_of(key: Key, step_id: StepId) -> Iterator[NearMiss]:
    """The values of another step, or of other rows, each with a sentence that says what it is."""
    subject = key.problem.subject
    if not (askable := subject.askables.for_step(step_id)) or askable.step != step_id:
        return
    values = subject.working[step_id].values
    for item, value in enumerate(values if len(values) <= _MOST_VALUES else ()):
        if value is None or isinstance(value, str) != isinstance(key.value, str):
            continue
        what = askable.wording
        if len(values) > 1:
            noun = "value" if askable.noun == step_id.quantity.unit else askable.noun
            place = subject.items_of(step_id).in_a_sentence(item)
            what = joined([f"the {noun} of {place}", askable.when])
        yield NearMiss(value, say("This is {what}.", what=what))


def _slips_in_the_last_sum(key: Key) -> Iterator[NearMiss]:
    """The last line of the working with a term left out, or with a term added for subtracted."""
    subject = key.problem.subject
    if not (worked := subject.working[key.asked.step].worked(key.asked.item)):
        return
    total = next((part for part in subtrees(worked.formula) if isinstance(part, Sum)), None)
    if not total or total in worked.inputs:
        return
    for terms, fault in _with_one_slip(total):
        mistaken = worked._replace(formula=substitute(worked.formula, {total: terms}))
        if math.isfinite(value := _value_of(mistaken)):
            sum_shown = the_sum(mistaken, subject.style)
            yield NearMiss(value, say("This is {x}, which {fault}.", x=sum_shown, fault=fault))


def _with_one_slip(total: Sum) -> Iterator[tuple[Sum, str]]:
    """A long sum without each of its terms in turn, or a sum of two with its sign changed."""
    terms = total.parts
    if len(terms) > 2:
        for place in range(len(terms)):
            yield Sum((*terms[:place], *terms[place + 1 :])), "leaves out a term"
    elif len(terms) == 2:
        first, second = terms
        opposite = second.parts[0] if isinstance(second, Negative) else negative(second)
        yield Sum((first, opposite)), "has a wrong sign"


def _value_of(worked: Worked) -> float:
    names = {f"x{place}": as_float(value) for place, value in enumerate(worked.inputs.values())}
    slots: dict[Maths, Maths] = dict(zip(worked.inputs, map(Slot, names), strict=True))
    return DECIMALS.evaluate(substitute(worked.formula, slots), **names)


def _pairs_of_mistakes(key: Key) -> Iterator[NearMiss]:
    likeliest = sorted(key.slips, key=lambda slip: slip.variant.is_rare)[:_MOST_MISTAKES_PAIRED]
    for one, other in combinations(likeliest, 2):
        if not one.variant.changes.keys().isdisjoint(other.variant.changes):
            continue  # Two changes to one step would be two ways of doing it, and not both at once.
        working = key.diagnosis.changed(one.variant).but(other.variant.changes)
        if (value := value_in(working, key.asked.step, key.asked.item)) is not None:
            first, second = summary_of(one.mistake), summary_of(other.mistake)
            both = f"you {first}, and you {second}"
            if one.mistake == other.mistake:
                both = f"you {first} in two places"
            yield NearMiss(value, f"Two mistakes give this: {both}.")
