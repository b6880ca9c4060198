"""A tree on one or two features, drawn as the partition that it makes of their plane."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from srmcalc.data.dataset import Column, Dataset
from srmcalc.errors import InputError
from srmcalc.maths.sentences import Text, convention
from srmcalc.trees.regions import region_text
from srmcalc.trees.tree import Split, Tree, leaf_of_each_row
from srmcalc.working.drawing import Drawing
from srmcalc.working.layouts import Axis, partition_drawing

_MOST_CUTS = 8  # On one axis.


def splits_of(tree: Tree) -> list[Split]:
    return [node.split for node, _ in tree.nodes() if node.split]


def across_and_up(features: Iterable[str], data: Dataset) -> list[str]:
    """Features in the order of a picture's axes: as the data have them, or else by name."""
    by_name = sorted(features, key=str.casefold)
    return [name for name in dict.fromkeys([*data.features, *by_name]) if name in by_name]


def features_of(tree: Tree, data: Dataset) -> list[str]:
    """The features across and up a tree's partition, or an error if it cannot be drawn."""
    splits = splits_of(tree)
    features = across_and_up({split.feature for split in splits}, data)
    if not 0 < len(features) <= 2 or any(one.levels or one.comparison == "=" for one in splits):
        raise InputError("a partition shows a tree that cuts one or two features at thresholds.")
    if any(len(_cuts(tree, name)) > _MOST_CUTS for name in features):
        raise InputError(f"a partition shows at most {_MOST_CUTS} thresholds on each axis.")
    return features


def _cuts(tree: Tree, feature: str) -> dict[float, str]:
    own = {one.cut: one.threshold_text for one in splits_of(tree) if one.feature == feature}
    return dict(sorted(own.items()))


def partition(
    tree: Tree, data: Dataset, labels: Sequence[str], reached: int | None = None
) -> Drawing:
    """The tree's regions with these labels. The region of any leaf `reached` is marked."""
    across, up = [*features_of(tree, data), ""][:2]
    xs, ys = (_between(list(_cuts(tree, name))) for name in (across, up))
    grid = dict(zip((across, up), np.meshgrid(xs, ys[::-1]), strict=True))
    points = Dataset({name: Column(name, (), values.ravel()) for name, values in grid.items()})
    cells = leaf_of_each_row(tree.route(points)).reshape(len(ys), len(xs)).tolist()
    x_axis, y_axis = (Axis(name, list(_cuts(tree, name).values())) for name in (across, up))
    regions = (region_text(path, Dataset({})) for path in tree.paths())
    places = "; ".join(sorted(map("{} where {}".format, labels, regions)))
    marked = "" if reached is None else f" The region {labels[reached]} is marked."
    description = f"A partition, with {places}.{marked}"
    return partition_drawing(cells, dict(enumerate(labels)), (x_axis, y_axis), description, reached)


def _between(cuts: list[float]) -> list[float]:
    """A value below the cuts, one between each two, and one above."""
    return [-np.inf, *(sum(pair) / 2 for pair in pairwise(cuts)), np.inf] if cuts else [0.0]


def boundaries_in_words(splits: Sequence[Split], figure: str) -> Iterator[Text]:
    """Say on which side each threshold lies, since a partition does not show that."""
    are_upper = [one.comparison in ("<", ">=") for one in splits]
    if len(set(are_upper)) == 1:
        side = "higher" if are_upper[0] else "lower"
        rule = f"In {figure}, a value equal to a threshold goes with the {side} values."
        yield convention(f"boundaries in {figure}", rule)
        return
    for one in dict.fromkeys(splits):
        rule = one.text(passed=one.comparison in ("<=", ">="))
        yield f"The line {one.feature} = {one.threshold_text} belongs to the side where {rule}."
