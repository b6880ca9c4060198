"""Documents in a terminal or a pipe, drawn by Rich. Text never passes through Rich's markup."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, zip_longest
from typing import Any

from rich import box
from rich.cells import cell_len
from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.rule import Rule
from rich.segment import Segment, SegmentLines, Segments
from rich.style import Style
from rich.table import Table as RichTable
from rich.text import Text as RichText
from rich.tree import Tree

from srmcalc.errors import InputError, Notice
from srmcalc.maths.sentences import Tone, joined, toned
from srmcalc.views.printable import printable
from srmcalc.views.terminal_text import Grid, Writer
from srmcalc.working.charts import Bars, Chart
from srmcalc.working.document import (
    Abreast,
    Answer,
    Block,
    Diagram,
    Figure,
    Heading,
    Options,
    Section,
    Table,
    Verbatim,
)
from srmcalc.working.drawing import Drawing

Line = list[Segment]

_LINES_AT_ONCE = 1_000
_WIDEST = 100
_NARROWEST_WITH_MARGIN = 70
_WIDEST_MARGIN = 16
_DEEPEST_DIAGRAM = 8  # Below this, a tree's guides would leave its labels no room.
_WIDEST_CHART, _NARROWEST_CHART_ABREAST, _GAP = 80, 54, 3
_LABEL, _RULE = "bold cyan", "dim"
_COLOURS = {"ink": "", "grey": "dim", "blue": "cyan", "orange": "yellow", "green": "green"}
_COLOURS |= {"purple": "magenta", "red": "red", "brown": "blue"}


class Terminal:
    def __init__(self, **settings: Any):
        # `settings` are those of Rich's console, such as `stderr`.
        self.console = Console(markup=False, highlight=False, emoji=False, **settings)
        self.writer = Writer(is_unicode=self.console.encoding.startswith("utf"))
        self.width = max(self.console.width, 20)
        self._rendering = self.console.options  # Rich would ask the terminal again each time.

    def show(self, *document: Block) -> None:
        self.write(self._lines(document))

    def write(self, lines: Iterable[Line]) -> None:
        remaining = iter(lines)
        while batch := list(islice(remaining, _LINES_AT_ONCE)):
            segments = [
                part for line in batch for part in (*_without_padding(line), Segment.line())
            ]
            self.console.print(Segments(segments), crop=False, end="")

    def warn(self, notice: Notice) -> None:
        self._message(f"Warning: {notice}")

    def report(self, error: InputError) -> None:
        self._message(f"Error: {error}")
        if error.span and error.text:
            self._point_at(error.text, *error.span)
        for other in error.others:
            self.report(other)

    def _point_at(self, text: str, start: int, end: int) -> None:
        """Show as much of a text as fits on one line, with carets under `text[start:end]`."""
        indent = "    "
        room = self.width - len(indent) - 1
        first = max(0, start - self.width // 2)
        shown = printable(text[first : first + room])
        before, marked = shown[: start - first], shown[start - first : end - first]
        gap = " " * cell_len(self.writer.encodable(before))
        carets = "^" * max(cell_len(self.writer.encodable(marked)), 1)
        self.show(Verbatim([indent + shown, indent + gap + carets]))

    def _message(self, text: str) -> None:
        self.show(Verbatim([line.plain for line in self.writer.wrapped(text, self.width)]))

    def _lines(self, document: Sequence[Block]) -> Iterator[Line]:
        is_at_top = True
        # Runs of sections that begin alike, such as rounds, leave room for one another's tables.
        groups = [(a, list(b)) for a, b in groupby(document, lambda x: isinstance(x, Section))]
        needs: dict[object, int] = defaultdict(int)
        for sections in (_sections_in(blocks) for are_sections, blocks in groups if are_sections):
            needs[sections[0].label] = max(needs[sections[0].label], self._widest_table(sections))
        for are_sections, blocks in groups:
            if are_sections:
                sections = _sections_in(blocks)
                drawn = self._sections(sections, needs[sections[0].label])
                yield from drawn.lines if isinstance(drawn, SegmentLines) else self._rendered(drawn)
            for block in [] if are_sections else blocks:
                if isinstance(block, Heading) and not is_at_top:
                    yield []
                if isinstance(block, Verbatim):  # The terminal may fold it, but it stays one line.
                    yield from ([Segment(self.writer.encodable(printable(x)))] for x in block.lines)
                else:
                    yield from self._rendered(self._drawn(block, self.width))
                is_at_top = block == ""
            is_at_top = is_at_top and not are_sections

    def _rendered(self, drawing: RenderableType, width: int = 0) -> list[Line]:
        options = self._rendering.update_width(width or self.width)
        return self.console.render_lines(drawing, options, pad=False)

    def _drawn(self, block: Block, width: int) -> RenderableType:
        match block:
            case Heading(text):
                return self.writer.paragraph(text, width, style="bold")
            case Section():
                return self._sections([block], self._widest_table([block]))
            case Table():
                return Grid(block, self.writer).drawn(width)
            case Options():
                return self._options(block, width)
            case Diagram() | Chart() | Bars() | Drawing():
                return self._figure(block, width)
            case Abreast():
                return self._abreast(block, width)
            case Verbatim(lines):
                return RichText("\n".join(self.writer.encodable(printable(line)) for line in lines))
            case Answer(body, title):
                return self._answer(body, title, width)
        return self.writer.paragraph(block, min(width, _WIDEST))

    def _figure(self, figure: Figure, width: int) -> RenderableType:
        """A figure in characters. One that is too wide becomes an outline, or its description."""
        # Not at the top, as a residual's working has no figure.
        from srmcalc.views.characters import in_colour
        from srmcalc.working.layouts import drawing_of

        drawing = drawing_of(figure, min(width, _WIDEST_CHART))
        if isinstance(figure, Diagram) and not (drawing and drawing.width <= width):
            return self._outline(figure)
        assert drawing
        if drawing.width > width:
            return self._drawn(drawing.description, width)
        lines = []
        for characters in in_colour(drawing):
            line = RichText()
            for colour, run in groupby(characters, lambda one: one.colour):
                line.append(self.writer.encodable("".join(x.text for x in run)), _COLOURS[colour])
            line.rstrip()
            lines.append(line)
        return RichText("\n").join(lines)

    def _abreast(self, abreast: Abreast, width: int) -> RenderableType:
        """Titled figures side by side. Charts are one above the other, unless half is ample."""
        half = (width - _GAP) // 2
        titled = []
        for title, figure in abreast.figures.items():
            is_a_chart = isinstance(figure, Chart | Bars)
            room = half if is_a_chart and half >= _NARROWEST_CHART_ABREAST else width
            heading = self.writer.paragraph(title, room, style=_LABEL)
            space = [RichText()] if is_a_chart else []
            titled.append(Group(*space, heading, self._figure(figure, room)))
        return Columns(titled, padding=(0, _GAP))

    def _group(self, blocks: Sequence[Block], width: int) -> Group:
        return Group(*(self._drawn(block, width) for block in blocks))

    def _widest_table(self, sections: Sequence[Section]) -> int:
        tables = (one for section in sections for one in section.body if isinstance(one, Table))
        return max((Grid(table, self.writer).width for table in tables), default=0)

    def _sections(self, sections: Sequence[Section], needed: int) -> RenderableType:
        """Sections ruled off from each other, with labels in the margin if `needed` leaves room."""
        labels = [self.writer.line(section.label, style=_LABEL) for section in sections]
        margin = max(label.cell_len for label in labels)
        indent = margin + 2
        width = min(self.width, max(_WIDEST, indent + needed))
        room = width - indent
        if width < _NARROWEST_WITH_MARGIN or margin > _WIDEST_MARGIN or needed > room:
            return Group(*(
                part
                for label, section in zip(labels, sections, strict=True)
                for part in (self._ruled(label, width), self._group(section.body, width))
            ))  # fmt: skip
        lines = self._beside_their_labels(sections, labels, indent, width)
        return SegmentLines(lines, new_lines=True)

    def _beside_their_labels(
        self, sections: Sequence[Section], labels: Sequence[RichText], indent: int, width: int
    ) -> Iterator[Line]:
        """The lines of sections with labels in the margin. Rich's table is slow over many rows."""
        room = width - indent
        blank: Line = []
        rule = box.HORIZONTALS.substitute(self._rendering).row_horizontal * width
        for place, (section, label) in enumerate(zip(sections, labels, strict=True)):
            if place:
                yield [Segment(rule, Style.parse(_RULE))]
            body = self._rendered(self._group(section.body, room), room)
            label_lines = [[Segment(label.plain, Style.parse(_LABEL))]]
            for left, right in zip_longest(label_lines, body, fillvalue=blank):
                padded_left = Segment.adjust_line_length(left, indent)
                yield padded_left + right

    def _ruled(self, label: RichText, width: int) -> RenderableType:
        if label.cell_len + 4 > width:
            return label
        return Padding(Rule(label, style=_RULE, align="left"), (0, self.width - width, 0, 0))

    def _options(self, options: Options, width: int) -> RenderableType:
        in_a_line = self.writer.line(
            joined(
                (joined([toned(k, Tone.STRONG), text]) for k, text in options.items.items()), "    "
            )
        )
        if in_a_line.cell_len + 2 <= width:
            return RichText("  ") + in_a_line
        table = RichTable.grid(padding=(0, 1))
        table.add_column(width=5, justify="right", style="bold")
        table.add_column(overflow="fold")
        for label, text in options.items.items():
            table.add_row(RichText(label), self.writer.paragraph(text, width - 6, hanging=""))
        return table

    def _outline(self, diagram: Diagram) -> Tree:
        (_, top), *below = diagram.outline()
        latest_at = [Tree(self.writer.line(top), guide_style=_RULE)]  # The last node at each depth.
        for depth, label in below:
            if depth > _DEEPEST_DIAGRAM:
                label, depth = joined([f"(level {depth})", label]), _DEEPEST_DIAGRAM + 1
            latest_at[depth:] = [latest_at[depth - 1].add(self.writer.line(label))]
        return latest_at[0]

    def _answer(self, body: Sequence[Block], title: str, width: int) -> Panel:
        inside = self._group(body, width - 4)
        heading = RichText(title, style="bold green")
        return Panel(inside, title=heading, title_align="left", border_style="green", expand=False)


def _sections_in(blocks: Sequence[Block]) -> list[Section]:
    return [block for block in blocks if isinstance(block, Section)]


def as_plain_text(document: Sequence[Block]) -> str:
    """A document as a terminal of 80 columns shows it, without colour."""
    text = io.StringIO()
    Terminal(file=text, width=80, color_system=None, force_jupyter=False).show(*document)
    return text.getvalue().rstrip()


def _without_padding(line: Line) -> Line:
    """A line without the trailing spaces that Rich adds, which spoil a pipe or a copied line."""
    kept = list(line)
    while kept and not kept[-1].text.strip(" "):
        kept.pop()
    return [*kept[:-1], Segment(kept[-1].text.rstrip(" "), kept[-1].style)] if kept else []
