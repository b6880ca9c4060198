"""Whose row is whose in a class table, and which of a student's rows counts."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime

from srmcalc.classroom.headings import Meaning, Role, role_under
from srmcalc.errors import Notice
from srmcalc.files.dates import read_date
from srmcalc.files.tables import Row, TableFile
from srmcalc.marking.results import Student

_NAMING = ((Role.NAME,), (Role.FIRST_NAME, Role.LAST_NAME), (Role.EMAIL,), (Role.OTHER_IDENTITY,))
IDENTIFYING = frozenset(role for roles in _NAMING for role in roles)
_SUMMARY = re.compile(r"(?:totals?|(?:overall |group |class )?average|points possible):?")
_IDENTIFIES_NOBODY = re.compile(r"\d:\d\d|^\d+ [^\W\d]|^\d+[.,]\d{1,2}$|.{60}")
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)
_NOBODY = "anonymous"  # Microsoft Forms' email for anyone who was not signed in.


def without_summaries(table: TableFile, notices: list[Notice]) -> list[Row]:
    """The rows under the header, less totals and averages."""
    kept = []
    for row in table.rows[1:]:
        label = next(filter(None, row.cells))
        if _SUMMARY.fullmatch(label.lower()):
            notices.append(Notice(f"the row {label} is left out.", table.where(row.line)))
        else:
            kept.append(row)
    return kept


def identifiers(student: Student) -> list[str]:
    """The cells that identify a student: any email first, and then ids and usernames."""
    emails = [cell for _, cell in student.identity if "@" in cell]
    ids = [cell for heading, cell in student.identity if role_under(heading) is Role.OTHER_IDENTITY]
    return list(filter(None, emails + ids))


def has_lost_its_id(student: Student) -> bool:
    """Whether a spreadsheet has rounded their id, and no other id or email says who they are."""
    is_rounded = [bool(_ROUNDED_ID.fullmatch(cell)) for cell in identifiers(student)]
    return all(is_rounded) and any(_ROUNDED_ID.fullmatch(cell) for _, cell in student.identity)


def lasting_label(student: Student) -> str:
    """The label that seeds a student's numbers. It does not change if the roster is sorted."""
    return " ".join([*identifiers(student), student.name][0].casefold().split())


def judged_by_cells(meaning: Meaning, cells: Sequence[str]) -> Meaning:
    """What a column holds, judged by its cells where its heading is foreign or misleading."""
    filled = [cell for cell in cells if cell and cell != _NOBODY]
    if meaning in IDENTIFYING and not filled:
        return Role.IGNORED
    if meaning is None and filled:
        if all(re.fullmatch(r"\S+@\S+", cell) for cell in filled):
            return Role.EMAIL
        if all(":" in cell and read_date(cell) for cell in filled):
            return Role.FINISHED
    return meaning


def naming_columns(meanings: Sequence[Meaning], chosen: int | None) -> list[list[int]]:
    """Groups of columns that could name a student, the best first."""
    groups = [] if chosen is None else [[chosen]]
    for roles in _NAMING:
        found = [i for role in roles for i, meaning in enumerate(meanings) if meaning is role]
        groups += [found] if len(roles) > 1 and found else [[index] for index in found]
    unexplained = [index for index, meaning in enumerate(meanings) if meaning is None]
    return groups or [[index] for index in unexplained[:1]]


def identifying_columns(
    meanings: Sequence[Meaning], naming: list[list[int]], rows: Sequence[Row]
) -> list[int]:
    """All the columns that could tell two students apart, whatever language heads them.

    Those are the ones that name students, and any unexplained one whose cells are short, are not
    all alike, and hold no times, durations or marks.
    """
    columns = {index for group in naming for index in group}
    for index, meaning in enumerate(meanings):
        cells = {row.cells[index] for row in rows}
        could_identify = len(cells) > 1 and not any(map(_IDENTIFIES_NOBODY.search, cells))
        if (meaning is None and could_identify) or (meaning is Role.SECTION and any(cells)):
            columns.add(index)
    return sorted(columns)


def student_in(
    cells: Sequence[str], header: Sequence[str], naming: list[list[int]], columns: list[int]
) -> Student:
    names = (" ".join(filter(None, (cells[index] for index in group))) for group in naming)
    name = next((name for name in names if name and name != _NOBODY), "")
    return Student(name, tuple((header[index], cells[index]) for index in columns))


def superseded(students: Sequence[Student], times: Sequence[str]) -> dict[int, int]:
    """For each row that a later one by the same student replaces, that later row.

    Where 1/2/26 and 2/1/26 could come in either order, neither replaces the other.
    """
    one, *others = (_superseded(students, moments) for moments in _readings(times))
    return {row: by for row, by in one.items() if all(other.get(row) == by for other in others)}


def _readings(times: Sequence[str]) -> list[list[datetime | None]]:
    """A column's dates read month first and day first, less any way that some cell rules out."""
    dates = list(map(read_date, times))
    readings = [[date and date.moment(day_first) for date in dates] for day_first in (False, True)]
    fewest_gaps = min(reading.count(None) for reading in readings)
    return [reading for reading in readings if reading.count(None) == fewest_gaps]


def _superseded(students: Sequence[Student], moments: list[datetime | None]) -> dict[int, int]:
    timed = sorted((moment, row) for row, moment in enumerate(moments) if moment)
    latest = {students[row].folded: row for _, row in timed if students[row].name}
    return {
        row: latest[student.folded]
        for row, student in enumerate(students)
        if latest.get(student.folded, row) != row
    }


def distinct_names(students: Iterable[Student]) -> dict[Student, str]:
    """A name for each student. Namesakes are told apart by their other columns."""
    everyone = list(dict.fromkeys(students))
    uses = Counter(student.name for student in everyone)
    names = {}
    for student in everyone:
        words = set(student.name.split())
        others = [cell for _, cell in student.identity if not words.issuperset(cell.split())]
        is_shared = uses[student.name] > 1
        names[student] = f"{student.name} ({', '.join(others)})" if is_shared else student.name
    return names


def described(student: Student) -> str:
    """A student's name with their ids, as a message shows a row of the roster."""
    others = [one for one in identifiers(student) if one != student.name]
    return f"{student.name} ({', '.join(others)})" if others else student.name
