"""The marking rule for numbers, as docs/marking.md states it."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

import sympy
from propcache.api import cached_property
from sympy import Expr

from srmcalc.answers.entries import Typing
from srmcalc.errors import InputError
from srmcalc.files.dates import read_date
from srmcalc.marking.carrying import Carrying
from srmcalc.marking.diagnosis import MistakenValue, are_same, value_in
from srmcalc.marking.keys.key import Key
from srmcalc.marking.marks import Mark, Verdict
from srmcalc.maths.closeness import Target
from srmcalc.maths.measure import Value, as_float
from srmcalc.maths.reader import Reading, read
from srmcalc.maths.sentences import Text
from srmcalc.maths.writing import decimal
from srmcalc.subjects.askables import OUT_OF_100
from srmcalc.working.arithmetic import NOISE
from srmcalc.working.rules import with_values
from srmcalc.working.steps import Changes, StepId

Judgement = tuple[Verdict, Text]

_WRONG: Judgement = Verdict.WRONG, ""
_MORE_DIGITS = "Give the exact value, or three significant figures."
_SIGNS_IN_WORDS = {
    re.compile(r"(?<=\d) (?:out of|in) (?=\d)"): "/",
    re.compile(r" ?per ?cent\b"): "%",
}
_TRUE_OF_A_CORNER = (
    "That is true: at this corner, each value in that interval is minus a subgradient. Give "
    "the one value that the convention takes."
)
_END = r"\s*([-+−]?[0-9./]{1,20})\s*"
_INTERVAL = re.compile(
    rf"(?:[^][]{{0,30}}(?:\bin|∈)\s*)?\[{_END}[,;]{_END}\]|between{_END}and{_END}"
    rf"|(?:from)?{_END}to{_END}|{_END}(?:<=|≤)\s*r\s*(?:<=|≤){_END}"
)
_MOST_WAYS_HELD = 8
_LARGEST_DUST = 1e-6


class NumberKey(Key):
    _WORKED_OUT = ("mistaken_values", "_carryings")

    def accepts(self, typed: str, typing: Typing) -> bool:
        """Whether a text is right. It is quicker than marking, as it names no mistake."""
        if self.part.choices or self._is_the_interval(typed, self.asked.item):
            return super().accepts(typed, typing)
        return self._judge(self._read(typed, typing))[0] == Verdict.RIGHT

    def is_plainly(self, typed: str, typing: Typing) -> bool:
        if self.part.choices or not super().can_read(typed, typing):
            return super().accepts(typed, typing)
        key, answer = self._target, self._read(typed, typing)
        return key.matches(answer) or key.is_nearly(answer)

    def can_read(self, typed: str, typing: Typing) -> bool:
        """Whether a text is a number, or the interval at a corner in any row that is asked."""
        if self.asked.quantity.between and _INTERVAL.fullmatch(typed):
            rows = (one.item for one in self.problem.asked if one.step == self.asked.step)
            if any(self._is_the_interval(typed, row) for row in rows):
                return True
        return super().can_read(typed, typing)

    def _is_the_interval(self, typed: str, row: int) -> bool:
        """Whether a text gives all the values that are true at a row's corner, such as [-1, 1]."""
        ends = self.asked.quantity.between
        if not (ends and (found := _INTERVAL.fullmatch(typed))):
            return False
        working, stage = self.diagnosis.unchanged, self.asked.step.stage
        low, high = (value_in(working, StepId(end, stage), row) for end in ends)
        try:
            given = [read(text).as_float for text in found.groups() if text]
        except InputError:
            return False
        return low != high and all(map(are_same, given, (low, high)))

    def as_written(self, marks: Mapping[int, Mark]) -> Changes:
        return {self.asked.step: with_values(_values_of(marks))}

    def as_held(self, marks: Mapping[int, Mark]) -> list[Changes]:
        """Suppose that the student made the likeliest mistake, and kept its value and tree."""
        step_id = self.asked.step
        mistaken_values = [mistaken for mark in marks.values() for mistaken in mark.mistaken_values]
        counts = Counter(mistaken.variant for mistaken in mistaken_values)
        likeliest = [variant for variant in counts if counts[variant] == max(counts.values())]
        ways: list[Changes] = []
        for variant in likeliest[:_MOST_WAYS_HELD]:
            in_full = {
                mistaken.asked.item: mistaken.value
                for mistaken in mistaken_values
                if mistaken.variant is variant
            }
            values = with_values({**_values_of(marks), **in_full})
            ways.append({**self.diagnosis.shapes_behind(step_id, variant), step_id: values})
        return ways

    def _gives(self, mistaken: MistakenValue, mark: Mark) -> bool:
        return isinstance(mark.reading, Reading) and Target(mistaken.value).matches(mark.reading)

    def _read(self, typed: str, typing: Typing) -> Reading:
        typed = _with_signs_for_words(typed)
        if self.asked.askable.answer == OUT_OF_100:
            typed = typed.removesuffix("%")
        return read(typed, typing.decimal_comma)

    def _mark_value(self, typed: str, typing: Typing) -> Mark:
        if self._is_the_interval(typed, self.asked.item):
            return Mark(typed, Verdict.IMPRECISE, typed, note=_TRUE_OF_A_CORNER)
        if typing.through_a_spreadsheet:
            if (fractions := fractions_behind_date(typed)) is not None:
                return self._mark_date(typed, fractions)
            check_unchanged(typed)
        answer = self._read(typed, typing)
        verdict, note = self._judge(answer)
        mistaken_values = self._named(answer) if verdict == Verdict.WRONG else []
        return Mark(typed, verdict, answer, tuple(mistaken_values), note)

    def _mark_date(self, typed: str, fractions: list[Value]) -> Mark:
        for fraction in filter(self._target.equals, fractions):
            note = f"A spreadsheet made this a date. It is read as {fraction}."
            return Mark(typed, Verdict.RIGHT, read(str(fraction)), note=note, is_from_a_date=True)
        raise InputError("a spreadsheet has made this a date. Format the column as text.")

    def _judge(self, answer: Reading) -> Judgement:
        """Apply the first of `NUMBER_RULES` that fits. An answer that none fits is wrong."""
        for rule in NUMBER_RULES:
            if judgement := rule.judge(self, answer):
                is_refused = rule.is_an_allowance and self._is_a_mistake(answer, judgement)
                return _WRONG if is_refused else judgement
        return _WRONG

    def _if_equal(self, answer: Reading) -> Judgement | None:
        key = self._target
        if self._tolerates(key, answer) or key.is_typed_as(answer):
            return Verdict.RIGHT, ""
        if not key.near and self._is_dust(answer):
            return Verdict.RIGHT, "This is 0, but for a computer's rounding."
        return None

    def _if_not_roundable(self, answer: Reading) -> Judgement | None:
        is_a_decimal = answer.numeral is not None or answer.holds_decimals
        return None if self._target.near and is_a_decimal else _WRONG

    def _if_rounded(self, answer: Reading) -> Judgement | None:
        is_rounded = answer.significant_digits >= 2 and self._target.rounds_to(answer)
        return self._judge_rounded(answer) if is_rounded else None

    def _if_filled_with_zeros(self, answer: Reading) -> Judgement | None:
        coarse = self._without_zeros(answer)
        is_filled = coarse is not answer and self._target.rounds_to(coarse)
        return self._judge_rounded(coarse) if is_filled else None

    def _if_carried(self, answer: Reading) -> Judgement | None:
        coarse = self._without_zeros(answer)
        account = self._account_for(coarse)
        return self._judge_rounded(coarse, account) if account else None

    def _if_cut_off(self, answer: Reading) -> Judgement | None:
        if self._target.cuts_off_to(answer):
            return Verdict.RIGHT, "You cut the digits off. Round the last one instead."
        return None

    def _if_rough(self, answer: Reading) -> Judgement | None:
        key, two_digits = self._target, answer.without_zeros(keeping=2)
        is_padded = (
            answer.significant_digits > two_digits.significant_digits == 2
            and key.rounds_to(two_digits)
        )
        return (Verdict.IMPRECISE, _MORE_DIGITS) if key.is_roughly(answer) or is_padded else None

    def _without_zeros(self, answer: Reading) -> Reading:
        """The answer with any zeros that only fill it out taken as not significant."""
        coarse = answer.without_zeros(keeping=3)
        if coarse is not answer and coarse.last_place * 100 > abs(self._target.near):
            return answer.without_zeros(keeping=4)  # Or 1000 would keep two digits of 997.
        return coarse

    def _is_dust(self, answer: Reading) -> bool:
        """Whether a tiny answer is only a computer's rounding error for a key of zero."""
        if answer.numeral is None or abs(answer.as_float) > _LARGEST_DUST:
            return False
        working, step_id = self.diagnosis.unchanged, self.asked.step
        steps = working.leading_to([step_id]) if working.keeps_every_stage else [step_id]
        by_row = (one for one in steps if one.quantity.unit and working[one].holds_numbers)
        scale = max((abs(working[one].floats).max(initial=0) for one in by_row), default=1)
        return abs(answer.as_float) <= NOISE * scale

    def _is_a_mistake(self, answer: Reading, excuse: Judgement) -> bool:
        """Whether a named mistake gives an answer that would otherwise be excused."""
        # Among so many rare mistakes, one may share two digits with a right answer by chance.
        is_chance = excuse[0] == Verdict.RIGHT and 0 < answer.significant_digits <= 2
        return any(
            value.matches(answer) and not (is_chance and mistaken.variant.is_rare)
            for value, mistaken in self._near(answer)
        )

    def _judge_rounded(self, answer: Reading, note: Text = "") -> Judgement:
        """Judge an honest rounding, which is right unless it could hide a mistake."""
        if self._hides_the_update(answer):
            return Verdict.IMPRECISE, "Before the update it rounded to this too. Give more figures."
        if answer.numeral is not None and answer.last_place > 1 and self._is_a_given(answer):
            return Verdict.IMPRECISE, "This is a number that you were given. Give more figures."
        if 0 < answer.significant_digits <= 2:
            common = (value for value, mistaken in self._near(answer) if mistaken.variant.is_common)
            if any(value.rounds_to(answer) for value in common):
                return Verdict.IMPRECISE, "A common mistake rounds to this too. Give more figures."
        return Verdict.RIGHT, note

    def _is_a_given(self, answer: Reading) -> bool:
        """Whether the row's own data hold this number, as y = 12300 does where r is 12297."""
        working, item = self.diagnosis.unchanged, self.asked.item
        if not (working.keeps_every_stage and self.asked.quantity.is_by_row):
            return False
        steps = (one for one in working.leading_to([self.asked.step]) if working[one].is_given)
        by_row = (one for one in steps if one.quantity.unit == self.asked.quantity.unit)
        return any(value_in(working, one, item) == answer.as_float for one in by_row)

    def _hides_the_update(self, answer: Reading) -> bool:
        """Whether a short answer is also a rounding of the value from before the update."""
        if not any(one.step.stage for one in self.diagnosis.asked):  # Nothing has been updated.
            return False
        is_short = answer.significant_digits < self._digits_shown
        return is_short and any(before.rounds_to(answer) for before in self._before_the_update)

    @cached_property
    def _digits_shown(self) -> int:
        return read(decimal(self._target.value)).significant_digits

    def _account_for(self, answer: Reading) -> Text | None:
        if self._target.is_far_from(answer):
            return None
        accounts = (one.account_for(answer, self.asked.item) for one in self._carryings)
        return next(filter(None, accounts), None)

    @cached_property
    def _carryings(self) -> list[Carrying]:
        step_id, shared = self.asked.step, self.diagnosis.shared
        if step_id not in shared:  # Every row of a step has the same ones.
            ways = self.diagnosis.ways_to(step_id, self.diagnosis.unchanged)
            shared[step_id] = [Carrying(way, step_id) for way in ways]
        return shared[step_id]

    def _named(self, answer: Reading) -> list[MistakenValue]:
        """The mistakes that give this answer, or else those that nearly give it."""
        near = self._near(answer)
        mistaken_values = [mistaken for value, mistaken in near if value.matches(answer)]
        if self.part.tolerance and not mistaken_values:
            mistaken_values = [
                one for one in self.mistaken_values if self._tolerates(Target(one.value), answer)
            ]
        return mistaken_values or [mistaken for value, mistaken in near if value.is_nearly(answer)]

    def _near(self, answer: Reading) -> list[tuple[Target, MistakenValue]]:
        low, high = answer.neighbourhood
        near = (one for one in self.mistaken_values if low <= as_float(one.value) <= high)
        return [(Target(mistaken.value), mistaken) for mistaken in near]

    def _tolerates(self, target: Target, answer: Reading) -> bool:
        if not (tolerance := self.part.tolerance):
            return False
        return target.gap(answer) <= tolerance.around(target.near) + target.noise

    @cached_property
    def _target(self) -> Target:
        return Target(self.value)

    @cached_property
    def _before_the_update(self) -> list[Target]:
        mistaken_values = self.diagnosis.mistaken_values(
            self.asked, lambda variant: variant.skips_the_update
        )
        return [Target(mistaken.value) for mistaken in mistaken_values]


