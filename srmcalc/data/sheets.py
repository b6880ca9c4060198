"""Named columns of cells, from typed lists or from a table with its header, notes and totals."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from srmcalc import limits
from srmcalc.data.cells import COMMA, MISSING, POINT, Cells, is_numeral, read_numeral
from srmcalc.data.fields import DECIMAL_FIELD, ENCODING_FIELD, SHEET_FIELD, TEXT_FIELD
from srmcalc.data.targets import is_a_label
from srmcalc.errors import InputError, Notice, counted, located
from srmcalc.files.dates import read_date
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

_SAMPLE_ROWS = 200
_YEAR = re.compile(r"(19|20)[0-9]{2}")
_TRUTHS = {"yes", "no", "true", "false"}
_ALWAYS_A_SUMMARY = re.compile(r"(grand |sub-?)totals?|overall average|points possible")
_PHRASE = re.compile(r"[^\W\d]{2}[ :]")
_TOTAL = re.compile(r"totals?|sum")
_MAY_BE_A_LEVEL = re.compile(r"(total|sum|average|mean)s?\b.*|all")


def find_header(rows: list[Row]) -> HeaderGuess:
    """Find the header: the first row as wide as the data, below any notes and a blank line."""
    is_words = [not any(map(is_numeral, row.cells)) for row in rows] + [True, True]
    with_numbers = [row for row, words in zip(rows, is_words, strict=False) if not words]
    widths = Counter(len(row.cells) for row in (with_numbers if len(with_numbers) > 1 else rows))
    width = max(widths, key=lambda width: (widths[width], width))
    first = _after_the_notes(rows, is_words)
    for index, (_, cells) in enumerate(rows[first:], first):
        # R's write.table gives its row names no heading.
        lacks_one = 1 < len(cells) == width - 1 and is_words[index] and not is_words[index + 1]
        if len(cells) >= width or lacks_one:
            return HeaderGuess(index, evidence=(width > 1, is_words[index], -index, widths[width]))
    return HeaderGuess(0, evidence=(False, False, 0, 0))


def _after_the_notes(rows: list[Row], is_words: list[bool]) -> int:
    """The place of a header that follows a blank line, if no table comes before it."""
    for index in range(1, len(rows)):
        above, row = rows[index - 1], rows[index]
        if row.line > above.line + 1 and is_words[index] and not is_words[index + 1]:
            return index
        if not is_words[index] and 1 < len(above.cells) == len(row.cells):
            break
    return 0


def notes_at_the_foot(rows: list[Row]) -> int:
    """How many of a table's last rows are notes.

    A note has no number where the table has them. It is also set off by a blank line, or else it is
    a phrase that stands alone in its row.
    """
    body = rows[1:_SAMPLE_ROWS]
    columns = [n for n in range(len(rows[0].cells)) if any(map(is_numeral, _column(body[:2], n)))]
    lone_phrases = set_off = 0
    for count, (above, row) in enumerate(zip(rows[-2:0:-1], reversed(rows), strict=False), 1):
        cells = [row.cells[index] for index in columns if index < len(row.cells)]
        is_a_phrase = len(row.cells) == 1 < len(rows[0].cells) and _PHRASE.search(row.cells[0])
        is_data = any(_is_a_number(cell) or cell.lower() in MISSING - {""} for cell in cells)
        if is_data or not (columns or is_a_phrase):
            break
        is_a_level = row.cells[0] in _column(body[: len(rows) - count - 1], 0)
        if is_a_phrase and not is_a_level and lone_phrases == count - 1:
            lone_phrases = count
        if row.line > above.line + 1 and not is_a_level:
            set_off = count
    return max(lone_phrases, set_off)


def ends_with_its_sums(rows: Sequence[Row]) -> bool:
    """Whether the last row holds nothing but the sums of the three or more rows above it."""
    if len(rows) < 4:
        return False
    *others, last = rows
    sizes = {index: _size(cell) for index, cell in enumerate(last.cells) if cell}
    for index, size in sizes.items():
        if size is None or not _is_the_sum(size, _column(others, index)):
            return False
    # A count of 1 under a column of 0s with one 1 is no evidence.
    return any(sum(map(bool, map(_size, _column(others, index)))) > 1 for index in sizes)


def _is_the_sum(size: float, cells: list[str]) -> bool:
    """Whether `size` is the cells' sum, allowing for their rounding to two decimal places."""
    first = [abs(one or 0) for one in map(_size, cells[:_SAMPLE_ROWS])]
    if len(cells) > _SAMPLE_ROWS and abs(size) <= max(first):  # This spares reading a long table.
        return False
    slack = 0.005 * len(cells) ** 0.5 if size % 1 else 0
    total = sum(filter(None, map(_size, cells)))
    return abs(size - total) <= min(slack, abs(total) / 1000) + abs(total) * 1e-9


