"""A run of AdaBoost, and which of its steps can be asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from srmcalc.charts import Chart
from srmcalc.data.wording import further_rows, in_a_question
from srmcalc.document import Document, Options
from srmcalc.errors import InputError, counted
from srmcalc.exact.writing import OF_COUNTS, Json, NumberStyle, setting
from srmcalc.kinds.adaboost import mistakes
from srmcalc.kinds.adaboost.charts import adaboost_charts
from srmcalc.kinds.adaboost.command import in_full, summary
from srmcalc.kinds.adaboost.json import run_json
from srmcalc.kinds.adaboost.plan import AdaBoostPlan, label_of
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
from srmcalc.kinds.adaboost.run import adaboost
from srmcalc.kinds.adaboost.wording import StumpsInTurn, stump_text
from srmcalc.kinds.answers import NUMBERS, AnswerType, Thresholds, Words
from srmcalc.kinds.askables import Askable, Askables, Asked, noun_for
from srmcalc.kinds.items import Items
from srmcalc.kinds.rounds import InRounds, RoundAskables
from srmcalc.kinds.subject import Subject
from srmcalc.kinds.tree_items import rows_of
from srmcalc.losses.quantities import SCORE
from srmcalc.notation.sentences import Text, joined, say
from srmcalc.trees.steps import THRESHOLD, TREE
from srmcalc.trees.thresholds import MIDPOINT
from srmcalc.trees.wording import TIE_RULE
from srmcalc.working.mistakes import Variant
from srmcalc.working.steps import Quantity, StepId

_AT_THE_START = "weights"  # Those that a round is given, and not those that it leaves.
_OF_A_STUMP = (VOTE, ERROR, THRESHOLD, NORMALISER, REWEIGHTED)
_IN_ORDER = (
    *(VOTE, ERROR, WEIGHTS, NORMALISER, REWEIGHTED, THRESHOLD, SCORE, CLASSES, TRAINING_ERROR),
    *(PREDICTIONS, PREDICTED_CLASSES, TEST_ERROR),
)


class AdaBoost(InRounds):
    topic = "adaboost"
    title = "AdaBoost"
    is_in_srm_reading = False

    def __init__(self, plan: AdaBoostPlan):
        self.run = run = adaboost(plan)
        self.plan, self.schedule, self.working = plan, plan, run.working
        self.style = NumberStyle() if plan.votes else OF_COUNTS
        self.notices, self.ties = plan.rows.notices, [one.is_tied for one in run.rounds]

    @cached_property
    def _quantities(self) -> dict[str, Quantity]:
        found = {one.key: one for one in _IN_ORDER if one in self.working.rules}
        if self.plan.votes:
            del found[VOTE.key]
        return found | {_AT_THE_START: WEIGHTS} if WEIGHTS.key in found else found

    @cached_property
    def askables(self) -> Askables:
        last = len(self.run.rounds)
        askables = (self._in_round(name, last) for name in self._quantities)
        return RoundAskables(askables, last, self._in_round)

    def _exists(self, name: str, number: int) -> bool:
        quantity, one = self._quantities[name], self.run.rounds[number - 1]
        if quantity is THRESHOLD:
            return bool(one.stump.tree.split and not one.stump.tree.split.levels)
        if quantity is VOTE:
            return one.vote is not None
        return not one.stop or quantity is ERROR or name == _AT_THE_START

    def _in_round(self, name: str, number: int) -> Askable:
        quantity = self._quantities[name]
        stage, when = number, f"{'in' if quantity in _OF_A_STUMP else 'after'} round {number}"
        if name == _AT_THE_START:
            stage, when = number - 1, f"at the start of round {number}"
        answer: AnswerType = NUMBERS
        if quantity in (CLASSES, PREDICTED_CLASSES):
            answer = Words(("-1", "+1"), self._read_class)
        if quantity is THRESHOLD and not self.plan.stumps:
            answer = Thresholds(StepId(TREE, number), mistakes.IF_WORSE)
        wording = "the stump's threshold" if quantity is THRESHOLD else quantity.wording
        step, noun = StepId(quantity, stage), noun_for(quantity)
        askable = Askable(name, step, noun, joined([wording, when]), answer, number, when)
        if not self._exists(name, number):
            why = "AdaBoost stops there" if self.run.rounds[number - 1].stop else "it splits levels"
            return replace(askable, refusal=f"round {number} has no {name}: {why}.")
        return askable if quantity is THRESHOLD else replace(askable, alike=(step,))

    def _read_class(self, typed: str) -> str:
        if not (label := label_of(typed, self.plan.data)):
            raise InputError("a class is +1 or -1.")
        return f"{label:+}"

    @property
    def is_clear_cut(self) -> bool:
        if self.run.stop or any(self.ties):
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
            yield from [TIE_RULE] if any(self.ties) else []
        yield plan.convention.statement
        if quantities & {REWEIGHTED, NORMALISER}:
            yield plan.convention.reweighting
        if quantities & {CLASSES, PREDICTED_CLASSES, TRAINING_ERROR, TEST_ERROR}:
            yield CLASSIFYING

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        if not self.plan.is_short:
            return summary(self.run, style)
        needed = set(self.working.leading_to(one.step for one in asked))
        return list(StumpsInTurn(self.run, needed, style).each()) or [self.working[WEIGHTS].method]

    def in_full(self, style: NumberStyle) -> Document:
        return in_full(self.run, style)

    def as_json(self) -> Json:
        return run_json(self.run)

    def pictures(self) -> list[Chart]:
        return adaboost_charts(self.run)

    def hints_by_hand(self, asked: Sequence[Asked]) -> Iterator[Text]:
        return Subject.hints(self, asked)

    def items_of(self, step_id: StepId) -> Items:
        return rows_of(self.plan.rows, step_id.quantity.unit, f"in round {step_id.stage}")

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return mistakes.variants_in(self.run)
