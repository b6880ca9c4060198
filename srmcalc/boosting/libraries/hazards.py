"""Where a library's floating point, seed or shortcuts may decide a round in place of its rules.

Each hazard looks at one round's steps, and yields a reason if it finds one.
"""

from collections.abc import Iterator

import numpy as np

from srmcalc.boosting import constants
from srmcalc.boosting.arithmetic import floats
from srmcalc.boosting.growing import Sprout
from srmcalc.boosting.loop import Run, Steps
from srmcalc.boosting.plan import Plan
from srmcalc.boosting.thresholds import BIN_EDGE, NEXT_VALUE
from srmcalc.boosting.trees import Split
from srmcalc.data.dataset import Dataset
from srmcalc.exact.measure import approximate
from srmcalc.losses.arrays import array_value

SINGLE, DOUBLE = 2e-7, 1e-15  # The relative error of a few steps in 32-bit and 64-bit floats.

_BINS = 254
_SATURATED_SCORE = 10
_LEAST_LEAF_WEIGHT = 1.01e-3


def one_class(steps: Steps) -> Iterator[str]:
    plan = steps.before.plan
    assert plan.data.target
    if plan.loss.labels.classes and not np.ptp(plan.data.target.values):
        yield "it refuses data that hold only one class"


def close_gains(steps: Steps) -> Iterator[str]:
    plan, growth = steps.before.plan, steps.growth
    tied = "two splits gain the same, or nearly, and its rounding or seed picks between them"
    if growth.closest_contest <= 100 * _precision(plan):
        yield tied
    is_full = len(steps.rows) == plan.leaves
    for sprout in growth.searched:
        search, was_split = sprout.search, sprout.node.split
        if search.gain is None or (is_full and not was_split) or _cannot_matter(steps, sprout):
            continue
        blur = _blur(steps, sprout)
        if -blur <= search.gain <= plan.method.least_gain + blur:
            yield "a node's best gain is zero, or nearly, and rounding decides whether it splits"
        if was_split and _has_a_rival(sprout, blur):
            yield tied


def corners(steps: Steps) -> Iterator[str]:
    state, plan = steps.before, steps.before.plan
    if not plan.loss.corner:
        return
    assert state.y is not None
    y, scores = floats(state.y), floats(state.scores)
    near = np.abs(y - scores) <= 10 * _precision(plan) * np.abs(y).max()
    # In round 1 the start is one of the responses, unless interpolation has touched it.
    copied = plan.rules.start is not constants.LINEAR_QUANTILE or _level_is_binary(plan)
    if plan.init is not None:
        copied = _are_binary(scores)
    if (near & ~((y == scores) & (steps.number == 1 and copied))).any():
        yield "a score lands on its response, and rounding decides the side of the corner"


def quantile_ranks(steps: Steps) -> Iterator[str]:
    plan = steps.before.plan
    counts = [(plan.rules.leaf, len(rows)) for rows in steps.rows.values()]
    if steps.number == 1 and plan.init is None:
        counts.append((plan.rules.start, len(plan.data)))
    for rule, count in () if _level_is_binary(plan) else counts:
        jumps = rule in (constants.LOWER_QUANTILE, constants.UPPER_QUANTILE)
        if jumps and (count * approximate(plan.loss.setting)).denominator == 1:
            yield "τ times a count of rows is a whole number, and rounding decides the rank"


def saturation(steps: Steps) -> Iterator[str]:
    scores = np.abs(floats(steps.before.scores)).max()
    loss = steps.before.plan.loss
    if loss.link and scores > _SATURATED_SCORE * (1 if loss.labels.classes else 3):
        yield "scores are so large that it rounds or limits their Hessians"


def narrow_features(steps: Steps) -> Iterator[str]:
    for column in steps.before.plan.data.features.values() if steps.number == 1 else ():
        distinct = np.unique(column.values)
        if (np.diff(distinct) <= SINGLE * np.maximum(np.abs(distinct[1:]), 1)).any():
            yield f"it holds {column.name} in 32 bits, which cannot tell all its values apart"


def binning(steps: Steps) -> Iterator[str]:
    for column in steps.before.plan.data.features.values() if steps.number == 1 else ():
        # LightGBM shares its bins between the two signs, in proportion to their rows.
        signs = [column.values[column.values * sign > 0] for sign in (1, -1)]
        total = sum(map(len, signs))
        if any(len(np.unique(part)) * total > _BINS * len(part) for part in signs):
            yield f"{column.name} has more distinct values than the library has bins"


def weighted_leaf_size(steps: Steps) -> Iterator[str]:
    plan = steps.before.plan
    if plan.min_leaf > 1 and plan.hessian != 1:
        yield "it limits a leaf's Hessian, and has no setting for the fewest rows"


