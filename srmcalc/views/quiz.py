"""The quiz's side of the conversation."""

import sys
from contextlib import suppress
from datetime import timedelta

from rich.segment import Segment

from srmcalc import limits
from srmcalc.document import Document, Heading, Section, Verbatim
from srmcalc.errors import InputError, Notice, counted
from srmcalc.kinds.subject import Part
from srmcalc.marking.marks import DECIDED, Verdict
from srmcalc.marking.results import Attempt, common_mistakes
from srmcalc.notation.sentences import Tone, joined, say, toned
from srmcalc.practice.paper import Question
from srmcalc.views import problems
from srmcalc.views.marks import TONES, diagnosis, mistakes_table, percent, shown_reading
from srmcalc.views.problems import hints, question, working
from srmcalc.views.safety import printable
from srmcalc.views.terminal import Terminal

_PROMPT = "> "
_LONGEST_LINE = 100 * limits.NUMBER_LENGTH


class TerminalHost:
    def __init__(self, terminal: Terminal):
        self.terminal = terminal
        with suppress(ImportError):  # Windows has none, and its console edits lines itself.
            import readline  # noqa: F401

    def ask(self, one: Question, number: int, total: int, time_left: timedelta | None) -> None:
        if number == 1:
            commands = "skip or quit" if time_left else "hint, skip or quit"
            self.say("Answer exactly, or to at least three figures and the nearest unit.")
            self.say(f"You can also type {commands}.")
        title = f"Question {number} of {total}"
        if time_left:
            title += " ({}:{:02} left)".format(
                *divmod(max(round(time_left.total_seconds()), 0), 60)
            )
        self.terminal.show("", Heading(title), *question(one.problem))

    def listen(self) -> str | None:
        try:
            # At a keyboard an empty line is a slip of the finger. In a pipe it is a blank answer.
            while not (line := self._read_line().strip()) and sys.stdin.isatty():
                pass
        except EOFError:
            self.terminal.show("")
            return None
        return line

    def hint(self, one: Question, number: int) -> None:
        remaining = hints(one.problem)[number:] or [
            "There are no more hints. Type skip to see how."
        ]
        self.terminal.show(Section("Hint", remaining[:1]))

    def lead_on(self, one: Question, step: Part) -> None:
        wanted = joined((part.label for part in one.problem.parts.values()), " and ")
        self.terminal.show(
            say("{step} is right; now find {wanted}.", step=step.label, wanted=wanted)
        )

    def ask_again(self, attempt: Attempt) -> None:
        for mark in dict.fromkeys(mark for _, mark in attempt.results):
            if mark.verdict not in DECIDED:
                note = diagnosis(mark) or ["A value is missing from the list."]
                self.terminal.show(Section(toned(mark.verdict.capitalize(), Tone.DOUBTFUL), note))
        self.say("Try again, at no cost.")

    def give_feedback(self, attempt: Attempt) -> None:
        self.terminal.show(*feedback(attempt))

    def say(self, sentence: str) -> None:
        self.terminal.show(sentence)

    def stop_saving(self, error: InputError) -> None:
        message = f"{error.message} This quiz is not saving your answers."
        Terminal(stderr=True).warn(Notice(message, error.where))

    def _read_line(self) -> str:
        if sys.stdin.isatty() and sys.stdout.isatty():
            return input(_PROMPT)
        self.terminal.console.print(_PROMPT, end="")
        if not (line := sys.stdin.readline(_LONGEST_LINE)):
            raise EOFError
        if not sys.stdin.isatty():
            self.terminal.write([[Segment(printable(line.strip()))]])
        return line


def feedback(attempt: Attempt) -> Document:
    """The verdict, the named mistake, then the working."""
    document: Document = []
    for key, mark in attempt.results:
        label = "Skipped" if mark.verdict == Verdict.BLANK else mark.verdict.capitalize()
        line = joined(
            [problems.label(key.problem, key.asked), problems.key(key.problem, key.asked)], ": "
        )
        if mark.verdict in (Verdict.WRONG, Verdict.FOLLOW_THROUGH):
            line = joined([line, shown_reading(mark)], ", not ")
        document.append(Section(toned(label, TONES.get(mark.verdict)), [line, *diagnosis(mark)]))
    return [*document, "", *working(attempt.problem)]


def exam_review(attempts: list[Attempt]) -> Document:
    document: Document = [""]
    for number, attempt in enumerate(attempts, 1):
        document.append(Heading(f"Question {number}: {'right' if attempt.is_right else 'review'}"))
        if not attempt.is_right:
            document += [*question(attempt.problem), *feedback(attempt)]
    return document


def summary(attempts: list[Attempt], replay: str) -> Document:
    right = sum(attempt.is_right for attempt in attempts)
    score = f"{right} of {counted(len(attempts), 'question')} right"
    title = f"{score} ({percent(100 * right / len(attempts))})" if attempts else "No answers given"
    document: Document = ["", Heading(title)]
    if mistakes := common_mistakes(attempts):
        document.append(mistakes_table(mistakes))
    return [*document, "To replay this quiz:", Verbatim([replay])]
