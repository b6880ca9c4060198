"""Marks as a CSV that a spreadsheet opens as it is: a row a student."""

import csv
import io
import re

from srmcalc.marking.results import Attempt, Score
from srmcalc.views.document import printable
from srmcalc.views.marks import grouped

_BYTE_ORDER_MARK = "\ufeff"  # Without it Excel reads UTF-8 as the local code page.
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,10})(\.\d{0,9}[1-9])?")


def gradebook(attempts: list[Attempt]) -> str:
    students = grouped(attempts, lambda attempt: attempt.student)
    header = ["student", "points", "possible", "percent"]
    for attempt in next(iter(students.values())):
        header += [
            _as_text(f"{attempt.problem.id} {part}") for part in ("points", "answer", "note")
        ]
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(header)
    for student, own in students.items():
        score = Score.of(own)
        row = [
            _as_text(student or ""),
            *map(_number, (score.points, score.possible, score.percent)),
        ]
        for attempt in own:
            marks = [mark for _, mark in attempt.results]
            typed = "; ".join(mark.typed for mark in marks) if any(m.typed for m in marks) else ""
            verdicts = dict.fromkeys(mark.verdict for mark in marks if mark.verdict != "right")
            row += [
                _number(attempt.points),
                _as_text(typed),
                " ".join([*verdicts, *attempt.mistakes]),
            ]
        writer.writerow(row)
    return _BYTE_ORDER_MARK + sheet.getvalue()


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _as_text(text: str) -> str:
    """An apostrophe stops a spreadsheet running =1+1, or turning 1/4 into a date."""
    text = printable(text).strip()
    # Where the spreadsheet splits at semicolons, what follows one starts a cell too.
    text = re.sub(r"; *(?=[=@]|[-+](?![\d./]+(;|$)))", "; '", text)
    safe = not text or text[0].isalpha() or _PLAIN_NUMBER.fullmatch(text)
    return text if safe else "'" + text
