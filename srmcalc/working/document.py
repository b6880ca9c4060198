"""What there is to show, whatever it is drawn on. Any text on its own is a paragraph."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from srmcalc.maths.sentences import (
    Sentence,
    Text,
    Unparsed,
    is_maths,
    joined,
    pieces_of,
    plain_text,
    toned,
)
from srmcalc.maths.tree import Maths, Number, substitute
from srmcalc.working.charts import Bars, Chart
from srmcalc.working.drawing import Drawing

_LONGEST_SHORT_OPTION = 10


class Heading(NamedTuple):
    text: Text
    round: int = 0  # The round that it opens, if any.


class Section(NamedTuple):
    """One labelled step of a solution."""

    label: Text
    body: Sequence["Block"]


class Table(NamedTuple):
    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    label_columns: int = 1  # Those that name a row. Each part repeats them, if the table is split.

    @classmethod
    def of_columns(
        cls, columns: Iterable[tuple[Text, Sequence[Text]]], label_columns: int = 1
    ) -> "Table":
        header, cells = zip(*columns, strict=True)
        return cls(header, list(zip(*cells, strict=True)), label_columns)

    @classmethod
    def by_row(
        cls, columns: Mapping[Text, Sequence[Text]], rows: Sequence[int] | None = None
    ) -> "Table":
        """A table of these columns, with the rows numbered from 1. It may hold only some `rows`."""
        every = range(len(next(iter(columns.values()))))
        numbers = [Number(str(row + 1)) for row in rows or every]
        return cls.of_columns([("row", numbers), *columns.items()])

    @property
    def numeric_columns(self) -> list[bool]:
        """Whether each column holds only mathematics, and so is aligned as numbers are."""
        columns = ([row[index] for row in self.rows] for index in range(len(self.header)))
        return [any(column) and all(map(is_maths, column)) for column in columns]


class Options(NamedTuple):
    """Short labels, such as (A) or III, each with its text."""

    items: Mapping[str, Text]

    @property
    def are_short(self) -> bool:
        return all(len(plain_text(text)) <= _LONGEST_SHORT_OPTION for text in self.items.values())


class Diagram(NamedTuple):
    """A tree to draw: one node's label, and the branches under it."""

    label: Text
    branches: Sequence["Diagram"] = ()
    side: str = ""  # The answer to its parent's test that leads to it.
    is_on_the_path: bool = False  # Whether the row that a solution follows passes through it.

    def outline(self) -> Iterator[tuple[int, Text]]:
        """Each label from the top down, with its depth."""
        pending = [(0, self)]
        while pending:
            depth, diagram = pending.pop()
            ending = "?" if diagram.branches else " (reached)" if diagram.is_on_the_path else ""
            label = joined([diagram.label, ending], "")
            yield depth, joined([diagram.side and f"{diagram.side}:".ljust(4), label])
            pending += [(depth + 1, branch) for branch in reversed(diagram.branches)]


Figure = Diagram | Chart | Bars | Drawing


class Picture(NamedTuple):
    """A figure that a calculator draws when it is asked to plot."""

    panel: str  # The name by which it can be drawn alone.
    title: str
    figure: Figure
    round: int = 0  # The round that it shows, if any.


class Abreast(NamedTuple):
    """Figures under their titles, side by side where there is room."""

    figures: Mapping[str, Figure]

    @property
    def sections(self) -> list[Section]:
        return [Section(title, [figure]) for title, figure in self.figures.items()]


class Verbatim(NamedTuple):
    """Lines that are never rewrapped, such as a command to copy."""

    lines: Sequence[str]


class Answer(NamedTuple):
    body: Sequence["Block"]
    title: str = "Answer"


Block = Text | Heading | Section | Table | Options | Figure | Abreast | Verbatim | Answer
Document = list[Block]


class Blank(NamedTuple):
    label: Text
    name: str  # The heading of its column in a class table, such as `q2 (b) left leaf`.
    answer: Text = ""  # A key fills it in.
    letters: str = ""  # Those of the options that come just before it, if it takes one of them.


class Blanks(NamedTuple):
    """Boxes to write in: side by side, or under headings as the empty column of a table."""

    blanks: Sequence[Blank]
    lines: int = 0  # A box for words has whole lines. One for a number has none.
    header: Sequence[Text] = ()


class Lettered(NamedTuple):
    """A part of a question, with its letter in the margin and its points beside it."""

    mark: str
    body: Sequence["PageBlock"]
    points: str = ""


PageBlock = Block | Blanks | Lettered


class Printed(Struct, frozen=True, eq=False):
    """A question on a page. A page break never comes between it and its data."""

    body: Sequence[PageBlock]
    afterwards: Sequence[Block] = ()


class FillIn(NamedTuple):
    """What a sheet that is filled in on a screen saves with its answers."""

    sheet: str  # Its name in a homework, and its student's. A sheet for everyone has neither.
    student: str
    homework: str  # Its code.
    title: str  # The tutor's own, if there is one.
    questions: Sequence["QuestionToFillIn"]


class QuestionToFillIn(NamedTuple):
    id: str
    version: str  # Its code.
    fingerprint: str  # As JSON.


class Page(NamedTuple):
    """Something to print, which starts on a sheet of its own."""

    title: Text
    preamble: Sequence[PageBlock]
    questions: Sequence[Printed]
    form: FillIn | None = None


def illustrated(document: Document, pictures: Sequence[Picture]) -> Document:
    """The document with each round's pictures after that round's sections, and the rest last."""
    shown: Document = []
    current, waiting = 0, list(pictures)
    for block in document:
        if current and not isinstance(block, Section):
            shown += _abreast([one for one in waiting if one.round == current])
            waiting = [one for one in waiting if one.round != current]
            current = 0
        current = block.round if isinstance(block, Heading) else current
        shown.append(block)
    return [*shown, *_abreast(waiting)]


def _abreast(pictures: Sequence[Picture]) -> Document:
    return [Abreast({one.title: one.figure for one in pictures})] if pictures else []


def renamed(content: Any, symbols: Mapping[Maths, Maths]) -> Any:
    """Any text, block or document, with other symbols in its mathematics."""
    if not symbols or isinstance(content, str | int | Chart | Bars | Drawing):
        return content
    if isinstance(content, Maths):
        return substitute(content, symbols)
    if isinstance(content, Sentence | Unparsed):
        pieces = pieces_of(content)
        return Sentence(tuple(toned(renamed(piece, symbols), tone) for piece, tone in pieces))
    if isinstance(content, Mapping):
        return {name: renamed(value, symbols) for name, value in content.items()}
    parts = [renamed(part, symbols) for part in content]
    return parts if type(content) in (list, tuple) else type(content)(*parts)
