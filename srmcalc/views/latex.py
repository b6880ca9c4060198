"""A page as a LaTeX document, for pdfLaTeX, LuaLaTeX or XeLaTeX."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import starmap

from srmcalc import __version__
from srmcalc.maths.sentences import Text, Tone, pieces_of
from srmcalc.maths.tree import Maths
from srmcalc.maths.tutors_words import COMMANDS
from srmcalc.maths.typesetting import as_latex
from srmcalc.views.drawings import as_tikz
from srmcalc.views.printable import printable
from srmcalc.working.document import (
    Abreast,
    Answer,
    Blanks,
    Block,
    Diagram,
    Figure,
    Heading,
    Lettered,
    Options,
    Page,
    PageBlock,
    Printed,
    Section,
    Table,
    Verbatim,
)
from srmcalc.working.layouts import drawing_of

_PREAMBLE = r"""\documentclass[10pt]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,amssymb,graphicx,iftex,longtable,tikz}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
  % A character that pdfLaTeX has no glyph for is shown by its number.
  \newcommand{\fallback}[2]{\ifcsname u8:\detokenize{#1}\endcsname\else
    \DeclareUnicodeCharacter{#2}{[U+#2]}\fi}
\else
  \newcommand{\fallback}[2]{}
\fi
\providecommand{\lt}{<}
\providecommand{\gt}{>}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.4em}
\setlength{\lineskip}{0.3em}
\setlength{\lineskiplimit}{0.3em}
\renewcommand{\arraystretch}{1.25}
\raggedright
\raggedbottom
\setlength{\fboxsep}{2.5pt}
% What is together stays on one page, if it fits on one.
\newenvironment{together}{\par\setbox2\vbox\bgroup}
  {\par\egroup\ifdim\ht2<0.85\textheight\box2\else\unvbox2\fi\par}
% A question is kept whole too, unless that would leave nearly half of a page empty.
\newenvironment{question}{\par\penalty0\setbox4\vbox\bgroup}
  {\par\egroup\ifdim\dimexpr\pagegoal-\pagetotal\relax<0.45\textheight
   \ifdim\ht4<0.85\textheight\box4\else\unvbox4\fi\else\unvbox4\fi\par}
% Spare room is shared out below the questions, to work in.
\newcommand{\room}{\par\nobreak\vspace{0pt plus 1fil}\penalty0}
\newenvironment{lettered}[1]{\list{#1\hfill}{\leftmargin2.2em\labelwidth1.8em\labelsep0.4em
  \topsep0pt\partopsep0pt\parsep\parskip}\item}{\endlist}
\newcommand{\points}[1]{\hspace*{\fill}\allowbreak\hspace*{\fill}\quad\mbox{\small[#1]}}
\newcommand{\blank}[2]{\mbox{#1\enspace\fbox{\strut%
  \sbox0{#2}\ifdim\wd0<6.5em\makebox[6.5em][l]{#2}\else\usebox0\fi}}\hspace{2em}}
\newcommand{\longblank}[3]{\par\sbox0{#1\enspace}\mbox{\usebox0\fbox{%
  \parbox[c][#3\dimexpr1.5em\relax][c]{\dimexpr\linewidth-\wd0-1em}{\strut#2}}}\par}
"""
_OPTION = r"\par\hangindent3.5em\hspace*{1em}\makebox[2.5em][l]{%s}%s\par"
_FITTED = r"\par\resizebox{\ifdim\width>0.95\linewidth 0.95\linewidth\else\width\fi}{!}{%s}\par"
_SPECIAL = (
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "−": r"\ensuremath{-}"}
    | {"[": "{[}", "]": "{]}", "*": "{*}"}  # After \\ they would be taken for its options.
    | {"-": "-{}", "`": r"\textasciigrave{}"}  # No ligatures.
)
_SYMBOLS = {
    character: rf"\ensuremath{{\{name}}}"
    for character, name in COMMANDS.items()
    if not character.isascii()
}
_IN_WORDS, _IN_MATHS = str.maketrans(_SYMBOLS | _SPECIAL), str.maketrans(_SYMBOLS)
_ROWS_ON_A_PAGE = 25
_WIDEST_ABREAST = 70  # Columns of a drawing.


def latex_pages(pages: Sequence[Page]) -> str:
    body = "\n\\clearpage\\setcounter{page}{1}\n".join(map(_page, pages))
    fallbacks = "".join(
        f"\\fallback{{{character}}}{{{ord(character):04X}}}\n"
        for character in sorted(set(body))
        if not character.isascii()
    )
    document = _within("document", body)
    return f"% Written by srmcalc {__version__}.\n{_PREAMBLE}{fallbacks}\n{document}\n"


def _page(page: Page) -> str:
    parts = [rf"{{\LARGE\bfseries {_inline(page.title)}\par}}", _blocks(page.preamble)]
    return "\n\n".join([*parts, *map(_question, page.questions)])


@lru_cache(4_096)  # Many students' sheets may share a question.
def _question(question: Printed) -> str:
    body, afterwards = question.body, _blocks(question.afterwards) or r"\room"
    if any(isinstance(one, Table) and len(one.rows) > _ROWS_ON_A_PAGE for one in body):
        return f"{_blocks(body)}\n\n{afterwards}"  # A table that runs over pages fits in no box.
    later_parts = [block for block in body if isinstance(block, Lettered)][1:]
    start = body.index(later_parts[0]) if later_parts else len(body)
    pieces = [rf"\medskip\hrule {_blocks(body[:start])}", *map(_block, body[start:])]
    whole = _within("question", "\n".join(_within("together", piece) for piece in pieces))
    return f"{whole}\n\n{afterwards}"


def _within(environment: str, content: str) -> str:
    return f"\\begin{{{environment}}}\n{content}\n\\end{{{environment}}}"


def latex_fragment(document: Sequence[Block]) -> str:
    """LaTeX to go inside a document of one's own. Its first line names the packages it needs."""
    packages = r"% Needs \usepackage{amsmath,amssymb,graphicx,longtable,tikz}"
    settings = r"\parindent0pt \parskip0.45em \raggedright \def\lt{<}\def\gt{>}"
    return f"{packages}\n{{{settings}\n{_blocks(document)}\\par}}"


def _blocks(blocks: Iterable[PageBlock]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: PageBlock) -> str:
    match block:
        case Heading(text):
            return rf"\par\smallskip{{\large\bfseries {_inline(text)}\par}}\nobreak"
        case Section(label, body) | Answer(body, label):
            title = rf"\par\textbf{{{_inline(label)}}}\par\nobreak"
            return f"{title}\n{{\\advance\\leftskip1.5em\n{_blocks(body)}\\par}}"
        case Table():
            return _table(block)
        case Options(items):
            pairs = ((_words(label), _inline(text)) for label, text in items.items())
            if block.are_short:
                return r"\quad " + r"\qquad ".join(rf"\mbox{{{a}\enspace {b}}}" for a, b in pairs)
            return r"\smallskip" + "\n".join(_OPTION % pair for pair in pairs)
        case Abreast(figures):
            return "\n".join(starmap(_titled, figures.items())) + r"\par"
        case _ if isinstance(block, Figure) and (drawing := drawing_of(block)):
            return _FITTED % as_tikz(drawing, _words)
        case Diagram():
            lines = (
                rf"\hspace*{{{2 * depth}em}}{_inline(text)}" for depth, text in block.outline()
            )
            return "\\\\\n".join(lines)
        case Verbatim(lines):
            spaced = (_words(line).replace(" ", "~") for line in lines)
            return "\\\\\n".join(rf"\mbox{{}}\texttt{{{line}}}" for line in spaced)
        case Lettered(mark, (first, *rest), points):
            opening = f"\\begin{{lettered}}{{{mark}}} {_block(first)}\\points{{{points}}}"
            return f"{opening}\n\n{_blocks(rest)}\n\\end{{lettered}}"
        case Blanks():
            return _blanks(block)
    assert isinstance(block, Text)
    return _inline(block)


def _titled(title: str, figure: Figure) -> str:
    """A figure under its title, in a box that can share its line with others."""
    drawing = drawing_of(figure)
    if not drawing or drawing.width > _WIDEST_ABREAST:
        return _block(Section(title, [figure]))
    heading = rf"\textbf{{{_words(title)}}}"
    cell = rf"\begin{{tabular}}[t]{{@{{}}l@{{}}}}{heading}\\[-0.6em]{as_tikz(drawing, _words)}"
    return rf"{cell}\end{{tabular}}\hspace{{2em}}"


def _blanks(block: Blanks) -> str:
    cells = [(_inline(one.label), _inline(one.answer)) for one in block.blanks]
    if block.header:
        rows = [
            tuple(map(_inline, block.header)),
            *((a, rf"\hspace*{{4em}}{b}\hspace*{{4em}}") for a, b in cells),
        ]
        lines = "\n".join(rf"{label} & {box} \\ \hline" for label, box in rows)
        return f"\\begin{{tabular}}{{|c|c|}}\\hline\n{lines}\n\\end{{tabular}}"
    if block.lines:
        return "\n".join(rf"\longblank{{{a}}}{{{b}}}{{{block.lines}}}" for a, b in cells)
    return "%\n".join(rf"\blank{{{label}}}{{{answer}}}" for label, answer in cells)


def _table(table: Table) -> str:
    columns = "".join("r" if is_numeric else "l" for is_numeric in table.numeric_columns)
    header, rows = _row(table.header) + r" \hline", "\n".join(map(_row, table.rows))
    if len(table.rows) > _ROWS_ON_A_PAGE:
        return (
            f"\\begin{{longtable}}[l]{{{columns}}}\n{header}\\endhead\n{rows}\n\\end{{longtable}}"
        )
    return _FITTED % f"\\begin{{tabular}}{{{columns}}}\n{header}\n{rows}\n\\end{{tabular}}"


def _row(cells: Sequence[Text]) -> str:
    return " & ".join(map(_inline, cells)) + r" \\"


def _inline(text: Text) -> str:
    return "".join(starmap(_piece, pieces_of(text)))


def _piece(piece: str | Maths, tone: Tone | None) -> str:
    if isinstance(piece, Maths):
        return rf"\({printable(as_latex(piece)).translate(_IN_MATHS)}\)"
    return rf"\textbf{{{_words(piece)}}}" if tone else _words(piece)


def _words(text: str) -> str:
    escaped = unicodedata.normalize("NFC", printable(text)).translate(_IN_WORDS)
    return re.sub("([A-Za-z])\u0302", r"\\ensuremath{\\hat{\1}}", escaped)
