"""From class counts to the impurity of nodes and splits, and the mistakes made on the way."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import sympy
from msgspec import Struct
from sympy import Expr

from srmcalc.errors import listed
from srmcalc.maths.sentences import say
from srmcalc.trees.impurity import Measure, entropy, measures
from srmcalc.trees.mistakes import GAIN_FOR_IMPURITY
from srmcalc.working.arithmetic import (
    DECIMALS,
    Arithmetic,
    arithmetic_of,
    lowest,
    mean,
    step_of,
    worked_from,
)
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import copy_of, scaled, times
from srmcalc.working.steps import Bounds, Changes, Place, Quantity, Rule, Step, amount, share

NODE, SPLIT = "node", "split"
WEIGHTING = "Take the nodes' mean, weighted by their sizes."

COUNTS = Quantity("counts", "counts", unit="count")  # Node after node, and class after class.
PROPORTIONS = share("proportions", "proportions", unit="proportion")
DEVIANCE = amount("deviance", "deviance", "the deviance", SPLIT)
MEAN_DEVIANCE = amount("mean_deviance", "mean deviance", "the residual mean deviance", SPLIT)
SPLIT_INFORMATION = amount("split_information", "split information", "the split information", SPLIT)
GAIN_RATIO = share("gain_ratio", "gain ratio", "the gain ratio", SPLIT)
BEST_SPLIT = Quantity("best_split", "best split")

_NOUNS = {
    "gini": ("Gini index", "G", "impurity"),
    "entropy": ("entropy", "D", "H", "cross entropy", "impurity"),
    "error": ("error rate", "E", "misclassified", "misclassification"),
}


class MeasureQuantities(NamedTuple):
    of_nodes: Quantity
    of_splits: Quantity
    before: Quantity  # Of the node that each split divides.
    gain: Quantity

    @classmethod
    def of(cls, measure: Measure) -> "MeasureQuantities":
        name, heading, title = measure.name, measure.heading, measure.title
        quantity = amount if name == "entropy" else share
        of_a_split = (*_NOUNS[name], "weighted", "total", "overall", "average", "avg")
        of_a_parent = (f"parent {heading}", "parent", "root")
        of_a_gain = (f"{heading} gain", "information gain", "reduction", "decrease")
        before, fall = f"{title} before the split", f"the fall in {title}"
        return cls(
            quantity(f"node_{name}", f"node {heading}", title, NODE, nouns=_NOUNS[name]),
            quantity(name, heading, title, SPLIT, nouns=of_a_split),
            quantity(f"{name}_before", f"{heading} before", before, SPLIT, nouns=of_a_parent),
            quantity(f"{name}_gain", f"{heading} gain", fall, SPLIT, nouns=of_a_gain),
        )


QUANTITIES_OF = {name: MeasureQuantities.of(measure) for name, measure in measures().items()}


@lru_cache(maxsize=1_000)
def greatest_impurity(quantity: Quantity, classes: int, base: Expr) -> Bounds | None:
    """The range of a measure of impurity, which is greatest when the classes have equal shares."""
    for name, measure in measures(base).items():
        if quantity in QUANTITIES_OF[name]:
            return 0, float(measure.of_counts(DECIMALS, np.ones(classes)).value)
    return None


class Layout(Struct, frozen=True):
    """How the flat lists of counts and of nodes are grouped."""

    classes: int
    nodes_of_each_split: Sequence[int] = ()  # By default all the nodes are one split.

    def by_node(self, arithmetic: Arithmetic, step: Step) -> np.ndarray:
        return arithmetic.array(step).reshape(-1, self.classes)

    def by_split(self, values: np.ndarray) -> list[np.ndarray]:
        ends = accumulate(self.nodes_of_each_split or [len(values)], initial=0)
        return [values[start:end] for start, end in pairwise(ends)]

    def rules(self, chosen: Sequence[Measure]) -> dict[Quantity, Rule]:
        rules: dict[Quantity, Rule] = {PROPORTIONS: self._proportions}
        for measure in chosen:
            rules |= Impurity(self, measure, QUANTITIES_OF[measure.name]).rules()
        return rules

    def deviances(self, at: Place) -> Step:
        arithmetic = arithmetic_of(at[COUNTS], at[PROPORTIONS])
        counts, shares = (self.by_node(arithmetic, at[one]) for one in (COUNTS, PROPORTIONS))
        entropies = np.array([entropy().of_proportions(arithmetic, node).value for node in shares])
        totals = map(arithmetic.total, self.by_split(2 * counts.sum(axis=1) * entropies))
        return Step(
            arithmetic.values(totals), say("Add up `-2 n log(p)` over every node's classes.")
        )

    def mean_deviances(self, at: Place) -> Step:
        arithmetic = arithmetic_of(at[COUNTS], at[DEVIANCE])
        splits = zip(
            arithmetic.array(at[DEVIANCE]),
            self.by_split(self.by_node(arithmetic, at[COUNTS])),
            strict=True,
        )
        means = (
            worked_from(arithmetic, f"{{D}}/({{n}} - {len(nodes)})", D=deviance, n=nodes.sum())
            for deviance, nodes in splits
        )
        return step_of(arithmetic, means, "Divide by the number of rows, less that of the leaves.")

    def split_informations(self, measure: Measure, at: Place) -> Step:
        arithmetic = arithmetic_of(at[COUNTS])
        sizes = self.by_split(self.by_node(arithmetic, at[COUNTS]).sum(axis=1))
        method = "The split information is the entropy of the nodes' shares of the rows."
        return step_of(arithmetic, (measure.of_counts(arithmetic, own) for own in sizes), method)

    def _proportions(self, at: Place) -> Step:
        arithmetic = arithmetic_of(at[COUNTS])
        nodes = self.by_node(arithmetic, at[COUNTS])
        shares = (count / (arithmetic.total(node) or 1) for node in nodes for count in node)
        return Step(arithmetic.values(shares), "Divide each count by the size of its node.")


class Impurity(Struct, frozen=True):
    """The rules by which a measure gives `quantities`. A mistake may pair them with another's."""

    layout: Layout
    measure: Measure
    quantities: MeasureQuantities

    def rules(self) -> dict[Quantity, Rule]:
        rules = self._of_nodes, self._of_splits, self._before, self._gain
        return dict(zip(self.quantities, rules, strict=True))

    def _of_nodes(self, at: Place) -> Step:
        arithmetic = arithmetic_of(at[PROPORTIONS])
        nodes = self.layout.by_node(arithmetic, at[PROPORTIONS])
        values = (self.measure.of_proportions(arithmetic, node) for node in nodes)
        return step_of(arithmetic, values, self.measure.definition)

    def _of_splits(self, at: Place) -> Step:
        arithmetic = arithmetic_of(at[COUNTS], at[self.quantities.of_nodes])
        sizes = self.layout.by_node(arithmetic, at[COUNTS]).sum(axis=1)
        impurities = self.layout.by_split(arithmetic.array(at[self.quantities.of_nodes]))
        splits = zip(impurities, self.layout.by_split(sizes), strict=True)
        method = WEIGHTING if len(sizes) > len(impurities) else ""
        return step_of(arithmetic, (mean(arithmetic, *split) for split in splits), method)

    def _before(self, at: Place) -> Step:
        arithmetic = arithmetic_of(at[COUNTS])
        nodes = self.layout.by_node(arithmetic, at[COUNTS])
        parents = (split.sum(axis=0) for split in self.layout.by_split(nodes))
        values = (self.measure.of_counts(arithmetic, parent) for parent in parents)
        method = f"Add up each class's counts, and find {self.measure.title} of those totals."
        return step_of(arithmetic, values, method)

    def _gain(self, at: Place) -> Step:
        return falls(at[self.quantities.before], at[self.quantities.of_splits])


