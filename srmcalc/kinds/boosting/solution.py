"""A boosting run: the conventions in force, each round's working or a summary, and the result."""

import math
from collections.abc import Iterator, Sequence

from srmcalc.data.dataset import MOST_EXACT_ROWS
from srmcalc.data.wording import data_table, description
from srmcalc.document import Answer, Block, Document, Heading, Section, Table
from srmcalc.exact.writing import NumberStyle
from srmcalc.kinds.askables import Asked
from srmcalc.kinds.boosting.fit import findings, summary
from srmcalc.kinds.boosting.islr import ALGORITHM
from srmcalc.kinds.boosting.leaves import ZERO
from srmcalc.kinds.boosting.libraries.wording import library_section
from srmcalc.kinds.boosting.paths import one_row_through_given_trees
from srmcalc.kinds.boosting.quantities import (
    EXPECTED,
    EXPECTED_PREDICTIONS,
    PREDICTED_MEAN,
    PREDICTIONS,
    START,
)
from srmcalc.kinds.boosting.round import TreesInTurn
from srmcalc.kinds.boosting.rules import MOST_EXACT_ROUNDS
from srmcalc.kinds.boosting.run import Run
from srmcalc.kinds.boosting.wording import (
    hessian_definition,
    leaf_method,
    tree_method,
    update_method,
    weighting,
)
from srmcalc.kinds.rounds import only_the_first_rows
from srmcalc.losses.quantities import PSEUDO_RESIDUAL, SCORE
from srmcalc.losses.rules import without_repeats
from srmcalc.losses.wording import corner_convention, definition
from srmcalc.notation.parser import maths
from srmcalc.notation.sentences import Text, joined, say
from srmcalc.notation.tree import equation
from srmcalc.working.arithmetic import TIE_TOLERANCE
from srmcalc.working.showing import line, worked_out
from srmcalc.working.steps import Quantity

_MOST_PATHS = 5


def in_full(run: Run, style: NumberStyle) -> Document:
    """As the command `boost` shows it."""
    plan = run.plan
    document: Document = [Heading(f"Boosting: {plan.loss.teaching.title}")]
    if plan.rows.new and not len(plan.data):
        return [*document, *_given_trees_alone(run, style)]
    document += _conventions(run, style)
    if plan.shows_steps:
        document += TreesInTurn(run, None, style).each()
    else:
        document += [Heading("Rounds"), *summary(run, style)]
    document += [Answer(list(_result(run, style)), "Result"), *_remarks(run)]
    document += findings(run, style)
    if plan.rows.new:
        document.append(
            Answer([*map(str, plan.rows.new.notices), _predictions(run, style)], "Predictions")
        )
    return [*document, *library_section(run)]


def solution(run: Run, asked: Sequence[Asked], style: NumberStyle, is_islr: bool) -> Document:
    """Only what leads to the values asked for."""
    if not run.plan.is_short:
        return [*_conventions(run, style), Heading("Rounds"), *summary(run, style), *_remarks(run)]
    if document := _along_one_path(run, asked, style):
        return document
    needed = set(run.working.leading_to(one.step for one in asked))
    method = [Section("Method", [ALGORITHM])] if is_islr else _conventions(run, style)
    return [*method, *TreesInTurn(run, needed, style).each(), *_remarks(run)]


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
    return [*document, Section("Then", after)] if after else document


def _given_trees_alone(run: Run, style: NumberStyle) -> Document:
    assert run.plan.rows.new
    count = len(run.plan.rows.new)
    document: Document = []
    for row in range(count if count <= _MOST_PATHS else 0):
        document += one_row_through_given_trees(run, PREDICTIONS, row, style)
    if count > 1:
        return [*document, Answer([_predictions(run, style)], "Predictions")]
    results = [equation(name, values[0]) for name, values in _predicted(run, style).items()]
    return [*document, Answer([joined(results, ", so ")])]


