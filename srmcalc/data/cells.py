"""A column of cells as it was typed, and the numbers or levels that it holds."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.data.classes import NO_AND_YES
from srmcalc.data.dataset import Column
from srmcalc.errors import InputError
from srmcalc.files.dates import read_date
from srmcalc.files.fields import folded_level
from srmcalc.maths.measure import as_float
from srmcalc.maths.reader import read_number
from srmcalc.maths.tokens import plain
from srmcalc.maths.writing import exact_form

POINT, COMMA = ".", ","

_GROUPED = r"[1-9][0-9]{0,2}(?:%s[0-9]{3})+"
_CELL = re.compile(
    r"""'?(?P<lead>[-+($\ ]{0,5})
    (?P<digits>[0-9](?:[0-9.,'’\s]{0,100}[0-9])?\.?|[.,][0-9]{1,100})
    (?P<exponent>[eE][-+]?[0-9]{1,4})?
    (?P<trail>[%$)\s]{0,5})""",
    re.VERBOSE,
)
# A long denominator after a month, as in 12/2024, is a date; and 2019/20 is a season.
_FRACTION = re.compile(
    r"'?([-+]?)(?!0[0-9]|(?:19|20)[0-9]{2}/)(?:([0-9]+) +)?([0-9]+/0*[1-9][0-9]*)"
)
_SIGNS = {("", ""): "", ("+", ""): "", ("-", ""): "-", ("(", ")"): "-"}
_SPACED = re.compile(_GROUPED % r"['’\s]" + "(?:[.,][0-9]+)?")
_READINGS = {
    POINT: re.compile(rf"(?:{_GROUPED % ','}|[0-9]*)(?:\.[0-9]*)?"),
    COMMA: re.compile(rf"(?:{_GROUPED % '[.]'}|[0-9]*)(?:,[0-9]+)?"),
}
_NO_UNITS = str.maketrans("", "", "$% \xa0\u202f")


class Numeral(NamedTuple):
    """A cell's digits as read with a decimal point and with a decimal comma, where it can be."""

    with_point: str | None
    with_comma: str | None
    is_money: bool = False

    @property
    def is_ambiguous(self) -> bool:
        return bool(self.with_point and self.with_comma and self.with_point != self.with_comma)

    @property
    def decimal_mark(self) -> str | None:
        """The decimal mark that this cell must be using, if only one reading of it is possible."""
        if self.with_point and self.with_comma:
            return None
        return POINT if self.with_point else COMMA

    def under(self, mark: str | None) -> str:
        """The cell's digits under this decimal mark, which matters only if it has two readings."""
        if mark == COMMA:
            return str(self.with_comma or self.with_point)
        return str(self.with_point or self.with_comma)


def read_numeral(cell: str) -> Numeral | None:
    text = cell if cell.isascii() else plain(cell)
    if text.replace(" ", "") == "$-":  # An accountant's zero.
        return Numeral("0", "0")
    if not (match := _CELL.fullmatch(text)):
        return _fraction(text)
    lead, digits, exponent, trail = match.groups("")
    sign = _SIGNS.get((lead.translate(_NO_UNITS), trail.translate(_NO_UNITS)))
    if sign is None:
        return None
    if "%" in trail:
        exponent = f"e{int(exponent[1:] or 0) - 2}"
    if _SPACED.fullmatch(digits):
        digits = re.sub(r"['’\s]", "", digits)
    with_point = with_comma = None
    if _READINGS[POINT].fullmatch(digits):
        with_point = sign + digits.replace(",", "") + exponent
    if _READINGS[COMMA].fullmatch(digits):
        with_comma = sign + digits.replace(".", "").replace(",", ".") + exponent
    return Numeral(with_point, with_comma, "$" in lead) if with_point or with_comma else None


def is_numeral(cell: str) -> bool:
    return read_numeral(cell) is not None


def _fraction(text: str) -> Numeral | None:
    if not (match := _FRACTION.fullmatch(text)):
        return None
    sign, whole, part = match.groups()
    fraction = f"{sign}({whole} + {part})" if whole else sign + part
    return Numeral(fraction, fraction)


MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "?"}

_BARE = r"[-+]?(?:[0-9]{1,50}(?:\.[0-9]{0,50})?|\.[0-9]{1,50})(?:[eE][-+]?[0-9]{1,2})?"
_ALL_BARE = re.compile(rf"(?:{_BARE}\n)*+")
_RANGE = re.compile(r"\$?[0-9][0-9.,]*+(?:-| to )\$?[0-9][0-9.,]*+%?")
_SUM = re.compile(r"[0-9)%]\s*[-+*x]\s*\S")
_SAMPLE = 200  # Enough cells to tell what kind of column this is.


class Cells(Struct, frozen=True):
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
        names = {text: folded_level(text) for text in dict.fromkeys(self.texts)}
        for text, name in names.items():
            spellings.setdefault(name, text)
        no_and_yes = next((pair for pair in NO_AND_YES if set(spellings) <= set(pair)), None)
        if no_and_yes:
            spellings = {name: spellings.get(name, name) for name in no_and_yes}
        codes = {name: code for code, name in enumerate(spellings)}
        values = np.array([codes[names[text]] for text in self.texts])
        levels = tuple(spellings.values())
        return Column(self.name, self.texts, values, levels=levels, is_yes_no=bool(no_and_yes))

    def _bare_numerals(self) -> Column | None:
        """The column read in bulk if every cell is a plain decimal, as is usual, or else None."""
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
        """The exact form of a cell such as log(3), which is no numeral but may be a number."""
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
    """A workbook cell's numeral. If it is stored as a number, its point is surely decimal."""
    if numeral and numeral.with_point and not text.startswith("'") and COMMA not in text:
        return Numeral(numeral.with_point, numeral.with_point)
    return numeral
