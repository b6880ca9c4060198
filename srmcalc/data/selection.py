"""Which of a sheet's columns are features, target and weights, and which of its rows are used.

A notice names what is left out.
"""

import re
from collections.abc import Collection, Mapping
from typing import NoReturn

import numpy as np
from msgspec.structs import replace

from srmcalc.caller import spelt
from srmcalc.data.cells import MISSING, Cells, is_numeral
from srmcalc.data.dataset import Column, Dataset
from srmcalc.data.fields import DROP_MISSING_FIELD, TEXT_FIELD
from srmcalc.data.sheets import Sheet
from srmcalc.data.targets import TargetReader, as_classes_of, recoded
from srmcalc.errors import InputError, Notice, counted, raise_together
from srmcalc.files.dates import read_date
from srmcalc.files.fields import Fields, folded_level, folded_name, known_name, names_in
from srmcalc.files.nodes import Node

_FEWEST_ROWS_TO_JUDGE = 5
_FEWEST_ROWS_TO_DOUBT = 6  # In five rows, any real feature of four levels would hardly repeat.
_IDENTIFIER = re.compile(
    r"(.+[_.])?id|idpol|obs|policy|(policy|claim|customer|row|record)[_.]?(id|no\.?|number|#)"
)
_COUNTER = re.compile(
    r"((s|sl|sr|serial|row|case|record|obs)[./_]*)?(no?|nr|num|number|n[°º]|#)\.?"
    r"|rid|row|index|idx|serial|case|record|observation|编号|序号|番号"
)
_RESPONSE = re.compile(r"target|response|outcome|label|class")
_MOST_DISTINCT = 0.8  # Text that is as varied as this could be the rows' names.
_VARIABLE = re.compile(r"[a-mo-zA-MO-Z]_?[0-9]*")


def default_target(sheet: Sheet, fields: Fields) -> str:
    """The default target: the column y, or else the last that is not an id, weight or fold."""
    taken = (weight_columns(sheet, fields) | _fold_column(sheet, fields)).values()
    names = [name for name in sheet.columns if name not in taken] or list(sheet.columns)
    last = next(
        (name for name in reversed(names) if not _has_an_identifiers_heading(name)), names[-1]
    )
    y = next((name for name in ("y", "Y") if name in names), last)
    is_a_coordinate = any(name.lower() == "x" for name in names[: names.index(y)])
    is_a_feature = y in _columns_named(fields, "features", sheet)
    if y == last or is_a_feature:
        return last
    if is_a_coordinate or _RESPONSE.fullmatch(folded_name(last)):
        raise InputError(
            f"the target could be {y} or the last column, {last}. Name it: "
            f"{spelt('target', y)} or {spelt('target', last)}",
            sheet.where,
        )
    return y


def dataset(sheet: Sheet, target: str, read_target: TargetReader, fields: Fields) -> Dataset:
    """A sheet as a dataset. `fields` may pick the features, weights and columns of text."""
    roles = weight_columns(sheet, fields) if target else {}
    if target in roles.values():
        raise InputError(f"{target} is the target, so it is no weight. Name another column.")
    roles |= {"target": target} if target else {}
    if set((folds := _fold_column(sheet, fields)).values()) & set(roles.values()):
        raise InputError("the folds need a column of their own.", fields["folds"].where)
    roles |= folds
    as_text = _columns_named(fields, "text", sheet)
    names, notices = _feature_names(sheet, roles, as_text, fields)
    used = {name: sheet.columns[name] for name in [*names, *roles.values()]}
    used, dropped = _complete_rows(sheet, used, as_text, fields)
    features = _features({name: used[name] for name in names}, as_text)
    data = Dataset(features, notices=(*sheet.notices, *notices, *dropped))
    if folds:
        data = replace(data, folds=used[roles.pop("folds")].levels())
    return _with_responses(data, {role: used[name] for role, name in roles.items()}, read_target)


