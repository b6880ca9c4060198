"""A run of AdaBoost as a problem: what can be asked, what the student is told, and its JSON."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc.data.wording import further_rows, in_a_question
from srmcalc.errors import InputError, counted
from srmcalc.kinds.adaboost import mistakes
from srmcalc.kinds.adaboost.run import (
    ERROR,
    FITTING,
    NORMALISER,
    PREDICTIONS,
    REWEIGHTED,
    SIGNS,
    TEST_ERROR,
    VOTE,
    WEIGHTS,
    AdaBoostPlan,
    AdaBoostRound,
    AdaBoostRun,
    Stop,
    adaboost,
    label_of,
)
from srmcalc.kinds.adaboost.solution import (
    StumpsInTurn,
    adaboost_pictures,
    in_full,
    stump_text,
    summary,
)
from srmcalc.losses.record import SCORE
from srmcalc.maths.sentences import Text, convention, joined, say
from srmcalc.maths.writing import OF_COUNTS, Json, NumberStyle, answer_json, setting
from srmcalc.subjects.askables import (
    NUMBERS,
    AnswerType,
    Askable,
    Askables,
    Asked,
    Thresholds,
    Words,
    noun_for,
)
from srmcalc.subjects.classifying import CLASSES, PREDICTED_CLASSES, TRAINING_ERROR
from srmcalc.subjects.items import Items
from srmcalc.subjects.rounds import InRounds, RoundAskables
from srmcalc.subjects.tree_items import rows_of
from srmcalc.trees.regions import in_ascii
from srmcalc.trees.steps import THRESHOLD, TREE, depends_on_thresholds
from srmcalc.trees.tree import MIDPOINT
from srmcalc.trees.wording import TIED_SPLITS
from srmcalc.working.document import Document, Options, Picture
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
    area = "AdaBoost"
    title = "AdaBoost"
    is_in_srm_reading = False

    def __init__(self, plan: AdaBoostPlan):
        self.run = run = adaboost(plan)
        self.plan, self.schedule, self.working = plan, plan, run.working
        self.style = NumberStyle() if plan.votes else OF_COUNTS
        self.notices, self.ties = plan.rows.notices, [one.is_tied for one in run.rounds]

    @cached_property
    def _quantities(self) -> dict[str, Quantity]:
        found = {one.name: one for one in _IN_ORDER if one in self.working.rules}
        if self.plan.votes:
            del found[VOTE.name]
        return found | {_AT_THE_START: WEIGHTS} if WEIGHTS.name in found else found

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
            answer = Words(SIGNS, self._read_class)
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
            yield from (f"Do {counted(plan.rounds, 'round')}.", FITTING)
            if depends_on_thresholds(self.working, (one.step for one in asked)):
                yield convention("thresholds", MIDPOINT.method)
            yield from [TIED_SPLITS] if any(self.ties) else []
        yield plan.convention.statement
        if quantities & {REWEIGHTED, NORMALISER}:
            yield plan.convention.reweighting
        if quantities & {CLASSES, PREDICTED_CLASSES, TRAINING_ERROR, TEST_ERROR}:
            yield SIGNS.rule

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        if not self.plan.is_short:
            return summary(self.run, style)
        needed = set(self.working.leading_to(one.step for one in asked))
        return list(StumpsInTurn(self.run, needed, style).each()) or [self.working[WEIGHTS].method]

    def in_full(self, style: NumberStyle) -> Document:
        return in_full(self.run, style)

    def as_json(self) -> Json:
        return run_json(self.run)

    def pictures(self) -> list[Picture]:
        return adaboost_pictures(self.run)

    def items_of(self, step_id: StepId) -> Items:
        when = f"in round {step_id.stage}" if step_id.stage else "at the start"
        return rows_of(self.plan.rows, step_id.quantity.unit, when)

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return mistakes.variants_in(self.run)


def run_json(run: AdaBoostRun) -> Json:
    plan = run.plan
    data: Json = {
        "vote": plan.convention.name,
        "rounds": [_round_json(run, one) for one in run.rounds],
        "stopped": run.stop,
        "notices": list(map(str, plan.rows.notices)),
    }
    if plan.data.target:
        data |= {"F": _final(run, SCORE), "classes": list(map(int, run.classes(CLASSES)))}
    if plan.rows.new:
        data |= {
            "predictions": _final(run, PREDICTIONS),
            "predicted_classes": list(map(int, run.classes(PREDICTED_CLASSES))),
        }
    if plan.rows.test:
        data["best_round"] = run.best_round()
    return data


def _round_json(run: AdaBoostRun, one: AdaBoostRound) -> Json:
    values = {"error": one.error, "alpha": one.vote, "training_error": one.training_error}
    values |= {"test_error": one.test_error} if run.plan.rows.test else {}
    data: Json = {"rule": in_ascii(stump_text(one.stump)), "tie": one.is_tied}
    data |= {name: answer_json(value) for name, value in values.items()}
    if not run.plan.keeps_steps or run.plan.steps is False or not run.plan.data.target:
        return data
    data["weights"] = _values(run, WEIGHTS, one.number - 1)
    if one.stop:
        return data | {"normaliser": None, "next_weights": None, "F": _final(run, SCORE)}
    return data | {
        "normaliser": _values(run, NORMALISER, one.number)[0],
        "next_weights": _values(run, WEIGHTS, one.number),
        "F": _values(run, SCORE, one.number),
    }


def _final(run: AdaBoostRun, scores: Quantity) -> list | None:
    """The last scores as JSON, or None after a perfect stump, which makes them infinite."""
    return None if run.stop is Stop.PERFECT else _values(run, scores, run.voters)


def _values(run: AdaBoostRun, quantity: Quantity, stage: int) -> list:
    return list(map(answer_json, run.step(quantity, stage).values))
