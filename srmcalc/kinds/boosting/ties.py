"""The other runs that are as right as the solution, because some splits tie."""

from collections import deque
from collections.abc import Iterator

from srmcalc.boosting.quantities import CHOICES, TREE
from srmcalc.boosting.run import Run
from srmcalc.errors import InputError
from srmcalc.trees.growing import Choices
from srmcalc.working.rules import fixed_at, in_decimals
from srmcalc.working.steps import Step, StepId, Working

TieBreaks = dict[int, tuple[int, ...]]  # For each round, as `Choices` has them.


def tied_workings(run: Run) -> Iterator[Working]:
    """Those that depart from the solution at the fewest splits come first."""
    if not any(one.is_tied for one in run.rounds) or not run.working.keeps_every_stage:
        return
    pending = deque([_departures(run, run.working, {})])
    while pending:
        for tie_breaks in pending.popleft():
            changes = {
                StepId(CHOICES, stage): fixed_at(Step(Choices(tie_breaks=breaks)))
                for stage, breaks in tie_breaks.items()
            }
            working = run.working.but(dict(changes.items()))
            yield working
            pending.append(_departures(run, in_decimals(working), tie_breaks))


def _departures(run: Run, working: Working, so_far: TieBreaks) -> Iterator[TieBreaks]:
    """With one more tie broken another way, later than any that has been."""
    for stage in range(max(so_far, default=1), run.plan.rounds + 1):
        try:
            options = working[StepId(TREE, stage)].values.options
        except InputError:
            return
        made = so_far.get(stage, ())
        for split in range(len(made), len(options)):
            usual = (0,) * (split - len(made))
            for option in range(1, options[split]):
                yield so_far | {stage: (*made, *usual, option)}