def _fold_column(sheet: Sheet, fields: Fields) -> dict[str, str]:
    """The name of the column that holds each row's fold, unless `folds` is their number."""
    if "folds" not in fields or is_numeral(typed := fields.text("folds")):
        return {}
    return {"folds": known_name(typed, sheet.columns, "column", fields["folds"].where)}


def _features(columns: dict[str, Cells], as_text: Collection[str]) -> dict[str, Column]:
    """Read each column as a feature. All that cannot be read are reported in one error."""
    features, errors = {}, []
    for name, cells in columns.items():
        try:
            features[name] = cells.levels() if name in as_text else cells.feature()
        except InputError as error:
            errors.append(error)
    raise_together(errors)
    return features


def new_rows(sheet: Sheet, training: Dataset, fields: Fields, any_level: bool) -> Dataset:
    """Rows to predict, with each feature read as it was in training. An exposure is optional."""
    exposure = training.exposure
    has_one = exposure and folded_name(exposure.name) in map(folded_name, sheet.columns)
    roles = {"exposure": exposure} if exposure and has_one else {}
    data, cells = _further_rows(sheet, training, roles, fields, any_level)
    return replace(data, exposure=read_weights(cells).get("exposure"))


def test_rows(
    sheet: Sheet, training: Dataset, read_target: TargetReader, fields: Fields, any_level: bool
) -> Dataset:
    """Rows to test on, read as `new_rows` are, with their responses and weights too."""
    target = training.target
    assert target

    def read_alike(cells: Cells, counted_rows: np.ndarray) -> tuple[Column, tuple[str, ...]]:
        if target.coding:
            return recoded(cells, target.coding), ()
        if target.levels:
            return as_classes_of(target, cells), ()
        return read_target(cells, counted_rows)

    columns = {"target": target, "weight": training.weight, "exposure": training.exposure}
    roles = {role: column for role, column in columns.items() if column}
    if "weight" in listed_weights(fields) and "weight" not in sheet.columns:
        del roles["weight"]  # A typed list is for the training rows alone.
    data, cells = _further_rows(sheet, training, roles, fields, any_level)
    data = _with_responses(data, cells, read_alike)
    if data.target and target.levels and (unknown := int((data.target.values < 0).sum())):
        message = (
            f"no training row has the class of {counted(unknown, 'row')} here, so each is an error."
        )
        return replace(data, notices=(*data.notices, Notice(message, sheet.where)))
    return data


def _further_rows(
    sheet: Sheet, training: Dataset, roles: dict[str, Column], fields: Fields, any_level: bool
) -> tuple[Dataset, dict[str, Cells]]:
    """The features of new or test rows, read as in training, and the cells of each role."""
    by_name = {folded_name(name): cells for name, cells in sheet.columns.items()}
    wanted = dict.fromkeys(training.features, "feature")
    wanted |= {column.name: role for role, column in roles.items()}
    used = {}
    for name, role in wanted.items():
        if not (cells := sheet.columns.get(name) or by_name.get(folded_name(name))):
            raise InputError(f"the {role} {name} has no column here. Add it.", sheet.where)
        used[name] = cells
    typed_as_text = set(map(folded_name, fields.get(TEXT_FIELD, ())))
    as_text = [name for name in used if folded_name(name) in typed_as_text]
    used, dropped = _complete_rows(sheet, used, as_text, fields)
    features = {name: _like(one, used[name], any_level) for name, one in training.features.items()}
    cells_of_roles = {role: _with_the_mark_of(one, used[one.name]) for role, one in roles.items()}
    return Dataset(features, notices=(*sheet.notices, *dropped)), cells_of_roles


def _with_responses(data: Dataset, roles: dict[str, Cells], read_target: TargetReader) -> Dataset:
    if not roles:
        return data
    weights = read_weights({role: roles[role] for role in ROLES if role in roles})
    data = replace(data, weight=weights.get("weight"), exposure=weights.get("exposure"))
    every_row = np.arange(len(roles["target"].texts))
    counted_rows = data.counted_rows if data.weights else every_row
    target, recodings = read_target(roles["target"], counted_rows)
    data = replace(data, target=target, recodings=recodings)
    check_exposure(data, roles["target"])
    return data


