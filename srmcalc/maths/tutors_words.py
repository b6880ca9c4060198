"""A tutor's wording: its paragraphs, and the mathematics in its `backticks` and $dollars$.

None of the LaTeX commands that are known here can do anything but set mathematics.
"""

import html
import re
from collections.abc import Callable
from functools import lru_cache
from xml.etree.ElementTree import tostring

from srmcalc.errors import InputError
from srmcalc.maths.parser import parse
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Sentence, Text, Tone, pieces_of, toned
from srmcalc.maths.tokens import PROSE
from srmcalc.maths.tree import Typeset

_GREEK = (
    "α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ι iota κ kappa "
    "λ lambda μ mu ν nu ξ xi π pi ρ rho σ sigma τ tau υ upsilon ϕ phi φ varphi χ chi ψ psi "
    "ω omega Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega"
)
_SIGNS = (
    "ℓ ell ∂ partial ∇ nabla ∞ infty ∑ sum ∏ prod ∫ int √ surd × times · cdot ÷ div ± pm ∓ mp "
    "≤ le ≤ leq ≥ ge ≥ geq ≠ ne ≠ neq ≈ approx ≡ equiv ∼ sim ∝ propto ∈ in ∉ notin ⊂ subset "
    "⊆ subseteq ∪ cup ∩ cap ∅ emptyset ∀ forall → to → rightarrow ← gets ← leftarrow ↦ mapsto "
    "⇒ Rightarrow ⇔ iff … dots … ldots ⋯ cdots ′ prime ⊤ top ∘ circ ∗ ast | mid | vert | lvert "
    "| rvert ⌊ lfloor ⌋ rfloor ⌈ lceil ⌉ rceil ⟨ langle ⟩ rangle < lt > gt "
    "⟹ implies ≪ ll ≫ gg ⊙ odot ∖ setminus ⩽ leqslant ⩾ geqslant"
)
_WORDS = f"{_GREEK} {_SIGNS}".split()

CHARACTERS = dict(zip(_WORDS[1::2], _WORDS[::2], strict=True))  # By the names of their commands.
COMMANDS = {character: name for name, character in CHARACTERS.items()}
FUNCTIONS = (
    *("log", "ln", "exp", "max", "min", "lim", "sup", "inf", "Pr"),
    *("sin", "cos", "tan", "sinh", "cosh", "tanh"),
)
SPACES = (",", ";", ":", " ", "quad", "qquad")
SIZES = ("!", "left", "right", "big", "Big", "bigl", "bigr", "Bigl", "Bigr", "displaystyle")
ESCAPED = ("{", "}", "%", "|", "_", "$", "&", "#")
LAYOUT = (
    *("frac", "dfrac", "tfrac", "binom", "sqrt", "limits", "underset", "overset", "stackrel"),
    *("hat", "widehat", "bar", "overline", "tilde", "widetilde", "vec"),
    *("text", "operatorname", "mathrm", "mathit", "mathbf", "mathbb", "mathcal", "boldsymbol"),
)
ENVIRONMENTS = ("cases", "aligned", "matrix", "pmatrix", "bmatrix")
# For commands that need another package, or that the MathML converter lacks.
STAND_INS = {
    **dict.fromkeys(["mathbbm", "mathds"], r"\mathbf"),
    **dict.fromkeys(["mbox", "textrm", "textit", "textbf"], r"\text"),
    **{name: rf"\operatorname{{{name}}}" for name in ("arg", "argmin", "argmax", "sign", "sgn")},
    "mathscr": r"\mathcal",
    "coloneqq": ":=",
    "bm": r"\boldsymbol",
}
KNOWN = {*CHARACTERS, *FUNCTIONS, *SPACES, *SIZES, *ESCAPED, *LAYOUT}


Change = Callable[[str], str]

_LONGEST_MATHS = 500
_PART = r"\(?(?:[a-h]|[ivx]{1,4}|[0-9]{1,2})\)"
_NEW_PARAGRAPH = re.compile(
    rf"\n[ \t]*\n | (?<=[.:?!])\n | \n(?=[ \t]*(?:{_PART}|[0-9a-h]\.|[-*])\s)"
    r"| (?<=[.:;?])[ ](?=\([a-h]\)[ ])",
    re.VERBOSE,
)
# No space follows an opening dollar, or comes before a closing one, and no digit follows that.
# So "from $100 to $250" is money. Spaces are allowed round what is plainly mathematics.
_MARKED = re.compile(
    r"""`(?P<ours>[^`]*)`
      | (?<![\w*)\]])\*\*(?P<bold>[^\s*](?:[^*]{0,500}[^\s*])?)\*\*(?![\w*(])
      | \\(?P<sign>[$%&\#])
      | \\(?:textbf|emph|textit)\{(?P<stressed>[^{}$]*)\}
      | \$\$(?P<display>[^$]+)\$\$
      | \$(?P<inline>(?!\s)(?:\\.|[^$\\]){1,500}(?<![\s(]))\$(?![0-9])
      | \$\ (?P<spaced>[A-Za-z]|(?=[^$]{0,500}[=\\^_])[^$]{1,500})\ \$(?![0-9])
      | \\[(\[](?P<bracketed>.{1,500}?)\\[)\]]""",
    re.VERBOSE,
)
_COMMAND = re.compile(r"\\([A-Za-z]+|.|$)")
_ROWS = re.compile(rf"\\begin\{{({'|'.join(ENVIRONMENTS)})\}}(.*?)\\end\{{\1\}}")
_UNSAFE = re.compile(r"(?<!\\)[#$&]|[\x00-\x1f]|\^\^|\\text\{[^{}]*[\^_\\]")


