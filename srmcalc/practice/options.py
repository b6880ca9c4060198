"""Five options for a question: words, ranges or numbers, and at times "not given".

Wrong numbers come from a `Pool`, mostly of what mistakes give. Those tend to point at the key: it
is in the smaller ± pair, or in the middle. So `CloseValues` draws up many sets of options, and
`fair_odds` picks one with odds that leave every such rule right about one time in five.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import islice, pairwise
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec import Struct, field
from propcache.api import cached_property

from srmcalc.marking.keys import Key
from srmcalc.marking.marks import Verdict
from srmcalc.marking.wrong_options import Reasons
from srmcalc.maths.measure import as_float
from srmcalc.problems.choices import LETTERS, NOT_GIVEN, OneValue
from srmcalc.subjects.askables import NUMBERS, Formulas, Thresholds, Words
from srmcalc.subjects.templates import Spec
from srmcalc.working.steps import PROPORTION

_SHARE_WITH_ONE_LEFT_OUT = 0.15
_SHARE_OF_RANGES = 0.3  # Among the questions whose wrong options would have to be made up.


class Wishes(NamedTuple):
    mistake: str = ""  # One that must lead to a wrong option.
    in_every_form: bool = False  # Whether they may be ranges, or leave the answer out.


PLAIN = Wishes()


def options_for(key: Key, random: Random, wishes: Wishes) -> Spec:
    """A key's lettered options, if it can have any. Figures have their own."""
    answer = key.asked.askable.answer
    may_leave_one_out = wishes.in_every_form and not wishes.mistake
    if isinstance(answer, Formulas) or (isinstance(answer, Words) and answer.figure):
        return {}
    if isinstance(answer, Words) and answer.in_the_exam and wishes.in_every_form:
        return dict(zip(LETTERS, _a_fixed_list(str(key.value), answer, random), strict=False))
    if isinstance(answer, Words):
        options = _words(key, answer, random)
        may_leave_one_out = may_leave_one_out and len(answer.options) > OPTIONS
    else:
        pool = Pool(key, random)
        options = CloseValues(pool, random, wishes.mistake, may_invent=False).options()
        may_be_ranges = not options and wishes.in_every_form and random.random() < _SHARE_OF_RANGES
        if may_be_ranges and (spans := ranges(key, random, pool.others)):
            return dict(zip(LETTERS, spans, strict=False))
        if not options:
            options = CloseValues(pool, random, wishes.mistake, may_invent=True).options()
    if may_leave_one_out and len(options) == OPTIONS and random.random() < _SHARE_WITH_ONE_LEFT_OUT:
        del options[random.randrange(OPTIONS)]  # One time in five, it is the key that goes.
    if len(options) == OPTIONS - 1:
        options.append(NOT_GIVEN)
    return dict(zip(LETTERS, options, strict=False))


def _a_fixed_list(right: str, words: Words, random: Random) -> list[str]:
    """One of the exam's lists. One time in five it lacks the key, so that no letter is favoured."""
    is_given = random.randrange(OPTIONS) > 0
    (options,) = (one for one in words.in_the_exam if (right in one) == is_given)
    return [*options, NOT_GIVEN]


def _words(key: Key, words: Words, random: Random) -> list[str]:
    others = random.sample(words.options, len(words.options))
    mistaken_values = (
        one.value for one in key.mistaken_values if words.is_open or one.value in words.options
    )
    # An open answer may be right in other words, as x ≤ 2.5 is for x < 2.5.
    texts = (words.read(str(one)) for one in (key.value, *mistaken_values, *others))
    chosen = list(dict.fromkeys(texts))[:OPTIONS]
    if set(chosen) <= set(words.options):
        return sorted(chosen, key=words.options.index)
    return random.sample(chosen, len(chosen))


_CLEARANCE = 0.005  # As a share of the key, so that rounding cannot put it in the next range.


def ranges(key: Key, random: Random, others: Iterable[float] = ()) -> list[dict[str, str]]:
    """Five ranges, equally wide and equally likely to hold the key; or none, if none will do.

    The key's range holds no value that a mistake gives, and none of the `others`.
    """
    value = as_float(key.value)
    wrong = [*(as_float(mistaken.value) for mistaken in key.mistaken_values), *others]
    spans = (
        (floor, width)
        for floor, width in _spans_around(key)
        if not any(floor <= one < floor + width for one in wrong)
    )
    if not (widest := next(spans, None)):
        return []
    floor, width = widest
    place = random.randrange(OPTIONS)
    limits = [f"{floor + width * (step - place):f}" for step in range(OPTIONS + 1)]
    options = [{"at least": low, "less than": high} for low, high in pairwise(limits)]
    # An end is left open only if no wrong value could land in it with the key.
    if not any(one < value for one in wrong):
        del options[0]["at least"]
    if not any(one > value for one in wrong):
        del options[-1]["less than"]
    return options


