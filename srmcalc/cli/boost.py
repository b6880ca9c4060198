from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from srmcalc import limits
from srmcalc.cli import options, output
from srmcalc.cli.options import WorkingFormat, number
from srmcalc.errors import InputError, located

if TYPE_CHECKING:
    from srmcalc.boosting.data import Dataset
    from srmcalc.losses.record import Loss
    from srmcalc.problems.fields import Fields

_METHODS = "plain, friedman, sklearn, gbm, xgboost or lightgbm."


def boost(
    path: Annotated[Path | None, Argument(metavar="[FILE]", help="A CSV with a header.")] = None,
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
    loss: Annotated[str, options.LOSS] = "squared",
    delta: options.Delta = None,
    tau: options.Tau = None,
    power: options.Power = None,
    method: Annotated[str | None, Option(metavar="NAME", help=_METHODS)] = None,
    rounds: Annotated[str, number("How many trees.")] = "3",
    rate: Annotated[str, number("The shrinkage, in (0, 1].")] = "0.1",
    leaves: Annotated[str | None, number("Leaves a tree; 2 by default.")] = None,
    splits: Annotated[str | None, number("Or splits a tree: ISLR's d.")] = None,
    depth: Annotated[str | None, number("Or levels a tree.")] = None,
    min_leaf: Annotated[str, number("The fewest rows in a leaf.")] = "1",
    init: Annotated[str | None, number("The starting score.")] = None,
    l2: Annotated[str | None, number("The penalty of xgboost and lightgbm.", "--l2")] = None,
    predict: Annotated[Path | None, Option(metavar="FILE", help="A CSV of rows to score.")] = None,
    steps: Annotated[
        bool | None, Option("--steps/--summary", help="Each round's rows; by default if short.")
    ] = None,
    compare: Annotated[bool, Option("--compare", help="Put the methods side by side.")] = False,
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
    from srmcalc.problems.datasets import new_rows_from_file
    from srmcalc.problems.fields import Fields
    from srmcalc.problems.plans import plans_to_compare, read_plan
    from srmcalc.problems.rounds import is_short
    from srmcalc.views.boosting import boosting_working
    from srmcalc.views.json.boosting import boosting_json, comparison_json
    from srmcalc.views.libraries import comparison

    fields = Fields.from_options(
        **{"x": x, "y": y, "target": target, "features": features, "text": text},
        **{"positive": positive, "loss": loss, "delta": delta, "tau": tau, "power": power},
        **{"method": method, "rounds": rounds, "rate": rate, "init": init, "l2": l2},
        **{"leaves": leaves, "splits": splits, "depth": depth, "min_leaf": min_leaf},
    )
    chosen_loss = fields.loss()
    data = _training_data(path, fields, chosen_loss)
    new_rows = new_rows_from_file(predict, data) if predict else None
    plans = (
        plans_to_compare(fields, chosen_loss, data)
        if compare
        else [read_plan(fields, chosen_loss, data)]
    )
    if steps and len(data) * plans[0].rounds * len(plans) > limits.STEP_CELLS:
        message = f"rows times rounds is over the limit of {limits.STEP_CELLS:,}. Use --summary."
        raise InputError(message, "--steps")
    progress = partial(output.with_progress, total=plans[0].rounds, description="Boosting")
    runs = [
        loop.boost(plan, is_short(plan) if steps is None else steps, progress) for plan in plans
    ]
    run = runs[0]
    if compare:
        output.emit(
            form,
            lambda: comparison(runs, new_rows, digits),
            lambda: comparison_json(runs, new_rows),
        )
    else:
        output.emit(
            form,
            lambda: boosting_working(run, new_rows, digits),
            lambda: boosting_json(run, new_rows),
        )
    if plot or plot_file:
        from srmcalc.views.charts import boosting_charts

        output.plot(boosting_charts(run), form, plot, plot_file)


def _training_data(path: Path | None, fields: "Fields", loss: "Loss") -> "Dataset":
    from srmcalc.problems.datasets import dataset, sheet_from_file, sheet_from_lists
    from srmcalc.problems.fields import known_name

    if bool(path) == ("x" in fields or "y" in fields):
        raise InputError('give either a CSV file, or lists such as --x "1, 2, 3" --y "5, 6, 9".')
    sheet = (
        sheet_from_file(path) if path else sheet_from_lists({"x": fields["x"], "y": fields["y"]})
    )
    target = known_name(fields.text("target", list(sheet)[-1]), sheet, "column", "--target")
    with located(str(path)):
        return dataset(sheet, target, loss, fields)
