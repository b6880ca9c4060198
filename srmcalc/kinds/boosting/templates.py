"""Questions on boosting rounds: in the exam's manner, under other losses, and on BinomialBoost."""

from collections.abc import Iterable, Iterator

from srmcalc.kinds.boosting.plan import BINOMIALBOOST, BOOSTING
from srmcalc.subjects.templates import (
    AGES,
    NUMBER_WORDS,
    ORDINALS,
    Dice,
    Form,
    Spec,
    Templates,
    a_holder,
    costs_with_a_step,
    random_tree,
    redrawn,
    worded,
)

_R = "pseudo_residual"
_UPDATED_PREDICTION = "Calculate the updated prediction for the {} claim."

_RATES = ("0.1", "0.2", "0.25", "0.5")
_ZERO = "a prediction of 0"
_AS_IN_ISLR = {"manner": "exam"}  # Its solution then speaks of residuals, as its story does.
_BOTH_LEAVES = "Calculate the values of the left and the right leaf, before shrinkage."


def _feature(dice: Dice, rows: int) -> tuple[str, list[int]]:
    name = dice.pick(list(dice.features))
    return name, dice.ascending(rows, dice.features[name])


def _costs_from(dice: Dice, features: Iterable[str]) -> str:
    predictors = dice.business.in_words(features)
    return f"An actuary predicts a claim's cost y, in hundreds, from {predictors}."


