"""A tutor's rulings applied to the marks, and the answers that still need one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from srmcalc.classroom.homework import Version
from srmcalc.classroom.identity import fingerprint_of
from srmcalc.classroom.review_table import ReviewRow, comparable
from srmcalc.errors import InputError, Notice
from srmcalc.marking.results import Attempt, Ruling, Score, Student
from srmcalc.maths.sentences import plain_text
from srmcalc.problems.parts import Part
from srmcalc.problems.problem import Problem
from srmcalc.views import problems


class Query(NamedTuple):
    """An answer that waits for a person, with everyone who gave it."""

    attempts: list[Attempt]
    part: Part
    version: str  # The code of the version of the question that they all had.

    @property
    def typed(self) -> str:
        return _typed_for(self.attempts[0], self.part)

    @property
    def reasons(self) -> list[str]:
        """Why its marks are in doubt. There are none for a part that is marked by hand."""
        marks = (mark for _, mark in self.attempts[0].results_of(self.part))
        return list(dict.fromkeys(plain_text(mark.note) for mark in marks if mark.needs_a_person))

    @property
    def may_yet_follow(self) -> bool:
        """Whether its points depend on another of the student's answers, which was not read."""
        return any(mark.may_yet_follow for _, mark in self.attempts[0].results_of(self.part))


class Review:
    def __init__(self, rows: Sequence[ReviewRow] = (), versions: Sequence[Version] = ()):
        # A row that names a student is found by the student, and any other by what was typed.
        self._rows: dict[tuple[str, str, Student | str], list[ReviewRow]] = defaultdict(list)
        for row in rows:
            self._rows[row.problem, row.part, row.student or row.typed].append(row)
        self._unused = {row: None for row in rows if row.points is not None or row.comment}
        self._codes = {
            (version.student, problem): version.question_versions[problem.id]
            for version in versions
            for problem in version.problems
        }

    @property
    def notices(self) -> list[Notice]:
        """A warning for each row that has been filled in, and that has applied to nobody."""
        return [Notice(_why_unused(row), row.where) for row in self._unused]

    def applied_to(self, attempts: Sequence[Attempt]) -> list[Attempt]:
        """The attempts with their rulings. One on a whole paper goes with its first problem."""
        ruled, seen = [], set()
        for attempt in attempts:
            if rulings := self._rulings_on(attempt):
                attempt = replace(attempt, rulings=rulings)
            if attempt.student and attempt.student not in seen:
                seen.add(attempt.student)
                if rows := self._rows.get(("", "", attempt.student)):
                    attempt = replace(attempt, on_the_paper=self._added_up(rows))
            ruled.append(attempt)
        return ruled

    def new_queries(self, attempts: Sequence[Attempt]) -> list[Query]:
        """The answers that need a tutor and have no row yet. Equal answers share one query."""
        groups: dict[object, Query] = {}
        for attempt in attempts if Score.of(attempts).to_review else ():
            for part in attempt.waiting:
                if any(row.student or row.typed for row in self._rows_for(attempt, part)):
                    continue
                own = Query([attempt], part, self._version_of(attempt))
                stands_alone = own.may_yet_follow or not own.typed
                alike = attempt.problem.id, part.letter, own.version, comparable(own.typed)
                query = groups.setdefault((alike, stands_alone and id(attempt)), own)
                query.attempts.extend([] if query is own else [attempt])
        ids = list(dict.fromkeys(attempt.problem.id for attempt in attempts))
        return sorted(
            groups.values(),
            key=lambda one: (ids.index(one.attempts[0].problem.id), one.part.letter),
        )

    def _rulings_on(self, attempt: Attempt) -> dict[Part, Ruling]:
        rulings = {}
        for part in attempt.problem.parts if self._rows else ():
            rows = self._rows_for(attempt, part)
            for row in rows:
                self._unused.pop(row, None)
            points = next((row.points for row in rows if row.points is not None), None)
            # The comment beside points that lost would contradict the mark.
            comments = (row.comment for row in rows if row.comment and row.points in (None, points))
            if rows:
                points = None if points is None else min(points, part.points)
                rulings[part] = Ruling(points, tuple(dict.fromkeys(comments)))
        return rulings

    def _added_up(self, rows: list[ReviewRow]) -> Ruling:
        for row in rows:
            self._unused.pop(row, None)
        comments = tuple(row.comment for row in rows if row.comment)
        return Ruling(sum(row.points or 0 for row in rows), comments)

    def _rows_for(self, attempt: Attempt, part: Part) -> list[ReviewRow]:
        typed, rows = comparable(_typed_for(attempt, part)), []
        for whose in dict.fromkeys([attempt.student or typed, typed, ""]):
            own = self._rows.get((attempt.problem.id, part.letter, whose), ())
            own = [row for row in own if self._is_for_its_numbers(row, attempt, part)]
            for is_tied in (True, False):  # A row for these numbers comes before one for any.
                rivals = [row for row in own if bool(row.version) == is_tied]
                rows += _agreeing(rivals, typed)
        return rows

    def _is_for_its_numbers(self, row: ReviewRow, attempt: Attempt, part: Part) -> bool:
        if row.key_in_0_3_0 and not row.student:
            return row.key_in_0_3_0.startswith(f"{key_of(attempt.problem, part)}. ")
        return not row.version or row.version == self._version_of(attempt)

    def _version_of(self, attempt: Attempt) -> str:
        """The code of the version that an attempt answers, from its folder or else its numbers."""
        code = self._codes.get((attempt.student, attempt.problem)) if attempt.student else None
        return code or fingerprint_of(attempt.problem).outline


def key_of(problem: Problem, part: Part) -> str:
    return "; ".join(plain_text(problems.key(problem, box)) for box in part.boxes)


def _typed_for(attempt: Attempt, part: Part) -> str:
    """What was typed for a part, or the whole answer if it is unclear which text is the part's."""
    marks = (mark.typed for _, mark in attempt.results_of(part))
    return attempt.answers.typed_for(part) or next(filter(None, marks), "")


def _agreeing(rows: list[ReviewRow], typed: str) -> list[ReviewRow]:
    """Keep the rows that are about this answer, and refuse them if they disagree."""
    with_points = [row for row in rows if row.points is not None]
    for row in with_points:
        if row.typed not in ("", typed):
            message = "this student's answer is no longer what this row has under typed."
            advice = "Clear typed to keep these points, or clear the points to mark it again."
            raise InputError(f"{message} {advice}", row.where)
        if row.points != with_points[0].points:
            message = f"these points differ from those at {with_points[0].where}. Keep one row."
            raise InputError(message, row.where)
    return [row for row in rows if row.typed in ("", typed)]


def _why_unused(row: ReviewRow) -> str:
    if row.version or row.key_in_0_3_0:
        return "nobody typed this for the numbers that it was written for, so the row is not used."
    return "nobody typed this, so the row is not used."
