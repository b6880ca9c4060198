"""What a view has to say, whatever it is drawn on.

A plain string is a paragraph. In any text, `backticks` mark mathematics in the notation that
users type; pass users' own words through `literal` first.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Step:
    label: str
    body: Sequence["Block"]


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Options:
    """Short labels, such as (A) or III, each with its text."""

    items: Mapping[str, str]


@dataclass(frozen=True)
class Verbatim:
    """Lines that are never rewrapped: a command to copy, or a drawn tree."""

    lines: Sequence[str]


Block = str | Heading | Step | Table | Options | Verbatim
Document = list[Block]


def literal(text: str) -> str:
    return text.replace("`", "\\`")


def maths(text: str) -> str:
    return f"`{literal(text)}`"


def printable(text: str) -> str:
    """Without the control characters by which text could drive a terminal."""
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else "?", text)


def spans(text: str) -> Iterator[tuple[str, bool]]:
    """The pieces of a text, each with whether it is mathematics."""
    for index, piece in enumerate(re.split(r"(?<!\\)`((?:\\`|[^`])*+)`", printable(text))):
        if piece:
            yield piece.replace("\\`", "`"), index % 2 == 1
