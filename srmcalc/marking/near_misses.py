"""Wrong values that no named mistake gives, but that a solution can still account for."""

import math
from collections.abc import Iterator
from itertools import combinations, takewhile
from typing import NamedTuple

from srmcalc.kinds.askables import Askable
from srmcalc.kinds.items import SUBTREE
from srmcalc.kinds.registry import summary_of
from srmcalc.kinds.subject import Subject
from srmcalc.marking.diagnosis import Slip, are_same, value_in
from srmcalc.marking.keys import Key
from srmcalc.marking.slips_in_sums import Columns, WrittenSum
from srmcalc.maths.measure import Value
from srmcalc.maths.sentences import Text, joined, say, slots_in
from srmcalc.working.rules import with_values
from srmcalc.working.steps import LEAF, ROW, Step, StepId, Working

_MOST_VALUES = 12  # A step with more is not worked by hand.
_MOST_MISTAKES_PAIRED = 6
_LISTS = (ROW, LEAF, SUBTREE)  # A number can be copied from the wrong row, leaf or subtree.
_STEPS_BACK = 2  # A slip made further back would be hard to trace to the answer.


class NearMiss(NamedTuple):
    value: Value | str
    sentence: Text
    is_far_fetched: bool = False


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
    for step_id in _earlier_sums(key):
        yield from _slips_carried_from(key, step_id)
    yield from _pairs_of_mistakes(key)


def _values_of(key: Key, step_id: StepId) -> Iterator[NearMiss]:
    """The values of another step, or of other rows, each with a sentence that says what it is."""
    subject = key.problem.subject
    if not _askable_at(subject, step_id):
        return
    values = subject.working[step_id].values
    for item, value in enumerate(values if len(values) <= _MOST_VALUES else ()):
        if value is not None and isinstance(value, str) == isinstance(key.value, str):
            yield NearMiss(value, say("This is {what}.", what=_name_of(subject, step_id, item)))


def _askable_at(subject: Subject, step_id: StepId) -> Askable | None:
    askable = subject.askables.for_step(step_id)
    return askable if askable and askable.step == step_id else None


def _name_of(subject: Subject, step_id: StepId, item: int) -> Text:
    """What a sentence calls one of a step's values, if the step can be asked for."""
    if not (askable := _askable_at(subject, step_id)):
        return ""
    if len(subject.working[step_id].values) == 1:
        return askable.wording
    quantity = step_id.quantity
    noun = "value" if askable.noun == quantity.unit else quantity.in_full or askable.noun
    return joined([f"the {noun} of {subject.items_of(step_id).in_a_sentence(item)}", askable.when])


def _slips_in_the_last_sum(key: Key) -> Iterator[NearMiss]:
    subject = key.problem.subject
    if not (written := _sum_at(subject, key.asked.step, key.asked.item)):
        return
    misreadings = written.misreadings(_columns_behind(subject.working, key.asked.step))
    for slip in (*written.slips(), *misreadings):
        if math.isfinite(slip.value):
            yield NearMiss(slip.value, say("This {fault}.", fault=slip.fault), slip in misreadings)


def _sum_at(subject: Subject, step_id: StepId, item: int) -> WrittenSum | None:
    worked = subject.working[step_id].worked(item)
    written = worked and WrittenSum(worked, subject.style)
    return written if written and written.is_arithmetic else None


def _columns_behind(working: Working, step_id: StepId) -> Columns:
    """The earlier steps that have a number for each row or leaf, latest first, with their units."""
    earlier = reversed(working.leading_to([step_id])[:-1])
    units = {working[one]: one.quantity.unit for one in earlier}
    return {step: unit for step, unit in units.items() if unit in _LISTS and step.holds_numbers}


def _earlier_sums(key: Key) -> list[StepId]:
    """The last few steps before the answer that have written sums, back as far as any tree."""
    working = key.problem.subject.working
    steps = reversed(working.leading_to([key.asked.step])[:-1])
    numbers = takewhile(lambda one: working[one].holds_numbers, steps)
    return [one for one in numbers if _has_sums(working[one])][:_STEPS_BACK]


def _has_sums(step: Step) -> bool:
    return len(step.values) <= _MOST_VALUES and any(map(step.worked, range(len(step.values))))


def _slips_carried_from(key: Key, step_id: StepId) -> Iterator[NearMiss]:
    """What the answer becomes after one slip in an earlier step."""
    subject, asked = key.problem.subject, key.asked
    for item in range(len(subject.working[step_id].values)):
        written, what = _sum_at(subject, step_id, item), _name_of(subject, step_id, item)
        for wrong, fault in written.slips() if written else ():
            changed = key.diagnosis.unchanged.but({step_id: with_values({item: wrong})})
            if (value := value_in(changed, asked.step, asked.item)) is None:
                continue
            if what:
                yield NearMiss(value, say("This {fault} when finding {x}.", fault=fault, x=what))
            elif are_same(value, wrong):  # The answer only copies this step, which has no name.
                yield NearMiss(value, say("This {fault}.", fault=fault))


def _pairs_of_mistakes(key: Key) -> Iterator[NearMiss]:
    common = [slip for slip in key.slips if not slip.variant.is_rare]
    for one, other in combinations(common[:_MOST_MISTAKES_PAIRED], 2):
        if not one.variant.changes.keys().isdisjoint(other.variant.changes):
            continue  # Two changes to one step would be two ways of doing it, and not both at once.
        working = key.diagnosis.changed(one.variant).but(other.variant.changes)
        if (value := value_in(working, key.asked.step, key.asked.item)) is not None:
            both = joined(["Two mistakes give this.", _in_a_pair(one), _in_a_pair(other)])
            yield NearMiss(value, both, is_far_fetched=True)


def _in_a_pair(slip: Slip) -> Text:
    """What a mistake was, without any value that would be different after another mistake."""
    has_a_value = "wrong" in slots_in(slip.variant.sentence)
    return f"You {summary_of(slip.mistake)}." if has_a_value else slip.explain()
