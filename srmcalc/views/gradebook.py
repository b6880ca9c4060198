"""Marks as a CSV that a spreadsheet opens as it is: a row a student."""

import csv
import io
import re

from srmcalc.marking.results import Attempt, Score
from srmcalc.submissions.roll import Student
from srmcalc.views.marks import grouped
from srmcalc.views.safety import printable

_BYTE_ORDER_MARK = "\ufeff"  # Without it Excel reads UTF-8 as the local code page.
_IDENTIFIER = re.compile(r"\w[-\w.+@]*")
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,10})(\.\d{0,9}[1-9])?")


def gradebook(attempts: list[Attempt]) -> str:
    students = grouped(attempts, lambda attempt: attempt.student)
    headings = _identity_headings(list(filter(None, students)))
    header = ["student", *map(_as_name, headings.values()), "points", "possible", "percent"]
    for attempt in next(iter(students.values())):
        header += [
            _as_text(f"{attempt.problem.id} {part}") for part in ("points", "answer", "note")
        ]
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(header)
    for student, own in students.items():
        score = Score.of(own)
        identity = dict(student.identity) if student else {}
        row = [
            _as_name(student.name if student else ""),
            *(_as_name(identity[heading]) for heading in headings),
            *map(_number, (score.points, score.possible, score.percent)),
        ]
        for attempt in own:
            marks = [mark for _, mark in attempt.results]
            if all(mark is marks[0] for mark in marks):  # One list that could not be read.
                marks = marks[:1]
            typed = "; ".join(mark.typed for mark in marks) if any(m.typed for m in marks) else ""
            verdicts = dict.fromkeys(mark.verdict for mark in marks if mark.verdict != "right")
            recovered = ["from-date"] if any(mark.is_from_a_date for mark in marks) else []
            row += [
                _number(attempt.points),
                _as_text(typed),
                " ".join([*verdicts, *attempt.mistakes, *recovered]),
            ]
        writer.writerow(row)
    return _BYTE_ORDER_MARK + sheet.getvalue()


def _identity_headings(students: list[Student]) -> dict[str, str]:
    """The class table's identifying columns, each with its heading here."""
    headings = {}
    for heading, _ in students[0].identity if students else ():
        is_the_name = all(dict(one.identity)[heading] in one.name for one in students)
        if heading.casefold() != "student":
            headings[heading] = heading
        elif not is_the_name:
            headings[heading] = f"{heading} (as given)"
    return {heading: shown for heading, shown in headings.items() if heading}


def _as_name(text: str) -> str:
    """An upload matches 007 or 2b@example.org letter for letter, so they get no apostrophe."""
    return text if _IDENTIFIER.fullmatch(text) else _as_text(text)


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _as_text(text: str) -> str:
    """An apostrophe stops a spreadsheet running =1+1, or turning 1/4 into a date."""
    text = printable(text).strip()
    # Where the spreadsheet splits at semicolons, what follows one starts a cell too.
    text = re.sub(r"; *(?=[=@]|[-+](?![\d./]+(;|$)))", "; '", text)
    safe = not text or text[0].isalpha() or _PLAIN_NUMBER.fullmatch(text)
    return text if safe else "'" + text
