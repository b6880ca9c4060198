"""Users' text made safe to print."""

import re

_CONTROL = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """The text without the control characters by which it could drive a terminal."""
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else "?", text)
