from functools import partial
from typing import Annotated

from typer import Option

from srmcalc.cli import data_options as data
from srmcalc.cli import options, output
from srmcalc.cli.options import WorkingFormat


def adaboost(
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
    rounds: data.Rounds = None,
    tree: data.Trees = None,
    vote: Annotated[
        str | None, Option(metavar="NAME", help="half, the default; or full, as in ESL.")
    ] = None,
    alphas: Annotated[
        str | None, Option(metavar="LIST", help="The given stumps' votes, in place of data.")
    ] = None,
    predict: data.Predict = None,
    record: data.Records = None,
    test: data.Test = None,
    steps: data.Steps = None,
    digits: options.Digits = 4,
    form: Annotated[WorkingFormat, options.FORMAT] = WorkingFormat.table,
    plot: options.Plot = False,
    plot_file: options.PlotFile = None,
    force: options.Force = False,
) -> None:
    """Work through rounds of AdaBoost.

    \b
    Examples:
      srmcalc adaboost --x "1, 2, 3, 4, 5" --y "1, 1, -1, 1, -1" --rounds 3
      srmcalc adaboost --x "1, 2, 3, 4" --y "1, 1, -1, 1" --tree "if x < 2.5 then 1 else -1"
      srmcalc adaboost data.csv --rounds 50 --test later.csv --plot
    """
    fields, files = data.read(locals())
    from srmcalc.kinds.adaboost.charts import adaboost_charts
    from srmcalc.kinds.adaboost.command import in_full
    from srmcalc.kinds.adaboost.json import run_json
    from srmcalc.kinds.adaboost.plan import read_plan
    from srmcalc.kinds.adaboost.run import adaboost
    from srmcalc.kinds.adaboost.subject import AdaBoost
    from srmcalc.kinds.rounds import MOST_CELLS_KEPT, check_steps

    plan = read_plan(fields, files)
    output.warn(plan.rows.notices)
    cells = len(plan.data) * plan.rounds
    check_steps(steps, cells)
    keep_steps = bool(steps) or cells <= MOST_CELLS_KEPT
    run = adaboost(
        plan, keep_steps, partial(output.with_progress, total=plan.rounds, description="Boosting")
    )
    charts = adaboost_charts(run) if plot or plot_file else []
    with_steps = plan.is_short if steps is None else steps
    output.emit(
        form,
        lambda: in_full(run, with_steps, AdaBoost(run).styled(digits)),
        lambda: run_json(run, keep_steps and steps is not False),
    )
    output.plot(charts, form, plot, plot_file)
