"""A tree, and which of its steps can be asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, product

import numpy as np

from srmcalc.data.reading import NO_FILES, Files
from srmcalc.data.wording import style_of
from srmcalc.document import Block, Document, Section
from srmcalc.errors import InputError
from srmcalc.exact.measure import Value
from srmcalc.exact.writing import OF_COUNTS, Json, NumberStyle
from srmcalc.files.fields import Fields
from srmcalc.kinds.answers import LISTED, NUMBERS, Thresholds, Words
from srmcalc.kinds.impurity.rules import COUNTS, FIGURES, NODE, PROPORTIONS
from srmcalc.kinds.names import one_of
from srmcalc.kinds.pruning.rules import COSTS, LEAST_COST, PENALISED, SIZE, SIZES
from srmcalc.kinds.stepwise import Stepwise
from srmcalc.kinds.subject import Askable, Asked
from srmcalc.kinds.tree.json import tree_json
from srmcalc.kinds.tree.mistakes import Situation, split_at, variants_in, wrong_split
from srmcalc.kinds.tree.plan import Plan, read_plan
from srmcalc.kinds.tree.quantities import (
    ALPHAS,
    FEATURE,
    FIRST_SPLIT,
    FITTED,
    GROWN,
    IMPORTANCE,
    LEAF_RSS,
    LEAVES,
    LINKS,
    MSE,
    PREDICTIONS,
    REGIONS,
    ROOT_RSS,
    RSS,
    TEST_ERRORS,
    TEST_PREDICTIONS,
)
from srmcalc.kinds.tree.question import facts
from srmcalc.kinds.tree.responses import Classes
from srmcalc.kinds.tree.rules import (
    commonest_classes,
    has_tied_classes,
    mse_from_the_rss,
    working_of,
)
from srmcalc.kinds.tree.wording import MOST_PATHS, Wording
from srmcalc.trees.regions import read_region, region_text, rows_within
from srmcalc.trees.steps import (
    GAIN,
    LEAF_OF_NEW_ROW,
    LEAF_OF_ROW,
    LEAF_OF_TEST_ROW,
    THRESHOLD,
    TREE,
    first_split_at,
    tied_workings,
)
from srmcalc.trees.wording import searches
from srmcalc.working.mistakes import Variant
from srmcalc.working.rules import fixed_at
from srmcalc.working.steps import LEAF, Changes, Quantity, Step, StepId, Working

_MOST_TIED_LEAVES = 16
_LEFT_UNSAID = (GROWN, FITTED, LEAF_OF_NEW_ROW, LEAF_OF_TEST_ROW)


class DecisionTree(Stepwise):
    topic = "trees"

    def __init__(self, plan: Plan, style: NumberStyle):
        self.plan, self.working, self.style = plan, working_of(plan), style
        self.title = "Bagged trees" if plan.is_bagged else plan.response.title
        for stage in plan.stages:  # So that a leaf which cannot be filled is refused at once.
            self.working[StepId(LEAVES, stage)]

    @classmethod
    def read(cls, fields: Fields, files: Files = NO_FILES) -> "DecisionTree":
        plan = read_plan(fields, files)
        has_counts = isinstance(plan.response, Classes) and not plan.data.weights
        return cls(plan, OF_COUNTS if has_counts else style_of(fields))

    @cached_property
    def askables(self) -> dict[str, Askable]:
        plan, response = self.plan, self.plan.response
        predicted = one_of(response.names, "a class") if isinstance(response, Classes) else NUMBERS
        of_a_row = LISTED if predicted is NUMBERS and not plan.is_bagged else predicted
        askables = [Askable.of(PREDICTIONS, of_a_row)] if plan.rows.new else []
        if not plan.is_bagged:
            of_leaves = [Askable.of(LEAVES, predicted), Askable.of(REGIONS, self._regions)]
            askables = of_leaves + askables if plan.data.target else askables + of_leaves[::-1]
        if len(plan.data):
            askables.append(Askable.of(FITTED, predicted))
        if plan.can_be_pruned:
            askables += [*self._of_the_fit(), *self._of_the_first_split(), *self._of_pruning()]
        if plan.data.target:
            askables += map(Askable.of, [response.training_error, IMPORTANCE])
        if plan.rows.test:
            askables += [Askable.of(response.test_error), Askable.of(TEST_PREDICTIONS, predicted)]
        if not askables:
            raise InputError("bagged trees need something to predict. Add a record.")
        return {askable.name: askable for askable in askables}

    def _of_the_fit(self) -> list[Askable]:
        if isinstance(self.plan.response, Classes):
            askables = [Askable.of(figures.of_nodes) for figures in FIGURES.values()]
            for one in (figures.of_splits for figures in FIGURES.values()):
                askables.append(Askable.of(one, wording=f"{one.wording} of the tree"))
        else:
            askables = list(map(Askable.of, (LEAF_RSS, RSS, ROOT_RSS)))
        criterion = next(one for one in askables if one.name == self.plan.response.criterion)
        return [*askables, replace(criterion, name="impurity")]

    def _of_the_first_split(self) -> list[Askable]:
        plan, split = self.plan, self.working[GROWN].values.tree.split
        if not split:
            return []
        gain, wording = GAIN, "the fall in RSS from the first split"
        if isinstance(plan.response, Classes):
            gain = FIGURES[plan.response.criterion].gain
            wording = f"{gain.wording} from the first split"
        askables = [Askable(GAIN.key, StepId(gain, FIRST_SPLIT), GAIN.symbol, wording)]
        if not plan.trees:
            features = one_of(list(plan.data.features), "a feature")
            askables.append(
                Askable.of(FEATURE, replace(features, going_on_from=self._splitting_first_on))
            )
        if not plan.trees and not split.levels:
            askables.append(
                Askable.of(THRESHOLD, Thresholds(StepId(GROWN), wrong_split.id, split_at))
            )
        return askables

    def _of_pruning(self) -> Iterator[Askable]:
        if self.plan.shows_pruning and self.working[GROWN].values.tree.split:
            yield from map(Askable.of, (COSTS, ALPHAS))
            yield from map(Askable.of, [TEST_ERRORS] if self.plan.rows.test else [])
        if self.plan.alpha is not None:
            yield from map(Askable.of, (PENALISED, SIZE, LEAST_COST))

    @cached_property
    def _regions(self) -> Words:
        plan = self.plan

        def read(typed: str) -> str:
            growth = self.working[TREE].values
            path = read_region(typed, plan.known_columns, growth.tree)
            # A grown tree's thresholds could be anywhere between the same rows.
            leaves = zip(self.working[REGIONS].values, growth.rows_of_each_leaf, strict=True)
            same = (
                name for name, rows in leaves if np.array_equal(rows, rows_within(path, plan.data))
            )
            return (
                region_text(path, plan.data)
                if plan.trees
                else next(same, region_text(path, plan.data))
            )

        return Words(self.working[REGIONS].values, read)

    def wording(self, style: NumberStyle) -> Wording:
        return Wording(self.plan, self.working, style)

    def askable_for(self, step_id: StepId) -> Askable | None:
        if step_id.quantity is GROWN:
            return self.askables.get(THRESHOLD.key)
        is_a_stump = not self.plan.is_bagged and len(self.working[LEAVES].values) == 2
        if is_a_stump and step_id.stage == FIRST_SPLIT:
            return super().askable_for(StepId(step_id.quantity)) or super().askable_for(step_id)
        return None if step_id.quantity is FITTED else super().askable_for(step_id)

    def tied_workings(self) -> Iterator[Working]:
        if self.working[GROWN].values.is_tied:
            yield from tied_workings(self.working, [StepId(GROWN)])
        if isinstance(self.plan.response, Classes) and not self.working[LEAVES].is_given:
            choices = product(*commonest_classes(self.plan.response, self.working[COUNTS]))
            for classes in islice(choices, 1, _MOST_TIED_LEAVES):
                yield self.working.but({StepId(LEAVES): fixed_at(Step(classes))})

    @cached_property
    def other_ways(self) -> list[Changes]:
        return [{MSE: mse_from_the_rss}] if self.plan.can_be_pruned else []

    def _splitting_first_on(self, feature: str) -> Changes:
        search = self.working[GROWN].values.searched[0].search
        splits = search.best_of(list(self.plan.data.features).index(feature))
        return first_split_at(0, splits[0]) if splits else {}

    @property
    def is_clear_cut(self) -> bool:
        is_tied = self.working[GROWN].values.is_tied or has_tied_classes(self.plan, self.working)
        return not is_tied and bool(self.working[TREE].values.tree.split or self.plan.alpha)

    def facts(self, asked: Sequence[Asked]) -> Document:
        steps = self.working.leading_to(one.step for one in asked)
        wording = self.wording(self.style)
        return list(facts(wording, {one.quantity for one in steps}, asked))

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        steps = self.working.leading_to(one.step for one in asked)
        wording = self.wording(style)
        is_of_the_first_split = StepId(TREE) not in steps and StepId(LINKS) not in steps
        growth = self.working[GROWN].values
        document: Document = []
        if growth.searched:
            shown = searches(growth, style, 1 if is_of_the_first_split else None)
            body = list(shown) if self.plan.is_short else [wording.splits_made()]
            document.append(Section("Splits", [self.working[GROWN].method, *body]))
        wanted = {one.step for one in asked}
        others = [one for one in steps if one in wanted or one.quantity not in _LEFT_UNSAID]
        return [*document, *self.sections(others, style)]

    def lines(self, step_id: StepId, style: NumberStyle) -> Iterator[Block]:
        wording, quantity = self.wording(style), step_id.quantity
        if quantity is LINKS:
            yield wording.pruning()
        elif quantity is COUNTS:
            yield wording.counts(step_id.stage)
        elif quantity is PREDICTIONS and len(self.working[step_id].values) <= MOST_PATHS:
            yield from wording.paths()
        elif quantity is LEAF_OF_ROW:
            yield from wording.members(step_id.stage)
        elif quantity is not PROPORTIONS:
            yield from super().lines(step_id, style)

    def unit_of(self, quantity: Quantity) -> str:
        return LEAF if quantity.unit == NODE else quantity.unit

    def name_of(self, step_id: StepId, item: int) -> str:
        if step_id.quantity is IMPORTANCE:
            return f"the feature {list(self.plan.data.features)[item]}"
        if self.unit_of(step_id.quantity) == LEAF and self.plan.data.target:
            return self.wording(self.style).leaf_names(step_id.stage)[item]
        labels = self.working[LEAVES].values
        if (
            step_id.quantity is REGIONS
            and isinstance(labels[0], str)
            and labels.count(labels[item]) == 1
        ):
            return f"the leaf {labels[item]}"
        if step_id.quantity is REGIONS:
            return f"leaf {item + 1}, counting each test's yes side first"
        return super().name_of(step_id, item)

    def labels_of(self, step_id: StepId, item: int) -> set[str]:
        if step_id.quantity is IMPORTANCE:
            return {list(self.plan.data.features)[item]}
        if step_id.quantity is REGIONS and not self.plan.data.target:
            return {str(self.working[LEAVES].values[item])}
        by_number = {f"leaf {item + 1}"} if self.unit_of(step_id.quantity) == LEAF else set()
        return super().labels_of(step_id, item) | by_number

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return variants_in(Situation(self.plan, self.working))

    def decoys(self, asked: Asked) -> Iterator[Value]:
        quantity = asked.quantity
        if quantity is THRESHOLD:
            return self.working[GROWN].values.other_thresholds()
        alike = {PREDICTIONS: LEAVES, FITTED: LEAVES, SIZE: SIZES, LEAST_COST: PENALISED}
        return iter(self.working[StepId(alike.get(quantity, quantity), asked.step.stage)].values)

    def as_json(self) -> Json:
        return tree_json(self.plan, self.working)
