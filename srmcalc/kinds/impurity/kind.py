"""Problems on the impurity of nodes and splits from class counts, and their templates."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import sympy
from msgspec.structs import replace
from propcache.api import cached_property
from sympy import Expr

from srmcalc import limits
from srmcalc.errors import InputError
from srmcalc.files.fields import Field, Fields, choice, modest_number, name_list, read_by
from srmcalc.files.nodes import Node
from srmcalc.kinds.impurity.rules import (
    BEST_SPLIT,
    COUNTS,
    DEVIANCE,
    GAIN_RATIO,
    MEAN_DEVIANCE,
    MISTAKES,
    NODE,
    PROPORTIONS,
    QUANTITIES_OF,
    SPLIT_INFORMATION,
    ImpurityCase,
    Layout,
    best_split,
    best_splits,
    gain_ratios,
    greatest_impurity,
    splits_in_words,
)
from srmcalc.maths.measure import as_float
from srmcalc.maths.reader import read_list
from srmcalc.maths.sentences import Text, capitalised, convention, say
from srmcalc.maths.tree import Listing, Number
from srmcalc.maths.writing import OF_COUNTS, Json, NumberStyle, answer_json, brief
from srmcalc.subjects.askables import Askable, Askables, Asked, Words
from srmcalc.subjects.items import Items, Named, sides
from srmcalc.subjects.subject import Kind, Subject, sections
from srmcalc.subjects.templates import Dice, Spec, Templates, redrawn, worded
from srmcalc.trees.growing import WITHIN_ROUNDING
from srmcalc.trees.impurity import measures
from srmcalc.working.document import Answer, Block, Document, Heading, Section, Table
from srmcalc.working.mistakes import Variant
from srmcalc.working.rules import Given, fixed_at
from srmcalc.working.steps import Quantity, Step, StepId, Working

# What is predicted, what is counted, and the classes.
_TWO_CLASSES = (
    ("whether a policy will lapse", "policies", ["lapse", "renew"]),
    ("whether a claim is fraudulent", "claims", ["fraud", "honest"]),
    ("whether a driver will make a claim", "drivers", ["claim", "no claim"]),
)
_THREE_CLASSES = (("the severity of a claim", "claims", ["low", "medium", "high"]),)

Tally = list[int]  # A node's class counts, as they are drawn.


def _spec(
    dice: Dice, splits: list[list[Tally]], shown: str, question: str, **fields: object
) -> Spec:
    """Make a problem from counts. `shown` introduces the table, and has a slot for their total."""
    aim, things, classes = dice.pick(_TWO_CLASSES if len(splits[0][0]) == 2 else _THREE_CLASSES)
    counted = f"{sum(map(sum, splits[0]))} {things}"
    counts = [" | ".join(", ".join(map(str, node)) for node in split) for split in splits]
    story = f"A classification tree predicts {aim}. {shown.format(counted)}"
    return worded(story, question, kind="impurity", classes=classes, counts=counts, **fields)


def _node(dice: Dice, classes: int) -> Tally:
    size = dice.pick((20, 25, 40, 50, 80, 100, 200))
    # An even mix has the greatest impurity, and so would always be the last option.
    places = [cut for cut in range(2, size - 1) if classes > 2 or abs(cut / size - 0.5) > 0.15]
    cuts = dice.ascending(classes - 1, places)
    return [high - low for low, high in zip([0, *cuts], [*cuts, size], strict=True)]


def _split_of(dice: Dice, parent: Tally) -> list[Tally]:
    left = [5 * dice.random.randint(1, count // 5 - 1) for count in parent]
    return [left, [count - part for count, part in zip(parent, left, strict=True)]]


@redrawn
def _telling_split(dice: Dice, classes: int) -> list[Tally] | None:
    """A split that sends most of the first class one way, and most of the second the other."""
    left, right = _split_of(dice, _parent(dice, classes))
    is_telling = left[0] > max(right[0], left[1]) and right[1] > max(left[1], right[0])
    return [left, right] if is_telling else None


def _parent(dice: Dice, classes: int) -> Tally:
    return [10 * dice.between(3, 9) for _ in range(classes)]


_MEASURES = {"gini": "Gini index", "entropy": "entropy", "error": "classification error rate"}
_AFTER = "Calculate the {} after the split, with the two nodes weighted by their sizes."
_FALL = "Calculate by how much the split lowers the {}, with nodes weighted by size."


def _one_split(dice: Dice, ask: str, question: str) -> Spec:
    split = _telling_split(dice, dice.pick((2, max(dice.level, 2))))
    return _spec(dice, [split], "A split divides {} between two nodes.", question, ask=[ask])


def _rival_splits(dice: Dice, parent: Tally, count: int) -> list[list[Tally]]:
    """Splits of one node, of which no two make the same pair of nodes."""
    drawn = (_split_of(dice, parent) for _ in range(10 * count))
    return list({str(sorted(split)): split for split in drawn}.values())[:count]


_PREFERRED_BY = {
    "gini": "the Gini index",
    "entropy": "entropy",
    "error": "the classification error rate",
}


TEMPLATES = Templates(["impurity"])


@TEMPLATES.add("node-gini", levels=(1, 2), tests=["other-measure"], ask="gini")
@TEMPLATES.add("node-entropy", levels=(1, 2), tests=["other-log-base"], ask="entropy")
@TEMPLATES.add("node-error", levels=(1,), tests=["other-measure"], ask="error")
def _one_node(dice: Dice, ask: str) -> Spec:
    node, shown = _node(dice, 2 + (dice.level > 1)), "One of its nodes holds these {}."
    return _spec(dice, [[node]], shown, f"Calculate the {_MEASURES[ask]} of this node.", ask=[ask])


@TEMPLATES.add("split-gini", levels=(2, 3), tests=["unweighted-mean"], ask="gini")
@TEMPLATES.add("split-entropy", levels=(2, 3), tests=["unweighted-mean"], ask="entropy")
@TEMPLATES.add("split-error", levels=(2,), tests=["unweighted-mean"], ask="error")
@TEMPLATES.add("gini-gain", levels=(3,), tests=["gain-for-impurity"], ask="gini_gain")
@TEMPLATES.add("entropy-gain", levels=(3,), tests=["gain-for-impurity"], ask="entropy_gain")
def _after_a_split(dice: Dice, ask: str) -> Spec:
    measure, _, is_a_gain = ask.partition("_")
    return _one_split(dice, ask, (_FALL if is_a_gain else _AFTER).format(_MEASURES[measure]))


@TEMPLATES.add("best-split", levels=(3,), tests=["larger-impurity"])
def _competing(dice: Dice) -> Spec:
    parent, criterion = _parent(dice, 2), dice.pick(("gini", "error"))
    splits = _rival_splits(dice, parent, 5)
    measure = _MEASURES[criterion]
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


Counts = list[Expr]  # Of each class in one node.


_EXAMPLE = "as in '30, 10 | 10, 30'"


def read_splits(node: Node) -> list[list[Counts]]:
    if any(not isinstance(item.content, str) for item in node.items):
        raise InputError(f"write each split as text, with | between its nodes, {_EXAMPLE}.")
    texts = [item.text for item in node.items]
    if sum(map(len, texts)) > limits.COUNTS_LENGTH:
        raise InputError(f"this is over the limit of {limits.COUNTS_LENGTH:,} characters.")
    if any(re.fullmatch(r"[\d.]+,?", text) for text in texts):  # One split that lost its quotes.
        texts = [", ".join(text.rstrip(",") for text in texts)]
    splits = [list(map(_counts, text.split("|"))) for text in texts]
    widths = sorted({len(counts) for split in splits for counts in split})
    if not widths or widths[0] < 2:
        raise InputError(f"a node needs a count for each of two or more classes, {_EXAMPLE}.")
    if len(widths) > 1:
        found = f"one node has {widths[0]} counts and another {widths[-1]}"
        raise InputError(f"{found}. Give every class a count in every node, even if it is 0.")
    if widths[0] > limits.CLASSES:
        raise InputError(f"this is over the limit of {limits.CLASSES} classes.")
    return splits


def _counts(text: str) -> Counts:
    text = text.strip().strip("()[]")
    if not text:
        raise InputError(f"a node is empty. Give its class counts, {_EXAMPLE}.")
    has_one_separator = re.fullmatch(r"[\d,.]+|[\d .]+", text)  # Then 100,200 is two counts.
    counts = read_list(", ".join(re.split("[, ]+", text)) if has_one_separator else text)
    for count in counts:
        if not count.is_Rational or not 0 <= as_float(count) <= limits.COUNT:
            raise InputError(f"a count is from 0 to {limits.COUNT:g}, and not {brief(count)}.")
    if not any(counts):
        raise InputError(f"the node {text} holds no rows, so it has no impurity. Leave it out.")
    return counts


def _base_in(node: Node) -> Expr:
    base = modest_number(node)
    if base is not sympy.E and not (base.is_Integer and base > 1):
        raise InputError("the base of the logs is e, or a whole number such as 2.")
    return base


_COUNTS = Field(
    "counts",
    read_by(read_splits, "SPLIT"),
    "Each node's class counts, with | between nodes.",
    repeats=True,
    typed_as=(),
)
_CLASSES = Field("classes", name_list(), "What the classes are called.")
BASE_FIELD = Field("base", read_by(_base_in), "The base of entropy's logs; e by default.")
_CRITERION = Field(
    "criterion", choice(QUANTITIES_OF), "What best_split goes by: gini, entropy or error."
)


_NUMBERED = {
    word: number
    for words in ("first second third fourth fifth", "i ii iii iv v")
    for number, word in enumerate(words.split(), 1)
} | {str(number): number for number in range(1, limits.LIST_ITEMS)}
_FILLER = {"split", "splits", "a", "the", "and", "is", "are", "they", "best", "better", "good"}
_A_TIE = {"tie", "tied", "both", "either", "neither", "all", "equal", "equally", "same"}


class Splits(Subject):
    topic = "impurity"
    title = "Impurity"

    def __init__(self, splits: list[list[Counts]], classes: list[str], base: Expr, criterion: str):
        self.splits, self.classes, self.measures = splits, classes, measures(base)
        self.situation = ImpurityCase(Layout(len(classes), list(map(len, splits))), base, criterion)
        self.criterion = QUANTITIES_OF[criterion].of_splits
        counts = tuple(count for split in splits for node in split for count in node)
        layout = self.situation.layout
        rules = layout.rules(list(self.measures.values()))
        rules |= {COUNTS: Given(counts), BEST_SPLIT: lambda at: best_split(at[self.criterion])}
        rules |= {DEVIANCE: layout.deviances, MEAN_DEVIANCE: layout.mean_deviances}
        rules[SPLIT_INFORMATION] = partial(layout.split_informations, self.measures["entropy"])
        rules[GAIN_RATIO] = gain_ratios
        self.working = Working(rules)
        self.style = replace(OF_COUNTS, fractions=all(count.is_Integer for count in counts))

    @classmethod
    def read(cls, fields: Fields) -> "Splits":
        splits = fields.read(_COUNTS)
        count = len(splits[0][0])
        classes = fields.get(_CLASSES, []) or [f"class {index + 1}" for index in range(count)]
        if len(classes) != count:
            raise InputError(f"name {count} classes, one for each count.", fields["classes"].where)
        return cls(splits, classes, fields.get(BASE_FIELD, sympy.E), fields.get(_CRITERION, "gini"))

    @cached_property
    def _nodes(self) -> list[tuple[int, int]]:
        numbered = enumerate(self.splits, 1)
        return [(number, place + 1) for number, split in numbered for place in range(len(split))]

    @property
    def _has_splits(self) -> bool:
        return len(self._nodes) > len(self.splits)

    @property
    def _of_the_gain_ratio(self) -> list[Quantity]:
        return [SPLIT_INFORMATION, GAIN_RATIO] if min(map(len, self.splits)) > 1 else []

    @cached_property
    def askables(self) -> Askables:
        quantities = [self.criterion, *(one.of_splits for one in QUANTITIES_OF.values())]
        if self._has_splits:
            quantities += [
                quantity for of_a_measure in QUANTITIES_OF.values() for quantity in of_a_measure
            ]
        quantities += self._of_the_gain_ratio
        has_spare_rows = all(sum(map(sum, split)) > len(split) for split in self.splits)
        quantities += [DEVIANCE, MEAN_DEVIANCE] if has_spare_rows else [DEVIANCE]
        askables = {quantity.name: self._askable(quantity) for quantity in quantities}
        if len(self.splits) > 1:
            options = tuple(splits_in_words([number + 1]) for number in range(len(self.splits)))
            title = self.measures[self.situation.criterion].title
            askables[BEST_SPLIT.name] = Askable.of(
                BEST_SPLIT,
                Words(options, self._read_splits),
                f"the split that is best by {title}",
                why_not=partial(self._why_not, options),
            )
        return Askables(askables.values())

    def _why_not(self, options: Sequence[str], option: object) -> Text:
        impurities = dict(zip(options, self.working[self.criterion].values, strict=True))
        if str(option) not in impurities:
            return ""
        impurity = self.style.rounded(impurities[str(option)])
        return say("That split leaves {figure}, and another leaves less.", figure=impurity)

    def _askable(self, quantity: Quantity) -> Askable:
        wording = quantity.wording
        if self._has_splits and any(quantity is one.of_splits for one in QUANTITIES_OF.values()):
            wording = f"{wording} after the split"
        of_its_measure = (
            one
            for quantities in QUANTITIES_OF.values()
            if quantity in quantities
            for one in quantities
        )
        alike = tuple(map(StepId, of_its_measure))
        bounds = greatest_impurity(quantity, len(self.classes), self.situation.base)
        return Askable.of(quantity, wording=wording, alike=alike, bounds=bounds)

    def _read_splits(self, typed: str) -> str:
        every = range(1, len(self.splits) + 1)
        words = set(re.findall(r"\w+", typed.lower())) - _FILLER
        numbers = sorted({_NUMBERED.get(word, 0) for word in words})
        if words and words <= _A_TIE:
            numbers = list(every)
        if not numbers or not set(numbers) <= set(every):
            raise InputError(f"type a split's number, from 1 to {len(self.splits)}, or tie.")
        return splits_in_words(numbers)

    def tied_workings(self) -> Iterable[Working]:
        best = best_splits(self.working[self.criterion])
        chosen = (Step((splits_in_words([number]),)) for number in best if len(best) > 1)
        return [self.working.but({BEST_SPLIT: fixed_at(step)}) for step in chosen]

    @property
    def is_clear_cut(self) -> bool:
        return len(best_splits(self.working[self.criterion])) == 1

    @property
    def is_a_close_call(self) -> bool:
        best, *others = sorted(self.working[self.criterion].floats)
        return self._has_splits and bool(others) and others[0] - best <= WITHIN_ROUNDING * best

    def facts(self, asked: Sequence[Asked]) -> Document:
        steps = self.working.leading_to(one.step for one in asked)
        uses_logs = any(
            step.quantity in (*QUANTITIES_OF["entropy"], SPLIT_INFORMATION) for step in steps
        )
        return [
            "You are given these numbers of observations.",
            self._table(COUNTS, self.style),
            *([convention("entropy", self.measures["entropy"].convention)] if uses_logs else []),
        ]

    def _table(self, quantity: Quantity, style: NumberStyle) -> Table:
        numbers, width = self.working[quantity].values, len(self.classes)
        write = style.as_given if quantity is COUNTS else style.shared_by(numbers).short
        values = list(map(write, numbers))
        names = self._label_columns()
        rows: list[list[Text]] = [
            [
                *(Number(str(column[index])) for column in names.values()),
                *values[index * width :][:width],
            ]
            for index in range(len(self._nodes))
        ]
        return Table([*names, *self.classes], rows, label_columns=len(names))

    def _label_columns(self) -> dict[str, Sequence[int]]:
        splits, nodes = zip(*self._nodes, strict=True)
        if not self._has_splits:
            return {"node": splits} if len(splits) > 1 else {}
        return {"split": splits, "node": nodes} if len(self.splits) > 1 else {"node": nodes}

    def lines(self, style: NumberStyle, step_id: StepId, needed: Sequence[int]) -> Iterable[Block]:
        if step_id.quantity is PROPORTIONS:
            return [self._table(PROPORTIONS, style)]
        lines = super().lines(style, step_id, needed)
        is_of_the_parent = any(step_id.quantity is one.before for one in QUANTITIES_OF.values())
        if is_of_the_parent and len(self._parents) == 1:
            counts = Listing(tuple(map(style.short, *self._parents)))
            return [say("The totals are {counts}.", counts=counts), *lines]
        return lines

    @property
    def _parents(self) -> set[tuple[Expr, ...]]:
        """The class counts of the nodes that are split. Rival splits have the same ones."""
        return {tuple(sympy.Add(*one) for one in zip(*split, strict=True)) for split in self.splits}

    def items_of(self, step_id: StepId) -> Items:
        count = len(self.splits)
        if not self._has_splits:
            return Named([sides(place, count) for place in range(count)], unit=NODE)
        if step_id.quantity.unit != NODE:
            return super().items_of(step_id)
        names = [
            {f"split {split}", f"node {node}", *sides(node - 1, len(self.splits[split - 1]))}
            for split, node in self._nodes
        ]
        titles = [f"node {node} of split {split}" for split, node in self._nodes if count > 1]
        return Named(names, unit=NODE, titles=titles)

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return MISTAKES.made_in(self.situation)

    def in_full(self, style: NumberStyle) -> Document:
        steps = self.working.leading_to(StepId(one.of_splits) for one in QUANTITIES_OF.values())
        return [
            Heading(self.title),
            Section("Counts", [self._table(COUNTS, style)]),
            *sections(self.working, steps, (), partial(self.lines, style)),
            Answer([self._summary(style), *self._preferences(), *self._cautions()]),
        ]

    def _cautions(self) -> Iterator[str]:
        if self._has_splits and len(self._parents) > 1:
            yield "The class totals differ from split to split, so they do not divide one node."
        if self._has_splits and all(sum(node) == 1 for split in self.splits for node in split):
            yield "Every node adds up to 1, so all weigh the same. Counts would weight by size."

    def _summary(self, style: NumberStyle) -> Table:
        unit = self.items_of(StepId(self.criterion)).unit
        shown = [quantities.of_splits for quantities in QUANTITIES_OF.values()]
        shown += [quantities.gain for quantities in QUANTITIES_OF.values() if self._has_splits]
        return Table(
            ["measure", *(f"{unit} {index + 1}" for index in range(len(self.splits)))],
            [[one.symbol, *map(style.compact.full, self.working[one].values)] for one in shown],
        )

    def _preferences(self) -> Iterator[Text]:
        for name, measure in self.measures.items() if self._has_splits and self.splits[1:] else ():
            best = best_splits(self.working[QUANTITIES_OF[name].of_splits])
            verb = "prefers" if len(best) == 1 else "cannot choose between"
            yield capitalised(f"{measure.title} {verb} {splits_in_words(best)}.")

    def as_json(self) -> Json:
        def values(quantities: dict[str, Quantity], index: int) -> Json:
            return {
                name: answer_json(self.working[q].values[index]) for name, q in quantities.items()
            }

        of_nodes = {name: of_a_measure.of_nodes for name, of_a_measure in QUANTITIES_OF.items()}
        of_splits = {q.name: q for one in QUANTITIES_OF.values() for q in (one.of_splits, one.gain)}
        of_splits[GAIN_RATIO.name] = GAIN_RATIO
        splits: list[Json] = [
            values(of_splits, index) | {"nodes": []} for index in range(len(self.splits))
        ]
        for index, (number, _) in enumerate(self._nodes):
            splits[number - 1]["nodes"].append(values(of_nodes, index))
        best = {
            name: best_splits(self.working[one.of_splits]) for name, one in QUANTITIES_OF.items()
        }
        return {"splits": splits, "best": best}


KIND = Kind(
    [_COUNTS, _CLASSES, BASE_FIELD, _CRITERION],
    Splits.read,
    examples=['"5, 3, 2"', '"30, 10 | 10, 30" "20, 40 | 20, 0"'],
    templates=[TEMPLATES],
    mistakes=MISTAKES,
)
