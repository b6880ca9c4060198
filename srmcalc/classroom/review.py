"""A tutor's rulings applied to the marks, and new rows for the answers that still need one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.classroom.homework import Version
from srmcalc.classroom.identity import WORDING, fingerprint_of
from srmcalc.classroom.review_table import ReviewRow, ReviewTable, comparable, version_tag
from srmcalc.classroom.roll import CsvStyle
from srmcalc.classroom.spreadsheets import (
    BYTE_ORDER_MARK,
    Identifier,
    cell_text,
    csv_lines,
    new_workbook,
)
from srmcalc.errors import InputError, Notice, counted
from srmcalc.files.text import GUESSED_ENCODING, read_bytes, read_text
from srmcalc.marking.results import Attempt, Ruling, Score, Student
from srmcalc.maths.sentences import plain_text
from srmcalc.problems.parts import Part
from srmcalc.problems.problem import Problem
from srmcalc.views import problems
from srmcalc.views.problems import points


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
        self._tabled = {(row.problem, row.part, row.typed) for row in rows}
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
        typed, rows = self._as_tabled(attempt, part), []
        for whose in dict.fromkeys([attempt.student or typed, typed, ""]):
            own = self._rows.get((attempt.problem.id, part.letter, whose), ())
            own = [row for row in own if self._is_for_its_numbers(row, attempt, part)]
            for is_tied in (True, False):  # A row for these numbers comes before one for any.
                rivals = [row for row in own if bool(row.version) == is_tied]
                rows += _agreeing(rivals, typed)
        return rows

    def _as_tabled(self, attempt: Attempt, part: Part) -> str:
        """An answer as this table has it. An older table has `4, 4` from a longer list as `4`."""
        typed = _typed_for(attempt, part)
        forms = [comparable(typed)]
        if part not in attempt.answers.parts:
            forms.append(comparable(", ".join(dict.fromkeys(typed.split(", ")))))
        tabled = (one for one in forms if (attempt.problem.id, part.letter, one) in self._tabled)
        return next(tabled, forms[0])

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


_NOT_NUMBERS = {"id", "kind", "ask", "row", "parts", "statements", "topic", "library_version"}
_NOT_NUMBERS |= WORDING
_LONGEST_NUMBERS = 300


def with_rows_for(
    queries: Sequence[Query],
    table: ReviewTable,
    names: Mapping[Student, str],
    style: CsvStyle,
    encoding: str | None,
) -> bytes:
    """The file's new content. `style` is for a table that is being written for the first time."""
    if "why" not in table.header:  # Then only a student's name can tie a row to its numbers.
        queries = [one._replace(attempts=[each]) for one in queries for each in one.attempts]
    cells = (_cells(query, names) for query in queries)
    rows = [[own.get(column, "") for column in table.header] for own in cells]
    if not table.file:
        if table.path.suffix.lower() == ".xlsx":
            return new_workbook("Review", [table.header, *rows])
        return (BYTE_ORDER_MARK + csv_lines([table.header, *rows], style)).encode()
    content = read_bytes(table.path, limits.TABLE_BYTES)
    if not table.file.separator:
        from srmcalc.files.workbook_rows import with_more_rows

        return with_more_rows(
            content, table.file.sheet, [list(map(cell_text, row)) for row in rows]
        )
    text, doubts = read_text(table.path, limits.TABLE_BYTES, encoding)
    if doubts:  # Our own words must fit an encoding that has no ≈ or τ.
        why = [column == "why" for column in table.header]
        rows = [
            [_in_ascii(x) if ours else x for x, ours in zip(row, why, strict=True)] for row in rows
        ]
    more = "\r\n" + csv_lines(rows, style._replace(separator=table.file.separator.value[0]))
    if not doubts:
        return (BYTE_ORDER_MARK + text.lstrip(BYTE_ORDER_MARK).rstrip("\r\n") + more).encode()
    try:  # Its encoding is only a guess, so the tutor's own bytes stay as they are.
        return content.rstrip(b"\r\n") + more.encode(GUESSED_ENCODING)
    except UnicodeEncodeError as error:
        advice = f"Save it as CSV UTF-8, or name its encoding with {spelt('encoding')}."
        message = f"cannot take a new row that holds {error.object[error.start]}. {advice}"
        raise InputError(message, str(table.path)) from None


def _in_ascii(text: str) -> str:
    return text.translate(str.maketrans("≈“”", '~""')).encode("ascii", "replace").decode()


def _cells(query: Query, names: Mapping[Student, str]) -> dict[str, str]:
    first, *others = query.attempts
    return {
        "student": Identifier(names[first.student] if first.student and not others else ""),
        "problem": Identifier(first.problem.id),
        "part": query.part.letter,
        "typed": query.typed,
        "why": _why(query),
    }


def _why(query: Query) -> str:
    """The text of a row's `why` cell: the part's worth, its key or question, and its numbers."""
    problem, part = query.attempts[0].problem, query.part
    sentences = [f"Out of {points(round(part.points, 2))}."]
    if len(query.attempts) > 1:
        sentences.append(f"{counted(len(query.attempts), 'student')} typed this.")
    if part.is_marked_by_hand:
        sentences.append(f"Marked by hand: {' '.join(part.prompt.split())}")
    else:
        sentences.append(f"The key is {key_of(problem, part)}.")
        sentences += query.reasons if query.may_yet_follow else ["Not read:", *query.reasons]
    if part.solution:
        sentences.append(f"The solution is: {' '.join(part.solution.split())}")
    shown = problem.students_copy.items()
    if numbers := _written_out({key: one for key, one in shown if key not in _NOT_NUMBERS}):
        ending = "..." if len(numbers) > _LONGEST_NUMBERS else "."
        sentences.append(f"The question has {numbers[:_LONGEST_NUMBERS]}{ending}")
    return " ".join([*sentences, version_tag(query.version)])


def _written_out(data: object) -> str:
    if isinstance(data, dict):
        return ", ".join(
            _written_out(value) if isinstance(value, dict) else f"{key} = {_written_out(value)}"
            for key, value in data.items()
        )
    return f"({', '.join(map(_written_out, data))})" if isinstance(data, list) else str(data)
