"""The rows that `grade` adds to the review table, after all that the tutor has put there."""

from collections.abc import Mapping, Sequence

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.classroom.identity import WORDING
from srmcalc.classroom.review import Query, key_of
from srmcalc.classroom.review_table import ReviewTable, version_tag
from srmcalc.classroom.roll import CsvStyle
from srmcalc.classroom.spreadsheets import (
    BYTE_ORDER_MARK,
    Identifier,
    cell_text,
    csv_lines,
    new_workbook,
)
from srmcalc.errors import InputError, counted
from srmcalc.files.text import GUESSED_ENCODING, read_bytes, read_text
from srmcalc.marking.results import Student
from srmcalc.views.problems import points

_NOT_NUMBERS = {
    *WORDING,
    "id",
    "kind",
    "ask",
    "row",
    "parts",
    "statements",
    "topic",
    "library_version",
}
_LONGEST_NUMBERS = 300


def with_rows_for(
    queries: Sequence[Query],
    table: ReviewTable,
    names: Mapping[Student, str],
    style: CsvStyle,
    encoding: str | None,
) -> bytes:
    """The file's new content. `style` is for a table that is being written for the first time."""
    if "why" not in table.header:  # Then only a student's name can tie a row to its numbers.
        queries = [one._replace(attempts=[each]) for one in queries for each in one.attempts]
    cells = (_cells(query, names) for query in queries)
    rows = [[own.get(column, "") for column in table.header] for own in cells]
    if not table.file:
        if table.path.suffix.lower() == ".xlsx":
            return new_workbook("Review", [table.header, *rows])
        return (BYTE_ORDER_MARK + csv_lines([table.header, *rows], style)).encode()
    content = read_bytes(table.path, limits.TABLE_BYTES)
    if not table.file.separator:
        from srmcalc.files.workbook_rows import with_more_rows

        return with_more_rows(
            content, table.file.sheet, [list(map(cell_text, row)) for row in rows]
        )
    text, doubts = read_text(table.path, limits.TABLE_BYTES, encoding)
    if doubts:  # Our own words must fit an encoding that has no ≈ or τ.
        why = [column == "why" for column in table.header]
        rows = [
            [_in_ascii(x) if ours else x for x, ours in zip(row, why, strict=True)] for row in rows
        ]
    more = "\r\n" + csv_lines(rows, style._replace(separator=table.file.separator.value[0]))
    if not doubts:
        return (BYTE_ORDER_MARK + text.lstrip(BYTE_ORDER_MARK).rstrip("\r\n") + more).encode()
    try:  # Its encoding is only a guess, so the tutor's own bytes stay as they are.
        return content.rstrip(b"\r\n") + more.encode(GUESSED_ENCODING)
    except UnicodeEncodeError as error:
        advice = f"Save it as CSV UTF-8, or name its encoding with {spelt('encoding')}."
        message = f"cannot take a new row that holds {error.object[error.start]}. {advice}"
        raise InputError(message, str(table.path)) from None


def _in_ascii(text: str) -> str:
    return text.translate(str.maketrans("≈“”", '~""')).encode("ascii", "replace").decode()


def _cells(query: Query, names: Mapping[Student, str]) -> dict[str, str]:
    first, *others = query.attempts
    return {
        "student": Identifier(names[first.student] if first.student and not others else ""),
        "problem": Identifier(first.problem.id),
        "part": query.part.letter,
        "typed": query.typed,
        "why": _why(query),
    }


def _why(query: Query) -> str:
    """The text of a row's `why` cell: the part's worth, its key or question, and its numbers."""
    problem, part = query.attempts[0].problem, query.part
    sentences = [f"Out of {points(round(part.points, 2))}."]
    if len(query.attempts) > 1:
        sentences.append(f"{counted(len(query.attempts), 'student')} typed this.")
    if part.is_marked_by_hand:
        sentences.append(f"Marked by hand: {' '.join(part.prompt.split())}")
    else:
        sentences.append(f"The key is {key_of(problem, part)}.")
        sentences += query.reasons if query.may_yet_follow else ["Not read:", *query.reasons]
    if part.solution:
        sentences.append(f"The solution is: {' '.join(part.solution.split())}")
    shown = problem.students_copy.items()
    if numbers := _written_out({key: one for key, one in shown if key not in _NOT_NUMBERS}):
        ending = "..." if len(numbers) > _LONGEST_NUMBERS else "."
        sentences.append(f"The question has {numbers[:_LONGEST_NUMBERS]}{ending}")
    return " ".join([*sentences, version_tag(query.version)])


def _written_out(data: object) -> str:
    if isinstance(data, dict):
        return ", ".join(
            _written_out(value) if isinstance(value, dict) else f"{key} = {_written_out(value)}"
            for key, value in data.items()
        )
    return f"({', '.join(map(_written_out, data))})" if isinstance(data, list) else str(data)
