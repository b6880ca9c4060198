"""Why each wrong option of a question is wrong."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from srmcalc.kinds.askables import Words
from srmcalc.marking.diagnosis import Slip, are_same
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import Mark, Verdict
from srmcalc.marking.near_misses import NearMiss, near_misses
from srmcalc.maths.measure import as_float
from srmcalc.maths.reader import read_number
from srmcalc.maths.sentences import Text, say
from srmcalc.problems.choices import Meaning, OneValue, Range


class Reason(NamedTuple):
    sentence: Text
    mistake: str = ""  # The id of the named mistake that gives the option, if one does.


_MOST_MISTAKES_LISTED = 2
_NO_SUCH_NUMBER = Reason("No usual mistake leads here. Check your arithmetic against the working.")
_NO_SUCH_WORD = Reason("This is not what the working gives.")


@lru_cache(1)  # A page wants them for the options, and at once again for the working.
def reasons_against(key: Key) -> dict[str, Reason]:
    """A sentence on each wrong option: the mistake that gives it, or else what it really is."""
    if not (choices := key.part.choices):
        return {}
    reasons = Reasons(key)
    unknown = _NO_SUCH_WORD if isinstance(key.value, str) else _NO_SUCH_NUMBER
    return {
        letter: reasons.against(meaning, key.mark(letter)) or unknown
        for letter, meaning in choices.meanings.items()
        if key.mark(letter).verdict == Verdict.WRONG
    }


def mistakes_beside_ranges(key: Key) -> list[Slip]:
    """Where the options are ranges, the likeliest mistakes that no range is put down to."""
    choices = key.part.choices
    if not choices or not any(isinstance(one, Range) for one in choices.meanings.values()):
        return []
    told = {slip.mistake for letter in choices.meanings for slip in key.mark(letter).slips}
    answer = as_float(key.value)

    def is_believable(slip: Slip) -> bool:
        value = as_float(slip.value)
        return bool(answer) and 0.1 <= value / answer <= 10

    def unlikeliness(slip: Slip) -> tuple[bool, float]:
        return slip.variant.is_rare, abs(as_float(slip.value) - answer)

    slips: list[Slip] = []
    for slip in sorted(filter(is_believable, key.slips), key=unlikeliness):
        if slip.mistake not in told and not any(are_same(slip.value, one.value) for one in slips):
            slips.append(slip)
            told.add(slip.mistake)
    return slips[:_MOST_MISTAKES_LISTED]


@dataclass
class Reasons:
    """What can be said against the wrong answers to one key."""

    key: Key

    @cached_property
    def near_misses(self) -> list[NearMiss]:
        return list(near_misses(self.key))

    def against(self, meaning: Meaning, mark: Mark) -> Reason | None:
        """The reason that an option is wrong, given the mark that it gets, if one is known."""
        if mark.slips:
            slip = min(mark.slips, key=lambda one: one.variant.is_rare)
            return Reason(slip.explain(), slip.mistake)
        if isinstance(meaning, OneValue):
            sentence = self.by_a_check(meaning) or self._by_a_near_miss(meaning)
            return Reason(sentence) if sentence else None
        if isinstance(meaning, Range):
            return Reason(self._outside(meaning))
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

    def _by_a_near_miss(self, option: OneValue) -> Text:
        return next((one.sentence for one in self.near_misses if option.holds(one.value)), "")

    def _outside(self, span: Range) -> Text:
        value, style = self.key.value, self.key.problem.subject.style
        assert not isinstance(value, str)
        side = "higher" if as_float(span.limits[0][1]) < as_float(value) else "lower"
        return say("The value is {x}, which is {side}.", x=style.rounded(value), side=side)
