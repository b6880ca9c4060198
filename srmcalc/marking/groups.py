"""Answers whose values come in groups, as in `(a) 0.2 (b) 4, 14.5` or `0.2; w = (1/4, 3/4)`."""

import re
from string import ascii_lowercase

from srmcalc.exact.reader import label_of, split_list

_PART = re.compile(r"(?:^|(?<=[\s,;]))\(?([a-h])\)[.:]?", re.IGNORECASE)
_WITHIN_A_GROUP = re.compile(r",\s|;")  # A comma with no space after it may be a decimal one.


def lettered_parts(text: str) -> list[str]:
    """What follows each of (a), (b) and so on. There are none unless they run in order from (a)."""
    before, *pieces = _PART.split(text)
    letters = "".join(pieces[::2]).lower()
    if before.strip() or not ascii_lowercase.startswith(letters):
        return []
    return [piece.strip(" \t\r\n,;") for piece in pieces[1::2]]


def ungrouped(groups: list[str]) -> list[str]:
    """Each value keeps its group's label."""
    values = []
    for group in groups:
        label = label_of(group) if group.count("=") == 1 else ""
        listed = group.partition("=")[2].strip() if label else group
        items = split_list(listed)[0] if _WITHIN_A_GROUP.search(listed) else [listed]
        values += [f"{label} = {item}" if label else item for item in items]
    return values
