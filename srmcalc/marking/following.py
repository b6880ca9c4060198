"""Follow-through: the working done again from a student's own earlier answers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from srmcalc.kinds.subject import Askable
from srmcalc.marking.answers import Entry, Typed
from srmcalc.marking.diagnosis import are_same
from srmcalc.marking.keys import Key, keys_of
from srmcalc.marking.marks import MISSED, Mark, Verdict
from srmcalc.notation.sentences import Text, joined, say
from srmcalc.working.steps import Changes, StepId, Working


def place_in(working: Working, part: Askable) -> tuple[int, int]:
    """Sorts parts as they are worked out, which need not be as they are asked for."""
    return part.step.stage, len(_leading_to(working, part))


def _leading_to(working: Working, part: Askable) -> list[StepId]:
    return working.leading_to([part.step]) if working.keeps_every_stage else []


@dataclass
class Script:
    """One student's answers to one problem, with their marks against one set of keys."""

    keys: list[Key]
    entries: list[Entry]
    marks: list[Mark]

    def follow(self, earns_points: bool) -> None:
        """Mark again each miss that the student's other answers lead to."""
        if not any(map(_is_missed, self.marks)):
            return
        for part in self._in_order(self.keys[0].problem.parts.values()):
            missed = [i for i in self._places(part) if self.marks[i].verdict in MISSED]
            if missed:
                routes = [self._keys_after(changes, missed) for changes in self._routes_to(part)]
                for index, *keys in zip(missed, *routes, strict=True):
                    self.marks[index] = self._marked_again(index, keys, earns_points)

    def _marked_again(self, index: int, keys: list[Key], earns_points: bool) -> Mark:
        mark, entry = self.marks[index], self.entries[index]
        assert isinstance(entry, Typed)
        keys = [key for key in keys if self._has_moved(key, index)]
        followed = next((key for key in keys if key.accepts(*entry)), None)
        if not followed:
            second_slip = keys and not mark.slips and self._source(index)
            if second_slip and (slips := keys[0].mark(*entry).slips):
                note = say("Going on from your {source}:", source=second_slip)
                return replace(mark, slips=slips, note=note)
            return mark
        if not (source := self._source(index)):
            note = "This follows from your earlier answers, as you gave them."
            return replace(mark, verdict=Verdict.RIGHT, slips=(), note=note)
        note = say("This follows from your {source}, the first wrong step.", source=source)
        if not earns_points:
            refusal = joined([note, "Follow-through earns no points here."])
            return replace(mark, verdict=Verdict.WRONG, slips=(), note=refusal)
        return replace(mark, verdict=Verdict.FOLLOW_THROUGH, slips=(), note=note)

    def _routes_to(self, part: Askable) -> Iterator[list[Changes]]:
        """A student goes on from what they wrote, or from what their calculator still holds."""
        as_written = self._as_given(part, lambda mark: True)
        slips_alone = self._as_given(part, _is_missed)
        unrounded = {
            earlier: changes
            for earlier, changes in self._as_given(part, _is_missed, unrounded=True).items()
            # Or its tree would vouch for a threshold.
            if earlier.step in _leading_to(self.keys[0].diagnosis.original, part)
        }
        for changes in filter(None, (as_written, slips_alone, unrounded)):
            yield from ([*way, *changes.values()] for way in self._ways(part))

    def _ways(self, part: Askable) -> list[list[Changes]]:
        """The usual rules, and each of the others that would work this part out differently."""
        diagnosis = self.keys[0].diagnosis
        usual, *others = diagnosis.ways_to(part.step, diagnosis.original)
        return [list(way.changes[len(usual.changes) :]) for way in (usual, *others)]

    def _as_given(
        self, but_for: Askable, chosen: Callable[[Mark], bool], unrounded: bool = False
    ) -> dict[Askable, Changes]:
        """For each other part, the changes that put the student's values in place of its own."""
        marks: dict[Askable, dict[int, Mark]] = defaultdict(dict)
        keys = {}
        for key, mark in zip(self.keys, self.marks, strict=True):
            part, item = key.asked
            if part.step != but_for.step and mark.reading is not None and chosen(mark):
                marks[part][item], keys[part] = mark, key
        return {part: keys[part].as_given(marks[part], unrounded) for part in marks}

    def _source(self, index: int) -> Text:
        """The first missed part that bears on this value."""
        asked = self.keys[index].asked
        missed = self._as_given(asked.askable, _is_missed)
        for part in self._in_order(missed):
            for way in self._ways(asked.askable):
                (key,) = self._keys_after([*way, missed[part]], [index])
                if key.found is None or self._has_moved(key, index):
                    return part.label
        return ""

    def _keys_after(self, changes: list[Changes], places: list[int]) -> list[Key]:
        working = self.keys[0].diagnosis.working
        for change in changes:
            working = working.but(change)
        return keys_of(self.keys[0].problem, working, [self.keys[i].asked for i in places])

    def _has_moved(self, key: Key, index: int) -> bool:
        usual = self.keys[index].found
        return key.found is not None and (usual is None or not are_same(key.found, usual))

    def _in_order(self, parts: Iterable[Askable]) -> list[Askable]:
        return sorted(parts, key=partial(place_in, self.keys[0].diagnosis.original))

    def _places(self, part: Askable) -> list[int]:
        return [index for index, key in enumerate(self.keys) if key.asked.askable is part]


def _is_missed(mark: Mark) -> bool:
    return mark.verdict in MISSED
