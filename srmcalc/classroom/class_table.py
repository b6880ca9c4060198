"""A table with a row a student, as typed by a tutor or exported by a course system."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from srmcalc.answers.scopes import Scope, leading_mark, scope_headed, scopes_in_turn
from srmcalc.answers.vocabulary import vocabulary_of
from srmcalc.caller import spelt
from srmcalc.classroom.class_rows import (
    ClassRow,
    enter_the_latest,
    on_the_register,
    with_lost_ids_apart,
    with_what_was_pasted,
)
from srmcalc.classroom.headings import AnswerColumn, Headings, Meaning, Role, is_from_canvas
from srmcalc.classroom.homework import variants_by_id
from srmcalc.classroom.moodle.report import report_in
from srmcalc.classroom.quiz_exports import with_a_column_for_each_problem
from srmcalc.classroom.register import Register
from srmcalc.classroom.roll import Roll, nearest_id, style_of
from srmcalc.classroom.saved_answers import Paper, are_saved_answers
from srmcalc.classroom.students import (
    identifying_columns,
    judged_by_cells,
    naming_columns,
    student_in,
    without_summaries,
)
from srmcalc.errors import InputError, located
from srmcalc.files.fields import known_name
from srmcalc.files.tables import HeaderGuess, Row, TableFile, read_table, row_naming_most
from srmcalc.problems.problem import Problem
from srmcalc.problems.sets import ProblemSet

_CANVAS_COMMA = re.compile(r"(?<!\\),")  # It parts the blanks. A student's own comma is escaped.
_APOSTROPHE = re.compile(r"(^|; )'")  # It keeps 1/4 or =x as text in a spreadsheet.


def read_class_table(
    path: Path,
    found: ProblemSet,
    register: Register | None,
    student_column: str | None,
    encoding: str | None,
    sheet: str | None = None,
) -> Roll:
    problems, headings = found.problems, Headings(found.problems)
    table = read_table(path, partial(_start, headings, len(problems)), encoding, sheet)
    table, by_order = with_a_column_for_each_problem(table, problems, headings.names_a_problem)
    roll = Roll(notices=list(table.notices), style=style_of(table), by_order=by_order)
    header = table.rows[0].cells
    pasted = _columns_with_pasted_answers(table.rows[1:])
    if not pasted and not headings.problems_named(header):
        raise InputError(
            "no row holds the problems' ids. Head the first column `student`, and start each "
            f"other heading with an id, such as {problems[0].id}.",
            str(path),
        )
    rows = [_tidied(row, header) for row in without_summaries(table, roll.notices)]
    columns = ([row.cells[index] for row in rows] for index in range(len(header)))
    meanings = list(map(judged_by_cells, headings.meanings(header), columns))
    has_ids = any(isinstance(meaning, AnswerColumn) for meaning in meanings)
    report = None if has_ids else report_in(header, rows)
    for_pasting = [
        n for n in pasted if n < len(header) and not isinstance(meanings[n], AnswerColumn)
    ]
    if report and set(report.responses) <= set(pasted):  # The quiz only collects pasted answers.
        report, for_pasting = None, pasted
    for index in (*(report.columns if report else ()), *for_pasting):
        meanings[index] = Role.IGNORED
    emails = [index for index, meaning in enumerate(meanings) if meaning is Role.EMAIL]
    naming = naming_columns(meanings, _chosen_column(student_column, header, meanings))
    identifying = identifying_columns(meanings, naming, rows)
    for index in (index for group in naming for index in group):
        meanings[index] = Role.OTHER_IDENTITY
    if not report and (has_ids or not pasted):
        _settle_columns(
            table, meanings, variants_by_id(problems, register.versions if register else ()), roll
        )
    students = [student_in(row.cells, header, naming, identifying) for row in rows]
    entries = [
        with_what_was_pasted(
            ClassRow(student, Paper(found.title, problems), row, time), for_pasting
        )
        for student, row, time in zip(students, rows, _times(rows, meanings), strict=True)
    ]
    entries = with_lost_ids_apart(entries, table, roll)
    if register:
        entries = list(on_the_register(entries, register, table, roll))
    enter_the_latest(entries, meanings, report, table, roll)
    for index in [] if register else emails:
        _check_emails(header[index], table, roll)
    return roll


def _start(headings: Headings, problems: int, rows: list[Row]) -> HeaderGuess:
    """Find the header: the row that names most problems, or the one above pasted answers."""
    for place, row in enumerate(rows):
        if place and (pasted := next(filter(are_saved_answers, row.cells), None)):
            full = (n for n in range(place) if sum(map(bool, rows[n].cells)) >= len(row.cells))
            is_whole = pasted.endswith("]}")  # The wrong separator would cut it, or run it on.
            return HeaderGuess(next(full, 0), evidence=(problems + 1, is_whole))
    return row_naming_most(headings.problems_named, problems)(rows)


def _columns_with_pasted_answers(rows: list[Row]) -> list[int]:
    return sorted(
        {n for row in rows for n, cell in enumerate(row.cells) if are_saved_answers(cell)}
    )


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


def _tidied(row: Row, header: list[str]) -> Row:
    cells = [_APOSTROPHE.sub(r"\1", cell) if "'" in cell else cell for cell in row.cells]
    if is_from_canvas(header):
        cells = list(map(_out_of_canvas, cells))
    return Row(row.line, cells).padded_to(len(header))


def _out_of_canvas(cell: str) -> str:
    """A cell with Canvas's escapes undone, and a space after each comma that parts two blanks."""
    if "\\," not in cell:
        return cell.removesuffix(",")
    return ", ".join(_CANVAS_COMMA.split(cell)).replace("\\,", ",").removesuffix(", ")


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
            label = header[place] or f"number {place + 1}"
            nearest = nearest_id(header[place], problems)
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
        if columns.are_taken_in_order:
            roll.by_order.add(name)
        for message in columns.warnings:
            roll.warn(message, where)


