"""Cutting a text into values, each with the label that stands round it."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from srmcalc import limits
from srmcalc.answers.labels import JOINER, Label
from srmcalc.answers.remarks import Remark, closing_clauses, closing_remark, with_repeats_in_full
from srmcalc.answers.vocabulary import Vocabulary
from srmcalc.files.dates import read_date
from srmcalc.maths.tokens import depths
from srmcalc.problems.parts import Box


class Gap(NamedTuple):
    pattern: re.Pattern[str]
    is_sure: bool  # Otherwise it separates only where every piece that it leaves can be read.


def _separator(pattern: str, is_sure: bool) -> Gap:
    return Gap(re.compile(pattern, re.IGNORECASE), is_sure)


_LINKS = r"(?:\b(?:and|so|then|hence|therefore|except)\b|&)"
_GOES_ON = r"(?:else|where|with|because|since|i\.e)\b"
_JOINS_ON = r"(?:is|are|was|equals?|because|since)\b"
# From the coarsest to the finest. A piece is cut further only if it cannot be read as it stands.
_SEPARATORS = (
    _separator(r"\s*(?:;\s*|[\n\t]\s*|\s\|\s|(?<=[^\s.])\.\s+(?=[^\W\d]))", is_sure=True),
    _separator(rf"(?:(?<!\d),|,(?!\d))(?!\s*{_GOES_ON})(?:\s*and\b)?", is_sure=True),
    _separator(rf"(?<=\S)\s*{_LINKS}", is_sure=True),
    _separator(r"(?:,\s*|\s+)(?=(?:else|with)\b)|[→⇒]|[-=]>|\s/\s", is_sure=False),
    _separator(rf"(?<=[\d)%])\s+(?=[^\W\d])(?!{_JOINS_ON})", is_sure=False),
    _separator(r"(?<=[\d)%])\s+(?=[-+−$]{0,2}\.?\d)", is_sure=False),
    _separator(r"\s+", is_sure=False),
    _separator(r",", is_sure=False),
)
# These may stand within one number or between two, as in 0,5 and 2 1/2 and 12 500 and 1 -0.8.
_WITHIN_OR_BETWEEN = re.compile(r"(?<=[\d)%])(?:,(?=\d)|\ +(?=[-+−]?[\d.]|[-−]\w))")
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
_WRAPPED = re.compile(r"(?P<label>[^()\[\]]*[=:]\s*)?c?[(\[](?P<inside>.*)[)\]]\.?", re.DOTALL)
_AN_OPTION = re.compile(r"\b(?:[B-H]|A(?! [a-z])|I[IV]+|V|I(?! [a-z]))\b(?! (?:is |are )?false)")
_BULLET = re.compile(r"^[*•]\s+")
_JOINER = re.compile(JOINER, re.IGNORECASE)
_BEFORE_A_VALUE = re.compile(r"(?<!\band)(?<!\bin)(?<!\bper)\s+", re.IGNORECASE)  # In 3 is ln 3.
_NUMBER_OF_A_LABEL = re.compile(r"\d+\s+[-+−]?[\d.]")  # `row 1 -0.8` is not 1 - 0.8.
_AFTER_A_VALUE = re.compile(r"\s+|(?<=\d)(?=-[^\W\d]{3})")
_LONE_LETTER = re.compile(r"(?<![\w(])(?<!part )[^\W\d_aAI](?![\w)]|\s*[-<>≤≥=\d])")
_MINUTES = re.compile(r"(?<=\d )min\b(?!\s*\()")  # Elsewhere min is a minimum.
_SPACES = " \t\r\n\xa0"  # A form feed stays, as it shows that "\\frac" was wrongly quoted.
_MOST_WORDS = 20  # On either side of a value.
_DEEPEST_VECTOR = 3
_MOST_REMARKS = 2  # After one value.


class Piece(NamedTuple):
    text: str
    value: str  # Empty where a value has been left out.
    label: Label
    is_readable: bool = True
    other_readings: tuple[str, ...] = ()  # What it could be under a less likely reading.
    has_a_remark: bool = False


class Cutter(Struct):
    vocabulary: Vocabulary
    boxes: Sequence[Box]
    can_read: Callable[[str], bool]  # Whether a text is a value of a type that is asked for.
    # Whether a value is of the type that its own label asks for.
    suits: Callable[[Piece], bool] = lambda _: True

    def pieces(self, text: str, wants_several: bool = False, depth: int = 0) -> list[Piece]:
        """Cut a text into labelled values. `wants_several` cuts even one that reads as one."""
        text = _BULLET.sub("", text.strip(_SPACES))
        if not wants_several and (piece := self._piece(text)):
            return [piece]
        if depth < _DEEPEST_VECTOR and (entries := _entries_of_a_vector(text)):
            pieces = [one for entry in entries for one in self.pieces(entry, depth=depth + 1)]
            if all(one.is_readable for one in pieces) or not (whole := self._piece(text)):
                return pieces
            return [whole]
        for separator in _SEPARATORS:
            if len(fragments := cut(text, separator.pattern)) == 1:
                continue
            pieces = [one for part in fragments for one in self.pieces(part, depth=depth)]
            if separator.is_sure or all(one.is_readable and one.value for one in pieces):
                return pieces
        return [self._piece(text) or self._unreadable(text)]

    def other_cuttings(self, text: str, usual: list[Piece]) -> Iterator[list[Piece]]:
        """The other ways in which a text could be cut, the likeliest first."""
        if (wrapped := _WRAPPED.fullmatch(text)) and _is_balanced(inside := wrapped["inside"]):
            unwrapped = self.pieces((wrapped["label"] or "") + inside, len(self.boxes) > 1)
            yield unwrapped
            yield self._cut_finely(unwrapped)
        if len(self.boxes) == 1:
            return
        if (in_full := with_repeats_in_full(text)) != text:
            yield self.pieces(in_full, wants_several=True)
        if _WITHIN_OR_BETWEEN.search(text):
            yield self._cut_finely(usual)
        is_surely_a_list = any(gap.is_sure and gap.pattern.search(text) for gap in _SEPARATORS)
        if len(usual) > 1 and not is_surely_a_list and (whole := self._piece(text)):
            yield [whole]

    def without_a_closing_clause(self, text: str) -> Iterator[list[Piece]]:
        """Yield the text's pieces without each closing clause that could be a mere remark."""
        for clause in closing_clauses(text):
            *others, last = self.pieces(clause.stated, len(self.boxes) > 1)
            if clause.has_words and self._is_only_a_remark(clause, last.value):
                other_readings = (*last.other_readings, *clause.numbers)
                yield [*others, last._replace(other_readings=other_readings)]

    def _cut_finely(self, pieces: list[Piece]) -> list[Piece]:
        """The pieces, with each value that can be read as a list cut into its items."""
        finer: list[Piece] = []
        for piece in pieces:
            first, *others = values = cut(piece.value, _WITHIN_OR_BETWEEN)
            if others and all(map(self.can_read, values)):
                finer.append(Piece(piece.text.replace(piece.value, first), first, piece.label))
                finer += (Piece(value, value, Label()) for value in others)
            else:
                finer.append(piece)
        return finer

    def _piece(self, text: str, most_remarks: int = _MOST_REMARKS) -> Piece | None:
        """The text as one value with its label and any remark, if it can be read so."""
        if text in ("", "-"):
            return Piece(text, "", Label())
        if len(text) > limits.NUMBER_LENGTH:
            return None
        whole = self._labelled_value(text)
        bracket = closing_remark(whole.value) if whole else None
        # The words of `0.25 (25%) (to 2 d.p.)` come off first, since a bracket is left behind them.
        if whole and bracket and not (bracket.has_words and closing_remark(bracket.stated)):
            could_be_two = self.can_read(bracket.stated)
            return _as_a_product_or_restated(whole, bracket) if could_be_two else whole
        remark = closing_remark(text) if most_remarks else None
        stated = self._piece(remark.stated, most_remarks - 1) if remark else None
        if not (remark and stated and stated.value):
            return whole
        if remark.is_set_off and remark.restates(stated.value):
            return stated._replace(text=text, value=f"{stated.value} = {remark.as_a_value}")
        if self._is_only_a_remark(remark, stated.value) and not self._is_a_label(remark.words):
            other_readings = (*stated.other_readings, *remark.numbers)
            return stated._replace(text=text, other_readings=other_readings, has_a_remark=True)
        return None if remark.is_a_scale else whole

    def _is_only_a_remark(self, remark: Remark, value: str) -> bool:
        """Whether a remark leaves a value standing, and gives no other for what was asked."""
        if not remark.leaves_standing(value):
            return False
        if not re.search(r"\d", value) and self._names_another_option(remark, value):
            return False
        if not (inner := self._labelled_value(remark.words)):
            return True
        if not inner.label.text:  # It is an answer itself, unless it is a number with its unit.
            return bool(remark.numbers)
        is_named = self.vocabulary.meaning(inner.label, self.boxes).names_a_quantity
        if not (is_named and (inner.label.is_joined or not inner.label.items)):
            return True
        return inner.value == value or Remark("", inner.value).restates(value)

    def _names_another_option(self, remark: Remark, value: str) -> bool:
        """Whether a remark brings in another letter or statement, as `B (C also)` does."""
        others = set(_AN_OPTION.findall(remark.words)) - set(re.findall(r"\w+", value))
        return not remark.is_a_reason and any(map(self.can_read, others))

    def _is_a_label(self, words: str) -> bool:
        """Whether the words in a bracket say which value this is, as in `9.5 (right leaf)`."""
        label = self.vocabulary.read(f"({words})")
        if not label or label.unknown_words:
            return False
        return self.vocabulary.tells_values_apart(label, self.boxes)

    def _labelled_value(self, text: str) -> Piece | None:
        """The text as one value and the words round it, if it can be read so."""
        stated = _MINUTES.sub("minutes", text)
        for start in self._starts(stated):
            for end, units in self._ends(stated, start):
                words = f"{stated[:start]} {stated[end:].removeprefix('-')}"
                label = self.vocabulary.read(words) if words.strip() else Label()
                if label and self.can_read(value := stated[start:end].strip(_SPACES)):
                    piece = Piece(text, value, _with_units(label, units))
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

    def _ends(self, text: str, start: int) -> Iterator[tuple[int, set[str]]]:
        """Where the value could end, the latest first, and any unknown words that then follow.

        Such words may follow only a number, as its units. A lone letter could be a factor.
        """
        yield len(text), set()
        is_a_date = read_date(text)
        for gap in reversed(list(_AFTER_A_VALUE.finditer(text, start))[-_MOST_WORDS:]):
            words = text[gap.end() :].removeprefix("-")  # As in a 5-leaf tree.
            label = self.vocabulary.read(words)
            if not label or _LONE_LETTER.search(words):
                continue
            could_be_units = gap[0] and re.search(r"[\d%]$", text[start : gap.start()])
            if not label.unknown_words or (could_be_units and not (label.is_joined or is_a_date)):
                yield gap.start(), label.unknown_words

    def _unreadable(self, text: str) -> Piece:
        """An unreadable piece, which keeps any label so that it spoils only its own box."""
        start = next(self._after_joiners(text[: limits.NUMBER_LENGTH]), 0)
        label = self.vocabulary.read(text[:start]) or Label()
        return Piece(text, text[start:].strip(_SPACES), label, is_readable=False)


