"""Decision trees that are grown from data or given, and then pruned or bagged."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, product

import numpy as np
from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc.data.wording import style_of
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields
from srmcalc.kinds.impurity.rules import COUNTS, QUANTITIES_OF, greatest_impurity
from srmcalc.kinds.pruning.rules import (
    ALPHAS,
    COSTS,
    CV_ERROR,
    LEAST_COST,
    PENALISED,
    SIZE,
    SIZES,
    askable_size,
    what_happens_at,
)
from srmcalc.kinds.tree.charts import tree_pictures
from srmcalc.kinds.tree.mistakes import IF_WORSE, TreeCase, variants_in
from srmcalc.kinds.tree.plan import (
    AS_A_PARTITION,
    AS_A_TREE,
    AS_R_PRINTS_IT,
    LabelledTree,
    Leaf,
    TreePlan,
    read_plan,
)
from srmcalc.kinds.tree.printout import node_number, read_off
from srmcalc.kinds.tree.quantities import (
    ERROR_RATE,
    FIRST_SPLIT,
    FITTED,
    GROWN,
    IMPORTANCE,
    LEAF_RSS,
    LEAVES,
    MSE,
    OUT_OF_BAG,
    OUT_OF_BAG_ERROR,
    PREDICTIONS,
    RATIOS,
    REGIONS,
    RESPONSE,
    ROOT_RSS,
    RSS,
    TEST_ERRORS,
    TEST_PREDICTIONS,
)
from srmcalc.kinds.tree.resampling import resampling_rules, rows_out_of_bag
from srmcalc.kinds.tree.responses import Classes
from srmcalc.kinds.tree.rules import (
    commonest_classes,
    has_tied_classes,
    has_tied_splits,
    mse_from_the_rss,
    of_the_whole_tree,
    rules_of,
)
from srmcalc.kinds.tree.solution import facts, in_full, solution, tree_json
from srmcalc.kinds.tree.wording import Wording
from srmcalc.maths.measure import Value, as_float
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.writing import OF_COUNTS, Json, NumberStyle
from srmcalc.subjects.askables import (
    LISTED,
    NUMBERS,
    Askable,
    Askables,
    Asked,
    Thresholds,
    Words,
    noun_for,
    one_of,
)
from srmcalc.subjects.hints import Hint
from srmcalc.subjects.items import Items
from srmcalc.subjects.subject import Subject
from srmcalc.trees.partitions import features_of
from srmcalc.trees.regions import read_region, region_text, rows_within
from srmcalc.trees.steps import (
    CANDIDATES,
    FEATURE,
    GAIN,
    LEAF_OF_NEW_ROW,
    LEAF_OF_ROW,
    LEAF_OF_TEST_ROW,
    THRESHOLD,
    TREE,
    splitting_first_on,
    tied_workings,
)
from srmcalc.working.document import Document, Picture
from srmcalc.working.mistakes import Variant
from srmcalc.working.rules import fixed_at
from srmcalc.working.steps import Bounds, Changes, Quantity, Step, StepId, Working

_ERROR_RATES = (ERROR_RATE, QUANTITIES_OF["error"].of_splits)
_ALIKE = dict.fromkeys([PREDICTIONS, FITTED, OUT_OF_BAG], LEAVES)
_ALIKE |= {SIZE: SIZES, LEAST_COST: PENALISED}


def _working_of(plan: TreePlan) -> Working:
    return Working(rules_of(plan) | resampling_rules(plan))


def _as_shown(plan: TreePlan) -> TreePlan:
    """The plan with its tree given, as it is to a student who sees its partition or printout."""
    trees = plan.trees
    if not trees:
        tree = _working_of(plan)[GROWN].values.tree
        trees = (LabelledTree(tree, [Leaf()] * len(tree.paths())),)
    if plan.shown_as == AS_R_PRINTS_IT:
        tree = trees[0].tree
        trees = (LabelledTree(tree, [Leaf(f"node {node_number(one)}") for one in tree.paths()]),)
    for given in trees if plan.shown_as == AS_A_PARTITION else ():
        features_of(given.tree, plan.known_columns)
    return replace(plan, trees=trees)


def _topic_of(plan: TreePlan) -> str:
    if plan.is_bagged:
        return "bagging"
    if plan.shows_pruning:
        return "pruning"
    if not plan.trees:
        return "growing"
    return "impurity" if plan.data.target and isinstance(plan.response, Classes) else "predicting"


class DecisionTree(Subject):
    def __init__(self, plan: TreePlan, style: NumberStyle):
        self.plan, self.working, self.style = plan, _working_of(plan), style
        self.title, self.notices, self.topic = plan.title, plan.rows.notices, _topic_of(plan)
        for stage in plan.stages:  # So that a leaf which cannot be filled is refused at once.
            self.working[StepId(LEAVES, stage)]
        self.other_ways = self._from_other_values() if plan.can_be_pruned else []
        if plan.shown_as == AS_R_PRINTS_IT:
            self.working = read_off(plan, self.working)

    @classmethod
    def read(cls, fields: Fields) -> "DecisionTree":
        plan = read_plan(fields)
        if plan.shown_as != AS_A_TREE:
            with fields.reading("show"):
                plan = _as_shown(plan)
        has_counts = isinstance(plan.response, Classes) and not plan.data.weights
        return cls(plan, OF_COUNTS if has_counts else style_of(fields))

    @cached_property
    def askables(self) -> Askables:
        plan, response = self.plan, self.plan.response
        classes = one_of(response.names, "a class") if isinstance(response, Classes) else None
        predicted = classes or NUMBERS
        of_a_row = LISTED if predicted is NUMBERS and not plan.is_bagged else predicted
        askables = [Askable.of(PREDICTIONS, of_a_row, why_not=self._where)] if plan.rows.new else []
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
        if plan.samples and len(rows_out_of_bag(plan)):
            askables[:0] = [Askable.of(OUT_OF_BAG, predicted), Askable.of(OUT_OF_BAG_ERROR)]
        if not askables:
            raise InputError("bagged trees need something to predict. Add a record.")
        for place, one in enumerate(askables):
            alike = StepId(_ALIKE.get(one.step.quantity, one.step.quantity), one.step.stage)
            noun = "predicted class" if one.answer is classes else one.noun
            bounds = self._range_of(one.step.quantity)
            is_a_count = one.step.quantity in _ERROR_RATES and not plan.data.weights
            if is_a_count:
                one = replace(one, grain=1 / len(plan.data), why_not=self._as_a_count)
            askables[place] = replace(one, noun=noun, alike=(alike,), bounds=bounds)
        return Askables(askables, self._guided(askables))

    def _as_a_count(self, rate: Value | str) -> str:
        """Say how many misclassified rows a wrong error rate would need."""
        assert not isinstance(rate, str)
        rows = len(self.plan.data)
        count = round(as_float(rate) * rows)
        if abs(as_float(rate) - count / rows) > 5e-4:
            return ""
        return f"This would need {count} of the {rows} rows to be misclassified."

    def _where(self, value: Value | str) -> str:
        """Say in which region a lone tree predicts a wrong answer's value, if it does."""
        leaves = zip(self.working[LEAVES].values, self.working[REGIONS].values, strict=True)
        regions = [region for leaf, region in leaves if leaf == value]
        is_one_place = len(regions) == 1 and not self.plan.is_bagged
        return f"This is the prediction where {regions[0]}." if is_one_place else ""

    def _range_of(self, quantity: Quantity) -> Bounds | None:
        """A value's bounds: a mean lies among its terms, and a leaf's RSS below the total."""
        plan, working = self.plan, self.working
        if isinstance(plan.response, Classes):
            if quantity is ERROR_RATE and not working[LEAVES].is_given:
                quantity = QUANTITIES_OF["error"].of_splits  # Each leaf takes its commonest class.
            return greatest_impurity(quantity, len(plan.response.names), plan.base)
        if quantity in (LEAVES, PREDICTIONS, FITTED, OUT_OF_BAG):
            steps = [RESPONSE] if plan.data.target else []
            values = [working[one].floats for one in steps]
            values += [working[StepId(LEAVES, stage)].floats for stage in plan.stages]
            return min(map(np.min, values)), max(map(np.max, values))
        return (0, working[ROOT_RSS].floats[0]) if quantity is GAIN else None

    def _guided(self, askables: list[Askable]) -> dict[StepId, Askable | None]:
        """What a guided question asks in place of a whole tree: its first threshold."""
        by_step = {one.step: one for one in reversed(askables)}
        guided = {StepId(GROWN): by_step.get(StepId(THRESHOLD)), StepId(FITTED): None}
        if not self.plan.is_bagged and len(self.working[LEAVES].values) == 2:
            guided |= {
                StepId(q, FIRST_SPLIT): one for (q, stage), one in by_step.items() if not stage
            }
        return guided

    def _of_the_fit(self) -> list[Askable]:
        if isinstance(self.plan.response, Classes):
            askables = [Askable.of(values.of_nodes) for values in QUANTITIES_OF.values()]
            for one in (values.of_splits for values in QUANTITIES_OF.values()):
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
            gain = QUANTITIES_OF[plan.response.criterion].gain
            wording = f"{gain.wording} from the first split"
        askables = [Askable(GAIN.name, StepId(gain, FIRST_SPLIT), noun_for(GAIN), wording)]
        if not plan.trees:
            features = one_of(list(plan.data.features), "a feature")
            going_on = partial(splitting_first_on, self.working[GROWN].values, 0)
            measure = plan.response.measure.title if isinstance(plan.response, Classes) else ""
            left = f"{measure}, weighted by size," if measure else "the total RSS"
            noun = measure.removeprefix("the ") or "RSS"
            askables += [
                Askable.of(FEATURE, replace(features, going_on_from=going_on)),
                replace(Askable.of(CANDIDATES, wording=left), noun=noun),
            ]
        if not plan.trees and not split.levels:
            askables.append(Askable.of(THRESHOLD, Thresholds(StepId(GROWN), IF_WORSE)))
        return askables

    def _of_pruning(self) -> Iterator[Askable]:
        if self.plan.shows_pruning and self.working[GROWN].values.tree.split:
            yield Askable.of(COSTS)
            yield Askable.of(ALPHAS, why_not=partial(what_happens_at, self.working))
            yield Askable.of(RATIOS)
            yield from map(Askable.of, [TEST_ERRORS] if self.plan.rows.test else [])
        if self.plan.alpha is not None:
            yield from map(Askable.of, (PENALISED, LEAST_COST))
        yield from [askable_size(self.working, self.plan.chosen_by)] if self.plan.is_pruned else []
        yield from [Askable.of(CV_ERROR)] if self.plan.folds else []

    @cached_property
    def _regions(self) -> Words:
        read = partial(self._region_in, self.working)
        return Words(self.working[REGIONS].values, read, is_open=True, read_in=self._region_in)

    def _region_in(self, working: Working, typed: str) -> str:
        """Read a typed region. In a grown tree, any that holds just a leaf's rows is that leaf."""
        growth, data = working[TREE].values, self.plan.data
        path = read_region(typed, self.plan.known_columns, growth.tree)
        if not self.plan.trees:
            within = rows_within(path, data)
            for region, rows in zip(working[REGIONS].values, growth.rows_of_each_leaf, strict=True):
                if np.array_equal(rows, within):
                    return region
        return region_text(path, data)

    def wording(self, style: NumberStyle) -> Wording:
        return Wording(self.plan, self.working, style)

    def tied_workings(self) -> Iterator[Working]:
        if has_tied_splits(self.plan, self.working):
            yield from tied_workings(self.working, [StepId(GROWN, m) for m in self.plan.stages])
        if isinstance(self.plan.response, Classes) and not self.working[LEAVES].is_given:
            choices = product(*commonest_classes(self.plan.response, self.working[COUNTS]))
            for classes in islice(choices, 1, None):
                yield self.working.but({StepId(LEAVES): fixed_at(Step(classes))})

    def _from_other_values(self) -> list[Changes]:
        """Other routes: to the MSE from the RSS, and to the gain from two values of the RSS."""
        values = [ROOT_RSS]
        if len(self.working[LEAVES].values) == 2:
            values.append(self.plan.response.impurity_quantity)
        gain: Changes = {StepId(one, FIRST_SPLIT): of_the_whole_tree for one in values}
        return [{MSE: mse_from_the_rss}, gain]

    @property
    def is_clear_cut(self) -> bool:
        is_tied = has_tied_splits(self.plan, self.working) or has_tied_classes(
            self.plan, self.working
        )
        return not is_tied and bool(self.working[TREE].values.tree.split or self.plan.shows_pruning)

    @property
    def is_a_close_call(self) -> bool:
        stages = self.plan.stages if self.plan.is_short else ()
        return any(self.working[StepId(GROWN, m)].values.has_a_close_call for m in stages)

    def facts(self, asked: Sequence[Asked]) -> Document:
        steps = self.working.leading_to(one.step for one in asked)
        wording = self.wording(self.style)
        return list(facts(wording, {one.quantity for one in steps}, asked))

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        return solution(self.wording(style), asked)

    def hint_for(self, step_id: StepId) -> Hint:
        hint = super().hint_for(step_id)
        if self.plan.samples and step_id.quantity.wording:
            hint = hint._replace(again=f"Do the same for tree {step_id.stage + 1}.")
        return hint._replace(rule=self._rule_in_words(step_id, hint.rule))

    def _rule_in_words(self, step_id: StepId, usual: Text) -> Text:
        """The usual rule, except that only a tree that is drawn as one has a yes side."""
        is_routing = step_id.quantity in (LEAF_OF_ROW, LEAF_OF_NEW_ROW, LEAF_OF_TEST_ROW)
        if is_routing and self.plan.shown_as == AS_A_PARTITION:
            return (
                "Each axis of the figure is one predictor, and each marked value is a split on it."
            )
        if is_routing and self.plan.shown_as == AS_R_PRINTS_IT:
            return "Under each node, go on to the line whose condition the observation meets."
        if step_id.quantity is FITTED:
            return "Beside each row, write the prediction of the leaf that holds it."
        if step_id.quantity is ALPHAS:
            return say("A branch is pruned once `α` reaches its ratio.")
        return "" if is_routing and not self.plan.trees else usual

    def in_full(self, style: NumberStyle) -> Document:
        return in_full(self.wording(style))

    def as_json(self) -> Json:
        return tree_json(self.plan, self.working)

    def pictures(self) -> list[Picture]:
        return tree_pictures(self.wording(self.style))

    def items_of(self, step_id: StepId) -> Items:
        return self.wording(self.style).items_of(step_id)

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return variants_in(TreeCase(self.plan, self.working, [one.quantity for one in asked]))
