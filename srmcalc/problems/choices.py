"""Lettered options. Which one is right is computed, like any other key."""

import operator
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from string import ascii_uppercase
from typing import NamedTuple

from msgspec import Struct
from propcache.api import cached_property
from sympy import Expr

from srmcalc.errors import InputError, located
from srmcalc.files.fields import Fields, number_in
from srmcalc.files.nodes import Node
from srmcalc.maths.closeness import Target
from srmcalc.maths.measure import Value, as_expr, compare
from srmcalc.maths.reader import read, read_number
from srmcalc.maths.sentences import Text, pieces_of, plain_text
from srmcalc.maths.tree import Maths
from srmcalc.maths.typesetting import as_latex
from srmcalc.subjects.askables import AnswerType, Words
from srmcalc.working.document import Figure

LETTERS = ascii_uppercase[:8]  # It stops short of I, which is a statement's numeral.
NOT_GIVEN = "The correct answer is not given by (A), (B), (C) or (D)."

_NOT_GIVEN = re.compile(r"\bnot given\b|^none of the (?:above|others)\b", re.IGNORECASE)
_LIMITS: dict[str, Callable[[int, int], bool]] = {
    **dict.fromkeys(["at least", "no less than"], operator.ge),
    **dict.fromkeys(["at most", "no more than"], operator.le),
    **dict.fromkeys(["less than", "below", "under"], operator.lt),
    **dict.fromkeys(["more than", "greater than", "above", "over"], operator.gt),
}
_LIMIT = re.compile(rf"({'|'.join(_LIMITS)})\s+(.+)", re.IGNORECASE)
_BETWEEN_LIMITS = re.compile(r",?\s+(?:but|and)\s+|,\s+", re.IGNORECASE)


class OneValue(NamedTuple):
    """An option that is one number, or one of an answer's words."""

    text: str

    def holds(self, key: Value | str) -> bool:
        return self.text == key if isinstance(key, str) else Target(key).matches(read(self.text))


class Range(NamedTuple):
    """Limits on a number, each a comparison with its value, such as at least 2 and less than 4."""

    limits: list[tuple[Callable[[int, int], bool], Expr]]
    text: str

    def holds(self, key: Value | str) -> bool:
        assert not isinstance(key, str)
        target = Target(key)
        return all(
            comparison(0 if target.equals(limit) else compare(as_expr(key), limit), 0)
            for comparison, limit in self.limits
        )


class NotGiven:
    """The option "not given", which is right only when no other option is."""

    def holds(self, key: Value | str) -> bool:
        return False


OptionMeaning = OneValue | Range | NotGiven


class Choices(Struct, frozen=True, dict=True):
    options: dict[str, str]  # As they were written, by letter.
    meanings: dict[str, OptionMeaning]
    shown: dict[str, Text]
    right: str
    figures: dict[str, Figure]  # What is drawn in place of the options' texts, if anything is.

    def letter_of(self, typed: str) -> str | None:
        """The letter of the option that this repeats as it is shown. A letter stands for itself."""
        if typed.upper() in self.options:
            return None
        return next((letter for letter in self.options if self.is_shown_as(letter, typed)), None)

    def is_shown_as(self, letter: str, typed: str) -> bool:
        """Whether a text repeats an option. A range may have its limits in any spelling."""
        if isinstance(meaning := self.meanings[letter], Range):
            with suppress(InputError):
                return _range_in_words(_bare(typed)).limits == meaning.limits
        return _bare(typed) in self._spellings[letter]

    @cached_property
    def _spellings(self) -> dict[str, set[str]]:
        """Each option as a terminal shows it, and as Moodle reports it, with LaTeX."""
        return {
            letter: {_bare(plain_text(shown)), _bare(_with_latex(shown))}
            for letter, shown in self.shown.items()
        }


