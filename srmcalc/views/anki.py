"""Flashcards as the text file that Anki imports."""

import csv
import io
from collections.abc import Mapping

from srmcalc.problems.problem import Problem
from srmcalc.views import problems
from srmcalc.views.html import FOR_A_COURSE_SYSTEM
from srmcalc.working.document import Document

_HEADERS = (
    "separator:tab",
    "html:true",
    "notetype:Basic",
    "deck:srmcalc",
    "guid column:1",
    "tags column:4",
)


def anki_text(cards: Mapping[str, Problem]) -> str:
    text = io.StringIO()
    text.writelines(f"#{header}\n" for header in _HEADERS)
    writer = csv.writer(text, delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\n")
    for name, card in cards.items():
        sides = _side(problems.question(card)), _side(_back(card))
        writer.writerow([name, *sides, f"srmcalc srmcalc::{card.subject.topic}"])
    return text.getvalue()


def _back(card: Problem) -> Document:
    """The back of a card: the answer, which is what a reviewer checks, and then the working."""
    return [problems.answer(card), *problems.working(card)]


def _side(document: Document) -> str:
    """One side of a card as HTML, aligned left since Anki's centring does not suit a working."""
    html = FOR_A_COURSE_SYSTEM.blocks(document).replace("\n", "")
    return f'<div style="text-align: left">{html}</div>'
