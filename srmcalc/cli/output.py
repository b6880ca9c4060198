"""Sending results to standard output in the format asked for."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from srmcalc.views.document import Document

if TYPE_CHECKING:
    from srmcalc.views.charts import Chart


def emit(form: str, document: Callable[[], Document], data: Callable[[], Any]) -> None:
    """Only the view that was asked for is built."""
    if form == "json":
        print(json.dumps(data(), allow_nan=False), flush=True)
    elif form == "markdown":
        from srmcalc.views.markdown import markdown

        write_utf8(markdown(document()) + "\n")
    else:
        from srmcalc.views.terminal import Terminal

        Terminal().show(*document())


def write_utf8(text: str) -> None:
    """For output that is a file's content, which must not depend on the console's code page."""
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.buffer.flush()


def plot(charts: "list[Chart]", form: str, in_terminal: bool, path: Path | None) -> None:
    from srmcalc.views import plot_file, plot_terminal
    from srmcalc.views.terminal import Terminal

    if path:
        plot_file.save(charts, path)
    if in_terminal:
        plot_terminal.draw(charts, Terminal(stderr=form != "table"))
