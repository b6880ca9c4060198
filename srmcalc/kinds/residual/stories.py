"""Observations that work out by hand, each with a story that says just what its numbers say."""

from fractions import Fraction
from typing import NamedTuple

from srmcalc.errors import listed
from srmcalc.losses.catalogue import LOGIT, POSITIVE, POWER
from srmcalc.losses.record import PROBABILITY, Loss
from srmcalc.maths.printing import as_text
from srmcalc.subjects.templates import NUMBER_WORDS, Dice

DEFINITION_OF_R = "The pseudo-residual is `r = -∂ℓ/∂F`."


class Observation(NamedTuple):
    y: object
    score: object
    response_in_words: str
    score_in_words: str


class Setting(NamedTuple):
    """What a model predicts, and how its responses are spoken of."""

    predicts: str
    unit: str
    units: str
    positive: str = ""  # What a unit with the label 1 did.
    negative: str = ""


_CLASSES = (
    Setting("whether a policy will lapse", "policy", "policies", "lapsed", "was renewed"),
    Setting("whether a claim is fraudulent", "claim", "claims", "was fraudulent", "was genuine"),
    Setting("whether a quote will be accepted", "quote", "quotes", "was accepted", "was declined"),
    Setting("whether a loan will default", "loan", "loans", "defaulted", "was repaid"),
)
_AMOUNTS = (
    Setting("the cost of a claim", "claim", "claims"),
    Setting("the cost of a repair", "repair", "repairs"),
    Setting("the cost of a hospital stay", "stay", "stays"),
)
_COUNTS = Setting("the number of claims on a policy in a year", "policy", "policies")
_TOTALS = Setting("the total cost of a policy's claims in a year", "policy", "policies")


def _is_for_counts(loss: Loss) -> bool:
    """Whether a loss for amounts has a log link and allows zeros, and is not Tweedie's."""
    return bool(loss.link) and loss.labels is not POSITIVE and POWER not in loss.parameters


def setting_for(dice: Dice, loss: Loss) -> Setting:
    if loss.labels.classes:
        return dice.pick(_CLASSES)
    if _is_for_counts(loss):
        return _COUNTS
    return _TOTALS if POWER in loss.parameters else dice.pick(_AMOUNTS)


def the_model(setting: Setting, loss: Loss, settings: dict[str, str]) -> str:
    values = [f"`{one.symbol} = {settings[one.option]}`" for one in loss.parameters]
    formula = ", with ".join([f"`ℓ = {as_text(loss.formula)}`", *values])
    name = loss.coding_of or loss.label
    meaning = "`F` is the prediction"
    if loss.link and loss.link.quantity is PROBABILITY:
        share = "" if loss.link is LOGIT else "half of "
        meaning = f"the score `F` is {share}the logit of the probability `p` that `y = 1`"
    elif loss.link:
        meaning = "the score `F` is the log of the fitted mean `mu`"
    elif loss.labels.classes:
        meaning = "the sign of the score `F` predicts the class"
    model = f"A boosted model predicts {setting.predicts}."
    return f"{model} It uses the {name} loss, {formula}, where {meaning}."


def several(setting: Setting, loss: Loss, count: int) -> str:
    table = f"The table gives {NUMBER_WORDS[count]} {setting.units}"
    if not loss.labels.classes:
        return f"{table}, with their actual {'counts' if _is_for_counts(loss) else 'costs'} `y`."
    labels = f"`y = 1` if it {setting.positive} and `y = {loss.labels.negative}` if not"
    return f"{table}. Each has {labels}."


def observation(dice: Dice, setting: Setting, loss: Loss) -> Observation:
    if loss.labels.classes:
        return _with_a_label(dice, setting, loss)
    if loss.link:
        return _on_the_log_scale(dice, setting, loss)
    y, score = amount_and_score(dice)
    return Observation(y, score, _cost(setting, y), f"Its prediction is `F = {score}`.")


