"""The named mistakes in a measure of impurity."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import sympy
from sympy import Expr

from srmcalc.kinds.impurity.rules import BEST_SPLIT, QUANTITIES_OF, Impurity, Layout, best_split
from srmcalc.trees.impurity import Measure, entropy, measures
from srmcalc.trees.mistakes import GAIN_FOR_IMPURITY
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import copy_of, scaled, times
from srmcalc.working.steps import Changes, Place, Quantity, Rule, Step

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
