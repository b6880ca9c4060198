"""The marker that `grade` and `quiz` share: one key for each asked value, and a mark for a text."""

import re
from dataclasses import dataclass
from functools import cached_property

from srmcalc.errors import InputError
from srmcalc.exact.closeness import Target
from srmcalc.exact.measure import Value
from srmcalc.exact.reader import Reading, read
from srmcalc.kinds.answers import Words
from srmcalc.kinds.subject import Asked
from srmcalc.marking.diagnosis import Diagnosis, Slip
from srmcalc.marking.rounding import Verdict, judge
from srmcalc.marking.spreadsheets import check_unchanged, fractions_behind_date
from srmcalc.problems.problem import Problem
from srmcalc.submissions.roll import AS_TYPED, Typing


@dataclass(frozen=True, eq=False)
class Mark:
    typed: str
    verdict: Verdict
    reading: Reading | str | None = None
    slips: tuple[Slip, ...] = ()
    note: str = ""
    is_from_a_date: bool = False

    @property
    def read_as(self) -> Value | str | None:
        return self.reading.value if isinstance(self.reading, Reading) else self.reading

    @property
    def mistakes(self) -> list[str]:
        return [slip.mistake for slip in self.slips]


class Key:
    """The right answer for one quantity in one row of a problem."""

    def __init__(self, problem: Problem, asked: Asked, diagnosis: Diagnosis):
        self.problem, self.asked, self.diagnosis = problem, asked, diagnosis
        self.value = problem.subject.values(asked.part)[asked.item]
        self._target = Target(self.value)
        self._marks: dict[tuple[str, Typing], Mark] = {}  # A class repeats itself.

    @property
    def answer(self) -> Value | str:
        """What a student should type: the value, or its option's letter."""
        return self.problem.choices.right if self.problem.choices else self.value

    @cached_property
    def slips(self) -> list[Slip]:
        return list(self.diagnosis.slips(self.asked))

    @cached_property
    def _goes_through_exp_or_log(self) -> bool:
        working = self.problem.subject.working
        steps = (working[one].values for one in working.leading_to([self.asked.part.step]))
        return any(
            not getattr(value, "is_Rational", False)
            for values in steps
            if hasattr(values, "__len__") and getattr(values, "dtype", float) != int  # noqa: E721
            for value in values
        )

    def mark(self, typed: str, typing: Typing = AS_TYPED) -> Mark:
        if (typed, typing) not in self._marks:
            try:
                mark = self._mark(typed, typing) if typed else Mark("", Verdict.BLANK)
            except InputError as error:
                mark = unreadable(typed, error)
            self._marks[typed, typing] = mark
        return self._marks[typed, typing]

    def _mark(self, typed: str, typing: Typing) -> Mark:
        choices = self.problem.choices
        if not choices or not (letter := re.fullmatch(r"\(?([A-H])[).]?", typed.upper())):
            return self._mark_value(typed, typing)
        if letter[1] not in choices.options:
            raise InputError(f"the options are {', '.join(choices.options)}.")
        if letter[1] == choices.right:
            return Mark(typed, Verdict.RIGHT, letter[1])
        slips = self._mark_value(choices.options[letter[1]], AS_TYPED).slips
        return Mark(typed, Verdict.WRONG, letter[1], slips)

    def _mark_value(self, typed: str, typing: Typing) -> Mark:
        if isinstance(words := self.asked.part.answer, Words):
            return self._mark_word(typed, words.read(typed))
        if typing.through_a_spreadsheet:
            if (fractions := fractions_behind_date(typed)) is not None:
                return self._mark_date(typed, fractions)
            check_unchanged(typed)
        return self._mark_number(typed, read(typed, typing.decimal_comma))

    def _mark_date(self, typed: str, fractions: list[Value]) -> Mark:
        for fraction in filter(self._target.equals, fractions):
            note = f"A spreadsheet made this a date. It is read as {fraction}."
            return Mark(typed, Verdict.RIGHT, read(str(fraction)), note=note, is_from_a_date=True)
        raise InputError("a spreadsheet has made this a date. Format the column as text.")

    def _mark_word(self, typed: str, word: str) -> Mark:
        slips = [slip for slip in self.slips if slip.value == word]
        verdict = Verdict.RIGHT if word == self.value else Verdict.WRONG
        return Mark(typed, verdict, word, _one_for_each_mistake(slips))

    def _mark_number(self, typed: str, answer: Reading) -> Mark:
        if self._accepts_outright(self._target, answer):
            return Mark(typed, Verdict.RIGHT, answer)
        if self.problem.tolerance:
            slips = [
                slip for value, slip in self._mistakes if self._accepts_outright(value, answer)
            ]
            return Mark(typed, Verdict.WRONG, answer, _one_for_each_mistake(slips))
        if answer.figures >= 3 and self._target.near and self._target.rounds_to(answer):
            return Mark(typed, Verdict.RIGHT, answer)
        lenient = self._goes_through_exp_or_log
        near = [(value, slip) for value, slip in self._mistakes if value.is_in_reach_of(answer)]
        verdict, note = judge(answer, self._target, [value for value, _ in near], lenient)
        slips = [
            slip
            for value, slip in near
            if verdict == Verdict.WRONG and value.accepts(answer, lenient)
        ]
        return Mark(typed, verdict, answer, _one_for_each_mistake(slips), note)

    def _accepts_outright(self, target: Target, answer: Reading) -> bool:
        if tolerance := self.problem.tolerance:
            reach = tolerance.around(target.near) + target.noise
            if target.gap(answer) <= reach:
                return True
        return target.is_in_reach_of(answer) and target.equals(answer.unsimplified)

    @cached_property
    def _mistakes(self) -> list[tuple[Target, Slip]]:
        return [(Target(slip.value), slip) for slip in self.slips]


def keys_of(problem: Problem) -> list[Key]:
    """In the order quantity, row."""
    diagnosis = Diagnosis(problem.subject, problem.asked)
    return [Key(problem, asked, diagnosis) for asked in problem.asked]


def unreadable(typed: str, error: InputError) -> Mark:
    return Mark(typed, Verdict.UNREADABLE, note=error.message[0].upper() + error.message[1:])


def _one_for_each_mistake(slips: list[Slip]) -> tuple[Slip, ...]:
    first: dict[str, Slip] = {}
    for slip in slips:
        first.setdefault(slip.mistake, slip)
    return tuple(first.values())
