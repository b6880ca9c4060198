"""A quiz or an exam from start to end, which is reported even if it is cut short."""

import json
from datetime import date

from srmcalc.errors import InputError
from srmcalc.practice.conversation import AnswerLog
from srmcalc.practice.exam import Exam, ExamQuestion
from srmcalc.practice.order import Order
from srmcalc.practice.paper import questions
from srmcalc.practice.revision import to_revise, under_their_topics
from srmcalc.practice.schedule import led_by
from srmcalc.practice.sitting import Sitting
from srmcalc.practice.store import Store
from srmcalc.views.exam import TerminalInvigilator, results_json
from srmcalc.views.marks_json import marks_json
from srmcalc.views.quiz import TerminalTutor, report_not_saving, what_next
from srmcalc.views.terminal import Terminal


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
