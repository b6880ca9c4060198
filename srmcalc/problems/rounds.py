"""Boosting problems: those that have `data`."""

from dataclasses import dataclass, field
from functools import cached_property

from srmcalc.boosting.constants import ZERO
from srmcalc.boosting.loop import Run, boost
from srmcalc.boosting.plan import Plan
from srmcalc.data.dataset import Dataset
from srmcalc.data.selection import dataset, new_rows
from srmcalc.data.sheets import sheet_from_lists
from srmcalc.errors import InputError
from srmcalc.exact.measure import Value, involves_exp_or_log, is_decimal
from srmcalc.files.fields import Fields
from srmcalc.losses.catalogue import PARAMETERS
from srmcalc.losses.lookup import read_loss
from srmcalc.losses.record import Loss
from srmcalc.problems.plans import read_plan

BOOSTING_KEYS = (
    *("loss", "data", "rate", "rounds", "trees", "method", "init", "leaves", "splits", "depth"),
    *("min_leaf", "l2", "features", "text", "positive", "predict", "library_version", *PARAMETERS),
)


def is_short(plan: Plan) -> bool:
    """Short enough for every round's rows to be shown unasked."""
    return len(plan.data) <= 30 and plan.rounds <= 10


@dataclass(frozen=True, eq=False)
class Rounds:
    run: Run
    new_rows: Dataset | None = None
    _values: dict[str, list[Value | str]] = field(default_factory=dict, init=False)
    topic = "boosting"

    @property
    def loss(self) -> Loss:
        return self.run.plan.loss

    @cached_property
    def has_tie(self) -> bool:
        return any(one.tie for one in self.run.rounds)

    @property
    def quantities(self) -> list[str]:
        """What may be asked, the default first. Each is taken after the last round."""
        names = ["F", "leaves", "init"] + ([self.loss.link.symbol] if self.loss.link else [])
        if self.run.plan.data.target:
            names += ["pseudo_residual", "raw_residual"]
        if (split := self.run.rounds[-1].tree.split) and not split.levels:
            names.append("threshold")
        return names + ["predictions"] * bool(self.new_rows)

    def count(self, quantity: str) -> int:
        return len(self.values(quantity))

    def values(self, quantity: str) -> list[Value | str]:
        if quantity not in self._values:
            self._values[quantity] = self._work_out(quantity)
        return self._values[quantity]

    def goes_through_exp_or_log(self, quantity: str, index: int) -> bool:
        if quantity == "threshold":
            return False
        value = self.values(quantity)[index]
        from_the_loss = not self.run.plan.trees or quantity in ("p", "mu", "pseudo_residual")
        in_the_value = not is_decimal(value) and involves_exp_or_log(value)
        return in_the_value or (from_the_loss and self.loss.is_transcendental)

    def _work_out(self, quantity: str) -> list[Value | str]:
        tree = self.run.rounds[-1].tree
        match quantity:
            case "init":
                return [self.run.start.value]
            case "leaves":
                return [leaf.value for leaf, _ in tree.leaves()]
            case "threshold" if tree.split:
                return [tree.split.threshold]
            case "predictions" if self.new_rows:
                return list(self.run.predict(self.new_rows))
        return list(self.run.state.quantity(quantity))


def read_rounds(fields: Fields) -> Rounds:
    for key in ("rate",) if "trees" in fields else ("rate", "rounds"):
        if key not in fields:
            raise InputError(f"a boosting problem must state its {key}. Add `{key}:`.")
    loss, sheet = read_loss(fields), sheet_from_lists(fields["data"].mapping)
    target = next((name for name in ("y", "Y") if name in sheet.columns), None)
    data = dataset(sheet, target, loss, fields)
    plan = read_plan(fields, loss, data)
    if not target and not (plan.trees and (plan.init is not None or plan.rules.start is ZERO)):
        needs = "the start, unless `init:` gives it" if plan.trees else "the trees"
        raise InputError(f"data has no column y, which is needed to fit {needs}.")
    run = boost(plan, keep_steps=is_short(plan))
    if "predict" not in fields:
        return Rounds(run)
    node = fields["predict"]
    return Rounds(run, new_rows(sheet_from_lists(node.mapping, node.where), data, fields))
