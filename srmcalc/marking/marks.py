"""What is said of one typed value."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from srmcalc.marking.diagnosis import Slip
from srmcalc.maths.measure import Value
from srmcalc.maths.reader import Reading
from srmcalc.maths.sentences import Text, plain_text


class Verdict(StrEnum):
    RIGHT = "right"
    FOLLOW_THROUGH = "follow-through"
    WRONG = "wrong"
    IMPRECISE = "imprecise"
    UNREADABLE = "unreadable"
    BLANK = "blank"


EARNING = (Verdict.RIGHT, Verdict.FOLLOW_THROUGH)
MISSED = (Verdict.WRONG, Verdict.IMPRECISE)
DECIDED = (*EARNING, Verdict.WRONG)  # After any other, a quiz asks again.


class Typing(NamedTuple):
    """What is known of how answers reached us."""

    decimal_comma: bool = False  # Then 1,386 is a decimal, and not ambiguous.
    through_a_spreadsheet: bool = False  # Then 1/4 may have become 4-Jan.


AS_TYPED = Typing()


class Entry(NamedTuple):
    """What a student gave for one box."""

    typed: str
    value: str = ""  # The same without its label, or any words round it.
    typing: Typing = AS_TYPED
    fault: str = ""  # Why no value can be told for this box.
    doubt: str = ""  # Why the value may not have been meant for it. A person then judges a miss.
    other_values: tuple[str, ...] = ()  # What less likely readings give. If one is right, likewise.
    read_from: str = ""  # The text that has those readings.


NO_ENTRY = Entry("")


@dataclass(frozen=True, eq=False)
class Mark:
    typed: str
    verdict: Verdict
    reading: Reading | Text | None = None  # A number; or else a word, a rule or a formula.
    slips: tuple[Slip, ...] = ()
    note: Text = ""
    is_from_a_date: bool = False
    may_yet_follow: bool = False  # It misses, but could follow from a value that was not read.

    @property
    def needs_a_person(self) -> bool:
        return self.verdict == Verdict.UNREADABLE or self.may_yet_follow

    @property
    def read_as(self) -> Value | str | None:
        if isinstance(self.reading, Reading):
            return self.reading.value
        return None if self.reading is None else plain_text(self.reading)

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(slip.mistake for slip in self.slips))