def options_in(node: Node) -> list[str | Range]:
    """Read the options, listed or under their letters. Each is text, or a range's limits."""
    nodes = node.mapping.values() if isinstance(node.content, dict) else node.items
    texts = _rejoined([_range(one) if isinstance(one.content, dict) else one.text for one in nodes])
    if not 2 <= len(texts) <= len(LETTERS):
        raise InputError(f"give from 2 to {len(LETTERS)} choices.", node.where)
    if isinstance(node.content, dict) and "".join(node.content).upper() != LETTERS[: len(texts)]:
        raise InputError("letter the choices A, B, C and so on, in order.", node.where)
    return texts


def in_signs(option: str) -> str:
    """The meaning of a range or of "not given" in symbols, or empty text for another option."""
    if _NOT_GIVEN.search(option):
        return "∅"
    with suppress(InputError):
        limits = _range_in_words(option).limits
        return " ".join(f"{comparison.__name__} {limit}" for comparison, limit in limits)
    return ""


def _range(node: Node) -> Range:
    limits = Fields.from_node(node, _LIMITS).nodes
    text = ", but ".join(f"{words} {limit.text}" for words, limit in limits.items())
    values = [(_LIMITS[words], number_in(limit)) for words, limit in limits.items()]
    return Range(values, text[:1].upper() + text[1:])


def lettered(
    given: Sequence[str | Range], answer: AnswerType, key: Value | str, where: str
) -> Choices:
    by_letter = dict(zip(LETTERS, given, strict=False))
    options = {
        letter: one if isinstance(one, str) else one.text for letter, one in by_letter.items()
    }
    with located(where):
        meanings = {letter: _meaning(one, answer) for letter, one in by_letter.items()}
        right = [letter for letter, meaning in meanings.items() if meaning.holds(key)]
        right = right or [letter for letter in meanings if isinstance(meanings[letter], NotGiven)]
        if len(right) != 1:
            found = f"{' and '.join(right)} are" if right else "none is"
            raise InputError(f"exactly one choice must be right, but {found}. Correct them.")
    shown = {letter: _shown(options[letter], meanings[letter], answer) for letter in options}
    figures = {
        letter: answer.figure(meaning.text)
        for letter, meaning in meanings.items()
        if isinstance(answer, Words) and answer.figure and isinstance(meaning, OneValue)
    }
    return Choices(options, meanings, shown, right[0], figures)


def _rejoined(texts: list[str | Range]) -> list[str | Range]:
    """Rejoin options such as `At least 2, but less than 4`, which YAML parts inside [ ]."""
    joined: list[str | Range] = []
    for text in texts:
        if joined and str(text).lower().startswith(("but ", "(b)", "(c)", "or (d)")):
            joined[-1] = f"{joined[-1]}, {text}"
        else:
            joined.append(text)
    return joined


def _meaning(text: str | Range, answer: AnswerType) -> OptionMeaning:
    if isinstance(text, Range):
        if isinstance(answer, Words):
            raise InputError("the answer is no number, so no option can be a range.")
        return text
    if _NOT_GIVEN.search(text):
        return NotGiven()
    if isinstance(answer, Words):
        return OneValue(answer.read(text))
    return _range_in_words(text) if _LIMIT.match(text) else OneValue(text)


def _range_in_words(text: str) -> Range:
    clauses = [_LIMIT.fullmatch(part) for part in _BETWEEN_LIMITS.split(text.rstrip("."))]
    if not all(clauses):
        raise InputError("write a range as in: At least 2, but less than 4.")
    return Range([(_LIMITS[one[1].lower()], read_number(one[2])) for one in clauses if one], text)


def _shown(text: str, meaning: OptionMeaning, answer: AnswerType) -> Text:
    if not isinstance(meaning, OneValue):
        return text
    if isinstance(answer, Words):
        return (
            answer.show(meaning.text) if answer.is_always_lettered or text == meaning.text else text
        )
    return read(text).tree


def _with_latex(text: Text) -> str:
    pieces = (piece for piece, _ in pieces_of(text))
    return "".join(rf"\({as_latex(one)}\)" if isinstance(one, Maths) else one for one in pieces)


def _bare(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".")
