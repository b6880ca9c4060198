"""Mistakes in a boosting problem. Each is the same run with one rule changed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import sympy

from srmcalc.boosting import constants
from srmcalc.boosting.loop import advance, boost
from srmcalc.boosting.methods import FRIEDMAN
from srmcalc.boosting.plan import Plan
from srmcalc.boosting.trees import Tree
from srmcalc.data.dataset import Dataset
from srmcalc.errors import InputError
from srmcalc.exact.measure import Value, as_expr
from srmcalc.exact.writing import brief, numeral
from srmcalc.marking.mistakes import Slip, observation_slips
from srmcalc.problems.rounds import Rounds, is_short
from srmcalc.residual import Observation

Variant = tuple[str, Plan, str]  # The mistake, the plan that makes it, and its sentence.

_BY_ROW = ("F", "p", "mu", "pseudo_residual", "raw_residual")


def boosting_slips(subject: Rounds, quantity: str, index: int) -> Iterator[Slip]:
    for mistake, other, sentence in _reruns(subject):
        if quantity in other.quantities and index < len(values := other.values(quantity)):
            yield _slip(mistake, values[index], sentence)
    if quantity in _BY_ROW:
        yield from _swaps(subject, quantity, index)
    if quantity in (*_BY_ROW, "predictions"):
        data = subject.run.plan.data if quantity in _BY_ROW else subject.new_rows
        for other, strayed, sentence in _misroutings(subject, data):
            if index in strayed:
                wrong = other.values(quantity if quantity in _BY_ROW else "F")[index]
                yield _slip("wrong-leaf", wrong, sentence)
    if quantity in _BY_ROW and quantity != "F":
        state = subject.run.state
        y = 1 if state.y is None else state.y[index]
        row = Observation(subject.loss, sympy.S(as_expr(y)), as_expr(state.scores[index]))
        yield from observation_slips(row, quantity)
    if quantity == "leaves":
        value = subject.values(quantity)[index]
        assert not isinstance(value, str)
        sentence = f"You fitted the gradient; the tree fits its negative, giving `{brief(value)}`."
        yield _slip("sign-flip", -value, sentence)


def _slip(mistake: str, value: Value | str, sentence: str) -> Slip:
    return Slip(mistake, value, lambda: sentence)


def _variants(subject: Rounds) -> Iterator[Variant]:
    plan, start = subject.run.plan, brief(subject.run.start.value)
    yield (
        "no-shrinkage",
        replace(plan, rate=sympy.S.One),
        f"You added the whole leaf value; each round adds only `{numeral(plan.rate)} ×` the leaf.",
    )
    best = FRIEDMAN.rules_for(plan.loss)
    starts = [constants.ZERO]
    if plan.data.target:
        starts += [constants.MEAN, *([best.start] if best else [])]
    for rule in dict.fromkeys(starts):
        if rule is not plan.rules.start or plan.init is not None:
            yield (
                "wrong-start",
                replace(plan, init=None, rules=replace(plan.rules, start=rule)),
                f"You started from {rule.name.format('y')}; here every score starts at `{start}`.",
            )
    if not plan.trees and plan.rules.leaf is not constants.MEAN_PSEUDO_RESIDUAL:
        averages = [constants.MEAN_PSEUDO_RESIDUAL] + [constants.MEAN] * (not plan.loss.link)
        for rule in averages:
            yield (
                "mean-leaf",
                replace(plan, rules=replace(plan.rules, leaf=rule)),
                f"You took {rule.name.format('y - F')} in the leaf; under {plan.loss.name} loss, "
                f"{plan.method.name} takes {plan.rules.leaf.name.format('y - F')}.",
            )


@lru_cache(maxsize=1_000)
def _reruns(subject: Rounds) -> list[tuple[str, Rounds, str]]:
    reruns = []
    for mistake, plan, sentence in _variants(subject):
        with suppress(InputError):  # A mistake that overflows gives no answer to recognise.
            reruns.append((mistake, Rounds(boost(plan, False), subject.new_rows), sentence))
    return reruns


@lru_cache(maxsize=1_000)
def _misroutings(subject: Rounds, data: Dataset) -> list[tuple[Rounds, set[int], str]]:
    """The same trees with one test read backwards, and with every tree's first test read so.

    Each comes with the rows that it sends astray, and its sentence.
    """
    run, plan = subject.run, subject.run.plan
    trees = [one.tree for one in run.rounds] if is_short(plan) else []
    routes = {tree: tree.route(data) for tree in trees}

    def misread(forks: list[Tree], place: str) -> tuple[Rounds, set[int], str]:
        arithmetic, strayed = run.state.arithmetic, set()
        scores = arithmetic.repeated(run.start.value, len(data))
        for tree in trees:
            rows = tree.route(data, misread=tree if tree in forks else forks[0])
            scores = advance(arithmetic, scores, plan.rate, rows)
            for leaf, members in routes[tree].items():
                strayed |= set(members) - set(rows[leaf])
        sentence = (
            f"You took the wrong branch {place}: a row that passes a test takes the yes side."
        )
        return Rounds(replace(run, state=replace(run.state, scores=scores))), strayed, sentence

    found = [
        misread([fork], f"at {fork.split.text()} in tree {number}")
        for number, tree in enumerate(trees, 1)
        for fork, _ in tree.nodes()
        if fork.split
    ]
    return [*found, misread(trees, "in every tree")] if trees[1:] else found


def _swaps(subject: Rounds, quantity: str, index: int) -> Iterator[Slip]:
    if "pseudo_residual" not in subject.quantities or quantity in ("p", "mu"):
        return
    residual = "pseudo_residual" if quantity == "F" else quantity
    score, rest = subject.values("F")[index], subject.values(residual)[index]
    if quantity == "F":
        sentence = f"You gave the residual, `{brief(rest)}`; the question asks for the score."
    else:
        sentence = f"You gave the score, `{brief(score)}`; the question asks for the residual."
    yield _slip("prediction-for-residual", rest if quantity == "F" else score, sentence)
