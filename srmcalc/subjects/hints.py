"""Hints from a working: each step's rule in turn, with what it gives if that spoils nothing."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from srmcalc.maths.measure import Value, as_float
from srmcalc.maths.sentences import Text, in_a_list, joined, say
from srmcalc.maths.tree import Maths, Relation, is_rounded
from srmcalc.maths.writing import NumberStyle
from srmcalc.subjects.askables import Asked, noun_for
from srmcalc.working.showing import written_alike
from srmcalc.working.steps import Quantity, Step, StepId, Working

_MOST_VALUES = 12


class Hint(NamedTuple):
    rule: Text  # How the step is done. A step that has none gets no hint.
    result: Text = ""  # What it gives, in words that can follow "That gives".
    again: Text = ""  # What is said in place of a rule that an earlier hint has given.
    when: str = ""  # Its stage, such as "after tree 2".


def step_by_step(
    working: Working, asked: Sequence[Asked], hint_for: Callable[[StepId], Hint]
) -> Iterator[Text]:
    """A hint for each step on the way. A rule that is used again is not stated again."""
    steps, said = working.leading_to(one.step for one in asked), []
    uses = Counter(one.quantity for one in steps)
    for step_id in steps:
        hint = hint_for(step_id)
        if not hint.rule:
            continue
        result = "" if gives_away(working, step_id, asked) else hint.result
        if hint.rule in said:
            yield with_its_result(hint.again, result) if hint.again else ""
        elif result and uses[step_id.quantity] > 1:  # Or it might pass for the final value.
            yield with_its_result(hint.rule, joined([result, hint.when]))
        else:
            yield with_its_result(hint.rule, result)
        said.append(hint.rule)


def with_its_result(rule: Text, found: Text) -> Text:
    return joined([rule, say("That gives {found}.", found=found) if found else ""])


def as_a_sentence(quantity: Quantity, method: Text) -> Text:
    """A step's rule as a sentence, where it is a bare formula."""
    if not isinstance(method, Maths):
        return method
    if method == quantity.symbol:
        return say("Work out {formula} on its own.", formula=method)
    return say("Find the {noun} from {formula}.", noun=noun_for(quantity), formula=method)


def values_in_words(step: Step, quantity: Quantity, style: NumberStyle) -> Text:
    """A step's few numbers as they end a sentence, such as "r = 2, 5 and 9"."""
    if not step.holds_numbers or not 0 < len(step.values) <= _MOST_VALUES:
        return ""
    first, *others = written = written_alike(step.values, style)
    sign = "≈" if any(map(is_rounded, written)) else "="
    symbol = quantity.symbol
    named = Relation((symbol, first), (sign,)) if isinstance(symbol, Maths) else first
    if len(set(written)) == 1:
        return joined([named, f"for every {quantity.unit}" if others else ""])
    return in_a_list([named, *others])


def gives_away(working: Working, step_id: StepId, asked: Sequence[Asked]) -> bool:
    """Whether showing a step's values would give an answer away."""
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
