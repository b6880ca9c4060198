"""The practice page: one HTML file, in which everything is already set, solved and drawn.

The lessons, the formula sheet and a sample of the questions are plain HTML, to be read with scripts
off. Every question, and the explorers, are also packed as compressed JSON, which takes a seventh of
the room. The script only shows, times and remembers them.
"""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from srmcalc.course import pruning, rounds, slope
from srmcalc.course.lessons import Chapter, Lesson, chapters_on, formula_sheet, lesson_on
from srmcalc.kinds import registry
from srmcalc.marking.keys import Key
from srmcalc.marking.wrong_options import Reason, reasons_against
from srmcalc.maths.sentences import Text, joined, plain_text
from srmcalc.maths.tutors_words import prose
from srmcalc.maths.writing import Json
from srmcalc.practice.bank import Card
from srmcalc.practice.exam import TIME_A_QUESTION
from srmcalc.sharing import SharedJobs
from srmcalc.views import problems
from srmcalc.views.explorers import explorer_data
from srmcalc.views.html import ON_A_PAGE as HTML
from srmcalc.views.html import attributes, html_file
from srmcalc.views.lessons import lesson_body
from srmcalc.working.document import renamed

_STYLES = ("blocks.css", "practice.css", "course.css")
_SCRIPTS = (
    *("storage.js", "questions.js", "exam.js", "progress.js", "progress-file.js", "choosing.js"),
    *("widgets.js", "taps.js", "home-screen.js", "reading-screens.js", "explorer-screens.js"),
    *("practice-screens.js", "exam-screens.js", "progress-screen.js", "exam-clock.js", "app.js"),
)
_EXPLORERS = {"slope": slope.explorer, "rounds": rounds.explorer, "pruning": pruning.explorer}
_ROOM_FOR_THE_SAMPLE = 600_000  # Characters. A browser reads them all before the page is ready.
_HOLDS_ANSWERS = (
    "This file holds the answers, so it is for practice, and not for a test that counts."
)
_WITHOUT_SCRIPTS = (
    "This viewer is not running the page's scripts, so it cannot mark answers, time an exam or "
    "keep your progress. Phones do this when they preview a file. Open the page from a link in an "
    "up-to-date browser, or open the file on a computer. Here you can still read the lessons, "
    '<a href="#sample">try some questions</a> and see the <a href="#formula-sheet">formulas</a>.'
)


class Page(NamedTuple):
    text: str
    questions: int


def practice_page(title: str, cards: Iterable[Card], srm: bool) -> Page:
    """Write the page. A second process begins on the markup while questions are still being set."""
    topics = []
    with SharedJobs() as jobs:
        for number, card in enumerate(cards):
            topics.append(card.question.problem.subject.topic)
            jobs.add(number, partial(_question, card))
            for name in lesson_on(topics[-1]).explorers:
                jobs.add(name, partial(_explorer, name))
        chapters = chapters_on(topics)
        lessons = [lesson for chapter in chapters for lesson in chapter.lessons]
        for name in (name for lesson in lessons for name in lesson.explorers):  # And an overview's.
            jobs.add(name, partial(_explorer, name))
        written_lessons = list(map(_lesson, lessons))
        done = jobs.finish()
    questions = [done[number] for number in range(len(topics))]
    content = {
        "seconds": round(TIME_A_QUESTION.total_seconds()),
        "topics": registry.topic_names(),
        "chapters": list(map(_chapter, chapters)),
        "questions": questions,
        "explorers": {name: done[name] for name in _EXPLORERS if name in done},
    }
    body = [
        f'<main id="plain"><h1>{HTML.inline(prose(title))}</h1>',
        f'<p class="notice">{_WITHOUT_SCRIPTS}</p>\n<p id="warning">{_HOLDS_ANSWERS}</p>',
        "<h2>Lessons</h2>",
        *written_lessons,
        '<h2 id="sample">Questions</h2>',
        *_sample(questions),
        f'<h2>Formula sheet</h2><div id="formula-sheet">{HTML.blocks(formula_sheet(srm))}</div>',
        f'</main>\n<script id="content" type="text/plain">{_packed(content)}</script>',
    ]
    return Page(html_file(prose(title), "\n".join(body), _STYLES, _SCRIPTS), len(questions))


def _explorer(name: str) -> Json:
    return explorer_data(_EXPLORERS[name]())


def _packed(content: Json) -> str:
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    return b64encode(zlib.compress(text.encode(errors="replace"))).decode()


def _chapter(chapter: Chapter) -> Json:
    lessons = [
        {"topic": one.topic, "summary": one.summary, "explorers": one.explorers}
        for one in chapter.lessons
    ]
    return {"title": chapter.title, "isInTheReading": chapter.is_in_srm_reading, "lessons": lessons}


def _lesson(lesson: Lesson) -> str:
    return (
        f"<details><summary>{HTML.inline(lesson.title)}</summary>"
        f'<div class="lesson" id="lesson-{lesson.topic}">{HTML.blocks(lesson_body(lesson))}</div>'
        "</details>"
    )


def _sample(questions: Sequence[Json]) -> Iterator[str]:
    """The questions, with only one version of each calculation, for as long as there is room."""
    families: set[str] = set()
    room, number = _ROOM_FOR_THE_SAMPLE, 0
    for question in questions:
        if room > 0 and not (question["hasFreshNumbers"] and question["family"] in families):
            families.add(question["family"])
            room, number = room - len(question["markup"]), number + 1
            yield f"<article><h3>Question {number}</h3>{question['markup']}</article>"


def _question(card: Card) -> Json:
    """A question as the script knows it. A saved exam keeps a copy, and so outlasts its page."""
    problem, (key,) = card.question.problem, card.question.keys
    part, reasons = key.part, reasons_against(key)
    assert part.choices
    stem = [*problems.setting(problem), *problems.wording_of(problem, part)]
    options = (_option(key, letter, reasons.get(letter)) for letter in part.choices.options)
    hints = "".join(f"<li>{HTML.inline(hint)}</li>" for hint in problems.hints(problem))
    answer = HTML.inline(joined(["The answer is", problems.key(problem, key.box)]))
    working = HTML.blocks(problems.working(problem, keys=[key]))
    return {
        "name": card.name,
        "family": card.family,
        "hasFreshNumbers": card.has_fresh_numbers,
        "topic": problem.subject.topic,
        "lesson": lesson_on(problem.subject.topic).topic,
        "level": card.question.level,
        "right": part.choices.right,
        "markup": (
            f'<div class="stem">{HTML.blocks(stem)}</div>'
            f'<ol class="choices">{"".join(options)}</ol>'
            f'<details class="hints"><summary>Hints</summary><ol>{hints}</ol></details>'
            f'<details class="solution"><summary>Solution</summary><p class="key">{answer}</p>'
            f'<div class="working">{working}</div></details>'
        ),
    }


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