class NumberRule(NamedTuple):
    name: str  # As the manual's table has it.
    judge: Callable[[NumberKey, Reading], Judgement | None]  # None if the rule does not fit.
    is_an_allowance: bool = False  # Then it does not excuse the value of a named mistake.


NUMBER_RULES = (
    NumberRule("equal", NumberKey._if_equal),
    NumberRule("not a rounding", NumberKey._if_not_roundable),
    NumberRule("rounded", NumberKey._if_rounded),
    NumberRule("filled with zeros", NumberKey._if_filled_with_zeros, is_an_allowance=True),
    NumberRule("carried rounding", NumberKey._if_carried, is_an_allowance=True),
    NumberRule("cut off", NumberKey._if_cut_off, is_an_allowance=True),
    NumberRule("rough", NumberKey._if_rough, is_an_allowance=True),
)


@lru_cache(maxsize=1_000)  # A value is read several times, as an answer is cut up and marked.
def _with_signs_for_words(typed: str) -> str:
    for words, sign in _SIGNS_IN_WORDS.items():
        typed = words.sub(sign, typed)
    return typed


def _values_of(marks: Mapping[int, Mark]) -> dict[int, Value]:
    readings = {item: mark.reading for item, mark in marks.items()}
    return {item: one.value for item, one in readings.items() if isinstance(one, Reading)}


_IN_BRACKETS = re.compile(r"\([0-9][0-9.,]*\)")
_ERROR_VALUE = re.compile(r"#[A-Z/0]+[!?]?")


def fractions_behind_date(cell: str) -> list[Expr] | None:
    """The fractions that a spreadsheet could have made into this date: 4-Jan was 1/4 or 4/1."""
    if not (date := read_date(cell)):
        return None
    if not date.day or not date.month:
        return []
    return [sympy.Rational(date.month, date.day), sympy.Rational(date.day, date.month)]


def check_unchanged(cell: str) -> None:
    if _IN_BRACKETS.fullmatch(cell):
        raise InputError("a spreadsheet may write a negative number in brackets. Give its sign.")
    if _ERROR_VALUE.fullmatch(cell):
        raise InputError("a spreadsheet took this answer for a formula, and lost it.")
