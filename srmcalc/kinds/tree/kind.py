"""Decision trees as a kind of problem, with questions on small tables to be worked by hand."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from statistics import mean

from srmcalc.errors import listed
from srmcalc.kinds.tree.mistakes import MISTAKES
from srmcalc.kinds.tree.plan import FIELDS
from srmcalc.kinds.tree.subject import DecisionTree
from srmcalc.subjects.subject import Kind
from srmcalc.subjects.templates import (
    ORDINALS,
    Dice,
    Form,
    Spec,
    Templates,
    a_holder,
    costs_with_a_step,
    random_tree,
    redrawn,
    worded,
)

_CLASSES = ("high", "low")
_REGION_SIZES = (3, 3, 5), (3, 4, 4), (2, 4, 5), (2, 3, 6)


def _costs_from(dice: Dice, features: Iterable[str]) -> str:
    predictors = dice.business.in_words(features)
    return f"A regression tree predicts a claim's cost y, in hundreds, from {predictors}."


def _risks_from(dice: Dice, features: Iterable[str]) -> str:
    predictors = dice.business.in_words(features)
    return f"A classification tree predicts a policy's risk y, high or low, from {predictors}."


def _annual_cost(dice: Dice, features: Iterable[str]) -> str:
    return f"a {dice.business.holder}'s annual claim cost from {dice.business.predictors(features)}"


def _costs(dice: Dice, rows: int) -> list[int]:
    return [6 * dice.between(2, 16) for _ in range(rows)]


def _classes(dice: Dice, rows: int) -> list[str]:
    classes = [*_CLASSES, *(dice.pick(_CLASSES) for _ in range(rows - 2))]
    return dice.random.sample(classes, rows)


def _two_features(dice: Dice, y: list, cut: int, lower: int = 2) -> Spec:
    """Data, and a tree of three leaves. Some rows are on its thresholds.

    The first leaf has `cut` rows, and `lower` of the others lie below the second threshold.
    """
    first, second = dice.random.sample(list(dice.features), 2)
    data = {
        first: dice.ascending(len(y), dice.features[first]),
        second: dice.random.sample(dice.features[second], len(y)),
    }
    root = dice.pick((f"{first} <= {data[first][cut - 1]}", f"{first} < {data[first][cut]}"))
    inner = f"{second} {dice.pick(('<', '>='))} {sorted(data[second][cut:])[lower]}"
    tree = f"if {root} then R1 else if {inner} then R2 else R3"
    return {"kind": "tree", "data": data | {"y": y}, "tree": tree}


@redrawn
def _costs_in_regions(dice: Dice) -> tuple[str, Spec] | None:
    cut, levels = dice.pick((2, 3)), dice.pick([(0, 6), (6, 0)])
    costs = [6 * (levels[row >= cut] + dice.between(2, 10)) for row in range(7)]
    spec = _two_features(dice, costs, cut)
    _, inner, _ = spec["data"].values()
    in_order = [cost for _, cost in sorted(zip(inner[cut:], costs[cut:], strict=True))]
    # No tree would make a split that gains nothing, and a mean in sevenths is only drudgery.
    if mean(in_order[:2]) == mean(in_order) or sum(costs) % len(costs):
        return None
    return f"{_costs_from(dice, spec['data'])} The tree and its seven training claims follow.", spec


@redrawn
def _regions_of_classes(dice: Dice, errors: int) -> list[list[str]] | None:
    """The classes in each of three regions, of which `errors` in all are in a minority."""
    sizes = dice.random.sample(dice.pick(_REGION_SIZES), 3)
    places = [region for region, size in enumerate(sizes) for _ in range((size - 1) // 2)]
    if len(places) < errors:
        return None
    strays = Counter(dice.random.sample(places, errors))
    usual = [dice.pick(_CLASSES), *dice.random.sample(_CLASSES, 2)]
    regions = []
    for region, size in enumerate(sizes):
        (other,) = set(_CLASSES) - {usual[region]}
        classes = [usual[region]] * (size - strays[region]) + [other] * strays[region]
        regions.append(dice.random.sample(classes, size))
    return regions


def _one_feature(dice: Dice, y: list) -> tuple[str, Spec]:
    name = dice.pick(list(dice.features))
    data = {name: dice.ascending(len(y), dice.features[name]), "y": y}
    story = (_risks_from if y[0] in _CLASSES else _costs_from)(dice, data)
    return f"{story} It is grown on these data.", {"kind": "tree", "data": data, "leaves": 2}


def _grown(dice: Dice, y: list, ask: str, question: str) -> Spec:
    story, spec = _one_feature(dice, y)
    return worded(story, question, **spec, ask=[ask])


def _routed(dice: Dice, trees: int) -> Spec:
    (record, someone), holder = a_holder(dice), dice.business.holder
    leaves = iter(dice.random.sample(range(210, 990, 30), 8 * trees))
    depth = 3 if trees == 1 else min(dice.level, 2)
    grown = [random_tree(dice, depth, leaves, record) for _ in range(trees)]
    model, verb = ("This regression tree predicts", "Determine the predicted")
    if trees > 1:
        model, verb = ("These three bagged trees predict", "Calculate the bagged prediction of the")
    return worded(
        f"{model} {_annual_cost(dice, record)}.",
        f"{someone} {verb} cost for this {holder}.",
        kind="tree",
        trees=grown,
        record=record,
        ask=["predictions"],
    )


WITH_FIGURES = Templates(["predicting"], form=Form.FIGURE)


@WITH_FIGURES.add("route-a-record", levels=(1, 2), tests=["wrong-leaf"])
def _route_a_record(dice: Dice) -> Spec:
    return _routed(dice, trees=1)


@WITH_FIGURES.add("rank-predictions", levels=(1, 2, 3))
def _ranked(dice: Dice) -> Spec:
    """Three new rows, which are to be put in order by what one tree predicts for them."""
    records = [a_holder(dice)[0] for _ in range(3)]
    tree = random_tree(dice, 3, iter(dice.random.sample(range(210, 990, 30), 8)), records[0])
    return worded(
        f"This regression tree predicts {_annual_cost(dice, dice.features)}. Each row of the table "
        f"describes one {dice.business.holder}.",
        "Determine the order of the three predicted costs.",
        kind="tree",
        tree=tree,
        predict={name: [one[name] for one in records] for name in dice.features},
        rank="predictions",
    )


@WITH_FIGURES.add("read-a-partition", levels=(1,))
def _in_a_partition(dice: Dice) -> Spec:
    x, y = dice.random.sample(list(dice.features), 2)
    leaves = dice.random.sample(range(210, 990, 30), 5)
    (left, right), (low, high) = (dice.ascending(2, dice.features[name][1:-1:2]) for name in (x, y))
    tree = (
        "if {x} < {left} then (if {y} < {high} then {0} else {1}) "
        "else if {y} < {low} then {2} else if {x} < {right} then {3} else {4}"
    ).format(*leaves, x=x, y=y, left=left, right=right, low=low, high=high)
    record = {name: dice.pick(dice.features[name][::2]) for name in (x, y)}
    return worded(
        f"A regression tree predicts {_annual_cost(dice, (x, y))}. The "
        "figure shows its prediction in each region, and is not to scale.",
        f"Determine the predicted cost where {x} = {record[x]} and {y} = {record[y]}.",
        kind="tree",
        tree=tree,
        show="partition",
        record=record,
        ask=["predictions"],
    )


@WITH_FIGURES.add("leaf-region", levels=(1, 2), tests=["threshold-side"])
def _region(dice: Dice) -> Spec:
    is_named = dice.level > 1
    first, second = ("x1", "x2") if is_named else dice.random.sample(list(dice.features), 2)
    low, middle, high, other = "t2", "t1", "t4", "t3"
    if not is_named:
        low, middle, high = map(str, dice.ascending(3, dice.features[first][2:]))
        other = str(dice.pick(dice.features[second][2:]))

    def test(name: str, threshold: str) -> str:
        return f"{name} {dice.pick(('<', '<='))} {threshold}"

    tree = (
        f"if {test(first, middle)} then (if {test(first, low)} then R1 else R2) "
        f"else if {test(second, other)} then (if {test(first, high)} then R3 else R4) else R5"
    )
    leaf = dice.pick((2, 3, 3, 4))
    features = (
        "x1 and x2, where t2 < t1 < t4" if is_named else dice.business.in_words((first, second))
    )
    return worded(
        f"This tree has five regions. It splits on {features}.",
        f"Determine the inequalities that describe region R{leaf}.",
        kind="tree",
        tree=tree,
        ask=["regions"],
        row=leaf,
    )


@WITH_FIGURES.add("leaf-mean", levels=(1, 2), tests=["threshold-side"])
def _leaf_mean(dice: Dice) -> Spec:
    (story, spec), leaf = _costs_in_regions(dice), dice.pick((1, 2, 3))
    question = f"Calculate the cost that the tree predicts in region R{leaf}."
    return worded(story, question, **spec, ask=["leaves"], row=leaf)


@WITH_FIGURES.add("tree-rss", levels=(2, 3), tests=["wrong-rss"])
def _rss(dice: Dice) -> Spec:
    story, spec = _costs_in_regions(dice)
    return worded(story, "Calculate the tree's residual sum of squares.", **spec, ask=["rss"])


@WITH_FIGURES.add("tree-test-error", levels=(3,), tests=["wrong-mse"])
def _held_out(dice: Dice) -> Spec:
    story, spec = _costs_in_regions(dice)
    first, second, _ = spec["data"]
    # The first feature's two ends fall on either side of the first split.
    ends = [spec["data"][first][0], spec["data"][first][-1], dice.pick(dice.features[first])]
    test = {
        first: dice.random.sample(ends, 3),
        second: dice.random.sample(dice.features[second], 3),
    }
    story += " Below them are three test claims."
    question = "Calculate the tree's mean squared error on the test claims."
    return worded(story, question, **spec, test=test | {"y": _costs(dice, 3)}, ask=["test_error"])


_ON_CLASSES = {
    "error": "Calculate the tree's classification error rate on these policies.",
    "gini": "Calculate the tree's Gini index, with the regions weighted by size.",
}


@WITH_FIGURES.add("tree-error-rate", levels=(1, 2), topics=["impurity"], ask="error")
@WITH_FIGURES.add(
    "tree-gini", levels=(2, 3), tests=["unweighted-mean"], topics=["impurity"], ask="gini"
)
def _of_classes(dice: Dice, ask: str) -> Spec:
    errors = range(1, 5) if ask == "error" else range(2, 4)
    first, lower, upper = _regions_of_classes(dice, dice.pick(errors))
    spec = _two_features(dice, first + lower + upper, len(first), len(lower))
    _, inner, _ = spec["data"].values()
    threshold = sorted(inner[len(first) :])[len(lower)]
    rest = [(lower if x < threshold else upper).pop() for x in inner[len(first) :]]
    spec["data"]["y"] = first + rest
    story = f"{_risks_from(dice, spec['data'])} The tree and its eleven training policies follow."
    return worded(story, _ON_CLASSES[ask], **spec, ask=[ask])


@WITH_FIGURES.add("weakest-link", levels=(3,), topics=["pruning"])
def _weakest_link(dice: Dice) -> Spec:
    story, spec = _costs_in_regions(dice)
    question = "Calculate the least `α` at which cost-complexity pruning gives a smaller tree."
    return worded(story, question, **spec, prune="true", ask=["alpha"], row=1)


@WITH_FIGURES.add("pruned-cost", levels=(3,), tests=["splits-for-leaves"], topics=["pruning"])
def _pruned_cost(dice: Dice) -> Spec:
    (story, spec), alpha = _costs_in_regions(dice), 50 * dice.between(1, 12)
    question = (
        f"The tree is pruned with `α = {alpha}`. Calculate the least value of the cost-complexity "
        "criterion, over the tree and its subtrees."
    )
    return worded(story, question, **spec, alpha=alpha, ask=["least_cost"])


@WITH_FIGURES.add("bagged-trees", levels=(1, 2, 3), tests=["not-averaged"], topics=["bagging"])
def _bagged_trees(dice: Dice) -> Spec:
    return _routed(dice, trees=3)


CALCULATIONS = Templates(["predicting"])


_ON_A_PRINTOUT = {
    "predictions": "Determine the predicted value of y where {}.",
    "rss": "Calculate the tree's residual sum of squares.",
    "gain": "Calculate by how much the first split lowers the residual sum of squares.",
}


@CALCULATIONS.add("prediction-from-r", levels=(1, 2), tests=["wrong-leaf"], ask="predictions")
@CALCULATIONS.add("rss-from-r", levels=(2, 3), ask="rss")
@CALCULATIONS.add("gain-from-r", levels=(3,), tests=["gain-for-impurity"], ask="gain")
def _printed(dice: Dice, ask: str) -> Spec:
    """Write a question on R's printout, from five groups of claims that have whole means."""
    x, y = dice.random.sample(list(dice.features)[::2], 2)
    means = dice.random.sample(range(20, 60, 4), 5)
    xs, ys = (dice.ascending(3, dice.features[name][::2]) for name in (x, y))
    corners = (0, 0), (0, 2), (1, 0), (1, 2), (2, 1)
    rows = [
        (xs[across], ys[up], mean + side * spread)
        for (across, up), mean in zip(corners, means, strict=True)
        for spread in dice.random.sample(range(1, 9), dice.pick((3, 4, 5)))
        for side in (-1, 1)
    ]
    data = dict(zip((x, y, "y"), map(list, zip(*rows, strict=True)), strict=True))
    spec: Spec = {"kind": "tree", "data": data, "show": "r", "ask": [ask]}
    spec["leaves"] = 5 if ask == "predictions" else 4
    record = {name: dice.pick(dice.features[name][::2]) for name in (x, y)}
    spec |= {"record": record} if ask == "predictions" else {}
    place = f"{x} = {record[x]} and {y} = {record[y]}"
    return worded(
        f"{_costs_from(dice, data)} R prints it as follows.",
        _ON_A_PRINTOUT[ask].format(place),
        **spec,
    )


