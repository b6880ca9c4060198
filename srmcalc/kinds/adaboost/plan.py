"""AdaBoost's quantities, its two conventions for a vote, and everything that fixes one run.

Stump m, its vote and the weights that it leaves are at stage m.
"""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
import sympy
from sympy import Expr

from srmcalc.data.cells import Cells, is_numeral
from srmcalc.data.classes import YES_OR_NO
from srmcalc.data.dataset import Column, Dataset
from srmcalc.data.fields import POSITIVE_FIELD
from srmcalc.data.reading import read_rows
from srmcalc.data.targets import responses_under
from srmcalc.errors import InputError
from srmcalc.files.fields import NUMBER_LIST, Field, Fields, choice, level_key
from srmcalc.files.nodes import Node
from srmcalc.losses.catalogue import EXPONENTIAL
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.tokens import plain
from srmcalc.option_help import Group
from srmcalc.subjects.classifying import TwoClasses
from srmcalc.subjects.rounds import Schedule, read_rounds, read_steps
from srmcalc.trees.reading import read_trees
from srmcalc.trees.tree import Tree
from srmcalc.working.rules import Formula
from srmcalc.working.steps import NEW_ROW, ROW, TEST_ROW, Quantity, amount, share

SIGNS = TwoClasses("-1", "+1")

SIDES = Quantity("sides", "sides")  # The class of each of a stump's leaves.
OUTPUT = Quantity("output", maths("h"), unit=ROW)
ERROR = share(
    "error",
    maths("ε"),
    say("the weighted error `ε`"),
    nouns=("weighted error", "error rate", "err", "e"),
)
VOTE = Quantity("alpha", maths("α"), say("the vote `α`"), nouns=("vote", "amount of say"))
REWEIGHTED = amount(
    "reweighted",
    "reweighted",
    "the new weight (before normalising)",
    ROW,
    nouns=("unnormalised weight", "w"),
)
NORMALISER = amount(
    "normaliser", maths("Z"), say("the normaliser `Z`"), nouns=("normaliser", "normalizer")
)
WEIGHTS = share(
    "next_weights", maths("w"), "the normalised weight", ROW, nouns=("weight", "normalized")
)

RESIDUALS = Quantity("residuals", maths("r"), unit=ROW)  # Of the exponential loss.

PREDICTIONS = Quantity(
    "predictions", maths("F"), say("the score `F`"), NEW_ROW, nouns=("score", "prediction")
)
TEST_SCORES = Quantity("test_scores", maths("F"), say("the score `F`"), TEST_ROW)
TEST_ERROR = share("test_error", "test error", "the test error rate")


class Voting(NamedTuple):
    name: str
    formula: str
    algorithm: str  # Its name, for a heading.
    lowers_right_rows: bool
    scale: sympy.Expr  # The score times this minimises the exponential loss.

    @property
    def rule(self) -> Formula:
        return Formula(self.formula, [ERROR])

    @property
    def statement(self) -> Text:
        return say(f"A stump with weighted error `ε` gets the vote `α = {self.formula}`.")

    @property
    def reweighting(self) -> Text:
        others = ", and the others' by `e^-α`" if self.lowers_right_rows else ""
        return say(f"Multiply each misclassified row's weight by `e^α`{others}.")


HALF = Voting("half", "log((1 - ε)/ε)/2", "AdaBoost", lowers_right_rows=True, scale=sympy.S.One)
FULL = Voting(
    "full",
    "log((1 - ε)/ε)",
    "AdaBoost.M1",
    lowers_right_rows=False,
    scale=sympy.S.Half,
)
CONVENTIONS = {one.name: one for one in (HALF, FULL)}


VOTE_FIELD = Field("vote", choice(CONVENTIONS), "half, the default; or full, as in ESL.")
ALPHAS_FIELD = Field(
    "alphas", NUMBER_LIST, "The given stumps' votes, in place of data.", Group.TREES
)


def other(convention: Voting) -> Voting:
    return FULL if convention is HALF else HALF


_CLASSIFIER = replace(
    EXPONENTIAL, name="AdaBoost", teaching=replace(EXPONENTIAL.teaching, advice={})
)


class Stump(NamedTuple):
    tree: Tree
    sides: list[int]


@dataclass(frozen=True, eq=False)
class AdaBoostPlan(Schedule):
    convention: Voting
    stumps: tuple[Stump, ...]  # Given, in place of fitted ones.
    votes: tuple[Expr, ...]  # Given with them, where there are no data to earn them on.

    @property
    def classes(self) -> TwoClasses:
        """What the data call the classes that the working calls -1 and +1."""
        return TwoClasses.of(self.data, (-1, 1))


def read_convention(fields: Fields) -> Voting:
    return CONVENTIONS[fields.get(VOTE_FIELD, HALF.name)]


def read_plan(fields: Fields) -> AdaBoostPlan:
    rows = read_rows(fields, partial(_labels, fields.get(POSITIVE_FIELD, "")))
    data, given = rows.training, read_trees(fields, rows)
    votes = fields.get(ALPHAS_FIELD, [])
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
    """The target as ±1, with notes on its recoding. Of 0 and 1, 1 is positive by default."""
    is_numeric = cells.mostly(is_numeral)
    classes = set(cells.numbers().values) if is_numeric else set(map(level_key, cells.texts))
    if len(classes) > 2 and not classes <= YES_OR_NO:
        raise cells.refusal(
            0,
            f"AdaBoost needs two classes, and {cells.name} has {len(classes):,}. Recode it as one "
            "class against the rest, or use the command boost with the loss multinomial.",
        )
    if not positive and classes == {0, 1}:
        positive = "1"
    return responses_under(_CLASSIFIER, positive, cells, counted_rows)


def label_of(text: str, data: Dataset) -> int | None:
    """The label ±1 of a class typed as the data name it, or as ±1. None if it is neither."""
    coding = (data.target and data.target.coding) or {}
    signs = {"1": 1, "+1": 1, "+": 1, "-1": -1, "-": -1}
    return coding.get(level_key(text)) or signs.get(plain(text).replace(" ", ""))


def _side(leaf: Node, data: Dataset) -> int:
    if not (label := label_of(leaf.text.strip("'\""), data)):
        raise InputError(f"a stump's leaf is a class, 1 or -1, and not {leaf.text}.", leaf.where)
    return label
