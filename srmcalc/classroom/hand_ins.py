"""Whose each file of saved answers is, and what counts where a student hands in several."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from srmcalc import limits
from srmcalc.classroom.homework import Version
from srmcalc.classroom.identity import fingerprint_of
from srmcalc.classroom.register import Register, comparable
from srmcalc.classroom.roll import Roll, in_order
from srmcalc.classroom.saved_answers import Paper, SavedAnswers, parse_answers
from srmcalc.errors import InputError
from srmcalc.files.nodes import Node
from srmcalc.files.text import read_text
from srmcalc.marking.results import Student
from srmcalc.problems.problem import Problem

# How Moodle, Canvas, Brightspace and Blackboard name an upload or its folder, in a download of all.
_UPLOADS = [
    re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_"),
    re.compile(r"(?P<name>[^_\s]+)_(?:late_)?(?P<id>\d+)_\d+_", re.IGNORECASE),
    re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- "),
    re.compile(r".+_(?P<name>(?P<id>[^_]+))_attempt_\d{4}-"),
]


class Uploader(NamedTuple):
    """Who handed a file in, going by its path."""

    name: str
    account: str = ""  # Their number or username, if a course system has named the file.


def uploader_of(file: Path, folder: Path) -> Uploader:
    """The account that a course system names; or else the file's inner folder, or its own name."""
    path = file.relative_to(folder) if file != folder else Path(file.name)
    for found in (pattern.match(part) for part in path.parts for pattern in _UPLOADS):
        if found:
            return Uploader(found["name"], found["id"])
    return Uploader(path.parent.name or path.stem)


class Typed(NamedTuple):
    when: str
    text: str


class HandIn(NamedTuple):
    """One file or pasted text, with the problems that it answers in their present versions."""

    answers: SavedAnswers
    answered: list[Problem]
    where: str
    uploader: Uploader = Uploader("")

    @classmethod
    def of(
        cls, answers: SavedAnswers, paper: Paper, where: str, uploader: Uploader | None = None
    ) -> "HandIn":
        return cls(answers, paper.problems_answered_by(answers), where, uploader or Uploader(""))

    @property
    def typed(self) -> dict[tuple[Problem, str], Typed]:
        """What it holds in each box of the problems that it answers."""
        return {
            (problem, label): Typed(time or self.answers.saved, text)
            for problem in self.answered
            for label, (time, text) in self.answers.problems[problem.id].boxes_in(problem).items()
        }

    def differs_from(self, other: "HandIn") -> bool:
        theirs = other.typed
        return any(theirs.get(box, own).text != own.text for box, own in self.typed.items())


def answers_in(hand_ins: Sequence[HandIn], paper: Paper, roll: Roll) -> dict[Problem, Node]:
    """One student's answers, from their files in order. Each box has the last that was typed in it.

    An answer to another version of a problem is left to the tutor, and displaces nothing.
    """
    answers: dict[Problem, Node] = {}
    for one in hand_ins:
        _warn_of_changes(one, paper, roll)
    # Where no code tells homeworks apart, one with this title outweighs a later one without it.
    boxes = [
        (one.answers.title == paper.title or bool(paper.version), typed, one.where, box)
        for one in hand_ins
        for box, typed in one.typed.items()
    ]
    for _, typed, where, (problem, label) in sorted(boxes, key=lambda one: (one[0], one[1].when)):
        answers.setdefault(problem, Node({}, where)).mapping[label] = Node(typed.text, where)
    counted = {node.where for answer in answers.values() for node in answer.mapping.values()}
    for one in reversed(hand_ins):
        for problem in (problem for problem in paper.problems if problem not in answers):
            if (saved := one.answers.problems.get(problem.id)) and saved.boxes:
                fault = InputError("this answers another version of the question.", one.where)
                answers[problem] = Node("; ".join(saved.boxes.values()), one.where, fault)
                counted.add(one.where)
    used = [one for one in hand_ins if one.where in counted]
    for one in used[:-1]:
        roll.warn(f"is used for the boxes that are empty or older in {used[-1].where}.", one.where)
    for one in (one for one in hand_ins if one not in used and any(map(one.differs_from, used))):
        roll.warn(f"is left out, as the answers are taken from {used[-1].where}.", one.where)
    return answers


def _warn_of_changes(hand_in: HandIn, paper: Paper, roll: Roll) -> None:
    saved = {name: one for name, one in hand_in.answers.problems.items() if one.boxes}
    filled = [problem for problem in paper.problems if problem.id in saved]
    if changed := ", ".join(one.id for one in filled if one not in hand_in.answered):
        outcome = "They wait for review, unless another file answers them."
        message = f"its answers to {changed} are to another version, or to another homework."
        roll.warn(f"{message} {outcome}", hand_in.where)
    if strays := ", ".join(sorted(saved.keys() - {problem.id for problem in paper.problems})):
        roll.warn(f"{strays} matches no problem, and is not marked.", hand_in.where)
    for problem in hand_in.answered if not paper.version else ():
        shown = hand_in.answers.problems[problem.id].fingerprint
        if shown and shown.words != fingerprint_of(problem).words:
            message = "is worded otherwise than on the sheet, and is taken as the same question."
            roll.warn_once(f"{problem.id} {message}", problem.where)


