"""Everything that fixes a run of AdaBoost, from options or from the same keys in a problem."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
from sympy import Expr

from srmcalc.data.cells import Cells
from srmcalc.data.dataset import Column, Dataset
from srmcalc.data.numerals import is_numeral
from srmcalc.data.reading import read_rows
from srmcalc.data.targets import YES_OR_NO, responses_under
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields, level_key, numbers_in
from srmcalc.files.nodes import Node
from srmcalc.kinds.adaboost.votes import CONVENTIONS, HALF, Convention
from srmcalc.kinds.rounds import Schedule, read_rounds, read_steps
from srmcalc.losses.catalogue import EXPONENTIAL
from srmcalc.notation.tokens import plain
from srmcalc.trees.reading import read_trees
from srmcalc.trees.tree import Tree

_CLASSIFIER = replace(
    EXPONENTIAL, name="AdaBoost", teaching=replace(EXPONENTIAL.teaching, advice={})
)


class Stump(NamedTuple):
    tree: Tree
    sides: list[int]


@dataclass(frozen=True, eq=False)
class AdaBoostPlan(Schedule):
    convention: Convention
    stumps: tuple[Stump, ...]  # Given, in place of fitted ones.
    votes: tuple[Expr, ...]  # Given with them, where there are no data to earn them on.


def read_convention(fields: Fields) -> Convention:
    return CONVENTIONS[fields.choice("vote", CONVENTIONS, default=HALF.name)]


def read_plan(fields: Fields) -> AdaBoostPlan:
    rows = read_rows(fields, partial(_labels, fields.text("positive")))
    data, given = rows.training, read_trees(fields, rows)
    votes = numbers_in(fields["alphas"]) if "alphas" in fields else []
    if votes and (len(votes) != len(given) or len(data)):
        message = "alphas are the votes of given stumps, one each, with a record and no data."
        raise InputError(message, fields["alphas"].where)
    if not data.target and not votes:
        advice = f"Add them, or give each stump's vote in {fields.spelt('alphas')}."
        raise InputError(f"a stump's vote is earned on data with classes, y. {advice}")
    if not (given or data.features):
        raise InputError("the data need a feature column as well as the classes.", fields.where)
    if data.target and not given and len(set(data.target.values[data.counted_rows])) < 2:
        raise InputError(
            "every row has the same class, so there is nothing to boost. Add the other."
        )
    stumps = (Stump(one.tree, [_side(leaf, data) for leaf in one.leaves]) for one in given)
    rounds = read_rounds(fields, len(given))
    steps = read_steps(fields, len(data) * rounds)
    convention = read_convention(fields)
    return AdaBoostPlan(
        convention, tuple(stumps), tuple(votes), rows=rows, rounds=rounds, steps=steps
    )


def _labels(
    positive: str, cells: Cells, counted_rows: np.ndarray
) -> tuple[Column, tuple[str, ...]]:
    """Classes 0 and 1 need no saying which is positive."""
    is_numeric = cells.mostly(is_numeral)
    classes = set(cells.numbers().values) if is_numeric else set(map(level_key, cells.texts))
    if len(classes) > 2 and not classes <= YES_OR_NO:
        raise cells.refusal(
            0,
            f"AdaBoost needs two classes, and {cells.name} has {len(classes):,}. Recode it as one "
            "class against the rest, or use the command tree, which takes any number.",
        )
    if not positive and classes == {0, 1}:
        positive = "1"
    return responses_under(_CLASSIFIER, positive, cells, counted_rows)


def label_of(text: str, data: Dataset) -> int | None:
    """A class as the data name it, or as ±1."""
    coding = (data.target and data.target.coding) or {}
    signs = {"1": 1, "+1": 1, "+": 1, "-1": -1, "-": -1}
    return coding.get(level_key(text)) or signs.get(plain(text).replace(" ", ""))


def _side(leaf: Node, data: Dataset) -> int:
    if not (label := label_of(leaf.text.strip("'\""), data)):
        raise InputError(f"a stump's leaf is a class, 1 or -1, and not {leaf.text}.", leaf.where)
    return label
