"""Where a library's floating point, seed or shortcuts may decide a round in place of its rules.

Each doubt looks at one round's steps, and yields a reason if it finds one.
"""

from collections.abc import Iterator

import numpy as np

from srmcalc.data.dataset import Dataset
from srmcalc.kinds.boosting import leaves
from srmcalc.kinds.boosting.plan import BoostingPlan, RoundSteps
from srmcalc.kinds.boosting.run import Run
from srmcalc.losses.arrays import array_value
from srmcalc.maths.measure import approximate
from srmcalc.trees.growing import GrowingNode
from srmcalc.trees.search import Cuts
from srmcalc.trees.tree import BIN_EDGE, NEXT_VALUE, Split

SINGLE, DOUBLE = 2e-7, 1e-15  # The relative error of a few steps in 32-bit and 64-bit floats.

_BINS = 254
_SATURATED_LOGIT, _SATURATED_LOG_MEAN = 10, 30
_LEAST_LEAF_WEIGHT = 1.01e-3
_LEAST_SURE_HESSIAN = 1e-4


def one_class(steps: RoundSteps) -> Iterator[str]:
    if steps.plan.loss.labels.classes and not np.ptp(_responses(steps.plan)):
        yield "it refuses data that hold only one class"


def close_gains(steps: RoundSteps) -> Iterator[str]:
    plan, growth = steps.plan, steps.growth
    tied = "two splits gain the same, or nearly, and its rounding or seed picks between them"
    if growth.closest_contest <= 100 * _precision(plan):
        yield tied
    for node in growth.searched:
        gain, was_split = node.search.gain, node.tree.split
        if gain is None or (_is_full(steps) and not was_split) or _cannot_matter(steps, node):
            continue
        error = _error_in_gains(steps, node)
        if -error <= gain <= plan.method.least_gain + error:
            yield "a node's best gain is zero, or nearly, and rounding decides whether it splits"
        if plan.gamma and abs(gain - approximate(plan.gamma)) <= error:
            yield "a node's best gain is γ, or nearly, and rounding decides whether it splits"
        if was_split and _has_a_rival(node, error):
            yield tied


def corners(steps: RoundSteps) -> Iterator[str]:
    plan = steps.plan
    if not plan.loss.has_corner:
        return
    y, scores = _responses(plan), steps.scores
    is_near = np.abs(y - scores) <= 10 * _precision(plan) * np.abs(y).max()
    # In round 1 the start is one of the responses, unless interpolation has touched it.
    is_copied = plan.rules.start is not leaves.LINEAR_QUANTILE or _tau_is_binary(plan)
    if plan.init is not None:
        is_copied = _are_binary(scores)
    is_sure = (y == scores) & (steps.number == 1 and is_copied)
    if (is_near & ~is_sure).any():
        yield "a score lands on its response, and rounding decides the side of the corner"


def joins(steps: RoundSteps) -> Iterator[str]:
    """Warn if a score lies where two pieces of a custom objective meet."""
    plan = steps.plan
    if not (plan.rules.is_custom and plan.loss.is_piecewise):
        return
    y, gap = _responses(plan), 10 * SINGLE * (1 + np.abs(steps.scores))
    for formula in (plan.loss.descent, plan.loss.second_derivative):
        below, above = (array_value(formula, y, steps.scores + by) for by in (-gap, gap))
        if not np.allclose(below, above, rtol=1e-3, atol=1e-3):
            yield "a score lies where two pieces of the loss meet, and rounding decides its side"


def vanishing_hessians(steps: RoundSteps) -> Iterator[str]:
    plan = steps.plan
    if plan.rules.is_custom and not plan.l2 and steps.hessians.min() < _LEAST_SURE_HESSIAN:
        yield "a Hessian is 0, or nearly, and with no penalty its rounding decides the step"
    if plan.rules.is_custom and (plan.size.leaves or 0) > 2:
        for node in (one for one in steps.growth.searched if one.path and one.search.gain):
            if not node.is_allowed:
                yield "it may stop growing the whole tree at a split that has a side with H = 0"


def quantile_ranks(steps: RoundSteps) -> Iterator[str]:
    plan = steps.plan
    if _tau_is_binary(plan):
        return
    counts = [(plan.rules.leaf, len(rows)) for rows in steps.rows_of_each_leaf]
    if steps.number == 1 and plan.init is None:
        counts.append((plan.rules.start, len(plan.data)))
    for rule, count in counts:
        jumps = rule in (leaves.LOWER_QUANTILE, leaves.UPPER_QUANTILE)
        if jumps and (count * approximate(plan.loss.setting)).denominator == 1:
            yield "τ times a count of rows is a whole number, and rounding decides the rank"


