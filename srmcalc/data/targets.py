"""The target column: numbers, two classes coded as a loss needs them, or any classes."""

import re
from collections.abc import Callable, Mapping

import numpy as np
from msgspec.structs import replace

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.data.cells import Cells, is_numeral
from srmcalc.data.classes import NO, YES, YES_OR_NO, class_named
from srmcalc.data.dataset import Column
from srmcalc.errors import InputError, suggestion
from srmcalc.files.dates import read_date
from srmcalc.files.fields import folded_level
from srmcalc.losses.record import Loss
from srmcalc.maths.reader import read_number
from srmcalc.maths.writing import brief

_MOST_LISTED = 6

Classes = dict[str, str]  # Each class's key, and its first spelling.
# From the cells, and the rows that count: the column, and a sentence on any recoding.
TargetReader = Callable[[Cells, np.ndarray], tuple[Column, tuple[str, ...]]]


def responses_under(
    loss: Loss, positive: str, cells: Cells, counted_rows: np.ndarray
) -> tuple[Column, tuple[str, ...]]:
    classes = {folded_level(text): text for text in dict.fromkeys(cells.texts)}
    recodings: tuple[str, ...] = ()
    if positive or set(classes) <= YES_OR_NO:
        ones = _named_class(cells, positive, classes) if positive else YES
        low, high = loss.labels.classes or (0, 1)
        column = recoded(cells, {name: high if name in ones else low for name in classes})
        codes = (f"{text} is {high if name in ones else low}" for name, text in classes.items())
        recodings = (f"In {cells.name}, {' and '.join(codes)}.",)
    elif all(map(_is_a_word, classes)):
        words = f"the target, {cells.name}, holds words ({_listed(classes)})"
        advice = _multinomial() if len(classes) > 2 else f"Name one class in {spelt('positive')}"
        raise cells.refusal(0, f"{words}. {advice}, or name another column in {spelt('target')}.")
    else:
        column = cells.numbers()
    _check_labels(cells, column, loss, counted_rows)
    return column, recodings


def recoded(cells: Cells, coding: Mapping[str, int]) -> Column:
    labels = {text: coding.get(folded_level(text)) for text in dict.fromkeys(cells.texts)}
    for text in (text for text, label in labels.items() if label is None):
        message = f"no training row has the class {text}. Correct it, or drop the row."
        raise cells.refusal(cells.texts.index(text), message)
    numbers = [coding[folded_level(text)] for text in cells.texts]
    spellings = {coding[folded_level(text)]: text for text in reversed(labels)}
    return replace(Column.of_labels(cells.name, numbers), coding=coding, spellings=spellings)


def holds_classes(cells: Cells) -> bool:
    """Whether a column holds classes: some words, and not mostly numerals. Dates are not words."""
    return not cells.mostly(is_numeral) and any(map(is_a_label, dict.fromkeys(cells.texts)))


def as_classes(cells: Cells, counted_rows: np.ndarray) -> tuple[Column, tuple[str, ...]]:
    """The target as classes, in order of size or of the alphabet. A tie goes to the first."""
    if all(map(is_numeral, dict.fromkeys(cells.texts))):  # So that 1 and 1.0 are one class.
        column = cells.numbers()
        _, firsts, codes = np.unique(column.values, return_index=True, return_inverse=True)
        names = [brief(column.exact(row)) for row in firsts[: limits.CLASSES + 1]]
    else:
        column = cells.levels()
        names = sorted(column.levels, key=folded_level)
        places = {name: place for place, name in enumerate(names)}
        codes = np.array([places[level] for level in column.levels])[column.values]
    if len(names) > limits.CLASSES:
        fault = f"the target, {cells.name}, has over {limits.CLASSES} classes, which is the limit"
        raise cells.refusal(0, f"{fault}. Name another column in {spelt('target')}.")
    return Column(cells.name, cells.texts, codes, levels=tuple(names)), ()


def as_classes_of(trained: Column, cells: Cells) -> Column:
    """Read test rows' classes. A class that no training row has becomes -1."""
    known = {text: class_named(text, trained.levels) for text in dict.fromkeys(cells.texts)}
    if not any(known.values()):
        classes = ", ".join(trained.levels[:_MOST_LISTED])
        raise cells.refusal(0, f"no row here has one of the training classes ({classes}).")
    codes = {text: trained.levels.index(name) if name else -1 for text, name in known.items()}
    values = np.array([codes[text] for text in cells.texts])
    return Column(cells.name, cells.texts, values, levels=trained.levels)


def is_a_label(text: str) -> bool:
    try:
        read_number(text)
    except InputError:
        return not read_date(text)
    return False


def _is_a_word(text: str) -> bool:
    return text.replace(" ", "").replace("-", "").isalpha() and not read_date(text)


def _multinomial() -> str:
    return f"For three or more classes, boost with {spelt('loss', 'multinomial')}"


def _listed(classes: Classes) -> str:
    return ", ".join(list(classes.values())[:_MOST_LISTED])


def _named_class(cells: Cells, positive: str, classes: Classes) -> set[str]:
    name = folded_level(positive)
    for spellings in (YES, NO):
        if name in spellings and set(classes) <= YES_OR_NO:
            return spellings
    name = next((one for one in classes if re.fullmatch(rf"{re.escape(name)}[.,]0+", one)), name)
    if name not in classes:
        nearest = suggestion(positive, classes.values())
        raise cells.refusal(0, f"no row has the class {positive}. {nearest}")
    if len(classes) > 2:
        fault = f"the target has more than two classes ({_listed(classes)})"
        raise cells.refusal(0, f"{fault}. {_multinomial()}, or keep two.")
    return {name}


def _check_labels(cells: Cells, column: Column, loss: Loss, rows: np.ndarray) -> None:
    distinct, places = np.unique(column.values[rows], return_index=True)
    firsts = rows[places]
    # Every coding is a set of two labels or a half-line, so a few distinct values decide.
    for row in sorted({*firsts[:3], firsts[-1]}):
        try:
            loss.check_label(column.exact(row))
        except InputError as error:
            low, high = (cells.texts[first] for first in (firsts[0], firsts[-1]))
            if loss.labels.classes and len(distinct) == 2 and is_numeral(high):
                raise cells.refusal(
                    row,
                    f"under {loss.name}, y must be {loss.labels.description}, and here the classes "
                    f"are {low} and {high}. Name the positive one, as in "
                    f"{spelt('positive', high)}.",
                ) from None
            if loss.labels.classes and 2 < len(distinct) <= _MOST_LISTED:
                fault = f"{loss.name} is for two classes, and the target has {len(distinct)} values"
                raise cells.refusal(row, f"{fault}. {_multinomial()}, or keep two.") from None
            raise cells.refusal(row, error.message) from None
