"""A tree's test error, estimated from its own data: by cross-validation, or out of bag."""

from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from srmcalc.caller import watched
from srmcalc.data.reading import Rows
from srmcalc.kinds.pruning.rules import ALPHAS, COSTS, CV_ERROR, SIZE, by_cross_validation
from srmcalc.kinds.tree.plan import TreePlan
from srmcalc.kinds.tree.quantities import (
    FOLD_ERRORS,
    GROWN,
    OUT_OF_BAG,
    OUT_OF_BAG_ERROR,
    RESPONSE,
    TEST_ERRORS,
)
from srmcalc.kinds.tree.rules import of_each_tree, rules_of
from srmcalc.maths.measure import Value
from srmcalc.maths.sentences import say
from srmcalc.maths.tree import Quotient, Slot
from srmcalc.trees.steps import LEAF_OF_ROW, WEIGHT
from srmcalc.working.arithmetic import (
    DECIMALS,
    EXACT,
    MOST_TERMS_SHOWN,
    TIE_TOLERANCE,
    Arithmetic,
    Constant,
    arithmetic_of,
    mean,
    slots,
    step_of,
    sum_of,
)
from srmcalc.working.steps import Place, Quantity, Rule, Step, Worked, Working

REGROWING = say(
    "For each fold, grow a tree on the other rows, prune it at each `α`, and add up its errors on "
    "the fold."
)
POOLING = "Add up the folds' errors, and divide by the number of rows."
OUT_OF_BAG_RULE = "Predict each row from only the trees whose samples left it out."

_MOST_ROWS_REGROWN_EXACTLY = 1_000  # Over all the folds. More give unreadable fractions.


class Folds(NamedTuple):
    totals: np.ndarray  # Each fold's total error at each α, with a fold to a line.
    workings: list[Working]  # Each fold's own, if there are few enough rows to show them.

    @property
    def is_tied(self) -> bool:
        return any(one[GROWN].values.is_tied for one in self.workings)


def resampling_rules(plan: TreePlan) -> dict[Quantity, Rule]:
    if plan.samples:
        return {
            OUT_OF_BAG: lambda at: bagged_from(plan, left_out(plan), at),
            OUT_OF_BAG_ERROR: partial(_out_of_bag_error, plan),
        }
    if not plan.folds:
        return {}
    rules: dict[Quantity, Rule] = {FOLD_ERRORS: partial(_fold_errors, plan), CV_ERROR: _cv_error}
    return rules | {SIZE: by_cross_validation} if plan.chosen_by is CV_ERROR else rules


def _fold_errors(plan: TreePlan, at: Place) -> Step:
    is_small = len(plan.folds) * len(plan.data) <= _MOST_ROWS_REGROWN_EXACTLY
    arithmetic = arithmetic_of(at[COSTS], at[WEIGHT]) if is_small else DECIMALS
    alphas, weights = np.array([0, *at[ALPHAS].floats]), arithmetic.array(at[WEIGHT])
    totals, workings = [], []
    for held_out in watched(plan.folds, len(plan.folds), "Cross-validating"):
        others = np.setdiff1d(np.arange(len(plan.data)), held_out)
        rows = Rows(plan.data.take(others), test=plan.data.take(held_out))
        fold = Working(rules_of(replace(plan, rows=rows, folds=(), alpha=None)))
        if not is_small:  # Weights in floats put all that is worked out from them in floats.
            fold = fold.but({WEIGHT: lambda at: Step(at.usual().floats)})
        # Where α equals that of a cut, the cut is made, as equal costs take the smaller tree.
        cuts_made = np.searchsorted(fold[ALPHAS].floats, alphas * (1 + TIE_TOLERANCE), "right")
        errors = arithmetic.array(fold[TEST_ERRORS])[cuts_made]
        totals.append(errors * arithmetic.total(weights[held_out]))
        workings += [fold] if plan.is_short else []
    return Step(Folds(np.array(totals), workings), REGROWING)


def _cv_error(at: Place) -> Step:
    by_fold = at[FOLD_ERRORS].values.totals
    arithmetic = DECIMALS if by_fold.dtype == float else EXACT
    rows = arithmetic.total(arithmetic.array(at[WEIGHT]))
    errors = (_per_row(arithmetic, totals, rows) for totals in by_fold.T)
    return step_of(arithmetic, errors, POOLING)


def _per_row(arithmetic: Arithmetic, totals: np.ndarray, rows: Value) -> Constant:
    total = arithmetic.total(totals)
    terms = slots(totals if len(totals) <= MOST_TERMS_SHOWN else [total])
    worked = Worked(Quotient((sum_of(terms), Slot("rows"))), terms | {Slot("rows"): rows})
    return Constant(arithmetic.number(total / rows), worked)


def left_out(plan: TreePlan) -> np.ndarray:
    """A table with a line for each tree, which says whether its sample left out each row."""
    return np.array([~np.isin(np.arange(len(plan.data)), sample) for sample in plan.samples])


def bagged_from(plan: TreePlan, is_used: np.ndarray, at: Place) -> Step:
    """Each row's prediction from some of the trees. It is None for a row that has none."""
    arithmetic, by_tree = of_each_tree(plan, LEAF_OF_ROW, at)
    rows = np.flatnonzero(is_used.any(axis=0)).tolist()
    found = {row: plan.response.bagged(arithmetic, by_tree[is_used[:, row], row]) for row in rows}
    values = plan.response.values(arithmetic, (one.value for one in found.values()))
    if len(rows) < len(plan.data):
        by_row = dict(zip(rows, values, strict=True))
        values = tuple(by_row.get(row) for row in range(len(plan.data)))
    return Step(values, OUT_OF_BAG_RULE, lambda row: found[row].worked if row in found else None)


def rows_out_of_bag(plan: TreePlan) -> np.ndarray:
    """The rows that count, and that some sample left out."""
    return np.intersect1d(np.flatnonzero(left_out(plan).any(axis=0)), plan.data.counted_rows)


def _out_of_bag_error(plan: TreePlan, at: Place) -> Step:
    response, rows = plan.response, rows_out_of_bag(plan)
    predicted = at[OUT_OF_BAG].take(rows)
    # A mistaken way of choosing the trees can leave a row with no prediction.
    if not len(rows) or any(value is None for value in predicted.values):
        return Step((None,))
    if isinstance(predicted.values[0], float):
        predicted = Step(predicted.floats)
    sample = response.sample(at[RESPONSE], at[WEIGHT], predicted).on(rows)
    errors = response.errors(sample, response.array(sample.arithmetic, predicted))
    error = mean(sample.arithmetic, errors, sample.weights)
    return step_of(sample.arithmetic, [error], response.error_rule)
