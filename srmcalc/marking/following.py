"""Follow-through: the working done again from a student's own earlier answers."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, product

from msgspec import Struct, field
from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc.answers.entries import Entry
from srmcalc.marking.diagnosis import Diagnosis, are_same
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import MISSED, Mark, Verdict
from srmcalc.maths.closeness import Target
from srmcalc.maths.measure import as_float
from srmcalc.maths.reader import Reading
from srmcalc.maths.sentences import joined, say
from srmcalc.maths.tree import Number
from srmcalc.subjects.askables import Numbers
from srmcalc.working.rules import with_values
from srmcalc.working.steps import Changes, StepId, Working

_MOST_ROUTES_HELD = 16
_FEWEST_DIGITS, _LARGEST_SHARE = 3, 0.01  # As for rounding that is carried from right values.


def place_in(working: Working, step_id: StepId) -> tuple[int, int]:
    """A sort key for steps in the order they are worked out, which may not be as asked."""
    return step_id.stage, len(_leading_to(working, step_id))


def _leading_to(working: Working, step_id: StepId) -> list[StepId]:
    return working.leading_to([step_id]) if working.keeps_every_stage else []


class FollowThrough(Struct, dict=True):
    """Marks one student's misses again, going on from their other answers to the problem."""

    keys: list[Key]
    entries: list[Entry]
    marks: list[Mark]
    _idle: Collection[int] = ()  # The places of the misses that show no work.
    # Many routes go on from the same answers, and those are worked through only once.
    _changes: dict[tuple[object, ...], Changes] = field(default_factory=dict)
    _diagnoses: dict[tuple[int, ...], Diagnosis] = field(default_factory=dict)

    def follow(self, earns_points: bool) -> None:
        """Mark again each miss that the student's other answers lead to."""
        if not any(map(_is_missed, self.marks)):
            return
        self._idle = without_work(self.keys, self.marks)
        for step_id in self._in_order(self._places):
            missed = [place for place in self._places[step_id] if _is_missed(self.marks[place])]
            if missed:
                distinct = dict.fromkeys(map(self._after, self._routes_to(step_id)))
                routes = [[self.keys[place].under(one) for place in missed] for one in distinct]
                for place, *keys in zip(missed, *routes, strict=True):
                    self.marks[place] = self._marked_again(place, keys, earns_points)
        for diagnosis in self._diagnoses.values():  # A mark may keep one, to explain its mistake.
            diagnosis.forget()

    def _marked_again(self, place: int, keys: list[Key], earns_points: bool) -> Mark:
        mark, entry = self.marks[place], self.entries[place]
        keys = [key for key in keys if self._has_moved(key, place)]
        follows = any(key.accepts(entry.value, entry.typing) for key in keys)
        if not (follows or (keys and self._follows_from_more_digits(place))):
            source = keys and not mark.mistaken_values and self._source(place)
            if source and (
                mistaken_values := keys[0].mark(entry.value, entry.typing).mistaken_values
            ):
                note = say("Going on from your answer for {source}:", source=source)
                return replace(mark, mistaken_values=mistaken_values, note=note)
            return mark
        if not (source := self._source(place)):
            note = "This follows from your earlier answers, as you gave them."
            return replace(mark, verdict=Verdict.RIGHT, mistaken_values=(), note=note)
        if place in self._idle:
            return mark
        note = say("This follows from your answer for {source}.", source=source)
        if not earns_points:
            refusal = joined([note, "Follow-through earns no points here."])
            return replace(mark, verdict=Verdict.WRONG, mistaken_values=(), note=refusal)
        return replace(mark, verdict=Verdict.FOLLOW_THROUGH, mistaken_values=(), note=note)

    def _follows_from_more_digits(self, place: int) -> bool:
        """Whether an answer follows from unrounded values behind those that the student wrote.

        Each missed value of three or more digits is moved by half a unit in its last place, and the
        effects are added up.
        """
        step_id, answer = self.keys[place].asked.step, self.marks[place].reading
        if not isinstance(answer, Reading) or answer.significant_digits < _FEWEST_DIGITS:
            return False
        written = list(self._as_written(step_id, _is_missed).values())
        centre = self._key_after(written, place).found
        if centre is None or isinstance(centre, str) or Target(centre).is_far_from(answer):
            return False
        reach = answer.half_unit
        for source, marks in self._sources(step_id, _is_missed).items():
            for item, mark in marks.items():
                value = mark.reading
                if isinstance(value, Reading) and _was_rounded(value):
                    nudge: Changes = {source: with_values({item: value.as_float + value.half_unit})}
                    moved = self._key_after([*written, nudge], place).found
                    if moved is not None and not isinstance(moved, str):
                        reach += abs(as_float(moved) - as_float(centre))
        gap = abs(answer.as_float - as_float(centre))
        return gap <= min(reach, _LARGEST_SHARE * abs(as_float(centre)))

    def _routes_to(self, step_id: StepId) -> Iterator[list[Changes]]:
        """Yield each set of changes by which the student could have reached this step."""
        routes = [
            list(self._as_written(step_id, lambda mark: True).values()),
            list(self._as_written(step_id, _is_missed).values()),
        ]
        # Only an earlier step is held. The tree behind wrong leaves must not excuse its threshold.
        earlier = _leading_to(self.keys[0].diagnosis.original, step_id)
        held = [
            self._key_of(source).as_held(marks) or [self._written(source, marks)]
            for source, marks in self._sources(step_id, _is_missed).items()
            if source in earlier
        ]
        routes += map(list, islice(product(*held), _MOST_ROUTES_HELD))
        for changes in filter(None, routes):
            yield from ([*way, *changes] for way in self._ways(step_id))

    def _ways(self, step_id: StepId) -> list[list[Changes]]:
        """The changes for each valid route to this step. The usual route needs none."""
        diagnosis = self.keys[0].diagnosis
        usual, *others = diagnosis.ways_to(step_id, diagnosis.original)
        return [list(way.changes[len(usual.changes) :]) for way in (usual, *others)]

    def _sources(
        self, but_for: StepId, is_chosen: Callable[[Mark], bool]
    ) -> dict[StepId, dict[int, Mark]]:
        """The student's values that a working can go on from, by their steps and items."""
        sources: dict[StepId, dict[int, Mark]] = defaultdict(dict)
        for place, (key, mark) in enumerate(zip(self.keys, self.marks, strict=True)):
            if key.asked.step != but_for and place not in self._idle and is_chosen(mark):
                value = key.as_a_value(mark)
                if value.reading is not None:
                    sources[key.asked.step][key.asked.item] = value
        return sources

    def _as_written(
        self, but_for: StepId, is_chosen: Callable[[Mark], bool]
    ) -> dict[StepId, Changes]:
        sources = self._sources(but_for, is_chosen)
        return {one: self._written(one, marks) for one, marks in sources.items()}

    def _written(self, step_id: StepId, marks: dict[int, Mark]) -> Changes:
        which = step_id, *((item, mark.verdict) for item, mark in marks.items())
        if which not in self._changes:
            self._changes[which] = self._key_of(step_id).as_written(marks)
        return self._changes[which]

    def _source(self, place: int) -> str:
        """The label of the first missed box that bears on this one."""
        step_id = self.keys[place].asked.step
        sources = self._sources(step_id, _is_missed)
        for source in self._in_order(sources):
            marks = sources[source]
            if not self._is_moved_by(self._written(source, marks), place):
                continue
            alone = (
                item
                for item, mark in marks.items()
                if self._is_moved_by(self._written(source, {item: mark}), place)
            )
            item = next(alone, min(marks)) if len(marks) > 1 else min(marks)
            boxes = (self.keys[other].box for other in self._places[source])
            return next(box.label for box in boxes if box.asked.item == item)
        return ""

    def _is_moved_by(self, changes: Changes, place: int) -> bool:
        ways = self._ways(self.keys[place].asked.step)
        keys = (self._key_after([*way, changes], place) for way in ways)
        return any(key.found is None or self._has_moved(key, place) for key in keys)

    def _key_after(self, changes: list[Changes], place: int) -> Key:
        return self.keys[place].under(self._after(changes))

    def _after(self, changes: list[Changes]) -> Diagnosis:
        which = tuple(map(id, changes))  # The diagnosis keeps them alive, so no id is used again.
        if which not in self._diagnoses:
            self._diagnoses[which] = self.keys[0].diagnosis.after(changes)
        return self._diagnoses[which]

    def _has_moved(self, key: Key, place: int) -> bool:
        usual = self.keys[place].found
        return key.found is not None and (usual is None or not are_same(key.found, usual))

    def _in_order(self, steps: Iterable[StepId]) -> list[StepId]:
        return sorted(steps, key=partial(place_in, self.keys[0].diagnosis.original))

    def _key_of(self, step_id: StepId) -> Key:
        return self.keys[self._places[step_id][0]]

    @cached_property
    def _places(self) -> dict[StepId, list[int]]:
        places = defaultdict(list)
        for place, key in enumerate(self.keys):
            places[key.asked.step].append(place)
        return places


