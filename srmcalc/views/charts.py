"""What each picture shows, whether it is drawn in the terminal or in a file."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from srmcalc.boosting.loop import Run
from srmcalc.data.dataset import Column, Dataset
from srmcalc.errors import InputError, counted
from srmcalc.exact.measure import as_float
from srmcalc.exact.writing import brief
from srmcalc.losses.arrays import array_value
from srmcalc.residual import Observation

_MOST_PANELS = 6
_MOST_POINTS = 2_000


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


def boosting_charts(run: Run) -> list[Chart]:
    losses = np.array([run.starting_loss, *(one.training_loss for one in run.rounds)])
    curve = Series("mean training loss", np.arange(len(losses), dtype=float), losses)
    return [*_fit_charts(run), Chart("Training loss by round", "round", "loss", [curve])]


def _fit_charts(run: Run) -> Iterator[Chart]:
    """With one numeric feature: the data and the fit, early in the run and at its end."""
    plan, total = run.plan, len(run.rounds)
    (feature, *others), target = plan.data.features.values(), plan.data.target
    if others or feature.levels or not target:
        return
    link, every = plan.loss.link, 1 + len(plan.data) // _MOST_POINTS
    responses = np.maximum(target.values, 0) if link else target.values
    points = Series("data", feature.values[::every], responses[::every], "points")
    grid = np.linspace(feature.values.min(), feature.values.max(), 800)
    staged = run.staged_scores(Dataset({feature.name: Column(feature.name, (), grid)}))
    for number, scores in enumerate(staged, 1):
        if number in (1, total // 20, total // 4, total) or total <= 4:
            fit = array_value(plan.loss.read(link.symbol), scores, scores) if link else scores
            series = [
                points,
                Series(link.symbol if link else "F", grid, np.clip(fit, -1e150, 1e150)),
            ]
            yield Chart(f"After {counted(number, 'round')}", feature.name, target.name, series)
