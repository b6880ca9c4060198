"""Tables as spreadsheets save them: any usual separator, a title on top, empty rows."""

import csv
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from srmcalc import limits
from srmcalc.errors import InputError
from srmcalc.files.text import at_line, read_text

Row = tuple[int, list[str]]  # The line number and the cells.

_SEPARATORS = "\t;,|"
_SAMPLE_ROWS = 50
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


@dataclass(frozen=True)
class TableFile:
    path: Path
    header_line: int
    header: list[str]
    rows: list[Row]
    separator: str

    def where(self, line: int) -> str:
        return at_line(self.path, line)


def read_table(path: Path, find_header: Callable[[list[Row]], tuple[Any, int]]) -> TableFile:
    """`find_header` is shown the top rows under each separator in turn.

    It says how well they fit what it expects, and which of them is the header.
    """
    if path.suffix.lower() in _WORKBOOKS:
        raise InputError("is a workbook. Save the sheet as CSV.", str(path))
    text = read_text(path, limits.TABLE_BYTES)
    candidates = []
    for separator in _SEPARATORS:
        if sample := list(islice(_rows(path, text, separator), _SAMPLE_ROWS)):
            candidates.append((*find_header(sample), separator))
    if not candidates:
        raise InputError("is empty. It needs a header row, then the data.", str(path))
    _, start, separator = max(candidates, key=lambda candidate: candidate[0])
    (line, header), *rows = islice(_rows(path, text, separator), start, None)
    if len(header) > limits.TABLE_COLUMNS:
        raise InputError(f"has more than {limits.TABLE_COLUMNS:,} columns.", str(path))
    if text.count('"') % 2:
        for number, cells in rows:
            if any("\n" in cell for cell in cells):
                raise InputError('a " opens here and never closes.', at_line(path, number))
    return TableFile(path, line, header, rows, separator)


def row_naming_most(matches: Callable[[list[str]], int]) -> Callable[[list[Row]], tuple[int, int]]:
    """A `find_header` for a table whose headings are known. `matches` counts them in a row."""

    def find_header(rows: list[Row]) -> tuple[int, int]:
        counts = [matches(cells) for _, cells in rows]
        return max(counts), counts.index(max(counts))

    return find_header


def _rows(path: Path, text: str, separator: str) -> Iterator[Row]:
    """The rows that hold anything, without their trailing empty cells."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            cells = list(map(str.strip, record))
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"this is not a table row ({error}).", at_line(path, line)) from None
