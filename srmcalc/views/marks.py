"""Marks as a student reads them, and as JSON, whose keys scripts rely on."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from srmcalc.errors import counted
from srmcalc.kinds.registry import summary_of
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import Mark, Verdict
from srmcalc.marking.results import Attempt, Score, Student
from srmcalc.marking.wrong_options import reasons_against
from srmcalc.maths.reader import Reading
from srmcalc.maths.sentences import Text, Tone, joined, plain_text, toned
from srmcalc.maths.tree import Number
from srmcalc.maths.tutors_words import paragraphs
from srmcalc.maths.writing import Json, answer_json
from srmcalc.problems.parts import Part
from srmcalc.views import problems
from srmcalc.views.problems import points
from srmcalc.working.document import Document, Heading, Section, Table, renamed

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
        # A remark on several values is made once, after what was typed for them.
        remarks: dict[tuple[Text, ...], dict[str, None]] = {}
        for key, mark in attempt.results:
            # An answer still to be given is not spoilt by showing its key.
            cells: list[Text] = ["", ""]
            if mark.reading is not None:
                cells = [shown_reading(mark), problems.key(problem, key.box, digits)]
            rows.append([problem.id, key.box.label, *cells, shown_verdict(attempt, key.part, mark)])
        for key, mark in attempt.standing_results:
            if sentences := renamed(diagnosis(mark), problem.notation):
                place = attempt.where if mark.reading is None else key.box.label
                typed = f"{place}: you typed {quoted(mark.typed)}"
                remarks.setdefault(tuple(sentences), {})[typed] = None
        notes += (Section(problem.id, [*lines, *said]) for said, lines in remarks.items())
        for part in problem.parts:
            if part.is_marked_by_hand:
                rows.append([problem.id, part.mark, "", "", "marked by hand"])
            if said := from_the_tutor(attempt, part):
                notes.append(Section(joined([problem.id, part.mark]), said))
    table = Table(["problem", "value", "read as", "key", "verdict"], rows, label_columns=2)
    return [table, Heading("What happened"), *notes] if notes else [table]


def shown_verdict(attempt: Attempt, part: Part, mark: Mark) -> Text:
    if attempt.is_overruled(part):
        return "marked by the tutor"
    if mark.may_yet_follow:
        return toned("may follow through", Tone.DOUBTFUL)
    return toned(mark.verdict, TONES.get(mark.verdict))


def from_the_tutor(attempt: Attempt, part: Part) -> list[Text]:
    ruling = attempt.ruling_on(part)
    comments = [paragraph for comment in ruling.comments for paragraph in paragraphs(comment)]
    if ruling.points is None:
        return comments
    return [f"The tutor gave {out_of(ruling.points, part.points)}.", *comments]


def on_the_paper(attempts: Sequence[Attempt]) -> list[Text]:
    """What the tutor said of one student's whole paper, and the points added or taken off."""
    change, comments = attempts[0].on_the_paper
    said = [paragraph for comment in comments for paragraph in paragraphs(comment)]
    if change:
        done = "added" if change > 0 else "took off"
        said.append(f"The tutor {done} {points(abs(change))} for the whole paper.")
    return said


def out_of(earned: float, possible: float) -> str:
    return f"{round(earned, 2):g} of {points(possible)}"


def diagnosis(mark: Mark) -> list[Text]:
    sentences: list[Text] = [
        joined(["Or:" if index else "", mistaken.explain()])
        for index, mistaken in enumerate(mark.mistaken_values)
    ]
    return [mark.note, *sentences] if mark.note else sentences


def score_line(score: Score) -> str:
    followed = f", and {score.follow_through} followed through" if score.follow_through else ""
    waiting = f"; {counted(score.to_review, 'part')} not yet marked" if score.to_review else ""
    return (
        f"{round(score.points, 2):.6g} of {score.possible:.6g} points ({percent(score.percent)}); "
        f"{score.right} of {score.total} values right{followed}{waiting}"
    )


def percent(value: float) -> str:
    return f"{round(value, 1):g}%"


def mistakes_table(counts: Sequence[tuple[str, int]]) -> Table:
    """A table of a student's mistakes. One that only another release knows is shown by its id."""
    rows = [(Number(str(count)), summary_of(name) or name) for name, count in counts]
    return Table(["times", "mistake"], rows)


def grouped(attempts: Sequence[Attempt], by: Callable[[Attempt], Any]) -> dict[Any, list[Attempt]]:
    groups = defaultdict(list)
    for attempt in attempts:
        groups[by(attempt)].append(attempt)
    return groups


