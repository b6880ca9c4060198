"""A tree, and which of its steps can be asked for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from srmcalc.data.reading import NO_FILES, Files
from srmcalc.data.wording import style_of
from srmcalc.document import Block, Document, Section
from srmcalc.errors import InputError
from srmcalc.exact.measure import Value
from srmcalc.exact.writing import OF_COUNTS, Json, NumberStyle
from srmcalc.files.fields import Fields
from srmcalc.kinds.answers import NUMBERS, Thresholds, Words, one_of
from srmcalc.kinds.impurity.rules import COUNTS, FIGURES, NODE, PROPORTIONS
from srmcalc.kinds.pruning.rules import COSTS, LEAST_COST, PENALISED, SIZE, SIZES
from srmcalc.kinds.stepwise import Stepwise
from srmcalc.kinds.subject import Asked, Part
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
    PREDICTIONS,
    REGIONS,
    ROOT_RSS,
    RSS,
    TEST_ERRORS,
)
from srmcalc.kinds.tree.question import facts
from srmcalc.kinds.tree.responses import Classes
from srmcalc.kinds.tree.rules import has_tied_classes, working_of
from srmcalc.kinds.tree.wording import MOST_PATHS, Wording
from srmcalc.trees.regions import at_midpoints, read_region, region_text
from srmcalc.trees.steps import (
    GAIN,
    LEAF_OF_NEW_ROW,
    LEAF_OF_ROW,
    LEAF_OF_TEST_ROW,
    THRESHOLD,
    TREE,
    tied_workings,
)
from srmcalc.trees.wording import searches
from srmcalc.working.mistakes import Variant
from srmcalc.working.steps import LEAF, Quantity, StepId, Working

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
    def parts(self) -> dict[str, Part]:
        plan, response = self.plan, self.plan.response
        predicted = one_of(response.names, "a class") if isinstance(response, Classes) else NUMBERS
        parts = [Part.of(PREDICTIONS, predicted)] if plan.rows.new else []
        if not plan.is_bagged:
            of_leaves = [Part.of(LEAVES, predicted), Part.of(REGIONS, self._regions)]
            parts = of_leaves + parts if plan.data.target else parts + of_leaves[::-1]
        if len(plan.data):
            parts.append(Part.of(FITTED, predicted))
        if plan.can_be_pruned:
            parts += [*self._of_the_fit(), *self._of_the_first_split(), *self._of_pruning()]
        if plan.data.target:
            parts += map(Part.of, [response.training_error, IMPORTANCE])
        if plan.rows.test:
            parts.append(Part.of(response.test_error))
        if not parts:
            raise InputError("bagged trees need something to predict. Add a record.")
        return {part.name: part for part in parts}

    def _of_the_fit(self) -> list[Part]:
        if isinstance(self.plan.response, Classes):
            parts = [Part.of(figures.of_nodes) for figures in FIGURES.values()]
            for one in (figures.of_splits for figures in FIGURES.values()):
                parts.append(Part.of(one, wording=f"{one.wording} of the tree"))
        else:
            parts = list(map(Part.of, (LEAF_RSS, RSS, ROOT_RSS)))
        criterion = next(one for one in parts if one.name == self.plan.response.criterion)
        return [*parts, replace(criterion, name="impurity")]

    def _of_the_first_split(self) -> list[Part]:
        plan, split = self.plan, self.working[GROWN].values.tree.split
        if not split:
            return []
        gain, wording = GAIN, "the fall in RSS from the first split"
        if isinstance(plan.response, Classes):
            gain = FIGURES[plan.response.criterion].gain
            wording = f"{gain.wording} from the first split"
        parts = [Part(GAIN.key, StepId(gain, FIRST_SPLIT), GAIN.symbol, wording)]
        if not plan.trees:
            parts.append(Part.of(FEATURE, one_of(list(plan.data.features), "a feature")))
        if not plan.trees and not split.levels:
            parts.append(Part.of(THRESHOLD, Thresholds(StepId(GROWN), wrong_split.id, split_at)))
        return parts

    def _of_pruning(self) -> Iterator[Part]:
        if self.plan.shows_pruning and self.working[GROWN].values.tree.split:
            yield from map(Part.of, (COSTS, ALPHAS))
            yield from map(Part.of, [TEST_ERRORS] if self.plan.rows.test else [])
        if self.plan.alpha is not None:
            yield from map(Part.of, (PENALISED, SIZE, LEAST_COST))

    @cached_property
    def _regions(self) -> Words:
        plan = self.plan

        def read(typed: str) -> str:
            path = read_region(typed, plan.known_columns, self.working[TREE].values.tree)
            return region_text(path if plan.trees else at_midpoints(path), plan.data)

        return Words(self.working[REGIONS].values, read)

    def wording(self, style: NumberStyle) -> Wording:
        return Wording(self.plan, self.working, style)

    def tied_workings(self) -> Iterable[Working]:
        is_tied = self.working[GROWN].values.is_tied
        return tied_workings(self.working, [StepId(GROWN)]) if is_tied else ()

    @property
    def is_clear_cut(self) -> bool:
        is_tied = self.working[GROWN].values.is_tied or has_tied_classes(self.plan, self.working)
        return not is_tied and bool(self.working[TREE].values.tree.split or self.plan.alpha)

    def facts(self, asked: Sequence[Asked]) -> Document:
        steps = self.working.leading_to(one.part.step for one in asked)
        wording = self.wording(self.style)
        return list(facts(wording, {one.quantity for one in steps}, asked))

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        steps = self.working.leading_to(one.part.step for one in asked)
        wording = self.wording(style)
        is_of_the_first_split = StepId(TREE) not in steps and StepId(LINKS) not in steps
        growth = self.working[GROWN].values
        document: Document = []
        if growth.searched:
            shown = searches(growth, style, 1 if is_of_the_first_split else None)
            body = list(shown) if self.plan.is_short else [wording.splits_made()]
            document.append(Section("Splits", [self.working[GROWN].method, *body]))
        wanted = {one.part.step for one in asked}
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
        return super().name_of(step_id, item)

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return variants_in(Situation(self.plan, self.working))

    def decoys(self, asked: Asked) -> Iterator[Value]:
        quantity = asked.part.step.quantity
        if quantity is THRESHOLD:
            return self.working[GROWN].values.other_thresholds()
        alike = {PREDICTIONS: LEAVES, FITTED: LEAVES, SIZE: SIZES, LEAST_COST: PENALISED}
        return iter(
            self.working[StepId(alike.get(quantity, quantity), asked.part.step.stage)].values
        )

    def as_json(self) -> Json:
        return tree_json(self.plan, self.working)
