"""A boosting run: the conventions in force, each round's working or a summary, and the result."""

from collections.abc import Iterator, Sequence

from srmcalc.data.wording import cell, data_table, description, record
from srmcalc.kinds.boosting.least_loss import LEAST_LOSS, solved_for_c
from srmcalc.kinds.boosting.leaves import LINK_OF_MEAN, MEAN_RESPONSE, ZERO
from srmcalc.kinds.boosting.libraries.comparison import library_section
from srmcalc.kinds.boosting.plan import (
    DEVIANCE,
    EXPECTED,
    EXPECTED_PREDICTIONS,
    MSE,
    PREDICTED_MEAN,
    PREDICTIONS,
    START,
    TRAINING_LOSS,
)
from srmcalc.kinds.boosting.question import ALGORITHM
from srmcalc.kinds.boosting.round import TreesInTurn, rows_to_balance
from srmcalc.kinds.boosting.run import Round, Run, experience
from srmcalc.kinds.boosting.wording import (
    hessian_definition,
    leaf_method,
    observed_mean,
    start_method,
    tree_method,
    update_method,
    weighting,
)
from srmcalc.kinds.residual.rules import FORMULA
from srmcalc.losses.record import PSEUDO_RESIDUAL, SCORE
from srmcalc.losses.rules import without_repeats
from srmcalc.losses.wording import corner_convention, definition
from srmcalc.maths.measure import Value
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, Tone, capitalised, joined, say, toned
from srmcalc.maths.tree import Maths, Number, Product, Slot, Sum, equation
from srmcalc.maths.writing import NumberStyle
from srmcalc.subjects.askables import Asked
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
)
from srmcalc.trees.steps import LEAF_OF_NEW_ROW, LEAF_OF_ROW
from srmcalc.trees.wording import diagram, given_trees, importance_table, path_text
from srmcalc.working.arithmetic import slots, sum_of
from srmcalc.working.document import Answer, Block, Document, Heading, Section, Table
from srmcalc.working.showing import line, result_of, worked_out, written_alike, written_columns
from srmcalc.working.steps import Quantity, StepId, Worked

_THE_IDEA = say(
    "Each round takes one small step downhill: `r` says which way each score should move, and a "
    "tree turns that into a rule."
)
_MOST_PATHS = 5
_MOST_TREES_TRACED, _MOST_LEAVES_TRACED = 3, 8


def in_full(run: Run, style: NumberStyle) -> Document:
    plan = run.plan
    document: Document = [Heading(f"{plan.algorithm}: {plan.loss.teaching.title}")]
    if plan.rows.new and not len(plan.data):
        return [*document, *_given_trees_alone(run, style)]
    document += [Section("Data", description(plan.data)), *_conventions(run, style)]
    if not plan.data.features:
        return [*document, *TreesInTurn(run, None, style).residuals(run.steps_of(1))]
    if plan.shows_steps:
        document += TreesInTurn(run, None, style).each()
    else:
        document += [Heading("Rounds"), *summary(run, style)]
    document += _fading(run, style)
    document += [
        Answer(list(_result(run, style)), "Result"),
        *remarks(run.first_rise(), run.rounds),
    ]
    document += findings(run, style)
    if plan.rows.new:
        document.append(
            Answer([*map(str, plan.rows.new.notices), _predictions(run, style)], "Predictions")
        )
    return [*document, *library_section(run)]


def solution(run: Run, asked: Sequence[Asked], style: NumberStyle, is_islr: bool) -> Document:
    """The part of the working that leads to the values asked for, or a summary of a long run."""
    if (numbers := [one for one in asked if one.quantity is not FORMULA]) != list(asked):
        derivation = Section("Derivative", run.plan.loss.teaching.derivation)
        return [derivation, *(solution(run, numbers, style, is_islr) if numbers else [])]
    if not run.plan.is_short:
        return [
            *_conventions(run, style),
            Heading("Rounds"),
            *summary(run, style),
            *remarks(run.first_rise(), run.rounds),
        ]
    if document := _along_one_path(run, asked, style):
        return document
    needed = set(run.working.leading_to(one.step for one in asked))
    if all(one.quantity is START for one in asked):
        weights = [Section("Weights", [weighting(run.plan)])] if run.plan.data.weights else []
        return [Section("Loss", definition(run.plan.loss)), *weights, _start(run, style)]
    classifies = any(one.quantity in (CLASSES, PREDICTED_CLASSES, TRAINING_ERROR) for one in asked)
    method = [Section("Method", [ALGORITHM])] if is_islr else _conventions(run, style, classifies)
    rounds = TreesInTurn(run, needed, style).each()
    return [*method, *rounds, *remarks(run.first_rise(), run.rounds)]


