"""The first rule at which one method's run parts from another's."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np

from srmcalc.boosting.arithmetic import DECIMALS, TIE_TOLERANCE, floats
from srmcalc.boosting.loop import Round, Run, State, Watch, advance, boost
from srmcalc.boosting.plan import SECOND_DERIVATIVE, Plan
from srmcalc.errors import InputError
from srmcalc.exact.measure import as_float
from srmcalc.exact.writing import numeral


@dataclass(frozen=True)
class Departure:
    round: int  # 0 is the start.
    rule: str
    sentence: str


@dataclass(frozen=True)
class Failure:
    """A method whose scores overflowed."""

    plan: Plan
    reason: str


@dataclass(frozen=True)
class Comparison:
    textbook: Run
    others: list[Run | Failure]

    @property
    def runs(self) -> list[Run]:
        return [self.textbook, *(other for other in self.others if isinstance(other, Run))]


def compared(textbook: Run, plans: list[Plan], keep_steps: bool, watch: Watch) -> Comparison:
    """One method's failure is its result, and does not stop the others."""
    others: list[Run | Failure] = []
    for plan in plans:
        try:
            others.append(boost(plan, keep_steps, watch))
        except InputError as error:
            others.append(Failure(plan, error.message))
    return Comparison(textbook, others)


def first_departure(run: Run, textbook: Run) -> Departure | None:
    return next(chain(_in_scores(run, textbook), _in_thresholds(run, textbook)), None)


def _in_scores(run: Run, textbook: Run) -> Iterator[Departure]:
    plan, usual, data = run.plan, textbook.plan, run.plan.data
    assert data.target
    start = DECIMALS.repeated(textbook.start.value, len(data))
    if _differ([as_float(run.start.value)], start[:1]):
        ours, theirs = (p.rules.start.name.format("y") for p in (plan, usual))
        yield Departure(0, "start", f"It starts from {ours}, not {theirs}.")
    stages = chain([start], map(floats, textbook.staged_scores(usual.data)))
    for one, other, scores in zip(run.rounds, textbook.rounds, stages, strict=False):
        states = (State(p, DECIMALS, data.target.values, scores) for p in (plan, usual))
        g, usual_g = (state.quantity("pseudo_residual") for state in states)
        if _differ(g, usual_g):
            value = g[np.abs(g - usual_g).argmax()]
            yield Departure(one.number, "corner", f"At an exact fit it takes r = {value:g}, not 0.")
        routes = one.tree.route(data), other.tree.route(usual.data)
        groups, usual_groups = ({rows.tobytes() for rows in route.values()} for route in routes)
        if groups != usual_groups:
            yield Departure(one.number, "split", _split_sentence(plan))
        if _differ(*(advance(DECIMALS, np.zeros(len(data)), 1.0, route) for route in routes)):
            yield Departure(one.number, "leaf", _leaf_sentence(one, plan, usual))


def _in_thresholds(run: Run, textbook: Run) -> Iterator[Departure]:
    for one, other in zip(run.rounds, textbook.rounds, strict=True):
        if [node.split for node, _ in one.tree.nodes()] != [n.split for n, _ in other.tree.nodes()]:
            where = run.plan.method.thresholds.description
            yield Departure(one.number, "threshold", f"Only new rows can differ: t lies {where}.")


def _split_sentence(plan: Plan) -> str:
    if not plan.method.is_second_order:
        return "It splits even where nothing is gained."
    return f"It splits by second-order gain, with λ = {numeral(plan.l2)}, not by least squares."


def _leaf_sentence(one: Round, plan: Plan, usual: Plan) -> str:
    if not one.tree.split and not plan.method.adds_unsplit_tree:
        return "Its tree makes no split, and so adds nothing."
    ours, theirs = (p.rules.leaf.name.format("y - F") for p in (plan, usual))
    changes = [f"λ = {numeral(plan.l2)} added to H"] if plan.l2 and "Newton" in ours else []
    if plan.rules.hessian not in ("", "1", SECOND_DERIVATIVE):
        changes.append(f"h = {plan.rules.hessian}")
    detail = f", with {' and '.join(changes)}" * bool(changes)
    return f"A leaf takes {ours}{detail}" + (f", not {theirs}." if ours != theirs else ".")


def _differ(left: np.ndarray | list[float], right: np.ndarray) -> bool:
    return not np.allclose(left, right, rtol=0, atol=TIE_TOLERANCE * np.abs(right).max())
