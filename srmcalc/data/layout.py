"""The parts of a data table: where it starts, whether it has a header, and its totals."""

import re
from collections import Counter
from collections.abc import Sequence

from srmcalc.data.cells import MISSING
from srmcalc.data.numerals import is_numeral, read_numeral
from srmcalc.errors import InputError
from srmcalc.files.dates import read_date
from srmcalc.files.tables import Row, Start, TableFile

_SAMPLE_ROWS = 200
_YEAR = re.compile(r"(19|20)[0-9]{2}")
_TRUTHS = {"yes", "no", "true", "false"}
_ALWAYS_A_SUMMARY = re.compile(r"(grand |sub-?)totals?|overall average|points possible")
_TOTAL = re.compile(r"totals?|sum")
_MAY_BE_A_LEVEL = re.compile(r"(total|sum|average|mean)s?\b.*|all")


def find_start(rows: list[Row]) -> Start:
    """The first row as wide as the data, unless it is a title that a blank line sets off."""
    widths = Counter(len(row.cells) for row in rows)
    width = max(widths, key=lambda width: (widths[width], width))
    is_words = [not any(map(is_numeral, row.cells)) for row in rows] + [True, True]
    for index, (line, cells) in enumerate(rows):
        before_blank = index + 1 < len(rows) and rows[index + 1].line > line + 1
        if before_blank and is_words[index + 1] and not is_words[index + 2]:
            continue
        # R's write.table gives its row names no heading.
        lacks_one = 1 < len(cells) == width - 1 and is_words[index] and not is_words[index + 1]
        if len(cells) >= width or lacks_one:
            return Start((width > 1, is_words[index], -index, widths[width]), index)
    return Start((False, False, 0, 0), 0)


def has_header(table: TableFile) -> bool:
    """False if every cell of the first row looks like the cells below it."""
    first, *body = table.rows[:_SAMPLE_ROWS]
    if not body:
        return not all(map(is_numeral, first.cells))
    figures, words = [], []
    for index, cell in enumerate(first.cells):
        below = [text for text in _column(body, index) if text.lower() not in MISSING]
        if cell.lower() in MISSING or not below:
            continue
        if _mostly_figures(below):
            figures.append((cell, below))
        else:
            words.append((cell, below))

    if not all(_is_figure(cell) for cell, _ in figures):
        return True
    recurring = sum(cell in below for cell, below in words)
    if figures:
        numbered = len(first.cells) > 2 and first.cells == list(map(str, range(len(first.cells))))
        if numbered and any("." in text for _, below in figures for text in below):
            raise _doubt(table)  # It is how pandas heads columns that have no names.
        years = [_YEAR.fullmatch(c) and not any(map(_YEAR.fullmatch, b)) for c, b in figures]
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
    of_figures = list(map(_mostly_figures, columns))

    def is_borne_out(row: Row, name: str) -> bool:
        total_at_the_foot = _TOTAL.fullmatch(name) and data and row.line > data[-1].line
        return bool(total_at_the_foot or of_figures[label_of(row)[0]] or _sums_up(row, summaries))

    return [
        row
        for row, name in labelled
        if name in certain or (name in doubtful and is_borne_out(row, name))
    ]


def _sum_and_mean(cells: list[str]) -> tuple[float, ...]:
    sizes = [size for size in map(_size, cells) if size is not None]
    return (sum(sizes), sum(sizes) / len(sizes)) if sizes else ()


def _sums_up(row: Row, summaries: list[tuple[float, ...]]) -> bool:
    """Whether each of the row's numbers is its column's sum or mean, to within rounding."""
    checks = [
        any(abs(size - summary) <= abs(summary) / 100 for summary in sum_and_mean)
        for size, sum_and_mean in zip(map(_size, row.cells), summaries, strict=False)
        if size is not None
    ]
    return bool(checks) and all(checks)


def _size(cell: str) -> float | None:
    numeral = read_numeral(cell)
    return float(numeral.under(None)) if numeral and "/" not in cell else None


def _column(rows: Sequence[Row], index: int) -> list[str]:
    return [row.cells[index] for row in rows if index < len(row.cells)]


def _is_figure(cell: str) -> bool:
    """A cell that nobody would choose as a heading."""
    return is_numeral(cell) or cell.lower() in _TRUTHS or read_date(cell) is not None


def _mostly_figures(cells: list[str]) -> bool:
    sample = cells[:_SAMPLE_ROWS]
    return 2 * sum(map(_is_figure, sample)) > len(sample)


def _doubt(table: TableFile) -> InputError:
    return InputError(
        "this row could be headings or data. Start the file with names that no other cell holds.",
        table.where(table.rows[0].line),
    )
