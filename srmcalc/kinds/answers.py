"""The types of answer that a question can ask for. marking/keys has a key for each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sympy import Expr

from srmcalc.losses.record import Loss
from srmcalc.working.mistakes import Variant
from srmcalc.working.steps import StepId

if TYPE_CHECKING:
    from srmcalc.kinds.subject import Subject
    from srmcalc.trees.tree import Split


@dataclass(frozen=True)
class Numbers:
    pass


@dataclass(frozen=True)
class Words:
    """One of a few answers, however it is spelt."""

    options: tuple[str, ...]
    read: Callable[[str], str]  # From what was typed to one of the options.
    is_always_lettered: bool = False


@dataclass(frozen=True, eq=False)
class Thresholds:
    """Where a fitted tree first splits."""

    tree: StepId
    mistake: str  # The id of making a worse split.
    made_at: Callable[["Split", "Split"], Variant]  # From the student's split, and the best.


@dataclass(frozen=True, eq=False)
class Formulas:
    """A loss's pseudo-residual, in y and F."""

    loss: Loss
    example: Callable[[Loss, Expr, Expr], "Subject"]  # One observation, from its y and F.


AnswerType = Numbers | Words | Thresholds | Formulas
NUMBERS = Numbers()
