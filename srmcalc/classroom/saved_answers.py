"""The answers that an HTML sheet saves as a file, or copies as text. Both are one line of JSON."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from srmcalc import limits
from srmcalc.classroom.homework import Version
from srmcalc.classroom.register import Register
from srmcalc.classroom.roll import Roll, in_order
from srmcalc.classroom.versions import without_wording
from srmcalc.errors import InputError
from srmcalc.files.fields import Node
from srmcalc.files.text import read_text
from srmcalc.marking.results import Student
from srmcalc.problems.problem import Problem

_VERSION = 1
_ABOUT = ("sheet", "student", "saved", "browser")
_OPENING = re.compile(r"\W{0,20}format\W{1,9}srmcalc answers")


class SavedAnswers(NamedTuple):
    sheet: str
    student: str
    saved: str  # When, in UTC, as text that sorts by time.
    browser: str  # A random name, which tells one student's files from a namesake's.
    numbers: dict[str, str]  # By each problem's id, a digest of what its sheet showed.
    boxes: dict[str, dict[str, str]]  # By each problem's id, what was typed under each label.

    def answers_to(
        self, problems: Sequence[Problem], where: str, roll: Roll
    ) -> dict[Problem, Node]:
        """Each problem's answer. One that was given to other numbers is left to the tutor."""
        answers, changed = {}, []
        for problem in (one for one in problems if self.boxes.get(one.id)):
            boxes = self.boxes[problem.id]
            answers[problem] = Node(
                {label: Node(text, where) for label, text in boxes.items()}, where
            )
            if self.numbers[problem.id] != numbers_of(problem):
                fault = InputError("this answers a version with other numbers.", where)
                answers[problem] = Node("; ".join(boxes.values()), where, fault)
                changed.append(problem.id)
        if changed:
            advice = "They wait for review. Is this the marking file that was made with the sheet?"
            roll.warn(f"the sheet had other numbers in {', '.join(changed)}. {advice}", where)
        if strays := self.boxes.keys() - {problem.id for problem in problems}:
            roll.warn(f"{', '.join(sorted(strays))} matches no problem, and is not marked.", where)
        return in_order(problems, answers)


@lru_cache(4_096)
def numbers_of(problem: Problem) -> str:
    """A digest of a problem as a student sees it, which no change of wording alters."""
    numbers = without_wording(problem.students_copy, {"id", "library_version"})
    return sha256(json.dumps(numbers, sort_keys=True).encode()).hexdigest()[:8]


def are_saved_answers(text: str) -> bool:
    return bool(_OPENING.match(text))


def holds_saved_answers(path: Path) -> bool:
    """Whether a file is a sheet's answers, whatever it has been renamed to."""
    with path.open("rb") as file:
        opening = file.read(200).decode("ascii", "ignore").replace("\0", "")
    return path.suffix.lower() == ".json" or are_saved_answers(opening)


def parse_answers(text: str) -> SavedAnswers:
    try:
        data = json.loads(text[text.index("{") : text.rindex("}") + 1])
        if data["version"] != _VERSION:
            raise InputError("these answers were saved by a newer sheet. Upgrade srmcalc.")
        problems = {one["id"]: one for one in data["problems"]}
        sheet, student, saved, browser = (_text(data[key]) for key in _ABOUT)
        numbers = {_text(name): _text(one["numbers"]) for name, one in problems.items()}
        boxes = {
            name: {label: _text(typed) for label, typed in one["boxes"].items()}
            for name, one in problems.items()
        }
        return SavedAnswers(sheet, student, saved, browser, numbers, boxes)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        message = "these answers are damaged or cut short. Ask the student to save them again."
        raise InputError(message) from None


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value


class _Handed(NamedTuple):
    is_under_its_own_name: bool
    answers: SavedAnswers
    student: Student
    problems: Sequence[Problem]
    where: str

    @property
    def standing(self) -> tuple[bool, int, str]:
        """A student's own file comes first, then one that fits this homework, then the latest."""
        fits = sum(self.answers.numbers.get(one.id) == numbers_of(one) for one in self.problems)
        return self.is_under_its_own_name, fits, self.answers.saved


def enter_saved_answers(
    files: Iterable[tuple[str, Path]],
    problems: Sequence[Problem],
    register: Register | None,
    roll: Roll,
) -> None:
    """Enter each student's latest file. Each file comes with the name that its path suggests."""
    by_student: dict[object, list[_Handed]] = defaultdict(list)
    for name, path in files:
        try:
            answers = parse_answers(read_text(path, limits.YAML_BYTES).content)
            version = _version_named(answers, register) if register else None
            own = version.problems if version else problems
            if answers.boxes.keys().isdisjoint(problem.id for problem in own):
                raise InputError("these answers are to another homework's problems.")
        except InputError as error:
            roll.warn(f"{error.message} The file is not marked.", str(path))
            continue
        if register and version:
            is_own = register.could_be(Student(name), version)
            handed = _Handed(is_own, answers, version.student, own, str(path))
            by_student[version.sheet].append(handed)
        else:
            handed = _Handed(True, answers, Student(answers.student or name), problems, str(path))
            by_student[answers.browser, handed.student.key].append(handed)
    for files_of_one in by_student.values():
        _enter_the_latest(files_of_one, roll)


def _version_named(answers: SavedAnswers, register: Register) -> Version:
    for version in register.versions:
        if version.sheet == answers.sheet:
            return version
    raise InputError(f"the sheet {answers.sheet or 'for everyone'} is not in this homework.")


def _enter_the_latest(files: list[_Handed], roll: Roll) -> None:
    *earlier, last = sorted(files, key=lambda one: one.standing)
    name = last.student.name
    for one in files:
        if not one.is_under_its_own_name:
            roll.warn(f"is under another student's name, but answers {name}'s sheet.", one.where)
    for one in (one for one in earlier if one.answers.boxes != last.answers.boxes):
        roll.warn(f"is left out, as {name}'s answers are taken from {last.where}.", one.where)
    roll.enter(last.student, last.answers.answers_to(last.problems, last.where, roll), last.where)