def _given_stump(dice: Dice, ask: str, question: str, start: str = _ZERO) -> Spec:
    name, x = _feature(dice, 3)
    y = dice.ascending(3, range(6, 60, 6) if ask == "rss" else range(60, 600, 60))
    cut = 1 if y[1] - y[0] > y[2] - y[1] else 2  # The best stump splits the wider gap.
    rate, row = dice.pick(_RATES), dice.pick((1, 2, 3))
    first = 0 if start == _ZERO else sum(y) // 3
    left, right = (sum(part) // len(part) - first for part in (y[:cut], y[cut:]))
    # From level 2 a row sits on the threshold, so the test must be read with care.
    tests = [f"{name} < {x[cut]}", f"{name} <= {x[cut - 1]}"]
    test = dice.pick(tests) if dice.level > 1 else f"{name} < {(x[cut - 1] + x[cut]) / 2:g}"
    spec: Spec = {"loss": "squared", "data": {name: x, "y": y}, "rate": rate}
    spec |= {"trees": [{"if": test, "then": left, "else": right}], "ask": [ask]}
    spec |= ({} if ask == "rss" else {"row": row}) | (
        {"method": "friedman"} if first else _AS_IN_ISLR
    )
    story = (
        f"{_costs_from(dice, [name])} Boosting starts from {start}, "
        f"with shrinkage `λ = {rate}`. The three training claims and the first tree follow."
    )
    return worded(story, question.format(ORDINALS[row]), **spec)


def _leaves_round(dice: Dice, mean: float) -> Iterator[int]:
    """Draw four leaf values, in pairs that lie on either side of a mean."""
    gaps = iter(dice.random.sample(range(20, 260, 20), 4))
    for _ in range(2):
        for side in dice.random.sample((-1, 1), 2):
            yield 20 * round(mean / 20) + side * next(gaps)


def _stumps(dice: Dice, y: list[int], rounds: int, ask: str, question: str) -> Spec:
    """Write a question on fitted stumps. `question` has slots for a row, a side and a new row."""
    name, x = _feature(dice, len(y))
    rate, row = "0.5" if rounds > 1 else dice.pick(_RATES), dice.pick(range(1, len(y) + 1))
    spec: Spec = {"loss": "squared", "data": {name: x, "y": y}, "rounds": rounds, "rate": rate}
    side, new = dice.pick((1, 2)), dice.pick([one for one in dice.features[name] if one not in x])
    if ask == "predictions":
        spec["record"] = {name: new}
    elif ask in ("leaves", "F", _R):
        spec["row"] = side if ask == "leaves" else row
    stumps = "two stumps in turn" if rounds > 1 else "one stump"
    story = (
        f"{_costs_from(dice, [name])} Boosting starts from a prediction of 0, and fits {stumps} "
        f"to the residuals, with shrinkage `λ = {rate}`. A stump makes the one split that leaves "
        "the least RSS."
    )
    slots = {
        "row": ORDINALS[row],
        "side": ("left", "right")[side - 1],
        "new": f"with {name} = {new}",
    }
    return worded(story, question.format(**slots), **spec, **_AS_IN_ISLR, ask=[ask])


IN_THE_READING = Templates([BOOSTING])


@IN_THE_READING.add(
    "boosted-prediction",
    levels=(1, 2, 3),
    tests=["no-shrinkage", "wrong-leaf"],
    form=Form.FIGURE,
    ask="predictions",
)
@IN_THE_READING.add(
    "boosted-residual",
    levels=(2, 3),
    tests=["no-shrinkage", "wrong-leaf"],
    form=Form.FIGURE,
    ask=_R,
)
def _route(dice: Dice, ask: str) -> Spec:
    (record, someone), rate, holder = a_holder(dice), dice.pick(_RATES), dice.business.holder
    depth, count = (2 if dice.level == 3 else 1), (2 if dice.level == 1 else 3)
    # Each tree takes the share λ off the mean residual, round which the next one's leaves lie.
    mean_cost = dice.pick(range(600, 820, 20))
    means = [mean_cost * (1 - float(rate)) ** earlier for earlier in range(count)]
    trees = [random_tree(dice, depth, _leaves_round(dice, mean), record) for mean in means]
    story = (
        f"Boosting predicts a {holder}'s annual claim cost y from "
        f"{dice.business.predictors(record)}. It starts from a prediction of 0, and adds these "
        f"{NUMBER_WORDS[count]} trees with shrinkage `λ = {rate}`."
    )
    spec: Spec = {"loss": "squared", "rate": rate, "trees": trees, "ask": [ask], **_AS_IN_ISLR}
    if ask == "predictions":
        question = f"{someone} Calculate the boosted prediction for this {holder}."
        return worded(story, question, **spec, record=record)
    data = {name: [value] for name, value in record.items()} | {"y": [10 * dice.between(50, 90)]}
    story += f" The table describes one {holder} in the training data."
    question = f"Calculate this {holder}'s residual after the last tree has been added."
    return worded(story, question, **spec, data=data)


@IN_THE_READING.add("first-threshold", levels=(2,))
def _threshold(dice: Dice) -> Spec:
    return _stumps(dice, costs_with_a_step(dice), 1, "threshold", "Determine the stump's cutpoint.")


@IN_THE_READING.add(
    "stump-prediction",
    levels=(1, 2),
    tests=["no-shrinkage", "wrong-leaf", "wrong-start"],
    form=Form.FIGURE,
)
def _stump_prediction(dice: Dice) -> Spec:
    return _given_stump(dice, "F", _UPDATED_PREDICTION)


@IN_THE_READING.add(
    "stump-residual",
    levels=(1, 2),
    tests=["no-shrinkage", "prediction-for-residual"],
    form=Form.FIGURE,
)
def _stump_residual(dice: Dice) -> Spec:
    return _given_stump(dice, _R, "Calculate the updated residual of the {} claim.")


@IN_THE_READING.add("stump-rss", levels=(2, 3), tests=["no-shrinkage"], form=Form.FIGURE)
def _stump_rss(dice: Dice) -> Spec:
    question = "Calculate the sum of the squared residuals after this tree has been added."
    return _given_stump(dice, "rss", question)


_ON_FITTED_STUMPS = {  # By what is asked, and after how many rounds.
    ("leaves", 1): "Calculate the stump's prediction in its {side} leaf, before shrinkage.",
    ("gain", 1): "Calculate the decrease in RSS from the stump's split, before shrinkage.",
    (_R, 1): "Calculate the updated residual of the {row} claim.",
    ("mse", 1): "Calculate the boosted model's training mean squared error.",
    ("leaves", 2): "Calculate the second stump's {side} leaf value, before shrinkage.",
    ("F", 2): "Calculate the boosted prediction for the {row} claim, after both stumps.",
    ("predictions", 2): "Calculate the boosted prediction, after both stumps, for a claim {new}.",
}


@IN_THE_READING.add("first-leaves", levels=(1, 2), ask="leaves")
@IN_THE_READING.add("first-gain", levels=(2,), ask="gain")
@IN_THE_READING.add("first-residuals", levels=(3,), tests=["no-shrinkage"], ask=_R)
@IN_THE_READING.add("first-mse", levels=(3,), tests=["no-shrinkage"], ask="mse")
@IN_THE_READING.add("second-leaves", levels=(3,), tests=["old-residuals"], ask="leaves", rounds=2)
@IN_THE_READING.add("second-prediction", levels=(3,), tests=["no-shrinkage"], ask="F", rounds=2)
@IN_THE_READING.add("new-row", levels=(3,), tests=["no-shrinkage"], ask="predictions", rounds=2)
def _from_scratch(dice: Dice, ask: str, rounds: int = 1) -> Spec:
    y = dice.random.sample(range(12, 12 * (10 + dice.slack), 12), 3 if rounds > 1 else 4)
    question = _ON_FITTED_STUMPS[ask, rounds]
    return _stumps(dice, sorted(y) if dice.level == 1 else y, rounds, ask, question)


BEYOND_THE_READING = Templates([BOOSTING], in_srm_reading=False)


@BEYOND_THE_READING.add("from-the-mean", levels=(2,), tests=["wrong-start"])
def _from_the_mean(dice: Dice) -> Spec:
    return _given_stump(
        dice, "F", _UPDATED_PREDICTION, start="a prediction, or score, equal to the mean cost"
    )


@BEYOND_THE_READING.add("median-leaf", levels=(2, 3), tests=["mean-leaf"])
@redrawn
def _median_leaf(dice: Dice) -> Spec | None:
    halves = [dice.random.sample(range(low, high, 2), 3) for low, high in ((2, 24), (26, 90))]
    if any(sum(half) == 3 * sorted(half)[1] for half in halves):  # Its mean would do as well.
        return None
    dice.random.shuffle(halves)
    (name, x), rate, row = _feature(dice, 6), dice.pick(_RATES), dice.pick(range(1, 7))
    story = (
        f"{_costs_from(dice, [name])} Boosting uses the absolute loss, `ℓ = |y - F|`, and starts "
        "every prediction, or score, `F` at the median cost. It fits one stump to the "
        "pseudo-residuals by least squares, and then gives each leaf the constant that minimises "
        f"the loss in it. The shrinkage is `λ = {rate}`."
    )
    spec = {"loss": "absolute", "data": {name: x, "y": halves[0] + halves[1]}, "rate": rate}
    if dice.level == 2:
        return worded(story, _BOTH_LEAVES, **spec, rounds=1, ask=["leaves"])
    question = f"Calculate the updated prediction for the {ORDINALS[row]} claim."
    return worded(story, question, **spec, rounds=1, ask=["F"], row=row)


@BEYOND_THE_READING.add("newton-leaves", levels=(3,), tests=["mean-leaf"])
def _newton_leaves(dice: Dice) -> Spec:
    y = [0, 1, *(dice.pick((0, 1)) for _ in range(dice.pick((2, 3))))]
    dice.random.shuffle(y)
    name, x = _feature(dice, len(y))
    story = (
        f"An actuary predicts whether a policy lapses (`y = 1`) or is renewed (`y = 0`) from "
        f"{dice.business.in_words([name])}. Boosting uses the logistic loss, and starts every "
        "score at the logit of the observed lapse rate. It fits one stump by least squares to the "
        "pseudo-residuals `r = y - p`, where `p` is the fitted probability of a lapse. "
        "Each leaf then takes one Newton step: its sum of `r`, divided by its sum "
        "of `p(1 - p)`."
    )
    spec = {"loss": "logistic01", "method": "friedman", "data": {name: x, "y": y}}
    return worded(story, _BOTH_LEAVES, **spec, rate="0.1", rounds=1, ask=["leaves"])


@BEYOND_THE_READING.add("claim-frequency", levels=(2,), tests=["ignored-exposure"], ask="init")
@BEYOND_THE_READING.add("exposed-leaves", levels=(3,), tests=["ignored-weights"], ask="leaves")
def _claim_counts(dice: Dice, ask: str) -> Spec:
    years = [10 * dice.between(1, 8) for _ in range(4)]
    rates = sorted(dice.random.sample(range(1, 7), 4), reverse=True)
    claims = [rate * exposure // 10 for rate, exposure in zip(rates, years, strict=True)]
    data = {"age": dice.ascending(4, AGES), "exposure": years, "y": claims}
    story = (
        "The table gives the exposure, in years, and the number of claims y for drivers of "
        "four ages. Boosting models the claim rate `mu = e^F` with the Poisson negative "
        "log-likelihood as its loss, and starts every score `F` at the constant that "
        "minimises it."
    )
    question = "Calculate the starting score."
    if ask == "leaves":
        story += (
            " Each row's pseudo-residual is its observed rate less `mu`. One stump is fitted "
            "to those by least squares, weighted by exposure. Each leaf then takes one "
            "Newton step: its actual less its expected claims, divided by its expected claims."
        )
        question = _BOTH_LEAVES
    spec = {"loss": "poisson", "data": data, "exposure": "exposure", "rate": "0.1"}
    return worded(story, question, **spec, rounds=1, ask=[ask])


_BINOMIAL_RATES = ("0.2", "0.25", "0.4", "0.5", "0.8")
_BINOMIAL_STORY = (
    "An actuary predicts whether a policy lapses (`y = 1`) or is renewed (`y = -1`) from "
    "{feature}. BinomialBoost uses the loss `ℓ = log(1 + e^(-yF))`, where the score `F` is the "
    "logit of the probability `p` of a lapse.\n\nEvery score starts at 0. Each round fits a stump "
    "to the pseudo-residuals `r = -∂ℓ/∂F` by least squares, so that a leaf's value is its mean "
    "`r`, and adds {rate} times that value to the score."
)


def _labels(dice: Dice) -> list[int]:
    """Draw labels that change once along the feature, with a stray or two that no stump can fit."""
    count = dice.pick((5, 6, 7))
    cut, side = dice.pick(range(2, count - 1)), dice.pick((-1, 1))
    y = [side if row < cut else -side for row in range(count)]
    # A stray stays outnumbered on its side, since a leaf of 0 would hide a skipped update.
    sides = [rows for rows in (range(cut - 1), range(cut + 1, count)) if len(rows) > 1]
    for rows in sides if count == 7 else [dice.pick(sides)]:
        y[dice.pick(rows)] *= -1
    return y


BINOMIAL = Templates([BINOMIALBOOST], in_srm_reading=False)


_LEAVES = "Calculate the values of the {} stump's left and right leaves, before shrinkage."
_ON_BINOMIALBOOST = {  # By what is asked, and after how many rounds.
    ("leaves", 1): _LEAVES.format("first"),
    ("F", 1): "Calculate the score of the policy in row {row} after one round.",
    ("predictions", 1): "Calculate the new policy's score after one round.",
    ("p", 1): "Calculate the probability of a lapse for the policy in row {row} after one round.",
    (_R, 1): "Calculate the pseudo-residual in row {row} that the second stump is fitted to.",
    ("leaves", 2): _LEAVES.format("second"),
    ("F", 2): "Calculate the score of the policy in row {row} after two rounds.",
}


@BINOMIAL.add("binomial-leaves", levels=(1,), ask="leaves")
@BINOMIAL.add("lapse-scores", levels=(1, 2), tests=["no-shrinkage"], ask="F")
@BINOMIAL.add("binomial-new-policy", levels=(2,), tests=["no-shrinkage"], ask="predictions")
@BINOMIAL.add("binomial-probability", levels=(2,), tests=["no-shrinkage"], ask="p")
@BINOMIAL.add("binomial-residual", levels=(2, 3), tests=["raw-residual"], ask=_R)
@BINOMIAL.add("binomial-second-leaves", levels=(3,), ask="leaves", rounds=2)
@BINOMIAL.add("binomial-second-score", levels=(3,), tests=["no-shrinkage"], ask="F", rounds=2)
def _binomial(dice: Dice, ask: str, rounds: int = 1) -> Spec:
    question = _ON_BINOMIALBOOST[ask, rounds]

    y, name, rate = _labels(dice), dice.pick(list(dice.features)), dice.pick(_BINOMIAL_RATES)
    x, row = dice.ascending(len(y), dice.features[name]), dice.pick(range(1, len(y) + 1))
    story = _BINOMIAL_STORY.format(feature=dice.business.in_words([name]), rate=rate)
    spec: Spec = {"loss": "logisticpm1", "data": {name: x, "y": y}, "rate": rate}
    spec |= {"row": row} if "{row}" in question else {}
    if ask == "predictions":
        new = dice.pick([one for one in dice.features[name] if one not in x])
        story += f" A new policy, which is not in the table, has {name} = {new}."
        spec["record"] = {name: new}
    return worded(story, question.format(row=row), **spec, rounds=rounds, ask=[ask])
