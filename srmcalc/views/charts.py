"""What each picture shows, whether it is drawn in the terminal or in a file."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from srmcalc.errors import InputError
from srmcalc.exact.measure import as_float
from srmcalc.exact.writing import brief
from srmcalc.losses.arrays import array_value
from srmcalc.residual import Observation

_MOST_PANELS = 6


@dataclass(frozen=True)
class Series:
    label: str
    x: np.ndarray
    y: np.ndarray
    kind: Literal["line", "dashed", "points", "marker"] = "line"


@dataclass(frozen=True)
class Chart:
    title: str
    x_label: str
    y_label: str
    series: list[Series]


def loss_charts(rows: list[Observation]) -> list[Chart]:
    if len(rows) > _MOST_PANELS:
        raise InputError(f"a plot shows at most {_MOST_PANELS} observations. Give fewer rows.")
    return [_loss_chart(row) for row in rows]


def _loss_chart(row: Observation) -> Chart:
    y, score, level, r = map(as_float, (row.y, row.score, row.level, row.pseudo_residual))
    on_scale_of_y = not (row.loss.link or row.loss.labels.classes)
    reach = (2 * abs(y - score) or max(1, abs(score) / 100)) if on_scale_of_y else 2.5
    if not max(map(abs, (score, level, r, reach))) < 1e100 or score + reach / 1e3 == score:
        raise InputError("these numbers are too large to plot. Leave the plot out.")
    scores = np.linspace(score - reach, score + reach, 201)
    losses = array_value(row.loss.expression, np.full_like(scores, y), scores)
    drawn = np.abs(losses) < 1e100
    near = scores[10:191]
    line = "a subgradient" if row.subgradient else "tangent"
    series = [
        Series("loss", scores[drawn], losses[drawn]),
        Series(
            f"{line}, slope {brief(-row.pseudo_residual)}",
            near,
            level - r * (near - score),
            "dashed",
        ),
        Series(f"F = {brief(row.score)}", np.array([score]), np.array([level]), "marker"),
    ]
    return Chart(f"{row.loss.title}: y = {brief(row.y)}", "score F", "loss", series)
