"""Hints from a working: each step's rule in turn, with what it gives if that spoils nothing."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from srmcalc.kinds.askables import Asked, noun_for
from srmcalc.maths.measure import Value, as_float
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.tree import Maths, Relation, is_rounded
from srmcalc.working.showing import written_alike
from srmcalc.working.steps import Quantity, Step, StepId, Working

if TYPE_CHECKING:
    from srmcalc.kinds.subject import Subject

_MOST_VALUES = 12


def step_by_step(subject: "Subject", asked: Sequence[Asked]) -> Iterator[Text]:
    """A hint for each step on the way. A rule that is used again is not stated again."""
    working, said = subject.working, []
    steps = working.leading_to(one.step for one in asked)
    uses = Counter(one.quantity for one in steps)
    for step_id in steps:
        if not (rule := subject.rule_in_a_hint(step_id)):
            continue
        found = "" if gives_away(working, step_id, asked) else subject.found_in_a_hint(step_id)
        if rule in said:
            rule = subject.again_in_a_hint(step_id)
        elif found and uses[step_id.quantity] > 1:  # Or it might pass for the final value.
            found = joined([found, subject.items_of(step_id).when])
        said.append(subject.rule_in_a_hint(step_id))
        yield with_its_result(rule, found) if rule else ""


def with_its_result(rule: Text, found: Text) -> Text:
    return joined([rule, say("That gives {found}.", found=found) if found else ""])


def as_a_sentence(quantity: Quantity, method: Text) -> Text:
    """A step's rule as a sentence, where it is a bare formula."""
    if not isinstance(method, Maths):
        return method
    if method == quantity.symbol:
        return say("Work out {formula} on its own.", formula=method)
    return say("Find the {noun} from {formula}.", noun=noun_for(quantity), formula=method)


def values_in_words(subject: "Subject", step_id: StepId) -> Text:
    """A step's few numbers as they end a sentence, such as "r = 2, 5 and 9"."""
    step, quantity = subject.working[step_id], step_id.quantity
    if not step.holds_numbers or not 0 < len(step.values) <= _MOST_VALUES:
        return ""
    first, *others = written = written_alike(step.values, subject.style)
    sign = "≈" if any(map(is_rounded, written)) else "="
    symbol = quantity.symbol
    named = Relation((symbol, first), (sign,)) if isinstance(symbol, Maths) else first
    if len(set(written)) == 1:
        return joined([named, f"for every {quantity.unit}" if others else ""])
    return joined([joined([named, *others[:-1]], ", "), others[-1]], " and ")


def gives_away(working: Working, step_id: StepId, asked: Sequence[Asked]) -> bool:
    """Whether a step follows an answer, holds one, or leaves nothing to do but pick one out."""
    earlier, step = working.leading_to([step_id]), working[step_id]
    for one in asked:
        target = working[one.step]
        is_picked_from_it = step_id in working.inputs_of(one.step) and not target.worked(one.item)
        if one.step in earlier or is_picked_from_it or _holds(step, target.values[one.item]):
            return True
    return False


def _holds(step: Step, answer: Value | str | None) -> bool:
    if answer is None or isinstance(answer, str) or not step.holds_numbers:
        return False
    return any(math.isclose(as_float(value), as_float(answer)) for value in step.values)
