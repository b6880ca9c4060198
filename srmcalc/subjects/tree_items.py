"""The rows of a data set and the leaves of a tree, as a student may name them."""

from collections.abc import Collection, Sequence

import numpy as np

from srmcalc.data.dataset import Dataset
from srmcalc.data.reading import Rows
from srmcalc.subjects.items import Items, sides
from srmcalc.trees.growing import Growth
from srmcalc.trees.regions import extents, read_region, region_text, rows_within
from srmcalc.trees.steps import first_splits
from srmcalc.trees.tree import LOWER_BOUNDS, UPPER_BOUNDS, Tree
from srmcalc.working.steps import NEW_ROW, TEST_ROW

_LOWER_SIDE = {"lower", "low", "smaller", "small", "younger", "young"}
_UPPER_SIDE = {"upper", "higher", "high", "larger", "large", "older", "old"}


class DataRows(Items):
    """The rows of a data set, each named by its levels or by its features' values."""

    data: Dataset

    @property
    def features(self) -> Collection[str]:
        return self.data.features

    def names(self, item: int) -> set[str]:
        columns = (column for column in self.data.features.values() if column.levels)
        return {column.cells[item] for column in columns}

    def meeting(self, condition: str) -> Collection[int]:
        return rows_within(read_region(condition, self.data, Tree()), self.data).tolist()


class Leaves(Items):
    """The leaves of a tree, each named by its side, the levels that reach it, or its region."""

    tree: Tree
    data: Dataset
    given_names: Sequence[str] = ()  # Otherwise they are R1, R2 and so on.

    @property
    def features(self) -> Collection[str]:
        tested = (node.split.feature for node, _ in self.tree.nodes() if node.split)
        return {*self.data.features, *tested}

    def names(self, item: int) -> set[str]:
        paths = self.tree.paths()
        names = sides(item, len(paths))
        names.add(self.given_names[item] if self.given_names else f"R{item + 1}")
        for extent in extents(paths[item], self.data).values():
            names.update(extent.levels if extent.allowed else ())
        if len(paths) == 2:
            names.add("no" if item else "yes")
        if (lower := self._lower_leaf) is not None:
            names |= _LOWER_SIDE if item == lower else _UPPER_SIDE
        return names

    def meeting(self, condition: str) -> Collection[int]:
        """The leaves that a condition picks out.

        In a stump only the inequality's direction counts, as its threshold may be wrong.
        """
        is_below, is_above = (any(sign in condition for sign in signs) for signs in ("<≤", ">≥"))
        if self._lower_leaf is not None and is_below != is_above:
            return [self._lower_leaf if is_below else 1 - self._lower_leaf]
        region = read_region(condition, self.data, self.tree)
        regions = [region_text(path, self.data) for path in self.tree.paths()]
        if (text := region_text(region, self.data)) in regions:
            return [regions.index(text)]
        if not len(self.data):
            return []
        within = rows_within(region, self.data)
        leaves = enumerate(self.tree.route(self.data))
        return [leaf for leaf, rows in leaves if len(rows) and np.isin(rows, within).all()]

    @property
    def _lower_leaf(self) -> int | None:
        """The leaf of the lower values, if the tree is a stump that splits on a number."""
        split = self.tree.split
        if not split or len(self.tree.paths()) > 2:
            return None
        if split.comparison in UPPER_BOUNDS:
            return 0
        return 1 if split.comparison in LOWER_BOUNDS else None


class Splits(Items):
    """A tree's possible first splits, each named by its test."""

    @classmethod
    def of(cls, growth: Growth, when: str = "") -> "Splits":
        return cls(unit="split", titles=[one.text() for one in first_splits(growth)], when=when)

    @property
    def all_in_a_sentence(self) -> str:
        return f"each possible first split, in this order: {'; '.join(self.titles)}"


def rows_of(rows: Rows, unit: str, when: str = "") -> Items:
    """The training, new or test rows, whichever a quantity with this unit has values for."""
    data = {NEW_ROW: rows.new, TEST_ROW: rows.test}.get(unit, rows.training)
    return DataRows(data, unit=unit, when=when) if data else Items(unit=unit, when=when)
