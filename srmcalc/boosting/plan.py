"""What a method is, and everything that fixes one run."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import sympy
from sympy import Expr

from srmcalc.boosting.arithmetic import Corner
from srmcalc.boosting.constants import Rule
from srmcalc.boosting.thresholds import MIDPOINT, ThresholdRule
from srmcalc.boosting.trees import Tree
from srmcalc.data.dataset import Dataset
from srmcalc.losses.record import Loss

if TYPE_CHECKING:
    from srmcalc.boosting.loop import Steps

SECOND_DERIVATIVE = "∂²ℓ/∂F²"
ANY_LOSS = "*"


@dataclass(frozen=True)
class Rules:
    """A method's rules for one loss."""

    start: Rule
    leaf: Rule
    hessian: str = ""  # SECOND_DERIVATIVE, or a formula that stands in for it.
    corner: Corner = "zero"
    cap: Expr | None = None


@dataclass(frozen=True)
class Script:
    """Lines of code that repeat a run in a library."""

    data: list[str]
    fit: list[str]  # It leaves the scores in F.
    display: list[str]

    @property
    def lines(self) -> list[str]:
        return [*self.data, *self.fit, *self.display]


@dataclass(frozen=True)
class Library:
    """The real library that a method reproduces."""

    name: str
    version: str
    script: Callable[["Plan", Dataset | None], Script]
    precision: float
    hazards: tuple[Callable[["Steps"], Iterator[str]], ...]
    script_ending: str = ".py"


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    rules: Mapping[str, Rules]  # By the loss's family, or ANY_LOSS.
    thresholds: ThresholdRule = MIDPOINT
    default_l2: Expr | None = None  # Set where the Hessian and a penalty enter the split gain.
    least_gain: float = 0.0
    splits_without_gain: bool = False
    adds_unsplit_tree: bool = True
    library: Library | None = None

    def rules_for(self, loss: Loss) -> Rules | None:
        return self.rules.get(loss.family) or self.rules.get(ANY_LOSS)

    @property
    def is_second_order(self) -> bool:
        return self.default_l2 is not None


@dataclass(frozen=True, eq=False)
class Plan:
    data: Dataset
    loss: Loss
    method: Method
    rules: Rules
    rounds: int
    rate: Expr
    leaves: int | None = 2  # One of leaves and depth is set.
    depth: int | None = None
    min_leaf: int = 1
    l2: Expr = sympy.S.Zero
    init: Expr | None = None
    trees: tuple[Tree, ...] = ()  # Given, in place of fitted ones.

    @property
    def hessian(self) -> Expr | None:
        if self.rules.hessian == SECOND_DERIVATIVE:
            return self.loss.hessian
        return self.loss.read(self.rules.hessian) if self.rules.hessian else None
