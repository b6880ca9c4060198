from typing import Annotated

from srmcalc.cli import options, output
from srmcalc.cli.options import Format


def losses(form: Annotated[Format, options.FORMAT] = Format.table) -> None:
    """List the losses and their pseudo-residuals."""
    from srmcalc.losses.catalogue import LOSSES
    from srmcalc.losses.wording import loss_json, loss_list

    output.emit(form, loss_list, lambda: {"losses": list(map(loss_json, LOSSES))})
