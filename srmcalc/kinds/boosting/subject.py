"""A boosting run, and which of its steps can be asked for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from srmcalc.boosting.figures import mean_square
from srmcalc.boosting.leaves import ZERO
from srmcalc.boosting.methods import PLAIN
from srmcalc.boosting.quantities import (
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
)
from srmcalc.boosting.run import Run
from srmcalc.document import Document
from srmcalc.errors import InputError
from srmcalc.exact.measure import Value
from srmcalc.exact.writing import Json, NumberStyle
from srmcalc.files.fields import known_name
from srmcalc.kinds.answers import NUMBERS, AnswerType, Thresholds
from srmcalc.kinds.boosting import islr, mistakes
from srmcalc.kinds.boosting.json import run_json
from srmcalc.kinds.boosting.mistakes.in_the_tree import split_at, wrong_split
from srmcalc.kinds.boosting.question import facts
from srmcalc.kinds.boosting.solution import solution
from srmcalc.kinds.items import Items
from srmcalc.kinds.rounds import round_named
from srmcalc.kinds.subject import Askable, Asked, Subject, noun_for
from srmcalc.kinds.tree_items import Leaves, Rows
from srmcalc.losses.catalogue import SQUARED
from srmcalc.losses.quantities import HESSIAN, PSEUDO_RESIDUAL, RAW_RESIDUAL, SCORE
from srmcalc.losses.rules import other_ways
from srmcalc.notation.sentences import Text, joined, say
from srmcalc.notation.tree import Maths
from srmcalc.trees.steps import GAIN, THRESHOLD, TREE, tied_workings
from srmcalc.working.mistakes import Variant
from srmcalc.working.showing import as_a_sentence, listed
from srmcalc.working.steps import LEAF, NEW_ROW, Changes, Quantity, StepId, Working

_BEFORE_THE_TREE = (PSEUDO_RESIDUAL, RAW_RESIDUAL, HESSIAN)  # A round's tree follows from them.
_OF_A_TREE = (LEAVES, THRESHOLD, GAIN)


class Boosting(Subject):
    topic = "boosting"

    def __init__(self, run: Run, style: NumberStyle):
        self.run, self.plan, self.working, self.style = run, run.plan, run.working, style
        self.title = f"Boosting: {run.plan.loss.teaching.title}"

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
        quantities += [TEST_LOSS] if plan.test_rows else []
        quantities += [HESSIAN] if plan.hessian else []
        quantities += [THRESHOLD] if plan.trees else [THRESHOLD, GAIN]
        quantities += [PREDICTIONS] if plan.new_rows else []
        quantities += [EXPECTED_PREDICTIONS] if plan.new_rows and plan.new_rows.exposure else []
        return {quantity.key: quantity for quantity in quantities}

    @cached_property
    def askables(self) -> dict[str, Askable]:
        """With no round named, each is taken after the last tree, or from it."""
        askables = {}
        for name, quantity in self.quantities.items():
            tree = "the last tree" if self.plan.rounds > 1 else "the tree"
            when = f"in {tree}" if quantity in _OF_A_TREE else f"after {tree}"
            step = StepId(quantity, self.plan.rounds)
            askables[name] = self._askable(name, step, self.plan.rounds, when)
        return askables | {START.key: Askable.of(START)}

    def askable(self, name: str, where: str) -> Askable:
        key, at, number = name.partition("@")
        key = known_name(key.strip(), self.quantities, "quantity for this problem", where)
        askable = (
            self._in_round(self.quantities[key], number.strip(), where)
            if at
            else self.askables[key]
        )
        if not len(self.values(askable)):
            raise InputError(
                f"there is no {name}: that tree starts with no split on a number.", where
            )
        return askable

    def _in_round(self, quantity: Quantity, typed: str, where: str) -> Askable:
        if quantity is START:
            raise InputError("init belongs to no round. Ask for it without the @.", where)
        number = round_named(typed, self.plan.rounds, where)
        stage, when = number, f"after tree {number}"
        if quantity in _OF_A_TREE:
            when = f"in tree {number}"
        if quantity in _BEFORE_THE_TREE:
            stage, when = number - 1, f"at the start of round {number}"
        return self._askable(f"{quantity.key}@{number}", StepId(quantity, stage), number, when)

    def _askable(self, name: str, step: StepId, number: int, when: str) -> Askable:
        answer: AnswerType = NUMBERS
        if step.quantity is THRESHOLD and not self.plan.trees:
            made_at = partial(split_at, step.stage)
            answer = Thresholds(StepId(TREE, step.stage), wrong_split.id, made_at)
        noun, wording = noun_for(step.quantity), step.quantity.wording
        if self._is_islr:
            noun, wording = islr.WORDINGS.get(step.quantity, (noun, wording))
        return Askable(name, step, noun, joined([wording, when]), answer, number, when)

    def askable_for(self, step_id: StepId) -> Askable | None:
        quantity, stage = THRESHOLD if step_id.quantity is TREE else step_id.quantity, step_id.stage
        if quantity is START:
            return None if self.plan.rules.start is ZERO else self.askables[START.key]
        number = stage + 1 if quantity in _BEFORE_THE_TREE else stage
        is_repeated = quantity is RAW_RESIDUAL and self.plan.loss is SQUARED  # As r.
        if quantity.key not in self.quantities or is_repeated or not 0 < number <= self.plan.rounds:
            return None
        return self._in_round(quantity, str(number), "")

    @property
    def _is_islr(self) -> bool:
        starts_from_zero = self.plan.init is None and self.plan.rules.start is ZERO
        return self.is_exam_style and self.is_in_srm_reading and starts_from_zero

    @property
    def notation(self) -> Mapping[Maths, Maths]:
        return islr.NOTATION if self._is_islr else {}

    @cached_property
    def other_ways(self) -> list[Changes]:
        from_r: Changes = {MSE: partial(mean_square, self.plan, PSEUDO_RESIDUAL)}
        return [*other_ways(self.plan.loss), *([from_r] if self.plan.loss is SQUARED else [])]

    def tied_workings(self) -> Iterable[Working]:
        if not any(one.is_tied for one in self.run.rounds) or not self.working.keeps_every_stage:
            return ()
        return tied_workings(self.working, [StepId(TREE, one.number) for one in self.run.rounds])

    @property
    def is_in_srm_reading(self) -> bool:
        return (
            self.plan.loss is SQUARED and self.plan.method is PLAIN and not self.plan.data.weights
        )

    @property
    def is_clear_cut(self) -> bool:
        return all(one.tree.split and not one.is_tied for one in self.run.rounds)

    def facts(self, asked: Sequence[Asked]) -> Document:
        return list(facts(self.run, {one.quantity for one in asked}, self.style, self._is_islr))

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        return solution(self.run, asked, style, self._is_islr)

    def hints(self, asked: Sequence[Asked]) -> Iterator[Text]:
        if self.plan.is_short:
            return super().hints(asked)
        return (self.working[one.step].method for one in asked)

    def hint(self, step_id: StepId, asked: Sequence[Asked]) -> Text:
        step, quantity = self.working[step_id], step_id.quantity
        if quantity is TREE:
            is_asked = any(one.step == StepId(THRESHOLD, step_id.stage) for one in asked)
            split = None if is_asked else step.values.tree.split
            found = f"Tree {step_id.stage} starts with {split.text()}." if split else ""
            return joined([step.method, found])
        if not step.holds_numbers or (quantity is START and not step.worked(0)):
            return step.method
        values = listed(step, self.style)
        when = "" if quantity is START else f" {self._when(step_id)}"
        return say(
            "{rule} That gives {values}{when}.",
            rule=as_a_sentence(step.method),
            values=values,
            when=when,
        )

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return mistakes.variants_in(self.run, list(dict.fromkeys(one.step for one in asked)))

    def name_of(self, step_id: StepId, item: int) -> str:
        if step_id.quantity.unit == LEAF and len(self.working[step_id].values) == 2:
            return ("the left leaf", "the right leaf")[item]
        return super().name_of(step_id, item)

    def items_of(self, step_id: StepId) -> Items:
        if step_id.quantity.unit == LEAF:
            return Leaves(self.run.rounds[step_id.stage - 1].tree, self.plan.data)
        rows = self.plan.new_rows if step_id.quantity.unit == NEW_ROW else self.plan.data
        return Rows(rows) if rows else Items()

    def place(self, step_id: StepId, item: int) -> str:
        return f"{super().place(step_id, item)}, {self._when(step_id)}"

    def _when(self, step_id: StepId) -> str:
        if step_id.quantity in _OF_A_TREE:
            return f"in tree {step_id.stage}"
        return f"after tree {step_id.stage}" if step_id.stage else "at the start"

    def decoys(self, asked: Asked) -> Iterator[Value]:
        if asked.quantity is THRESHOLD:
            return self.run.steps_of(asked.step.stage).growth.other_thresholds()
        return iter(self.working[asked.step].values)

    def as_json(self) -> Json:
        return run_json(self.run, with_steps=self.plan.is_short)

    def for_the_tutor(self, fields: dict[str, Any]) -> dict[str, Any]:
        library = self.plan.library
        return fields | {"library_version": library.version} if library else fields
