"""Questions on one loss, with numbers that work out by hand."""

from collections.abc import Callable
from fractions import Fraction

from srmcalc.losses.catalogue import BY_NAME, LOSSES
from srmcalc.practice.generator import Dice, Generator, Spec

_EVENTS = ("a policy lapses", "a claim is fraudulent", "a driver claims", "a customer renews")
_AMOUNTS = ("a claim's cost", "a claim's days to settle", "a repair bill", "the final reserve")
_SETTINGS: dict[str, dict[str, tuple[str, ...]]] = {
    "huber": {"delta": ("2", "3", "5", "10")},
    "quantile": {"tau": ("0.1", "0.25", "0.75", "0.8", "0.9")},
    "tweedie": {"power": ("1.5",)},
}


def _log_odds(dice: Dice) -> str:
    odds = Fraction(dice.between(2, 5 if dice.level == 1 else 9))
    if dice.level == 3:
        odds = max(odds / dice.pick((1, 2, 3)), Fraction(3, 2))
    return f"{dice.pick(('', '-'))}log({odds})"


def _amount_and_score(dice: Dice) -> tuple[object, object]:
    y = dice.between(12, 60) * (10 if dice.level == 2 else 1)
    miss = dice.pick((-1, 1)) * dice.between(3, 11) * (5 if dice.level == 2 else 1)
    return (y / 10, (y + miss) / 10) if dice.level == 3 else (y, y + miss)


def _label_and_score(dice: Dice) -> tuple[object, object]:
    label = dice.pick(BY_NAME[dice.topic].labels.classes or ())
    if dice.topic == "hinge":
        return label, dice.pick((-1, 1)) * dice.between(1, 25) / 10
    return label, _log_odds(dice)


def _count_and_score(dice: Dice) -> tuple[object, object]:
    size = dice.between(2, 6)
    return {
        "poisson": (dice.between(0, 7), f"{'-' * (dice.level == 3)}log({size})"),
        "gamma": (50 * dice.between(1, 16), f"log({100 * size})"),
        "tweedie": (size * dice.between(0, 9), f"log({size**2})"),
    }[dice.topic]


def _observations(dice: Dice, count: int = 1) -> Spec:
    loss = BY_NAME[dice.topic]
    draw: Callable[[Dice], tuple[object, object]]
    if loss.labels.classes:
        draw, story = _label_and_score, f"whether {dice.pick(_EVENTS)} (y = 1)"
    elif loss.link:
        draw, story = _count_and_score, "claim counts" if loss.name == "poisson" else "claim costs"
    else:
        draw, story = _amount_and_score, dice.pick(_AMOUNTS)
    ys, scores = zip(*(draw(dice) for _ in range(count)), strict=True)
    settings = {key: dice.pick(values) for key, values in _SETTINGS.get(loss.name, {}).items()}
    rows = {"y": list(ys), "F": list(scores)} if count > 1 else {"y": ys[0], "F": scores[0]}
    return {"prompt": f"A boosted model predicts {story}.", "loss": loss.name, **settings, **rows}


def _asking(*quantities: str, rows: int = 1) -> Callable[[Dice], Spec]:
    return lambda dice: _observations(dice, rows) | {"ask": list(quantities)}


def _mean(dice: Dice) -> Spec:
    link = BY_NAME[dice.topic].link
    assert link
    return _observations(dice) | {"ask": [link.symbol]}


def _at_the_corner(dice: Dice) -> Spec:
    spec = _observations(dice)
    if dice.level == 3 and dice.topic != "hinge":  # An exact fit in disguise.
        one, other = dice.between(2, 5), dice.between(6, 9)
        spec |= {"y": f"log({one * other})", "F": f"log({one}) + log({other})"}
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
    if BY_NAME[dice.topic].labels.classes:
        r: object = Fraction(dice.pick((1, size)), size + 1) * (1 if spec["y"] == 1 else -1)
    else:
        r = {"squared": dice.pick((-2, 2)) * size, "poisson": -size}.get(dice.topic, size - 1)
    return spec | {"r": r, "ask": ["F"]}


_R = "pseudo_residual"
_ALL = list(BY_NAME)
_LOGISTIC = ("logistic01", "logisticpm1")
_NOT_SQUARED = [name for name in _ALL if name != "squared"]
_WITH_CORNER = [loss.name for loss in LOSSES if loss.corner]
_WITH_INVERSE = [loss.name for loss in LOSSES if loss.score_for_residual]
_WITH_MEAN = [loss.name for loss in LOSSES if loss.link]

GENERATORS = (
    Generator(["squared"], (1, 2, 3), _asking(_R), ("sign-flip", "factor-two")),
    Generator(_NOT_SQUARED, (1, 2, 3), _asking(_R), ("raw-residual",)),
    Generator(_LOGISTIC, (1, 2, 3), _asking(_R), ("logit-sign", "probability-not-residual")),
    Generator(_ALL, (3,), _asking(_R, rows=3), ("sign-flip",)),
    Generator(_WITH_MEAN, (1, 2), _mean, ("log-base-10",)),
    Generator(_NOT_SQUARED, (1,), _asking("raw_residual"), ("sign-flip",)),
    Generator(_NOT_SQUARED, (2,), _asking("raw_residual", _R), ("sign-flip",)),
    Generator(_ALL, (1,), _asking("direction"), ("sign-flip",)),
    Generator(_LOGISTIC, (2,), _asking("direction"), ("raw-residual",)),
    Generator(_WITH_CORNER, (1, 2, 3), _at_the_corner),
    Generator(_LOGISTIC, (2, 3), _from_probability, ("logit-sign",)),
    Generator(["squared"], (2,), _reverse, ("sign-flip",)),
    Generator(_WITH_INVERSE, (3,), _reverse),
)
