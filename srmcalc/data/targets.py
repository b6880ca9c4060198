"""The target column: numbers, or two classes coded as a loss needs them."""

import re

import numpy as np

from srmcalc.data.cells import NO_AND_YES, Cells
from srmcalc.data.dataset import Column, level_key
from srmcalc.data.numerals import is_numeral
from srmcalc.errors import InputError, suggestion
from srmcalc.files.dates import read_date
from srmcalc.losses.record import Loss

_NO, _YES = (set(words) for words in zip(*NO_AND_YES, strict=True))
_MOST_LISTED = 6

Classes = dict[str, str]  # Each class's key, and its first spelling.


def read_target(cells: Cells, loss: Loss, positive: str) -> tuple[Column, tuple[str, ...]]:
    """The responses, and a sentence on how classes were recoded, if they were."""
    classes = {level_key(text): text for text in dict.fromkeys(cells.texts)}
    recodings: tuple[str, ...] = ()
    if positive or set(classes) <= _YES | _NO:
        ones = _named_class(cells, positive, classes) if positive else _YES
        low, high = loss.labels.classes or (0, 1)
        labels = [high if level_key(text) in ones else low for text in cells.texts]
        column = Column.of_labels(cells.name, labels)
        codes = (f"{text} is {high if key in ones else low}" for key, text in classes.items())
        recodings = (f"In {cells.name}, {' and '.join(codes)}.",)
    elif all(map(_is_a_word, classes)):
        words = f"the target, {cells.name}, holds words ({_listed(classes)})"
        advice = "Name another column in --target; or keep to two classes, and name one"
        raise cells.refusal(0, f"{words}. {advice} in --positive.")
    else:
        column = cells.numbers()
    _check_labels(cells, column, loss)
    return column, recodings


def _is_a_word(text: str) -> bool:
    return text.replace(" ", "").replace("-", "").isalpha() and not read_date(text)


def _listed(classes: Classes) -> str:
    return ", ".join(list(classes.values())[:_MOST_LISTED])


def _named_class(cells: Cells, positive: str, classes: Classes) -> set[str]:
    key = level_key(positive)
    for spellings in (_YES, _NO):
        if key in spellings and set(classes) <= _YES | _NO:
            return spellings
    key = next((one for one in classes if re.fullmatch(rf"{re.escape(key)}[.,]0+", one)), key)
    if key not in classes:
        nearest = suggestion(positive, classes.values())
        raise cells.refusal(0, f"no row has the class {positive}. {nearest}")
    if len(classes) > 2:
        listed = _listed(classes)
        raise cells.refusal(0, f"the target has more than two classes ({listed}). Keep two.")
    return {key}


def _check_labels(cells: Cells, column: Column, loss: Loss) -> None:
    distinct, firsts = np.unique(column.values, return_index=True)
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
                    f"are {low} and {high}. Name the positive one, as in --positive {high}.",
                ) from None
            raise cells.refusal(row, error.message) from None