def _conventions(run: Run, style: NumberStyle) -> Iterator[Section]:
    plan, loss = run.plan, run.plan.loss
    if len(plan.data):
        yield Section("Data", description(plan.data))
    residual = say("The pseudo-residual is `r = {formula}`.", formula=loss.residual)
    convention = corner_convention(plan.rules.corner) if loss.has_corner else ""
    yield Section("Loss", [*definition(loss), joined([residual, convention])])
    method: list[Text] = [update_method(plan)]
    if not plan.trees:
        fitting = [
            tree_method(plan),
            hessian_definition(plan),
            plan.method.thresholds.method,
            leaf_method(plan),
        ]
        method = [f"{plan.method.name}: {plan.method.title}.", *filter(None, fitting), *method]
    yield Section("Method", list(filter(None, [*method, weighting(plan)])))
    yield _start(run, style)


def _start(run: Run, style: NumberStyle) -> Section:
    plan, step = run.plan, run.working[START]
    start = worked_out(step.worked(0), step.values[0], style.compact, maths("F"))
    if plan.init is None and plan.rules.start is ZERO:
        return Section("Start", [start])
    rule = plan.rules.start.as_a_start if plan.init is None else "as given"
    return Section("Start", [say("{start}, {rule}.", start=start, rule=rule)])


def _result(run: Run, style: NumberStyle) -> Iterator[Block]:
    plan = run.plan
    most = plan.most_rows_shown
    has_rates = plan.data.exposure and plan.loss.link  # Which say more than their logs do.
    shown: dict[Text, Quantity] = {} if has_rates else {SCORE.symbol: SCORE}
    if plan.loss.link:
        shown[plan.loss.link.quantity.symbol] = plan.loss.link.quantity
    if plan.data.exposure:
        shown[EXPECTED.symbol] = EXPECTED
    elif plan.data.target:
        shown[say("next `r`")] = PSEUDO_RESIDUAL
    write = style.rounded if plan.data.exposure else style.compact.full
    columns = {
        heading: list(map(write, run.final(quantity).values[:most]))
        for heading, quantity in shown.items()
    }
    yield data_table(plan.data, columns, most)
    if plan.loss.has_deviance and plan.data.target:
        before, after = (fit.training.figure for fit in (run.fits[0], run.fits[-1]))
        yield say(
            "The deviance goes from {a} to {b}.", a=style.rounded(before), b=style.rounded(after)
        )
    if most:
        yield only_the_first_rows(most)


def _predicted(run: Run, style: NumberStyle) -> dict:
    shown = {SCORE.symbol: PREDICTIONS}
    if link := run.plan.loss.link:
        shown[link.quantity.symbol] = PREDICTED_MEAN
    if run.plan.rows.new and run.plan.rows.new.exposure:
        shown[EXPECTED_PREDICTIONS.symbol] = EXPECTED_PREDICTIONS
    return {
        name: list(map(style.compact.full, run.final(one).values)) for name, one in shown.items()
    }


def _predictions(run: Run, style: NumberStyle) -> Table:
    assert run.plan.rows.new
    return data_table(run.plan.rows.new, _predicted(run, style))


def _remarks(run: Run) -> Iterator[Text]:
    if inexact := [one.number for one in run.rounds if not one.is_exact]:
        if len(run.plan.data) > MOST_EXACT_ROWS:
            reason = f"there are over {MOST_EXACT_ROWS} rows"
        elif inexact[0] > MOST_EXACT_ROUNDS:
            reason = "the run is long"
        else:
            reason = "exact forms grow too long to read"
        yield (
            f"From round {inexact[0]} the scores are decimals (≈), as {reason}. There, gains "
            f"that agree to {-math.log10(TIE_TOLERANCE):.0f} figures count as tied."
        )
    if rise := run.first_rise():
        yield f"The training loss rose in round {rise}: the step overshot. Try a smaller rate."
    if saturated := [one.number for one in run.rounds if one.is_saturated]:
        yield f"From round {saturated[0]} a leaf's fit has saturated, and its value is set to 0."
