"""Workings and marks as JSON. Scripts rely on these keys: add freely, rename none."""

import math
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from srmcalc.exact.measure import Value, as_float, is_decimal
from srmcalc.exact.writing import sympy_form
from srmcalc.losses.catalogue import LOSSES
from srmcalc.marking.results import Attempt, Score
from srmcalc.problems.problem import Problem
from srmcalc.residual import Observation

Json = dict[str, Any]


def value_json(value: Value) -> Json:
    number = as_float(value) + 0.0  # Adding zero turns -0.0 into 0.0.
    return {
        "exact": None if is_decimal(value) else sympy_form(value),
        "value": number if math.isfinite(number) else None,
    }


def residual_json(rows: list[Observation]) -> Json:
    return {"loss": rows[0].loss.name, "rows": [_row_json(row) for row in rows]}


def _row_json(row: Observation) -> Json:
    link = [row.loss.link.symbol] if row.loss.link else []
    names = ["y", "F", *link, "loss", "raw_residual", "pseudo_residual"]
    return {name: value_json(row.quantity(name)) for name in names} | {
        "direction": row.direction,
        "subgradient": row.subgradient and [value_json(end) for end in row.subgradient],
    }


def losses_json() -> Json:
    return {
        "losses": [
            {
                "name": loss.name,
                "labels": loss.labels.description,
                "loss": loss.shown or loss.formula,
                "pseudo_residual": loss.residual,
                "link": loss.link and f"{loss.link.symbol} = {loss.link.formula}",
                "parameter": loss.parameter and loss.parameter.option,
                "corner": loss.corner.replace("`", "") or None,
            }
            for loss in LOSSES
        ]
    }


def problem_json(problem: Problem) -> Json:
    return {"id": problem.id, **residual_json(problem.subject.rows)}


def marks_json(attempts: list[Attempt]) -> Json:
    answer_json = lru_cache(maxsize=None, typed=True)(_answer_json)
    results = [
        {
            "student": attempt.student,
            "id": attempt.problem.id,
            "quantity": key.quantity,
            "row": key.row,
            "typed": mark.typed,
            "read_as": answer_json(mark.read_as),
            "key": answer_json(key.value),
            "verdict": mark.verdict,
            "mistakes": mark.mistakes,
            "note": mark.note,
        }
        for attempt in attempts
        for key, mark in attempt.results
    ]
    score = Score.of(attempts)
    return {"results": results, "score": asdict(score) | {"percent": score.percent}}


def _answer_json(value: Value | str | None) -> Json | str | None:
    return value if value is None or isinstance(value, str) else value_json(value)
