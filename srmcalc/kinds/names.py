"""An answer that is one of a few names, such as classes or features."""

import re
from collections.abc import Sequence

from srmcalc.data.targets import class_named
from srmcalc.errors import InputError, suggestion
from srmcalc.kinds.answers import Words


def one_of(options: Sequence[str], description: str) -> Words:
    """Names that are typed as they stand, in any letter case."""

    def read(typed: str) -> str:
        alone = re.sub(r"^.*[=:]|\(.*\)$", "", typed)  # As in: vote: Red (6 of 10)
        if option := class_named(typed, options) or class_named(alone, options):
            return option
        raise InputError(f"type {description}. {suggestion('', options)}")

    return Words(tuple(options), read)
