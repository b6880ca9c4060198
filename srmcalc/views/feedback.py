"""A page for one student: their answers and marks, what went wrong, and the working."""

from functools import lru_cache

from srmcalc.document import Answer, Document, Heading, Page, Section, Table, renamed
from srmcalc.marking.results import Attempt, Score
from srmcalc.notation.sentences import Text, joined, toned
from srmcalc.notation.tutors_words import prose
from srmcalc.problems.problem import Problem
from srmcalc.views import problems
from srmcalc.views.marks import TONES, diagnosis, score_line, shown_reading
from srmcalc.views.sheet_pages import WRITTEN_BY, points


def feedback_page(title: str, attempts: list[Attempt], digits: int) -> Page:
    student = attempts[0].student
    preamble: Document = [Answer([score_line(Score.of(attempts))], "Score"), WRITTEN_BY]
    sections = [_section(attempt, digits) for attempt in attempts]
    return Page(joined([prose(title), student.name if student else ""], ": "), preamble, sections)


def _section(attempt: Attempt, digits: int) -> Document:
    problem = attempt.problem
    heading = Heading(f"{problem.id} ({round(attempt.points, 2):g} of {points(problem.points)})")
    rows = [
        [
            problems.full_label(problem, key.asked),
            mark.typed,
            shown_reading(mark),
            problems.key(problem, key.asked, digits),
            toned(mark.verdict, TONES.get(mark.verdict)),
        ]
        for key, mark in attempt.results
    ]
    table = Table(["value", "you typed", "read as", "key", "verdict"], rows)
    working = [] if attempt.is_right else _working(problem, digits)
    return [heading, *_question(problem), table, *_remarks(attempt), *working]


def _remarks(attempt: Attempt) -> Document:
    problem = attempt.problem
    places: dict[tuple[Text, ...], list[Text]] = {}  # So that each remark is made once.
    for key, mark in attempt.results:
        if sentences := renamed(diagnosis(mark), problem.subject.notation):
            places.setdefault(tuple(sentences), []).append(problems.full_label(problem, key.asked))
    remarks: Document = [Section(joined(labels, ", "), said) for said, labels in places.items()]
    if len(attempt.results) > 1 and (first := attempt.first_wrong):
        label = problems.full_label(problem, first.key.asked)
        return [joined(["Your first wrong step: ", label, "."], ""), *remarks]
    return remarks


@lru_cache(4_096)
def _question(problem: Problem) -> Document:
    return problems.question(problem)


@lru_cache(4_096)
def _working(problem: Problem, digits: int) -> Document:
    return [Heading("Working"), *problems.working(problem, digits)]
