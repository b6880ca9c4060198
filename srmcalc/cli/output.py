"""Sending results to standard output in the format asked for."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from srmcalc.errors import InputError
from srmcalc.views.document import Document

if TYPE_CHECKING:
    from srmcalc.views.charts import Chart


Item = TypeVar("Item")
_PATIENCE = 0.5  # Seconds.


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


def report(errors: Iterable[InputError], kind: str = "Error") -> None:
    from srmcalc.views.terminal import Terminal

    terminal = Terminal(stderr=True)
    for error in errors:
        terminal.report(error, kind)


def with_progress(items: Iterable[Item], total: int, description: str) -> Iterator[Item]:
    """A bar on standard error, once the job has run long enough for anyone to be waiting."""
    remaining, started = iter(items), time.monotonic()
    for done, item in enumerate(remaining, 1):
        yield item
        if time.monotonic() - started > _PATIENCE and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            with Progress(console=Console(stderr=True), transient=True) as bar:
                task = bar.add_task(description, total=total, completed=done)
                for later in remaining:
                    yield later
                    bar.advance(task)
