"""Which of three curves of test error is bagging's, which a forest's, and which boosting's?"""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np
from propcache.api import cached_property

from srmcalc.errors import InputError
from srmcalc.files.fields import Field, Fields, known_name, read_by
from srmcalc.files.nodes import Node
from srmcalc.maths.sentences import Text
from srmcalc.maths.writing import NumberStyle
from srmcalc.subjects.askables import Askable, Askables, Asked, one_of
from srmcalc.subjects.subject import Subject
from srmcalc.subjects.templates import Dice, Form, Spec, Templates
from srmcalc.working.charts import COLOURS, MARKS, Chart, Scale, Series
from srmcalc.working.document import Document, Section
from srmcalc.working.steps import Quantity, Step, Working

MATCH = Quantity("match", "curves", "the method behind each curve", nouns=("curves",))

_TREES = np.arange(0.0, 1001, 20).clip(min=1)
_MARKED = slice(5, None, 9)


class Method(NamedTuple):
    error: Callable[[np.ndarray], np.ndarray]
    looks: str
    reason: str


_METHODS = {
    "bagging": Method(
        lambda trees: 54 + 22 / (1 + trees / 15),
        "falls quickly and levels off at the higher of two levels",
        "Nearly every bagged tree splits first on the strong predictor, so the trees are alike, "
        "and averaging them removes less of their variance.",
    ),
    "forest": Method(
        lambda trees: 40 + 42 / (1 + trees / 15),
        "falls quickly and levels off at the lower of two levels",
        "A random forest decorrelates its trees, so their average varies less than bagging's.",
    ),
    "boosting": Method(
        lambda trees: 26 + 74 * np.exp(-trees / 110) + 4.2e-5 * trees**2,
        "starts highest, falls slowly, and then rises",
        "Boosting learns a little with each tree, and is the only one of the three that more "
        "trees can cause to overfit.",
    ),
}


def _matched(names: Sequence[str]) -> str:
    return "; ".join(f"{number}: {name}" for number, name in enumerate(names, 1))


class Ensembles(Subject):
    topic, title = "forests", "Three ensembles"
    judges_every_option = True

    def __init__(self, names: list[str]):
        self.names = names
        self.working = Working({MATCH: lambda at: Step((_matched(names),))})

    @cached_property
    def askables(self) -> Askables:
        words = one_of([_matched(one) for one in permutations(_METHODS)], "an option's letter")
        request = ["Determine which method gives each curve."]
        return Askables([Askable.of(MATCH, words, request=lambda asked: request)])

    def facts(self, asked: Sequence[Asked]) -> Document:
        series, looks = [], []
        for place, name in enumerate(self.names):
            label, errors = f"curve {place + 1}", _METHODS[name].error(_TREES)
            series.append(Series(label, _TREES, errors, colour=COLOURS[place]))
            series.append(
                Series(label, _TREES[_MARKED], errors[_MARKED], MARKS[place], COLOURS[place])
            )
            looks.append(f"Curve {place + 1} {_METHODS[name].looks}.")
        story = (
            "Bagging, a random forest and boosting are each fitted to the same noisy data, in "
            "which one predictor is very strong and many others are moderately so. The chart "
            "shows their test errors."
        )
        return [
            story,
            Chart(Scale("number of trees"), Scale("test error"), series, " ".join(looks)),
        ]

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        sections: Document = []
        for name, method in reversed(_METHODS.items()):
            curve = f"That is curve {self.names.index(name) + 1}, which {method.looks}."
            sections.append(Section(name.capitalize(), [f"{method.reason} {curve}"]))
        return sections

    def hints(self, asked: Sequence[Asked]) -> Iterator[Text]:
        yield "Ask which of the methods can be made worse by adding trees."
        yield "Of the other two, ask whose trees are more alike, and what that does to an average."


def _methods_in(node: Node) -> list[str]:
    names = [known_name(one.text, _METHODS, "method", one.where) for one in node.items]
    if sorted(names) != sorted(_METHODS):
        raise InputError("list bagging, forest and boosting, in the order of their curves.")
    return names


ENSEMBLES_FIELD = Field(
    "ensembles", read_by(_methods_in), "The methods, in the order of their curves."
)


def read_ensembles(fields: Fields) -> Ensembles:
    return Ensembles(fields.read(ENSEMBLES_FIELD))


TEMPLATES = Templates(["forests"], form=Form.FIGURE, always_has_options=True)


@TEMPLATES.add("three-ensembles", levels=(2, 3))
def _three_ensembles(dice: Dice) -> Spec:
    return {"kind": "figures", "ensembles": dice.random.sample(list(_METHODS), len(_METHODS))}
