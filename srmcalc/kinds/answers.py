"""The types of answer that a question can ask for. marking/keys has a key for each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sympy import Expr

from srmcalc.errors import InputError, suggestion
from srmcalc.files.fields import level_key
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


def one_of(options: Sequence[str], description: str) -> Words:
    """Names that are typed as they stand, in any letter case."""
    by_key = {level_key(option): option for option in options}

    def read(typed: str) -> str:
        for spelling in (typed, typed.rpartition("=")[2].strip(" .'\""), typed.removeprefix("+")):
            if option := by_key.get(level_key(spelling)):
                return option
        raise InputError(f"type {description}. {suggestion('', options)}")

    return Words(tuple(options), read)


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
