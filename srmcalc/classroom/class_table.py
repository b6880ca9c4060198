"""A table with a row a student, as typed by a tutor or exported by a course system."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from srmcalc.caller import spelt
from srmcalc.classroom.answer_columns import AnswerColumns
from srmcalc.classroom.headings import AnswerColumn, Headings, Meaning, Role
from srmcalc.classroom.homework import variants_by_id
from srmcalc.classroom.moodle.report import Report, answer_in, report_in
from srmcalc.classroom.register import Register, stray_clue
from srmcalc.classroom.roll import CsvStyle, Roll, in_order, nearest_id
from srmcalc.classroom.saved_answers import SavedAnswers, are_saved_answers, parse_answers
from srmcalc.classroom.students import (
    identifying_columns,
    judged_by_cells,
    naming_columns,
    student_in,
    superseded,
    without_summaries,
)
from srmcalc.errors import InputError, located
from srmcalc.files.fields import Node, known_name
from srmcalc.files.tables import (
    UNWORKED,
    Row,
    Separator,
    Start,
    TableFile,
    read_table,
    row_naming_most,
)
from srmcalc.marking.marks import Typing
from srmcalc.marking.results import Student
from srmcalc.problems.problem import Problem

_DECIMAL = re.compile(r"-?[0-9]+([.,])[0-9]+")
_REFERS_TO_A_CELL = re.compile(r"=.*\b[A-Z]{1,2}\$?[0-9]")
_APOSTROPHE = re.compile(r"(^|; )'")  # It keeps 1/4 or =x as text in a spreadsheet.


class _Entry(NamedTuple):
    student: Student
    problems: Sequence[Problem]
    row: Row
    time: str
    pasted: SavedAnswers | InputError | None = None  # What a sheet's button copied, if any.


def read_class_table(
    path: Path,
    problems: Sequence[Problem],
    register: Register | None,
    student_column: str | None,
    encoding: str | None,
    sheet: str | None = None,
) -> Roll:
    headings = Headings(problems)
    table = read_table(path, partial(_start, headings, len(problems)), encoding, sheet)
    roll = Roll(notices=list(table.notices), style=_style(table))
    header = table.rows[0].cells
    pasted = _column_of_pasted_answers(table.rows[1:])
    if pasted is None and not headings.problems_named(header):
        raise InputError(
            "no row holds the problems' ids. Head the first column `student`, and start each "
            f"other heading with an id, such as {problems[0].id}.",
            str(path),
        )
    rows = [_tidied(row, len(header)) for row in without_summaries(table, roll.notices)]
    columns = ([row.cells[index] for row in rows] for index in range(len(header)))
    meanings = list(map(judged_by_cells, headings.meanings(header), columns))
    if pasted is not None:  # That one column answers everything.
        meanings = [Role.IGNORED if isinstance(one, AnswerColumn) else one for one in meanings]
        meanings[pasted] = Role.IGNORED
    has_ids = pasted is not None or any(isinstance(meaning, AnswerColumn) for meaning in meanings)
    report = None if has_ids else report_in(header, rows)
    for index in report.columns if report else ():
        meanings[index] = Role.IGNORED
    emails = [index for index, meaning in enumerate(meanings) if meaning is Role.EMAIL]
    naming = naming_columns(meanings, _chosen_column(student_column, header, meanings))
    identifying = identifying_columns(meanings, naming, rows)
    for index in (index for group in naming for index in group):
        meanings[index] = Role.OTHER_IDENTITY
    if not report and pasted is None:
        _settle_columns(
            table, meanings, variants_by_id(problems, register.versions if register else ()), roll
        )

    students = [student_in(row.cells, header, naming, identifying) for row in rows]
    entries = [
        _Entry(student, problems, row, time)
        for student, row, time in zip(students, rows, _times(rows, meanings), strict=True)
    ]
    if pasted is not None:
        entries = [_with_what_was_pasted(entry, pasted) for entry in entries]
    if register:
        entries = list(_on_the_register(entries, register, table, roll))
    _enter_the_latest(entries, meanings, report, table, roll)
    for index in [] if register else emails:
        _check_emails(header[index], table, roll)
    return roll


def _start(headings: Headings, problems: int, rows: list[Row]) -> Start:
    """The row that names most problems; or the one above any answers that were pasted."""
    for place, row in enumerate(rows):
        if place and (pasted := next(filter(are_saved_answers, row.cells), None)):
            full = (n for n in range(place) if sum(map(bool, rows[n].cells)) >= len(row.cells))
            is_whole = pasted.endswith("]}")  # The wrong separator would cut it, or run it on.
            return Start((problems + 1, is_whole), next(full, 0))
    return row_naming_most(headings.problems_named, problems)(rows)


def _column_of_pasted_answers(rows: list[Row]) -> int | None:
    places = (n for row in rows for n, cell in enumerate(row.cells) if are_saved_answers(cell))
    return next(places, None)


def _with_what_was_pasted(entry: _Entry, column: int) -> _Entry:
    if not (cell := entry.row.cells[column]):
        return entry
    try:
        pasted = parse_answers(cell)
    except InputError as error:
        return entry._replace(pasted=error)
    student = entry.student if entry.student.name else replace(entry.student, name=pasted.student)
    return entry._replace(student=student, pasted=pasted)


def _check_emails(heading: str, table: TableFile, roll: Roll) -> None:
    """Warn of an email that two students share, as an upload of marks would merge them."""
    students = filter(None, (submission.student for submission in roll.submissions.values()))
    uses = Counter(dict(student.identity)[heading].casefold() for student in students)
    for email in (email for email, count in uses.items() if count > 1 and "@" in email):
        message = f"{email} has rows under different names or times, and each is marked."
        roll.warn(f"{message} Keep the one that counts.", str(table.path))


def _chosen_column(name: str | None, header: list[str], meanings: list[Meaning]) -> int | None:
    if name is not None:
        return header.index(known_name(name, header, "column", spelt("student")))
    if not header[0] and len(header) > 1:
        # An unheaded first column holds row numbers, unless nothing else could name a student.
        has_other = naming_columns(meanings[1:], None)
        meanings[0] = Role.IGNORED if has_other else None
    return None


def _on_the_register(
    entries: list[_Entry], register: Register, table: TableFile, roll: Roll
) -> Iterator[_Entry]:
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
        yield entry._replace(student=version.student, problems=version.problems, time=time)


def _enter_the_latest(
    entries: list[_Entry],
    meanings: list[Meaning],
    report: Report | None,
    table: TableFile,
    roll: Roll,
) -> None:
    replaced = superseded([one.student for one in entries], [one.time for one in entries])
    typing = Typing(table.separator is Separator.SEMICOLON, through_a_spreadsheet=True)
    for index, (student, problems, row, _, pasted) in enumerate(entries):
        where = table.where(row.line)
        if index in replaced:
            line = entries[replaced[index]].row.line
            roll.warn(f"left out, as {student.name}'s latest answers are on line {line}.", where)
        elif isinstance(pasted, InputError):
            roll.warn(pasted.message, where)
            roll.enter(student, dict.fromkeys(problems, Node("", where, pasted)), where)
        elif pasted:
            roll.enter(student, pasted.answers_to(problems, where, roll), where)
        elif report:
            attempt = report.attempt(row.cells, where)
            roll.enter(student, in_order(problems, {}), where, typing, attempt)
        else:
            answers = _answers(row.cells, meanings, where, roll, row.line in table.unworked)
            roll.enter(student, in_order(problems, answers), where, typing)


def _style(table: TableFile) -> CsvStyle:
    """A table's separator, and the commoner decimal mark in its cells."""
    # Where neither is commoner, a semicolon implies a comma.
    separator = (table.separator and table.separator.value.strip(" ")) or ","
    decimals = (_DECIMAL.fullmatch(cell) for row in table.rows for cell in row.cells)
    marks = Counter(decimal[1] for decimal in decimals if decimal)
    usual, other = (",", ".") if separator == ";" else (".", ",")
    return CsvStyle(separator, other if marks[other] > marks[usual] else usual)


