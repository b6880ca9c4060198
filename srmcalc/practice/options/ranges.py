"""Ranges as options, such as: At least 2, but less than 4."""

import math
from decimal import Decimal
from itertools import pairwise
from random import Random

from srmcalc.exact.measure import as_float
from srmcalc.kinds.answers import NUMBERS
from srmcalc.marking.keys import Key
from srmcalc.practice.options.numbers import OPTIONS

_CLEARANCE = 0.005  # As a share of the key, so that rounding cannot put it in the next range.


def ranges(key: Key, random: Random) -> list[dict[str, str]]:
    """Five that are equally wide and equally likely to hold the key; or none, if none will do."""
    value = as_float(key.value)
    if key.asked.askable.answer is not NUMBERS or not 1e-4 < abs(value) < 1e9:
        return []
    low, high = key.asked.quantity.bounds
    # Every width must fit wherever the key falls, or the limits would give its place away.
    room = min(abs(value), value - low, high - value) / OPTIONS
    power = Decimal(10) ** (math.floor(math.log10(abs(value))) - 2)
    widths = [power * step for step in (100, 50, 20, 10, 5, 2) if power * step <= room]
    for width in widths:
        floor = width * math.floor(value / float(width))
        if min(value - float(floor), float(floor + width) - value) > _CLEARANCE * abs(value):
            place = random.randrange(OPTIONS)
            limits = [f"{floor + width * (step - place):f}" for step in range(1, OPTIONS)]
            between = [{"at least": low, "less than": high} for low, high in pairwise(limits)]
            return [{"less than": limits[0]}, *between, {"at least": limits[-1]}]
    return []