def _along_one_path(run: Run, asked: Sequence[Asked], style: NumberStyle) -> Document:
    """The short solution, where one row is taken through all of the given trees."""
    plan, final = run.plan, run.plan.rounds
    values = [one for one in asked if one.quantity is not START]
    rows = {(one.quantity is PREDICTIONS, one.item) for one in values}
    steps = [one.step for one in values]
    if (
        not plan.trees
        or len(rows) != 1
        or plan.data.weights
        or any(s.stage != final or not s.quantity.is_by_row for s in steps)
        or any(s.quantity in (CLASSES, PREDICTED_CLASSES) for s in steps)
    ):
        return []
    ((is_new, row),) = rows
    score = PREDICTIONS if is_new else SCORE
    document: Document = (
        [] if plan.rules.start is ZERO or plan.init is not None else [_start(run, style)]
    )
    document += one_row_through_given_trees(run, score, row, style)
    last = [one.quantity for one in run.working.leading_to(steps) if one.stage == final]
    after = [
        line(quantity, run.final(quantity), row, style, with_formula=True)
        for quantity in without_repeats(plan.loss, last)
        if quantity.is_by_row and quantity is not score
    ]
    return [*document, Section("Result", after)] if after else document


def _given_trees_alone(run: Run, style: NumberStyle) -> Document:
    assert run.plan.rows.new
    count = len(run.plan.rows.new)
    document: Document = []
    for row in range(count if count <= _MOST_PATHS else 0):
        document += one_row_through_given_trees(run, PREDICTIONS, row, style)
    if count > 1:
        return [*document, Answer([_predictions(run, style)], "Predictions")]
    results: list[Text] = [
        equation(name, style.compact.full(values[0])) for name, values in _predicted(run).items()
    ]
    if run.plan.classes:
        results.append(f"the class is {run.final(PREDICTED_CLASSES).values[0]}")
    return [*document, Answer([joined(results, ", so ")])]


def _conventions(run: Run, style: NumberStyle, with_classes: bool = True) -> Iterator[Section]:
    plan, loss = run.plan, run.plan.loss
    residual = say("The pseudo-residual is `r = {formula}`.", formula=loss.residual)
    convention = corner_convention(loss, plan.rules.corner) if loss.has_corner else ""
    yield Section("Loss", [*definition(loss), joined([residual, convention])])
    method: list[Text] = [update_method(plan)]
    if not plan.trees:
        fitting = [tree_method(plan), hessian_definition(plan), plan.method.thresholds.method]
        method = [_THE_IDEA, *fitting, leaf_method(plan), *method]
    method += [weighting(plan), plan.classes.rule if plan.classes and with_classes else ""]
    if plan.data.features or plan.trees:
        yield Section("Method", list(filter(None, method)))
    yield _start(run, style)


def _start(run: Run, style: NumberStyle) -> Section:
    plan, step = run.plan, run.working[START]
    start = worked_out(step.worked(0), step.values[0], style.compact, maths("F"))
    lines: list[Text] = []
    clauses: list[Text] = [start]
    if plan.init is not None:
        clauses.append("as given")
    elif plan.rules.start is LINK_OF_MEAN:
        mean = result_of(run.working[MEAN_RESPONSE], 0, style.compact)
        lines += [
            start_method(plan),
            say("{name} is {mean}.", name=capitalised(observed_mean(plan)), mean=mean),
        ]
    elif plan.rules.start is LEAST_LOSS:
        rows = rows_to_balance(run.steps_of(1), range(len(plan.data)), at_the_start=True)
        solved = solved_for_c(plan.loss, rows, step.values[0], style.compact)
        return Section("Start", [start_method(plan), say("Here {solved}.", solved=solved)])
    elif plan.rules.start is not ZERO:
        clauses.append(plan.rules.start.as_a_start)
    if (link := plan.loss.link) and len(plan.data) and not lines:
        fitted = style.compact.short(run.working[link.quantity].values[0])
        clauses.append(say("so {fit}", fit=equation(maths(link.quantity.name), fitted)))
    return Section("Start", [*lines, say("{clauses}.", clauses=joined(clauses, ", "))])


