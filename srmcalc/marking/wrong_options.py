"""Why each wrong option of a question is wrong."""

from typing import NamedTuple

from srmcalc.kinds.askables import Words
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import Verdict
from srmcalc.maths.measure import as_float
from srmcalc.maths.reader import read_number
from srmcalc.maths.sentences import Text, say
from srmcalc.problems.choices import Meaning, OneValue, Range
from srmcalc.working.steps import StepId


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
        is_low = as_float(meaning.limits[0][1]) < as_float(key.value)
        return f"Too {'low' if is_low else 'high'}."
    if not isinstance(meaning, OneValue):
        return f"The answer is there, as ({choices.right})."
    is_a_word = isinstance(askable.answer, Words)
    value = meaning.text if is_a_word else read_number(meaning.text)
    if askable.why_not and (reason := askable.why_not(value)):
        return reason
    for step_id in askable.alike:
        if reason := _as_another_value(key, meaning, step_id):
            return reason
    if is_a_word:
        return "This is not what the working gives."
    return f"Too {'low' if as_float(value) < as_float(key.value) else 'high'}."


def _as_another_value(key: Key, option: OneValue, step_id: StepId) -> Text:
    """A sentence that says which of a step's values an option is, if it is one."""
    subject = key.problem.subject
    askable, values = subject.askables.for_step(step_id), subject.working[step_id].values
    if not askable or isinstance(values[0], str) != isinstance(key.value, str):
        return ""
    for item in (n for n, one in enumerate(values) if one is not None and option.holds(one)):
        place = subject.items_of(step_id).in_a_sentence(item)
        if len(values) == 1:
            return say("This is {what}.", what=askable.wording)
        is_the_noun = askable.noun == step_id.quantity.unit
        return f"This is the {'value' if is_the_noun else askable.noun} of {place}."
    return ""
