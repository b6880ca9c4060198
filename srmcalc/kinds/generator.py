"""What a question generator is. It writes a problem just as a problem file would hold it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, TypeVar

Spec = dict[str, Any]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Dice:
    random: Random
    topic: str
    level: int
    slack: int  # Rises as a long quiz uses up the friendliest numbers.
    srm: bool
    seen: set[str]  # The cards that have been dealt. It is kept for a whole paper.

    def pick(self, options: Sequence[Item]) -> Item:
        return self.random.choice(options)

    def between(self, low: int, high: int) -> int:
        return self.random.randint(low, high + self.slack)

    def ascending(self, count: int, options: Sequence[int]) -> list[int]:
        return sorted(self.random.sample(options, count))


class Generator(NamedTuple):
    name: str  # Saved progress holds it, to set a missed question again.
    topics: Sequence[str]
    levels: Sequence[int]
    write: Callable[[Dice], Spec]
    tests: Sequence[str] = ()  # Mistakes that must never give the right answer.
    in_srm_reading: bool = True
    always_has_options: bool = False
    has_fresh_numbers: bool = True  # Otherwise a missed question is set again as it was.
