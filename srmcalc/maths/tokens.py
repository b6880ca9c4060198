"""The words and signs of typed mathematics, and the dialects that say which are allowed."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct, field

from srmcalc.errors import InputError, Span
from srmcalc.maths.tree import HAT

_ELEMENTARY = {name: name for name in ("sqrt", "sign", "exp", "log", "abs", "max", "min")}
_PLAINLY_NAMED = {name: name for name in ("sigmoid", "log1p", "cosh", "sinh", "tanh")}
_FURTHER = _PLAINLY_NAMED | {
    "maximum": "max",
    "minimum": "min",
    "sgn": "sign",
    "expit": "sigmoid",
    "sigma": "sigmoid",
    "σ": "sigmoid",
}
GREEK = {"delta": "δ", "tau": "τ", "rho": "ρ", "lambda": "λ", "nu": "ν", "alpha": "α", "ell": "ℓ"}

_OF_ROW_I = r"(?:_\{?i\}?)?"
_OF_X = rf"\(\ ?x{_OF_ROW_I}\ ?\)"


def _with_its_row(letter: str) -> str:
    """A pattern for a symbol as a textbook has it: p(x), p_i, p̂ or \\hat{p}(x_i)."""
    hatted = rf"(?:{letter}(?:\u0302|_?hat)|\\hat\ ?(?:\{{{letter}\}}|{letter}))"
    return rf"{hatted}{_OF_ROW_I}(?:{_OF_X})? | {letter}(?:{_OF_ROW_I}{_OF_X}|_\{{?i\}}?)"


# Spellings of the names that are more than one run of letters. The first that fits is taken.
_LONG_SPELLINGS = {
    "F": rf"""(?:y_?hat|y_?pred|pred(?:iction)?|ŷ|y\u0302|\\hat\ ?(?:\{{y\}}|y)){_OF_ROW_I}
        | (?:f\u0302|\\hat\ ?(?:\{{f\}}|f)|f(?:_\{{m-1\}}|_m)?){_OF_X}
        | f\u0302 | f_\{{?i\}}? | f_\{{m-1\}}""",
    "y": r"y_?true | y_\{?i\}?",
    "p": _with_its_row(r"p"),
    "mu": _with_its_row(r"(?:\\?mu|μ)"),
}


class Dialect(Struct, frozen=True, eq=False):
    names: Mapping[str, str] = field(default_factory=dict)  # By their spellings, in lower case.
    functions: Mapping[str, str] = field(default_factory=lambda: _ELEMENTARY | {"ln": "ln"})
    long_names: re.Pattern[str] | None = None  # With a group for each name.
    decimal_comma: bool = False  # Then 1,386 is a decimal, and not ambiguous.
    is_prose: bool = False  # Mathematics within a sentence, where any word is a name.
    has_slots: bool = False  # Then {braces} mark a slot, and are not brackets.


def formulas_in(*names: str) -> Dialect:
    """The dialect of a formula in y, F and these names, as books and programs spell them."""
    spellings = {name.lower(): name for name in ("y", "F", *names)}
    spellings |= {word: letter for word, letter in GREEK.items() if letter in names}
    spellings |= {"μ": "mu"} if "mu" in names else {}
    known = (pair for pair in _LONG_SPELLINGS.items() if pair[0] in spellings.values())
    pattern = "|".join(f"(?P<{name}>{spelling})" for name, spelling in known)
    long_names = re.compile(pattern, re.VERBOSE | re.IGNORECASE)
    return Dialect(spellings, {**NUMBERS.functions, **_FURTHER}, long_names)


NUMBERS = Dialect()
NUMBERS_WITH_DECIMAL_COMMA = Dialect(decimal_comma=True)
_IN_PROSE = {"y": "y", "f": "F", "k": "k", "u": "u"}  # So that yF is a product.
PROSE = Dialect(
    _IN_PROSE, {**NUMBERS.functions, **_PLAINLY_NAMED, "median": "median"}, is_prose=True
)
OUR_OWN = Dialect(PROSE.names, PROSE.functions, is_prose=True, has_slots=True)


RELATIONS = ("=", "≈", "<", "≤", ">", "≥")
BRACKETS = {"(": ")", "[": "]", "{": "}"}

# One character for one, so that a caret still points at what was typed.
_PLAIN = str.maketrans(
    {chr(0xFF01 + offset): chr(0x21 + offset) for offset in range(94)}
    | dict.fromkeys("−–—‒‐‑﹣", "-")
    | dict.fromkeys("×·⋅∙∗•✕", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\u2061\ufeff", " ")
    | dict.fromkeys("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", " ")
    | dict.fromkeys("≃≅~", "≈")
    | dict.fromkeys("€£", "$")
    | dict.fromkeys("ℯ𝑒ⅇ", "e")
    | {"ˆ": "^", "𝑦": "y", "𝐹": "F", "µ": "μ"}
)
_SYNONYMS = {
    "**": "^",
    "<=": "≤",
    ">=": "≥",
    r"\le": "≤",
    r"\leq": "≤",
    r"\ge": "≥",
    r"\geq": "≥",
    r"\approx": "≈",
    r"\times": "*",
    r"\cdot": "*",
    r"\div": "/",
    r"\%": "%",
    r"\{": "{",
    r"\}": "}",
    r"\lvert": "|",
    r"\rvert": "|",
}
_TOKEN = re.compile(
    r"""
      (?P<skip>\s+|\\[,;:! ()\[\]]|\\?\$|\\(?:left|right|[bB]igg?[lr]?|displaystyle|boxed|quad
        |mathrm|text|operatorname)(?![a-zA-Z]) | (?:np|numpy|math|torch)\.(?=[a-z]))
    | (?P<number>(?:[0-9]+(?:(?:[.,]|\{,\})[0-9]+)*\.?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)
    | (?P<vulgar>[¼-¾⅐-⅞])
    | (?P<raised>[⁺⁻]?[⁰¹²³⁴-⁹]+)
    | (?P<lowered>[₀-₉ₑ]+)
    | (?P<frac>\\[dtc]?frac)
    | (?P<symbol>\*\*|[<>]=|\\(?:approx|times|cdot|div|[lr]vert|[lg]eq?(?![a-z])|[%{}])
        |[-+*/^()\[\]{}|%,;=≈<>≤≥_√])
    | (?P<word>log1p|\\?[A-Za-zα-ωℓ∂Σ]+)
    """,
    re.VERBOSE,
)
_UPRIGHT_WORD = re.compile(r"(\\(?:operatorname|mathrm|text)\*?\{ *)([A-Za-z]+ *)\}")
_SLOT = re.compile(r"\{(\w+)\}")
_SUBSCRIPT = re.compile(r"_(?:[A-Za-z0-9]+|\{[-+A-Za-z0-9]+\})")
_KEYWORDS = {"if": "if", "when": "if", "for": "if", "else": "else", "otherwise": "else"}
_FIRST_NUMBER = re.compile(r"[0-9]*\.?[0-9]*(?:[eE][+-]?[0-9]+)?")
_GROUPED = r"[1-9][0-9]{0,2}(?:%s[0-9]{3})+"
_ADVICE = {
    "±": "give one sign, + or -: the sign is part of the answer.",
    ":": "a ratio such as 1:3 could be odds or a fraction. Type the fraction, such as 1/3 or 1/4.",
    "in": "the natural log is ln, with a small L.",
    "o": "this is the letter O. Type a zero.",
}
_YAML_ESCAPES = "\a\b\f\v\x1b"


class Token(NamedTuple):
    """One word or sign, and where it was typed.

    `kind` is number, vulgar, name, slot, function, frac, if, else, end, or the symbol itself.
    """

    kind: str
    text: str
    start: int
    end: int

    @property
    def span(self) -> Span:
        return self.start, self.end


def plain(text: str) -> str:
    return text.translate(_PLAIN)


def tokenize(text: str, dialect: Dialect) -> list[Token]:
    """Split text that has been through `plain` into tokens, the last of kind `end`."""
    if escape := re.search(f"[{_YAML_ESCAPES}]|\t(?=imes|frac|ext)", text):
        raise InputError(
            "this holds a control character. In YAML's double quotes a backslash starts an "
            "escape, so put LaTeX in single quotes: '\\frac12'.",
            span=escape.span(),
        )
    # The braces of \operatorname{sign} are no brackets. They are blanked, so positions stay true.
    text = _UPRIGHT_WORD.sub(lambda word: f"{' ' * len(word[1])}{word[2]} ", text)
    tokens: list[Token] = []
    takes_arguments = [False]  # For each open bracket: does a comma in it separate arguments?
    position, decimal_comma = 0, dialect.decimal_comma
    while position < len(text):
        if special := _slot_or_long_name(text, position, dialect):
            tokens.append(special)
            position = special.end
            continue
        match = _TOKEN.match(text, position)
        if not match:
            advice = _ADVICE.get(text[position], f"{text[position]!r} is not part of a number.")
            raise InputError(advice, span=(position, position + 1))
        kind, found, (start, position) = match.lastgroup, match[0], match.span()
        if kind == "number":
            if takes_arguments[-1] and not decimal_comma:
                found = found.partition(",")[0].rstrip("{")
                position = start + len(found)
            money = text[:start].rstrip("-+ ").endswith("$") and text.count("$") % 2 == 1
            numeral = _numeral(found, (start, position), decimal_comma, money or "{,}" in found)
            tokens.append(Token("number", numeral, start, position))
        elif kind == "word":
            tokens.extend(
                _word_in_prose(match, dialect) if dialect.is_prose else _words(match, dialect)
            )
            position = tokens[-1].end
        elif kind in ("raised", "lowered"):
            inner = plain(unicodedata.normalize("NFKC", found))
            script = tokenize(f"{'^' if kind == 'raised' else '_'}({inner})", NUMBERS)[:-1]
            tokens.extend(token._replace(start=start, end=position) for token in script)
        elif kind == "symbol":
            symbol = _SYNONYMS.get(found, found)
            if symbol in BRACKETS:
                takes_arguments.append(bool(tokens) and tokens[-1].text in ("log", "max", "min"))
            elif symbol in BRACKETS.values() and len(takes_arguments) > 1:
                takes_arguments.pop()
            tokens.append(Token("function" if symbol == "√" else symbol, symbol, start, position))
        elif kind != "skip":
            tokens.append(Token(str(kind), found, start, position))
    return [*tokens, Token("end", "", len(text), len(text) + 1)]


def _numeral(typed: str, span: Span, decimal_comma: bool, thousands: bool) -> str:
    """The numeral with a decimal point and no thousands marks."""
    if _FIRST_NUMBER.fullmatch(typed):
        return typed
    digits, mark, exponent = typed.replace("{,}", ",").lower().partition("e")
    if re.fullmatch(r"[0-9]+,[0-9]+", digits):
        grouped = re.fullmatch(_GROUPED % ",", digits)
        if not grouped or (decimal_comma and not thousands):
            return digits.replace(",", ".") + mark + exponent
        if not thousands:
            raise InputError(
                f"{typed} could mean {typed.replace(',', '')} or {typed.replace(',', '.')}. "
                "Type the one you mean.",
                span=span,
            )
    if re.fullmatch(_GROUPED % "," + r"(\.[0-9]*)?", digits):
        return digits.replace(",", "") + mark + exponent
    if re.fullmatch(_GROUPED % r"\." + "(,[0-9]+)?", digits):
        return digits.replace(".", "").replace(",", ".") + mark + exponent
    raise InputError(f"{typed} is not one number. Check its points and commas.", span=span)


def _slot_or_long_name(text: str, position: int, dialect: Dialect) -> Token | None:
    if dialect.has_slots and (slot := _SLOT.match(text, position)):
        return Token("slot", slot[1], *slot.span())
    if dialect.long_names and (name := dialect.long_names.match(text, position)):
        return Token("name", str(name.lastgroup), *name.span())
    return None


def _words(match: re.Match[str], dialect: Dialect) -> Iterator[Token]:
    """Split a run of letters, so that `yF` and `ylogp` are products."""
    word = match[0].lstrip("\\").lower()
    start = match.end() - len(word)
    if word == "x" and re.match(r"\s*[0-9.(]|\s+\S", match.string[match.end() :]):
        yield Token("*", "*", *match.span())
        return
    if word in _KEYWORDS and dialect.names:
        yield Token(_KEYWORDS[word], word, *match.span())
        return
    # Of yf(x), only the letters before the long name belong to this word.
    for length in range(1, len(word)) if dialect.long_names else ():
        if _slot_or_long_name(match.string, start + length, dialect):
            word = word[:length]
            break
    vocabulary = {**dialect.functions, **dialect.names, "e": "e"}
    pieces = re.findall("|".join(sorted(vocabulary, key=len, reverse=True)), word)
    if "".join(pieces) != word:
        names, functions = dialect.names.values(), sorted(dialect.functions.values())
        allowed = ", ".join(dict.fromkeys([*names, "e", *functions]))
        unknown = f"'{match[0]}' has no value here. Use numbers and {allowed}."
        if not dialect.names:
            unknown = f"'{match[0]}' is not a number. Type one such as 0.25, 1/4 or log 3."
        raise InputError(_ADVICE.get(word, unknown), span=match.span())
    for piece in pieces:
        kind = "function" if piece in dialect.functions else "name"
        yield Token(kind, vocabulary[piece], start, start + len(piece))
        start += len(piece)


def _word_in_prose(match: re.Match[str], dialect: Dialect) -> Iterator[Token]:
    """The tokens of a word in prose: one, with its subscript, unless it is a product like `yF`."""
    word, (start, end) = match[0], match.span()
    if word.startswith("\\"):
        word = GREEK.get(word[1:], word[1:])
        if word not in (*GREEK.values(), "mu", *dialect.functions):
            raise InputError(f"{match[0]} is not known here.", span=match.span())
    if match.string.startswith(HAT, end):
        word, end = word + HAT, end + 1
    if word in _KEYWORDS:
        yield Token(_KEYWORDS[word], word, start, end)
    elif word in dialect.functions:
        yield Token("function", dialect.functions[word], start, end)
    elif subscript := _SUBSCRIPT.match(match.string, end):
        yield Token("name", word + subscript[0], start, subscript.end())
    elif all(letter in dialect.names.values() for letter in word):
        yield from (Token("name", letter, at, at + 1) for at, letter in enumerate(word, start))
    else:
        yield Token("name", word, start, end)


def depths(text: str) -> Iterator[int]:
    """How many brackets are open after each character. A stray closing one counts for nothing."""
    depth = 0
    for character in text:
        depth = max(depth + (character in BRACKETS) - (character in BRACKETS.values()), 0)
        yield depth
