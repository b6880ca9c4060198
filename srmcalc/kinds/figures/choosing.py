"""A choice of the one figure that fits, among several that are shown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple, TypeVar

from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc.errors import InputError
from srmcalc.files.fields import FieldType
from srmcalc.files.nodes import Node
from srmcalc.maths.sentences import Text
from srmcalc.maths.writing import NumberStyle
from srmcalc.subjects.askables import Askable, Askables, Asked, one_of
from srmcalc.subjects.subject import Subject
from srmcalc.working.document import Document, Figure, Section
from srmcalc.working.showing import lines_on_options
from srmcalc.working.steps import Quantity, Step, Working

T = TypeVar("T")


FIGURE = Quantity("figure", "figure", nouns=("figure",))

_FEWEST, _MOST = 3, 5


class Candidate(NamedTuple):
    figure: Figure
    fits: bool
    reason: Text  # What is so of it, whether or not it fits.


@dataclass(eq=False)
class ChoiceOfFigures(Subject):
    topic: str
    title: str
    given: Document
    request: Text
    method: Text
    hint: Text
    candidates: Sequence[Candidate]
    is_in_srm_reading: bool = True

    judges_every_option = True

    def __post_init__(self) -> None:
        names = (f"figure {letter}" for letter in ascii_uppercase)
        self.named = dict(zip(names, self.candidates, strict=False))
        fitting = tuple(name for name, one in self.named.items() if one.fits)
        if len(fitting) != 1:
            raise InputError(f"exactly one figure must be right, and not {len(fitting)}.")
        self.working = Working({FIGURE: lambda at: Step(fitting, self.method)})

    @cached_property
    def askables(self) -> Askables:
        words = replace(
            one_of(list(self.named), "a figure's letter"),
            is_always_lettered=True,
            figure=lambda name: self.named[name].figure,
        )
        askable = Askable.of(
            FIGURE,
            words,
            request=lambda asked: [self.request],
            why_not=lambda name: self.named[str(name)].reason,
        )
        return Askables([askable])

    def facts(self, asked: Sequence[Asked]) -> Document:
        return self.given

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        reasons = (candidate.reason for candidate in self.candidates)
        lines = lines_on_options(dict(zip(ascii_uppercase, reasons, strict=False)))
        return [Section("Method", [self.method]), Section("Figures", lines)]

    def hints(self, asked: Sequence[Asked]) -> Iterator[Text]:
        return iter([self.hint])


def figure_list(each: FieldType[T]) -> FieldType[list[T]]:
    """The type of a field that lists the figures, each of which has the type `each`."""

    def read(node: Node, name: str) -> list[T]:
        if not _FEWEST <= len(node.items) <= _MOST:
            raise InputError(f"list from {_FEWEST} to {_MOST} figures.")
        return [each.value_of(item, name) for item in node.items]

    return FieldType("LIST", read)


def the_odd_one(truths: Sequence[bool]) -> bool:
    """Whether the true figures are the fewer. The question asks for whichever kind is fewer."""
    return 2 * sum(truths) < len(truths)
