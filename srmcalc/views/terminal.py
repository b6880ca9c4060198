"""Documents in a terminal or a pipe. Text never passes through Rich's markup."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from srmcalc.errors import InputError, Notice
from srmcalc.views.document import Block, Heading, Options, Step, Table, Verbatim, printable, spans

Line = list[Segment]

_BOLD, _LABEL, _DIM = Style(bold=True), Style(bold=True, color="cyan"), Style(dim=True)
_VERDICT_STYLES = {
    "right": Style(color="green"),
    "wrong": Style(color="red"),
    "imprecise": Style(color="yellow"),
    "unreadable": Style(color="yellow"),
}
_LINES_AT_ONCE = 1_000
_MARGIN = 15
_WIDEST_TEXT = 100
_NARROWEST_WITH_MARGIN = 70
_GLUE = "\xa0"
_ASCII = str.maketrans(
    {"ℓ": "L", "∂": "d", "×": "*", "≈": "~", "≤": "<=", "≥": ">=", "±": "+/-", "≠": "!="}
    | {"δ": "delta", "τ": "tau", "ρ": "rho", "λ": "lambda", "ν": "rate", "Σ": "sum ", "²": "^2"}
    | {"─": "-", "│": "|", "├": "+", "└": "`", "┤": "|", "█": "#", "░": ".", "●": "O", "·": "."}
    | {chr(0x2800): " "}
    | {chr(dots): "*" for dots in range(0x2801, 0x2900)}
)


class Terminal:
    def __init__(self, stderr: bool = False):
        self.console = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
        self.unicode = self.console.encoding.startswith("utf")
        self.width = max(self.console.width, 20)

    def show(self, *document: Block) -> None:
        self.write(line for pair in pairwise(("", *document)) for line in self._spaced(*pair))

    def write(self, lines: Iterable[Line]) -> None:
        remaining = iter(lines)
        while batch := list(islice(remaining, _LINES_AT_ONCE)):
            segments = [segment for line in batch for segment in (*line, Segment.line())]
            self.console.print(Segments(segments), crop=False, end="")

    def warn(self, notice: Notice) -> None:
        self.write(self._message(f"Warning: {notice}"))

    def report(self, error: InputError) -> None:
        lines = self._message(f"Error: {error}")
        if error.span and error.text:
            start, end = error.span
            first = max(0, start - self.width // 2)
            typed = printable(error.text[first : first + self.width - 5])
            before, marked = typed[: start - first], typed[start - first : end - first]
            left, length = (cell_len(self.encodable(part)) for part in (before, marked))
            lines.append([Segment("    " + self.encodable(typed))])
            lines.append([Segment(" " * (4 + left) + "^" * max(length, 1), _BOLD)])
        self.write(lines)

    def encodable(self, text: str) -> str:
        return text if self.unicode else text.translate(_ASCII)

    def _message(self, text: str) -> list[Line]:
        return [
            [Segment(line)] for line in _wrap(self.encodable(printable(text)), self.width, "  ")
        ]

    def _spaced(self, previous: Block, block: Block) -> Iterator[Line]:
        if previous and isinstance(block, Heading):
            yield []
        yield from self._lines(block, self.width)

    def _lines(self, block: Block, width: int) -> Iterator[Line]:
        match block:
            case Heading(text):
                yield from self._paragraph(text, width, _BOLD)
            case Step():
                yield from self._step(block, width)
            case Table():
                yield from self._table(block, width)
            case Options(items):
                for label, text in items.items():
                    for index, line in enumerate(_wrap(self._plain(text), width - 6, "")):
                        yield [
                            Segment(_padded("  " + label * (not index), 6), _BOLD),
                            Segment(line),
                        ]
            case Verbatim(lines):
                yield from ([Segment(self.encodable(printable(line)))] for line in lines)
            case str():
                yield from self._paragraph(block, width)

    def _paragraph(self, text: str, width: int, style: Style | None = None) -> Iterator[Line]:
        for line in _wrap(self._plain(text, keep_whole=width - 2), min(width, _WIDEST_TEXT), "  "):
            yield [Segment(line, style)]

    def _step(self, step: Step, width: int) -> Iterator[Line]:
        """The label in the margin where there is room, and otherwise on a line of its own."""
        label = self._plain(step.label)
        style = _VERDICT_STYLES.get(label.lower(), _LABEL)
        roomy = width >= _NARROWEST_WITH_MARGIN and cell_len(label) < _MARGIN
        pending = True
        for block in step.body:
            wide = isinstance(block, Table) and sum(self._grid(block)[1]) - 2 > width - _MARGIN
            indent = _MARGIN if roomy and not wide else 2
            for line in self._lines(block, width - indent):
                if pending and indent != _MARGIN:
                    yield [Segment(label, style)]
                    pending = False
                margin = Segment(_padded(label, indent), style) if pending else None
                yield [margin or Segment(" " * indent), *line]
                pending = False
        if pending:
            yield [Segment(label, style)]

    def _grid(self, table: Table) -> tuple[list[list[str]], list[int]]:
        cells = [[self._plain(cell) for cell in row] for row in (table.header, *table.rows)]
        return cells, [2 + max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def _table(self, table: Table, width: int) -> Iterator[Line]:
        (header, *rows), widths = self._grid(table)
        if sum(widths) - 2 > width:
            yield from _stacked(header, rows, width)
            return
        yield _row(header, widths, _BOLD)
        yield [Segment(self.encodable("─") * (sum(widths) - 2), _DIM)]
        yield from (_row(row, widths) for row in rows)

    def _plain(self, text: str, keep_whole: int = 0) -> str:
        pieces = ((self.encodable(piece), is_maths) for piece, is_maths in spans(text))
        return "".join(_glued(piece, keep_whole) if glue else piece for piece, glue in pieces)


def _glued(maths: str, room: int) -> str:
    """Mathematics stays on one line if it can, and otherwise breaks before an equals sign."""
    parts = [maths] if len(maths) <= room else re.split(r" (?=[=≈] )", maths)
    return " ".join(part.replace(" ", _GLUE) if len(part) <= room else part for part in parts)


def _row(cells: Sequence[str], widths: list[int], style: Style | None = None) -> Line:
    filled = max((index for index, cell in enumerate(cells) if cell), default=0)
    padded = [*map(_padded, cells[:filled], widths), cells[filled]]
    return [Segment(cell, style or _VERDICT_STYLES.get(cell.strip())) for cell in padded]


def _stacked(header: list[str], rows: list[list[str]], width: int) -> Iterator[Line]:
    """A table that is too wide, a record at a time, so that no digit or column is lost."""
    for first, *rest in rows:
        yield [Segment(f"{header[0]} {first}".strip(), _BOLD)]
        for name, cell in zip(header[1:], rest, strict=True):
            for line in _wrap(f"{name}: {cell}", width - 2, "  ") if cell else ():
                yield [Segment("  " + line, _VERDICT_STYLES.get(cell))]


def _padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def _wrap(text: str, width: int, hanging: str) -> list[str]:
    lines = textwrap.wrap(
        text, width, subsequent_indent=hanging, break_long_words=False, break_on_hyphens=False
    )
    return [line.replace(_GLUE, " ") for line in lines or [""]]
