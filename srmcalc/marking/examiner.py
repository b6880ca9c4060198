"""The examiner that `grade` and `quiz` share. It marks a whole answer to one problem."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc import limits
from srmcalc.answers.entries import NO_ENTRY, Answers, Entry, Typing
from srmcalc.answers.reader import AnswerReader
from srmcalc.files.nodes import Node, outline
from srmcalc.marking.diagnosis import MistakenValue
from srmcalc.marking.following import FollowThrough, with_what_may_yet_follow
from srmcalc.marking.keys import Key, keys_of
from srmcalc.marking.marks import EARNING, MISSED, Mark, Verdict
from srmcalc.maths.sentences import joined
from srmcalc.problems.parts import Box
from srmcalc.problems.problem import Problem
from srmcalc.working.mistakes import Variant
from srmcalc.working.steps import StepId, Working

_DECIMAL = re.compile(r"[-−]?[0-9]*\.([0-9]+)")
_POINT_MAY_GROUP = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")  # Where commas are decimal.
_PLAINLY = "Type the values alone, with a comma and a space between them."


class Result(NamedTuple):
    key: Key
    mark: Mark


class Examiner:
    def __init__(self, problem: Problem, follows_through: bool = True):
        self.problem, self.keys = problem, keys_of(problem)
        self.follows_through = follows_through and problem.follows_through
        # Cached, as many students in a class give the same answer.
        self._answers: dict[tuple[Hashable, Typing], Answers] = {}
        self._results: dict[tuple[Entry, ...], list[Result]] = {}

    def answers_in(self, answer: Node, typing: Typing) -> Answers:
        written = outline(answer), typing
        if written not in self._answers:
            self._answers[written] = AnswerReader(self.problem, self.can_read, typing).read(answer)
        return self._answers[written]

    def can_read(self, box: Box, text: str, typing: Typing) -> bool:
        return self._key_of[box].can_read(text, typing)

    @cached_property
    def _key_of(self) -> dict[Box, Key]:
        return {key.box: key for key in self.keys}

    def mark(self, entries: Mapping[Box, Entry]) -> list[Result]:
        """A result for each box, in order. A box with no entry is blank."""
        script = tuple(entries.get(box, NO_ENTRY) for box in self.problem.boxes)
        if script not in self._results:
            marks = list(map(_as_entered, self._marks(list(script)), script, self.keys))
            if self.follows_through:
                marks = with_what_may_yet_follow(self.keys, marks)
            self._results[script] = list(map(Result, self.keys, marks))
        return self._results[script]

    def mark_each_alone(self, entries: Mapping[Box, Entry]) -> list[Result]:
        """The results with nothing followed through, and no mistake named."""
        script = [entries.get(box, NO_ENTRY) for box in self.problem.boxes]
        marks = (_marked(key, entry, key) for key, entry in zip(self.keys, script, strict=True))
        unexplained = (replace(mark, mistaken_values=()) for mark in marks)
        return list(map(Result, self.keys, map(_as_entered, unexplained, script, self.keys)))

    def _marks(self, entries: list[Entry]) -> list[Mark]:
        """The marks against the solution, or against a tied split's if those are better."""
        marks = self._against(self.keys, entries)
        could_gain = (mark.verdict in (*MISSED, Verdict.FOLLOW_THROUGH) for mark in marks)
        if not any(could_gain) or not self.tied_keys:
            return marks
        best = max([marks, *(self._against(keys, entries) for keys in self.tied_keys)], key=_credit)
        if best is marks:
            return marks
        return [_with_the_tie(tied, usual) for tied, usual in zip(best, marks, strict=True)]

    @property
    def has_untried_ties(self) -> bool:
        return len(self._tied_workings) > limits.TIES

    @cached_property
    def _tied_workings(self) -> list[Working]:
        return list(islice(self.problem.subject.tied_workings(), limits.TIES + 1))

    @cached_property
    def tied_keys(self) -> list[list[Key]]:
        """The keys for each other way of breaking a tie, less any that only repeat another's."""
        distinct = {_outline(self.keys): self.keys}
        for working in self._tied_workings:
            keys = keys_of(self.problem, working)
            distinct.setdefault(_outline(keys), keys)
        return list(distinct.values())[1:]

    def _against(self, keys: list[Key], entries: list[Entry]) -> list[Mark]:
        entries = _with_dropped_zeros(keys, entries)
        marks = [
            _marked(key, entry, usual)
            for key, entry, usual in zip(keys, entries, self.keys, strict=True)
        ]
        unfollowed = list(marks)
        if len({key.asked.step for key in keys}) > 1:
            FollowThrough(keys, entries, marks).follow(self.follows_through)
        suspects = {mistaken.variant for mark in marks for mistaken in mark.mistaken_values}
        if not suspects:
            return marks
        evidence = Evidence(keys, unfollowed, suspects)
        return [evidence.with_the_likeliest(mark) for mark in marks]


def _with_dropped_zeros(keys: list[Key], entries: list[Entry]) -> list[Entry]:
    """The entries with 0.7 as 0.70, where that is right and the other values have two places.

    Spreadsheets and calculators drop a last zero, and the rest of the script shows that one did.
    """
    if len(entries) == 1:
        return entries
    places = [len(found[1]) if (found := _DECIMAL.fullmatch(one.value)) else 0 for one in entries]
    restored = list(entries)
    for index, (key, entry, own) in enumerate(zip(keys, entries, places, strict=True)):
        if own and own + 1 in places and key.found is not None:
            is_imprecise = key.mark(entry.value, entry.typing).verdict == Verdict.IMPRECISE
            if is_imprecise and key.accepts(f"{entry.value}0", entry.typing):
                restored[index] = entry._replace(value=f"{entry.value}0")
    return restored


