"""Five options for a question, which give nothing away to one who has not worked it."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from random import Random

import numpy as np

from srmcalc.kinds.askables import NUMBERS, Formulas, Thresholds, Words
from srmcalc.kinds.generator import Spec
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import Verdict
from srmcalc.marking.near_misses import near_misses
from srmcalc.maths.measure import as_float
from srmcalc.practice.guessing import fair_odds
from srmcalc.problems.choices import LETTERS, NOT_GIVEN
from srmcalc.working.steps import PROPORTION

_SHARE_OF_RANGES, _SHARE_WITH_ONE_LEFT_OUT = 0.1, 0.15


def options_for(key: Key, random: Random, mistake: str, in_every_form: bool) -> Spec:
    """A key's lettered options, with the value of any `mistake` named. Figures have their own."""
    answer = key.asked.askable.answer
    may_vary = in_every_form and not mistake
    if isinstance(answer, Formulas) or (isinstance(answer, Words) and answer.figure):
        return {}
    if isinstance(answer, Words):
        options = _words(key, answer, random)
        may_vary = may_vary and len(answer.options) > OPTIONS
    else:
        pool = Pool(key, random)
        if may_vary and pool.suits_ranges() and (spans := ranges(key, random)):
            return dict(zip(LETTERS, spans, strict=False))
        options = close_values(pool, mistake)
    if may_vary and len(options) == OPTIONS and random.random() < _SHARE_WITH_ONE_LEFT_OUT:
        del options[random.randrange(OPTIONS)]  # One time in five, it is the key that goes.
    if len(options) == OPTIONS - 1:
        options.append(NOT_GIVEN)
    return dict(zip(LETTERS, options, strict=False))


def _words(key: Key, words: Words, random: Random) -> list[str]:
    others = random.sample(words.options, len(words.options))
    slips = (one.value for one in key.slips if words.is_open or one.value in words.options)
    texts = map(str, [key.value, *slips, *others])
    chosen = list(dict.fromkeys(texts))[:OPTIONS]
    if set(chosen) <= set(words.options):
        return sorted(chosen, key=words.options.index)
    return random.sample(chosen, len(chosen))


OPTIONS = 5

_SETS_DRAWN = 200
_LEAST_GAP = 0.012  # As a share. Carried rounding could explain anything closer.
_FURTHEST = 8  # No option is more times larger than another, or it would tempt nobody.
_LARGEST_DENOMINATOR = 200
_WORTH_OF_A_NEAR_MISS = 0.5  # Against 1 for a named mistake.


def close_values(pool: "Pool", mistake: str) -> list[str]:
    """The key and wrong values near it, ascending and to the same places. None for a huge key."""
    key, random = pool.key, pool.random
    if not pool.is_of_ordinary_size:
        return []
    drawn = {pool.draw(mistake) for _ in range(_SETS_DRAWN)}
    while (longest := max(map(len, drawn), default=0)) > 1:
        sets = sorted(one for one in drawn if len(one) == longest)
        texts = np.array([list(map(pool.shortest, one)) for one in sets])
        worths = np.array([sum(map(pool.worth, one)) for one in sets])
        (chosen,) = random.choices(sets, fair_odds(np.array(sets), texts, worths).tolist())
        options = pool.written(chosen)
        # A value that the marker would excuse, such as 100 for 96, cannot be a wrong option.
        wrong_ones = zip(chosen[1:], options[1:], strict=True)
        excused = {value for value, text in wrong_ones if key.mark(text).verdict != Verdict.WRONG}
        if not excused:
            return sorted(options, key=float)
        drawn = {tuple(value for value in one if value not in excused) for one in drawn}
    return []


