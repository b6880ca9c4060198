"""The review table, in which a tutor marks what srmcalc could not, and overrules it."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, field

from srmcalc.classroom.homework import Version
from srmcalc.classroom.register import Register
from srmcalc.errors import InputError, located, suggestion
from srmcalc.files.dates import read_date
from srmcalc.files.fields import known_name
from srmcalc.files.tables import UNWORKED, Row, Separator, TableFile, read_table, row_naming_most
from srmcalc.marking.results import Student
from srmcalc.maths.measure import as_float
from srmcalc.maths.reader import read_number
from srmcalc.problems.problem import Problem

COLUMNS = ("student", "problem", "part", "typed", "why", "points", "comment")

_PART = re.compile(r"(?:part\s*)?\(?([a-z])[).]?", re.IGNORECASE)
_COMPARED_LENGTH = 5_000
_MOST_ROWS_ABOVE = 100_000
_VERSION_TAG = re.compile(r"\[version ([0-9a-f]{8})\]")
_KEY_IN_0_3_0 = re.compile(r"Out of [^:]*? The key is (.*)", re.DOTALL)


class ReviewRow(NamedTuple):
    where: str
    student: Student | None
    problem: str  # Empty in a row for a whole paper.
    part: str
    typed: str  # In the form that `comparable` gives.
    points: float | None
    comment: str
    version: str  # The code of the question's version, in a row that `grade` wrote.
    key_in_0_3_0: str  # What that release wrote in its place: the key, and the words after it.


class ReviewTable(Struct):
    path: Path
    file: TableFile | None = None  # None, until it has first been written.
    rows: list[ReviewRow] = field(default_factory=list)

    @property
    def header(self) -> list[str]:
        return [cell.casefold() for cell in self.file.rows[0].cells] if self.file else list(COLUMNS)


def read_review_table(
    path: Path, problems: Sequence[Problem], names: Mapping[Student, str], encoding: str | None
) -> ReviewTable:
    if not path.exists() or not path.stat().st_size:
        return ReviewTable(path)
    find_header = row_naming_most(_columns_named, len(COLUMNS))
    file = read_table(path, find_header, encoding, top_rows=_MOST_ROWS_ABOVE)
    table = ReviewTable(path, file)
    for name in COLUMNS:
        if table.header.count(name) > 1 or (name not in table.header and name != "why"):
            message = f"a review table has one column each of {', '.join(COLUMNS)}."
            raise InputError(f"{message} Check {name}.", file.where(file.rows[0].line))
    reader = _RowReader(table.header, file, problems, names)
    # A sort may have left the header anywhere.
    for row in [*filter(reader.is_more_than_a_title, file.above), *file.rows[1:]]:
        with located(file.where(row.line)):
            table.rows += filter(None, [reader.read(row)])
    return table


def version_tag(version: str) -> str:
    """The tag at the end of a row's `why` cell, which ties it to one version of its question."""
    return f"[version {version}]"


def comparable(typed: str) -> str:
    """An answer in a form to compare, without its letter case, spacing or apostrophes."""
    text = " ".join(typed.replace("'", "").casefold().split())
    text = re.sub(r"(?<!\w) | (?!\w)", "", text)[:_COMPARED_LENGTH]
    # A table is written with ? for each control character, and only a blank may come out empty.
    return "".join(one if one.isprintable() else "?" for one in text) or typed.strip()


def _columns_named(cells: list[str]) -> int:
    return len({cell.casefold() for cell in cells}.intersection(COLUMNS))


