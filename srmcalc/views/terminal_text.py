"""Sentences as Rich's Text, wrapped so that mathematics is broken only where it must be."""

import re
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text as RichText

from srmcalc.notation.printing import as_text
from srmcalc.notation.sentences import Text, Tone, pieces_of, plain_text
from srmcalc.notation.tree import Maths
from srmcalc.views.safety import printable

STYLES = {Tone.GOOD: "green", Tone.BAD: "bold red", Tone.DOUBTFUL: "yellow", Tone.STRONG: "bold"}
_GLUE = "\0"  # A space at which a line is not broken.
_ASCII = str.maketrans(
    {"ℓ": "L", "∂": "d", "×": "*", "≈": "~", "≤": "<=", "≥": ">=", "±": "+/-", "≠": "!="}
    | {"δ": "delta", "τ": "tau", "ρ": "rho", "λ": "lambda", "ν": "rate", "Σ": "sum ", "²": "^2"}
    | {"α": "alpha", "ε": "eps", "√": "sqrt ", "\u0302": "-hat"}
    | {"─": "-", "│": "|", "├": "+", "└": "`", "┤": "|", "█": "#", "░": ".", "●": "O", "·": "."}
    | {chr(0x2800): " "}
    | {chr(dots): "*" for dots in range(0x2801, 0x2900)}
)


@dataclass(frozen=True)
class Writer:
    is_unicode: bool

    def encodable(self, text: str) -> str:
        return text if self.is_unicode else text.translate(_ASCII)

    def plain(self, text: Text) -> str:
        return self.encodable(printable(text if isinstance(text, str) else plain_text(text)))

    def line(self, text: Text, style: str = "", keep_whole: int = 0) -> RichText:
        """Mathematics that is no longer than `keep_whole` gets glue in place of its spaces."""
        line = RichText(style=style, overflow="fold")
        for piece, tone in pieces_of(text):
            if isinstance(piece, Maths):
                written = _glued(self.encodable(as_text(piece)), keep_whole)
            else:
                written = self.encodable(printable(piece))
            line.append(written, STYLES[tone] if tone else None)
        return line

    def paragraph(self, text: Text, width: int, style: str = "", hanging: str = "  ") -> RichText:
        return RichText("\n", overflow="fold").join(self.wrapped(text, width, style, hanging))

    def wrapped(
        self, text: Text, width: int, style: str = "", hanging: str = "  "
    ) -> list[RichText]:
        whole = self.line(text, style, keep_whole=width - len(hanging))
        breaks, used, end = [], 0, 0
        for word in re.finditer(_words(width - len(hanging)), whole.plain):
            gap, length = word.start() - end, cell_len(word[0].replace(_GLUE, " "))
            if end and used + gap + length > width:
                breaks.append(word.start())
                used, gap = len(hanging), 0
            used, end = used + gap + length, word.end()
        whole.plain = whole.plain.replace(_GLUE, " ")
        first, *rest = whole.divide(breaks)
        lines = [first, *(RichText(hanging) + line for line in rest)]
        for line in lines:
            line.rstrip()
        return lines


def _words(room: int) -> str:
    """A pattern for a word. One that is too long ends at a slash or bracket, not in a number."""
    return f"[^ ]{{1,{max(room, 1)}}}(?= |$)|[^ /(]+[/(]?|[^ ]"


def _glued(maths: str, room: int) -> str:
    """Mathematics stays on one line if it can, and otherwise breaks before an equals sign."""
    if not room:
        return maths
    parts = [maths] if len(maths) <= room else re.split(r" (?=[=≈] )", maths)
    return " ".join(part.replace(" ", _GLUE) if len(part) <= room else part for part in parts)
