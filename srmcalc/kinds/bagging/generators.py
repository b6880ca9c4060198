"""Questions on combining the trees of a bagged model."""

from collections.abc import Callable

from srmcalc.kinds.generator import Dice, Generator, Spec


def _probabilities(*ask: str) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        """A narrow majority of unsure trees, which the others may be sure enough to outweigh."""
        trees, is_for = dice.pick((5, 7, 9)), dice.pick((True, False))
        unsure = [dice.pick((55, 60, 65, 70)) for _ in range(trees // 2 + 1)]
        others = dice.pick((range(5, 30, 5), range(35, 50, 5)))
        percents = unsure + [dice.pick(others) for _ in range(trees - len(unsure))]
        dice.random.shuffle(percents)
        return {
            "prompt": "A bagged model predicts whether a policy lapses.",
            "kind": "bagging",
            "classes": ["lapse", "renew"],
            "probabilities": [(one if is_for else 100 - one) / 100 for one in percents],
            "ask": list(ask),
        }

    return write


def _amounts(ask: str, is_out_of_bag: bool) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        trees, centre = dice.pick((7, 8)) if is_out_of_bag else 5, 10 * dice.between(15, 60)
        spec: Spec = {"prompt": "A bagged model predicts a claim's cost.", "kind": "bagging"}
        spec["predictions"] = [centre + 6 * dice.between(-9, 9) for _ in range(trees)]
        if is_out_of_bag:
            spec["in_bag"] = dice.ascending(trees - 3, range(1, trees + 1))
        if ask == "squared_error":
            spec["y"] = centre + 2 * dice.between(-15, 15)
        return spec | {"ask": [ask]}

    return write


_TOPIC = ["trees"]


def generators() -> list[Generator]:
    return [
        Generator("vote-and-mean", _TOPIC, (1, 2), _probabilities("by_both")),
        Generator(
            "mean-probability", _TOPIC, (1,), _probabilities("probability"), ("vote-for-mean",)
        ),
        Generator("bagged-mean", _TOPIC, (1,), _amounts("prediction", False), ("not-averaged",)),
        Generator(
            "out-of-bag-prediction", _TOPIC, (2,), _amounts("prediction", True), ("in-bag-trees",)
        ),
        Generator(
            "out-of-bag-error", _TOPIC, (3,), _amounts("squared_error", True), ("in-bag-trees",)
        ),
    ]
