"""Questions on one tree, or a few bagged ones: small tables that can be worked by hand."""

from collections.abc import Callable

from srmcalc.kinds.generator import FEATURES, Dice, Generator, Spec, costs_with_a_step, random_tree

_COSTS = "A regression tree predicts claim costs, y."
_LAPSES = "A classification tree predicts whether a policy lapses, y."
_CLASSES = ("lapse", "renew")


def _costs(dice: Dice, rows: int) -> list[int]:
    return [6 * dice.between(2, 16) for _ in range(rows)]


def _classes(dice: Dice, rows: int) -> list[str]:
    return [*_CLASSES, *(dice.pick(_CLASSES) for _ in range(rows - 2))]


def _two_features(dice: Dice, y: list) -> tuple[dict[str, list], str]:
    """Data, and a tree of three leaves whose thresholds are values that some rows have."""
    first, second = dice.random.sample(list(FEATURES), 2)
    data = {
        first: dice.ascending(len(y), FEATURES[first]),
        second: dice.random.sample(FEATURES[second], len(y)),
    }
    cut = dice.pick((2, 3))
    root = dice.pick((f"{first} <= {data[first][cut - 1]}", f"{first} < {data[first][cut]}"))
    inner = f"{second} {dice.pick(('<', '>='))} {sorted(data[second][cut:])[2]}"
    dice.random.shuffle(y)
    return data | {"y": y}, f"if {root} then R1 else if {inner} then R2 else R3"


def _given_splits(ask: str, has_classes: bool = False) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        data, tree = _two_features(dice, _classes(dice, 10) if has_classes else _costs(dice, 7))
        spec = {"prompt": _LAPSES if has_classes else _COSTS, "kind": "tree", "data": data}
        row = {"row": dice.pick((1, 2, 3))} if ask == "leaves" else {}
        return spec | {"tree": tree, "ask": [ask], **row}

    return write


def _held_out(dice: Dice) -> Spec:
    spec = _given_splits("test_error")(dice)
    features = [name for name in spec["data"] if name != "y"]
    test = {name: dice.random.sample(FEATURES[name], 3) for name in features}
    return spec | {"test": test | {"y": _costs(dice, 3)}}


def _grown(ask: str, responses: Callable[[Dice], list]) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        y, name = responses(dice), dice.pick(list(FEATURES))
        data = {name: dice.ascending(len(y), FEATURES[name]), "y": y}
        spec = {"prompt": _LAPSES if y[0] in _CLASSES else _COSTS, "kind": "tree", "data": data}
        return spec | {"leaves": 2, "ask": [ask]}

    return write


def _shuffled_classes(dice: Dice) -> list[str]:
    return dice.random.sample(_classes(dice, 7), 7)


def _pruned(ask: str) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        data, tree = _two_features(dice, _costs(dice, 7))
        spec = {"prompt": _COSTS, "kind": "tree", "data": data, "tree": tree, "ask": [ask]}
        if ask == "alpha":
            return spec | {"prune": "true", "row": 1}
        return spec | {"alpha": 50 * dice.between(1, 12)}

    return write


def _routed(trees: int) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        record = {name: dice.pick(values[2:-2]) for name, values in FEATURES.items()}
        leaves = iter(dice.random.sample(range(90, 900, 30), 8 * trees))
        depth = 3 if trees == 1 else min(dice.level, 2)
        grown = [random_tree(dice, depth, leaves, record) for _ in range(trees)]
        prompt = "Claim costs are predicted for a new policyholder."
        return {
            "prompt": prompt,
            "kind": "tree",
            "trees": grown,
            "record": record,
            "ask": ["predictions"],
        }

    return write


def _region(dice: Dice) -> Spec:
    first, second = dice.random.sample(list(FEATURES), 2)
    low, middle, high = dice.ascending(3, FEATURES[first])

    def test(name: str, threshold: int) -> str:
        return f"{name} {dice.pick(('<', '<='))} {threshold}"

    by_second = test(second, dice.pick(FEATURES[second]))
    tree = (
        f"if {test(first, middle)} then (if {test(first, low)} then R1 else R2) "
        f"else if {by_second} then (if {test(first, high)} then R3 else R4) else R5"
    )
    return {"kind": "tree", "tree": tree, "ask": ["regions"], "row": dice.pick((2, 3, 3, 4))}


_TOPIC = ["trees"]


def generators() -> list[Generator]:
    return [
        Generator("route-a-record", _TOPIC, (1, 2), _routed(1), ("wrong-leaf",)),
        Generator("bagged-trees", _TOPIC, (1, 2), _routed(3), ("not-averaged",)),
        Generator("leaf-region", _TOPIC, (1, 2), _region, ("threshold-side",)),
        Generator("leaf-mean", _TOPIC, (1, 2), _given_splits("leaves"), ("threshold-side",)),
        Generator("tree-rss", _TOPIC, (2, 3), _given_splits("rss"), ("wrong-rss",)),
        Generator("tree-error-rate", _TOPIC, (2,), _given_splits("error", has_classes=True)),
        Generator(
            "tree-gini", _TOPIC, (3,), _given_splits("gini", has_classes=True), ("unweighted-mean",)
        ),
        Generator("tree-test-error", _TOPIC, (3,), _held_out, ("wrong-mse",)),
        Generator("best-threshold", _TOPIC, (2,), _grown("threshold", costs_with_a_step)),
        Generator(
            "stump-gain",
            _TOPIC,
            (2, 3),
            _grown("gain", lambda dice: _costs(dice, 4)),
            ("gain-for-impurity",),
        ),
        Generator("gini-threshold", _TOPIC, (2,), _grown("threshold", _shuffled_classes)),
        Generator("weakest-link", _TOPIC, (3,), _pruned("alpha")),
        Generator("pruned-cost", _TOPIC, (3,), _pruned("least_cost"), ("splits-for-leaves",)),
    ]
