"""The rows of each fold for cross-validation, and of each bootstrap sample."""

import re

import numpy as np

from srmcalc import limits
from srmcalc.data.dataset import Dataset
from srmcalc.errors import InputError
from srmcalc.files.fields import Field, Fields, whole_number
from srmcalc.files.nodes import Node


def read_folds(fields: Fields, data: Dataset) -> tuple[np.ndarray, ...]:
    """The rows that each fold holds out: by a column, or else row i in fold i mod K."""
    if "folds" not in fields:
        return ()
    if data.folds:
        fold_of_row = data.folds.values
    else:
        most = max(min(len(data), limits.RESAMPLES), 2)
        count = fields.read(Field("folds", whole_number(2, most)))
        fold_of_row = np.arange(len(data)) % count
    folds = np.unique(fold_of_row[data.counted_rows])
    if len(folds) < 2:
        raise InputError("cross-validation needs rows in two folds or more.", fields["folds"].where)
    _check_size(len(folds), data, fields["folds"])
    return tuple(np.flatnonzero(fold_of_row == fold) for fold in folds)


def read_samples(fields: Fields, data: Dataset) -> tuple[np.ndarray, ...]:
    if "bootstrap" not in fields:
        return ()
    node = fields["bootstrap"]
    is_one_list = all(isinstance(one.content, str) and one.text.isdecimal() for one in node.items)
    samples = [node] if is_one_list else node.items
    _check_size(len(samples), data, node)
    return tuple(_sample(one, data) for one in samples)


def _sample(node: Node, data: Dataset) -> np.ndarray:
    numbers = [word for item in node.items for word in re.findall(r"[^\s,;()\[\]]+", item.text)]
    for word in numbers:
        if not (word.isdecimal() and len(word) < 10 and 1 <= int(word) <= len(data)):
            raise InputError(f"a row is from 1 to {len(data):,}, and not {word[:20]}.", node.where)
    rows = np.array([int(word) - 1 for word in numbers], int)
    if not np.isin(rows, data.counted_rows).any():
        raise InputError("list the rows of a sample, as in 1, 1, 3, 4.", node.where)
    return rows


def _check_size(count: int, data: Dataset, node: Node) -> None:
    if count > limits.RESAMPLES or count * len(data) > limits.RESAMPLED_ROWS:
        most = min(limits.RESAMPLES, limits.RESAMPLED_ROWS // len(data))
        raise InputError(f"with these rows the limit is {most:,}, and not {count:,}.", node.where)
