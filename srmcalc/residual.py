"""The working of a pseudo-residual, r = -∂ℓ/∂F, for one observation or several."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import sympy
from sympy import Expr

from srmcalc.errors import InputError, counted
from srmcalc.exact import operations
from srmcalc.exact.measure import compare, sign
from srmcalc.exact.simplify import simplify
from srmcalc.exact.writing import brief
from srmcalc.losses.catalogue import BY_NAME
from srmcalc.losses.nudge import Direction, Nudge, sign_check
from srmcalc.losses.record import Loss, exact_value
from srmcalc.losses.symbolic import SIDE

_ATTRIBUTES = {"F": "score", "p": "mean", "mu": "mean", "loss": "level"}


@dataclass(frozen=True)
class Observation:
    """One response and its score under a loss. Each quantity is worked out when first needed."""

    loss: Loss
    y: Expr
    score: Expr

    def value_of(self, formula: str) -> Expr:
        if formula == "r":
            return self.pseudo_residual
        return self.loss.value_of(formula, self.y, self.score)

    def quantity(self, name: str) -> Expr | Direction:
        """By the name that problem files and JSON use."""
        if name.startswith("subgradient"):
            return self.descents[name.endswith("high")]
        return getattr(self, _ATTRIBUTES.get(name, name))

    @cached_property
    def mean(self) -> Expr:
        """p or mu."""
        assert self.loss.link
        return self.value_of(self.loss.link.symbol)

    @cached_property
    def level(self) -> Expr:
        """The value of the loss."""
        return self._on_both_sides(self.loss.expression, "is undefined", may_jump=False)[0]

    @cached_property
    def raw_residual(self) -> Expr:
        return simplify(operations.add(self.y, -self.score))

    @cached_property
    def descents(self) -> list[Expr]:
        """The negative derivative; or at a corner the two one-sided ones, lower first."""
        return self._on_both_sides(self.loss.descent, "has no finite slope", may_jump=True)

    @property
    def subgradient(self) -> list[Expr] | None:
        return self.descents if len(self.descents) == 2 else None

    @cached_property
    def pseudo_residual(self) -> Expr:
        """At a corner, the point of the interval nearest 0."""
        low, high = self.descents[0], self.descents[-1]
        return low if sign(low) > 0 else high if sign(high) < 0 else sympy.S.Zero

    @cached_property
    def nudge(self) -> Nudge:
        return sign_check(self.loss, self.y, self.score, self.level)

    @property
    def direction(self) -> Direction:
        return self.nudge.direction

    def in_other_coding(self) -> "Observation":
        """The same observation under the other logistic loss."""
        other = BY_NAME["logisticpm1" if self.loss.name == "logistic01" else "logistic01"]
        assert other.labels.classes
        return Observation(other, sympy.Integer(other.labels.classes[self.y == 1]), self.score)

    def _on_both_sides(self, formula: Expr, fault: str, may_jump: bool) -> list[Expr]:
        try:
            sides = (-1, 1) if formula.has(SIDE) else (0,)
            values = [exact_value(formula, self.y, self.score, side) for side in sides]
        except InputError as error:
            if error.message == operations.too_large().message:
                fault = "is out of reach"
            raise InputError(f"{self._place} the loss {fault}: {error.message}") from None
        order = compare(values[0], values[-1])
        if order and not may_jump:
            raise InputError(f"{self._place} the loss jumps, so it has no pseudo-residual.")
        return values[::-order] if order else values[:1]

    @property
    def _place(self) -> str:
        return f"at y = {brief(self.y)} and F = {brief(self.score)}"


def observe(loss: Loss, ys: Sequence[Expr], scores: Sequence[Expr]) -> list[Observation]:
    """Pair responses with scores, refusing any pair that has no pseudo-residual."""
    if len(scores) == 1:
        scores = list(scores) * len(ys)
    if len(scores) != len(ys):
        raise InputError(
            f"y has {counted(len(ys), 'value')} but there are {counted(len(scores), 'score')}. "
            "Give one for each y, or one for all of them."
        )
    rows = [Observation(loss, y, score) for y, score in zip(ys, scores, strict=True)]
    for row in rows:
        _ = row.level, row.pseudo_residual
    return rows
