"""Values that were pasted from R or a spreadsheet. R's `[1] -0.62` is not the sum 1 - 0.62."""

import re
from collections.abc import Callable

from srmcalc.errors import InputError

_COMMAND = re.compile(r"^> .*\n", re.MULTILINE)
_VALUE = r"-?[0-9./]+(?:e[-+]?[0-9]+)?"
_LINE = rf"\[([0-9]{{1,6}})\]((?:\s+{_VALUE})+)[\s,;]*"
_FIRST_INDEX = re.compile(r"^([^\[]*[=:])?\s*\[1\]\s(?!.*\[2\])", re.DOTALL)
_NUMPY_ARRAY = re.compile(r"(?:np\.)?array\((\[[^\[\]]*\])(?:,\s*dtype=\w+)?\)")
_OUTPUT = re.compile(rf"(?P<label>[^\[]*[=:])?\s*(?:{_LINE})+")


def without_the_console(text: str, wanted: int, is_a_label: Callable[[str], bool]) -> str:
    """The values alone, with any names, if a text was pasted. Any other is returned as it is.

    `wanted` is the number of values that are asked for.
    """
    printed = _COMMAND.sub("", text)
    if array := _NUMPY_ARRAY.fullmatch(printed):
        return array[1]
    return _numbered_lines(printed) or _values_under_names(printed, wanted, is_a_label) or text


def _numbered_lines(text: str) -> str:
    if not (output := _OUTPUT.fullmatch(text)):
        return _FIRST_INDEX.sub(r"\1", text) if _FIRST_INDEX.match(text) else ""
    values: list[str] = []
    for index, line in re.findall(_LINE, output[0]):
        if int(index) not in (1, len(values) + 1):  # R starts each line with its place in a vector.
            raise InputError("the values are not numbered in turn. Type them alone, in order.")
        values += line.split()
    return f"{output['label'] or ''} {', '.join(values)}".lstrip()


def _values_under_names(text: str, wanted: int, is_a_label: Callable[[str], bool]) -> str:
    """Lines of names, each over a line of as many numbers, as `city = 0.12, town = 0.07`."""
    lines = [line.split("\t" if "\t" in line else None) for line in text.strip().splitlines()]
    if not lines or list(map(len, lines[::2])) != list(map(len, lines[1::2])):
        return ""
    names, values = ([word for line in half for word in line] for half in (lines[::2], lines[1::2]))
    if not all(re.fullmatch(_VALUE, value) for value in values):
        return ""
    if names == [str(row) for row in range(1, wanted + 1)]:  # As R names the rows of a fit.
        return ", ".join(values)
    are_words = all(re.match(r"\(?[^\W\d]", name) for name in names)
    if are_words and (len(values) == wanted or all(map(is_a_label, names))):
        return ", ".join(f"{name} = {value}" for name, value in zip(names, values, strict=True))
    return ""
