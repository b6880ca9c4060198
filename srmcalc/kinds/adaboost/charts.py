"""AdaBoost's charts: the weighted rows beside each stump, the final boundary, and the error."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from srmcalc.errors import InputError, counted
from srmcalc.kinds.adaboost.run import WEIGHTS, AdaBoostRun, working_of
from srmcalc.subjects.classifying import PREDICTED_CLASSES
from srmcalc.trees.charts import Plane, Stretches, error_by_round, points
from srmcalc.trees.partitions import splits_of
from srmcalc.working.charts import Chart, Scale
from srmcalc.working.document import Picture
from srmcalc.working.steps import StepId

_MOST_ROUNDS_DRAWN = 3
_LARGEST_POINT = 25  # In area, against a row of average weight.
_SIZES = "A row that weighs more than the average has a larger mark."


def adaboost_pictures(run: AdaBoostRun) -> list[Picture]:
    if not run.plan.data.target:
        raise InputError("a plot needs data with classes. Leave the plot out.")
    training = np.array([one.training_error for one in run.rounds], float)
    test = np.array([one.test_error for one in run.rounds], float) if run.plan.rows.test else None
    return [*_rows_and_boundaries(run), error_by_round("error", training, test, first=1)]


def _rows_and_boundaries(run: AdaBoostRun) -> Iterator[Picture]:
    """Charts of the first stumps and of the final vote, if one or two numeric features suffice."""
    data, trees = run.plan.data, [one.stump.tree for one in run.rounds]
    splits = [split for tree in trees for split in splits_of(tree)]
    space: Plane | Stretches | None = Plane.of(trees, data)
    if not space and len({split.feature for split in splits}) == 1 and not splits[0].levels:
        space = Stretches.of(trees, data.features[splits[0].feature])
    if not space:
        return
    for one in run.rounds[:_MOST_ROUNDS_DRAWN]:
        chart = _chart(run, one.number - 1, space, one.outputs(space.middles))
        title = f"Round {one.number}: its stump; heavier rows are larger"
        yield Picture("boundary", title, chart, one.number)
    stumps, rows = tuple(one.stump for one in run.rounds), run.plan.rows._replace(new=space.middles)
    on_the_grid = working_of(
        replace(run.plan, rows=rows, stumps=stumps, steps=False, rounds=len(stumps))
    )
    labels = np.array(on_the_grid[StepId(PREDICTED_CLASSES, run.last_stage)].values, int)
    title = f"After {counted(len(run.rounds), 'round')}: the weighted vote"
    yield Picture("boundary", title, _chart(run, run.voters, space, labels))


def _chart(run: AdaBoostRun, stage: int, space: Plane | Stretches, labels: np.ndarray) -> Chart:
    """A chart of the rows, sized by weight, and of the `labels` predicted over the `space`."""
    data = run.plan.data
    y = data.responses.values
    sizes = (run.step(WEIGHTS, stage).floats * len(data)).clip(max=_LARGEST_POINT)
    names = run.plan.classes
    classes = {names.negative: y < 0, names.positive: y > 0}
    if isinstance(space, Plane):
        series = [*space.boundary("boundary", labels), *space.rows(data, classes, sizes)]
        return Chart(*space.scales, series, f"The boundary between the two classes. {_SIZES}")
    name = space.feature.name
    series = [
        space.line("predicted", labels)._replace(colour="ink"),
        *points(space.feature.values, y, classes, sizes),
    ]
    description = f"The observed and predicted classes against {name}. {_SIZES}"
    return Chart(
        Scale(name), Scale("class", {-1: names.negative, 1: names.positive}), series, description
    )
