"""What differs when a command and a program call: option names, warnings and progress bars."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from srmcalc.errors import Notice

Item = TypeVar("Item")


class Caller:
    """A Python program. The command line overrides each method."""

    def spelt(self, name: str, value: str) -> str:
        return f"{name}: {value}" if value else name

    def warn(self, notice: Notice) -> None:
        warnings.warn(str(notice), stacklevel=4)

    def watched(self, items: Iterable[Item], total: int, description: str) -> Iterable[Item]:
        return items


_A_PROGRAM = Caller()
_current = ContextVar("caller", default=_A_PROGRAM)


@contextmanager
def called_by(caller: Caller) -> Iterator[None]:
    token = _current.set(caller)
    try:
        yield
    finally:
        _current.reset(token)


def spelt(name: str, value: object = "") -> str:
    """A field's name as the caller types it, such as `min_leaf` or `--min-leaf`, with any value."""
    return _current.get().spelt(name, str(value))


def warn(notices: Iterable[Notice]) -> None:
    for notice in notices:
        _current.get().warn(notice)


def watched(items: Iterable[Item], total: int, description: str) -> Iterable[Item]:
    """The same items, with a progress bar if they are slow to come and someone is watching."""
    return _current.get().watched(items, total, description)
