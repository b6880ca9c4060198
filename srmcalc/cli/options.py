"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from srmcalc import limits


class Format(StrEnum):
    table = "table"
    json = "json"


class WorkingFormat(StrEnum):
    table = "table"
    json = "json"
    markdown = "markdown"


def _loss_names(incomplete: str) -> list[str]:
    from srmcalc.losses.catalogue import by_name

    return [name for name in by_name() if name.startswith(incomplete)]


def number(description: str, *names: str) -> object:
    """Numbers arrive as text, so that srmcalc's own reader keeps them exact."""
    return Option(*names, metavar="NUMBER", help=description)


FORMAT = Option("--format", case_sensitive=False, help="How to write the results.")
LOSS = Option(
    "--loss",
    metavar="LOSS",
    autocompletion=_loss_names,
    help="A name from `srmcalc losses`, or a formula in y and F.",
)
Delta = Annotated[str | None, number("Huber loss: where it turns linear.")]
Tau = Annotated[str | None, number("Quantile loss: the level, in (0, 1).")]
Power = Annotated[str | None, number("Tweedie loss: the power, in (1, 2).")]
Base = Annotated[str | None, number("The base of entropy's logs; e by default.")]
Digits = Annotated[
    int, Option(min=0, max=limits.DISPLAY_DIGITS, metavar="N", help="Decimal places to show.")
]
Plot = Annotated[bool, Option("--plot", help="Draw in the terminal.")]
PlotFile = Annotated[Path | None, Option(metavar="FILE", help="Draw to a .png or .svg file.")]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="For a file that is not UTF-8, such as mac-roman.")
]
Sheet = Annotated[
    str | None,
    Option(metavar="NAME", help="A workbook's sheet; by default the first with a table."),
]

Seed = Annotated[int | None, Option(min=0, metavar="N", help="The same seed, the same questions.")]
COUNT = Option(min=1, max=limits.QUESTIONS, metavar="N", help="How many questions.")
Topics = Annotated[
    list[str] | None,
    Option(
        "--topic",
        metavar="TOPIC",
        help="A loss, boosting, trees, adaboost, derivations or concepts. Repeats.",
    ),
]
Level = Annotated[int | None, Option(min=1, max=3, metavar="N", help="1 is easy and 3 is hard.")]
Srm = Annotated[bool, Option("--srm", help="The SRM reading, in the exam's manner.")]
Choices = Annotated[bool, Option("--choices", help="Give options A to E.")]
Sources = Annotated[
    list[Path] | None, Option("--from", metavar="PATH", help="Take questions from problem files.")
]
Bundled = Annotated[bool, Option("--bundled", help="Take the written problems that ship with it.")]
Seen = Annotated[
    str | None, Option(metavar="CODE", help="In a replay: the statements that had been seen.")
]
Force = Annotated[bool, Option("--force", help="Overwrite files that exist.")]
