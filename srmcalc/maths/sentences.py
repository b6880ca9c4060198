"""Words with mathematics among them.

In the source of a sentence, `backticks` hold mathematics, and {braces} always mean a slot. What
fills a slot is never parsed, so users' own words stay words.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from srmcalc.maths.parser import maths
from srmcalc.maths.printing import as_text
from srmcalc.maths.tree import Maths, Number, Slot, subtrees, with_numbers


class Tone(Enum):
    GOOD = auto()
    BAD = auto()
    DOUBTFUL = auto()
    STRONG = auto()


class Sentence(Struct, frozen=True):
    pieces: tuple["Text", ...]
    tone: Tone | None = None


class Convention(Sentence, frozen=True):
    """A rule that a sheet may state once for all its questions, such as where a threshold lies."""

    about: str = ""  # Two that are about the same thing, and differ, stay in their questions.


class Unparsed(NamedTuple):
    """A sentence with no slots, which is parsed only if it is shown. Most of a catalogue is not."""

    source: str


Text: TypeAlias = str | Maths | Sentence | Unparsed


def say(source: str, /, **slots: Text | int) -> Text:
    if not slots:
        return Unparsed(source)
    filling = {Slot(name): Number(str(x)) if isinstance(x, int) else x for name, x in slots.items()}
    in_maths: dict[Maths, Maths] = {slot: x for slot, x in filling.items() if isinstance(x, Maths)}

    def filled(piece: str | Maths) -> Text:
        if isinstance(piece, Slot):
            given = slots[piece.name]
            return f"{given:,}" if isinstance(given, int) else given
        return with_numbers(piece, in_maths) if isinstance(piece, Maths) else piece

    return Sentence(tuple(map(filled, _parsed(source))))


def convention(about: str, text: Text) -> Convention:
    return Convention((text,), about=about)


def conventions_in(text: object) -> Iterator[Convention]:
    if isinstance(text, Convention):
        yield text
    elif isinstance(text, Sentence):
        yield from (one for piece in text.pieces for one in conventions_in(piece))


def without(text: Sentence, stated: Collection[Convention]) -> Text:
    """The text less these conventions. It is empty if it held nothing else."""
    if text in stated:
        return ""
    pieces = (without(one, stated) if isinstance(one, Sentence) else one for one in text.pieces)
    rest = replace(text, pieces=tuple(pieces))
    return rest if plain_text(rest).strip() else ""


def slots_in(source: str) -> set[str]:
    trees = (piece for piece in _parsed(source) if isinstance(piece, Maths))
    return {part.name for tree in trees for part in subtrees(tree) if isinstance(part, Slot)}


def joined(texts: Iterable[Text], separator: str = " ") -> Sentence:
    pieces = [piece for text in texts if text for piece in (separator, text)]
    return Sentence(tuple(pieces[1:]))


def in_a_list(texts: Iterable[Text]) -> Sentence:
    """Some texts in a sentence, as in "a, b and c"."""
    items = list(texts)
    return joined([joined(items[:-1], ", ") if items[1:] else "", *items[-1:]], " and ")


def capitalised(text: Text) -> Text:
    """Plain words with their first letter in upper case. Any other text stays as it is."""
    return text[:1].upper() + text[1:] if isinstance(text, str) else text


def toned(text: Text, tone: Tone | None) -> Sentence:
    return Sentence((text,), tone)


def pieces_of(text: Text, tone: Tone | None = None) -> Iterator[tuple[str | Maths, Tone | None]]:
    if isinstance(text, Unparsed):
        text = Sentence(_parsed(text.source))
    if isinstance(text, Sentence):
        for piece in text.pieces:
            yield from pieces_of(piece, text.tone or tone)
    elif text:
        yield text, tone


def is_maths(text: Text) -> bool:
    return all(isinstance(piece, Maths) for piece, _ in pieces_of(text))


def plain_text(text: Text) -> str:
    return "".join(as_text(x) if isinstance(x, Maths) else x for x, _ in pieces_of(text))


@lru_cache(maxsize=10_000)
def _parsed(written: str) -> tuple[str | Maths, ...]:
    pieces: list[str | Maths] = []
    for source, slot, words in re.findall(r"`([^`]*)`|\{(\w+)\}|([^`{]+)", written):
        pieces.append(words or (Slot(slot) if slot else maths(source)))
    return tuple(pieces)
