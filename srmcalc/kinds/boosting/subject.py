"""A boosting run, and which of its steps can be asked for."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc.kinds.boosting import mistakes
from srmcalc.kinds.boosting import question as islr
from srmcalc.kinds.boosting.charts import boosting_pictures
from srmcalc.kinds.boosting.json import comparison_json, run_json
from srmcalc.kinds.boosting.leaves import ZERO
from srmcalc.kinds.boosting.libraries.comparison import compared, side_by_side
from srmcalc.kinds.boosting.methods import PLAIN
from srmcalc.kinds.boosting.mistakes import IF_WORSE
from srmcalc.kinds.boosting.plan import (
    BINOMIALBOOST,
    BOOSTING,
    DEVIANCE,
    EXPECTED,
    EXPECTED_PREDICTIONS,
    LEAVES,
    MSE,
    PREDICTIONS,
    RSS,
    START,
    TEST_LOSS,
    TRAINING_LOSS,
    BoostingPlan,
)
from srmcalc.kinds.boosting.question import facts
from srmcalc.kinds.boosting.rules import mean_square
from srmcalc.kinds.boosting.run import boost
from srmcalc.kinds.boosting.solution import in_full, solution
from srmcalc.kinds.boosting.wording import hessian_definition, new_row_method
from srmcalc.kinds.residual.rules import FORMULA
from srmcalc.losses.catalogue import LOGISTIC_PM1, SQUARED
from srmcalc.losses.mistakes import MISTAKES as IN_THE_LOSS
from srmcalc.losses.mistakes import sign_flip
from srmcalc.losses.record import HESSIAN, PSEUDO_RESIDUAL, RAW_RESIDUAL, SCORE
from srmcalc.losses.rules import other_ways
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.writing import Json, NumberStyle
from srmcalc.subjects.askables import (
    NUMBERS,
    Askable,
    Askables,
    Asked,
    Thresholds,
    Words,
    noun_for,
    one_of,
)
from srmcalc.subjects.classifying import CLASSES, PREDICTED_CLASSES, TRAINING_ERROR
from srmcalc.subjects.hints import Hint
from srmcalc.subjects.items import Items
from srmcalc.subjects.rounds import InRounds, RoundAskables
from srmcalc.subjects.tree_items import Leaves, Splits, rows_of
from srmcalc.trees.steps import CANDIDATES, FEATURE, GAIN, THRESHOLD, TREE, splitting_first_on
from srmcalc.working.document import Document, Picture
from srmcalc.working.mistakes import Variant
from srmcalc.working.steps import LEAF, NOT_NEGATIVE, Changes, Quantity, StepId

_BEFORE_THE_TREE = (PSEUDO_RESIDUAL, RAW_RESIDUAL, HESSIAN)  # A round's tree follows from them.
_OF_A_TREE = (LEAVES, THRESHOLD, GAIN, FEATURE, CANDIDATES)
_IN_A_LATER_ROUND = {
    PSEUDO_RESIDUAL: "Tree {tree} has moved the {score}s, so work out `r` again from the new ones.",
    LEAVES: "Work out each leaf of tree {tree} from its own rows, as they now stand.",
    SCORE: "Shrink the leaf that is reached in tree {tree}, and add it to the {score} so far.",
}


class Boosting(InRounds):
    area = "boosting"

    def __init__(self, plan: BoostingPlan, style: NumberStyle, rivals: Sequence[BoostingPlan] = ()):
        """Run the plan, and any `rivals`: the same data under other methods, to compare with it."""
        self.run = run = boost(plan)
        self.plan, self.schedule, self.working, self.style = plan, plan, run.working, style
        self.title = f"{plan.algorithm}: {plan.loss.teaching.title}"
        is_binomial = plan.method is PLAIN and plan.loss.family == LOGISTIC_PM1.family
        self.topic = BINOMIALBOOST if is_binomial else BOOSTING
        self.comparison = compared(run, rivals) if rivals else None
        self.notices, self.ties = plan.rows.notices, [one.is_tied for one in run.rounds]
        self.is_in_srm_reading = (
            plan.loss is SQUARED and plan.method is PLAIN and not plan.data.weights
        )
        self.other_ways = other_ways(plan.loss)
        if plan.loss is SQUARED:
            from_r: Changes = {MSE: partial(mean_square, plan.data, PSEUDO_RESIDUAL)}
            self.other_ways = [*self.other_ways, from_r]
        if self.is_in_srm_reading and plan.init is None and plan.rules.start is ZERO:
            self.exam_notation = islr.NOTATION
        if library := plan.library:
            self.pinned = {"library_version": library.version}
            self.script = partial(library.file, plan)

    @property
    def topics(self) -> set[str]:
        return {self.topic, BOOSTING}

    @cached_property
    def quantities(self) -> dict[str, Quantity]:
        plan = self.plan
        quantities = [SCORE, LEAVES, START] if len(plan.data) else [PREDICTIONS, LEAVES, START]
        if plan.loss.link and len(plan.data):
            quantities.append(plan.loss.link.quantity)
        if plan.data.target:
            quantities += [PSEUDO_RESIDUAL, RAW_RESIDUAL, TRAINING_LOSS]
            quantities += [MSE, RSS] if plan.loss.predicts_y_directly else []
            quantities += [DEVIANCE] if plan.loss.has_deviance else []
        quantities += [EXPECTED] if plan.data.exposure else []
        quantities += [TEST_LOSS] if plan.rows.test else []
        quantities += [HESSIAN] if plan.data.target else []
        quantities += [THRESHOLD] if plan.trees else [THRESHOLD, GAIN, FEATURE]
        quantities += [] if plan.trees or plan.method.is_second_order else [CANDIDATES]
        quantities.append(FORMULA)
        quantities += [PREDICTIONS] if plan.rows.new else []
        quantities += [EXPECTED_PREDICTIONS] if plan.rows.new and plan.rows.new.exposure else []
        if plan.classes and len(plan.data):
            quantities += [CLASSES, TRAINING_ERROR] if plan.data.target else [CLASSES]
        quantities += [PREDICTED_CLASSES] if plan.classes and plan.rows.new else []
        return {quantity.name: quantity for quantity in quantities}

    @cached_property
    def askables(self) -> Askables:
        from srmcalc.kinds.residual.subject import formula_askable  # A plain run does without it.

        plan, start = self.plan, Askable.of(START, alike=(StepId(START),))
        guided = {StepId(START): None if plan.rules.start is ZERO else start}
        if plan.loss is SQUARED:  # Then y - F is r, and would be asked for twice.
            guided |= {StepId(RAW_RESIDUAL, stage): None for stage in range(plan.rounds)}
        guided[StepId(FORMULA)] = None
        timeless = {START: start, FORMULA: formula_askable(plan.loss)}
        last = (timeless.get(one) or self._at_the_end(one) for one in self.quantities.values())
        return RoundAskables(last, plan.rounds, self._in_round, guided)

    def _at_the_end(self, quantity: Quantity) -> Askable:
        """How to ask for a quantity at the end. With no feature, r is that at the start."""
        if quantity in _BEFORE_THE_TREE and not self.plan.data.features:
            return self._in_round(quantity.name, 1)
        tree = "the last tree" if self.plan.rounds > 1 else "the tree"
        when = f"in {tree}" if quantity in _OF_A_TREE else f"after {tree}"
        return self._askable(StepId(quantity, self.plan.rounds), self.plan.rounds, when)

    def _in_round(self, name: str, number: int) -> Askable:
        quantity = self.quantities[name]
        if quantity in (START, FORMULA):
            refusal = f"{name} belongs to no round. Ask for it without the @."
            return Askable.of(quantity, refusal=refusal)
        if quantity in _BEFORE_THE_TREE:
            when = f"at the start of round {number}"
            return self._askable(StepId(quantity, number - 1), number, when)
        return self._askable(StepId(quantity, number), number, _when(StepId(quantity, number)))

    def _askable(self, step: StepId, number: int, when: str) -> Askable:
        quantity, split = step.quantity, self.run.rounds[number - 1].tree.split
        noun, wording = self._words_for(quantity)
        askable = Askable(quantity.name, step, noun, joined([wording, when]), NUMBERS, number, when)
        if quantity in (THRESHOLD, GAIN, FEATURE, CANDIDATES) and (
            not split or (split.levels and quantity is THRESHOLD)
        ):
            why = "that tree starts with no split on a number"
            return replace(
                askable, refusal=f"there is no {quantity.name} in round {number}: {why}."
            )
        if quantity is FEATURE:
            features = one_of(list(self.plan.data.features), "a feature")
            going_on = partial(self._splitting_first_on, number)
            return replace(askable, answer=replace(features, going_on_from=going_on))
        if quantity is CANDIDATES:
            wording = joined(["the total RSS of the pseudo-residuals", when])
            return replace(askable, noun="RSS", wording=wording)
        if quantity in (LEAVES, GAIN) and self.is_in_srm_reading and not self.plan.trees:
            # A leaf is a mean of residuals, and a split saves at most their whole RSS.
            r = self.run.steps_of(number).before(PSEUDO_RESIDUAL).floats
            bounds = (r.min(), r.max()) if quantity is LEAVES else (0, r.var() * len(r))
            askable = replace(askable, bounds=bounds)
        if quantity in (SCORE, PREDICTIONS) and self._predicts_only_positive_amounts(step):
            askable = replace(askable, bounds=NOT_NEGATIVE)
        if quantity in (CLASSES, PREDICTED_CLASSES) and (classes := self.plan.classes):
            return replace(askable, answer=Words(classes, classes.read))
        if quantity is TRAINING_ERROR and not self.plan.data.weights:
            askable = replace(askable, grain=1 / len(self.plan.data))
        if quantity is not THRESHOLD:
            return replace(askable, alike=(step,))
        if self.plan.trees:
            return askable
        return replace(askable, answer=Thresholds(StepId(TREE, number), IF_WORSE))

    def _splitting_first_on(self, number: int, feature: str) -> Changes:
        return splitting_first_on(self.run.steps_of(number).growth, number, feature)

    def _words_for(self, quantity: Quantity) -> tuple[str, Text]:
        usual = noun_for(quantity), quantity.wording
        return islr.WORDINGS.get(quantity, usual) if self._is_islr else usual

    def wording_of(self, quantity: Quantity) -> Text:
        return self._words_for(quantity)[1]

    def _predicts_only_positive_amounts(self, step: StepId) -> bool:
        """Whether every score is a positive amount, so that no negative option would tempt."""
        is_of_amounts = self.is_in_srm_reading and self.plan.is_short
        return is_of_amounts and bool((self.working[step].floats > 0).all())

    @property
    def _is_islr(self) -> bool:
        return self.is_exam_style and bool(self.exam_notation)

    @property
    def is_clear_cut(self) -> bool:
        has_its_splits = (
            all(one.tree.split for one in self.run.rounds) or not self.plan.data.features
        )
        return has_its_splits and not any(self.ties)

    def facts(self, asked: Sequence[Asked]) -> Document:
        return list(facts(self.run, [one.step for one in asked], self.style, self._is_islr))

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        return solution(self.run, asked, style, self._is_islr)

    def in_full(self, style: NumberStyle) -> Document:
        return side_by_side(self.comparison, style) if self.comparison else in_full(self.run, style)

    def as_json(self) -> Json:
        return comparison_json(self.comparison) if self.comparison else run_json(self.run)

    def pictures(self) -> list[Picture]:
        pictures = boosting_pictures(self.run)
        if self.comparison:  # Only the first of the methods is drawn.
            return [x._replace(title=f"{x.title} ({self.plan.method.name})") for x in pictures]
        return pictures

    def hint_for(self, step_id: StepId) -> Hint:
        hint = super().hint_for(step_id)
        if sentence := _IN_A_LATER_ROUND.get(step_id.quantity):
            again = say(sentence, tree=step_id.stage, score=self.plan.loss.score_noun)
            hint = hint._replace(again=again)
        if step_id.quantity is START:  # Its symbol is not one that the student has met.
            hint = hint._replace(result=self.style.compact.short(self.run.start))
        return hint._replace(rule=self._rule_in_words(step_id, hint.rule))

    def _rule_in_words(self, step_id: StepId, usual: Text) -> Text:
        quantity, loss = step_id.quantity, self.plan.loss
        if quantity is PSEUDO_RESIDUAL and loss is SQUARED:
            return say("A residual is the response less the current prediction: `r = y - F`.")
        if quantity is FORMULA:
            return say("Differentiate the loss with respect to `F`, and change the sign.")
        if quantity is RAW_RESIDUAL:  # Under squared error it is r, which has its own hint.
            return "" if loss is SQUARED else say("Work out each raw residual, `y - F`.")
        if quantity is LEAVES and self.plan.hessian:
            return joined([self.working[step_id].method, hessian_definition(self.plan)])
        if quantity is PREDICTIONS and not self.plan.trees:
            is_the_last = step_id.stage == self.plan.rounds
            return new_row_method(self.plan) if is_the_last else ""
        is_a_part_of_a_formula = self.working[step_id].method == quantity.symbol
        if is_a_part_of_a_formula or (quantity is START and self.working[START].is_given):
            return ""
        return usual

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        found = mistakes.variants_in(self.run, list(dict.fromkeys(one.step for one in asked)))
        # ISLR's algorithm has no loss, so only the sign of a residual can be mistaken.
        of_a_loss = {one.id for one in IN_THE_LOSS if one is not sign_flip and self._is_islr}
        return [(name, variant) for name, variant in found if name not in of_a_loss]

    def items_of(self, step_id: StepId) -> Items:
        unit, when = step_id.quantity.unit, _when(step_id)
        if step_id.quantity is CANDIDATES:
            return Splits.of(self.run.steps_of(step_id.stage).growth, when)
        if unit != LEAF:
            return rows_of(self.plan.rows, unit, when)
        tree = self.run.rounds[step_id.stage - 1].tree
        leaves = Leaves(tree, self.plan.data, unit=unit, when=when)
        if len(tree.paths()) == 2:
            leaves.titles, leaves.article = ("left leaf", "right leaf"), "the"
        return leaves


def _when(step_id: StepId) -> str:
    if step_id.quantity in (TREE, *_OF_A_TREE):
        return f"in tree {step_id.stage}"
    return f"after tree {step_id.stage}" if step_id.stage else "at the start"
