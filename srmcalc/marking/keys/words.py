"""The key for an answer in words, such as `up` or `I and III`."""

from collections.abc import Mapping

from propcache.api import cached_property

from srmcalc.answers.entries import Typing
from srmcalc.marking.keys.key import Key
from srmcalc.marking.marks import Mark, Verdict
from srmcalc.subjects.askables import Words
from srmcalc.working.rules import with_values
from srmcalc.working.steps import Changes


class WordKey(Key):
    @cached_property
    def _type(self) -> Words:
        assert isinstance(self.asked.askable.answer, Words)
        return self.asked.askable.answer

    def as_written(self, marks: Mapping[int, Mark]) -> Changes:
        words = {item: str(mark.reading) for item, mark in marks.items()}
        if self._type.going_on_from:
            return self._type.going_on_from(words[0])
        return {self.asked.step: with_values(words)}

    def _mark(self, typed: str, typing: Typing) -> Mark:
        choices = self.part.choices
        if choices and typed.upper() == "F" and "F" not in choices.options:  # For false.
            return self._mark_value(typed, typing)
        return super()._mark(typed, typing)

    def _read(self, typed: str, typing: Typing) -> str:
        if self._type.read_in:
            return self._type.read_in(self.diagnosis.working, typed)
        return self._type.read(typed)

    def _mark_value(self, typed: str, typing: Typing) -> Mark:
        if (word := self._read(typed, typing)) == self.value:
            return Mark(typed, Verdict.RIGHT, word)
        mistaken_values = tuple(
            mistaken for mistaken in self.mistaken_values if mistaken.value == word
        )
        return Mark(typed, Verdict.WRONG, word, mistaken_values)
