"""The quiz loop. It is handed its clock, its store and whoever does the talking."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Protocol

from srmcalc.errors import InputError
from srmcalc.files.nodes import Node
from srmcalc.kinds.subject import Part
from srmcalc.marking.marks import DECIDED
from srmcalc.marking.results import Attempt, mark_answer
from srmcalc.marking.steps_on_the_way import right_step_in
from srmcalc.practice.paper import Question
from srmcalc.practice.store import Entry, Store

TIME_A_QUESTION = timedelta(minutes=6)
_QUIT = ("quit", "exit", "q")


class Host(Protocol):
    def ask(
        self, question: Question, number: int, total: int, time_left: timedelta | None
    ) -> None: ...
    def listen(self) -> str | None:
        """The next line, or None at the end of input."""

    def hint(self, question: Question, number: int) -> None: ...
    def lead_on(self, question: Question, step: Part) -> None: ...
    def ask_again(self, attempt: Attempt) -> None: ...
    def give_feedback(self, attempt: Attempt) -> None: ...
    def say(self, sentence: str) -> None: ...
    def stop_saving(self, error: InputError) -> None: ...


@dataclass
class Sitting:
    host: Host
    store: Store | None
    exam_time: timedelta | None = None
    clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    attempts: list[Attempt] = field(default_factory=list)

    def sit(self, questions: Iterable[Question], total: int) -> None:
        """In an exam, questions that are never reached count as blank."""
        deadline = self.clock() + self.exam_time if self.exam_time else None
        finished = False
        for number, question in enumerate(questions, 1):
            if not finished:
                self.host.ask(
                    question, number, total, deadline - self.clock() if deadline else None
                )
            attempt = None if finished else self._attempt(question, deadline)
            finished = attempt is None
            if finished and not deadline:
                return
            self.attempts.append(attempt or _marked(question, ""))
            if attempt and not deadline:
                self.host.give_feedback(attempt)

    def _attempt(self, question: Question, deadline: datetime | None) -> Attempt | None:
        hints = 0
        while (line := self.host.listen()) is not None and line.lower() not in _QUIT:
            if deadline and self.clock() > deadline:
                self.host.say("Time is up. That answer came too late to count.")
                break
            if line.lower() in ("skip", ""):
                return _marked(question, "")
            if line.lower() in ("hint", "?"):
                if deadline:
                    self.host.say("An exam has no hints.")
                else:
                    self.host.hint(question, hints)
                    hints += 1
                continue
            attempt = _marked(question, line)
            may_be_a_step = not attempt.is_right and not deadline
            if may_be_a_step and (step := right_step_in(line, question.examiner)):
                self.host.lead_on(question, step)
            elif any(mark.verdict not in DECIDED for _, mark in attempt.results):
                self.host.ask_again(attempt)
            else:
                self._save(question, attempt, hinted=hints > 0)
                return attempt
        return None

    def _save(self, question: Question, attempt: Attempt, hinted: bool) -> None:
        tested = sorted({slip.mistake for key in question.keys for slip in key.slips})
        outcome = attempt.is_right, hinted, tuple(attempt.mistakes), tuple(tested)
        entry = Entry(self.clock(), question.problem.subject.topic, question.level, *outcome)
        try:
            if self.store:
                self.store.record(entry)
        except InputError as error:
            self.store = None
            self.host.stop_saving(error)


def _marked(question: Question, line: str) -> Attempt:
    return mark_answer(question.examiner, Node(line, ""))
