"""A mistake is the same working with one rule changed, wherever that rule is used."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from srmcalc.maths.sentences import Text
from srmcalc.working.steps import Changes

Situation = TypeVar("Situation")


@dataclass(frozen=True, eq=False)
class Variant:
    """One way of making a mistake.

    A slot in `sentence` that `slots` does not fill names a quantity, by its symbol or key. It gets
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


@dataclass(frozen=True, eq=False)
class Mistake(Generic[Situation]):
    id: str
    summary: str
    variants: Callable[[Situation], Iterable[Variant]]  # It yields none where it cannot be made.
    is_common: bool


class Mistakes(list[Mistake[Situation]]):
    """A catalogue of mistakes in the order in which they are offered, the likeliest first."""

    def add(
        self, name: str, summary: str, is_common: bool = False
    ) -> Callable[[Callable[[Situation], Iterable[Variant]]], Mistake[Situation]]:
        def register(variants: Callable[[Situation], Iterable[Variant]]) -> Mistake[Situation]:
            self.append(Mistake(name, summary, variants, is_common))
            return self[-1]

        return register

    def made_in(self, situation: Situation) -> list[tuple[str, Variant]]:
        return [
            (one.id, replace(variant, is_common=True) if one.is_common else variant)
            for one in self
            for variant in one.variants(situation)
        ]
