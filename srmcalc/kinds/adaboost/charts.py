"""AdaBoost's charts: the weighted rows beside each stump, the final boundary, and the error."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from srmcalc.data.dataset import Column, Dataset
from srmcalc.errors import InputError, counted
from srmcalc.kinds.adaboost.plan import PREDICTED_CLASSES, WEIGHTS
from srmcalc.kinds.adaboost.rules import working_of
from srmcalc.kinds.adaboost.run import AdaBoostRun
from srmcalc.trees.charts import Plane, error_by_round, points
from srmcalc.working.charts import Chart, Series
from srmcalc.working.steps import StepId

_MOST_ROUNDS_DRAWN = 3
_CELLS = 200  # Along each axis, for the boundary.


def adaboost_charts(run: AdaBoostRun) -> list[Chart]:
    if not run.plan.data.target:
        raise InputError("a plot needs data with classes. Leave the plot out.")
    training = np.array([one.training_error for one in run.rounds], float)
    test = np.array([one.test_error for one in run.rounds], float) if run.plan.rows.test else None
    return [*_rows_and_boundaries(run), error_by_round("error", training, test, first=1)]


def _rows_and_boundaries(run: AdaBoostRun) -> Iterator[Chart]:
    """Charts of the first stumps and of the final vote, if one or two numeric features suffice."""
    data, trees = run.plan.data, [one.stump.tree for one in run.rounds]
    splits = [node.split for tree in trees for node, _ in tree.nodes() if node.split]
    if plane := Plane.of(trees, data):
        spans = plane.spans
    elif len({split.feature for split in splits}) == 1 and not splits[0].levels:
        values = data.features[splits[0].feature].values
        spans = {splits[0].feature: (values.min(), values.max())}
    else:
        return
    axes = {name: np.linspace(*span, _CELLS) for name, span in spans.items()}
    cells = zip(axes, np.meshgrid(*axes.values()), strict=True)
    grid = Dataset({name: Column(name, (), values.ravel()) for name, values in cells})
    for one in run.rounds[:_MOST_ROUNDS_DRAWN]:
        title = f"Round {one.number}: its weights and its stump"
        yield _chart(run, title, one.number - 1, axes, one.outputs(grid))
    title = f"After {counted(len(run.rounds), 'round')}: all the stumps' vote"
    stumps, rows = tuple(one.stump for one in run.rounds), run.plan.rows._replace(new=grid)
    on_the_grid = working_of(
        replace(run.plan, rows=rows, stumps=stumps, steps=False, rounds=len(stumps))
    )
    labels = on_the_grid[StepId(PREDICTED_CLASSES, run.last_stage)].values
    yield _chart(run, title, run.voters, axes, np.array(labels, int))


def _chart(
    run: AdaBoostRun, title: str, stage: int, axes: dict[str, np.ndarray], labels: np.ndarray
) -> Chart:
    """A chart of the rows, sized by weight, and of the `labels` predicted on a grid over `axes`."""
    data, (across, *others) = run.plan.data, axes
    y, sizes = data.responses.values, run.step(WEIGHTS, stage).floats * len(data)
    up = data.features[others[0]].values if others else y
    rows = points(data.features[across].values, up, {"-1": y < 0, "+1": y > 0}, sizes.clip(max=40))
    if not others:
        return Chart(
            "boundary", title, across, "class", [Series("predicted", axes[across], labels), *rows]
        )
    return Chart(
        "boundary",
        title,
        across,
        others[0],
        [*_boundary(axes[across], axes[others[0]], labels), *rows],
    )


def _boundary(x: np.ndarray, y: np.ndarray, labels: np.ndarray) -> list[Series]:
    """A short stroke between each two neighbouring cells that differ."""
    grid, width, height = labels.reshape(len(y), len(x)), x[1] - x[0], y[1] - y[0]
    strokes = [
        [(x[i] + width / 2, y[j] - height / 2), (x[i] + width / 2, y[j] + height / 2)]
        for j, i in np.argwhere(np.diff(grid, axis=1))
    ] + [
        [(x[i] - width / 2, y[j] + height / 2), (x[i] + width / 2, y[j] + height / 2)]
        for j, i in np.argwhere(np.diff(grid, axis=0))
    ]
    ends = [point for stroke in strokes for point in (*stroke, (np.nan, np.nan))]
    return [Series("boundary", *np.transpose(ends))] if ends else []
