"""A chart of variable importance, and what is read from it."""

from collections.abc import Iterator, Sequence

from propcache.api import cached_property
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.files.fields import Field, amounts_in, read_by
from srmcalc.files.nodes import Node
from srmcalc.maths.writing import NumberStyle, brief
from srmcalc.subjects.askables import OUT_OF_100, Askable, Askables, Asked
from srmcalc.subjects.items import Items
from srmcalc.subjects.subject import Kind, Subject
from srmcalc.subjects.templates import Dice, Form, Spec, Templates, worded
from srmcalc.working.arithmetic import arithmetic_of, step_of, total_of
from srmcalc.working.charts import Bars
from srmcalc.working.document import Document
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import Formula, Given, copy_of
from srmcalc.working.steps import Place, Quantity, Step, StepId, Working, amount, share

_MOST_BARS = 20

PREDICTOR = "predictor"
FALLS = amount("falls", "falls", unit=PREDICTOR)
TOTAL = amount("total", "total", "the total decrease")
LARGEST = amount("largest", "largest", "the largest decrease")
SHARES = share("share", "share", "the share of the total decrease", PREDICTOR)
RELATIVE = Quantity(
    "relative",
    "relative",
    "the importance on a scale where the largest is 100",
    PREDICTOR,
    bounds=(0, 100),
    nouns=("relative importance",),
)


def _total(at: Place) -> Step:
    arithmetic = arithmetic_of(at[FALLS])
    return step_of(
        arithmetic, [total_of(arithmetic, arithmetic.array(at[FALLS]))], "Add up the bars."
    )


def _largest(at: Place) -> Step:
    return Step(at[FALLS].take([int(at[FALLS].floats.argmax())]).values, "Find the longest bar.")


MISTAKES = Mistakes[None]()


@MISTAKES.add(
    "other-scale", "swapped importance as a share and relative to the largest", is_common=True
)
def other_scale(_: None) -> Iterator[Variant]:
    yield Variant({LARGEST: copy_of(TOTAL)}, "You divided by the total. Divide by the largest.")
    yield Variant({TOTAL: copy_of(LARGEST)}, "You divided by the largest. Divide by the total.")


class Importance(Subject):
    topic = "bagging"
    title = "Variable importance"
    style = NumberStyle(longest=6)

    def __init__(self, falls: dict[str, Expr]):
        self.falls = falls
        self.working = Working(
            {
                FALLS: Given(tuple(falls.values())),
                TOTAL: _total,
                LARGEST: _largest,
                SHARES: Formula(
                    "{bar}/{all}", method="Divide each bar by the total.", bar=FALLS, all=TOTAL
                ),
                RELATIVE: Formula(
                    "100 × {bar}/{top}",
                    method="Give each bar as a percentage of the longest.",
                    bar=FALLS,
                    top=LARGEST,
                ),
            }
        )

    @cached_property
    def askables(self) -> Askables:
        ratios = (
            Askable.of(RELATIVE, OUT_OF_100, alike=(StepId(RELATIVE),)),
            Askable.of(SHARES, alike=(StepId(SHARES),)),
        )
        return Askables([*ratios, Askable.of(TOTAL)])

    def facts(self, asked: Sequence[Asked]) -> Document:
        bars = {name: (float(value), brief(value)) for name, value in self.falls.items()}
        return ["You are given each predictor's importance.", Bars(bars, "decrease in RSS")]

    def items_of(self, step_id: StepId) -> Items:
        return Items(unit=step_id.quantity.unit, titles=list(self.falls))

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return MISTAKES.made_in(None)


_PREDICTORS = ("age", "car age", "miles", "region", "past claims", "car value")


TEMPLATES = Templates(["bagging"], tests=["other-scale"], form=Form.FIGURE)


_QUESTIONS = {
    "relative": (
        "Calculate the importance of {}, on a scale on which the largest importance is 100."
    ),
    "share": "Calculate the proportion of the whole decrease in RSS that is due to {}.",
}


@TEMPLATES.add("relative-importance", levels=(1, 2), ask="relative")
@TEMPLATES.add("share-of-importance", levels=(2, 3), ask="share")
def _asking(dice: Dice, ask: str) -> Spec:
    names, row = dice.random.sample(_PREDICTORS, 5), dice.pick(range(2, 6))
    falls = dice.ascending(5, range(80, 640, 20))[::-1]
    return worded(
        "Bagged regression trees predict claim costs from five predictors. The chart shows the "
        "total decrease in RSS from the splits on each, averaged over the trees.",
        _QUESTIONS[ask].format(names[row - 1]),
        importance=dict(zip(names, falls, strict=True)),
        ask=[ask],
        row=row,
    )


def _falls_in(node: Node) -> dict[str, Expr]:
    falls = {name: amounts_in(one) for name, one in node.mapping.items()}
    is_one_each = all(len(values) == 1 for values in falls.values())
    if not (2 <= len(falls) <= _MOST_BARS and is_one_each and any(map(any, falls.values()))):
        raise InputError(f"give one figure each for 2 to {_MOST_BARS} predictors, not all 0.")
    return {name: value for name, (value,) in falls.items()}


_IMPORTANCE = Field("importance", read_by(_falls_in), "Each predictor's decrease in RSS.")

KIND = Kind(
    [_IMPORTANCE],
    lambda fields: Importance(fields.read(_IMPORTANCE)),
    templates=[TEMPLATES],
    mistakes=MISTAKES,
)
