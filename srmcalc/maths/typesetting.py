"""A syntax tree as LaTeX or MathML, where fractions are stacked and exponents raised."""

import html
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable

from srmcalc.maths.printing import Printer, as_text, signs_of
from srmcalc.maths.tree import (
    BLANK,
    HAT,
    Cases,
    Compound,
    Maths,
    Negative,
    Number,
    Power,
    Quotient,
    Relation,
    Sum,
    Typeset,
)

_LONGEST_UNBROKEN, _LONGEST_NUMERATOR = 24, 30  # Characters.
_LATEX_SYMBOLS = {
    **{"ℓ": r"\ell ", "∂": r"\partial ", "δ": r"\delta ", "τ": r"\tau ", "ρ": r"\rho "},
    **{"λ": r"\lambda ", "ν": r"\nu ", "μ": r"\mu ", "α": r"\alpha ", "Σ": r"\sum "},
    **{"×": r"\times ", "≈": r"\approx ", "≤": r"\le ", "≥": r"\ge ", "%": r"\%"},
    **{"ε": r"\varepsilon ", "γ": r"\gamma ", "→": r"\to "},
    # In Markdown a raw <, > or | would be taken for HTML, a quotation or a table's edge.
    **{"<": r"\lt ", ">": r"\gt ", "|": r"\vert "},
}
_LATEX_FUNCTIONS = {"log", "exp", "max", "min", "cosh", "sinh", "tanh"}
_WORD = re.compile(r"(?!d[pFuμ]$)[A-Za-z]{2,}")  # RSS is one symbol, and dF is two.


def as_latex(tree: Maths) -> str:
    return _Latex().print(tree).strip()


def as_mathml(tree: Maths) -> str:
    """MathML that a line can break in, though a browser never breaks one <math> element."""
    return "<wbr>".join(f"<math>{piece}</math>" for piece in _MathML().in_pieces(tree))


def _is_a_long_numerator(top: Maths) -> bool:
    return len(as_text(top)) > _LONGEST_NUMERATOR


def _is_tall(tree: Maths) -> bool:
    """Whether the tree holds a stacked fraction, and so needs brackets larger than a letter."""
    if isinstance(tree, Power):
        return _is_tall(tree.parts[0])
    return isinstance(tree, Quotient) or (
        isinstance(tree, Compound) and any(map(_is_tall, tree.parts))
    )


class _Typesetter(Printer, ABC):
    stacks_fractions = True

    def number(self, digits: str) -> str:
        mantissa, _, exponent = digits.lower().partition("e")
        if not exponent:
            return self.numeral(digits)
        ten_to_the = self.numeral(str(abs(int(exponent))))
        if int(exponent) < 0:
            ten_to_the = self.row(self.minus(), ten_to_the)
        scale = self.raised(self.numeral("10"), ten_to_the)
        return self.row(self.numeral(mantissa), self.operator("×"), scale)

    def name(self, name: str) -> str:
        stem, _, subscript = name.partition("_")
        stem = re.sub(r"^([dΣ]?)mu$", r"\1μ", stem)
        if subscript:
            return self.lowered(self.name(stem), self.name(subscript.strip("{}")))
        if stem.endswith(HAT):
            return self.hatted(self.name(stem.removesuffix(HAT)))
        if _WORD.fullmatch(stem):
            return self.upright(stem)
        return self.row(*map(self.letter, stem))

    def fraction(self, top: Maths, bottom: Maths) -> str:
        if isinstance(top, Negative) and not isinstance(top.parts[0], Negative):
            return self.row(self.minus(), self.fraction(top.parts[0], bottom))
        return self.stacked(self.print(top), self.print(bottom))

    def logarithm(self, base: Maths) -> str:
        return self.lowered(self.function("log"), self.print(base))

    def power(self, base: str, exponent: Maths) -> str:
        return self.raised(base, self.print(exponent))

    @abstractmethod
    def numeral(self, digits: str) -> str: ...

    @abstractmethod
    def letter(self, letter: str) -> str: ...

    @abstractmethod
    def hatted(self, base: str) -> str: ...

    @abstractmethod
    def upright(self, word: str) -> str: ...

    @abstractmethod
    def stacked(self, top: str, bottom: str) -> str: ...

    @abstractmethod
    def raised(self, base: str, exponent: str) -> str: ...

    @abstractmethod
    def lowered(self, base: str, subscript: str) -> str: ...


