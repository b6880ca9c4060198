"""What a question generator is. It writes a problem just as a problem file would hold it."""

from collections.abc import Callable, Iterator, Sequence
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
    decks: dict[str, Iterator[Any]]  # Kept for a whole paper, so that it repeats nothing.

    def pick(self, options: Sequence[Item]) -> Item:
        return self.random.choice(options)

    def between(self, low: int, high: int) -> int:
        return self.random.randint(low, high + self.slack)

    def ascending(self, count: int, options: Sequence[int]) -> list[int]:
        return sorted(self.random.sample(options, count))


class Generator(NamedTuple):
    topics: Sequence[str]
    levels: Sequence[int]
    write: Callable[[Dice], Spec]
    tests: Sequence[str] = ()  # Mistakes that must never give the right answer.
    in_srm_reading: bool = True
    always_has_options: bool = False
