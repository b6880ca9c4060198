"""A tutor's own `key`: values that srmcalc marks as numbers, but does not work out."""

from typing import Any

from srmcalc.errors import InputError
from srmcalc.files.fields import Fields, folded_name, numbers_in
from srmcalc.subjects.askables import Askable, Asked
from srmcalc.subjects.subject import Subject
from srmcalc.working.rules import Given
from srmcalc.working.steps import Quantity

WITHHELD = "withheld"  # What a student's copy has in place of a key.

_KEY = "key"
_MOST_VALUES = 100


def own_values(fields: Fields, subject: Subject) -> list[Asked]:
    """A part's key as asked values. Each becomes a given step of the subject's working."""
    for other in (other for other in ("ask", "row") if other in fields):
        message = f"key stands in place of ask, so there is no {other} beside it. Keep one."
        raise InputError(message, fields[other].where)
    if not (fields.text("prompt") or fields.text("question")):
        raise InputError("a key needs a prompt, which says what to find.", fields["key"].where)
    with fields.reading("key") as node:
        if node.content == WITHHELD:
            raise InputError("this copy does not hold its key. Mark it against the tutor's file.")
        values = numbers_in(node)
        if len(values) > _MOST_VALUES:
            raise InputError(f"a key has at most {_MOST_VALUES} values.")
    nouns = [f"value {n}" for n in range(1, len(values) + 1)] if values[1:] else ["value"]
    quantities = [Quantity(_KEY, noun, f"the {noun}") for noun in nouns]
    given = {one: Given((value,)) for one, value in zip(quantities, values, strict=True)}
    subject.working.rules = {**subject.working.rules, **given}
    return [Asked(Askable.of(one), 0) for one in quantities]


def without_answers(fields: dict[str, Any]) -> dict[str, Any]:
    """The fields of a problem or a part, with its key withheld and its solution left out."""
    shown = {name: one for name, one in fields.items() if folded_name(name) != "solution"}
    return shown | {name: WITHHELD for name in shown if folded_name(name) == _KEY}


def is_a_tutors(asked: Asked) -> bool:
    return asked.quantity.name == _KEY
