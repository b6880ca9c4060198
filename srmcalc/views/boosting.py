"""A boosting run: the conventions in force, each round's working or a summary, and the result."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from srmcalc.boosting.arithmetic import DECIMALS, EXACT, TIE_TOLERANCE, Corner
from srmcalc.boosting.loop import MOST_EXACT_ROUNDS, MOST_EXACT_ROWS, Run
from srmcalc.boosting.plan import SECOND_DERIVATIVE, Plan
from srmcalc.data.dataset import Dataset
from srmcalc.errors import counted
from srmcalc.exact.writing import brief, decimal, in_full, numeral
from srmcalc.views.document import Block, Document, Heading, Step, Table, literal, maths
from srmcalc.views.libraries import library_section
from srmcalc.views.residual import definition, residual_formula
from srmcalc.views.round import compact, round_working, worked_text

_SUMMARY_ROWS = 30
_CORNERS = {"low": "least {}", "high": "greatest {}", "zero": "{} nearest 0"}


def boosting_working(run: Run, new_rows: Dataset | None, digits: int) -> Document:
    document: Document = [Heading(f"Boosting: {run.plan.loss.title}"), *_conventions(run, digits)]
    if run.rounds[0].steps:
        document += [block for one in run.rounds for block in round_working(one, digits)]
    else:
        document += [Heading("Rounds"), *_summary(run, digits)]
    document += [Heading("Result"), *_result(run, digits), *_remarks(run)]
    if new_rows:
        scores = run.predict(new_rows)
        columns = {"`F`": scores}
        if link := run.plan.loss.link:
            arithmetic = EXACT if scores.dtype == object else DECIMALS
            formula = run.plan.loss.read(link.symbol)
            columns[maths(link.symbol)] = arithmetic.evaluate(formula, scores, scores)
        document += [Heading("Predictions"), *(literal(str(notice)) for notice in new_rows.notices)]
        document.append(data_table(new_rows, columns, digits))
    return document + ([] if run.plan.trees else library_section(run, new_rows))


def data_table(
    data: Dataset, results: Mapping[str, np.ndarray], digits: int, most: int | None = None
) -> Table:
    given = [*data.features.values(), *([data.target] if data.target else [])]
    return Table(
        ["row", *(literal(column.name) for column in given), *results],
        [
            [str(row + 1), *(literal(column.cells[row]) for column in given)]
            + [
                maths(in_full(values[row] if name == "`F`" else compact(values[row]), digits))
                for name, values in results.items()
            ]
            for row in range(len(data))[:most]
        ],
    )


def corner_convention(corner: Corner) -> str:
    return f"At a corner, `r` is the {_CORNERS[corner].format('negative subgradient')}."


def tree_size(plan: Plan) -> str:
    size = f"{plan.leaves} leaves" if plan.leaves else f"depth {plan.depth}"
    return size + (f", at least {plan.min_leaf} rows a leaf" if plan.min_leaf > 1 else "")


def _conventions(run: Run, digits: int) -> Iterator[Step]:
    plan, loss = run.plan, run.plan.loss
    names = [f"{c.name}{' (text)' * bool(c.levels)}" for c in plan.data.features.values()]
    data = f"{counted(len(plan.data), 'row')}; features {', '.join(names)}"
    if plan.data.target:
        data += f"; target {plan.data.target.name}"
    remarks = [*plan.data.recodings, *map(str, plan.data.notices)]
    yield Step("Data", list(map(literal, [data, *remarks])))
    residual = f"The pseudo-residual is {residual_formula(loss)}."
    if loss.corner:
        residual += " " + corner_convention(plan.rules.corner)
    yield Step("Loss", [*definition(loss), residual])
    if not plan.trees:
        yield Step("Method", [f"{plan.method.name}: {plan.method.title}."])
        yield Step("Trees", tree_conventions(plan))
        yield Step("Leaves", [f"Each is {plan.rules.leaf.name.format('`y - F`')}."])
    rule = plan.rules.start.name.format("`y`") if plan.init is None else "as given"
    start = maths(f"F {worked_text(run.start, digits)}")
    yield Step("Start", [f"{start}{f', {rule}' * (rule != '0')}."])
    yield Step("Update", [f"Each round adds `{numeral(plan.rate)} ×` the leaf's value to `F`."])


def tree_conventions(plan: Plan) -> list[str]:
    criterion = "least squares on `r`"
    if plan.method.is_second_order:
        criterion = (
            "the gain `G_L^2/(H_L + λ) + G_R^2/(H_R + λ) - G^2/(H + λ)`, "
            f"with `λ = {brief(plan.l2)}`"
        )
    lines = [
        f"Up to {tree_size(plan)}, split by {criterion}.",
        f"A threshold t lies {plan.method.thresholds.description}.",
    ]
    if hessian := plan.rules.hessian:
        shown = plan.loss.curvature if hessian == SECOND_DERIVATIVE else hessian
        lines.append(f"The Hessian is `h = {shown}`.")
    return lines


def _summary(run: Run, digits: int) -> list[Block]:
    total = len(run.rounds)
    spaced = {1, 2, 3, 5, total, *range(0, total, 10 ** len(str(total - 1)) // 10 or 1)}
    rows = []
    for one in run.rounds:
        if total <= _SUMMARY_ROWS or one.number in spaced | {10, 20, 50}:
            split = literal(one.tree.split.text()) if one.tree.split else "none"
            loss = "" if one.training_loss is None else decimal(one.training_loss, digits)
            rows.append([str(one.number), split + " (tie)" * one.tie, str(len(one.leaves)), loss])
    table = Table(["round", "first split", "leaves", "mean loss"], rows)
    return [table, f"{len(rows)} of {counted(total, 'round')}. --steps shows every working."]


def _result(run: Run, digits: int) -> list[Block]:
    plan, state = run.plan, run.state
    names = {"`F`": "F"}
    if plan.loss.link:
        names[maths(plan.loss.link.symbol)] = plan.loss.link.symbol
    if plan.data.target:
        names["next `r`"] = "pseudo_residual"
    most = None if run.rounds[0].steps or len(plan.data) <= _SUMMARY_ROWS else 10
    columns = {heading: state.quantity(name) for heading, name in names.items()}
    table = data_table(plan.data, columns, digits, most)
    return [table, f"The first {most} rows. --format json gives all."] if most else [table]


def _remarks(run: Run) -> Iterator[str]:
    if inexact := [one.number for one in run.rounds if not one.is_exact]:
        if len(run.plan.data) > MOST_EXACT_ROWS:
            reason = f"there are over {MOST_EXACT_ROWS} rows"
        elif inexact[0] > MOST_EXACT_ROUNDS:
            reason = "the run is long"
        else:
            reason = "exact forms grow too long to read"
        yield (
            f"From round {inexact[0]} the scores are decimals (`≈`), as {reason}. There, gains "
            f"that agree to {-math.log10(TIE_TOLERANCE):.0f} figures count as tied."
        )
    if rise := run.first_rise():
        yield f"The training loss rose in round {rise}: the step overshot. Try a smaller rate."
    for one in run.rounds:
        if any(worked.saturated for worked in one.leaves.values()):
            yield f"From round {one.number} a leaf's fit has saturated, and its value is set to 0."
            break
