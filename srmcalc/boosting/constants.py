"""Rules that give one number for a group of rows: the start, or a leaf's value.

The start is the same calculation as a leaf's, made on all rows at F = 0.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
import sympy
from sympy import Expr

from srmcalc.boosting.arithmetic import Arithmetic
from srmcalc.errors import InputError
from srmcalc.exact.measure import Value, approximate, as_float
from srmcalc.losses.record import Loss

_MOST_TERMS_SHOWN = 8
_SATURATED = 1e-150  # Below this mean Hessian, a Newton step is noise divided by noise.


@dataclass(frozen=True)
class Sample:
    arithmetic: Arithmetic
    loss: Loss
    y: np.ndarray
    scores: np.ndarray
    g: np.ndarray | None = None
    h: np.ndarray | None = None
    l2: Expr = sympy.S.Zero

    @property
    def raw(self) -> np.ndarray:
        return self.arithmetic.add(self.y, -self.scores)


@dataclass(frozen=True)
class Worked:
    """A value, and the sum that gave it as a template with its numbers."""

    value: Value
    template: str = ""
    slots: dict[str, Value] = field(default_factory=dict)
    saturated: bool = False


@dataclass(frozen=True)
class Rule:
    """In `name`, `{}` stands for what the rule is applied to: y, or y - F."""

    name: str
    work: Callable[[Sample], Worked]


def _listed(values: np.ndarray, separator: str) -> tuple[str, dict[str, Value]]:
    if len(values) > _MOST_TERMS_SHOWN:
        return f"{len(values)} values", {}
    slots = {str(index): value for index, value in enumerate(values)}
    return separator.join(f"{{{index}}}" for index in slots), slots


def _mean(arithmetic: Arithmetic, values: np.ndarray) -> Worked:
    total, count = arithmetic.total(values), len(values)
    terms, slots = _listed(values, " + ")
    template = f"({terms})/{count}" if slots else f"{{sum}}/{count}"
    return Worked(arithmetic.number(total / count), template * (count > 1), {"sum": total, **slots})


def _mean_pseudo_residual(sample: Sample) -> Worked:
    assert sample.g is not None
    return _mean(sample.arithmetic, sample.g)


def _link_of_mean(sample: Sample) -> Worked:
    loss, arithmetic = sample.loss, sample.arithmetic
    assert loss.link
    amounts = arithmetic.repeated(sympy.S.One, len(sample.y)) * (sample.y == 1)
    mean = _mean(arithmetic, amounts if loss.labels.classes else sample.y).value
    if mean == 0 or (loss.labels.classes and mean == 1):
        raise InputError(
            "every row has the same label, so the best starting score is infinite. Add rows of "
            "another kind, set init, or use the method plain."
        )
    means = arithmetic.repeated(mean, 1)
    value = arithmetic.evaluate(loss.read(loss.link.inverse), means, means)[0]
    return Worked(value, loss.link.inverse.replace("y", "{mean}"), {"mean": mean})


def _newton(sample: Sample) -> Worked:
    assert sample.g is not None and sample.h is not None
    arithmetic = sample.arithmetic
    total, weight = arithmetic.total(sample.g), arithmetic.total(sample.h)
    slots = {"G": total, "H": weight, "λ": sample.l2}
    divisor = weight + arithmetic.number(sample.l2)
    if as_float(divisor) < _SATURATED * len(sample.g) and isinstance(divisor, float):
        return Worked(0.0, saturated=True)
    template = "G/(H + λ) = {G}/({H} + {λ})" if sample.l2 else "G/H = {G}/{H}"
    return Worked(arithmetic.number(total / divisor), template, slots)


def capped(rule: Rule, cap: Expr) -> Rule:
    def work(sample: Sample) -> Worked:
        worked, limit = rule.work(sample), sample.arithmetic.number(cap)
        side = sample.arithmetic.sign(worked.value)
        if sample.arithmetic.sign(side * worked.value - limit) <= 0:
            return worked
        step = worked.template.partition(" = ")[2]
        template = f"min({step}, {{cap}})" if side > 0 else f"max({step}, {{cap}})"
        return Worked(side * limit, template, worked.slots | {"cap": side * cap})

    return Rule(f"{rule.name}, held within ±{float(cap):g}", work)


def _poisson_ratio(sample: Sample) -> Worked:
    """gbm keeps F plus the leaf's value within ±19, and gives -19 where there is no claim."""
    arithmetic, bound = sample.arithmetic, 19
    claims = arithmetic.total(sample.y)
    expected = arithmetic.total(
        arithmetic.evaluate(sample.loss.read("mu"), sample.y, sample.scores)
    )
    if claims:
        slots = {"y": claims, "mu": expected}
        worked = Worked(
            arithmetic.number(arithmetic.log(claims / expected)), "log({y}/{mu})", slots
        )
    else:
        worked = Worked(arithmetic.number(sympy.Integer(-bound)))
    scores = arithmetic.sort(sample.scores)
    for score, side in ((scores[-1], 1), (scores[0], -1)):
        if arithmetic.sign(side * (score + worked.value) - bound) > 0:
            worked = Worked(side * bound - score, f"{side * bound} - {{F}}", {"F": score})
    return worked


