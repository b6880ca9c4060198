"""Questions on a table of subtrees."""

from collections.abc import Callable
from itertools import accumulate, pairwise

from srmcalc.kinds.generator import Dice, Generator, Spec

_STORY = "A large regression tree for claim costs is cut back to a sequence of subtrees."


def _sequence(dice: Dice, most_leaves: int) -> tuple[list[int], list[int], list[int]]:
    """Sizes from the largest, their RSS, and the α at which each gives way to the next."""
    sizes = dice.ascending(5, range(1, most_leaves + 1))[::-1]
    alphas = dice.ascending(4, range(4, 60, 3))
    rises = (
        alpha * (big - small) for alpha, (big, small) in zip(alphas, pairwise(sizes), strict=True)
    )
    return sizes, list(accumulate(rises, initial=5 * dice.between(12, 60))), alphas


def _penalised(ask: str) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        sizes, rss, alphas = _sequence(dice, 5 + 2 * dice.level)
        alpha = dice.pick([alphas[0] - 2, *(one + 1 for one in alphas)])
        spec = {"prompt": _STORY, "kind": "pruning", "leaves": sizes, "rss": rss, "alpha": alpha}
        return spec | {"ask": [ask]} | ({"row": dice.pick((1, 2, 3, 4))} if dice.level == 1 else {})

    return write


def _first_alpha(dice: Dice) -> Spec:
    sizes, rss, _ = _sequence(dice, 14)
    return {
        "prompt": _STORY,
        "kind": "pruning",
        "leaves": sizes,
        "rss": rss,
        "ask": ["first_alpha"],
    }


def _cross_validated(dice: Dice) -> Spec:
    sizes, rss, _ = _sequence(dice, 12)
    best, least = dice.pick(range(5)), dice.between(20, 50)

    def errors(spread: int) -> list[int]:
        return [least + 2 * abs(place - best) + dice.between(0, spread) for place in range(5)]

    held_out: Spec = {"cv_error": errors(1)}
    if dice.level > 1:
        held_out = {"folds": [errors(7) for _ in range(dice.level + 1)]}
    spec = {"prompt": _STORY, "kind": "pruning", "leaves": sizes, "rss": rss}
    return spec | held_out | {"ask": ["size"]}


_TOPIC = ["trees"]


def generators() -> list[Generator]:
    return [
        Generator(
            "penalised-cost", _TOPIC, (1,), _penalised("penalised_cost"), ("splits-for-leaves",)
        ),
        Generator("best-size", _TOPIC, (2, 3), _penalised("size")),
        Generator("least-cost", _TOPIC, (2, 3), _penalised("least_cost"), ("splits-for-leaves",)),
        Generator("first-alpha", _TOPIC, (2,), _first_alpha, ("alpha-per-leaf",)),
        Generator("cross-validation", _TOPIC, (1, 2, 3), _cross_validated),
    ]
