"""The one exception that bad input raises, and helpers for wording it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple

Span = tuple[int, int]


class InputError(Exception):
    """What is wrong and what to type instead. `span` is the part of `text` to point at."""

    def __init__(self, message: str, where: str = "", text: str = "", span: Span | None = None):
        super().__init__(message)
        self.message, self.where, self.text, self.span = message, where, text, span
        self.others: list[InputError] = []  # More faults that were found at the same time.

    def __str__(self) -> str:
        return str(Notice(self.message, self.where))


class Notice(NamedTuple):
    """Something that was left out or assumed. It is reported, and the job goes on."""

    message: str
    where: str = ""

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


@contextmanager
def located(where: str) -> Iterator[None]:
    """Name the option, or the file and line, for any error that does not know its own."""
    try:
        yield
    except InputError as error:
        error.where = error.where or where
        raise


def raise_together(errors: Sequence[InputError]) -> None:
    if errors:
        errors[0].others = list(errors[1:])
        raise errors[0]


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest known word, or else the first few of them."""
    by_lower_case = {name.lower(): name for name in known}
    if nearest := get_close_matches(word.lower()[:100], by_lower_case, n=1):
        return f"Did you mean {by_lower_case[nearest[0]]}?"
    names = list(by_lower_case.values())
    return f"Choose from {', '.join(names[:30])}{', ...' if len(names) > 30 else '.'}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str]) -> str:
    """Some items in a sentence, as in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
