"""What all keys share: lettered options, and the remembering of marks."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property

from srmcalc.errors import InputError
from srmcalc.exact.measure import Value, as_float
from srmcalc.kinds.subject import Asked
from srmcalc.marking.diagnosis import Diagnosis, Slip
from srmcalc.marking.marks import Mark, Verdict, unreadable
from srmcalc.problems.choices import Choices, OneValue
from srmcalc.problems.problem import Problem
from srmcalc.submissions.roll import AS_TYPED, Typing
from srmcalc.working.mistakes import Variant
from srmcalc.working.steps import Changes

# B, (B) or B. alone; or with the option after it, as it was printed.
_LETTER = re.compile(r"\(?([A-H])(?:[).:]\s*(.*))?", re.IGNORECASE | re.DOTALL)


class Key(ABC):
    """The right answer for one quantity in one row of a problem."""

    def __init__(self, problem: Problem, asked: Asked, diagnosis: Diagnosis):
        self.problem, self.asked, self.diagnosis = problem, asked, diagnosis
        self._marks: dict[tuple[str, Typing], Mark] = {}  # A class repeats itself.

    @cached_property
    def found(self) -> Value | str | None:
        """None where a student's own working overflows, or has no such leaf."""
        return self.diagnosis.key(self.asked)

    @property
    def value(self) -> Value | str:
        assert self.found is not None
        return self.found

    @property
    def outline(self) -> object:
        """The same for two keys that mark alike."""
        found = self.found
        return found if found is None or isinstance(found, str) else f"{as_float(found):.9g}"

    @property
    def answer(self) -> Value | str:
        """What a student should type: the value, or its option's letter."""
        return self.problem.choices.right if self.problem.choices else self.value

    @cached_property
    def slips(self) -> list[Slip]:
        return list(self.diagnosis.slips(self.asked))

    def mark(self, typed: str, typing: Typing = AS_TYPED) -> Mark:
        """With every mistake that fits. The examiner picks from them by the whole script."""
        if (typed, typing) not in self._marks:
            try:
                mark = self._mark(typed, typing) if typed else Mark("", Verdict.BLANK)
            except InputError as error:
                mark = unreadable(typed, error)
            self._marks[typed, typing] = mark
        return self._marks[typed, typing]

    def accepts(self, typed: str, typing: Typing) -> bool:
        return self.mark(typed, typing).verdict == Verdict.RIGHT

    def as_given(self, marks: Mapping[int, Mark], unrounded: bool = False) -> Changes:
        """The changes by which a working goes on from a student's answers to this key's part.

        With `unrounded`, a named mistake stands for its value in full, and for any tree it makes.
        """
        return {}

    def rules_out(self, mark: Mark) -> list[Variant]:
        """The ways of going wrong that this right answer shows were not taken."""
        return [slip.variant for slip in self.slips]

    @abstractmethod
    def _mark_value(self, typed: str, typing: Typing) -> Mark: ...

    def _mark(self, typed: str, typing: Typing) -> Mark:
        if not (choices := self.problem.choices):
            return self._mark_value(typed, typing)
        if letter := choices.letter_of(typed):
            return self._mark_letter(typed, choices, letter)
        if not (lettered := _LETTER.fullmatch(typed)):
            return self._mark_value(typed, typing)
        letter, beside = lettered[1].upper(), lettered[2]
        if letter not in choices.options:
            raise InputError(f"the options are {', '.join(choices.options)}.")
        if beside and not self._is_the_option(beside, choices, letter):
            raise InputError(
                f"option {letter} is {choices.options[letter]}. Type its letter alone."
            )
        return self._mark_letter(typed, choices, letter)

    def _mark_letter(self, typed: str, choices: Choices, letter: str) -> Mark:
        meaning = choices.meanings[letter]
        if letter == choices.right or meaning.holds(self.value):  # As it may, where splits tie.
            return Mark(typed, Verdict.RIGHT, letter)
        if isinstance(meaning, OneValue):
            return Mark(
                typed, Verdict.WRONG, letter, self._mark_value(meaning.text, AS_TYPED).slips
            )
        likely = (slip for slip in self.slips if slip.variant.is_common)
        return Mark(
            typed, Verdict.WRONG, letter, tuple(s for s in likely if meaning.holds(s.value))
        )

    def _is_the_option(self, typed: str, choices: Choices, letter: str) -> bool:
        meaning = choices.meanings[letter]
        if choices.letter_of(typed) == letter or not isinstance(meaning, OneValue):
            return choices.letter_of(typed) == letter
        option = self._mark_value(meaning.text, AS_TYPED).read_as
        assert option is not None
        if isinstance(option, str):
            return self._mark_value(typed, AS_TYPED).read_as == option
        return OneValue(typed).holds(option)