def _spans_around(key: Key) -> Iterator[tuple[Decimal, Decimal]]:
    """The floor and width of each round range that holds the key well inside, from the widest."""
    value, askable = as_float(key.value), key.asked.askable
    if askable.answer is not NUMBERS or askable.grain or not 1e-4 < abs(value) < 1e9:
        return
    low, high = askable.limits
    # Every width must fit wherever the key falls, or the limits would give its place away.
    room = min(abs(value), value - low, high - value) / OPTIONS
    power = Decimal(10) ** (math.floor(math.log10(abs(value))) - 2)
    widths = ((power * step).normalize() for step in (100, 50, 20, 10, 5, 2))
    for width in (width for width in widths if width <= room):
        floor = width * math.floor(value / float(width))
        if min(value - float(floor), float(floor + width) - value) > _CLEARANCE * abs(value):
            yield floor, width


_MADE_UP = 60
_LARGEST_DENOMINATOR = 200
_WORTH_OF_ANOTHER_VALUE, _WORTH_IF_REFUTED = 0.6, 0.2  # Against 1 for a named mistake.


class Pool(Struct, dict=True):
    key: Key
    random: Random
    _options: dict[float, float | None] = field(default_factory=dict)  # The same few keep coming.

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
        for mistaken in sorted(
            self.key.mistaken_values, key=lambda mistaken: mistaken.variant.is_rare
        ):
            value = self._rounded(as_float(mistaken.value))
            is_alike_in_size = 0.1 <= abs(value) / self._scale <= 10 if value else self._scale < 10
            if is_alike_in_size and self._is_in_bounds(value):
                named.setdefault(value, mistaken.mistake)
        return named

    @property
    def others(self) -> set[float]:
        return set(self._alike) - {self.rounded_key}

    @cached_property
    def explained(self) -> list[float]:
        """The values that a solution can give a reason against."""
        return self._alike if self.is_listed else list(self.named | self._other_values)

    @cached_property
    def made_up(self) -> list[float]:
        """Random values that look like the key, or like what the mistakes give."""
        if self.is_listed:
            return []
        models = self.random.choices([self._value, *self.named][:4], k=_MADE_UP)
        return self._plausible(map(self._like, models))

    @property
    def explains_every_value(self) -> bool:
        """Whether the problem's own check can refute any made-up value."""
        return {*self.made_up} <= {self.rounded_key, *self.explained}

    def relatives_of(self, value: float) -> list[float]:
        """A value's negative, double, half and complement, where plausible, in random order."""
        relatives = [-value, 2 * value, value / 2, *([1 - value] if 0 < value < 1 else [])]
        self.random.shuffle(relatives)
        return [] if self.is_listed else self._plausible(relatives)

    def worth(self, value: float) -> float:
        """What an option can teach: most if a named mistake gives it, and nothing if made up."""
        return 1 if value in self.named else self._other_values.get(value, 0)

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
    def _other_values(self) -> dict[float, float]:
        """The working's other values, and those that the problem's check refutes, with their worth.

        None has more decimal places than the key, or a round key would stand out among them.
        """
        misses = self.reasons.other_values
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
        options = dict.fromkeys(map(self._as_an_option, values))
        return [value for value in options if value is not None]

    def _as_an_option(self, value: float) -> float | None:
        """The value rounded, or None if it could not be true."""
        if value not in self._options:
            one = self._rounded(value)
            fits = self._is_in_bounds(one) and self._is_whole(one) and self._has_a_fair_sign(one)
            self._options[value] = one if fits else None
        return self._options[value]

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
        """Whether a value has the key's sign, or else a mistake or another row shares its sign."""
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
        if not (parts := self._denominator):
            return 0
        if 1 < parts < 12:  # Thirds alone would give too few values.
            return 1 / self.random.choice((parts, parts, parts + 1, 2 * parts))
        if parts > 1:
            return 1 / parts
        units = (
            unit for unit in (100, 10, 5, 2) if self._value % unit == 0 and 3 * unit < self._scale
        )
        return next(units, self.random.choice((1, 0.5, 0.25)) if self._scale < 3 else 1)

    @cached_property
    def _denominator(self) -> int:
        """The key's denominator, or 0 if it is no simple fraction."""
        fraction = Fraction(self._value).limit_denominator(_LARGEST_DENOMINATOR)
        return fraction.denominator if math.isclose(fraction, self._value, rel_tol=1e-9) else 0

    @cached_property
    def _value(self) -> float:
        return as_float(self.key.value)

    @cached_property
    def _scale(self) -> float:
        return abs(self._value) or 1.0

    @cached_property
    def _places(self) -> int:
        """The options' decimal places: enough for three digits of the key, or five if it ends."""
        three = 2 - math.floor(math.log10(self._scale))
        places = range(max(three, 0), three + 3)
        ends = (n for n in places if math.isclose(round(self._value, n), self._value))
        return next(ends, max(three, 0))

    def _rounded(self, value: float) -> float:
        return round(value * (1 + 1e-12), self._places) + 0.0


