import math
from pathlib import Path

import charset_normalizer

from srmcalc.errors import InputError


def read_text(path: Path, most_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.", str(path)) from None
    if len(data) > most_bytes:
        raise InputError(f"is over the limit of {most_bytes // 10**6} MB. Split it.", str(path))
    # Unrestricted, the guess turns Peña into Peńa. Its ranking can turn a UTF-8 minus into âˆ’.
    guesses = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf
    )
    text = max(guesses, key=lambda g: g.encoding == "utf_8" and not data.isascii(), default=None)
    if text is None:
        raise InputError("is not a text file. Save it as CSV or YAML, in UTF-8.", str(path))
    return str(text)


def at_line(path: Path, line: int) -> str:
    return f"{path}, line {line}"
