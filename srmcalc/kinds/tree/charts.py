"""A tree's charts: its diagram, partition or fit, error against size, and importance."""

from collections.abc import Iterator

import numpy as np

from srmcalc.data.dataset import Column, Dataset
from srmcalc.kinds.pruning.rules import COSTS, CV_ERROR, SIZES, best_place
from srmcalc.kinds.tree.quantities import IMPORTANCE, LEAVES, TEST_ERRORS
from srmcalc.kinds.tree.responses import Classes
from srmcalc.kinds.tree.wording import Wording
from srmcalc.trees.charts import Plane, importance_chart, points
from srmcalc.trees.steps import WEIGHT
from srmcalc.trees.tree import leaf_of_each_row
from srmcalc.trees.wording import diagram
from srmcalc.working.charts import Chart, Picture, Series, TreePicture
from srmcalc.working.steps import StepId

_MOST_TREES = 4
_LONGEST_CAPTION = 8  # A class with a longer name goes by its leaf's in the partition.
_MOST_LEAVES_LABELLED = 32


def tree_pictures(wording: Wording) -> list[Picture]:
    plan = wording.plan
    pictures: list[Picture] = []
    for stage in plan.stages[:_MOST_TREES]:
        title = f"Tree {stage + 1}" if plan.is_bagged else plan.response.title
        tree = wording.growth(stage).tree
        pictures.append(TreePicture(title, diagram(tree, _labels(wording, stage))))
    if not plan.is_bagged:
        pictures += [*_partition(wording), *_fit(wording)]
    if plan.can_be_pruned:
        pictures.append(_error_by_size(wording))
    if plan.data.target:
        pictures += importance_chart(plan.data, wording.working[IMPORTANCE].floats)
    return pictures


def _labels(wording: Wording, stage: int, is_cramped: bool = False) -> list[str]:
    """Each leaf's label: its prediction. A long class gets the leaf's name, alone if cramped."""
    step = wording.working[StepId(LEAVES, stage)]
    if step.holds_numbers:
        return [f"{value:.4g}" if abs(value) < 1e4 else f"{value:.6g}" for value in step.floats]
    if max(map(len, step.values)) <= _LONGEST_CAPTION:
        return list(step.values)
    names = wording.leaf_names(stage)
    return names if is_cramped else list(map("{}: {}".format, names, step.values))


def _partition(wording: Wording) -> Iterator[Chart]:
    data, tree = wording.plan.known_columns, wording.growth(0).tree
    if not (plane := Plane.of([tree], data)):
        return
    series, (across, up) = [plane.boundaries([tree])], plane.spans
    if len(data):
        target = data.target
        classes = (
            {name: target.values == n for n, name in enumerate(target.levels)} if target else {}
        )
        series += points(data.features[across].values, data.features[up].values, classes)
    labels = _labels(wording, 0, is_cramped=True)
    captions = list(plane.captions(tree, labels)) if len(labels) <= _MOST_LEAVES_LABELLED else []
    yield Chart("partition", "Partition", across, up, series, captions)


def _fit(wording: Wording) -> Iterator[Chart]:
    """A chart of the data and the fitted steps, for a regression tree on one numeric feature."""
    data = wording.plan.data
    if len(data.features) != 1 or not data.target or data.target.levels:
        return
    (feature,) = data.features.values()
    if feature.levels:
        return
    grid = np.linspace(feature.values.min(), feature.values.max(), 800)
    rows = wording.growth(0).tree.route(Dataset({feature.name: Column(feature.name, (), grid)}))
    fit = Series("tree", grid, wording.working[LEAVES].floats[leaf_of_each_row(rows)])
    yield Chart(
        "fit",
        "Fit",
        feature.name,
        data.target.name,
        [*points(feature.values, data.target.values, {}), fit],
    )


def _error_by_size(wording: Wording) -> Chart:
    plan, working = wording.plan, wording.working
    sizes = working[SIZES].floats
    series = [Series("training", sizes, working[COSTS].floats / working[WEIGHT].floats.sum())]
    if plan.rows.test:
        errors, best = (
            working[TEST_ERRORS].floats,
            [best_place(working[TEST_ERRORS], working[SIZES])],
        )
        series.append(Series("test", sizes, errors, "dashed"))
        series.append(Series("least test error", sizes[best], errors[best], "marker"))
    if plan.folds:
        series.append(Series("cross-validation", sizes, working[CV_ERROR].floats, "dashed"))
    error = "error rate" if isinstance(plan.response, Classes) else "MSE"
    return Chart("error", "Error against size", "leaves", error, series)