OPTIONS = 5

_SETS_DRAWN = 200
_OFFERS = 10  # How many values are tried for one place in a set.
_LEAST_GAP = 0.012  # As a share. Carried rounding could explain anything closer.
_FURTHEST = 8  # No option is more times larger than another, or it would tempt nobody.
_FEWEST_RANKS = 4  # If the key could take only three places, a guess would too often be right.
_SHARE_OF_MISTAKES, _SHARE_OF_RELATIVES = 0.4, 0.3

Values = tuple[float, ...]  # One set of options, with the key first.


class CloseValues(Struct, dict=True):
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
        shortest = {value: pool.shortest(value) for value in set().union(*drawn)}
        while self._are_enough(sets := _longest(drawn)):
            texts = np.array([[shortest[value] for value in one] for one in sets])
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
            for value in self._offers(side, chosen):
                if self._suits(value, chosen):
                    chosen.append(value)
                    break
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
        if value in chosen:
            return False
        for one in chosen:
            smaller, larger = abs(value), abs(one)
            if larger < smaller:
                smaller, larger = larger, smaller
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


_ROUNDS, _STEP = 300, 0.5
_WORTH_OF_A_MISTAKE = 0.02  # What each mistake among the options makes up for.


def fair_odds(sets: np.ndarray, texts: np.ndarray, mistakes: np.ndarray) -> np.ndarray:
    """The odds of picking each set of options, given as a row with the key first.

    `mistakes` counts the options in each set that some mistake gives. The odds bring each blind
    rule's chance as near to one in five as they can, by multiplicative updates.
    """
    gaps = _chances(sets, texts).T - 1 / sets.shape[1]
    # A set is pulled up by its mistakes, and down by the rules that it shares with likely sets.
    pulls = _STEP * (_WORTH_OF_A_MISTAKE * mistakes[:, None] - gaps @ gaps.T)
    ones = np.ones(len(sets))
    odds = ones / len(sets)
    for _ in range(1, _ROUNDS):  # Those even odds are the first round's.
        odds *= np.exp(pulls.dot(odds))
        odds /= ones.dot(odds)  # On so few values, `dot` is far quicker than `sum` and `@`.
    return odds


def _chances(sets: np.ndarray, texts: np.ndarray) -> np.ndarray:
    """For each blind rule, such as "take the largest", its chance of picking each set's key."""
    relations = _relations(sets)
    distances = np.abs(sets[:, :, None] - sets[:, None, :])
    scales = [
        sets,
        np.abs(sets),
        np.strings.str_len(texts),
        np.strings.str_len(np.strings.strip(np.strings.replace(texts, ".", ""), "-0")),
        np.abs(sets - sets.mean(axis=1, keepdims=True)),
        np.sort(distances, axis=2)[:, :, 1],  # To the nearest other option.
        np.sum(relations, axis=0),
    ]
    groups = np.array([*relations, sets > 0, sets % 1 == 0, sets % 5 == 0])
    within_groups = [
        np.where(chosen, order, np.inf)
        for chosen in (groups, ~groups)
        for order in (0 * sets, np.abs(sets), -np.abs(sets))
    ]
    by_rank = _at_ranks(np.array(scales).round(9), range(sets.shape[1]))
    return np.concatenate([*by_rank, *_at_ranks(np.concatenate(within_groups), [0])])


def _at_ranks(scales: np.ndarray, ranks: Iterable[int]) -> list[np.ndarray]:
    """For each rank, scale and set, the chance that the key has that rank. Ties share it."""
    options = np.moveaxis(scales, -1, 0).copy()  # NumPy is slow to sum along a short last axis.
    below, level = (options < options[0]).sum(axis=0), (options == options[0]).sum(axis=0)
    return [((below <= rank) & (rank < below + level)) / level for rank in ranks]


def _relations(sets: np.ndarray) -> list[np.ndarray]:
    """Whether each option has another that is its negative, its double, and so on."""
    one, other = sets[:, :, None], sets[:, None, :]
    is_another = ~np.eye(sets.shape[1], dtype=bool)
    partners = (-one, 2 * one, one / 2, 10 * one, one / 10, 1 - one)
    related = [np.abs(other - partner) <= np.abs(other) / 200 for partner in partners]
    with np.errstate(all="ignore"):
        related += [
            np.abs(ratio - ratio.round()) < 0.005 * (np.abs(ratio) > 1.5)
            for ratio in (one / other, other / one)
        ]
    return [(pairs & is_another).any(axis=2) for pairs in related]
