"""What every kind of problem provides. Nothing outside a kind asks which kind it has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from srmcalc.declarations import Field
from srmcalc.errors import Notice
from srmcalc.files.fields import Fields
from srmcalc.kinds.askables import Askable, Askables, Asked
from srmcalc.kinds.generator import Generator, Spec
from srmcalc.kinds.items import Items
from srmcalc.maths.measure import Value
from srmcalc.maths.sentences import Text, capitalised, joined, say
from srmcalc.maths.tree import Maths
from srmcalc.maths.writing import Json, NumberStyle, answer_json
from srmcalc.working.document import Answer, Block, Document, Heading, Section
from srmcalc.working.mistakes import Mistake, Variant
from srmcalc.working.showing import as_a_sentence, listed, result_of
from srmcalc.working.steps import Changes, Step, StepId, Working

if TYPE_CHECKING:
    from srmcalc.kinds.concepts.statements import Statement
    from srmcalc.working.charts import Picture

_MOST_VALUES_IN_A_HINT = 12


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
        """The steps that lead to what was asked."""
        steps = self.working.leading_to(one.step for one in asked)
        return sections(self.working, steps, partial(self.lines, style))

    def lines(self, style: NumberStyle, step_id: StepId) -> Iterable[Block]:
        """What a solution shows of one step, after its rule."""
        return each_value(self.working[step_id], self.items_of(step_id), style)

    def hints(self, asked: Sequence[Asked]) -> Iterator[Text]:
        """Each step's rule in turn, with what it gives unless that is the answer."""
        targets = [one.step for one in asked]
        said = []
        for step_id in self.working.leading_to(targets):
            step = self.working[step_id]
            rule = "" if step.method in said else as_a_sentence(step.method)
            said.append(step.method)
            is_shown = step.holds_numbers and len(step.values) <= _MOST_VALUES_IN_A_HINT
            if step.method and is_shown and not _gives_away(self.working, step_id, targets):
                result = (
                    "That gives {values}." if rule else "For the next tree, that gives {values}."
                )
                yield joined([rule, say(result, values=listed(step, self.style))])
            else:
                yield rule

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

    def pictures(self) -> Sequence["Picture"]:
        return []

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
        """The topics under which it can be chosen."""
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


@dataclass(frozen=True)
class Kind:
    """A kind of problem. Its command, its keys in a file and its keywords all come from this."""

    fields: Sequence[Field]
    read: Callable[[Fields], Subject]
    examples: Sequence[str] = ()  # Each is what follows the command's name.
    generators: Callable[[], Sequence[Generator]] = tuple
    mistakes: Sequence[Mistake] = ()
    has_pictures: bool = False
    has_a_script: bool = False
    cards: Callable[[bool], Sequence[str]] = lambda srm: ()  # All, or those in the SRM reading.
    by_heart: Callable[[], Sequence[Spec]] = tuple  # Problems on what is worth learning by heart.
    formulas: Callable[[bool], Document] = lambda srm: []  # Its part of the formula sheet.


def sections(
    working: Working, steps: Iterable[StepId], lines: Callable[[StepId], Iterable[Block]]
) -> Document:
    """A section for each step that has a rule to state: the rule, and then its `lines`."""
    return [
        Section(capitalised(one.quantity.symbol), [working[one].method, *lines(one)])
        for one in steps
        if working[one].method
    ]


def each_value(step: Step, items: Items, style: NumberStyle) -> Iterator[Block]:
    """A line for each of a step's values, with its sum."""
    for item in range(len(step.values)):
        place = f"{items.in_a_sentence(item)}:" if len(step.values) > 1 else ""
        yield joined([capitalised(place), result_of(step, item, style)])


def hints_from_the_end(
    working: Working,
    asked: Sequence[Asked],
    hint: Callable[[StepId, bool], Text],
    unsaid: Collection[StepId] = (),
) -> Iterator[Text]:
    """The rule for each thing asked, and then a `hint` for each step that leads to it.

    `hint` is told whether the step's rule is new, so that no rule is given twice.
    """
    targets = list(dict.fromkeys(one.step for one in asked))
    said = [working[target].method for target in targets]
    yield from map(as_a_sentence, said)
    for step_id in working.leading_to(targets):
        if step_id not in (*targets, *unsaid) and (method := working[step_id].method):
            is_new = method not in said
            said.append(method)
            if not _gives_away(working, step_id, targets):
                yield hint(step_id, is_new)
            elif is_new:
                yield as_a_sentence(method)


def _gives_away(working: Working, step_id: StepId, targets: list[StepId]) -> bool:
    """Whether a step comes after something that is asked, or has the same values."""
    if any(target in targets for target in working.leading_to([step_id])):
        return True
    step, answers = working[step_id], (working[target] for target in targets)
    return step.is_exact and any(one.is_exact and one.values == step.values for one in answers)


def _in_full(value: Value | str, style: NumberStyle) -> Text:
    return value if isinstance(value, str) else style.compact.full(value)
