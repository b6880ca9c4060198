"""Pseudo-residual problems, from the fields loss, y, and one of F, p and r."""

from dataclasses import dataclass, replace

from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.exact.measure import Value, compare, involves_exp_or_log
from srmcalc.exact.writing import brief
from srmcalc.files.fields import Fields, numbers_in
from srmcalc.files.nodes import as_columns
from srmcalc.losses.catalogue import PARAMETERS
from srmcalc.losses.lookup import read_loss
from srmcalc.losses.record import Loss
from srmcalc.residual import Observation, observe

OBSERVATION_KEYS = ("loss", "y", "F", "p", "r", *PARAMETERS)


@dataclass(frozen=True)
class Observations:
    rows: list[Observation]
    given: str  # F, p or r.

    @property
    def loss(self) -> Loss:
        return self.rows[0].loss

    @property
    def topic(self) -> str:
        return self.loss.name if self.loss.residual else "formula"

    @property
    def quantities(self) -> list[str]:
        """What may be asked, the default first."""
        names = ["pseudo_residual", "raw_residual", "loss", "direction", "F"]
        names += [self.loss.link.symbol] if self.loss.link else []
        if all(row.subgradient for row in self.rows):
            names += ["subgradient_low", "subgradient_high"]
        names.remove("pseudo_residual" if self.given == "r" else self.given)
        return sorted(names, key=lambda name: name != "F") if self.given == "r" else names

    def count(self, quantity: str) -> int:
        return len(self.rows)

    def values(self, quantity: str) -> list[Value | str]:
        return [row.quantity(quantity) for row in self.rows]

    def goes_through_exp_or_log(self, quantity: str, index: int) -> bool:
        row = self.rows[index]
        in_the_loss = self.loss.is_transcendental and quantity != "raw_residual"
        return in_the_loss or involves_exp_or_log(row.y) or involves_exp_or_log(row.score)


def read_observations(fields: Fields) -> Observations:
    loss = read_loss(fields)
    given = fields.one_of("F", "p", "r") or "F"
    fields = replace(fields, nodes=as_columns({key: fields[key] for key in ("y", given)}))
    with fields.reading("y") as node:
        ys = numbers_in(node)
        for y in ys:
            loss.check_label(y)
    with fields.reading(given) as node:
        scores = numbers_in(node)
        if given == "p":
            scores = [loss.score_for_probability(p) for p in scores]
        if given == "r":
            if len(scores) != len(ys):
                raise InputError(f"y has {len(ys)} values but r has {len(scores)}. Give one each.")
            scores = [score_for_residual(loss, y, r) for y, r in zip(ys, scores, strict=True)]
        return Observations(observe(loss, ys, scores), given)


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
