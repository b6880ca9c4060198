"""The named mistakes in a boosting run. Those in a loss's own steps can be made here too."""

from dataclasses import replace

from srmcalc.kinds.boosting.mistakes import in_the_start, in_the_tree, in_the_update, in_the_weights
from srmcalc.kinds.boosting.mistakes.situation import BoostingCase
from srmcalc.kinds.boosting.run import Run
from srmcalc.losses import mistakes as in_the_loss
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.steps import Quantity, StepId

MISTAKES = Mistakes[BoostingCase](
    [
        *in_the_weights.MISTAKES,
        *in_the_update.MISTAKES,
        *in_the_start.MISTAKES,
        *in_the_tree.MISTAKES,
    ]
)


def variants_in(run: Run, asked: list[StepId]) -> list[tuple[str, Variant]]:
    """The simplest explanations come first: a slip in the step asked for, and in no other."""
    plan = run.plan
    in_a_row = in_the_loss.variants_in(in_the_loss.LossCase(plan.loss, plan.rules.corner))
    stages = dict.fromkeys(step.stage for step in asked if step.quantity.is_by_row)
    found = [(name, _only_at(stage, variant)) for name, variant in in_a_row for stage in stages]
    found += MISTAKES.made_in(BoostingCase(run, asked))
    if plan.is_short and not plan.trees:
        found += [(name, replace(one, is_common=False)) for name, one in in_a_row if one.is_a_habit]
    return found


def _only_at(stage: int, variant: Variant) -> Variant:
    changes = {
        StepId(key, stage) if isinstance(key, Quantity) and not key.is_constant else key: rule
        for key, rule in variant.changes.items()
    }
    return replace(variant, changes=dict(changes.items()))