def _cost(setting: Setting, y: object) -> str:
    return f"The actual cost of one {setting.unit} was `y = {y}`."


def amount_and_score(dice: Dice) -> tuple[int, int]:
    scale, size = 5 if dice.level == 2 else 1, dice.between(3, 24)
    y, miss = scale * (size + dice.between(9, 60)), dice.pick((-1, 1)) * scale * size
    return y, y + miss


def after_some_trees(dice: Dice, setting: Setting, start: int) -> Observation:
    """Draw an observation whose prediction must first be added up from a start and some trees."""
    rate, size = dice.pick(("0.1", "0.2", "0.25", "0.5")), 20 * dice.between(5, 15)
    if start:
        leaves = [dice.pick((-1, 1)) * 10 * dice.between(2, 9) for _ in range(dice.level)]
    else:  # Each tree is fitted to what is left of the cost.
        leaves = [round(size * (1 - float(rate)) ** n / 10) * 10 for n in range(dice.level + 1)]
        leaves = [leaf + 10 * dice.between(-2, 2) for leaf in leaves]
    total = " + ".join(map(str, leaves)).replace("+ -", "- ")
    # The trees move the prediction towards the cost, give or take the other rows in their leaves.
    near = start + 5 * round(sum(leaves) / len(leaves) / 5) if start else size
    costs = [near + 5 * step for step in range(-9, 10)]
    y = dice.pick([cost for cost in costs if cost != start + Fraction(rate) * sum(leaves)])
    count = len(leaves)
    trees = (
        "one tree so far predicts" if count == 1 else f"{NUMBER_WORDS[count]} trees so far predict"
    )
    words = (
        f"Boosting started from a prediction of {start}, and has shrinkage `λ = {rate}`. For this "
        f"{setting.unit}, the {trees} {listed(list(map(str, leaves)))}, before shrinkage."
    )
    return Observation(y, f"{start} + {rate} × ({total})", _cost(setting, y), words)


def simple_odds(dice: Dice) -> Fraction:
    """Odds whose log is the score, so that the probability is a simple fraction."""
    odds = Fraction(dice.between(2, 5 if dice.level == 1 else 9))
    if dice.level == 3:
        odds = max(odds / dice.pick((1, 2, 3)), Fraction(3, 2))
    return odds ** dice.pick((1, -1))


def log_of(odds: Fraction) -> str:
    return f"log({odds})" if odds > 1 else f"-log({1 / odds})"


def labelled(setting: Setting, y: int) -> str:
    return f"One {setting.unit} {setting.positive if y == 1 else setting.negative}, so `y = {y}`."


def _with_a_label(dice: Dice, setting: Setting, loss: Loss) -> Observation:
    y = dice.pick(loss.labels.classes or ())
    score: object = log_of(simple_odds(dice))
    # A decimal score needs a calculator, as the exam's do.
    if not loss.link or (dice.level > 1 and dice.pick((True, False))):
        score = dice.pick((-1, 1)) * dice.between(2, 24) / 10
    return Observation(y, score, labelled(setting, y), f"The current score is `F = {score}`.")


def _on_the_log_scale(dice: Dice, setting: Setting, loss: Loss) -> Observation:
    size = dice.between(2, 6)
    if loss.labels is POSITIVE:
        y, score = 50 * dice.between(1, 16), f"log({100 * size})"
        response = _cost(setting, y)
    elif POWER in loss.parameters:  # The mean is a square, since the power 1.5 takes its root.
        y = dice.pick((0, 10, 10, 10)) * dice.between(5, 150)
        score = f"log({dice.pick((20, 25, 30, 40)) ** 2})"
        response = f"One policy's claims came to `y = {y}`."
    else:
        y, score = dice.between(0, 7), f"-log({size})" if dice.level == 3 else f"log({size})"
        response = f"One policy had `y = {y}` {'claim' if y == 1 else 'claims'}."
    return Observation(y, score, response, f"The current score is `F = {score}`.")
