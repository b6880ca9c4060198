"""The verdict on one typed value, with its reasons."""

from enum import StrEnum

from msgspec import Struct

from srmcalc.marking.diagnosis import MistakenValue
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


class Mark(Struct, frozen=True, eq=False):
    typed: str
    verdict: Verdict
    reading: Reading | Text | None = None  # A number; or else a word, a rule or a formula.
    mistaken_values: tuple[MistakenValue, ...] = ()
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
        return list(dict.fromkeys(mistaken.mistake for mistaken in self.mistaken_values))
