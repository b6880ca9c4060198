"""The examiner that `grade` and `quiz` share. It marks a whole answer to one problem."""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from srmcalc.files.nodes import Node
from srmcalc.marking.answers import Entry, Typed, entries_in
from srmcalc.marking.diagnosis import Slip
from srmcalc.marking.following import Script
from srmcalc.marking.keys import Key, keys_of
from srmcalc.marking.marks import EARNING, MISSED, Mark, Verdict
from srmcalc.notation.sentences import joined
from srmcalc.problems.problem import Problem
from srmcalc.submissions.roll import AS_TYPED, Typing
from srmcalc.working.mistakes import Variant

_MOST_MISTAKES_NAMED = 2


class Result(NamedTuple):
    key: Key
    mark: Mark


class Examiner:
    def __init__(self, problem: Problem, follows_through: bool = True):
        self.problem, self.keys = problem, keys_of(problem)
        self.follows_through = follows_through and problem.follows_through
        self._results: dict[tuple[str, Typing], list[Result]] = {}  # A class repeats itself.

    def mark(self, answer: Node, typing: Typing = AS_TYPED) -> list[Result]:
        if answer.fault or not isinstance(answer.content, str):
            return self._mark(answer, typing)
        if (answer.content, typing) not in self._results:
            self._results[answer.content, typing] = self._mark(answer, typing)
        return self._results[answer.content, typing]

    def _mark(self, answer: Node, typing: Typing) -> list[Result]:
        return list(map(Result, self.keys, self._marks(entries_in(answer, self.problem, typing))))

    def _marks(self, entries: list[Entry]) -> list[Mark]:
        """Against the solution; or a tied split's, if that suits the whole script better."""
        marks = self._against(self.keys, entries)
        could_gain = (mark.verdict in (*MISSED, Verdict.FOLLOW_THROUGH) for mark in marks)
        if not any(could_gain) or not self._tied:
            return marks
        best = max([marks, *(self._against(keys, entries) for keys in self._tied)], key=_credit)
        if best is marks:
            return marks
        return [_with_the_tie(tied, usual) for tied, usual in zip(best, marks, strict=True)]

    @cached_property
    def _tied(self) -> list[list[Key]]:
        return [keys_of(self.problem, working) for working in self.problem.subject.tied_workings()]

    def _against(self, keys: list[Key], entries: list[Entry]) -> list[Mark]:
        marks = [
            _marked(key, entry, usual)
            for key, entry, usual in zip(keys, entries, self.keys, strict=True)
        ]
        unfollowed = list(marks)
        if len(self.problem.parts) > 1:
            Script(keys, entries, marks).follow(self.follows_through)
        if all(len(mark.slips) < 2 for mark in marks):
            return marks
        explained = _values_explained(keys, unfollowed)
        return [_with_the_likeliest(mark, explained) for mark in marks]


def _marked(key: Key, entry: Entry, usual: Key) -> Mark:
    if not isinstance(entry, Typed):
        return entry
    if key.found is None:  # A tied split's tree has no such leaf.
        mark = usual.mark(*entry)
        return replace(mark, verdict=Verdict.WRONG) if mark.verdict == Verdict.RIGHT else mark
    return key.mark(*entry)


def _credit(marks: list[Mark]) -> tuple[int, int]:
    verdicts = [mark.verdict for mark in marks]
    return sum(map(verdicts.count, EARNING)), verdicts.count(Verdict.RIGHT)


def _with_the_tie(tied: Mark, usual: Mark) -> Mark:
    if tied.verdict != Verdict.RIGHT or usual.verdict == Verdict.RIGHT:
        return tied
    return replace(tied, note=joined(["Splits tie here, and yours is as good.", tied.note]))


def _values_explained(keys: list[Key], marks: list[Mark]) -> Counter[Variant]:
    """For each way of going wrong, the misses that it gives less the right values it spoils."""
    explained = Counter(slip.variant for mark in marks for slip in mark.slips)
    if len(explained) > 1:
        for key, mark in zip(keys, marks, strict=True):
            if mark.verdict == Verdict.RIGHT:
                explained.subtract(slip.variant for slip in key.slips)
    return explained


def _with_the_likeliest(mark: Mark, explained: Counter[Variant]) -> Mark:
    if len(mark.slips) < 2:
        return mark
    ranked = sorted(mark.slips, key=lambda slip: (-explained[slip.variant], _is_rare(slip)))
    if not _is_rare(ranked[0]):  # A far-fetched second guess would only confuse.
        ranked = [slip for slip in ranked if not _is_rare(slip)]
    best: dict[str, Slip] = {}
    for slip in ranked:
        best.setdefault(slip.mistake, slip)
    return replace(mark, slips=tuple(best.values())[:_MOST_MISTAKES_NAMED])


def _is_rare(slip: Slip) -> bool:
    return not (slip.variant.is_common or slip.variant.skips_the_update)
