"""A timed paper. Answers can be changed until the end, and are marked only then."""

import re
from datetime import datetime, timedelta
from typing import Protocol

from msgspec import Struct, field

from srmcalc.marking.results import Attempt
from srmcalc.practice.conversation import (
    GUIDE,
    HELP,
    HINT,
    QUIT,
    SKIP,
    AnswerLog,
    Clock,
    Host,
    is_decided,
    marked,
    now,
)
from srmcalc.practice.question import Question

TIME_A_QUESTION = timedelta(minutes=6)

_GO = re.compile(r"(?:go|goto|go to)\s*([0-9]{1,4})")
_FINISH = ("finish", "end", "submit", *QUIT)


class ExamQuestion(Struct):
    question: Question
    typed: str = ""
    is_flagged: bool = False
    saved_as: int | None = None

    @property
    def attempt(self) -> Attempt:
        return marked(self.question.examiner, self.typed)


class Invigilator(Host, Protocol):
    def begin(self, total: int, time_allowed: timedelta) -> None: ...
    def put(self, script: ExamQuestion, number: int, total: int, time_left: timedelta) -> None: ...
    def show_overview(self, scripts: list[ExamQuestion], time_left: timedelta) -> None: ...
    def prompt_at(self, time_left: timedelta) -> str: ...
    def give_results(self, exam: "Exam") -> None: ...
    def go_over(self, attempts: list[Attempt]) -> None: ...


class Exam(Struct):
    host: Invigilator
    log: AnswerLog
    scripts: list[ExamQuestion]
    clock: Clock = now
    time_used: timedelta = timedelta()
    _started: datetime = field(default_factory=now)

    @property
    def time_allowed(self) -> timedelta:
        return TIME_A_QUESTION * len(self.scripts)

    @property
    def attempts(self) -> list[Attempt]:
        """The marked answer to each question. One that was never reached is blank."""
        return [script.attempt for script in self.scripts]

    def sit(self) -> None:
        """Run the exam. A place is a question's, from 0; the one after the last is the overview."""
        self._started = self.clock()
        self.host.begin(len(self.scripts), self.time_allowed)
        place: int | None = 0
        try:
            while place is not None:
                is_a_question = place < len(self.scripts)
                place = self._at_a_question(place) if is_a_question else self._at_the_end()
        finally:
            self.host.give_results(self)
        self.host.go_over(self.attempts)

    @property
    def _time_left(self) -> timedelta:
        return self.time_allowed - self.time_used

    def _listen(self) -> str | None:
        line = self.host.listen(self.host.prompt_at(self._time_left))
        self.time_used = min(self.clock() - self._started, self.time_allowed)
        if line is not None and not self._time_left:
            self.host.say("Time is up. That came too late to count.")
            return None
        return None if line is None or line.lower() in _FINISH else line

    def _at_a_question(self, place: int) -> int | None:
        script = self.scripts[place]
        self.host.put(script, place + 1, len(self.scripts), self._time_left)
        while (line := self._listen()) is not None:
            if (destination := self._destination(line, place)) is not None:
                return destination
            if line.lower() in ("flag", "unflag"):
                script.is_flagged = not script.is_flagged
                self.host.say("Flagged." if script.is_flagged else "The flag is cleared.")
            elif line.lower() in (*HINT, *GUIDE):
                self.host.say("An exam has no hints.")
            elif line.lower() in HELP:
                self.host.help()
            elif line.lower() in (*SKIP, "next"):
                return self._answer(place, script.typed)
            elif is_decided(attempt := marked(script.question.examiner, line)):
                return self._answer(place, line)
            else:
                self.host.ask_again(attempt)
        return None

    def _answer(self, place: int, typed: str) -> int:
        """Save an answer at once, and return the place of the next question that has none."""
        script = self.scripts[place]
        script.typed = typed
        script.saved_as = self.log.record(
            script.question, script.attempt, typed, in_place_of=script.saved_as
        )
        later = (n for n in range(place + 1, len(self.scripts)) if not self.scripts[n].typed)
        return next(later, len(self.scripts))

    def _at_the_end(self) -> int | None:
        if not self.host.is_at_a_keyboard:
            return None
        self.host.show_overview(self.scripts, self._time_left)
        while (line := self._listen()) is not None:
            command = f"go {line}" if line.isdecimal() else line
            if (destination := self._destination(command, len(self.scripts))) is not None:
                return destination
            self.host.say("Type a question's number to go back to it, or finish.")
        return None

    def _destination(self, line: str, place: int) -> int | None:
        if line.lower() in ("back", "previous"):
            return max(place - 1, 0)
        if line.lower() in ("list", "review") and self.host.is_at_a_keyboard:
            return len(self.scripts)
        wanted = _GO.fullmatch(line.lower())
        return int(wanted[1]) - 1 if wanted and 1 <= int(wanted[1]) <= len(self.scripts) else None
