"""The notation that users type, set as LaTeX or MathML. Any text gives well-formed output."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass

_TOKEN = re.compile(
    r"\d+(?:\.\d+)?(?:e[-+]\d+)?|dmu|d[pF]\b|∂.|mu\b|[ykrF]{2}\b|[A-Za-z]{2,}(?:_\w+)*|\S"
)
_FUNCTIONS = {"log", "ln", "exp", "max", "min", "sign", "abs", "sqrt", "median"}
_CLOSERS = {"(": ")", "[": "]"}
_DEEPEST = 40
_LATEX = {
    **{"ℓ": r"\ell ", "∂": r"\partial ", "δ": r"\delta ", "τ": r"\tau ", "ρ": r"\rho "},
    **{"λ": r"\lambda ", "ν": r"\nu ", "μ": r"\mu ", "Σ": r"\sum ", "×": r"\times "},
    **{"≈": r"\approx ", "≤": r"\le ", "≥": r"\ge ", "±": r"\pm ", "*": r"\cdot "},
    **{"<": r"\lt ", ">": r"\gt ", "|": r"\vert ", "\\": r"\backslash ", "`": "'", "~": r"\sim "},
    **{"^": r"\wedge ", **{character: "\\" + character for character in "%$#&_{}"}},
}


@dataclass(frozen=True)
class _Target:
    leaf: Callable[[str], str]
    row: str
    fraction: str
    power: str
    subscript: str
    root: str
    fenced: str


@dataclass(frozen=True)
class _Piece:
    source: str  # The token, or "" for anything built of several.
    whole: str
    inside: str  # Without its brackets, for use above a fraction bar or in an exponent.


def latex(notation: str) -> str:
    return _sequence(_TOKEN.findall(notation)[::-1], _AS_LATEX).strip()


def mathml(notation: str) -> str:
    return f"<math>{_sequence(_TOKEN.findall(notation)[::-1], _AS_MATHML)}</math>"


def _sequence(tokens: list[str], target: _Target, closer: str = "", depth: int = 0) -> str:
    pieces: list[_Piece] = []
    while tokens and tokens[-1] != closer:
        if tokens[-1] == "/" and pieces and len(tokens) > 1:
            tokens.pop()
            top, bottom = pieces.pop(), _scripted(tokens, target, depth)
            pieces.append(_built(target.fraction.format(top.inside, bottom.inside)))
        else:
            signed = tokens[-1] in "+-±" and (not pieces or pieces[-1].source in tuple("=≈,<>×"))
            piece = _scripted(tokens, target, depth)
            pieces.append(_built(target.leaf("sign" + piece.source)) if signed else piece)
    return "".join(piece.whole for piece in pieces)


def _scripted(tokens: list[str], target: _Target, depth: int) -> _Piece:
    piece = _atom(tokens, target, depth)
    while len(tokens) > 1 and tokens[-1] in ("^", "_"):
        form = target.power if tokens.pop() == "^" else target.subscript
        minus = target.leaf("sign" + tokens.pop()) if tokens[-1] == "-" and tokens[1:] else ""
        script = target.row.format(minus + _atom(tokens, target, depth).inside)
        piece = _built(form.format(piece.whole, script))
    return piece


def _atom(tokens: list[str], target: _Target, depth: int) -> _Piece:
    token = tokens.pop()
    if depth < _DEEPEST and token in _CLOSERS:
        inside = target.row.format(_sequence(tokens, target, _CLOSERS[token], depth + 1))
        del tokens[-1:]
        return _Piece("", target.fenced.format(token, inside, _CLOSERS[token]), inside)
    if token in _FUNCTIONS and tokens[-1:] == ["("]:
        argument = _atom(tokens, target, depth)
        if token == "sqrt":
            return _built(target.root.format(argument.inside))
        return _built(target.row.format(target.leaf(token) + argument.whole))
    if scientific := re.fullmatch(r"([\d.]+)e\+?(-?\d+)", token):
        spelt = _TOKEN.findall(f"{scientific[1]} × 10^({scientific[2]})")
        return _built(target.row.format(_sequence(spelt[::-1], target)))
    if re.fullmatch(r"dmu|d[pF]|∂.|mu|[ykrF]{2}", token):
        return _built(target.row.format("".join(map(target.leaf, token.replace("mu", "μ")))))
    return _Piece(token, target.leaf(token), target.leaf(token))


def _built(markup: str) -> _Piece:
    return _Piece("", markup, markup)


def _latex_leaf(token: str) -> str:
    if token[:-1] == "sign":
        return token[-1].replace("±", _LATEX["±"])
    if token in _FUNCTIONS:
        return (
            f"\\{token}" if token in ("log", "ln", "exp", "max", "min") else rf"\mathrm{{{token}}}"
        )
    if len(token) > 1 and token[0].isalpha():
        return r"\text{ " + token.replace("_", " ") + " }"
    return _LATEX.get(token, token)


def _mathml_leaf(token: str) -> str:
    text = html.escape(token.replace("-", "−").replace("*", "·"))
    if token[:-1] == "sign":
        return f'<mo form="prefix">{text[-1]}</mo>'
    if token[0].isdigit():
        return f"<mn>{text}</mn>"
    if token in _FUNCTIONS:
        return f'<mrow><mspace width=".15em"></mspace><mi>{text}</mi></mrow>'
    if token in "∂|" or (len(token) == 1 and token.isalpha()):
        return f"<mi>{text}</mi>"
    return f"<mtext>&nbsp;{text}&nbsp;</mtext>" if len(token) > 1 else f"<mo>{text}</mo>"


_AS_LATEX = _Target(
    leaf=_latex_leaf,
    row="{0}",
    fraction=r"\frac{{{0}}}{{{1}}}",
    power="{0}^{{{1}}}",
    subscript="{0}_{{{1}}}",
    root=r"\sqrt{{{0}}}",
    fenced=r"\left{0}{1}\right{2}",
)
_AS_MATHML = _Target(
    leaf=_mathml_leaf,
    row="<mrow>{0}</mrow>",
    fraction="<mfrac>{0}{1}</mfrac>",
    power="<msup>{0}{1}</msup>",
    subscript="<msub>{0}{1}</msub>",
    root="<msqrt>{0}</msqrt>",
    fenced="<mrow><mo>{0}</mo>{1}<mo>{2}</mo></mrow>",
)
