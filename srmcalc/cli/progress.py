from datetime import date
from typing import Annotated

from typer import Option

from srmcalc.cli import options, output
from srmcalc.cli.options import Format


def progress(
    misses: Annotated[
        int, Option(min=0, metavar="N", help="How many recent misses to show, with their workings.")
    ] = 3,
    form: Annotated[Format, options.FORMAT] = Format.table,
) -> None:
    """Show recent misses, each topic's level and trend, and what is due."""
    from srmcalc.practice.store import Store
    from srmcalc.views.progress import progress_json, progress_report

    shown = Store.of_user().history(), date.today(), misses
    output.emit(form, lambda: progress_report(*shown), lambda: progress_json(*shown))
