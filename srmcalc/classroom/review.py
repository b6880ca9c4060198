"""A tutor's rulings applied to the marks, and the rows for what still needs one."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from srmcalc import limits
from srmcalc.classroom.review_table import ReviewRow, ReviewTable, comparable
from srmcalc.classroom.roll import CsvStyle
from srmcalc.classroom.spreadsheets import (
    BYTE_ORDER_MARK,
    Cell,
    Identifier,
    csv_lines,
    new_workbook,
    workbook_with_more_rows,
)
from srmcalc.errors import InputError, Notice, counted
from srmcalc.files.text import read_bytes, read_text
from srmcalc.marking.results import Attempt, Ruling, Score, Student
from srmcalc.maths.sentences import plain_text
from srmcalc.problems.parts import Part
from srmcalc.views import problems
from srmcalc.views.problems import points


class Query(NamedTuple):
    """An answer that waits for a person, with everyone who gave it."""

    attempts: list[Attempt]
    part: Part

    @property
    def typed(self) -> str:
        return self.attempts[0].answers.typed_for(self.part)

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
    def __init__(self, rows: Sequence[ReviewRow]):
        # A row that names a student is found by the student, and any other by what was typed.
        self._rows: dict[tuple[str, str, Student | str], list[ReviewRow]] = defaultdict(list)
        for row in rows:
            rivals = self._rows[row.problem, row.part, row.student or row.typed]
            for other in rivals:
                if None not in (row.points, other.points) and row.points != other.points:
                    message = f"these points differ from those at {other.where}. Keep one row."
                    raise InputError(message, row.where)
            rivals.append(row)
        self._unused = {row: None for row in rows if row.points is not None or row.comment}

    @property
    def notices(self) -> list[Notice]:
        """A warning for each row that has been filled in, and that has applied to nobody."""
        return [Notice("nobody typed this, so the row is not used.", r.where) for r in self._unused]

    def applied_to(self, attempt: Attempt) -> Attempt:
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
        return replace(attempt, rulings=rulings) if rulings else attempt

    def new_queries(self, attempts: Sequence[Attempt]) -> list[Query]:
        """The answers that wait for the tutor, and have no row in the table yet."""
        return queries_in(attempts, self._has_a_row)

    def _has_a_row(self, attempt: Attempt, part: Part) -> bool:
        return any(row.student or row.typed for row in self._rows_for(attempt, part))

    def _rows_for(self, attempt: Attempt, part: Part) -> list[ReviewRow]:
        """The rows that apply, the most particular first."""
        typed, rows = comparable(attempt.answers.typed_for(part)), []
        for whose in dict.fromkeys([attempt.student or typed, typed, ""]):
            for row in self._rows.get((attempt.problem.id, part.letter, whose), ()):
                if not row.typed or row.typed == typed:
                    rows.append(row)
                elif row.points is not None:
                    message = "this student's answer is no longer what this row has under typed."
                    advice = (
                        "Clear typed to keep these points, or clear the points to mark it again."
                    )
                    raise InputError(f"{message} {advice}", row.where)
        return rows


def queries_in(
    attempts: Sequence[Attempt], is_left_out: Callable[[Attempt, Part], bool] = lambda *_: False
) -> list[Query]:
    """The answers that wait. Equal ones share a query, unless set with different numbers."""
    groups: dict[tuple[str, str, str], list[tuple[Attempt, Part]]] = defaultdict(list)
    for attempt in attempts if Score.of(attempts).to_review else ():
        for part in attempt.problem.parts:
            typed = comparable(attempt.answers.typed_for(part))
            groups[attempt.problem.id, part.letter, typed].append((attempt, part))
    queries = []
    for (_, _, typed), group in groups.items():
        waiting = [
            (one, part) for one, part in group if part in one.waiting and not is_left_out(one, part)
        ]
        is_one_question = group[0][1].is_marked_by_hand or len({part for _, part in group}) == 1
        alone = [Query([one], part) for one, part in waiting]
        hangs_on_earlier_work = any(query.may_yet_follow for query in alone)
        if waiting and typed and is_one_question and not hangs_on_earlier_work:
            queries.append(Query([one for one, _ in waiting], waiting[0][1]))
        else:
            queries += alone
    ids = list(dict.fromkeys(attempt.problem.id for attempt in attempts))
    return sorted(queries, key=lambda one: (ids.index(one.attempts[0].problem.id), one.part.letter))


def with_rows_for(
    queries: Sequence[Query],
    table: ReviewTable,
    names: Mapping[Student, str],
    style: CsvStyle,
    encoding: str | None,
) -> bytes:
    """The file's new content. `style` is for a table that is being written for the first time."""
    cells = (_cells(query, names) for query in queries)
    rows = [[own.get(column, "") for column in table.header] for own in cells]
    if not table.file:
        if table.path.suffix.lower() == ".xlsx":
            return new_workbook("Review", [table.header, *rows])
        return (BYTE_ORDER_MARK + csv_lines([table.header, *rows], style)).encode()
    if not table.file.separator:
        content = read_bytes(table.path, limits.TABLE_BYTES)
        return workbook_with_more_rows(content, table.file.sheet, rows)
    text = read_text(table.path, limits.TABLE_BYTES, encoding).content.lstrip(BYTE_ORDER_MARK)
    more = csv_lines(rows, style._replace(separator=table.file.separator.value[0]))
    return (BYTE_ORDER_MARK + text.rstrip("\r\n") + "\r\n" + more).encode()


def _cells(query: Query, names: Mapping[Student, str]) -> dict[str, Cell]:
    first, *others = query.attempts
    return {
        "student": Identifier(names[first.student] if first.student and not others else ""),
        "problem": Identifier(first.problem.id),
        "part": query.part.letter,
        "typed": query.typed,
        "why": _why(query),
    }


def _why(query: Query) -> str:
    """All that a tutor needs to mark the row: what it is worth, and its key or its question."""
    attempt, part = query.attempts[0], query.part
    sentences = [f"Out of {points(round(part.points, 2))}."]
    if len(query.attempts) > 1:
        sentences.append(f"{counted(len(query.attempts), 'student')} typed this.")
    if part.is_marked_by_hand:
        return " ".join([*sentences, f"Marked by hand: {' '.join(part.prompt.split())}"])
    keys = (plain_text(problems.key(attempt.problem, box)) for box in part.boxes)
    sentences.append(f"The key is {'; '.join(keys)}.")
    if not query.may_yet_follow:
        sentences.append("Not read:")
    return " ".join([*sentences, *query.reasons])
