"""What the command `boost` does: one run, or one under each method."""

from dataclasses import replace
from typing import NamedTuple

from srmcalc.boosting.libraries.comparison import Comparison, compared
from srmcalc.boosting.plan import Library, Plan
from srmcalc.boosting.run import Run, Watch, boost
from srmcalc.charts import Picture
from srmcalc.data.reading import Files
from srmcalc.data.wording import style_of
from srmcalc.document import Document
from srmcalc.errors import InputError
from srmcalc.exact.writing import Json, NumberStyle
from srmcalc.files.fields import Fields
from srmcalc.kinds.boosting.charts import boosting_charts
from srmcalc.kinds.boosting.json import comparison_json, run_json
from srmcalc.kinds.boosting.libraries import side_by_side
from srmcalc.kinds.boosting.reading import plans_to_compare, read_plan, rows_under
from srmcalc.kinds.boosting.solution import in_full
from srmcalc.kinds.rounds import check_steps
from srmcalc.losses.lookup import read_loss


class Job(NamedTuple):
    plan: Plan
    rivals: list[Plan]  # To compare it with.
    with_steps: bool
    style: NumberStyle

    @classmethod
    def read(
        cls,
        fields: Fields,
        files: Files,
        compare: bool,
        steps: bool | None,
    ) -> "Job":
        """`steps` is None to show each round's rows only if the run is short."""
        loss = read_loss(fields)
        rows = rows_under(loss, fields, files)
        plans = plans_to_compare(fields, loss, rows) if compare else [read_plan(fields, loss, rows)]
        plan, *rivals = plans
        check_steps(steps, len(plan.data) * plan.rounds * len(plans))
        return cls(plan, rivals, plan.is_short if steps is None else steps, style_of(fields))

    @property
    def library(self) -> Library:
        if not self.plan.library:
            raise InputError(
                "a script needs trees fitted by one library. Name it in --method.", "--script"
            )
        return self.plan.library

    def done(self, watch: Watch) -> "Result":
        keep_steps = self.with_steps or not len(self.plan.data)
        run = boost(self.plan, keep_steps, watch)
        return Result(
            self, run, compared(run, self.rivals, keep_steps, watch) if self.rivals else None
        )


class Result(NamedTuple):
    job: Job
    run: Run
    comparison: Comparison | None

    def document(self, digits: int) -> Document:
        style = replace(self.job.style, digits=digits)
        if self.comparison:
            return side_by_side(self.comparison, style)
        return in_full(self.run, self.job.with_steps, style)

    def as_json(self) -> Json:
        if self.comparison:
            return comparison_json(self.comparison, self.job.with_steps)
        return run_json(self.run, self.job.with_steps)

    def charts(self) -> list[Picture]:
        return boosting_charts(self.run)
