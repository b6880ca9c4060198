"""A page as a LaTeX document, for pdfLaTeX, LuaLaTeX or XeLaTeX."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import starmap

from srmcalc.maths.sentences import Text, Tone, pieces_of, plain_text
from srmcalc.maths.tex_symbols import COMMANDS
from srmcalc.maths.tree import Maths
from srmcalc.maths.typesetting import as_latex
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

_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[margin=2.2cm]{geometry}
\usepackage{amsmath,amssymb,graphicx,iftex,longtable}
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
\setlength{\parskip}{0.45em}
\setlength{\lineskip}{0.3em}
\setlength{\lineskiplimit}{0.3em}
\renewcommand{\arraystretch}{1.25}
\raggedright
\raggedbottom
% A question moves to the next page, unless it would not fit there either.
\newcommand{\question}{\par\filbreak\bigskip\hrule}
\newcommand{\blank}[2]{\mbox{\rule{0pt}{2.2em}\makebox[#2]{#1\ \hrulefill\qquad}}\allowbreak}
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
_LONG_LABEL = 24


def latex_page(page: Page) -> str:
    parts = [rf"{{\LARGE\bfseries {_inline(page.title)}\par}}", _blocks(page.preamble)]
    parts += [f"\\question\n{_blocks(section)}" for section in page.sections]
    body = "\n\n".join(parts)
    fallbacks = "".join(
        f"\\fallback{{{character}}}{{{ord(character):04X}}}\n"
        for character in sorted(set(body))
        if not character.isascii()
    )
    return f"{_PREAMBLE}{fallbacks}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def latex_fragment(document: Sequence[Block]) -> str:
    """LaTeX to go inside a document of one's own. Its first line names the packages it needs."""
    packages = r"% Needs \usepackage{amsmath,amssymb,graphicx,longtable}"
    settings = r"\parindent0pt \parskip0.45em \raggedright \def\lt{<}\def\gt{>}"
    return f"{packages}\n{{{settings}\n{_blocks(document)}\\par}}"


def _blocks(blocks: Iterable[Block | Blanks]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: Block | Blanks) -> str:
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
            return "\n".join(_OPTION % pair for pair in pairs)
        case Abreast():
            return _blocks(block.sections)
        case Diagram():
            lines = (
                rf"\hspace*{{{2 * depth}em}}{_inline(text)}" for depth, text in block.outline()
            )
            return "\\\\\n".join(lines)
        case Verbatim(lines):
            return "\\\\\n".join(rf"\texttt{{{_words(line)}}}" for line in lines)
        case Blanks(labels, are_long):
            is_wide = are_long or any(len(plain_text(label)) > _LONG_LABEL for label in labels)
            width = r"\linewidth" if is_wide else r"0.499\linewidth"
            return "%\n".join(rf"\blank{{{_inline(label)}}}{{{width}}}" for label in labels)
    return _inline(block)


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