def _huber_minimum(sample: Sample) -> Worked:
    """The c at which the residuals about c, each held within ±δ, sum to zero."""
    arithmetic, delta = sample.arithmetic, sample.arithmetic.number(sample.loss.setting)
    raw, count = arithmetic.sort(sample.raw), len(sample.y)
    if arithmetic.sign(raw[count // 2] - raw[(count - 1) // 2] - 2 * delta) >= 0:
        return MEDIAN.work(sample)  # The loss is flat between the two middle values.
    near = arithmetic.comparable(np.append(raw, delta))[0]
    near, reach = near[:-1], near[-1]
    knots = np.sort(np.concatenate([near - reach, near + reach]))
    index = bisect_left(knots, True, key=lambda c: np.clip(near - c, -reach, reach).sum() <= 0)
    offsets = near - (knots[index - 1] + knots[index]) / 2
    inside = raw[abs(offsets) <= reach]
    pull = int((offsets > reach).sum() - (offsets < -reach).sum())
    if not len(inside):  # δ is lost in the rounding of far larger residuals.
        return MEDIAN.work(sample)
    total = arithmetic.total(inside)
    template = f"({{sum}} {'+-'[pull < 0]} {abs(pull)} × {{δ}})" if pull else "{sum}"
    value = arithmetic.number((total + pull * delta) / len(inside))
    return Worked(
        value,
        f"{template}/{len(inside)}" if inside[1:].size else template,
        {"sum": total, "δ": delta},
    )


def _order_statistic(
    name: str, position: Callable[[int, Fraction], Fraction | int], halfway: bool = False
) -> Rule:
    """`position` counts from 1 in the sorted values; between two of them, it interpolates."""

    def work(sample: Sample) -> Worked:
        arithmetic = sample.arithmetic
        raw = arithmetic.sort(sample.raw)
        place = position(len(raw), Fraction(1, 2) if halfway else approximate(sample.loss.setting))
        below, above, share = raw[math.floor(place) - 1], raw[math.ceil(place) - 1], place % 1
        weight = arithmetic.number(sympy.Rational(share))
        value = arithmetic.total(np.array([below, above]) * [1 - weight, weight])
        terms, slots = _listed(raw, ", ")
        picked = "median" if name.startswith("the median") else f"value {float(place):g} of "
        return Worked(value, f"{picked}({terms})", slots)

    return Rule(name, work)


def _middle_of_minimum(count: int, level: Fraction) -> Fraction | int:
    rank = count * level
    return rank + Fraction(1, 2) if rank.denominator == 1 else math.ceil(rank)


def _lower(count: int, level: Fraction) -> int:
    return math.ceil(count * level)


ZERO = Rule("0", lambda sample: Worked(sample.arithmetic.number(sympy.S.Zero)))
MEAN = Rule("the mean of {}", lambda sample: _mean(sample.arithmetic, sample.raw))
MEAN_PSEUDO_RESIDUAL = Rule("the mean pseudo-residual", _mean_pseudo_residual)
LINK_OF_MEAN = Rule("the score that fits the mean of y", _link_of_mean)
NEWTON = Rule("one Newton step, from G = Σr and H = Σh", _newton)
POISSON_RATIO = Rule("log(Σy/Σmu)", _poisson_ratio)
HUBER_MINIMUM = Rule(
    "the c of least Huber loss for {}: the sum of those within δ of c, with ±δ for each one "
    "beyond, over the number within",
    _huber_minimum,
)
MEDIAN = _order_statistic("the median of {}", _middle_of_minimum, halfway=True)
LOWER_MEDIAN = _order_statistic("the lower median of {}", _lower, halfway=True)
QUANTILE = _order_statistic("the τ-quantile of {}, midway if it is a range", _middle_of_minimum)
LOWER_QUANTILE = _order_statistic("the lower τ-quantile of {}", _lower)
UPPER_QUANTILE = _order_statistic("the upper τ-quantile of {}", lambda n, level: n * level // 1 + 1)
LINEAR_QUANTILE = _order_statistic(
    "the interpolated τ-quantile of {}", lambda count, level: 1 + (count - 1) * level
)
