"""Marks for one student, and the summary of a class."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from srmcalc.document import Answer, Block, Document, Heading, Section, Table, renamed
from srmcalc.exact.reader import Reading
from srmcalc.kinds.registry import mistake_summaries
from srmcalc.marking.marks import Mark, Verdict
from srmcalc.marking.results import Attempt, Score, common_mistakes
from srmcalc.notation.sentences import Text, Tone, joined, toned
from srmcalc.notation.tree import Number
from srmcalc.submissions.roll import Student
from srmcalc.views import problems
from srmcalc.views.problems import solution

TONES = {
    Verdict.RIGHT: Tone.GOOD,
    Verdict.FOLLOW_THROUGH: Tone.GOOD,
    Verdict.WRONG: Tone.BAD,
    Verdict.IMPRECISE: Tone.DOUBTFUL,
    Verdict.UNREADABLE: Tone.DOUBTFUL,
}
_LONGEST_QUOTE = 60


def marks_report(title: str, attempts: list[Attempt], digits: int, explain: bool) -> Document:
    students = grouped(attempts, lambda attempt: attempt.student)
    body = _class_report(attempts) if len(students) > 1 else student_report(attempts, digits)
    missed = dict.fromkeys(attempt.problem for attempt in attempts if not attempt.is_right)
    workings = [block for problem in missed if explain for block in solution(problem, digits)]
    if len(students) == 1 and attempts[0].student:
        title += f": {attempts[0].student.name}"
    return [Heading(title), *body, *workings, Answer([score_line(Score.of(attempts))], "Score")]


def student_report(attempts: Sequence[Attempt], digits: int) -> Document:
    rows = []
    notes: list[Section] = []
    for attempt in attempts:
        problem = attempt.problem
        remarks: dict[tuple[Text, ...], dict[Mark, Text]] = defaultdict(dict)  # Each is made once.
        for key, mark in attempt.results:
            label = problems.label(problem, key.asked)
            # An answer still to be given is not spoilt by showing its key.
            cells: list[Text] = ["", ""]
            if mark.reading is not None:
                cells = [shown_reading(mark), problems.key(problem, key.asked, digits)]
            rows.append([problem.id, label, *cells, toned(mark.verdict, TONES.get(mark.verdict))])
            if sentences := renamed(diagnosis(mark), problem.subject.notation):
                place = attempt.where if mark.reading is None else label
                heading = joined([place, f"you typed {_quoted(mark.typed)}"], ": ")
                remarks[tuple(sentences)].setdefault(mark, heading)
        notes += (Section(problem.id, [*typed.values(), *said]) for said, typed in remarks.items())
    table = Table(["problem", "value", "read as", "key", "verdict"], rows, key_columns=2)
    return [table, Heading("What happened"), *notes] if notes else [table]


def diagnosis(mark: Mark) -> list[Text]:
    sentences: list[Text] = [
        joined(["Or:" if index else "", slip.explain(), f"({slip.mistake})"])
        for index, slip in enumerate(mark.slips)
    ]
    return [mark.note, *sentences] if mark.note else sentences


def score_line(score: Score) -> str:
    followed = f", and {score.follow_through} followed through" if score.follow_through else ""
    return (
        f"{score.points:.6g} of {score.possible:.6g} points ({percent(score.percent)}); "
        f"{score.right} of {score.total} values right{followed}"
    )


def percent(value: float) -> str:
    return f"{round(value, 1):g}%"


def mistakes_table(counts: Sequence[tuple[str, int]]) -> Table:
    summaries = mistake_summaries()
    rows = [(name, Number(str(count)), summaries.get(name, "")) for name, count in counts]
    return Table(["mistake", "times", "what was done"], rows)


def grouped(attempts: Sequence[Attempt], by: Callable[[Attempt], Any]) -> dict[Any, list[Attempt]]:
    groups = defaultdict(list)
    for attempt in attempts:
        groups[by(attempt)].append(attempt)
    return groups


def shown_reading(mark: Mark) -> Text:
    """In our notation, but not worked out, so that the student sees how the brackets were taken."""
    return mark.reading.tree if isinstance(mark.reading, Reading) else mark.reading or ""


def _class_report(attempts: list[Attempt]) -> list[Block]:
    students: list[list[Text]] = []
    by_problem = []
    by_student = grouped(attempts, lambda attempt: attempt.student)
    names = _distinct_names(list(by_student))
    for student, own in by_student.items():
        score = Score.of(own)
        right = f"{score.right}/{score.total}"
        students.append(
            [names[student], Number(f"{score.points:.4g}"), percent(score.percent), right]
        )
    for problem, own in grouped(attempts, lambda attempt: attempt.problem).items():
        score = Score.of(own)
        commonest = next((name for name, _ in common_mistakes(own)), "")
        by_problem.append([problem.id, percent(100 * score.right / score.total), commonest])
    sections = {
        "Students": Table(["student", "points", "score", "values right"], students),
        "Problems": Table(["problem", "right", "commonest mistake"], by_problem),
        "Commonest mistakes": mistakes_table(common_mistakes(attempts)),
        "Answers that could not be read": Table(
            ["student", "problem", "typed", "why"], list(_unreadable_rows(attempts, names))
        ),
    }
    return [
        block for name, table in sections.items() if table.rows for block in (Heading(name), table)
    ]


def _distinct_names(students: list[Student]) -> dict[Student | None, str]:
    """Namesakes are told apart by their other columns, such as an email address."""
    uses = Counter(student.name for student in students)
    names: dict[Student | None, str] = {}
    for student in students:
        others = [cell for _, cell in student.identity if cell not in student.name]
        is_shared = uses[student.name] > 1
        names[student] = f"{student.name} ({', '.join(others)})" if is_shared else student.name
    return names


def _unreadable_rows(
    attempts: list[Attempt], names: dict[Student | None, str]
) -> Iterator[list[Text]]:
    for attempt in attempts:
        for mark in dict.fromkeys(mark for _, mark in attempt.results):
            if mark.verdict == Verdict.UNREADABLE:
                cells = names[attempt.student], attempt.problem.id, _quoted(mark.typed), mark.note
                yield list(cells)


def _quoted(typed: str) -> str:
    return typed if len(typed) <= _LONGEST_QUOTE else typed[:_LONGEST_QUOTE] + "..."
