"""Rules that give one number for a group of rows: a leaf's value, or the start.

The start is the same calculation as a leaf's, made on all rows at F = 0.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np
import sympy
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.exact.measure import Value, approximate
from srmcalc.exact.writing import setting
from srmcalc.losses.quantities import (
    FITTED_MEAN,
    HESSIAN,
    PSEUDO_RESIDUAL,
    RAW_RESIDUAL,
    RESPONSE,
    SCORE,
)
from srmcalc.losses.record import Loss
from srmcalc.notation.parser import maths
from srmcalc.notation.sentences import Text, say
from srmcalc.notation.tree import Call, Maths, Name, Slot
from srmcalc.working.arithmetic import MOST_TERMS_SHOWN, Arithmetic, Constant, mean, slots
from srmcalc.working.steps import Quantity, Worked

_SATURATED = 1e-150  # Below this mean Hessian, a Newton step is noise divided by noise.
_GBM_LARGEST_SCORE = 19


class Group(NamedTuple):
    """Some rows, and a way to get any quantity for them."""

    arithmetic: Arithmetic
    loss: Loss
    of: Callable[[Quantity], np.ndarray]
    l2: Expr = sympy.S.Zero


@dataclass(frozen=True, eq=False)
class ConstantRule:
    template: str  # {of} stands for what the rule is applied to.
    work: Callable[[Group], Constant]
    is_newton: bool = False

    @property
    def as_a_start(self) -> Text:
        return say(self.template, of=RESPONSE.symbol)

    @property
    def as_a_leaf(self) -> Text:
        return say(self.template, of=RAW_RESIDUAL.symbol)


def _mean_of(quantity: Quantity, group: Group) -> Constant:
    return mean(group.arithmetic, group.of(quantity))


def _link_of_mean(group: Group) -> Constant:
    link, arithmetic, y = group.loss.link, group.arithmetic, group.of(RESPONSE)
    assert link
    if group.loss.labels.classes:
        average = arithmetic.number(sympy.Rational(int((y == 1).sum()), len(y)))
    else:
        average = _mean_of(RESPONSE, group).value
    if average == 0 or (group.loss.labels.classes and average == 1):
        raise InputError(
            "every row has the same label, so the best starting score is infinite. Add rows of "
            "another kind, set init, or use the method plain."
        )
    inverse, name = maths(link.inverse), link.quantity.key
    return Constant(
        arithmetic.evaluate(inverse, **{name: average}), Worked(inverse, {Name(name): average})
    )


def _newton_step(group: Group) -> Constant:
    arithmetic, hessians = group.arithmetic, group.of(HESSIAN)
    total, weight = arithmetic.total(group.of(PSEUDO_RESIDUAL)), arithmetic.total(hessians)
    divisor = weight + arithmetic.number(group.l2)
    if arithmetic.sign(divisor) < 0 or divisor is sympy.S.Zero:
        raise InputError("a Newton step needs a positive Hessian.")  # As a mistaken p may not give.
    if isinstance(divisor, float) and divisor < _SATURATED * len(hessians):
        return Constant(0.0, is_saturated=True)
    worked = Worked.of("G/(H + λ)" if group.l2 else "G/H", G=total, H=weight, λ=group.l2)
    return Constant(arithmetic.number(total / divisor), worked)


def newton_step_within(limit: Expr) -> ConstantRule:
    def work(group: Group) -> Constant:
        step, arithmetic = _newton_step(group), group.arithmetic
        side = arithmetic.sign(step.value)
        bound = side * arithmetic.number(limit)
        if not step.worked or arithmetic.sign(step.value - bound) != side or side == 0:
            return step
        held = Call((step.worked.formula, setting(side * limit)), "min" if side > 0 else "max")
        return Constant(bound, step.worked._replace(formula=held))

    return ConstantRule(f"{NEWTON.template}, held within ±{float(limit):g}", work, is_newton=True)


def _poisson_ratio(group: Group) -> Constant:
    """gbm keeps F plus the leaf's value within ±19, and gives -19 where there is no claim."""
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


