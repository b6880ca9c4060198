"""Marks with a row for each student: in our own gradebook, or in a course system's to upload."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from srmcalc.caller import spelt
from srmcalc.classroom.headings import Role, role_under
from srmcalc.classroom.homework import Version
from srmcalc.classroom.register import Register, stray_clue
from srmcalc.classroom.roll import CsvStyle, style_of
from srmcalc.classroom.roster import find_header
from srmcalc.classroom.spreadsheets import (
    BYTE_ORDER_MARK,
    Cell,
    Identifier,
    csv_lines,
    new_workbook,
    number_in_a_csv,
)
from srmcalc.classroom.students import IDENTIFYING, described, naming_columns, student_in
from srmcalc.errors import InputError, Notice
from srmcalc.files.tables import Row, TableFile, read_table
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


# Columns that hold no marks, and that Canvas, Brightspace or Blackboard looks for.
_MARKER = re.compile(r"root account|integration id|end-of-line indicator|last access|availability")
_OF_THE_ITEMS = "points possible"  # The label of a row of Canvas's that is no student's.
_READ_ONLY = "(read only)"
_MOST_POINTS = re.compile(r"(?:MaxPoints|Total Pts): ?([0-9.]+)")
_STARTS_A_FORMULA = tuple("=+-@")


class Upload(Struct, frozen=True):
    table: TableFile
    item: int  # The place of the column to fill in.

    @classmethod
    def read(cls, path: Path, item: str, encoding: str | None) -> "Upload":
        table = read_table(path, find_header, encoding)
        header = table.rows[0].cells
        if not any(role_under(heading) in IDENTIFYING for heading in header):
            raise InputError("no heading says which column names the students.", str(path))
        closed = {n for row in table.rows[1:4] for n, x in enumerate(row.cells) if x == _READ_ONLY}
        items = {
            n: one for n, one in enumerate(header) if one and not (_is_kept(one) or n in closed)
        }
        wanted = " ".join(item.casefold().split())
        plain = {place: " ".join(heading.casefold().split()) for place, heading in items.items()}
        fitting = [place for place in items if plain[place] == wanted]
        fitting = fitting or [place for place in items if plain[place].startswith(wanted)]
        if len(fitting) != 1:
            headings = "; ".join(items[place] for place in fitting or items) or "none"
            fault = "starts several headings" if fitting else "starts none of the items' headings"
            raise InputError(f"{item} {fault} in {path}: {headings}.", spelt("item"))
        return cls(table, fitting[0])

    def filled_in(self, points: Mapping[Student, float]) -> tuple[bytes, list[Notice]]:
        """The file to upload, and a warning for each student whose points have no row in it."""
        header, *rows = (row.padded_to(len(self.table.rows[0].cells)) for row in self.table.rows)
        listed = self._students_in(rows)
        by_line, notices = self._points_by_line(points, listed)
        style, lines = style_of(self.table), [header.cells]
        for line, cells in rows:
            if line in listed:
                mark = number_in_a_csv(by_line[line], style) if line in by_line else ""
                cells = list(map(_as_text, cells))
                cells[self.item] = mark
            lines.append(cells)
        kept = [n for n, heading in enumerate(header.cells) if n == self.item or _is_kept(heading)]
        file = io.StringIO()
        csv.writer(file, delimiter=style.separator).writerows(
            [row[n] for n in kept] for row in lines
        )
        text = file.getvalue()
        return (text if text.isascii() else BYTE_ORDER_MARK + text).encode(), notices

    def doubts_about(self, possible: float) -> list[Notice]:
        """A warning if the course system has the item out of other points than the paper is."""
        header, *rows = (row.padded_to(self.item + 1).cells for row in self.table.rows)
        stated = [cells[self.item] for cells in rows if cells[0].casefold() == _OF_THE_ITEMS]
        for most in (*stated, *_MOST_POINTS.findall(header[self.item])):
            if re.fullmatch(r"\d+(?:[.,]\d+)?", most) and float(most.replace(",", ".")) != possible:
                message = f"the item is out of {most}, and these points are out of {possible:g}."
                return [Notice(f"{message} Change it before you upload.", str(self.table.path))]
        return []

    def _students_in(self, rows: list[Row]) -> dict[int, Student]:
        header = self.table.rows[0].cells
        naming = naming_columns(list(map(role_under, header)), None)
        columns = sorted(place for group in naming for place in group)
        students = {line: student_in(cells, header, naming, columns) for line, cells in rows}
        return {
            line: student
            for line, student in students.items()
            if student.name.casefold() not in ("", _OF_THE_ITEMS)
        }

    def _points_by_line(
        self, points: Mapping[Student, float], listed: dict[int, Student]
    ) -> tuple[dict[int, float], list[Notice]]:
        lines = {f"on line {line}": line for line in listed}
        register = Register([Version(listed[line], name, []) for name, line in lines.items()])
        claimants: dict[int, list[Student]] = {line: [] for line in listed}
        left_out = []
        for student in points:
            try:
                row = register.find(student)
            except InputError:
                left_out.append(student)
            else:
                is_theirs = not stray_clue(student, row.student)
                (claimants[lines[row.sheet]] if is_theirs else left_out).append(student)
        left_out += (student for own in claimants.values() if len(own) > 1 for student in own)
        advice = "has no one row here that is surely theirs. Enter their points by hand."
        notices = [Notice(f"{described(one)} {advice}", str(self.table.path)) for one in left_out]
        return {line: points[own[0]] for line, own in claimants.items() if len(own) == 1}, notices


def _is_kept(heading: str) -> bool:
    is_an_identity = role_under(heading) in (*IDENTIFYING, Role.SECTION)
    return is_an_identity or bool(_MARKER.fullmatch(heading.casefold()))


def _as_text(cell: str) -> str:
    return f"'{cell}" if len(cell) > 1 and cell.startswith(_STARTS_A_FORMULA) else cell
