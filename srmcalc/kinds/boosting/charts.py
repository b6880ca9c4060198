"""A run's charts: each round's residuals beside the fit so far, the loss, and importance."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

import numpy as np

from srmcalc.data.dataset import Column, Dataset
from srmcalc.errors import InputError, counted
from srmcalc.kinds.boosting.plan import DEVIANCE, MSE, BoostingPlan
from srmcalc.kinds.boosting.run import Fit, Round, Run, residuals_at
from srmcalc.losses.arrays import array_value
from srmcalc.maths.parser import maths
from srmcalc.trees.charts import Plane, Stretches, error_by_round, importance_chart, points
from srmcalc.trees.partitions import splits_of
from srmcalc.trees.tree import leaf_of_each_row
from srmcalc.working.charts import Caption, Chart, Scale, Shading
from srmcalc.working.document import Picture
from srmcalc.working.steps import Step

_MOST_ROUNDS_DRAWN = 4
_MOST_REGIONS_LABELLED = 9
_LARGEST = 1e150


def boosting_pictures(run: Run) -> list[Picture]:
    if not run.plan.data.target:
        raise InputError("a plot needs data with responses. Leave the plot out.")
    numbers, by_round = _rounds_to_draw(len(run.rounds)), []
    if run.plan.data.features:
        by_round = [*residual_pictures(run, numbers), *fit_pictures(run, numbers)]
    return [
        *sorted(by_round, key=lambda one: one.round),
        loss_by_round(run),
        *importance_chart(run.plan.data, run.importance()),
    ]


def _rounds_to_draw(total: int) -> list[int]:
    """Every round of a short run, and otherwise the first, the last and two between."""
    if total <= _MOST_ROUNDS_DRAWN:
        return list(range(1, total + 1))
    return sorted({1, max(total // 20, 2), max(total // 4, 3), total})


def _staged(run: Run, rows: Dataset, stages: Iterable[int]) -> list[np.ndarray]:
    wanted = set(stages)
    every = islice(run.staged_scores(rows), max(wanted) + 1)
    return [scores for stage, scores in enumerate(every) if stage in wanted]


def residual_pictures(run: Run, numbers: list[int]) -> Iterator[Picture]:
    """Each round's residuals with its tree. They share a scale, so that they are seen to shrink."""
    plan = run.plan
    staged = _staged(run, plan.data, (number - 1 for number in numbers))
    residuals = [residuals_at(plan, scores) for scores in staged]
    extremes = [end for own in residuals for end in (own.min(), own.max())]
    up = Scale("pseudo-residual r", covers=[0, *extremes])
    for number, own in zip(numbers, residuals, strict=True):
        chart = _residual_chart(plan, run.rounds[number - 1], own, up)
        yield Picture("residuals", f"Round {number}: the residuals and their tree", chart, number)


def _residual_chart(plan: BoostingPlan, one: Round, residuals: np.ndarray, up: Scale) -> Chart:
    """The residuals against the feature that the tree splits first.

    The tree is drawn at each leaf's mean residual, which is what was fitted, even where the method
    then gives the leaf another value. It is a line of steps if that one feature decides it.
    """
    data, splits = plan.data, splits_of(one.tree)
    feature = data.features[splits[0].feature] if splits else next(iter(data.features.values()))
    leaf_of_row = leaf_of_each_row(one.tree.route(data))
    heights = one.leaves.floats if plan.trees else _mean_of_each_leaf(data, leaf_of_row, residuals)
    label = "the given tree" if plan.trees else "the mean of r in each leaf"
    if feature.levels or any(x.feature != feature.name or x.levels for x in splits):
        (fitted,) = points(feature.values, heights[leaf_of_row], {label: leaf_of_row >= 0})
        tree = fitted._replace(look="cross")
    else:
        stretches = Stretches.of([one.tree], feature)
        tree = stretches.line(label, heights[leaf_of_each_row(one.tree.route(stretches.middles))])
    description = (
        f"The pseudo-residuals against {feature.name}. They run from {residuals.min():.4g} to "
        f"{residuals.max():.4g}, and the tree from {heights.min():.4g} to {heights.max():.4g}."
    )
    series = [*points(feature.values, residuals, {}, label="r"), tree]
    return Chart(_scale_of(feature), up, series, description)


def _mean_of_each_leaf(data: Dataset, leaf_of_row: np.ndarray, values: np.ndarray) -> np.ndarray:
    weights = Step(data.row_weights).floats
    return np.bincount(leaf_of_row, values * weights) / np.bincount(leaf_of_row, weights)


def _scale_of(feature: Column) -> Scale:
    if not feature.levels:
        return Scale(feature.name)
    ticks = {float(place): level for place, level in enumerate(feature.levels)}
    return Scale(feature.name, ticks, covers=(-0.5, len(ticks) - 0.5))