@CALCULATIONS.add("node-to-prune", levels=(2, 3), topics=["pruning"])
def _first_to_go(dice: Dice) -> Spec:
    """R's printout of a tree of six leaves, whose five branches each have a ratio."""
    x, y = dice.random.sample(list(dice.features)[::2], 2)
    xs, ys = (dice.ascending(3, dice.features[name][::2]) for name in (x, y))
    corners = dice.random.sample(list(product(xs, ys)), 6)
    rows = [
        (*corner, mean + side * spread)
        for corner, mean in zip(corners, dice.random.sample(range(20, 60, 2), 6), strict=True)
        for spread in dice.random.sample(range(1, 7), dice.pick((3, 4, 5)))
        for side in (-1, 1)
    ]
    data = dict(zip((x, y, "y"), map(list, zip(*rows, strict=True)), strict=True))
    return worded(
        f"{_costs_from(dice, data)} R prints it as follows.",
        "Cost-complexity pruning is applied, and `α` rises from 0. Determine which node is the "
        "first to be made a terminal node.",
        kind="tree",
        data=data,
        show="r",
        leaves=6,
        prune="true",
        least="ratios",
    )


@CALCULATIONS.add("root-rss", levels=(1,), tests=["wrong-rss"], topics=["growing"])
def _root_rss(dice: Dice) -> Spec:
    return _grown(dice, _costs(dice, 4), "rss_before", "Calculate the RSS before any split.")


