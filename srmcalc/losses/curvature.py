"""The Hessian of a loss, h = ∂²ℓ/∂F², as a formula and as a rule for each row."""

from collections.abc import Iterator
from functools import lru_cache, partial

from sympy import Expr

from srmcalc.losses.record import RESPONSE, SCORE, Loss
from srmcalc.losses.rules import formula, stable_formula
from srmcalc.losses.slopes import descents, exact_value
from srmcalc.maths.measure import compare
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.tree import Maths, subtrees
from srmcalc.working.steps import Place, Rule, Step


@lru_cache(maxsize=100)
def hessian_formula(loss: Loss) -> Maths:
    """The formula for h, wherever the loss has no corner. Since r = -∂ℓ/∂F, it is -∂r/∂F."""
    if loss.curvature:
        return maths(loss.curvature)
    from srmcalc.losses.typed import downhill_slope

    return downhill_slope(loss.residual, loss.link)


def hessian_in_words(loss: Loss) -> Iterator[Text]:
    yield say("The Hessian `h` is the second derivative of the loss, so differentiate once more.")
    if (link := loss.link) and link.quantity.symbol in set(subtrees(loss.residual)):
        yield say(f"For the chain rule, `d{link.quantity.key}/dF = {link.derivative}`.")
    away = ", away from any corner" if loss.is_written_in_pieces else ""
    yield say("`h = -∂r/∂F = {h}`{away}.", h=hessian_formula(loss), away=away)


def hessian_rule(loss: Loss) -> Rule:
    """The formula for h as a rule. Where two pieces of the loss meet, it takes the stated case."""
    if loss.is_piecewise:
        return formula(loss, hessian_formula(loss))
    return stable_formula(loss, hessian_formula(loss), expression=lambda: loss.second_derivative)


def hessian_where_it_exists(loss: Loss) -> Rule:
    """The same, but with None for each row at which the slope or the curvature jumps."""
    return partial(_where_it_exists, loss)


def _where_it_exists(loss: Loss, at: Place) -> Step:
    step = hessian_rule(loss)(at)
    if not (loss.is_piecewise and step.is_exact):
        return step
    rows = zip(at[RESPONSE].values, at[SCORE].values, step.values, strict=True)
    values = tuple(h if _is_smooth_at(loss, y, score) else None for y, score, h in rows)
    return Step(values, step.method, step.worked)


def _is_smooth_at(loss: Loss, y: Expr, score: Expr) -> bool:
    low, high = descents(loss, y, score)
    sides = (exact_value(loss.second_derivative, y, score, side) for side in (-1, 1))
    return low == high and compare(*sides) == 0
