"""The program: its commands, each built only when it is wanted, its help and its errors."""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from itertools import groupby
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from srmcalc import __version__
from srmcalc.caller import called_by
from srmcalc.cli import output
from srmcalc.errors import InputError
from srmcalc.kinds.registry import KINDS
from srmcalc.option_help import Group

KIND_OF = {listing.command: name for name, listing in KINDS.items() if listing.command}
CALCULATORS = [*sorted(KIND_OF), "losses"]
BY_HEADING = {
    "For students: work it out": ["calc", *CALCULATORS],
    "For students: practise": ["learn", "quiz", "page", "progress", "formulas", "solve"],
    "For tutors": ["worksheet", "grade"],
}


def function_named(name: str) -> Callable[..., None]:
    if name in KIND_OF:
        return import_module("srmcalc.cli.calculators").calculator(KIND_OF[name])
    module = "for_tutors" if name in BY_HEADING["For tutors"] else "for_students"
    return getattr(import_module(f"srmcalc.cli.{module}"), name)


def command_of(name: str, function: Callable[..., None]) -> Any:
    alone = typer.Typer(add_completion=False, rich_markup_mode=None)
    settings = {"help_option_names": ["-h", "--help"]}
    alone.command(name, cls=_Command, context_settings=settings)(function)
    return typer.main.get_command(alone)


class _Command(TyperCommand):
    """A command whose plain help lists its options in groups, as only Typer's Rich help does."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        def group_of(parameter: Any) -> Group:
            is_the_help = parameter.name == "help"
            return parameter.rich_help_panel or (Group.OUTPUT if is_the_help else Group.MAIN)

        parameters = sorted(self.get_params(ctx), key=lambda one: list(Group).index(group_of(one)))
        for group, own in groupby(parameters, group_of):
            with formatter.section(group):
                formatter.write_dl(list(filter(None, (one.get_help_record(ctx) for one in own))))


class _Commands(TyperGroup):
    def __init__(self, **settings: Any):
        super().__init__(**settings)
        self.commands: Any = dict.fromkeys(name for names in BY_HEADING.values() for name in names)

    def get_command(self, ctx: Any, name: str) -> Any:
        if name not in self.commands:
            return None
        return command_of(name, _on_the_command_line(function_named(name)))

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for heading, names in BY_HEADING.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(9), self._summary(ctx, name)) for name in names])

    def _summary(self, ctx: Any, name: str) -> str:
        if name in KIND_OF:
            return KINDS[KIND_OF[name]].summary
        return self.get_command(ctx, name).get_short_help_str(80)


app = typer.Typer(
    cls=_Commands,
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


def _on_the_command_line(command: Callable[..., None]) -> Callable[..., None]:
    """Wrap a command so that errors name options, and bad input ends with exit status 2."""

    @wraps(command)
    def run(**options: Any) -> None:
        try:
            with called_by(output.CommandLine()), output.faults_as_errors():
                command(**options)
        except InputError as error:
            output.report([error])
            raise typer.Exit(2) from None

    return run
