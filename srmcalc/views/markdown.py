"""Documents as Markdown with LaTeX mathematics."""

import re
from collections.abc import Sequence

from srmcalc.views.document import Block, Heading, Options, Step, Table, Verbatim, printable, spans
from srmcalc.views.typeset import latex


def markdown(document: Sequence[Block]) -> str:
    return "\n\n".join(map(_block, document))


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"## {_inline(text)}"
        case Step(label, body):
            return f"### {_inline(label)}\n\n{markdown(body)}"
        case Table(header, rows):
            lines = [map(_inline, header), ["---"] * len(header), *(map(_inline, r) for r in rows)]
            return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
        case Options(items):
            return "\n".join(f"- {_inline(label)} {_inline(text)}" for label, text in items.items())
        case Verbatim(lines):
            return "\n".join("    " + printable(line) for line in lines)
        case str():
            return _inline(block)


def _inline(text: str) -> str:
    return "".join(
        f"${latex(piece)}$" if is_maths else re.sub(r"[\\`*_\[\]<>|$&#]", r"\\\g<0>", piece)
        for piece, is_maths in spans(text)
    )
