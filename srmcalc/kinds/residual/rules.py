"""The working for some observations: the loss's own steps, and the checks that follow them."""

from enum import Enum, auto
from functools import partial

from sympy import Expr

from srmcalc.losses.curvature import hessian_where_it_exists
from srmcalc.losses.record import (
    HESSIAN,
    LOSS,
    PROBABILITY,
    PSEUDO_RESIDUAL,
    RAW_RESIDUAL,
    RESPONSE,
    SCORE,
    Loss,
)
from srmcalc.losses.rules import formula, loss_rules
from srmcalc.losses.slopes import sign_check
from srmcalc.maths.measure import as_expr, compare, sign
from srmcalc.maths.parser import maths
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import say
from srmcalc.working.rules import Given
from srmcalc.working.steps import ROW, Place, Quantity, Rule, Step, StepId, Working

SIGN_CHECK = Quantity("sign_check", "sign check")
DIRECTION = Quantity(
    "direction", "direction", "whether the score should rise, fall or stay the same", ROW
)
AGREEMENT = Quantity("agreement", "agreement")
MEANING = Quantity("meaning", "meaning")
FORMULA = Quantity(
    "formula",
    maths("r"),
    say("a formula for the pseudo-residual `r`"),
    is_constant=True,
    nouns=("formula for r", "residual"),
)

DIRECTION_OF_SIGN = {1: "up", -1: "down", 0: "none"}


class Agreement(Enum):
    EQUAL = auto()
    SMALLER = auto()
    LARGER = auto()
    OPPOSITE = auto()


def working_of(loss: Loss, ys: list[Expr], given: Quantity, values: list[Expr]) -> Working:
    """The working from each y and a `given`: the score, the probability or the pseudo-residual."""
    rules: dict[Quantity | StepId, Rule] = {
        **dict(loss_rules(loss).items()),
        SIGN_CHECK: partial(_sign_checks, loss),
        DIRECTION: _directions,
        AGREEMENT: agreements,
        MEANING: partial(_meanings, loss),
        FORMULA: formula_rule(loss),
        HESSIAN: hessian_where_it_exists(loss),
        RESPONSE: Given(tuple(ys)),
        given: Given(tuple(values)),
    }
    if given is PROBABILITY and loss.link:
        rules[SCORE] = formula(loss, maths(loss.link.inverse))
    if given is PSEUDO_RESIDUAL:
        rules[SCORE] = formula(loss, maths(loss.score_from_residual), also=(PSEUDO_RESIDUAL,))
    return Working(rules)


def formula_rule(loss: Loss) -> Rule:
    return lambda at: Step((as_text(loss.residual),))


def _sign_checks(loss: Loss, at: Place) -> Step:
    """Each row's sign check, made from y and F alone so that no mistake elsewhere affects it."""
    ys, scores = (tuple(map(as_expr, at[one].values)) for one in (RESPONSE, SCORE))
    afresh = Working({**dict(loss_rules(loss).items()), RESPONSE: Given(ys), SCORE: Given(scores)})
    rows = zip(ys, scores, afresh[LOSS].values, strict=True)
    return Step(tuple(sign_check(loss, *row) for row in rows))


def _directions(at: Place) -> Step:
    return Step(tuple(check.direction for check in at[SIGN_CHECK].values))


def agreements(at: Place) -> Step:
    return Step(tuple(map(_agreement, at[RAW_RESIDUAL].values, at[PSEUDO_RESIDUAL].values)))


def _agreement(raw: Expr, residual: Expr) -> Agreement:
    if compare(raw, residual) == 0:
        return Agreement.EQUAL
    if sign(raw) * sign(residual) < 0:
        return Agreement.OPPOSITE
    side = sign(raw) or sign(residual)
    return Agreement.LARGER if compare(residual, raw) == side else Agreement.SMALLER


def _meanings(loss: Loss, at: Place) -> Step:
    """For each row, the place in the loss's list of the first meaning whose condition holds."""
    *conditional, _ = loss.teaching.meanings
    cases = [f"{place} if {one.condition}, else" for place, one in enumerate(conditional)]
    tree = maths(" ".join([*cases, str(len(conditional))]))
    return formula(loss, tree, also=(PSEUDO_RESIDUAL,))(at)