@CALCULATIONS.add("best-threshold", levels=(1, 2), topics=["growing"])
def _best_threshold(dice: Dice) -> Spec:
    question = "Determine the cutpoint of the first split."
    return _grown(dice, costs_with_a_step(dice), "threshold", question)


@CALCULATIONS.add("stump-gain", levels=(2, 3), tests=["gain-for-impurity"], topics=["growing"])
def _stump_gain(dice: Dice) -> Spec:
    question = "Calculate by how much the first split lowers the RSS."
    return _grown(dice, _costs(dice, 4), "gain", question)


@CALCULATIONS.add("gini-threshold", levels=(2, 3), topics=["growing"])
def _gini_threshold(dice: Dice) -> Spec:
    question = "Determine the cutpoint of the first split, if it is chosen by the Gini index."
    return _grown(dice, _classes(dice, 7), "threshold", question)


@CALCULATIONS.add("two-folds", levels=(3,), topics=["pruning"])
def _folds(dice: Dice) -> Spec:
    _, spec = _one_feature(dice, costs_with_a_step(dice))
    story = (
        f"{_costs_from(dice, spec['data'])} It has one split, chosen for the least RSS. Whether to "
        "prune it is decided by two-fold cross-validation, with the odd rows in one fold and the "
        "even rows in the other."
    )
    question = "Calculate the cross-validation mean squared error of the unpruned tree."
    return worded(story, question, **spec, folds=2, ask=["cv_error"], row=1)


