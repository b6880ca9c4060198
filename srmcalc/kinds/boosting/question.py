"""What a student is told about a boosting problem."""

from collections.abc import Collection, Iterator

from srmcalc.boosting.leaves import MEDIAN
from srmcalc.boosting.plan import Plan
from srmcalc.boosting.quantities import LEAVES, TRAINING_LOSS
from srmcalc.boosting.run import Run
from srmcalc.boosting.wording import (
    hessian_definition,
    leaf_method,
    start_method,
    tree_method,
    weighting,
)
from srmcalc.data.wording import data_table, further_rows
from srmcalc.document import Block, Section
from srmcalc.errors import counted
from srmcalc.exact.writing import NumberStyle, setting
from srmcalc.losses.wording import corner_convention, in_a_question
from srmcalc.notation.sentences import Text, joined, say
from srmcalc.trees.steps import GAIN
from srmcalc.trees.wording import TIE_RULE, diagram
from srmcalc.working.steps import Quantity


def facts(run: Run, asked: Collection[Quantity], style: NumberStyle) -> Iterator[Block]:
    plan = run.plan
    yield in_a_question(plan.loss)
    if plan.loss.has_corner:
        yield corner_convention(plan.rules.corner)
    if len(plan.data):
        yield data_table(plan.data, {})
    yield from filter(None, [*plan.data.recodings, weighting(plan)])
    yield joined(
        [start_method(plan), say("The shrinkage rate is {rate}.", rate=setting(plan.rate))]
    )
    for number, given in enumerate(plan.trees, 1):
        yield Section(f"Tree {number}", [diagram(given.tree, list(map(style.short, given.leaves)))])
    if not plan.trees:
        yield joined(_fitting(plan))
        if any(one.is_tied for one in run.rounds):
            yield TIE_RULE
        if GAIN in asked and not plan.method.is_second_order:
            yield "A split's gain is the fall in RSS."
    if LEAVES in asked:
        yield _order_of_leaves(plan)
    if TRAINING_LOSS in asked:
        yield say("The training loss is the mean of `ℓ` over the rows.")
    yield from further_rows(plan.new_rows, plan.test_rows)


def _fitting(plan: Plan) -> Iterator[Text]:
    rules = f" by the rules of {plan.library.name} {plan.library.version}" if plan.library else ""
    yield f"Do {counted(plan.rounds, 'round')}{rules}."
    yield tree_method(plan)
    yield hessian_definition(plan)
    if plan.rules.leaf is MEDIAN:  # To know that this is the median is part of the question.
        yield "Each leaf takes the constant of least loss, midway if that is a range."
    else:
        yield leaf_method(plan)
    text = [column.name for column in plan.data.features.values() if column.levels]
    if len(text) < len(plan.data.features):
        yield plan.method.thresholds.method
    for name in text:
        yield f"{name} is categorical: a split may part its levels into any two groups."


def _order_of_leaves(plan: Plan) -> Text:
    if plan.trees:
        return "Leaves are counted with each test's yes side first."
    if not any(column.levels for column in plan.data.features.values()):
        return "Leaves are counted from the left: at each split, the lower values first."
    return say(
        "Leaves are counted from the left. At a split on a number, the lower values come first; at "
        "a split on levels, the group that holds the level with the lowest mean of `r`."
    )
