"""Whose version of a homework some answers belong to."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from srmcalc.errors import InputError
from srmcalc.submissions.homework import Version
from srmcalc.submissions.roll import Student
from srmcalc.submissions.students import identifiers

_STROKES = str.maketrans("łøđħı", "lodhi")  # Unicode does not count a stroke as an accent.
_WORD = re.compile(r"[\u3400-\u9fff]|[^-\s,._\u3400-\u9fff]+")  # Chinese is written with no spaces.


class Register:
    def __init__(self, versions: Sequence[Version]):
        self.versions = versions
        self._places: dict[str, set[int]] = defaultdict(set)
        self._exact_places: dict[str, set[int]] = defaultdict(set)  # Wei Wang is not Wang Wei.
        for place, version in enumerate(versions):
            for clue in (*clues_to(version.student), version.sheet):
                self._places[_comparable(clue)].add(place)
                self._exact_places[clue.casefold()].add(place)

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
        places = (
            self._exact_places.get(clue.casefold()) or self._places.get(_comparable(clue))
            for clue in filter(None, clues)
        )
        return list(filter(None, places))


def stray_clue(typed: Student, known: Student) -> str:
    """An email that is not theirs, or a name with no word of theirs, may be someone else's."""
    own = set(map(_comparable, clues_to(known)))
    has_an_email = any("@" in clue for clue in own)
    for email in (clue for clue in clues_to(typed) if "@" in clue and has_an_email):
        if _comparable(email) not in own:
            return email
    are_names = typed.name not in identifiers(typed) and known.name not in identifiers(known)
    words = {word for clue in own for word in clue.split()}
    return typed.name if are_names and words.isdisjoint(_comparable(typed.name).split()) else ""


def clues_to(student: Student) -> list[str]:
    return [student.name, *identifiers(student)]


def _comparable(clue: str) -> str:
    """So that `Peña, Ana` is `ana pena`, and the id 007 is the 7 that a spreadsheet makes of it."""
    clue = unicodedata.normalize("NFKD", clue).casefold().strip()
    if "@" in clue or clue.isdecimal():
        return clue.lstrip("0") or clue
    unaccented = re.sub("[\u0300-\u036f'’]", "", clue).translate(_STROKES)
    return " ".join(sorted(_WORD.findall(unaccented)))
