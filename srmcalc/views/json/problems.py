from collections.abc import Iterator
from dataclasses import asdict
from functools import lru_cache
from itertools import groupby

from srmcalc.exact.measure import Value
from srmcalc.marking.marker import keys_of
from srmcalc.marking.results import Attempt, Score
from srmcalc.problems.concepts import Concept
from srmcalc.problems.problem import Problem
from srmcalc.problems.rounds import Rounds
from srmcalc.views.json.boosting import boosting_json
from srmcalc.views.json.residual import residual_json
from srmcalc.views.json.values import Json, value_json


def problem_json(problem: Problem) -> Json:
    subject = problem.subject
    if isinstance(subject, Concept):
        statements = list(map(asdict, subject.statements))
        return {"id": problem.id, "statements": statements, "key": keys_of(problem)[0].answer}
    if isinstance(subject, Rounds):
        return {"id": problem.id, **boosting_json(subject.run, subject.new_rows)}
    return {"id": problem.id, **residual_json(subject.rows)}


def marks_json(attempts: list[Attempt]) -> Json:
    answer_json = lru_cache(maxsize=None, typed=True)(_answer_json)
    results = [
        {
            "student": attempt.student and attempt.student.name,
            "id": attempt.problem.id,
            "quantity": key.quantity,
            "row": key.row,
            "typed": mark.typed,
            "read_as": answer_json(mark.read_as),
            "key": answer_json(key.answer),
            "verdict": mark.verdict,
            "mistakes": mark.mistakes,
            "note": mark.note,
        }
        for attempt in attempts
        for key, mark in attempt.results
    ]
    score = Score.of(attempts)
    return {
        "results": results,
        "students": list(_students_json(attempts)),
        "score": _score_json(score),
    }


def _students_json(attempts: list[Attempt]) -> Iterator[Json]:
    for student, own in groupby(attempts, lambda attempt: attempt.student):
        if student:
            score = _score_json(Score.of(list(own)))
            yield {"student": student.name, "identity": dict(student.identity), "score": score}


def _score_json(score: Score) -> Json:
    return asdict(score) | {"percent": score.percent}


def _answer_json(value: Value | str | None) -> Json | str | None:
    return value if value is None or isinstance(value, str) else value_json(value)
