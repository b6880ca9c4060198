"""Questions on a round or two of AdaBoost."""

from collections.abc import Callable

from srmcalc.kinds.generator import Dice, Generator, Spec

_STORY = "A model predicts whether a policy lapses (y = 1) or renews (y = -1)."


def _data(dice: Dice, rows: int) -> tuple[Spec, str]:
    """Classes that a stump gets nearly right, and that stump."""
    name, cut, side = (
        dice.pick(list(dice.features)),
        dice.pick(range(2, rows - 1)),
        dice.pick((-1, 1)),
    )
    x = dice.ascending(rows, dice.features[name])
    y = [side if row < cut else -side for row in range(rows)]
    for row in dice.random.sample(range(rows), 1 if rows < 7 else dice.pick((1, 2))):
        y[row] = -y[row]
    spec = {"prompt": _STORY, "kind": "adaboost", "vote": dice.pick(("half", "half", "full"))}
    return spec | {"data": {name: x, "y": y}}, f"if {name} < {x[cut]} then {side} else {-side}"


def _given_stump(ask: str, is_weighted: bool = False) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        rows = dice.pick((5, 6) if is_weighted else range(5, 11))
        spec, stump = _data(dice, rows)
        if is_weighted:
            cuts = dice.ascending(rows - 1, range(1, 20))
            weights = [(high - low) / 20 for low, high in zip([0, *cuts], [*cuts, 20], strict=True)]
            spec |= {"data": spec["data"] | {"w": weights}, "weight": "w"}
        row = {"row": dice.pick(range(1, rows + 1))} if ask == "next_weights" else {}
        return spec | {"trees": [stump], "ask": [ask], **row}

    return write


def _fitted(ask: str) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        rows = dice.pick((5, 6, 7))
        row = {"row": dice.pick(range(1, rows + 1))} if ask == "F" else {}
        return _data(dice, rows)[0] | {"rounds": 2, "ask": [ask], **row}

    return write


def _given_votes(dice: Dice) -> Spec:
    record = {name: dice.pick(values[2:-2]) for name, values in dice.features.items()}
    trees = []
    for name, values in dice.features.items():
        test, side = (
            f"{name} {dice.pick(('<', '<='))} {dice.pick(values[2:-2])}",
            dice.pick((-1, 1)),
        )
        trees.append(f"if {test} then {side} else {-side}")
    alphas = [percent / 100 for percent in dice.random.sample(range(15, 120, 5), len(trees))]
    spec = {"prompt": _STORY, "kind": "adaboost", "trees": trees, "alphas": alphas}
    return spec | {"record": record, "ask": ["predictions"]}


def generators() -> list[Generator]:
    forms = [
        ("first-vote", (1,), _given_stump("alpha"), "other-vote"),
        ("weighted-error", (1,), _given_stump("error", is_weighted=True), "unweighted-error"),
        ("sum-of-votes", (1, 2), _given_votes, "equal-votes"),
        ("later-vote", (2,), _given_stump("alpha", is_weighted=True), "unweighted-error"),
        ("first-weights", (2,), _given_stump("next_weights"), "wrong-rows-raised"),
        ("normaliser", (2, 3), _given_stump("normaliser", is_weighted=True), "other-vote"),
        ("later-weights", (3,), _given_stump("next_weights", is_weighted=True), "not-normalised"),
        ("second-error", (3,), _fitted("error"), "unweighted-error"),
        ("second-score", (3,), _fitted("F"), "other-vote"),
    ]
    return [
        Generator(name, ["adaboost"], levels, write, [mistake], in_srm_reading=False)
        for name, levels, write, mistake in forms
    ]
