"""Whose version of a homework some answers belong to, and who on a new roster already has one."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NoReturn

from propcache.api import cached_property

from srmcalc.caller import spelt
from srmcalc.classroom.headings import role_under
from srmcalc.classroom.homework import Version
from srmcalc.classroom.students import described, identifiers
from srmcalc.errors import InputError
from srmcalc.marking.results import Student

_STROKES = str.maketrans("łøđħı", "lodhi")  # Unicode does not count a stroke as an accent.
_WORD = re.compile(r"[\u3400-\u9fff]|[^-\s,._\u3400-\u9fff]+")  # Chinese is written with no spaces.


class Register:
    def __init__(self, versions: Sequence[Version]):
        self.versions = versions
        self._places: dict[str, set[int]] = defaultdict(set)
        self._exact_places: dict[str, set[int]] = defaultdict(set)  # Wei Wang is not Wang Wei.
        for place, version in enumerate(versions):
            for clue in (*clues_to(version.student), version.sheet):
                self._places[comparable(clue)].add(place)
                self._exact_places[clue.casefold()].add(place)

    def find(self, student: Student, more_clues: Iterable[str] = ()) -> Version:
        """Find a student's version by their names and ids. All that fit anyone must agree."""
        fitting = self._fitting([*clues_to(student), *more_clues])
        if not fitting:
            raise InputError(f"{student.name or 'this student'} is not on the roster.")
        if len(agreed := set.intersection(*fitting)) != 1:
            places = sorted(agreed or set.union(*fitting))
            sheets = " or ".join(self.versions[place].sheet for place in places)
            raise InputError(f"these answers could be to the sheet {sheets}.")
        return self.versions[agreed.pop()]

    def named(self, name: str, account: str) -> list[Version]:
        """The versions of those who go by this name or account in the name of an upload."""
        run_together = self._run_together.get(comparable(name).replace(" ", ""), set())
        fitting = self._fitting([name]) or [run_together]
        places = fitting[0] or set().union(*self._fitting([account]))
        return [self.versions[place] for place in sorted(places)]

    @cached_property
    def _run_together(self) -> dict[str, set[int]]:
        """Names as Canvas writes them, with no spaces, whichever of their words comes first."""
        places = defaultdict(set)
        for place, version in enumerate(self.versions):
            words = [comparable(word) for word in _WORD.findall(version.student.name)]
            for first in range(len(words)):
                places["".join(words[first:] + words[:first])].add(place)
        return places

    def _fitting(self, clues: Iterable[str]) -> list[set[int]]:
        places = (
            self._exact_places.get(clue.casefold()) or self._places.get(comparable(clue))
            for clue in filter(None, clues)
        )
        return list(filter(None, places))


def stray_clue(typed: Student, known: Student) -> str:
    """An email, id or name on some answers that does not fit this student, if there is one."""
    own = set(map(comparable, clues_to(known)))
    has_an_email = any("@" in clue for clue in own)
    headings = {heading.casefold() for heading, cell in known.identity if cell}
    for heading, cell in typed.identity:
        is_comparable = has_an_email if "@" in cell else heading.casefold() in headings
        if cell in identifiers(typed) and is_comparable and comparable(cell) not in own:
            return cell
    are_names = typed.name not in identifiers(typed) and known.name not in identifiers(known)
    words = {word for clue in own for word in clue.split()}
    return typed.name if are_names and words.isdisjoint(comparable(typed.name).split()) else ""


def clues_to(student: Student) -> list[str]:
    """The names and ids that could identify a student."""
    # Under headings that we do not know, two columns of words may be a name, and digits an id.
    unknown = [cell for heading, cell in student.identity if cell and not role_under(heading)]
    words = [cell for cell in unknown if not re.search(r"[\d@]", cell)]
    names = [" ".join(words[:2])] if len(words) > 1 else []
    ids = [cell for cell in unknown if re.search(r"\d{4}", cell)]
    return [student.name, *identifiers(student), *names, *ids]


def comparable(clue: str) -> str:
    """A name or id in a form to compare: `Peña, Ana` is `ana pena`, and 007 a spreadsheet's 7."""
    clue = unicodedata.normalize("NFKD", clue).casefold().strip()
    clue = clue.removeprefix("#")  # Brightspace puts one before each username and id.
    if "@" in clue or clue.isdecimal():
        return clue.lstrip("0") or clue
    unaccented = re.sub("[\u0300-\u036f'’]", "", clue).translate(_STROKES)
    return " ".join(sorted(_WORD.findall(unaccented)))


def versions_kept(
    students: Sequence[Student], versions: Sequence[Version]
) -> dict[Student, Version]:
    """The version that each student keeps: one whose id or email fits, or else a unique name."""
    kept: dict[Student, Version] = {}
    for clues_of in (_ids_under_their_headings, _ids, _exact_name, _name):
        taken = {version.sheet for version in kept.values()}
        free = [version for version in versions if version.sheet not in taken]
        kept |= _matched([one for one in students if one not in kept], free, clues_of)
    return kept


def _matched(
    students: Sequence[Student],
    versions: Sequence[Version],
    clues_of: Callable[[Student], Iterable[Hashable]],
) -> dict[Student, Version]:
    holders: dict[Hashable, dict[str, Version]] = defaultdict(dict)
    for version in versions:
        for clue in clues_of(version.student):
            holders[clue][version.sheet] = version
    matched: dict[Student, Version] = {}
    claimants: dict[str, Student] = {}
    for student in students:
        fitting = {sheet: one for clue in clues_of(student) for sheet, one in holders[clue].items()}
        if len(fitting) > 1:
            _refuse([student], [version.student for version in fitting.values()])
        for sheet, version in fitting.items():
            if claimants.setdefault(sheet, student) is not student:
                _refuse([claimants[sheet], student], [version.student])
            matched[student] = version
    return matched


def _ids_under_their_headings(student: Student) -> list[Hashable]:
    """A student's ids with their headings, as an id may be someone else's in another system."""
    own = identifiers(student)
    return [
        (heading.casefold(), comparable(cell)) for heading, cell in student.identity if cell in own
    ]


def _ids(student: Student) -> list[Hashable]:
    return list(map(comparable, identifiers(student)))


def _exact_name(student: Student) -> list[Hashable]:
    return [student.name.casefold()]


def _name(student: Student) -> list[Hashable]:
    return [comparable(student.name)]


def _refuse(now: Sequence[Student], before: Sequence[Student]) -> NoReturn:
    rows, earlier = (" and ".join(map(described, group)) for group in (now, before))
    raise InputError(
        f"it is not clear who is who: the roster has {rows}, and the sheets that were handed out "
        f"have {earlier}. Give each student an id or email that they had before, or run it first "
        "with only the students who already have a sheet.",
        spelt("students"),
    )
