"""Tables as spreadsheets save them: any usual separator, a title on top, empty rows."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, field

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.errors import InputError, Notice
from srmcalc.files.text import at_line, read_bytes, read_text

UNWORKED = (
    "a formula that no spreadsheet has worked out. Open the workbook in one, and save it again."
)

_SAMPLE_ROWS = 50
_WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_WORKBOOKS = (".ods", ".numbers")
_BINARY_STARTS = (b"\xd0\xcf\x11\xe0", b"PK\x03\x04")
_ARFF = re.compile(r"^@relation\s", re.IGNORECASE | re.MULTILINE)
_RULE = re.compile(r"```\w*|[-=_]{4,}")  # A line that only fences or underlines a pasted table.
# Direction marks and zero-width spaces come along when text is pasted.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


class Separator(Enum):
    """What separates a row's cells. Of two that fit a file equally well, the earlier is taken."""

    TAB = "\t"
    SEMICOLON = ";"
    COMMA = ","
    BAR = "|"
    WIDE_GAP = "  "
    SPACE = " "


class Row(NamedTuple):
    line: int
    cells: list[str]

    def padded_to(self, width: int) -> "Row":
        return Row(self.line, self.cells + [""] * (width - len(self.cells)))


class HeaderGuess(NamedTuple):
    """The row that is taken for a table's header, when its text is cut at one separator.

    Each separator gives a guess, and the one with the most `evidence` wins. That is compared item
    by item, so the strongest sign comes first.
    """

    row: int
    evidence: tuple[int, ...]


FindHeader = Callable[[list[Row]], HeaderGuess]


class TableFile(Struct, frozen=True):
    path: Path
    rows: list[Row]  # From the header, or from the first row of a table that has none.
    separator: Separator | None  # A workbook has none.
    notices: list[Notice] = field(default_factory=list)
    sheet: str = ""
    unworked: list[int] = field(default_factory=list)  # Lines with a formula that has no value.
    above: list[Row] = field(default_factory=list)  # The rows before it, such as a title.

    def where(self, line: int) -> str:
        return at_line(self.path, line)

    def check_worked_out(self) -> None:
        for line in (line for line in self.unworked if line >= self.rows[0].line):
            raise InputError(f"this row has {UNWORKED}", self.where(line))


def read_table(
    path: Path,
    find_header: FindHeader,
    encoding: str | None = None,
    sheet: str | None = None,
    top_rows: int = _SAMPLE_ROWS,
) -> TableFile:
    """Read the table in a text file or a workbook.

    `find_header` is given the top rows as each separator cuts them. A guess whose evidence starts
    with 0 means that they are no table.
    """
    if _is_another_workbook(path):
        raise InputError("is a workbook of another kind. Save it as .xlsx or CSV.", str(path))
    if path.suffix.lower() in _WORKBOOKS:
        table = _table_in_workbook(path, find_header, sheet, top_rows)
    elif sheet:
        raise InputError(
            f"{path} is no workbook, and has no sheets. Leave this out.", spelt("sheet")
        )
    else:
        table = _table_in_text(path, find_header, encoding, top_rows)
    if not table:
        raise InputError("is empty. It needs a header row, then the data.", str(path))
    if len(table.rows[0].cells) > limits.TABLE_COLUMNS:
        raise InputError(f"has more than {limits.TABLE_COLUMNS:,} columns.", str(path))
    return table


def row_naming_most(matches: Callable[[list[str]], int], known: int) -> FindHeader:
    """Make a function that finds the row with most known headings. `matches` counts a row's."""

    def find_header(rows: list[Row]) -> HeaderGuess:
        counts: list[int] = []
        for row in rows:
            counts.append(matches(row.cells))
            if counts[-1] >= known:
                break
        return HeaderGuess(counts.index(max(counts)), evidence=(max(counts),))

    return find_header


def _is_another_workbook(path: Path) -> bool:
    """Whether this is a workbook that we cannot read. Blackboard's .xls is only text, so is not."""
    if path.suffix.lower() == ".xls":
        return read_bytes(path, limits.TABLE_BYTES).startswith(_BINARY_STARTS)
    return path.suffix.lower() in _OTHER_WORKBOOKS


def _table_in_workbook(
    path: Path, find_header: FindHeader, name: str | None, top_rows: int
) -> TableFile | None:
    """The table on the sheet of this name, or else on the first sheet that has one."""
    from srmcalc.files.workbooks import read_sheets

    first_with_anything = None
    for sheet in read_sheets(path, name):
        if rows := list(_filled(enumerate(sheet.rows, 1))):
            start = find_header(rows[:top_rows])
            message = f"only the sheet {sheet.name} is read, the first with a table."
            notice = Notice(f"{message} {spelt('sheet')} names another.", str(path))
            notices = [] if sheet.is_alone else [notice]
            above, own = rows[: start.row], rows[start.row :]
            table = TableFile(path, own, None, notices, sheet.name, sheet.unworked, above)
            if start.evidence[0] and len(own) > 1:
                return table
            first_with_anything = first_with_anything or table
    return first_with_anything


def _table_in_text(
    path: Path, find_header: FindHeader, encoding: str | None, top_rows: int
) -> TableFile | None:
    text, notices = read_text(path, limits.TABLE_BYTES, encoding)
    if _ARFF.search(text, 0, 100_000):
        advice = "Save it as CSV: a row of the attributes' names, and then the lines under @data."
        raise InputError(f"is an ARFF file, which is not read. {advice}", str(path))
    text = text if text.isascii() else _INVISIBLE.sub("", text)
    starts, fault = {}, None
    for separator in Separator:
        try:
            sample = list(islice(_filled(_records(path, text, separator)), top_rows))
        except InputError as error:  # Under the wrong separator a whole row is one long cell.
            sample, fault = [], error
        if sample:
            start = find_header(sample)
            if not separator.value.startswith(" ") or _is_a_grid(sample[start.row :]):
                starts[separator] = start
    if fault and not any(start.evidence[0] for start in starts.values()):
        raise fault
    if not starts:
        return None
    separator = max(starts, key=lambda separator: starts[separator].evidence)
    filled = _filled(_records(path, text, separator))
    above, rows = list(islice(filled, starts[separator].row)), list(filled)
    if text.count('"') % 2:
        for line, cells in rows:
            if any("\n" in cell for cell in cells):
                raise InputError('a " opens here and never closes.', at_line(path, line))
    return TableFile(path, rows, separator, notices, above=above)


def _is_a_grid(rows: list[Row]) -> bool:
    """Whether rows split at spaces are evenly wide, under a header with no other separator."""
    header, *body = rows
    widths = {len(row.cells) for row in body}
    # R's write.table gives its row names no heading.
    regular = widths in ({len(header.cells)}, {len(header.cells) + 1})
    return regular and not re.search("[\t;,|]", "".join(header.cells))


def _records(path: Path, text: str, separator: Separator) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text, newline=None)
    if separator is Separator.WIDE_GAP:
        yield from enumerate((re.split(" {2,}", line.strip()) for line in lines), 1)
        return
    reader = csv.reader(lines, delimiter=separator.value, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            yield line, record
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"this is not a table row ({error}).", at_line(path, line)) from None


def _filled(records: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    for line, record in records:
        cells = list(map(str.strip, record))
        while cells and not cells[-1]:
            cells.pop()
        if cells and not _RULE.fullmatch(cells[0] if len(cells) == 1 else ""):
            yield Row(line, cells)
