"""A run with three or more classes as it is shown: its working, its pictures and its JSON."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import cycle

import numpy as np
from msgspec import Struct

from srmcalc.data.dataset import Dataset
from srmcalc.data.wording import data_table, description
from srmcalc.errors import counted
from srmcalc.kinds.boosting.charts import loss_by_round
from srmcalc.kinds.boosting.json import about_any_run, leaves_json
from srmcalc.kinds.boosting.libraries.comparison import library_section
from srmcalc.kinds.boosting.plan import (
    ANY_LOSS,
    LEAVES,
    PREDICTED_MEAN,
    PREDICTIONS,
    START,
    TEST_LOSS,
    TEST_SCORES,
    TRAINING_LOSS,
)
from srmcalc.kinds.boosting.round import leaves_worked_out
from srmcalc.kinds.boosting.solution import importance, remarks, summary, verdict_of_the_test
from srmcalc.kinds.boosting.wording import (
    hessian_definition,
    leaf_method,
    tree_method,
    update_method,
    weighting,
)
from srmcalc.kinds.multinomial.run import PREDICTING, ClassesPlan, ClassesRun, Start, start_method
from srmcalc.kinds.multinomial.softmax import EXPONENTIAL, TOTAL, softmax
from srmcalc.losses import multinomial
from srmcalc.losses.record import HESSIAN, PROBABILITY, PSEUDO_RESIDUAL, SCORE
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, Tone, joined, say, toned
from srmcalc.maths.tree import equation
from srmcalc.maths.writing import Json, NumberStyle, value_json
from srmcalc.subjects.classifying import (
    CLASSES,
    PREDICTED_CLASSES,
    TRAINING_ERROR,
    class_json,
    errors_in_words,
)
from srmcalc.subjects.rounds import only_the_first_rows, under_headings
from srmcalc.trees.charts import Stretches, importance_chart, points
from srmcalc.trees.steps import TREE
from srmcalc.trees.wording import searches
from srmcalc.working.charts import COLOURS, Chart, Scale
from srmcalc.working.document import Answer, Block, Document, Heading, Picture, Section, Table
from srmcalc.working.showing import Cell, table_of_values, worked_out, written_columns
from srmcalc.working.steps import Quantity, StepId


def title_of(plan: ClassesPlan) -> str:
    return f"{plan.each.method.algorithms[ANY_LOSS]}: {multinomial.TITLE}"


def the_idea(plan: ClassesPlan) -> Text:
    sentence = (
        "There are `K = {count}` classes: {labels}. Each round grows a tree for each class, from "
        "that class's own `r`, and only then moves the scores."
    )
    return say(sentence, count=len(plan.labels), labels=", ".join(plan.labels))


class Solution(Struct, frozen=True):
    run: ClassesRun
    needed: set[StepId] | None  # The steps to show. None is all that a round has.
    style: NumberStyle

    def in_full(self) -> Document:
        plan, trees = self.run.plan.each, self.run.every_tree
        document: Document = [Heading(title_of(self.run.plan))]
        document += [Section("Data", description(plan.data)), *self._conventions()]
        document += self._rounds() if plan.shows_steps else self._summary()
        document += [Answer(list(self._result()), "Result"), *self._remarks()]
        document += [*importance(trees), *verdict_of_the_test(self.run.each[0], self.style)]
        if new := plan.rows.new:
            table = self._classified(new, PREDICTED_MEAN, PREDICTED_CLASSES)
            document.append(Answer([*map(str, new.notices), table], "Predictions"))
        return [*document, *library_section(trees)]

    def leading_to_what_is_needed(self) -> Document:
        rounds = self._rounds() if self.run.plan.each.is_short else self._summary()
        return [*self._conventions(), *rounds, *self._remarks()]

    def _shows(self, quantity: Quantity, stage: int) -> bool:
        return self.needed is None or StepId(quantity, stage) in self.needed

    def _remarks(self) -> Iterator[Text]:
        return remarks(self.run.each[0].first_rise(), self.run.every_tree.rounds)

    def _conventions(self) -> Iterator[Section]:
        plan, each = self.run.plan, self.run.plan.each
        residual = say(
            "The pseudo-residual is {r}.", r=equation(maths("r_k"), multinomial.RESIDUAL)
        )
        yield Section("Loss", [multinomial.THE_LOSS, multinomial.THE_SCORES, residual])
        method = [the_idea(plan), tree_method(each), hessian_definition(each)]
        method += [each.method.thresholds.method, leaf_method(each), update_method(each)]
        yield Section("Method", list(filter(None, [*method, weighting(each), PREDICTING])))
        starts, style = self.run.working[START], self.style.compact
        sums = (
            joined([f"{label}:", worked_out(starts.worked(k), starts.values[k], style, maths("F"))])
            for k, label in enumerate(plan.labels)
        )
        yield Section("Start", [start_method(plan), *(() if plan.start is Start.ZERO else sums)])

    def _rounds(self) -> Document:
        last = self.run.plan.each.rounds
        document = list(under_headings(map(self._round, range(1, last + 1))))
        after = [*self._residuals(last), *self._measures(last)] if self.needed else []
        return [*document, Heading(f"After round {last}"), *after] if after else document

    def _round(self, number: int) -> Iterator[Section]:
        style = self.style.compact
        yield from self._residuals(number - 1)
        if self.needed and number > 1:
            yield from self._measures(number - 1)
        for label, run in zip(self.run.plan.labels, self.run.each, strict=True):
            steps, opening = run.steps_of(number), f"This is the tree for the class {label}."
            if self._shows(TREE, number):
                yield Section("Splits", [opening, *searches(steps.growth, style)])
            if self._shows(LEAVES, number):
                yield Section("Leaves", list(leaves_worked_out(steps, self.style)))
        for label, scores in (("Update", SCORE), ("New rows", PREDICTIONS), ("Test", TEST_SCORES)):
            if self._shows(scores, number) and (self.needed or scores is SCORE):
                yield Section(label, list(self._update(scores, number)))

    def _by_class(self, quantity: Quantity, stage: int, name: str = "") -> dict[Text, list[Cell]]:
        """A column for each class, under a heading such as p(plus)."""
        columns = zip(*self.run.table(quantity, stage), strict=True)
        headings = (joined([name or quantity.symbol, f"({x})"], "") for x in self.run.plan.labels)
        return dict(zip(headings, map(list, columns), strict=True))

    def _residuals(self, stage: int) -> Iterator[Section]:
        data, style = self.run.plan.each.data, self.style
        if self._shows(PROBABILITY, stage):
            yield Section("Softmax", list(self._softmax(stage)))
        for label, quantity in (("Residuals", PSEUDO_RESIDUAL), ("Hessians", HESSIAN)):
            is_used = self.needed or quantity is PSEUDO_RESIDUAL or self.run.plan.each.hessian
            if is_used and self._shows(quantity, stage):
                columns: dict[Text, Sequence[Cell]] = {"class": _classes_of(data)}
                columns |= self._by_class(quantity, stage)
                method = self.run.working[StepId(quantity, stage)].method
                yield Section(label, [method, table_of_values(columns, style)])

    def _softmax(self, stage: int) -> Iterator[Block]:
        """A row for each observation; or at the start, when they are all alike, for each class."""
        yield say("`p = e^F/S`, where `S` is a row's sum of `e^F` over the classes.")
        if stage:
            totals = [row[0] for row in self.run.table(TOTAL, stage)]
            columns = self._by_class(EXPONENTIAL, stage) | {TOTAL.symbol: totals}
            yield table_of_values(columns, self.style)
            yield say("Divide each by its row's `S`.")
            yield table_of_values(self._by_class(PROBABILITY, stage), self.style)
            return
        quantities = (SCORE, EXPONENTIAL, TOTAL, PROBABILITY)
        first_row = {one.symbol: self.run.table(one, 0)[0] for one in quantities}
        written = written_columns(first_row, self.style)
        yield "So far every row has the same scores."
        yield Table.of_columns([("class", self.run.plan.labels), *written.items()])

    def _update(self, scores: Quantity, number: int) -> Iterator[Block]:
        step = self.run.working[StepId(scores, number)]
        starts_from_0 = self.run.plan.start is Start.ZERO
        # A log is shown as a decimal, since its size is not plain.
        style = self.style if starts_from_0 else self.style.in_decimals
        first = worked_out(step.worked(0), step.values[0], style.compact)
        sentence = "Each new score is `F + rate × leaf`. In row 1, that for {label} is {first}."
        yield say(sentence, label=self.run.plan.labels[0], first=first)
        columns: dict[Text, Sequence[Cell]] = {**self._by_class(scores, number)}
        classes = {SCORE: (CLASSES, TRAINING_ERROR), PREDICTIONS: (PREDICTED_CLASSES,)}
        if any(self._shows(one, number) for one in classes.get(scores, ())):
            columns["predicted"] = self.run.working[StepId(classes[scores][0], number)].values
        yield table_of_values(columns, style)
        if scores is SCORE and not self.needed:
            before, after = (fit.training.loss for fit in self.run.each[0].fits[number - 1 :][:2])
            losses = {"before": self.style.rounded(before), "after": self.style.rounded(after)}
            yield say("The mean training loss goes from {before} to {after}.", **losses)
        if scores is SCORE and self._shows(TRAINING_ERROR, number):
            yield self._errors(number)

    def _measures(self, stage: int) -> Iterator[Section]:
        for quantity in (one for one in (TRAINING_LOSS, TEST_LOSS) if self._shows(one, stage)):
            step = self.run.working[StepId(quantity, stage)]
            sentence = "After round {stage}, {name} is {value}."
            value = self.style.rounded(step.values[0])
            result = say(sentence, stage=stage, name=quantity.wording, value=value)
            yield Section("Error", [step.method, result])

    def _errors(self, stage: int) -> Text:
        predicted, (error,) = (
            self.run.working[StepId(one, stage)].values for one in (CLASSES, TRAINING_ERROR)
        )
        missed = np.flatnonzero(np.array(predicted) != _classes_of(self.run.plan.each.data))
        return errors_in_words(missed.tolist(), error, self.style)

    def _summary(self) -> Document:
        return [Heading("Rounds"), *summary(self.run.each[0], self.style, shows_trees=False)]

    def _result(self) -> Iterator[Block]:
        plan = self.run.plan.each
        yield self._classified(plan.data, PROBABILITY, CLASSES, plan.most_rows_shown)
        if plan.most_rows_shown:
            yield only_the_first_rows(plan.most_rows_shown)
        yield self._errors(plan.rounds)

    def _classified(
        self, data: Dataset, probabilities: Quantity, classes: Quantity, most: int | None = None
    ) -> Table:
        """The first rows with their probabilities and classes, and a mark on each that is wrong."""
        last = self.run.plan.each.rounds
        numbers = {x: own[:most] for x, own in self._by_class(probabilities, last, "p").items()}
        predicted = self.run.working[StepId(classes, last)].values[:most]
        columns = written_columns(numbers, self.style) | {"predicted": list(predicted)}
        pairs = zip(predicted, _classes_of(data) if data.target else predicted, strict=False)
        marks = [toned("wrong", Tone.BAD) if ours != theirs else "" for ours, theirs in pairs]
        return data_table(data, columns | ({"": marks} if any(marks) else {}), most)


def _classes_of(data: Dataset) -> list[str]:
    return [data.responses.levels[place] for place in data.responses.values.tolist()]


def pictures_of(run: ClassesRun) -> list[Picture]:
    data = run.plan.each.data
    feature, *others = data.features.values()
    fit = [] if others or feature.levels else [_fit(run)]
    return [*fit, loss_by_round(run.each[0]), *importance_chart(data, run.every_tree.importance())]


def _fit(run: ClassesRun) -> Picture:
    """Each class's probability along the one feature, with that class's rows above it, at 1."""
    plan, labels = run.plan.each, run.plan.labels
    (feature,) = plan.data.features.values()
    stretches = Stretches.of([one.tree for one in run.every_tree.rounds], feature)
    last = (deque(one.staged_scores(stretches.middles), maxlen=1)[0] for one in run.each)
    probabilities = softmax(np.column_stack(list(last))).T
    lines = [
        stretches.line(label, own)._replace(colour=colour)
        for label, own, colour in zip(labels, probabilities, cycle(COLOURS), strict=False)
    ]
    members = {label: plan.data.responses.values == place for place, label in enumerate(labels)}
    rows = points(feature.values, np.ones(len(plan.data)), members)
    description = f"Each class's probability against {feature.name}, below the rows' own classes."
    up = Scale("probability", covers=(0, 1))
    chart = Chart(Scale(feature.name), up, [*lines, *rows], description)
    return Picture("fit", f"After {counted(plan.rounds, 'round')}: the fit so far", chart)


def run_json(run: ClassesRun) -> Json:
    plan, last = run.plan.each, run.plan.each.rounds

    def classes(quantity: Quantity) -> list[int | str]:
        return list(map(class_json, run.working[StepId(quantity, last)].values))

    data: Json = {
        "loss": multinomial.NAME,
        "labels": list(map(class_json, run.plan.labels)),
        "init": _lists(run, START, 0)[0],
        "rounds": [_round_json(run, number) for number in range(1, last + 1)],
        "F": _lists(run, SCORE, last),
        "probabilities": _lists(run, PROBABILITY, last),
        "classes": classes(CLASSES),
        **about_any_run(run.each[0], run.every_tree),
    }
    if plan.rows.new:
        data["predictions"] = _lists(run, PREDICTIONS, last)
        data["predicted_probabilities"] = _lists(run, PREDICTED_MEAN, last)
        data["predicted_classes"] = classes(PREDICTED_CLASSES)
    return data


def _round_json(run: ClassesRun, number: int) -> Json:
    plan, rounds = run.plan.each, [one.rounds[number - 1] for one in run.each]
    trees = [
        {"class": class_json(label), "leaves": leaves_json(own, one), "tie": one.is_tied}
        for label, own, one in zip(run.plan.labels, run.each, rounds, strict=True)
    ]
    data: Json = {"trees": trees, "training_loss": rounds[0].fit.training.loss}
    data["training_error"] = value_json(rounds[0].training_error)
    if plan.rows.test:
        data["test_loss"] = rounds[0].fit.test.loss
    if plan.shows_steps:
        used = (PSEUDO_RESIDUAL, HESSIAN) if plan.hessian else (PSEUDO_RESIDUAL,)
        data |= {one.name: _lists(run, one, number - 1) for one in used}
        data["F"] = _lists(run, SCORE, number)
    return data


def _lists(run: ClassesRun, quantity: Quantity, stage: int) -> list[list[Json]]:
    return [list(map(value_json, row)) for row in run.table(quantity, stage)]
