"""The columns of Moodle's report of responses, in any language."""

import html
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from srmcalc.files.nodes import Node
from srmcalc.files.tables import Row

_NUMBERED = re.compile(r"([^\W\d][^\d]*?) ?([0-9]{1,3})")
_GRADE = re.compile(r"[^\W\d][^\d/]*/ ?([0-9]+[.,][0-9]{2})")  # Such as Grade/10.00.
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)?")
_GAP = r"(?:^|; *){} [0-9]+:"
_ENGLISH = ("question", "response", "right answer")


class QuizSlot(NamedTuple):
    """One question of a quiz, as one student met it. The report may leave out the last two."""

    response: Node
    question: str
    right_answer: Node


class QuizAttempt(NamedTuple):
    slots: list[QuizSlot]
    share: float | None  # Of the points, by Moodle's own marking.


class Report(NamedTuple):
    """The places of a report's columns. Each series has one for each question, or is empty."""

    questions: list[int]
    responses: list[int]
    right_answers: list[int]
    grade: int | None
    out_of: float

    @property
    def columns(self) -> list[int]:
        grade = [] if self.grade is None else [self.grade]
        return [*self.questions, *self.responses, *self.right_answers, *grade]

    def attempt(self, cells: Sequence[str], where: str) -> QuizAttempt:
        def cell(series: list[int], number: int) -> str:
            return html.unescape(cells[series[number]]) if number < len(series) else ""

        slots = [
            QuizSlot(
                answer_in(cell(self.responses, number), where),
                cell(self.questions, number),
                answer_in(cell(self.right_answers, number), where),
            )
            for number in range(len(self.responses))
        ]
        grade = "" if self.grade is None else cells[self.grade]
        is_graded = self.out_of and _NUMBER.fullmatch(grade)
        return QuizAttempt(slots, _float(grade) / self.out_of if is_graded else None)


def numbered_series(header: Sequence[str]) -> dict[str, list[int]]:
    """In a Moodle report, the places of headings such as `Antwort 1`, by their words."""
    numbered: dict[str, dict[int, int]] = defaultdict(dict)
    for place, heading in enumerate(header):
        if found := _NUMBERED.fullmatch(" ".join(heading.casefold().split())):
            numbered[found[1]][int(found[2])] = place
    series = {
        words: [places[number] for number in sorted(places)]
        for words, places in numbered.items()
        if sorted(places) == list(range(1, len(places) + 1))
    }
    return series if "response" in series or any(map(_GRADE.fullmatch, header)) else {}


def report_in(header: Sequence[str], rows: Sequence[Row]) -> Report | None:
    """Find a report's columns, if it is one. Moodle's order is text, response, right answer."""
    if not (series := numbered_series(header)):
        return None
    columns = sorted(series.values())[:3]
    if "response" in series:
        columns = [series.get(words, []) for words in _ENGLISH]
    elif len(columns) == 1 or (len(columns) == 2 and not _starts_with_questions(columns, rows)):
        columns = [[], *columns]
    questions, responses, right_answers = [*columns, []][:3]
    for place, heading in enumerate(header):
        if grade := _GRADE.fullmatch(heading):
            return Report(questions, responses, right_answers, place, _float(grade[1]))
    return Report(questions, responses, right_answers, None, 0)


def answer_in(cell: str, where: str, word: str = r"[^\W\d]+") -> Node:
    """Read a cell, in which Moodle writes no answer as `-`, and several as `part 1: 0.75; …`."""
    if " 1:" in cell and (gap := re.compile(_GAP.format(word), re.IGNORECASE)).match(cell):
        return Node([answer_in(one.strip(), where, "(?!)") for one in gap.split(cell)[1:]], where)
    return Node("" if cell == "-" else cell, where)


def _starts_with_questions(series: list[list[int]], rows: Sequence[Row]) -> bool:
    """Whether the first of two series holds the questions, which are far longer than answers."""
    first, second = (sum(len(row.cells[n]) for row in rows for n in own) for own in series)
    return first > 2 * second + 20 * len(rows) * len(series[0])


def _float(text: str) -> float:
    return float(text.replace(",", "."))