def _fading(run: Run, style: NumberStyle) -> Iterator[Block]:
    plan = run.plan
    if plan.classes and plan.data.target:
        stages = stages_to_compare(plan.rounds, plan.shows_steps)
        residuals = {one: run.working[StepId(PSEUDO_RESIDUAL, one)].floats for one in stages}
        yield from fading(say("pseudo-residual `r`"), residuals, style, plan.most_rows_shown)


def _result(run: Run, style: NumberStyle) -> Iterator[Block]:
    plan, most = run.plan, run.plan.most_rows_shown
    has_rates = plan.data.exposure and plan.loss.link  # Which say more than their logs do.
    shown: dict[Text, Quantity] = {} if has_rates else {SCORE.symbol: SCORE}
    if plan.loss.link:
        shown[plan.loss.link.quantity.symbol] = plan.loss.link.quantity
    if plan.data.exposure:
        shown[EXPECTED.symbol] = EXPECTED
    elif plan.data.target and not plan.classes:
        shown[say("next `r`")] = PSEUDO_RESIDUAL
    columns = {heading: run.final(quantity).values[:most] for heading, quantity in shown.items()}
    if plan.classes:
        yield plan.classes.results(plan.data, columns, run.final(CLASSES).values, style, most)
    else:
        own = style.in_decimals if plan.data.exposure else style
        yield data_table(plan.data, written_columns(columns, own, results=columns), most)
    if most:
        yield only_the_first_rows(most)
    if plan.classes and (error := run.rounds[-1].training_error) is not None:
        missed = plan.classes.missed(plan.data, run.final(CLASSES).values)
        yield errors_in_words(missed, error, style)
    if plan.loss.has_deviance and plan.data.target:
        before, after = (fit.training.measure for fit in (run.fits[0], run.fits[-1]))
        yield say(
            "The deviance goes from {a} to {b}.", a=style.rounded(before), b=style.rounded(after)
        )


def _predicted(run: Run) -> dict:
    shown = {SCORE.symbol: PREDICTIONS}
    if link := run.plan.loss.link:
        shown[link.quantity.symbol] = PREDICTED_MEAN
    if run.plan.rows.new and run.plan.rows.new.exposure:
        shown[EXPECTED_PREDICTIONS.symbol] = EXPECTED_PREDICTIONS
    return {name: run.final(one).values for name, one in shown.items()}


def _predictions(run: Run, style: NumberStyle) -> Table:
    new, columns = run.plan.rows.new, _predicted(run)
    assert new
    if classes := run.plan.classes:
        return classes.results(new, columns, run.final(PREDICTED_CLASSES).values, style)
    return data_table(new, written_columns(columns, style, results=columns))


def remarks(rise: int | None, rounds: Sequence[Round]) -> Iterator[Text]:
    if rise:
        yield f"The training loss rose in round {rise}: the step overshot. Try a smaller rate."
    if saturated := [one.number for one in rounds if one.is_saturated]:
        yield f"From round {saturated[0]} a leaf's fit has saturated, and its value is set to 0."


def one_row_through_given_trees(
    run: Run, score: Quantity, row: int, style: NumberStyle
) -> Document:
    """One row's path down each tree, and its score. `score` is PREDICTIONS for a new row."""
    plan, is_new = run.plan, score is PREDICTIONS
    data = plan.rows.new if is_new and plan.rows.new else plan.data
    paths: list[Text] = []
    values: list[Value] = []
    traced = []
    for one in run.rounds:
        steps = run.steps_of(one.number)
        leaf, leaves = steps[LEAF_OF_NEW_ROW if is_new else LEAF_OF_ROW].values[row], one.leaves
        values.append(leaves.values[leaf])
        paths.append(path_text(one.tree.paths()[leaf]))
        if len(run.rounds) <= _MOST_TREES_TRACED and len(leaves.values) <= _MOST_LEAVES_TRACED:
            traced.append(diagram(one.tree, list(map(style.as_given, leaves.values)), leaf))
    label = "Record" if len(data) == 1 else f"Row {row + 1}"
    result = worked_out(
        _sum_of_the_trees(run, values), run.final(score).values[row], style, maths("F")
    )
    trees = [given_trees(traced)] if len(traced) == len(run.rounds) else []
    numbers = [Number(str(one.number)) for one in run.rounds]
    table = Table.of_columns(
        [("tree", numbers), ("path", paths), ("leaf", written_alike(values, style))]
    )
    route = say(
        "This observation has {values}. Follow it down {trees} to a leaf.",
        values=record(data, row),
        trees="each tree" if len(paths) > 1 else "the tree",
    )
    rule = say(
        "Shrink {leaves}{start}: {result}",
        leaves="the sum of the leaves" if len(paths) > 1 else "the leaf's value",
        start=", and add the start" if run.start else "",
        result=result,
    )
    return [Section(label, [route, *trees, table, rule])]


