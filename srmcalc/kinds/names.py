"""An answer that is one of a few names, such as classes or features."""

from collections.abc import Sequence

from srmcalc.data.targets import class_named
from srmcalc.errors import InputError, suggestion
from srmcalc.kinds.answers import Words


def one_of(options: Sequence[str], description: str) -> Words:
    """Names that are typed as they stand, in any letter case."""

    def read(typed: str) -> str:
        if option := class_named(typed, options):
            return option
        raise InputError(f"type {description}. {suggestion('', options)}")

    return Words(tuple(options), read)
