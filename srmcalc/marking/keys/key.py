"""What all keys share: the marking of lettered options, and a memory of earlier marks."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Self

from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc.answers.entries import AS_TYPED, Typing
from srmcalc.errors import InputError
from srmcalc.marking.diagnosis import Diagnosis, MistakenValue
from srmcalc.marking.marks import Mark, Verdict
from srmcalc.maths.measure import Value, as_float
from srmcalc.maths.sentences import capitalised
from srmcalc.problems.choices import Choices, OneValue
from srmcalc.problems.parts import Box
from srmcalc.problems.problem import Problem
from srmcalc.working.mistakes import Variant
from srmcalc.working.steps import Changes

# B, (B), B. or option B alone; or with the option after it, as it was printed.
_LETTER = re.compile(
    r"(?:(?:option|choice|partition|tree|figure)\s+)?\(?([A-H])(?:[).:]\s*(.*))?",
    re.IGNORECASE | re.DOTALL,
)


class Key(ABC):
    """The right answer for one box of a problem."""

    _WORKED_OUT: tuple[str, ...] = ("mistaken_values",)  # Cached properties that are large.

    def __init__(self, problem: Problem, box: Box, diagnosis: Diagnosis):
        self.problem, self.box, self.diagnosis = problem, box, diagnosis
        self.asked, self.part = box.asked, problem.part_of(box)
        self._marks: dict[tuple[str, Typing], Mark] = {}  # Cached, as a class repeats answers.

    @cached_property
    def found(self) -> Value | str | None:
        """The key's value, or None if a student's own working overflows or has no such leaf."""
        return self.diagnosis.key(self.asked)

    @property
    def value(self) -> Value | str:
        assert self.found is not None
        return self.found

    @property
    def outline(self) -> object:
        """A summary of the key, which is equal for two keys that mark alike."""
        found = self.found
        return found if found is None or isinstance(found, str) else f"{as_float(found):.9g}"

    @property
    def answer(self) -> Value | str:
        """What a student should type: the value, or its option's letter."""
        return self.part.choices.right if self.part.choices else self.value

    @cached_property
    def mistaken_values(self) -> list[MistakenValue]:
        return list(self.diagnosis.mistaken_values(self.asked))

    def mark(self, typed: str, typing: Typing = AS_TYPED) -> Mark:
        """Mark a text, naming every mistake that fits. The examiner later picks among them."""
        if (typed, typing) not in self._marks:
            try:
                mark = self._mark(typed, typing) if typed else Mark("", Verdict.BLANK)
            except InputError as error:
                mark = Mark(typed, Verdict.UNREADABLE, note=capitalised(error.message))
            self._marks[typed, typing] = mark
        return self._marks[typed, typing]

    def under(self, diagnosis: Diagnosis) -> Self:
        return type(self)(self.problem, self.box, diagnosis)

    def forget(self) -> None:
        """Free what was worked out in order to mark answers, once no more are expected."""
        self.diagnosis.forget()
        for name in self._WORKED_OUT:
            vars(self).pop(name, None)

    def accepts(self, typed: str, typing: Typing) -> bool:
        return self.mark(typed, typing).verdict == Verdict.RIGHT

    def is_plainly(self, typed: str, typing: Typing) -> bool:
        """Whether a text is this key, with no allowance for rounding on the way."""
        return self.accepts(typed, typing)

    def can_read(self, typed: str, typing: Typing) -> bool:
        """Whether a text is an answer of this key's type, be it right or wrong."""
        choices = self.part.choices
        if choices and (choices.letter_of(typed) or _LETTER.fullmatch(typed)):
            return True
        try:
            self._read(typed, typing)
        except InputError:
            return False
        return bool(typed)

    def as_a_value(self, mark: Mark) -> Mark:
        """For an option's letter, the mark that its value would get. A range has no value."""
        choices = self.part.choices
        if not (choices and isinstance(mark.reading, str) and mark.reading in choices.meanings):
            return mark
        meaning = choices.meanings[mark.reading]
        if not isinstance(meaning, OneValue):
            return replace(mark, reading=None)
        return replace(self._mark_value(meaning.text, AS_TYPED), verdict=mark.verdict)

    @abstractmethod
    def as_written(self, marks: Mapping[int, Mark]) -> Changes:
        """The changes that put a student's written values for this step into a working."""

    def as_held(self, marks: Mapping[int, Mark]) -> list[Changes]:
        """The changes that put in unrounded values behind the written ones, if any are known."""
        return []

    def rules_out(self, mark: Mark, suspects: set[Variant]) -> list[Variant]:
        """Those of the suspected variants of mistakes that would not have given this answer."""
        values = self.diagnosis.mistaken_values(self.asked, suspects.__contains__)
        return [mistaken.variant for mistaken in values if not self._gives(mistaken, mark)]

    def _gives(self, mistaken: MistakenValue, mark: Mark) -> bool:
        """Whether a mistake could also have given this answer, as it may a rounded number."""
        return False

    @abstractmethod
    def _read(self, typed: str, typing: Typing) -> object:
        """Read a text as this type of answer, or raise an InputError that says what to type."""

    @abstractmethod
    def _mark_value(self, typed: str, typing: Typing) -> Mark: ...

    def _mark(self, typed: str, typing: Typing) -> Mark:
        if not (choices := self.part.choices):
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
                typed,
                Verdict.WRONG,
                letter,
                self._mark_value(meaning.text, AS_TYPED).mistaken_values,
            )
        within = [mistaken for mistaken in self.mistaken_values if meaning.holds(mistaken.value)]
        if len({mistaken.mistake for mistaken in within}) > 1:  # A range cannot tell them apart.
            within = []
        return Mark(typed, Verdict.WRONG, letter, tuple(s for s in within if s.variant.is_common))

    def _is_the_option(self, typed: str, choices: Choices, letter: str) -> bool:
        meaning = choices.meanings[letter]
        is_as_shown = choices.is_shown_as(letter, typed)
        if is_as_shown or not isinstance(meaning, OneValue):
            return is_as_shown
        option = self._mark_value(meaning.text, AS_TYPED).read_as
        assert option is not None
        if isinstance(option, str):
            return self._mark_value(typed, AS_TYPED).read_as == option
        return OneValue(typed).holds(option)
