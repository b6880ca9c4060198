"""The training rows, and those to predict or to test on, from files or typed lists."""

import re
from typing import NamedTuple

from srmcalc.caller import spelt
from srmcalc.data.dataset import Dataset
from srmcalc.data.fields import PREDICT_FIELD, TABLE_FIELD, TEST_FIELD
from srmcalc.data.selection import (
    ROLES,
    dataset,
    default_target,
    listed_weights,
    new_rows,
    test_rows,
)
from srmcalc.data.sheets import Sheet, sheet_from_file, sheet_from_lists, sheet_with_columns
from srmcalc.data.targets import TargetReader
from srmcalc.errors import InputError, Notice
from srmcalc.files.fields import Fields, known_name
from srmcalc.files.nodes import Node
from srmcalc.maths.reader import split_list

_NEXT_PAIR = re.compile(r"[,;](?=[^,;=]*=)")


class Rows(NamedTuple):
    training: Dataset
    new: Dataset | None = None
    test: Dataset | None = None

    @property
    def notices(self) -> list[Notice]:
        return [notice for data in self if data for notice in data.notices]


def read_rows(fields: Fields, read_target: TargetReader, needs_rows: bool = True) -> Rows:
    """Read the training rows, and any rows to predict or to test on.

    Given trees need no training rows, and may send any level of a new row to one side.
    """
    has_trees = "trees" in fields or "tree" in fields
    if "sheet" in fields and not (fields.get(TABLE_FIELD, None) or fields.get(PREDICT_FIELD, None)):
        raise InputError("only a workbook has sheets. Leave this out.", fields["sheet"].where)
    data = Dataset({})
    if sheet := _training_sheet(fields):
        data = dataset(sheet, _target(sheet, fields), read_target, fields)
    further = _new_sheet(fields, data)
    if not sheet and (not has_trees or (needs_rows and not further)):
        raise _no_data(fields)
    _check_has_responses(data, fields)
    if not sheet:
        return Rows(data, dataset(further, "", read_target, fields) if further else None)
    test = _test_sheet(fields, data)
    return Rows(
        data,
        new_rows(further, data, fields, any_level=has_trees) if further else None,
        test_rows(test, data, read_target, fields, any_level=has_trees) if test else None,
    )


def _no_data(fields: Fields) -> InputError:
    if fields.where:
        return InputError("data is missing. Add it.", fields.where)
    x, y, record = spelt("x", '"1, 2, 3"'), spelt("y", '"5, 6, 9"'), '"age=44, zone=B"'
    return InputError(
        f"give a data file; or lists, such as {x} {y}; or a {spelt('tree')} and a "
        f"{spelt('record')}, such as {record}."
    )


def _check_has_responses(data: Dataset, fields: Fields) -> None:
    for name in ("test", *ROLES):
        if name in fields and not data.target:
            message = f"{fields.spelt(name)} needs training data with responses. Add them."
            if name == "test":
                message += " To score a given tree, give the rows as its data."
            raise InputError(message, fields.where)


def _test_sheet(fields: Fields, training: Dataset) -> Sheet | None:
    if "test" not in fields:
        return None
    if path := fields.read(TEST_FIELD):
        names = [column.name for column in training.columns]
        return sheet_with_columns(path, names, fields, has_target=True)
    return sheet_from_lists(fields["test"].mapping, fields["test"].where)


def _training_sheet(fields: Fields) -> Sheet | None:
    path = fields.get(TABLE_FIELD, None)
    lists = dict(fields["data"].mapping) if "data" in fields and not path else {}
    pairs = [("x", fields["x"])] if "x" in fields else []
    pairs += map(_named, fields["column"].items) if "column" in fields else []
    pairs += [("y", fields["y"])] if "y" in fields else []
    pairs += [] if path else listed_weights(fields).items()
    for name, node in pairs:
        if name in lists:
            raise InputError(f"the column {name} is given twice. Keep one.", node.where)
        lists[name] = node
    if path and lists:
        raise InputError("give either a data file or typed lists, and not both.")
    if path:
        return sheet_from_file(path, fields)
    return sheet_from_lists(lists) if lists else None


def _target(sheet: Sheet, fields: Fields) -> str:
    if "target" in fields:
        return known_name(fields.text("target"), sheet.columns, "column", fields["target"].where)
    if sheet.is_a_file:
        return default_target(sheet, fields)
    return next((name for name in ("y", "Y") if name in sheet.columns), "")


def _new_sheet(fields: Fields, training: Dataset) -> Sheet | None:
    if not (name := fields.one_of("predict", "record")):
        return None
    if name == "record":
        return _records(fields[name])
    if not (path := fields.read(PREDICT_FIELD)):
        return sheet_from_lists(fields[name].mapping, fields[name].where)
    if len(training):
        return sheet_with_columns(path, training.features, fields)
    return sheet_from_file(path, fields)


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
    for name, value in (pair for pair in pairs if len(split_list(pair[1].text)[0]) > 1):
        raise InputError(f"a record has one value for {name}, not a list.", value.where)
    return dict(pairs)


def _named(node: Node) -> tuple[str, Node]:
    name, equals, values = node.text.partition("=")
    if not equals or not name.strip():
        raise InputError("type a column's name, then = and its value, as in age=44.", node.where)
    return name.strip(), Node(values.strip(), node.where)
