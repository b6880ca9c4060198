"""A table of subtrees: their sizes, and their training or cross-validation errors."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from sympy import Expr

from srmcalc.document import Document, Table
from srmcalc.errors import InputError
from srmcalc.exact.writing import setting
from srmcalc.files.fields import Fields, amounts_in
from srmcalc.files.nodes import Node, as_columns
from srmcalc.kinds.answers import LISTED, NUMBERS
from srmcalc.kinds.askables import Askable, Askables, Asked
from srmcalc.kinds.items import BySize, Items
from srmcalc.kinds.pruning.mistakes import MISTAKES, no_penalty
from srmcalc.kinds.pruning.rules import (
    COSTS,
    EQUAL_COSTS,
    FIRST_ALPHA,
    LEAST_COST,
    PENALISED,
    PENALTY,
    SIZE,
    SIZES,
    SUBTREE,
    cost_complexity,
    of_the_least,
)
from srmcalc.kinds.subject import Subject
from srmcalc.notation.sentences import Text, say
from srmcalc.notation.tree import Number
from srmcalc.working.arithmetic import arithmetic_of, mean, places_of_least, step_of
from srmcalc.working.mistakes import Variant
from srmcalc.working.rules import Given
from srmcalc.working.steps import NOT_NEGATIVE, Place, Quantity, Rule, Step, StepId, Working

FOLDS = Quantity("folds", "folds", unit="error")  # Fold after fold.
CV_ERROR = Quantity(
    "cv_error", "CV error", "the cross-validation error", SUBTREE, bounds=NOT_NEGATIVE
)

_HEADINGS = {"leaves": "leaves", "rss": "RSS", "errors": "misclassified", "cv_error": "CV error"}
_ERRORS = {"rss": "its RSS", "errors": "the number that it misclassifies"}
_ALIKE = {SIZE: SIZES, LEAST_COST: PENALISED}

Column = list[Expr]


class Subtrees(Subject):
    topic = "trees"
    title = "Choosing a subtree"

    def __init__(self, columns: dict[str, Column], folds: list[Column], alpha: Expr | None):
        self.columns, self.folds, self.alpha = columns, folds, alpha
        error = next((key for key in _ERRORS if key in columns), "")
        rules: dict[Quantity, Rule] = {SIZES: Given(tuple(columns["leaves"]))}
        if error:
            rules |= {COSTS: Given(tuple(columns[error])), **cost_complexity(_ERRORS[error])}
        if alpha is not None:
            rules[PENALTY] = Given((alpha,))
        if folds:
            rules[FOLDS] = Given(tuple(value for fold in folds for value in fold))
            rules[CV_ERROR] = _mean_over_the_folds
        elif "cv_error" in columns:
            rules[CV_ERROR] = Given(tuple(columns["cv_error"]))
        self.chosen_by = CV_ERROR if CV_ERROR in rules else PENALISED
        if CV_ERROR in rules:
            method = f"Take the subtree of least cross-validation error. {EQUAL_COSTS}"
            rules[SIZE] = of_the_least(SIZES, CV_ERROR, method)
        self.working = Working(dict(rules.items()))

    @classmethod
    def read(cls, fields: Fields) -> "Subtrees":
        training, held_out = fields.one_of(*_ERRORS), fields.one_of("cv_error", "folds", "alpha")
        if not training and held_out in (None, "alpha"):
            raise InputError("give each subtree's rss, errors, cv_error or folds.")
        lists = as_columns(
            {key: fields[key] for key in _HEADINGS if key in fields or key == "leaves"}
        )
        sizes = amounts_in(lists["leaves"])
        if len(set(sizes)) < 2 or not all(size.is_Integer and size > 0 for size in sizes):
            message = "give each subtree's number of leaves. There must be two sizes or more."
            raise InputError(message, fields["leaves"].where)
        columns = {key: _one_each(node, len(sizes)) for key, node in lists.items()}
        by_size = sorted(zip(sizes, columns[training], strict=True)) if training else []
        if (
            any(big > small and worse > error for (small, error), (big, worse) in pairwise(by_size))
            and not held_out
        ):
            message = "a larger subtree has more training error here. Check the order of the lists."
            raise InputError(message, fields[str(training)].where)
        folds = fields["folds"].items if "folds" in fields else []
        (alpha,) = _one_each(fields["alpha"], 1) if "alpha" in fields else (None,)
        return cls(columns, [_one_each(fold, len(sizes)) for fold in folds], alpha)

    @cached_property
    def askables(self) -> Askables:
        if self.chosen_by is CV_ERROR:
            quantities = [SIZE, CV_ERROR] if self.folds else [SIZE]
        elif self.alpha is None:
            quantities = [FIRST_ALPHA]
        else:
            quantities = [SIZE, PENALISED, LEAST_COST, FIRST_ALPHA]
        return Askables(
            Askable.of(
                one, LISTED if one is SIZE else NUMBERS, alike=(StepId(_ALIKE.get(one, one)),)
            )
            for one in quantities
        )

    def facts(self, asked: Sequence[Asked]) -> Document:
        columns = {_HEADINGS[key]: column for key, column in self.columns.items()}
        columns |= {f"fold {number}": fold for number, fold in enumerate(self.folds, 1)}
        rows: list[list[Text]] = [
            [Number(str(number)), *map(setting, row)]
            for number, row in enumerate(zip(*columns.values(), strict=True), 1)
        ]
        document: Document = ["You are given these subtrees.", Table([SUBTREE, *columns], rows)]
        if self.folds:
            document.append(
                "Each fold's column is the error on it, and the folds are equally large."
            )
        if self.alpha is not None:
            sentence = "Cost-complexity pruning is used, with `α = {alpha}`."
            document.append(say(sentence, alpha=setting(self.alpha)))
        return document if self.is_clear_cut else [*document, EQUAL_COSTS]

    @property
    def is_clear_cut(self) -> bool:
        if SIZE.key not in self.askables:
            return True
        figures = self.working[self.chosen_by]
        arithmetic = arithmetic_of(figures)
        return len(places_of_least(arithmetic, arithmetic.array(figures))) == 1

    def items_of(self, step_id: StepId) -> Items:
        return BySize(self.columns["leaves"]) if step_id.quantity.unit == SUBTREE else Items()

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        found = MISTAKES.made_in(self.chosen_by)
        has_costs = COSTS in self.working.rules
        return [(name, one) for name, one in found if has_costs or name != no_penalty.id]


def _one_each(node: Node, count: int) -> Column:
    if len(values := amounts_in(node.expecting(count))) != count:
        raise InputError(f"this has {len(values)} values, where {count} are needed.", node.where)
    return values


def _mean_over_the_folds(at: Place) -> Step:
    arithmetic = arithmetic_of(at[FOLDS])
    by_subtree = np.transpose(arithmetic.array(at[FOLDS]).reshape(-1, len(at[SIZES].values)))
    means = (mean(arithmetic, errors) for errors in by_subtree)
    return step_of(arithmetic, means, "Average each subtree's errors over the folds.")
