"""What each named mistake gives for an asked value, and the sentence that explains it."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any

import numpy as np
from msgspec import Struct
from propcache.api import cached_property

from srmcalc.errors import InputError
from srmcalc.maths.measure import Value, as_float
from srmcalc.maths.sentences import Text, joined, plain_text, say, slots_in
from srmcalc.subjects.askables import Asked, Words
from srmcalc.subjects.subject import Subject
from srmcalc.working.mistakes import Variant
from srmcalc.working.rules import fixed_at, in_decimals
from srmcalc.working.steps import Changes, Quantity, StepId, Working

_SAME = 1e-9  # Two floats that agree to this share of their size count as the same value.


def value_in(working: Working, step_id: StepId, item: int) -> Any:
    """One value of a step. None if the working overflows, is undefined, or has no such leaf."""
    return value_at(values_in(working, step_id), item)


@np.errstate(all="ignore")
def values_in(working: Working, step_id: StepId) -> Sequence[Any]:
    """The values of a step. There are none if the working is undefined."""
    try:
        return working[step_id].values
    except InputError:
        return ()


def value_at(values: Sequence[Any], item: int) -> Any:
    """One of a step's values. None if it has overflowed, or if there is no such row or leaf."""
    value = values[item] if item < len(values) else None
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    return value


def are_same(one: Value | str, other: Value | str) -> bool:
    if isinstance(one, str) or isinstance(other, str):
        return one == other
    return math.isclose(as_float(one), as_float(other), rel_tol=_SAME)


class Diagnosis:
    """Redoes a problem's working under each mistake. That is done in floats, for speed."""

    def __init__(self, subject: Subject, asked: list[Asked], working: Working):
        # `working` is the subject's own, or one that goes on from a tie or a student's answers.
        self.subject, self.asked, self.working = subject, asked, working
        self.shared: dict[StepId, Any] = {}  # For what the keys of one step work out once.
        self._workings: dict[Variant, Working] = {}
        self._values: dict[tuple[Variant, StepId], Sequence[Any]] = {}
        self._ways: dict[tuple[StepId, Working], list[Working]] = {}

    @cached_property
    def variants(self) -> list[tuple[str, Variant]]:
        return self.subject.variants(self.asked) if self.asked else []

    @cached_property
    def unchanged(self) -> Working:
        return in_decimals(self.working)

    @property
    def original(self) -> Working:
        """The working that keys come from. It is exact only if it is the subject's own."""
        return self.working if self.working is self.subject.working else self.unchanged

    def key(self, asked: Asked) -> Value | str | None:
        if self.working is self.subject.working:
            return self.subject.values(asked.askable)[asked.item]
        is_a_word = isinstance(asked.askable.answer, Words)
        return value_in(self.working if is_a_word else self.unchanged, asked.step, asked.item)

    def after(self, changes: list[Changes]) -> "Diagnosis":
        other = Diagnosis(self.subject, self.asked, reduce(Working.but, changes, self.working))
        other.unchanged = reduce(Working.but, changes, self.unchanged)  # It keeps earlier steps.
        return other

    def changed(self, variant: Variant) -> Working:
        """The working under a mistake. It is kept only if other asked values will need it."""
        working = self._workings.get(variant) or self.unchanged.but(variant.changes)
        if len(self.asked) > 1:
            self._workings[variant] = working
        return working

    def forget(self) -> None:
        """Free the workings under each mistake. They are done again if they are wanted."""
        self.shared.clear()
        self._workings.clear()
        self._values.clear()
        self._ways.clear()
        vars(self).pop("variants", None)
        if self.working is self.subject.working:  # Any other was given its own by `after`.
            vars(self).pop("unchanged", None)

    def shapes_behind(self, step_id: StepId, variant: Variant) -> Changes:
        """Changes that fix the tree and rows behind a step as a mistake would have made them."""
        changed = self.changed(variant)
        if not changed.keeps_every_stage or changed[step_id].is_given:
            return {}
        own = (one for one in changed.leading_to([step_id]) if one.stage == step_id.stage)
        return {one: fixed_at(changed[one]) for one in own if not changed[one].holds_numbers}

    def ways_to(self, step_id: StepId, working: Working) -> list[Working]:
        """`working`, followed by each other valid route by which this step can be worked out."""
        if (step_id, working) not in self._ways:
            ways = [working]
            for rules in self.subject.other_ways if working.keeps_every_stage else ():
                altered = [way for way in ways if not _rules_used(way, step_id).isdisjoint(rules)]
                ways += [way.but(rules) for way in altered]
            self._ways[step_id, working] = ways
        return self._ways[step_id, working]

    def mistaken_values(
        self, asked: Asked, among: Callable[[Variant], bool] = lambda variant: True
    ) -> Iterator["MistakenValue"]:
        """Yield what each mistake gives for an asked value, where that differs from the key."""
        if not (variants := [pair for pair in self.variants if among(pair[1])]):
            return
        step_id, item, key = asked.step, asked.item, self.key(asked)
        is_a_word = isinstance(asked.askable.answer, Words)
        used: set[Quantity | StepId] | None = None  # A long run does not record what it uses.
        if self.working.keeps_every_stage:
            used = _rules_used(self.working if is_a_word else self.original, step_id)
        usual = key if is_a_word else value_in(self.unchanged, step_id, item)
        found = (value for value in (key, usual) if value is not None)
        right = {value if isinstance(value, str) else as_float(value) for value in found}
        for mistake, variant in variants:
            if used is not None and used.isdisjoint(variant.changes):
                continue
            if (values := self._values.get((variant, step_id))) is None:
                working = self.working.but(variant.changes) if is_a_word else self.changed(variant)
                values = self._values[variant, step_id] = values_in(working, step_id)
            value = value_at(values, item)
            if value is not None and not any(are_same(value, one) for one in right):
                yield MistakenValue(mistake, value, variant, asked, self)


