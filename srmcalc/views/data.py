"""Workings and marks as JSON. Scripts rely on these keys: add freely, rename none."""

import math
from typing import Any

from srmcalc.exact.measure import Value, as_float, is_decimal
from srmcalc.exact.writing import sympy_form
from srmcalc.losses.catalogue import LOSSES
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
    values = {"y": row.y, "F": row.score}
    if row.loss.link:
        values[row.loss.link.symbol] = row.mean
    values |= {
        "loss": row.level,
        "raw_residual": row.raw_residual,
        "pseudo_residual": row.pseudo_residual,
    }
    return {name: value_json(value) for name, value in values.items()} | {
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
