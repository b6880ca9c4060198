"""A chart of errors against a tree's size, or an ensemble's B or m, and what is read from it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, product
from typing import NamedTuple

import numpy as np
import sympy
from propcache.api import cached_property
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.files.fields import Field, Fields, amounts, choice
from srmcalc.kinds.pruning.rules import no_penalty
from srmcalc.maths.measure import Value
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.writing import NumberStyle, brief, setting
from srmcalc.subjects.askables import LISTED, Askable, Askables, Asked
from srmcalc.subjects.subject import Kind, Subject
from srmcalc.subjects.templates import Dice, Form, Spec, Templates, worded
from srmcalc.working.arithmetic import arithmetic_of, lowest, step_of, worked_from
from srmcalc.working.charts import Chart, Look, Scale, Series
from srmcalc.working.document import Block, Document, Table
from srmcalc.working.drawing import Colour
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import Given, copy_of
from srmcalc.working.steps import Place, Quantity, Step, StepId, Working, amount

_MOST_POINTS = _MOST_GRIDLINES = 12
_LOOKS: list[tuple[Colour, tuple[Look, Look]]] = [
    ("blue", ("curve", "disc")),
    ("orange", ("dashed", "ring")),
]


class Setting(NamedTuple):
    topic: str
    axis: str
    two_points: str  # How a sentence names two places on the axis.


_SETTINGS = {
    "leaves": Setting("pruning", "number of terminal nodes", "{a} and {b} terminal nodes"),
    "B": Setting("boosting", "number of trees B", "{a} and {b} trees"),
    "m": Setting("forests", "number of predictors m", "`m = {a}` and `m = {b}`"),
}
_HELD_OUT = {"cv_error": "cross-validation", "oob_error": "out-of-bag", "test_error": "test"}

_AGAINST = Field("against", choice(_SETTINGS, "axis"), "What is varied: leaves, B or m.")
_LISTS = {
    "at": Field("at", amounts(), "Its values."),
    "training": Field("training", amounts(), "The training error at each."),
    **{
        field_name: Field(field_name, amounts(), f"The {name} error at each.")
        for field_name, name in _HELD_OUT.items()
    },
}

AT = Quantity("at", "at", unit="point")
TRAINING = amount("training", "training", unit="point")
HELD_OUT = amount("held_out", "held out", unit="point")
BEST = amount("best", "choice", nouns=("choice", "size", "B", "m"))
IMPROVEMENT = amount("improvement", "saving", nouns=("fall in error", "difference"))

MISTAKES = Mistakes[None]()


@MISTAKES.include(no_penalty)
def by_training_error(_: None) -> Iterator[Variant]:
    sentence = "You went by the training error, which always favours the most flexible model."
    yield Variant({HELD_OUT: copy_of(TRAINING)}, sentence)


class Curves(Subject):
    title = "Reading an error curve"

    def __init__(self, against: Setting, name: str, columns: dict[Quantity, list[Expr]]):
        """Take the chart's columns. `name` is what the curve of held-out errors is called."""
        self.topic, self.axis, self.two_points = against
        self.name, self.columns = name, columns
        self.error_at = dict(zip(columns[AT], columns[HELD_OUT], strict=True))
        given = {quantity: Given(tuple(values)) for quantity, values in columns.items()}
        self.working = Working({**given, BEST: self._best, IMPROVEMENT: self._improvement})

    @classmethod
    def read(cls, fields: Fields) -> "Curves":
        against = fields.read(_AGAINST)
        if not (name := fields.one_of(*_HELD_OUT)):
            raise InputError(f"give one of {', '.join(_HELD_OUT)}.")
        names = {AT: "at", HELD_OUT: name} | (
            {TRAINING: "training"} if "training" in fields else {}
        )
        fields = fields.as_columns(*names.values())
        columns = {quantity: fields.read(_LISTS[name]) for quantity, name in names.items()}
        at = columns[AT]
        if not 2 <= len(at) <= _MOST_POINTS or any(a >= b for a, b in pairwise(at)):
            raise InputError(f"list from 2 to {_MOST_POINTS} rising values.", fields["at"].where)
        for quantity in (one for one in columns if len(columns[one]) != len(at)):
            raise InputError("give one error for each value of at.", fields[names[quantity]].where)
        return cls(_SETTINGS[against], _HELD_OUT[name], columns)

    def _best(self, at: Place) -> Step:
        method = f"Find the lowest point of the {self.name} curve, which estimates the test error."
        return Step(at[AT].take(lowest(at[HELD_OUT])[:1]).values, method)

    def _improvement(self, at: Place) -> Step:
        arithmetic = arithmetic_of(at[HELD_OUT])
        errors = arithmetic.array(at[HELD_OUT])
        fall = worked_from(arithmetic, "{a} - {b}", a=errors[-1], b=errors[lowest(at[HELD_OUT])[0]])
        method = f"On the {self.name} curve, subtract the lowest point from the last."
        if self.topic == "pruning":
            method = f"The last point is the unpruned tree, and the lowest is the best. {method}"
        if self.topic == "forests":
            method = f"A forest that tries every predictor at each split is bagging. {method}"
        return step_of(arithmetic, [fall], method)

    @cached_property
    def askables(self) -> Askables:
        best = f"the {self.axis} that should be chosen"
        fall = f"by how much the least {self.name} error is below the last"
        errors = self.columns[HELD_OUT]
        span = float(max(errors) - min(errors))
        grain = float(sympy.gcd(errors)) if all(one.is_Rational for one in errors) else 0
        saving = Askable.of(
            IMPROVEMENT, wording=fall, why_not=self._other_saving, bounds=(1e-12, span), grain=grain
        )
        choice = Askable.of(BEST, LISTED, best, alike=(StepId(AT),), why_not=self._why_not)
        return Askables([choice, saving])

    def _why_not(self, value: Value | str) -> Text:
        if value not in self.error_at:
            return ""
        error, least = setting(self.error_at[value]), setting(min(self.error_at.values()))
        sentence = "There the {name} error is {error}, and the least is {least}."
        return say(sentence, name=self.name, error=error, least=least)

    def _other_saving(self, saving: Value | str) -> Text:
        """Say which two points' errors differ by a wrong answer, if any two do."""
        errors = self.error_at
        from_the_least = sorted(errors, key=errors.__getitem__)
        for low, high in product(from_the_least, reversed(errors)):
            if errors[high] - errors[low] == saving:
                a, b = map(setting, sorted((low, high)))
                return say(f"This is the gap between the errors at {self.two_points}.", a=a, b=b)
        return ""

    @property
    def _curves(self) -> dict[Quantity, str]:
        names = {HELD_OUT: self.name, TRAINING: "training"}
        return {quantity: name for quantity, name in names.items() if quantity in self.columns}

    def facts(self, asked: Sequence[Asked]) -> Document:
        ties = [] if self.is_clear_cut else ["Of equal errors, the first is taken."]
        return ["You are given this chart.", self._chart(), *self._table_if_needed(), *ties]

    def _chart(self) -> Chart:
        """The curves over evenly spaced places, with a gridline for each unit to read them by."""
        at, unit = list(map(brief, self.columns[AT])), self._grid_unit
        places = list(map(float, range(len(at))))
        curves = {name: self.working[one].floats for one, name in self._curves.items()}
        heights = np.concatenate(list(curves.values())) / unit
        low = math.floor(heights.min() + 1e-9)
        lines = range(low, max(math.ceil(heights.max() - 1e-9), low + 1) + 1)
        series = [
            Series(name, places, errors, look, colour)
            for (name, errors), (colour, looks) in zip(curves.items(), _LOOKS, strict=False)
            for look in looks
        ]
        listed = (f"{name} is {', '.join(f'{y:g}' for y in own)}" for name, own in curves.items())
        return Chart(
            Scale(self.axis, dict(zip(places, at, strict=True))),
            Scale("error", {n * unit: "" if n % 2 else f"{n * unit:g}" for n in lines}),
            series,
            f"A chart of error against {self.axis}. At {', '.join(at)}: {'; '.join(listed)}.",
        )

    @property
    def _grid_unit(self) -> float:
        """The step between the chart's gridlines, which is 1, 2 or 5 times a power of ten."""
        errors = [error for one in self._curves for error in self.working[one].floats]
        least = (max(errors) - min(errors)) / _MOST_GRIDLINES or 1
        power = 10.0 ** math.floor(math.log10(least))
        return next(one * power for one in (1, 2, 5, 10) if one * power >= least)

    def _table_if_needed(self) -> list[Table]:
        """The held-out errors, if any lies between gridlines and so cannot be read exactly."""
        heights = self.working[HELD_OUT].floats / self._grid_unit
        if np.allclose(heights, heights.round(), rtol=0, atol=1e-6):
            return []
        headings = {AT: self.axis, HELD_OUT: f"{self.name} error"}
        columns = ((name, list(map(brief, self.columns[one]))) for one, name in headings.items())
        return [Table.of_columns(columns)]

    def lines(self, style: NumberStyle, step_id: StepId, needed: Sequence[int]) -> Iterable[Block]:
        if step_id.quantity is not BEST:
            ends = map(setting, (self.columns[HELD_OUT][-1], min(self.columns[HELD_OUT])))
            readings = dict(zip(("last", "least"), ends, strict=True))
            read = say("The last point is at {last}, and the lowest at {least}.", **readings)
            return [read, *super().lines(style, step_id, needed)]
        error, (best,) = setting(min(self.columns[HELD_OUT])), self.working[BEST].values
        sentence = "The least {name} error is {error}, and it comes when the {axis} is {best}."
        return [say(sentence, name=self.name, error=error, axis=self.axis, best=setting(best))]

    @property
    def is_clear_cut(self) -> bool:
        return len(lowest(self.working[HELD_OUT])) == 1

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return MISTAKES.made_in(None) if TRAINING in self.columns else []


