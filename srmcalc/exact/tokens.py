"""Typed or pasted text as tokens: plain, spreadsheet, LaTeX and Unicode spellings become one."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import NamedTuple

from srmcalc.errors import InputError, Span

FUNCTIONS = ("sqrt", "sign", "exp", "log", "abs", "max", "min", "ln")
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
    | {"ˆ": "^", "𝑦": "y", "𝐹": "F"}
)
_SYNONYMS = {
    "**": "^",
    "≈": "=",
    r"\approx": "=",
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
        |mathrm|text|operatorname)(?![a-zA-Z]))
    | (?P<number>(?:[0-9]+(?:(?:[.,]|\{,\})[0-9]+)*\.?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)
    | (?P<vulgar>[¼-¾⅐-⅞])
    | (?P<raised>[⁺⁻]?[⁰¹²³⁴-⁹]+)
    | (?P<lowered>[₀-₉ₑ]+)
    | (?P<frac>\\[dtc]?frac)
    | (?P<symbol>\*\*|\\(?:approx|times|cdot|div|[lr]vert|[%{}])|[-+*/^()\[\]{}|%,;=≈_√])
    | (?P<word>\\?[A-Za-zα-ω]+)
    """,
    re.VERBOSE,
)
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
    """`kind` is number, vulgar, name, function, frac, end, or the symbol itself."""

    kind: str
    text: str
    start: int
    end: int

    @property
    def span(self) -> Span:
        return self.start, self.end


def plain(text: str) -> str:
    return text.translate(_PLAIN)


def tokenize(text: str, names: Collection[str], decimal_comma: bool) -> list[Token]:
    """Split text that has been through `plain`. `names` are the variables allowed beside e."""
    if escape := re.search(f"[{_YAML_ESCAPES}]|\t(?=imes|frac|ext)", text):
        raise InputError(
            "this holds a control character. In YAML's double quotes a backslash starts an "
            "escape, so put LaTeX in single quotes: '\\frac12'.",
            span=escape.span(),
        )
    tokens: list[Token] = []
    takes_arguments = [False]  # For each open bracket: does a comma in it separate arguments?
    position = 0
    while position < len(text):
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
            tokens.extend(_words(match, names))
        elif kind in ("raised", "lowered"):
            inner = plain(unicodedata.normalize("NFKC", found))
            script = tokenize(f"{'^' if kind == 'raised' else '_'}({inner})", (), False)[:-1]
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


def _words(match: re.Match[str], names: Collection[str]) -> Iterator[Token]:
    """Split a run of letters, so that `yF` and `ylogp` are products."""
    word = match[0].lstrip("\\").lower()
    start = match.end() - len(word)
    if word == "x" and re.match(r"\s*[0-9.(]|\s+\S", match.string[match.end() :]):
        yield Token("*", "*", *match.span())
        return
    vocabulary = {known.lower(): known for known in (*FUNCTIONS, *names, "e")}
    pieces = re.findall("|".join(vocabulary), word)
    if "".join(pieces) != word:
        allowed = ", ".join([*names, "e", *sorted(FUNCTIONS)])
        unknown = f"'{match[0]}' has no value here. Use numbers and {allowed}."
        raise InputError(_ADVICE.get(word, unknown), span=match.span())
    for piece in pieces:
        kind = "function" if piece in FUNCTIONS else "name"
        yield Token(kind, vocabulary[piece], start, start + len(piece))
        start += len(piece)
