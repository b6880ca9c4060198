"""Documents as HTML. A page has MathML, and so needs no network; Moodle and Anki get LaTeX."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from html import escape
from importlib.resources import files
from itertools import starmap
from operator import add

from msgspec import Struct

from srmcalc import __version__
from srmcalc.maths.sentences import Text, Tone, pieces_of, plain_text
from srmcalc.maths.tree import Maths
from srmcalc.maths.typesetting import as_latex, as_mathml
from srmcalc.views.drawings import PIXELS_A_REM, as_svg, size_in_pixels, svg_file
from srmcalc.views.narrow_tables import narrow_layout
from srmcalc.views.printable import printable
from srmcalc.working.charts import Bars, Chart
from srmcalc.working.document import (
    Abreast,
    Answer,
    Blank,
    Blanks,
    Block,
    Diagram,
    Heading,
    Lettered,
    Options,
    Page,
    PageBlock,
    Printed,
    QuestionToFillIn,
    Section,
    Table,
    Verbatim,
)
from srmcalc.working.drawing import Drawing
from srmcalc.working.layouts import drawing_of

# In the markup itself, as our style sheets do not travel to a course system.
_ABREAST = "display: inline-block; vertical-align: top; max-width: 100%; margin: .2em 1.5em .2em 0"

_SCRIPTS_OF_A_SHEET = ("storage.js", "sheet-work.js", "sheet-options.js", "sheet.js")
_WIDEST_ON_ANY_PHONE = 36  # A drawing's columns.
_SMALLEST_SCALE = 0.78  # At which a drawing's labels can still be read.

# A phone must not "correct" a formula.
_AS_TYPED = dict.fromkeys(["autocomplete", "autocorrect", "autocapitalize"], "off")
_AS_TYPED["spellcheck"] = "false"
# The sheet's script removes this. A preview that blocks scripts may not show a <noscript>.
_WITHOUT_SCRIPTS = (
    "Nothing that you type here can be saved, because this viewer does not run scripts. Open the "
    "file in a browser, or ask your tutor for a link to it. You can also print it."
)


@lru_cache(maxsize=100)
def asset(name: str) -> str:
    return (files("srmcalc.views") / "assets" / name).read_text(encoding="utf-8")


def html_file(title: Text, body: str, styles: Iterable[str], scripts: Sequence[str] = ()) -> str:
    """A whole file, with the named style sheets and scripts inside it, so it needs no network."""
    script = f"<script>\n{''.join(map(asset, scripts))}</script>\n" if scripts else ""
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta name="generator" content="srmcalc {__version__}">\n'
        f"<title>{_words(plain_text(title))}</title>\n"
        f"<style>\n{''.join(map(asset, styles))}</style>\n{script}"
        f"</head>\n<body>\n{body}\n</body>\n</html>\n"
    )


def attributes(values: Mapping[str, str]) -> str:
    """An element's attributes, each after a space."""
    return "".join(f' {name}="{_words(value)}"' for name, value in values.items())


def html_pages(pages: Sequence[Page]) -> str:
    body = "\n".join(map(_page, pages))
    scripts = _SCRIPTS_OF_A_SHEET if any(page.form for page in pages) else ()
    return html_file(pages[0].title, body, ["blocks.css", "paper.css"], scripts)


def _page(page: Page) -> str:
    html, form = _TO_FILL_IN if page.form else ON_A_PAGE, page.form
    top = f"<h1>{html.inline(page.title)}</h1>\n{html.blocks(page.preamble)}"
    about = {}
    if form:
        about = {"data-sheet": form.sheet, "data-student": form.student}
        about |= {"data-homework": form.homework, "data-title": form.title}
        top = f'<p id="cannot-save" role="alert">{_WITHOUT_SCRIPTS}</p>\n{top}'
    to_fill_in = form.questions if form else [None] * len(page.questions)
    questions = (
        _question(question, html, saved)
        for question, saved in zip(page.questions, to_fill_in, strict=True)
    )
    return "\n".join([f"<article{attributes(about)}>", top, *questions, "</article>"])


