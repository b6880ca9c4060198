"""Rules that give one number for a group of rows: a leaf's value, or the start.

The start is the same calculation as a leaf's, made on all rows at F = 0.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction
from functools import partial

import numpy as np
import sympy
from msgspec import Struct
from msgspec.structs import replace
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.losses.record import (
    FITTED_MEAN,
    HESSIAN,
    PSEUDO_RESIDUAL,
    RAW_RESIDUAL,
    RESPONSE,
    SCORE,
    Loss,
)
from srmcalc.maths.measure import Value, approximate
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.tree import Call, Maths, Name, Slot
from srmcalc.maths.writing import setting
from srmcalc.working.arithmetic import (
    MOST_TERMS_SHOWN,
    Arithmetic,
    Constant,
    mean,
    slots,
    worked_from,
)
from srmcalc.working.steps import Quantity, Worked

_SATURATED = 1e-150  # Below this mean Hessian, a Newton step is noise divided by noise.
_GBM_LARGEST_SCORE = 19

# It is a step of its own because a student may round it before taking its log.
MEAN_RESPONSE = Quantity("mean_response", "the mean of y", is_constant=True)


class RowGroup(Struct, frozen=True):
    """Some rows, and a way to get any quantity for them."""

    arithmetic: Arithmetic
    loss: Loss
    of: Callable[[Quantity], np.ndarray]
    l2: Expr = sympy.S.Zero
    weights: np.ndarray | None = None  # All above 0. None counts each row once.
    descent: Expr | None = None  # A student's own formula for r, where that is followed through.

    def total(self, values: np.ndarray) -> Value:
        return self.arithmetic.total(values if self.weights is None else values * self.weights)


class ConstantRule(Struct, frozen=True, eq=False):
    wording: str  # {of} stands for what the rule is applied to.
    work: Callable[[RowGroup], Constant]
    is_newton: bool = False

    @property
    def as_a_start(self) -> Text:
        return say(self.wording, of=RESPONSE.symbol)

    @property
    def as_a_leaf(self) -> Text:
        return say(self.wording, of=RAW_RESIDUAL.symbol)


def _mean_of(quantity: Quantity, group: RowGroup) -> Constant:
    return mean(group.arithmetic, group.of(quantity), group.weights)


def mean_response(group: RowGroup) -> Constant:
    """The mean of y or, where y is a class, the share of the rows that are in the positive one."""
    arithmetic, y = group.arithmetic, group.of(RESPONSE)
    if group.loss.labels.classes:
        no, yes = arithmetic.values([sympy.S.Zero, sympy.S.One])
        y = np.where(y == 1, yes, no)
    return mean(arithmetic, y, group.weights)


def _link_of_mean(group: RowGroup) -> Constant:
    link, arithmetic, average = group.loss.link, group.arithmetic, group.of(MEAN_RESPONSE)[0]
    assert link
    if not average or (group.loss.labels.classes and not average - 1):
        raise InputError(
            "every row has the same label, so the best starting score is infinite. Add rows of "
            "another kind, set init, or use the method plain."
        )
    inverse, name = maths(link.inverse), link.quantity.name
    return Constant(
        arithmetic.evaluate(inverse, **{name: average}), Worked(inverse, {Name(name): average})
    )


def _newton_step(group: RowGroup) -> Constant:
    arithmetic, hessians = group.arithmetic, group.of(HESSIAN)
    total, weight = group.total(group.of(PSEUDO_RESIDUAL)), group.total(hessians)
    divisor = weight + arithmetic.number(group.l2)
    if arithmetic.sign(divisor) < 0 or divisor is sympy.S.Zero:
        raise InputError("a Newton step needs a positive Hessian.")  # As a mistaken p may not give.
    if isinstance(divisor, float) and divisor < _SATURATED * len(hessians):
        return Constant(0.0, is_saturated=True)
    worked = Worked.of("G/(H + λ)" if group.l2 else "G/H", G=total, H=weight, λ=group.l2)
    return Constant(arithmetic.number(total / divisor), worked)


def newton_step_within(limit: Expr) -> ConstantRule:
    def work(group: RowGroup) -> Constant:
        step, arithmetic = _newton_step(group), group.arithmetic
        side = arithmetic.sign(step.value)
        bound = side * arithmetic.number(limit)
        if not step.worked or arithmetic.sign(step.value - bound) != side or side == 0:
            return step
        held = Call((step.worked.formula, setting(side * limit)), "min" if side > 0 else "max")
        return Constant(bound, replace(step.worked, formula=held))

    return ConstantRule(f"{NEWTON.wording}, held within ±{float(limit):g}", work, is_newton=True)


def _poisson_ratio(group: RowGroup) -> Constant:
    """gbm's Poisson leaf: log(Σy/Σmu), or -19 with no claim, limited to keep F within ±19."""
    arithmetic = group.arithmetic
    claims, expected = (arithmetic.total(group.of(one)) for one in (RESPONSE, FITTED_MEAN))
    leaf = Constant(arithmetic.number(sympy.Integer(-_GBM_LARGEST_SCORE)))
    if claims:
        worked = Worked.of("log(Σy/Σmu)", Σy=claims, Σmu=expected)
        leaf = Constant(arithmetic.number(arithmetic.log(claims / expected)), worked)
    scores = arithmetic.sort(group.of(SCORE))
    for score, bound in ((scores[-1], _GBM_LARGEST_SCORE), (scores[0], -_GBM_LARGEST_SCORE)):
        if arithmetic.sign(score + leaf.value - bound) * bound > 0:
            leaf = Constant(bound - score, Worked.of(f"{bound} - F", F=score))
    return leaf


