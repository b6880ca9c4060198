"""Rows as a CSV or a workbook, in which text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from srmcalc.classroom.roll import CsvStyle
from srmcalc.views.printable import printable

BYTE_ORDER_MARK = "\ufeff"  # Without it Excel reads UTF-8 as the local code page.

_IDENTIFIER = re.compile(r"#?\w[-\w.+@]*")
_PLAIN_NUMBER = r"-?(0|[1-9]\d{0,10})([%s]\d{0,9}[1-9])?"
_WIDEST_COLUMN = 40
_LONGEST_CELL = 30_000  # A spreadsheet's cell holds little more.


class Identifier(str):
    """Text that an upload matches letter for letter, such as 007 or 2b@example.org."""


Cell = float | str
Rows = Sequence[Sequence[Cell]]


def csv_lines(rows: Iterable[Sequence[Cell]], style: CsvStyle) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet, delimiter=style.separator)
    writer.writerows([_in_a_csv(cell, style) for cell in row] for row in rows)
    return sheet.getvalue()


def new_workbook(title: str, rows: Rows) -> bytes:
    """An .xlsx file of one sheet, whose first row is the header."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "B2"
    _fill(sheet, rows)
    for column, cells in enumerate(zip(*rows, strict=True), 1):
        width = max(len(cell) for cell in cells if isinstance(cell, str)) + 2
        sheet.column_dimensions[get_column_letter(column)].width = min(width, _WIDEST_COLUMN)
        sheet.cell(1, column).font = Font(name="Calibri", size=11, bold=True)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def cell_text(text: str) -> str:
    return printable(text[:_LONGEST_CELL])


def number_in_a_csv(number: float, style: CsvStyle) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".").replace(".", style.decimal_mark)


def _fill(sheet: Any, rows: Rows) -> None:
    for row, contents in enumerate(rows, 1):
        for column, content in enumerate(contents, 1):
            if not isinstance(content, str):
                sheet.cell(row, column, round(content, 2))
            elif content:
                cell = sheet.cell(row, column, cell_text(content))
                cell.data_type, cell.number_format = "s", "@"  # So that =1+1 is not a formula.


def _in_a_csv(cell: Cell, style: CsvStyle) -> str:
    """A cell's text for a CSV. An apostrophe stops =1+1 running, or 1/4 becoming a date."""
    if not isinstance(cell, str):
        return number_in_a_csv(cell, style)
    if isinstance(cell, Identifier) and _IDENTIFIER.fullmatch(cell):
        return cell
    # Where the spreadsheet splits at the other separator, what follows one starts a cell too.
    other = "," if style.separator == ";" else ";"
    start = rf"{other} *(?=[=@]|[-+](?![\d./,]+(;|$)))"
    text = re.sub(start, f"{other} '", cell_text(cell).strip())
    is_safe = (
        not text or text[0].isalpha() or re.fullmatch(_PLAIN_NUMBER % style.decimal_mark, text)
    )
    return text if is_safe else "'" + text
