"""What boosting and AdaBoost share when they classify: classes, errors, and rows that fade."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from srmcalc.data.classes import class_named
from srmcalc.data.dataset import Dataset
from srmcalc.data.wording import data_table
from srmcalc.errors import InputError
from srmcalc.maths.measure import Value
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, Tone, joined, say, toned
from srmcalc.maths.tokens import plain
from srmcalc.maths.tree import Slot
from srmcalc.maths.writing import NumberStyle
from srmcalc.working.arithmetic import NOISE, Constant, arithmetic_of, step_of
from srmcalc.working.document import Block, Heading, Table
from srmcalc.working.showing import Cell, rows_named, table_of_values, written_columns
from srmcalc.working.steps import NEW_ROW, ROW, Quantity, Step, Worked, share

CLASSES = Quantity("classes", "class", "the predicted class", ROW, nouns=("class", "prediction"))
PREDICTED_CLASSES = Quantity(
    "predicted_classes", "class", "the predicted class", NEW_ROW, nouns=("class", "prediction")
)
TRAINING_ERROR = share("training_error", "training error", "the training error rate")

_MOST_ROUNDS_COMPARED = 5


class TwoClasses(NamedTuple):
    negative: str
    positive: str

    @classmethod
    def of(cls, data: Dataset, labels: tuple[int, int]) -> "TwoClasses":
        """The data's own names for a loss's labels. A class that no row has goes by its label."""
        spellings = (data.target and data.target.spellings) or {}
        signed = "{:+}" if min(labels) < 0 else "{}"
        return cls(*(spellings.get(label, signed.format(label)) for label in labels))

    @property
    def rule(self) -> Text:
        sentence = "A score above 0 predicts {positive}, and any other predicts {negative}."
        return say(sentence, positive=self.positive, negative=self.negative)

    def step(self, are_positive: np.ndarray) -> Step:
        return Step(tuple(self[is_positive] for is_positive in are_positive.tolist()), self.rule)

    def read(self, typed: str) -> str:
        """The class that an answer names. A plus sign before a label changes nothing."""
        unsigned = {name.removeprefix("+"): name for name in self}
        if not (name := class_named(plain(typed), list(unsigned))):
            raise InputError(f"a class is {self.positive} or {self.negative}.")
        return unsigned[name]

    def error_rate(self, rows: Dataset, are_positive: np.ndarray) -> Step:
        return error_rate(rows, are_positive != (rows.responses.values == 1))

    def missed(self, data: Dataset, predicted: Sequence[str]) -> list[int]:
        observed = (self[label == 1] for label in data.responses.values.tolist())
        return [row for row, name in enumerate(observed) if name != predicted[row]]

    def results(
        self,
        data: Dataset,
        numbers: Mapping[Text, Sequence[Cell]],
        predicted: Sequence[str],
        style: NumberStyle,
        most: int | None = None,
    ) -> Table:
        """The first rows with these numbers and their classes, and a mark on each that is wrong."""
        shown = range(len(data))[:most]
        first = {heading: cells[:most] for heading, cells in numbers.items()}
        columns = written_columns(first, style, results=list(first)[:1])
        columns["class"] = list(predicted[:most])
        if data.target:
            observed = [self[label == 1] for label in data.responses.values[:most].tolist()]
            wrong = toned("wrong", Tone.BAD)
            marks: list[Text] = [wrong if observed[row] != predicted[row] else "" for row in shown]
            columns |= {"": marks} if any(marks) else {}
            data = replace(data, target=replace(data.target, cells=observed, levels=self))
        return data_table(data, columns, most)


def class_json(name: str) -> int | str:
    return int(name) if name.lstrip("+-").isdecimal() and len(name) < 10 else name


def error_rate(rows: Dataset, are_wrong: np.ndarray) -> Step:
    """The share of the rows that are misclassified, by any weights that they came with."""
    arithmetic = arithmetic_of(weights := Step(rows.row_weights))
    every = arithmetic.array(weights)
    wrong, total = arithmetic.total(every[are_wrong]), arithmetic.total(every)
    worked = Worked(maths("{a}/{b}"), {Slot("a"): wrong, Slot("b"): total})
    method = say("Compare the class that each row's score predicts with its actual class.")
    return step_of(arithmetic, [Constant(wrong / total, worked)], method)


def errors_in_words(missed: Sequence[int], error: Value, style: NumberStyle) -> Text:
    rows = rows_named(missed).capitalize() if missed else "No row"
    return say(
        "{rows} {verb} misclassified, so the training error is {error}.",
        rows=rows,
        verb="are" if len(missed) > 1 else "is",
        error=style.compact.full(error),
    )


def stages_to_compare(last: int, has_every_stage: bool) -> list[int]:
    """The stages to compare: the start, the end, and a few between if they were kept."""
    count = _MOST_ROUNDS_COMPARED if has_every_stage else 2
    return sorted(set(np.linspace(0, last, count).round().astype(int).tolist()))


def fading(
    name: Text, by_stage: Mapping[int, np.ndarray], style: NumberStyle, most: int | None
) -> Iterator[Block]:
    """Each row's pull on the trees as the rounds go by. `name` is what measures that pull."""
    last = max(by_stage)
    start, end = np.abs(by_stage[0]), np.abs(by_stage[last])
    faded, grown = (
        np.flatnonzero(a < b * (1 - NOISE)).tolist() for a, b in ((end, start), (start, end))
    )
    columns: dict[Text, Sequence[Cell]] = {
        "next" if stage == last else f"round {stage + 1}": values[:most].tolist()
        for stage, values in by_stage.items()
    }
    yield Heading(joined(["Each row's", name, "by round"]))
    yield table_of_values(columns, style.in_decimals)
    if faded:
        yield f"Since round 1 the pull has faded in {rows_named(faded)}. A better fit pulls less."
    if grown:
        yield f"Since round 1 the pull has grown in {rows_named(grown)}. A poorer fit pulls more."
