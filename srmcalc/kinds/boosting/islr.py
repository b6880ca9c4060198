"""Boosting for regression as the exam's reading, ISLR, puts it: with f̂, λ, B and d."""

from collections.abc import Iterator

from srmcalc.exact.writing import setting
from srmcalc.kinds.boosting.plan import BoostingPlan
from srmcalc.kinds.boosting.quantities import LEAVES, PREDICTIONS
from srmcalc.losses.quantities import PSEUDO_RESIDUAL, SCORE
from srmcalc.notation.sentences import Text, joined, say
from srmcalc.notation.tree import F_HAT, Maths, Name
from srmcalc.trees.steps import GAIN
from srmcalc.trees.wording import size_in_words
from srmcalc.working.steps import Quantity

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
        "Boosting starts from `F = 0`, with shrinkage `λ = {rate}` and `B = {rounds}` {trees}.",
        rate=setting(plan.rate),
        rounds=plan.rounds,
        trees="tree" if plan.rounds == 1 else "trees",
    )
    if plan.trees:
        return
    size: Text = size_in_words(plan.size)
    if plan.size.leaves and plan.size.min_leaf == 1:
        splits = plan.size.leaves - 1
        size = joined([say("`d = {d}`", d=splits), "split" if splits == 1 else "splits"])
    yield say("Each has {size}, chosen for the least RSS.", size=size)