def saturation(steps: RoundSteps) -> Iterator[str]:
    loss = steps.plan.loss
    limit = _SATURATED_LOGIT if loss.labels.classes else _SATURATED_LOG_MEAN
    if loss.link and np.abs(steps.scores).max() > limit:
        yield "scores are so large that it rounds or limits their Hessians"


def narrow_features(steps: RoundSteps) -> Iterator[str]:
    if steps.number > 1:
        return
    for column in steps.plan.data.features.values():
        distinct = np.unique(column.values)
        if (np.diff(distinct) <= SINGLE * np.maximum(np.abs(distinct[1:]), 1)).any():
            yield f"it holds {column.name} in 32 bits, which cannot tell all its values apart"


def binning(steps: RoundSteps) -> Iterator[str]:
    if steps.number > 1:
        return
    for column in steps.plan.data.features.values():
        # LightGBM shares its bins between the two signs, in proportion to their rows.
        signs = [column.values[column.values * sign > 0] for sign in (1, -1)]
        total = sum(map(len, signs))
        if any(len(np.unique(part)) * total > _BINS * len(part) for part in signs):
            yield f"{column.name} has more distinct values than the library has bins"


def weighted_leaf_size(steps: RoundSteps) -> Iterator[str]:
    if steps.plan.size.min_leaf > 1 and not steps.plan.has_unit_hessian:
        yield "it limits a leaf's Hessian, and has no setting for the fewest rows"


def estimated_counts(steps: RoundSteps) -> Iterator[str]:
    """Warn if LightGBM's least Hessian, or the row counts that it estimates, may decide a split."""
    hessians, least = steps.hessians, steps.plan.size.min_leaf
    if any(hessians[rows].sum() < _LEAST_LEAF_WEIGHT for rows in steps.rows_of_each_leaf):
        yield "a leaf's Hessian is below its least, 0.001"
    if not np.ptp(hessians):
        return
    made = [node.search.gain for node in steps.growth.searched if node.tree.split]
    gain_to_beat = min(made) if _is_full(steps) else 0
    for node in steps.growth.searched:
        for cuts, gains in node.search.unlimited:
            assert isinstance(cuts, Cuts)
            rival = float(node.search.gain if node.tree.split else gain_to_beat)
            is_decisive = gains >= rival - abs(rival) * 1e-9
            is_allowed = np.minimum(*cuts.sizes) >= least
            for right in _estimates(hessians[cuts.order], cuts.cuts):
                seems_allowed = np.minimum(right, len(node.rows) - right) >= least
                if (is_decisive & (is_allowed != seems_allowed)).any():
                    yield "it estimates row counts from Hessians, and so allows other splits"


def _estimates(hessians: np.ndarray, cuts: np.ndarray) -> Iterator[np.ndarray]:
    """LightGBM's estimates of the rows to the right of each cut, rounded slightly down and up."""
    counts = np.add.reduceat(hessians, np.append(0, cuts)) / hessians.sum() * len(hessians)
    for shade in (-1e-4, 1e-4):
        yield np.cumsum(np.floor(counts + 0.5 + shade)[::-1])[::-1][1:]


def abandoned_features(steps: RoundSteps) -> Iterator[str]:
    by_path = {node.path: node for node in steps.growth.searched}
    names = list(steps.plan.data.features)
    for path, node in by_path.items():
        if (split := node.tree.split) and path:
            parent = by_path[path[:-1]]
            gains = parent.search.scored[names.index(split.feature)].gains
            if not len(gains) or gains.max() <= _error_in_gains(steps, parent):
                yield f"it stops trying {split.feature} below a node where it gained nothing"


def gbm_limits(steps: RoundSteps) -> Iterator[str]:
    plan, size = steps.plan, steps.plan.size
    if plan.init is not None:
        yield "it always fits its own start, so the script cannot give it yours"
    if len(plan.data) <= 2 * size.min_leaf + 1:
        yield f"it refuses fewer than {2 * size.min_leaf + 2} rows"
    if (size.depth or 1) > 1 or (size.leaves or 2) > 50:
        yield "it sizes a tree only by its splits, at most 49"
    if plan.rules.leaf is leaves.POISSON_RATIO and (_responses(plan) % 1).any():
        yield "it refuses counts that are not whole numbers"


