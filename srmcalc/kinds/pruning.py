"""A table of subtrees, and the choice among them by penalised cost or by cross-validation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from sympy import Expr

from srmcalc.declarations import Field
from srmcalc.errors import InputError, counted
from srmcalc.files.fields import Fields, Node, amounts_in, as_columns
from srmcalc.kinds.askables import LISTED, Askable, Askables, Asked
from srmcalc.kinds.items import SUBTREE, BySize, Items
from srmcalc.kinds.pruning_questions import generators
from srmcalc.kinds.subject import Kind, Subject
from srmcalc.maths.measure import Value, as_float
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, convention, joined, say
from srmcalc.maths.tree import Number
from srmcalc.maths.writing import NumberStyle, setting
from srmcalc.working.arithmetic import arithmetic_of, mean, places_of_least, step_of, worked_from
from srmcalc.working.document import Block, Document, Section, Table
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import Given, copy_of, scaled
from srmcalc.working.showing import result_of
from srmcalc.working.steps import Place, Quantity, Rule, Step, StepId, Working, amount

PENALTY = Quantity("penalty", maths("α"), is_constant=True)
SIZES = amount("sizes", "sizes", "the number of leaves", SUBTREE)
COSTS = amount("cost", "cost", "the cost before the penalty", SUBTREE)
PENALISED = amount(
    "penalised_cost",
    "penalised cost",
    "the penalised cost",
    SUBTREE,
    nouns=("penalised cost", "penalized"),
)
LEAST_COST = amount(
    "least_cost",
    "least cost",
    "the penalised cost of the best subtree",
    nouns=("least cost", "min", "minimum", "lowest"),
)
SIZE = amount(
    "size",
    "size",
    "the number of leaves in the best subtree",
    nouns=("number of leaves", "terminal nodes", "leaf"),
)
FIRST_ALPHA = amount(
    "first_alpha",
    maths("α"),
    say("the least `α` at which a smaller subtree is preferred to the largest"),
    nouns=("penalty α",),
)

ALPHAS = amount(
    "alpha", maths("α"), say("the `α` at which the tree is cut back"), "cut", nouns=("penalty α",)
)
SEQUENCE = Quantity("sequence", "sequence")  # The places of the subtrees that some α chooses.

EQUAL_COSTS = "Of equal costs, the smaller tree is taken."


def penalty_in_words(error: Text) -> Text:
    sentence = "A subtree `T` costs {error} plus `α|T|`, where `|T|` counts its leaves."
    return say(sentence, error=error)


def cost_complexity(error: Text) -> dict[Quantity, Rule]:
    """The rules of cost-complexity pruning. `error` names the cost before the penalty."""

    def penalised(at: Place) -> Step:
        arithmetic = arithmetic_of(at[COSTS], at[SIZES], at[PENALTY])
        (alpha,), *columns = (arithmetic.array(at[one]) for one in (PENALTY, COSTS, SIZES))
        costs = (
            worked_from(arithmetic, "{cost} + {alpha} × {size}", cost=cost, alpha=alpha, size=size)
            for cost, size in zip(*columns, strict=True)
        )
        return step_of(arithmetic, costs, penalty_in_words(error))

    return {
        PENALISED: penalised,
        SIZE: of_the_least(
            SIZES, PENALISED, f"Take the subtree of least penalised cost. {EQUAL_COSTS}"
        ),
        LEAST_COST: of_the_least(PENALISED, PENALISED, "Take the least of the penalised costs."),
        FIRST_ALPHA: _first_alpha,
    }


def best_place(figures: Step, sizes: Step) -> int:
    """The index of the least figure; or of several, that of the smallest tree."""
    arithmetic = arithmetic_of(figures)
    places = places_of_least(arithmetic, arithmetic.array(figures))
    return min(places, key=lambda place: sizes.floats[place])


def of_the_least(wanted: Quantity, by: Quantity, method: str = "") -> Rule:
    def rule(at: Place) -> Step:
        place = best_place(at[by], at[SIZES])
        return Step(at[wanted].values[place : place + 1], method)

    return rule


def _first_alpha(at: Place) -> Step:
    arithmetic = arithmetic_of(at[COSTS], at[SIZES])
    subtrees = list(zip(arithmetic.array(at[COSTS]), arithmetic.array(at[SIZES]), strict=True))
    cost, size = min(subtrees, key=lambda subtree: (-subtree[1], as_float(subtree[0])))
    crossings = [
        worked_from(arithmetic, "({c} - {cost})/({size} - {s})", c=c, s=s, cost=cost, size=size)
        for c, s in subtrees
        if s < size
    ]
    method = say(
        "A smaller subtree catches up when `α` reaches the error that it adds, over the leaves "
        "that it saves. Take the least such ratio."
    )
    return step_of(arithmetic, sorted(crossings, key=lambda one: as_float(one.value))[:1], method)


BREAK_EVEN = say(
    "A cut pays once `α` reaches the error that it adds, divided by the leaves that it saves."
)


def cuts_between(costs: Step, sizes: Step) -> Step:
    """The α at which each subtree of a sequence gives way to the next."""
    arithmetic = arithmetic_of(costs, sizes)
    subtrees = zip(arithmetic.array(costs), arithmetic.array(sizes), strict=True)
    ratios = (
        worked_from(arithmetic, "({c} - {cost})/({size} - {s})", c=c, s=s, cost=cost, size=size)
        for (cost, size), (c, s) in pairwise(subtrees)
    )
    return step_of(arithmetic, ratios, BREAK_EVEN)


def _sequence(at: Place) -> Step:
    """The places of the subtrees that are best at some α, from the largest to the smallest."""
    arithmetic = arithmetic_of(at[COSTS], at[SIZES])
    costs, sizes = arithmetic.array(at[COSTS]), arithmetic.array(at[SIZES])
    places = [best_place(at[COSTS], at[SIZES])]
    while len(smaller := np.flatnonzero(at[SIZES].floats < at[SIZES].floats[last := places[-1]])):
        ratios = (costs[smaller] - costs[last]) / (sizes[last] - sizes[smaller])
        places.append(min(smaller[places_of_least(arithmetic, ratios)], key=sizes.__getitem__))
    method = (
        "From the subtree of least error, go to the smaller one that adds the least error for "
        "each leaf that it saves, and repeat."
    )
    return Step(places, method)


def _alphas(at: Place) -> Step:
    places = at[SEQUENCE].values
    return cuts_between(at[COSTS].take(places), at[SIZES].take(places))


# The situation is the quantity by which the best subtree is chosen.
MISTAKES = Mistakes[Quantity]()


def _penalising(count: Callable[[np.ndarray], np.ndarray]) -> Rule:
    return lambda at: Step(at[COSTS].floats + at[PENALTY].floats * count(at[SIZES].floats))


@MISTAKES.add("splits-for-leaves", "counted splits or nodes for |T|", is_common=True)
def splits_for_leaves(chosen_by: Quantity) -> Iterator[Variant]:
    sentence = "You counted the splits. In `α|T|`, `|T|` is the number of leaves, one more."
    yield Variant({PENALISED: _penalising(lambda leaves: leaves - 1)}, sentence)
    sentence = "You counted every node. In `α|T|`, `|T|` is the number of leaves alone."
    yield Variant({PENALISED: _penalising(lambda leaves: 2 * leaves - 1)}, sentence)


@MISTAKES.add("larger-of-equals", "took the larger of two equally good subtrees", is_common=True)
def larger_of_equals(chosen_by: Quantity) -> Iterator[Variant]:
    def largest(at: Place) -> Step:
        return Step(at[SIZES].floats[[best_place(at[chosen_by], scaled(at[SIZES], [-1]))]])

    yield Variant({SIZE: largest}, "You took a subtree that ties with a smaller. The smaller wins.")


@MISTAKES.add("no-penalty", "went by the training error alone", is_common=True)
def no_penalty(chosen_by: Quantity) -> Iterator[Variant]:
    sentence = "You went by the training error alone, which always favours the largest tree."
    if chosen_by is PENALISED:
        yield Variant({PENALISED: copy_of(COSTS)}, f"{sentence} Add `α|T|`.")
        sentence = "You gave the best subtree's training error. Add `α|T|`."
        yield Variant({LEAST_COST: of_the_least(COSTS, PENALISED)}, sentence)
    else:
        yield Variant({SIZE: of_the_least(SIZES, COSTS)}, sentence)


@MISTAKES.add("largest-cost", "took the subtree that costs most")
def largest_cost(chosen_by: Quantity) -> Iterator[Variant]:
    def of_the_greatest(wanted: Quantity) -> Rule:
        return lambda at: Step(at[wanted].floats[[at[chosen_by].floats.argmax()]])

    changes = {SIZE: of_the_greatest(SIZES), LEAST_COST: of_the_greatest(PENALISED)}
    yield Variant(dict(changes.items()), "You took the greatest figure. The best has the least.")


@MISTAKES.add("alpha-per-leaf", "did not divide by the leaves that are saved")
def alpha_per_leaf(chosen_by: Quantity) -> Iterator[Variant]:
    def rise(at: Place) -> Step:
        costs = np.sort(at[COSTS].floats)
        return Step(costs[1:2] - costs[:1])

    sentence = "You gave the rise in the error. Divide it by the number of leaves that are saved."
    yield Variant({FIRST_ALPHA: rise}, sentence)

    def rises(at: Place) -> Step:
        is_a_table = SEQUENCE in at.working.rules
        return Step(np.diff(at[COSTS].floats[at[SEQUENCE].values if is_a_table else slice(None)]))

    yield Variant({ALPHAS: rises}, sentence)


FOLDS = Quantity("folds", "folds", unit="error")  # Fold after fold.
CV_ERROR = amount("cv_error", "CV error", "the cross-validation error", SUBTREE)

LEAST_CV_ERROR = "Take the subtree of least cross-validation error, and of equals the smallest."
by_cross_validation = of_the_least(SIZES, CV_ERROR, LEAST_CV_ERROR)

_HEADINGS = {"leaves": "leaves", "rss": "RSS", "errors": "misclassified", "cv_error": "CV error"}
_ERRORS = {"rss": "its RSS", "errors": "the number that it misclassifies"}
_ALIKE = {LEAST_COST: PENALISED, FIRST_ALPHA: ALPHAS}

Column = list[Expr]


def askable_size(working: Working, chosen_by: Quantity) -> Askable:
    """The size of the best subtree, as something to ask for."""

    def why_not(size: Value | str) -> Text:
        figures = dict(zip(working[SIZES].values, working[chosen_by].values, strict=True))
        if size not in figures:
            return "No subtree here has that size."
        sentence = "For that subtree {name} is {figure}, and another does better."
        return say(sentence, name=chosen_by.wording, figure=NumberStyle().rounded(figures[size]))

    return Askable.of(SIZE, LISTED, alike=(StepId(SIZES),), why_not=why_not)


def lines_by_size(working: Working, step_id: StepId, style: NumberStyle) -> list[Text]:
    """What a solution shows of a step that compares subtrees, each named by its size."""
    quantity, step = step_id.quantity, working[step_id]
    if quantity is SIZE:
        return [f"It has {_leaves(step.values[0])}."]
    if quantity is SEQUENCE:
        return [f"Their sizes are {', '.join(map(str, working[SIZES].take(step.values).values))}."]
    sizes = list(map(_leaves, working[SIZES].values))
    if quantity is ALPHAS:
        places = working[SEQUENCE].values if SEQUENCE in working.rules else range(len(sizes))
        sizes = [f"From {sizes[a]} to {sizes[b]}" for a, b in pairwise(places)]
    elif quantity.unit != SUBTREE:
        return []
    return [joined([f"{size}:", result_of(step, n, style)]) for n, size in enumerate(sizes)]


def _leaves(size: Expr) -> str:
    return counted(int(size), "leaf", "leaves")


class Subtrees(Subject):
    topic = "pruning"
    title = "Choosing a subtree"

    def __init__(self, columns: dict[str, Column], folds: list[Column], alpha: Expr | None):
        self.columns, self.folds, self.alpha = columns, folds, alpha
        error = next((key for key in _ERRORS if key in columns), "")
        rules: dict[Quantity, Rule] = {SIZES: Given(tuple(columns["leaves"]))}
        if error:
            rules |= {COSTS: Given(tuple(columns[error])), **cost_complexity(_ERRORS[error])}
            rules |= {SEQUENCE: _sequence, ALPHAS: _alphas}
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
        if FIRST_ALPHA in quantities and len(self.working[ALPHAS].values):
            quantities.append(ALPHAS)
        return Askables(
            askable_size(self.working, self.chosen_by)
            if one is SIZE
            else Askable.of(one, alike=(StepId(_ALIKE.get(one, one)),))
            for one in quantities
        )

    def facts(self, asked: Sequence[Asked]) -> Document:
        columns = {_HEADINGS[key]: column for key, column in self.columns.items()}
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
        if SIZE.key not in self.askables:
            return True
        figures = self.working[self.chosen_by]
        arithmetic = arithmetic_of(figures)
        return len(places_of_least(arithmetic, arithmetic.array(figures))) == 1

    def lines(self, style: NumberStyle, step_id: StepId) -> Iterable[Block]:
        return lines_by_size(self.working, step_id, style) or super().lines(style, step_id)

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


def formulas(srm: bool) -> Document:
    return [Section("Pruning", [penalty_in_words("its RSS"), BREAK_EVEN, LEAST_CV_ERROR])]


KIND = Kind(
    [
        Field("leaves", "Each subtree's number of leaves.", "LIST"),
        Field("rss", "Each subtree's RSS.", "LIST"),
        Field("errors", "Or how many rows each misclassifies.", "LIST"),
        Field("alpha", "The penalty for each leaf."),
        Field("cv_error", "Or each subtree's cross-validation error.", "LIST"),
        Field("folds", "Or each subtree's error on one fold. Repeats.", "LIST", repeats=True),
    ],
    Subtrees.read,
    examples=[
        '--leaves "5, 3, 2, 1" --rss "40, 64, 100, 220" --alpha 20',
        '--leaves "5, 3, 1" --folds "31, 24, 40" --folds "27, 26, 44"',
    ],
    generators=generators,
    mistakes=MISTAKES,
    formulas=formulas,
)
