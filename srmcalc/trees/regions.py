"""A leaf's region, such as 5 < x ≤ 10 and zone = A: written most simply, or read as typed."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from srmcalc.data.dataset import Dataset
from srmcalc.errors import InputError
from srmcalc.files.fields import folded_level
from srmcalc.files.nodes import Node
from srmcalc.trees.reading import read_test
from srmcalc.trees.tree import LOWER_BOUNDS, UPPER_BOUNDS, Path, Split, Tree

EVERYWHERE, NOWHERE = "all rows", "nowhere"

_AND = re.compile(r"(?:,\s*)?\band\b|&&?|;|,(?=[^,{}]*(?:[<>=≤≥≠]|\bin\b))", re.IGNORECASE)
_BETWEEN = re.compile(r"([^<≤]+)(<=|[<≤])([^<≤]+)(<=|[<≤])([^<≤]+)")
_NOT = re.compile(r"!=|≠|<>|\bnot in\b")
_SET_BUILDER = re.compile(r"\{(?:\s*\w+\s*[|:])?(.*)\}", re.DOTALL)  # {X | x < 5}
INFINITY = re.compile(r"\b(?:inf(?:ty|inity)?|oo)\b|∞", re.IGNORECASE)
_END = r"\s*(?:[-−+]?(?:\\?inf(?:ty|inity)?|∞|oo)|[-−+]?[0-9./]+)\s*"
_INTERVAL = re.compile(
    rf"(?:\b(?P<name>\w+)\s*(?:\bin\b|∈|\\in\b|:)\s*)?"
    rf"(?P<opens>[(\[])(?P<low>{_END}),(?P<high>{_END})(?P<closes>[)\]])",
    re.IGNORECASE,
)
_TIMES = re.compile(r"(?<=[)\]])\s*[x×*]\s*(?=[(\[])")
_LONGEST = 1_000


class Bound(NamedTuple):
    value: float
    text: str
    is_strict: bool

    @property
    def sign(self) -> str:
        return "<" if self.is_strict else "≤"


class Extent(Struct, frozen=True):
    """What a region allows of one feature."""

    low: Bound | None = None
    high: Bound | None = None
    allowed: tuple[str, ...] | None = None  # None is any level.
    barred: tuple[str, ...] = ()

    def narrowed(self, split: Split, passed: bool) -> "Extent":
        comparison = split.comparison_if(passed)
        if comparison not in (*UPPER_BOUNDS, *LOWER_BOUNDS):
            levels = split.levels or (split.threshold_text,)
            return self._within(levels) if passed else replace(self, barred=self.barred + levels)
        bound = Bound(split.cut, split.threshold_text, comparison in ("<", ">"))
        if comparison in UPPER_BOUNDS:
            bounds = filter(None, [self.high, bound])
            return replace(self, high=min(bounds, key=lambda one: (one.value, not one.is_strict)))
        bounds = filter(None, [self.low, bound])
        return replace(self, low=max(bounds, key=lambda one: (one.value, one.is_strict)))

    def _within(self, levels: Sequence[str]) -> "Extent":
        names = set(map(folded_level, levels))
        so_far = levels if self.allowed is None else self.allowed
        return replace(self, allowed=tuple(one for one in so_far if folded_level(one) in names))

    @property
    def levels(self) -> list[str]:
        """The levels that are allowed, or those that are barred if all others are allowed."""
        barred = {folded_level(level): level for level in self.barred}
        if self.allowed is None:
            return sorted(barred.values(), key=folded_level)
        return sorted(
            (one for one in self.allowed if folded_level(one) not in barred), key=folded_level
        )

    @property
    def is_empty(self) -> bool:
        low, high = self.low, self.high
        if low and high and low.value == high.value:
            return low.is_strict or high.is_strict
        return bool(low and high and low.value > high.value) or (
            self.allowed is not None and not self.levels
        )

    def conditions(self, name: str) -> Iterator[str]:
        low, high = self.low, self.high
        if low and high and low.value == high.value:
            yield f"{name} = {low.text}"
        elif low and high:
            yield f"{low.text} {low.sign} {name} {high.sign} {high.text}"
        elif high:
            yield f"{name} {high.sign} {high.text}"
        elif low:
            yield f"{name} {'>' if low.is_strict else '≥'} {low.text}"
        if len(levels := self.levels) == 1:
            yield f"{name} {'=' if self.allowed else '≠'} {levels[0]}"
        elif levels:
            yield f"{name} {'in' if self.allowed else 'not in'} {{{', '.join(levels)}}}"


def extents(path: Path, data: Dataset) -> dict[str, Extent]:
    """The extent of each feature that a path tests, in the order and with the levels of `data`."""
    found: dict[str, Extent] = {}
    for split, passed in path:
        column = data.features.get(split.feature)
        whole = Extent(allowed=column.levels if column and column.levels else None)
        found[split.feature] = found.get(split.feature, whole).narrowed(split, passed)
    return {name: found[name] for name in [*data.features, *sorted(found)] if name in found}


def region_text(path: Path, data: Dataset) -> str:
    found = extents(path, data)
    if any(extent.is_empty for extent in found.values()):
        return NOWHERE
    conditions = (text for name, extent in found.items() for text in extent.conditions(name))
    return " and ".join(conditions) or EVERYWHERE


def in_ascii(region: str) -> str:
    return region.translate({ord("≤"): "<=", ord("≥"): ">=", ord("≠"): "!="})


def read_region(typed: str, data: Dataset, tree: Tree) -> Path:
    """Read conditions joined by `and` as a path, with names respelt as the tree spells them."""
    if len(typed) > _LONGEST:
        raise InputError("this is too long for a region. Type it as in 5 < x <= 10 and z > 2.")
    tests = []
    typed = without_intervals(typed, _numbers_tested(tree, data))
    inside = _SET_BUILDER.fullmatch(typed)
    if typed.lower() == EVERYWHERE:
        return ()
    for condition in map(str.strip, _AND.split((inside[1] if inside else typed).rstrip(" .;"))):
        condition = _with_its_feature(condition, data)
        if between := _BETWEEN.fullmatch(condition):
            low, first, name, second, high = between.groups()
            above = ">" if first == "<" else ">="
            tests += [(f"{name} {above} {low}", True), (f"{name} {second} {high}", True)]
        else:
            positive = _NOT.sub(lambda found: "in" if "in" in found[0] else "=", condition)
            tests.append((positive, positive == condition))
    return tuple(
        (_respelt(read_test(Node(text, ""), data), tree), passed) for text, passed in tests
    )


def _with_its_feature(condition: str, data: Dataset) -> str:
    """A level alone, such as `rural` or `not rural`, as a test of the one feature that has it."""
    level = re.sub(r"^not\s+", "", condition, flags=re.IGNORECASE)
    owners = [
        name
        for name, column in data.features.items()
        if folded_level(level) in map(folded_level, column.levels)
    ]
    if len(owners) != 1:
        return condition
    return f"{owners[0]} {'=' if level == condition else '!='} {level}"


def without_intervals(typed: str, features: Sequence[str]) -> str:
    """Rewrite `age in (-inf, 41.5)` as inequalities. Bare intervals take the features in turn."""
    unnamed = iter(features)

    def inequalities(interval: re.Match[str]) -> str:
        name = (interval["name"] or next(unnamed, "x")).strip()
        if name.casefold() not in map(str.casefold, features):  # Such as zone in (1, 3).
            return interval[0]
        low = f"{interval['low']} {'<=' if interval['opens'] == '[' else '<'} "
        high = f" {'<=' if interval['closes'] == ']' else '<'} {interval['high']}"
        if INFINITY.search(low):
            return f" {name}{high} "
        if INFINITY.search(high):
            return f" {name} {'>=' if interval['opens'] == '[' else '>'} {interval['low']} "
        return f" {low}{name}{high} "

    return _INTERVAL.sub(inequalities, _TIMES.sub(" and ", typed)).strip()


def _numbers_tested(tree: Tree, data: Dataset) -> list[str]:
    """The features that the tree tests against a threshold, in the data's order."""
    splits = (node.split for node, _ in tree.nodes() if node.split)
    tested = [split.feature for split in splits if not split.levels]
    return [name for name in dict.fromkeys([*data.features, *tested]) if name in tested]


def _respelt(split: Split, tree: Tree) -> Split:
    splits = [node.split for node, _ in tree.nodes() if node.split]
    features = {_feature_order(one.feature): one.feature for one in splits}
    feature = features.get(_feature_order(split.feature), split.feature)
    spellings = {folded_level(level): level for one in splits for level in one.levels}
    levels = (spellings.get(folded_level(level), level) for level in split.levels)
    cuts = {one.name: one.cut for one in splits if one.name and one.feature == feature}
    cut = cuts.get(split.name, split.cut)
    return replace(split, feature=feature, levels=tuple(levels), cut=cut)


def _feature_order(name: str) -> str:
    """A feature's name in a form to compare, so that x1, X_1 and x₁ are one feature."""
    return folded_level(name).replace("_", "")


def rows_within(path: Path, data: Dataset) -> np.ndarray:
    rows = np.arange(len(data))
    for split, passed in path:
        rows = rows[split.passes(data.features[split.feature], rows) == passed]
    return rows
