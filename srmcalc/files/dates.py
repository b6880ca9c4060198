"""Dates as spreadsheets and course systems write them."""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_YEAR, _FULL_YEAR = r"(?P<year>\d{4}|\d\d)", r"(?P<year>(?:19|20)\d\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_TIME = (
    r"(?:[T, ]+(?:at )?(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?"
    r"\s*(?P<half>[ap]m)?\s*[a-z]{0,4}(?:[-+][\d:]+)?)?"
)
# Most cells fail this quick test, and then the forms need not even be compiled.
_MAY_BE_A_DATE = re.compile(
    rf"\d[-/.]\d\d?[-/.]\d\d|^\d\d/\d{{4}}|^\d{{4}}-\d\d|(?i:{'|'.join(_MONTHS)})"
)
_FORMS = [
    r"(?i)(?:[a-z]+day,? )?" + form + _TIME
    for form in (
        _FULL_YEAR + r"(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)" + _DAY,  # 2026-01-04
        r"(?P<one>\d\d?)(?P<mark>[-/.])(?P<other>\d\d?)(?P=mark)" + _YEAR,  # 1/4/26
        _DAY + r"[-/. ]+" + _MONTH + rf"(?:[-/, ]+{_YEAR})?",  # 4-Jan
        _MONTH + r"[-/ ]+" + _DAY + rf"(?:[-/, ]+{_YEAR})?",  # Jan 4, 2026
        _MONTH + r"[-/ ]+" + _FULL_YEAR,  # January 2026
        r"(?P<month>0\d|1[0-2])/" + _FULL_YEAR,  # 01/2026
        _FULL_YEAR + r"-(?P<month>0\d|1[0-2])",  # 2026-01
    )
]


class Date(NamedTuple):
    """A date as it was written. If `either_way`, as in 1/4/26, day and month may be swapped."""

    year: int
    month: int
    day: int
    time: tuple[int, int, int]
    either_way: bool

    def moment(self, day_first: bool) -> datetime | None:
        """The date and time, or None if there is no such day, as with month 16."""
        swapped = day_first and self.either_way
        month, day = (self.day, self.month) if swapped else (self.month, self.day)
        with suppress(ValueError):
            return datetime(self.year, month, day, *self.time)
        return None


def read_date(text: str) -> Date | None:
    if not _MAY_BE_A_DATE.search(text):
        return None
    if not (match := next(filter(None, (re.fullmatch(form, text) for form in _FORMS)), None)):
        return None
    parts = {name: value for name, value in match.groupdict().items() if value}
    if "name" in parts:
        month = 1 + _MONTHS.index(parts["name"][:3].casefold())
    else:
        month = int(parts.get("month") or parts["one"])
    day = int(parts.get("day") or parts.get("other", "1"))
    year = int(parts.get("year", "0"))
    hour, minute, second = (int(parts.get(unit, "0")) for unit in ("hour", "minute", "second"))
    if "half" in parts:
        hour = hour % 12 + (12 if parts["half"].lower() == "pm" else 0)
    if year < 100:
        year += 2000
    return Date(year, month, day, (hour, minute, second), either_way="one" in parts)
