from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from srmcalc import limits
from srmcalc.cli import options, output
from srmcalc.cli.options import WorkingFormat, number
from srmcalc.errors import InputError

if TYPE_CHECKING:
    from srmcalc.data.dataset import Dataset
    from srmcalc.files.fields import Fields
    from srmcalc.losses.record import Loss

_METHODS = "plain, friedman, sklearn, gbm, xgboost or lightgbm."


def boost(
    path: Annotated[Path | None, Argument(metavar="[FILE]", help="A CSV or .xlsx table.")] = None,
    x: Annotated[list[str] | None, Option("--x", metavar="LIST", help="A feature, inline.")] = None,
    y: Annotated[list[str] | None, Option("--y", metavar="LIST", help="Its responses.")] = None,
    target: Annotated[str | None, Option(metavar="COLUMN", help="By default the last.")] = None,
    features: Annotated[
        list[str] | None, Option(metavar="COLUMNS", help="By default all the others.")
    ] = None,
    text: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Take this column as levels.")
    ] = None,
    positive: Annotated[str | None, Option(metavar="LABEL", help="The positive class.")] = None,
    drop_missing: Annotated[
        bool, Option("--drop-missing", help="Leave out rows with a missing value.")
    ] = False,
    decimal: Annotated[
        str | None, Option(metavar="MARK", help="The file's decimal mark, . or , if it is unclear.")
    ] = None,
    encoding: options.Encoding = None,
    loss: Annotated[str, options.LOSS] = "squared",
    delta: options.Delta = None,
    tau: options.Tau = None,
    power: options.Power = None,
    method: Annotated[str | None, Option(metavar="NAME", help=_METHODS)] = None,
    library_version: Annotated[
        str | None, Option(metavar="VERSION", help="Follow this release; by default the newest.")
    ] = None,
    rounds: Annotated[str, number("How many trees.")] = "3",
    rate: Annotated[str, number("The shrinkage, in (0, 1].")] = "0.1",
    leaves: Annotated[str | None, number("Leaves a tree; 2 by default.")] = None,
    splits: Annotated[str | None, number("Or splits a tree: ISLR's d.")] = None,
    depth: Annotated[str | None, number("Or levels a tree.")] = None,
    min_leaf: Annotated[str, number("The fewest rows in a leaf.")] = "1",
    init: Annotated[str | None, number("The starting score.")] = None,
    l2: Annotated[str | None, number("The penalty of xgboost and lightgbm.", "--l2")] = None,
    predict: Annotated[
        Path | None, Option(metavar="FILE", help="A table of rows to score.")
    ] = None,
    steps: Annotated[
        bool | None, Option("--steps/--summary", help="Each round's rows; by default if short.")
    ] = None,
    compare: Annotated[bool, Option("--compare", help="Put the methods side by side.")] = False,
    script: Annotated[
        Path | None, Option(metavar="FILE", help="Write a library's script, as .py or .R.")
    ] = None,
    digits: options.Digits = 4,
    form: Annotated[WorkingFormat, options.FORMAT] = WorkingFormat.table,
    plot: options.Plot = False,
    plot_file: options.PlotFile = None,
) -> None:
    """Work through rounds of gradient tree boosting.

    \b
    Examples:
      srmcalc boost --x "1, 2, 3, 4" --y "5, 6, 9, 10" --rounds 2
      srmcalc boost data.csv --loss logistic01 --method friedman
      srmcalc boost problems/data/sinc.csv --rate 1 --rounds 200 --plot
    """
    from srmcalc.boosting import loop
    from srmcalc.boosting.libraries.comparison import compared
    from srmcalc.files.fields import Fields
    from srmcalc.files.saving import check_destination, save
    from srmcalc.problems.plans import plans_to_compare, read_plan
    from srmcalc.problems.rounds import is_short
    from srmcalc.views.boosting import boosting_working
    from srmcalc.views.charts import boosting_charts
    from srmcalc.views.json.boosting import boosting_json, comparison_json
    from srmcalc.views.libraries import side_by_side

    fields = Fields.from_options(
        **{"x": x, "y": y, "target": target, "features": features, "text": text},
        **{"drop_missing": drop_missing, "decimal": decimal, "encoding": encoding},
        **{"positive": positive, "loss": loss, "delta": delta, "tau": tau, "power": power},
        **{"method": method, "rounds": rounds, "rate": rate, "init": init, "l2": l2},
        **{"leaves": leaves, "splits": splits, "depth": depth, "min_leaf": min_leaf},
        library_version=library_version,
    )
    inputs = list(filter(None, [path, predict]))
    output.check_plot_file(plot_file, inputs)
    chosen_loss, data, new_rows = _read_data(path, predict, fields)
    output.warn([*data.notices, *(new_rows.notices if new_rows else ())])
    if compare:
        plans = plans_to_compare(fields, chosen_loss, data)
    else:
        plans = [read_plan(fields, chosen_loss, data)]
    plan, library = plans[0], plans[0].method.library
    if script:
        if not library:
            raise InputError("a script needs one library. Name it in --method.", "--script")
        check_destination(script, "--script", [library.script_ending], inputs)
    if steps and len(data) * plan.rounds * len(plans) > limits.STEP_CELLS:
        message = f"rows times rounds is over the limit of {limits.STEP_CELLS:,}. Use --summary."
        raise InputError(message, "--steps")
    progress = partial(output.with_progress, total=plan.rounds, description="Boosting")
    keep_steps = is_short(plan) if steps is None else steps
    run = loop.boost(plan, keep_steps, progress)
    if compare:
        comparison = compared(run, plans[1:], keep_steps, progress)
        output.emit(
            form,
            lambda: side_by_side(comparison, new_rows, digits),
            lambda: comparison_json(comparison, new_rows),
        )
    else:
        output.emit(
            form,
            lambda: boosting_working(run, new_rows, digits),
            lambda: boosting_json(run, new_rows),
        )
    if script and library:
        save({script: "\n".join([*library.script(plan, new_rows).lines, ""]).encode()})
    if plot or plot_file:
        output.plot(boosting_charts(run), form, plot, plot_file)


def _read_data(
    path: Path | None, predict: Path | None, fields: "Fields"
) -> "tuple[Loss, Dataset, Dataset | None]":
    from srmcalc.data.selection import dataset, new_rows
    from srmcalc.data.sheets import sheet_from_file, sheet_from_lists, sheet_with_columns
    from srmcalc.files.fields import known_name
    from srmcalc.losses.lookup import read_loss

    loss = read_loss(fields)
    if bool(path) == ("x" in fields or "y" in fields):
        raise InputError('give either a data file, or lists such as --x "1, 2, 3" --y "5, 6, 9".')
    if path:
        sheet = sheet_from_file(path, fields)
    else:
        sheet = sheet_from_lists({"x": fields["x"], "y": fields["y"]})
    target = fields.text("target", list(sheet.columns)[-1])
    data = dataset(sheet, known_name(target, sheet.columns, "column", "--target"), loss, fields)
    if not predict:
        return loss, data, None
    return loss, data, new_rows(sheet_with_columns(predict, data.features, fields), data, fields)
