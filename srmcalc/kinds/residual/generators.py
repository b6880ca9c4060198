"""Questions on one loss: with numbers that work out by hand, or a formula to derive."""

from collections.abc import Callable
from fractions import Fraction

from srmcalc.kinds.generator import Dice, Generator, Spec
from srmcalc.kinds.residual.derivation import TOPIC, Derivation
from srmcalc.losses.catalogue import LOGIT, LOSSES, POISSON, POSITIVE, POWER, SQUARED, by_name

_EVENTS = ("a policy lapses", "a claim is fraudulent", "a driver claims", "a customer renews")
_AMOUNTS = ("a claim's cost", "a repair bill", "the final reserve")


def _log_odds(dice: Dice) -> str:
    odds = Fraction(dice.between(2, 5 if dice.level == 1 else 9))
    if dice.level == 3:
        odds = max(odds / dice.pick((1, 2, 3)), Fraction(3, 2))
    return f"{dice.pick(('', '-'))}log({odds})"


def _amount_and_score(dice: Dice) -> tuple[object, object]:
    scale, size = 5 if dice.level == 2 else 1, dice.between(3, 24)
    y, miss = scale * (size + dice.between(9, 60)), dice.pick((-1, 1)) * scale * size
    return (y / 10, (y + miss) / 10) if dice.level == 3 else (y, y + miss)


def _label_and_score(dice: Dice) -> tuple[object, object]:
    label = dice.pick(by_name()[dice.topic].labels.classes or ())
    if not by_name()[dice.topic].link:
        return label, dice.pick((-1, 1)) * dice.between(1, 25) / 10
    if dice.level > 1 and dice.pick((True, False)):  # It needs a calculator, as the exam's do.
        return label, dice.pick((-1, 1)) * dice.between(2, 24) / 10
    return label, _log_odds(dice)


def _count_and_score(dice: Dice) -> tuple[object, object]:
    loss, size = by_name()[dice.topic], dice.between(2, 6)
    if loss.labels is POSITIVE:
        return 50 * dice.between(1, 16), f"log({100 * size})"
    if POWER in loss.parameters:  # The mean is a square, since the power 1.5 takes its root.
        cost = dice.pick((0, 10, 10, 10)) * dice.between(5, 150)
        return cost, f"log({dice.pick((20, 25, 30, 40)) ** 2})"
    return dice.between(0, 7), f"-log({size})" if dice.level == 3 else f"log({size})"


def _observations(dice: Dice, count: int = 1) -> Spec:
    loss = by_name()[dice.topic]
    draw: Callable[[Dice], tuple[object, object]]
    if loss.labels.classes:
        draw, story = _label_and_score, f"whether {dice.pick(_EVENTS)} (y = 1)"
    elif loss.link:
        draw, story = _count_and_score, "claim counts" if loss is POISSON else "claim costs"
    else:
        draw, story = _amount_and_score, dice.pick(_AMOUNTS)
    ys, scores = zip(*(draw(dice) for _ in range(count)), strict=True)
    settings = {parameter.option: dice.pick(parameter.examples) for parameter in loss.parameters}
    rows = {"y": list(ys), "F": list(scores)} if count > 1 else {"y": ys[0], "F": scores[0]}
    return {"prompt": f"A boosted model predicts {story}.", "loss": loss.name, **settings, **rows}


def _asking(*quantities: str, rows: int = 1) -> Callable[[Dice], Spec]:
    return lambda dice: _observations(dice, rows) | {"ask": list(quantities)}


def _mean(dice: Dice) -> Spec:
    link = by_name()[dice.topic].link
    assert link
    return _observations(dice) | {"ask": [link.quantity.key]}


def _at_the_corner(dice: Dice) -> Spec:
    spec = _observations(dice)
    if dice.level == 3 and by_name()[dice.topic].predicts_y_directly:  # An exact fit in disguise.
        one, other = dice.between(2, 5), dice.between(6, 9)
        spec |= {"y": f"log({one * other})", "F": f"log({one}) + log({other})"}
        spec["prompt"] = "A boosted model predicts the log of a claim's cost."
    else:
        spec["F"] = spec["y"]
    interval = ["subgradient_low", "subgradient_high"]
    return spec | {"ask": dice.pick([["pseudo_residual"], interval][: dice.level])}


