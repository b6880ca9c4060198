"""The round loop: pseudo-residuals, a tree, its leaf values, the update.

A run is exact while its scores are short enough to read, and goes on in decimals from there.
"""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import sympy
from sympy import Expr

from srmcalc.boosting.arithmetic import DECIMALS, EXACT, Arithmetic, finite, floats
from srmcalc.boosting.constants import Sample, Worked
from srmcalc.boosting.growing import Growth, grow
from srmcalc.boosting.plan import Plan
from srmcalc.boosting.search import Criterion
from srmcalc.boosting.trees import Tree
from srmcalc.data.dataset import Dataset
from srmcalc.errors import InputError
from srmcalc.exact.measure import Value, approximate, as_float
from srmcalc.exact.writing import is_readable
from srmcalc.losses.arrays import NOISE, array_value

MOST_EXACT_ROWS = 200
MOST_EXACT_ROUNDS = 50

Watch = Callable[[Iterable[int]], Iterable[int]]


@dataclass(frozen=True)
class State:
    """The responses and the current scores, in one kind of number."""

    plan: Plan
    arithmetic: Arithmetic
    y: np.ndarray | None
    scores: np.ndarray

    def __post_init__(self) -> None:
        scores, link = finite(floats(self.scores)), self.plan.loss.link
        if link and link.symbol == "mu":
            finite(np.exp(np.abs(scores) / 2))  # Neither mu nor 1/mu may overflow.

    def in_decimals(self) -> "State":
        target = self.plan.data.target
        return State(self.plan, DECIMALS, target.values if target else None, floats(self.scores))

    def quantity(self, name: str) -> np.ndarray:
        """F, p, mu, raw_residual or pseudo_residual, for every row."""
        loss, arithmetic = self.plan.loss, self.arithmetic
        if name == "F":
            return self.scores
        if name in ("p", "mu"):
            return arithmetic.evaluate(loss.read(name), self.scores, self.scores)
        assert self.y is not None
        if name == "raw_residual":
            return arithmetic.add(self.y, -self.scores)
        return arithmetic.pseudo_residuals(loss, self.y, self.scores, self.plan.rules.corner)

    def training_loss(self) -> float | None:
        if not (target := self.plan.data.target):
            return None
        losses = array_value(self.plan.loss.expression, target.values, floats(self.scores))
        return float(finite(losses.mean(), largest=math.inf))


@dataclass(frozen=True)
class Steps:
    """A round's row-by-row working, which a long run does not keep."""

    number: int
    before: State
    g: np.ndarray | None
    h: np.ndarray | None
    growth: Growth
    rows: dict[Tree, np.ndarray]
    after: State


@dataclass(frozen=True)
class Round:
    number: int
    tree: Tree
    leaves: dict[Tree, Worked]
    sizes: dict[Tree, int]
    tie: bool
    is_exact: bool
    training_loss: float | None
    steps: Steps | None
    doubt: str = ""  # Why the real library may differ from here on.


@dataclass
class Run:
    plan: Plan
    start: Worked
    starting_loss: float | None
    state: State
    rounds: list[Round] = field(default_factory=list)

    def staged_scores(self, data: Dataset) -> Iterator[np.ndarray]:
        """The scores of any rows after each round."""
        arithmetic = self.state.arithmetic if len(data) <= MOST_EXACT_ROWS else DECIMALS
        scores = arithmetic.repeated(self.start.value, len(data))
        for one in self.rounds:
            scores = advance(arithmetic, scores, self.plan.rate, one.tree.route(data))
            yield scores

    def predict(self, data: Dataset) -> np.ndarray:
        return deque(self.staged_scores(data), maxlen=1).pop()

    def first_doubt(self) -> Round | None:
        return next((one for one in self.rounds if one.doubt), None)

    def first_rise(self) -> int | None:
        """The first round that raised the training loss."""
        previous = self.starting_loss
        for one in self.rounds:
            if previous is not None and one.training_loss is not None:
                if one.training_loss - previous > 1e3 * NOISE * abs(previous):
                    return one.number
                previous = one.training_loss
        return None


def boost(plan: Plan, keep_steps: bool = True, watch: Watch = iter) -> Run:
    """`watch` wraps the round numbers, for a progress bar."""
    with np.errstate(all="ignore"):
        start, state = _start(plan)
        run = Run(plan, start, state.training_loss(), state)
        hazards = plan.method.library.hazards if plan.method.library and not plan.trees else ()
        for number in watch(range(1, plan.rounds + 1)):
            try:
                one = _round(number, run.state)
            except InputError as error:
                raise InputError(f"in round {number}, {error.message}") from None
            assert one.steps
            run.state = one.steps.after
            doubt = next((reason for hazard in hazards for reason in hazard(one.steps)), "")
            hazards = () if doubt else hazards
            run.rounds.append(replace(one, doubt=doubt, steps=one.steps if keep_steps else None))
    return run


