"""Every command by name. Each is built only when it is wanted, since that imports its kind."""

from collections.abc import Callable
from importlib import import_module
from itertools import groupby
from typing import Any

import typer
from typer.core import TyperCommand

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
