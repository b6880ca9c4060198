"""Options that are ranges, such as "At least 0.2, but less than 0.3"."""

import math
from decimal import Decimal
from itertools import pairwise
from random import Random

from srmcalc.kinds.askables import NUMBERS
from srmcalc.marking.keys import Key
from srmcalc.maths.measure import as_float
from srmcalc.practice.close_values import OPTIONS

_CLEARANCE = 0.005  # As a share of the key, so that rounding cannot put it in the next range.


def ranges(key: Key, random: Random, mistake: str = "") -> list[dict[str, str]]:
    """Five ranges, equally wide and equally likely to hold the key; or none, if none will do.

    Neither a common mistake nor the one named may fall in the key's range.
    """
    value = as_float(key.value)
    askable = key.asked.askable
    if askable.answer is not NUMBERS or askable.grain or not 1e-4 < abs(value) < 1e9:
        return []
    low, high = askable.limits
    # Every width must fit wherever the key falls, or the limits would give its place away.
    room = min(abs(value), value - low, high - value) / OPTIONS
    power = Decimal(10) ** (math.floor(math.log10(abs(value))) - 2)
    widths = [power * step for step in (100, 50, 20, 10, 5, 2) if power * step <= room]
    tested = (slip for slip in key.slips if slip.mistake == mistake or not slip.variant.is_rare)
    slips = [as_float(slip.value) for slip in tested]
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
