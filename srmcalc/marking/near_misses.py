"""Wrong values that no named mistake gives, but that are other values of the same working."""

from collections.abc import Iterator
from typing import NamedTuple

from srmcalc.marking.keys import Key
from srmcalc.maths.measure import Value
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.working.steps import LEAF, StepId

_MOST_VALUES = 12  # A step with more is not worked by hand.


class NearMiss(NamedTuple):
    value: Value | str
    sentence: Text


def near_misses(key: Key) -> Iterator[NearMiss]:
    """The values of other rows, and those at which a student might stop on the way."""
    working = key.problem.subject.working
    for step_id in key.asked.askable.alike:
        yield from _values_of(key, step_id)
    if isinstance(key.value, str) or not working.keeps_every_stage:
        return
    for step_id in working.leading_to([key.asked.step])[:-1]:
        if step_id.quantity.unit == LEAF or not working[step_id].is_given:
            yield from _values_of(key, step_id)


def _values_of(key: Key, step_id: StepId) -> Iterator[NearMiss]:
    """The values of a step that can be asked for, each with a sentence that says what it is."""
    subject, quantity = key.problem.subject, step_id.quantity
    askable = subject.askables.for_step(step_id)
    if not askable or askable.step != step_id:
        return
    values = subject.working[step_id].values
    noun = "value" if askable.noun == quantity.unit else quantity.in_full or askable.noun
    for item, value in enumerate(values if len(values) <= _MOST_VALUES else ()):
        if value is None or isinstance(value, str) != isinstance(key.value, str):
            continue
        what = askable.wording
        if len(values) > 1:
            place = subject.items_of(step_id).in_a_sentence(item)
            what = joined([f"the {noun} of {place}", askable.when])
        yield NearMiss(value, say("This is {what}.", what=what))
