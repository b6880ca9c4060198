"""Problems on a table of subtrees, and their question templates."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate, pairwise

import numpy as np
from propcache.api import cached_property
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.files.fields import Field, Fields, amounts, amounts_in, one_amount, unread
from srmcalc.files.nodes import Node
from srmcalc.kinds.pruning.rules import (
    ALPHAS,
    COSTS,
    CV_ERROR,
    EQUAL_COSTS,
    FIRST_ALPHA,
    LEAST_COST,
    MISTAKES,
    PENALISED,
    PENALTY,
    SEQUENCE,
    SIZE,
    SIZES,
    alphas_of_the_sequence,
    askable_size,
    by_cross_validation,
    cost_complexity,
    lines_by_size,
    no_penalty,
    sequence_of_subtrees,
    what_happens_at,
)
from srmcalc.maths.sentences import Text, convention, say
from srmcalc.maths.tree import Number
from srmcalc.maths.writing import NumberStyle, setting
from srmcalc.subjects.askables import Askable, Askables, Asked
from srmcalc.subjects.items import SUBTREE, BySize, Items
from srmcalc.subjects.subject import Kind, Subject
from srmcalc.subjects.templates import NUMBER_WORDS, Dice, Spec, Templates, worded
from srmcalc.working.arithmetic import arithmetic_of, lowest, mean, step_of
from srmcalc.working.document import Block, Document, Table
from srmcalc.working.mistakes import Variant
from srmcalc.working.rules import Given
from srmcalc.working.steps import Place, Quantity, Rule, Step, StepId, Working

_STORY = (
    "A large regression tree for claim costs is pruned back to five nested subtrees. The table "
    "shows the number of terminal nodes (leaves) and the training RSS of each"
)


def _sequence(dice: Dice, most_leaves: int) -> tuple[Spec, list[int]]:
    """Subtrees from the largest, and the α at which each gives way to the next."""
    sizes = dice.ascending(5, range(1, most_leaves + 1))[::-1]
    alphas = dice.ascending(4, range(4, 60, 3))
    rises = (
        alpha * (big - small) for alpha, (big, small) in zip(alphas, pairwise(sizes), strict=True)
    )
    rss = list(accumulate(rises, initial=5 * dice.between(12, 60)))
    return {"kind": "pruning", "leaves": sizes, "rss": rss}, alphas


TEMPLATES = Templates(["pruning"])


_QUESTIONS = {
    "penalised_cost": (
        "Calculate the cost-complexity criterion, at {alpha}, of the subtree with {size} leaves."
    ),
    "size": "Determine how many terminal nodes cost-complexity pruning selects when {alpha}.",
    "least_cost": "Calculate the least value of the cost-complexity criterion when {alpha}.",
}


@TEMPLATES.add("penalised-cost", levels=(1,), tests=["splits-for-leaves"], ask="penalised_cost")
@TEMPLATES.add("best-size", levels=(2, 3), ask="size")
@TEMPLATES.add("least-cost", levels=(2, 3), tests=["splits-for-leaves"], ask="least_cost")
def _penalised(dice: Dice, ask: str) -> Spec:
    spec, alphas = _sequence(dice, 5 + 2 * dice.level)
    alpha, row = (dice.pick([alphas[0] - 2, *(one + 1 for one in alphas)]), dice.pick((1, 2, 3, 4)))
    spec |= {"alpha": alpha, "ask": [ask]} | ({"row": row} if ask == "penalised_cost" else {})
    return worded(
        f"{_STORY}.",
        _QUESTIONS[ask].format(alpha=f"`α = {alpha}`", size=spec["leaves"][row - 1]),
        **spec,
    )


@TEMPLATES.add("first-alpha", levels=(2,), tests=["alpha-per-leaf"])
def _first_alpha(dice: Dice) -> Spec:
    spec, _ = _sequence(dice, 14)
    question = (
        "Calculate the value of `α` above which cost-complexity pruning no longer selects the "
        "largest of these subtrees."
    )
    return worded(f"{_STORY}.", question, **spec, ask=["first_alpha"])


@TEMPLATES.add("later-alpha", levels=(3,), tests=["alpha-per-leaf"])
def _later_alpha(dice: Dice) -> Spec:
    (spec, _), cut = _sequence(dice, 14), dice.pick((2, 3, 4))
    question = (
        "Calculate the value of `α` above which cost-complexity pruning selects a subtree with "
        f"fewer than {spec['leaves'][cut - 1]} terminal nodes."
    )
    return worded(f"{_STORY}.", question, **spec, ask=["alpha"], row=cut)


@TEMPLATES.add("cross-validation", levels=(1, 2, 3))
def _cross_validated(dice: Dice) -> Spec:
    spec, _ = _sequence(dice, 12)
    best, least = dice.pick(range(5)), dice.between(20, 50)

    # As for 120 claims, whose training error is from 60% to 95% of the least held-out error.
    low, *_, high = spec["rss"]
    spec["rss"] = [round(least * (72 + 42 * (rss - low) / (high - low))) for rss in spec["rss"]]

    def errors(spread: int) -> list[int]:
        return [least + 2 * abs(place - best) + dice.between(0, spread) for place in range(5)]

    if dice.level == 1:
        spec["cv_error"], story = errors(1), "its cross-validation mean squared error"
    else:
        spec["folds"] = [errors(7) for _ in range(dice.level + 1)]
        story = (
            f"its mean squared error on each of {NUMBER_WORDS[dice.level + 1]} equal held-out folds"
        )
    question = "Determine how many terminal nodes cross-validation selects."
    return worded(f"{_STORY}, with {story}.", question, **spec, ask=["size"])


_LEAVES = Field("leaves", amounts(), "Each subtree's number of leaves.")
_ALPHA = Field("alpha", one_amount(), "The penalty for each leaf.")
_FIELDS: list[Field] = [
    _LEAVES,
    Field("rss", unread("LIST"), "Each subtree's RSS."),
    Field("errors", unread("LIST"), "Or how many rows each misclassifies."),
    _ALPHA,
    Field("cv_error", unread("LIST"), "Or each subtree's cross-validation error."),
    Field("folds", unread("LIST"), "Or each subtree's error on one fold. Repeats.", repeats=True),
]


FOLDS = Quantity("folds", "folds", unit="error")  # Fold after fold.

_HEADINGS = {"leaves": "leaves", "rss": "RSS", "errors": "misclassified", "cv_error": "CV error"}
_ERRORS = {"rss": "its RSS", "errors": "the number that it misclassifies"}
_ALIKE = {LEAST_COST: PENALISED, FIRST_ALPHA: ALPHAS}

Column = list[Expr]


class Subtrees(Subject):
    topic = "pruning"
    title = "Choosing a subtree"

    def __init__(self, columns: dict[str, Column], folds: list[Column], alpha: Expr | None):
        self.columns, self.folds, self.alpha = columns, folds, alpha
        error = next((name for name in _ERRORS if name in columns), "")
        rules: dict[Quantity, Rule] = {SIZES: Given(tuple(columns["leaves"]))}
        if error:
            rules |= {COSTS: Given(tuple(columns[error])), **cost_complexity(_ERRORS[error])}
            rules |= {SEQUENCE: sequence_of_subtrees, ALPHAS: alphas_of_the_sequence}
        if alpha is not None:
            rules[PENALTY] = Given((alpha,))
        if folds:
            rules[FOLDS] = Given(tuple(value for fold in folds for value in fold))
            rules[CV_ERROR] = _mean_over_the_folds
        elif "cv_error" in columns:
            rules[CV_ERROR] = Given(tuple(columns["cv_error"]))
        self.chosen_by = CV_ERROR if CV_ERROR in rules else PENALISED
        if CV_ERROR in rules:
            rules[SIZE] = by_cross_validation
        self.working = Working(rules)

    @classmethod
    def read(cls, fields: Fields) -> "Subtrees":
        training, held_out = fields.one_of(*_ERRORS), fields.one_of("cv_error", "folds", "alpha")
        if not training and held_out in (None, "alpha"):
            raise InputError("give each subtree's rss, errors, cv_error or folds.")
        lists = [name for name in _HEADINGS if name in fields]
        fields = fields.as_columns(*lists)
        sizes = fields.read(_LEAVES)
        if len(set(sizes)) < 2 or not all(size.is_Integer and size > 0 for size in sizes):
            message = "give each subtree's number of leaves. There must be two sizes or more."
            raise InputError(message, fields["leaves"].where)
        columns = {name: _one_each(fields[name], len(sizes)) for name in lists}
        by_size = sorted(zip(sizes, columns[training], strict=True)) if training else []
        if (
            any(big > small and worse > error for (small, error), (big, worse) in pairwise(by_size))
            and not held_out
        ):
            message = "a larger subtree has more training error here. Check the order of the lists."
            raise InputError(message, fields[str(training)].where)
        folds = fields["folds"].items if "folds" in fields else []
        alpha = fields.get(_ALPHA, None)
        return cls(columns, [_one_each(fold, len(sizes)) for fold in folds], alpha)

    @cached_property
    def askables(self) -> Askables:
        if self.chosen_by is CV_ERROR:
            quantities = [SIZE, CV_ERROR] if self.folds else [SIZE]
        elif self.alpha is None:
            quantities = [FIRST_ALPHA]
        else:
            quantities = [SIZE, PENALISED, LEAST_COST, FIRST_ALPHA]
        if FIRST_ALPHA in quantities and len(self.working[ALPHAS].values):
            quantities.append(ALPHAS)
        return Askables(map(self._askable, quantities))

    def _askable(self, quantity: Quantity) -> Askable:
        if quantity is SIZE:
            return askable_size(self.working, self.chosen_by)
        alike = _ALIKE.get(quantity, quantity)
        why_not = partial(what_happens_at, self.working) if alike is ALPHAS else None
        return Askable.of(quantity, alike=(StepId(alike),), why_not=why_not)

    def facts(self, asked: Sequence[Asked]) -> Document:
        columns = {_HEADINGS[name]: column for name, column in self.columns.items()}
        columns |= {f"fold {number}": fold for number, fold in enumerate(self.folds, 1)}
        shown: dict[Text, Sequence[Text]] = {
            heading: list(map(setting, column)) for heading, column in columns.items()
        }
        # Beside its size, a subtree's number would only mislead, unless it is asked for by that.
        if any(one.quantity.unit == SUBTREE for one in asked):
            shown = {SUBTREE: [Number(str(n + 1)) for n in range(len(columns["leaves"]))], **shown}
        document: Document = ["You are given these subtrees.", Table.of_columns(shown.items())]
        if self.folds:
            document.append(
                "Each fold's column is the error on it, and the folds are equally large."
            )
        if self.alpha is not None:
            sentence = "Cost-complexity pruning is used, with `α = {alpha}`."
            document.append(say(sentence, alpha=setting(self.alpha)))
        return (
            document if self.is_clear_cut else [*document, convention("tied subtrees", EQUAL_COSTS)]
        )

    @property
    def is_clear_cut(self) -> bool:
        return SIZE.name not in self.askables or len(lowest(self.working[self.chosen_by])) == 1

    def lines(self, style: NumberStyle, step_id: StepId, needed: Sequence[int]) -> Iterable[Block]:
        by_size = lines_by_size(self.working, step_id, style, needed)
        return by_size or super().lines(style, step_id, needed)

    def items_of(self, step_id: StepId) -> Items:
        if step_id.quantity.unit == SUBTREE:
            return BySize(sizes=list(self.columns["leaves"]))
        return super().items_of(step_id)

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


KIND = Kind(
    _FIELDS,
    Subtrees.read,
    examples=[
        '--leaves "5, 3, 2, 1" --rss "40, 64, 100, 220" --alpha 20',
        '--leaves "5, 3, 1" --folds "31, 24, 40" --folds "27, 26, 44"',
    ],
    templates=[TEMPLATES],
    mistakes=MISTAKES,
)
