"""Questions on one loss: with numbers that work out by hand, or a formula to derive."""

from collections.abc import Callable
from fractions import Fraction

from srmcalc.kinds.residual import stories
from srmcalc.kinds.residual.derivation import TOPIC, Derivation
from srmcalc.kinds.residual.stories import DEFINITION_OF_R, Observation, Setting
from srmcalc.losses.catalogue import ABSOLUTE, HUBER, LOGIT, LOSSES, POISSON, SQUARED, by_name
from srmcalc.losses.record import Loss
from srmcalc.subjects.templates import Dice, Spec, Templates, Topics, worded

_R = "pseudo_residual"
_ABOUT_R = {_R, "direction", "subgradient_low", "subgradient_high"}
_QUESTIONS = {
    _R: "Calculate the pseudo-residual for this {unit}.",
    "direction": "To lower the loss, should the score rise, fall or stay the same?",
    "loss": "Calculate the loss for this {unit}.",
    "F": "Calculate the score `F` for this {unit}.",
    "p": "Calculate the fitted probability `p` for this {unit}.",
    "mu": "Calculate the fitted mean `mu` for this {unit}.",
}


class Model:
    """A loss with its settings, and what it is used to predict."""

    def __init__(self, dice: Dice):
        self.dice, self.loss = dice, by_name()[dice.topic]
        self.setting: Setting = stories.setting_for(dice, self.loss)
        self.settings = {one.option: dice.pick(one.examples) for one in self.loss.parameters}

    def observation(self) -> Observation:
        return stories.observation(self.dice, self.setting, self.loss)

    def problem(
        self, sentences: list[str], ask: list[str], question: str, **givens: object
    ) -> Spec:
        """Make a problem whose story is the model, any definition of r, and these sentences."""
        model = stories.the_model(self.setting, self.loss, self.settings)
        needs_r = "r" in givens or not _ABOUT_R.isdisjoint(ask)
        story = "\n\n".join(
            [f"{model} {DEFINITION_OF_R}" if needs_r else model, " ".join(sentences)]
        )
        question = question.format(unit=self.setting.unit)
        return worded(story, question, loss=self.loss.name, **self.settings, **givens, ask=ask)


def _one_row(dice: Dice, *ask: str) -> Spec:
    model = Model(dice)
    one = model.observation()
    if model.loss.predicts_y_directly:  # Or the answer would be a single subtraction.
        one = stories.after_some_trees(dice, model.setting, start=20 * dice.between(8, 15))
    sentences = [one.response_in_words, one.score_in_words]
    if model.loss.predicts_y_directly and model.loss is not SQUARED:
        sentences.append("(Each leaf's value is the constant that minimises the loss in it.)")
    return model.problem(
        sentences, [*ask], "" if ask[1:] else _QUESTIONS[ask[0]], y=one.y, F=one.score
    )


def _losses(is_suited: Callable[[Loss], object] = lambda loss: True) -> Topics:
    """The losses that a template suits, as its topics. So a new loss needs no new template."""
    return lambda: [loss.name for loss in LOSSES if is_suited(loss)]


_LOGISTIC = _losses(lambda loss: loss.link is LOGIT and loss.labels.classes)
_WITH_A_LINK = _losses(lambda loss: loss.link)
_WITH_A_CORNER = _losses(lambda loss: loss.has_corner)
_WITH_AN_INVERSE = _losses(lambda loss: loss.score_from_residual and loss.link)
_OF_CLASSES_OR_COUNTS = _losses(lambda loss: not loss.predicts_y_directly)


WITH_NUMBERS = Templates(_losses(lambda loss: loss is not SQUARED), in_srm_reading=False)


@WITH_NUMBERS.add(
    "squared-residual",
    levels=(1, 2, 3),
    tests=["sign-flip"],
    topics=[SQUARED.name],
    in_srm_reading=True,
)
def _squared_residual(dice: Dice) -> Spec:
    """Write a question on a residual. Under `--srm` it names no loss, and starts from 0."""
    if not dice.srm:
        return _one_row(dice, _R)
    setting = Model(dice).setting
    one = stories.after_some_trees(dice, setting, start=0)
    story = f"An actuary boosts regression trees to predict {setting.predicts}."
    return worded(
        f"{story} {one.response_in_words} {one.score_in_words}",
        f"Calculate the residual of this {setting.unit} that the next tree is fitted to.",
        loss=SQUARED.name,
        y=one.y,
        F=one.score,
        ask=[_R],
    )


