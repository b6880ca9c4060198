"""How a line of the open calculator is split into keys, or into a command's arguments.

Nothing needs quotes: a value runs to the next `name=`, or to the next `--option`.
"""

import re

_QUOTED = r""""[^"]*"|'[^']*'"""
_NAME = r"[A-Za-z][\w-]*"
_QUOTED_OR_NAME = re.compile(rf"(?<![^\s=])(?:{_QUOTED})|(?<!\S)(?P<name>{_NAME})\s*=")
_QUOTED_OR_OPTION = re.compile(
    rf"(?<![^\s=])(?P<quoted>{_QUOTED})(?!\S)|(?<!\S)(?P<option>--{_NAME}|-h(?!\S))=?"
)
_IN_A_CONDITION = re.compile(r"\b(?:if|and|or)\s+$", re.IGNORECASE)


def fields_in(line: str) -> dict[str, str]:
    """The keys on a line such as `y=1 F=log 3`. There are none unless it starts with one."""
    starts: list[re.Match[str]] = []
    for found in (one for one in _QUOTED_OR_NAME.finditer(line) if one["name"]):
        if not starts and found.start():
            return {}
        if not starts or not _goes_on(line[starts[-1].end() : found.start()]):
            starts.append(found)
    ends = [*(one.start() for one in starts[1:]), len(line)]
    return {
        start["name"]: _unquoted(line[start.end() : end].strip().rstrip(",;"))
        for start, end in zip(starts, ends, strict=False)
    }


def _goes_on(value: str) -> bool:
    """Whether a `name=` belongs to the value before it: `if zone = B`, or `age=44, zone=B`."""
    is_a_record = re.match(rf"\s*{_NAME}\s*=", value) and value.rstrip().endswith(",")
    return bool(is_a_record or _IN_A_CONDITION.search(value[-10:]))


def _unquoted(value: str) -> str:
    return value[1:-1] if re.fullmatch(_QUOTED, value) else value


def arguments_in(text: str) -> list[str]:
    """What follows a command's name, split at each option and around anything in quotes."""
    arguments, end = [], 0
    for found in _QUOTED_OR_OPTION.finditer(text):
        between = text[end : found.start()].strip()
        arguments += [between] if between else []
        arguments.append(found["option"] or _unquoted(found["quoted"]))
        end = found.end()
    return [*arguments, rest] if (rest := text[end:].strip()) else arguments
