"""The commands that set and mark homework."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option

from srmcalc.caller import warn
from srmcalc.cli import options, output
from srmcalc.errors import InputError, located
from srmcalc.option_help import Group
from srmcalc.shell import command_line


class WorksheetFormat(StrEnum):
    """A sheet's format; or, for the last two, that of the report on what was written."""

    yaml = "yaml"
    html = "html"
    tex = "tex"
    latex = "latex"  # The name that the calculators use for tex.
    xml = "xml"
    txt = "txt"
    table = "table"
    json = "json"


def worksheet(
    out: Annotated[
        Path,
        Option(
            metavar="PATH",
            help="A .yaml to fill in, a .html or .tex to print, a .xml for Moodle or a .txt for "
            "Anki. With --students, a folder.",
        ),
    ],
    key: Annotated[
        Path | None,
        Option(metavar="FILE", help="A .html or .tex key with workings, or a .yaml to mark by."),
    ] = None,
    students: Annotated[
        Path | None, Option(metavar="FILE", help="A roster. Each student gets a version.")
    ] = None,
    variants: Annotated[
        int | None, Option(min=1, metavar="N", help="For Moodle: versions of each.")
    ] = None,
    force: options.Force = False,
    seed: options.Seed = None,
    count: Annotated[int | None, options.COUNT] = None,
    topics: options.Topics = None,
    level: options.Level = None,
    srm: options.Srm = False,
    choices: options.Choices = False,
    exam: Annotated[bool, Option("--exam", help="The same as --choices.")] = False,
    bundled: options.Bundled = False,
    sources: options.Sources = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    seen: options.Seen = None,
    form: Annotated[
        WorksheetFormat,
        Option(
            "--format",
            metavar="FORMAT",
            case_sensitive=False,
            help="The sheet's: yaml, html, tex, xml or txt. Or json, to report in JSON.",
        ),
    ] = WorksheetFormat.table,
) -> None:
    """Write sheets for a class, Moodle or Anki.

    There are ten questions, or with --from every problem, unless --count is given.

    \b
    Examples:
      srmcalc worksheet --seed 7 --out sheet.html --key key.html
      srmcalc worksheet --from set.yaml --students roster.csv --out hw
      srmcalc worksheet --from set.yaml --variants 20 --out moodle.xml
      srmcalc worksheet --out cards.txt
    """
    from srmcalc.classroom.handouts import write_homework
    from srmcalc.classroom.roster import read_roster
    from srmcalc.classroom.sheet_files import with_the_seed_of
    from srmcalc.classroom.sheets import Destination, write_sheet
    from srmcalc.practice.order import Order

    flags = {"srm": srm, "choices": choices, "exam": exam, "bundled": bundled}
    order = Order.of(seed, count, topics, sources, seen, level=level, encoding=encoding, **flags)
    inputs = [*order.problem_files, *filter(None, [students])]
    if form is WorksheetFormat.latex:
        form = WorksheetFormat.tex
    named = "" if form in (WorksheetFormat.table, WorksheetFormat.json) else form.value
    to = Destination.of(out, named, key, force, inputs, for_a_roster=students is not None)
    if sheet and not students:
        raise InputError("this names a sheet of the roster's workbook. Add --students.", "--sheet")
    if variants and to.form != "xml":
        raise InputError("this is for a Moodle file, as in --out quiz.xml.", "--variants")
    if seed is None and (students or to.form == "txt"):
        order = order.with_a_lasting_seed()
    elif seed is None:
        order = with_the_seed_of(order, list(filter(None, [to.out, key])))
    if students and to.form != "xml":
        written = write_homework(order, students, sheet, to, has_own_seed=seed is not None)
    else:  # Moodle deals out the variants itself, so a roster only says how many.
        class_size = len(read_roster(students, encoding, sheet)[0]) if students else None
        written = write_sheet(order, to, variants or class_size)
    warn(written.notices)
    output.emit(
        form,
        lambda: written.report,
        lambda: {"files": list(map(str, written.files)), "replay": written.command},
    )


