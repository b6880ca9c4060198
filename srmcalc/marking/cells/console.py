"""Values that were pasted from R's console, whose `[1] -0.62` is not the sum 1 - 0.62."""

import re

from srmcalc.errors import InputError

_COMMAND = re.compile(r"^> .*\n", re.MULTILINE)
_LINE = r"\[([0-9]{1,6})\]((?:\s+-?[0-9./]+(?:e[-+]?[0-9]+)?)+)[\s,;]*"
_OUTPUT = re.compile(rf"(?P<label>[^\[]*[=:])?\s*(?:{_LINE})+")


def without_the_console(text: str) -> str:
    """The values alone, if a text is what R printed. Any other text is returned as it is."""
    if not (output := _OUTPUT.fullmatch(_COMMAND.sub("", text))):
        return text
    values: list[str] = []
    for index, line in re.findall(_LINE, output[0]):
        if int(index) not in (1, len(values) + 1):  # R starts each line with its place in a vector.
            raise InputError("the values are not numbered in turn. Type them alone, in order.")
        values += line.split()
    return f"{output['label'] or ''} {', '.join(values)}".lstrip()
