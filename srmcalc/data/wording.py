"""Data as a table, and in a sentence."""

from collections.abc import Iterator, Mapping, Sequence

from srmcalc.data.dataset import Column, Dataset
from srmcalc.document import Section, Table
from srmcalc.errors import counted
from srmcalc.exact.reader import read
from srmcalc.exact.writing import NumberStyle
from srmcalc.files.fields import Fields
from srmcalc.files.nodes import plain_data
from srmcalc.notation.sentences import Text, joined
from srmcalc.notation.tree import Number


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


def further_rows(new: Dataset | None, test: Dataset | None) -> Iterator[Section]:
    for label, data in (("New", new), ("Test", test)):
        if data:
            yield Section(
                f"{label} rows" if len(data) > 1 else f"{label} row", [data_table(data, {})]
            )


def cell(column: Column, row: int) -> Text:
    """A number is shown as it was read, so that 1.250 or (120) leaves no doubt."""
    return column.cells[row] if column.levels else read(column.numerals[row]).tree


def description(data: Dataset) -> list[str]:
    names = (f"{one.name} (text)" if one.levels else one.name for one in data.features.values())
    sentence = f"{counted(len(data), 'row')}; features {', '.join(names)}"
    roles = {"target": data.target, "weight": data.weight, "exposure": data.exposure}
    sentence += "".join(f"; {role} {column.name}" for role, column in roles.items() if column)
    return [sentence, *data.recodings, *map(str, data.notices)]


def record(data: Dataset, row: int) -> Text:
    """Such as: age = 44, zone = B."""
    pairs = (joined([f"{name} =", cell(column, row)]) for name, column in data.features.items())
    return joined(pairs, ", ")


def style_of(fields: Fields) -> NumberStyle:
    """Fractions or decimals, as the data were typed."""
    keys = ("data", "y", "rate", "init", "trees", "tree")
    return NumberStyle.following(str(plain_data(fields[key])) for key in keys if key in fields)
