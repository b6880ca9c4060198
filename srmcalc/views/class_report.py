"""What `grade` prints: one student's marks, or the summary of a class."""

from collections import Counter
from collections.abc import Iterator

from srmcalc.document import Answer, Block, Document, Heading, Table
from srmcalc.marking import attention
from srmcalc.marking.results import Attempt, Score, common_mistakes
from srmcalc.notation.sentences import Text
from srmcalc.notation.tree import Number
from srmcalc.problems.problem import Problem
from srmcalc.submissions.roll import Student
from srmcalc.views.marks import (
    grouped,
    mistakes_table,
    percent,
    quoted,
    score_line,
    shown_reading,
    student_report,
)
from srmcalc.views.problems import label, solution

Students = dict[Student | None, list[Attempt]]
Names = dict[Student | None, str]


def marks_report(title: str, attempts: list[Attempt], digits: int, explain: bool) -> Document:
    students = grouped(attempts, lambda attempt: attempt.student)
    if len(students) > 1:
        names = _distinct_names(list(students))
        explanations = _each_students_misses(students, names, digits) if explain else []
        body = [*explanations, *_summary(attempts, students, names)]
    else:
        workings = _workings(attempts, digits, set()) if explain else []
        body = [*student_report(attempts, digits), *workings]
        title += f": {attempts[0].student.name}" if attempts[0].student else ""
    return [Heading(title), *body, Answer([score_line(Score.of(attempts))], "Score")]


def _each_students_misses(students: Students, names: Names, digits: int) -> Iterator[Block]:
    """A working comes once, after the first student who missed it."""
    shown: set[Problem] = set()
    for student, own in students.items():
        if missed := [attempt for attempt in own if not attempt.is_right]:
            yield Heading(f"{names[student]}: {score_line(Score.of(own))}")
            yield from student_report(missed, digits)
            yield from _workings(missed, digits, shown)


def _workings(attempts: list[Attempt], digits: int, shown: set[Problem]) -> Iterator[Block]:
    for attempt in attempts:
        if not attempt.is_right and attempt.problem not in shown:
            shown.add(attempt.problem)
            yield from solution(attempt.problem, digits)


def _summary(attempts: list[Attempt], students: Students, names: Names) -> Document:
    sections = {
        "Students": _students(students, names),
        "Problems": _problems(attempts),
        "Commonest mistakes": mistakes_table(common_mistakes(attempts)),
        "Answers that could not be read": _unreadable(attempts, names),
        "Answers recovered from dates": _from_dates(attempts, names),
        "Wrong answers that many share, and no mistake explains": _shared(attempts),
    }
    return [
        block for name, table in sections.items() if table.rows for block in (Heading(name), table)
    ]


def _students(students: Students, names: Names) -> Table:
    rows: list[list[Text]] = []
    for student, own in students.items():
        score = Score.of(own)
        right = f"{score.right}/{score.total}"
        rows.append([names[student], Number(f"{score.points:.4g}"), percent(score.percent), right])
    return Table(["student", "points", "score", "values right"], rows)


def _problems(attempts: list[Attempt]) -> Table:
    rows = []
    for name, own in grouped(attempts, lambda attempt: attempt.problem.id).items():
        score = Score.of(own)
        commonest = next((mistake for mistake, _ in common_mistakes(own)), "")
        rows.append([name, percent(100 * score.right / score.total), commonest])
    return Table(["problem", "right", "commonest mistake"], rows)


def _unreadable(attempts: list[Attempt], names: Names) -> Table:
    rows = [
        [names[attempt.student], attempt.problem.id, quoted(mark.typed), mark.note]
        for attempt, _, mark in attention.unreadable(attempts)
    ]
    return Table(["student", "problem", "typed", "why"], rows)


def _from_dates(attempts: list[Attempt], names: Names) -> Table:
    rows = [
        [names[attempt.student], attempt.problem.id, mark.typed, shown_reading(mark)]
        for attempt, _, mark in attention.from_dates(attempts)
    ]
    return Table(["student", "problem", "cell", "read as"], rows)


def _shared(attempts: list[Attempt]) -> Table:
    rows: list[list[Text]] = []
    for sharing in attention.shared_and_unexplained(attempts):
        attempt, key, mark = sharing[0]
        value = label(attempt.problem, key.asked)
        rows.append([attempt.problem.id, value, quoted(mark.typed), Number(str(len(sharing)))])
    return Table(["problem", "value", "typed", "students"], rows)


def _distinct_names(students: list[Student]) -> Names:
    """Namesakes are told apart by their other columns, such as an email address."""
    uses = Counter(student.name for student in students)
    names: Names = {}
    for student in students:
        others = [cell for _, cell in student.identity if cell not in student.name]
        is_shared = uses[student.name] > 1
        names[student] = f"{student.name} ({', '.join(others)})" if is_shared else student.name
    return names
