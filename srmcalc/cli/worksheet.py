from pathlib import Path
from typing import Annotated

from typer import Option

from srmcalc.cli import options, output
from srmcalc.cli.options import Format
from srmcalc.errors import InputError
from srmcalc.views.document import Verbatim, literal

_PAGES, _PROBLEM_FILES = (".html", ".htm"), (".yaml", ".yml")


def worksheet(
    out: Annotated[Path, Option(metavar="FILE", help="A .yaml to fill in, or a .html to print.")],
    key: Annotated[Path | None, Option(metavar="FILE", help="A .html key, with workings.")] = None,
    force: Annotated[bool, Option("--force", help="Overwrite files that exist.")] = False,
    seed: options.Seed = None,
    count: options.Count = 10,
    topics: options.Topics = None,
    level: options.Level = None,
    srm: options.Srm = False,
    choices: options.Choices = False,
    exam: Annotated[bool, Option("--exam", help="The same as --choices.")] = False,
    sources: options.Sources = None,
    form: Annotated[Format, options.FORMAT] = Format.table,
) -> None:
    """Write a quiz's questions to a file, for a class.

    \b
    Examples:
      srmcalc worksheet --seed 7 --topic boosting --out set.yaml
      srmcalc worksheet --seed 7 --out sheet.html --key key.html
    """
    from srmcalc.practice.paper import Order, questions
    from srmcalc.views.worksheet import key_page, worksheet_page, worksheet_yaml

    _check_destination(out, "--out", _PAGES + _PROBLEM_FILES, force)
    if key:
        _check_destination(key, "--key", _PAGES, force)
        if key.resolve() == out.resolve():
            raise InputError("the key needs a file of its own.", "--key")
    order = Order.of(seed, count, topics, level, srm, choices, exam, sources)
    paper, command = list(questions(order)[1]), order.command("worksheet")
    title = "Boosting worksheet"
    write = worksheet_page if out.suffix.lower() in _PAGES else worksheet_yaml
    texts = {out: write(title, paper)} | ({key: key_page(title, paper, command)} if key else {})
    for path, text in texts.items():
        with path.open("w" if force else "x", encoding="utf-8") as file:
            file.write(text)
    names = list(map(str, texts))
    output.emit(
        form,
        lambda: [
            literal(f"Wrote {' and '.join(names)}. For the same questions:"),
            Verbatim([command]),
        ],
        lambda: {"files": names, "replay": command},
    )


def _check_destination(path: Path, option: str, suffixes: tuple[str, ...], force: bool) -> None:
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path} must end in {' or '.join(suffixes[::2])}.", option)
    if not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent}. Create it first.", option)
    if path.exists() and not force:
        raise InputError(f"{path} exists. Choose another name, or add --force.", option)
