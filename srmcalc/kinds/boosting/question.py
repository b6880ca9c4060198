"""What a student is told about a boosting problem, in our notation or in ISLR's."""

from collections.abc import Collection, Iterator

from srmcalc.data import wording as data_wording
from srmcalc.errors import counted
from srmcalc.kinds.boosting.leaves import MEDIAN
from srmcalc.kinds.boosting.plan import LEAVES, PREDICTIONS, TRAINING_LOSS, BoostingPlan
from srmcalc.kinds.boosting.run import Run
from srmcalc.kinds.boosting.wording import (
    hessian_definition,
    leaf_method,
    start_method,
    tree_method,
    weighting,
)
from srmcalc.kinds.residual.rules import FORMULA
from srmcalc.losses.record import PSEUDO_RESIDUAL, SCORE
from srmcalc.losses.wording import corner_convention, in_a_derivation, in_a_question
from srmcalc.maths.sentences import Text, convention, joined, say
from srmcalc.maths.tree import F_HAT, Maths, Name
from srmcalc.maths.writing import NumberStyle, setting
from srmcalc.subjects.classifying import CLASSES, PREDICTED_CLASSES, TRAINING_ERROR
from srmcalc.trees.steps import GAIN, depends_on_thresholds
from srmcalc.trees.wording import TIED_SPLITS, diagram, given_trees, size_in_words
from srmcalc.working.document import Block
from srmcalc.working.steps import Quantity, StepId, Working

NOTATION: dict[Maths, Maths] = {Name("F"): F_HAT, Name("rate"): Name("λ")}
# Each quantity's noun, and how it is asked for.
WORDINGS: dict[Quantity, tuple[str, Text]] = {
    SCORE: ("prediction", say("the boosted prediction `F`")),
    PREDICTIONS: ("prediction", say("the boosted prediction `F`")),
    PSEUDO_RESIDUAL: ("residual", say("the residual `r`")),
    LEAVES: ("leaf", "the prediction, before shrinkage,"),
    GAIN: ("fall in RSS", "the fall in RSS from the first split"),
}
ALGORITHM = say(
    "Start from `F = 0`. Each tree is fitted to the residuals `r = y - F`, and `λ` times its "
    "prediction is added to `F`."
)


def settings(plan: BoostingPlan) -> Iterator[Text]:
    yield say(
        "Boosting starts from `F = 0`, and adds {trees} with shrinkage `λ = {rate}`.",
        rate=setting(plan.rate),
        trees=counted(plan.rounds, "tree"),
    )
    if plan.trees:
        return
    size: Text = size_in_words(plan.size)
    if plan.size.leaves and plan.size.min_leaf == 1:
        size = counted(plan.size.leaves - 1, "split")
    subject = "It" if plan.rounds == 1 else "Each"
    yield say("{subject} has {size}, chosen for the least RSS.", subject=subject, size=size)


def facts(
    run: Run, steps: Collection[StepId], style: NumberStyle, is_islr: bool
) -> Iterator[Block]:
    plan, asked = run.plan, {step.quantity for step in steps}
    if is_islr:
        yield f"You are given {'these data' if len(plan.data) else 'the following'}."
    else:
        yield (in_a_derivation if FORMULA in asked else in_a_question)(plan.loss)
    if run.meets_a_corner:
        yield convention("corners", corner_convention(plan.loss, plan.rules.corner))
    if len(plan.data):
        yield data_wording.in_a_question(plan.data)
    yield from filter(None, [*plan.data.recodings, weighting(plan)])
    if not plan.data.features and not any(step.stage for step in steps):
        yield start_method(plan)
        return
    splits = about_the_splits(plan, run.working, steps)
    yield joined([*(settings(plan) if is_islr else _settings(plan)), *splits])
    if plan.trees:
        yield given_trees(
            [diagram(tree, list(map(style.as_given, leaves))) for tree, leaves in plan.trees]
        )
    if any(one.is_tied for one in run.rounds):
        yield TIED_SPLITS
    if GAIN in asked and not (plan.method.is_second_order or is_islr):
        yield "A split's gain is the fall in RSS."
    if LEAVES in asked:
        yield convention("order of leaves", order_of_leaves(plan))
    if plan.classes and asked & {CLASSES, PREDICTED_CLASSES, TRAINING_ERROR}:
        yield convention("classes", plan.classes.rule)
    if TRAINING_LOSS in asked:
        yield say("The training loss is the mean of `ℓ` over the rows.")
    yield from data_wording.further_rows(plan.rows.new, plan.rows.test)


def _settings(plan: BoostingPlan) -> Iterator[Text]:
    yield from (start_method(plan), say("The shrinkage rate is {rate}.", rate=setting(plan.rate)))
    if plan.trees:
        return
    rules = f" by the rules of {plan.library.name} {plan.library.version}" if plan.library else ""
    yield f"Do {counted(plan.rounds, 'round')}{rules}."
    yield tree_method(plan)
    yield hessian_definition(plan)
    if plan.rules.leaf is MEDIAN:  # To know that this is the median is part of the question.
        yield "Each leaf takes the constant of least loss, midway if that is a range."
    else:
        yield leaf_method(plan)


def about_the_splits(
    plan: BoostingPlan, working: Working, steps: Collection[StepId]
) -> Iterator[Text]:
    if plan.trees:
        return
    text = [column.name for column in plan.data.features.values() if column.levels]
    if len(text) < len(plan.data.features) and depends_on_thresholds(working, steps):
        yield convention("thresholds", plan.method.thresholds.method)
    for name in text:
        yield f"{name} is categorical: a split may part its levels into any two groups."


def order_of_leaves(plan: BoostingPlan) -> Text:
    if plan.trees:
        return "Leaves are counted with each test's yes side first."
    if not any(column.levels for column in plan.data.features.values()):
        is_a_stump = plan.size.leaves == 2
        order = "" if is_a_stump else " Leaves are counted from the left."
        return f"At each split, the lower values go left.{order}"
    return say(
        "Leaves are counted from the left. At a split on a number, the lower values come first; at "
        "a split on levels, the group that holds the level with the lowest mean of `r`."
    )
