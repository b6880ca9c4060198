"""Questions on nodes and splits, from class counts."""

from collections.abc import Callable

from srmcalc.kinds.generator import Dice, Generator, Spec, worded

# What is predicted, what is counted, and the classes.
_TWO_CLASSES = (
    ("whether a policy will lapse", "policies", ["lapse", "renew"]),
    ("whether a claim is fraudulent", "claims", ["fraud", "honest"]),
    ("whether a driver will make a claim", "drivers", ["claim", "no claim"]),
)
_THREE_CLASSES = (("the severity of a claim", "claims", ["low", "medium", "high"]),)

Node = list[int]


def _spec(dice: Dice, splits: list[list[Node]], shown: str, question: str, **keys: object) -> Spec:
    """`shown` says what the table is of, with a slot for what it counts."""
    aim, things, classes = dice.pick(_TWO_CLASSES if len(splits[0][0]) == 2 else _THREE_CLASSES)
    counted = f"{sum(map(sum, splits[0]))} {things}"
    counts = [" | ".join(", ".join(map(str, node)) for node in split) for split in splits]
    story = f"A classification tree predicts {aim}. {shown.format(counted)}"
    return worded(story, question, kind="impurity", classes=classes, counts=counts, **keys)


def _node(dice: Dice, classes: int) -> Node:
    size = dice.pick((20, 25, 40, 50, 80, 100, 200))
    # An even mix has the greatest impurity, and so would always be the last option.
    places = [cut for cut in range(2, size - 1) if classes > 2 or abs(cut / size - 0.5) > 0.15]
    cuts = dice.ascending(classes - 1, places)
    return [high - low for low, high in zip([0, *cuts], [*cuts, size], strict=True)]


def _split_of(dice: Dice, parent: Node) -> list[Node]:
    left = [5 * dice.random.randint(1, count // 5 - 1) for count in parent]
    return [left, [count - part for count, part in zip(parent, left, strict=True)]]


def _telling_split(dice: Dice, classes: int) -> list[Node]:
    """A split that sends most of the first class one way, and most of the second the other."""
    left, right = _split_of(dice, _parent(dice, classes))
    is_telling = left[0] > max(right[0], left[1]) and right[1] > max(left[1], right[0])
    return [left, right] if is_telling else _telling_split(dice, classes)


def _parent(dice: Dice, classes: int) -> Node:
    return [10 * dice.between(3, 9) for _ in range(classes)]


def _one_node(ask: str, measure: str) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        node, shown = _node(dice, 2 + (dice.level > 1)), "One of its nodes holds these {}."
        return _spec(dice, [[node]], shown, f"Calculate the {measure} of this node.", ask=[ask])

    return write


def _one_split(ask: str, question: str) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        split = _telling_split(dice, dice.pick((2, max(dice.level, 2))))
        return _spec(dice, [split], "A split divides {} between two nodes.", question, ask=[ask])

    return write


def _rival_splits(dice: Dice, parent: Node, count: int) -> list[list[Node]]:
    """Splits of one node, of which no two make the same pair of nodes."""
    drawn = (_split_of(dice, parent) for _ in range(10 * count))
    return list({str(sorted(split)): split for split in drawn}.values())[:count]


_PREFERRED_BY = {
    "gini": "the Gini index",
    "entropy": "entropy",
    "error": "the classification error rate",
}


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


def _three_measures(dice: Dice) -> Spec:
    node, measures = _node(dice, dice.pick((2, 3))), dice.random.sample(list(_PREFERRED_BY), 3)
    question = "Determine the order of the node's Gini index, entropy and error rate."
    return _spec(dice, [[node]], "One of its nodes holds these {}.", question, rank=measures)


def _competing(dice: Dice) -> Spec:
    parent, criterion = _parent(dice, 2), dice.pick(("gini", "error"))
    splits = _rival_splits(dice, parent, 5)
    measure = "Gini index" if criterion == "gini" else "classification error rate"
    shown = "Five ways of splitting the same {} into two nodes are being compared."
    question = f"Determine which split is best by the {measure}, with the nodes weighted by size."
    return _spec(dice, splits, shown, question, criterion=criterion, ask=["best_split"])


def generators() -> list[Generator]:
    after = "Calculate the {} after the split, with the two nodes weighted by their sizes.".format
    fall = "Calculate by how much the split lowers the {}, with nodes weighted by size.".format
    ratio = "Calculate the gain ratio: the fall in entropy, divided by the split information."
    error, unweighted, swapped = "classification error rate", "unweighted-mean", "gain-for-impurity"
    templates = [
        ("node-gini", (1, 2), _one_node("gini", "Gini index"), "other-measure"),
        ("node-entropy", (1, 2), _one_node("entropy", "entropy"), "other-log-base"),
        ("node-error", (1,), _one_node("error", error), "other-measure"),
        ("split-gini", (2, 3), _one_split("gini", after("Gini index")), unweighted),
        ("split-entropy", (2, 3), _one_split("entropy", after("entropy")), unweighted),
        ("split-error", (2,), _one_split("error", after(error)), unweighted),
        ("gini-gain", (3,), _one_split("gini_gain", fall("Gini index")), swapped),
        ("entropy-gain", (3,), _one_split("entropy_gain", fall("entropy")), swapped),
        ("best-split", (3,), _competing, "larger-impurity"),
    ]
    topic = ["impurity"]
    return [
        *(Generator(name, topic, levels, write, [test]) for name, levels, write, test in templates),
        Generator("preferred-splits", topic, (2, 3), _preferences, always_has_options=True),
        Generator("measures-in-order", topic, (1, 2), _three_measures, always_has_options=True),
        Generator("gain-ratio", topic, (3,), _one_split("gain_ratio", ratio), in_srm_reading=False),
    ]
