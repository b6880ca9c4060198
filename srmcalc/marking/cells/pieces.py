"""Cutting a text into values, each with the label that stands round it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from srmcalc import limits
from srmcalc.maths.tokens import depths
from srmcalc.problems.label_reader import JOINER, Label
from srmcalc.problems.labels import Vocabulary


class Gap(NamedTuple):
    pattern: re.Pattern[str]
    is_sure: bool  # Otherwise it separates only where every piece that it leaves can be read.


def _separator(pattern: str, is_sure: bool) -> Gap:
    return Gap(re.compile(pattern, re.IGNORECASE), is_sure)


_LINKS = r"(?:\b(?:and|so|then|hence|therefore|except)\b|&)"
# From the coarsest to the finest. A piece is cut further only if it cannot be read as it stands.
_SEPARATORS = (
    _separator(r"\s*(?:;\s*|[\n\t]\s*|\s\|\s|(?<=[^\s.])\.\s+(?=[^\W\d]))", is_sure=True),
    _separator(r"(?:(?<!\d),|,(?!\d))(?!\s*(?:else|where|with|because|since)\b)", is_sure=True),
    _separator(rf"(?<=\S)\s*{_LINKS}", is_sure=True),
    _separator(r",?\s*(?=\b(?:else|with|where)\b)|[→⇒]|[-=]>|\s/\s", is_sure=False),
    _separator(r"(?<=[\d)%])\s+(?=[^\W\d])", is_sure=False),
    _separator(r"(?<=[\d)%])\s+(?=[-+−(]?\.?\d)", is_sure=False),
    _separator(r"\s+", is_sure=False),
    _separator(r",", is_sure=False),
)
# Phrases whose commas and `and` separate nothing.
_UNBROKEN = re.compile(
    r"""\b(?:rows|observations|obs|points|cases|policies)\s+\d+
          (?:,\s*\d+(?![\d./]|\s+for\b))*(?:,?\s*(?:and|&)\s+\d+(?![\d./]|\s+for\b))?
      | \bbetween\s+\S+\s+and\b
      | \b[^\W\d]+_?\d+(?:(?:,|,?\s*and)\s*[^\W\d]+_?\d+)+\s*[=:]""",
    re.VERBOSE | re.IGNORECASE,
)
_VECTOR = re.compile(
    r"""(?P<label>(?:[^()\[\]{},;\n]|\([^()]*\))*[=:]\s*|[^\d()\[\]{},;\n]*\s)?
        (?:(?P<factor>\(?-?[\d.]+(?:/[\d.]+)?\)?)\s*[*×·]?\s*)?
        (?:c|(?:np\.)?array)?[(\[{](?P<inside>.*)[)\]}]
        (?:\s*/\s*(?P<denominator>[\d.]+))?\.?""",
    re.VERBOSE | re.DOTALL,
)
_REASON = re.compile(
    r"""[,\s]*(?: \b(?:because|since)\b[^,;]*
        | \((?:because|since|midpoint|midway|halfway|\d+\s*(?:of|out\ of)\s*\d+)\b[^()]*\)\.?)$""",
    re.VERBOSE | re.IGNORECASE,
)
_BULLET = re.compile(r"^[*•]\s+")
_HEDGE = re.compile(r"\b(?:or|maybe|perhaps|but|actually|wait|not?)\b", re.IGNORECASE)
_JOINER = re.compile(JOINER, re.IGNORECASE)
_BEFORE_A_VALUE = re.compile(r"(?<!\band)(?<!\bin)(?<!\bper)\s+", re.IGNORECASE)  # In 3 is ln 3.
_NUMBER_OF_A_LABEL = re.compile(r"\d+\s+[-+−]?[\d.]")  # `row 1 -0.8` is not 1 - 0.8.
_AFTER_A_VALUE = re.compile(r"\s+|(?<=\d)(?=-[^\W\d]{3})")
_LONE_LETTER = re.compile(r"(?<![\w(])(?<!part )[^\W\d_aAI](?![\w)]|\s*[-<>≤≥=\d])")
_SPACES = " \t\r\n\xa0"  # A form feed stays, as it shows that "\\frac" was wrongly quoted.
_MOST_WORDS = 20  # On either side of a value.
_DEEPEST_VECTOR = 3


class Piece(NamedTuple):
    text: str
    value: str  # Empty where a value has been left out.
    label: Label
    is_readable: bool = True


@dataclass
class Cutter:
    vocabulary: Vocabulary
    can_read: Callable[[str], bool]  # Whether a text is a value of a type that is asked for.
    # Whether a value is of the type that its own label asks for.
    suits: Callable[[Piece], bool] = lambda _: True

    def pieces(self, text: str, wants_several: bool = False, depth: int = 0) -> list[Piece]:
        """Cut a text into labelled values. With `wants_several`, even one that reads as one."""
        text = _BULLET.sub("", text.strip(_SPACES))
        if not wants_several and (piece := self._piece(text)):
            return [piece]
        if depth < _DEEPEST_VECTOR and (entries := _entries_of_a_vector(text)):
            return [one for entry in entries for one in self.pieces(entry, depth=depth + 1)]
        for separator in _SEPARATORS:
            if len(fragments := cut(text, separator.pattern)) == 1:
                continue
            pieces = [one for part in fragments for one in self.pieces(part, depth=depth)]
            if separator.is_sure or all(one.is_readable and one.value for one in pieces):
                return pieces
        return [self._piece(text) or self._unreadable(text)]

    def _piece(self, text: str) -> Piece | None:
        """The text as one value with its label, if it can be read so."""
        if text in ("", "-"):
            return Piece(text, "", Label())
        if len(text) > limits.NUMBER_LENGTH:
            return None
        reason = _REASON.search(text)
        stated = text[: reason.start()] if reason and not _HEDGE.search(reason[0]) else text
        for start in self._starts(stated):
            for end in self._ends(stated, start):
                words = f"{stated[:start]} {stated[end:].removeprefix('-')}"
                label = self.vocabulary.read(words) if words.strip() else Label()
                if label and self.can_read(value := stated[start:end].strip(_SPACES)):
                    piece = Piece(text, value, label)
                    # The zone of the region `zone = A` is no label, though it may name a box.
                    is_whole = label.items and not self.suits(piece) and self.can_read(stated)
                    return Piece(text, stated, Label()) if is_whole else piece
        return None

    def _starts(self, text: str) -> Iterator[int]:
        """Where the value could start: after a sign such as =, or at once, or after some words."""
        yield from self._after_joiners(text)
        yield 0
        gaps = list(_BEFORE_A_VALUE.finditer(text))[:_MOST_WORDS]
        for gap in sorted(gaps, key=lambda gap: bool(_NUMBER_OF_A_LABEL.match(text, gap.end()))):
            label = self.vocabulary.read(text[: gap.start()])
            if label and not label.unknown_words and text[gap.end() :][:1] not in "<>≤≥":
                yield gap.end()

    def _after_joiners(self, text: str) -> Iterator[int]:
        for joiner in reversed(list(_JOINER.finditer(text))[:_MOST_WORDS]):
            is_a_spreadsheet_formula = not text[: joiner.start()].strip("'’ ")
            if not is_a_spreadsheet_formula and self.vocabulary.read(text[: joiner.end()]):
                yield joiner.end()

    def _ends(self, text: str, start: int) -> Iterator[int]:
        """Where the value could end, the latest first. A letter after it could be a factor."""
        yield len(text)
        for gap in reversed(list(_AFTER_A_VALUE.finditer(text, start))[-_MOST_WORDS:]):
            words = text[gap.end() :].removeprefix("-")  # As in a 5-leaf tree.
            label = self.vocabulary.read(words)
            if label and not label.unknown_words and not _LONE_LETTER.search(words):
                yield gap.start()

    def _unreadable(self, text: str) -> Piece:
        """An unreadable piece, which keeps any label so that it spoils only its own box."""
        start = next(self._after_joiners(text[: limits.NUMBER_LENGTH]), 0)
        label = self.vocabulary.read(text[:start]) or Label()
        return Piece(text, text[start:].strip(_SPACES), label, is_readable=False)


def groups_in(text: str) -> list[str]:
    """The text cut at its semicolons and line breaks."""
    return cut(text, _SEPARATORS[0].pattern)


def cut(text: str, separator: re.Pattern[str]) -> list[str]:
    """The text cut at each separator outside brackets. One at the very end separates nothing."""
    gaps = [gap for gap in separator.finditer(text) if gap.end()]
    if not gaps:
        return [text]
    is_inside = list(depths(text))
    for phrase in _UNBROKEN.finditer(text):
        is_inside[phrase.start() : phrase.end()] = [1] * len(phrase[0])
    fragments, start = [], 0
    for gap in gaps:
        if not is_inside[gap.start()]:
            fragments.append(text[start : gap.start()])
            start = gap.end()
    return [*fragments, text[start:]] if text[start:].strip() or not fragments else fragments


def _entries_of_a_vector(text: str) -> list[str]:
    """The entries of `(1, 3)`, `w = c(1, 3)/4` or `(p, r) = (0.75, 0.25)`, with their labels."""
    vector = _VECTOR.fullmatch(text) if len(text) <= limits.LIST_LENGTH else None
    if not vector or not all(list(depths(f"({vector['inside']})"))[:-1]):
        return []
    entries = _listed(vector["inside"])
    if vector["factor"] or vector["denominator"]:
        factor = f"({vector['factor']}) * " if vector["factor"] else ""
        divisor = f"/{vector['denominator']}" if vector["denominator"] else ""
        entries = [f"{factor}({entry.strip()}){divisor}" for entry in entries]
    label = vector["label"] or ""
    names = _listed(label.strip("()[]=: "))
    if len(names) == len(entries) > 1:
        return [f"{name} = {entry}" for name, entry in zip(names, entries, strict=True)]
    return [label + entries[0], *entries[1:]] if len(entries) > 1 else []


def _listed(text: str) -> list[str]:
    separator = ";" if ";" in text else "," if "," in text else r"(?<=\d)\s+(?=[-+]?\.?\d)"
    return cut(text, re.compile(separator))
