"""Numbers as spreadsheets write them: 31 000, $1,250.50, (120), 7,5% or 1/4."""

import re
from typing import NamedTuple

from srmcalc.notation.tokens import plain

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
    """A cell in plain digits under each decimal mark, or None where it cannot be read so."""

    with_point: str | None
    with_comma: str | None
    is_money: bool = False

    @property
    def is_ambiguous(self) -> bool:
        return bool(self.with_point and self.with_comma and self.with_point != self.with_comma)

    @property
    def decimal_mark(self) -> str | None:
        """The mark that this cell alone proves."""
        if self.with_point and self.with_comma:
            return None
        return POINT if self.with_point else COMMA

    def under(self, mark: str | None) -> str:
        """The mark decides only where there are two readings."""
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
