"""The round of two-class boosting, done once for each class of a working that holds them all."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from srmcalc.kinds.boosting.plan import LEAVES, PREDICTIONS, SHRUNKEN, START, TEST_SCORES
from srmcalc.kinds.boosting.rules import LeafValues
from srmcalc.losses.record import HESSIAN, PROBABILITY, PSEUDO_RESIDUAL, RESPONSE, SCORE
from srmcalc.trees.growing import Growth, SplitChoices
from srmcalc.trees.steps import CHOICES, LEAF_OF_NEW_ROW, LEAF_OF_ROW, LEAF_OF_TEST_ROW, TREE
from srmcalc.working.steps import Place, Quantity, Rule, Step, StepId, Working

ROUTES = (LEAF_OF_ROW, LEAF_OF_NEW_ROW, LEAF_OF_TEST_ROW)
# These are held row by row, with a value for each class. Leaves are held tree by tree.
_BY_ROW = {RESPONSE, START, SCORE, PREDICTIONS, TEST_SCORES, *ROUTES}
_BY_ROW |= {PROBABILITY, PSEUDO_RESIDUAL, HESSIAN}


class Growths(NamedTuple):
    """One round's trees, one for each class."""

    each: list[Growth]

    @property
    def options(self) -> list[int]:
        """For each split of each tree in turn, how many were as good."""
        return [count for growth in self.each for count in growth.options]

    @property
    def has_a_close_call(self) -> bool:
        return any(growth.has_a_close_call for growth in self.each)

    def leaves_of(self, place: int) -> range:
        """Where one class's leaves stand among those of the round."""
        ends = [0, *accumulate(len(growth.rows_of_each_leaf) for growth in self.each)]
        return range(ends[place], ends[place + 1])


class OneClass(Working):
    """One class's share of a working, which looks like that of a run with a single score."""

    def __init__(self, whole: Working, place: int, classes: int, choices: Step | None = None):
        super().__init__(whole.rules, whole.carried, whole.keeps_every_stage, whole.changes)
        self._whole, self._place, self._classes, self._choices = whole, place, classes, choices

    def __getitem__(self, wanted: StepId | Quantity) -> Step:
        quantity, stage = wanted if isinstance(wanted, StepId) else StepId(wanted)
        if quantity is CHOICES and self._choices:
            return self._choices
        step = self._whole[wanted]
        if quantity is TREE:
            return Step(step.values.each[self._place], step.method)
        if quantity in (LEAVES, SHRUNKEN):
            places = self._whole[StepId(TREE, stage)].values.leaves_of(self._place)
        elif quantity in _BY_ROW:
            places = range(self._place, len(step.values), self._classes)
        else:
            return step
        values = step.values[places.start : places.stop : places.step]
        return Step(values, step.method, lambda item: step.worked(places[item]), step.is_given)


def _for_one(rule: Rule, at: Place, place: int, classes: int, choices: Step | None = None) -> Step:
    view = OneClass(at.working, place, classes, choices)
    return rule(Place(view, at.step_id, at.inputs, at.layer))


def for_each_row(rule: Rule, classes: int) -> Rule:
    """A rule that gives a value for each row, applied to each class."""

    def interleaved(at: Place) -> Step:
        each = [_for_one(rule, at, place, classes) for place in range(classes)]
        values: tuple | np.ndarray
        if all(step.is_exact for step in each):
            values = tuple(chain(*zip(*(step.values for step in each), strict=True)))
        else:
            values = np.column_stack([step.floats for step in each]).ravel()
        sums = [step.worked for step in each]
        return Step(values, each[0].method, lambda item: sums[item % classes](item // classes))

    return interleaved


def for_each_leaf(rule: Rule, classes: int) -> Rule:
    """A rule that gives a value for each leaf, applied to each class's tree."""

    def joined(at: Place) -> Step:
        each = [_for_one(rule, at, place, classes) for place in range(classes)]
        leaves = [(step, leaf) for step in each for leaf in range(len(step.values))]
        return LeafValues(
            _end_to_end(each),
            each[0].method,
            lambda item: leaves[item][0].worked(leaves[item][1]),
            is_saturated=any(isinstance(step, LeafValues) and step.is_saturated for step in each),
        )

    return joined


def _end_to_end(steps: Sequence[Step]) -> tuple | np.ndarray:
    if all(step.is_exact for step in steps):
        return tuple(value for step in steps for value in step.values)
    return np.concatenate([step.floats for step in steps])


def for_each_tree(rule: Rule, classes: int) -> Rule:
    """A rule that grows a tree, applied to each class. Ties are counted on through the trees."""

    def growths(at: Place) -> Step:
        grown, tie_breaks = Growths([]), at[CHOICES].values.tie_breaks
        for place in range(classes):
            choices = Step(SplitChoices(tie_breaks=tie_breaks[len(grown.options) :]))
            step = _for_one(rule, at, place, classes, choices)
            grown.each.append(step.values)
        return Step(grown, step.method)

    return growths
