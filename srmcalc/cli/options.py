"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from srmcalc import limits
from srmcalc.option_help import ENCODING_HELP, SHEET_HELP, Group


class Format(StrEnum):
    table = "table"
    json = "json"


class WorkingFormat(StrEnum):
    table = "table"
    json = "json"
    markdown = "markdown"
    html = "html"
    latex = "latex"


class TextFormat(StrEnum):
    table = "table"
    markdown = "markdown"
    latex = "latex"


def option(
    shape: str | None, description: str, group: Group = Group.MAIN, *names: str, **more: Any
) -> Any:
    """An option whose value is called `shape` in the help, where it is listed under `group`."""
    return Option(*names, metavar=shape, help=description, rich_help_panel=group, **more)


def flag(name: str, description: str, group: Group = Group.MAIN) -> Any:
    return option(None, description, group, name)


_WHICH = Group.QUESTIONS
_TOPICS = (
    "growing, predicting, impurity, pruning, bagging, forests, or trees for all six; boosting, "
    "binomialboost, concepts, adaboost, derivations or a loss. Repeats."
)

FORMAT = option(None, "How to write the results.", Group.OUTPUT, "--format", case_sensitive=False)
COUNT = option("N", "How many questions.", min=1, max=limits.QUESTIONS)

Digits = Annotated[
    int, option("N", "Decimal places to show.", Group.OUTPUT, min=0, max=limits.DISPLAY_DIGITS)
]
Force = Annotated[bool, flag("--force", "Overwrite files that exist.", Group.OUTPUT)]
Encoding = Annotated[str | None, option("NAME", ENCODING_HELP, Group.FILES)]
Sheet = Annotated[str | None, option("NAME", SHEET_HELP, Group.FILES)]
Srm = Annotated[bool, flag("--srm", "The SRM reading, in the exam's manner.")]
Topics = Annotated[list[str] | None, option("TOPIC", _TOPICS, Group.MAIN, "--topic")]
Seed = Annotated[int | None, option("N", "The same seed, the same questions.", _WHICH, min=0)]
Level = Annotated[int | None, option("N", "1 is easy and 3 is hard.", _WHICH, min=1, max=3)]
Choices = Annotated[bool, flag("--choices", "Give options A to E.", _WHICH)]
Sources = Annotated[
    list[Path] | None, option("PATH", "Take them from problem files.", _WHICH, "--from")
]
Bundled = Annotated[bool, flag("--bundled", "Take the written problems that ship with it.", _WHICH)]
Seen = Annotated[str | None, option("CODE", "In a replay: the statements that were seen.", _WHICH)]
