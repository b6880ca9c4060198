"""Marks with a row a student, as a CSV or a workbook that a spreadsheet opens as it is."""

from collections.abc import Sequence

from srmcalc.classroom.roll import CsvStyle
from srmcalc.classroom.spreadsheets import (
    BYTE_ORDER_MARK,
    Cell,
    Identifier,
    csv_lines,
    new_workbook,
)
from srmcalc.marking.marks import Verdict
from srmcalc.marking.results import Attempt, Score, Student
from srmcalc.views.marks import grouped


def gradebook_csv(attempts: list[Attempt], absent: Sequence[Student], style: CsvStyle) -> str:
    return BYTE_ORDER_MARK + csv_lines(gradebook_rows(attempts, absent), style)


def gradebook_xlsx(attempts: list[Attempt], absent: Sequence[Student]) -> bytes:
    return new_workbook("Marks", gradebook_rows(attempts, absent))


def gradebook_rows(attempts: list[Attempt], absent: Sequence[Student]) -> list[list[Cell]]:
    """The header and a row a student. An absent one has empty marks, which are not zeros."""
    students = grouped(attempts, lambda attempt: attempt.student)
    marks = {student: _marks(own) for student, own in students.items()}
    marks |= {student: {} for student in absent}
    headings = _identity_headings(list(filter(None, marks)))
    columns = list(dict.fromkeys(column for own in marks.values() for column in own))
    rows: list[list[Cell]] = [[*map(Identifier, headings), *columns]]
    for student, own in marks.items():
        identity = dict(student.identity if student else ())
        names = [student.name if student else "", *(identity.get(one, "") for one in headings[1:])]
        names[0] = identity.get(headings[0]) or names[0]
        rows.append([*map(Identifier, names), *(own.get(column, "") for column in columns)])
    return rows


def _marks(attempts: list[Attempt]) -> dict[str, Cell]:
    score = Score.of(attempts)
    cells: dict[str, Cell] = {
        "points": score.points,
        "possible": score.possible,
        "percent": score.percent,
        "to_review": score.to_review,
    }
    if change := attempts[0].on_the_paper.points:
        cells["adjustment"] = change
    for attempt in attempts:
        name = attempt.problem.id
        cells[f"{name} points"] = attempt.points
        for part in (part for part in attempt.problem.parts if part.mark):
            cells[f"{name} {part.mark} points"] = attempt.points_for(part)
        cells |= {f"{name} answer": _answer(attempt), f"{name} note": _note(attempt)}
    return cells


def _answer(attempt: Attempt) -> str:
    texts = {part.mark: attempt.answers.typed_for(part) for part in attempt.problem.parts}
    return " ".join(f"{mark} {text}".strip() for mark, text in texts.items() if text)


def _note(attempt: Attempt) -> str:
    marks = [mark for _, mark in attempt.standing_results]
    words = [*dict.fromkeys(mark.verdict for mark in marks if mark.verdict != Verdict.RIGHT)]
    notes = [*words, *attempt.mistakes]
    if any(mark.is_from_a_date for mark in marks):
        notes.append("from-date")
    if any(map(attempt.is_overruled, attempt.problem.parts)):
        notes.append("reviewed")
    return " ".join(notes)


def _identity_headings(students: list[Student]) -> list[str]:
    """The heading of the students' names, and then those of the class's identifying columns.

    A column that is headed Student already comes first as it is, which Canvas's importer needs.
    """
    headings = dict.fromkeys(heading for one in students for heading, _ in one.identity if heading)
    first = next((heading for heading in headings if heading.casefold() == "student"), "student")
    return [first, *(heading for heading in headings if heading != first)]
