"""Data for boosting, from a table file or from typed lists."""

from collections import Counter
from collections.abc import Mapping
from itertools import zip_longest
from pathlib import Path

from srmcalc import limits
from srmcalc.boosting.data import Dataset, level_key
from srmcalc.errors import InputError, counted, located
from srmcalc.exact.reader import split_list
from srmcalc.files.nodes import Node, as_columns
from srmcalc.files.tables import Row, TableFile, read_table, row_naming_most
from srmcalc.losses.record import Loss
from srmcalc.problems.columns import Cells, is_numeral
from srmcalc.problems.fields import Fields, known_name, plain_key

Sheet = dict[str, Cells]

_ROW_NUMBER_HEADINGS = ("", "Unnamed: 0")


def sheet_from_file(path: Path) -> Sheet:
    table = read_table(path, _find_header)
    if all(map(is_numeral, table.header)):
        raise InputError(
            "this row holds numbers. Add a header row.", table.where(table.header_line)
        )
    return _sheet(table)


def new_rows_from_file(path: Path, training: Dataset) -> Dataset:
    wanted = set(map(plain_key, training.features))
    find_header = row_naming_most(lambda cells: len(wanted.intersection(map(plain_key, cells))))
    return new_rows(_sheet(read_table(path, find_header)), training, str(path))


def sheet_from_lists(lists: Mapping[str, Node]) -> Sheet:
    sheet = {name: _listed_cells(name, node) for name, node in as_columns(lists).items()}
    for name, cells in sheet.items():
        first = next(iter(sheet.values()))
        if len(cells.texts) != len(first.texts):
            raise InputError(
                f"{first.name} has {counted(len(first.texts), 'value')} but {name} has "
                f"{len(cells.texts)}. Give each one value a row.",
                lists[name].where,
            )
    return sheet


def dataset(sheet: Sheet, target: str | None, loss: Loss, fields: Fields) -> Dataset:
    """`fields` may pick the features, the columns to take as text, and the positive class."""
    names = _names(fields, "features", sheet) or [name for name in sheet if name != target]
    if target in names:
        raise InputError(f"{target} is the target, so it is no feature.", fields["features"].where)
    if not names:
        raise InputError("the data need a feature column as well as the target.")
    as_text = _names(fields, "text", sheet)
    features = {name: sheet[name].feature(name in as_text) for name in sheet if name in names}
    if target is None:
        return Dataset(features)
    return Dataset(features, *sheet[target].target(loss, fields.text("positive")))


def new_rows(sheet: Sheet, training: Dataset, where: str) -> Dataset:
    by_key = {plain_key(name): cells for name, cells in sheet.items()}
    features = {}
    for name, trained in training.features.items():
        if not (cells := sheet.get(name) or by_key.get(plain_key(name))):
            raise InputError(f"the feature {name} has no column here. Add it.", where)
        features[name] = cells.feature(as_text=True) if trained.levels else cells.numbers()
        seen = {level_key(level) for level in trained.levels}
        for level in features[name].levels:
            if level_key(level) not in seen:
                raise InputError(
                    f"no training row has {name} = {level}, so the trees give it no side. "
                    "Correct it, or drop the row.",
                    cells.place(cells.texts.index(level)),
                )
    return Dataset(features)


def _names(fields: Fields, key: str, sheet: Sheet) -> list[str]:
    return [
        known_name(name.strip(), sheet, "column", item.where)
        for item in (fields[key].items if key in fields else [])
        for name in ([item.text] if item.text in sheet else item.text.split(","))
    ]


def _listed_cells(name: str, node: Node) -> Cells:
    texts: list[str] = []
    decimal_comma = False
    for item in node.items:
        with located(item.where):
            more, semicolons = split_list(item.text)
        texts += more
        decimal_comma |= semicolons
    if not 0 < len(texts) <= limits.LIST_ITEMS:
        raise InputError(f"a list holds from 1 to {limits.LIST_ITEMS:,} values.", node.where)
    return Cells(
        name, texts, lambda row: f"{node.where}, value {row + 1} of {name}", decimal_comma, True
    )


def _find_header(rows: list[Row]) -> tuple[tuple[bool, bool, int, int], int]:
    """The first row as wide as the data, unless it is a title that a blank line sets off."""
    width, agreeing = max(Counter(len(cells) for _, cells in rows).items(), key=lambda w: w[::-1])
    is_words = [not any(map(is_numeral, cells)) for _, cells in rows] + [True, True]
    for index, (line, cells) in enumerate(rows):
        before_blank = rows[index + 1 : index + 2] and rows[index + 1][0] > line + 1
        if before_blank and is_words[index + 1] and not is_words[index + 2]:
            continue
        # R's write.table gives its row names no heading.
        lacks_one = 1 < len(cells) == width - 1 and is_words[index] and not is_words[index + 1]
        if len(cells) >= width or lacks_one:
            return (width > 1, is_words[index], -index, agreeing), index
    return (False, False, 0, 0), 0


def _sheet(table: TableFile) -> Sheet:
    header, rows = table.header, table.rows
    if not rows:
        raise InputError("has a header but no rows. Add the data.", str(table.path))
    if all(len(cells) == len(header) + 1 for _, cells in rows) and _has_row_numbers(rows):
        header = ["", *header]
    for line, cells in rows:
        if len(cells) > len(header):
            raise InputError(
                f"this row has {len(cells)} cells under {counted(len(header), 'heading')}. Name "
                "every column, and put quotes round a cell that holds the separator.",
                table.where(line),
            )
    decimal_comma = table.separator == ";" and any(
        "," in cell and is_numeral(cell) for _, cells in rows for cell in cells
    )
    sheet: Sheet = {}
    columns = zip_longest(header, *(cells for _, cells in rows), fillvalue="")
    for index, (name, *texts) in enumerate(columns):
        if (not sheet and name in _ROW_NUMBER_HEADINGS) or not (name or any(texts)):
            continue
        if not name or name in sheet:
            fault = f"two columns are named {name}" if name else f"column {index + 1} has no name"
            raise InputError(f"{fault}. Give each its own.", table.where(table.header_line))

        def place(row: int, name: str = name) -> str:
            return f"{table.where(rows[row][0])}, column {name}"

        sheet[name] = Cells(name, texts, place, decimal_comma)
    if not sheet:
        raise InputError("names no column. Add a header row.", str(table.path))
    return sheet


def _has_row_numbers(rows: list[Row]) -> bool:
    return all(cells[0] == str(number) for number, (_, cells) in enumerate(rows, 1))
