"""A plan's rules in words, for its question, its solution and its hints alike."""

from functools import lru_cache

from srmcalc.kinds.boosting.least_loss import LEAST_LOSS
from srmcalc.kinds.boosting.leaves import LINK_OF_MEAN, ConstantRule
from srmcalc.kinds.boosting.plan import BoostingPlan
from srmcalc.losses.catalogue import SQUARED
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.writing import setting
from srmcalc.trees.wording import size_in_words

_remembered = lru_cache(maxsize=100)  # Every round of a long run asks again.
_WHERE_FLAT = say(
    " Where `H = 0` the similarity is 0, and a node whose best split has such a side is left whole."
)


def observed_mean(plan: BoostingPlan) -> str:
    if plan.classes:
        return f"the share of the rows whose class is {plan.classes.positive}"
    return "the overall rate" if plan.data.exposure else "the mean response"


def start_rule(plan: BoostingPlan) -> Text:
    if plan.rules.start is LINK_OF_MEAN and (link := plan.loss.link):
        sentence = "the value at which {fit} equals {observed}"
        return say(sentence, fit=link.quantity.symbol, observed=observed_mean(plan))
    return joined([plan.rules.start.as_a_start, _midway(plan, plan.rules.start)], "")


@_remembered
def start_method(plan: BoostingPlan) -> Text:
    start = start_rule(plan) if plan.init is None else setting(plan.init)
    return say("Every {score} starts at {start}.", score=plan.loss.score_noun, start=start)


@_remembered
def tree_method(plan: BoostingPlan) -> Text:
    size = size_in_words(plan.size)
    if not plan.method.is_second_order:
        is_a_stump = plan.size.leaves == 2 and plan.size.min_leaf == 1
        return say(
            "Fit {tree} to `r`, taking the split that leaves the least RSS.",
            tree="a stump" if is_a_stump else f"a tree of up to {size}",
        )
    least = say(
        " A split is made only if it gains at least `γ = {gamma}`.", gamma=setting(plan.gamma)
    )
    return say(
        "Fit a tree of up to {size} to `r`, taking the split with the greatest gain: the "
        "similarities of its two sides, less that of the whole. A node's similarity is "
        "`G^2/(H + λ)`, with `λ = {l2}`.{least}{flat}",
        least=least if plan.gamma else "",
        flat=_WHERE_FLAT if plan.rules.is_custom and plan.loss.is_piecewise else "",
        size=size,
        l2=setting(plan.l2),
    )


def hessian_definition(plan: BoostingPlan) -> Text:
    if not plan.hessian:
        return ""
    stands_in = plan.rules.hessian and plan.loss is not SQUARED
    return say(
        "`G` is a node's sum of `r`, and `H` its sum of the Hessians `h = {formula}`, {meaning} "
        "the second derivative of the loss.",
        formula=plan.hessian,
        meaning="used in place of" if stands_in else "which is",
    )


@_remembered
def leaf_method(plan: BoostingPlan) -> Text:
    rule = plan.rules.leaf.as_a_leaf
    if plan.rules.leaf.is_newton:
        rule = joined([rule, say("`G/(H + λ)`" if plan.l2 else "`G/H`")], ", ")
    return say("Each leaf takes {rule}{midway}.", rule=rule, midway=_midway(plan, plan.rules.leaf))


def _midway(plan: BoostingPlan, rule: ConstantRule) -> str:
    return " (midway, if that is a range)" if rule is LEAST_LOSS and plan.loss.is_piecewise else ""


@_remembered
def update_method(plan: BoostingPlan) -> Text:
    return say(
        "Each tree adds its leaf's value, times the shrinkage rate {rate}, to the {score} `F`.",
        rate=setting(plan.rate),
        score=plan.loss.score_noun,
    )


def new_row_method(plan: BoostingPlan) -> Text:
    return say(
        "Follow the new observation to its leaf in {trees}, and add that leaf's value, times the "
        "shrinkage rate, to its {score}.",
        trees="each tree" if plan.rounds > 1 else "the tree",
        score=plan.loss.score_noun,
    )


def weighting(plan: BoostingPlan) -> Text:
    data = plan.data
    factors = " × ".join(column.name for column in (data.weight, data.exposure) if column)
    if not (factors and data.target):
        return ""
    rate = ""
    if data.exposure:
        rate = f"The response is the rate {data.target.name}/{data.exposure.name}."
    sentence = "Each row is weighted by its {factors}, in every sum, mean, median and RSS."
    return joined([rate, say(sentence, factors=factors)])
