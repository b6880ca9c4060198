from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from srmcalc.cli import data_options as data
from srmcalc.cli import options, output
from srmcalc.cli.options import WorkingFormat, number
from srmcalc.files.saving import check_destination, check_unused, save

_METHODS = "plain, friedman, sklearn, gbm, xgboost or lightgbm."


def boost(
    path: data.DataFile = None,
    x: data.X = None,
    y: data.Y = None,
    column: data.Columns = None,
    target: data.Target = None,
    features: data.Features = None,
    text: data.Texts = None,
    positive: data.Positive = None,
    drop_missing: data.DropMissing = False,
    decimal: data.Decimal = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    weight: data.Weight = None,
    exposure: Annotated[
        str | None, Option(metavar="COLUMN", help="Fit the target per unit of this.")
    ] = None,
    loss: Annotated[str, options.LOSS] = "squared",
    delta: options.Delta = None,
    tau: options.Tau = None,
    power: options.Power = None,
    method: Annotated[str | None, Option(metavar="NAME", help=_METHODS)] = None,
    library_version: Annotated[
        str | None, Option(metavar="VERSION", help="Follow this release; by default the newest.")
    ] = None,
    rounds: data.Rounds = None,
    tree: data.Trees = None,
    rate: Annotated[str, number("The shrinkage, in (0, 1].")] = "0.1",
    leaves: Annotated[str | None, number("Leaves a tree; 2 by default.")] = None,
    splits: data.Splits = None,
    depth: data.Depth = None,
    min_leaf: data.MinLeaf = None,
    init: Annotated[
        str | None, number("The starting score, or mean for the best constant.")
    ] = None,
    l2: Annotated[str | None, number("The penalty of xgboost and lightgbm.", "--l2")] = None,
    predict: data.Predict = None,
    record: data.Records = None,
    test: data.Test = None,
    steps: data.Steps = None,
    compare: Annotated[bool, Option("--compare", help="Put the methods side by side.")] = False,
    script: Annotated[
        Path | None, Option(metavar="FILE", help="Write a library's script, as .py or .R.")
    ] = None,
    digits: options.Digits = 4,
    form: Annotated[WorkingFormat, options.FORMAT] = WorkingFormat.table,
    plot: options.Plot = False,
    plot_file: options.PlotFile = None,
    force: options.Force = False,
) -> None:
    """Work through rounds of gradient tree boosting.

    \b
    Examples:
      srmcalc boost --x "1, 2, 3, 4" --y "5, 6, 9, 10" --rounds 2
      srmcalc boost --rate 0.5 --tree "if age < 50 then 10 else 30" --record "age=44"
      srmcalc boost data.csv --loss logistic01 --method friedman
      srmcalc boost claims.csv --loss poisson --exposure years --test later.csv
      srmcalc boost problems/data/sinc.csv --rate 1 --rounds 200 --plot
    """
    fields, files = data.read(locals())
    from srmcalc.kinds.boosting.command import Job

    job = Job.read(fields, files, compare, steps)
    output.warn(job.plan.notices)
    if script:
        check_destination(script, "--script", [job.library.script_ending], filter(None, files))
        check_unused([] if force else [script], "--script")
    result = job.done(partial(output.with_progress, total=job.plan.rounds, description="Boosting"))
    charts = result.charts() if plot or plot_file else []
    output.emit(form, lambda: result.document(digits), result.as_json)
    if script:
        save({script: "\n".join([*job.library.script(job.plan).lines, ""]).encode()})
    output.plot(charts, form, plot, plot_file)
