"""The commands for practising, other than the calculators."""

from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from srmcalc.caller import warn
from srmcalc.cli import options, output
from srmcalc.cli.options import Format, TextFormat, WorkingFormat
from srmcalc.errors import InputError, counted, suggestion
from srmcalc.files import saving
from srmcalc.option_help import Group
from srmcalc.working.document import Document, Heading, Page, Verbatim


def calc(
    digits: options.Digits = 4, form: Annotated[Format, options.FORMAT] = Format.table
) -> None:
    """Open a calculator: change a number, and look again.

    It also reads lines from a pipe. With --format json it writes a line of JSON for each.

    \b
    Examples of lines:
      loss=logistic01 y=1 F=log 3
      y=0
      1/(1 + e^-log 3)
      impurity 30, 10 | 10, 30
    """
    from srmcalc.cli.calc import Calculator

    if not Calculator(digits, form).run():
        raise Exit(2)


def losses(form: Annotated[Format, options.FORMAT] = Format.table) -> None:
    """List the losses and their pseudo-residuals."""
    from srmcalc.losses.wording import loss_list, losses_json

    output.emit(form, loss_list, losses_json)


_Printout = Annotated[
    Path | None, Option(metavar="FILE", help="A .html or .tex file to print it from.")
]


def formulas(
    srm: Annotated[bool, options.flag("--srm", "Only what is in the SRM reading.")] = False,
    out: _Printout = None,
    force: options.Force = False,
    form: Annotated[TextFormat, options.FORMAT] = TextFormat.table,
) -> None:
    """Show the formula sheet, or write it for printing."""
    from srmcalc.course.lessons import formula_sheet

    _show_or_write([Heading("Formula sheet"), *formula_sheet(srm)], out, force, form)


def learn(
    topic: Annotated[
        str | None, Argument(metavar="[TOPIC]", help="Any topic of the quiz.", show_default=False)
    ] = None,
    out: _Printout = None,
    force: options.Force = False,
    form: Annotated[TextFormat, options.FORMAT] = TextFormat.table,
) -> None:
    """Read a short lesson, or list the lessons in order.

    \b
    Examples:
      srmcalc learn
      srmcalc learn boosting
      srmcalc learn logistic01 --out lesson.html
    """
    from srmcalc.course.lessons import lessons
    from srmcalc.practice.order import read_topic
    from srmcalc.views.lessons import lesson_list, whole_lesson

    lesson = topic and lessons()[read_topic(topic, lessons())]
    _show_or_write(whole_lesson(lesson) if lesson else lesson_list(), out, force, form)


def _show_or_write(document: Document, out: Path | None, force: bool, form: TextFormat) -> None:
    """Show a document, or write it as a page to print, with its first heading as the title."""
    if not out:
        output.emit(form, lambda: document, dict)
        return
    from srmcalc.views.html import html_pages
    from srmcalc.views.latex import latex_pages

    heading, *body = document
    assert isinstance(heading, Heading)
    write = latex_pages if out.suffix.lower() == ".tex" else html_pages
    saving.check_destination(out, "--out", [".html", ".tex"], [])
    saving.check_unused([] if force else [out], "--out")
    saving.save({out: write([Page(heading.text, body, [])]).encode()})
    output.emit(TextFormat.table, lambda: [f"Wrote {out}."], dict)


def quiz(
    seed: options.Seed = None,
    count: Annotated[int, options.COUNT] = 10,
    topics: options.Topics = None,
    level: options.Level = None,
    srm: options.Srm = False,
    choices: options.Choices = False,
    exam: Annotated[
        bool, Option("--exam", help="Options, 6 minutes a question, and marks at the end.")
    ] = False,
    guided: Annotated[
        bool, Option("--guided", help="Ask for the working a step at a time.")
    ] = False,
    missed: Annotated[
        bool, Option("--missed", help="What you got wrong, with fresh numbers.")
    ] = False,
    bundled: options.Bundled = False,
    sources: options.Sources = None,
    encoding: options.Encoding = None,
    seen: options.Seen = None,
    form: Annotated[Format, options.FORMAT] = Format.table,
) -> None:
    """Practise on fresh questions, weakest topics first.

    \b
    Examples:
      srmcalc quiz
      srmcalc quiz --srm --exam
      srmcalc quiz --guided --topic trees
      srmcalc quiz --seed 7 --count 5 --topic logistic01 --choices
    """
    from srmcalc.practice.order import Order
    from srmcalc.views.sittings import sit

    if exam and guided:
        raise InputError("an exam gives no guidance. Leave out --exam or --guided.")
    if missed and (bundled or sources):
        raise InputError("--missed takes its questions from your progress. Leave out the files.")
    flags = {"srm": srm, "choices": choices, "exam": exam, "guided": guided, "bundled": bundled}
    order = Order.of(seed, count, topics, sources, seen, level=level, encoding=encoding, **flags)
    warn(order.problem_set.notices)
    sit(order, is_revision=missed, follows_history=seed is None, as_json=form == Format.json)


