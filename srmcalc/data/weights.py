"""The columns that say how much each row counts: its weight, and its exposure."""

import re
from collections.abc import Mapping

import numpy as np

from srmcalc.data.cells import Cells
from srmcalc.data.dataset import Column, Dataset
from srmcalc.data.sheets import Sheet
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields, known_name
from srmcalc.files.nodes import Node

ROLES = ("weight", "exposure")

_SMALLEST = 1e-100
_NUMBERS = re.compile(r"[-+.\d].*[,; ]", re.DOTALL)


def listed_weights(fields: Fields) -> dict[str, Node]:
    """Those that are typed as a list of numbers, and not as a column's name."""
    typed = {role: fields[role] for role in ROLES if role in fields}
    return {role: node for role, node in typed.items() if _is_a_list(node)}


def _is_a_list(node: Node) -> bool:
    return isinstance(node.content, list) or bool(_NUMBERS.match(node.text))


def weight_columns(sheet: Sheet, fields: Fields) -> dict[str, str]:
    """The name of each role's column."""
    listed = () if sheet.is_a_file else listed_weights(fields)
    names = {
        role: role
        if role in listed
        else known_name(fields.text(role), sheet.columns, "column", fields[role].where)
        for role in ROLES
        if role in fields
    }
    if len(set(names.values())) < len(names):
        raise InputError("an exposure is a weight already. Name the column once.", fields.where)
    return names


def read_weights(cells: Mapping[str, Cells]) -> dict[str, Column]:
    """From each role's cells."""
    columns = {role: one.numbers() for role, one in cells.items()}
    for role, column in columns.items():
        is_too_small = (column.values != 0) & (column.values < _SMALLEST)
        for row in np.flatnonzero(is_too_small)[:1]:
            fault = "is negative" if column.values[row] < 0 else f"is below {_SMALLEST:g}"
            raise cells[role].refusal(row, f"the {role} {column.cells[row]} {fault}. Correct it.")
    if columns and not np.prod([one.values > 0 for one in columns.values()], axis=0).any():
        role = next(iter(cells))
        raise cells[role].refusal(0, f"no row has a {role} above 0, so there is nothing to fit.")
    return columns


def check_exposure(data: Dataset, target: Cells) -> None:
    if data.target and data.exposure:
        is_impossible = (data.exposure.values == 0) & (data.target.values != 0)
        for row in np.flatnonzero(is_impossible)[:1]:
            raise target.refusal(
                row,
                f"{target.name} is {target.texts[row]} on an exposure of zero, which gives no "
                f"rate. Correct {data.exposure.name}, or drop the row.",
            )
