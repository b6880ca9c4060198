"""The examiner that `grade` and `quiz` share. It marks a whole answer to one problem."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from srmcalc.files.nodes import Node
from srmcalc.marking.answers import Entry, Typed, entries_in
from srmcalc.marking.evidence import Evidence
from srmcalc.marking.following import Script
from srmcalc.marking.keys import Key, keys_of
from srmcalc.marking.marks import EARNING, MISSED, Mark, Verdict
from srmcalc.notation.sentences import joined
from srmcalc.problems.problem import Problem
from srmcalc.submissions.roll import AS_TYPED, Typing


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
        if not any(could_gain) or not self.tied_keys:
            return marks
        best = max([marks, *(self._against(keys, entries) for keys in self.tied_keys)], key=_credit)
        if best is marks:
            return marks
        return [_with_the_tie(tied, usual) for tied, usual in zip(best, marks, strict=True)]

    @cached_property
    def tied_keys(self) -> list[list[Key]]:
        """The keys for each other way of breaking a tie, less any that only repeat another's."""
        distinct = {_outline(self.keys): self.keys}
        for working in self.problem.subject.tied_workings():
            keys = keys_of(self.problem, working)
            distinct.setdefault(_outline(keys), keys)
        return list(distinct.values())[1:]

    def _against(self, keys: list[Key], entries: list[Entry]) -> list[Mark]:
        marks = [
            _marked(key, entry, usual)
            for key, entry, usual in zip(keys, entries, self.keys, strict=True)
        ]
        unfollowed = list(marks)
        if len(self.problem.parts) > 1:
            Script(keys, entries, marks).follow(self.follows_through)
        if not any(mark.slips for mark in marks):
            return marks
        evidence = Evidence(keys, unfollowed)
        return [evidence.with_the_likeliest(mark) for mark in marks]


def _marked(key: Key, entry: Entry, usual: Key) -> Mark:
    if not isinstance(entry, Typed):
        return entry
    if key.found is None:  # A tied split's tree has no such leaf.
        mark = usual.mark(*entry)
        return replace(mark, verdict=Verdict.WRONG) if mark.verdict == Verdict.RIGHT else mark
    return key.mark(*entry)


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
