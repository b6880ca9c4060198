from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from srmcalc.cli import options, output
from srmcalc.cli.options import WorkingFormat, number
from srmcalc.files.saving import check_destination, save

_METHODS = "plain, friedman, sklearn, gbm, xgboost or lightgbm."


def boost(
    path: Annotated[Path | None, Argument(metavar="[FILE]", help="A CSV or .xlsx table.")] = None,
    x: Annotated[list[str] | None, Option("--x", metavar="LIST", help="A feature, inline.")] = None,
    y: Annotated[list[str] | None, Option("--y", metavar="LIST", help="Its responses.")] = None,
    column: Annotated[
        list[str] | None, Option(metavar="NAME=LIST", help="A named feature, inline. Repeats.")
    ] = None,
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
    rounds: Annotated[str | None, number("How many trees; 3 by default.")] = None,
    tree: Annotated[
        list[str] | None,
        Option(metavar="TEXT", help="A given tree: if x < 5 then 1 else 2. Repeats."),
    ] = None,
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
    record: Annotated[
        list[str] | None, Option(metavar="PAIRS", help="A row to score: age=44, zone=B. Repeats.")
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
      srmcalc boost --rate 0.5 --tree "if age < 50 then 10 else 30" --record "age=44"
      srmcalc boost data.csv --loss logistic01 --method friedman
      srmcalc boost problems/data/sinc.csv --rate 1 --rounds 200 --plot
    """
    from srmcalc.files.fields import Fields
    from srmcalc.kinds.boosting.command import Job

    fields = Fields.from_options(
        **{"x": x, "y": y, "column": column, "target": target, "features": features, "text": text},
        **{"drop_missing": drop_missing, "decimal": decimal, "encoding": encoding},
        **{"positive": positive, "loss": loss, "delta": delta, "tau": tau, "power": power},
        **{"method": method, "rounds": rounds, "rate": rate, "init": init, "l2": l2},
        **{"leaves": leaves, "splits": splits, "depth": depth, "min_leaf": min_leaf},
        **{"library_version": library_version, "tree": tree, "record": record},
    )
    inputs = list(filter(None, [path, predict]))
    output.check_plot_file(plot_file, inputs)
    job = Job.read(fields, path, predict, compare, steps)
    output.warn(job.plan.notices)
    if script:
        check_destination(script, "--script", [job.library.script_ending], inputs)
    result = job.done(partial(output.with_progress, total=job.plan.rounds, description="Boosting"))
    charts = result.charts() if plot or plot_file else []
    output.emit(form, lambda: result.document(digits), result.as_json)
    if script:
        save({script: "\n".join([*job.library.script(job.plan).lines, ""]).encode()})
    output.plot(charts, form, plot, plot_file)
