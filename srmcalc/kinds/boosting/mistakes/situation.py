"""What a mistake in a boosting run has to go on."""

from dataclasses import dataclass

from srmcalc.kinds.boosting import rules
from srmcalc.kinds.boosting.plan import BoostingPlan
from srmcalc.kinds.boosting.quantities import LEAVES
from srmcalc.kinds.boosting.run import Run
from srmcalc.trees.steps import TREE
from srmcalc.working.rules import fixed_at
from srmcalc.working.steps import Changes, Quantity, StepId


@dataclass(frozen=True)
class BoostingCase:
    run: Run
    asked: list[StepId]

    @property
    def plan(self) -> BoostingPlan:
        return self.run.plan

    @property
    def stages(self) -> range:
        """Those at which a slip in one round alone is looked for."""
        last = max(step.stage for step in self.asked)
        return range(1, last + 1) if self.plan.is_short else range(max(last, 1), last + 1)

    @property
    def fitted_stages(self) -> range:
        return range(0) if self.plan.trees else self.stages

    @property
    def last(self) -> int:
        """How many trees there are by the last step that is asked for."""
        return self.stages.stop - 1

    def with_the_same_trees(self, changes: Changes) -> Changes:
        """For a slip in adding up trees that were fitted rightly."""
        steps = (StepId(one, stage) for one in (TREE, LEAVES) for stage in self.fitted_stages)
        return {**{step: fixed_at(self.run.working[step]) for step in steps}, **changes}

    def under(self, plan: BoostingPlan, *quantities: Quantity) -> Changes:
        """Another plan's rules for these quantities."""
        others = rules.boosting_rules(plan)
        return {quantity: others[quantity] for quantity in quantities}