GAIN_RATIO_RULE = "The gain ratio is the entropy gain divided by the split information."


def gain_ratios(at: Place) -> Step:
    """Each split's gain ratio. A split that has only one node has none."""
    steps = at[QUANTITIES_OF["entropy"].gain], at[SPLIT_INFORMATION]
    arithmetic = arithmetic_of(*steps)
    ratios = [
        worked_from(arithmetic, "{gain}/{bits}", gain=gain, bits=bits) if bits else None
        for gain, bits in zip(*map(arithmetic.array, steps), strict=True)
    ]
    if all(ratios):
        return step_of(arithmetic, filter(None, ratios), GAIN_RATIO_RULE)
    return Step(tuple(one and one.value for one in ratios), GAIN_RATIO_RULE)


def falls(before: Step, after: Step) -> Step:
    arithmetic = arithmetic_of(before, after)
    pairs = zip(arithmetic.array(before), arithmetic.array(after), strict=True)
    values = (worked_from(arithmetic, "{a} - {b}", a=a, b=b) for a, b in pairs)
    method = "The gain is the value before the split minus the value after it."
    return step_of(arithmetic, values, method)


def best_splits(impurities: Step) -> list[int]:
    """The numbers, from 1, of the splits with the least impurity. There are several if they tie."""
    return [place + 1 for place in lowest(impurities)]


