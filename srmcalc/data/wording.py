"""Data as a table or in a sentence, and the style in which its numbers are written."""

from collections.abc import Iterator, Mapping, Sequence

from srmcalc.data.dataset import Column, Dataset
from srmcalc.errors import counted
from srmcalc.files.fields import Fields
from srmcalc.files.nodes import plain_data
from srmcalc.maths.reader import read
from srmcalc.maths.sentences import Text, in_a_list, joined, say
from srmcalc.maths.tree import Number
from srmcalc.maths.writing import NumberStyle
from srmcalc.working.document import Block, Section, Table

_MOST_ROWS_ACROSS = 12


def data_table(
    data: Dataset, results: Mapping[Text, Sequence[Text]], most_rows: int | None = None
) -> Table:
    given = data.columns
    return Table(
        ["row", *(column.name for column in given), *results],
        [
            [Number(str(row + 1)), *(cell(column, row) for column in given)]
            + [values[row] for values in results.values()]
            for row in range(len(data))[:most_rows]
        ],
    )


def in_a_question(data: Dataset) -> Table:
    """The data as a question's table, laid across the page where that takes fewer lines."""
    if not len(data.columns) < len(data) <= _MOST_ROWS_ACROSS:
        return data_table(data, {})
    rows = range(len(data))
    lines = [[column.name, *(cell(column, row) for row in rows)] for column in data.columns]
    return Table(["row", *(Number(str(row + 1)) for row in rows)], lines)


def further_rows(new: Dataset | None, test: Dataset | None) -> Iterator[Block]:
    if new and len(new) == 1:
        yield say("The new row has {values}.", values=record(new, 0))
    elif new:
        yield Section("New rows", [data_table(new, {})])
    if test:
        yield Section("Test rows", [data_table(test, {})])


def cell(column: Column, row: int) -> Text:
    """A cell to show. A number is as it was read, so that 1.250 or (120) leaves no doubt."""
    return column.cells[row] if column.levels else read(column.numerals[row]).tree


def description(data: Dataset) -> list[str]:
    names = (f"{one.name} (text)" if one.levels else one.name for one in data.features.values())
    sentence = f"{counted(len(data), 'row')}; features {', '.join(names) or 'none'}"
    roles = {"target": data.target, "weight": data.weight, "exposure": data.exposure}
    sentence += "".join(f"; {role} {column.name}" for role, column in roles.items() if column)
    return [sentence, *data.recodings, *map(str, data.notices)]


def record(data: Dataset, row: int) -> Text:
    """One row's features and any exposure in words, such as: age = 44 and zone = B."""
    columns = [*data.features.values(), *filter(None, [data.exposure])]
    return in_a_list(joined([f"{column.name} =", cell(column, row)]) for column in columns)


def style_of(fields: Fields) -> NumberStyle:
    """The style for numbers: fractions or decimals, as the data were typed."""
    names = ("data", "y", "rate", "init", "trees", "tree")
    return NumberStyle.following(str(plain_data(fields[name])) for name in names if name in fields)