def _sum_of_the_trees(run: Run, leaves: Sequence[Value]) -> Worked:
    """The start, if it is not 0, plus the rate times the sum of one leaf of each tree."""
    inputs = slots(leaves)
    total: Maths = Product((Slot("rate"), sum_of(inputs)))
    if run.start:
        total = Sum((Slot("start"), total))
    return Worked(total, inputs | {Slot("rate"): run.plan.rate, Slot("start"): run.start})


_HEADINGS = {
    TRAINING_LOSS: ("mean loss", "test loss"),
    MSE: ("MSE", "test MSE"),
    DEVIANCE: ("deviance", "test deviance"),
}


def summary(run: Run, style: NumberStyle, shows_trees: bool = True) -> list[Block]:
    best, (training, test) = run.best_round(), _HEADINGS[run.plan.measure]
    numbers = rounds_to_list(len(run.rounds), best)
    rounds = [run.rounds[number - 1] for number in numbers]
    columns: dict[Text, Sequence[Text | Value | None]] = {
        "first split": list(map(_first_split, rounds)),
        "leaves": [Number(str(len(one.sizes))) for one in rounds],
        "training error": [one.training_error for one in rounds],
        training: [one.fit.training.measure for one in rounds],
        test: [one.fit.test.measure for one in rounds],
        "": [toned("best", Tone.GOOD) if number == best else None for number in numbers],
    }
    if not shows_trees:  # As where each round has several.
        del columns["first split"], columns["leaves"]
    count = how_many_are_listed(len(rounds), len(run.rounds))
    return [table_of_rounds(numbers, columns, style), count]


def _first_split(one: Round) -> str:
    split = one.tree.split.text() if one.tree.split else "none"
    return f"{split} (tie)" if one.is_tied else split


def findings(run: Run, style: NumberStyle) -> Iterator[Block]:
    plan = run.plan
    if plan.data.exposure:
        yield from (Heading("Actual against expected"), _experience(run, style))
    yield from (*importance(run), *verdict_of_the_test(run, style))


def importance(run: Run) -> Iterator[Block]:
    if len(run.plan.data.features) > 1 and (shares := run.importance()).any():
        yield from (Heading("Importance"), importance_table(run.plan.data, shares))


def verdict_of_the_test(run: Run, style: NumberStyle) -> Iterator[Block]:
    if (best := run.best_round()) is not None:
        yield from (Heading("Test rows"), _least_test_loss(run, best, style))


def _least_test_loss(run: Run, best: int, style: NumberStyle) -> Text:
    plan, fits = run.plan, run.fits
    least, last = (style.rounded(fit.test.measure) for fit in (fits[best], fits[-1]))
    when = f"after round {best}" if best else "at the start"
    name = "loss" if plan.measure is TRAINING_LOSS else plan.measure.symbol
    sentence = say(
        "The test {name} is least {when}, at {least}.", name=name, when=when, least=least
    )
    if best == plan.rounds:
        return joined([sentence, "That is the last round, so more may help."])
    return joined([sentence, say("By round {rounds} it is {last}.", rounds=plan.rounds, last=last)])


def _experience(run: Run, style: NumberStyle) -> Table:
    totals = NumberStyle(digits=min(style.digits, 1))
    rows: list[list[Text]] = [
        [
            joined([f"{one.feature.name} =", cell(one.feature, one.first_row)])
            if one.feature
            else "all",
            *map(totals.rounded, (one.exposure, one.actual, one.expected)),
            "" if one.ratio is None else NumberStyle(digits=3).rounded(one.ratio),
            style.rounded(one.rate),
        ]
        for one in experience(run)
    ]
    return Table(["rows", "exposure", "actual", "expected", "A/E", "fitted rate"], rows)
