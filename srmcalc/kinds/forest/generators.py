"""Questions on the chances in a random forest."""

from collections.abc import Callable

from srmcalc.kinds.forest import rules
from srmcalc.kinds.generator import Dice, Generator, Spec
from srmcalc.working.steps import Quantity


def _asking(*quantities: Quantity) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        quantity, p = dice.pick(quantities), dice.between(7, 30)
        sizes = {"p": p, "m": dice.pick(range(2, p // 2 + 1)), "k": dice.pick((2, 3))}
        sizes |= {"n": dice.between(4, 15), "B": 50 * dice.between(2, 12)}
        needed = {name: sizes[name] for name in rules.NEEDS[quantity]}
        return {"kind": "forest", **needed, "ask": [quantity.key]}

    return write


_TOPIC = ["trees"]


def generators() -> list[Generator]:
    return [
        Generator(
            "predictor-seen", _TOPIC, (1,), _asking(rules.SEEN, rules.UNSEEN), ("complement",)
        ),
        Generator("trees-seeing", _TOPIC, (2,), _asking(rules.TREES_SEEING), ("complement",)),
        Generator("strong-predictor", _TOPIC, (3,), _asking(rules.ANY_SEEN), ("with-replacement",)),
        Generator(
            "out-of-bag-chance",
            _TOPIC,
            (1, 2),
            _asking(rules.OUT_OF_BAG, rules.IN_BAG),
            ("complement",),
        ),
        Generator(
            "out-of-bag-trees", _TOPIC, (2, 3), _asking(rules.TREES_WITHOUT), ("complement",)
        ),
        Generator("distinct-rows", _TOPIC, (3,), _asking(rules.ROWS_WITHIN), ("complement",)),
    ]
