"""Questions on boosting rounds, most in the exam's manner: small tables and given trees."""

from collections.abc import Callable

from srmcalc.kinds.generator import FEATURES, Dice, Generator, Spec, costs_with_a_step, random_tree

_RATES = ("0.1", "0.2", "0.25", "0.5")
_COSTS = "A boosted model predicts claim costs."


def _feature(dice: Dice, rows: int) -> tuple[str, list[int]]:
    name = dice.pick(list(FEATURES))
    return name, dice.ascending(rows, FEATURES[name])


def _given_stump(ask: str, **settings: str) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        name, x = _feature(dice, 3)
        y = dice.ascending(3, range(60, 600, 60))
        cut = dice.pick((1, 2))
        start = sum(y) // 3 if settings else 0
        left, right = (sum(part) // len(part) - start for part in (y[:cut], y[cut:]))
        # From level 2 a row sits on the threshold, so the test must be read with care.
        tests = [f"{name} < {x[cut]}", f"{name} <= {x[cut - 1]}"]
        test = dice.pick(tests) if dice.level > 1 else f"{name} < {(x[cut - 1] + x[cut]) / 2:g}"
        spec: Spec = {"prompt": _COSTS, "loss": "squared", **settings, "data": {name: x, "y": y}}
        spec |= {"rate": dice.pick(_RATES), "trees": [{"if": test, "then": left, "else": right}]}
        return spec | {"ask": [ask]} | ({"row": dice.pick((1, 2, 3))} if dice.level == 1 else {})

    return write


def _route(ask: str) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        record = {name: dice.pick(values[2:-2]) for name, values in FEATURES.items()}
        depth, count = (2 if dice.level == 3 else 1), (2 if dice.level == 1 else 3)
        # The first tree is of the costs themselves, and later ones of what is left.
        leaves = [dice.random.sample(range(300, 900, 20), 4)]
        leaves += [dice.random.sample(range(-60, 280, 20), 4) for _ in range(count - 1)]
        trees = [random_tree(dice, depth, iter(own), record) for own in leaves]
        rows: Spec = {"record": record}
        if ask != "predictions":
            rows = {
                "data": {k: [v] for k, v in record.items()} | {"y": [10 * dice.between(20, 80)]}
            }
        spec = {"prompt": _COSTS, "loss": "squared", **rows, "rate": dice.pick(_RATES)}
        return spec | {"trees": trees, "ask": [ask]}

    return write


def _fitted(dice: Dice, loss: str, y: list[int], ask: str, **settings: object) -> Spec:
    name, x = _feature(dice, len(y))
    prompt = "A boosted model predicts lapses (y = 1)." if "logistic" in loss else _COSTS
    spec = {"prompt": prompt, "loss": loss, "data": {name: x, "y": y}, "rounds": 1}
    return spec | {"rate": dice.pick(_RATES), **settings, "ask": [ask]}


def _from_scratch(ask: str, rounds: int = 1) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        y = [12 * dice.between(1, 9) for _ in range(3 if rounds > 1 else 4 + (dice.level == 3))]
        rate = "0.5" if rounds > 1 else dice.pick(_RATES)
        spec = _fitted(
            dice, "squared", sorted(y) if dice.level == 1 else y, ask, rounds=rounds, rate=rate
        )
        if ask == "predictions":
            name, x = next(iter(spec["data"].items()))
            spec["record"] = {name: dice.pick([one for one in FEATURES[name] if one not in x])}
        return spec

    return write


def _threshold(dice: Dice) -> Spec:
    return _fitted(dice, "squared", costs_with_a_step(dice), "threshold")


def _median_leaf(dice: Dice) -> Spec:
    halves = [dice.random.sample(range(low, high, 2), 3) for low, high in ((2, 24), (26, 90))]
    if any(sum(half) == 3 * sorted(half)[1] for half in halves):  # Its mean would do as well.
        return _median_leaf(dice)
    dice.random.shuffle(halves)
    return _fitted(dice, "absolute", halves[0] + halves[1], "leaves" if dice.level == 2 else "F")


def _lapses(ask: str, method: str) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        loss, low = dice.pick((("logistic01", 0), ("logisticpm1", -1)))
        y = [low, 1, *(dice.pick((low, 1)) for _ in range(dice.pick((2, 3))))]
        dice.random.shuffle(y)
        return _fitted(dice, loss, y, ask, method=method)

    return write


def _claim_counts(ask: str) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        years = [10 * dice.between(1, 8) for _ in range(4)]
        rates = sorted(dice.random.sample(range(1, 7), 4), reverse=True)
        claims = [rate * exposure // 10 for rate, exposure in zip(rates, years, strict=True)]
        data = {"age": dice.ascending(4, FEATURES["age"]), "exposure": years, "y": claims}
        spec = {"prompt": "A boosted model predicts claim counts.", "loss": "poisson", "data": data}
        return spec | {"exposure": "exposure", "rate": dice.pick(_RATES), "rounds": 1, "ask": [ask]}

    return write


_TOPIC = ["boosting"]
_R = "pseudo_residual"


def generators() -> list[Generator]:
    shrinkage = ("no-shrinkage",)
    in_the_reading = [
        ("stump-prediction", (1, 2), _given_stump("F"), (*shrinkage, "wrong-leaf", "wrong-start")),
        ("stump-residual", (1, 2), _given_stump(_R), (*shrinkage, "prediction-for-residual")),
        ("stump-rss", (2, 3), _given_stump("rss"), shrinkage),
        ("boosted-prediction", (1, 2, 3), _route("predictions"), (*shrinkage, "wrong-leaf")),
        ("boosted-residual", (2, 3), _route(_R), (*shrinkage, "wrong-leaf")),
        ("first-leaves", (1, 2), _from_scratch("leaves"), ()),
        ("first-threshold", (2,), _threshold, ()),
        ("first-gain", (2,), _from_scratch("gain"), ()),
        ("first-residuals", (3,), _from_scratch(_R), shrinkage),
        ("first-mse", (3,), _from_scratch("mse"), shrinkage),
        ("second-leaves", (3,), _from_scratch("leaves", rounds=2), ("old-residuals",)),
        ("second-prediction", (3,), _from_scratch("F", rounds=2), shrinkage),
        ("new-row", (3,), _from_scratch("predictions", rounds=2), shrinkage),
    ]
    beyond_it = [
        ("from-the-mean", (2,), _given_stump("F", method="friedman"), ("wrong-start",)),
        ("median-leaf", (2, 3), _median_leaf, ("mean-leaf",)),
        ("lapse-scores", (2, 3), _lapses("F", "plain"), shrinkage),
        ("newton-leaves", (3,), _lapses("leaves", "friedman"), ("mean-leaf",)),
        ("claim-frequency", (2,), _claim_counts("init"), ("ignored-exposure",)),
        ("exposed-leaves", (3,), _claim_counts("leaves"), ("ignored-weights",)),
    ]
    return [
        Generator(name, _TOPIC, levels, write, tests, in_srm_reading=forms is in_the_reading)
        for forms in (in_the_reading, beyond_it)
        for name, levels, write, tests in forms
    ]
