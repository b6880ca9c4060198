"""The syntax tree. It holds no brackets: each printer puts them where its notation needs them."""

from collections.abc import Callable, Iterator, Mapping
from operator import is_
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from srmcalc.errors import Span


class Maths(Struct, frozen=True, dict=True, cache_hash=True):
    """Any piece of mathematics. `span` is where it was typed, if it was."""

    span: ClassVar[Span | None] = None  # Not a field, so that it has no bearing on equality.

    def at(self, span: Span | None) -> Self:
        """Record where this new piece was typed."""
        vars(self)["span"] = span
        return self


class Number(Maths, frozen=True):
    digits: str  # With no sign: 12, 0.25 or 2.5e-3.
    is_rounded: bool = False  # Then an = beside it is printed as ≈.


class Name(Maths, frozen=True):
    name: str


class Slot(Maths, frozen=True):
    """A place to be filled, which is written {name}."""

    name: str


class Typeset(Maths, frozen=True):
    """A tutor's own LaTeX, which is only ever shown, in each of the forms that we print."""

    latex: str
    mathml: str
    text: str


class Compound(Maths, frozen=True):
    parts: tuple[Maths, ...]

    def with_parts(self, parts: tuple[Maths, ...]) -> Self:
        return replace(self, parts=parts).at(self.span)


class Negative(Compound, frozen=True):
    """The negative of its one part. a - b is the sum of a and the negative of b."""


class Sum(Compound, frozen=True):
    pass


class Product(Compound, frozen=True):
    """A product written with ×."""


class Juxtaposition(Product, frozen=True):
    """A product written with no sign, such as 2y."""


class Quotient(Compound, frozen=True):
    pass


class Power(Compound, frozen=True):
    pass


class Percent(Compound, frozen=True):
    pass


class Cases(Compound, frozen=True):
    """A value, the condition under which it holds, and the value otherwise."""


class Call(Compound, frozen=True):
    function: str


class Relation(Compound, frozen=True):
    signs: tuple[str, ...]  # One between each two parts.


class Listing(Compound, frozen=True):
    brackets: str = ""  # Such as "[]".


BLANK = Name("")
E = Name("e")
HAT = "\u0302"
F_HAT = Name(f"f{HAT}")


def negative(part: Maths) -> Maths:
    return Negative((part,))


def equation(*sides: Maths) -> Maths:
    """One chain of equal things, without a side that only repeats the one before it."""
    parts: list[Maths] = []
    signs: list[str] = []
    for side in sides:
        inner = side if isinstance(side, Relation) else Relation((side,), ())
        for sign, part in zip(("=", *inner.signs), inner.parts, strict=True):
            if part != BLANK and part not in parts[-1:]:
                parts.append(part)
                signs.append(sign)
    return Relation(tuple(parts), tuple(signs[1:])) if len(parts) > 1 else parts[0]


def subtrees(tree: Maths) -> Iterator[Maths]:
    """The tree and everything in it, each part after the whole that holds it."""
    yield tree
    if isinstance(tree, Compound):
        for part in tree.parts:
            yield from subtrees(part)


def is_rounded(tree: Maths) -> bool:
    if isinstance(tree, Compound):
        return any(map(is_rounded, tree.parts))
    return isinstance(tree, Number) and tree.is_rounded


def substitute(tree: Maths, replacements: Mapping[Maths, Maths]) -> Maths:
    """The tree with each part that is in `replacements` replaced, outermost first."""
    return rewrite(tree, replacements.get)


def rewrite(tree: Maths, replacement: Callable[[Maths], Maths | None]) -> Maths:
    if new := replacement(tree):
        return new
    if not isinstance(tree, Compound):
        return tree
    parts = tuple([rewrite(part, replacement) for part in tree.parts])
    return tree if all(map(is_, parts, tree.parts)) else tree.with_parts(parts)


def with_numbers(tree: Maths, numbers: Mapping[Maths, Maths]) -> Maths:
    """Like `substitute`, but a × is put between two letters that have become numbers."""

    def is_a_number(factor: Maths) -> bool:
        return factor in numbers or (isinstance(factor, Negative) and factor.parts[0] in numbers)

    def replacement(part: Maths) -> Maths | None:
        if part in numbers:
            return numbers[part]
        if isinstance(part, Juxtaposition) and any(map(is_a_number, part.parts)):
            return Product(tuple(rewrite(factor, replacement) for factor in part.parts))
        return None

    return rewrite(tree, replacement)
