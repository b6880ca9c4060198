"""What `grade` prints: one student's marks, or the summary of a class."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from srmcalc.classroom.grading import MarkedClass
from srmcalc.classroom.review import Review
from srmcalc.errors import counted
from srmcalc.kinds.registry import summary_of
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import Mark, Verdict
from srmcalc.marking.results import Attempt, Score, Student, common_mistakes
from srmcalc.maths.reader import Reading
from srmcalc.maths.sentences import Text, Tone, joined, toned
from srmcalc.maths.tree import Number
from srmcalc.problems.problem import Problem
from srmcalc.views.marks import (
    grouped,
    on_the_paper,
    percent,
    quoted,
    score_line,
    shown_reading,
    student_report,
)
from srmcalc.views.problems import solution
from srmcalc.working.document import Answer, Block, Document, Heading, Table, Verbatim

Students = dict[Student | None, list[Attempt]]
Names = Mapping[Student | None, str]


def marks_report(
    title: str,
    marked: MarkedClass,
    review_command: str = "",
    digits: int = 4,
    explain: bool = False,
) -> Document:
    attempts = marked.attempts
    students = grouped(attempts, lambda attempt: attempt.student)
    names: Names = {None: "", **dict(marked.names.items())}
    if len(students) > 1:
        explanations = _each_students_misses(students, names, digits) if explain else []
        body = [*explanations, *_summary(attempts, students, names)]
    else:
        workings = _workings(attempts, digits, set()) if explain else []
        body = [*on_the_paper(attempts), *student_report(attempts, digits), *workings]
        title += f": {attempts[0].student.name}" if attempts[0].student else ""
    score = Score.of(attempts)
    waiting = _what_waits(score, marked, review_command)
    copies = _sections({"Answers that fit another student's version": _copies(attempts, names)})
    return [Heading(title), *waiting, *body, *copies, Answer([score_line(score)], "Score")]


def _what_waits(score: Score, marked: MarkedClass, command: str) -> Document:
    if not (score.to_review and command):
        return []
    count = "1 part waits" if score.to_review == 1 else f"{score.to_review:,} parts wait"
    advice = "To list them in a review table that you can fill in, run:"
    if marked.review_table:
        advice = f"Fill in the points in {marked.review_table.path}, and then run:"
    warning = toned(f"{count} for you to mark, so these marks are not final.", Tone.DOUBTFUL)
    return [joined([warning, advice]), Verbatim([command])]


def _each_students_misses(students: Students, names: Names, digits: int) -> Iterator[Block]:
    """Each student's misses. A working comes once, after the first student who missed it."""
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
    tables = {
        "Students": _students(students, names),
        "Problems": _problems(attempts),
        "Commonest mistakes": _mistakes_with_their_ids(attempts),
        "Answers that could not be marked": _unreadable(attempts, names),
        "Answers recovered from dates": _from_dates(attempts, names),
        "Wrong answers that many share, and no mistake explains": _shared(attempts),
    }
    return _sections(tables)


def _sections(tables: dict[str, Table]) -> Document:
    return [
        block for name, table in tables.items() if table.rows for block in (Heading(name), table)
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
        share = percent(100 * score.right / score.total) if score.total else ""
        rows.append([name, share, commonest])
    return Table(["problem", "right", "commonest mistake"], rows)


def _unreadable(attempts: list[Attempt], names: Names) -> Table:
    rows = []
    for query in (query for query in Review().new_queries(attempts) if query.reasons):
        first, *others = query.attempts
        who = counted(len(query.attempts), "student") if others else names[first.student]
        place = f"{first.problem.id} {query.part.mark}".strip()
        rows.append([who, place, quoted(query.typed), query.reasons[0]])
    return Table(["student", "problem", "typed", "why"], rows)


def _copies(attempts: list[Attempt], names: Names) -> Table:
    rows = [
        [names[attempt.student], attempt.problem.id, names[attempt.fits_version_of]]
        for attempt in attempts
        if attempt.fits_version_of
    ]
    return Table(["student", "problem", "right for the sheet of"], rows)


def _from_dates(attempts: list[Attempt], names: Names) -> Table:
    rows = [
        [names[attempt.student], attempt.problem.id, mark.typed, shown_reading(mark)]
        for attempt, _, mark in _those(attempts, lambda mark: mark.is_from_a_date)
    ]
    return Table(["student", "problem", "cell", "read as"], rows)


def _shared(attempts: list[Attempt]) -> Table:
    rows: list[list[Text]] = []
    for sharing in shared_and_unexplained(attempts):
        attempt, key, mark = sharing[0]
        rows.append(
            [attempt.problem.id, key.box.label, quoted(mark.typed), Number(str(len(sharing)))]
        )
    return Table(["problem", "value", "typed", "students"], rows)


_FEWEST_TO_SHARE, _SHARE_OF_THE_CLASS, _ALWAYS_MANY = 2, 0.1, 5


class GivenValue(NamedTuple):
    attempt: Attempt
    key: Key
    mark: Mark


def shared_and_unexplained(attempts: Sequence[Attempt]) -> list[list[GivenValue]]:
    """The wrong answers that many students gave, and that no named mistake explains.

    The question may be unclear, or mistyped, or the answer may have been passed round.
    """
    groups = defaultdict(list)
    for given in _those(
        attempts, lambda mark: mark.verdict == Verdict.WRONG and not mark.mistaken_values
    ):
        reading = given.mark.reading
        value = f"{reading.as_float:.3g}" if isinstance(reading, Reading) else given.mark.read_as
        groups[given.attempt.problem.id, given.key.box.label, value].append(given)
    students = len({attempt.student for attempt in attempts})
    many = min(max(_FEWEST_TO_SHARE, students * _SHARE_OF_THE_CLASS), _ALWAYS_MANY)
    return sorted((one for one in groups.values() if len(one) >= many), key=len, reverse=True)


def _those(attempts: Sequence[Attempt], is_wanted: Callable[[Mark], bool]) -> list[GivenValue]:
    return [
        GivenValue(attempt, key, mark)
        for attempt in attempts
        for key, mark in attempt.standing_results
        if is_wanted(mark)
    ]


def _mistakes_with_their_ids(attempts: Sequence[Attempt]) -> Table:
    """The commonest mistakes for a tutor, whose gradebook and options have their ids."""
    counts = common_mistakes(attempts)
    rows = [(name, Number(str(count)), summary_of(name)) for name, count in counts]
    return Table(["mistake", "times", "what was done"], rows)
