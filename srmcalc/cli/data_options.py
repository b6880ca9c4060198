"""The options of the commands that fit trees to data."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from srmcalc.cli import output
from srmcalc.cli.options import number

if TYPE_CHECKING:
    from srmcalc.data.reading import Files
    from srmcalc.files.fields import Fields

DataFile = Annotated[Path | None, Argument(metavar="[FILE]", help="A CSV or .xlsx table.")]
X = Annotated[list[str] | None, Option("--x", metavar="LIST", help="A feature, inline.")]
Y = Annotated[list[str] | None, Option("--y", metavar="LIST", help="Its responses.")]
Columns = Annotated[
    list[str] | None, Option(metavar="NAME=LIST", help="A named feature, inline. Repeats.")
]
Target = Annotated[str | None, Option(metavar="COLUMN", help="By default the last.")]
Features = Annotated[list[str] | None, Option(metavar="COLUMNS", help="By default all the others.")]
Texts = Annotated[list[str] | None, Option(metavar="COLUMN", help="Take this column as levels.")]
Positive = Annotated[str | None, Option(metavar="LABEL", help="The positive class.")]
Weight = Annotated[str | None, Option(metavar="COLUMN", help="How much each row counts.")]
DropMissing = Annotated[bool, Option("--drop-missing", help="Leave out rows with a missing value.")]
Decimal = Annotated[
    str | None, Option(metavar="MARK", help="The file's decimal mark, . or , if it is unclear.")
]

Trees = Annotated[
    list[str] | None, Option(metavar="TEXT", help="A given tree: if x < 5 then 1 else 2. Repeats.")
]
Rounds = Annotated[str | None, number("How many trees; 3 by default.")]
Splits = Annotated[str | None, number("Or splits a tree: ISLR's d.")]
Depth = Annotated[str | None, number("Or levels a tree.")]
MinLeaf = Annotated[str | None, number("The fewest rows in a leaf; 1 by default.")]

Predict = Annotated[Path | None, Option(metavar="FILE", help="A table of rows to predict.")]
Records = Annotated[
    list[str] | None, Option(metavar="PAIRS", help="A row to predict: age=44, zone=B. Repeats.")
]
Test = Annotated[Path | None, Option(metavar="FILE", help="A table of rows to test on.")]
Steps = Annotated[
    bool | None, Option("--steps/--summary", help="The whole working; by default if it is short.")
]

_FILES = ("path", "predict", "test")
_OF_THE_OUTPUT = ("steps", "compare", "script", "digits", "form", "plot", "plot_file", "force")


def read(arguments: dict[str, Any]) -> "tuple[Fields, Files]":
    """A command's arguments: those that a problem file could hold too, and the files to read."""
    from srmcalc.data.reading import Files
    from srmcalc.files.fields import Fields

    files = Files(*map(arguments.get, _FILES))
    output.check_plot_file(arguments["plot_file"], arguments["force"], filter(None, files))
    keys = (key for key in arguments if key not in (*_FILES, *_OF_THE_OUTPUT))
    return Fields.from_options(**{key: arguments[key] for key in keys}), files
