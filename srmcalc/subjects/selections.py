"""The answer to "which of these statements are true?", and the options that the exam gives it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from srmcalc.errors import InputError
from srmcalc.subjects.askables import Words
from srmcalc.subjects.templates import listed

NUMERALS = ("I", "II", "III", "IV", "V")

_NUMERAL_OF = {str(number): numeral for number, numeral in enumerate(NUMERALS, 1)}
_MOST_WITH_EVERY_OPTION = 3


@dataclass(frozen=True)
class Selections:
    """The ways of picking the true ones among so many statements."""

    count: int

    @property
    def numerals(self) -> Sequence[str]:
        return NUMERALS[: self.count]

    @property
    def as_an_answer(self) -> Words:
        by_size = [
            tuple(map(self.named, combinations(self.numerals, size)))
            for size in range(self.count + 1)
        ]
        options = tuple(option for own in by_size for option in own)
        in_the_exam: tuple[tuple[str, ...], ...] = ()
        if self.count == 3:
            none, singles, pairs, every = by_size
            in_the_exam = ((*singles, *every), (*none, *pairs))
        is_lettered = self.count <= _MOST_WITH_EVERY_OPTION
        return Words(options, self._read, is_lettered, show=_as_an_option, in_the_exam=in_the_exam)

    def named(self, numerals: Iterable[str]) -> str:
        chosen = list(numerals)
        if not chosen:
            return "none"
        is_all = len(chosen) == self.count >= _MOST_WITH_EVERY_OPTION
        return listed(chosen) if is_all else f"{listed(chosen)} only"

    def _read(self, typed: str) -> str:
        if (truths := self._truths_in(typed.upper())) is not None:
            return self.named(numeral for numeral in self.numerals if truths[numeral])
        words = set(re.findall(r"\w+", typed.upper())) - {"AND", "ONLY", "OF", "THEM"}
        words = {_NUMERAL_OF.get(word, word) for word in words}
        if words in ({"ALL"}, {"ALL", "TRUE"}):
            return self.named(self.numerals)
        if words in ({"NONE"}, {"ALL", "FALSE"}):
            return self.named(())
        if words and words <= set(self.numerals):
            return self.named(numeral for numeral in self.numerals if numeral in words)
        raise InputError("type an option's letter, or the true statements, such as I and III.")

    def _truths_in(self, typed: str) -> dict[str, bool] | None:
        """A verdict on each statement: `F, T, T`, `FTT`, or `I false, II true, III true`."""
        words = [word for word in re.findall(r"\w+", typed) if word not in ("AND", "IS")]
        verdicts = "".join(word for word in words if word not in NUMERALS)
        letters = verdicts.replace("TRUE", "T").replace("FALSE", "F")
        numerals = [word for word in words if word in NUMERALS] or list(self.numerals)
        if set(letters) - {"T", "F"} or len(letters) != self.count:
            return None
        if sorted(numerals) != list(self.numerals):
            return None
        return {numeral: letter == "T" for numeral, letter in zip(numerals, letters, strict=True)}


def _as_an_option(selection: str) -> str:
    return selection[0].upper() + selection[1:]
