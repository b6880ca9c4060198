"""Questions on nodes and splits, from class counts."""

from srmcalc.subjects.templates import Dice, Spec, Templates, redrawn, worded

# What is predicted, what is counted, and the classes.
_TWO_CLASSES = (
    ("whether a policy will lapse", "policies", ["lapse", "renew"]),
    ("whether a claim is fraudulent", "claims", ["fraud", "honest"]),
    ("whether a driver will make a claim", "drivers", ["claim", "no claim"]),
)
_THREE_CLASSES = (("the severity of a claim", "claims", ["low", "medium", "high"]),)

Node = list[int]


def _spec(
    dice: Dice, splits: list[list[Node]], shown: str, question: str, **fields: object
) -> Spec:
    """Make a problem from counts. `shown` introduces the table, and has a slot for their total."""
    aim, things, classes = dice.pick(_TWO_CLASSES if len(splits[0][0]) == 2 else _THREE_CLASSES)
    counted = f"{sum(map(sum, splits[0]))} {things}"
    counts = [" | ".join(", ".join(map(str, node)) for node in split) for split in splits]
    story = f"A classification tree predicts {aim}. {shown.format(counted)}"
    return worded(story, question, kind="impurity", classes=classes, counts=counts, **fields)


def _node(dice: Dice, classes: int) -> Node:
    size = dice.pick((20, 25, 40, 50, 80, 100, 200))
    # An even mix has the greatest impurity, and so would always be the last option.
    places = [cut for cut in range(2, size - 1) if classes > 2 or abs(cut / size - 0.5) > 0.15]
    cuts = dice.ascending(classes - 1, places)
    return [high - low for low, high in zip([0, *cuts], [*cuts, size], strict=True)]


def _split_of(dice: Dice, parent: Node) -> list[Node]:
    left = [5 * dice.random.randint(1, count // 5 - 1) for count in parent]
    return [left, [count - part for count, part in zip(parent, left, strict=True)]]


@redrawn
def _telling_split(dice: Dice, classes: int) -> list[Node] | None:
    """A split that sends most of the first class one way, and most of the second the other."""
    left, right = _split_of(dice, _parent(dice, classes))
    is_telling = left[0] > max(right[0], left[1]) and right[1] > max(left[1], right[0])
    return [left, right] if is_telling else None


def _parent(dice: Dice, classes: int) -> Node:
    return [10 * dice.between(3, 9) for _ in range(classes)]


_AFTER = "Calculate the {} after the split, with the two nodes weighted by their sizes."
_FALL = "Calculate by how much the split lowers the {}, with nodes weighted by size."


def _one_node(dice: Dice, ask: str, measure: str) -> Spec:
    node, shown = _node(dice, 2 + (dice.level > 1)), "One of its nodes holds these {}."
    return _spec(dice, [[node]], shown, f"Calculate the {measure} of this node.", ask=[ask])


def _one_split(dice: Dice, ask: str, question: str) -> Spec:
    split = _telling_split(dice, dice.pick((2, max(dice.level, 2))))
    return _spec(dice, [split], "A split divides {} between two nodes.", question, ask=[ask])


def _rival_splits(dice: Dice, parent: Node, count: int) -> list[list[Node]]:
    """Splits of one node, of which no two make the same pair of nodes."""
    drawn = (_split_of(dice, parent) for _ in range(10 * count))
    return list({str(sorted(split)): split for split in drawn}.values())[:count]


_PREFERRED_BY = {
    "gini": "the Gini index",
    "entropy": "entropy",
    "error": "the classification error rate",
}


TEMPLATES = Templates(["impurity"])


@TEMPLATES.add("node-gini", levels=(1, 2), tests=["other-measure"])
def _node_gini(dice: Dice) -> Spec:
    return _one_node(dice, "gini", "Gini index")


@TEMPLATES.add("node-entropy", levels=(1, 2), tests=["other-log-base"])
def _node_entropy(dice: Dice) -> Spec:
    return _one_node(dice, "entropy", "entropy")


@TEMPLATES.add("node-error", levels=(1,), tests=["other-measure"])
def _node_error(dice: Dice) -> Spec:
    return _one_node(dice, "error", "classification error rate")


@TEMPLATES.add("split-gini", levels=(2, 3), tests=["unweighted-mean"])
def _split_gini(dice: Dice) -> Spec:
    return _one_split(dice, "gini", _AFTER.format("Gini index"))


@TEMPLATES.add("split-entropy", levels=(2, 3), tests=["unweighted-mean"])
def _split_entropy(dice: Dice) -> Spec:
    return _one_split(dice, "entropy", _AFTER.format("entropy"))


@TEMPLATES.add("split-error", levels=(2,), tests=["unweighted-mean"])
def _split_error(dice: Dice) -> Spec:
    return _one_split(dice, "error", _AFTER.format("classification error rate"))


@TEMPLATES.add("gini-gain", levels=(3,), tests=["gain-for-impurity"])
def _gini_gain(dice: Dice) -> Spec:
    return _one_split(dice, "gini_gain", _FALL.format("Gini index"))


@TEMPLATES.add("entropy-gain", levels=(3,), tests=["gain-for-impurity"])
def _entropy_gain(dice: Dice) -> Spec:
    return _one_split(dice, "entropy_gain", _FALL.format("entropy"))


@TEMPLATES.add("best-split", levels=(3,), tests=["larger-impurity"])
def _competing(dice: Dice) -> Spec:
    parent, criterion = _parent(dice, 2), dice.pick(("gini", "error"))
    splits = _rival_splits(dice, parent, 5)
    measure = "Gini index" if criterion == "gini" else "classification error rate"
    shown = "Five ways of splitting the same {} into two nodes are being compared."
    question = f"Determine which split is best by the {measure}, with the nodes weighted by size."
    return _spec(dice, splits, shown, question, criterion=criterion, ask=["best_split"])


@TEMPLATES.add("preferred-splits", levels=(2, 3), always_has_options=True)
def _preferences(dice: Dice) -> Spec:
    parent = _parent(dice, 2)
    claims = [
        {
            "text": f"Split {number} is preferred by {words}.",
            "least": measure,
            "is": f"split {number}",
        }
        for measure, words in _PREFERRED_BY.items()
        for number in [dice.pick((1, 2))]
    ]
    shown = (
        "Two ways of splitting the same {} are being compared. Each measure of a split is the mean "
        "over its two nodes, weighted by their sizes."
    )
    return _spec(dice, _rival_splits(dice, parent, 2), shown, "", claims=claims)


@TEMPLATES.add("measures-in-order", levels=(1, 2), always_has_options=True)
def _three_measures(dice: Dice) -> Spec:
    node, measures = _node(dice, dice.pick((2, 3))), dice.random.sample(list(_PREFERRED_BY), 3)
    question = "Determine the order of the node's Gini index, entropy and error rate."
    return _spec(dice, [[node]], "One of its nodes holds these {}.", question, rank=measures)


@TEMPLATES.add("gain-ratio", levels=(3,), in_srm_reading=False)
def _gain_ratio(dice: Dice) -> Spec:
    question = "Calculate the gain ratio: the fall in entropy, divided by the split information."
    return _one_split(dice, "gain_ratio", question)
