"""Options that are ranges, such as "At least 0.2, but less than 0.3"."""

import math
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import pairwise
from random import Random

from srmcalc.marking.keys import Key
from srmcalc.maths.measure import as_float
from srmcalc.practice.close_values import OPTIONS
from srmcalc.subjects.askables import NUMBERS

_CLEARANCE = 0.005  # As a share of the key, so that rounding cannot put it in the next range.


def ranges(key: Key, random: Random, others: Iterable[float] = ()) -> list[dict[str, str]]:
    """Five ranges, equally wide and equally likely to hold the key; or none, if none will do.

    The key's range holds no value that a mistake gives, and none of the `others`.
    """
    value = as_float(key.value)
    wrong = [*(as_float(slip.value) for slip in key.slips), *others]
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
