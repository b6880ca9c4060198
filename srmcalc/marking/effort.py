"""Which of a script's wrong values show work, and so can earn points by follow-through."""

from collections import defaultdict
from collections.abc import Sequence

from srmcalc.exact.measure import as_float
from srmcalc.exact.reader import Reading
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import MISSED, Mark
from srmcalc.notation.tree import Number
from srmcalc.working.steps import StepId


def without_work(keys: Sequence[Key], marks: Sequence[Mark]) -> set[int]:
    """The places of the misses that are impossible values, zeros, or one number put everywhere."""
    numbers = {place: _number_in(mark) for place, mark in enumerate(marks) if mark.reading}
    missed = [place for place in numbers if marks[place].verdict in MISSED]
    if len(numbers) > 1 and len(set(numbers.values())) == 1 and None not in numbers.values():
        return set(missed)
    places_of: dict[StepId, list[int]] = defaultdict(list)
    for place in numbers:
        places_of[keys[place].asked.step].append(place)
    idle = set()
    for place in missed:
        key, mark, number = keys[place], marks[place], numbers[place]
        places = places_of[key.asked.step]
        if number is None:
            continue
        if _is_impossible(number, key):
            idle.add(place)
        elif all(numbers[other] == number for other in places):
            keys_differ = len({keys[other].outline for other in places}) > 1
            # To start from a score of 0 is a common mistake, and the rest may be honest work.
            is_a_start = len(places) == 1 and any(slip.variant.is_common for slip in mark.slips)
            if (number == 0 and not is_a_start) or (keys_differ and not mark.slips):
                idle.add(place)
    return idle


def _number_in(mark: Mark) -> float | None:
    """A formula may be a bare number too."""
    if isinstance(mark.reading, Reading):
        return mark.reading.as_float
    return float(mark.reading.digits) if isinstance(mark.reading, Number) else None


def _is_impossible(number: float, key: Key) -> bool:
    low, high = key.asked.quantity.bounds
    if key.found is None or isinstance(key.found, str):
        return False
    return low <= as_float(key.found) <= high and not low <= number <= high
