"""Students, and what each of them handed in."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from srmcalc.answers.entries import AS_TYPED, Typing
from srmcalc.classroom.moodle.report import QuizAttempt
from srmcalc.errors import Notice, suggestion
from srmcalc.files.nodes import Node
from srmcalc.files.tables import TableFile
from srmcalc.marking.results import Student
from srmcalc.problems.problem import Problem

NO_ANSWER = Node("", "")
_DECIMAL = re.compile(r"-?[0-9]+([.,])[0-9]+")


class CsvStyle(NamedTuple):
    separator: str = ","
    decimal_mark: str = "."


def style_of(table: TableFile) -> CsvStyle:
    """A table's separator, and the commoner decimal mark in its cells."""
    # Where neither is commoner, a semicolon implies a comma.
    separator = (table.separator and table.separator.value.strip(" ")) or ","
    decimals = (_DECIMAL.fullmatch(cell) for row in table.rows for cell in row.cells)
    marks = Counter(decimal[1] for decimal in decimals if decimal)
    usual, other = (",", ".") if separator == ";" else (".", ",")
    return CsvStyle(separator, other if marks[other] > marks[usual] else usual)


class Submission(Struct, frozen=True):
    student: Student | None
    answers: dict[Problem, Node]  # For each of the problems that were set, in order.
    typing: Typing = AS_TYPED
    in_moodle: QuizAttempt | None = None  # Its responses are not yet matched to the problems.
    by_order: frozenset[str] = frozenset()  # The ids of those that only their order has matched.
    names_its_numbers: bool = True  # As a saved file does, and a row of a table does not.


class Roll(Struct):
    submissions: dict[tuple[str, ...], Submission] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)
    style: CsvStyle = field(default_factory=CsvStyle)  # That of the class table.
    by_order: set[str] = field(default_factory=set)  # As a submission's, for the whole table.

    def warn(self, message: str, where: str) -> None:
        self.notices.append(Notice(message, where))

    def warn_once(self, message: str, where: str) -> None:
        if Notice(message, where) not in self.notices:
            self.warn(message, where)

    def enter(
        self,
        student: Student,
        answers: dict[Problem, Node],
        where: str,
        typing: Typing = AS_TYPED,
        in_moodle: QuizAttempt | None = None,
        names_its_numbers: bool = True,
    ) -> None:
        if not student.name or student.folded in self.submissions:
            fault = "there is no student's name"
            if student.name:
                fault = f"{student.name} appears more than once"
            student = replace(student, name=f"{student.name or 'unnamed'} ({where})")
            self.warn(f"{fault}. These answers are marked as {student.name}.", where)
        self.submissions[student.folded] = Submission(
            student, answers, typing, in_moodle, frozenset(self.by_order), names_its_numbers
        )


def in_order(problems: Sequence[Problem], answers: dict[Problem, Node]) -> dict[Problem, Node]:
    """Each problem's answer, matched by id, since it may have been read for another version."""
    by_id = {problem.id: node for problem, node in answers.items()}
    return {problem: by_id.get(problem.id, NO_ANSWER) for problem in problems}


def own_answers(problems: Sequence[Problem]) -> Roll:
    """The answers that a problem file itself holds."""
    answers = {problem: problem.answer or NO_ANSWER for problem in problems}
    return Roll({(): Submission(None, answers)})


def nearest_id(name: str, problems: Sequence[Problem]) -> str:
    return suggestion(name, (problem.id for problem in problems))