def splits_in_words(numbers: Sequence[int]) -> str:
    noun = "split" if len(numbers) == 1 else "splits"
    return f"{noun} {listed([str(number) for number in numbers])}"


def best_split(impurities: Step) -> Step:
    method = "The best split is the one whose nodes are purest, and so has the least impurity."
    return Step((splits_in_words(best_splits(impurities)),), method)


_BASES = {sympy.E: "natural logarithms", sympy.Integer(2): "base 2", sympy.Integer(10): "base 10"}


class ImpurityCase(NamedTuple):
    layout: Layout
    base: Expr
    criterion: str  # The name of the measure that picks the best split.

    def measured_by(self, measure: Measure, in_place_of: str) -> Changes:
        return dict(Impurity(self.layout, measure, QUANTITIES_OF[in_place_of]).rules().items())


MISTAKES = Mistakes[ImpurityCase]()


def _in_every_node(name: str, rule: Rule) -> Changes:
    return dict.fromkeys((QUANTITIES_OF[name].of_nodes, QUANTITIES_OF[name].before), rule)


def _over_each_split(case: ImpurityCase, nodes: Quantity, combine: Callable) -> Rule:
    def rule(at: Place) -> Step:
        return Step(np.array(list(map(combine, case.layout.by_split(at[nodes].floats)))))

    return rule


@MISTAKES.add("unweighted-mean", "did not weight the nodes by size", is_common=True)
def unweighted_mean(case: ImpurityCase) -> Iterator[Variant]:
    for combine, verb in ((np.mean, "took the plain mean of"), (np.sum, "added up")):
        sentence = f"You {verb} the nodes' impurities. Weight each by its share of the rows."
        changes = {
            f.of_splits: _over_each_split(case, f.of_nodes, combine) for f in QUANTITIES_OF.values()
        }
        yield Variant(dict(changes.items()), sentence)


@MISTAKES.add("half-gini", "halved a two-class Gini index", is_common=True)
def half_gini(case: ImpurityCase) -> Iterator[Variant]:
    if case.layout.classes == 2:
        sentence = "You used `p(1 - p)` once. The sum is over both classes, so it is `2p(1 - p)`."
        yield Variant(_in_every_node("gini", times(sympy.S.Half)), sentence)


@MISTAKES.add("other-log-base", "took entropy in another base", is_common=True)
def other_log_base(case: ImpurityCase) -> Iterator[Variant]:
    for base, name in _BASES.items():
        if base != case.base:
            slots = {"yours": name, "ours": entropy(case.base).convention}
            changes = case.measured_by(entropy(base), "entropy")
            yield Variant(changes, "You used {yours}. {ours}", slots)


@MISTAKES.add("purity-for-impurity", "gave a measure of purity, not impurity")
def purity_for_impurity(case: ImpurityCase) -> Iterator[Variant]:
    def complement(at: Place) -> Step:
        return Step(1 - at.usual().floats)

    sentence = "You gave `Σp^2`. The Gini index is 1 minus that, and is 0 for a pure node."
    yield Variant(_in_every_node("gini", complement), sentence)
    sentence = "You gave the share that is classified rightly. The error rate is the rest."
    yield Variant(_in_every_node("error", complement), sentence)
    sentence = "You lost the minus sign in `-Σp log(p)`. Entropy is never negative."
    yield Variant(_in_every_node("entropy", times(-1)), sentence)


@MISTAKES.add("larger-impurity", "preferred the larger impurity", is_common=True)
def larger_impurity(case: ImpurityCase) -> Iterator[Variant]:
    def worst(at: Place) -> Step:
        return best_split(scaled(at[QUANTITIES_OF[case.criterion].of_splits], [-1]))

    yield Variant({BEST_SPLIT: worst}, "You preferred the greater impurity. Less is better.")


@MISTAKES.add("other-measure", "used another measure of impurity")
def other_measure(case: ImpurityCase) -> Iterator[Variant]:
    every = measures(case.base).values()
    for ours in every:
        for yours in (one for one in every if one is not ours):
            sentence = f"You used {yours.title}. The question asks for {ours.title}."
            yield Variant(case.measured_by(yours, ours.name), sentence)


@MISTAKES.include(GAIN_FOR_IMPURITY)
def gain_for_impurity(case: ImpurityCase) -> Iterator[Variant]:
    for quantities in QUANTITIES_OF.values():
        sentence = "You gave the impurity after the split. The gain is how much it has fallen."
        yield Variant({quantities.gain: copy_of(quantities.of_splits)}, sentence)
        sentence = "You gave the impurity before the split. Work it out in each new node."
        yield Variant({quantities.of_splits: copy_of(quantities.before)}, sentence)
