"""The quantities of a boosting run, what a method is, and everything that fixes one run.

Tree m and its update are at stage m.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
import sympy
from msgspec import Struct
from propcache.api import cached_property
from sympy import Expr

from srmcalc.kinds.boosting.leaves import ConstantRule
from srmcalc.losses.catalogue import SQUARED
from srmcalc.losses.curvature import hessian_formula
from srmcalc.losses.record import HESSIAN, PSEUDO_RESIDUAL, SCORE, Corner, Loss
from srmcalc.maths.measure import approximate
from srmcalc.maths.parser import maths
from srmcalc.maths.tree import Maths
from srmcalc.subjects.classifying import TwoClasses
from srmcalc.subjects.rounds import Schedule
from srmcalc.subjects.subject import ScriptFile
from srmcalc.trees.growing import Grower, Growth, Size
from srmcalc.trees.steps import TREE, WEIGHT
from srmcalc.trees.tree import MIDPOINT, ThresholdRule, Tree
from srmcalc.working.rules import scaled
from srmcalc.working.steps import (
    LEAF,
    NEW_ROW,
    ROW,
    TEST_ROW,
    Quantity,
    Step,
    StepId,
    Working,
    amount,
)

BOOSTING, BINOMIALBOOST = "boosting", "binomialboost"  # The topics.

RATE = Quantity("rate", maths("rate"), "the shrinkage rate", is_constant=True)
START = Quantity(
    "init",
    maths("F_0"),
    "the starting score",
    is_constant=True,
    nouns=(
        "starting score",
        "start",
        "initial prediction",
        "guess",
        "intercept",
        "mean",
        "average",
    ),
)

LEAVES = Quantity(
    "leaves",
    "leaves",
    "the leaf value, before shrinkage,",
    unit=LEAF,
    nouns=("leaf", "mean residual", "average", "prediction", "output"),
)
SHRUNKEN = Quantity("shrunken", "rate × leaf", "the shrunken leaf value", unit=LEAF)

TRAINING_LOSS = Quantity(
    "training_loss", "mean loss", "the mean training loss", nouns=("mean loss", "average")
)
MSE = amount("mse", maths("MSE"), "the training mean squared error")
RSS = amount("rss", maths("RSS"), "the training residual sum of squares")

PREDICTIONS = Quantity(
    "predictions",
    maths("F"),
    "the predicted score",
    unit=NEW_ROW,
    nouns=("predicted score", "prediction", "log odds"),
)
PREDICTED_MEAN = Quantity("predicted_mean", "predicted mean", unit=NEW_ROW)

EXPOSURE = Quantity("exposure", maths("E"), unit=ROW, is_constant=True)
NEW_EXPOSURE = Quantity("new_exposure", maths("E"), unit=NEW_ROW, is_constant=True)
EXPECTED = amount(
    "expected", "expected", "the expected total", ROW, nouns=("expected total", "count")
)
EXPECTED_PREDICTIONS = amount(
    "expected_predictions", "expected", "the expected total", NEW_ROW, nouns=EXPECTED.nouns
)
DEVIANCE = amount("deviance", "deviance", "the deviance")
TEST_SCORES = Quantity("test_scores", maths("F"), "the score", TEST_ROW)
TEST_LOSS = Quantity("test_loss", "test loss", "the mean test loss")


ANY_LOSS, TYPED_LOSS = "*", "typed"
UNIT_HESSIAN = "1"


class LossRules(NamedTuple):
    start: ConstantRule
    leaf: ConstantRule
    hessian: str = ""  # A formula that stands in for the loss's second derivative.
    corner: Corner = Corner.NEAREST_ZERO
    largest_leaf: Expr | None = None
    is_custom: bool = False  # Whether the library is given the loss as an objective of one's own.


class Script(NamedTuple):
    data: list[str]
    fit: list[str]  # It leaves the scores in F.
    display: list[str]

    @property
    def lines(self) -> list[str]:
        return [*self.data, *self.fit, *self.display]


class Library(NamedTuple):
    name: str
    version: str
    script: Callable[["BoostingPlan"], Script]
    precision: float
    doubts: tuple[Callable[["RoundSteps"], Iterator[str]], ...]
    script_ending: str = ".py"

    def file(self, plan: "BoostingPlan") -> ScriptFile:
        return ScriptFile("\n".join([*self.script(plan).lines, ""]), self.script_ending)


class Method(Struct, frozen=True, eq=False):
    name: str
    algorithms: Mapping[str, str]  # What it is called, by the loss's family or ANY_LOSS.
    rules: Mapping[str, LossRules]  # By the loss's family, TYPED_LOSS or ANY_LOSS.
    thresholds: ThresholdRule = MIDPOINT
    default_l2: Expr | None = None  # Set where the Hessian and a penalty enter the split gain.
    least_gain: float = 0.0
    splits_without_gain: bool = False
    adds_unsplit_tree: bool = True
    library: Library | None = None

    def rules_for(self, loss: Loss) -> LossRules | None:
        return self.rules.get(TYPED_LOSS if loss.is_typed else loss.family) or self.rules.get(
            ANY_LOSS
        )

    @property
    def is_second_order(self) -> bool:
        return self.default_l2 is not None


class ValuedTree(NamedTuple):
    tree: Tree
    leaves: tuple[Expr, ...]


class BoostingPlan(Schedule, frozen=True, eq=False, dict=True):
    loss: Loss
    method: Method
    rules: LossRules
    rate: Expr
    size: Size
    l2: Expr = sympy.S.Zero
    gamma: Expr = sympy.S.Zero  # The least gain for which a split is made.
    init: Expr | None = None
    trees: tuple[ValuedTree, ...] = ()  # Given, in place of fitted ones.

    @property
    def measure(self) -> Quantity:
        """The measure of fit that is usual under its loss."""
        if self.loss is SQUARED:
            return MSE
        return DEVIANCE if self.loss.has_deviance else TRAINING_LOSS

    @property
    def algorithm(self) -> str:
        names = self.method.algorithms
        return "Boosting" if self.trees else names.get(self.loss.family) or names[ANY_LOSS]

    @property
    def classes(self) -> TwoClasses | None:
        labels = self.loss.labels.classes
        return labels and TwoClasses.of(self.data, labels)

    @cached_property
    def grower(self) -> Grower:
        method = self.method
        rules = method.thresholds, method.least_gain, method.splits_without_gain
        return Grower(self.data, self.size, *rules, price_of_a_split=approximate(self.gamma))

    @cached_property
    def hessian(self) -> Maths | None:
        if self.trees or not (self.rules.leaf.is_newton or self.method.is_second_order):
            return None
        return maths(self.rules.hessian) if self.rules.hessian else hessian_formula(self.loss)

    @property
    def has_unit_hessian(self) -> bool:
        return self.rules.hessian == UNIT_HESSIAN

    @property
    def library(self) -> Library | None:
        """The library that could repeat this run, if any. No library takes given trees."""
        return None if self.trees else self.method.library


class RoundSteps(Struct, frozen=True):
    """The steps of one round, while the working still holds them."""

    plan: BoostingPlan
    working: Working
    number: int

    def before(self, quantity: Quantity) -> Step:
        return self.working[StepId(quantity, self.number - 1)]

    def __getitem__(self, quantity: Quantity) -> Step:
        return self.working[StepId(quantity, self.number)]

    def weighted(self, quantity: Quantity) -> Step:
        """A quantity as it was before the update, times each row's weight."""
        return scaled(self.before(quantity), self.working[WEIGHT].values)

    @property
    def growth(self) -> Growth:
        return self[TREE].values

    @property
    def rows_of_each_leaf(self) -> list[np.ndarray]:
        return self.growth.rows_of_each_leaf

    @property
    def scores(self) -> np.ndarray:
        """The scores before the update, in floats, as are `residuals` and `hessians`."""
        return self.before(SCORE).floats

    @property
    def residuals(self) -> np.ndarray:
        return self.before(PSEUDO_RESIDUAL).floats

    @property
    def hessians(self) -> np.ndarray:
        return self.before(HESSIAN).floats
