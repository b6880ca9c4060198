"""The program, its help, and how any command ends on bad input."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from srmcalc import __version__
from srmcalc.caller import called_by
from srmcalc.cli import output
from srmcalc.cli.commands import BY_HEADING, KIND_OF, command_of, function_named
from srmcalc.errors import InputError
from srmcalc.kinds.registry import KINDS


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
