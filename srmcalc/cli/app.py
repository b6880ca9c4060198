"""The commands, and how any of them ends on bad input."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from srmcalc import __version__
from srmcalc.cli import (
    adaboost,
    boost,
    grade,
    impurity,
    losses,
    output,
    progress,
    quiz,
    residual,
    solve,
    tree,
    worksheet,
)
from srmcalc.errors import InputError

_COMMANDS: dict[str, list[Callable[..., None]]] = {
    "For students: work it out": [
        residual.residual,
        boost.boost,
        tree.tree,
        impurity.impurity,
        adaboost.adaboost,
        losses.losses,
    ],
    "For students: practise": [quiz.quiz, progress.progress, solve.solve],
    "For tutors": [worksheet.worksheet, grade.grade],
}


class _GroupedCommands(TyperGroup):
    """Typer groups commands only in its Rich help."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for heading, functions in _COMMANDS.items():
            names = [function.__name__ for function in functions]
            with formatter.section(heading):
                formatter.write_dl(
                    [(name.ljust(9), self.commands[name].get_short_help_str(80)) for name in names]
                )


app = typer.Typer(
    cls=_GroupedCommands,
    no_args_is_help=True,
    rich_markup_mode=None,  # Rich's boxes cut option names short in a narrow terminal.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"srmcalc {__version__}")
        raise typer.Exit


@app.callback()
def srmcalc(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Gradient boosting by hand: exact, step by step, and marked.

    \b
    Start with:
      srmcalc residual --loss logistic01 --y 1 --F "log(3)"
    """


def _refusing_cleanly(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**options: Any) -> None:
        try:
            return command(**options)
        except BrokenPipeError:
            raise  # Typer ends quietly on it.
        except OSError as fault:
            error = InputError(f"{fault.strerror or fault}.", str(fault.filename or ""))
        except InputError as fault:
            error = fault
        output.report([error])
        raise typer.Exit(2)

    return run


for commands in _COMMANDS.values():
    for command in commands:
        app.command()(_refusing_cleanly(command))
