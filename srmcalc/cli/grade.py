from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from srmcalc.cli import options, output
from srmcalc.errors import InputError, Notice, located


class GradeFormat(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


def grade(
    paths: Annotated[list[Path], Argument(metavar="FILE...", help="Problem files or folders.")],
    answers: Annotated[
        Path | None, Option(metavar="PATH", help="A class table, or a folder of YAML copies.")
    ] = None,
    student: Annotated[
        str | None, Option(metavar="COLUMN", help="The table's column that names each student.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write the marks to a .xlsx or .csv file.")
    ] = None,
    feedback: Annotated[
        Path | None, Option(metavar="FOLDER", help="Write a page for each student.")
    ] = None,
    force: options.Force = False,
    encoding: options.Encoding = None,
    explain: Annotated[
        bool, Option("--explain", help="Diagnose and work through each miss.")
    ] = False,
    follow_through: Annotated[
        bool, Option(help="Give points for what follows from a student's earlier slip.")
    ] = True,
    fail_under: Annotated[
        str | None, Option(metavar="PERCENT", help="Exit with 1 if the score is lower.")
    ] = None,
    digits: options.Digits = 4,
    form: Annotated[GradeFormat, options.FORMAT] = GradeFormat.table,
) -> None:
    """Mark answers, and name each mistake.

    \b
    Examples:
      srmcalc grade problems/examples/answered.yaml
      srmcalc grade set.yaml --answers class.csv --out marks.xlsx
      srmcalc grade hw/marking.yaml --answers class.csv --feedback fb
    """
    from srmcalc.cli.returns import Returns
    from srmcalc.marking.results import Score, mark_all
    from srmcalc.submissions.reading import read_class, read_what_was_set
    from srmcalc.submissions.roll import CsvStyle, own_answers
    from srmcalc.views.class_report import marks_report
    from srmcalc.views.gradebook import gradebook_csv
    from srmcalc.views.marks_json import marks_json

    pass_mark = _pass_mark(fail_under or "0")
    if student is not None and not answers:
        raise InputError("this names a column of a class table. Add --answers.", "--student")
    returns = Returns(out, feedback, force, inputs=[*paths, *filter(None, [answers])])
    found, versions = read_what_was_set(paths, answers is not None, encoding)
    output.warn(found.notices)
    output.report(found.errors)
    if not found.problems:
        raise Exit(2)
    submissions, style = [own_answers(found.problems)], CsvStyle()
    notices: list[Notice] = []
    if answers:
        roll = read_class(answers, found, versions, student, encoding)
        submissions, style, notices = list(roll.submissions.values()), roll.style, roll.notices
    count = len(submissions) * len(found.problems)
    attempts = list(output.with_progress(mark_all(submissions, follow_through), count, "Marking"))
    title = found.title or found.name
    written = returns.write(title, attempts, style, digits)
    if form == GradeFormat.csv:
        output.write_utf8(gradebook_csv(attempts, CsvStyle()))
    else:
        output.emit(
            form,
            lambda: [*marks_report(title, attempts, digits, explain), *written],
            lambda: marks_json(attempts),
        )
    output.warn(notices)  # Last, or a long class list would scroll them away.
    if found.errors:
        raise Exit(2)
    if pass_mark and Score.of(attempts).percent < pass_mark:
        raise Exit(1)


def _pass_mark(text: str) -> float:
    from srmcalc.exact.measure import as_float
    from srmcalc.exact.reader import read_number

    with located("--fail-under"):
        percent = as_float(read_number(text.removesuffix("%")))
        if not 0 <= percent <= 100:
            raise InputError("give a percentage from 0 to 100.")
    return percent
