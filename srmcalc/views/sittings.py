"""An exam's side of the conversation; and a quiz or an exam from its start to its report."""

import json
from datetime import date, timedelta

from srmcalc.errors import InputError, counted
from srmcalc.kinds.registry import topic_name
from srmcalc.marking.results import Attempt
from srmcalc.maths.sentences import Text
from srmcalc.maths.writing import Json
from srmcalc.practice.conversation import QUIT, AnswerLog
from srmcalc.practice.exam import Exam, ExamQuestion
from srmcalc.practice.order import Order
from srmcalc.practice.paper import questions
from srmcalc.practice.revision import to_revise, under_their_topics
from srmcalc.practice.schedule import led_by
from srmcalc.practice.sitting import Sitting
from srmcalc.practice.store import Store
from srmcalc.views import problems
from srmcalc.views.lessons import lesson_for
from srmcalc.views.marks import grouped, marks_json, percent, verdict
from srmcalc.views.quiz import (
    Console,
    TerminalTutor,
    advice_on,
    report_not_saving,
    score_in_words,
    what_next,
)
from srmcalc.views.terminal import Terminal
from srmcalc.working.document import Document, Heading, Options, Table

_COMMANDS = {
    "skip": "Go on to the next question, and keep any answer to this one.",
    "back": "Go to the question before.",
    "go 3": "Go to question 3.",
    "flag": "Flag this question, to come back to it.",
    "list": "List the questions that are flagged or not answered.",
    "finish": "End the exam, and mark it.",
}


class TerminalInvigilator(Console):
    def begin(self, total: int, time_allowed: timedelta) -> None:
        minutes = round(time_allowed.total_seconds() / 60)
        self.terminal.show(
            f"You have {minutes} minutes for {counted(total, 'question')}.",
            "You can also type skip, back, go 3, flag, list, finish or help.",
        )

    def help(self) -> None:
        self.terminal.show(Options(_COMMANDS))

    def put(self, script: ExamQuestion, number: int, total: int, time_left: timedelta) -> None:
        problem = script.question.problem
        title = f"Question {number} of {total} ({_on_a_clock(time_left)} left)"
        document: Document = ["", Heading(f"{title}, flagged" if script.is_flagged else title)]
        document += problems.question(problem)
        document += advice_on(problem)
        if not all(part.choices for part in problem.parts):
            document.append(problems.HOW_TO_ROUND)
        if script.typed:
            document.append(
                f"You answered {script.typed}. Type another answer, or next to keep it."
            )
        self.terminal.show(*document)

    def show_overview(self, scripts: list[ExamQuestion], time_left: timedelta) -> None:
        self.terminal.show(
            "",
            Heading(f"Your paper ({_on_a_clock(time_left)} left)"),
            f"Not answered: {_numbers([not script.typed for script in scripts])}.",
            f"Flagged: {_numbers([script.is_flagged for script in scripts])}.",
            "Type a question's number to go back to it, or finish.",
        )

    def prompt_at(self, time_left: timedelta) -> str:
        return f"{_on_a_clock(time_left)} " if self.is_at_a_keyboard else ""

    def give_results(self, exam: Exam) -> None:
        for number, attempt in enumerate([] if self.is_at_a_keyboard else exam.attempts, 1):
            shown = (
                [] if attempt.is_right else [*_review(attempt), *problems.working(attempt.problem)]
            )
            title = f"Question {number}: {'right' if attempt.is_right else 'review'}"
            self.terminal.show("", Heading(title), *shown)
        self.terminal.show("", *_results(exam))

    def go_over(self, attempts: list[Attempt]) -> None:
        """At a keyboard, show each question that the student asks to review."""
        shown = None
        while self.is_at_a_keyboard:
            offer = "A question's number to review it" + (", why, learn" if shown else "")
            line = self.listen(f"{offer}, or Enter to end ", allows_empty=True)
            if not line or line.lower() in QUIT:
                return
            if line.isdecimal() and 1 <= int(line[:9]) <= len(attempts):
                shown = attempts[int(line[:9]) - 1]
                self.terminal.show("", Heading(f"Question {line}"), *_review(shown))
            elif shown and line.lower() == "why":
                self.terminal.show(*problems.working(shown.problem), *verdict(shown))
            elif shown and line.lower() == "learn":
                self.terminal.show("", *lesson_for(shown.problem))


def _review(attempt: Attempt) -> Document:
    return [*problems.question(attempt.problem), *verdict(attempt)]


def _results(exam: Exam) -> Document:
    attempts = exam.attempts
    rows: list[list[Text]] = [
        [topic_name(topic), f"{right}/{total}", percent(100 * right / total)]
        for topic, (right, total) in _by_topic(attempts).items()
    ]
    missed = _numbers([not attempt.is_right for attempt in attempts])
    return [
        Heading(score_in_words(attempts)),
        f"Time used: {_on_a_clock(exam.time_used)} of {_on_a_clock(exam.time_allowed)}.",
        Table(["topic", "right", "score"], rows),
        f"Missed: {missed}.",
    ]


def results_json(exam: Exam) -> Json:
    topics = _by_topic(exam.attempts).items()
    return {
        "seconds_used": round(exam.time_used.total_seconds()),
        "topics": [
            {"topic": name, "right": right, "total": total} for name, (right, total) in topics
        ],
    }


def _by_topic(attempts: list[Attempt]) -> dict[str, tuple[int, int]]:
    topics = grouped(attempts, lambda attempt: attempt.problem.subject.topic)
    return {name: (sum(one.is_right for one in own), len(own)) for name, own in topics.items()}


def _numbers(are_wanted: list[bool]) -> str:
    return (
        ", ".join(str(number) for number, is_wanted in enumerate(are_wanted, 1) if is_wanted)
        or "none"
    )


def _on_a_clock(time: timedelta) -> str:
    return "{}:{:02}".format(*divmod(round(time.total_seconds()), 60))


def sit(order: Order, is_revision: bool, follows_history: bool, as_json: bool) -> None:
    store = Store.of_user()
    log, history = AnswerLog(store, report_not_saving), []
    try:
        history = under_their_topics(store.history())
    except InputError as error:
        if is_revision:
            raise
        log.give_up(error)
    if follows_history and history and not (is_revision or order.is_from_files):
        order = led_by(history, order, date.today())
    total, paper = to_revise(order, history) if is_revision else questions(order)
    if order.is_from_files and not is_revision:
        markable = [question for question in paper if question.keys]
        if not markable:
            raise InputError("every problem there is marked by hand, so none can go in a quiz.")
        total, paper = len(markable), iter(markable)
    terminal, replay = Terminal(stderr=as_json), None if is_revision else order.command("quiz")
    sitting: Sitting | Exam = Sitting(TerminalTutor(terminal), log, paper, total, order.guided)
    if order.exam and total:
        sitting = Exam(TerminalInvigilator(terminal), log, list(map(ExamQuestion, paper)))
    try:
        sitting.sit()
    finally:
        terminal.show(*what_next(sitting.attempts, replay))
        if as_json:
            timing = results_json(sitting) if isinstance(sitting, Exam) else {}
            print(json.dumps(marks_json(sitting.attempts) | timing | {"replay": replay}))
