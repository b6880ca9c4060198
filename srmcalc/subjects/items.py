"""The things that a step has values for, such as rows or subtrees, as a student may name them."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any

from msgspec import Struct

SUBTREE = "subtree"


class Items(Struct, kw_only=True):
    """Items that go by their numbers, such as `row 2`, unless they have titles."""

    unit: str = ""
    titles: Sequence[str] = ()
    article: str = ""  # What goes before a title in a sentence.
    when: str = ""  # Such as "after tree 2", where the same items have values in each round.

    have_numbers_of_their_own = False

    @property
    def features(self) -> Collection[str]:
        return ()

    def title(self, item: int) -> str:
        return self.titles[item] if item < len(self.titles) else f"{self.unit} {item + 1}"

    def in_a_sentence(self, item: int) -> str:
        return f"{self.article} {self.title(item)}".lstrip()

    @property
    def all_in_a_sentence(self) -> str:
        return f"each {self.unit}"

    def some_in_a_sentence(self, items: Sequence[int]) -> str:
        """Name several items that are asked for together, which are usually all of them."""
        return self.all_in_a_sentence

    def names(self, item: int) -> set[str]:
        """The other names that a student may call an item by."""
        return set()

    def meeting(self, condition: str) -> Collection[int]:
        """The items that a condition on the features picks out, such as `age < 41`."""
        return ()


class Named(Items):
    each: Sequence[set[str]]

    def names(self, item: int) -> set[str]:
        return self.each[item]


def sides(place: int, count: int) -> set[str]:
    """The words for one of several things that stand side by side."""
    if place == 0:
        return {"left", "L"}
    if place == count - 1:
        return {"right", "R"}
    return {"middle"} if count == 3 else set()


class BySize(Items, kw_only=True):
    """Subtrees, which a student may also name by their numbers of leaves."""

    sizes: list[Any]
    unit: str = SUBTREE

    have_numbers_of_their_own = True

    def names(self, item: int) -> set[str]:
        forms = "{} leaves", "{} leaf", "{} nodes", "{} terminal nodes", "size {}", "|T| = {}"
        size = str(self.sizes[item])
        return {form.format(size) for form in forms}

    @property
    def all_in_a_sentence(self) -> str:
        is_falling = all(one > other for one, other in pairwise(self.sizes))
        return "each subtree, numbering them from the largest" if is_falling else "each subtree"

    def in_a_sentence(self, item: int) -> str:
        size = self.sizes[item]
        if self.sizes.count(size) > 1:
            return self.title(item)
        return f"the subtree with {size} {'leaf' if size == 1 else 'leaves'}"