def _tidied(row: Row, width: int) -> Row:
    cells = [_APOSTROPHE.sub(r"\1", cell) if "'" in cell else cell for cell in row.cells]
    return Row(row.line, cells).padded_to(width)


def _times(rows: list[Row], meanings: list[Meaning]) -> list[str]:
    for role in (Role.FINISHED, Role.STARTED):
        if role in meanings:
            column = meanings.index(role)
            return [row.cells[column] for row in rows]
    return [""] * len(rows)


def _settle_columns(
    table: TableFile, meanings: list[Meaning], versions: dict[str, list[Problem]], roll: Roll
) -> None:
    """Give each column of answers its label, and warn of those that are missing or not used."""
    line, header = table.rows[0]
    where, problems = table.where(line), [own[0] for own in versions.values()]
    headings: dict[str, dict[int, str]] = {name: {} for name in versions}
    for place, meaning in enumerate(meanings):
        if isinstance(meaning, AnswerColumn):
            headings[meaning.problem.id][place] = meaning.label
        elif meaning is None:
            label, nearest = (
                header[place] or f"number {place + 1}",
                nearest_id(header[place], problems),
            )
            roll.warn(f"the column {label} matches no problem. {nearest}", where)
    for name, own in headings.items():
        with located(where):
            columns = AnswerColumns(own, versions[name])
        for place in own:
            if place in columns.labels:
                meanings[place] = AnswerColumn(columns.problem, columns.labels[place])
            else:
                meanings[place] = Role.IGNORED
                roll.warn(f"the column {header[place]} names no box, so it is not marked.", where)
        for message in columns.warnings:
            roll.warn(message, where)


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
