"""The wrong values that could be offered beside a key, each rounded as it would be printed."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random

from srmcalc.marking.keys import Key
from srmcalc.marking.wrong_options import Reasons
from srmcalc.maths.measure import as_float
from srmcalc.problems.choices import OneValue
from srmcalc.subjects.askables import NUMBERS, Thresholds
from srmcalc.working.steps import PROPORTION

_MADE_UP = 60
_LARGEST_DENOMINATOR = 200
_WORTH_OF_ANOTHER_VALUE, _WORTH_IF_REFUTED = 0.6, 0.2  # Against 1 for a named mistake.


@dataclass
class Pool:
    key: Key
    random: Random

    @cached_property
    def reasons(self) -> Reasons:
        return Reasons(self.key)

    @cached_property
    def rounded_key(self) -> float:
        return self._rounded(self._value)

    @property
    def is_of_ordinary_size(self) -> bool:
        """Whether the key is neither too small nor too large to be written out as a decimal."""
        return 1e-6 < self._scale < 1e12

    @cached_property
    def is_listed(self) -> bool:
        """Whether the key can only be one of a few values, which the question shows."""
        return self.key.asked.askable.answer is not NUMBERS and len(self._alike) > 1

    @cached_property
    def named(self) -> dict[float, str]:
        """The plausible values that mistakes give, each with its mistake, the commoner first."""
        named: dict[float, str] = {}
        for slip in sorted(self.key.slips, key=lambda slip: slip.variant.is_rare):
            value = self._rounded(as_float(slip.value))
            is_alike_in_size = 0.1 <= abs(value) / self._scale <= 10 if value else self._scale < 10
            if is_alike_in_size and self._is_in_bounds(value):
                named.setdefault(value, slip.mistake)
        return named

    @property
    def others(self) -> set[float]:
        """The values of the other rows or subtrees."""
        return set(self._alike) - {self.rounded_key}

    @cached_property
    def explained(self) -> list[float]:
        """The values that a solution can give a reason against."""
        return self._alike if self.is_listed else list(self.named | self._near_misses)

    @cached_property
    def made_up(self) -> list[float]:
        """Random values that look like the key, or like what the mistakes give."""
        if self.is_listed:
            return []
        models = self.random.choices([self._value, *self.named][:4], k=_MADE_UP)
        return self._plausible(map(self._like, models))

    @property
    def explains_every_value(self) -> bool:
        """Whether nothing is gained by making values up, as the problem's check refutes any."""
        return {*self.made_up} <= {self.rounded_key, *self.explained}

    def relatives_of(self, value: float) -> list[float]:
        """A value's negative, double, half and complement, where plausible, in random order."""
        relatives = [-value, 2 * value, value / 2, *([1 - value] if 0 < value < 1 else [])]
        self.random.shuffle(relatives)
        return [] if self.is_listed else self._plausible(relatives)

    def worth(self, value: float) -> float:
        """What an option can teach: most if a named mistake gives it, and nothing if made up."""
        return 1 if value in self.named else self._near_misses.get(value, 0)

    def shortest(self, value: float) -> str:
        text = f"{value:.{self._places}f}"
        return text.rstrip("0").rstrip(".") if self._places else text

    def written(self, values: Sequence[float]) -> list[str]:
        """The values as options. A rounded key keeps its places, even if they end in zeros."""
        is_exact = math.isclose(round(self._value, self._places), self._value)
        needed = (n for n in range(self._places) if all(round(x, n) == x for x in values))
        places = next(needed, self._places) if is_exact else self._places
        return [f"{value:.{places}f}" for value in values]

    @cached_property
    def _near_misses(self) -> dict[float, float]:
        """The working's other values, and those that the problem's check refutes, with their worth.

        None has more decimal places than the key, or a round key would stand out among them.
        """
        misses = self.reasons.near_misses
        checked = (x for x in self.made_up if self.reasons.by_a_check(OneValue(self.shortest(x))))
        values = self._plausible([*(as_float(one.value) for one in misses), *checked])
        likely = {self._rounded(as_float(one.value)) for one in misses}
        places = len(self.shortest(self._value).partition(".")[2])
        return {
            value: _WORTH_OF_ANOTHER_VALUE if value in likely else _WORTH_IF_REFUTED
            for value in values
            if value and round(value, places) == value
        }

    @cached_property
    def _alike(self) -> list[float]:
        """The other thresholds that the tree could take, or the values of steps that are alike."""
        askable, working = self.key.asked.askable, self.key.problem.subject.working
        others = [value for step_id in askable.alike for value in working[step_id].values]
        if isinstance(askable.answer, Thresholds):
            others = working[askable.answer.tree].values.other_thresholds()
        values = dict.fromkeys(self._rounded(as_float(one)) for one in others if one is not None)
        return list(filter(self._is_in_bounds, values))

    def _plausible(self, values: Iterable[float]) -> list[float]:
        """Those of the values that could be true, rounded and without repeats."""
        return [
            value
            for value in dict.fromkeys(map(self._rounded, values))
            if self._is_in_bounds(value) and self._is_whole(value) and self._has_a_fair_sign(value)
        ]

    def _is_in_bounds(self, value: float) -> bool:
        low, high = self.key.asked.askable.limits
        if self._value < min(low, 0):  # A Poisson loss can be negative, and must not stand alone.
            low = -math.inf
        # An impurity of 0, or a probability of 0 or 1, would be ruled out at a glance.
        is_an_extreme_zero = value == 0 and low == 0 and high < math.inf
        is_an_extreme_one = value == 1 and (low, high) == PROPORTION
        return low <= value <= high and not (is_an_extreme_zero or is_an_extreme_one)

    def _is_whole(self, value: float) -> bool:
        grain = self.key.asked.askable.grain
        return not grain or self._rounded(round(value / grain) * grain) == value

    def _has_a_fair_sign(self, value: float) -> bool:
        """Whether a value has the key's sign, or a mistake or another row has the other too."""
        if value * self._value >= 0:
            return True
        return any(other * self._value < 0 for other in (*self.named, *self._alike))

    def _like(self, value: float) -> float:
        """A random value of about the same size and sign, and as round as the key."""
        size = (abs(value) or self._scale) * math.exp(self.random.uniform(-0.9, 0.8))
        if unit := self._unit():
            size = unit * max(round(size / unit) + self.random.choice((-1, 0, 0, 1)), 0)
        return math.copysign(size, value or self.random.choice((-1, 1)))

    def _unit(self) -> float:
        """A unit of which the key is about a whole number, or 0 if it is no simple fraction."""
        if grain := self.key.asked.askable.grain:
            return grain
        fraction = Fraction(self._value).limit_denominator(_LARGEST_DENOMINATOR)
        if not math.isclose(fraction, self._value, rel_tol=1e-9):
            return 0
        if 1 < (parts := fraction.denominator) < 12:  # Thirds alone would give too few values.
            return 1 / self.random.choice((parts, parts, parts + 1, 2 * parts))
        if parts > 1:
            return 1 / parts
        units = (
            unit for unit in (100, 10, 5, 2) if self._value % unit == 0 and 3 * unit < self._scale
        )
        return next(units, self.random.choice((1, 0.5, 0.25)) if self._scale < 3 else 1)

    @cached_property
    def _value(self) -> float:
        return as_float(self.key.value)

    @cached_property
    def _scale(self) -> float:
        return abs(self._value) or 1.0

    @cached_property
    def _places(self) -> int:
        """The decimal places for three figures of the key, or for five if it ends by then."""
        three = 2 - math.floor(math.log10(self._scale))
        places = range(max(three, 0), three + 3)
        ends = (n for n in places if math.isclose(round(self._value, n), self._value))
        return next(ends, max(three, 0))

    def _rounded(self, value: float) -> float:
        return round(value * (1 + 1e-12), self._places) + 0.0
