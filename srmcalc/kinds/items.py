"""The things that a step has values for, such as rows or subtrees, as a student may name them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass


class Items:
    """Items that go by their numbers alone."""

    have_numbers_of_their_own = False

    @property
    def features(self) -> Collection[str]:
        return ()

    def names(self, item: int) -> set[str]:
        return set()

    def meeting(self, condition: str) -> Collection[int]:
        """The items that a condition on the features picks out, such as `age < 41`."""
        return ()


@dataclass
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


class BySize(Named):
    """A subtree also goes by its number of leaves."""

    have_numbers_of_their_own = True

    def __init__(self, sizes: Sequence[object]):
        forms = "{} leaves", "{} leaf", "{} nodes", "{} terminal nodes", "size {}", "|T| = {}"
        super().__init__([{form.format(size) for form in forms} for size in sizes])
