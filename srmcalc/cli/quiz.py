import json
from datetime import UTC, datetime
from typing import Annotated

from typer import Option

from srmcalc.cli import options, output
from srmcalc.cli.options import Format
from srmcalc.errors import InputError


def quiz(
    seed: options.Seed = None,
    count: Annotated[int, options.COUNT] = 10,
    topics: options.Topics = None,
    level: options.Level = None,
    srm: options.Srm = False,
    choices: options.Choices = False,
    exam: Annotated[
        bool, Option("--exam", help="Options, 6 minutes a question, and marks at the end.")
    ] = False,
    sources: options.Sources = None,
    encoding: options.Encoding = None,
    form: Annotated[Format, options.FORMAT] = Format.table,
) -> None:
    """Practise on fresh questions, weakest topics first.

    \b
    Examples:
      srmcalc quiz
      srmcalc quiz --srm --exam
      srmcalc quiz --seed 7 --count 5 --topic logistic01 --choices
    """
    from srmcalc.practice.paper import Order, questions
    from srmcalc.practice.sitting import TIME_A_QUESTION, Sitting
    from srmcalc.practice.store import Store
    from srmcalc.views.marks_json import marks_json
    from srmcalc.views.quiz import TerminalHost, exam_review, summary
    from srmcalc.views.terminal import Terminal

    order = Order.of(seed, count, topics, level, srm, choices, exam, sources, encoding)
    output.warn(order.problem_set.notices)
    terminal = Terminal(stderr=form == Format.json)
    host = TerminalHost(terminal)
    store: Store | None
    try:
        store = Store.of_user()
        history = store.history()
    except InputError as error:
        store, history = None, []
        host.stop_saving(error)
    if seed is None and history and not sources:
        order = order.guided_by(history, datetime.now(UTC))
    total, paper = questions(order)
    sitting = Sitting(host, store, TIME_A_QUESTION * total if exam else None)
    try:
        sitting.sit(paper, total)
    finally:
        terminal.show(*(exam_review(sitting.attempts) if exam else []))
        terminal.show(*summary(sitting.attempts, order.command("quiz")))
        if form == Format.json:
            print(json.dumps(marks_json(sitting.attempts) | {"replay": order.command("quiz")}))
