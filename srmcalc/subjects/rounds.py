"""What boosting and AdaBoost share: rounds, `name@m`, ties, and how much of a long run is shown."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.data.dataset import Dataset
from srmcalc.data.reading import Rows
from srmcalc.errors import InputError, counted
from srmcalc.files.fields import FLAG, Field, Fields, known_name, whole_number
from srmcalc.maths.measure import Value
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.tree import Number
from srmcalc.maths.writing import NumberStyle
from srmcalc.option_help import Group
from srmcalc.subjects.askables import Askable, Askables, Asked
from srmcalc.subjects.hints import Hint
from srmcalc.subjects.subject import Subject
from srmcalc.trees.steps import (
    LEAF_OF_NEW_ROW,
    LEAF_OF_ROW,
    LEAF_OF_TEST_ROW,
    THRESHOLD,
    TREE,
    tied_workings,
)
from srmcalc.working.document import Block, Heading, Section, Table
from srmcalc.working.steps import Quantity, StepId, Working

ROUNDS_FIELD = Field("rounds", whole_number(1, limits.ROUNDS), "How many trees; 3 by default.")
STEPS_FIELD = Field(
    "steps",
    FLAG,
    "The whole working; by default if it is short.",
    Group.OUTPUT,
    typed_as=("--steps/--summary",),
)

_MOST_CELLS_KEPT = 20_000  # Rows times rounds. A longer run works an earlier round out again.
_MOST_ROUNDS_LISTED, _MOST_ROWS_LISTED, _ROWS_OF_A_LONG_RESULT = 30, 30, 10


class Schedule(Struct, frozen=True, eq=False, kw_only=True):
    """The rows that a run is fitted to, and how many rounds it has."""

    rows: Rows
    rounds: int
    steps: bool | None = None  # Whether the whole working was asked for, or only a summary.

    @property
    def data(self) -> Dataset:
        return self.rows.training

    @property
    def is_short(self) -> bool:
        """Whether it could be worked by hand."""
        return len(self.data) <= 30 and self.rounds <= 10

    @property
    def shows_steps(self) -> bool:
        return self.is_short if self.steps is None else self.steps

    @property
    def keeps_steps(self) -> bool:
        return (
            bool(self.steps)
            or sum(map(len, filter(None, self.rows))) * self.rounds <= _MOST_CELLS_KEPT
        )

    @property
    def most_rows_shown(self) -> int | None:
        is_long = not self.shows_steps and len(self.data) > _MOST_ROWS_LISTED
        return _ROWS_OF_A_LONG_RESULT if is_long else None


def read_rounds(fields: Fields, given: int, default: int = 3) -> int:
    """The number of rounds, which must be that of the given trees if there are any."""
    rounds = fields.get(ROUNDS_FIELD, given or default)
    if given and rounds != given:
        name = fields.spelt(str(fields.one_of("trees", "tree")))
        message = f"{name} gives {given}, and not {rounds}. Leave rounds out."
        raise InputError(message, fields["rounds"].where)
    return rounds


def read_steps(fields: Fields, cells: int = 0) -> bool | None:
    """Whether to show the whole working, or None if unsaid. Too many `cells` are refused."""
    steps = fields.get(STEPS_FIELD, None)
    if steps and cells > limits.STEP_CELLS:
        message = f"rows times rounds is over the limit of {limits.STEP_CELLS:,}. Leave this out."
        raise InputError(message, fields["steps"].where)
    return steps


class RoundAskables(Askables):
    """What a run can ask for: `name@m` in round m, or a bare name in the last round."""

    def __init__(
        self,
        last: Iterable[Askable],
        rounds: int,
        in_round: Callable[[str, int], Askable],
        guided: Mapping[StepId, Askable | None] | None = None,
    ):
        self._last = {askable.name: askable for askable in last}
        super().__init__((one for one in self._last.values() if not one.refusal), guided)
        self._rounds, self._in_round = rounds, in_round

    def _find(self, name: str, where: str) -> Askable:
        field_name, at, number = map(str.strip, name.partition("@"))
        field_name = known_name(field_name, self._last, "quantity for this problem", where)
        if not at:
            return self._last[field_name]
        if not (number.isdecimal() and len(number) < 9 and 1 <= int(number) <= self._rounds):
            message = f"there is no round {number}: this run has {counted(self._rounds, 'round')}."
            raise InputError(message, where)
        return replace(self._in_round(field_name, int(number)), name=f"{field_name}@{int(number)}")

    def for_step(self, step_id: StepId) -> Askable | None:
        """How a guided question asks for a step in its round; for a tree, by its threshold."""
        if step_id in self._guided:
            return self._guided[step_id]
        name = THRESHOLD.name if step_id.quantity is TREE else step_id.quantity.name
        for number in (step_id.stage, step_id.stage + 1):
            if name in self._last and 1 <= number <= self._rounds:
                askable = self._find(f"{name}@{number}", "")
                if askable.step.stage == step_id.stage and not askable.refusal:
                    return askable
        return None


class InRounds(Subject):
    """A model that is built a tree at a time."""

    schedule: Schedule
    ties: Sequence[bool]  # For each round, whether its split was tied.

    def hints(self, asked: Sequence[Asked]) -> Iterator[Text]:
        if self.schedule.is_short:
            return super().hints(asked)
        return (self.hint_for(one.step).rule for one in asked)

    def hint_for(self, step_id: StepId) -> Hint:
        hint, (quantity, stage) = super().hint_for(step_id), step_id
        if quantity is TREE:
            again: Text = f"For tree {stage}, try every split again, since the best may change."
            return hint._replace(result=self.splits_in_words(stage), again=again)
        is_routing = quantity in (LEAF_OF_ROW, LEAF_OF_NEW_ROW, LEAF_OF_TEST_ROW)
        if is_routing and not self.working[StepId(TREE, stage)].is_given:
            return Hint("")  # A student who has fitted a tree need not be told how to read it.
        if wording := self.wording_of(quantity):
            again = say("Find {wording} {when} in the same way.", wording=wording, when=hint.when)
            return hint._replace(again=again)
        return hint

    def splits_in_words(self, stage: int) -> str:
        split = self.working[StepId(TREE, stage)].values.tree.split
        return f"the split {split.text()}" if split else ""

    def wording_of(self, quantity: Quantity) -> Text:
        return quantity.wording

    @property
    def is_a_close_call(self) -> bool:
        stages = range(1, len(self.ties) + 1) if self.schedule.is_short else ()
        return any(self.working[StepId(TREE, stage)].values.has_a_close_call for stage in stages)

    def tied_workings(self) -> Iterable[Working]:
        if not any(self.ties) or not self.working.keeps_every_stage:
            return ()
        trees = [StepId(TREE, number) for number in range(1, len(self.ties) + 1)]
        return tied_workings(self.working, trees)


def under_headings(rounds: Iterable[Iterable[Section]]) -> Iterator[Block]:
    """Each round's sections under its number. A round that has none is left out."""
    for number, sections in enumerate(map(list, rounds), 1):
        if sections:
            yield Heading(f"Round {number}", number)
            yield from sections


