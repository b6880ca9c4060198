"""The start or a leaf under a typed loss: the constant at which the pseudo-residuals sum to 0."""

import numpy as np
import sympy
from msgspec.structs import replace
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.kinds.boosting.leaves import ConstantRule, RowGroup
from srmcalc.losses.arrays import array_value
from srmcalc.losses.least import NO_LEAST, Rows, exact_root, is_linear
from srmcalc.losses.record import RESPONSE, SCORE, Loss
from srmcalc.losses.slopes import exact_value
from srmcalc.losses.symbolic import F
from srmcalc.maths.measure import Value
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.tree import (
    Juxtaposition,
    Maths,
    Name,
    Number,
    Product,
    Relation,
    Sum,
    substitute,
    with_numbers,
)
from srmcalc.maths.writing import NumberStyle, setting
from srmcalc.working.arithmetic import DECIMALS, EXACT, Constant, sum_of
from srmcalc.working.showing import worked_out

_MOST_TERMS = 6
_C = Name("c")


def _least_loss(group: RowGroup) -> Constant:
    descent = group.descent or group.loss.descent
    try:
        return Constant(
            _linear_root(group, descent) if is_linear(descent) else _root(group, descent)
        )
    except InputError as error:
        advice = "Use the method plain, with a number to start from."
        raise InputError(f"{error.message.rstrip('.')}. {advice}") from None


def _linear_root(group: RowGroup, descent: Expr) -> Value:
    """Solve Σr = 0 where r is linear in F. The root is then Σr/Σh."""
    y, scores = group.of(RESPONSE), group.of(SCORE)

    def total(formula: Expr) -> Value:
        if group.arithmetic is DECIMALS:
            return group.total(array_value(formula, y, scores))
        return group.total(
            np.array([exact_value(formula, *row) for row in zip(y, scores, strict=True)])
        )

    curvature = total(-descent.diff(F))
    # A student's own formula may have the wrong sign, and still has a root.
    if not curvature or (group.arithmetic.sign(curvature) < 0 and not group.descent):
        raise InputError(NO_LEAST)
    return group.arithmetic.number(total(descent) / curvature)


def _root(group: RowGroup, descent: Expr) -> Value:
    y, scores = group.of(RESPONSE), group.of(SCORE)
    one = group.arithmetic.number(sympy.S.One)
    weights = np.full(len(y), one) if group.weights is None else group.weights
    loss = None if group.descent else group.loss.expression
    rows = Rows(
        descent, loss, DECIMALS.values(y), DECIMALS.values(scores), DECIMALS.values(weights)
    )
    try:
        root = rows.best_constant()
    except InputError:
        if not group.descent:
            raise
        root = replace(rows, descent=-descent).best_constant()
    if group.arithmetic is not EXACT:
        return root
    exact = exact_root(descent, list(zip(y, scores, weights, strict=True)), root)
    return root if exact is None else exact


LEAST_LOSS = ConstantRule(
    "the constant `c` of least loss, which is where the pseudo-residuals add up to 0", _least_loss
)


def solved_for_c(
    loss: Loss, rows: list[tuple[Value, Value, Value]], root: Value, style: NumberStyle
) -> Text:
    """The equation Σ w r = 0 with its root. At a corner, the sum may only jump across 0."""
    total, c = _total_pull(loss, rows, style), worked_out(None, root, style, _C)
    if loss.is_piecewise:
        return say("{total} turns from positive to negative at {c}", total=total, c=c)
    return say("{zero}, so {c}", zero=Relation((total, Number("0")), ("=",)), c=c)


def _total_pull(loss: Loss, rows: list[tuple[Value, Value, Value]], style: NumberStyle) -> Maths:
    """Σ w r as a formula in c, for rows that are each a y, a score and a weight."""
    residual = loss.residual
    if loss.link:
        residual = substitute(residual, {Name(loss.link.quantity.name): maths(loss.link.formula)})
    settings = zip(loss.parameters, loss.settings, strict=True)
    residual = with_numbers(residual, {Name(one.symbol): setting(x) for one, x in settings})
    style = style.shared_by(value for row in rows for value in row)

    def term(y: Value, score: Value, weight: Value) -> Maths:
        moved = Sum((style.short(score), _C)) if score else _C
        r = substitute(with_numbers(residual, {Name("y"): style.short(y)}), {Name("F"): moved})
        return r if weight == 1 else Product((style.short(weight), r))

    if len(rows) <= _MOST_TERMS:
        return sum_of(term(*row) for row in rows)
    moved = maths("F + c") if any(score for _, score, _ in rows) else _C
    factors = [Name("w")] if any(weight != 1 for *_, weight in rows) else []
    return Juxtaposition((Name("Σ"), *factors, substitute(residual, {Name("F"): moved})))