def _without_score(dice: Dice) -> Spec:
    return {key: value for key, value in _observations(dice).items() if key != "F"}


def _from_probability(dice: Dice) -> Spec:
    p = dice.between(1, 19) * 5 % 100 / 100 or 0.2
    return _without_score(dice) | {"p": p, "ask": [dice.pick(("pseudo_residual", "F"))]}


def _reverse(dice: Dice) -> Spec:
    spec, size = _without_score(dice), dice.between(2, 9)
    if by_name()[dice.topic].labels.classes:
        r: object = Fraction(dice.pick((1, size)), size + 1) * (1 if spec["y"] == 1 else -1)
    else:
        share = dice.pick((-size, size, size - 1)) * Fraction(str(spec["y"])) / 20  # Leaving F > 0.
        r = {"squared": float(share), "poisson": -size}.get(dice.topic, size - 1)
    return spec | {"r": r, "ask": ["F"]}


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


def _named_loss(ask: str) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        loss = dice.pick([loss for loss in LOSSES if ask in Derivation(loss).askables])
        settings = {one.option: dice.pick(one.examples) for one in loss.parameters}
        return {"loss": loss.name, **dice.pick(({}, settings)), "ask": [ask]}

    return write


def _typed_loss(ask: str) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        formulas = _TYPED_LOSSES[-3:] if ask == "outer_slope" else _TYPED_LOSSES
        loss = dice.pick(formulas).format(k=dice.between(2, 5), even=dice.pick((4, 6)))
        return {"loss": loss, "ask": [ask]}

    return write


def _derivations() -> list[Generator]:
    forms = [
        ("link-slope", (1,), _named_loss("link_slope")),
        ("named-gradient", (1, 2), _named_loss("gradient")),
        ("outer-slope", (1, 2), _typed_loss("outer_slope")),
        ("named-formula", (2,), _named_loss("formula")),
        ("typed-gradient", (2, 3), _typed_loss("gradient")),
        ("typed-formula", (3,), _typed_loss("formula")),
        ("second-derivative", (3,), _named_loss("hessian")),
    ]
    return [
        Generator(name, [TOPIC], levels, write, in_srm_reading=False)
        for name, levels, write in forms
    ]


def by_heart() -> list[Spec]:
    return [{"id": f"{loss.name}-formula", "loss": loss.name, "ask": "formula"} for loss in LOSSES]


def generators() -> list[Generator]:
    """The generators, each for every loss that has what it needs, so a new loss needs no more."""
    every = [loss.name for loss in LOSSES]
    squared = [SQUARED.name]
    others = [loss.name for loss in LOSSES if loss is not SQUARED]
    logistic = [loss.name for loss in LOSSES if loss.link is LOGIT and loss.labels.classes]
    with_corner = [loss.name for loss in LOSSES if loss.has_corner]
    with_inverse = [loss.name for loss in LOSSES if loss.score_from_residual]
    with_link = [loss.name for loss in LOSSES if loss.link]
    r = "pseudo_residual"
    return [
        Generator("squared-residual", squared, (1, 2, 3), _asking(r), ("sign-flip", "factor-two")),
        Generator("pseudo-residual", others, (1, 2, 3), _asking(r), ("raw-residual",)),
        Generator(
            "logistic-residual",
            logistic,
            (1, 2, 3),
            _asking(r),
            ("logit-sign", "probability-not-residual"),
        ),
        Generator("three-residuals", every, (3,), _asking(r, rows=3), ("sign-flip",)),
        Generator("probability-or-mean", with_link, (1, 2), _mean, ("log-base-10",)),
        Generator("raw-residual", others, (1,), _asking("raw_residual"), ("sign-flip",)),
        Generator("loss-value", others, (2, 3), _asking("loss")),
        Generator("both-residuals", others, (2,), _asking("raw_residual", r), ("sign-flip",)),
        Generator(
            "direction", every, (1,), _asking("direction"), ("sign-flip",), in_srm_reading=False
        ),
        Generator("logistic-direction", logistic, (2,), _asking("direction"), ("raw-residual",)),
        Generator("corner", with_corner, (1, 2, 3), _at_the_corner),
        Generator("from-probability", logistic, (2, 3), _from_probability),
        Generator("squared-reverse", squared, (2,), _reverse, ("sign-flip",)),
        Generator("reverse", with_inverse, (3,), _reverse),
        *_derivations(),
    ]
