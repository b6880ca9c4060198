"""Why each wrong option of a question is wrong."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct
from propcache.api import cached_property

from srmcalc.marking.diagnosis import MistakenValue, are_same
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import Mark, Verdict
from srmcalc.maths.measure import Value, as_float
from srmcalc.maths.reader import read_number
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.problems.choices import OneValue, OptionMeaning, Range
from srmcalc.subjects.askables import Words
from srmcalc.working.steps import LEAF, StepId

_MOST_VALUES = 12  # A step with more is not worked by hand.


class OtherValue(NamedTuple):
    value: Value | str
    sentence: Text


def other_values(key: Key) -> Iterator[OtherValue]:
    """The values of other rows, and those at which a student might stop on the way."""
    working = key.problem.subject.working
    for step_id in key.asked.askable.alike:
        yield from _values_of(key, step_id)
    if isinstance(key.value, str) or not working.keeps_every_stage:
        return
    for step_id in working.leading_to([key.asked.step])[:-1]:
        if step_id.quantity.unit == LEAF or not working[step_id].is_given:
            yield from _values_of(key, step_id)


def _values_of(key: Key, step_id: StepId) -> Iterator[OtherValue]:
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
        yield OtherValue(value, say("This is {what}.", what=what))


class Reason(NamedTuple):
    sentence: Text
    mistake: str = ""  # The id of the named mistake that gives the option, if one does.


_MISTAKES_TOLD = 2
_NO_SUCH_NUMBER = Reason("No usual mistake leads here. Check your arithmetic against the working.")
_NO_SUCH_WORD = Reason("This is not what the working gives.")


def reasons_against(key: Key) -> dict[str, Reason]:
    """What to tell one who chose each wrong option: its mistake, or else what it really is."""
    if not (choices := key.part.choices):
        return {}
    reasons = Reasons(key)
    unknown = _NO_SUCH_WORD if isinstance(key.value, str) else _NO_SUCH_NUMBER
    return {
        letter: reasons.against(meaning, key.mark(letter)) or unknown
        for letter, meaning in choices.meanings.items()
        if key.mark(letter).verdict == Verdict.WRONG
    }


def mistakes_behind_options(key: Key) -> dict[str, MistakenValue]:
    """The likeliest named mistake that leads to each option, for those that have one."""
    meanings = key.part.choices.meanings if key.part.choices else {}
    mistaken_values = {
        letter: _likeliest(one, key.mark(letter)) for letter, one in meanings.items()
    }
    return {letter: mistaken for letter, mistaken in mistaken_values.items() if mistaken}


def _likeliest(option: OptionMeaning, mark: Mark) -> MistakenValue | None:
    """The likeliest mistake behind an option. It must give the option's very number."""
    is_a_number = isinstance(option, OneValue) and not any(
        isinstance(one.value, str) for one in mark.mistaken_values
    )
    mistaken_values = [
        one for one in mark.mistaken_values if not is_a_number or option.holds(one.value)
    ]
    return min(mistaken_values, key=lambda one: one.variant.is_rare, default=None)


def mistakes_beside_the_options(key: Key) -> list[MistakenValue]:
    """The likeliest mistakes that lead to no option, if the options show too few mistakes."""
    if not key.part.choices or isinstance(key.value, str):
        return []
    told = {mistaken.mistake for mistaken in mistakes_behind_options(key).values()}
    room = max(_MISTAKES_TOLD - len(told), 0)
    answer = as_float(key.value)

    def is_believable(mistaken: MistakenValue) -> bool:
        value = as_float(mistaken.value)
        return bool(answer) and 0.1 <= value / answer <= 10

    def unlikeliness(mistaken: MistakenValue) -> tuple[bool, float]:
        return mistaken.variant.is_rare, abs(as_float(mistaken.value) - answer)

    options = [one for one in key.part.choices.meanings.values() if isinstance(one, OneValue)]
    others = (
        one for one in key.mistaken_values if not any(option.holds(one.value) for option in options)
    )
    mistaken_values: list[MistakenValue] = []
    for mistaken in sorted(filter(is_believable, others), key=unlikeliness):
        if mistaken.mistake not in told and not any(
            are_same(mistaken.value, one.value) for one in mistaken_values
        ):
            mistaken_values.append(mistaken)
            told.add(mistaken.mistake)
    return mistaken_values[:room]


class Reasons(Struct, dict=True):
    key: Key

    @cached_property
    def other_values(self) -> list[OtherValue]:
        return list(other_values(self.key))

    def against(self, meaning: OptionMeaning, mark: Mark) -> Reason | None:
        """The reason that an option is wrong, given the mark that it gets, if one is known."""
        if mistaken := _likeliest(meaning, mark):
            return Reason(mistaken.explain(), mistaken.mistake)
        if isinstance(meaning, OneValue):
            sentence = self.by_a_check(meaning) or self._by_another_value(meaning)
            return Reason(sentence) if sentence else None
        if isinstance(meaning, Range):
            return None
        assert self.key.part.choices
        return Reason(f"The correct answer is given by ({self.key.part.choices.right}).")

    def by_a_check(self, option: OneValue) -> Text:
        """What the problem's own test of an answer shows, if it has such a test."""
        askable = self.key.asked.askable
        if not askable.why_not:
            return ""
        if isinstance(askable.answer, Words):
            return askable.why_not(option.text)
        value, (low, high) = read_number(option.text), askable.limits
        could_be_true = math.isfinite(as_float(value)) and low <= as_float(value) <= high
        return askable.why_not(value) if could_be_true else ""

    def _by_another_value(self, option: OneValue) -> Text:
        return next((one.sentence for one in self.other_values if option.holds(one.value)), "")
