"""Questions on one or two rounds of BinomialBoost: labels ±1, a start at 0, and mean leaves."""

from srmcalc.kinds.boosting.plan import BINOMIALBOOST
from srmcalc.subjects.templates import Dice, Generators, Spec, worded

_RATES = ("0.2", "0.25", "0.4", "0.5", "0.8")
_STORY = (
    "An actuary predicts whether a policy lapses (`y = 1`) or is renewed (`y = -1`) from "
    "{feature}. BinomialBoost uses the loss `ℓ = log(1 + e^(-yF))`, where the score `F` is the "
    "logit of the probability `p` of a lapse.\n\nEvery score starts at 0. Each round fits a stump "
    "to the pseudo-residuals `r = -∂ℓ/∂F` by least squares, so that a leaf's value is its mean "
    "`r`, and adds {rate} times that value to the score."
)


def _labels(dice: Dice) -> list[int]:
    """Labels that change once along the feature, but for a stray or two that no stump can fit."""
    count = dice.pick((5, 6, 7))
    cut, side = dice.pick(range(2, count - 1)), dice.pick((-1, 1))
    y = [side if row < cut else -side for row in range(count)]
    # A stray stays outnumbered on its side, since a leaf of 0 would hide a skipped update.
    sides = [rows for rows in (range(cut - 1), range(cut + 1, count)) if len(rows) > 1]
    for rows in sides if count == 7 else [dice.pick(sides)]:
        y[dice.pick(rows)] *= -1
    return y


def _asking(dice: Dice, question: str, rounds: int, ask: str) -> Spec:
    """`question` has a slot for a row, if it asks about one."""

    y, name, rate = _labels(dice), dice.pick(list(dice.features)), dice.pick(_RATES)
    x, row = dice.ascending(len(y), dice.features[name]), dice.pick(range(1, len(y) + 1))
    story = _STORY.format(feature=dice.business.in_words([name]), rate=rate)
    spec: Spec = {"loss": "logisticpm1", "data": {name: x, "y": y}, "rate": rate}
    spec |= {"row": row} if "{row}" in question else {}
    if ask == "predictions":
        new = dice.pick([one for one in dice.features[name] if one not in x])
        story += f" A new policy, which is not in the table, has {name} = {new}."
        spec["record"] = {name: new}
    return worded(story, question.format(row=row), **spec, rounds=rounds, ask=[ask])


GENERATORS = Generators([BINOMIALBOOST], in_srm_reading=False)


@GENERATORS.add("binomial-leaves", levels=(1,))
def _binomial_leaves(dice: Dice) -> Spec:
    question = "Calculate the values of the first stump's left and right leaves, before shrinkage."
    return _asking(dice, question, rounds=1, ask="leaves")


@GENERATORS.add("lapse-scores", levels=(1, 2), tests=["no-shrinkage"])
def _lapse_scores(dice: Dice) -> Spec:
    question = "Calculate the score of the policy in row {row} after one round."
    return _asking(dice, question, rounds=1, ask="F")


@GENERATORS.add("binomial-new-policy", levels=(2,), tests=["no-shrinkage"])
def _binomial_new_policy(dice: Dice) -> Spec:
    question = "Calculate the new policy's score after one round."
    return _asking(dice, question, rounds=1, ask="predictions")


@GENERATORS.add("binomial-probability", levels=(2,), tests=["no-shrinkage"])
def _binomial_probability(dice: Dice) -> Spec:
    question = "Calculate the probability of a lapse for the policy in row {row} after one round."
    return _asking(dice, question, rounds=1, ask="p")


@GENERATORS.add("binomial-residual", levels=(2, 3), tests=["raw-residual"])
def _binomial_residual(dice: Dice) -> Spec:
    question = "Calculate the pseudo-residual in row {row} that the second stump is fitted to."
    return _asking(dice, question, rounds=1, ask="pseudo_residual")


@GENERATORS.add("binomial-second-leaves", levels=(3,))
def _binomial_second_leaves(dice: Dice) -> Spec:
    question = "Calculate the values of the second stump's left and right leaves, before shrinkage."
    return _asking(dice, question, rounds=2, ask="leaves")


@GENERATORS.add("binomial-second-score", levels=(3,), tests=["no-shrinkage"])
def _binomial_second_score(dice: Dice) -> Spec:
    question = "Calculate the score of the policy in row {row} after two rounds."
    return _asking(dice, question, rounds=2, ask="F")