@lru_cache(4_096)  # Many students' sheets may share a question.
def _question(question: Printed, html: "Html", saved: QuestionToFillIn | None) -> str:
    about = dict(zip(("data-id", "data-numbers", "data-question"), saved or (), strict=False))
    whole = _div("question", html.blocks(question.body))
    return f"<section{attributes(about)}>\n{whole}\n{html.blocks(question.afterwards)}</section>"


def html_working(document: Sequence[Block]) -> str:
    """A calculator's working as a page of its own, under its first heading."""
    first, *rest = document
    title, blocks = (first.text, rest) if isinstance(first, Heading) else ("srmcalc", document)
    body = f'<main class="working">\n<h1>{ON_A_PAGE.inline(title)}</h1>\n{ON_A_PAGE.blocks(blocks)}'
    return html_file(title, f"{body}\n</main>", ["blocks.css", "working.css"])


def svg_picture(drawing: Drawing) -> str:
    return svg_file(drawing, _words)


def html_fragment(document: Sequence[Block]) -> str:
    """HTML for a notebook or another page. Its styles apply only within it."""
    style = f"<style>.srmcalc {{{asset('blocks.css')}}}</style>"
    return _div("srmcalc", style + ON_A_PAGE.blocks(document))


def _words(text: str) -> str:
    return escape(printable(text))