def _was_rounded(value: Reading) -> bool:
    return value.significant_digits >= _FEWEST_DIGITS and value.holds_decimals


def _is_missed(mark: Mark) -> bool:
    return mark.verdict in MISSED


def with_what_may_yet_follow(keys: Sequence[Key], marks: list[Mark]) -> list[Mark]:
    """Leave to a tutor each miss that could follow from a value that was not read."""
    pairs = list(zip(keys, marks, strict=True))
    unread = {key.asked.step: key for key, mark in pairs if mark.verdict == Verdict.UNREADABLE}
    if not unread:
        return marks
    marks, idle = list(marks), without_work(keys, marks)
    for place, (key, mark) in enumerate(pairs):
        if not _is_missed(mark) or place in idle:
            continue
        if source := next((one for one in unread.values() if _could_lead_to(one, key)), None):
            doubt = f"This may follow from {source.box.label}, which could not be read."
            marks[place] = replace(mark, note=joined([doubt, mark.note]), may_yet_follow=True)
    return marks


def _could_lead_to(earlier: Key, later: Key) -> bool:
    """Whether a later value could be worked out from an earlier one."""
    diagnosis, first, second = earlier.diagnosis, earlier.asked.step, later.asked.step
    working = diagnosis.original
    if first == second or first.stage > second.stage:
        return False
    if not working.keeps_every_stage:
        return True
    if isinstance(earlier.asked.askable.answer, Numbers):
        return any(first in way.leading_to([second]) for way in diagnosis.ways_to(second, working))
    # A threshold or a formula stands for the tree or the rule that later steps go by.
    return set(working.leading_to([first])[:-1]) <= set(working.leading_to([second])[:-1])


