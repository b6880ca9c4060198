"""Misses that may be srmcalc's and not the student's, and so are left to the tutor."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from srmcalc.answers.entries import Entry
from srmcalc.marking.examiner import Examiner, Result
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import MISSED, Mark, Verdict
from srmcalc.marking.results import Attempt
from srmcalc.problems.one_of import every_draw
from srmcalc.problems.problem import Problem, problems_drawn

_MOST_DRAWS_TRIED = 200

_UNTRIED_TIES = "The splits tie in more ways than are tried, and this may follow one of them."
_ANOTHER_PLACE = "The answers were matched by their order, and this is right for another box."
_ANOTHER_DRAW = "This may be right for other numbers that the problem can draw."


class Doubts:
    def __init__(self, examiner_for: Callable[[Problem], Examiner]):
        self._examiner_for = examiner_for
        self._other_draws = cache(self._draws_of)

    def applied_to(self, attempt: Attempt, by_order: Sequence[Problem], may_vary: bool) -> Attempt:
        """The attempt with each doubtful miss waiting for review.

        `by_order` has the problems whose answers were matched to them only by their order.
        `may_vary` says that nothing shows which of the problem's draws the student was given.
        """
        if not any(mark.verdict in MISSED for _, mark in attempt.results):
            return attempt
        results = []
        for place, (key, mark) in enumerate(attempt.results):
            if mark.verdict in MISSED and (
                doubt := self._doubt(attempt, place, by_order, may_vary)
            ):
                mark = Mark(mark.typed, Verdict.UNREADABLE, note=doubt)
            results.append(Result(key, mark))
        return attempt if results == attempt.results else replace(attempt, results=results)

    def _doubt(
        self, attempt: Attempt, place: int, by_order: Sequence[Problem], may_vary: bool
    ) -> str:
        problem = attempt.problem
        entry = attempt.answers.entries[problem.boxes[place]]
        if self._examiner_for(problem).has_untried_ties:
            return _UNTRIED_TIES
        elsewhere = (key for other in by_order for key in self._examiner_for(other).keys)
        if problem in by_order and _is_one_of(
            entry, (key for key in elsewhere if key.box is not problem.boxes[place])
        ):
            return _ANOTHER_PLACE
        if not (may_vary and problem.pattern):
            return ""
        if (draws := self._other_draws(problem)) is None:
            return _ANOTHER_DRAW
        own = (self._examiner_for(one).keys[place] for one in draws if place < len(one.boxes))
        return _ANOTHER_DRAW if _is_one_of(entry, own) else ""

    @staticmethod
    def _draws_of(problem: Problem) -> list[Problem] | None:
        """Its draws after the first, or None if there are too many to try."""
        assert problem.pattern
        draws = list(islice(every_draw(problem.pattern), 1, _MOST_DRAWS_TRIED + 1))
        return problems_drawn(draws, problem.id) if len(draws) < _MOST_DRAWS_TRIED else None


def _is_one_of(entry: Entry, keys: Iterable[Key]) -> bool:
    return any(key.is_plainly(entry.value, entry.typing) for key in keys)
