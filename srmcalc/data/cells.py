"""One column's cells, read as numbers or as levels."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.data.dataset import Column
from srmcalc.data.numerals import COMMA, POINT, Numeral, is_numeral, read_numeral
from srmcalc.errors import InputError
from srmcalc.exact.forms import exact_form
from srmcalc.exact.measure import as_float
from srmcalc.exact.reader import read_number
from srmcalc.files.dates import read_date
from srmcalc.files.fields import level_key
from srmcalc.notation.tokens import plain

NO_AND_YES = (("no", "yes"), ("false", "true"), ("n", "y"), ("f", "t"))
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "?"}

_BARE = r"[-+]?(?:[0-9]{1,50}(?:\.[0-9]{0,50})?|\.[0-9]{1,50})(?:[eE][-+]?[0-9]{1,2})?"
_ALL_BARE = re.compile(rf"(?:{_BARE}\n)*+")
_RANGE = re.compile(r"\$?[0-9][0-9.,]*+(?:-| to )\$?[0-9][0-9.,]*+%?")
_SUM = re.compile(r"[0-9)%]\s*[-+*x]\s*\S")
_SAMPLE = 200  # Enough cells to tell what kind of column this is.


@dataclass(frozen=True)
class Cells:
    name: str
    texts: Sequence[str]
    place: Callable[[int], str]  # Of the cell in a given row.
    typed_by_hand: bool = False  # Then 1 - 1/4 is a number. In a table it is not worked out.
    stated_mark: str | None = None  # The decimal mark, if the user has said which it is.
    usual_mark: str | None = None  # The one that the rest of the file or list uses.
    in_workbook: bool = False  # Where a stored number's point is decimal, whatever the text's is.

    def only(self, rows: Sequence[int]) -> "Cells":
        texts = [self.texts[row] for row in rows]
        return replace(self, texts=texts, place=lambda row: self.place(rows[row]))

    def refusal(self, row: int, message: str) -> InputError:
        return InputError(message, self.place(row))

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Whether the test holds of at least half of a sample spread over the column."""
        step = 1 + len(self.texts) // _SAMPLE
        sample = [text for text in self.texts[::step] if text.lower() not in MISSING]
        return bool(sample) and 2 * sum(1 for text in sample if test(text)) >= len(sample)

    def feature(self) -> Column:
        as_levels = f"name {self.name} under {spelt('text')} to take it as levels"
        if self.mostly(is_numeral):
            if column := self._bare_numerals():
                return column
            numerals = list(map(read_numeral, self.texts))
            if None in numerals:
                row = numerals.index(None)
                fault = f"{self.texts[row]!r} is not a number, unlike most of its column"
                raise self.refusal(row, f"{fault}. Correct it, or {as_levels}.")
            return self._settled(numerals)
        if not self.typed_by_hand and self.mostly(read_date):
            raise self.refusal(
                0,
                f"{self.name} holds dates, which are not split. Turn them into numbers, such as "
                f"the year; leave the column out with {spelt('features')}; or {as_levels}.",
            )
        return self.levels()

    def numbers(self) -> Column:
        return self._bare_numerals() or self._settled(list(map(read_numeral, self.texts)))

    def levels(self) -> Column:
        spellings: dict[str, str] = {}
        keys = {text: level_key(text) for text in dict.fromkeys(self.texts)}
        for text, key in keys.items():
            spellings.setdefault(key, text)
        no_and_yes = next((pair for pair in NO_AND_YES if set(spellings) <= set(pair)), None)
        if no_and_yes:
            spellings = {key: spellings.get(key, key) for key in no_and_yes}
        codes = {key: code for code, key in enumerate(spellings)}
        values = np.array([codes[keys[text]] for text in self.texts])
        levels = tuple(spellings.values())
        return Column(self.name, self.texts, values, levels=levels, is_yes_no=bool(no_and_yes))

    def _bare_numerals(self) -> Column | None:
        """The common case, in bulk."""
        joined = "\n".join(self.texts) + "\n"
        is_decimal = self.in_workbook or (self.stated_mark or self.usual_mark) == POINT
        if "." in joined and not is_decimal:
            return None
        if not _ALL_BARE.fullmatch(joined) or joined.count("\n") != len(self.texts):
            return None
        values = np.array(self.texts, float)
        return self._column(values, self.texts, POINT if "." in joined else None)

    def _settled(self, numerals: Sequence[Numeral | None]) -> Column:
        if self.in_workbook:
            numerals = list(map(_if_stored, numerals, self.texts))
        mark = self._decimal_mark(numerals)
        texts = [
            numeral.under(mark) if numeral else self._worked_out(row)
            for row, numeral in enumerate(numerals)
        ]
        values = np.array([_as_float(text) for text in texts])
        return self._column(values, texts, mark)

    def _decimal_mark(self, numerals: Sequence[Numeral | None]) -> str | None:
        """The mark that decides whether 1.250 and 1,250 are near one or over a thousand."""
        distinct = [numeral for numeral in dict.fromkeys(numerals) if numeral]
        proved = {numeral.decimal_mark for numeral in distinct} - {None}
        if self.stated_mark and proved - {self.stated_mark}:
            row = next(
                n
                for n, x in enumerate(numerals)
                if x and x.decimal_mark in proved - {self.stated_mark}
            )
            stated = spelt("decimal", self.stated_mark)
            raise self.refusal(row, f"{self.texts[row]} does not fit {stated}")
        if self.stated_mark or len(proved) == 1:
            return self.stated_mark or proved.pop()
        for numeral in distinct:
            if not numeral.is_ambiguous:
                continue
            row = numerals.index(numeral)
            typed_mark = COMMA if COMMA in self.texts[row] else POINT
            is_price = numeral.is_money and typed_mark == COMMA  # Nobody writes $1,250 for $1.25.
            if proved or not (is_price or typed_mark == self.usual_mark):
                raise self._ambiguity(row, numeral)
        prices = any(numeral.is_money and numeral.is_ambiguous for numeral in distinct)
        return POINT if prices else self.usual_mark

    def _ambiguity(self, row: int, numeral: Numeral) -> InputError:
        readings = sorted([numeral.under(POINT), numeral.under(COMMA)], key=len)
        advice = "Type the one you mean."
        if not self.typed_by_hand:
            advice = f"Name the decimal mark: {spelt('decimal', '.')} or {spelt('decimal', ',')}"
        return self.refusal(row, f"{self.texts[row]} could mean {' or '.join(readings)}. {advice}")

    def _worked_out(self, row: int) -> str:
        """A cell such as log(3), which is no numeral but may be a number."""
        text = plain(self.texts[row])
        if read_date(text):
            raise self.refusal(row, f"{text} is a date, and a number is needed here.")
        if _RANGE.fullmatch(text):
            raise self.refusal(row, f"{text} is a range. Give one number, such as its midpoint.")
        if _SUM.search(text) and not self.typed_by_hand:
            raise self.refusal(row, f"{text} is not one number, and cells are not worked out.")
        try:
            return exact_form(read_number(text, decimal_comma=self.usual_mark == COMMA))
        except InputError as error:
            error.where = self.place(row)
            raise

    def _column(self, values: np.ndarray, numerals: Sequence[str], mark: str | None) -> Column:
        if np.abs(values).max() > limits.DATA_SIZE:
            row = int(np.abs(values).argmax())
            raise self.refusal(row, f"this is over the limit of {limits.DATA_SIZE:g}. Rescale.")
        return Column(self.name, self.texts, values, numerals, decimal_mark=mark)


def _as_float(numeral: str) -> float:
    try:
        return float(numeral)
    except ValueError:  # A fraction, or a log.
        return as_float(read_number(numeral))


def _if_stored(numeral: Numeral | None, text: str) -> Numeral | None:
    """A workbook's stored numbers have one reading. Those kept as text start with an apostrophe."""
    if numeral and numeral.with_point and not text.startswith("'") and COMMA not in text:
        return Numeral(numeral.with_point, numeral.with_point)
    return numeral