@dataclass
class Pool:
    """The values that a key's options are drawn from, each rounded as it would be printed."""

    key: Key
    random: Random

    @cached_property
    def value(self) -> float:
        return as_float(self.key.value)

    @cached_property
    def scale(self) -> float:
        return abs(self.value) or 1.0

    @property
    def is_of_ordinary_size(self) -> bool:
        """Whether the key is neither too small nor too large to be written out as a decimal."""
        return 1e-6 < self.scale < 1e12

    @cached_property
    def places(self) -> int:
        """The decimal places for three figures of the key, or for five if it ends by then."""
        three = 2 - math.floor(math.log10(self.scale))
        places = range(max(three, 0), three + 3)
        ends = (n for n in places if math.isclose(round(self.value, n), self.value))
        return next(ends, max(three, 0))

    def shortest(self, value: float) -> str:
        return f"{value:.{self.places}f}".rstrip("0").rstrip(".") if self.places else f"{value:.0f}"

    def written(self, values: tuple[float, ...]) -> list[str]:
        """The values as options. A rounded key keeps its places, even if they end in zeros."""
        is_exact = math.isclose(round(self.value, self.places), self.value)
        needed = (n for n in range(self.places) if all(round(x, n) == x for x in values))
        places = next(needed, self.places) if is_exact else self.places
        return [f"{value:.{places}f}" for value in values]

    def _rounded(self, value: float) -> float:
        return round(value * (1 + 1e-12), self.places) + 0.0

    @cached_property
    def named(self) -> dict[float, str]:
        """The plausible values that mistakes give, each with its mistake, the commoner first."""
        slips = sorted(self.key.slips, key=lambda slip: slip.variant.is_rare)
        named: dict[float, str] = {}
        for slip in slips:
            value = self._rounded(as_float(slip.value))
            if self._is_plausible(value) and (not value or 0.1 <= abs(value) / self.scale <= 10):
                named.setdefault(value, slip.mistake)
        return named

    @cached_property
    def _near_misses(self) -> list[float]:
        """The other plausible values that a solution can account for.

        None has more decimal places than the key, or a round key would stand out among them.
        """
        values = dict.fromkeys(self._rounded(as_float(one.value)) for one in near_misses(self.key))
        places = len(self.shortest(self.value).partition(".")[2])
        return [
            one for one in values if one and self._is_plausible(one) and round(one, places) == one
        ]

    def suits_ranges(self) -> bool:
        """Whether to offer ranges: now and then, and always if mistakes miss on only one side.

        The key must sometimes be the least or greatest option, and then all four would be made up.
        """
        if self.key.asked.askable.grain or not self.is_of_ordinary_size:
            return False
        near = (
            value
            for value in (*self.named, *self._near_misses)
            if self.scale / _FURTHEST <= abs(value) <= self.scale * _FURTHEST
        )
        sides = {value > self.value for value in near if value != self._rounded(self.value)}
        return len(sides) < 2 or self.random.random() < _SHARE_OF_RANGES

    def worth(self, value: float) -> float:
        """What an option can teach: most if a named mistake gives it, and nothing if made up."""
        if value in self.named:
            return 1
        return _WORTH_OF_A_NEAR_MISS if value in self._near_misses else 0

    @cached_property
    def _decoys(self) -> list[float]:
        """The other thresholds that the tree could take, or the values of steps that are alike."""
        askable, working = self.key.asked.askable, self.key.problem.subject.working
        others = [value for step_id in askable.alike for value in working[step_id].values]
        others = [value for value in others if value is not None]
        if isinstance(askable.answer, Thresholds):
            others = working[askable.answer.tree].values.other_thresholds()
        values = (self._rounded(as_float(one)) for one in others)
        return [value for value in dict.fromkeys(values) if self._is_plausible(value)]

    @cached_property
    def _is_listed(self) -> bool:
        """Whether the key can only be one of the decoys, which the question shows."""
        return self.key.asked.askable.answer is not NUMBERS and len(self._decoys) > 1

    @cached_property
    def _has_both_signs(self) -> bool:
        """Whether options may have either sign: if the key is 0, or a mistake or decoy flips it."""
        return not self.value or any(
            value * self.value < 0 for value in (*self.named, *self._decoys)
        )

    def _is_plausible(self, value: float) -> bool:
        low, high = self.key.asked.askable.limits
        if self.value < min(low, 0):  # A Poisson loss can be negative, and must not stand alone.
            low = -math.inf
        # An impurity of 0, or a probability of 0 or 1, would be ruled out at a glance.
        is_an_extreme_zero = value == 0 and low == 0 and high < math.inf
        is_an_extreme_one = value == 1 and (low, high) == PROPORTION
        grain = self.key.asked.askable.grain
        is_whole = not grain or self._rounded(round(value / grain) * grain) == value
        return low <= value <= high and is_whole and not (is_an_extreme_zero or is_an_extreme_one)

    def draw(self, mistake: str) -> tuple[float, ...]:
        """Draw one set of options, with the key first."""
        chosen = [self._rounded(self.value)]
        wanted = [value for value, name in self.named.items() if name == mistake][:1]
        for _ in range(10 * OPTIONS):
            is_wanted = bool(wanted)
            value = wanted.pop() if wanted else self._rounded(self._another(chosen))
            sizes = [abs(one) for one in (*chosen, value) if one] or [1]
            is_near = is_wanted or self._is_listed or max(sizes) <= _FURTHEST * min(sizes)
            is_apart = all(
                abs(value - one) > _LEAST_GAP * max(abs(value), abs(one)) for one in chosen
            )
            if (
                is_apart
                and is_near
                and self._is_plausible(value)
                and (value * self.value >= 0 or self._has_both_signs)
            ):
                chosen.append(value)
            if len(chosen) == OPTIONS:
                break
        return chosen[0], *sorted(chosen[1:])

    def _another(self, chosen: list[float]) -> float:
        random, named = self.random, list(self.named)
        if self._is_listed:
            return random.choice(self._decoys)
        source = random.random()
        if source < 0.35 and named:
            return named[int(len(named) * random.random() ** 2)]
        if source < 0.45 and self._decoys:
            return random.choice(self._decoys)
        if source < 0.75 and self._near_misses:
            return random.choice(self._near_misses)
        one = random.choice(chosen)
        # Mistakes often double, halve or negate the key. If no other option had such a relative
        # among the five, that would give the key away.
        if random.random() < 0.4:
            return random.choice([-one, -one, 2 * one, one / 2, 1 - one if 0 < one < 1 else -one])
        return self._like(one)

    def _like(self, value: float) -> float:
        """A random value of about the same size and sign, and as round as the key."""
        size = (abs(value) or self.scale) * math.exp(self.random.uniform(-0.9, 0.8))
        unit = self._unit()
        if unit:
            size = unit * max(round(size / unit) + self.random.choice((-1, 0, 0, 1)), 0)
        return math.copysign(size, value or self.random.choice((-1, 1)))

    def _unit(self) -> float:
        """A unit of which the key is about a whole number, or 0 if it is no simple fraction."""
        if grain := self.key.asked.askable.grain:
            return grain
        fraction = Fraction(self.value).limit_denominator(_LARGEST_DENOMINATOR)
        if not math.isclose(fraction, self.value, rel_tol=1e-9):
            return 0
        if 1 < (parts := fraction.denominator) < 12:  # Thirds alone would give too few values.
            return 1 / self.random.choice((parts, parts, parts + 1, 2 * parts))
        if parts > 1:
            return 1 / parts
        units = (
            unit for unit in (100, 10, 5, 2) if self.value % unit == 0 and 3 * unit < self.scale
        )
        return next(units, self.random.choice((1, 0.5, 0.25)) if self.scale < 3 else 1)


