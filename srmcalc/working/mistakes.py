"""Named mistakes. A student who makes one does the same working with one rule changed."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from srmcalc.maths.sentences import Text
from srmcalc.working.steps import Changes

Situation = TypeVar("Situation")


class Mistake(NamedTuple):
    """A named error that students make. docs/mistakes.md is checked against these."""

    id: str
    summary: str  # It completes "The student …".
    is_common: bool = False  # Then it is named in preference to a rarer one.


class Variant(Struct, frozen=True, eq=False):
    """One way of making a mistake, as changes to a working and a sentence that explains it.

    A slot in `sentence` that `slots` does not fill names a quantity, by its symbol or name. It gets
    the right value, at the place where the changed rule first mattered. {wrong} gets what the
    changed rule gave there, and {in_full} what the usual rule gives, with its decimal.
    """

    changes: Changes
    sentence: str
    slots: Mapping[str, Text | int] = field(default_factory=dict)
    is_a_habit: bool = True  # Otherwise it is made only in the step that is asked for.
    is_common: bool = False  # Then an answer of two figures that it could give is imprecise.
    skips_the_update: bool = False  # As `is_common`, but for an answer of any length.

    @property
    def is_rare(self) -> bool:
        return not (self.is_common or self.skips_the_update)


Variants = Callable[[Situation], Iterable[Variant]]  # None are yielded where none can occur.


class Mistakes(dict[Mistake, Variants[Situation]]):
    """The mistakes that one kind of working allows, the likeliest first, and how each is made."""

    def add(
        self, name: str, summary: str, is_common: bool = False
    ) -> Callable[[Variants[Situation]], Mistake]:
        """Declare a new mistake, above the function that yields its variants."""
        return self.include(Mistake(name, summary, is_common))

    def include(self, mistake: Mistake) -> Callable[[Variants[Situation]], Mistake]:
        """Say how a mistake that is declared elsewhere is made in this kind of working."""

        def register(variants: Variants[Situation]) -> Mistake:
            self[mistake] = variants
            return mistake

        return register

    def only(self, *mistakes: Mistake) -> "Mistakes[Situation]":
        return Mistakes({one: self[one] for one in mistakes})

    def made_in(self, situation: Situation) -> list[tuple[str, Variant]]:
        """Every variant that can occur in a situation, each with its mistake's id."""
        return [
            (mistake.id, replace(variant, is_common=True) if mistake.is_common else variant)
            for mistake, variants in self.items()
            for variant in variants(situation)
        ]