def _rules_used(working: Working, step_id: StepId) -> set[Quantity | StepId]:
    try:
        steps = working.leading_to([step_id])
    except InputError:  # Another way may fail on a student's values, as log(mu) does on -1.
        return set()
    return {*steps, *(one.quantity for one in steps)}


class MistakenValue(Struct, frozen=True, eq=False, dict=True):
    """The value that one variant of a mistake gives for one asked value."""

    mistake: str
    value: Value | str
    variant: Variant
    asked: Asked
    diagnosis: Diagnosis

    @cached_property
    def exact_value(self) -> Value | str:
        exact = value_in(self._exactly, self.asked.step, self.asked.item)
        return self.value if exact is None else exact

    def explain(self) -> Text:
        sentence, slots = self.variant.sentence, dict(self.variant.slots)
        if not (unfilled := slots_in(sentence) - slots.keys()):
            return say(sentence, **slots)
        step_id, item = self._first_place()
        subject = self.diagnosis.subject
        for name in unfilled:
            slots[name] = self._slot(name, step_id, item)
        is_elsewhere = step_id.stage != self.asked.step.stage or item != self.asked.item
        if is_elsewhere and step_id.quantity.unit:
            items = subject.items_of(step_id)
            place = ", ".join(filter(None, [items.in_a_sentence(item), items.when]))
            return joined([say(sentence, **slots), f"(That is {place}.)"])
        return say(sentence, **slots)

    @cached_property
    def _exactly(self) -> Working:
        return self.diagnosis.working.but(self.variant.changes)

    def _first_place(self) -> tuple[StepId, int]:
        """The first value that the changed rule alters: in the row asked about, if it can be."""
        changed, unchanged = self.diagnosis.changed(self.variant), self.diagnosis.unchanged
        asked, changes = self.asked, self.variant.changes
        if isinstance(asked.askable.answer, Words) and asked.quantity in changes:
            return asked.step, asked.item
        steps = [one for one in changes if isinstance(one, StepId)]
        if changed.keeps_every_stage:
            steps = changed.leading_to([asked.step])
        for step_id in steps:
            is_changed = step_id in changes or step_id.quantity in changes
            if is_changed and changed[step_id].holds_numbers:
                for item in (asked.item, *range(len(changed[step_id].values))):
                    ours, theirs = (value_in(one, step_id, item) for one in (unchanged, changed))
                    if theirs is not None and (ours is None or not are_same(ours, theirs)):
                        return step_id, item
        return asked.step, asked.item

    def _slot(self, name: str, step_id: StepId, item: int) -> Text:
        working, style = self.diagnosis.original, self.diagnosis.subject.style.compact
        if name == "wrong":
            exact = value_in(self._exactly, step_id, item)
            changed = self.diagnosis.changed(self.variant)
            return style.short(value_in(changed, step_id, item) if exact is None else exact)
        if name == "in_full":
            return style.full(working[step_id].values[item])
        quantities = (one for one in working.rules if isinstance(one, Quantity))
        quantity = next(one for one in quantities if name in (one.name, plain_text(one.symbol)))
        values = working[StepId(quantity, 0 if quantity.is_constant else step_id.stage)].values
        return style.short(values[item if quantity.unit and len(values) > 1 else 0])
