"""The types of answer that a question can ask for."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Numbers:
    pass


@dataclass(frozen=True)
class Words:
    """One of a few answers, however it is spelt."""

    options: tuple[str, ...]
    read: Callable[[str], str]  # From what was typed to one of the options.
    is_always_lettered: bool = False


AnswerType = Numbers | Words
NUMBERS = Numbers()
