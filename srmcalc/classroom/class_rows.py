"""Whose each row of a class table is, what it answers, and which of a student's rows counts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from srmcalc.answers.entries import AS_TYPED, Typing
from srmcalc.classroom.hand_ins import HandIn, answers_in, paper_of
from srmcalc.classroom.headings import AnswerColumn, Meaning
from srmcalc.classroom.moodle.report import QuizAttempt, Report, answer_in
from srmcalc.classroom.register import Register, stray_clue
from srmcalc.classroom.roll import NO_ANSWER, Roll, in_order
from srmcalc.classroom.saved_answers import (
    AnotherHomework,
    Paper,
    SavedAnswers,
    are_saved_answers,
    parse_answers,
)
from srmcalc.classroom.students import has_lost_its_id, superseded
from srmcalc.errors import InputError
from srmcalc.files.nodes import Node
from srmcalc.files.tables import UNWORKED, Row, Separator, TableFile
from srmcalc.marking.results import Student
from srmcalc.problems.problem import Problem

_REFERS_TO_A_CELL = re.compile(r"=.*\b[A-Z]{1,2}\$?[0-9]")


class ClassRow(NamedTuple):
    student: Student
    paper: Paper
    row: Row
    time: str
    pasted: SavedAnswers | InputError | None = None  # What a sheet's button copied, if any.


def with_what_was_pasted(entry: ClassRow, for_pasting: list[int]) -> ClassRow:
    """The entry with any pasted answers taken out of its row, whichever column they are in."""
    cells = list(entry.row.cells)
    places = [place for place, cell in enumerate(cells) if are_saved_answers(cell)]
    if not (places := places or [place for place in for_pasting if cells[place]]):
        return entry
    text = cells[places[-1]]
    row = Row(entry.row.line, ["" if n in places else cell for n, cell in enumerate(cells)])
    try:
        pasted = parse_answers(text)
    except InputError as error:
        return entry._replace(row=row, pasted=error)
    student = entry.student if entry.student.name else replace(entry.student, name=pasted.student)
    return entry._replace(student=student, row=row, pasted=pasted)


def with_lost_ids_apart(entries: list[ClassRow], table: TableFile, roll: Roll) -> list[ClassRow]:
    """Keep apart rows whose ids a spreadsheet has rounded to one number, such as 2.02601E+11."""
    if lost := next((entry for entry in entries if has_lost_its_id(entry.student)), None):
        roll.warn(
            "a spreadsheet has rounded the ids, as in 2.02601E+11, so each such row is marked as a "
            "student of its own. Export the table again, and do not save it from a spreadsheet.",
            table.where(lost.row.line),
        )
    return [one._replace(time="") if has_lost_its_id(one.student) else one for one in entries]


def on_the_register(
    entries: list[ClassRow], register: Register, table: TableFile, roll: Roll
) -> Iterator[ClassRow]:
    """Each row under the roster's name for its student, and with that student's own problems.

    A row with a stranger's email, id or name counts only if the student has no row of their own.
    """
    found = []
    for entry in entries:
        try:
            sheets = [entry.pasted.sheet] if isinstance(entry.pasted, SavedAnswers) else []
            version = register.find(entry.student, sheets)
        except InputError as error:
            advice = "The row is not marked. Correct its name or email."
            roll.warn(f"{error.message} {advice}", table.where(entry.row.line))
        else:
            found.append((entry, version, stray_clue(entry.student, version.student)))
    with_their_own = {version.sheet for _, version, clue in found if not clue}
    for entry, version, clue in found:
        where, is_left_out = table.where(entry.row.line), clue and version.sheet in with_their_own
        if is_left_out:
            outcome = f"The row is not marked, as {version.sheet} has a row of their own."
            roll.warn(f"{clue} is not on the roster. {outcome}", where)
            continue
        if clue:
            roll.warn(f"{clue} is not on the roster. The row is marked as {version.sheet}.", where)
        time = "" if clue else entry.time  # One stranger's row does not replace another's.
        paper = paper_of(version, entry.paper.title)
        yield entry._replace(student=version.student, paper=paper, time=time)


class _Read(NamedTuple):
    """A row's answers: those under the problems' columns, in Moodle's report, and pasted."""

    entry: ClassRow
    typed: dict[Problem, Node]
    in_moodle: QuizAttempt | None
    pasted: HandIn | InputError | None

    @property
    def has_answers(self) -> bool:
        """Whether the row answers this paper. Damaged answers are taken to do so."""
        slots = self.in_moodle.slots if self.in_moodle else []
        if self.typed or any(slot.response.content for slot in slots):
            return True
        if isinstance(self.pasted, HandIn):
            return bool(self.pasted.typed)
        return bool(self.pasted) and not isinstance(self.pasted, AnotherHomework)


