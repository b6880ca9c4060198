"""The practice quiz: each question is marked at once, whole or a step at a time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from msgspec import Struct, field
from msgspec.structs import replace

from srmcalc.marking.diagnosis import are_same, value_in
from srmcalc.marking.examiner import Examiner
from srmcalc.marking.results import Attempt
from srmcalc.marking.steps_on_the_way import right_step_in
from srmcalc.practice.conversation import (
    GUIDE,
    HELP,
    HINT,
    QUIT,
    SKIP,
    AnswerLog,
    Host,
    is_decided,
    marked,
)
from srmcalc.practice.question import Question
from srmcalc.problems.problem import Problem
from srmcalc.subjects.askables import Askable, Asked, Words
from srmcalc.working.rules import in_decimals, with_values
from srmcalc.working.steps import StepId

_WHY, _LEARN = ("why", "working"), ("learn", "lesson")
_ONE_STEP = "This question has only one step. Type hint for help with it."


class Tutor(Host, Protocol):
    def ask(self, problem: Problem, number: int, total: int, is_guided: bool) -> None: ...
    def ask_step(self, problem: Problem, number: int, total: int) -> None: ...
    def ask_once_more(self, problem: Problem) -> None: ...
    def hint(self, problem: Problem, number: int) -> None: ...
    def lead_on(self, problem: Problem, step: Askable) -> None: ...
    def give_verdict(self, attempt: Attempt) -> None: ...
    def show_working(self, problem: Problem) -> None: ...
    def show_lesson(self, problem: Problem) -> None: ...
    def sum_up(self, attempts: list[Attempt]) -> None: ...
    def pause(self, is_a_miss: bool, offers_a_guide: bool) -> str | None: ...


class Reply(NamedTuple):
    attempt: Attempt
    typed: str
    is_helped: bool = False


class QuitError(Exception):
    """The student has left, or the input has ended."""


class Sitting(Struct):
    host: Tutor
    log: AnswerLog
    questions: Iterable[Question]
    total: int
    is_guided: bool = False
    attempts: list[Attempt] = field(default_factory=list)

    def sit(self) -> None:
        if not self.total:
            self.host.say("Nothing that you missed is waiting. For new questions: srmcalc quiz")
            return
        try:
            for number, question in enumerate(self.questions, 1):
                is_guided = self.is_guided and _has_steps(question.problem)
                self.host.ask(question.problem, number, self.total, is_guided)
                reply = self._guided(question) if is_guided else self._whole(question)
                self.log.record(question, *reply)
                self.attempts.append(reply.attempt)
                self._review(question, reply.attempt)
        except QuitError:
            pass
        finally:
            self.host.sum_up(self.attempts)

    def _whole(self, question: Question) -> Reply:
        if not (reply := self._reply(question.examiner, may_be_guided=True)):
            return self._guided(question)
        self.host.give_verdict(reply.attempt)
        return reply

    def _guided(self, question: Question) -> Reply:
        """Ask a question in steps, each going on from the right value. The first miss counts."""
        steps, replies = steps_towards(question.problem), []
        for number, step in enumerate(steps, 1):
            self.host.ask_step(step.problem, number, len(steps))
            reply = self._reply(step, may_be_guided=False)
            assert reply
            self.host.give_verdict(reply.attempt)
            replies.append(reply)
        missed = [reply for reply in replies if not reply.attempt.is_right]
        attempt, typed, _ = missed[0] if missed else replies[-1]
        # What was typed for a step is no answer to the question itself.
        return Reply(
            attempt, typed if attempt.problem.asked == question.problem.asked else "", True
        )

    def _reply(self, examiner: Examiner, may_be_guided: bool) -> Reply | None:
        """Listen until the student answers or skips. None if they ask to be guided."""
        hints = 0
        while (line := self.host.listen()) is not None and line.lower() not in QUIT:
            if line.lower() in SKIP:
                return Reply(marked(examiner, ""), "")
            if line.lower() in GUIDE and may_be_guided:
                if _has_steps(examiner.problem):
                    return None
                self.host.say(_ONE_STEP)
                continue
            if line.lower() in HINT:
                self.host.hint(examiner.problem, hints)
                hints += 1
                continue
            if line.lower() in HELP:
                self.host.help()
                continue
            if line.lower() in _LEARN:
                self.host.show_lesson(examiner.problem)
                self.host.ask_once_more(examiner.problem)
                continue
            attempt = marked(examiner, line)
            if not attempt.is_right and (step := right_step_in(line, examiner)):
                self.host.lead_on(examiner.problem, step)
            elif is_decided(attempt):
                return Reply(attempt, line, hints > 0)
            else:
                self.host.ask_again(attempt)
        raise QuitError

    def _review(self, question: Question, attempt: Attempt) -> None:
        """Show the working. At a keyboard, wait until the student asks for it or moves on."""
        if not self.host.is_at_a_keyboard:
            self.host.show_working(question.problem)
            return
        offers_a_guide = not (attempt.is_right or self.is_guided) and _has_steps(question.problem)
        while (line := self.host.pause(not attempt.is_right, offers_a_guide)) != "":
            if line is None or line.lower() in QUIT:
                raise QuitError
            if line.lower() in _WHY:
                self.host.show_working(question.problem)
                self.host.give_verdict(attempt)
            elif line.lower() in _LEARN:
                self.host.show_lesson(question.problem)
            elif line.lower() in GUIDE and _has_steps(question.problem):
                self._guided(question)
            elif line.lower() in HELP:
                self.host.help()


def _has_steps(problem: Problem) -> bool:
    return len(steps_towards(problem)) > 1


_MOST_VALUES = 12  # A step with more is not one to do by hand.
_MOST_STEPS = 20


def steps_towards(problem: Problem) -> list[Examiner]:
    """An examiner for each step on the way, and then for each part that the problem asks."""
    steps = map(problem.asking, list(_on_the_way(problem))[-_MOST_STEPS:])
    parts = (replace(problem, parts=[part]) for part in problem.parts if part.boxes)
    return list(map(Examiner, [*steps, *parts]))


def _on_the_way(problem: Problem) -> Iterator[list[Asked]]:
    subject, working = problem.subject, problem.subject.working
    if not working.keeps_every_stage:
        return
    wanted = dict.fromkeys(one.askable for one in problem.asked)
    targets = [askable.step for askable in wanted]
    said = [list(subject.values(askable)) for askable in wanted]
    for step_id in working.leading_to(targets):
        askable = None if working[step_id].is_given else subject.askables.for_step(step_id)
        if not askable or askable.step in targets or list(subject.values(askable)) in said:
            continue
        said.append(list(subject.values(askable)))
        items = _those_that_matter(problem, step_id) or range(len(subject.values(askable)))
        asked = [Asked(askable, item) for item in items]
        if isinstance(askable.answer, Words):
            yield from ([one] for one in asked)
        elif 0 < len(asked) <= _MOST_VALUES:
            yield asked


def _those_that_matter(problem: Problem, step_id: StepId) -> list[int]:
    """The one value of a step that the answer depends on, if there is just one."""
    working = in_decimals(problem.subject.working)
    step = working[step_id]
    if not step.holds_numbers or len(step.values) > _MOST_VALUES:
        return []
    items = []
    for item, value in enumerate(step.floats.tolist()):
        nudged = working.but({step_id: with_values({item: value * 1.001 + 1e-4})})
        for askable, row in problem.asked:
            before, after = (value_in(one, askable.step, row) for one in (working, nudged))
            if None in (before, after) or not are_same(before, after):
                items.append(item)
                break
    return items if len(items) == 1 else []