class Html(Struct, frozen=True):
    maths: Callable[[Maths], str]
    words: Callable[[str], str] = _words
    table_classes: str = ""
    has_our_styles: bool = True
    has_fields: bool = False  # Whether its boxes can be typed in.

    def blocks(self, blocks: Iterable[PageBlock]) -> str:
        return "\n".join(map(self._block, blocks))

    def inline(self, text: Text) -> str:
        return "".join(starmap(self._piece, pieces_of(text)))

    def _block(self, block: PageBlock) -> str:
        match block:
            case Heading(text):
                return self._element("h2", text)
            case Section(label, body):
                return _div("step", f"{self._element('b', label)} <div>{self.blocks(body)}</div>")
            case Table():
                return self._table(block)
            case Answer(body, title):
                return _div("answer", self._element("b", title) + self.blocks(body))
            case Diagram():
                return self._tree(block)
            case Chart() | Bars() | Drawing():
                drawing = drawing_of(block)
                assert drawing
                return _div("figure", as_svg(drawing, self.words))
            case Abreast(figures):
                titled = (
                    f'<div style="{_ABREAST}">{self._element("b", title)}{self._block(one)}</div>'
                    for title, one in figures.items()
                )
                return _div("abreast", " ".join(titled))
            case Options(items):
                options = (
                    f"<p>{self._element('b', label)} {self._element('span', text)}</p>"
                    for label, text in items.items()
                )
                return _div("options short" if block.are_short else "options", "".join(options))
            case Verbatim(lines):
                return "<pre>" + "\n".join(map(self.words, lines)) + "</pre>"
            case Lettered(mark, body, points):
                margins = self._element("b", mark), self._element("small", points)
                return _div("part", f"{margins[0]}<div>{self.blocks(body)}</div>{margins[1]}")
            case Blanks():
                return self._blanks(block)
        assert isinstance(block, Text)
        return self._element("p", block) if block else ""

    def _blanks(self, block: Blanks) -> str:
        cells = [(self.inline(one.label), self._box(one, block.lines)) for one in block.blanks]
        if not block.header:
            labels = (f"<label><span>{label}</span>{box}</label>" for label, box in cells)
            return _div("blanks long" if block.lines else "blanks", "".join(labels))
        header = "".join(self._element("th", heading) for heading in block.header)
        rows = "".join(f"<tr><td>{label}</td><td>{box}</td></tr>" for label, box in cells)
        return f'<table class="column"><tr>{header}</tr>{rows}</table>'

    def _box(self, blank: Blank, lines: int) -> str:
        box = {"class": "box", "title": blank.name, "style": f"--lines: {lines or 1}"}
        if not self.has_fields:
            return f"<span{attributes(box)}>{self.inline(blank.answer)}</span>"
        box |= {"name": blank.name, "aria-label": blank.name or plain_text(blank.label)}
        box |= {"data-letters": blank.letters} if blank.letters else {}
        if lines > 1:
            return f"<textarea{attributes(box)}></textarea>"
        return f"<input{attributes(box | _AS_TYPED)}>"

    def _tree(self, tree: Diagram) -> str:
        """A tree's drawing, or its outline wherever the drawing would be too small to read."""
        lines = "".join(
            self._element("p", text, f' style="margin-left: {depth}em"')
            for depth, text in tree.outline()
        )
        if not (drawing := drawing_of(tree)):
            return _div("tree", lines)
        figure = _div("figure", as_svg(drawing, self.words))
        if not self.has_our_styles or drawing.width <= _WIDEST_ON_ANY_PHONE:
            return figure
        rems = size_in_pixels(drawing)[0] / PIXELS_A_REM
        style = f"--needs: {_SMALLEST_SCALE * rems:.0f}; width: {rems:g}rem"
        outline = f'<div class="tree" hidden>{lines}</div>'
        return f'<div class="fit" style="{style}">{figure}{outline}</div>'

    def _table(self, table: Table) -> str:
        layout = narrow_layout(table) if self.has_our_styles else None
        classes = [' class="number"' if is_numeric else "" for is_numeric in table.numeric_columns]
        lines = ["".join(map(partial(self._element, "th"), table.header, classes))]
        if layout and not layout.is_turned:
            labels = (attributes({"data-label": plain_text(one)}) for one in table.header)
            classes = list(map(add, classes, labels))
        for first, *cells in table.rows:
            name = self._element("th", first, f' scope="row"{classes[0]}')
            name = name if table.label_columns else self._element("td", first, classes[0])
            lines.append(name + "".join(map(partial(self._element, "td"), cells, classes[1:])))
        opening = f'<table class="{self.table_classes}">' if self.table_classes else "<table>"
        markup = opening + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"
        if not layout:
            return markup
        kind = "fit turns" if layout.is_turned else "fit wraps"
        style = f"--needs: {layout.needs}; --columns: {len(table.header)}"
        return f'<div class="{kind}" style="{style}">{markup}</div>'

    def _element(self, tag: str, text: Text, extra: str = "") -> str:
        return f"<{tag}{extra}>{self.inline(text)}</{tag}>"

    def _piece(self, piece: str | Maths, tone: Tone | None) -> str:
        markup = self.maths(piece) if isinstance(piece, Maths) else self.words(piece)
        return f'<b class="{tone.name.lower()}">{markup}</b>' if tone else markup


def _div(kind: str, content: str) -> str:
    return f'<div class="{kind}">{content}</div>'


@lru_cache(maxsize=10_000)  # A page shows the same formulas again and again.
def _typeset(tree: Maths) -> str:
    """MathML; but a plain number is text, as a browser leaves MathML out of a control's name."""
    text = plain_text(tree)
    return text.replace("-", "−") if re.fullmatch(r"-?[0-9.]+", text) else as_mathml(tree)


def _for_mathjax(tree: Maths) -> str:
    return rf"\({_words(as_latex(tree))}\)"


def _inert_words(text: str) -> str:
    """Escape text, and also { and [, which start a gap in Moodle and a command in Anki."""
    return _words(text).replace("{", "&#123;").replace("[", "&#91;")


ON_A_PAGE, _TO_FILL_IN = Html(_typeset), Html(_typeset, has_fields=True)
# Our styles do not travel. Without Moodle's own classes, the cells 2, 4 and 12 would read 2412.
FOR_A_COURSE_SYSTEM = Html(
    _for_mathjax, _inert_words, "table table-sm table-bordered w-auto", has_our_styles=False
)
