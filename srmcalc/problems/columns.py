"""Typed cells as feature and target columns."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from srmcalc import limits
from srmcalc.boosting.data import Column, level_key
from srmcalc.errors import InputError, suggestion
from srmcalc.exact.measure import as_float
from srmcalc.exact.reader import read_number
from srmcalc.exact.tokens import plain
from srmcalc.losses.record import Loss

_BARE = r"[-+]?(?:[0-9]{1,50}(?:\.[0-9]{0,50})?|\.[0-9]{1,50})(?:[eE][-+]?[0-9]{1,2})?"
_ALL_BARE = re.compile(rf"(?:{_BARE}\n)*+")
_FORMATTED = re.compile(r"[-+]?\$? ?-?\.?[0-9][0-9.,]*+(?:[eE][-+]?[0-9]+)? ?[%$]?")
_FRACTION = re.compile(r"[-+]?[0-9]+/[0-9]+")
_GROUPED_BY_POINT = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")
_YES, _NO = {"yes", "y", "true", "t"}, {"no", "n", "false", "f"}


def is_numeral(cell: str) -> bool:
    """As a spreadsheet writes a number: perhaps grouped, or with a currency or percent sign."""
    return bool(_FORMATTED.fullmatch(plain(cell)))


@dataclass(frozen=True)
class Cells:
    name: str
    texts: Sequence[str]
    place: Callable[[int], str]  # Of the cell in a given row.
    decimal_comma: bool = False
    typed_by_hand: bool = False  # Then 1/2 is a half. In an export it is as likely a date.

    def feature(self, as_text: bool = False) -> Column:
        self._check_filled()
        if as_text:
            return self._as_levels()
        if column := self._as_bare_numerals():
            return column
        words = [
            row
            for row, text in enumerate(self.texts)
            if not (is_numeral(text) or (self.typed_by_hand and _FRACTION.fullmatch(text)))
        ]
        if 2 * len(words) > len(self.texts):
            return self._as_levels()
        if words:
            raise self._refusal(
                words[0],
                f"{self.texts[words[0]]!r} is not a number, unlike most of its column. Correct it, "
                f"or name {self.name} under --text (text: in a problem) to take it as levels.",
            )
        return self.numbers()

    def target(self, loss: Loss, positive: str) -> tuple[Column, str]:
        """The responses, and a sentence on how words were recoded, if they were."""
        self._check_filled()
        found = {level_key(text): text for text in dict.fromkeys(self.texts)}
        if positive:
            column, recoding = self._recoded(loss, self._named_class(positive, found), found)
        elif set(found) <= _YES | _NO:
            column, recoding = self._recoded(loss, _YES, found)
        else:
            column, recoding = self._responses(found), ""
        _, firsts = np.unique(column.values, return_index=True)
        # Every coding is a set of two labels or a half-line, so a few distinct values decide.
        for row in sorted({*firsts[:3], firsts[-1]}):
            try:
                loss.check_label(column.exact(row))
            except InputError as error:
                raise self._refusal(row, error.message) from None
        return column, recoding

    def numbers(self) -> Column:
        self._check_filled()
        if column := self._as_bare_numerals():
            return column
        values = np.empty(len(self.texts))
        for row, text in enumerate(self.texts):
            if text[0] + text[-1] == "()" and is_numeral(text[1:-1]):
                raise self._refusal(row, f"{text} may mean a negative amount. Use a minus sign.")
            try:
                values[row] = as_float(read_number(text, self.decimal_comma))
            except InputError as error:
                error.where = self.place(row)
                raise
        return self._numeric(values)

    def _responses(self, found: dict[str, str]) -> Column:
        if all(text.replace(" ", "").isalpha() for text in found):
            classes = ", ".join(list(found.values())[:6])
            raise self._refusal(
                0, f"the target holds words ({classes}). Keep to two, and name one in --positive."
            )
        return self.numbers()

    def _named_class(self, positive: str, found: dict[str, str]) -> set[str]:
        key, classes = level_key(positive), list(found.values())
        for spellings in (_YES, _NO):
            if key in spellings and set(found) <= _YES | _NO:
                return spellings
        if key not in found:
            raise self._refusal(
                0, f"no row has the class {positive}. {suggestion(positive, classes)}"
            )
        if len(found) > 2:
            listed = ", ".join(classes[:6])
            raise self._refusal(0, f"the target has more than two classes ({listed}). Keep two.")
        return {key}

    def _recoded(self, loss: Loss, yes: set[str], found: dict[str, str]) -> tuple[Column, str]:
        low, high = loss.labels.classes or (0, 1)
        labels = [high if level_key(text) in yes else low for text in self.texts]
        column = Column(self.name, list(map(str, labels)), np.array(labels, float))
        codes = (f"{text} is {high if key in yes else low}" for key, text in found.items())
        return column, " and ".join(codes)

    def _as_bare_numerals(self) -> Column | None:
        """The common case, in bulk."""
        joined = "\n".join(self.texts) + "\n"
        if self.decimal_comma and "." not in joined:
            joined = joined.replace(",", ".")
        if not _ALL_BARE.fullmatch(joined) or joined.count("\n") != len(self.texts):
            return None
        return self._numeric(np.array(joined.split(), float))

    def _numeric(self, values: np.ndarray) -> Column:
        for row, text in enumerate(
            self.texts if self.decimal_comma and not self.typed_by_hand else ()
        ):
            if _GROUPED_BY_POINT.fullmatch(text):
                message = (
                    f"this file has decimal commas, so the point in {text} may mark thousands."
                )
                raise self._refusal(row, f"{message} Remove it, or make it a comma.")
        if np.abs(values).max() > limits.DATA_SIZE:
            row = int(np.abs(values).argmax())
            raise self._refusal(row, f"this is over the limit of {limits.DATA_SIZE:g}. Rescale.")
        return Column(self.name, self.texts, values, decimal_comma=self.decimal_comma)

    def _as_levels(self) -> Column:
        spellings: dict[str, str] = {}
        for text in self.texts:
            spellings.setdefault(level_key(text), text)
        codes = {key: code for code, key in enumerate(spellings)}
        values = np.array([codes[level_key(text)] for text in self.texts])
        return Column(self.name, self.texts, values, levels=tuple(spellings.values()))

    def _check_filled(self) -> None:
        if "" in self.texts:
            raise self._refusal(
                self.texts.index(""), "this cell is empty. Fill it, or drop the row."
            )

    def _refusal(self, row: int, message: str) -> InputError:
        return InputError(message, self.place(row))
