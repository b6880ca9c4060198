"""Options that are ranges, such as "At least 0.2, but less than 0.3"."""

import math
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from itertools import pairwise
from random import Random
from typing import NamedTuple

from srmcalc.kinds.askables import NUMBERS
from srmcalc.marking.keys import Key
from srmcalc.maths.measure import as_float
from srmcalc.practice.close_values import OPTIONS

_CLEARANCE = 0.005  # As a share of the key, so that rounding cannot put it in the next range.


class Span(NamedTuple):
    """A range that holds the key."""

    floor: Decimal
    width: Decimal

    def count(self, values: Iterable[float]) -> int:
        return sum(self.floor <= value < self.floor + self.width for value in values)


def ranges(
    key: Key, random: Random, mistake: str = "", others: Collection[float] = ()
) -> list[dict[str, str]]:
    """Five ranges, equally wide and equally likely to hold the key; or none, if none will do.

    The key's range holds no value of a common mistake or of the one named, and as few as it can of
    the `others`, which are wrong values too.
    """
    value = as_float(key.value)
    tested = (slip for slip in key.slips if slip.mistake == mistake or not slip.variant.is_rare)
    slips = [as_float(slip.value) for slip in tested]
    if not (spans := [span for span in _spans_around(key) if not span.count(slips)]):
        return []
    floor, width = min(spans, key=lambda span: span.count(others))
    place = random.randrange(OPTIONS)
    limits = [f"{floor + width * (step - place):f}" for step in range(OPTIONS + 1)]
    options = [{"at least": low, "less than": high} for low, high in pairwise(limits)]
    # An end is left open only if no common mistake could land in it with the key.
    if not any(slip < value for slip in slips):
        del options[0]["at least"]
    if not any(slip > value for slip in slips):
        del options[-1]["less than"]
    return options


def _spans_around(key: Key) -> Iterator[Span]:
    """The ranges with round limits that hold the key well inside them, from the widest."""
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
            yield Span(floor, width)
