from datetime import UTC, datetime
from typing import Annotated

from srmcalc.cli import options, output
from srmcalc.cli.options import Format


def progress(form: Annotated[Format, options.FORMAT] = Format.table) -> None:
    """Show accuracy by topic, common mistakes and what is due."""
    from srmcalc.practice.store import Store
    from srmcalc.views.progress import progress_json, progress_report

    history, now = Store.of_user().history(), datetime.now(UTC)
    output.emit(form, lambda: progress_report(history, now), lambda: progress_json(history, now))
