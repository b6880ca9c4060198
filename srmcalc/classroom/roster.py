"""A class list, as a course system exports it or a tutor types it."""

import re
from pathlib import Path

from srmcalc.classroom.headings import role_under
from srmcalc.classroom.students import (
    IDENTIFYING,
    described,
    identifiers,
    identifying_columns,
    judged_by_cells,
    lasting_label,
    naming_columns,
    student_in,
    without_summaries,
)
from srmcalc.errors import InputError, Notice
from srmcalc.files.tables import HeaderGuess, Row, read_table
from srmcalc.marking.results import Student

_BY_ITS_HEADINGS, _BY_THE_EMAILS = 2, 1  # How strong each sign of a header is.


_CANVAS_TEST_STUDENT = re.compile(r"student, test|test student", re.IGNORECASE)


def read_roster(
    path: Path, encoding: str | None, sheet: str | None = None
) -> tuple[list[Student], list[Notice]]:
    table = read_table(path, find_header, encoding, sheet)
    table.check_worked_out()
    header, notices = table.rows[0].cells, list(table.notices)
    rows = [row.padded_to(len(header)) for row in without_summaries(table, notices)]
    meanings = [
        judged_by_cells(role_under(heading), [row.cells[index] for row in rows])
        for index, heading in enumerate(header)
    ]
    if rows and (_has_an_email(table.rows[0]) or set(meanings).isdisjoint(IDENTIFYING)):
        raise InputError(
            "no heading says which column names the students. Head it `student` or `email`.",
            str(path),
        )
    naming = naming_columns(meanings, None)
    columns = identifying_columns(meanings, naming, rows)
    students: dict[str, Student] = {}
    for line, cells in rows:
        student, where = student_in(cells, header, naming, columns), table.where(line)
        if len(cells) > len(header):
            message = f"this row has {len(cells)} cells under {len(header)} headings."
            raise InputError(f"{message} Put double quotes round a name that has a comma.", where)
        if not student.name:
            notices.append(Notice("this row names nobody, and is left out.", where))
        elif _CANVAS_TEST_STUDENT.fullmatch(student.name):
            notices.append(Notice("this is Canvas's test student, who gets no sheet.", where))
        elif (first := students.setdefault(lasting_label(student), student)) is student:
            continue
        elif first.name.casefold() != student.name.casefold() and identifiers(student):
            message = f"{first.name} and {student.name} both have {identifiers(student)[0]}."
            raise InputError(f"{message} Correct one, or remove its row.", where)
        elif identifiers(student) and _ids_of(first) != _ids_of(student):
            message = f"{described(first)} and {described(student)} share an email or an id."
            raise InputError(f"{message} Correct one, or remove its row.", where)
        elif identifiers(student):
            notices.append(Notice(f"{student.name} is listed again, and gets one sheet.", where))
        else:
            advice = "If they are two people, add a column of emails or ids."
            raise InputError(f"{student.name} is listed twice. {advice}", where)
    if not students:
        raise InputError("lists no students. It needs a header row, then a row each.", str(path))
    return list(students.values()), notices


def find_header(rows: list[Row]) -> HeaderGuess:
    """Find the header: the row with most known headings, or else the row above the first email."""
    known = [sum(role_under(cell) in IDENTIFYING for cell in row.cells) for row in rows]
    if any(known):
        return HeaderGuess(known.index(max(known)), evidence=(_BY_ITS_HEADINGS,))
    first = next((index for index, row in enumerate(rows) if _has_an_email(row)), 0)
    if not first:
        return HeaderGuess(0, evidence=(0,))
    return HeaderGuess(first - 1, evidence=(_BY_THE_EMAILS, len(rows[first - 1].cells)))


def _has_an_email(row: Row) -> bool:
    return any("@" in cell for cell in row.cells)


def _ids_of(student: Student) -> list[str]:
    return [one.casefold() for one in identifiers(student)]
