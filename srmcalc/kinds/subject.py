"""What every kind of problem provides. Nothing outside a kind's folder asks which kind it has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple

from srmcalc.document import Document
from srmcalc.exact.measure import Value
from srmcalc.exact.writing import Json, NumberStyle
from srmcalc.files.fields import Fields, known_name
from srmcalc.kinds.answers import NUMBERS, AnswerType
from srmcalc.kinds.generator import Generator, Spec
from srmcalc.kinds.items import Items
from srmcalc.notation.sentences import Text, joined, plain_text, say
from srmcalc.notation.tree import Maths
from srmcalc.working.mistakes import Mistake, Variant
from srmcalc.working.showing import as_a_sentence, line
from srmcalc.working.steps import Changes, Quantity, StepId, Working


@dataclass(frozen=True)
class Askable:
    """A step of the working, as something to ask for."""

    name: str  # As `ask` and JSON have it.
    step: StepId
    noun: str  # What the labels of its boxes call it.
    wording: Text
    answer: AnswerType = NUMBERS
    round: int = 0  # The round that it belongs to, if there are rounds.
    when: str = ""  # Such as "after tree 2", to tell it from the same quantity in another round.

    @classmethod
    def of(cls, quantity: Quantity, answer: AnswerType = NUMBERS, wording: Text = "") -> "Askable":
        wording = wording or quantity.wording
        return cls(quantity.key, StepId(quantity), noun_for(quantity), wording, answer)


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


class Subject(ABC):
    """What a problem is about, solved."""

    topic: str
    title: str
    working: Working
    style: NumberStyle = NumberStyle()
    is_exam_style = False  # Whether it is put in the exam's words, and its reading's notation.

    @property
    @abstractmethod
    def askables(self) -> dict[str, Askable]:
        """What may be asked, by name, the default first."""

    @abstractmethod
    def facts(self, asked: Sequence[Asked]) -> Document:
        """All that a student must be told, including every setting that the key depends on."""

    @abstractmethod
    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        """The steps that lead to what was asked."""

    @abstractmethod
    def as_json(self) -> Json: ...

    @property
    def is_in_srm_reading(self) -> bool:
        return True

    @property
    def notation(self) -> Mapping[Maths, Maths]:
        """Symbols that are shown in place of the usual ones."""
        return {}

    @property
    def cards(self) -> Sequence[str]:
        """The ids of any stock items in it, which a quiz deals out before it repeats one."""
        return ()

    def in_pieces(self) -> list[Spec]:
        """Smaller problems that make better flashcards, if it falls into any."""
        return []

    def askable_for(self, step_id: StepId) -> Askable | None:
        """How a step on the way to an answer is asked for, if it is worth asking."""
        return next(
            (askable for askable in self.askables.values() if askable.step == step_id), None
        )

    def askable(self, name: str, where: str) -> Askable:
        return self.askables[known_name(name, self.askables, "quantity for this problem", where)]

    def values(self, askable: Askable) -> Sequence[Value | str]:
        return self.working[askable.step].values

    def styled(self, digits: int) -> NumberStyle:
        return replace(self.style, digits=digits)

    def request(self, asked: Sequence[Asked]) -> Document:
        clauses = []
        for askable, values in groupby(asked, lambda one: one.askable):
            first, *others = values
            unit = self.unit_of(askable.step.quantity)
            which = f"each {unit}" if others else self.name_of(askable.step, first.item)
            has_several = len(self.values(askable)) > 1
            clauses.append(
                joined([askable.wording, which], " for ") if has_several else askable.wording
            )
        verb = "Find"
        if self.is_exam_style:
            verb = "Calculate" if asked[0].askable.answer is NUMBERS else "Determine"
        return [say("{verb} {wanted}.", verb=verb, wanted=joined(clauses, "; then "))]

    def hints(self, asked: Sequence[Asked]) -> Iterator[Text]:
        """The rule for each thing asked, and then the steps that lead to it."""
        targets = list(dict.fromkeys(one.step for one in asked))
        yield from (as_a_sentence(self.working[target].method) for target in targets)
        for step_id in self.working.leading_to(targets):
            if step_id not in targets and self.working[step_id].method:
                if self._gives_away(step_id, targets):
                    yield as_a_sentence(self.working[step_id].method)
                else:
                    yield self.hint(step_id, asked)

    def hint(self, step_id: StepId, asked: Sequence[Asked]) -> Text:
        step = self.working[step_id]
        if len(step.values) > 1:
            return as_a_sentence(step.method)
        return line(step_id.quantity, step, 0, self.style, with_formula=True)

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        """The ways of making each named mistake here, with the mistake's id."""
        return []

    @property
    def other_ways(self) -> list[Changes]:
        """Rules that give the same values from other steps, which a student may have gone by."""
        return []

    def tied_workings(self) -> Iterable[Working]:
        """The others that are as right as its own."""
        return ()

    def unit_of(self, quantity: Quantity) -> str:
        return quantity.unit

    def name_of(self, step_id: StepId, item: int) -> str:
        """Which of a step's values this is, such as `row 2`."""
        return f"{self.unit_of(step_id.quantity)} {item + 1}"

    def items_of(self, step_id: StepId) -> Items:
        """The rows or leaves that a step has values for, with the problem's names for them."""
        return Items()

    def place(self, step_id: StepId, item: int) -> str:
        """Where a value stands in the whole working."""
        return self.name_of(step_id, item)

    def decoys(self, asked: Asked) -> Iterator[Value]:
        """Plausible wrong options, for where the named mistakes are too few."""
        yield from ()

    @property
    def is_clear_cut(self) -> bool:
        """Whether it would make a fair question, with nothing hanging on a tie."""
        return True

    def for_the_tutor(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Its fields, with any default that a later release might change written out."""
        return fields

    def for_the_student(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Its fields, less anything that gives the answer."""
        return fields

    @property
    def needs_the_tutors_copy(self) -> bool:
        """Whether the student's fields are too little to mark by."""
        return False

    def _gives_away(self, step_id: StepId, targets: list[StepId]) -> bool:
        if any(target in targets for target in self.working.leading_to([step_id])):
            return True
        step = self.working[step_id]
        answers = (self.working[target] for target in targets)
        return step.is_exact and any(one.is_exact and one.values == step.values for one in answers)


class Kind(NamedTuple):
    keys: Collection[str]
    read: Callable[[Fields], Subject]
    generators: Callable[[], Sequence[Generator]]
    mistakes: Sequence[Mistake] = ()
    cards: Callable[[bool], Sequence[str]] = lambda srm: ()  # All, or those in the SRM reading.
    by_heart: Callable[[], Sequence[Spec]] = tuple  # Problems on what is worth learning by heart.
