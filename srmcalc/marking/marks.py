"""What is said of one typed value."""

from dataclasses import dataclass
from enum import StrEnum

from srmcalc.errors import InputError
from srmcalc.exact.measure import Value
from srmcalc.exact.reader import Reading
from srmcalc.marking.diagnosis import Slip
from srmcalc.notation.sentences import Text, capitalised, plain_text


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


@dataclass(frozen=True, eq=False)
class Mark:
    typed: str
    verdict: Verdict
    reading: Reading | Text | None = None  # A number; or else a word, a rule or a formula.
    slips: tuple[Slip, ...] = ()
    note: Text = ""
    is_from_a_date: bool = False

    @property
    def read_as(self) -> Value | str | None:
        if isinstance(self.reading, Reading):
            return self.reading.value
        return None if self.reading is None else plain_text(self.reading)

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(slip.mistake for slip in self.slips))


def unreadable(typed: str, error: InputError) -> Mark:
    return Mark(typed, Verdict.UNREADABLE, note=capitalised(error.message))
