"""The working of each boosting round."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from srmcalc.kinds.boosting.plan import (
    DEVIANCE,
    EXPECTED,
    EXPECTED_PREDICTIONS,
    LEAVES,
    MSE,
    PREDICTIONS,
    RSS,
    TEST_LOSS,
    TEST_SCORES,
    TRAINING_LOSS,
)
from srmcalc.kinds.boosting.run import RoundSteps, Run
from srmcalc.kinds.rounds import under_headings
from srmcalc.losses.record import HESSIAN, LOSS, PSEUDO_RESIDUAL, RAW_RESIDUAL, RESPONSE, SCORE
from srmcalc.losses.rules import without_repeats
from srmcalc.maths.measure import Value
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.tree import Maths
from srmcalc.maths.writing import NumberStyle
from srmcalc.trees.steps import TREE, WEIGHT
from srmcalc.trees.tree import rule_text
from srmcalc.trees.wording import diagram, rows_in_words, searches
from srmcalc.working.document import Block, Heading, Section, Table
from srmcalc.working.showing import result_of, the_sum, worked_out
from srmcalc.working.steps import Quantity, Step, StepId

_FIGURES = {
    TRAINING_LOSS: "mean {} loss",
    MSE: "{} MSE, which is twice the mean loss,",
    DEVIANCE: "{} deviance",
}


@dataclass(frozen=True)
class TreesInTurn:
    run: Run
    needed: set[StepId] | None  # The steps to show. None is all that a round has.
    style: NumberStyle

    def each(self) -> Iterator[Block]:
        yield from under_headings(
            self._round(self.run.steps_of(one.number)) for one in self.run.rounds
        )
        if sections := self._after_the_last:
            yield Heading("After the last tree")
            yield from sections
            if losses := list(self._losses_asked_for(self.run.steps_of(self.run.plan.rounds))):
                yield Section("Error", losses)

    @property
    def _after_the_last(self) -> list[Section]:
        """Any residuals that are needed after the last tree. Its errors then come after them."""
        steps = self.run.steps_of(self.run.plan.rounds + 1)
        return list(self.residuals(steps)) if self.needed else []

    def _shows(self, quantity: Quantity, stage: int) -> bool:
        return self.needed is None or StepId(quantity, stage) in self.needed

    def _round(self, steps: RoundSteps) -> Iterator[Section]:
        number, style = steps.number, self.style.compact
        yield from self.residuals(steps)
        if self._shows(TREE, number) and steps.growth.searched:
            yield Section("Splits", list(searches(steps.growth, style)))
        if self._shows(LEAVES, number):
            if not steps.plan.trees:
                yield Section("Leaves", list(self._leaves(steps)))
            values = list(map(style.short, steps[LEAVES].values))
            yield Section("Tree", [diagram(steps.growth.tree, values)])
        if self._shows(SCORE, number) and len(steps.plan.data):
            yield Section("Update", [self._update(steps, SCORE), *self._losses(steps)])
        if self.needed and self._shows(PREDICTIONS, number):
            yield Section("New rows", [self._update(steps, PREDICTIONS)])
        if self.needed and self._shows(TEST_SCORES, number):
            losses = [] if self._shows(SCORE, number) else self._losses_asked_for(steps)
            yield Section("Test rows", [self._update(steps, TEST_SCORES), *losses])

    def residuals(self, steps: RoundSteps) -> Iterator[Section]:
        plan = steps.plan
        available = [RAW_RESIDUAL, PSEUDO_RESIDUAL, *([HESSIAN] if plan.hessian else [])]
        shown = [one for one in available if self._shows(one, steps.number - 1)]
        if not plan.data.target or not shown:
            return
        shown = without_repeats(plan.loss, shown)
        link = [plan.loss.link.quantity] if plan.loss.link else []
        style = self.style.compact
        columns = {
            one.symbol: _written(
                steps.before(one), style.full if one is PSEUDO_RESIDUAL else style.short
            )
            for one in (RESPONSE, SCORE, *link, *shown)
        }
        if plan.data.weights:
            columns |= self._weighted(steps, [one for one in shown if one is not RAW_RESIDUAL])
        yield Section("Residuals", [Table.by_row(columns)])

    def _weighted(self, steps: RoundSteps, quantities: list[Quantity]) -> dict[Text, list[Maths]]:
        """The weights, and the terms of the weighted sums."""
        write = self.style.compact.short
        columns = {WEIGHT.symbol: _written(steps.working[WEIGHT], write)}
        for one in quantities:
            columns[say("`w × {x}`", x=one.symbol)] = _written(steps.weighted(one), write)
        return columns

    def _leaves(self, steps: RoundSteps) -> Iterator[Text]:
        leaves = steps[LEAVES]
        places = zip(steps.growth.tree.paths(), steps.rows_of_each_leaf, strict=True)
        for leaf, (path, rows) in enumerate(places):
            value = worked_out(leaves.worked(leaf), leaves.values[leaf], self.style.compact)
            yield joined([f"{rule_text(path)} ({rows_in_words(rows)}):", value])

    def _update(self, steps: RoundSteps, score: Quantity) -> Table:
        step, style = steps[score], self.style.compact
        worked = filter(None, map(step.worked, range(len(step.values))))
        columns: dict[Text, Sequence[Text]] = {
            say("`F + rate × leaf`"): [the_sum(one, style) for one in worked],
            say("new `F`"): _written(step, style.full),
        }
        if score is SCORE and (link := steps.plan.loss.link):
            columns[link.quantity.symbol] = _written(steps[link.quantity], style.rounded)
        return Table.by_row(columns)

    def _losses(self, steps: RoundSteps) -> Iterator[Text]:
        if not steps.plan.data.target:
            return
        if self.needed:
            is_put_off = steps.number == steps.plan.rounds and self._after_the_last
            yield from [] if is_put_off else self._losses_asked_for(steps)
            return
        name, fits = _FIGURES[steps.plan.figure], self.run.fits[steps.number - 1 : steps.number + 1]
        for rows, (_, before), (_, after) in zip(("training", "test"), *fits, strict=True):
            if before is not None:
                values = {"before": self.style.rounded(before), "after": self.style.rounded(after)}
                yield say(f"The {name.format(rows)} goes from {{before}} to {{after}}.", **values)

    def _losses_asked_for(self, steps: RoundSteps) -> Iterator[Text]:
        style = self.style.compact
        if self._shows(TRAINING_LOSS, steps.number):
            losses = joined(_written(steps[LOSS], style.short), ", ")
            mean = worked_out(None, steps[TRAINING_LOSS].values[0], style)
            yield say(
                "The rows' losses are {losses}. Their mean is {mean}.", losses=losses, mean=mean
            )
        for quantity in (MSE, RSS, EXPECTED, EXPECTED_PREDICTIONS, DEVIANCE, TEST_LOSS):
            if self._shows(quantity, steps.number):
                step = steps[quantity]
                results = (result_of(step, item, style) for item in range(len(step.values)))
                yield from (step.method, joined(results, "; "))


def _written(step: Step, write: Callable[[Value], Maths]) -> list[Maths]:
    return list(map(write, step.values))
