"""The working of each boosting round."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from propcache.api import cached_property

from srmcalc.data.wording import record
from srmcalc.kinds.boosting.least_loss import LEAST_LOSS, solved_for_c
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
    RoundSteps,
)
from srmcalc.kinds.boosting.run import Run
from srmcalc.losses.record import HESSIAN, LOSS, PSEUDO_RESIDUAL, RAW_RESIDUAL, RESPONSE, SCORE
from srmcalc.losses.substitution import columns_of, steps_towards
from srmcalc.maths.measure import Value
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.writing import NumberStyle
from srmcalc.subjects.classifying import CLASSES, PREDICTED_CLASSES, TRAINING_ERROR, errors_in_words
from srmcalc.subjects.rounds import under_headings
from srmcalc.trees.steps import CANDIDATES, LEAF_OF_NEW_ROW, TREE, WEIGHT, table_of_candidates
from srmcalc.trees.tree import rule_text
from srmcalc.trees.wording import diagram, rows_in_words, searches
from srmcalc.working.document import Block, Heading, Section, Table
from srmcalc.working.showing import Cell, result_of, table_of_values, worked_out, written_alike
from srmcalc.working.steps import Quantity, StepId

_MEASURES = {
    TRAINING_LOSS: "mean {} loss",
    MSE: "{} MSE, which is twice the mean loss,",
    DEVIANCE: "{} deviance",
}


class TreesInTurn(Struct, frozen=True, dict=True):
    run: Run
    needed: set[StepId] | None  # The steps to show. None is all that a round has.
    style: NumberStyle

    def each(self) -> Iterator[Block]:
        yield from under_headings(
            self._round(self.run.steps_of(one.number)) for one in self.run.rounds
        )
        if sections := self._after_the_last:
            yield Heading(f"After round {self.run.plan.rounds}")
            yield from sections
            if losses := list(self._losses_asked_for(self.run.steps_of(self.run.plan.rounds))):
                yield Section("Error", losses)

    @property
    def _after_the_last(self) -> list[Section]:
        """The residuals after the last tree, if they are needed, followed by the run's errors."""
        steps = self.run.steps_of(self.run.plan.rounds + 1)
        return list(self.residuals(steps)) if self.needed else []

    def _shows(self, quantity: Quantity, stage: int) -> bool:
        return self.needed is None or StepId(quantity, stage) in self.needed

    def _round(self, steps: RoundSteps) -> Iterator[Section]:
        number, style = steps.number, self.style.compact
        yield from self.residuals(steps)
        if self._shows(TREE, number) and steps.growth.searched:
            yield Section("Splits", list(searches(steps.growth, style)))
        if self.needed and self._shows(CANDIDATES, number):
            table = table_of_candidates(steps.growth, steps[CANDIDATES], style)
            yield Section("Candidates", [steps[CANDIDATES].method, table])
        if self._shows(LEAVES, number):
            if not steps.plan.trees:
                yield Section("Leaves", list(leaves_worked_out(steps, style)))
            values = written_alike(steps[LEAVES].values, style)
            yield Section("Tree", [diagram(steps.growth.tree, values)])
        if self._shows(SCORE, number) and len(steps.plan.data):
            update = self._update(steps, SCORE, CLASSES, TRAINING_ERROR)
            yield Section("Update", [update, *self._losses(steps), *self._errors(steps)])
        if self.needed and self._shows(PREDICTIONS, number):
            yield Section("Prediction", list(self._new_rows(steps)))
        if self.needed and self._shows(TEST_SCORES, number):
            losses = [] if self._shows(SCORE, number) else self._losses_asked_for(steps)
            yield Section("Test rows", [self._update(steps, TEST_SCORES), *losses])

    def residuals(self, steps: RoundSteps) -> Iterator[Section]:
        """A table of each row's steps from y and F to the value that the tree is fitted to."""
        plan, stage = steps.plan, steps.number - 1
        wanted = [one for one in self._fitted_to if self._shows(one, stage)]
        if not plan.data.target or not wanted:
            return
        *on_the_way, last = steps_towards(plan.loss, steps.working, wanted)
        results = [one for one in (PSEUDO_RESIDUAL, HESSIAN) if one in wanted] or [last]
        firsts = [RESPONSE, SCORE, *(one for one in on_the_way if one not in results)]
        columns = columns_of(steps.before, firsts, results, range(len(plan.data)))
        last_heading = list(columns)[-1:]
        if plan.data.weights:
            columns[WEIGHT.symbol] = list(steps.working[WEIGHT].values)
            for one in (one for one in results if one is not RAW_RESIDUAL):
                columns[say("`w × {x}`", x=one.symbol)] = list(steps.weighted(one).values)
        yield Section("Residuals", [table_of_values(columns, self.style, last_heading)])

    @cached_property
    def _fitted_to(self) -> list[Quantity]:
        """The steps that a tree's splits and leaves may be worked out from."""
        plan = self.run.plan
        has_a_use_for_the_miss = self.needed is not None or plan.loss.predicts_y_directly
        raw = [RAW_RESIDUAL] if has_a_use_for_the_miss else []
        return [*raw, PSEUDO_RESIDUAL, *([HESSIAN] if plan.hessian or self.needed else [])]

    def _update(self, steps: RoundSteps, score: Quantity, *classes: Quantity) -> Table:
        """Each row's new score, and its class if any of `classes` is shown."""
        step, number, new_score = steps[score], steps.number, say("new `F`")
        worked = filter(None, map(step.worked, range(len(step.values))))
        columns: dict[Text, Sequence[Cell]] = {
            say("`F + rate × leaf`"): list(worked),
            new_score: step.values,
        }
        if score is SCORE and self.needed and (link := steps.plan.loss.link):
            is_shown_next = self._shows(PSEUDO_RESIDUAL, number)
            if self._shows(link.quantity, number) and not is_shown_next:
                columns[steps[link.quantity].method] = steps[link.quantity].values
        if steps.plan.classes and any(self._shows(one, number) for one in classes):
            columns["class"] = steps[classes[0]].values
        return table_of_values(columns, self.style, results=[new_score])

    def _new_rows(self, steps: RoundSteps) -> Iterator[Text]:
        """Each new observation's leaf, its new score, and its class if that is wanted."""
        new, scores, paths = steps.plan.rows.new, steps[PREDICTIONS], steps.growth.tree.paths()
        assert new
        for row, leaf in enumerate(steps[LEAF_OF_NEW_ROW].values):
            yield say(
                "The observation with {values} is in {leaf}, so {score}.",
                values=record(new, row),
                leaf=f"the leaf where {rule_text(paths[leaf])}" if paths[leaf] else "the only leaf",
                score=worked_out(scores.worked(row), scores.values[row], self.style, maths("F")),
            )
            if steps.plan.classes and self._shows(PREDICTED_CLASSES, steps.number):
                yield f"That predicts the class {steps[PREDICTED_CLASSES].values[row]}."

    def _errors(self, steps: RoundSteps) -> Iterator[Text]:
        data, classes = steps.plan.data, steps.plan.classes
        if classes and data.target and self._shows(TRAINING_ERROR, steps.number):
            missed = classes.missed(data, steps[CLASSES].values)
            yield errors_in_words(missed, steps[TRAINING_ERROR].values[0], self.style)

    def _losses(self, steps: RoundSteps) -> Iterator[Text]:
        if not steps.plan.data.target:
            return
        if self.needed:
            is_put_off = steps.number == steps.plan.rounds and self._after_the_last
            yield from [] if is_put_off else self._losses_asked_for(steps)
            return
        name, fits = (
            _MEASURES[steps.plan.measure],
            self.run.fits[steps.number - 1 : steps.number + 1],
        )
        for rows, (_, before), (_, after) in zip(("training", "test"), *fits, strict=True):
            if before is not None:
                values = {"before": self.style.rounded(before), "after": self.style.rounded(after)}
                yield say(f"The {name.format(rows)} goes from {{before}} to {{after}}.", **values)

    def _losses_asked_for(self, steps: RoundSteps) -> Iterator[Text]:
        style = self.style.compact
        if self._shows(TRAINING_LOSS, steps.number):
            losses = joined(written_alike(steps[LOSS].values, style), ", ")
            mean = worked_out(None, steps[TRAINING_LOSS].values[0], style)
            yield say(
                "The rows' losses are {losses}. Their mean is {mean}.", losses=losses, mean=mean
            )
        for quantity in (MSE, RSS, EXPECTED, EXPECTED_PREDICTIONS, DEVIANCE, TEST_LOSS):
            if self._shows(quantity, steps.number):
                step = steps[quantity]
                results = (result_of(step, item, style) for item in range(len(step.values)))
                yield from (step.method, joined(results, "; "))


def leaves_worked_out(steps: RoundSteps, style: NumberStyle) -> Iterator[Text]:
    leaves, style = steps[LEAVES], style.compact
    places = zip(steps.growth.tree.paths(), steps.rows_of_each_leaf, strict=True)
    for leaf, (path, rows) in enumerate(places):
        value: Text = worked_out(leaves.worked(leaf), leaves.values[leaf], style)
        place = f"{rule_text(path)} ({rows_in_words(rows)})" if path else "One leaf"
        if steps.plan.rules.leaf is LEAST_LOSS:
            balanced = rows_to_balance(steps, rows)
            value = solved_for_c(steps.plan.loss, balanced, leaves.values[leaf], style)
        yield joined([f"{place}:", value])


def rows_to_balance(
    steps: RoundSteps, rows: Iterable[int], at_the_start: bool = False
) -> list[tuple[Value, Value, Value]]:
    """Each of these rows' y, score and weight, for the equation that gives their best constant."""
    y, scores = steps.working[RESPONSE].values, steps.before(SCORE).values
    weights = steps.plan.data.row_weights
    return [(y[n], 0 * y[n] if at_the_start else scores[n], weights[n]) for n in rows if weights[n]]
