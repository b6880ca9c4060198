"""The Hessian of a loss, h = ∂²ℓ/∂F², as a formula and as a rule for each row."""

from collections.abc import Iterator
from functools import lru_cache, partial

from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.losses.record import HESSIAN, RESPONSE, SCORE, Loss
from srmcalc.losses.rules import formula, loss_rules, stable_formula
from srmcalc.losses.slopes import descents, exact_value
from srmcalc.maths.measure import compare
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.tree import Maths, equation, subtrees
from srmcalc.working.rules import Given
from srmcalc.working.steps import Place, Rule, Step, Working


@lru_cache(maxsize=100)
def hessian_formula(loss: Loss) -> Maths:
    """The formula for h, wherever the loss has no corner. Since r = -∂ℓ/∂F, it is -∂r/∂F."""
    if loss.curvature:
        return maths(loss.curvature)
    from srmcalc.losses.typed import curvature_by_cases, downhill_slope

    if loss.is_written_in_pieces:
        return curvature_by_cases(loss.formula, loss.link)
    return downhill_slope(loss.residual, loss.link)


def hessian_in_words(loss: Loss) -> Iterator[Text]:
    yield say("The Hessian `h` is the second derivative of the loss, so differentiate once more.")
    if (link := loss.link) and link.quantity.symbol in set(subtrees(loss.residual)):
        yield say(f"For the chain rule, `d{link.quantity.name}/dF = {link.derivative}`.")
    away = ", away from any corner" if loss.is_written_in_pieces else ""
    yield say("`h = -∂r/∂F = {h}`{away}.", h=hessian_formula(loss), away=away)


def hessian_rule(loss: Loss) -> Rule:
    """The formula for h as a rule. Where two pieces of the loss meet, it takes the stated case."""
    if loss.is_piecewise:
        return formula(loss, hessian_formula(loss))
    return stable_formula(loss, hessian_formula(loss), expression=lambda: loss.second_derivative)


def hessian_where_it_exists(loss: Loss) -> Rule:
    """The rule for h, with None in each row where the slope or the curvature jumps."""
    return partial(_where_it_exists, loss)


def _where_it_exists(loss: Loss, at: Place) -> Step:
    ys, scores = at[RESPONSE], at[SCORE]
    if not (loss.is_piecewise and ys.is_exact and scores.is_exact):
        return hessian_rule(loss)(at)
    if all(smooth := list(map(partial(_is_smooth_at, loss), ys.values, scores.values))):
        return hessian_rule(loss)(at)
    # The formula may be undefined in the other rows, so each smooth row is worked alone.
    rules = {**loss_rules(loss), HESSIAN: hessian_rule(loss)}
    each = [
        Working(rules | {RESPONSE: Given((y,)), SCORE: Given((score,))})[HESSIAN]
        if is_so
        else Step((None,))
        for y, score, is_so in zip(ys.values, scores.values, smooth, strict=True)
    ]
    method = equation(maths("h"), hessian_formula(loss))
    return Step(tuple(one.values[0] for one in each), method, lambda row: each[row].worked(0))


@lru_cache(maxsize=10_000)  # The versions of a homework have many rows in common.
def _is_smooth_at(loss: Loss, y: Expr, score: Expr) -> bool:
    low, high = descents(loss, y, score)
    sides = (exact_value(loss.second_derivative, y, score, side) for side in (-1, 1))
    try:
        return low == high and compare(*sides) == 0
    except InputError:  # Its curvature is infinite there.
        return False
