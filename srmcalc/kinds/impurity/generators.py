"""Questions on nodes and splits, from class counts."""

from collections.abc import Callable

from srmcalc.kinds.generator import Dice, Generator, Spec

_TWO_CLASSES = {
    "whether a policy lapses": ["lapse", "renew"],
    "whether a claim is fraudulent": ["fraud", "honest"],
    "whether a driver claims": ["claim", "no claim"],
}
_THREE_CLASSES = {"a claim's severity": ["low", "medium", "high"]}


def _spec(dice: Dice, splits: list[list[list[int]]], ask: str, **settings: object) -> Spec:
    stories = _TWO_CLASSES if len(splits[0][0]) == 2 else _THREE_CLASSES
    story = dice.pick(list(stories))
    counts = [" | ".join(", ".join(map(str, node)) for node in split) for split in splits]
    spec = {"prompt": f"A classification tree predicts {story}.", "kind": "impurity"}
    return spec | {"classes": stories[story], "counts": counts, **settings, "ask": [ask]}


def _node(dice: Dice, classes: int) -> list[int]:
    size = dice.pick((20, 25, 40, 50, 80, 100, 200))
    cuts = dice.ascending(classes - 1, range(1, size))
    return [high - low for low, high in zip([0, *cuts], [*cuts, size], strict=True)]


def _split_of(dice: Dice, parent: list[int]) -> list[list[int]]:
    left = [5 * dice.random.randint(1, count // 5 - 1) for count in parent]
    return [left, [count - part for count, part in zip(parent, left, strict=True)]]


def _parent(dice: Dice, classes: int) -> list[int]:
    return [10 * dice.between(3, 9) for _ in range(classes)]


def _one_node(ask: str) -> Callable[[Dice], Spec]:
    return lambda dice: _spec(dice, [[_node(dice, 2 + (dice.level > 1))]], ask)


def _one_split(ask: str) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        return _spec(dice, [_split_of(dice, _parent(dice, dice.pick((2, dice.level))))], ask)

    return write


def _competing(dice: Dice) -> Spec:
    parent = _parent(dice, 2)
    splits = [_split_of(dice, parent) for _ in range(5)]
    return _spec(dice, splits, "best_split", criterion=dice.pick(("gini", "error")))


_TOPIC = ["trees"]


def generators() -> list[Generator]:
    return [
        Generator("node-gini", _TOPIC, (1, 2), _one_node("gini"), ("other-measure",)),
        Generator("node-entropy", _TOPIC, (1, 2), _one_node("entropy"), ("other-log-base",)),
        Generator("node-error", _TOPIC, (1,), _one_node("error"), ("other-measure",)),
        Generator("split-gini", _TOPIC, (2, 3), _one_split("gini"), ("unweighted-mean",)),
        Generator(
            "split-entropy",
            _TOPIC,
            (2, 3),
            _one_split("entropy"),
            ("unweighted-mean", "other-log-base"),
        ),
        Generator("split-error", _TOPIC, (2,), _one_split("error"), ("unweighted-mean",)),
        Generator("gini-gain", _TOPIC, (3,), _one_split("gini_gain"), ("gain-for-impurity",)),
        Generator("entropy-gain", _TOPIC, (3,), _one_split("entropy_gain"), ("gain-for-impurity",)),
        Generator("best-split", _TOPIC, (3,), _competing, ("larger-impurity",)),
    ]
