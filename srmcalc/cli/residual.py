from typing import Annotated

from typer import Option

from srmcalc.cli import options, output
from srmcalc.cli.options import WorkingFormat


def residual(
    loss: Annotated[str, options.LOSS],
    y: Annotated[
        list[str] | None, Option("--y", metavar="LIST", help="The responses or labels.")
    ] = None,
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
    force: options.Force = False,
) -> None:
    """Work out a pseudo-residual, step by step.

    With no numbers, derive its formula.

    \b
    Examples:
      srmcalc residual --loss logistic01 --y 1 --F "log(3)"
      srmcalc residual --loss absolute --y "10, 7" --F "8, 9"
      srmcalc residual --loss logistic01 --y 0 --p 0.75
      srmcalc residual --loss "(y - F)^4" --y 3 --F 1 --plot
      srmcalc residual --loss "log(cosh(y - y_hat))"
    """
    from srmcalc.files.fields import Fields
    from srmcalc.kinds.residual.reading import read_residuals
    from srmcalc.kinds.residual.solution import derivation
    from srmcalc.losses.lookup import read_loss
    from srmcalc.losses.wording import derivation_json

    fields = Fields.from_options(loss=loss, y=y, F=scores, p=p, delta=delta, tau=tau, power=power)
    output.check_plot_file(plot_file, force)
    if not (y or scores or p or plot or plot_file):
        chosen = read_loss(fields, needs_settings=False)
        output.emit(form, lambda: derivation(chosen), lambda: derivation_json(chosen))
        return
    subject, charts = read_residuals(fields), []
    if plot or plot_file:
        from srmcalc.kinds.residual.charts import loss_charts

        charts = loss_charts(subject)
    output.emit(form, lambda: subject.in_full(subject.styled(digits)), subject.as_json)
    output.plot(charts, form, plot, plot_file)