@WITH_NUMBERS.add("pseudo-residual", levels=(1, 2, 3), tests=["raw-residual"])
@WITH_NUMBERS.add(
    "logistic-residual",
    levels=(1, 2, 3),
    tests=["logit-sign", "probability-not-residual"],
    topics=_LOGISTIC,
)
def _pseudo_residual(dice: Dice) -> Spec:
    return _one_row(dice, _R)


@WITH_NUMBERS.add("three-residuals", levels=(3,), tests=["sign-flip"])
def _three_rows(dice: Dice, with_an_exact_fit: bool = False) -> Spec:
    model = Model(dice)
    rows = [model.observation() for _ in range(3)]
    if with_an_exact_fit:
        place = dice.pick(range(3))
        rows[place] = rows[place]._replace(score=rows[place].y)
    return model.problem(
        [stories.several(model.setting, model.loss, len(rows))],
        [_R],
        "Calculate the pseudo-residual for each row.",
        y=[one.y for one in rows],
        F=[one.score for one in rows],
    )


@WITH_NUMBERS.add("probability-or-mean", levels=(1, 2), tests=["log-base-10"], topics=_WITH_A_LINK)
def _probability_or_mean(dice: Dice) -> Spec:
    link = by_name()[dice.topic].link
    assert link
    return _one_row(dice, link.quantity.name)


@WITH_NUMBERS.add("loss-value", levels=(2, 3), topics=_losses())
def _loss_value(dice: Dice) -> Spec:
    return _one_row(dice, "loss")


@WITH_NUMBERS.add("both-residuals", levels=(1, 2), tests=["sign-flip"])
def _both_residuals(dice: Dice) -> Spec:
    return _one_row(dice, "raw_residual", _R)


@WITH_NUMBERS.add("direction", levels=(1,), tests=["sign-flip"], topics=_OF_CLASSES_OR_COUNTS)
@WITH_NUMBERS.add("logistic-direction", levels=(2,), tests=["raw-residual"], topics=_LOGISTIC)
def _direction(dice: Dice) -> Spec:
    return _one_row(dice, "direction")


@WITH_NUMBERS.add("corner", levels=(1, 2), topics=_WITH_A_CORNER)
def _at_the_corner(dice: Dice) -> Spec:
    if dice.level == 1:
        return _three_rows(dice, with_an_exact_fit=True)
    model = Model(dice)
    one = model.observation()
    corner = (
        f"Its prediction is also `F = {one.y}`. The loss has a corner there, so its slope could "
        "be taken as any value between its slopes on the two sides. Any such value is called a "
        "subgradient."
    )
    ends = ["subgradient_low", "subgradient_high"]
    return model.problem([one.response_in_words, corner], ends, "", y=one.y, F=one.y)


@WITH_NUMBERS.add("from-probability", levels=(2, 3), topics=_LOGISTIC)
def _from_probability(dice: Dice) -> Spec:
    model, p = Model(dice), 5 * dice.pick([n for n in range(1, 20) if n != 10]) / 100
    one = model.observation()
    sentences = [one.response_in_words, f"The fitted probability that `y = 1` is `p = {p}`."]
    return model.problem(sentences, ["F", _R], "", y=one.y, p=p)


@WITH_NUMBERS.add("reverse", levels=(3,), topics=_WITH_AN_INVERSE)
def _reverse(dice: Dice) -> Spec:
    model, size = Model(dice), dice.between(2, 9)
    one = model.observation()
    if model.loss.labels.classes:
        r: object = Fraction(dice.pick((1, size)), size + 1) * (1 if one.y == 1 else -1)
    else:
        r = -size if model.loss is POISSON else size - 1
    sentences = [one.response_in_words, f"Its pseudo-residual is `r = {r}`."]
    return model.problem(sentences, ["F"], _QUESTIONS["F"], y=one.y, r=r)


