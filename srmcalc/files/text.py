"""A file's bytes, and its text."""

import codecs
import math
from pathlib import Path
from typing import NamedTuple

import charset_normalizer

from srmcalc.caller import spelt
from srmcalc.errors import InputError, Notice

GUESSED_ENCODING = "cp1252"


class Decoded(NamedTuple):
    content: str
    notices: list[Notice]


def read_bytes(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.", str(path)) from None
    if len(data) > most_bytes:
        raise InputError(f"is over the limit of {most_bytes // 10**6} MB. Split it.", str(path))
    return data


def read_text(path: Path, most_bytes: int, encoding: str | None = None) -> Decoded:
    """A file's text, read as UTF-8, UTF-16 or else `encoding`, by default Windows-1252."""
    data = read_bytes(path, most_bytes)
    # Unrestricted, the guess turns Peña into Peńa. Its ranking can turn a UTF-8 minus into âˆ’.
    guesses = charset_normalizer.from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", _codec(encoding or GUESSED_ENCODING)],
        threshold=math.inf,
    )
    text = max(guesses, key=lambda g: g.encoding == "utf_8" and not data.isascii(), default=None)
    if text is None:
        tried = f"UTF-8, UTF-16 or {encoding or 'Windows-1252'}"
        raise InputError(f"is not text in {tried}. {_how_to_name_it()}", str(path))
    if text.encoding == GUESSED_ENCODING and not encoding and not data.isascii():
        message = f"was read as Windows-1252. If its accents look wrong: {_how_to_name_it()}"
        return Decoded(str(text), [Notice(message, str(path))])
    return Decoded(str(text), [])


def at_line(path: Path, line: int) -> str:
    return f"{path}, line {line}"


def _codec(encoding: str) -> str:
    try:
        return codecs.lookup(encoding).name
    except LookupError:
        message = f"there is no encoding {encoding}. Try mac-roman, cp1250 or latin-1."
        raise InputError(message, spelt("encoding")) from None


def _how_to_name_it() -> str:
    examples = (spelt("encoding", name) for name in ("mac-roman", "cp1250"))
    return f"Save it as UTF-8, or name its encoding, as in {' or '.join(examples)}."
