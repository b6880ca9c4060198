"""The practice page: one HTML file of questions that are already set, solved and diagnosed.

Each question is plain HTML, so that it can be read with scripts off. The script only shows, times
and remembers them.
"""

import json
from collections.abc import Sequence

from srmcalc.kinds import registry
from srmcalc.marking.keys import Key
from srmcalc.marking.wrong_options import Reason, reasons_against
from srmcalc.maths.sentences import Text, joined, plain_text
from srmcalc.maths.tutors_words import prose
from srmcalc.practice.bank import Card
from srmcalc.practice.exam import TIME_A_QUESTION
from srmcalc.views import problems
from srmcalc.views.html import ON_A_PAGE as HTML
from srmcalc.views.html import attributes, html_file
from srmcalc.working.document import renamed

_STYLES = ("blocks.css", "practice.css")
_SCRIPTS = (
    *("storage.js", "progress.js", "choosing.js", "questions.js", "exam.js", "widgets.js"),
    *("practice-screens.js", "exam-screens.js", "progress-screen.js", "app.js"),
)
_HOLDS_ANSWERS = (
    "This file holds the answers, so it is for practice, and not for a test that counts."
)


def practice_page(title: str, cards: Sequence[Card], srm: bool) -> str:
    heading = HTML.inline(prose(title))
    seconds = str(round(TIME_A_QUESTION.total_seconds()))
    about = {"data-seconds": seconds, "data-topics": json.dumps(registry.topic_names())}
    body = [
        f'<main id="bank"{attributes(about)}>',
        f'<h1>{heading}</h1>\n<p id="warning">{_HOLDS_ANSWERS}</p>',
        "<p>Open it in a browser that runs scripts for marking, exams and progress. Otherwise read "
        'on, or go to the <a href="#formula-sheet">formula sheet</a>.</p>',
        *(_question(card, number) for number, card in enumerate(cards, 1)),
        f'<section id="formula-sheet"><h2>Formula sheet</h2>{HTML.blocks(registry.formulas(srm))}',
        "</section>\n</main>",
    ]
    return html_file(prose(title), "\n".join(body), _STYLES, _SCRIPTS)


def _question(card: Card, number: int) -> str:
    problem, (key,) = card.question.problem, card.question.keys
    part, reasons = key.part, reasons_against(key)
    assert part.choices
    about = {
        "data-name": card.name,
        "data-family": card.family,
        "data-topic": problem.subject.topic,
        "data-level": str(card.question.level),
        "data-right": part.choices.right,
    }
    stem = [*problems.setting(problem), *problems.wording_of(problem, part)]
    options = (_option(key, letter, reasons.get(letter)) for letter in part.choices.options)
    hints = "".join(f"<li>{HTML.inline(hint)}</li>" for hint in problems.hints(problem))
    answer = HTML.inline(joined(["The answer is", problems.key(problem, key.box)]))
    working = HTML.blocks(problems.working(problem, keys=[key]))
    return (
        f"<article{attributes(about)}><h2>Question {number}</h2>"
        f'<div class="stem">{HTML.blocks(stem)}</div><ol class="choices">{"".join(options)}</ol>'
        f'<details class="hints"><summary>Hints</summary><ol>{hints}</ol></details>'
        f'<details class="solution"><summary>Solution</summary><p class="key">{answer}</p>'
        f'<div class="working">{working}</div></details></article>'
    )


def _option(key: Key, letter: str, reason: Reason | None) -> str:
    """An option, with what is said to one who chooses it, and the mistake that it stands for."""
    choices, notation = key.part.choices, key.problem.notation
    assert choices
    shown = HTML.blocks([choices.figures.get(letter) or choices.shown[letter]])
    about = {"data-letter": letter}
    if "<math" in shown:  # A browser leaves it out of the name that a screen reader says.
        about["data-said"] = plain_text(choices.shown[letter])
    sentence: Text = renamed(reason.sentence, notation) if reason else ""
    if reason and reason.mistake:
        about |= {
            "data-mistake": reason.mistake,
            "data-summary": registry.summary_of(reason.mistake),
        }
    why = f'<p class="why" hidden>{HTML.inline(sentence)}</p>' if sentence else ""
    return f'<li{attributes(about)}><b>({letter})</b> <div class="option">{shown}</div>{why}</li>'
