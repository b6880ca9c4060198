from typing import Annotated

from typer import Option

from srmcalc.cli import options, output
from srmcalc.cli.options import WorkingFormat


def residual(
    loss: Annotated[str, options.LOSS],
    y: Annotated[list[str], Option("--y", metavar="LIST", help="The responses or labels.")],
    scores: Annotated[
        list[str] | None, Option("--F", "--f", metavar="LIST", help="The current scores.")
    ] = None,
    p: Annotated[
        list[str] | None, Option("--p", metavar="LIST", help="Probabilities, in place of --F.")
    ] = None,
    delta: options.Delta = None,
    tau: options.Tau = None,
    power: options.Power = None,
    digits: options.Digits = 4,
    form: Annotated[WorkingFormat, options.FORMAT] = WorkingFormat.table,
    plot: options.Plot = False,
    plot_file: options.PlotFile = None,
) -> None:
    """Work out a pseudo-residual, step by step.

    \b
    Examples:
      srmcalc residual --loss logistic01 --y 1 --F "log(3)"
      srmcalc residual --loss absolute --y "10, 7" --F "8, 9"
      srmcalc residual --loss logistic01 --y 0 --p 0.75
      srmcalc residual --loss "(y - F)^4" --y 3 --F 1 --plot
    """
    from srmcalc.files.fields import Fields
    from srmcalc.problems.observations import read_observations
    from srmcalc.views.json.residual import residual_json
    from srmcalc.views.residual import residual_working

    fields = Fields.from_options(loss=loss, y=y, F=scores, p=p, delta=delta, tau=tau, power=power)
    output.check_plot_file(plot_file)
    subject = read_observations(fields)
    rows, charts = subject.rows, []
    if plot or plot_file:
        from srmcalc.views.charts import loss_charts

        charts = loss_charts(rows)
    output.emit(
        form, lambda: residual_working(rows, digits, subject.given), lambda: residual_json(rows)
    )
    output.plot(charts, form, plot, plot_file)
