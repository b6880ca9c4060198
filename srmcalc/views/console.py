"""A student at a keyboard, or a pipe that stands in for one."""

import sys
from contextlib import suppress

from rich.segment import Segment

from srmcalc import limits
from srmcalc.document import Section
from srmcalc.errors import InputError, Notice
from srmcalc.marking.marks import DECIDED, Verdict
from srmcalc.marking.results import Attempt
from srmcalc.notation.sentences import Tone, toned
from srmcalc.problems.parts import titles_of
from srmcalc.views.marks import diagnosis
from srmcalc.views.safety import printable
from srmcalc.views.terminal import Terminal

_LONGEST_LINE = 100 * limits.NUMBER_LENGTH


class Console:
    def __init__(self, terminal: Terminal):
        self.terminal = terminal
        with suppress(ImportError):  # Windows has none, and its console edits lines itself.
            import readline  # noqa: F401

    @property
    def is_at_a_keyboard(self) -> bool:
        return sys.stdin.isatty()

    def listen(self, prompt: str = "", allows_empty: bool = False) -> str | None:
        try:
            # At a keyboard an empty line is a slip of the finger. In a pipe it is a blank answer.
            line = self._read_line(f"{prompt}> ").strip()
            while not (line or allows_empty) and self.is_at_a_keyboard:
                line = self._read_line(f"{prompt}> ").strip()
        except EOFError:
            self.terminal.show("")
            return None
        return line

    def ask_again(self, attempt: Attempt) -> None:
        """What is said must not show which values are right, as the answer can still change."""
        marks = [(key, mark) for key, mark in attempt.results if mark.verdict not in DECIDED]
        blank = [key.box for key, mark in marks if mark.verdict == Verdict.BLANK]
        if fault := next((one.doubt for one in attempt.answers.entries.values() if one.doubt), ""):
            marks, blank = [], []
            self.terminal.show(Section(toned("Unclear", Tone.DOUBTFUL), [fault]))
        notes = {(mark.verdict, mark.note): diagnosis(mark) for _, mark in marks if mark.note}
        for (verdict, _), note in notes.items():
            self.terminal.show(Section(toned(verdict.capitalize(), Tone.DOUBTFUL), note))
        if blank:
            advice = f"Give all the values on one line. Still to give: {titles_of(blank)}."
            self.terminal.show(Section(toned("Incomplete", Tone.DOUBTFUL), [advice]))
        self.say("Try again, at no cost.")

    def say(self, sentence: str) -> None:
        self.terminal.show(sentence)

    def _read_line(self, prompt: str) -> str:
        if self.is_at_a_keyboard and sys.stdout.isatty():
            return input(prompt)
        self.terminal.console.print(prompt, end="")
        if not (line := sys.stdin.readline(_LONGEST_LINE)):
            raise EOFError
        if not self.is_at_a_keyboard:
            self.terminal.write([[Segment(printable(line.strip()))]])
        return line


def report_not_saving(error: InputError) -> None:
    message = f"{error.message} This quiz is not saving your answers."
    Terminal(stderr=True).warn(Notice(message, error.where))