class AnswerColumns:
    """One problem's columns, by their places in the table, each with the words after its id."""

    def __init__(self, headings: dict[int, str], versions: Sequence[Problem]):
        self.versions, self.problem = versions, versions[0]
        self.warnings: list[str] = []
        self.are_taken_in_order = False
        headings = self._with_marks_that_count_boxes(headings)
        # A label for each column that holds answers. Others, such as `q1 working`, have none.
        self.labels = {place: text for place, text in headings.items() if self._is_exact(text)}
        worded = defaultdict(list)
        for place in (place for place in headings if place not in self.labels):
            scope = scope_headed(headings[place], self.problem)
            worded[scope.label if scope else ""].append(place)
        for label in sorted(worded, reverse=True):  # A part's own columns come before the whole's.
            self._take_in_turn(worded[label], self._scope(label), label)
        self._check_cover()

    def _scope(self, label: str) -> Scope:
        return scope_headed(label, self.problem) or Scope([], [])

    def _is_exact(self, heading: str) -> bool:
        """Whether a heading is a label and nothing more, in any student's version."""
        marked = leading_mark(heading, max(len(self.problem.parts), len(self.problem.boxes)))
        words = marked[1] if marked else heading
        return any(
            scope_headed(heading, one)
            and (not words or vocabulary_of(one).boxes_named(words, one.boxes))
            for one in self.versions
        )

    def _with_marks_that_count_boxes(self, headings: dict[int, str]) -> dict[int, str]:
        """Take headings (a), (b), (c) as boxes, if there are more letters than parts."""
        boxes = self.problem.boxes
        marks = {place: leading_mark(text, len(boxes)) for place, text in headings.items()}
        places = {place: mark[0] for place, mark in marks.items() if mark}
        if max(places.values(), default=0) < len(self.problem.parts):
            return headings
        return headings | {place: boxes[number].label for place, number in places.items()}

    def _take_in_turn(self, places: list[int], scope: Scope, label: str) -> None:
        """Give a scope's boxes, or its parts, in order to columns whose wording names no box."""
        if not self._covered.keys().isdisjoint(scope.contents):
            return
        scopes = scopes_in_turn(len(places), scope, self.problem) if len(places) > 1 else []
        labels = [one.label for one in scopes] or [label] * len(places)
        self.labels |= zip(places, labels, strict=True)
        if scopes:
            self.are_taken_in_order = True
            name = f"{self.problem.id} {label}".strip()
            message = f"the headings of the columns for {name} name no box. They are taken as"
            self.warnings.append(f"{message} {', '.join(labels)}, in that order.")

    @property
    def _covered(self) -> Counter[object]:
        """How many columns answer each box, and each part that is marked by hand."""
        return Counter(one for label in self.labels.values() for one in self._scope(label).contents)

    def _check_cover(self) -> None:
        problem, covered = self.problem, self._covered
        if max(covered.values(), default=0) > 1:
            example = f"{problem.id} {problem.boxes[0].label if problem.boxes else '(a)'}"
            advice = f"Remove one, or head each with its own label, as in {example}."
            raise InputError(f"two columns answer {problem.id}. {advice}")
        lacking = [""] if not self.labels else []
        for part in problem.parts if self.labels else ():
            if covered.keys().isdisjoint(Scope.of(part).contents):
                lacking.append(part.mark)
            else:
                lacking += [box.label for box in part.boxes if box not in covered]
        for label in lacking:
            heading = f"{problem.id} {label}".strip()
            self.warnings.append(f"no column is headed {heading}, so it is blank for everyone.")
