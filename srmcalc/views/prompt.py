"""A prompt at which lines are typed and edited. The quiz and the open calculator share it."""

import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from propcache.api import cached_property

from srmcalc import limits

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

_WORD, _LAST_WORD = re.compile(r"^[\w-]+"), re.compile(r"[\w-]*$")


def is_in_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def line_from_a_pipe() -> str:
    """The next line of standard input. At its end this raises EOFError, as a prompt does."""
    if not (line := sys.stdin.readline(limits.LINE_LENGTH)):
        raise EOFError
    return line


class Prompt:
    """Reads lines in a terminal, with the arrow keys and a history.

    `choices` gives the words that Tab offers after some text, and `status` the bottom line.
    """

    def __init__(
        self,
        choices: Callable[[str], Iterable[str]] | None = None,
        status: Callable[[], str] | None = None,
    ):
        self.choices, self.status = choices, status

    def read(self, prompt: str) -> str:
        return self._session.prompt(prompt)

    def _wrapped_status(self) -> str:
        assert self.status
        return textwrap.fill(self.status(), shutil.get_terminal_size().columns, max_lines=3)

    @cached_property
    def _session(self) -> "PromptSession[str]":
        # This import takes a quarter as long as a whole command, so only a terminal pays for it.
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import WordCompleter

        def words() -> list[str]:
            assert self.choices
            typed = session.default_buffer.document.text_before_cursor
            return list(self.choices(_LAST_WORD.sub("", typed)))

        completer = WordCompleter(words, ignore_case=True, pattern=_WORD) if self.choices else None
        session: PromptSession[str] = PromptSession(
            completer=completer,
            complete_while_typing=False,
            reserve_space_for_menu=4,
            bottom_toolbar=self._wrapped_status if self.status else None,
            enable_suspend=True,
        )
        return session
