"""How near a decimal must be to a key, for a marker that knows only a value and a margin."""

import math
from typing import NamedTuple

from srmcalc.answers.entries import AS_TYPED
from srmcalc.marking.diagnosis import MistakenValue
from srmcalc.marking.keys import Key
from srmcalc.maths.measure import approximate, as_float

DIGITS = 3
_MOST_DIGITS = 9
_UNITS_CARRIED = (-2, -1, 1, 2)


class Margin(NamedTuple):
    value: float
    margin: float

    def holds(self, value: float) -> bool:
        return abs(value - self.value) <= self.margin


class NumericalKey(NamedTuple):
    right: Margin
    figures: int  # How many it takes to tell the key from a common mistake.
    mistakes: list[tuple[Margin, MistakenValue]]


def numerical_key(key: Key) -> NumericalKey:
    """A key and its mistakes as values with margins."""
    # The key's margin takes in the roundings that srmcalc accepts, but no named mistake.
    assert not isinstance(key.value, str)
    value = as_float(key.value)
    mistaken_values = sorted(
        key.mistaken_values, key=lambda mistaken: not mistaken.variant.is_common
    )
    wrong = [
        (as_float(mistaken.value), mistaken)
        for mistaken in mistaken_values
        if not isinstance(mistaken.value, str)
    ]
    gaps = [
        abs(other - value)
        for other, mistaken in wrong
        if not mistaken.variant.is_rare or not key.accepts(repr(other), AS_TYPED)
    ]
    room = min(gaps, default=math.inf) / 2
    counts = range(DIGITS, _MOST_DIGITS)
    digits = next((n for n in counts if _last_place(value, n) < room), _MOST_DIGITS)
    margin = min(_widest_accepted(key, value, digits), room)
    if tolerance := key.part.tolerance:
        margin = max(margin, float(tolerance.around(approximate(key.value))))
    right = Margin(value, margin)
    mistakes: list[tuple[Margin, MistakenValue]] = []
    for other, mistaken in wrong:
        if not right.holds(other) and not any(known.holds(other) for known, _ in mistakes):
            mistakes.append((Margin(other, _last_place(other, digits) / 2), mistaken))
    return NumericalKey(right, digits, mistakes)


def _last_place(value: float, digits: int) -> float:
    """The place value of a number's last significant digit, but at most 1."""
    return min(10.0 ** (math.floor(math.log10(abs(value))) + 1 - digits), 1) if value else 0


def _widest_accepted(key: Key, value: float, digits: int) -> float:
    if not (unit := _last_place(value, digits)):
        return 0
    places = round(-math.log10(unit))
    neighbours = (f"{(round(value / unit) + step) * unit:.{places}f}" for step in _UNITS_CARRIED)
    gaps = [abs(float(one) - value) for one in neighbours if key.accepts(one, AS_TYPED)]
    return max([unit / 2, *gaps]) + unit / 100  # So that no answer falls on the very edge.