def advance(
    arithmetic: Arithmetic, scores: np.ndarray, rate: Value, rows: dict[Tree, np.ndarray]
) -> np.ndarray:
    change = np.empty_like(scores)
    for leaf, members in rows.items():
        change[members] = arithmetic.number(rate) * arithmetic.number(leaf.value)
    return arithmetic.add(scores, change)


def _start(plan: Plan) -> tuple[Worked, State]:
    count, target = len(plan.data), plan.data.target
    arithmetic = EXACT if count <= MOST_EXACT_ROWS else DECIMALS
    zeros = arithmetic.repeated(sympy.S.Zero, count)
    y = arithmetic.column(target) if target else None
    if plan.init is None:
        start = plan.rules.start.work(
            Sample(arithmetic, plan.loss, zeros if y is None else y, zeros)
        )
    else:
        start = Worked(plan.init)
    state = State(plan, arithmetic, y, arithmetic.repeated(start.value, count))
    if arithmetic is EXACT and not all(
        map(is_readable, [start.value, *(zeros if y is None else y)])
    ):
        state = state.in_decimals()
    return start, state


def _round(number: int, before: State) -> Round:
    plan, arithmetic, y = before.plan, before.arithmetic, before.y
    g = h = None
    if y is not None:
        g = finite(before.quantity("pseudo_residual"))
    if plan.trees:
        growth = Growth(plan.trees[number - 1])
        rows = growth.tree.route(plan.data)
        leaves = {leaf: Worked(leaf.value) for leaf in rows}
    else:
        assert y is not None and g is not None
        if plan.hessian is not None:
            h = finite(arithmetic.evaluate(plan.hessian, y, before.scores))
        growth = grow(plan, _criterion(plan, arithmetic, g, h))
        rows = growth.tree.route(plan.data)
        leaves = {leaf: _leaf_value(before, g, h, members) for leaf, members in rows.items()}
        if len(leaves) == 1 and not plan.method.adds_unsplit_tree:
            leaves = {growth.tree: Worked(arithmetic.number(sympy.S.Zero))}
        for leaf, worked in leaves.items():
            leaf.value = worked.value
    after = _updated(before, rows, number)
    sizes = {leaf: len(members) for leaf, members in rows.items()}
    steps = Steps(number, before, g, h, growth, rows, after)
    is_exact = after.arithmetic is EXACT
    return Round(
        number, growth.tree, leaves, sizes, growth.tie, is_exact, after.training_loss(), steps
    )


def _criterion(
    plan: Plan, arithmetic: Arithmetic, g: np.ndarray, h: np.ndarray | None
) -> Criterion:
    g, tolerance = arithmetic.comparable(g)
    if h is not None and plan.method.is_second_order and plan.hessian != 1:
        h, tolerance_of_h = arithmetic.comparable(h)
        tolerance = max(tolerance, tolerance_of_h)
        h = h if arithmetic is EXACT else np.maximum(h, np.finfo(float).tiny)
    else:
        h = None
    number = approximate if arithmetic is EXACT else as_float
    cap = plan.rules.cap and number(plan.rules.cap)
    return Criterion(g, h, number(plan.l2), cap, tolerance, plan.min_leaf, plan.method.thresholds)


def _leaf_value(state: State, g: np.ndarray, h: np.ndarray | None, rows: np.ndarray) -> Worked:
    plan = state.plan
    assert state.y is not None
    hessians = None if h is None else h[rows]
    return plan.rules.leaf.work(
        Sample(
            state.arithmetic,
            plan.loss,
            state.y[rows],
            state.scores[rows],
            g[rows],
            hessians,
            plan.l2,
        )
    )


def _updated(state: State, rows: dict[Tree, np.ndarray], number: int) -> State:
    rate = state.plan.rate
    stays_exact = state.arithmetic is EXACT and number <= MOST_EXACT_ROUNDS
    if stays_exact and all(is_readable(leaf.value) for leaf in rows):
        scores = advance(EXACT, state.scores, rate, rows)
        if all(map(_is_worth_carrying, scores)):
            return replace(state, scores=scores)
    state = state.in_decimals()
    scores = advance(DECIMALS, state.scores, rate, rows)
    if state.y is not None and not state.plan.loss.link:
        # Rounding must not hide an exact fit, where a loss may have its corner.
        scores = np.where(np.abs(scores - state.y) <= NOISE * np.abs(state.y), state.y, scores)
    return replace(state, scores=scores)


def _is_worth_carrying(score: Expr) -> bool:
    """A score with an e in it gives the next round an e raised to an e."""
    return is_readable(score) and not score.has(sympy.exp)