class _Latex(_Typesetter):
    def typeset(self, tree: Typeset) -> str:
        return tree.latex

    def numeral(self, digits: str) -> str:
        return digits

    def letter(self, letter: str) -> str:
        return _LATEX_SYMBOLS.get(letter, letter)

    def upright(self, word: str) -> str:
        return rf"\mathrm{{{word}}}"

    def hatted(self, base: str) -> str:
        return rf"\hat{{{base}}}"

    def function(self, name: str) -> str:
        return f"\\{name}" if name in _LATEX_FUNCTIONS else rf"\operatorname{{{name}}}"

    def word(self, word: str) -> str:
        return rf"\text{{ {word} }}"

    def operator(self, sign: str) -> str:
        return self.letter(sign)

    def comma(self) -> str:
        return ","

    def gap(self) -> str:
        return r"\,"

    def brackets(self, inside: str, pair: str, around: Maths) -> str:
        left, right = map(self.letter, pair)
        return rf"\left{left}{inside}\right{right}" if _is_tall(around) else left + inside + right

    def stacked(self, top: str, bottom: str) -> str:
        return rf"\frac{{{top}}}{{{bottom}}}"

    def raised(self, base: str, exponent: str) -> str:
        return f"{base}^{{{exponent}}}"

    def lowered(self, base: str, subscript: str) -> str:
        return f"{base}_{{{subscript}}}"

    def root(self, inside: Maths) -> str:
        return rf"\sqrt{{{self.print(inside)}}}"


class _MathML(_Typesetter):
    def in_pieces(self, tree: Maths) -> list[str]:
        """The markup, cut wherever a line may break in something too long for a phone."""
        match tree if len(as_text(tree)) > _LONGEST_UNBROKEN else None:
            case Relation((first, *others)) as relation:
                signed = zip(signs_of(relation), map(self.in_pieces, others), strict=True)
                return self._chained(self.in_pieces(first), signed)
            case Sum((first, *others)) if first != BLANK and not isinstance(first, Cases):
                return self._chained(self.in_pieces(first), map(self._term, others))
            case Negative((Sum() as inside,)):
                opening, *rest = self._in_brackets(inside)
                return [self.minus() + opening, *rest]
            case Quotient((Sum() as top, Number() as bottom)) if _is_a_long_numerator(top):
                *most, last = self._in_brackets(top)
                return [*most, f"{last}<mo>/</mo>{self.print(bottom)}"]
            case Cases((value, condition, otherwise)) if not isinstance(value, Cases):
                when = self.word("if") + self.print(condition) + self.comma()
                return [self.print(value), when, self.word("else") + self.print(otherwise)]
        return [self.print(tree)]

    def _term(self, term: Maths) -> tuple[str, list[str]]:
        sign, size = ("-", term.parts[0]) if isinstance(term, Negative) else ("+", term)
        return sign, [self._after_a_sign(size)]

    def _chained(self, pieces: list[str], more: Iterable[tuple[str, list[str]]]) -> list[str]:
        for sign, (first, *rest) in more:
            pieces += [self.operator(sign) + first, *rest]
        return pieces

    def _in_brackets(self, tree: Maths) -> list[str]:
        pieces = self.in_pieces(tree)
        pieces[0] = f'<mo stretchy="false">(</mo>{pieces[0]}'
        pieces[-1] += '<mo stretchy="false">)</mo>'
        return pieces

    def typeset(self, tree: Typeset) -> str:
        return tree.mathml

    def numeral(self, digits: str) -> str:
        return f"<mn>{digits}</mn>"

    def letter(self, letter: str) -> str:
        if letter == "Σ":
            return '<mo lspace="0">∑</mo>'
        return self.numeral(letter) if letter.isdigit() else f"<mi>{html.escape(letter)}</mi>"

    def upright(self, word: str) -> str:
        return f"<mi>{word}</mi>"

    def hatted(self, base: str) -> str:
        return f'<mover accent="true">{base}<mo stretchy="false">ˆ</mo></mover>'

    def function(self, name: str) -> str:
        return self.upright(name)

    def word(self, word: str) -> str:
        return f"<mtext>&#160;{word}&#160;</mtext>"

    def operator(self, sign: str) -> str:
        return f'<mo form="infix">{html.escape(sign.replace("-", "−"))}</mo>'

    def minus(self) -> str:
        return '<mo form="prefix">−</mo>'

    def plus(self) -> str:
        return '<mo form="prefix">+</mo>'

    def comma(self) -> str:
        return "<mo>,</mo>"

    def gap(self) -> str:
        return '<mspace width=".17em"></mspace>'

    def row(self, *pieces: str) -> str:
        return f"<mrow>{''.join(pieces)}</mrow>"

    def brackets(self, inside: str, pair: str, around: Maths) -> str:
        stretchy = "true" if _is_tall(around) else "false"
        left, right = (
            f'<mo stretchy="{stretchy}" lspace="0" rspace="0">{end}</mo>' for end in pair
        )
        return self.row(left, inside, right)

    def stacked(self, top: str, bottom: str) -> str:
        return f"<mfrac>{top}{bottom}</mfrac>"

    def raised(self, base: str, exponent: str) -> str:
        return f"<msup>{base}{exponent}</msup>"

    def lowered(self, base: str, subscript: str) -> str:
        return f"<msub>{base}{subscript}</msub>"

    def root(self, inside: Maths) -> str:
        return f"<msqrt>{self.print(inside)}</msqrt>"