def _huber_minimum(group: Group) -> Constant:
    """The c at which the residuals about c, each held within ±δ, sum to zero."""
    arithmetic = group.arithmetic
    delta, raw = arithmetic.number(group.loss.setting), arithmetic.sort(group.of(RAW_RESIDUAL))
    middle_gap = raw[len(raw) // 2] - raw[(len(raw) - 1) // 2]
    if arithmetic.sign(middle_gap - 2 * delta) >= 0:
        return MEDIAN.work(group)  # The loss is flat between the two middle values.
    near = arithmetic.comparable(np.append(raw, delta))[0]
    near, reach = near[:-1], near[-1]
    # That sum falls as c rises, in straight pieces between these knots.
    knots = np.sort(np.concatenate([near - reach, near + reach]))
    index = bisect_left(knots, True, key=lambda c: np.clip(near - c, -reach, reach).sum() <= 0)
    offsets = near - (knots[index - 1] + knots[index]) / 2
    within = raw[abs(offsets) <= reach]
    if not len(within):  # δ is lost in the rounding of far larger residuals.
        return MEDIAN.work(group)
    net_beyond = int((offsets > reach).sum() - (offsets < -reach).sum())
    total = arithmetic.total(within)
    top = f"({{total}} + {net_beyond} × δ)" if net_beyond else "{total}"
    worked = Worked(maths(f"{top}/{len(within)}"), {Slot("total"): total, Name("δ"): delta})
    return Constant(arithmetic.number((total + net_beyond * delta) / len(within)), worked)


Position = Callable[[int, Fraction], Fraction | int]  # From the count of values, and τ.


def _order_statistic(group: Group, position: Position, tau: Fraction) -> Constant:
    """`position` counts from 1 in the sorted values. Between two of them, it interpolates."""
    arithmetic = group.arithmetic
    raw = arithmetic.sort(group.of(RAW_RESIDUAL))
    place = position(len(raw), tau)
    below, above, share = (
        raw[math.floor(place) - 1],
        raw[math.ceil(place) - 1],
        sympy.Rational(place % 1),
    )
    weight = arithmetic.number(share)
    value = arithmetic.total(np.array([below, above]) * [1 - weight, weight])
    if not share:
        return Constant(value)
    inputs: dict[Maths, Value] = {Slot("below"): below, Slot("above"): above, Slot("share"): share}
    return Constant(value, Worked(maths("{below} + {share} × ({above} - {below})"), inputs))


def _median(group: Group) -> Constant:
    raw = group.arithmetic.sort(group.of(RAW_RESIDUAL))
    median = _order_statistic(group, _middle_of_minimum, Fraction(1, 2))
    if not 1 < len(raw) <= MOST_TERMS_SHOWN:
        return median
    return Constant(median.value, Worked(Call(tuple(slots(raw)), "median"), slots(raw)))


def _quantile(template: str, position: Position) -> ConstantRule:
    return ConstantRule(
        template, lambda group: _order_statistic(group, position, approximate(group.loss.setting))
    )


def _middle_of_minimum(count: int, tau: Fraction) -> Fraction | int:
    rank = count * tau
    return rank + Fraction(1, 2) if rank.denominator == 1 else math.ceil(rank)


def _lower(count: int, tau: Fraction) -> int:
    return math.ceil(count * tau)


ZERO = ConstantRule("0", lambda group: Constant(group.arithmetic.number(sympy.S.Zero)))
MEAN = ConstantRule("the mean of {of}", partial(_mean_of, RAW_RESIDUAL))
MEAN_PSEUDO_RESIDUAL = ConstantRule("the mean of `r`", partial(_mean_of, PSEUDO_RESIDUAL))
LINK_OF_MEAN = ConstantRule("the score that fits the mean of `y`", _link_of_mean)
NEWTON = ConstantRule("one Newton step", _newton_step, is_newton=True)
POISSON_RATIO = ConstantRule("`log(Σy/Σmu)`", _poisson_ratio)
HUBER_MINIMUM = ConstantRule(
    "the `c` of least Huber loss for {of}: the sum of those within `δ` of `c`, with ±`δ` for each "
    "one beyond, over the number within",
    _huber_minimum,
)
MEDIAN = ConstantRule("the median of {of}", _median)
LOWER_MEDIAN = ConstantRule(
    "the lower median of {of}", lambda group: _order_statistic(group, _lower, Fraction(1, 2))
)
QUANTILE = _quantile("the `τ`-quantile of {of}, midway if it is a range", _middle_of_minimum)
LOWER_QUANTILE = _quantile("the lower `τ`-quantile of {of}", _lower)
UPPER_QUANTILE = _quantile("the upper `τ`-quantile of {of}", lambda n, tau: math.floor(n * tau) + 1)
LINEAR_QUANTILE = _quantile(
    "the interpolated `τ`-quantile of {of}", lambda n, tau: 1 + (n - 1) * tau
)
