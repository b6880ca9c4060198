"""A confusion matrix of two classes, and the rates that are read from it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from propcache.api import cached_property
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.files.fields import Field, Fields, name_list, read_by
from srmcalc.kinds.impurity.kind import read_splits
from srmcalc.maths.writing import OF_COUNTS, setting
from srmcalc.subjects.askables import Askable, Askables, Asked
from srmcalc.subjects.subject import Kind, Subject
from srmcalc.subjects.templates import Dice, Spec, Templates, worded
from srmcalc.working.document import Document, Table
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import Formula, Given
from srmcalc.working.steps import Quantity, Rule, StepId, Working, share

_MATRIX = Field(
    "matrix",
    read_by(read_splits, "COUNTS"),
    "A row for each actual class, with | between them.",
    typed_as=(),
)
_CLASSES = Field("classes", name_list(), "What the classes are called, the positive one first.")


# True and false positives and negatives, in the order in which they are typed.
_CELLS = {name: Quantity(name, name) for name in ("TP", "FN", "FP", "TN")}
_EVERY_CELL = tuple(_CELLS)


class Rate(NamedTuple):
    above: tuple[str, ...]
    below: tuple[str, ...]
    meaning: str

    @property
    def rule(self) -> Rule:
        above, below = (" + ".join(f"{{{cell}}}" for cell in cells) for cells in self[:2])
        cells: dict[str, Any] = {name: _CELLS[name] for name in self.below}
        return Formula(f"({above})/({below})", method=f"Find the share of {self.meaning}.", **cells)


def _rate(field_name: str, name: str) -> Quantity:
    return share(field_name, name, f"the {name}", nouns=(name,))


ERROR, ACCURACY = _rate("error", "error rate"), _rate("accuracy", "accuracy")
SENSITIVITY, SPECIFICITY = _rate("sensitivity", "sensitivity"), _rate("specificity", "specificity")
PRECISION = _rate("precision", "precision")
FALSE_POSITIVES = _rate("false_positive_rate", "false positive rate")
RATES = {
    ERROR: Rate(("FN", "FP"), _EVERY_CELL, "all observations that are misclassified"),
    ACCURACY: Rate(("TP", "TN"), _EVERY_CELL, "all observations that are classified correctly"),
    SENSITIVITY: Rate(("TP",), ("TP", "FN"), "the actual positives that are predicted positive"),
    SPECIFICITY: Rate(("TN",), ("FP", "TN"), "the actual negatives that are predicted negative"),
    PRECISION: Rate(("TP",), ("TP", "FP"), "the predicted positives that are actually positive"),
    FALSE_POSITIVES: Rate(
        ("FP",), ("FP", "TN"), "the actual negatives that are predicted positive"
    ),
}

MISTAKES = Mistakes[list[Quantity]]()


@MISTAKES.add("other-rate", "read another rate from a confusion matrix", is_common=True)
def other_rate(possible: list[Quantity]) -> Iterator[Variant]:
    for yours in possible:
        sentence = f"You gave {yours.wording}: the share of {RATES[yours].meaning}."
        others = [one for one in possible if one is not yours]
        yield Variant(dict.fromkeys(others, RATES[yours].rule), sentence)


_UNNAMED_RATES = [
    Rate(("FN",), ("TP", "FN"), "the actual positives that are predicted negative"),
    Rate(("TN",), ("FN", "TN"), "the predicted negatives that are actually negative"),
    Rate(("FP",), ("TP", "FP"), "the predicted positives that are actually negative"),
    Rate(("FN",), ("FN", "TN"), "the predicted negatives that are actually positive"),
    Rate(("TP",), _EVERY_CELL, "all observations that are true positives"),
    Rate(("TN",), _EVERY_CELL, "all observations that are true negatives"),
    Rate(("FN",), _EVERY_CELL, "all observations that are false negatives"),
    Rate(("FP",), _EVERY_CELL, "all observations that are false positives"),
    Rate(("TP", "FN"), _EVERY_CELL, "all observations that are actually positive"),
    Rate(("TP", "FP"), _EVERY_CELL, "all observations that are predicted positive"),
    Rate(("FP", "TN"), _EVERY_CELL, "all observations that are actually negative"),
    Rate(("FN", "TN"), _EVERY_CELL, "all observations that are predicted negative"),
]


@MISTAKES.add("wrong-cells", "divided the wrong cells of a confusion matrix")
def wrong_cells(possible: list[Quantity]) -> Iterator[Variant]:
    for rate in _UNNAMED_RATES:
        yield Variant(dict.fromkeys(possible, rate.rule), f"You gave the share of {rate.meaning}.")


class Confusion(Subject):
    topic = "predicting"
    title = "Confusion matrix"
    style = OF_COUNTS

    def __init__(self, counts: list[Expr], classes: list[str]):
        self.counts, self.classes = dict(zip(_CELLS, counts, strict=True)), classes
        self.possible = [
            one for one, rate in RATES.items() if any(self.counts[cell] for cell in rate.below)
        ]
        given = {_CELLS[name]: Given((count,)) for name, count in self.counts.items()}
        self.working = Working({**given, **{one: RATES[one].rule for one in self.possible}})

    @classmethod
    def read(cls, fields: Fields) -> "Confusion":
        matrices = fields.read(_MATRIX)
        if [list(map(len, matrix)) for matrix in matrices] != [[2, 2]]:
            message = "give two rows of two counts, as in '40, 10 | 5, 45'."
            raise InputError(message, fields["matrix"].where)
        classes = fields.get(_CLASSES, []) or ["yes", "no"]
        if len(set(classes)) != 2 or len(classes) != 2:
            raise InputError("name two classes, the positive one first.", fields["classes"].where)
        return cls([count for row in matrices[0] for count in row], classes)

    @cached_property
    def askables(self) -> Askables:
        alike = tuple(map(StepId, self.possible))
        return Askables(Askable.of(one, alike=alike) for one in self.possible)

    def facts(self, asked: Sequence[Asked]) -> Document:
        cells, (positive, negative) = list(map(setting, self.counts.values())), self.classes
        table = Table(
            ["actual", f"predicted {positive}", f"predicted {negative}"],
            [[positive, *cells[:2]], [negative, *cells[2:]]],
        )
        return [f"You are given this confusion matrix. The positive class is {positive}.", table]

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return MISTAKES.made_in(self.possible)


TEMPLATES = Templates(["predicting"])


@TEMPLATES.add("confusion", levels=(1, 2, 3), tests=["other-rate"])
def _confusion(dice: Dice) -> Spec:
    """Write a question on a rate. The SRM reading has only the error rate."""
    positives, negatives = 10 * dice.between(4, 12), 10 * dice.between(12, 40)
    missed, false = dice.pick(range(8, positives // 2)), dice.pick(range(20, negatives // 3))
    asked = dice.pick([ERROR] if dice.level == 1 or dice.srm else [SENSITIVITY, SPECIFICITY])
    return worded(
        "A classification tree predicts whether a policy will lapse. The table compares its "
        f"predictions with what happened to {positives + negatives} policies in a test set. "
        "A lapse counts as a positive.",
        f"Calculate the tree's {asked.symbol} on the test set.",
        matrix=f"{positives - missed}, {missed} | {false}, {negatives - false}",
        classes=["lapse", "renew"],
        ask=[asked.name],
    )


KIND = Kind(
    [_MATRIX, _CLASSES],
    Confusion.read,
    examples=['"40, 10 | 5, 45" --classes "lapse, renew"'],
    templates=[TEMPLATES],
    mistakes=MISTAKES,
)
