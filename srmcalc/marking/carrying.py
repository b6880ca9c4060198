"""Whether honest rounding on the way explains an answer, as docs/marking.md states the rule."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec import Struct, field
from propcache.api import cached_property

from srmcalc.marking.diagnosis import are_same, value_at, value_in, values_in
from srmcalc.maths.reader import Reading
from srmcalc.maths.sentences import Text, in_a_list, say
from srmcalc.working.arithmetic import NOISE
from srmcalc.working.rules import fixed_at
from srmcalc.working.steps import Changes, Place, Quantity, Step, StepId, Working

_LARGEST_SHARE = 0.01
_REACH_OF_FINE = 0.05  # An answer further out than this share did not keep four places.
_MOST_STEPS_BY_HAND = 300  # A longer working is done by machine, which does not round on the way.
_MOST_VALUES_NUDGED = 200
_MOST_VALUES_BOUNDED, _SAFETY = 8, 4
_SHAKES, _FAR = 4, 15
_HALF_A_HUNDREDTH = 0.005  # The most that rounding to two places can move a value.


class Rounding(NamedTuple):
    digits: int
    is_significant: bool = False

    def __call__(self, values: np.ndarray) -> np.ndarray:
        """Round the values, with halves going away from zero as they do by hand."""
        scale = 10.0 ** (self.digits - (_magnitude(values) + 1 if self.is_significant else 0))
        return np.sign(values) * np.floor(np.abs(values) * scale * (1 + NOISE) + 0.5) / scale

    @property
    def coarseness(self) -> float:
        """How far this rounding can move a value, relative to 2 places or 3 significant digits."""
        return 10.0 ** ((3 if self.is_significant else 2) - self.digits)

    def __str__(self) -> str:
        return f"{self.digits} {'figures' if self.is_significant else 'decimal places'}"


_COARSE = (Rounding(2), Rounding(3), Rounding(3, is_significant=True))
_FINE = (Rounding(4), Rounding(5), Rounding(6), Rounding(4, is_significant=True))


class Replay(NamedTuple):
    """What a step comes to when some of the quantities on the way are rounded."""

    rounding: Rounding
    quantities: list[Quantity]
    results: Sequence[float]


class Nudge(NamedTuple):
    """What a step comes to when one inexact value is moved by half a unit in its third digit."""

    quantity: Quantity
    value: float
    results: Sequence[float]


class Carrying(Struct, eq=False, dict=True):
    """The ways in which rounding can be carried into one step of a working in floats."""

    working: Working
    step_id: StepId
    _replays: dict[Rounding, list[Replay]] = field(default_factory=dict)
    _moved: dict[tuple[Rounding, int], list[tuple[Replay, float]]] = field(default_factory=dict)

    def account_for(self, answer: Reading, item: int) -> Text | None:
        """A sentence on how rounding on the way gives this answer, if it does."""
        key, typed = value_in(self.working, self.step_id, item), answer.as_float
        if not key or not typed:
            return None
        reach = answer.half_unit * (answer.significant_digits >= 2) + NOISE * abs(typed)
        gap, furthest = abs(typed - key), self._furthest(key, item)
        is_far = gap > reach + _REACH_OF_FINE * abs(key)
        if gap > reach + furthest or (is_far and gap > reach + self._far_beyond(key, item)):
            return None
        usual = _COARSE + _FINE if gap <= _REACH_OF_FINE * abs(key) else _COARSE
        roundings = (one for one in usual if gap <= reach + furthest * one.coarseness)
        for replay, value in (pair for one in roundings for pair in self._replayed(one, item)):
            if abs(typed - value) <= reach:
                return _replay_note(replay)
        is_close = gap <= _LARGEST_SHARE * abs(key)
        is_precise = (
            answer.holds_decimals if answer.numeral is None else answer.significant_digits >= 3
        )
        errors = self._errors(key, item) if is_close and is_precise else {}
        if errors and gap <= sum(errors.values()) + reach:
            worst = max(errors, key=lambda quantity: errors[quantity])
            sentence = (
                "Rounding on the way, most of all in {step}, could account for the difference."
            )
            return say(sentence, step=worst.symbol)
        return None

    def _furthest(self, key: float, item: int) -> float:
        """A generous bound on how far rounding can move this value, to save trying every way.

        Each value on the way is moved by half a unit of the coarsest rounding, and the effects are
        added up. That is too slow for a working with many values, where the bound is infinite.
        """
        if not self._has_few_values:
            return math.inf
        moved = [value_at(results, item) for results in self._coarsely_nudged]
        return math.inf if None in moved else _SAFETY * sum(abs(value - key) for value in moved)

    def _far_beyond(self, key: float, item: int) -> float:
        """A bound for a working with many values: a large multiple of what random moves do."""
        if self._has_few_values:
            return math.inf
        moved = [value_at(results, item) for results in self._shaken]
        return math.inf if None in moved else _FAR * max(abs(value - key) for value in moved)

    @cached_property
    def _has_few_values(self) -> bool:
        return sum(len(step.values) for step in self._numbers.values()) <= _MOST_VALUES_BOUNDED

    @cached_property
    def _shaken(self) -> list[Sequence[float]]:
        random = Random(0)
        steps = {one: step for one, step in self._numbers.items() if len(_roundable(step))}
        half_units = {one: _half_units(step) for one, step in steps.items()}
        shaken = (
            {
                one: partial(_moved_by, [size * random.uniform(-1, 1) for size in sizes])
                for one, sizes in half_units.items()
            }
            for _ in range(_SHAKES)
        )
        return [self._results_after(dict(changes.items())) for changes in shaken]

    @cached_property
    def _coarsely_nudged(self) -> list[Sequence[float]]:
        return [
            self._results_with([step_id], partial(_nudged, value, least=_HALF_A_HUNDREDTH))
            for step_id, step in self._numbers.items()
            for value in set(_roundable(step).tolist())
        ]

    def _replayed(self, rounding: Rounding, item: int) -> list[tuple[Replay, float]]:
        if rounding not in self._replays:
            self._replays[rounding] = list(self._replays_with(rounding))
        if (rounding, item) not in self._moved:
            key = value_in(self.working, self.step_id, item)
            pairs = ((one, value_at(one.results, item)) for one in self._replays[rounding])
            self._moved[rounding, item] = [
                (replay, value) for replay, value in pairs if value and not are_same(value, key)
            ]
        return self._moved[rounding, item]

    def _errors(self, key: float, item: int) -> dict[Quantity, float]:
        """For each quantity, the most that keeping three digits of it can move this value."""
        errors: dict[Quantity, float] = {}
        for quantity, value, results in self._nudges:
            moved = value_at(results, item)
            # A step that is the key itself is rounded when the answer is, and not a second time.
            if moved is not None and moved != key and not are_same(value, key):
                errors[quantity] = errors.get(quantity, 0) + abs(moved - key)
        return errors

    @cached_property
    def _steps(self) -> list[StepId]:
        """The steps on the way to this one. There are none in a working too long to do by hand."""
        if not self.working.keeps_every_stage:
            return []
        steps = self.working.leading_to([self.step_id])[:-1]
        return steps if len(steps) <= _MOST_STEPS_BY_HAND else []

    @cached_property
    def _numbers(self) -> dict[StepId, Step]:
        """The numeric steps on the way, less any that is the answer under another name."""
        answer = self.working[self.step_id].floats.tolist()
        steps = {one: self.working[one] for one in self._steps if self.working[one].holds_numbers}
        return {one: step for one, step in steps.items() if step.floats.tolist() != answer}

    @cached_property
    def _held(self) -> Changes:
        """Changes that hold the trees fixed, since rounding does not excuse another split."""
        others = (one for one in self._steps if not self.working[one].holds_numbers)
        return {one: fixed_at(self.working[one]) for one in others}

    def _results_with(
        self, steps: list[StepId], alter: Callable[[Step], np.ndarray]
    ) -> Sequence[float]:
        return self._results_after({one: partial(_altered, alter) for one in steps})

    def _results_after(self, changes: Changes) -> Sequence[float]:
        return values_in(self.working.but({**self._held, **changes}), self.step_id)

    def _replays_with(self, rounding: Rounding) -> Iterator[Replay]:
        """Redo the working for each group of quantities that a person might round."""
        rounded = partial(_rounded, rounding)
        with np.errstate(all="ignore"):
            altered = (
                one
                for one, step in self._numbers.items()
                if _differ(rounded(step), step.floats).any()
            )
            everything = list(dict.fromkeys(one.quantity for one in altered))
        groups = [everything] if everything else []
        if rounding in _COARSE and len(everything) > 1:
            groups = [[one] for one in everything] + groups
        if rounding in _COARSE and len(everything) > 2:
            groups += [[one for one in everything if one is not out] for out in everything]
        for group in groups:
            steps = [one for one in self._numbers if one.quantity in group]
            yield Replay(rounding, group, self._results_with(steps, rounded))
        # A step that comes out even may no longer do so, once an earlier one has been rounded.
        worked_out = {one.quantity for one, step in self._numbers.items() if not step.is_given}
        if everything and not worked_out.issubset(everything):
            yield Replay(rounding, everything, self._results_with(list(self._numbers), rounded))

    @cached_property
    def _nudges(self) -> list[Nudge]:
        """A nudge for each inexact value on the way, in the first step that holds it."""
        first_step: dict[float, StepId] = {}
        for step_id, step in self._numbers.items():
            for value in step.floats[_is_inexact(step)].tolist():
                first_step.setdefault(float(f"{value:.11g}"), step_id)
        return [
            Nudge(step_id.quantity, value, self._results_with([step_id], partial(_nudged, value)))
            for value, step_id in list(first_step.items())[-_MOST_VALUES_NUDGED:]
        ]


def _altered(alter: Callable[[Step], np.ndarray], at: Place) -> Step:
    return Step(alter(at.usual()))


@lru_cache(maxsize=100)  # Many replays begin by rounding the same step.
def _rounded(rounding: Rounding, step: Step) -> np.ndarray:
    """A step's values rounded. A given rate of 0.125 is left alone, but a given log 3 is not."""
    values = step.floats
    if step.is_given:
        return np.where(_is_inexact(step), rounding(values), values)
    return rounding(values)