def has_header(table: TableFile) -> bool:
    """Whether the first row is a header. It is not if every cell looks like those below it."""
    first, *body = table.rows[:_SAMPLE_ROWS]
    if not body:
        return not all(map(is_numeral, first.cells))
    values, words = [], []
    for index, cell in enumerate(first.cells):
        below = [text for text in _column(body, index) if text.lower() not in MISSING]
        if cell.lower() in MISSING or not below:
            continue
        if _mostly_numbers(below):
            values.append((cell, below))
        else:
            words.append((cell, below))

    if not all(_is_a_number(cell) for cell, _ in values):
        return True
    recurring = sum(cell in below for cell, below in words)
    if values:
        numbered = len(first.cells) > 2 and first.cells == list(map(str, range(len(first.cells))))
        if numbered and any("." in text for _, below in values for text in below):
            raise _doubt(table)  # It is how pandas heads columns that have no names.
        years = [_YEAR.fullmatch(c) and not any(map(_YEAR.fullmatch, b)) for c, b in values]
        return all(years) and not recurring
    if recurring and len(words) > recurring >= len(words) / 2:
        raise _doubt(table)
    return not recurring or recurring < len(words)


def label_of(row: Row) -> tuple[int, str]:
    """The column and text of the row's first filled cell."""
    return next((index, cell) for index, cell in enumerate(row.cells) if cell)


def summary_rows(rows: Sequence[Row]) -> list[Row]:
    """The rows of totals or averages.

    "Total" is also a kind of loss, and "Average" a credit rating. Such a label marks a summary only
    if it is used once, and its place or its numbers bear that out.
    """
    names = [next(filter(None, row.cells)).lower().rstrip(":") for row in rows]
    uses = Counter(names)
    certain = set(filter(_ALWAYS_A_SUMMARY.fullmatch, uses))
    certain |= {name for name in uses if name.endswith(" total") and name[: -len(" total")] in uses}
    doubtful = {name for name in filter(_MAY_BE_A_LEVEL.fullmatch, uses) if uses[name] == 1}
    if not certain and not doubtful:
        return []
    labelled = list(zip(rows, names, strict=True))
    data = [row for row, name in labelled if name not in certain and name not in doubtful]
    columns = [_column(data, index) for index in range(max(len(row.cells) for row in rows))]
    summaries = list(map(_sum_and_mean, columns))
    sums = [sum_and_mean[:1] for sum_and_mean in summaries]
    of_numbers = list(map(_mostly_numbers, columns))

    def is_borne_out(row: Row, name: str) -> bool:
        checks = _checks(row, summaries)
        if of_numbers[label_of(row)[0]] or (checks and all(checks)):
            return True
        # A total at the foot may have other figures beside its sums, or leave some columns empty.
        has_gaps = sum(map(bool, row.cells)) < sum(map(any, columns))
        is_at_the_foot = _TOTAL.fullmatch(name) and data and row.line > data[-1].line
        return bool(is_at_the_foot and (has_gaps or any(_checks(row, sums))))

    return [
        row
        for row, name in labelled
        if name in certain or (name in doubtful and is_borne_out(row, name))
    ]


def _sum_and_mean(cells: list[str]) -> tuple[float, ...]:
    sizes = [size for size in map(_size, cells) if size is not None]
    return (sum(sizes), sum(sizes) / len(sizes)) if sizes else ()


def _checks(row: Row, summaries: list[tuple[float, ...]]) -> list[bool]:
    """For each number in a row, whether it is its column's sum or mean, allowing for rounding."""
    return [
        any(abs(size - number) <= abs(number) / 100 for number in values)
        for size, values in zip(map(_size, row.cells), summaries, strict=False)
        if size is not None
    ]


def _size(cell: str) -> float | None:
    numeral = read_numeral(cell)
    return float(numeral.under(None)) if numeral and "/" not in cell else None


def _column(rows: Sequence[Row], index: int) -> list[str]:
    return [row.cells[index] for row in rows if index < len(row.cells)]


def _is_a_number(cell: str) -> bool:
    """Whether a cell is a number, a date or a yes or no, which nobody would use as a heading."""
    return is_numeral(cell) or cell.lower() in _TRUTHS or read_date(cell) is not None


def _mostly_numbers(cells: list[str]) -> bool:
    sample = cells[:_SAMPLE_ROWS]
    return 2 * sum(map(_is_a_number, sample)) > len(sample)


def _doubt(table: TableFile) -> InputError:
    return InputError(
        "this row could be headings or data. Start the file with names that no other cell holds.",
        table.where(table.rows[0].line),
    )


_ROW_NUMBER_HEADINGS = ("", "Unnamed: 0")
_DECIMAL_MARKS = {".": POINT, "point": POINT, "dot": POINT, ",": COMMA, "comma": COMMA}
_IN_SINGLE_QUOTES = re.compile(r"^'([^']*)'$")
_FEWEST_ROWS_FOR_SUMS = 5  # Among fewer, an observation could hold the sums by chance.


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
