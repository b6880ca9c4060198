"""Which stock items, such as concept statements, a student has seen. A short code replays that."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from srmcalc.errors import InputError
from srmcalc.kinds import registry
from srmcalc.practice.store import Entry


def seen_since_the_last_shuffle(history: Iterable[Entry], srm: bool) -> frozenset[str]:
    """Those that have been seen more often than some other has."""
    times, cards = Counter(card for entry in history for card in entry.cards), registry.cards(srm)
    fewest = min(times[card] for card in cards)
    return frozenset(card for card in cards if times[card] > fewest)


def code_of(seen: Collection[str]) -> str:
    """In hexadecimal, a bit for each card."""
    return (
        f"{sum(1 << place for place, card in enumerate(registry.cards(False)) if card in seen):x}"
    )


def read_code(code: str) -> frozenset[str]:
    if not code:
        return frozenset()
    if not re.fullmatch("[0-9a-f]{1,999}", code):
        raise InputError("copy this code from the command that ended a quiz.", "--seen")
    bits = int(code, 16)
    return frozenset(card for place, card in enumerate(registry.cards(False)) if bits >> place & 1)