def _with_the_mark_of(trained: Column, cells: Cells) -> Cells:
    return replace(cells, usual_mark=cells.usual_mark or trained.decimal_mark)


def _like(trained: Column, cells: Cells, any_level: bool) -> Column:
    if not trained.levels:
        return _with_the_mark_of(trained, cells).numbers()
    column = cells.levels()
    if column.is_yes_no and trained.is_yes_no:
        return replace(column, levels=trained.levels)
    if any_level:
        return column
    seen = set(map(folded_level, trained.levels))
    for text in dict.fromkeys(cells.texts):
        if folded_level(text) not in seen:
            raise cells.refusal(
                cells.texts.index(text),
                f"no training row has {trained.name} = {text}, so the trees give it no side. "
                "Correct it, or drop the row.",
            )
    return column


def _columns_named(fields: Fields, field_name: str, sheet: Sheet) -> list[str]:
    typed = names_in(fields[field_name], whole=sheet.columns) if field_name in fields else []
    return [known_name(name, sheet.columns, "column", fields[field_name].where) for name in typed]


def _feature_names(
    sheet: Sheet, roles: dict[str, str], as_text: Collection[str], fields: Fields
) -> tuple[list[str], tuple[Notice, ...]]:
    if chosen := _columns_named(fields, "features", sheet):
        if (target := roles.get("target")) in chosen:
            message = f"{target} is the target, so it is no feature."
            raise InputError(message, fields["features"].where)
        return [name for name in sheet.columns if name in chosen], ()
    names = [name for name in sheet.columns if name not in roles.values()]
    if not sheet.is_a_file:
        return names, ()
    if not names:
        advice = "If spaces part the columns, every row needs a cell in each."
        raise InputError(
            f"the data need a feature column as well as the target. {advice}", sheet.where
        )
    left_out = [n for n in names if n not in as_text and _is_identifier(sheet.columns[n])]
    if (
        len(names) > 1
        and names[0] not in (*left_out, *as_text)
        and _counts_the_rows(sheet, names[0])
    ):
        left_out += _if_only_a_counter(sheet, names)
    if set(left_out) == set(names):
        left_out = [name for name in names[:-1] if folded_name(name) == "id"]
    for name in (name for name in names if name not in (*left_out, *as_text)):
        _check_not_nearly_names(sheet, name, [one for one in names if one not in left_out])
    notices = (
        Notice(f"the column {name} only names the rows, so it is left out.", sheet.where)
        for name in left_out
    )
    return [name for name in names if name not in left_out], tuple(notices)


def _check_not_nearly_names(sheet: Sheet, name: str, features: list[str]) -> None:
    """Refuse a column of text that hardly repeats, since it would win every split."""
    cells = sheet.columns[name]
    if len(features) < 2 or len(set(cells.texts)) < _MOST_DISTINCT * len(cells.texts):
        return
    is_text = not (cells.mostly(is_numeral) or cells.mostly(read_date))
    could_be_names = is_text or _has_an_identifiers_heading(name)
    if could_be_names and len(cells.texts) >= _FEWEST_ROWS_TO_DOUBT:
        _refuse_as_unclear(sheet, name, "hardly repeats, so it may only name the rows", features)


def _refuse_as_unclear(sheet: Sheet, name: str, doubt: str, features: list[str]) -> NoReturn:
    others = [one for one in features if one != name]
    raise InputError(
        f"the column {name} {doubt}, or be a real feature. Name the features, with it or without: "
        f"{spelt('features', ','.join(others))} or {spelt('features', ','.join(features))}",
        sheet.where,
    )


def _counts_the_rows(sheet: Sheet, name: str) -> bool:
    """Whether this is the table's first column, and holds 1, 2, 3, … or 0, 1, 2, …."""
    texts = list(sheet.columns[name].texts)
    counts = (map(str, range(start, start + len(texts))) for start in (0, 1))
    return name == next(iter(sheet.columns)) and any(texts == list(count) for count in counts)