def enter_saved_answers(
    files: Iterable[Path], folder: Path, paper: Paper, register: Register | None, roll: Roll
) -> None:
    """Enter each student's saved answers. With a register, a file says whose sheet it answers."""
    by_sheet_or_name: dict[str, list[HandIn]] = defaultdict(list)
    papers: dict[str, Paper] = {}
    for path in files:
        try:
            answers = parse_answers(read_text(path, limits.YAML_BYTES).content)
            own = paper_of(_version_named(answers, register), paper.title) if register else paper
            hand_in = HandIn.of(answers, own, str(path), uploader_of(path, folder))
        except InputError as error:
            roll.warn(f"{error.message} The file is not marked.", str(path))
            continue
        whose = answers.sheet or comparable(_student_in(hand_in).name)
        by_sheet_or_name[whose].append(hand_in)
        papers[whose] = own
    for whose, hand_ins in by_sheet_or_name.items():
        hand_ins.sort(key=lambda one: one.answers.saved)
        if register and (version := papers[whose].version):
            _enter_for_a_sheet(hand_ins, version, papers[whose], register, roll)
        else:
            _enter_for_a_name(hand_ins, paper, roll)


def paper_of(version: Version, title: str) -> Paper:
    return Paper(title, version.problems, version)


def _version_named(answers: SavedAnswers, register: Register) -> Version:
    for version in register.versions:
        if version.sheet == answers.sheet:
            return version
    raise InputError(f"the sheet {answers.sheet or 'for everyone'} is not in this homework.")


def _enter_for_a_sheet(
    hand_ins: list[HandIn], version: Version, paper: Paper, register: Register, roll: Roll
) -> None:
    """Enter one sheet's files. Those that another student handed in never displace its owner's."""
    student = version.student
    owners = {
        one.where: register.named(one.uploader.name, one.uploader.account) for one in hand_ins
    }
    own = [one for one in hand_ins if one.uploader.account and version in owners[one.where]]
    own = own or [one for one in hand_ins if version in owners[one.where] or not owners[one.where]]
    for one in (one for one in hand_ins if one not in own):
        outcome = "It is left out." if own else "It is marked as theirs."
        message = f"is under another student's name, but answers {student.name}'s sheet."
        roll.warn(f"{message} {outcome}", one.where)
    own = own or hand_ins
    answers = answers_in(own, paper, roll)
    for one, other in combinations(own, 2):
        if _are_known_to_differ(one.uploader.account, other.uploader.account):
            message = f"{one.uploader.name} and {other.uploader.name} both handed in this sheet."
            roll.warn(f"{message} Remove the file that is not {student.name}'s.", other.where)
            answers = {
                problem: Node(answer.content, answer.where, InputError(message, answer.where))
                for problem, answer in answers.items()
            }
            break
    roll.enter(student, in_order(paper.problems, answers), own[-1].where)


def _enter_for_a_name(hand_ins: list[HandIn], paper: Paper, roll: Roll) -> None:
    """Enter the files that bear one name, as one student's unless something tells them apart."""
    students: list[list[HandIn]] = []
    for one in hand_ins:
        if own := next((own for own in students if _is_by_the_same_student(one, own)), None):
            own.append(one)
        else:
            students.append([one])
    for own in students:
        with_an_id = (one for one in reversed(own) if one.answers.student_id)
        student = _student_in(next(with_an_id, own[-1]))
        if len(students) == 1 and len({one.answers.browser for one in own}) > 1:
            message = (
                f"{student.name}'s files come from two browsers, and are marked as one student's."
            )
            roll.warn(message, own[-1].where)
        roll.enter(student, in_order(paper.problems, answers_in(own, paper, roll)), own[-1].where)


def _is_by_the_same_student(new: HandIn, earlier: list[HandIn]) -> bool:
    """Whether two files are by one student: by account, else id, else browser, else answers."""
    for clue_of in (lambda one: one.uploader.account, lambda one: one.answers.student_id):
        known = {comparable(clue_of(one)) for one in earlier if clue_of(one)}
        if known and clue_of(new):
            return comparable(clue_of(new)) in known
    is_from_their_browser = any(one.answers.browser == new.answers.browser for one in earlier)
    is_in_their_folder = any(one.uploader == new.uploader for one in earlier)
    return is_from_their_browser or is_in_their_folder or not new.differs_from(earlier[-1])


def _are_known_to_differ(one: str, other: str) -> bool:
    return bool(one and other and one != other)


def _student_in(hand_in: HandIn) -> Student:
    name, own_id = hand_in.answers.student or hand_in.uploader.name, hand_in.answers.student_id
    return Student(name, (("email" if "@" in own_id else "id", own_id),) if own_id else ())