def shown_reading(mark: Mark) -> Text:
    """An answer as it was read, not worked out, so that a student sees how brackets were taken."""
    return mark.reading.tree if isinstance(mark.reading, Reading) else mark.reading or ""


def quoted(typed: str) -> str:
    return typed if len(typed) <= _LONGEST_QUOTE else typed[:_LONGEST_QUOTE] + "..."


def verdict(attempt: Attempt) -> Document:
    """A quiz's verdict: one line if right, or else a line for each value, with any mistake."""
    problem = attempt.problem
    if attempt.is_right:
        keys = joined((_key(key) for key, _ in attempt.results), "; ")
        notes = dict.fromkeys(mark.note for _, mark in attempt.results)
        line = joined([toned("Right.", Tone.GOOD), keys, *notes], "  ")
        return renamed([line], problem.notation)
    document: Document = []
    for key, mark in attempt.results:
        label = "Skipped" if mark.verdict == Verdict.BLANK else mark.verdict.capitalize()
        line = joined([toned(f"{label}.", TONES.get(mark.verdict)), _correction(key, mark)], "  ")
        remarks = diagnosis(mark)
        if not remarks and (reason := reasons_against(key).get(str(mark.reading))):
            remarks = [joined([f"({mark.reading}):", reason.sentence])]  # On the chosen option.
        document += [line, *(remark for remark in remarks if remark not in document)]
    return renamed(document, problem.notation)


def _key(key: Key) -> Text:
    """A key with its label. A lone option's letter needs none."""
    shown = problems.key(key.problem, key.box)
    return shown if key.part.choices and not key.part.mark else joined([key.box.label, shown], ": ")


def _correction(key: Key, mark: Mark) -> Text:
    right, choices = _key(key), key.part.choices
    is_missed = mark.verdict in (Verdict.WRONG, Verdict.FOLLOW_THROUGH)
    if not choices:
        return joined([right, shown_reading(mark) if is_missed else ""], ", not ")
    chosen = f"You chose ({mark.reading})." if mark.reading in choices.options else ""
    if key.part.mark:
        return joined([right, chosen if is_missed else ""], ". ")
    return joined([chosen, "The answer is", right])


def marks_json(attempts: list[Attempt], absent: Sequence[Student] = ()) -> Json:
    remembered_json = lru_cache(maxsize=4096, typed=True)(answer_json)
    students = dict.fromkeys(attempt.student for attempt in attempts if attempt.student)
    places = {student: place for place, student in enumerate(students)}
    results = [
        {
            **_whose(attempt, places),
            "part": key.part.letter,
            "box": f"{attempt.problem.id} {key.box.label}",
            "quantity": key.asked.askable.name,
            "row": key.asked.item + 1,
            "typed": mark.typed,
            "read_as": remembered_json(mark.read_as),
            "key": remembered_json(key.answer),
            "verdict": mark.verdict,
            "mistakes": mark.mistakes,
            "note": mark.note and plain_text(mark.note),
        }
        for attempt in attempts
        for key, mark in attempt.results
    ]
    score = Score.of(attempts)
    return {
        "results": results,
        "parts": [
            _whose(attempt, places) | _part_json(attempt, part)
            for attempt in attempts
            for part in attempt.parts
        ],
        "students": list(_students_json(attempts)),
        "absent": [student.name for student in absent],
        "score": _score_json(score),
    }


def _whose(attempt: Attempt, places: dict[Student, int]) -> Json:
    """The JSON that says whose a result is. An index tells apart students who share a name."""
    return {
        "student": attempt.student and attempt.student.name,
        "student_index": attempt.student and places[attempt.student],
        "id": attempt.problem.id,
    }


def _part_json(attempt: Attempt, part: Part) -> Json:
    other = attempt.fits_version_of
    return {
        "part": part.letter,
        "typed": attempt.answers.typed_for(part),
        "points": round(attempt.points_for(part), 9),
        "possible": round(part.points, 9),
        "to_review": part in attempt.waiting,
        "reviewed": attempt.is_overruled(part),
        "comments": attempt.ruling_on(part).comments,
        "fits_version_of": other and other.name,
    }


def _students_json(attempts: list[Attempt]) -> Iterator[Json]:
    for student, own in groupby(attempts, lambda attempt: attempt.student):
        if student:
            first, *others = own
            yield {
                "student": student.name,
                "identity": dict(student.identity),
                "score": _score_json(Score.of([first, *others])),
                "adjustment": first.on_the_paper.points or 0,
                "comments": first.on_the_paper.comments,
            }


def _score_json(score: Score) -> Json:
    return score._asdict() | {"percent": score.percent}