def _marked(key: Key, entry: Entry, usual: Key) -> Mark:
    if entry.fault:
        return Mark(entry.typed, Verdict.UNREADABLE, note=entry.fault)
    if key.found is None:  # A tied split's tree has no such leaf.
        mark = usual.mark(entry.value, entry.typing)
        return replace(mark, verdict=Verdict.WRONG) if mark.verdict == Verdict.RIGHT else mark
    return key.mark(entry.value, entry.typing)


def _as_entered(mark: Mark, entry: Entry, key: Key) -> Mark:
    """Restore the text as typed. A miss that another reading would mend is unreadable."""
    if mark.verdict in (*MISSED, Verdict.BLANK):
        values = list(entry.other_readings)
        if entry.typing.decimal_comma and _POINT_MAY_GROUP.fullmatch(entry.value):
            values.append(entry.value.replace(".", ""))
        others = (key.mark(value, entry.typing) for value in values)
        if any(other.verdict == Verdict.RIGHT for other in others):
            note = (
                f"“{entry.read_from or entry.typed}” can be read in more than one way. {_PLAINLY}"
            )
            return Mark(entry.typed or entry.read_from, Verdict.UNREADABLE, note=note)
    if entry.doubt and mark.verdict in MISSED:
        return Mark(entry.typed, Verdict.UNREADABLE, note=entry.doubt)
    return mark if mark.typed == entry.typed else replace(mark, typed=entry.typed)


def _outline(keys: list[Key]) -> tuple[object, ...]:
    return tuple(key.outline for key in keys)


def _credit(marks: list[Mark]) -> tuple[int, int]:
    verdicts = [mark.verdict for mark in marks]
    return sum(map(verdicts.count, EARNING)), verdicts.count(Verdict.RIGHT)


def _with_the_tie(tied: Mark, usual: Mark) -> Mark:
    if tied.verdict != Verdict.RIGHT or usual.verdict == Verdict.RIGHT:
        return tied
    return replace(
        tied, note=joined(["There is a tie here, and your choice is as good.", tied.note])
    )


_MOST_NAMED = 2


class Evidence:
    """Counts, for each suspected variant of a mistake, the values for it and against it."""

    def __init__(self, keys: list[Key], marks: list[Mark], suspects: set[Variant]):
        self.explained: dict[Variant, Counter[StepId]] = defaultdict(Counter)
        self.right_despite: dict[Variant, Counter[StepId]] = defaultdict(Counter)
        self.wrong_otherwise: dict[Variant, Counter[StepId]] = defaultdict(Counter)
        for key, mark in zip(keys, marks, strict=True):
            step_id = key.asked.step
            fitting = {mistaken.variant for mistaken in mark.mistaken_values}
            for variant in fitting:
                self.explained[variant][step_id] += 1
            if mark.verdict == Verdict.RIGHT:
                for variant in key.rules_out(mark, suspects):
                    self.right_despite[variant][step_id] += 1
            elif mark.verdict == Verdict.WRONG and key.found is not None:
                for variant in set(key.rules_out(mark, suspects - fitting)):
                    self.wrong_otherwise[variant][step_id] += 1

    def with_the_likeliest(self, mark: Mark) -> Mark:
        """Keep a mark's likeliest mistake, and a second only if nothing tells the two apart."""
        ranked = sorted(
            (one for one in mark.mistaken_values if not self._is_disproved(one)), key=self._rank
        )
        best: dict[str, MistakenValue] = {}
        for mistaken in ranked:
            if self._rank(mistaken) == self._rank(ranked[0]):
                best.setdefault(mistaken.mistake, mistaken)
        mistaken_values = tuple(best.values())[:_MOST_NAMED]
        return (
            mark
            if mistaken_values == mark.mistaken_values
            else replace(mark, mistaken_values=mistaken_values)
        )

    def _rank(self, mistaken: MistakenValue) -> tuple[int, bool]:
        variant = mistaken.variant
        weight = self.explained[variant].total() - self.right_despite[variant].total()
        return -weight, variant.is_rare

    def _is_disproved(self, mistaken: MistakenValue) -> bool:
        """Whether the student's other values show that this mistake was not made.

        A wrong start or a wrong leaf spoils every row that uses it, so the other rows must bear it
        out. One row's calculation can go wrong alone, which is believed of a common mistake.
        """
        variant, step_id = mistaken.variant, mistaken.asked.step
        right = self.right_despite[variant]
        working = mistaken.diagnosis.original
        if right and working.keeps_every_stage:
            earlier = working.leading_to([step_id])[:-1]
            if any(right[one] for one in earlier):
                return True
        if not _spoils_several_values(mistaken):
            return variant.is_rare and right[step_id] > self.explained[variant][step_id]
        is_outnumbered = self.wrong_otherwise[variant][step_id] > self.explained[variant][step_id]
        return bool(right[step_id]) or is_outnumbered


def _spoils_several_values(mistaken: MistakenValue) -> bool:
    """Whether the mistake is in something that the asked rows or leaves share."""
    changed = (one.quantity if isinstance(one, StepId) else one for one in mistaken.variant.changes)
    return all(quantity.unit != mistaken.asked.quantity.unit for quantity in changed)
