"""A tree's first split as a student gives it: `3.5`, `x <= 3`, or `between 3 and 4`."""

import re
from collections.abc import Iterator

import numpy as np
from sympy import Expr

from srmcalc.data.dataset import Column, Dataset
from srmcalc.errors import InputError
from srmcalc.files.fields import folded_name
from srmcalc.maths.measure import as_float
from srmcalc.maths.reader import label_of, read_number
from srmcalc.trees.growing import Growth
from srmcalc.trees.regions import INFINITY, without_intervals
from srmcalc.trees.tree import Split

_SIGN = r"<=|>=|[<>≤≥]"
_LEAD = r"(?:(?:split|cut|threshold)s?\b\s*(?:at\b|on\b|is\b|[:=])?\s*|at\s+|if\s+)"
_RULE = re.compile(rf"{_LEAD}?(?P<name>[^<>≤≥]*?)\s*(?P<sign>{_SIGN})(?P<value>[^<>≤≥]+)", re.I)
_FROM_TO = re.compile(r"(?P<name>)(?P<low>[0-9.]+) ?(?:[-–]|to) ?(?P<high>[0-9.]+)")
_RANGES = [
    _FROM_TO,
    re.compile(r"(?P<name>.*?)\bbetween\b(?P<low>.+?)\band\b(?P<high>.+)", re.I),
    re.compile(r"(?P<low>[^<≤]+)(?:<=|[<≤])(?P<name>[^<≤]+)(?:<=|[<≤])(?P<high>[^<≤]+)"),
]
_STUMP = re.compile(r".*?\bif\b(.+?)(?:,|\bthen\b|\belse\b).*", re.I)  # +1 if x < 2.5, else -1
_LOWER_SIDE = {"<": "<", "<=": "<=", "≤": "<=", ">": "<=", ">=": "<", "≥": "<"}
_PLACEHOLDERS = ("", "x", "s", "t")
_LONGEST = 300


def is_a_rule(typed: str) -> bool:
    signs_of_a_rule = rf"{_SIGN}|{INFINITY.pattern}|\bbetween\b|^{_LEAD}"
    return bool(_FROM_TO.fullmatch(typed) or re.search(signs_of_a_rule, typed, re.IGNORECASE))


def splits_meant(typed: str, growth: Growth, decimal_comma: bool = False) -> list[Split]:
    """The splits that a text could mean, the likeliest first. Each has rows on both sides."""
    if len(typed) > _LONGEST:
        raise InputError("this is too long for a threshold. Type a number, or a rule like x < 3.")
    if INFINITY.search(typed):  # Any other pair in brackets is two values.
        typed = without_intervals(typed, [column.name for column in _columns("", growth)])
    stump = _STUMP.fullmatch(typed)
    readings = _readings((stump[1] if stump else typed).strip(), growth, decimal_comma)
    return [
        split for split in readings if 0 < _left_of(split, growth.data).sum() < len(growth.data)
    ]


def names_another_feature(typed: str, growth: Growth) -> bool:
    """Whether a threshold such as `km = 5` is labelled with a feature that is not the best one."""
    best = growth.tree.split
    assert best
    return all(one.name != best.feature for one in _columns(label_of(typed), growth))


def parts_alike(one: Split, other: Split, data: Dataset) -> bool:
    agree = _left_of(one, data) == _left_of(other, data)
    return bool(agree.all() or not agree.any())


def _readings(typed: str, growth: Growth, decimal_comma: bool) -> Iterator[Split]:
    if span := next(filter(None, (pattern.fullmatch(typed) for pattern in _RANGES)), None):
        ends = (span[end].rpartition("=")[2] for end in ("low", "high"))
        low, high = sorted((read_number(end, decimal_comma) for end in ends), key=as_float)
        columns = _columns(span["name"], growth)
        gaps = [one for one in columns if _is_a_gap(one, low, high)]
        if not gaps:
            raise InputError(
                "give one threshold, or the two neighbouring values that it is between."
            )
        yield from (_split(column, "<", (low + high) / 2) for column in gaps)
    elif rule := _RULE.fullmatch(typed):
        threshold = read_number(rule["value"], decimal_comma)
        columns = _columns(rule["name"], growth)
        if folded_name(rule["name"]) not in (*_PLACEHOLDERS, folded_name(columns[0].name)):
            raise InputError(f"no column of numbers is called {rule['name']}.")
        yield from (_split(column, _LOWER_SIDE[rule["sign"]], threshold) for column in columns)
    else:
        number = re.sub(rf"^{_LEAD}", "", typed, flags=re.IGNORECASE)
        yield from _at(read_number(number, decimal_comma), label_of(number), growth)


def _at(threshold: Expr, label: str, growth: Growth) -> Iterator[Split]:
    """The splits that a bare number could mean.

    A row at that threshold goes the method's way; or either way, if the method puts no row there.
    """
    best = growth.tree.split
    assert best
    is_on_a_row = as_float(best.threshold) in growth.data.features[best.feature].values
    for column in _columns(label, growth):
        for comparison in (best.comparison,) if is_on_a_row else ("<=", "<"):
            yield _split(column, comparison, threshold)


def _columns(words: str, growth: Growth) -> list[Column]:
    """The column that these words name, or else all, with the best split's first."""
    numeric = [column for column in growth.data.features.values() if not column.levels]
    mentioned = {folded_name(words), *map(folded_name, words.split())}
    if named := [column for column in numeric if folded_name(column.name) in mentioned]:
        return named
    best = growth.tree.split
    return sorted(numeric, key=lambda column: not best or column.name != best.feature)


def _is_a_gap(column: Column, low: Expr, high: Expr) -> bool:
    below, above = column.values <= as_float(low), column.values >= as_float(high)
    return bool(below.any() and above.any() and (below | above).all())


def _split(column: Column, comparison: str, threshold: Expr) -> Split:
    return Split(column.name, comparison, threshold, as_float(threshold))


def _left_of(split: Split, data: Dataset) -> np.ndarray:
    return split.passes(data.features[split.feature], np.arange(len(data)))
