"""Which stock items, such as concept statements, a student has seen. A short code replays that."""

import re
from collections.abc import Collection

from srmcalc.caller import spelt
from srmcalc.errors import InputError
from srmcalc.kinds import registry


def code_of(seen: Collection[str]) -> str:
    """In hexadecimal, a bit for each card."""
    return (
        f"{sum(1 << place for place, card in enumerate(registry.cards(False)) if card in seen):x}"
    )


def read_code(code: str) -> frozenset[str]:
    if not code:
        return frozenset()
    if not re.fullmatch("[0-9a-f]{1,999}", code):
        raise InputError("copy this code from the command that ended a quiz.", spelt("seen"))
    bits = int(code, 16)
    return frozenset(card for place, card in enumerate(registry.cards(False)) if bits >> place & 1)
