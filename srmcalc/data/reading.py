"""The training rows and the rows to predict, from wherever the fields say that they are."""

import re
from pathlib import Path

from srmcalc.data.dataset import Dataset
from srmcalc.data.selection import dataset, default_target, new_rows
from srmcalc.data.sheets import Sheet, sheet_from_file, sheet_from_lists, sheet_with_columns
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields, known_name
from srmcalc.files.nodes import Node
from srmcalc.losses.record import Loss

_NEXT_PAIR = re.compile(r"[,;](?=[^,;=]*=)")


def read_rows(
    fields: Fields, loss: Loss, path: Path | None = None, predict: Path | None = None
) -> tuple[Dataset, Dataset | None]:
    """Given trees need no training rows, and may send any level of a new row to one side."""
    has_trees = "trees" in fields or "tree" in fields
    if predict and "record" in fields:
        raise InputError("give only one of --predict and --record.")
    typed_rows = _typed_new_rows(fields)
    if sheet := _training_sheet(fields, path):
        data = dataset(sheet, _target(sheet, fields), loss, fields)
        further = sheet_with_columns(predict, data.features, fields) if predict else typed_rows
        return data, new_rows(further, data, fields, any_level=has_trees) if further else None
    further = sheet_from_file(predict, fields) if predict else typed_rows
    if not has_trees or not further:
        if fields.where:
            raise InputError("data is missing. Add it.", fields.where)
        raise InputError(
            'give a data file; or lists, such as --x "1, 2, 3" --y "5, 6, 9"; or a --tree and a '
            '--record, such as "age=44, zone=B".'
        )
    return Dataset({}), dataset(further, None, loss, fields)


def _training_sheet(fields: Fields, path: Path | None) -> Sheet | None:
    lists = dict(fields["data"].mapping) if "data" in fields else {}
    pairs = [("x", fields["x"])] if "x" in fields else []
    pairs += map(_named, fields["column"].items) if "column" in fields else []
    pairs += [("y", fields["y"])] if "y" in fields else []
    for name, node in pairs:
        if name in lists:
            raise InputError(f"the column {name} is given twice. Keep one.", node.where)
        lists[name] = node
    if path and lists:
        raise InputError("give either a data file or typed lists, and not both.")
    if path:
        return sheet_from_file(path, fields)
    return sheet_from_lists(lists) if lists else None


def _target(sheet: Sheet, fields: Fields) -> str | None:
    if "target" in fields:
        return known_name(fields.text("target"), sheet.columns, "column", fields["target"].where)
    if sheet.is_a_file:
        return default_target(sheet)
    return next((name for name in ("y", "Y") if name in sheet.columns), None)


def _typed_new_rows(fields: Fields) -> Sheet | None:
    match fields.one_of("predict", "record"):
        case "predict":
            return sheet_from_lists(fields["predict"].mapping, fields["predict"].where)
        case "record":
            return _records(fields["record"])
    return None


def _records(node: Node) -> Sheet:
    records = [_record(item) for item in node.items]
    if not records:
        raise InputError("give at least one record, such as age=44, zone=B.", node.where)
    for record in records:
        if record.keys() != records[0].keys():
            names = ", ".join(records[0])
            raise InputError(
                f"each record needs the same columns as the first: {names}.", node.where
            )
    lists = {name: Node([record[name] for record in records], node.where) for name in records[0]}
    sheet = sheet_from_lists(lists, node.where)
    for cells in sheet.columns.values():
        if len(cells.texts) != len(records):
            raise InputError(f"a record has one value for {cells.name}, not a list.", node.where)
    return sheet


def _record(node: Node) -> dict[str, Node]:
    if isinstance(node.content, dict):
        return node.mapping
    pairs = [_named(Node(text, node.where)) for text in _NEXT_PAIR.split(node.text)]
    if len(dict(pairs)) < len(pairs):
        raise InputError("this record names a column twice. Keep one.", node.where)
    return dict(pairs)


def _named(node: Node) -> tuple[str, Node]:
    name, equals, values = node.text.partition("=")
    if not equals or not name.strip():
        raise InputError("type a column's name, then = and its value, as in age=44.", node.where)
    return name.strip(), Node(values.strip(), node.where)
