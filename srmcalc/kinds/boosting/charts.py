"""A run's charts: the loss by round, importance and, for one numeric feature, the fit."""

from collections.abc import Iterable, Iterator

import numpy as np

from srmcalc.data.dataset import Column, Dataset
from srmcalc.errors import InputError, counted
from srmcalc.kinds.boosting.plan import DEVIANCE, MSE
from srmcalc.kinds.boosting.run import Fit, Run
from srmcalc.losses.arrays import array_value
from srmcalc.maths.parser import maths
from srmcalc.trees.charts import error_by_round, importance_chart, points
from srmcalc.working.charts import Chart, Picture, Series
from srmcalc.working.steps import Step


def boosting_charts(run: Run) -> list[Picture]:
    if not run.plan.data.target:
        raise InputError("a plot needs data with responses. Leave the plot out.")
    return [
        *_fit_charts(run),
        _loss_by_round(run),
        *importance_chart(run.plan.data, run.importance()),
    ]


def _loss_by_round(run: Run) -> Chart:
    """A chart of the loss by round, as means so that training and test rows can be compared."""
    plan = run.plan

    def means(data: Dataset, fits: Iterable[Fit]) -> np.ndarray:
        figures = np.array([fit.figure for fit in fits], float)
        return figures / Step(data.row_weights).floats.sum() if plan.figure is DEVIANCE else figures

    training, test = zip(*run.fits, strict=True)
    name = {MSE: "MSE", DEVIANCE: "mean deviance"}.get(plan.figure, "loss")
    on_the_test = means(plan.rows.test, test) if plan.rows.test else None
    return error_by_round(name, means(plan.data, training), on_the_test)


def _fit_charts(run: Run) -> Iterator[Chart]:
    """Charts of the data and the fit, early and at the end, if there is one numeric feature."""
    plan, total = run.plan, len(run.rounds)
    features, target = list(plan.data.features.values()), plan.data.target
    if len(features) != 1 or features[0].levels or not target:
        return
    (feature,) = features
    link, y = plan.loss.link, plan.data.responses.values
    data = points(feature.values, np.maximum(y, 0) if link else y, {})
    label = f"{target.name}/{plan.data.exposure.name}" if plan.data.exposure else target.name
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
                *data,
                Series(link.quantity.key if link else "F", grid, np.clip(fit, -1e150, 1e150)),
            ]
            yield Chart("fit", f"After {counted(number, 'round')}", feature.name, label, series)
