"""Questions on a policy that takes one of three covers: its softmax, and a round of boosting."""

from srmcalc.errors import listed
from srmcalc.losses.multinomial import NAME
from srmcalc.subjects.templates import Dice, Spec, Templates, worded

_COVERS = ("basic", "full", "plus")
_MODEL = (
    "A boosted model predicts which of three covers a customer buys. Each cover `k` is a class, "
    "with a score `F_k`, and the softmax turns these into probabilities `p_k`. The loss is "
    "`ℓ = -log(p)`, where `p` is the probability of the cover that was bought."
)
_R = "A cover's pseudo-residual is minus the slope of the loss in that cover's score."


def _scores(dice: Dice) -> list[str]:
    """Scores whose softmax is a simple fraction, or at the higher levels needs a calculator."""
    if dice.level == 1:
        return [f"log({one})" for one in dice.random.sample(range(2, 9 + dice.slack), 3)]
    return [str(one / 10) for one in dice.random.sample([*range(-12, 0), *range(1, 21)], 3)]


TEMPLATES = Templates([NAME], in_srm_reading=False)


_QUESTIONS = {
    "p": "Calculate this customer's probability of buying cover {number}.",
    "pseudo_residual": "Calculate this customer's pseudo-residual for cover {number}.",
    "loss": "Calculate the loss for this customer.",
}


@TEMPLATES.add("softmax", levels=(1, 2), tests=["separate-logistics"], ask="p")
@TEMPLATES.add(
    "multinomial-residual", levels=(1, 2, 3), tests=["raw-residual"], ask="pseudo_residual"
)
@TEMPLATES.add("multinomial-loss", levels=(2, 3), ask="loss")
def _one_customer(dice: Dice, ask: str) -> Spec:
    scores, bought, number = _scores(dice), dice.pick((1, 2, 3)), dice.pick((1, 2, 3))
    given = listed([f"`F_{cover} = {score}`" for cover, score in enumerate(scores, 1)])
    story = f"{_MODEL} {_R}" if ask == "pseudo_residual" else _MODEL
    story += f"\n\nA customer who bought cover {bought} has the scores {given}."
    spec: Spec = {"loss": NAME, "y": bought, "F": scores, "ask": [ask]}
    spec |= {} if ask == "loss" else {"row": number}
    return worded(story, _QUESTIONS[ask].format(number=number), **spec)


@TEMPLATES.add("multinomial-round", levels=(3,), tests=["no-shrinkage"])
def _one_round(dice: Dice) -> Spec:
    """The score for one cover after a round, on covers that come in runs, with one stray."""
    covers, name = dice.random.sample(_COVERS, 3), dice.pick(list(dice.features))
    sizes = dice.pick([(3, 2, 2), (2, 2, 3), (3, 1, 2), (2, 1, 3), (2, 3, 1), (1, 3, 2)])
    y = [cover for cover, size in zip(covers, sizes, strict=True) for _ in range(size)]
    cut = dice.pick([sizes[0], sizes[0] + sizes[1]])
    y[cut - 1], y[cut] = y[cut], y[cut - 1]
    row, cover, rate = dice.pick(range(1, len(y) + 1)), dice.pick(covers), dice.pick(("0.3", "0.6"))
    story = (
        f"{_MODEL} The only feature is {dice.business.in_words([name])}.\n\nEvery score starts at "
        "0. Each round fits one stump for each cover, by least squares, to that cover's "
        f"pseudo-residuals `r_k = -∂ℓ/∂F_k`. A leaf's value is its mean `r_k`, and {rate} times "
        "that value is added to the cover's score."
    )
    question = f"Calculate the score for {cover} cover in row {row} after one round."
    data = {name: dice.ascending(len(y), dice.features[name]), "cover": y}
    spec: Spec = {"loss": NAME, "data": data, "target": "cover", "rate": rate, "rounds": 1}
    return worded(story, question, **spec, ask=[f"F of {cover}"], row=row)
