"""Wrong values to stand beside a key, which give nothing away to one who has not worked it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from random import Random

import numpy as np

from srmcalc.marking.marks import Verdict
from srmcalc.practice.guessing import fair_odds
from srmcalc.practice.pool import Pool
from srmcalc.problems.choices import OneValue

OPTIONS = 5

_SETS_DRAWN = 200
_OFFERS = 10  # How many values are tried for one place in a set.
_LEAST_GAP = 0.012  # As a share. Carried rounding could explain anything closer.
_FURTHEST = 8  # No option is more times larger than another, or it would tempt nobody.
_FEWEST_RANKS = 4  # If the key could take only three places, a guess would too often be right.
_SHARE_OF_MISTAKES, _SHARE_OF_RELATIVES = 0.4, 0.3

Values = tuple[float, ...]  # One set of options, with the key first.


@dataclass
class CloseValues:
    """Draws sets of options from a pool, and picks one."""

    pool: Pool
    random: Random
    mistake: str  # One whose value must be among the options, if any.
    may_invent: bool  # Whether a wrong value may be one that no solution could explain.

    def options(self) -> list[str]:
        """The key and wrong values, ascending and to the same places; or none, if none will do."""
        pool = self.pool
        if not (pool.is_of_ordinary_size and self._could_be_enough):
            return []
        drawn = {self._draw() for _ in range(_SETS_DRAWN)}
        while self._are_enough(sets := _longest(drawn)):
            texts = np.array([list(map(pool.shortest, one)) for one in sets])
            worths = np.array([sum(map(pool.worth, one)) for one in sets])
            (chosen,) = self.random.choices(sets, fair_odds(np.array(sets), texts, worths).tolist())
            options = pool.written(chosen)
            wrong_ones = zip(chosen[1:], options[1:], strict=True)
            unfit = {value for value, text in wrong_ones if not self._will_do(text)}
            if not unfit:
                return sorted(options, key=float)
            drawn = {tuple(value for value in one if value not in unfit) for one in drawn}
        return []

    @property
    def _could_be_enough(self) -> bool:
        """Whether there are values on each side for the key to take enough places among five."""
        if self.may_invent or self.pool.explains_every_value:
            return True
        below, above = (len(self._on_each_side[side]) for side in (-1, 1))
        ranks = [rank for rank in range(OPTIONS) if rank <= below and OPTIONS - 1 - rank <= above]
        return len(ranks) >= _FEWEST_RANKS

    def _are_enough(self, sets: list[Values]) -> bool:
        """Whether these sets hide the key, or hide it as well as any could."""
        if self.may_invent or self.pool.explains_every_value:
            return len(sets[0]) > 1
        ranks = {sorted(one).index(one[0]) for one in sets}
        return len(sets[0]) == OPTIONS and len(ranks) >= _FEWEST_RANKS

    def _will_do(self, option: str) -> bool:
        """Whether a wrong option is still wrong as printed. The marker might excuse 100 for 96."""
        mark = self.pool.key.mark(option)
        if mark.verdict != Verdict.WRONG:
            return False
        return self.may_invent or bool(self.pool.reasons.against(OneValue(option), mark))

    def _draw(self) -> Values:
        """Draw one set of options, trying for a random number of them below the key."""
        key, random = self.pool.rounded_key, self.random
        wanted = self._wanted
        below = random.randrange(OPTIONS)
        sides = random.sample([-1] * below + [1] * (OPTIONS - 1 - below), OPTIONS - 1 - len(wanted))
        chosen = [key, *wanted]
        for side in sides:
            suitable = (one for one in self._offers(side, chosen) if self._suits(one, chosen))
            if (value := next(suitable, None)) is not None:
                chosen.append(value)
        return key, *sorted(chosen[1:])

    def _offers(self, side: int, chosen: list[float]) -> Iterator[float]:
        """Values to try for the next option, below the key if `side` is -1 and above it if 1."""
        values, random = self._on_each_side[side], self.random
        # Mistakes often double, halve or negate the key. If no other option had such a relative
        # among the five, that would give the key away.
        if self.may_invent and random.random() < _SHARE_OF_RELATIVES:
            relatives = self.pool.relatives_of(random.choice(chosen))
            yield from (one for one in relatives if self._side_of(one) == side)
        if random.random() < _SHARE_OF_MISTAKES:  # They would be lost among many other values.
            yield from _drawn(list(self._mistakes_on_each_side[side]), random)
        yield from islice(_drawn(list(values), random), _OFFERS)

    @cached_property
    def _on_each_side(self) -> dict[int, list[float]]:
        values = self.pool.explained + (self.pool.made_up if self.may_invent else [])
        return {side: [one for one in values if self._side_of(one) == side] for side in (-1, 1)}

    @cached_property
    def _mistakes_on_each_side(self) -> dict[int, list[float]]:
        sides, named = self._on_each_side.items(), self.pool.named
        return {side: [one for one in values if one in named] for side, values in sides}

    @cached_property
    def _wanted(self) -> list[float]:
        return [value for value, name in self.pool.named.items() if name == self.mistake][:1]

    def _side_of(self, value: float) -> float:
        return math.copysign(1, value - self.pool.rounded_key)

    def _suits(self, value: float, chosen: list[float]) -> bool:
        """Whether a value is neither too near those that are chosen, nor too far from them."""
        size = abs(value)
        for one in chosen:
            smaller, larger = (size, abs(one)) if size < abs(one) else (abs(one), size)
            is_far = smaller and larger > _FURTHEST * smaller and not self.pool.is_listed
            if is_far or abs(value - one) <= _LEAST_GAP * larger:
                return False
        return True


def _drawn(values: list[float], random: Random) -> Iterator[float]:
    """Take values from a list at random, one at a time, since the first will usually do."""
    while values:
        yield values.pop(int(random.random() * len(values)))


def _longest(sets: set[Values]) -> list[Values]:
    length = max(map(len, sets))
    return sorted(one for one in sets if len(one) == length)
