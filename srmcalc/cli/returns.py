"""The files that `grade` writes: the gradebook, and a page of feedback for each student."""

from dataclasses import dataclass
from pathlib import Path

from srmcalc.cli import output
from srmcalc.errors import counted
from srmcalc.files import saving
from srmcalc.marking.results import Attempt
from srmcalc.submissions.file_names import FileNames
from srmcalc.submissions.roll import CsvStyle, Student
from srmcalc.views.gradebook import gradebook_csv, gradebook_xlsx
from srmcalc.views.marks import grouped


@dataclass(frozen=True)
class Returns:
    gradebook: Path | None
    feedback: Path | None
    force: bool
    inputs: list[Path]

    def __post_init__(self) -> None:
        """Checked at once, before the time is spent on marking."""
        if self.gradebook:
            endings = ".xlsx", ".csv"
            saving.check_destination(self.gradebook, "--out", endings, self.inputs, self.feedback)
            saving.check_unused([] if self.force else [self.gradebook], "--out")
        if self.feedback:
            saving.check_folder(self.feedback, "--feedback")

    def write(self, title: str, attempts: list[Attempt], style: CsvStyle, digits: int) -> list[str]:
        """Returns a sentence on what was written."""
        files: dict[Path, bytes] = {}
        written = []
        if self.feedback:
            files |= self._pages(self.feedback, title, attempts, digits)
            written.append(f"{counted(len(files), 'page')} of feedback in {self.feedback}")
        if path := self.gradebook:
            is_a_csv = path.suffix.lower() == ".csv"
            files[path] = (
                gradebook_csv(attempts, style).encode() if is_a_csv else gradebook_xlsx(attempts)
            )
            written.append(f"the marks in {path}")
        saving.save(files)
        return [f"Wrote {' and '.join(written)}."] if written else []

    def _pages(
        self, folder: Path, title: str, attempts: list[Attempt], digits: int
    ) -> dict[Path, bytes]:
        from srmcalc.views.feedback import feedback_page
        from srmcalc.views.html import html_page

        names = FileNames()
        students = grouped(attempts, lambda attempt: attempt.student or Student("your"))
        places = {
            folder / f"{names.new(student)}-feedback.html": own for student, own in students.items()
        }
        saving.check_not_inputs(places, "--feedback", self.inputs)
        saving.check_unused([] if self.force else places, "--feedback")
        return {
            path: html_page(feedback_page(title, own, digits)).encode()
            for path, own in output.with_progress(places.items(), len(places), "Writing feedback")
        }
