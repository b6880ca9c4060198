"""Documents as one printable page that needs no network: the mathematics is MathML."""

from collections.abc import Sequence
from functools import partial
from html import escape
from itertools import starmap

from srmcalc.document import (
    Abreast,
    Answer,
    Block,
    Diagram,
    Document,
    Heading,
    Options,
    Section,
    Table,
    Verbatim,
)
from srmcalc.notation.sentences import Text, Tone, pieces_of
from srmcalc.notation.tree import Maths
from srmcalc.notation.typesetting import as_mathml
from srmcalc.views.safety import printable

_STYLE = """
body { font: 11.5pt/1.5 Georgia, serif; color: #111; background: #fff;
       max-width: 46em; margin: 2em auto; padding: 0 1em; }
h1 { font-size: 1.5em; margin-bottom: .2em; }
h2 { font-size: 1.1em; margin: 0 0 .3em; break-after: avoid; }
section { border-top: 1px solid #bbb; padding: .9em 0; break-inside: avoid; }
p, pre { margin: .3em 0; }
math { font-size: 1.05em; math-style: normal; padding: .15em 0; }
table { border-collapse: collapse; margin: .4em 0; }
th, td { padding: .15em .7em; text-align: left; }
th { border-bottom: 1px solid #666; }
.step { display: grid; grid-template-columns: 8em minmax(0, 1fr); break-inside: avoid; }
.step > b { margin: .3em 0; }
.step > div { overflow-x: auto; overflow-y: hidden; padding-bottom: .2em; }
.number { text-align: right; }
.answer { border: 1.5px solid #111; padding: .3em .8em; margin: .6em 0; width: fit-content;
          break-inside: avoid; }
.abreast { display: flex; flex-wrap: wrap; gap: .5em 3em; margin: .4em 0; }
.tree p { margin: 0; }
.good, .strong { font-weight: bold; }
.bad { color: #b00020; font-weight: bold; }
dl { display: grid; grid-template-columns: 2.2em 1fr; margin: .4em 0 .4em 1em; }
dd { margin: 0; }
@media (max-width: 34em) { .step { display: block; } }
@media print { body { margin: 0; max-width: none; } }
"""


def page(title: str, preamble: Document, sections: Sequence[Document]) -> str:
    body = "\n".join(f"<section>\n{_blocks(section)}\n</section>" for section in sections)
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n"
        f"<h1>{escape(title)}</h1>\n{_blocks(preamble)}\n{body}\n</body>\n</html>\n"
    )


def _blocks(blocks: Sequence[Block]) -> str:
    return "\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return _element("h2", text)
        case Section(label, body):
            return f'<div class="step">{_element("b", label)}<div>{_blocks(body)}</div></div>'
        case Table(header, rows):
            numeric = block.numeric_columns
            lines = [_row("th", header, numeric), *(_row("td", cells, numeric) for cells in rows)]
            return f"<table>{''.join(lines)}</table>"
        case Answer(body, title):
            return f'<div class="answer">{_element("b", title)}{_blocks(body)}</div>'
        case Diagram():
            levels = block.outline()
            lines = [
                _element("p", text, f' style="margin-left: {2 * depth}em"')
                for depth, text in levels
            ]
            return f'<div class="tree">{"".join(lines)}</div>'
        case Abreast(diagrams):
            trees = (
                f"<div>{_element('b', title)}{_block(one)}</div>" for title, one in diagrams.items()
            )
            return f'<div class="abreast">{"".join(trees)}</div>'
        case Options(items):
            pairs = (_element("dt", label) + _element("dd", text) for label, text in items.items())
            return f"<dl>{''.join(pairs)}</dl>"
        case Verbatim(lines):
            return "<pre>" + "\n".join(escape(printable(line)) for line in lines) + "</pre>"
    return _element("p", block)


def _row(tag: str, cells: Sequence[Text], numeric: list[bool]) -> str:
    classes = (' class="number"' if is_numeric else "" for is_numeric in numeric)
    return f"<tr>{''.join(map(partial(_element, tag), cells, classes))}</tr>"


def _element(tag: str, text: Text, attributes: str = "") -> str:
    return f"<{tag}{attributes}>{''.join(starmap(_piece, pieces_of(text)))}</{tag}>"


def _piece(piece: str | Maths, tone: Tone | None) -> str:
    markup = as_mathml(piece) if isinstance(piece, Maths) else escape(printable(piece))
    return f'<span class="{tone.name.lower()}">{markup}</span>' if tone else markup
