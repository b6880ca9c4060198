"""A loss and its slope at one point, exactly, looked at from each side."""

from collections.abc import Callable
from functools import lru_cache, partial

import sympy
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.exact import operations
from srmcalc.exact.measure import compare, sign
from srmcalc.exact.simplify import simplify
from srmcalc.exact.writing import brief
from srmcalc.losses.record import Corner, Loss
from srmcalc.losses.symbolic import SIDE, F, Y, choose_branch, fold

_EXACT: dict[str, Callable] = {
    **operations.BY_NAME,
    "constant": lambda value: value,
    "sigmoid": lambda value: 1 / (1 + operations.exp(-value)),
    "softplus": lambda value: operations.log(1 + operations.exp(value)),
    "branch": partial(choose_branch, sign),
}


def exact_value(formula: Expr, y: Expr, score: Expr, side: int = 0) -> Expr:
    return simplify(fold(formula, {Y: y, F: score, SIDE: sympy.Integer(side)}, _EXACT))


@lru_cache(maxsize=5_000)
def descents(loss: Loss, y: Expr, score: Expr) -> tuple[Expr, Expr]:
    """The two one-sided values of -∂ℓ/∂F, the lower first. They differ only at a corner."""
    if loss.is_typed and compare(*_on_each_side(loss.expression, y, score, "is undefined")):
        raise InputError(f"{_place(y, score)} the loss jumps, so it has no pseudo-residual.")
    below, above = _on_each_side(loss.descent, y, score, "has no finite slope")
    order = compare(below, above)
    if order == 0:
        return below, below
    return (below, above) if order < 0 else (above, below)


def by_convention(corner: Corner, low: Expr, high: Expr) -> Expr:
    if corner is Corner.LOWER_END or (corner is Corner.NEAREST_ZERO and sign(low) > 0):
        return low
    if corner is Corner.UPPER_END or sign(high) < 0:
        return high
    return sympy.S.Zero


def _on_each_side(formula: Expr, y: Expr, score: Expr, fault: str) -> tuple[Expr, Expr]:
    try:
        return exact_value(formula, y, score, side=-1), exact_value(formula, y, score, side=1)
    except InputError as error:
        if isinstance(error, operations.OutOfRange):
            fault = "is out of reach"
        raise InputError(f"{_place(y, score)} the loss {fault}: {error.message}") from None


def _place(y: Expr, score: Expr) -> str:
    return f"at y = {brief(y)} and F = {brief(score)}"
