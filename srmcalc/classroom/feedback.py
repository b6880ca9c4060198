"""A page for one student: their answers and marks, what went wrong, and the working."""

from srmcalc.marking.results import Attempt, Score
from srmcalc.maths.sentences import Text, Tone, capitalised, joined, toned
from srmcalc.maths.tutors_words import prose
from srmcalc.problems.parts import Part
from srmcalc.views import problems
from srmcalc.views.marks import (
    diagnosis,
    from_the_tutor,
    on_the_paper,
    out_of,
    score_line,
    shown_reading,
    shown_verdict,
)
from srmcalc.views.sheet_pages import Stated, conventions_of, set_out, working_of
from srmcalc.working.document import Answer, Document, Page, Printed, Table, renamed


def feedback_page(title: str, attempts: list[Attempt], digits: int) -> Page:
    student = attempts[0].student
    stated = conventions_of(attempt.problem for attempt in attempts)
    preamble: Document = [
        *on_the_paper(attempts),
        Answer([score_line(Score.of(attempts))], "Score"),
    ]
    preamble += [joined(stated)] if stated else []
    questions = [_marked(attempt, stated, digits) for attempt in attempts]
    return Page(joined([prose(title), student.name if student else ""], ": "), preamble, questions)


def _marked(attempt: Attempt, stated: Stated, digits: int) -> Printed:
    problem = attempt.problem

    def worth(part: Part | None) -> str:
        if part is None:
            return out_of(attempt.points, problem.points)
        return (
            "not yet marked"
            if part in attempt.waiting
            else out_of(attempt.points_for(part), part.points)
        )

    body = set_out(problem, stated, lambda part: _part(attempt, part, digits), worth)
    working = [] if attempt.is_right else working_of(problem, digits)
    return Printed([*body, *_first_wrong_step(attempt)], working)


def _first_wrong_step(attempt: Attempt) -> Document:
    if len(attempt.results) > 1 and (first := attempt.first_wrong):
        return [f"Your first wrong step: {first.key.box.label}."]
    return []


def _part(attempt: Attempt, part: Part, digits: int) -> Document:
    """What the student gave for a part, and all that there is to say of it."""
    rows = [
        [
            key.box.label,
            mark.typed,
            shown_reading(mark),
            problems.key(attempt.problem, key.box, digits),
            shown_verdict(attempt, part, mark),
        ]
        for key, mark in attempt.results_of(part)
    ]
    said: Document = [Table(["", "you typed", "read as", "key", "verdict"], rows)] if rows else []
    if part.is_marked_by_hand:
        typed = attempt.answers.typed_for(part)
        said.append(f"You wrote: {typed}" if typed else "You gave no answer.")
    if part in attempt.waiting:
        said.append(toned("The tutor has not yet marked this.", Tone.DOUBTFUL))
    remarks = [] if attempt.is_overruled(part) else _remarks(attempt, part)
    return [*said, *remarks, *from_the_tutor(attempt, part)]


def _remarks(attempt: Attempt, part: Part) -> Document:
    """The remarks on a part's values. A remark that applies to several is made once."""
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
