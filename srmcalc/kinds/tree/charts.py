"""A tree's charts: its diagram, partition or fit, error against size, and importance."""

from collections.abc import Iterator
from contextlib import suppress

from srmcalc.errors import InputError
from srmcalc.kinds.pruning.rules import COSTS, CV_ERROR, SIZES, best_place
from srmcalc.kinds.tree.quantities import IMPORTANCE, LEAVES, TEST_ERRORS
from srmcalc.kinds.tree.responses import Classes
from srmcalc.kinds.tree.wording import Wording
from srmcalc.trees.charts import Plane, Stretches, importance_chart, points
from srmcalc.trees.partitions import partition, splits_of
from srmcalc.trees.steps import WEIGHT
from srmcalc.trees.tree import leaf_of_each_row
from srmcalc.trees.wording import diagram
from srmcalc.working.charts import Chart, Scale, Series
from srmcalc.working.document import Picture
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
        pictures.append(Picture("tree", title, diagram(tree, _labels(wording, stage))))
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


def _partition(wording: Wording) -> Iterator[Picture]:
    data, tree = wording.plan.known_columns, wording.growth(0).tree
    if any(split.name for split in splits_of(tree)):  # Such a plane has no scale.
        with suppress(InputError):
            yield Picture("partition", "Partition", partition(tree, data, _labels(wording, 0)))
    if not (plane := Plane.of([tree], data)):
        return
    series = [plane.splits()]
    if len(data):
        target = data.target
        classes = (
            {name: target.values == n for n, name in enumerate(target.levels)} if target else {}
        )
        series += plane.rows(data, classes)
    labels = _labels(wording, 0, is_cramped=True)
    captions = list(plane.captions(tree, labels)) if len(labels) <= _MOST_LEAVES_LABELLED else []
    description = f"The {len(labels)} regions into which the tree divides the plane."
    yield Picture("partition", "Partition", Chart(*plane.scales, series, description, captions))


def _fit(wording: Wording) -> Iterator[Picture]:
    """A chart of the data and the fitted steps, for a regression tree on one numeric feature."""
    data, tree = wording.plan.data, wording.growth(0).tree
    if len(data.features) != 1 or not data.target or data.target.levels:
        return
    (feature,) = data.features.values()
    if feature.levels:
        return
    stretches = Stretches.of([tree], feature)
    heights = wording.working[LEAVES].floats[leaf_of_each_row(tree.route(stretches.middles))]
    series = [*points(feature.values, data.target.values, {}), stretches.line("tree", heights)]
    description = f"The data, and the tree as a line of steps, against {feature.name}."
    chart = Chart(Scale(feature.name), Scale(data.target.name), series, description)
    yield Picture("fit", "Fit", chart)


def _error_by_size(wording: Wording) -> Picture:
    plan, working = wording.plan, wording.working
    sizes = working[SIZES].floats
    training = working[COSTS].floats / working[WEIGHT].floats.sum()
    series = [Series("training", sizes, training), Series("training", sizes, training, "disc")]
    if plan.rows.test:
        errors, best = working[TEST_ERRORS], [best_place(working[TEST_ERRORS], working[SIZES])]
        series.append(Series("test", sizes, errors.floats, "dashed", "orange"))
        series.append(Series("least test error", sizes[best], errors.floats[best], "ring", "red"))
    if plan.folds:
        folds = Series("cross-validation", sizes, working[CV_ERROR].floats, "dashed", "green")
        series += [folds, folds._replace(look="cross")]
    error = "error rate" if isinstance(plan.response, Classes) else "MSE"
    description = f"The {error} of each subtree against its number of leaves."
    chart = Chart(Scale("leaves"), Scale(error), series, description)
    return Picture("error", "Error against size", chart)
