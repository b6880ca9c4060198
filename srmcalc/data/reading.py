"""The training rows, and those to predict or to test on, from files or typed lists."""

import re
from pathlib import Path
from typing import NamedTuple

from srmcalc.data.dataset import Dataset
from srmcalc.data.selection import dataset, default_target, new_rows, test_rows
from srmcalc.data.sheets import Sheet, sheet_from_file, sheet_from_lists, sheet_with_columns
from srmcalc.data.targets import TargetReader
from srmcalc.data.weights import ROLES, listed_weights
from srmcalc.errors import InputError, Notice
from srmcalc.files.fields import Fields, known_name
from srmcalc.files.nodes import Node

DATA_KEYS = (
    *("data", "x", "y", "column", "features", "text", "positive", "weight"),
    *("predict", "record", "test"),
)

_NEXT_PAIR = re.compile(r"[,;](?=[^,;=]*=)")


class Files(NamedTuple):
    """Only a command has these. A problem holds its own rows."""

    training: Path | None = None
    predict: Path | None = None
    test: Path | None = None


class Rows(NamedTuple):
    training: Dataset
    new: Dataset | None = None
    test: Dataset | None = None

    @property
    def notices(self) -> list[Notice]:
        return [notice for data in self if data for notice in data.notices]


NO_FILES = Files()


def read_rows(
    fields: Fields, read_target: TargetReader, files: Files = NO_FILES, needs_rows: bool = True
) -> Rows:
    """Given trees need no training rows, and may send any level of a new row to one side."""
    has_trees = "trees" in fields or "tree" in fields
    if files.predict and "record" in fields:
        raise InputError("give only one of --predict and --record.")
    if "sheet" in fields and not (files.training or files.predict):
        raise InputError("only a workbook has sheets. Leave this out.", fields["sheet"].where)
    further = _typed_new_rows(fields)
    if sheet := _training_sheet(fields, files.training):
        data = dataset(sheet, _target(sheet, fields), read_target, fields)
        _check_has_responses(data, fields, files)
        if files.predict:
            further = sheet_with_columns(files.predict, data.features, fields)
        test = _test_sheet(fields, files.test, data)
        return Rows(
            data,
            new_rows(further, data, fields, any_level=has_trees) if further else None,
            test_rows(test, data, read_target, fields, any_level=has_trees) if test else None,
        )
    further = sheet_from_file(files.predict, fields) if files.predict else further
    if not has_trees or (needs_rows and not further):
        if fields.where:
            raise InputError("data is missing. Add it.", fields.where)
        raise InputError(
            'give a data file; or lists, such as --x "1, 2, 3" --y "5, 6, 9"; or a --tree and a '
            '--record, such as "age=44, zone=B".'
        )
    _check_has_responses(Dataset({}), fields, files)
    return Rows(Dataset({}), dataset(further, "", read_target, fields) if further else None)


def _check_has_responses(data: Dataset, fields: Fields, files: Files) -> None:
    for key in ("test", *ROLES):
        if not data.target and (key in fields or (key == "test" and files.test)):
            message = f"{fields.spelt(key)} needs training data with responses. Add them."
            if key == "test":
                message += " To score a given tree, give the rows as its data."
            raise InputError(message, fields.where)


def _test_sheet(fields: Fields, path: Path | None, training: Dataset) -> Sheet | None:
    if path:
        names = [column.name for column in training.columns]
        return sheet_with_columns(path, names, fields, has_target=True)
    return (
        sheet_from_lists(fields["test"].mapping, fields["test"].where) if "test" in fields else None
    )


def _training_sheet(fields: Fields, path: Path | None) -> Sheet | None:
    lists = dict(fields["data"].mapping) if "data" in fields else {}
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
    """Empty if there is none."""
    if "target" in fields:
        return known_name(fields.text("target"), sheet.columns, "column", fields["target"].where)
    if sheet.is_a_file:
        return default_target(sheet, fields)
    return next((name for name in ("y", "Y") if name in sheet.columns), "")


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
