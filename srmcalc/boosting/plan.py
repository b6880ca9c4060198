"""What a method is, and everything that fixes one run."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import sympy
from sympy import Expr

from srmcalc.boosting.leaves import ConstantRule
from srmcalc.boosting.quantities import DEVIANCE, MSE, TRAINING_LOSS
from srmcalc.boosting.scoring import Scoring
from srmcalc.data.dataset import Dataset
from srmcalc.data.reading import Rows
from srmcalc.errors import Notice
from srmcalc.losses.catalogue import SQUARED
from srmcalc.losses.record import Corner, Loss
from srmcalc.notation.parser import maths
from srmcalc.notation.tree import Maths
from srmcalc.trees.growing import Grower, Size
from srmcalc.trees.thresholds import MIDPOINT, ThresholdRule
from srmcalc.trees.tree import Tree
from srmcalc.working.steps import Quantity

if TYPE_CHECKING:
    from srmcalc.boosting.run import RoundSteps

ANY_LOSS = "*"
UNIT_HESSIAN = "1"


class LossRules(NamedTuple):
    """A method's rules for one loss."""

    start: ConstantRule
    leaf: ConstantRule
    hessian: str = ""  # A formula that stands in for the loss's second derivative.
    corner: Corner = Corner.NEAREST_ZERO
    largest_leaf: Expr | None = None


class Script(NamedTuple):
    """Lines of code that repeat a run in a library."""

    data: list[str]
    fit: list[str]  # It leaves the scores in F.
    display: list[str]

    @property
    def lines(self) -> list[str]:
        return [*self.data, *self.fit, *self.display]


class Library(NamedTuple):
    """The real library that a method reproduces."""

    name: str
    version: str
    script: Callable[["Plan"], Script]
    precision: float
    doubts: tuple[Callable[["RoundSteps"], Iterator[str]], ...]
    script_ending: str = ".py"


@dataclass(frozen=True, eq=False)
class Method:
    name: str
    title: str
    rules: Mapping[str, LossRules]  # By the loss's family, or ANY_LOSS.
    thresholds: ThresholdRule = MIDPOINT
    default_l2: Expr | None = None  # Set where the Hessian and a penalty enter the split gain.
    least_gain: float = 0.0
    splits_without_gain: bool = False
    adds_unsplit_tree: bool = True
    library: Library | None = None

    def rules_for(self, loss: Loss) -> LossRules | None:
        return self.rules.get(loss.family) or self.rules.get(ANY_LOSS)

    @property
    def is_second_order(self) -> bool:
        return self.default_l2 is not None


class ValuedTree(NamedTuple):
    tree: Tree
    leaves: tuple[Expr, ...]


@dataclass(frozen=True, eq=False)
class Plan:
    data: Dataset
    loss: Loss
    method: Method
    rules: LossRules
    rounds: int
    rate: Expr
    size: Size
    l2: Expr = sympy.S.Zero
    init: Expr | None = None
    trees: tuple[ValuedTree, ...] = ()  # Given, in place of fitted ones.
    new_rows: Dataset | None = None
    test_rows: Dataset | None = None

    @property
    def notices(self) -> list[Notice]:
        return Rows(self.data, self.new_rows, self.test_rows).notices

    @property
    def figure(self) -> Quantity:
        """The measure of fit that is usual under its loss."""
        if self.loss is SQUARED:
            return MSE
        return DEVIANCE if self.loss.has_deviance else TRAINING_LOSS

    @cached_property
    def scoring(self) -> Scoring | None:
        return Scoring.of(self.loss, self.data) if self.data.target else None

    @cached_property
    def test_scoring(self) -> Scoring | None:
        return Scoring.of(self.loss, self.test_rows) if self.test_rows else None

    @property
    def grower(self) -> Grower:
        method = self.method
        return Grower(
            self.data, self.size, method.thresholds, method.least_gain, method.splits_without_gain
        )

    @property
    def hessian(self) -> Maths | None:
        """The formula for h, if the method uses one."""
        if self.trees or not (self.rules.leaf.is_newton or self.method.is_second_order):
            return None
        return maths(self.rules.hessian or self.loss.curvature)

    @property
    def has_unit_hessian(self) -> bool:
        return self.rules.hessian == UNIT_HESSIAN

    @property
    def library(self) -> Library | None:
        """The one that could repeat this run. None takes given trees."""
        return None if self.trees else self.method.library

    @property
    def is_short(self) -> bool:
        """Short enough for every round's rows to be shown unasked."""
        return len(self.data) <= 30 and self.rounds <= 10