class _RowReader:
    def __init__(
        self,
        header: list[str],
        file: TableFile,
        problems: Sequence[Problem],
        names: Mapping[Student, str],
    ):
        self.header, self.file, self.names = header, file, names
        self.problems = {problem.id: problem for problem in problems}
        self.register = Register([Version(student, name, []) for student, name in names.items()])

    def is_more_than_a_title(self, row: Row) -> bool:
        cells = dict(zip(self.header, row.cells, strict=False))
        is_filled_in = bool(cells.get("points") or cells.get("comment"))
        has_a_place = bool(cells.get("student") or cells.get("problem"))
        return has_a_place and (is_filled_in or bool(cells.get("typed")))

    def read(self, row: Row) -> ReviewRow | None:
        """Read one row. None if it is no longer of use, and has no points or comment yet."""
        if len(row.cells) > len(self.header) and self.file.separator:
            message = f"this row has {len(row.cells)} cells under {len(self.header)} headings."
            raise InputError(f"{message} Put double quotes round a cell that holds the separator.")
        texts = (cell.removeprefix("'") for cell in row.padded_to(len(self.header)).cells)
        cells = dict(zip(self.header, texts, strict=False))
        try:
            return self._row(cells, row.line)
        except InputError:
            if cells["points"] or cells["comment"]:
                raise
            return None

    def _row(self, cells: dict[str, str], line: int) -> ReviewRow:
        if cells["student"] and not (cells["problem"] or cells["part"] or cells["typed"]):
            return self._for_a_whole_paper(cells, line)
        problem = self.problems[known_name(cells["problem"], self.problems, "problem", "")]
        letters = [part.letter for part in problem.parts]
        named = _PART.fullmatch(cells["part"] or ("a" if len(letters) == 1 else ""))
        if not named or named[1].lower() not in letters:
            raise InputError(f"give one of {problem.id}'s parts: {', '.join(letters)}.")
        letter = named[1].lower()
        most = problem.parts[letters.index(letter)].points
        why = cells.get("why", "")
        versions, key = _VERSION_TAG.findall(why), _KEY_IN_0_3_0.match(why)
        return ReviewRow(
            self.file.where(line),
            self._student(cells["student"]) if cells["student"] else None,
            problem.id,
            letter,
            comparable(cells["typed"]),
            self._points(cells["points"], most, line) if cells["points"] else None,
            cells["comment"],
            versions[-1] if versions else "",
            key[1] if key and not versions else "",
        )

    def _for_a_whole_paper(self, cells: dict[str, str], line: int) -> ReviewRow:
        advice = "Give the points to add, such as 2 or -1.5."
        points = self._number(cells["points"], line, advice) if cells["points"] else None
        most = sum(problem.points for problem in self.problems.values())
        if points is not None and not abs(points) <= most:
            raise InputError(f"the paper has only {round(most, 2):g} points. {advice}")
        student = self._student(cells["student"])
        return ReviewRow(
            self.file.where(line), student, "", "", "", points, cells["comment"], "", ""
        )

    def _student(self, name: str) -> Student:
        try:
            return self.register.find(Student(name)).student
        except InputError:
            advice = suggestion(name, self.names.values()) if self.names else "Clear this cell."
            raise InputError(f"{name} is not the name of exactly one student. {advice}") from None

    def _points(self, typed: str, most: float, line: int) -> float:
        """Read a row's points. For a part worth a third of a point, 0.33 is full marks."""
        advice = f"Give the points as a number from 0 to {round(most, 2):g}."
        if re.search(rf"/\s*{most:g}$", typed):
            raise InputError(f"{typed} could be the points, or a share of them. {advice}")
        points = self._number(typed, line, advice)
        if points == round(most, 2):
            return most
        if not 0 <= points <= most * (1 + 1e-9):
            raise InputError(f"this part cannot have {typed} points. {advice}")
        return points

    def _number(self, typed: str, line: int, advice: str) -> float:
        if typed.endswith("%"):
            raise InputError(f"{typed} could be the points, or a share of them. {advice}")
        if re.fullmatch(r"\([\d.,]+\)", typed):
            raise InputError(f"{typed} could be a negative number. {advice}")
        if read_date(typed) or re.match(r"0\d/|.*/.*/", typed):
            raise InputError(f"{typed} is a date, which a spreadsheet may have made. {advice}")
        try:
            return as_float(read_number(typed, self.file.separator is Separator.SEMICOLON))
        except InputError:
            if line in self.file.unworked:
                raise InputError(f"these points are {UNWORKED}") from None
            raise InputError(f"{typed} is not a number. {advice}") from None