def paragraphs(text: str) -> list[Text]:
    """Split text into paragraphs. Parts (a), (b) and so on each start one; wrapping does not."""
    return [prose(" ".join(one.split())) for one in _NEW_PARAGRAPH.split(text) if one.strip()]


def prose(text: str) -> Sentence:
    """Text as a sentence with its marked mathematics set. What cannot be set stays as text."""
    pieces: list[Text] = []
    end = 0
    for found in _MARKED.finditer(text):
        pieces += [text[end : found.start()], _marked(found)]
        end = found.end()
    return Sentence((*pieces, text[end:]))


def with_each_kind_changed(text: str, words: Change, maths: Change, latex: Change) -> str:
    """Change a text's words, its `backticks` and its LaTeX, each by a function of its own."""
    done, end = "", 0
    for found in _MARKED.finditer(text):
        kind = str(found.lastgroup)
        if kind in ("sign", "stressed"):
            continue
        start, inside = found.start(kind), found[kind]
        if kind == "bold":
            changed = with_each_kind_changed(inside, words, maths, latex)
        else:
            changed = maths(inside) if kind == "ours" else latex(inside)
        done, end = done + words(text[end:start]) + changed, found.end(kind)
    return done + words(text[end:])


def unknown_latex(text: str) -> list[str]:
    """The commands that would be shown as they were typed, the unknown ones first."""
    pieces = (piece for one in paragraphs(text) for piece, _ in pieces_of(one))
    words = " ".join(piece for piece in pieces if isinstance(piece, str))
    commands = re.findall(r"\\[A-Za-z]+", words)
    return sorted(commands, key=lambda command: command[1:] in KNOWN)


def _marked(found: re.Match[str]) -> Text:
    source = found[str(found.lastgroup)]
    if found.lastgroup == "sign":
        return source
    if found.lastgroup == "bold":
        return toned(prose(source), Tone.STRONG)
    if found.lastgroup == "stressed":
        return toned(source, Tone.STRONG)
    if found.lastgroup != "ours":
        return _typeset(source.strip()) or found[0]
    try:
        return parse(source, PROSE) if len(source) <= _LONGEST_MATHS else source
    except InputError:
        return source


@lru_cache(maxsize=1024)
def _typeset(latex: str) -> Typeset | None:
    from latex2mathml.converter import convert_to_element

    latex = re.sub(r"(?<!\\)%", r"\\%", latex)  # To TeX it would start a comment.
    latex = _COMMAND.sub(lambda command: STAND_INS.get(command[1], command[0]), latex)
    if len(latex) > _LONGEST_MATHS or not _is_only_mathematics(latex):
        return None
    try:
        (row,) = convert_to_element(latex.replace("{aligned}", "{align*}"))
    except Exception:  # Its errors have no class in common.
        return None
    if any(len(fraction) != 2 for fraction in row.iter("mfrac")):
        return None
    for element in row.iter():  # It leaves characters as entities, which would be escaped twice.
        element.text = element.text and html.unescape(element.text)
        if element.tag == "mi" and element.text in FUNCTIONS:
            element.tag, element.attrib = "mo", {"lspace": ".17em", "rspace": ".17em"}
    return Typeset(latex, tostring(row, encoding="unicode"), _in_plain_text(latex))


def _is_only_mathematics(latex: str) -> bool:
    """Whether LaTeX is safe to put in a .tex file: only known commands, and balanced braces."""
    latex = _ROWS.sub(lambda rows: "{" + re.sub(r"\\\\|(?<!\\)&", "}{", rows[2]) + "}", latex)
    if _UNSAFE.search(latex) or not KNOWN.issuperset(_COMMAND.findall(latex)):
        return False
    depth = 0
    for brace in re.findall("[{}]", _COMMAND.sub("", latex)):
        if (depth := depth + (1 if brace == "{" else -1)) < 0:
            return False
    return depth == 0


def _in_plain_text(latex: str) -> str:
    """LaTeX as plain text, symbol by symbol. Fractions are parsed, to put in their brackets."""
    try:
        if "frac" in latex:
            return as_text(parse(latex, PROSE))
    except InputError:
        pass
    latex = re.sub(r"\\(?:wide)?hat(?: (\w)|\{(\w)\})", "\\1\\2\u0302", latex)
    latex = re.sub(r"\\(?:text|operatorname|math[a-z]+)\{([^{}]*)\}", r"\1", latex)
    return _COMMAND.sub(_as_a_character, latex)


def _as_a_character(command: re.Match[str]) -> str:
    name = command[1]
    if name in (*SPACES, *SIZES):
        return " " if name in SPACES else ""
    if name in (*FUNCTIONS, *ESCAPED):
        return name
    return CHARACTERS.get(name, command[0])