def page(
    out: Annotated[Path, Option(metavar="FILE", help="The .html file to write.")] = Path(
        "practice.html"
    ),
    count: Annotated[int | None, options.COUNT] = None,
    srm: options.Srm = False,
    topics: options.Topics = None,
    seed: options.Seed = None,
    level: options.Level = None,
    choices: Annotated[bool, Option("--choices", hidden=True)] = False,
    exam: Annotated[
        bool, options.flag("--exam", "The exam's mix and options.", Group.QUESTIONS)
    ] = False,
    bundled: options.Bundled = False,
    sources: options.Sources = None,
    encoding: options.Encoding = None,
    force: options.Force = False,
    form: Annotated[Format, options.FORMAT] = Format.table,
) -> None:
    """Write a short course as one file, for any browser.

    It has lessons, explorers and 450 questions, unless --count is given, and needs no network.

    \b
    Examples:
      srmcalc page --srm
      srmcalc page --from set.yaml --out week3.html
    """
    from srmcalc.practice.bank import bank_of
    from srmcalc.practice.order import Order
    from srmcalc.views.practice_page import practice_page

    flags = {"srm": srm, "exam": exam, "bundled": bundled}
    order = Order.of(seed, count, topics, sources, None, level=level, encoding=encoding, **flags)
    saving.check_destination(out, "--out", [".html", ".htm"], order.problem_files)
    saving.check_unused([] if force else [out], "--out")
    title = order.problem_set.title or ("Exam SRM: decision trees" if srm else "Trees and boosting")
    with closing(bank_of(order)) as cards:  # So that Ctrl+C also ends its progress bar.
        text, size = practice_page(title, cards, order.srm)
    saving.save({out: text.encode(errors="replace")})
    news = f"Wrote {counted(size, 'question')} in {out}, with their answers."
    replay = order.command("page")
    output.emit(
        form,
        lambda: [f"{news} For the same questions:", Verbatim([replay])],
        lambda: {"files": [str(out)], "questions": size, "replay": replay},
    )


def progress(
    misses: Annotated[
        int, Option(min=0, metavar="N", help="How many recent misses to show, with their workings.")
    ] = 3,
    form: Annotated[Format, options.FORMAT] = Format.table,
) -> None:
    """Show recent misses, each topic's level and trend, and what is due."""
    from srmcalc.practice.revision import under_their_topics
    from srmcalc.practice.store import Store
    from srmcalc.views.progress import progress_json, progress_report

    shown = under_their_topics(Store.of_user().history()), date.today(), misses
    output.emit(form, lambda: progress_report(*shown), lambda: progress_json(*shown))


def solve(
    path: Annotated[Path, Argument(metavar="FILE", help="A problem file, or a folder of them.")],
    wanted: Annotated[str | None, Option("--id", metavar="ID", help="Only this problem.")] = None,
    encoding: options.Encoding = None,
    digits: options.Digits = 4,
    form: Annotated[WorkingFormat, options.FORMAT] = WorkingFormat.table,
) -> None:
    """Show the working of the problems in a file.

    \b
    Example:
      srmcalc solve problems/logistic01.yaml --id first-lapse
    """
    from srmcalc.problems.sets import read_problems
    from srmcalc.views.problems import problem_json, solution

    found = read_problems([path], encoding=encoding)
    warn(found.notices)
    output.report(found.errors)
    problems = [p for p in found.problems if wanted is None or p.id.casefold() == wanted.casefold()]
    if problems:
        output.emit(
            form,
            lambda: [block for problem in problems for block in solution(problem, digits)],
            lambda: {"problems": list(map(problem_json, problems))},
        )
    if found.errors:
        raise Exit(2)
    if not problems:
        nearest = suggestion(wanted or "", (problem.id for problem in found.problems))
        raise InputError(f"{path} has no problem {wanted}. {nearest}", "--id")