def in_predictions(run: Run, new_rows: Dataset) -> Iterator[str]:
    """The reasons why a library's predictions may differ even if its training scores agree."""
    if tied := [one.number for one in run.rounds if one.is_tied]:
        yield f"in round {tied[0]} two features part the rows alike, and it may pick either"
    for one in run.rounds:
        for node, rows in one.tree.rows_of_each_node(run.plan.data):
            if node.split and _may_cross(run.plan, node.split, rows, new_rows).any():
                feature = node.split.feature
                yield f"a new row's {feature} is by a threshold, and rounding decides its side"


def _may_cross(plan: BoostingPlan, split: Split, rows: np.ndarray, new_rows: Dataset) -> np.ndarray:
    """Which new rows a library may send the other way, at a split of these training `rows`."""
    values, trained = (data.features[split.feature].values for data in (new_rows, plan.data))
    is_held_exactly = plan.method.thresholds is NEXT_VALUE or _are_binary(trained)
    near = np.abs(values - split.cut) <= SINGLE * np.abs(trained).max()
    near &= ~((values == split.cut) & is_held_exactly)
    if plan.method.thresholds is BIN_EDGE:
        # LightGBM sums one bin by subtraction: zero's, or a dominant value's. Where the node has
        # no row in it, the noise left there can pull the threshold down to it.
        middle = np.median(trained)
        summed = middle if (trained == middle).mean() >= 0.7 else 0
        greatest_on_the_left = trained[rows].max(where=trained[rows] <= split.cut, initial=-np.inf)
        near |= (greatest_on_the_left < summed) & (summed <= values) & (values <= split.cut)
    return near


def _responses(plan: BoostingPlan) -> np.ndarray:
    assert plan.data.target
    return plan.data.target.values


def _precision(plan: BoostingPlan) -> float:
    assert plan.library
    return plan.library.precision


def _is_full(steps: RoundSteps) -> bool:
    return len(steps.growth.options) + 1 == steps.plan.size.leaves


def _error_in_gains(steps: RoundSteps, node: GrowingNode) -> float:
    """A generous bound on the library's rounding error in this node's gains."""
    plan, rows, precision = steps.plan, node.rows, _precision(steps.plan)
    residuals, scores = steps.residuals[rows], steps.scores[rows]
    slopes = array_value(plan.loss.second_derivative, _responses(plan)[rows], scores)
    error_in_score = np.abs(scores) + (1 if plan.loss.link else 0)
    error_in_residual = precision * (np.abs(residuals) + slopes * error_in_score).max()
    weight = float(len(rows))
    if plan.method.is_second_order:
        weight = max(steps.hessians[rows].sum(), np.finfo(float).tiny)
    spread = error_in_residual * len(rows) / np.sqrt(weight)
    cancelled = precision * residuals.sum() ** 2 / weight
    return float(10 * (cancelled + spread * (spread + np.sqrt(abs(float(node.search.gain))))))


def _has_a_rival(node: GrowingNode, error: float) -> bool:
    """Whether a split that parts the rows differently comes within `error` of the best."""
    search = node.search
    sides = list(map(set, search.parts(next(search.best()))))
    least = float(search.gain) - error - abs(float(search.gain)) * 1e-12
    return any(
        set(candidates.parts(place)[0]) not in sides
        for candidates, gains in search.scored
        for place in np.flatnonzero(gains >= least).tolist()
    )


def _cannot_matter(steps: RoundSteps, node: GrowingNode) -> bool:
    """Whether a node's rows are so alike that splitting it, or not, changes no score."""
    plan = steps.plan
    if not node.criterion.is_pure or not (node.path or plan.method.adds_unsplit_tree):
        return False
    if plan.loss.has_corner:  # Its medians would differ, so the library's gain must be zero.
        return _tau_is_binary(plan) and not plan.method.is_second_order
    return not plan.loss.link or not np.ptp(steps.scores[node.rows])


def _tau_is_binary(plan: BoostingPlan) -> bool:
    """Whether a float holds the loss's setting exactly."""
    return plan.loss.setting is None or (approximate(plan.loss.setting) * 256).denominator == 1


def _are_binary(values: np.ndarray) -> bool:
    return bool((values * 256 % 1 == 0).all() and np.abs(values).max() < 2**14)