def _errors(dice: Dice, points: int) -> tuple[list[int], list[float]]:
    """Draw a held-out curve with one lowest point, and a training curve that falls below it."""
    unit, floor = _scale(dice)
    best = dice.pick(range(1, points - 1))
    start = dice.pick(range(max(best + 2, 4), 9))
    before = [start, *reversed(dice.ascending(best - 1, range(1, start)))]
    # Past its least value the error rises by a gridline at most at a time.
    after = accumulate((dice.pick((0, 1, 1)) for _ in range(points - best - 2)), initial=1)
    heights = [*before, 0, *after]
    depth = dice.pick(range(3, _MOST_GRIDLINES - max(heights)))
    below = _falling_below(dice, [depth + height for height in heights])
    training = [round(unit * (floor - depth + height), 1) for height in below]
    return [unit * (floor + height) for height in heights], training


def _scale(dice: Dice) -> tuple[int, int]:
    """The error between two gridlines, and how many such steps the least error is."""
    return dice.pick((1, 2, 5, 10)), 2 * dice.between(8, 20)


def _falling_below(dice: Dice, heights: list[int]) -> list[float]:
    """A curve that falls ever more slowly to about 0, and stays below these heights."""
    decay, last = dice.pick((0.3, 0.45, 0.6)), len(heights) - 1
    shape = [decay**place + 1 - place / last for place in range(len(heights))]
    stretch = 0.8 * min(height / one for height, one in zip(heights, shape, strict=True))
    return [stretch * one for one in shape]


