"""marking.yaml, which holds each student's version in full, and the names of students' files."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from srmcalc import limits
from srmcalc.caller import watched
from srmcalc.classroom.identity import version_in_0_3_0
from srmcalc.classroom.students import identifiers, lasting_label
from srmcalc.errors import InputError
from srmcalc.files.fields import Field, Fields, whole_number
from srmcalc.files.nodes import Node, plain_data
from srmcalc.files.text import read_bytes, read_text
from srmcalc.files.yaml_reader import parse_yaml
from srmcalc.marking.results import Student
from srmcalc.problems.problem import Problem, read_problem
from srmcalc.problems.substitution import as_0_3_0_read_it

MARKING_FILE = "marking.yaml"

_LIST_OF_STUDENTS = re.compile(rb"^students: *\r?\n *- student:", re.MULTILINE)


class Version(NamedTuple):
    student: Student
    sheet: str  # Its file's name, less the ending.
    problems: list[Problem]
    drawn_as: str = ""  # What its numbers were drawn by, which outlasts a mended email.
    homework: str = ""  # Its homework's code. 0.3.0 gave it none.
    question_versions: Mapping[str, str] = MappingProxyType({})  # A code for each, by its id.

    def as_data(self) -> dict[str, Any]:
        identity = [list(pair) for pair in self.student.identity]
        return {
            "student": self.student.name,
            "identity": identity,
            "sheet": self.sheet,
            "drawn_as": self.drawn_as,
            "versions": [self.question_versions[problem.id] for problem in self.problems],
        }


class Homework(NamedTuple):
    title: str
    seed: int
    versions: list[Version]


def is_a_homework(path: Path) -> bool:
    return path.is_file() and bool(_LIST_OF_STUDENTS.search(read_bytes(path, limits.MARKING_BYTES)))


def read_homework(path: Path, encoding: str | None = None) -> Homework:
    """Read a marking file. Students who were set the same problem share it, solved once."""
    root = parse_yaml(read_text(path, limits.MARKING_BYTES, encoding).content, path)
    fields = Fields.from_node(root, ("title", "homework", "seed", "students"))
    solved: dict[str, Problem] = {}
    nodes = fields["students"].items
    homework = fields.text("homework")
    versions = [_version(node, homework, solved) for node in watched(nodes, len(nodes), "Solving")]
    for version, node in zip(versions, fields["students"].items, strict=True):
        if ids_of(version) != ids_of(versions[0]):
            message = f"{version.student.name}'s problems have other ids than the first student's."
            raise InputError(f"{message} Give every student the same ids.", node.where)
    return Homework(
        fields.text("title"), fields.get(Field("seed", whole_number(0, 10**100)), 0), versions
    )


def variants_by_id(
    problems: Sequence[Problem], versions: Sequence[Version]
) -> dict[str, list[Problem]]:
    """Each problem, followed by the other forms that students were given of it."""
    papers = [problems, *(version.problems for version in versions)]
    return {own[0].id: list(dict.fromkeys(own)) for own in zip(*papers, strict=True)}


def ids_of(version: Version) -> list[str]:
    return [problem.id for problem in version.problems]


def _version(node: Node, homework: str, solved: dict[str, Problem]) -> Version:
    keys = ("student", "identity", "sheet", "drawn_as", "versions", "problems")
    fields = Fields.from_node(node, keys)
    problems = []
    for number, item in enumerate(fields["problems"].items, 1):
        if (text := repr(plain_data(item))) not in solved:
            solved[text] = read_problem(item if homework else as_0_3_0_read_it(item), str(number))
        problems.append(solved[text])
    pairs = [pair.expecting(2).items for pair in fields["identity"].items]
    identity = tuple((pair[0].text, pair[-1].text) for pair in pairs if pair)
    # YAML reads a bare null as nothing, and no student's name or sheet is empty.
    student = Student(fields["student"].text or "null", identity)
    sheet = fields["sheet"].text or "null"
    codes = [one.text for one in fields["versions"].items] if "versions" in fields else []
    codes += map(version_in_0_3_0, problems[len(codes) :])
    by_id = {problem.id: code for problem, code in zip(problems, codes, strict=False)}
    drawn_as = fields.text("drawn_as") or lasting_label(student)
    return Version(student, sheet, problems, drawn_as, homework, by_id)


_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d", re.IGNORECASE)  # Windows reserves these.
_LONGEST_PART = 28  # Two parts, at four bytes a letter, fit in the 255 bytes of a file's name.


class FileNames:
    def __init__(self, taken: Iterable[str] = ()):
        self._taken = set(map(str.casefold, taken))

    def new(self, student: Student) -> str:
        """A student's unused file name, with no ending."""
        # An id goes in from the start, so that a late namesake renames nobody.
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
    """Text fit for a file name: letters with their accents, digits, and hyphens for all else."""
    encoding = sys.getfilesystemencoding()
    text = unicodedata.normalize("NFKC", text).encode(encoding, "ignore").decode(encoding)
    kept = (character if unicodedata.category(character)[0] in "LMN" else " " for character in text)
    return "-".join("".join(kept).split())[:_LONGEST_PART].strip("-")
