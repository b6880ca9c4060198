"""Questions on trees that split on qualitative predictors."""

from srmcalc.kinds.generator import FEATURES, Dice, Form, Generator, Spec, listed, worded

_AREAS, _USES = ("city", "rural", "town"), ("leisure", "work")
_PREDICTORS = "the area (city, town or rural) and the car's use (leisure or work)"


def _test_of(areas: list[str]) -> str:
    return f"area = {areas[0]}" if len(areas) == 1 else f"area in {{{', '.join(sorted(areas))}}}"


def _routed(dice: Dice) -> Spec:
    """A tree of five leaves, in which one side of the root splits the areas again."""
    costs, ages = dice.random.sample(range(210, 990, 30), 5), FEATURES["age"][2:-2]
    one, other, _ = dice.random.sample(_AREAS, 3)
    by_use = {"if": f"use = {dice.pick(_USES)}", "then": costs[0], "else": costs[1]}
    by_area = {"if": _test_of([one]), "then": costs[2], "else": costs[3]}
    by_age = {"if": f"age < {dice.pick(ages)}", "then": costs[4], "else": by_area}
    record = {"age": dice.pick(ages), "area": dice.pick(_AREAS), "use": dice.pick(_USES)}
    where = listed([f"{name} = {value}" for name, value in record.items()])
    return worded(
        f"This regression tree predicts a driver's annual claim cost from age, {_PREDICTORS}.",
        f"Determine the predicted cost where {where}.",
        kind="tree",
        tree={"if": _test_of([one, other]), "then": by_age, "else": by_use},
        record=record,
        ask=["predictions"],
    )


def _leaf_mean(dice: Dice) -> Spec:
    """Eight claims: two in the area that is set apart, and three for each use elsewhere."""
    apart, *others = dice.random.sample(_AREAS, 3)
    uses, levels = dice.random.sample(_USES, 2), dice.random.sample((0, 4, 8), 3)
    groups = [
        [(apart, use) for use in uses],
        *([(area, use) for area in (*others, dice.pick(others))] for use in uses),
    ]
    claims = [
        (area, use, 6 * (level + dice.between(2, 8)))
        for group, level in zip(groups, levels, strict=True)
        for area, use in group
    ]
    dice.random.shuffle(claims)
    leaf = dice.pick((1, 2, 3))
    return worded(
        f"A regression tree predicts a claim's cost y, in hundreds, from {_PREDICTORS}. The tree "
        "and its eight training claims follow.",
        f"Calculate the cost that the tree predicts in region R{leaf}.",
        kind="tree",
        data=dict(zip(("area", "use", "y"), map(list, zip(*claims, strict=True)), strict=True)),
        tree=f"if {_test_of([apart])} then R1 else if use = {uses[0]} then R2 else R3",
        ask=["leaves"],
        row=leaf,
    )


def generators() -> list[Generator]:
    topics = ["predicting"]
    return [
        Generator("route-by-levels", topics, (1, 2, 3), _routed, ["wrong-leaf"], Form.FIGURE),
        Generator("mean-by-levels", topics, (2, 3), _leaf_mean, form=Form.FIGURE),
    ]
