from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from srmcalc.cli import options, output
from srmcalc.errors import InputError, located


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
    encoding: options.Encoding = None,
    explain: Annotated[bool, Option("--explain", help="Add the working of any miss.")] = False,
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
      srmcalc grade set.yaml --answers class.csv --format csv
    """
    from srmcalc.marking.examiner import Examiner
    from srmcalc.marking.results import Score, mark_submission
    from srmcalc.problems.sets import read_problems
    from srmcalc.submissions.reading import read_class
    from srmcalc.submissions.roll import own_answers
    from srmcalc.views.gradebook import gradebook
    from srmcalc.views.marks import marks_report
    from srmcalc.views.marks_json import marks_json

    pass_mark = _pass_mark(fail_under or "0")
    if student is not None and not answers:
        raise InputError("this names a column of a class table. Add --answers.", "--student")
    found = read_problems(paths, ids_unique_across_files=answers is not None, encoding=encoding)
    output.warn(found.notices)
    output.report(found.errors)
    if not found.problems:
        raise Exit(2)
    submissions = [own_answers(found.problems)]
    if answers:
        roll = read_class(answers, found, student, encoding)
        output.warn(roll.notices)
        submissions = list(roll.submissions.values())
    examiners = [Examiner(problem, follow_through) for problem in found.problems]
    marking = (attempt for one in submissions for attempt in mark_submission(one, examiners))
    attempts = list(output.with_progress(marking, len(submissions) * len(examiners), "Marking"))
    if form == GradeFormat.csv:
        output.write_utf8(gradebook(attempts))
    else:
        title = found.titles[0] if len(found.titles) == 1 else f"{len(found.titles)} problem files"
        output.emit(
            form,
            lambda: marks_report(title, attempts, digits, explain),
            lambda: marks_json(attempts),
        )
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