@CALCULATIONS.add("grown-out-of-bag", levels=(3,), tests=["in-bag-trees"], topics=["bagging"])
def _bootstrapped(dice: Dice) -> Spec:
    (_, spec), row = _one_feature(dice, _costs(dice, 4)), dice.pick(range(1, 5))
    others = [one for one in range(1, 5) if one != row]
    samples = [[*others, dice.pick(others)], dice.random.sample(others, 2) * 2]
    samples.append([row, *dice.random.choices(range(1, 5), k=3)])
    predictor = dice.business.in_words(spec["data"])
    story = (
        f"Three bagged trees predict a claim's cost y, in hundreds, from {predictor}. "
        "Each makes the one split that leaves the least RSS in its bootstrap sample."
    )
    listed = [", ".join(map(str, sorted(one))) for one in dice.random.sample(samples, 3)]
    question = f"Calculate the out-of-bag prediction for the {ORDINALS[row]} claim."
    return worded(story, question, **spec, bootstrap=listed, ask=["out_of_bag"], row=row)


_AREAS = ("city", "rural", "town")


def _predictors(dice: Dice) -> str:
    category, (one, other) = dice.business.category, dice.business.levels
    return f"area (city, town or rural) and {category} ({one} or {other})"


def _test_of(areas: list[str]) -> str:
    return f"area = {areas[0]}" if len(areas) == 1 else f"area in {{{', '.join(sorted(areas))}}}"


QUALITATIVE = Templates(["predicting"], form=Form.FIGURE)


@QUALITATIVE.add("route-by-levels", levels=(1, 2, 3), tests=["wrong-leaf"])
def _routed_by_levels(dice: Dice) -> Spec:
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


@QUALITATIVE.add("mean-by-levels", levels=(2, 3))
def _mean_by_levels(dice: Dice) -> Spec:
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


KIND = Kind(
    FIELDS,
    DecisionTree.read,
    examples=[
        '--x "1, 2, 3, 4" --y "5, 6, 9, 10" --leaves 2',
        "data.csv --leaves 8 --prune --plot",
        "data.csv --leaves 8 --folds 5",
        'data.csv --bootstrap "1, 1, 3, 4" --bootstrap "2, 3, 3, 4"',
        'data.csv --tree "if age <= 30 then R1 else R2"',
        '--tree "if age < 40 then 1.25 else 0.8" --record "age=52"',
    ],
    templates=[WITH_FIGURES, CALCULATIONS, QUALITATIVE],
    mistakes=MISTAKES,
    has_pictures=True,
)
