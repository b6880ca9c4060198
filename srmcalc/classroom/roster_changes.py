"""Which students of a new roster already have a version of the homework."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NoReturn

from srmcalc.caller import spelt
from srmcalc.classroom.homework import Version
from srmcalc.classroom.register import comparable
from srmcalc.classroom.students import described, identifiers
from srmcalc.errors import InputError
from srmcalc.marking.results import Student


def versions_kept(
    students: Sequence[Student], versions: Sequence[Version]
) -> dict[Student, Version]:
    """A student keeps a version while an id or email still fits, or else a unique name."""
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
    """These come first, since one student's id may be another's in a different system."""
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
