"""A command for each kind of problem, made from the fields that the kind declares."""

from collections.abc import Callable
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import srmcalc
from srmcalc.cli import options, output
from srmcalc.cli.options import WorkingFormat
from srmcalc.errors import InputError
from srmcalc.files import saving
from srmcalc.files.fields import FILE, FLAG, Field, free_text
from srmcalc.kinds import registry
from srmcalc.option_help import Group
from srmcalc.working.document import illustrated

_QUESTION: list[Field] = [
    Field(
        "ask",
        free_text("NAME"),
        "Show only the steps to this quantity. Repeats.",
        Group.OUTPUT,
        True,
    ),
    Field("row", free_text("NUMBER"), "With --ask: only this row, or leaf.", Group.OUTPUT),
]
_DRAWING: list[Field] = [
    Field("plot", FLAG, "Add pictures to the working.", Group.OUTPUT),
    Field("plot_file", FILE, "Draw to a .png or .svg file.", Group.OUTPUT),
    Field(
        "panel", free_text("NAME"), "Draw only this, such as residual, fit or error.", Group.OUTPUT
    ),
    Field("force", FLAG, "Overwrite files that exist.", Group.OUTPUT),
]
_SCRIPT = Field("script", FILE, "Write a library's script, as .py or .R.", Group.OUTPUT)


def calculator(name: str) -> Callable[..., None]:
    listing, kind = registry.KINDS[name], registry.kind_named(name)

    def command(**given: Any) -> None:
        _calculate(name, **given)

    fields = [*(field for field in kind.fields if field.help), *_QUESTION]
    fields += _DRAWING if kind.has_pictures else []
    fields += [_SCRIPT] if kind.has_a_script else []
    parameters = [
        *map(_parameter, fields),
        _keyword("digits", options.Digits, 4),
        _keyword("form", Annotated[WorkingFormat, options.FORMAT], WorkingFormat.table),
    ]
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    examples = (f"  srmcalc {listing.command} {one}" for one in kind.examples)
    command.__doc__ = "\n".join([listing.summary, "", "\b", "Examples:", *examples])
    return command


def _calculate(
    kind: str,
    digits: int,
    form: WorkingFormat,
    plot: bool | None = None,
    plot_file: Path | None = None,
    panel: str | None = None,
    script: Path | None = None,
    force: bool | None = None,
    **fields: Any,
) -> None:
    inputs = [value for value in fields.values() if isinstance(value, Path)]
    output.check_plot_file(plot_file, bool(force), inputs)
    if fields["row"] and not fields["ask"]:
        raise InputError("this picks one value of what --ask names. Add --ask.", "--row")
    # An option that may repeat, and is given once, holds a whole list and not its first item.
    once = {name: one[0] for name, one in fields.items() if isinstance(one, list) and len(one) == 1}
    problem = srmcalc.solve(kind=kind, **(fields | once))
    files = {script: _script(problem, script, bool(force), inputs)} if script else {}
    if panel and not (plot or plot_file):
        raise InputError("this picks a panel of a plot. Add --plot-file or --plot.", "--panel")
    pictures = problem.subject.panels(panel) if plot or plot_file else []
    files |= {plot_file: output.picture_file(pictures, plot_file)} if plot_file else {}
    shown, drawn = problem.solution if fields["ask"] else problem.working, pictures if plot else []
    output.emit(form, lambda: illustrated(shown(digits).document, drawn), problem.as_json)
    saving.save(files)
    if drawn and form is WorkingFormat.json:
        output.draw_beside_json(drawn)


def _script(problem: "srmcalc.SolvedProblem", path: Path, force: bool, inputs: list[Path]) -> bytes:
    if not problem.subject.script:
        message = "a script needs trees fitted by one library. Name it in --method."
        raise InputError(message, "--script")
    text, ending = problem.subject.script()
    saving.check_destination(path, "--script", [ending], inputs)
    saving.check_unused([] if force else [path], "--script")
    return text.encode()


def _parameter(field: Field) -> Parameter:
    """The command's parameter for a field. Numbers arrive as text, and so are read exactly."""
    kind: Any = {"": bool, "FILE": Path}.get(field.type.shape, str)
    kind = list[kind] if field.repeats else kind
    if field.typed_as == ():
        shape = f"{field.type.shape}..." if field.repeats else f"[{field.type.shape}]"
        argument = Argument(metavar=shape, help=field.help)
        return _keyword(field.name, Annotated[kind | None, argument], None)
    spellings = field.typed_as or dict.fromkeys(
        map(output.option, (field.name, field.name.lower()))
    )
    option = Option(
        *spellings,
        metavar=field.type.shape or None,
        help=f"{field.help} By default {field.default}." if field.default else field.help,
        rich_help_panel=field.group,
        autocompletion=loss_names if field.name == "loss" else None,
    )
    return _keyword(field.name, Annotated[kind | None, option], None)


def _keyword(name: str, annotation: Any, default: object) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def loss_names(incomplete: str = "") -> list[str]:
    from srmcalc.losses.catalogue import by_name
    from srmcalc.losses.multinomial import NAME

    return [name for name in (*by_name(), NAME) if name.startswith(incomplete)]
