"""Sending results to standard output in the format asked for."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from srmcalc.caller import Caller
from srmcalc.errors import InputError, Notice
from srmcalc.files.saving import check_destination, check_unused
from srmcalc.working.document import Document, Picture, illustrated

Item = TypeVar("Item")
_PATIENCE = 0.5  # Seconds.


def emit(form: str, document: Callable[[], Document], data: Callable[[], Any]) -> None:
    """Write a result in one format. The other formats are never built."""
    if form == "json":
        print(json.dumps(data(), allow_nan=False), flush=True)
    elif form == "html":
        from srmcalc.views.html import html_working

        write_utf8(html_working(document()))
    elif form in ("markdown", "latex"):
        from srmcalc.views.formats import rendered

        write_utf8(rendered(document(), form) + "\n")
    else:
        from srmcalc.views.terminal import Terminal

        Terminal().show(*document())


def write_utf8(text: str) -> None:
    """Write a file's content to standard output as UTF-8, whatever the console's code page."""
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.buffer.flush()


def check_plot_file(path: Path | None, force: bool, inputs: Iterable[Path] = ()) -> None:
    if path:
        check_destination(path, "--plot-file", (".png", ".svg"), inputs)
        check_unused([] if force else [path], "--plot-file")
        if _is_a_png(path) and not find_spec("matplotlib"):
            advice = 'In srmcalc\'s folder, run: pip install ".[plot]"'
            raise InputError(
                f"a PNG needs matplotlib, though an SVG does not. {advice}", "--plot-file"
            )


def _is_a_png(path: Path) -> bool:
    return path.suffix.lower() == ".png"


def picture_file(pictures: Sequence[Picture], path: Path) -> bytes:
    from srmcalc.working.layouts import poster

    if _is_a_png(path):
        from srmcalc.views.png import as_png

        return as_png(poster(pictures))
    from srmcalc.views.html import svg_picture

    return svg_picture(poster(pictures)).encode(errors="replace")


def draw_beside_json(pictures: Sequence[Picture]) -> None:
    from srmcalc.views.terminal import Terminal

    Terminal(stderr=True).show(*illustrated([], pictures))


@contextmanager
def faults_as_errors() -> Iterator[None]:
    """Treat a file that cannot be read or written as any other bad input."""
    try:
        yield
    except BrokenPipeError:
        raise  # Typer ends quietly on it.
    except OSError as fault:
        raise InputError(f"{fault.strerror or fault}.", str(fault.filename or "")) from None


def report(errors: Iterable[InputError]) -> None:
    from srmcalc.views.terminal import Terminal

    for error in errors:
        Terminal(stderr=True).report(error)


def option(name: str) -> str:
    return "--" + name.replace("_", "-")


class CommandLine(Caller):
    """The command line as a caller: fields are options, and warnings go to standard error."""

    _has_a_bar = False

    def spelt(self, name: str, value: str) -> str:
        return f"{option(name)} {value}".rstrip()

    def warn(self, notice: Notice) -> None:
        from srmcalc.views.terminal import Terminal

        Terminal(stderr=True).warn(notice)

    def watched(self, items: Iterable[Item], total: int, description: str) -> Iterable[Item]:
        return self._with_a_bar(items, total, description) if sys.stderr.isatty() else items

    def _with_a_bar(self, items: Iterable[Item], total: int, description: str) -> Iterator[Item]:
        """Yield the items, and show a progress bar once the job has run long enough to notice."""
        remaining, started = iter(items), time.monotonic()
        for done, item in enumerate(remaining, 1):
            yield item
            if time.monotonic() - started > _PATIENCE and not self._has_a_bar:
                from rich.console import Console
                from rich.progress import track

                self._has_a_bar, console = True, Console(stderr=True)
                try:
                    yield from track(
                        remaining, description, total, done, console=console, transient=True
                    )
                finally:
                    self._has_a_bar = False