def _roundable(step: Step) -> np.ndarray:
    """The values of a step that a person might round: all but given decimals."""
    return step.floats[_is_inexact(step)] if step.is_given else step.floats


def _nudged(value: float, step: Step, least: float = 0) -> np.ndarray:
    """Raise one of a step's values by half a unit in its third digit, or by `least` if more."""
    move = _half_unit(value, least)
    return np.array([one + move * are_same(one, value) for one in step.floats.tolist()])


def _half_unit(value: float, least: float) -> float:
    """Half a unit in a value's third digit, or `least` if that is more."""
    return max(10.0 ** (math.floor(math.log10(abs(value) or 1)) - 2) / 2, least)


def _half_units(step: Step) -> list[float]:
    """The most by which the coarsest rounding could move each of a step's values."""
    roundable = set(_roundable(step).tolist())
    return [
        _half_unit(x, _HALF_A_HUNDREDTH) if x in roundable and math.isfinite(x) else 0
        for x in step.floats.tolist()
    ]


def _moved_by(moves: list[float], at: Place) -> Step:
    return Step(at.usual().floats + moves)


@lru_cache(maxsize=100)  # Every route through a working has the same givens.
def _is_inexact(step: Step) -> np.ndarray:
    """Whether each of a step's values has decimals that never end, as 1/3 and log 3 do."""
    eight_digits = np.array([float(f"{value:.8g}") for value in step.floats.tolist()])
    with np.errstate(all="ignore"):
        return _differ(eight_digits, step.floats)


def _differ(rounded: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.abs(rounded - values) > NOISE * np.abs(values)


def _magnitude(values: np.ndarray) -> np.ndarray:
    """The power of ten of each value's first significant digit."""
    return np.floor(np.log10(np.where(values == 0, 1, np.abs(values))))


def _replay_note(replay: Replay) -> Text:
    steps = in_a_list(quantity.symbol for quantity in replay.quantities)
    sentence = "Rounding {steps} to {digits} on the way would give this."
    return say(sentence, steps=steps, digits=str(replay.rounding))
