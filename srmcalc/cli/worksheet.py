from pathlib import Path
from typing import Annotated

from typer import Option

from srmcalc.cli import options, output
from srmcalc.cli.options import Format
from srmcalc.document import Document, Verbatim
from srmcalc.errors import InputError

_PAGES, _PROBLEM_FILES = (".html", ".htm"), (".yaml", ".yml")


def worksheet(
    out: Annotated[Path, Option(metavar="FILE", help="A .yaml to fill in, or a .html to print.")],
    key: Annotated[
        Path | None,
        Option(metavar="FILE", help="A .html key with workings, or a .yaml to mark by."),
    ] = None,
    force: Annotated[bool, Option("--force", help="Overwrite files that exist.")] = False,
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
    seen: options.Seen = None,
    form: Annotated[Format, options.FORMAT] = Format.table,
) -> None:
    """Write a quiz's questions to a file, for a class.

    There are ten, or with --from every problem, unless --count is given.

    \b
    Examples:
      srmcalc worksheet --seed 7 --topic boosting --out set.yaml
      srmcalc worksheet --seed 7 --out sheet.html --key key.html
    """
    from srmcalc.files.saving import check_destination, save
    from srmcalc.practice.order import Order
    from srmcalc.practice.paper import questions
    from srmcalc.views import worksheet as sheets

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
    output.warn(order.problem_set.notices)
    for option, path in {"--out": out, "--key": key}.items():
        if path:
            check_destination(path, option, _PROBLEM_FILES + _PAGES, order.problem_set.files)
            if path.exists() and not force:
                raise InputError(f"{path} exists. Choose another name, or add --force.", option)
    if key and key.resolve() == out.resolve():
        raise InputError("the key needs a file of its own.", "--key")
    problems = [question.problem for question in questions(order)[1]]
    command, title = order.command("worksheet"), "Boosting worksheet"
    if _is_a_page(out):
        texts = {out: sheets.worksheet_page(title, problems)}
    else:
        texts = {out: sheets.worksheet_yaml(title, problems)}
    if key and _is_a_page(key):
        texts[key] = sheets.key_page(title, problems, command)
    elif key:
        texts[key] = sheets.marking_yaml(title, problems)
    save({path: text.encode(errors="replace") for path, text in texts.items()})

    names = list(map(str, texts))
    report: Document = [f"Wrote {' and '.join(names)}. For the same questions:"]
    report.append(Verbatim([command]))
    if sources and (not key or _is_a_page(key)):
        report += sheets.marking_advice(problems, order.problem_set.problems)
    output.emit(form, lambda: report, lambda: {"files": names, "replay": command})


def _is_a_page(path: Path) -> bool:
    return path.suffix.lower() in _PAGES