def _in_order(group: RowGroup) -> tuple[np.ndarray, np.ndarray]:
    """The raw residuals in rising order, and their weights."""
    arithmetic, raw = group.arithmetic, group.of(RAW_RESIDUAL)
    if group.weights is None:
        return arithmetic.sort(raw), np.ones(len(raw), int)
    order = np.argsort(arithmetic.comparable(raw)[0], kind="stable")
    return raw[order], group.weights[order]


def _huber_minimum(group: RowGroup) -> Constant:
    """The c at which the residuals about c, each held within ±δ, sum to zero."""
    arithmetic = group.arithmetic
    delta, (raw, weights) = arithmetic.number(group.loss.setting), _in_order(group)
    middle = _middle_of_minimum(group, weights, Fraction(1, 2))
    if arithmetic.sign(raw[math.ceil(middle) - 1] - raw[math.floor(middle) - 1] - 2 * delta) >= 0:
        return MEDIAN.work(group)  # The loss is flat between the two middle values.
    near = arithmetic.comparable(np.append(raw, delta))[0]
    near, reach = near[:-1], near[-1]
    factors = weights if group.weights is None else arithmetic.comparable(weights)[0]
    # That sum falls as c rises, in straight pieces between these knots.
    knots = np.sort(np.concatenate([near - reach, near + reach]))
    index = bisect_left(knots, True, key=lambda c: np.clip(near - c, -reach, reach) @ factors <= 0)
    offsets = near - (knots[index - 1] + knots[index]) / 2
    is_within = abs(offsets) <= reach
    if not is_within.any():  # δ is lost in the rounding of far larger residuals.
        return MEDIAN.work(group)
    net_beyond = arithmetic.total(np.append(weights[offsets > reach], -weights[offsets < -reach]))
    total, size = (arithmetic.total(one[is_within]) for one in (raw * weights, weights))
    formula = "({total} + {beyond} × {delta})/{size}" if net_beyond else "{total}/{size}"
    return worked_from(arithmetic, formula, total=total, beyond=net_beyond, delta=delta, size=size)


Position = Callable[[int, Fraction], Fraction | int]  # From the count of values, and τ.


