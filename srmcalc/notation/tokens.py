"""Typed or pasted text as tokens: plain, spreadsheet, LaTeX and Unicode spellings become one."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from srmcalc.errors import InputError, Span
from srmcalc.notation.dialects import GREEK, NUMBERS, Dialect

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
    """`kind` is number, vulgar, name, slot, function, frac, if, else, end, or the symbol itself."""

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
    """Split text that has been through `plain`."""
    if escape := re.search(f"[{_YAML_ESCAPES}]|\t(?=imes|frac|ext)", text):
        raise InputError(
            "this holds a control character. In YAML's double quotes a backslash starts an "
            "escape, so put LaTeX in single quotes: '\\frac12'.",
            span=escape.span(),
        )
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
    """Any word is one name, with its subscript, except for a product such as `yF`."""
    word, (start, end) = match[0], match.span()
    if word.startswith("\\"):
        word = GREEK.get(word[1:], word[1:])
        if word not in (*GREEK.values(), "mu", *dialect.functions):
            raise InputError(f"{match[0]} is not known here.", span=match.span())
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
