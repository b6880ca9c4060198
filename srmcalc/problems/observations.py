"""Observations from the fields loss, y, and one of F, p and r."""

from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.exact.measure import compare
from srmcalc.exact.writing import brief
from srmcalc.losses.record import Loss
from srmcalc.problems.fields import Fields
from srmcalc.residual import Observation, observe


def read_observations(fields: Fields) -> list[Observation]:
    loss = fields.loss()
    with fields.reading("y") as node:
        ys = node.numbers()
        for y in ys:
            loss.check_label(y)
    given = fields.one_of("F", "p", "r") or "F"
    with fields.reading(given) as node:
        scores = node.numbers()
        if given == "p":
            scores = [loss.score_for_probability(p) for p in scores]
        if given == "r":
            if len(scores) != len(ys):
                raise InputError(f"y has {len(ys)} values but r has {len(scores)}. Give one each.")
            scores = [score_for_residual(loss, y, r) for y, r in zip(ys, scores, strict=True)]
        return observe(loss, ys, scores)


def score_for_residual(loss: Loss, y: Expr, r: Expr) -> Expr:
    if not loss.score_for_residual:
        raise InputError(f"under {loss.name}, r does not determine the score. Give F.")
    try:
        # r takes the place of F, the formula reader's second variable.
        score = loss.value_of(loss.score_for_residual.replace("r", "F"), y, r)
        if not compare(Observation(loss, y, score).pseudo_residual, r):
            return score
    except InputError:
        pass
    raise InputError(f"under {loss.name}, no score gives r = {brief(r)} when y = {brief(y)}.")