def _order_statistic(arithmetic: Arithmetic, raw: np.ndarray, place: Fraction | int) -> Constant:
    """The sorted `raw` value at `place`, counting from 1, and interpolated between two values."""
    below, above = raw[math.floor(place) - 1], raw[math.ceil(place) - 1]
    share = sympy.Rational(place % 1)
    weight = arithmetic.number(share)
    value = arithmetic.total(np.array([below, above]) * [1 - weight, weight])
    if not share:
        return Constant(value)
    inputs: dict[Maths, Value] = {Slot("below"): below, Slot("above"): above, Slot("share"): share}
    return Constant(value, Worked(maths("{below} + {share} × ({above} - {below})"), inputs))


def _middle_of_minimum(group: RowGroup, weights: np.ndarray, tau: Fraction) -> Fraction | int:
    """The position of the τ-quantile among sorted rows. On a boundary, it is midway."""
    if group.weights is None:
        rank = len(weights) * tau
        return rank + Fraction(1, 2) if rank.denominator == 1 else math.ceil(rank)
    factors, tolerance = group.arithmetic.comparable(weights)
    running = np.cumsum(factors)
    wanted, noise = running[-1] * tau, running[-1] * tolerance / 1000
    index = int(np.searchsorted(running, wanted - noise))
    meets_it = running[index] <= wanted + noise and index + 1 < len(running)
    return index + Fraction(3, 2) if meets_it else index + 1


def _least_loss(group: RowGroup, tau: Fraction) -> Constant:
    raw, weights = _in_order(group)
    return _order_statistic(group.arithmetic, raw, _middle_of_minimum(group, weights, tau))


def _median(group: RowGroup) -> Constant:
    median = _least_loss(group, Fraction(1, 2))
    if group.weights is not None:
        return Constant(median.value)  # Its interpolation would say nothing of the weights.
    if not 1 < len(group.of(RAW_RESIDUAL)) <= MOST_TERMS_SHOWN:
        return median
    terms = slots(_in_order(group)[0])
    return Constant(median.value, Worked(Call(tuple(terms), "median"), terms))


def _quantile(wording: str, position: Position, tau: Fraction | None = None) -> ConstantRule:
    """A rule for a library's unweighted quantile. By default τ is the loss's own."""

    def work(group: RowGroup) -> Constant:
        raw, _ = _in_order(group)
        place = position(len(raw), tau or approximate(group.loss.setting))
        return _order_statistic(group.arithmetic, raw, place)

    return ConstantRule(wording, work)


def _lower(count: int, tau: Fraction) -> int:
    return math.ceil(count * tau)


ZERO = ConstantRule("0", lambda group: Constant(group.arithmetic.number(sympy.S.Zero)))
HALF = ConstantRule(
    "XGBoost's default for a custom objective, 0.5",
    lambda group: Constant(group.arithmetic.number(sympy.S.Half)),
)
MEAN = ConstantRule("the mean of {of}", partial(_mean_of, RAW_RESIDUAL))
MEAN_PSEUDO_RESIDUAL = ConstantRule("the mean of `r`", partial(_mean_of, PSEUDO_RESIDUAL))
LINK_OF_MEAN = ConstantRule("the score that fits the mean of `y`", _link_of_mean)
NEWTON = ConstantRule("one Newton step", _newton_step, is_newton=True)
POISSON_RATIO = ConstantRule("`log(Σy/Σmu)`", _poisson_ratio)
HUBER_MINIMUM = ConstantRule(
    "the constant `c` that minimises the Huber loss of {of}. At that `c` the differences from it, "
    "each clipped to lie within ±`δ`, add up to 0",
    _huber_minimum,
)
MEDIAN = ConstantRule("the median of {of}", _median)
LOWER_MEDIAN = _quantile("the lower median of {of}", _lower, Fraction(1, 2))
QUANTILE = ConstantRule(
    "the `τ`-quantile of {of}, midway if it is a range",
    lambda group: _least_loss(group, approximate(group.loss.setting)),
)
LOWER_QUANTILE = _quantile("the lower `τ`-quantile of {of}", _lower)
UPPER_QUANTILE = _quantile("the upper `τ`-quantile of {of}", lambda n, tau: math.floor(n * tau) + 1)
LINEAR_QUANTILE = _quantile(
    "the interpolated `τ`-quantile of {of}", lambda n, tau: 1 + (n - 1) * tau
)
