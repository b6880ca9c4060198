from typing import Annotated

from srmcalc.cli import options, output
from srmcalc.cli.options import Format


def losses(form: Annotated[Format, options.FORMAT] = Format.table) -> None:
    """List the losses and their pseudo-residuals."""
    from srmcalc.views.json.residual import losses_json
    from srmcalc.views.residual import loss_table

    output.emit(form, loss_table, losses_json)
