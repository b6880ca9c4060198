"""What every kind of problem provides. Nothing outside a kind asks which kind it has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from srmcalc.caller import spelt
from srmcalc.errors import InputError, Notice
from srmcalc.files.fields import Field, Fields, known_name
from srmcalc.maths.measure import Value
from srmcalc.maths.sentences import Text, capitalised, joined
from srmcalc.maths.tree import Maths
from srmcalc.maths.writing import Json, NumberStyle, answer_json
from srmcalc.subjects import hints
from srmcalc.subjects.askables import Askable, Askables, Asked
from srmcalc.subjects.hints import Hint
from srmcalc.subjects.items import Items
from srmcalc.subjects.templates import Spec, Templates
from srmcalc.working.document import Answer, Block, Document, Heading, Picture, Section
from srmcalc.working.mistakes import Mistake, Variant
from srmcalc.working.showing import result_of
from srmcalc.working.steps import Changes, Step, StepId, Working

if TYPE_CHECKING:
    from srmcalc.subjects.statements import Statement


class ScriptFile(NamedTuple):
    """A program that repeats a calculation in another library."""

    text: str
    ending: str


class Subject(ABC):
    """What a problem is about, solved.

    A kind must say what can be asked and what the student is told. By default the solution, the
    hints and the JSON are simply the working's steps in turn.
    """

    topic: str
    title: str
    area = "decision trees"  # What the title of a sheet calls problems of this kind.
    working: Working
    style: NumberStyle = NumberStyle()
    is_exam_style = False  # Whether it is put in the exam's words.
    is_in_srm_reading = True
    judges_every_option = False  # Whether its solution already says why each is right or wrong.
    notices: Sequence[Notice] = ()  # What was left out or assumed in reading it.
    exam_notation: Mapping[Maths, Maths] = {}  # The exam's symbols, where they differ from ours.
    other_ways: Sequence[Changes] = ()  # Rules that give the same values from other steps.
    pinned: Mapping[str, str] = {}  # Defaults that a later release might change, for a sheet.
    statements: Sequence["Statement"] = ()  # Those that it holds to be judged true or false.
    script: Callable[[], ScriptFile] | None = None

    @property
    @abstractmethod
    def askables(self) -> Askables: ...

    @abstractmethod
    def facts(self, asked: Sequence[Asked]) -> Document:
        """All that a student must be told, including every setting that the key depends on."""

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        steps = self.working.leading_to(one.step for one in asked)
        return sections(self.working, steps, asked, partial(self.lines, style))

    def lines(self, style: NumberStyle, step_id: StepId, needed: Sequence[int]) -> Iterable[Block]:
        """What a solution shows of one step after its rule, given which values are `needed`."""
        return each_value(self.working[step_id], self.items_of(step_id), style, needed)

    def hints(self, asked: Sequence[Asked]) -> Iterator[Text]:
        """Whole sentences, each of which takes the student a step further without answering."""
        return hints.step_by_step(self.working, asked, self.hint_for)

    def hint_for(self, step_id: StepId) -> Hint:
        """What a hint says of one step. By default that is the step's own method and values."""
        step, quantity = self.working[step_id], step_id.quantity
        return Hint(
            rule=hints.as_a_sentence(quantity, step.method),
            result=hints.values_in_words(step, quantity, self.style),
            when=self.items_of(step_id).when,
        )

    def in_full(self, style: NumberStyle) -> Document:
        """All of the working, as its command shows it where nothing in particular is asked."""
        askables = [one for one in self.askables.values() if one.wording and not one.refusal]
        asked = [Asked(one, item) for one in askables for item in range(len(self.values(one)))]
        values = ((_in_full(value, style) for value in self.values(one)) for one in askables)
        pairs = zip(askables, values, strict=True)
        results = Answer([joined([one.wording, joined(own, "; ")], ": ") for one, own in pairs])
        return [Heading(self.title), *self.facts(asked), *self.solution(asked, style), results]

    def as_json(self) -> Json:
        """Every result, as JSON. Scripts rely on each kind's keys: add freely, and rename none."""
        data: Json = {}
        for name, askable in self.askables.items():
            values = list(map(answer_json, self.values(askable)))
            data[name] = values if askable.step.quantity.unit else values[0]
        return data

    def pictures(self) -> Sequence[Picture]:
        return []

    def panels(self, panel: str | None) -> list[Picture]:
        """Every picture, or those of one name, or the one that has this number."""
        if not (pictures := list(self.pictures())):
            raise InputError("there is nothing to plot without data. Leave the plot out.")
        if panel and panel.isdecimal() and 1 <= int(panel[:9]) <= len(pictures):
            return [pictures[int(panel) - 1]]
        names = [one.panel for one in pictures]
        wanted = panel and known_name(panel, names, "panel", spelt("panel"))
        return [one for one in pictures if not wanted or one.panel == wanted]

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        """The ways of making each named mistake here, with the mistake's id."""
        return []

    def tied_workings(self) -> Iterable[Working]:
        """The workings that break a tie in another way, and so are as right as this one."""
        return ()

    def items_of(self, step_id: StepId) -> Items:
        """The rows or leaves that a step has values for, with the problem's names for them."""
        return Items(unit=step_id.quantity.unit)

    @property
    def topics(self) -> set[str]:
        return {self.topic}

    @property
    def is_clear_cut(self) -> bool:
        """Whether it would make a fair question, with nothing hanging on a tie."""
        return True

    @property
    def is_a_close_call(self) -> bool:
        """Whether some split won by so little that honest rounding could pick another."""
        return False

    def states(self, askable: Askable) -> bool:
        """Whether the question itself has to give these values."""
        return self.working[askable.step].is_given

    def values(self, askable: Askable) -> Sequence[Value | str]:
        return self.working[askable.step].values


class Kind(Struct, frozen=True):
    """A kind of problem. Its command, its keys in a file and its keywords all come from this."""

    fields: Sequence[Field]
    read: Callable[[Fields], Subject]
    examples: Sequence[str] = ()  # Each is what follows the command's name.
    templates: Sequence[Templates] = ()
    mistakes: Collection[Mistake] = ()
    has_pictures: bool = False
    has_a_script: bool = False
    cards: Callable[[bool], Sequence[str]] = lambda srm: ()  # All, or those in the SRM reading.
    by_heart: Callable[[], Sequence[Spec]] = tuple  # Problems on what is worth learning by heart.


def sections(
    working: Working,
    steps: Sequence[StepId],
    asked: Sequence[Asked],
    lines: Callable[[StepId, Sequence[int]], Iterable[Block]],
) -> Document:
    """A section for each step that has a rule to state: the rule, and then its `lines`.

    A step that nothing goes on from needs only those of its values that were asked for.
    """
    built_on = {one for step in working.leading_to(steps) for one in working.inputs_of(step)}

    def needed(step_id: StepId) -> Sequence[int]:
        own = sorted({one.item for one in asked if one.step == step_id})
        return () if step_id in built_on else own

    return [
        Section(capitalised(one.quantity.symbol), [working[one].method, *lines(one, needed(one))])
        for one in steps
        if working[one].method
    ]


def each_value(
    step: Step, items: Items, style: NumberStyle, needed: Sequence[int] = ()
) -> Iterator[Block]:
    """Show a line with its calculation for each of a step's values, or for those `needed`."""
    for item in needed or range(len(step.values)):
        place = f"{items.in_a_sentence(item)}:" if len(step.values) > 1 else ""
        yield joined([capitalised(place), result_of(step, item, style)])


def _in_full(value: Value | str, style: NumberStyle) -> Text:
    return value if isinstance(value, str) else style.compact.full(value)
