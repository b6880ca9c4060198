"""What fixes a run with three or more classes: a two-class plan, and where each class starts."""

from dataclasses import dataclass, replace
from enum import Enum

import numpy as np
import sympy

from srmcalc.data.cells import Cells
from srmcalc.data.dataset import Column
from srmcalc.data.reading import read_rows
from srmcalc.data.targets import as_classes
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields, plain_key
from srmcalc.kinds.boosting.leaves import NEWTON, ConstantRule, RowGroup
from srmcalc.kinds.boosting.methods import FRIEDMAN, METHODS, PLAIN, SKLEARN
from srmcalc.kinds.boosting.plan import BoostingPlan
from srmcalc.kinds.boosting.reading import read_plan
from srmcalc.losses.catalogue import LOGISTIC_01
from srmcalc.maths.tree import Product
from srmcalc.maths.writing import setting
from srmcalc.working.arithmetic import Constant

_NO_USE = ("positive", "exposure", "tree", "trees", "compare", "l2", "gamma")


class Start(Enum):
    """Where the scores start. Adding one number to them all would change no probability."""

    ZERO = "0"
    LOG_SHARES = "the log of that class's share of the rows"
    CENTRED = "the log of that class's share of the rows, less the mean of those logs"


_STARTS = {PLAIN: Start.ZERO, FRIEDMAN: Start.LOG_SHARES, SKLEARN: Start.CENTRED}


@dataclass(frozen=True, eq=False)
class ClassesPlan:
    each: BoostingPlan  # How each class's tree is grown and added, as under the logistic loss.
    start: Start

    @property
    def labels(self) -> tuple[str, ...]:
        return self.each.data.responses.levels


def read_classes_plan(fields: Fields) -> ClassesPlan:
    for key in (key for key in _NO_USE if key in fields):
        message = f"the loss multinomial takes no {fields.spelt(key)}. Leave it out."
        raise InputError(message, fields[key].where)
    method = METHODS.get(plain_key(fields.text("method")))
    if method and method not in _STARTS:
        message = f"{method.name} has no rule here for multinomial. Use plain, friedman or sklearn."
        raise InputError(message, fields["method"].where)
    rows = read_rows(fields, _three_or_more_classes)
    if not (rows.training.target and rows.training.features):
        raise InputError("the data need a feature, and a column y of classes.", fields.where)
    if rows.test and rows.test.responses.values.min() < 0:
        name = rows.test.responses.cells[int(rows.test.responses.values.argmin())]
        message = f"no training row has the class {name}. Correct it, or drop the row."
        raise InputError(message, fields["test"].where)
    without_a_start = {key: node for key, node in fields.nodes.items() if key != "init"}
    each = read_plan(replace(fields, nodes=without_a_start), LOGISTIC_01, rows)
    start = _start(fields, _STARTS[each.method])
    if each.rules.leaf is NEWTON:
        leaf = _share_of_a_newton_step(len(rows.training.responses.levels))
        each = replace(each, rules=each.rules._replace(leaf=leaf))
    return ClassesPlan(replace(each, init=sympy.S.Zero if start is Start.ZERO else None), start)


def _three_or_more_classes(cells: Cells, rows: np.ndarray) -> tuple[Column, tuple[str, ...]]:
    column, recodings = as_classes(cells, rows)
    if (count := len(column.levels)) < 3:
        classes = "one class" if count == 1 else "two classes"
        fault = f"the target, {cells.name}, has only {classes}, and multinomial is for more"
        raise cells.refusal(0, f"{fault}. For two, use the loss logistic01.")
    for place in set(range(count)) - set(column.values[rows].tolist()):
        fault = f"every row of the class {column.levels[place]} has a weight of 0"
        raise cells.refusal(int(np.argmax(column.values == place)), f"{fault}. Drop those rows.")
    return column, recodings


def _start(fields: Fields, usual: Start) -> Start:
    if "init" not in fields:
        return usual
    best = Start.LOG_SHARES if usual is Start.ZERO else usual
    if not (start := {"0": Start.ZERO, "mean": best}.get(plain_key(fields.text("init")))):
        message = "under multinomial the start is 0, or mean for the classes' shares."
        raise InputError(message, fields["init"].where)
    return start


def _share_of_a_newton_step(classes: int) -> ConstantRule:
    """Friedman's leaf, (K - 1)/K × G/H. All K scores move at once, so a whole step is too long."""
    share = sympy.Rational(classes - 1, classes)

    def work(group: RowGroup) -> Constant:
        step, arithmetic = NEWTON.work(group), group.arithmetic
        if not step.worked:
            return step
        formula = Product((setting(share), step.worked.formula))
        value = arithmetic.number(arithmetic.number(share) * step.value)
        return Constant(value, step.worked._replace(formula=formula))

    return ConstantRule(f"`(K - 1)/K = {share}` times one Newton step", work, is_newton=True)
