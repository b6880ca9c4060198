"""A run of AdaBoost as it is shown: round by round or in a summary, its result, and its charts."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from srmcalc.data.dataset import Dataset
from srmcalc.data.wording import description
from srmcalc.errors import InputError, counted
from srmcalc.kinds.adaboost.run import (
    ERROR,
    FITTING,
    HALF,
    NORMALISER,
    OUTPUT,
    PREDICTIONS,
    RESIDUALS,
    REWEIGHTED,
    SIGNS,
    TEST_ERROR,
    VOTE,
    WEIGHTS,
    AdaBoostRound,
    AdaBoostRun,
    Stop,
    Stump,
    class_of_left,
    working_of,
)
from srmcalc.losses.record import RESPONSE, SCORE
from srmcalc.maths.measure import Value
from srmcalc.maths.sentences import Text, Tone, joined, say, toned
from srmcalc.maths.writing import NumberStyle
from srmcalc.subjects.classifying import (
    CLASSES,
    PREDICTED_CLASSES,
    TRAINING_ERROR,
    errors_in_words,
    fading,
    stages_to_compare,
)
from srmcalc.subjects.rounds import (
    how_many_are_listed,
    only_the_first_rows,
    rounds_to_list,
    table_of_rounds,
    under_headings,
)
from srmcalc.trees.charts import Plane, Stretches, error_by_round, points
from srmcalc.trees.partitions import splits_of
from srmcalc.trees.steps import TREE
from srmcalc.trees.tree import MIDPOINT
from srmcalc.trees.wording import TIE_RULE, rows_in_words
from srmcalc.working.charts import Chart, Scale
from srmcalc.working.document import Answer, Block, Document, Heading, Picture, Section, Table
from srmcalc.working.showing import Cell, line, rows_named, table_of_values, written_columns
from srmcalc.working.steps import Quantity, StepId

WHY_IT_STOPS = {
    Stop.PERFECT: say(
        "AdaBoost stops: with `ε = 0` this stump's vote is infinite, so it alone decides."
    ),
    Stop.NO_BETTER_THAN_CHANCE: say(
        "AdaBoost stops: with `ε ≥ 1/2` this stump is no better than chance, so it is not added."
    ),
}

_MOST_CANDIDATES = 12


def stump_text(stump: Stump) -> str:
    *others, last = (f"{side:+}" for side in stump.sides)
    paths = (
        " and ".join(split.text(passed) for split, passed in path) for path in stump.tree.paths()
    )
    cases = [f"{side} if {path}" for side, path in zip(others, paths, strict=False)]
    return ", ".join([*cases, f"else {last}"]) if cases else f"always {last}"


class StumpsInTurn(Struct, frozen=True):
    run: AdaBoostRun
    needed: Collection[StepId] | None  # The steps to show. None is all.
    style: NumberStyle

    def each(self) -> Iterator[Block]:
        return under_headings(map(self._round, self.run.rounds))

    def _shows(self, quantity: Quantity, one: AdaBoostRound) -> bool:
        if quantity not in self.run.working.rules:
            return False
        if self.needed is None:
            return not one.stop or quantity in (TREE, ERROR)
        return StepId(quantity, one.number) in self.needed

    def _round(self, one: AdaBoostRound) -> Iterator[Section]:
        number, step, style = one.number, self.run.step, self.style.compact
        if self._shows(TREE, one):
            chosen = f"The stump predicts {stump_text(one.stump)}."
            yield Section("Stump", [*self._candidates(one), chosen])
        if self._shows(ERROR, one):
            lines = [self._missed(one), line(ERROR, step(ERROR, number), 0, style)]
            if self._shows(VOTE, one):
                lines.append(line(VOTE, step(VOTE, number), 0, style, with_formula=True))
            yield Section("Vote", [*lines, *([WHY_IT_STOPS[one.stop]] if one.stop else [])])
        if self._shows(REWEIGHTED, one):
            yield Section("Weights", list(self._weights(one)))
        if self._shows(SCORE, one):
            yield Section("Scores", list(self._scores(one, SCORE, CLASSES, TRAINING_ERROR)))
        if self.needed and self._shows(PREDICTIONS, one):
            yield Section("New rows", list(self._scores(one, PREDICTIONS, PREDICTED_CLASSES)))
        if self._shows(TEST_ERROR, one):
            yield Section("Test rows", [line(TEST_ERROR, step(TEST_ERROR, number), 0, style)])

    def _missed(self, one: AdaBoostRound) -> str:
        rows = np.flatnonzero(one.outputs(self.run.plan.data) != self.run.working[RESPONSE].floats)
        return f"It misclassifies {rows_named(rows.tolist()) if len(rows) else 'no row'}."

    def _candidates(self, one: AdaBoostRound) -> Iterator[Block]:
        growth = self.run.step(TREE, one.number).values
        if not growth.searched:
            return
        root, y = growth.searched[0], self.run.working[RESPONSE].floats
        rows: list[Sequence[Text]] = []
        leading = root.search.leading(_MOST_CANDIDATES)
        errors = [root.split_statistics(*root.search.parts(x))[0].value for x in leading]
        (written,) = written_columns({"": errors}, self.style, results=[""]).values()
        for candidate, error in zip(leading, written, strict=True):
            split, parts = root.search.split(candidate), root.search.parts(candidate)
            side = class_of_left(*map(root.criterion.on, parts))
            missed = np.concatenate([parts[0][y[parts[0]] != side], parts[1][y[parts[1]] == side]])
            cells: list[Text] = [
                f"{side:+} if {split.text()}",
                rows_in_words(missed) if len(missed) else "none",
                error,
            ]
            if split == growth.tree.split:
                rows.append([toned(cell, Tone.GOOD) for cell in (*cells, "chosen")])
            else:
                rows.append(
                    [*cells, "tie" if root.search.equals_best(root.search.gain_of(*parts)) else ""]
                )
        yield Table(["stump", "misclassifies", ERROR.symbol, ""], rows)
        if root.search.count > len(leading):
            yield f"These are the best {len(leading)} of {root.search.count:,} candidates."
        if one.is_tied:
            yield f"There was a tie. {TIE_RULE}"

    def _weights(self, one: AdaBoostRound) -> Iterator[Block]:
        number, step, style = one.number, self.run.step, self.style.compact
        raised = step(REWEIGHTED, number)
        columns: dict[Text, Sequence[Cell]] = {
            RESPONSE.symbol: _signed(self.run.working[RESPONSE].floats),
            "stump says": _signed(step(OUTPUT, number).values),
            WEIGHTS.symbol: step(WEIGHTS, number - 1).values,
            "reweighted": raised.values,
            say("new `w`"): step(WEIGHTS, number).values,
        }
        yield raised.method
        yield table_of_values(columns, style, results=["reweighted"])
        normaliser = line(NORMALISER, step(NORMALISER, number), 0, style)
        yield say("The sum is {sum}, and dividing by it gives the new weights.", sum=normaliser)

    def _scores(
        self, one: AdaBoostRound, score: Quantity, classes: Quantity, *errors: Quantity
    ) -> Iterator[Block]:
        scores, predicted = (self.run.step(x, one.number).values for x in (score, classes))
        worked = map(self.run.step(score, one.number).worked, range(len(scores)))
        columns: dict[Text, Sequence[Cell]] = {
            say("`F` ± `α`"): list(filter(None, worked)),
            say("new `F`"): scores,
            "class": predicted,
        }
        yield table_of_values(columns, self.style, results=[say("new `F`")])
        for error in (self.run.step(x, one.number) for x in errors if self._shows(x, one)):
            missed = SIGNS.missed(self.run.plan.data, predicted)
            yield errors_in_words(missed, error.values[0], self.style)


def _signed(labels: np.ndarray) -> list[Text]:
    return [f"{label:+.0f}" for label in labels]


def in_full(run: AdaBoostRun, style: NumberStyle) -> Document:
    plan = run.plan
    document: Document = [Heading(plan.convention.algorithm)]
    if not plan.data.target:
        return [*document, *summary(run, style), *_predictions(run, style)]
    document += [Section("Data", description(plan.data)), Section("Method", list(_method(run)))]
    if plan.shows_steps:
        document += [*StumpsInTurn(run, None, style).each(), *_tie_to_the_loss(run, style)]
    else:
        document += [Heading("Rounds"), *summary(run, style)]
    return [
        *document,
        *_fading(run, style),
        Answer(list(_result(run, style)), "Result"),
        *_predictions(run, style),
    ]


def _method(run: AdaBoostRun) -> Iterator[Text]:
    plan, convention = run.plan, run.plan.convention
    start = f"in proportion to {plan.data.weight.name}" if plan.data.weight else "equal"
    yield f"The weights start {start}, and always add up to 1."
    if not plan.stumps:
        yield joined([FITTING, MIDPOINT.method])
    yield convention.statement
    score = say("The score `F` is the sum of the votes, each signed by the class its stump says.")
    yield joined([score, SIGNS.rule])


def summary(run: AdaBoostRun, style: NumberStyle) -> list[Block]:
    numbers = rounds_to_list(len(run.rounds), run.best_round())
    rounds = [run.rounds[number - 1] for number in numbers]
    columns: dict[Text, Sequence[Text | Value | None]] = {
        "stump": [stump_text(one.stump) for one in rounds],
        ERROR.symbol: [one.error for one in rounds],
        VOTE.symbol: [None if one.stop else one.vote for one in rounds],
        "training error": [one.training_error for one in rounds],
        "test error": [one.test_error for one in rounds],
    }
    document: list[Block] = [table_of_rounds(numbers, columns, style)]
    if run.plan.data.target:
        document.append(how_many_are_listed(len(rounds), len(run.rounds)))
    return [*document, WHY_IT_STOPS[run.stop]] if run.stop else document


def _fading(run: AdaBoostRun, style: NumberStyle) -> Iterator[Block]:
    if run.voters:
        stages = stages_to_compare(run.voters, run.plan.shows_steps)
        weights = {stage: run.step(WEIGHTS, stage).floats for stage in stages}
        yield from fading("weight", weights, style, run.plan.most_rows_shown)


def _tie_to_the_loss(run: AdaBoostRun, style: NumberStyle) -> Iterator[Block]:
    if not run.voters:
        return
    half = "" if run.plan.convention is HALF else "/2"
    size = "|r|" if not run.plan.data.weight else "|r| × w_0"
    residuals = run.step(RESIDUALS, run.voters).floats
    columns = {
        SCORE.symbol: run.step(SCORE, run.voters).values,
        RESIDUALS.symbol: residuals,
        f"share of {size}": run.shares_of_the_residuals(),
        WEIGHTS.symbol: run.step(WEIGHTS, run.voters).values,
    }
    yield Heading("AdaBoost and the exponential loss")
    yield say(
        f"Under the loss `e^(-yF{half})`, the pseudo-residual is `r = y e^(-yF{half}){half}`. The "
        f"last weights are just the sizes `{size}`, normalised."
    )
    yield Table.by_row({name: list(map(style.rounded, values)) for name, values in columns.items()})


def _result(run: AdaBoostRun, style: NumberStyle) -> Iterator[Block]:
    data, last = run.plan.data, run.rounds[-1]
    most = run.plan.most_rows_shown
    yield _table(run, data, SCORE, CLASSES, style, most)
    if most:
        yield only_the_first_rows(most)
    yield errors_in_words(SIGNS.missed(data, run.classes(CLASSES)), last.training_error, style)
    if best := run.best_round():
        least, error = (style.compact.full(one.test_error) for one in (run.rounds[best - 1], last))
        sentence = "The test error is {error}. It is least after round {best}, at {least}."
        yield say(sentence, error=error, best=best, least=least)


def _predictions(run: AdaBoostRun, style: NumberStyle) -> Iterator[Block]:
    if new := run.plan.rows.new:
        table = _table(run, new, PREDICTIONS, PREDICTED_CLASSES, style)
        yield Answer([*map(str, new.notices), table], "Predictions")


def _table(
    run: AdaBoostRun,
    rows: Dataset,
    score: Quantity,
    predicted: Quantity,
    style: NumberStyle,
    most: int | None = None,
) -> Table:
    """Some rows with their classes, and with their scores unless those are infinite."""
    is_finite = run.stop is not Stop.PERFECT
    scores = {score.symbol: run.step(score, run.voters).values} if is_finite else {}
    own = run.plan.classes
    names = [own[SIGNS.index(sign)] for sign in run.classes(predicted)]
    return own.results(rows, scores, names, style, most)


_MOST_ROUNDS_DRAWN = 3
_LARGEST_POINT = 25  # In area, against a row of average weight.
_SIZES = "A row that weighs more than the average has a larger mark."


def adaboost_pictures(run: AdaBoostRun) -> list[Picture]:
    if not run.plan.data.target:
        raise InputError("a plot needs data with classes. Leave the plot out.")
    training = np.array([one.training_error for one in run.rounds], float)
    test = np.array([one.test_error for one in run.rounds], float) if run.plan.rows.test else None
    return [*_rows_and_boundaries(run), error_by_round("error", training, test, first=1)]


def _rows_and_boundaries(run: AdaBoostRun) -> Iterator[Picture]:
    """Charts of the first stumps and of the final vote, if one or two numeric features suffice."""
    data, trees = run.plan.data, [one.stump.tree for one in run.rounds]
    splits = [split for tree in trees for split in splits_of(tree)]
    space: Plane | Stretches | None = Plane.of(trees, data)
    if not space and len({split.feature for split in splits}) == 1 and not splits[0].levels:
        space = Stretches.of(trees, data.features[splits[0].feature])
    if not space:
        return
    for one in run.rounds[:_MOST_ROUNDS_DRAWN]:
        chart = _chart(run, one.number - 1, space, one.outputs(space.middles))
        title = f"Round {one.number}: its stump; heavier rows are larger"
        yield Picture("boundary", title, chart, one.number)
    stumps, rows = tuple(one.stump for one in run.rounds), run.plan.rows._replace(new=space.middles)
    on_the_grid = working_of(
        replace(run.plan, rows=rows, stumps=stumps, steps=False, rounds=len(stumps))
    )
    labels = np.array(on_the_grid[StepId(PREDICTED_CLASSES, run.last_stage)].values, int)
    title = f"After {counted(len(run.rounds), 'round')}: the weighted vote"
    yield Picture("boundary", title, _chart(run, run.voters, space, labels))


def _chart(run: AdaBoostRun, stage: int, space: Plane | Stretches, labels: np.ndarray) -> Chart:
    """A chart of the rows, sized by weight, and of the `labels` predicted over the `space`."""
    data = run.plan.data
    y = data.responses.values
    sizes = (run.step(WEIGHTS, stage).floats * len(data)).clip(max=_LARGEST_POINT)
    names = run.plan.classes
    classes = {names.negative: y < 0, names.positive: y > 0}
    if isinstance(space, Plane):
        series = [*space.boundary("boundary", labels), *space.rows(data, classes, sizes)]
        return Chart(*space.scales, series, f"The boundary between the two classes. {_SIZES}")
    name = space.feature.name
    series = [
        space.line("predicted", labels)._replace(colour="ink"),
        *points(space.feature.values, y, classes, sizes),
    ]
    description = f"The observed and predicted classes against {name}. {_SIZES}"
    return Chart(
        Scale(name), Scale("class", {-1: names.negative, 1: names.positive}), series, description
    )
