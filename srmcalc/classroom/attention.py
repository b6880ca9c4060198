"""What in a class's marks needs the tutor's eye."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from srmcalc.exact.reader import Reading
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import Mark, Verdict
from srmcalc.marking.results import Attempt

_FEWEST_TO_SHARE, _SHARE_OF_THE_CLASS, _ALWAYS_MANY = 2, 0.1, 5


class GivenValue(NamedTuple):
    attempt: Attempt
    key: Key
    mark: Mark


def from_dates(attempts: Sequence[Attempt]) -> list[GivenValue]:
    return _those(attempts, lambda mark: mark.is_from_a_date)


def shared_and_unexplained(attempts: Sequence[Attempt]) -> list[list[GivenValue]]:
    """Wrong answers that many gave, to three figures, and that no named mistake gives.

    The question may be unclear, or mistyped, or the answer may have been passed round.
    """
    groups = defaultdict(list)
    for given in _those(attempts, lambda mark: mark.verdict == Verdict.WRONG and not mark.slips):
        reading = given.mark.reading
        value = f"{reading.as_float:.3g}" if isinstance(reading, Reading) else given.mark.read_as
        groups[given.attempt.problem.id, given.key.box.label, value].append(given)
    students = len({attempt.student for attempt in attempts})
    many = min(max(_FEWEST_TO_SHARE, students * _SHARE_OF_THE_CLASS), _ALWAYS_MANY)
    return sorted((one for one in groups.values() if len(one) >= many), key=len, reverse=True)


def _those(attempts: Sequence[Attempt], is_wanted: Callable[[Mark], bool]) -> list[GivenValue]:
    return [
        GivenValue(attempt, key, mark)
        for attempt in attempts
        for key, mark in attempt.standing_results
        if is_wanted(mark)
    ]
