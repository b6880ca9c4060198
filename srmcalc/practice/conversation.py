"""What a quiz and an exam both need: someone to do the talking, and a log of the answers."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from srmcalc.errors import InputError
from srmcalc.files.nodes import Node
from srmcalc.marking.examiner import Examiner
from srmcalc.marking.marks import DECIDED
from srmcalc.marking.results import Attempt, mark_answer
from srmcalc.practice.question import Question, substance_of
from srmcalc.practice.store import SavedAnswer, Store

Clock = Callable[[], datetime]

QUIT = ("quit", "exit", "q")
SKIP = ("skip", "")
HINT, GUIDE = ("hint", "?"), ("guide", "guided", "steps")
HELP = ("help", "commands")


def now() -> datetime:
    return datetime.now(UTC)


class Host(Protocol):
    @property
    def is_at_a_keyboard(self) -> bool: ...

    def listen(self, prompt: str = "", allows_empty: bool = False) -> str | None:
        """The next line, or None at the end of input."""

    def ask_again(self, attempt: Attempt) -> None: ...
    def say(self, sentence: str) -> None: ...
    def help(self) -> None: ...


def marked(examiner: Examiner, line: str) -> Attempt:
    return replace(mark_answer(examiner, Node(line, "")), has_a_tutor=False)


def is_decided(attempt: Attempt) -> bool:
    return all(mark.verdict in DECIDED for _, mark in attempt.results)


class AnswerLog(Struct):
    """Saves each answer. If the store fails, that is reported once and the quiz goes on."""

    store: Store | None
    report: Callable[[InputError], None]
    clock: Clock = now

    def record(
        self,
        question: Question,
        attempt: Attempt,
        typed: str,
        hinted: bool = False,
        in_place_of: int | None = None,
    ) -> int | None:
        if not self.store:
            return None
        problem = question.problem
        entry = SavedAnswer(
            time=self.clock(),
            topic=problem.subject.topic,
            level=question.level,
            is_right=attempt.is_right,
            hinted=hinted,
            mistakes=tuple(attempt.mistakes),
            tested=tuple(
                sorted(
                    {mistaken.mistake for key in question.keys for mistaken in key.mistaken_values}
                )
            ),
            is_skipped=not is_decided(attempt),
            question=json.dumps(problem.tutors_copy),
            typed=typed,
            template=question.template,
            sums="" if question.template else substance_of(problem.tutors_copy),
            cards=tuple(problem.cards),
        )
        try:
            return self.store.record(entry, in_place_of)
        except InputError as error:
            self.give_up(error)
            return None

    def give_up(self, error: InputError) -> None:
        self.store = None
        self.report(error)
