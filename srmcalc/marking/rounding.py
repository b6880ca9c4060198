"""The marking rule for numbers, as docs/marking.md states it."""

from enum import StrEnum

from srmcalc.exact.closeness import Target
from srmcalc.exact.reader import Reading


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    IMPRECISE = "imprecise"
    UNREADABLE = "unreadable"
    BLANK = "blank"


def judge(
    answer: Reading, key: Target, mistakes: list[Target], through_exp_or_log: bool
) -> tuple[Verdict, str]:
    """The verdict on an answer that is not equal to the key, and a note where it needs one."""
    if not key.near or not key.is_in_reach_of(answer):
        return Verdict.WRONG, ""
    if answer.figures >= 2 and key.rounds_to(answer):
        if answer.figures == 2 and any(mistake.rounds_to(answer) for mistake in mistakes):
            return Verdict.IMPRECISE, "A common mistake rounds to this too. Give more figures."
        return Verdict.RIGHT, ""
    if any(mistake.matches(answer) for mistake in mistakes):
        return Verdict.WRONG, ""
    if key.cuts_off_to(answer):
        return Verdict.RIGHT, "You cut the digits off. Round the last one instead."
    if through_exp_or_log and key.carries_rounding_to(answer):
        return Verdict.RIGHT, "This is within 0.5%. Keep more digits on the way."
    if answer.numeral is not None and answer.figures <= 2:
        if answer.last_place == 1:
            close = answer.figures == 1 and key.rounds_to(answer)
        else:
            close = key.gap(answer) + key.noise < answer.last_place
        if close and (answer.figures or answer.last_place < 1):
            return Verdict.IMPRECISE, "Give the exact value, or three significant figures."
    if answer.figures > 3 and answer.last_place == 1 and _rounds_to_its_zeros(answer, key):
        return Verdict.WRONG, "The zeros count as figures. Give at least the nearest whole number."
    return Verdict.WRONG, ""


def _rounds_to_its_zeros(answer: Reading, key: Target) -> bool:
    digits = str(answer.numeral)
    return 2 * key.gap(answer) <= 10 ** (len(digits) - max(len(digits.rstrip("0")), 3))
