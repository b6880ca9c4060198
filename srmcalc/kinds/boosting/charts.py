"""The training loss by round and, for one numeric feature, the fit."""

from collections.abc import Iterator

import numpy as np

from srmcalc.boosting.run import Run
from srmcalc.charts import Chart, Series
from srmcalc.data.dataset import Column, Dataset
from srmcalc.errors import InputError, counted
from srmcalc.losses.arrays import array_value
from srmcalc.notation.parser import maths

_MOST_POINTS = 2_000


def boosting_charts(run: Run) -> list[Chart]:
    if not run.plan.data.target:
        raise InputError("a plot needs data with responses. Leave the plot out.")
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
    for number, scores in enumerate(staged):
        if number and (number in (1, total // 20, total // 4, total) or total <= 4):
            fit = (
                array_value(plan.loss.symbolic(maths(link.formula)), scores, scores)
                if link
                else scores
            )
            series = [
                points,
                Series(link.quantity.key if link else "F", grid, np.clip(fit, -1e150, 1e150)),
            ]
            yield Chart(f"After {counted(number, 'round')}", feature.name, target.name, series)
