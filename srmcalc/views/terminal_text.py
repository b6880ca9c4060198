"""Sentences and tables in a terminal, wrapped so that no formula or number is broken needlessly."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from propcache.api import cached_property
from rich.cells import cell_len, set_cell_size
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.measure import Measurement
from rich.text import Text as RichText

from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Sentence, Text, Tone, joined, pieces_of, plain_text, toned
from srmcalc.maths.tree import Maths, Sum
from srmcalc.views.printable import printable
from srmcalc.working.document import Table

STYLES = {Tone.GOOD: "green", Tone.BAD: "bold red", Tone.DOUBTFUL: "yellow", Tone.STRONG: "bold"}
_GLUE = "\0"  # A space at which a line is not broken.
_COMPARISON = re.compile(r" ([<>]=?|[≤≥]) ")  # As in age < 41, which is kept on one line.
_ASCII = str.maketrans(
    {"ℓ": "L", "∂": "d", "×": "*", "≈": "~", "≤": "<=", "≥": ">=", "±": "+/-", "≠": "!="}
    | {"δ": "delta", "τ": "tau", "ρ": "rho", "λ": "lambda", "ν": "rate", "Σ": "sum ", "²": "^2"}
    | {"α": "alpha", "ε": "eps", "√": "sqrt ", "\u0302": "-hat"}
    | {
        "─": "-",
        "│": "|",
        "├": "+",
        "└": "+",
        "┤": "+",
        "█": "#",
        "░": ".",
        "▒": ":",
        "▓": "%",
        "●": "O",
        "·": ".",
    }
    | dict.fromkeys("┌┐┘┬┴┼", "+")
    | dict.fromkeys("┃┏┓┗┛", "#")
    | {"━": "=", "…": "~", "○": "o", "σ": "sigma", "→": "->"}
    | {chr(0x2800): " "}
    | {chr(dots): "*" for dots in range(0x2801, 0x2900)}
)


class Lines(Struct, frozen=True, dict=True):
    """Text that is already broken into lines. Wrapping it again would be most of Rich's work."""

    text: RichText

    @cached_property
    def width(self) -> int:
        return max(map(cell_len, self.text.plain.split("\n")))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        return self.text.render(console, "\n") if self.width <= options.max_width else [self.text]

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement.get(console, options, self.text)


class Writer(Struct, frozen=True):
    is_unicode: bool

    def encodable(self, text: str) -> str:
        return text if self.is_unicode else text.translate(_ASCII)

    def plain(self, text: Text) -> str:
        return self.encodable(printable(text if isinstance(text, str) else plain_text(text)))

    def line(self, text: Text, style: str = "", keep_whole: int = 0) -> RichText:
        """A text as one Rich line. Mathematics up to `keep_whole` long gets unbreakable spaces."""
        line = RichText(style=style, overflow="fold")
        for piece, tone in pieces_of(text):
            if isinstance(piece, Maths):
                written = _glued(self.encodable(as_text(piece)), keep_whole)
            else:
                written = self.encodable(printable(piece))
                written = _COMPARISON.sub(rf"{_GLUE}\1{_GLUE}", written) if keep_whole else written
            line.append(written, STYLES[tone] if tone else None)
        return line

    def paragraph(self, text: Text, width: int, style: str = "", hanging: str = "  ") -> Lines:
        return Lines(
            RichText("\n", overflow="fold").join(self.wrapped(text, width, style, hanging))
        )

    def wrapped(
        self, text: Text, width: int, style: str = "", hanging: str = "  "
    ) -> list[RichText]:
        whole = self.line(text, style, keep_whole=width - len(hanging))
        spaced = whole.plain.replace(_GLUE, " ")
        words = re.finditer(_words(width - len(hanging)), whole.plain)
        breaks, used, end = [], 0, 0
        for word in words if cell_len(spaced) > width else ():
            gap, length = word.start() - end, cell_len(word[0].replace(_GLUE, " "))
            if end and used + gap + length > width:
                breaks.append(word.start())
                used, gap = len(hanging), 0
            used, end = used + gap + length, word.end()
        whole.plain = spaced
        first, *rest = whole.divide(breaks) if breaks else [whole]
        lines = [first, *(RichText(hanging) + line for line in rest)]
        for line in lines:
            line.rstrip()
        return lines


def _words(room: int) -> str:
    """A pattern for a word. One that is too long ends at a slash or bracket, not in a number."""
    return f"[^ ]{{1,{max(room, 1)}}}(?= |$)|[^ /(]+[/(]?|[^ ]"


def _glued(maths: str, room: int) -> str:
    """Glue mathematics so that it stays on one line, or else breaks before an equals sign."""
    if not room:
        return maths
    parts = [maths] if len(maths) <= room else re.split(r" (?=[=≈] )", maths)
    return " ".join(_glue(part) if len(part) <= room else _glue_brackets(part) for part in parts)


def _glue(text: str) -> str:
    return text.replace(" ", _GLUE)


def _glue_brackets(maths: str) -> str:
    """Keep each short bracket, such as (66 - 54), on one line."""
    return re.sub(r"\([^()]{1,16}\)", lambda bracket: _glue(bracket[0]), maths)


