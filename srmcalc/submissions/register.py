"""Whose version of a homework some answers belong to."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from srmcalc.errors import InputError
from srmcalc.submissions.homework import Version
from srmcalc.submissions.roll import Student
from srmcalc.submissions.students import identifiers


class Register:
    def __init__(self, versions: Sequence[Version]):
        self.versions = versions
        self._places: dict[str, set[int]] = defaultdict(set)
        for place, version in enumerate(versions):
            for clue in (*clues_to(version.student), version.sheet):
                self._places[_comparable(clue)].add(place)

    def find(self, student: Student, more_clues: Iterable[str] = ()) -> Version:
        """A clue that fits nobody, such as a misspelt name, is passed over. The rest must agree."""
        fitting = self._fitting([*clues_to(student), *more_clues])
        if not fitting:
            raise InputError(f"{student.name or 'this student'} is not on the roster.")
        if len(agreed := set.intersection(*fitting)) != 1:
            places = sorted(agreed or set.union(*fitting))
            sheets = " or ".join(self.versions[place].sheet for place in places)
            raise InputError(f"these answers could be to the sheet {sheets}.")
        return self.versions[agreed.pop()]

    def _fitting(self, clues: Iterable[str]) -> list[set[int]]:
        return [self._places[one] for one in map(_comparable, clues) if one and one in self._places]


def clues_to(student: Student) -> list[str]:
    return [student.name, *identifiers(student)]


def _comparable(clue: str) -> str:
    """So that `Peña, Ana` is `ana pena`, and the id 007 is the 7 that a spreadsheet makes of it."""
    clue = unicodedata.normalize("NFKD", clue).casefold().strip()
    if "@" in clue or clue.isdecimal():
        return clue.lstrip("0") or clue
    unaccented = re.sub("[\u0300-\u036f'’]", "", clue)
    return " ".join(sorted(filter(None, re.split(r"[-\s,._]+", unaccented))))
