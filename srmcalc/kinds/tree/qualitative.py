"""Questions on trees that split on qualitative predictors."""

from srmcalc.subjects.templates import Dice, Form, Generators, Spec, listed, worded

_AREAS = ("city", "rural", "town")


def _predictors(dice: Dice) -> str:
    category, (one, other) = dice.business.category, dice.business.levels
    return f"area (city, town or rural) and {category} ({one} or {other})"


def _test_of(areas: list[str]) -> str:
    return f"area = {areas[0]}" if len(areas) == 1 else f"area in {{{', '.join(sorted(areas))}}}"


GENERATORS = Generators(["predicting"], form=Form.FIGURE)


@GENERATORS.add("route-by-levels", levels=(1, 2, 3), tests=["wrong-leaf"])
def _routed(dice: Dice) -> Spec:
    """A tree of five leaves, in which one side of the root splits the areas again."""
    costs, business = dice.random.sample(range(210, 990, 30), 5), dice.business
    name, values = next(iter(dice.features.items()))
    one, other, _ = dice.random.sample(_AREAS, 3)
    by_use = {
        "if": f"{business.category} = {dice.pick(business.levels)}",
        "then": costs[0],
        "else": costs[1],
    }
    by_area = {"if": _test_of([one]), "then": costs[2], "else": costs[3]}
    by_age = {"if": f"{name} < {dice.pick(values[2:-2])}", "then": costs[4], "else": by_area}
    record = {name: dice.pick(values[2:-2]), "area": dice.pick(_AREAS)}
    record[business.category] = dice.pick(business.levels)
    where = listed([f"{name} = {value}" for name, value in record.items()])
    return worded(
        f"This regression tree predicts a {business.holder}'s annual claim cost from "
        f"{business.predictors([name])}, {_predictors(dice)}.",
        f"Determine the predicted cost where {where}.",
        kind="tree",
        tree={"if": _test_of([one, other]), "then": by_age, "else": by_use},
        record=record,
        ask=["predictions"],
    )


@GENERATORS.add("mean-by-levels", levels=(2, 3))
def _leaf_mean(dice: Dice) -> Spec:
    """Eight claims: two in the area that is set apart, and three for each use elsewhere."""
    apart, *others = dice.random.sample(_AREAS, 3)
    uses, levels = dice.random.sample(dice.business.levels, 2), dice.random.sample((0, 4, 8), 3)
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
    leaf, category = dice.pick((1, 2, 3)), dice.business.category
    return worded(
        f"A regression tree predicts a claim's cost y, in hundreds, from {_predictors(dice)}. "
        "The tree and its eight training claims follow.",
        f"Calculate the cost that the tree predicts in region R{leaf}.",
        kind="tree",
        data=dict(zip(("area", category, "y"), map(list, zip(*claims, strict=True)), strict=True)),
        tree=f"if {_test_of([apart])} then R1 else if {category} = {uses[0]} then R2 else R3",
        ask=["leaves"],
        row=leaf,
    )
