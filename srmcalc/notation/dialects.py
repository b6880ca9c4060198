"""What a text may hold beside numbers, which depends on who typed it and why."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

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


@dataclass(frozen=True, eq=False)
class Dialect:
    names: Mapping[str, str] = field(default_factory=dict)  # By their spellings, in lower case.
    functions: Mapping[str, str] = field(default_factory=lambda: _ELEMENTARY | {"ln": "ln"})
    long_names: re.Pattern[str] | None = None  # With a group for each name.
    decimal_comma: bool = False  # Then 1,386 is a decimal, and not ambiguous.
    is_prose: bool = False  # Mathematics within a sentence, where any word is a name.
    has_slots: bool = False  # Then {braces} mark a slot, and are not brackets.


def formulas_in(*names: str) -> Dialect:
    """For a formula in y, F and these further names, spelt as books and programs spell them."""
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
TEMPLATES = Dialect(PROSE.names, PROSE.functions, is_prose=True, has_slots=True)
