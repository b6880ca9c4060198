"""Why each wrong option of a question is wrong."""

from typing import NamedTuple

from srmcalc.kinds.askables import Words
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import Verdict
from srmcalc.marking.near_misses import near_misses
from srmcalc.maths.measure import as_float
from srmcalc.maths.reader import read_number
from srmcalc.maths.sentences import Text
from srmcalc.problems.choices import Meaning, OneValue, Range


class Reason(NamedTuple):
    sentence: Text
    mistake: str = ""  # The id of the named mistake that gives the option, if one does.


def reasons_against(key: Key) -> dict[str, Reason]:
    """A sentence on each wrong option: the mistake that gives it, or else what it really is."""
    if not (choices := key.part.choices):
        return {}
    reasons = {}
    for letter, meaning in choices.meanings.items():
        mark = key.mark(letter)
        if mark.verdict == Verdict.WRONG:
            slips = sorted(mark.slips, key=lambda slip: slip.variant.is_rare)
            if slips:
                reasons[letter] = Reason(slips[0].explain(), slips[0].mistake)
            else:
                reasons[letter] = Reason(_without_a_mistake(key, meaning))
    return reasons


def _without_a_mistake(key: Key, meaning: Meaning) -> Text:
    askable, choices = key.asked.askable, key.part.choices
    assert choices
    if isinstance(meaning, Range):
        is_below = as_float(meaning.limits[0][1]) < as_float(key.value)
        return f"The answer is {'higher' if is_below else 'lower'}."
    if not isinstance(meaning, OneValue):
        return f"The correct answer is given by ({choices.right})."
    is_a_word = isinstance(askable.answer, Words)
    value = meaning.text if is_a_word else read_number(meaning.text)
    if askable.why_not and (reason := askable.why_not(value)):
        return reason
    if miss := next((one for one in near_misses(key) if meaning.holds(one.value)), None):
        return miss.sentence
    if is_a_word:
        return "This is not what the working gives."
    return "No usual mistake leads here. Check your arithmetic against the working."
