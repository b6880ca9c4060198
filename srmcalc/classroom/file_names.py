"""A file name for each student, which is safe on any system, and is nobody else's."""

import re
import sys
import unicodedata
from collections.abc import Iterable
from itertools import count

from srmcalc.classroom.students import identifiers
from srmcalc.marking.results import Student

_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d", re.IGNORECASE)  # Windows reserves these.
_LONGEST_PART = 28  # Two parts, at four bytes a letter, fit in the 255 bytes of a file's name.


class FileNames:
    def __init__(self, taken: Iterable[str] = ()):
        self._taken = set(map(str.casefold, taken))

    def new(self, student: Student) -> str:
        """With no ending. An id goes in from the start, so that a late namesake renames nobody."""
        own_id = next((one for one in identifiers(student) if one != student.name), "")
        parts = filter(None, map(_slug, (student.name, own_id.partition("@")[0])))
        stem = "-".join(parts) or "student"
        candidates = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        name = next(
            one
            for one in candidates
            if one.casefold() not in self._taken and not _DEVICE.fullmatch(one)
        )
        self._taken.add(name.casefold())
        return name


def _slug(text: str) -> str:
    """Letters with their accents and vowel signs, and digits. A hyphen stands for all else."""
    encoding = sys.getfilesystemencoding()
    text = unicodedata.normalize("NFKC", text).encode(encoding, "ignore").decode(encoding)
    kept = (character if unicodedata.category(character)[0] in "LMN" else " " for character in text)
    return "-".join("".join(kept).split())[:_LONGEST_PART].strip("-")