def _as_a_product_or_restated(piece: Piece, bracket: Remark) -> Piece:
    """Read a value that ends in a bracket: 0.1 (5.5) is a product, but 0.25 (25%) is 0.25."""
    is_restated = bracket.restates(bracket.stated)
    if is_restated and bracket.is_set_off:
        value = f"{bracket.stated} = {bracket.as_a_value}"
        return piece._replace(value=value, other_readings=(piece.value,))
    could_stand_alone = is_restated or bracket.is_set_off
    return piece._replace(other_readings=(bracket.stated,) if could_stand_alone else ())


def _with_units(label: Label, units: set[str]) -> Label:
    """Record these words as a value's units. Values in different units are then in doubt."""
    if not units:
        return label
    unknown, known = label.unknown_words - units, label.question_words | units
    return replace(label, unknown_words=unknown, question_words=known, has_unknown_units=True)


def groups_in(text: str) -> list[str]:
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
    if not vector or not _is_balanced(vector["inside"]):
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


def _is_balanced(text: str) -> bool:
    """Whether brackets round this text would be a pair."""
    return all(list(depths(f"({text})"))[:-1])


def _listed(text: str) -> list[str]:
    separator = ";" if ";" in text else "," if "," in text else r"(?<=\d)\s+(?=[-+]?\.?\d)"
    return cut(text, re.compile(separator))