_CLEARANCE = 0.005  # As a share of the key, so that rounding cannot put it in the next range.


def ranges(key: Key, random: Random) -> list[dict[str, str]]:
    """Five ranges, equally wide and equally likely to hold the key; or none, if none will do."""
    value = as_float(key.value)
    if key.asked.askable.answer is not NUMBERS or not 1e-4 < abs(value) < 1e9:
        return []
    low, high = key.asked.askable.limits
    # Every width must fit wherever the key falls, or the limits would give its place away.
    room = min(abs(value), value - low, high - value) / OPTIONS
    power = Decimal(10) ** (math.floor(math.log10(abs(value))) - 2)
    widths = [power * step for step in (100, 50, 20, 10, 5, 2) if power * step <= room]
    slips = [as_float(slip.value) for slip in key.slips if not slip.variant.is_rare]
    for width in widths:
        floor = width * math.floor(value / float(width))
        start, end = float(floor), float(floor + width)
        is_clear = min(value - start, end - value) > _CLEARANCE * abs(value)
        if is_clear and not any(start <= slip < end for slip in slips):
            place = random.randrange(OPTIONS)
            limits = [f"{floor + width * (step - place):f}" for step in range(OPTIONS + 1)]
            spans = [{"at least": low, "less than": high} for low, high in pairwise(limits)]
            # An end is left open only if no common mistake could land in it with the key.
            if not any(slip < value for slip in slips):
                del spans[0]["at least"]
            if not any(slip > value for slip in slips):
                del spans[-1]["less than"]
            return spans
    return []
