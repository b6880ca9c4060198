"""A run of AdaBoost, and which of its steps can be asked for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from srmcalc.data.wording import further_rows, in_a_question
from srmcalc.document import Document, Options
from srmcalc.errors import InputError, counted
from srmcalc.exact.measure import Value
from srmcalc.exact.writing import OF_COUNTS, Json, NumberStyle, setting
from srmcalc.files.fields import Fields, known_name
from srmcalc.kinds.adaboost import mistakes
from srmcalc.kinds.adaboost.command import summary
from srmcalc.kinds.adaboost.json import run_json
from srmcalc.kinds.adaboost.plan import label_of, read_plan
from srmcalc.kinds.adaboost.quantities import (
    CLASSES,
    ERROR,
    NORMALISER,
    PREDICTED_CLASSES,
    PREDICTIONS,
    REWEIGHTED,
    TEST_ERROR,
    TRAINING_ERROR,
    VOTE,
    WEIGHTS,
)
from srmcalc.kinds.adaboost.rules import CLASSIFYING, FITTING
from srmcalc.kinds.adaboost.run import Run, adaboost
from srmcalc.kinds.adaboost.wording import Rounds, stump_text
from srmcalc.kinds.answers import NUMBERS, AnswerType, Thresholds, Words
from srmcalc.kinds.items import Items
from srmcalc.kinds.rounds import MOST_CELLS_KEPT, round_named
from srmcalc.kinds.stepwise import Stepwise
from srmcalc.kinds.subject import Askable, Asked, noun_for
from srmcalc.kinds.tree_items import Rows
from srmcalc.losses.quantities import SCORE
from srmcalc.notation.sentences import Text, joined, say
from srmcalc.trees.steps import THRESHOLD, TREE, tied_workings
from srmcalc.trees.thresholds import MIDPOINT
from srmcalc.trees.wording import TIE_RULE
from srmcalc.working.mistakes import Variant
from srmcalc.working.steps import NEW_ROW, Quantity, StepId, Working

_AT_THE_START = "weights"  # Those that a round is given, and not those that it leaves.
_OF_A_STUMP = (VOTE, ERROR, THRESHOLD, NORMALISER, REWEIGHTED)
_IN_ORDER = (
    *(VOTE, ERROR, WEIGHTS, NORMALISER, REWEIGHTED, THRESHOLD, SCORE, CLASSES, TRAINING_ERROR),
    *(PREDICTIONS, PREDICTED_CLASSES, TEST_ERROR),
)


class AdaBoost(Stepwise):
    topic = "adaboost"
    title = "AdaBoost"
    style = OF_COUNTS

    def __init__(self, run: Run):
        self.run, self.plan, self.working = run, run.plan, run.working
        if self.plan.votes:
            self.style = NumberStyle()

    @classmethod
    def read(cls, fields: Fields) -> "AdaBoost":
        if not any(key in fields for key in ("rounds", "trees", "tree")):
            raise InputError("an AdaBoost problem must state its rounds, or give its trees.")
        plan = read_plan(fields)
        return cls(adaboost(plan, keep_steps=len(plan.data) * plan.rounds <= MOST_CELLS_KEPT))

    @cached_property
    def _quantities(self) -> dict[str, Quantity]:
        found = {one.key: one for one in _IN_ORDER if one in self.working.rules}
        if self.plan.votes:
            del found[VOTE.key]
        return found | {_AT_THE_START: WEIGHTS} if WEIGHTS.key in found else found

    @cached_property
    def askables(self) -> dict[str, Askable]:
        """With no round named, each is of the last round."""
        last = len(self.run.rounds)
        return {
            name: self._askable(name, last) for name in self._quantities if self._exists(name, last)
        }

    def askable(self, name: str, where: str) -> Askable:
        key, at, typed = name.partition("@")
        key = known_name(key.strip(), self._quantities, "quantity for this problem", where)
        number = round_named(typed, len(self.run.rounds), where) if at else len(self.run.rounds)
        if not self._exists(key, number):
            why = "AdaBoost stops there" if self.run.rounds[number - 1].stop else "it splits levels"
            raise InputError(f"round {number} has no {key}: {why}.", where)
        askable = self._askable(key, number)
        return replace(askable, name=f"{key}@{number}") if at else askable

    def askable_for(self, step_id: StepId) -> Askable | None:
        quantity = THRESHOLD if step_id.quantity is TREE else step_id.quantity
        if quantity.key not in self._quantities or not step_id.stage:
            return None
        return (
            self._askable(quantity.key, step_id.stage)
            if self._exists(quantity.key, step_id.stage)
            else None
        )

    def _exists(self, name: str, number: int) -> bool:
        quantity, one = self._quantities[name], self.run.rounds[number - 1]
        if quantity is THRESHOLD:
            return bool(one.stump.tree.split and not one.stump.tree.split.levels)
        if quantity is VOTE:
            return one.vote is not None
        return not one.stop or quantity is ERROR or name == _AT_THE_START

    def _askable(self, name: str, number: int) -> Askable:
        quantity = self._quantities[name]
        stage, when = number, f"{'in' if quantity in _OF_A_STUMP else 'after'} round {number}"
        if name == _AT_THE_START:
            stage, when = number - 1, f"at the start of round {number}"
        answer: AnswerType = NUMBERS
        if quantity in (CLASSES, PREDICTED_CLASSES):
            answer = Words(("-1", "+1"), self._read_class)
        if quantity is THRESHOLD and not self.plan.stumps:
            made_at = partial(mistakes.split_at, number)
            answer = Thresholds(StepId(TREE, number), mistakes.wrong_split.id, made_at)
        wording = "the stump's threshold" if quantity is THRESHOLD else quantity.wording
        step, noun = StepId(quantity, stage), noun_for(quantity)
        return Askable(name, step, noun, joined([wording, when]), answer, number, when)

    def _read_class(self, typed: str) -> str:
        if not (label := label_of(typed, self.plan.data)):
            raise InputError("a class is +1 or -1.")
        return f"{label:+}"

    def tied_workings(self) -> Iterable[Working]:
        if not any(one.is_tied for one in self.run.rounds) or not self.working.keeps_every_stage:
            return ()
        return tied_workings(self.working, [StepId(TREE, one.number) for one in self.run.rounds])

    @property
    def is_in_srm_reading(self) -> bool:
        return False

    @property
    def is_clear_cut(self) -> bool:
        if self.run.stop or any(one.is_tied for one in self.run.rounds):
            return False
        scores = (one for one in (SCORE, PREDICTIONS) if one in self.working.rules)
        return all(self.run.step(one, self.run.voters).floats.all() for one in scores)

    def facts(self, asked: Sequence[Asked]) -> Document:
        plan = self.plan
        document: Document = []
        if plan.data.target:
            document += ["AdaBoost is applied to these data.", in_a_question(plan.data)]
            document += [*plan.data.recodings, joined(self._conventions(asked))]
        stumps: list[Text] = list(map(stump_text, plan.stumps))
        for index, vote in enumerate(plan.votes):
            stumps[index] = say(
                "{stump}, with `α = {vote}`", stump=stumps[index], vote=setting(vote)
            )
        if stumps:
            document += [
                "The stumps are given.",
                Options({f"{n}.": one for n, one in enumerate(stumps, 1)}),
            ]
        return [*document, *further_rows(plan.rows.new, plan.rows.test)]

    def _conventions(self, asked: Sequence[Asked]) -> Iterator[Text]:
        plan, quantities = self.plan, {one.quantity for one in asked}
        start = f"in proportion to {plan.data.weight.name}" if plan.data.weight else "equal"
        yield f"The weights start {start}, and add up to 1."
        if not plan.stumps:
            yield from (f"Do {counted(plan.rounds, 'round')}.", FITTING, MIDPOINT.method)
            yield from [TIE_RULE] if any(one.is_tied for one in self.run.rounds) else []
        yield plan.convention.statement
        if quantities & {REWEIGHTED, NORMALISER}:
            yield plan.convention.reweighting
        if quantities & {CLASSES, PREDICTED_CLASSES, TRAINING_ERROR, TEST_ERROR}:
            yield CLASSIFYING

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        if not self.plan.is_short:
            return summary(self.run, style)
        needed = set(self.working.leading_to(one.step for one in asked))
        return list(Rounds(self.run, needed, style).each()) or [self.working[WEIGHTS].method]

    def hints(self, asked: Sequence[Asked]) -> Iterator[Text]:
        if self.plan.is_short:
            return super().hints(asked)
        return (self.working[one.step].method for one in asked)

    def items_of(self, step_id: StepId) -> Items:
        rows = self.plan.rows.new if step_id.quantity.unit == NEW_ROW else self.plan.data
        return Rows(rows) if rows else Items()

    def place(self, step_id: StepId, item: int) -> str:
        return f"{self.name_of(step_id, item)}, in round {step_id.stage}"

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return mistakes.variants_in(self.run)

    def decoys(self, asked: Asked) -> Iterator[Value]:
        if asked.quantity is THRESHOLD:
            return self.run.step(TREE, asked.step.stage).values.other_thresholds()
        return iter(self.working[asked.step].values)

    def as_json(self) -> Json:
        return run_json(self.run, with_steps=self.working.keeps_every_stage)
