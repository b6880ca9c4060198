"""The files that `grade` writes: each student's feedback, the review table and the gradebook."""

from pathlib import Path

from msgspec import Struct

from srmcalc.caller import spelt, watched
from srmcalc.classroom.gradebook import Upload, gradebook_csv, gradebook_xlsx
from srmcalc.classroom.grading import MarkedClass
from srmcalc.classroom.homework import FileNames
from srmcalc.classroom.review import with_rows_for
from srmcalc.errors import InputError, counted, listed
from srmcalc.files import saving
from srmcalc.marking.results import Attempt, Score, Student
from srmcalc.maths.sentences import Text, Tone, capitalised, joined, toned
from srmcalc.maths.tutors_words import prose
from srmcalc.problems.parts import Part
from srmcalc.views import problems
from srmcalc.views.marks import (
    diagnosis,
    from_the_tutor,
    grouped,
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
        if part in attempt.waiting:
            return "not yet marked"
        return out_of(attempt.points_for(part), part.points)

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


_TABLES = ".xlsx", ".csv"


class Returns(Struct, dict=True):
    gradebook: Path | None
    feedback: Path | None
    review: Path | None
    force: bool
    inputs: list[Path]
    upload: Upload | None = None  # Then the gradebook is this, filled in.

    def __post_init__(self) -> None:
        """Check the files at once, before the time is spent on marking."""
        # A review is run again and again, and may replace what it wrote while that is unchanged.
        self._ledger = saving.Ledger.beside(self.review) if self.review else None
        if self.review:
            saving.check_destination(
                self.review, spelt("review"), _TABLES, self.inputs, self.feedback
            )
        if self.gradebook:
            endings = [".csv"] if self.upload else _TABLES
            saving.check_destination(
                self.gradebook, spelt("out"), endings, self.inputs, self.feedback
            )
            if self.review and self.review.resolve() == self.gradebook.resolve():
                raise InputError("this is the review table. Choose another name.", spelt("out"))
            self._check_unused([self.gradebook], spelt("out"))
        if self.feedback:
            saving.check_folder(self.feedback, spelt("feedback"))

    def write(
        self, title: str, marked: MarkedClass, digits: int, encoding: str | None
    ) -> list[str]:
        """Write all the files or none, and return a sentence on what was written."""
        files: dict[Path, bytes] = {}
        written = []
        if self.feedback:
            files |= self._pages(self.feedback, title, marked.attempts, digits)
            written.append(f"{counted(len(files), 'page')} of feedback in {self.feedback}")
        if self.gradebook:
            files[self.gradebook] = self._gradebook(self.gradebook, marked)
            written.append(f"the marks in {self.gradebook}")
        if self._ledger and files:
            files = self._ledger.with_a_record_of(files)
        if (table := marked.review_table) and (marked.new_queries or not table.file):
            queries = marked.new_queries
            files[table.path] = with_rows_for(queries, table, marked.names, marked.style, encoding)
            written.append(f"{counted(len(queries), 'new row')} in {table.path}")
        saving.save(files)
        return [f"Wrote {listed(written)}."] if written else []

    def _check_unused(self, paths: list[Path], option: str) -> None:
        if not self.force:
            others = (path for path in paths if not (self._ledger and self._ledger.holds(path)))
            saving.check_unused(others, option)

    def _gradebook(self, path: Path, marked: MarkedClass) -> bytes:
        if self.upload:
            papers = grouped(marked.attempts, lambda attempt: attempt.student)
            content, notices = self.upload.filled_in(
                {one: Score.of(own).points for one, own in papers.items()}
            )
            notices += self.upload.doubts_about(Score.of(next(iter(papers.values()))).possible)
            marked.notices.extend([*self.upload.table.notices, *notices])
            return content
        if path.suffix.lower() == ".csv":
            return gradebook_csv(marked.attempts, marked.absent, marked.style).encode()
        return gradebook_xlsx(marked.attempts, marked.absent)

    def _pages(
        self, folder: Path, title: str, attempts: list[Attempt], digits: int
    ) -> dict[Path, bytes]:
        from srmcalc.views.html import html_pages

        names = FileNames()
        students = grouped(attempts, lambda attempt: attempt.student or Student("your"))
        places = {
            folder / f"{names.new(student)}-feedback.html": own for student, own in students.items()
        }
        saving.check_not_inputs(places, spelt("feedback"), self.inputs)
        self._check_unused(list(places), spelt("feedback"))
        return {
            path: html_pages([feedback_page(title, own, digits)]).encode()
            for path, own in watched(places.items(), len(places), "Writing feedback")
        }
