"""The types of answer that a question can ask for. marking/keys has a key for each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sympy import Expr

from srmcalc.losses.record import Loss
from srmcalc.notation.sentences import Text
from srmcalc.notation.tree import Maths
from srmcalc.working.steps import Changes, StepId, Working

if TYPE_CHECKING:
    from srmcalc.kinds.subject import Subject


@dataclass(frozen=True)
class Numbers:
    is_listed: bool = False  # Whether it can only be one of a few that the question shows.


@dataclass(frozen=True)
class Words:
    """One of a few answers, however it is spelt."""

    options: tuple[str, ...]
    read: Callable[[str], str]  # From what was typed to one of the options.
    is_always_lettered: bool = False
    show: Callable[[str], Text] = str  # What is printed after an option's letter.
    going_on_from: Callable[[str], Changes] | None = None  # If an answer changes more than itself.
    read_in: Callable[[Working, str], str] | None = None  # If its reading depends on the working.


@dataclass(frozen=True, eq=False)
class Thresholds:
    """Where a fitted tree first splits."""

    tree: StepId
    if_worse: str  # What is said of a worse split, with slots for {yours}, {best} and {stage}.


@dataclass(frozen=True, eq=False)
class Formulas:
    """A loss's pseudo-residual, or a step on the way to it, in y and F."""

    loss: Loss
    key: Maths
    # For the pseudo-residual itself, whose mistakes are named: one observation, from its y and F.
    example: Callable[[Loss, Expr, Expr], "Subject"] | None = None


AnswerType = Numbers | Words | Thresholds | Formulas
NUMBERS, LISTED = Numbers(), Numbers(is_listed=True)