def fit_pictures(run: Run, numbers: list[int]) -> Iterator[Picture]:
    """The fit after each of these rounds: a line for one numeric feature, and a map for two."""
    plan, trees = run.plan, [one.tree for one in run.rounds]
    features = list(plan.data.features.values())
    space: Plane | Stretches | None = Plane.of(trees, plan.data)
    if len(features) == 1 and not features[0].levels:
        space = Stretches.of(trees, features[0])
    if not space:
        return
    spaces = [space.of_only(trees[:number]) for number in numbers]
    fits = [
        _fitted_values(plan, _staged(run, one.middles, [number])[0])
        for number, one in zip(numbers, spaces, strict=True)
    ]
    cuts = _cuts_between_bands(plan, np.concatenate(fits))
    for number, own, fit in zip(numbers, spaces, fits, strict=True):
        chart = _map(plan, own, fit, cuts) if isinstance(own, Plane) else _line(plan, own, fit)
        yield Picture("fit", f"After {counted(number, 'round')}: the fit so far", chart, number)


def _fitted_values(plan: BoostingPlan, scores: np.ndarray) -> np.ndarray:
    """The probabilities or means that the scores give, or else the scores themselves."""
    link = plan.loss.link
    fit = array_value(plan.loss.symbolic(maths(link.formula)), scores, scores) if link else scores
    return fit.clip(-_LARGEST, _LARGEST)


def _name_of_the_fit(plan: BoostingPlan) -> str:
    return plan.loss.link.quantity.name if plan.loss.link else "F"


def _line(plan: BoostingPlan, stretches: Stretches, fit: np.ndarray) -> Chart:
    data, feature, name = plan.data, stretches.feature, _name_of_the_fit(plan)
    assert data.target
    y, up = data.responses.values, data.target.name
    if plan.loss.link and plan.classes:
        y, up = np.maximum(y, 0), f"probability of {plan.classes.positive}"
    elif data.exposure:
        up = f"{up}/{data.exposure.name}"
    description = (
        f"The data and the fitted {name} against {feature.name}. The fit runs from "
        f"{fit.min():.4g} to {fit.max():.4g}."
    )
    series = [*points(feature.values, y, {}), stretches.line(name, fit)]
    return Chart(Scale(feature.name), Scale(up), series, description)


def _cuts_between_bands(plan: BoostingPlan, fits: np.ndarray) -> np.ndarray:
    """Where four equal bands meet. For classes, the middle cut is the boundary between them."""
    middle = fits.min() / 2 + fits.max() / 2
    if plan.classes:
        middle = 0.5 if plan.loss.link else 0
    return middle + (np.abs(fits - middle).max() or 0.5) * np.array([-0.5, 0, 0.5])


def _map(plan: BoostingPlan, plane: Plane, fit: np.ndarray, cuts: np.ndarray) -> Chart:
    """The plane shaded by the fit, with the rows on it."""
    name, is_positive = _name_of_the_fit(plan), plan.data.responses.values == 1
    series = plane.rows(plan.data, {})
    if plan.classes:
        classes = dict(zip(plan.classes, (~is_positive, is_positive), strict=True))
        series = [
            *plane.boundary(f"{name} = {cuts[1]:g}", fit > cuts[1]),
            *plane.rows(plan.data, classes),
        ]
    bands = plane.as_a_grid(np.searchsorted(cuts, fit)).tolist()
    x_edges, y_edges = (one.tolist() for one in plane.edges)
    shading = Shading(x_edges, y_edges, bands, _names_of_the_bands(name, cuts.tolist()))
    across, up = plane.spans
    description = (
        f"A map of the fitted {name} over {across} and {up}. It runs from {fit.min():.4g} to "
        f"{fit.max():.4g}."
    )
    return Chart(*plane.scales, series, description, _captions(plane, fit), shading)


def _names_of_the_bands(name: str, cuts: list[float]) -> list[str]:
    written = ([f"{cut:.{digits}g}" for cut in cuts] for digits in range(3, 18))
    ends = next((own for own in written if len(set(own)) == len(cuts)), list(map(str, cuts)))
    between = (f"{low} to {high}" for low, high in pairwise(ends))
    return [f"{name} ≤ {ends[0]}", *between, f"{name} > {ends[-1]}"]


def _captions(plane: Plane, fit: np.ndarray) -> list[Caption]:
    """The fit in each cell of the plane, if there are few enough to have room."""
    if len(fit) > _MOST_REGIONS_LABELLED:
        return []
    xs, ys = (column.values for column in plane.middles.features.values())
    return [Caption(f"{value:.3g}", x, y) for value, x, y in zip(fit, xs, ys, strict=True)]


def loss_by_round(run: Run) -> Picture:
    """A chart of the loss by round, as means so that training and test rows can be compared."""
    plan = run.plan

    def means(data: Dataset, fits: Iterable[Fit]) -> np.ndarray:
        values = np.array([fit.measure for fit in fits], float)
        return values / Step(data.row_weights).floats.sum() if plan.measure is DEVIANCE else values

    training, test = zip(*run.fits, strict=True)
    name = {MSE: "MSE", DEVIANCE: "mean deviance"}.get(plan.measure, "loss")
    on_the_test = means(plan.rows.test, test) if plan.rows.test else None
    return error_by_round(name, means(plan.data, training), on_the_test)
