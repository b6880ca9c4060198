"""The one reader of typed numbers and lists, for options, files and quiz answers alike."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace
from propcache.api import cached_property
from sympy import Expr

from srmcalc import limits
from srmcalc.errors import InputError
from srmcalc.maths import operations
from srmcalc.maths.evaluation import evaluate
from srmcalc.maths.measure import approximate, as_float, compare
from srmcalc.maths.operations import simplify
from srmcalc.maths.parser import parse
from srmcalc.maths.tokens import (
    BRACKETS,
    NUMBERS,
    NUMBERS_WITH_DECIMAL_COMMA,
    Dialect,
    depths,
    plain,
)
from srmcalc.maths.tree import (
    Maths,
    Negative,
    Number,
    Percent,
    Power,
    Product,
    Relation,
    Sum,
    subtrees,
)

# The `r_1 =` or `r = y - p =` of an answer, a spreadsheet's `=`, or a lone `≈`.
_LABEL = re.compile(
    r"""(?:\s|\$|\\[(\[])*+
    (?P<name>(?!(?:e|ln|log|exp|sqrt|abs|sign)(?![a-z]))(?:\\hat\s?\{?\w\}?|\\?[^\W\d_][\w\u0302]*)
       (?:[-\ ][^\W\d_]{2,}){0,2} (?:(?<=_)\{[\w,\ ]*\})? (?:\([\w,\ ]*\))? | y\s*-\s*(?:p|F|mu))?
    \s*+(?:=|≈|\\approx) (?:\s*[y01]\s*-\s*(?:p|F|mu)\s*=)?""",
    re.VERBOSE | re.IGNORECASE,
)
_AMOUNT_IN_BRACKETS = re.compile(r"\s*(?:\(\$|\$ *\()[0-9.,]+\)\s*")
_OFTEN_MEANT_OTHERWISE = {
    r"(?<![0-9.])[0-9]+·[0-9]+(?![0-9.^⁻⁰¹²³⁴-⁹])": (  # 0·25
        "a raised dot could be a point or a product. Type . or *."
    ),
    r"^\s*[\[(]\s*[-+]?[0-9]+,[0-9]+\s*[\])]\s*$": (  # [-1,1]
        "this could be a list or a decimal. Type one value, with a point."
    ),
    r"[0-9]\.\([0-9]+\)\s*$|[0-9]\.([0-9])\1*\(\1\)\s*$": (  # 3.(3) and 3.3(3)
        "this could be a recurring decimal or a product. Type a fraction, or use *."
    ),
}
_RECURRING = re.compile(r"[-+\s]*[0-9]*\.(?P<fixed>[0-9]+)\((?P<period>[0-9]+)\)\s*")
_REMARK = re.compile(  # (4 d.p.), to 3 sig figs, (approx), or a unit
    r"""(?<=[0-9)%])[\s,]*+[(\[]?\s*+(?:
        (?<![0-9])(?:(?:rounded\s|correct\s)?to\s)?[0-9]{1,2}\s?
        (?:d\.?\s?p|s\.?\s?f|decimal\splaces?|decimals|sig(?:nificant|\.)?\s?fig(?:ure)?s?)
        | approx(?:imately)? | rounded | exact(?:ly)? | clipped | capped | midpoint
        | claims? | dollars? | euros? | pounds? | days? | years?
    )\.?\s*[)\]]?\s*$""",
    re.VERBOSE | re.IGNORECASE,
)
_PLAIN_VALUE = r"[-+]?[0-9]*\.?[0-9]+(?:/[0-9]+)?"
_DECIMAL = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_ONE_VALUE = re.compile(r"-?[0-9./]{1,30}")
_SPACED_VALUES = re.compile(rf"{_PLAIN_VALUE}(?: +{_PLAIN_VALUE})++")
SUM_OR_LIST = re.compile(r"[-+]?[0-9./]+(?: +[-+][0-9./]+)+")
_MIXED_NUMBER = re.compile(r"[-+]?[0-9]+ [0-9]+/[0-9]+")
_SPACED_THOUSANDS = re.compile(r"[-+]?[0-9]{1,3} [0-9]{3}(?:\.[0-9]*)?")
_IN_SPACED_GROUPS = re.compile(r"\s*[-+]?[1-9][0-9]{0,2}(?:\s[0-9]{3})+(?:[.,][0-9]+)?\s*")
_TRAILING_DOTS = re.compile(r"(?:(?<=[0-9)}%])\.{1,3}|…|\\l?dots)\s*$")
_NEGATIVE_TO_A_POWER = re.compile(r"\s*(-\s*[0-9.]+\s*\^)")
_THOUSANDS = re.compile(r"(?<![0-9.])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])")


class Reading(Struct, frozen=True, dict=True):
    """A typed number, with what marking needs to know about how it was written."""

    tree: Maths
    unsimplified: Expr
    numeral: Decimal | None  # The digits as typed, if it is a lone numeral such as 0.670 or 67%.
    holds_decimals: bool

    @property
    def value(self) -> Expr:
        return simplify(self.unsimplified)

    @cached_property
    def near(self) -> Fraction:
        return approximate(self.unsimplified)

    @cached_property
    def as_float(self) -> float:
        return as_float(self.unsimplified)

    @cached_property
    def half_unit(self) -> float:
        """The most by which rounding at its last place could have moved it."""
        return 0 if self.numeral is None else float(Decimal("0.5").scaleb(self._exponent))

    def without_zeros(self, keeping: int) -> "Reading":
        """The reading with a whole number's last zeros taken as rounding: 12300 as 1.23e4."""
        if not self.numeral or self._exponent != 0:
            return self
        digits = "".join(map(str, self.numeral.as_tuple().digits))
        significant_digits = max(len(digits.rstrip("0")), keeping)
        if significant_digits >= len(digits):
            return self
        return replace(
            self,
            numeral=Decimal(f"{digits[:significant_digits]}e{len(digits) - significant_digits}"),
        )

    @cached_property
    def neighbourhood(self) -> tuple[float, float]:
        """Bounds outside which no value could have been rounded, however roughly, to this."""
        centre = self.as_float
        reach = 4 * self.half_unit + abs(centre) / 100 + 1e-300
        return (centre - reach, centre + reach) if reach < 1e300 else (-math.inf, math.inf)

    @cached_property
    def significant_digits(self) -> int:
        return len(self.numeral.as_tuple().digits) if self.numeral else 0

    @cached_property
    def last_place(self) -> Fraction:
        return Fraction(10) ** self._exponent

    @property
    def _exponent(self) -> int:
        assert self.numeral is not None
        return int(self.numeral.as_tuple().exponent)


@lru_cache(maxsize=20_000)
def read(text: str, decimal_comma: bool = False) -> Reading:
    """Read one number. With `decimal_comma`, 1,386 is a decimal and not ambiguous."""
    with pointing_at(text):
        _check_length(text, limits.NUMBER_LENGTH)
        if _DECIMAL.fullmatch(text):  # Most numbers are plain decimals, and need no parsing.
            number = Number(text.removeprefix("-")).at((0, len(text)))
            return _reading(Negative((number,)) if text[0] == "-" else number)
        for pattern, message in _OFTEN_MEANT_OTHERWISE.items():
            if doubtful := re.search(pattern, text):
                raise InputError(message, span=doubtful.span())
        source = _without_apostrophe(plain(text))
        if _AMOUNT_IN_BRACKETS.fullmatch(source):  # How accountants write a negative.
            source = source.replace("(", "-").replace(")", " ")
        body = _TRAILING_DOTS.sub("", _REMARK.sub("", _without_label(source)))
        _check_not_recurring(body)
        if _IN_SPACED_GROUPS.fullmatch(body):  # Such as 1 250,5, whose comma can only be decimal.
            body = "".join(body.split()).replace(",", ".")
        is_spreadsheet_formula = source.lstrip().startswith("=")
        if is_spreadsheet_formula and (doubtful := _NEGATIVE_TO_A_POWER.match(body)):
            raise InputError(
                "a spreadsheet reads -2^2 as (-2)^2, and mathematics as -(2^2). Add brackets.",
                span=doubtful.span(1),
            )
        dialect = NUMBERS_WITH_DECIMAL_COMMA if decimal_comma else NUMBERS
        tree = parse(body, dialect, is_spreadsheet_formula)
        if isinstance(tree, Relation) and set(tree.signs) <= {"=", "≈"}:
            return _agreed(list(map(_reading, tree.parts)), text)
        return _reading(tree)


def read_number(text: str, decimal_comma: bool = False) -> Expr:
    return read(text, decimal_comma).value


def read_formula(text: str, dialect: Dialect) -> Maths:
    """The syntax tree of a formula, less any `L =` in front."""
    with pointing_at(text):
        _check_length(text, limits.FORMULA_LENGTH)
        tree = parse(_without_label(plain(text)), dialect)
        if isinstance(tree, Relation):
            raise InputError("type one formula, with no = in it.")
        return tree


def read_list(text: str) -> list[Expr]:
    items, decimal_comma = split_values(text)
    return [read_number(item, decimal_comma) for item in items]


def split_values(text: str) -> tuple[list[str], bool]:
    """Split a list of unknown length, in which -5 -6 could be one value or two."""
    if _ONE_VALUE.fullmatch(text):  # For speed, as nearly every cell of a table is one.
        return [text], False
    items, decimal_comma = split_list(text)
    for item in filter(SUM_OR_LIST.fullmatch, items):
        raise InputError(f"{item} could be a sum or a list. Put commas between a list's values.")
    if len(items) > 1 or not _SPACED_VALUES.fullmatch(items[0]):
        return items, decimal_comma
    spaced = items[0].split()
    for pair in map(" ".join, pairwise(spaced)):
        if _MIXED_NUMBER.fullmatch(pair) and len(spaced) == 2:
            return items, decimal_comma
        if _MIXED_NUMBER.fullmatch(pair) or _SPACED_THOUSANDS.fullmatch(pair):
            raise InputError(f"{pair} could be one number or two. Put commas between the values.")
    return spaced, decimal_comma


def label_of(text: str) -> str:
    """The name in front of an answer, such as the r of `r = 0.25`, or else empty text."""
    label = _LABEL.match(plain(text[: limits.NUMBER_LENGTH]))
    return (label["name"] or "") if label else ""


def split_list(text: str) -> tuple[list[str], bool]:
    """Split a list into items, and say if semicolons separate them, which makes commas decimal."""
    with pointing_at(text):
        _check_length(text, limits.LIST_LENGTH)
        source = _without_outer_brackets(_without_apostrophe(plain(text)))
        outside = [index for index, depth in enumerate(depths(source)) if depth <= 0]
        semicolons = [index for index in outside if source[index] == ";"]
        cuts = semicolons or _line_breaks(source) or _separating_commas(source, outside)
        edges = zip([-1, *cuts], [*cuts, len(source)], strict=True)
        items = [source[start + 1 : end].strip(" \t\r\n\xa0") for start, end in edges]
        if len(items) > 1 and not items[-1]:
            items.pop()
        if len(items) > limits.LIST_ITEMS:
            raise InputError(f"a list holds at most {limits.LIST_ITEMS:,} values.")
        return items, bool(semicolons)


def _line_breaks(source: str) -> list[int]:
    """Where to cut a column or row that was pasted from a spreadsheet. Commas are ignored."""
    if re.search(r",\s|\t(?:imes|frac|ext)", source):
        return []
    return [gap.start() for gap in re.finditer(r"(?<=\S) *+[\t\r\n]\s*+(?=\S)", source)]


def _separating_commas(source: str, outside: list[int]) -> list[int]:
    commas = {index for index in outside if source[index] == ","}
    for match in _THOUSANDS.finditer(source):
        inside = commas.intersection(range(*match.span()))
        if source.endswith("$", 0, match.start()):
            commas -= inside
        elif inside:
            raise InputError(
                f"{match[0]} could be one number or a list. Type {match[0].replace(',', '')} "
                f"for one number, or {match[0].replace(',', ', ')} with spaces for a list.",
                span=match.span(),
            )
    return sorted(commas)


def _without_outer_brackets(text: str) -> str:
    """The text with any brackets round the whole of it blanked out, so that positions stay true."""
    rest = _without_label(text)
    body = rest.strip()
    wrapped = body[:1] in BRACKETS and body[-1] == BRACKETS[body[0]] and all(depths(body[:-1]))
    if not wrapped:
        return text
    inside = body[1:-1]
    inside_starts_at = rest.index(body) + 1
    return " " * inside_starts_at + inside


def _without_label(text: str) -> str:
    """The text with any label such as `r =` blanked out, so that positions stay true."""
    label = _LABEL.match(text[: limits.NUMBER_LENGTH])
    return re.sub(r"[^$]", " ", label[0]) + text[label.end() :] if label else text


def _without_apostrophe(text: str) -> str:
    """The text with a space for the leading ' that stops a spreadsheet making 1/4 a date."""
    return re.sub(r"^(\s*)['’]", r"\1 ", text)


def _check_not_recurring(text: str) -> None:
    """Refuse a likely recurring decimal, such as 0.1(6) for 1/6. 0.1(120) passes as a product."""
    if match := _RECURRING.fullmatch(text):
        fixed, period = match["fixed"], match["period"]
        nines = (10 ** len(period) - 1) * 10 ** len(fixed)
        if Fraction(int(fixed + period) - int(fixed), nines).denominator < 100:
            raise InputError(
                "this could be a recurring decimal or a product. Type a fraction, or use *.",
                span=(match.start("fixed") - 1, match.end("period") + 1),
            )


def _reading(tree: Maths) -> Reading:
    value = evaluate(tree, {}, operations.BY_NAME)
    numbers = (part.digits for part in subtrees(tree) if isinstance(part, Number))
    holds_decimals = not all(map(str.isdigit, numbers))
    if isinstance(tree, Sum) and holds_decimals:
        return Reading(tree, value, _total(tree, value), holds_decimals)
    return Reading(tree, value, _numeral(tree), holds_decimals)


def _total(terms: Sum, value: Expr) -> Decimal | None:
    """The digits that a calculation in numerals comes to: 0.14 for 1 - 0.86."""
    numerals = [numeral for term in terms.parts if (numeral := _numeral(term)) is not None]
    if len(numerals) < len(terms.parts):
        return None
    place = min(int(numeral.as_tuple().exponent) for numeral in numerals)
    units = Decimal(int(abs(approximate(value)) / Fraction(10) ** place))
    return Decimal((0, units.as_tuple().digits, place))


def _numeral(tree: Maths, shift: int = 0) -> Decimal | None:
    """The digits as typed, if the tree is only a way of writing them: 0.670, 67% or 6.7 × 10^-1."""
    match tree:
        case Number(typed):
            _, digits, exponent = Decimal(typed).as_tuple()
            return Decimal((0, digits, int(exponent) + shift))
        case Negative((part,)):
            return _numeral(part, shift)
        case Percent((part,)):
            return _numeral(part, shift - 2)
        case Product((part, Power((Number("10"), Number(places))))) if places.isdigit():
            return _numeral(part, shift + int(places))
        case Product((part, Power((Number("10"), Negative((Number(places),)))))) if (
            places.isdigit()
        ):
            return _numeral(part, shift - int(places))
    return None


def _agreed(sides: list[Reading], text: str) -> Reading:
    """Take the most precise side of `2/3 ≈ 0.67`, provided that the others are roundings of it."""
    if len(sides) == 1:
        return sides[0]
    best = min(
        sides,
        key=lambda side: (side.holds_decimals, side.numeral is None, -side.significant_digits),
    )
    for side in sides:
        if not compare(side.value, best.value):
            continue
        gap = abs(approximate(side.value) - approximate(best.value))
        slack = abs(approximate(best.value)) / 200 if side.numeral is None else side.last_place
        if not side.holds_decimals or gap >= slack:
            raise InputError("the sides of this = disagree. Type one value.", span=(0, len(text)))
    return best


def _check_length(text: str, most: int) -> None:
    if len(text) > most:
        raise InputError(f"this is longer than the limit of {most:,} characters.")


@contextmanager
def pointing_at(text: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.text = text
        raise
