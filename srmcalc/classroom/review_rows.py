"""The review table with more rows at its end. Whatever it already holds stays as it is."""

from collections.abc import Mapping, Sequence

from srmcalc import limits
from srmcalc.classroom.review import Query
from srmcalc.classroom.review_table import ReviewTable
from srmcalc.classroom.roll import CsvStyle
from srmcalc.classroom.spreadsheets import (
    BYTE_ORDER_MARK,
    Cell,
    Identifier,
    csv_lines,
    new_workbook,
    workbook_with_more_rows,
)
from srmcalc.errors import counted
from srmcalc.files.text import read_bytes, read_text
from srmcalc.marking.results import Student
from srmcalc.notation.sentences import plain_text
from srmcalc.views import problems
from srmcalc.views.problems import points


def with_rows_for(
    queries: Sequence[Query],
    table: ReviewTable,
    names: Mapping[Student, str],
    style: CsvStyle,
    encoding: str | None,
) -> bytes:
    """The file's new content. `style` is for a table that is being written for the first time."""
    cells = (_cells(query, names) for query in queries)
    rows = [[own.get(column, "") for column in table.header] for own in cells]
    if not table.file:
        if table.path.suffix.lower() == ".xlsx":
            return new_workbook("Review", [table.header, *rows])
        return (BYTE_ORDER_MARK + csv_lines([table.header, *rows], style)).encode()
    if not table.file.separator:
        content = read_bytes(table.path, limits.TABLE_BYTES)
        return workbook_with_more_rows(content, table.file.sheet, rows)
    text = read_text(table.path, limits.TABLE_BYTES, encoding).content.lstrip(BYTE_ORDER_MARK)
    more = csv_lines(rows, style._replace(separator=table.file.separator.value[0]))
    return (BYTE_ORDER_MARK + text.rstrip("\r\n") + "\r\n" + more).encode()


def _cells(query: Query, names: Mapping[Student, str]) -> dict[str, Cell]:
    first, *others = query.attempts
    return {
        "student": Identifier(names[first.student] if first.student and not others else ""),
        "problem": Identifier(first.problem.id),
        "part": query.part.letter,
        "typed": query.typed,
        "why": _why(query),
    }


def _why(query: Query) -> str:
    """All that a tutor needs to mark the row: what it is worth, and its key or its question."""
    attempt, part = query.attempts[0], query.part
    sentences = [f"Out of {points(round(part.points, 2))}."]
    if len(query.attempts) > 1:
        sentences.append(f"{counted(len(query.attempts), 'student')} typed this.")
    if part.is_marked_by_hand:
        return " ".join([*sentences, f"Marked by hand: {' '.join(part.prompt.split())}"])
    keys = (plain_text(problems.key(attempt.problem, box)) for box in part.boxes)
    sentences += [f"The key is {'; '.join(keys)}.", "Not read:", *query.reasons]
    if later := query.later_misses:
        sentences.append(f"Check whether {' and '.join(later)} followed from it.")
    return " ".join(sentences)
