"""Quiz results from Brightspace and Blackboard, laid out again with a column for each problem.

Brightspace has a row for each answer. Blackboard has each question's text beside its answer.
"""

import html
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from srmcalc.errors import InputError, Notice, counted
from srmcalc.files.tables import Row, TableFile
from srmcalc.problems.problem import Problem

_OF_ONE_ANSWER = re.compile(
    r"section #|q (#|type|title|text)|bonus\?|difficulty|answer( match)?|score|out of"
    r"|(question( id)?|answer|possible points|(auto|manual) score) [0-9]+"
)
_TAG = re.compile(r"</?(?:p|div|span|br|b|i|em|strong)\b[^<>]*>", re.IGNORECASE)
_UNANSWERED = "<Unanswered>"


class _Answer(NamedTuple):
    row: Row
    number: str  # The question's place in the quiz, as this student met it.
    question: tuple[str, ...]  # Its title, if it has one, and its text.
    typed: str


def is_a_quiz_export(header: Sequence[str]) -> bool:
    headings = set(map(str.casefold, header))
    return headings >= {"q #", "answer"} or headings >= {"question 1", "answer 1"}


def with_a_column_for_each_problem(
    table: TableFile, problems: Sequence[Problem], names_a_problem: Callable[[str], bool]
) -> tuple[TableFile, set[str]]:
    """The table with a row for each attempt, and the ids that only the quiz's order has matched.

    Any other kind of table is returned as it is.
    """
    header = table.rows[0]
    if not is_a_quiz_export(header.cells):
        return table, set()
    headings = list(map(str.casefold, header.cells))
    kept = [place for place, one in enumerate(headings) if not _OF_ONE_ANSWER.fullmatch(one)]
    answers = list(_answers_in(table, headings))
    heading_of, notices = _headings(answers, problems, names_a_problem, table.where(header.line))
    attempts: dict[object, tuple[Row, dict[str, list[str]]]] = {}
    for answer in answers:
        whose = [answer.row.cells[place] for place in kept]
        which = tuple(whose) if "q #" in headings else answer.row.line
        _, typed = attempts.setdefault(which, (Row(answer.row.line, whose), defaultdict(list)))
        typed[heading_of(answer)] += filter(None, [answer.typed])
    columns = list(dict.fromkeys(map(heading_of, answers)))
    rows = [
        Row(row.line, [*row.cells, *(", ".join(typed[column]) for column in columns)])
        for row, typed in attempts.values()
    ]
    top = Row(header.line, [*(header.cells[place] for place in kept), *columns])
    by_order = {problem.id for problem in problems} if notices else set()
    return replace(table, rows=[top, *rows], notices=[*table.notices, *notices]), by_order


def _answers_in(table: TableFile, headings: list[str]) -> Iterator[_Answer]:
    for row in (row.padded_to(len(headings)) for row in table.rows[1:]):
        cells = defaultdict(str, zip(headings, map(_as_text, row.cells), strict=False))
        if "q #" in headings:
            typed = _typed_in_brightspace(cells, table.where(row.line))
            yield _Answer(row, cells["q #"], (cells["q title"], cells["q text"]), typed)
        for number in (one.split()[1] for one in headings if re.fullmatch("answer [0-9]+", one)):
            if question := cells[f"question {number}"]:
                yield _Answer(row, number, (question,), cells[f"answer {number}"])


def _typed_in_brightspace(cells: dict[str, str], where: str) -> str:
    """A written answer, or an option if it was ticked. Each option has a row of its own."""
    match cells["answer match"].casefold():
        case "" | "checked":
            return cells["answer"]
        case "unchecked":
            return ""
    if cells["answer"] in ("", cells["answer match"]):
        return cells["answer match"]
    raise InputError(
        "this row has one text under Answer and another under Answer Match, and either could be "
        "the student's. Clear the column that is not.",
        where,
    )


def _headings(
    answers: list[_Answer],
    problems: Sequence[Problem],
    names_a_problem: Callable[[str], bool],
    where: str,
) -> tuple[Callable[[_Answer], str], list[Notice]]:
    """How each answer's column is headed: by its question, or else by its place in the quiz."""
    questions = dict.fromkeys(answer.question for answer in answers)
    named = {one: next(filter(names_a_problem, one), "") for one in questions}
    if any(named.values()):
        return lambda answer: named[answer.question] or " ".join(answer.question), []
    places = sorted({answer.number for answer in answers}, key=lambda one: (len(one), one))
    is_in_one_order = len({(one.number, one.question) for one in answers}) == len(places)
    if not is_in_one_order or len(places) != len(problems):
        raise InputError(
            f"the quiz's questions cannot be matched to {counted(len(problems), 'problem')} by "
            f"their order. Start each one's text with its id, such as {problems[0].id}.",
            where,
        )
    ids = {place: problem.id for place, problem in zip(places, problems, strict=True)}
    message = f"no question starts with an id, so they are taken as {', '.join(ids.values())}."
    return lambda answer: ids[answer.number], [Notice(message, where)]


def _as_text(cell: str) -> str:
    return "" if cell == _UNANSWERED else html.unescape(_TAG.sub(" ", cell)).strip()
