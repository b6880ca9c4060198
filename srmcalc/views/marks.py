"""Marks for one student."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from srmcalc.document import Document, Heading, Section, Table, renamed
from srmcalc.exact.reader import Reading
from srmcalc.kinds.registry import summary_of
from srmcalc.marking.marks import Mark, Verdict
from srmcalc.marking.results import Attempt, Score
from srmcalc.notation.sentences import Text, Tone, joined, toned
from srmcalc.notation.tree import Number
from srmcalc.views import problems

TONES = {
    Verdict.RIGHT: Tone.GOOD,
    Verdict.FOLLOW_THROUGH: Tone.GOOD,
    Verdict.WRONG: Tone.BAD,
    Verdict.IMPRECISE: Tone.DOUBTFUL,
    Verdict.UNREADABLE: Tone.DOUBTFUL,
}
_LONGEST_QUOTE = 60


def student_report(attempts: Sequence[Attempt], digits: int) -> Document:
    rows = []
    notes: list[Section] = []
    for attempt in attempts:
        problem = attempt.problem
        remarks: dict[tuple[Text, ...], dict[Mark, Text]] = defaultdict(dict)  # Each is made once.
        for key, mark in attempt.results:
            label = problems.label(problem, key.asked)
            # An answer still to be given is not spoilt by showing its key.
            cells: list[Text] = ["", ""]
            if mark.reading is not None:
                cells = [shown_reading(mark), problems.key(problem, key.asked, digits)]
            rows.append([problem.id, label, *cells, toned(mark.verdict, TONES.get(mark.verdict))])
            if sentences := renamed(diagnosis(mark), problem.subject.notation):
                place = attempt.where if mark.reading is None else label
                heading = joined([place, f"you typed {quoted(mark.typed)}"], ": ")
                remarks[tuple(sentences)].setdefault(mark, heading)
        notes += (Section(problem.id, [*typed.values(), *said]) for said, typed in remarks.items())
    table = Table(["problem", "value", "read as", "key", "verdict"], rows, key_columns=2)
    return [table, Heading("What happened"), *notes] if notes else [table]


def diagnosis(mark: Mark) -> list[Text]:
    sentences: list[Text] = [
        joined(["Or:" if index else "", slip.explain(), f"({slip.mistake})"])
        for index, slip in enumerate(mark.slips)
    ]
    return [mark.note, *sentences] if mark.note else sentences


def score_line(score: Score) -> str:
    followed = f", and {score.follow_through} followed through" if score.follow_through else ""
    return (
        f"{round(score.points, 2):.6g} of {score.possible:.6g} points ({percent(score.percent)}); "
        f"{score.right} of {score.total} values right{followed}"
    )


def percent(value: float) -> str:
    return f"{round(value, 1):g}%"


def mistakes_table(counts: Sequence[tuple[str, int]]) -> Table:
    rows = [(name, Number(str(count)), summary_of(name)) for name, count in counts]
    return Table(["mistake", "times", "what was done"], rows)


def grouped(attempts: Sequence[Attempt], by: Callable[[Attempt], Any]) -> dict[Any, list[Attempt]]:
    groups = defaultdict(list)
    for attempt in attempts:
        groups[by(attempt)].append(attempt)
    return groups


def shown_reading(mark: Mark) -> Text:
    """In our notation, but not worked out, so that the student sees how the brackets were taken."""
    return mark.reading.tree if isinstance(mark.reading, Reading) else mark.reading or ""


def quoted(typed: str) -> str:
    return typed if len(typed) <= _LONGEST_QUOTE else typed[:_LONGEST_QUOTE] + "..."
