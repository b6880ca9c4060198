"""Documents as HTML. A page has MathML, and so needs no network; Moodle and Anki get LaTeX."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from itertools import starmap

from srmcalc.maths.sentences import Text, Tone, pieces_of, plain_text
from srmcalc.maths.tree import Maths
from srmcalc.maths.typesetting import as_latex, as_mathml
from srmcalc.views.formats import printable
from srmcalc.working.document import (
    Abreast,
    Answer,
    Blanks,
    Block,
    Diagram,
    Heading,
    Options,
    Page,
    Section,
    Table,
    Verbatim,
)

_STYLE_OF_BLOCKS = """
p, pre { margin: .3em 0; }
math { font-size: 1.05em; math-style: normal; padding: .15em 0; }
table { border-collapse: collapse; margin: .4em 0; }
th, td { padding: .15em .7em; text-align: left; }
th { border-bottom: 1px solid #666; }
.step { display: grid; grid-template-columns: 8em minmax(0, 1fr); break-inside: avoid; }
.step > b { margin: .3em 0; }
.step > div { overflow-x: auto; overflow-y: hidden; padding-bottom: .2em; }
.number { text-align: right; }
.answer { border: 1.5px solid; padding: .3em .8em; margin: .6em 0; width: fit-content;
          break-inside: avoid; }
.abreast { display: flex; flex-wrap: wrap; gap: .5em 3em; margin: .4em 0; }
.tree p { margin: 0; }
.good, .strong { font-weight: bold; }
.bad { color: #b00020; font-weight: bold; }
.options p { display: grid; grid-template-columns: 2.2em 1fr; margin: .1em 0 .1em 1em; }
.options b { font-weight: normal; }
.blanks { display: grid; grid-template-columns: 1fr 1fr; column-gap: 2em; }
.blanks.long { display: block; }
.blanks p { display: flex; align-items: baseline; gap: .5em; margin: 1.1em 0 .2em; }
.blanks p::after { content: ""; flex: 1 0 6em; border-bottom: 1px solid #111; }
"""
_STYLE_OF_A_PAGE = """
body { font: 11.5pt/1.5 Georgia, serif; color: #111; background: #fff;
       max-width: 46em; margin: 2em auto; padding: 0 1em; }
h1 { font-size: 1.5em; margin-bottom: .2em; }
h2 { font-size: 1.1em; margin: 0 0 .3em; break-after: avoid; }
section { border-top: 1px solid #bbb; padding: .9em 0; break-inside: avoid; }
section:has(.step) { break-inside: auto; }
@media (max-width: 34em) { .step, .blanks { display: block; } }
@media print { body { margin: 0; max-width: none; } }
"""


def html_page(page: Page) -> str:
    title, writer = _words(plain_text(page.title)), Html(as_mathml)
    body = "\n".join(f"<section>\n{writer.blocks(one)}\n</section>" for one in page.sections)
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>{_STYLE_OF_BLOCKS}{_STYLE_OF_A_PAGE}</style>\n</head>\n<body>\n"
        f"<h1>{writer.inline(page.title)}</h1>\n{writer.blocks(page.preamble)}\n{body}\n</body>\n</html>\n"
    )


def html_fragment(document: Sequence[Block]) -> str:
    """HTML for a notebook or another page. Its styles apply only within it."""
    style = f"<style>.srmcalc {{{_STYLE_OF_BLOCKS}}}</style>"
    return _div("srmcalc", style + Html(as_mathml).blocks(document))


def _words(text: str) -> str:
    return escape(printable(text))


@dataclass(frozen=True)
class Html:
    maths: Callable[[Maths], str]
    words: Callable[[str], str] = _words

    def blocks(self, blocks: Iterable[Block | Blanks]) -> str:
        return "\n".join(map(self._block, blocks))

    def inline(self, text: Text) -> str:
        return "".join(starmap(self._piece, pieces_of(text)))

    def _block(self, block: Block | Blanks) -> str:
        match block:
            case Heading(text):
                return self._element("h2", text)
            case Section(label, body):
                return _div("step", f"{self._element('b', label)}<div>{self.blocks(body)}</div>")
            case Table():
                return self._table(block)
            case Answer(body, title):
                return _div("answer", self._element("b", title) + self.blocks(body))
            case Diagram():
                lines = (
                    self._element("p", text, f' style="margin-left: {2 * depth}em"')
                    for depth, text in block.outline()
                )
                return _div("tree", "".join(lines))
            case Abreast(diagrams):
                trees = (
                    f"<div>{self._element('b', title)}{self._block(one)}</div>"
                    for title, one in diagrams.items()
                )
                return _div("abreast", "".join(trees))
            case Options(items):
                options = (
                    f"<p>{self._element('b', label)} {self._element('span', text)}</p>"
                    for label, text in items.items()
                )
                return _div("options", "".join(options))
            case Verbatim(lines):
                return "<pre>" + "\n".join(map(self.words, lines)) + "</pre>"
            case Blanks(labels, are_long):
                blanks = (f"<p>{self._element('span', label)}</p>" for label in labels)
                return _div("blanks long" if are_long else "blanks", "".join(blanks))
        return self._element("p", block)

    def _table(self, table: Table) -> str:
        classes = [' class="number"' if is_numeric else "" for is_numeric in table.numeric_columns]
        rows = [("th", table.header), *(("td", cells) for cells in table.rows)]
        lines = ("".join(map(partial(self._element, tag), cells, classes)) for tag, cells in rows)
        return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"

    def _element(self, tag: str, text: Text, attributes: str = "") -> str:
        return f"<{tag}{attributes}>{self.inline(text)}</{tag}>"

    def _piece(self, piece: str | Maths, tone: Tone | None) -> str:
        markup = self.maths(piece) if isinstance(piece, Maths) else self.words(piece)
        return f'<span class="{tone.name.lower()}">{markup}</span>' if tone else markup


def _div(kind: str, content: str) -> str:
    return f'<div class="{kind}">{content}</div>'


def _for_mathjax(tree: Maths) -> str:
    return rf"\({_words(as_latex(tree))}\)"


def _inert_words(text: str) -> str:
    """Escape text, and also { and [, which start a gap in Moodle and a command in Anki."""
    return _words(text).replace("{", "&#123;").replace("[", "&#91;")


FOR_A_COURSE_SYSTEM = Html(_for_mathjax, _inert_words)
