from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from srmcalc.caller import warn
from srmcalc.cli import options, output
from srmcalc.errors import InputError


class WorksheetFormat(StrEnum):
    """A sheet's format; or, for the last two, that of the report on what was written."""

    yaml = "yaml"
    html = "html"
    tex = "tex"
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
        int | None,
        Option(min=1, metavar="N", help="For Moodle: versions of each."),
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
    from srmcalc.classroom.sheets import Destination, write_sheet
    from srmcalc.practice.order import Order

    order = Order.of(
        seed,
        count,
        topics,
        sources,
        seen,
        level=level,
        srm=srm,
        choices=choices,
        exam=exam,
        bundled=bundled,
        encoding=encoding,
    )
    inputs = [*order.problem_files, *filter(None, [students])]
    named = "" if form in (WorksheetFormat.table, WorksheetFormat.json) else form.value
    to = Destination.of(out, named, key, force, inputs, for_a_roster=students is not None)
    if sheet and not students:
        raise InputError("this names a sheet of the roster's workbook. Add --students.", "--sheet")
    if variants and to.form != "xml":
        raise InputError("this is for a Moodle file, as in --out quiz.xml.", "--variants")
    if seed is None and (students or to.form == "txt"):
        order = order.with_a_lasting_seed()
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