def without_work(keys: Sequence[Key], marks: Sequence[Mark]) -> set[int]:
    """Find the misses that show no work: impossible values, zeros, or one number put everywhere."""
    numbers = {place: _number_in(mark) for place, mark in enumerate(marks) if mark.reading}
    missed = [place for place in numbers if marks[place].verdict in MISSED]
    if len(numbers) > 1 and len(set(numbers.values())) == 1 and None not in numbers.values():
        return set(missed)
    places_of: dict[StepId, list[int]] = defaultdict(list)
    for place in numbers:
        places_of[keys[place].asked.step].append(place)
    idle = set()
    for place in missed:
        key, mark, number = keys[place], marks[place], numbers[place]
        places = places_of[key.asked.step]
        if number is None:
            continue
        if _is_impossible(number, key):
            idle.add(place)
        elif all(numbers[other] == number for other in places):
            keys_differ = len({keys[other].outline for other in places}) > 1
            # To start from a score of 0 is a common mistake, and the rest may be honest work.
            is_a_start = len(places) == 1 and any(
                mistaken.variant.is_common for mistaken in mark.mistaken_values
            )
            if (number == 0 and not is_a_start) or (keys_differ and not mark.mistaken_values):
                idle.add(place)
    return idle


def _number_in(mark: Mark) -> float | None:
    """The number that was typed, if any, even where it was read as a formula."""
    if isinstance(mark.reading, Reading):
        return mark.reading.as_float
    return float(mark.reading.digits) if isinstance(mark.reading, Number) else None


def _is_impossible(number: float, key: Key) -> bool:
    low, high = key.asked.quantity.bounds
    if key.found is None or isinstance(key.found, str):
        return False
    return low <= as_float(key.found) <= high and not low <= number <= high
