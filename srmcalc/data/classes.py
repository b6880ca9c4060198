"""The names by which a class goes. Every kind reads them, so this file does without NumPy."""

import re
from collections.abc import Sequence

from srmcalc.files.fields import folded_level
from srmcalc.maths.reader import read_number
from srmcalc.maths.writing import brief

NO_AND_YES = (("no", "yes"), ("false", "true"), ("n", "y"), ("f", "t"))
NO, YES = (set(words) for words in zip(*NO_AND_YES, strict=True))
YES_OR_NO = YES | NO


def class_named(text: str, classes: Sequence[str]) -> str | None:
    """The class that a text names, if any. Yes and no also go by 1 and 0, Y and N, and so on."""
    text = text.strip(" .'\"")
    field_name = folded_level(
        brief(read_number(text)) if re.fullmatch(r"[-+]?[0-9]{1,20}(\.[0-9]{1,9})?", text) else text
    )
    by_name = {folded_level(name): name for name in classes}
    if field_name in by_name:
        return by_name[field_name]
    if set(by_name) <= YES_OR_NO:
        spellings = next((one for one in (YES | {"1"}, NO | {"0"}) if field_name in one), ())
        return next((name for known, name in by_name.items() if known in spellings), None)
    return None