def estimated_counts(steps: Steps) -> Iterator[str]:
    """LightGBM guesses a side's rows from its share of the Hessian."""
    assert steps.h is not None
    h, least = floats(steps.h), steps.before.plan.min_leaf
    if any(h[rows].sum() < _LEAST_LEAF_WEIGHT for rows in steps.rows.values()):
        yield "a leaf's Hessian is below its least, 0.001"
    made = [sprout.search.gain for sprout in steps.growth.searched if sprout.node.split]
    to_be_made = min(made) if len(steps.rows) == steps.before.plan.leaves else 0
    for sprout in steps.growth.searched if np.ptp(h) else ():
        search, size = sprout.search, len(sprout.rows)
        for one in search.all:
            shares = np.add.reduceat(h[one.order], np.append(0, one.cuts)) / h[one.order].sum()
            allowed = (one.sizes >= least) & (size - one.sizes >= least)
            decisive = one.gains >= (search.gain if sprout.node.split else to_be_made)
            for nudge in (-1e-4, 1e-4):
                right = np.cumsum(np.floor(shares * size + 0.5 + nudge)[::-1])[::-1][1:]
                if (decisive & (allowed != ((right >= least) & (size - right >= least)))).any():
                    yield "it estimates row counts from Hessians, and so allows other splits"


def abandoned_features(steps: Steps) -> Iterator[str]:
    by_path = {sprout.path: sprout for sprout in steps.growth.searched}
    for path, sprout in by_path.items():
        if (split := sprout.node.split) and path:
            parent = by_path[path[:-1]]
            gains = [
                one.gains.max() for one in parent.search.allowed if one.column.name == split.feature
            ]
            if not gains or gains[0] <= _blur(steps, parent):
                yield f"it stops trying {split.feature} below a node where it gained nothing"


def gbm_limits(steps: Steps) -> Iterator[str]:
    plan = steps.before.plan
    assert plan.data.target
    if plan.init is not None:
        yield "it always fits its own start, so the script cannot give it yours"
    if len(plan.data) <= 2 * plan.min_leaf + 1:
        yield f"it refuses fewer than {2 * plan.min_leaf + 2} rows"
    if (plan.depth or 1) > 1 or (plan.leaves or 2) > 50:
        yield "it sizes a tree only by its splits, at most 49"
    if plan.loss.name == "poisson" and (plan.data.target.values % 1).any():
        yield "it refuses counts that are not whole numbers"


def in_predictions(run: Run, new_rows: Dataset) -> Iterator[str]:
    """Hazards that leave the training scores alone."""
    if tied := [one.number for one in run.rounds if one.tie]:
        yield f"in round {tied[0]} two features part the rows alike, and it may pick either"
    splits = (node.split for one in run.rounds for node, _ in one.tree.nodes() if node.split)
    for split in splits:
        values, trained = (d.features[split.feature].values for d in (new_rows, run.plan.data))
        if _may_cross(run.plan, split, values, trained).any():
            yield f"a new row's {split.feature} is by a threshold, and rounding decides its side"


def _may_cross(plan: Plan, split: Split, values: np.ndarray, trained: np.ndarray) -> np.ndarray:
    is_held_exactly = plan.method.thresholds is NEXT_VALUE or _are_binary(trained)
    near = np.abs(values - split.cut) <= SINGLE * np.abs(trained).max()
    near &= ~((values == split.cut) & is_held_exactly)
    if plan.method.thresholds is BIN_EDGE:
        # LightGBM sums one bin by subtraction: zero's, or a dominant value's. Where the node has
        # no row in it, the noise left there can pull the threshold down to it.
        middle = np.median(trained)
        summed = middle if (trained == middle).mean() >= 0.7 else 0
        near |= (split.below < summed) & (summed <= values) & (values <= split.cut)
    return near


def _precision(plan: Plan) -> float:
    assert plan.method.library
    return plan.method.library.precision


def _blur(steps: Steps, sprout: Sprout) -> float:
    """A generous bound on the library's rounding error in this node's gains."""
    plan, search, rows = steps.before.plan, sprout.search, sprout.rows
    assert steps.g is not None and plan.data.target
    g, scores = floats(steps.g[rows]), floats(steps.before.scores[rows])
    slopes = array_value(plan.loss.hessian, plan.data.target.values[rows], scores)
    error = _precision(plan) * (np.abs(g) + slopes * (np.abs(scores) + bool(plan.loss.link))).max()
    spread = error * len(rows) / np.sqrt(float(search.weight))
    cancelled = _precision(plan) * (float(search.total) ** 2 / float(search.weight))
    return float(10 * (cancelled + spread * (spread + np.sqrt(abs(float(search.gain))))))


def _has_a_rival(sprout: Sprout, blur: float) -> bool:
    """Whether a split that parts the rows differently comes within `blur` of the best."""
    winner, index = sprout.search.winner()
    sides = [set(side) for side in np.split(winner.order, [winner.cuts[index]])]
    return any(
        set(one.order[:cut]) not in sides
        for one in sprout.search.allowed
        for cut in one.cuts[one.gains >= sprout.search.gain - blur]
    )


def _cannot_matter(steps: Steps, sprout: Sprout) -> bool:
    """A node whose rows are all alike: splitting it, or not, changes no score."""
    plan = steps.before.plan
    if not sprout.search.is_constant or not (sprout.path or plan.method.adds_unsplit_tree):
        return False
    if plan.loss.corner:  # Its medians would differ, so the library's gain must be exactly zero.
        return _level_is_binary(plan) and not plan.method.is_second_order
    return not plan.loss.link or not np.ptp(floats(steps.before.scores[sprout.rows]))


def _level_is_binary(plan: Plan) -> bool:
    return plan.loss.setting is None or (approximate(plan.loss.setting) * 256).denominator == 1


def _are_binary(values: np.ndarray) -> bool:
    return bool((values * 256 % 1 == 0).all() and np.abs(values).max() < 2**14)