class GradeFormat(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


def grade(
    context: Context,
    paths: Annotated[list[Path], Argument(metavar="FILE...", help="Problem files or folders.")],
    answers: Annotated[
        Path | None, Option(metavar="PATH", help="A class table, or a folder of saved answers.")
    ] = None,
    student: Annotated[
        str | None, options.option("COLUMN", "The column that names each student.", Group.FILES)
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write the marks to a .xlsx or .csv file.")
    ] = None,
    upload: Annotated[
        Path | None,
        Option(metavar="FILE", help="A course system's gradebook, which --out then fills in."),
    ] = None,
    item: Annotated[
        str | None, Option(metavar="HEADING", help="How the column to fill in is headed.")
    ] = None,
    feedback: Annotated[
        Path | None, Option(metavar="FOLDER", help="Write a page for each student.")
    ] = None,
    review: Annotated[
        Path | None,
        Option(metavar="FILE", help="A .csv or .xlsx table in which you mark or overrule parts."),
    ] = None,
    force: options.Force = False,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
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
      srmcalc grade set.yaml --answers class.csv --review review.csv
    """
    from srmcalc.classroom.gradebook import Upload, gradebook_csv
    from srmcalc.classroom.grading import mark_class, read_class, read_what_was_set
    from srmcalc.classroom.report import marks_report
    from srmcalc.classroom.returns import Returns
    from srmcalc.classroom.roll import CsvStyle, own_answers
    from srmcalc.marking.results import Score
    from srmcalc.views.marks import marks_json

    pass_mark = _pass_mark(fail_under or "0")
    if student is not None and not answers:
        raise InputError("this names a column of a class table. Add --answers.", "--student")
    if sheet is not None and not answers:
        raise InputError("this names a sheet of a class's workbook. Add --answers.", "--sheet")
    if (upload or item is not None) and not (upload and item and out and answers):
        raise InputError("an upload needs --answers, --upload, --item and --out together.")
    export = Upload.read(upload, item, encoding) if upload and item else None
    inputs = [*paths, *filter(None, [answers, upload])]
    returns = Returns(out, feedback, review, force, inputs, export)
    found, versions = read_what_was_set(paths, answers is not None, encoding)
    warn(found.notices)
    output.report(found.errors)
    if not found.problems:
        raise Exit(2)
    roll = own_answers(found.problems)
    if answers:
        roll = read_class(answers, found, versions, student, encoding, sheet)
    marked = mark_class(roll, found.problems, versions, follow_through, review, encoding)
    title = found.title or found.name
    written = returns.write(title, marked, digits, encoding)
    if form == GradeFormat.csv:
        output.write_utf8(gradebook_csv(marked.attempts, marked.absent, CsvStyle()))
    else:
        command = _command_to_review(context, is_for_a_class=bool(answers))
        output.emit(
            form,
            lambda: [*marks_report(title, marked, command, digits, explain), *written],
            lambda: marks_json(marked.attempts, marked.absent),
        )
    warn(marked.notices)  # Last, or a long class list would scroll them away.
    if found.errors:
        raise Exit(2)
    if pass_mark and Score.of(marked.attempts).percent < pass_mark:
        raise Exit(1)


def _command_to_review(context: Context, is_for_a_class: bool) -> str:
    """This command with a review table. A student who marks their own work needs none."""
    given = dict(context.params)
    if not given["review"]:
        if not is_for_a_class:
            return ""
        # What this run has written is not yet known to the review table, and has to be replaced.
        given |= {"review": "review.csv", "force": bool(given["out"] or given["feedback"])}
    words = ["srmcalc", "grade", *map(str, given["paths"])]
    of_the_class = ("answers", "sheet", "student", "review")
    for name in (*of_the_class, "upload", "item", "out", "feedback", "encoding"):
        words += [f"--{name}", str(given[name])] if given[name] else []
    words += [] if given["follow_through"] else ["--no-follow-through"]
    words += ["--force"] if given["force"] and not context.params["review"] else []
    return command_line(words)


def _pass_mark(text: str) -> float:
    from srmcalc.maths.measure import as_float
    from srmcalc.maths.reader import read_number

    with located("--fail-under"):
        percent = as_float(read_number(text.removesuffix("%")))
        if not 0 <= percent <= 100:
            raise InputError("give a percentage from 0 to 100.")
    return percent
