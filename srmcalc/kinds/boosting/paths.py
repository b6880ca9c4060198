"""One row taken down each of the given trees."""

from srmcalc.data.wording import record
from srmcalc.document import Document, Section, Table
from srmcalc.exact.writing import NumberStyle, setting
from srmcalc.kinds.boosting.quantities import LEAVES, PREDICTIONS
from srmcalc.kinds.boosting.run import Run
from srmcalc.notation.parser import maths
from srmcalc.notation.sentences import Text
from srmcalc.notation.tree import Maths, Number, Product, Sum, equation
from srmcalc.trees.steps import LEAF_OF_NEW_ROW, LEAF_OF_ROW
from srmcalc.trees.wording import path_text
from srmcalc.working.steps import Quantity


def one_row_through_given_trees(
    run: Run, score: Quantity, row: int, style: NumberStyle
) -> Document:
    """`score` says whether the row is a training row or a new one."""
    plan, is_new = run.plan, score is PREDICTIONS
    data = plan.rows.new if is_new and plan.rows.new else plan.data
    paths: list[list[Text]] = []
    values: list[Maths] = []
    for one in run.rounds:
        steps = run.steps_of(one.number)
        leaf = steps[LEAF_OF_NEW_ROW if is_new else LEAF_OF_ROW].values[row]
        values.append(style.short(steps[LEAVES].values[leaf]))
        paths.append([Number(str(one.number)), path_text(one.tree.paths()[leaf]), values[-1]])
    total: Maths = Product(
        (setting(plan.rate), Sum(tuple(values)) if len(values) > 1 else values[0])
    )
    if run.start:
        total = Sum((style.short(run.start), total))
    label = "Record" if len(data) == 1 else f"Row {row + 1}"
    result = equation(maths("F"), total, style.full(run.final(score).values[row]))
    return [Section(label, [record(data, row), Table(["tree", "path", "leaf"], paths), result])]