@WITH_NUMBERS.add("wrong-coding", levels=(1, 2), tests=["wrong-label-coding"], topics=_LOGISTIC)
def _wrong_coding(dice: Dice) -> Spec:
    """Write a question in which a colleague has used the formula for the other coding."""
    model, odds = Model(dice), stories.simple_odds(dice)
    y, score, p = model.loss.labels.negative, stories.log_of(odds), odds / (1 + odds)
    attempt = f"`y - p = -1 - {p} = {-1 - p}`" if y else "`y/(1 + e^(yF)) = 0/(1 + 1) = 0`"
    sentences = [
        stories.labelled(model.setting, y),
        f"The current score is `F = {score}`.",
        f"A colleague works out {attempt}, and reports that as the pseudo-residual.",
    ]
    question = "The colleague is wrong. Calculate the correct pseudo-residual."
    return model.problem(sentences, [_R], question, y=y, F=score)


@WITH_NUMBERS.add("outlier", levels=(1, 2, 3), topics=[ABSOLUTE.name, HUBER.name])
def _outlier(dice: Dice) -> Spec:
    """Write a question on one outlier, under squared error and two losses that resist it."""
    score, delta = 10 * dice.between(3, 12), dice.pick(HUBER.parameters[0].examples)
    y = score + 10 * dice.between(20, 90)
    losses = (
        [SQUARED, HUBER, ABSOLUTE] if dice.topic == ABSOLUTE.name else [SQUARED, ABSOLUTE, HUBER]
    )
    story = (
        "An actuary is choosing a loss for a boosted model of claim costs. One claim is an "
        "outlier: its cost `y` is far above its current prediction `F`."
    )
    question = "Calculate this claim's pseudo-residual under each of the three losses."
    names = [loss.name for loss in losses]
    spec = {"prompt": story, "question": question, "loss": names, "delta": delta}
    return spec | {"y": y, "F": score, "ask": [_R]}


_TYPED_LOSSES = (
    "(y - F)^{even}/{even}",
    "{k}(y - F)^2",
    "log(1 + (y - F)^2/{k})",
    "log(cosh({k}(y - F)))",
    "e^({k}(y - F)) - {k}(y - F)",
    "(y - {k}F)^2/2",
    "sqrt({k} + (y - F)^2)",
    "{k}(y - p)^2",
    "-{k} y log(p) - (1 - y) log(1 - p)",
    "(y - mu)^2/{k}",
)


DERIVATIONS = Templates([TOPIC], in_srm_reading=False)


@DERIVATIONS.add("link-slope", levels=(1,), ask="link_slope")
@DERIVATIONS.add("named-gradient", levels=(1, 2), ask="gradient")
def _named_loss(dice: Dice, ask: str) -> Spec:
    loss = dice.pick([loss for loss in LOSSES if ask in Derivation(loss).askables])
    settings = {one.option: dice.pick(one.examples) for one in loss.parameters}
    return {"loss": loss.name, **dice.pick(({}, settings)), "ask": [ask]}


@DERIVATIONS.add("outer-slope", levels=(1, 2))
def _outer_slope(dice: Dice) -> Spec:
    return _typed_loss(dice, "outer_slope")


@DERIVATIONS.add("named-formula", levels=(2,))
def _named_formula(dice: Dice) -> Spec:
    return _named_loss(dice, "formula")


@DERIVATIONS.add("typed-gradient", levels=(2, 3), ask="gradient")
@DERIVATIONS.add("typed-formula", levels=(3,), ask="formula")
def _typed_loss(dice: Dice, ask: str) -> Spec:
    formulas = _TYPED_LOSSES[-3:] if ask == "outer_slope" else _TYPED_LOSSES
    loss = dice.pick(formulas).format(k=dice.between(2, 5), even=dice.pick((4, 6)))
    return {"loss": loss, "ask": [ask]}


@DERIVATIONS.add("second-derivative", levels=(3,))
def _second_derivative(dice: Dice) -> Spec:
    return _named_loss(dice, "hessian")


def by_heart() -> list[Spec]:
    return [{"id": f"{loss.name}-formula", "loss": loss.name, "ask": "formula"} for loss in LOSSES]