def rounds_to_list(total: int, best: int | None) -> list[int]:
    """The rounds that a summary lists: all of a few, or else the first, the best and a spread."""
    spacing = 1 if total <= _MOST_ROUNDS_LISTED else 10 ** (len(str(total - 1)) - 1)
    wanted = {1, 2, 3, 5, 10, 20, 50, total, best, *range(0, total, spacing)}
    return [number for number in range(1, total + 1) if number in wanted]


def table_of_rounds(
    numbers: Sequence[int],
    columns: Mapping[Text, Sequence[Text | Value | None]],
    style: NumberStyle,
) -> Table:
    """A row for each of these rounds. A column that has no value in any of them is left out."""

    def cell(value: Text | Value | None) -> Text:
        if value is None or isinstance(value, Text):
            return value or ""
        return style.rounded(value)

    filled = [
        (heading, list(map(cell, values)))
        for heading, values in columns.items()
        if any(value is not None for value in values)
    ]
    return Table.of_columns([("round", [Number(str(number)) for number in numbers]), *filled])


def how_many_are_listed(listed: int, total: int) -> str:
    return f"{listed} of {counted(total, 'round')}. {spelt('steps')} shows the whole working."


def only_the_first_rows(count: int) -> str:
    return f"The first {count} rows. {spelt('format', 'json')} gives all."
