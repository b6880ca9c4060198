"""Marks with a row a student, as a CSV or a workbook that a spreadsheet opens as it is."""

import csv
import io
import re
from collections.abc import Iterator

from srmcalc.marking.results import Attempt, Score
from srmcalc.submissions.roll import CsvStyle, Student
from srmcalc.views.marks import grouped
from srmcalc.views.safety import printable

_BYTE_ORDER_MARK = "\ufeff"  # Without it Excel reads UTF-8 as the local code page.
_IDENTIFIER = re.compile(r"\w[-\w.+@]*")
_PLAIN_NUMBER = r"-?(0|[1-9]\d{0,10})([%s]\d{0,9}[1-9])?"
_WIDEST_COLUMN = 40


class _Name(str):
    """Text that an upload matches letter for letter, such as 007 or 2b@example.org."""


Cell = float | str


def gradebook_csv(attempts: list[Attempt], style: CsvStyle) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet, delimiter=style.separator)
    writer.writerows([_in_a_csv(cell, style) for cell in row] for row in _rows(attempts))
    return _BYTE_ORDER_MARK + sheet.getvalue()


def gradebook_xlsx(attempts: list[Attempt]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Marks", "B2"
    rows = list(_rows(attempts))
    for row, contents in enumerate(rows, 1):
        for column, content in enumerate(contents, 1):
            if not isinstance(content, str):
                sheet.cell(row, column, round(content, 2))
            elif content:
                cell = sheet.cell(row, column, printable(content))
                cell.data_type, cell.number_format = "s", "@"  # Or =1+1 is stored as a formula.
    for column, cells in enumerate(zip(*rows, strict=True), 1):
        width = max(len(cell) for cell in cells if isinstance(cell, str)) + 2
        sheet.column_dimensions[get_column_letter(column)].width = min(width, _WIDEST_COLUMN)
        sheet.cell(1, column).font = Font(name="Calibri", size=11, bold=True)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _rows(attempts: list[Attempt]) -> Iterator[list[Cell]]:
    students = grouped(attempts, lambda attempt: attempt.student)
    headings = _identity_headings(list(filter(None, students)))
    header: list[Cell] = ["student", *map(_Name, headings.values())]
    header += ["points", "possible", "percent"]
    for attempt in next(iter(students.values())):
        header += [f"{attempt.problem.id} {part}" for part in ("points", "answer", "note")]
    yield header
    for student, own in students.items():
        score, identity = Score.of(own), dict(student.identity if student else ())
        names = [student.name if student else "", *(identity.get(one, "") for one in headings)]
        totals = score.points, score.possible, score.percent
        yield [*map(_Name, names), *totals, *(cell for one in own for cell in _cells(one))]


def _cells(attempt: Attempt) -> list[Cell]:
    marks = [mark for _, mark in attempt.results]
    if all(mark is marks[0] for mark in marks):  # One list that could not be read.
        marks = marks[:1]
    typed = "; ".join(mark.typed for mark in marks) if any(mark.typed for mark in marks) else ""
    verdicts = dict.fromkeys(mark.verdict for mark in marks if mark.verdict != "right")
    recovered = ["from-date"] if any(mark.is_from_a_date for mark in marks) else []
    return [attempt.points, typed, " ".join([*verdicts, *attempt.mistakes, *recovered])]


def _identity_headings(students: list[Student]) -> dict[str, str]:
    """The class's identifying columns, each with its heading here."""
    identities = [dict(student.identity) for student in students]
    headings = {}
    for heading in dict.fromkeys(heading for one in identities for heading in one if heading):
        pairs = zip(identities, students, strict=True)
        if heading.casefold() != "student":
            headings[heading] = heading
        elif not all(identity.get(heading, "") in student.name for identity, student in pairs):
            headings[heading] = f"{heading} (as given)"
    return headings


def _in_a_csv(cell: Cell, style: CsvStyle) -> str:
    """An apostrophe stops a spreadsheet running =1+1, or turning 1/4 into a date."""
    if not isinstance(cell, str):
        return f"{cell:.2f}".rstrip("0").rstrip(".").replace(".", style.decimal_mark)
    if isinstance(cell, _Name) and _IDENTIFIER.fullmatch(cell):
        return cell
    # Where the spreadsheet splits at the other separator, what follows one starts a cell too.
    other = "," if style.separator == ";" else ";"
    start = rf"{other} *(?=[=@]|[-+](?![\d./,]+(;|$)))"
    text = re.sub(start, f"{other} '", printable(cell).strip())
    is_safe = (
        not text or text[0].isalpha() or re.fullmatch(_PLAIN_NUMBER % style.decimal_mark, text)
    )
    return text if is_safe else "'" + text