def enter_the_latest(
    entries: list[ClassRow],
    meanings: list[Meaning],
    report: Report | None,
    table: TableFile,
    roll: Roll,
) -> None:
    """Enter each student's latest row. One with no answers to this paper replaces no other."""
    rows = [_read(entry, meanings, report, table, roll) for entry in entries]
    with_answers = {one.entry.student.folded for one in rows if one.has_answers}
    times = [
        one.entry.time if one.has_answers or one.entry.student.folded not in with_answers else ""
        for one in rows
    ]
    replaced = superseded([entry.student for entry in entries], times)
    hand_ins: dict[int, list[HandIn]] = defaultdict(list)  # Pasted texts add up, as files do.
    for index, one in enumerate(rows):
        latest = replaced.get(index, index)
        if isinstance(one.pasted, HandIn) and isinstance(rows[latest].pasted, HandIn):
            hand_ins[latest].append(one.pasted)
        elif latest != index:
            name, line = one.entry.student.name, entries[latest].row.line
            message = f"left out, as {name}'s answers are taken from line {line}."
            roll.warn(message, table.where(one.entry.row.line))
    for index in (index for index in range(len(rows)) if index not in replaced):
        _enter(rows[index], hand_ins[index], table, roll)


def _read(
    entry: ClassRow, meanings: list[Meaning], report: Report | None, table: TableFile, roll: Roll
) -> _Read:
    (line, cells), where = entry.row, table.where(entry.row.line)
    typed = {
        problem: node
        for problem, node in _answers(cells, meanings, where, roll, line in table.unworked).items()
        if node.fault or any(one.content for one in node.mapping.values())
    }
    in_moodle = report.attempt(cells, where) if report else None
    if not isinstance(entry.pasted, SavedAnswers):
        return _Read(entry, typed, in_moodle, entry.pasted)
    try:
        return _Read(entry, typed, in_moodle, HandIn.of(entry.pasted, entry.paper, where))
    except AnotherHomework as error:
        return _Read(entry, typed, in_moodle, error)


def _enter(row: _Read, hand_ins: list[HandIn], table: TableFile, roll: Roll) -> None:
    student, paper, where = row.entry.student, row.entry.paper, table.where(row.entry.row.line)
    answers = in_order(paper.problems, row.typed)
    typing = Typing(table.separator is Separator.SEMICOLON, through_a_spreadsheet=True)
    if isinstance(row.pasted, InputError):
        roll.warn(row.pasted.message, where)
        unread = Node("", where, row.pasted)
        answers = {one: unread if node is NO_ANSWER else node for one, node in answers.items()}
    elif hand_ins:
        in_turn = sorted(hand_ins, key=lambda one: one.answers.saved)
        answers = _with_both(answers, answers_in(in_turn, paper, roll))
        typing = typing if row.typed else AS_TYPED
    in_moodle = None if row.pasted else row.in_moodle
    names_its_numbers = bool(paper.version or in_moodle or not row.typed)
    roll.enter(student, answers, where, typing, in_moodle, names_its_numbers)


def _with_both(typed: dict[Problem, Node], pasted: dict[Problem, Node]) -> dict[Problem, Node]:
    """A row's typed and pasted answers together. A problem that has both waits for the tutor."""
    answers = dict(typed)
    for problem, node in pasted.items():
        if answers[problem] is NO_ANSWER:
            answers[problem] = node
        else:
            fault = InputError("this is both typed and pasted. Keep one.", node.where)
            both = {"typed": answers[problem], "pasted": node}
            answers[problem] = Node(both, node.where, fault)
    return answers


def _answers(
    cells: list[str], meanings: list[Meaning], where: str, roll: Roll, has_formulas: bool
) -> dict[Problem, Node]:
    if len(cells) > len(meanings):
        fault = InputError(
            f"this row has {len(cells)} cells under {len(meanings)} headings, so they cannot be "
            "matched. Put double quotes round any answer that holds the separator.",
            where,
        )
        roll.warn(fault.message, where)
        return {
            one.problem: Node("", where, fault) for one in meanings if isinstance(one, AnswerColumn)
        }
    answers: dict[Problem, Node] = {}
    for cell, meaning in zip(cells, meanings, strict=True):
        if isinstance(meaning, AnswerColumn):
            answer = answers.setdefault(meaning.problem, Node({}, where))
            answer.mapping[meaning.label] = answer_in(cell, where, word="part")
            if has_formulas and _REFERS_TO_A_CELL.match(cell):
                answer.mapping[meaning.label] = Node(cell, where, InputError(f"this is {UNWORKED}"))
    return answers
