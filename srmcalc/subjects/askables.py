"""What a problem can ask for, and the types of answer. marking/keys has a key for each type."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from sympy import Expr

from srmcalc.data.classes import class_named
from srmcalc.errors import InputError, suggestion
from srmcalc.files.fields import known_name
from srmcalc.losses.record import Loss
from srmcalc.maths.measure import Value
from srmcalc.maths.sentences import Text, plain_text
from srmcalc.maths.tree import Maths
from srmcalc.working.document import Document, Figure
from srmcalc.working.steps import Bounds, Changes, Quantity, StepId, Working


class Numbers(Struct, frozen=True):
    is_listed: bool = False  # Whether it can only be one of a few that the question shows.
    is_out_of_100: bool = False  # Whether a per cent sign after it changes nothing.


class Words(Struct, frozen=True):
    """An answer that is one of a few options, however it is spelt."""

    options: tuple[str, ...]
    read: Callable[[str], str]  # From what was typed to one of the options.
    is_always_lettered: bool = False
    is_open: bool = False  # Whether a wrong answer that is none of them makes a fair option.
    in_the_exam: tuple[tuple[str, ...], ...] = ()  # Fixed lists of options, which hold them all.
    show: Callable[[str], Text] = str  # What is printed after an option's letter.
    figure: Callable[[str], Figure] | None = None  # Or what is drawn there.
    going_on_from: Callable[[str], Changes] | None = None  # If an answer changes more than itself.
    read_in: Callable[[Working, str], str] | None = None  # If its reading depends on the working.


class Thresholds(Struct, frozen=True, eq=False):
    """An answer that says where a fitted tree first splits."""

    tree: StepId
    if_worse: str  # What is said of a worse split, with slots for {yours}, {best} and {stage}.


class Formulas(Struct, frozen=True, eq=False):
    """An answer that is a formula in y and F: a pseudo-residual, or a step on the way to it."""

    loss: Loss
    key: Maths
    # For the pseudo-residual, whose mistakes are named: it makes a `Subject` from a loss, y and F.
    example: Callable[[Loss, Expr, Expr], Any] | None = None


AnswerType = Numbers | Words | Thresholds | Formulas
NUMBERS, LISTED, OUT_OF_100 = Numbers(), Numbers(is_listed=True), Numbers(is_out_of_100=True)


class Askable(Struct, frozen=True):
    """A step of the working, as something to ask for."""

    name: str  # As `ask` and JSON have it.
    step: StepId
    noun: str  # What the labels of its boxes call it.
    wording: Text
    answer: AnswerType = NUMBERS
    round: int = 0  # The round that it belongs to, if there are rounds.
    when: str = ""  # Such as "after tree 2", to tell it from the same quantity in another round.
    alike: tuple[StepId, ...] = ()  # Steps whose values would make plausible wrong options.
    bounds: Bounds | None = None  # Where this problem lets it lie, if its quantity's are wider.
    grain: float = 0  # What every possible value is a multiple of, if anything.
    why_not: Callable[[Value | str], Text] | None = None  # What is wrong with another value.
    request: Callable[[Sequence["Asked"]], Document] | None = None  # In place of "Find …".
    refusal: str = ""  # Why this problem has no such value, if it has none.
    classes: tuple[str, ...] = ()  # If its values belong to classes: whose each is, in a cycle.
    only_of: str = ""  # The one class that is asked for, as in `F of plus`.

    def rows(self, count: int) -> list[list[int]]:
        """Group its `count` values as `row` numbers them. A row has one value for each class."""
        if self.only_of:
            return [[item] for item in range(count) if self._class_of(item) == self.only_of]
        width = len(self.classes) if self.classes and self.step.quantity.is_by_row else 1
        return [list(range(first, first + width)) for first in range(0, count, width)]

    def narrowed_to(self, item: int) -> "Askable":
        """The same askable for one class only, that of the value at `item`."""
        return self._of(self._class_of(item)) if self.classes and not self.only_of else self

    def _class_of(self, item: int) -> str:
        return self.classes[item % len(self.classes)]

    def _of(self, name: str) -> "Askable":
        return replace(self, name=f"{self.name} of {name}", only_of=name)

    @property
    def limits(self) -> Bounds:
        """The values outside which no option could be true."""
        return self.bounds or self.step.quantity.bounds

    @property
    def is_long(self) -> bool:
        """Whether its answer takes a line to write, as a formula or a region does."""
        is_a_phrase = isinstance(self.answer, Words) and max(map(len, self.answer.options)) > 12
        return is_a_phrase or isinstance(self.answer, Formulas)

    @classmethod
    def of(
        cls, quantity: Quantity, answer: AnswerType = NUMBERS, wording: Text = "", **more: Any
    ) -> "Askable":
        wording = wording or quantity.wording
        return cls(quantity.name, StepId(quantity), noun_for(quantity), wording, answer, **more)


@lru_cache(maxsize=1_000)
def noun_for(quantity: Quantity) -> str:
    return quantity.nouns[0] if quantity.nouns else plain_text(quantity.symbol)


class Asked(NamedTuple):
    """One value of a step: that of one row, or one leaf, counting from 0."""

    askable: Askable
    item: int

    @property
    def step(self) -> StepId:
        return self.askable.step

    @property
    def quantity(self) -> Quantity:
        return self.askable.step.quantity


class Askables(dict[str, Askable]):
    def __init__(
        self, askables: Iterable[Askable], guided: Mapping[StepId, Askable | None] | None = None
    ):
        """Index them by name. `guided` says how a guided question asks a step, or None to skip."""
        super().__init__((askable.name, askable) for askable in askables)
        self._guided = guided or {}

    @property
    def default(self) -> list[Askable]:
        """What is asked where a problem does not say: the first, or nothing for an essay."""
        return list(self.values())[:1]

    def named(self, name: str, where: str) -> Askable:
        """The askable that `ask` names, or an error if this problem has no such value."""
        if not self:
            raise InputError(f"there is nothing to work {name} out from. Add the data.", where)
        name, _, typed = name.partition(" of ") if self._has_classes else (name, "", "")
        askable = self._find(name, where)
        if askable.refusal:
            raise InputError(askable.refusal, where)
        if not typed:
            return askable
        if not askable.classes:
            raise InputError(f"{name} has no value for each class. Ask for it alone.", where)
        found = known_name(typed.strip(), askable.classes, "class", where)
        return askable.narrowed_to(askable.classes.index(found))

    @property
    def _has_classes(self) -> bool:
        return any(one.classes for one in self.values())

    def for_step(self, step_id: StepId) -> Askable | None:
        """How a guided question asks for a step on the way, if that is worth asking."""
        listed = next((askable for askable in self.values() if askable.step == step_id), None)
        return self._guided.get(step_id, listed)

    def _find(self, name: str, where: str) -> Askable:
        return self[known_name(name, self, "quantity for this problem", where)]


def one_of(options: Sequence[str], description: str) -> Words:
    """An answer that is one of these names, typed in any letter case."""

    def read(typed: str) -> str:
        if option := class_named(typed, options):
            return option
        raise InputError(f"type {description}. {suggestion('', options)}")

    return Words(tuple(options), read)
