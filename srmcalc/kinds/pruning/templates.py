"""Questions on a table of subtrees."""

from itertools import accumulate, pairwise

from srmcalc.subjects.templates import NUMBER_WORDS, Dice, Generators, Spec, worded

_STORY = (
    "A large regression tree for claim costs is pruned back to five nested subtrees. The table "
    "shows the number of terminal nodes (leaves) and the training RSS of each"
)


def _sequence(dice: Dice, most_leaves: int) -> tuple[Spec, list[int]]:
    """Subtrees from the largest, and the α at which each gives way to the next."""
    sizes = dice.ascending(5, range(1, most_leaves + 1))[::-1]
    alphas = dice.ascending(4, range(4, 60, 3))
    rises = (
        alpha * (big - small) for alpha, (big, small) in zip(alphas, pairwise(sizes), strict=True)
    )
    rss = list(accumulate(rises, initial=5 * dice.between(12, 60)))
    return {"kind": "pruning", "leaves": sizes, "rss": rss}, alphas


def _penalised(dice: Dice, ask: str, question: str) -> Spec:
    spec, alphas = _sequence(dice, 5 + 2 * dice.level)
    alpha, row = (
        dice.pick([alphas[0] - 2, *(one + 1 for one in alphas)]),
        dice.pick((1, 2, 3, 4)),
    )
    spec |= {"alpha": alpha, "ask": [ask]} | ({"row": row} if ask == "penalised_cost" else {})
    return worded(
        f"{_STORY}.",
        question.format(alpha=f"`α = {alpha}`", size=spec["leaves"][row - 1]),
        **spec,
    )


GENERATORS = Generators(["pruning"])


@GENERATORS.add("penalised-cost", levels=(1,), tests=["splits-for-leaves"])
def _penalised_cost(dice: Dice) -> Spec:
    question = (
        "Calculate the cost-complexity criterion, at {alpha}, of the subtree with {size} leaves."
    )
    return _penalised(dice, "penalised_cost", question)


@GENERATORS.add("best-size", levels=(2, 3))
def _best_size(dice: Dice) -> Spec:
    question = "Determine how many terminal nodes cost-complexity pruning selects when {alpha}."
    return _penalised(dice, "size", question)


@GENERATORS.add("least-cost", levels=(2, 3), tests=["splits-for-leaves"])
def _least_cost(dice: Dice) -> Spec:
    question = "Calculate the least value of the cost-complexity criterion when {alpha}."
    return _penalised(dice, "least_cost", question)


@GENERATORS.add("first-alpha", levels=(2,), tests=["alpha-per-leaf"])
def _first_alpha(dice: Dice) -> Spec:
    spec, _ = _sequence(dice, 14)
    question = (
        "Calculate the value of `α` above which cost-complexity pruning no longer selects the "
        "largest of these subtrees."
    )
    return worded(f"{_STORY}.", question, **spec, ask=["first_alpha"])


@GENERATORS.add("later-alpha", levels=(3,), tests=["alpha-per-leaf"])
def _later_alpha(dice: Dice) -> Spec:
    (spec, _), cut = _sequence(dice, 14), dice.pick((2, 3, 4))
    question = (
        "Calculate the value of `α` above which cost-complexity pruning selects a subtree with "
        f"fewer than {spec['leaves'][cut - 1]} terminal nodes."
    )
    return worded(f"{_STORY}.", question, **spec, ask=["alpha"], row=cut)


@GENERATORS.add("cross-validation", levels=(1, 2, 3))
def _cross_validated(dice: Dice) -> Spec:
    spec, _ = _sequence(dice, 12)
    best, least = dice.pick(range(5)), dice.between(20, 50)

    # As for 120 claims, whose training error is from 60% to 95% of the least held-out error.
    low, *_, high = spec["rss"]
    spec["rss"] = [round(least * (72 + 42 * (rss - low) / (high - low))) for rss in spec["rss"]]

    def errors(spread: int) -> list[int]:
        return [least + 2 * abs(place - best) + dice.between(0, spread) for place in range(5)]

    if dice.level == 1:
        spec["cv_error"], story = errors(1), "its cross-validation mean squared error"
    else:
        spec["folds"] = [errors(7) for _ in range(dice.level + 1)]
        story = (
            f"its mean squared error on each of {NUMBER_WORDS[dice.level + 1]} equal held-out folds"
        )
    question = "Determine how many terminal nodes cross-validation selects."
    return worded(f"{_STORY}, with {story}.", question, **spec, ask=["size"])
