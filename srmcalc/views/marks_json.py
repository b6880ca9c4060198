"""Marks as JSON. Scripts rely on these keys: add freely, rename none."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from srmcalc.marking.results import Attempt, Score, Student
from srmcalc.maths.sentences import plain_text
from srmcalc.maths.writing import Json, answer_json
from srmcalc.problems.parts import Part


def marks_json(attempts: list[Attempt], absent: Sequence[Student] = ()) -> Json:
    remembered_json = lru_cache(maxsize=None, typed=True)(answer_json)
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
