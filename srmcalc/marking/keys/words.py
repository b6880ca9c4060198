"""Answers such as `up`, or `I and III`."""

from collections.abc import Mapping

from srmcalc.kinds.answers import Words
from srmcalc.marking.keys.key import Key
from srmcalc.marking.marks import Mark, Verdict
from srmcalc.submissions.roll import Typing
from srmcalc.working.rules import with_values
from srmcalc.working.steps import Changes


class WordKey(Key):
    def as_given(self, marks: Mapping[int, Mark], unrounded: bool = False) -> Changes:
        words = {item: str(mark.reading) for item, mark in marks.items()}
        return {self.asked.part.step: with_values(words)}

    def _mark(self, typed: str, typing: Typing) -> Mark:
        choices = self.problem.choices
        if choices and typed.upper() == "F" and "F" not in choices.options:  # For false.
            return self._mark_value(typed, typing)
        return super()._mark(typed, typing)

    def _mark_value(self, typed: str, typing: Typing) -> Mark:
        words = self.asked.part.answer
        assert isinstance(words, Words)
        if (word := words.read(typed)) == self.value:
            return Mark(typed, Verdict.RIGHT, word)
        slips = tuple(slip for slip in self.slips if slip.value == word)
        return Mark(typed, Verdict.WRONG, word, slips)
