"""Named columns of cells, from a table file or from typed lists."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from srmcalc import limits
from srmcalc.data.cells import COMMA, POINT, Cells, read_numeral
from srmcalc.data.fields import DECIMAL_FIELD, ENCODING_FIELD, SHEET_FIELD, TEXT_FIELD
from srmcalc.data.layout import (
    ends_with_its_sums,
    find_header,
    has_header,
    label_of,
    notes_at_the_foot,
    summary_rows,
)
from srmcalc.data.targets import is_a_label
from srmcalc.errors import InputError, Notice, counted, located
from srmcalc.files.fields import Fields, folded_name
from srmcalc.files.nodes import Node, as_columns
from srmcalc.files.tables import (
    FindHeader,
    HeaderGuess,
    Row,
    Separator,
    TableFile,
    read_table,
    row_naming_most,
)
from srmcalc.maths.reader import split_values

_ROW_NUMBER_HEADINGS = ("", "Unnamed: 0")
_DECIMAL_MARKS = {".": POINT, "point": POINT, "dot": POINT, ",": COMMA, "comma": COMMA}
_IN_SINGLE_QUOTES = re.compile(r"^'([^']*)'$")
_FEWEST_ROWS_FOR_SUMS = 5  # Among fewer, an observation could hold the sums by chance.
_SAMPLE_ROWS = 200


class Sheet(NamedTuple):
    columns: dict[str, Cells]
    where: str = ""
    is_a_file: bool = False  # Typed lists are taken as written, and nothing is left out of them.
    notices: tuple[Notice, ...] = ()


def sheet_from_file(path: Path, fields: Fields) -> Sheet:
    table = _table(path, find_header, fields, fields.get(SHEET_FIELD, ""))
    return _sheet(table if has_header(table) else _headed(table, has_target=True), fields)


def sheet_with_columns(
    path: Path, names: Collection[str], fields: Fields, has_target: bool = False
) -> Sheet:
    """A sheet of new or test rows from a file, for a model whose columns are `names`."""
    wanted = set(map(folded_name, names))
    by_heading = row_naming_most(
        lambda cells: len(wanted.intersection(map(folded_name, cells))), len(wanted)
    )

    def find_either_header(rows: list[Row]) -> HeaderGuess:
        named, unnamed = by_heading(rows), find_header(rows)
        if named.evidence[0]:
            return named
        return HeaderGuess(unnamed.row, evidence=(0, *unnamed.evidence))

    table = _table(path, find_either_header, fields)
    if wanted.isdisjoint(map(folded_name, table.rows[0].cells)) and not has_header(table):
        table = _headed(table, has_target)
    return _sheet(table, fields)


def _table(path: Path, start: FindHeader, fields: Fields, sheet: str = "") -> TableFile:
    """The table without the notes under it, or the single quotes round its cells."""
    table = read_table(path, start, fields.get(ENCODING_FIELD, "") or None, sheet)
    table.check_worked_out()
    rows, notices = table.rows, list(table.notices)
    if count := notes_at_the_foot(rows):
        message = f"{counted(count, 'line')} from here on are notes, and are left out."
        message = message if count > 1 else "this line is a note, and is left out."
        notices.append(Notice(message, table.where(rows[-count].line)))
        rows = rows[:-count]
    return replace(table, rows=list(map(_unquoted, rows)), notices=notices)


def _unquoted(row: Row) -> Row:
    if "'" not in "".join(row.cells):
        return row
    return Row(row.line, [_IN_SINGLE_QUOTES.sub(r"\1", cell) for cell in row.cells])


def sheet_from_lists(lists: Mapping[str, Node], where: str = "") -> Sheet:
    columns = {name: _listed_cells(name, node) for name, node in as_columns(lists).items()}
    for name, cells in columns.items():
        first = next(iter(columns.values()))
        if len(cells.texts) != len(first.texts):
            raise InputError(
                f"{first.name} has {counted(len(first.texts), 'value')} but {name} has "
                f"{len(cells.texts)}. Give each one value a row.",
                lists[name].where,
            )
    return Sheet(columns, where)


def _listed_cells(name: str, node: Node) -> Cells:
    texts: list[str] = []
    mark = POINT
    for item in node.items:
        with located(item.where):
            more, semicolons = split_values(item.text)
        is_one_level = item is not node and len(more) > 1 and any(map(is_a_label, more))
        texts += [item.text] if is_one_level else more  # In a list, `a, b` is one level.
        mark = COMMA if semicolons else mark
        if len(more) > limits.LIST_ITEMS:
            raise InputError(
                f"a typed list holds at most {limits.LIST_ITEMS:,} values.", node.where
            )
    if not texts:
        raise InputError("this list is empty. Give at least one value.", node.where)
    if not any(COMMA in text for text in texts):
        mark = POINT

    def place(row: int) -> str:
        return f"{node.where}, value {row + 1} of {name}"

    return Cells(name, texts, place, typed_by_hand=True, usual_mark=mark)


def _headed(table: TableFile, has_target: bool) -> TableFile:
    names = [f"x{index + 1}" for index in range(len(table.rows[0].cells))]
    if has_target:
        names[-1] = "y"
    notice = Notice(f"has no header, so its columns are {', '.join(names)}.", str(table.path))
    header = Row(table.rows[0].line, names)
    return replace(table, rows=[header, *table.rows], notices=[*table.notices, notice])


def _sheet(table: TableFile, fields: Fields) -> Sheet:
    (header_line, header), *rows = table.rows
    if _has_unheaded_row_numbers(header, rows):
        header = ["", *header]
    rows, notices = _without_summaries(table, header, rows, fields)
    if not rows:
        raise InputError("has a header but no rows. Add the data.", str(table.path))
    for line, cells in rows:
        if len(cells) > len(header):
            raise InputError(
                f"this row has {len(cells)} cells under {counted(len(header), 'heading')}. Name "
                "every column, and put quotes round a cell that holds the separator.",
                table.where(line),
            )
    stated_mark, usual_mark = _stated_mark(fields), _usual_mark(table)
    columns: dict[str, Cells] = {}
    transposed = zip_longest(header, *(row.cells for row in rows), fillvalue="")
    for index, (name, *texts) in enumerate(transposed):
        if not name and not any(texts):
            continue
        if not columns and name in _ROW_NUMBER_HEADINGS:
            notices.append(
                Notice("the first column has no name, so it is left out.", str(table.path))
            )
            continue
        if not name or name in columns:
            fault = f"two columns are named {name}" if name else f"column {index + 1} has no name"
            raise InputError(f"{fault}. Give each its own.", table.where(header_line))

        def place(row: int, name: str = name) -> str:
            return f"{table.where(rows[row].line)}, column {name}"

        columns[name] = Cells(
            name, texts, place, False, stated_mark, usual_mark, table.separator is None
        )
    if not columns:
        raise InputError("names no column. Add a header row.", str(table.path))
    return Sheet(columns, str(table.path), is_a_file=True, notices=(*table.notices, *notices))


def _has_unheaded_row_numbers(header: list[str], rows: list[Row]) -> bool:
    if all(re.fullmatch("[0-9]{3}", cells[-1]) for _, cells in rows):
        return False  # The extra cell may come from an unquoted 1,250.
    return all(
        len(cells) == len(header) + 1 and cells[0] == str(number)
        for number, (_, cells) in enumerate(rows, 1)
    )


def _without_summaries(
    table: TableFile, header: list[str], rows: list[Row], fields: Fields
) -> tuple[list[Row], list[Notice]]:
    as_text = set(map(folded_name, fields.get(TEXT_FIELD, ())))
    notices = {}
    for row in summary_rows(rows):
        index, label = label_of(row)
        if index >= len(header) or folded_name(header[index]) not in as_text:
            notices[row.line] = Notice(f"the row {label} is left out.", table.where(row.line))
    rows = [row for row in rows if row.line not in notices]
    if not notices and ends_with_its_sums(rows):
        where = table.where(rows[-1].line)
        if len(rows) <= _FEWEST_ROWS_FOR_SUMS and all(rows[-1].cells):
            advice = "If it is a total, remove it. If it is an observation, move it up."
            raise InputError(f"this row holds the sum of each column above it. {advice}", where)
        return rows[:-1], [Notice("this row holds the columns' sums, so it is left out.", where)]
    return rows, list(notices.values())


def _stated_mark(fields: Fields) -> str | None:
    if "decimal" not in fields:
        return None
    if not (mark := _DECIMAL_MARKS.get(fields.read(DECIMAL_FIELD).lower())):
        raise InputError("the decimal mark is . or ,", fields["decimal"].where)
    return mark


def _usual_mark(table: TableFile) -> str | None:
    """The table's decimal mark, if its separator or its cells show which it is."""
    if table.separator is Separator.COMMA:
        return POINT
    if table.separator is None:
        return None
    numerals = (read_numeral(cell) for row in table.rows[:_SAMPLE_ROWS] for cell in row.cells)
    marks = {numeral.decimal_mark for numeral in numerals if numeral} - {None}
    return marks.pop() if len(marks) == 1 else None
