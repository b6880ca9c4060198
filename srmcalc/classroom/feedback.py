"""A page for one student: their answers and marks, what went wrong, and the working."""

from functools import lru_cache

from srmcalc.marking.results import Attempt, Score
from srmcalc.maths.sentences import Text, Tone, capitalised, joined, toned
from srmcalc.maths.tutors_words import prose
from srmcalc.problems.parts import Part
from srmcalc.problems.problem import Problem
from srmcalc.views import problems
from srmcalc.views.marks import (
    diagnosis,
    from_the_tutor,
    out_of,
    score_line,
    shown_reading,
    shown_verdict,
)
from srmcalc.views.sheet_pages import WRITTEN_BY
from srmcalc.working.document import Answer, Document, Heading, Page, Section, Table, renamed


def feedback_page(title: str, attempts: list[Attempt], digits: int) -> Page:
    student = attempts[0].student
    preamble: Document = [Answer([score_line(Score.of(attempts))], "Score"), WRITTEN_BY]
    sections = [_section(attempt, digits) for attempt in attempts]
    return Page(joined([prose(title), student.name if student else ""], ": "), preamble, sections)


def _section(attempt: Attempt, digits: int) -> Document:
    problem = attempt.problem
    heading = Heading(f"{problem.id} ({out_of(attempt.points, problem.points)})")
    rows = [
        [
            key.box.label,
            mark.typed,
            shown_reading(mark),
            problems.key(problem, key.box, digits),
            shown_verdict(attempt, key.part, mark),
        ]
        for key, mark in attempt.results
    ]
    tables = [Table(["value", "you typed", "read as", "key", "verdict"], rows)] if rows else []
    parts = (block for part in problem.parts for block in _part(attempt, part))
    working = [] if attempt.is_right else _working(problem, digits)
    return [heading, *_question(problem), *tables, *_first_wrong_step(attempt), *parts, *working]


def _first_wrong_step(attempt: Attempt) -> Document:
    if len(attempt.results) > 1 and (first := attempt.first_wrong):
        return [f"Your first wrong step: {first.key.box.label}."]
    return []


def _part(attempt: Attempt, part: Part) -> Document:
    """A part's points, and all that there is to say of it."""
    said: Document = []
    if part.is_marked_by_hand:
        typed = attempt.answers.typed_for(part)
        said.append(f"You wrote: {typed}" if typed else "You gave no answer.")
    if not attempt.is_overruled(part):
        said += _remarks(attempt, part)
    said += from_the_tutor(attempt, part)
    if part in attempt.waiting:
        said.insert(0, toned("The tutor has not yet marked this.", Tone.DOUBTFUL))
    elif part.mark and not attempt.is_overruled(part):
        said.insert(0, f"{out_of(attempt.points_for(part), part.points)}.")
    return [Section(f"Part {part.mark}", said)] if part.mark else said


def _remarks(attempt: Attempt, part: Part) -> Document:
    """The remarks on a part's values. One on several is made once, after their titles."""
    titles: dict[tuple[Text, ...], list[str]] = {}
    for key, mark in attempt.results_of(part):
        if sentences := renamed(diagnosis(mark), attempt.problem.notation):
            titles.setdefault(tuple(sentences), []).append(key.box.title)
    remarks: Document = []
    for (first, *rest), own in titles.items():
        is_of_some = len(own) < len(part.boxes)
        place = toned(capitalised(f"{', '.join(own)}:"), Tone.STRONG) if is_of_some else ""
        remarks += [joined([place, first]), *rest]
    return remarks


@lru_cache(4_096)
def _question(problem: Problem) -> Document:
    return problems.question(problem)


@lru_cache(4_096)
def _working(problem: Problem, digits: int) -> Document:
    return [Heading("Working"), *problems.working(problem, digits)]
