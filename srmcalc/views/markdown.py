"""Documents as Markdown with LaTeX mathematics."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from srmcalc.maths.sentences import Text, Tone, pieces_of
from srmcalc.maths.tree import Maths
from srmcalc.maths.typesetting import as_latex
from srmcalc.views.characters import as_characters
from srmcalc.views.printable import printable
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
from srmcalc.working.layouts import drawing_of

_WIDTH = 64  # Of a chart.


def markdown(document: Sequence[Block]) -> str:
    return "\n\n".join(map(_block, document))


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"## {_inline(text)}"
        case Section(label, body) | Answer(body, label):
            return f"### {_inline(label)}\n\n{markdown(body)}"
        case Table(header, rows):
            rule = ["---:" if is_numeric else "---" for is_numeric in block.numeric_columns]
            lines = [map(_inline, header), rule, *(map(_inline, row) for row in rows)]
            return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
        case Options(items):
            return "\n".join(f"- {_inline(label)} {_inline(text)}" for label, text in items.items())
        case Abreast():
            return markdown(block.sections)
        case Diagram():
            return "\n".join(_nested_list(block))
        case _ if isinstance(block, Figure) and (drawing := drawing_of(block, _WIDTH)):
            return f"{_block(Verbatim(as_characters(drawing)))}\n\n{_inline(drawing.description)}"
        case Verbatim(lines):
            return "\n".join("    " + printable(line) for line in lines)
    assert isinstance(block, Text)
    return _inline(block)


def _nested_list(diagram: Diagram) -> Iterator[str]:
    return (f"{'  ' * depth}- {_inline(label)}" for depth, label in diagram.outline())


def _inline(text: Text) -> str:
    pieces = []
    for is_bold, group in groupby(pieces_of(text), lambda piece: piece[1] is Tone.STRONG):
        written = (f"${as_latex(x)}$" if isinstance(x, Maths) else _escaped(x) for x, _ in group)
        pieces += ["**", *written, "**"] if is_bold else list(written)
    return "".join(pieces)


def _escaped(words: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|$&#]", r"\\\g<0>", printable(words))
