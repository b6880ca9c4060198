"""Filling a sum such as `{y} - {p}` with numbers, bracketed only where they must be."""

import re
from collections.abc import Callable

from srmcalc.exact.measure import Value
from srmcalc.exact.writing import DEFAULT_DIGITS, brief


def fill(template: str, value_of: Callable[[str], Value], digits: int = DEFAULT_DIGITS) -> str:
    def written(slot: re.Match[str]) -> str:
        text = brief(value_of(slot[1]), digits)
        before, after = template[: slot.start()].rstrip()[-1:], template[slot.end() :].lstrip()[:1]
        return f"({text})" if _needs_brackets(text, before, after) else text

    return re.sub(r"\{([^{}]+)\}", written, template)


def _needs_brackets(text: str, before: str, after: str) -> bool:
    outline = text
    while (shorter := re.sub(r"\([^()]*\)", "", outline)) != outline:
        outline = shorter
    is_sum, is_negative = " " in outline, text.startswith("-")
    is_product = "/" in outline or "*" in outline
    if before in ("/", "^") or after == "^":
        return is_sum or is_negative or is_product or ("^" in outline and after == "^")
    if after == "/" and "/" in outline:
        return True
    if before in ("-", "×"):
        return is_sum or is_negative
    return (is_sum and after in ("×", "/")) or (is_negative and before == "+")