def _if_only_a_counter(sheet: Sheet, names: list[str]) -> list[str]:
    """The first column's name in a list, if its heading says that it only numbers the rows."""
    name = names[0]
    if _COUNTER.fullmatch(folded_name(name)) or _has_an_identifiers_heading(name):
        return [name]
    if _VARIABLE.fullmatch(name) or len(sheet.columns[name].texts) < _FEWEST_ROWS_TO_JUDGE:
        return []
    _refuse_as_unclear(sheet, name, "counts the rows, so it may be only their numbers", names)


def _has_an_identifiers_heading(name: str) -> bool:
    return bool(_IDENTIFIER.fullmatch(folded_name(name)))


def _is_identifier(cells: Cells) -> bool:
    """Whether a column only tells the rows apart. It would win every split, and predict nothing."""
    if folded_name(cells.name) == "id":
        return True
    if cells.mostly(is_numeral) and not _has_an_identifiers_heading(cells.name):
        return False
    names = [folded_level(text) for text in cells.texts if text.lower() not in MISSING]
    never_repeats = len(set(names)) == len(names) >= _FEWEST_ROWS_TO_JUDGE
    return never_repeats and not cells.mostly(read_date)


def _complete_rows(
    sheet: Sheet, used: dict[str, Cells], as_text: Collection[str], fields: Fields
) -> tuple[dict[str, Cells], tuple[Notice, ...]]:
    gaps = {
        name: rows
        for name, cells in used.items()
        if (rows := _missing_rows(cells, only_empty=name in as_text or not sheet.is_a_file))
    }
    if not gaps:
        return used, ()
    first = used[min(gaps, key=lambda name: gaps[name][0])]
    incomplete = set().union(*gaps.values())
    may_drop = fields.get(DROP_MISSING_FIELD, False)
    if not (sheet.is_a_file or may_drop):
        raise first.refusal(min(incomplete), "this value is missing. Fill it in.")
    counts = ", ".join(f"{len(rows):,} in {name}" for name, rows in gaps.items())
    extent = f"{len(incomplete):,} of {counted(len(first.texts), 'row')}"
    if len(incomplete) == len(first.texts):
        advice = f"Fill them in, or leave the column out with {spelt('features')}."
        raise InputError(f"every row has a missing value ({counts}). {advice}", sheet.where)
    if not may_drop:
        advice = f"Add {spelt('drop_missing')} to leave those rows out"
        text = first.texts[min(incomplete)]
        if text and not first.mostly(is_numeral):
            advice += f", or {spelt('text', first.name)} if {text} is a level"
        fault = f"values are missing from {extent} ({counts}), starting here"
        raise first.refusal(min(incomplete), f"{fault}. {advice}.")
    kept = [row for row in range(len(first.texts)) if row not in incomplete]
    notice = Notice(f"left out for missing values: {extent} ({counts}).", sheet.where)
    return {name: cells.only(kept) for name, cells in used.items()}, (notice,)


def _missing_rows(cells: Cells, only_empty: bool) -> list[int]:
    markers = {""} if only_empty else MISSING
    if markers.isdisjoint(map(str.lower, cells.texts)):
        return []
    return [row for row, text in enumerate(cells.texts) if text.lower() in markers]


ROLES = ("weight", "exposure")

_SMALLEST = 1e-100
_NUMBERS = re.compile(r"[-+.\d].*[,; ]", re.DOTALL)


def listed_weights(fields: Fields) -> dict[str, Node]:
    """The weight and the exposure, if typed as a list of numbers and not as a column's name."""
    typed = {role: fields[role] for role in ROLES if role in fields}
    return {role: node for role, node in typed.items() if _is_a_list(node)}


def _is_a_list(node: Node) -> bool:
    return isinstance(node.content, list) or bool(_NUMBERS.match(node.text))


def weight_columns(sheet: Sheet, fields: Fields) -> dict[str, str]:
    """The names of the columns that hold the weight and the exposure, by role."""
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
    """The weight and exposure columns, by role. None may be negative, and some row must count."""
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
