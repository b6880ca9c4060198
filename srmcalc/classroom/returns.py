"""The files that `grade` writes: the review table, the gradebook and each student's feedback."""

from dataclasses import dataclass
from pathlib import Path

from srmcalc.caller import spelt, watched
from srmcalc.classroom.gradebook import gradebook_csv, gradebook_xlsx
from srmcalc.classroom.grading import MarkedClass
from srmcalc.classroom.homework import FileNames
from srmcalc.classroom.review_rows import with_rows_for
from srmcalc.classroom.upload import Upload
from srmcalc.errors import InputError, counted
from srmcalc.files import saving
from srmcalc.marking.results import Attempt, Score, Student
from srmcalc.views.marks import grouped

_TABLES = ".xlsx", ".csv"


@dataclass
class Returns:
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
        return [f"Wrote {' and '.join(written)}."] if written else []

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
        from srmcalc.classroom.feedback import feedback_page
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