_GAP = 2
_NARROWEST_PROSE = 24
_DECIMALS = re.compile(r"(?<=[0-9])\.[0-9]+$")


class Grid:
    def __init__(self, table: Table, writer: Writer):
        self.table, self.writer, self.is_numeric = table, writer, table.numeric_columns
        # Each column's heading and cells, as they will be printed.
        self.columns = [
            self._aligned([row[index] for row in (table.header, *table.rows)], is_numeric)
            for index, is_numeric in enumerate(self.is_numeric)
        ]
        self.widths = [max(map(cell_len, column)) for column in self.columns]

    def _aligned(self, column: list[Text], is_numeric: bool) -> list[str]:
        """A column with any mathematics aligned right, and lone numbers' points in line."""
        heading, *cells = map(self.writer.plain, column)
        if not is_numeric:
            return [heading, *cells]
        has_sums = any(isinstance(cell, Sum) for cell in column[1:])
        return _aligned_right([heading, *(cells if has_sums else _with_decimals_padded(cells))])

    @property
    def width(self) -> int:
        return self._width_of(range(len(self.widths)))

    def drawn(self, width: int) -> RenderableType:
        every = range(len(self.widths))
        if self.width <= width:
            return self._part(every)
        room_for_prose = width - self._width_of(every[:-1]) - _GAP
        if not self.is_numeric[-1] and self.widths[-1] > room_for_prose >= _NARROWEST_PROSE:
            return self._with_last_column_wrapped(room_for_prose)
        parts = list(self._parts(width))
        if any(self._width_of(part) > width for part in parts):
            return Group(*self._stacked(width))
        return Group(*map(self._part, parts))

    def _width_of(self, columns: Sequence[int]) -> int:
        return sum(self.widths[index] + _GAP for index in columns) - _GAP

    def _parts(self, width: int) -> Iterator[list[int]]:
        keys = list(range(self.table.label_columns))
        part = list(keys)
        for index in range(len(keys), len(self.widths)):
            if part != keys and self._width_of([*part, index]) > width:
                yield part
                part = list(keys)
            part.append(index)
        yield part

    def _part(self, columns: Sequence[int]) -> Lines:
        """A table of these columns. Their widths are known, so Rich's slow layout is not needed."""
        rows = (self._row(number, columns) for number in range(len(self.table.rows)))
        return self._headed(columns, self._width_of(columns), rows)

    def _with_last_column_wrapped(self, room: int) -> Lines:
        *others, last = every = range(len(self.widths))
        indent = self._width_of(others) + _GAP
        lines = []
        for number, row in enumerate(self.table.rows):
            first, *rest = self.writer.wrapped(row[last], room)
            lines.append(self._row(number, others).append(" " * _GAP * bool(others)).append(first))
            lines += (RichText(" " * indent).append(line) for line in rest)
        return self._headed(every, indent + room, lines)

    def _headed(self, columns: Sequence[int], width: int, rows: Iterable[RichText]) -> Lines:
        headings = (" " * _GAP).join(self._padded(index, 0) for index in columns)
        head = [
            RichText(headings.rstrip(), "bold"),
            RichText(self.writer.encodable("─" * width), "dim"),
        ]
        return Lines(RichText("\n", overflow="fold").join([*head, *rows]))

    def _row(self, number: int, columns: Sequence[int]) -> RichText:
        parts: list[tuple[str, str | None]] = []
        for index in columns:
            cell = self.table.rows[number][index]
            style = STYLES[cell.tone] if isinstance(cell, Sentence) and cell.tone else None
            parts += [(" " * _GAP, None), (self._padded(index, number + 1), style)]
        return RichText().append_tokens(parts[1:])

    def _padded(self, column: int, line: int) -> str:
        return set_cell_size(self.columns[column][line], self.widths[column])

    def _stacked(self, width: int) -> Iterator[RenderableType]:
        """The table a row at a time, with each cell on a line of its own after its heading."""
        first_heading, *headings = self.table.header
        for first, *cells in self.table.rows:
            yield self.writer.paragraph(toned(joined([first_heading, first]), Tone.STRONG), width)
            for heading, cell in zip(headings, cells, strict=True):
                if cell:
                    yield self.writer.paragraph(
                        joined(["  ", joined([heading, cell], ": ")], ""), width
                    )


def _with_decimals_padded(cells: list[str]) -> list[str]:
    """The cells with spaces added, so that each is equally long after its whole number."""
    longest = max(map(_length_of_decimals, cells))
    padded = []
    for cell in cells:
        missing = longest - _length_of_decimals(cell)
        padded.append(cell + " " * missing)
    return padded


def _length_of_decimals(cell: str) -> int:
    found = _DECIMALS.search(cell)
    return len(found[0]) if found else 0


def _aligned_right(cells: list[str]) -> list[str]:
    """The cells aligned right. Unlike `str.rjust`, this allows for double-width characters."""
    width = max(map(cell_len, cells))
    gaps = [width - cell_len(cell) for cell in cells]
    return [" " * gap + cell for gap, cell in zip(gaps, cells, strict=True)]