def _ending_high(dice: Dice) -> list[int]:
    """Draw a curve that ends well above its lowest point."""
    (unit, floor), best, saving = _scale(dice), dice.pick((2, 3)), dice.pick((4, 5, 6))
    before = [10, *reversed(dice.ascending(best - 1, range(2, 8)))]
    after = [*dice.ascending(5 - best, range(1, saving)), saving]
    return [unit * (floor + height) for height in (*before, 0, *after)]


def _by_predictors(dice: Dice, errors: list[int], ask: str, question: str) -> Spec:
    step = dice.pick((2, 3, 4))
    return worded(
        f"Random forests are fitted to data with {7 * step} predictors, trying `m` of them at "
        "each split. The chart shows each forest's out-of-bag mean squared error.",
        question,
        against="m",
        at=list(range(step, 8 * step, step)),
        oob_error=errors,
        ask=[ask],
    )


TEMPLATES = Templates(["pruning"], form=Form.FIGURE)


@TEMPLATES.add("size-from-a-chart", levels=(1, 2, 3))
def _by_size(dice: Dice) -> Spec:
    (held_out, training), step = _errors(dice, 7), dice.pick((1, 1, 2, 3))
    return worded(
        "A regression tree for claim costs is pruned to subtrees of seven sizes. The chart shows "
        "the mean squared error of each.",
        "Determine how many terminal nodes give the least estimated test error.",
        against="leaves",
        at=list(range(1, 7 * step + 1, step)),
        training=training,
        cv_error=held_out,
        ask=["best"],
    )


@TEMPLATES.add("saving-from-a-chart", levels=(1, 2, 3))
def _against_the_whole_tree(dice: Dice) -> Spec:
    step = dice.pick((2, 3, 4))
    sizes = list(range(1, 7 * step + 1, step))
    return worded(
        f"A regression tree for claim costs has {sizes[-1]} terminal nodes. The chart shows the "
        "cross-validation mean squared error of this tree and of six of its pruned subtrees.",
        "Calculate by how much pruning to the best size lowers the estimated test error.",
        against="leaves",
        at=sizes,
        cv_error=_ending_high(dice),
        ask=["improvement"],
    )


@TEMPLATES.add("trees-from-a-chart", levels=(1, 2, 3), topics=["boosting"])
def _by_trees(dice: Dice) -> Spec:
    (held_out, training), step = _errors(dice, 7), dice.pick((100, 200, 500))
    return worded(
        "An actuary boosts regression trees, and plots the mean squared error as trees are added.",
        "Determine how many trees give the least estimated test error.",
        against="B",
        at=list(range(step, 8 * step, step)),
        training=training,
        cv_error=held_out,
        ask=["best"],
    )


@TEMPLATES.add("m-from-a-chart", levels=(1, 2), topics=["forests"])
def _best_m(dice: Dice) -> Spec:
    question = "Determine the value of `m` that gives the least estimated test error."
    return _by_predictors(dice, _errors(dice, 7)[0], "best", question)


@TEMPLATES.add("forest-against-bagging", levels=(2, 3), topics=["forests"])
def _against_bagging(dice: Dice) -> Spec:
    question = "Calculate how far the best forest's error is below that of bagging."
    return _by_predictors(dice, _ending_high(dice), "improvement", question)


KIND = Kind([_AGAINST, *_LISTS.values()], Curves.read, templates=[TEMPLATES], mistakes=MISTAKES)
