"""The loss with its tangents, and the pseudo-residual with y - F, as the score varies."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from typing import NamedTuple, Protocol

import numpy as np
from msgspec import Struct
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.losses.arrays import array_value
from srmcalc.losses.record import LOSS, PSEUDO_RESIDUAL, RAW_RESIDUAL, RESPONSE, SCORE, Loss
from srmcalc.maths.printing import as_text
from srmcalc.maths.tree import Maths, equation
from srmcalc.maths.writing import NumberStyle
from srmcalc.working.charts import COLOURS, MARKS, Caption, Chart, Scale, Series
from srmcalc.working.document import Picture
from srmcalc.working.drawing import Colour, Mark
from srmcalc.working.steps import Quantity, Working

_MOST_RESPONSES = 6
_MOST_ROWS_NUMBERED = 9
_POINTS = 241
_REACH_OF_A_SCORE = 2.5
_FARTHEST_RAW_RESIDUAL = 10  # In units of the greatest r. One that lies beyond would flatten r.
_LARGEST = 1e100


class Plotted(Protocol):
    """What a picture needs to know of some rows under one loss."""

    loss: Loss
    working: Working
    style: NumberStyle
    title: str

    @property
    def corners(self) -> Sequence[bool]: ...


class Curve(NamedTuple):
    """One loss for one response, and the rows that lie on it."""

    label: str
    subject: Plotted
    rows: np.ndarray
    colour: Colour
    mark: Mark

    def of(self, quantity: Quantity) -> np.ndarray:
        return self.subject.working[quantity].floats[self.rows]


def residual_pictures(
    subjects: Sequence[Plotted], labels: Sequence[str], responses: Sequence[Expr]
) -> list[Picture]:
    """The two charts of some rows, under one loss or under several with these labels.

    Rows with different responses lie on one curve if it is drawn against y - F, where the loss
    allows that. Otherwise each response has a curve, or under several losses a chart, of its own.
    """
    for subject in subjects:
        _check_sizes(subject)
    groups = {y: np.flatnonzero([one == y for one in responses]) for y in dict.fromkeys(responses)}
    title = subjects[0].title if len(subjects) == 1 else "Each loss"

    def of_each_loss(rows: np.ndarray) -> list[Curve]:
        return _curves([(label, one, rows) for label, one in zip(labels, subjects, strict=True)])

    def named(y: Expr) -> str:
        return f"y = {as_text(subjects[0].style.short(y))}"

    if len(groups) > 1 and all(_depends_only_on_the_miss(one.loss) for one in subjects):
        plots = [_Plot(of_each_loss(np.arange(len(responses))), "", is_against_the_miss=True)]
    elif len(groups) > _MOST_RESPONSES:
        raise InputError(f"this plot shows at most {_MOST_RESPONSES} values of y. Give fewer.")
    elif len(groups) > 1 and len(subjects) == 1:
        plots = [_Plot(_curves([(named(y), subjects[0], own) for y, own in groups.items()]), "")]
    else:
        plots = [_Plot(of_each_loss(rows), f": {named(y)}") for y, rows in groups.items()]
    return [picture for plot in plots for picture in plot.pictures(title)]


def _curves(each: Sequence[tuple[str, Plotted, np.ndarray]]) -> list[Curve]:
    marks: Sequence[Mark] = MARKS if len(each) > 1 else ["disc"]
    looks = zip(each, cycle(COLOURS), cycle(marks), strict=False)
    return [Curve(*own, colour, mark) for own, colour, mark in looks]


def _check_sizes(subject: Plotted) -> None:
    quantities = (RESPONSE, SCORE, LOSS, PSEUDO_RESIDUAL)
    if not all(np.abs(subject.working[one].floats).max() < _LARGEST for one in quantities):
        raise InputError("these numbers are too large to plot. Leave the plot out.")


def _depends_only_on_the_miss(loss: Loss) -> bool:
    """Whether adding the same amount to y and F leaves the loss as it was."""
    y, scores = np.array([0.7, 1.9, 5.3]), np.array([2.3, 0.4, 4.1])
    here, shifted = (array_value(loss.expression, y + by, scores + by) for by in (0, 1.7))
    return loss.predicts_y_directly and bool(np.allclose(here, shifted))


class _Plot(Struct, frozen=True):
    """Some curves that share their axes."""

    curves: Sequence[Curve]
    about: str  # What follows each title.
    is_against_the_miss: bool = False

    def pictures(self, title: str) -> list[Picture]:
        across = "y - F" if self.is_against_the_miss else "F"
        return [
            Picture("loss", f"{title}{self.about}", self._loss_chart()),
            Picture("residual", f"r against {across}{self.about}", self._residual_chart()),
        ]

    @property
    def _across(self) -> Scale:
        return Scale("raw residual y - F" if self.is_against_the_miss else "score F")

    def _places(self, curve: Curve) -> np.ndarray:
        return curve.of(RAW_RESIDUAL if self.is_against_the_miss else SCORE)

    @property
    def _grid(self) -> np.ndarray:
        """Places across the chart, which reach past the rows, and past an exact fit if any."""
        places = np.concatenate(list(map(self._places, self.curves)))
        if not all(curve.subject.loss.predicts_y_directly for curve in self.curves):
            low, high = places.min() - _REACH_OF_A_SCORE, places.max() + _REACH_OF_A_SCORE
            if not any(curve.subject.loss.labels.classes for curve in self.curves):
                low, high = places.min() - 1, places.max() + 1  # e^F grows too fast for more.
        else:
            fits = [0] if self.is_against_the_miss else [x.of(RESPONSE)[0] for x in self.curves]
            low, high = min(*places, *fits), max(*places, *fits)
            spare = (high - low) * (0.3 if self.is_against_the_miss else 1)
            spare = spare or max(1, abs(low) / 100)
            low, high = low - spare, high + spare
        if high - low < abs(high) * 1e-9:
            raise InputError("these numbers are too large to plot. Leave the plot out.")
        return np.linspace(low, high, _POINTS)

    def _along(self, curve: Curve, formula: Callable[[Loss], Expr], label: str) -> Series:
        """A formula in y and F, such as the loss, all the way across the chart."""
        grid, y = self._grid, curve.of(RESPONSE)[0]
        scores = y - grid if self.is_against_the_miss else grid
        values = array_value(formula(curve.subject.loss), np.full_like(grid, y), scores, side=1)
        drawn = np.where(np.abs(values) < _LARGEST, values, np.nan)
        return Series(label, grid, drawn, colour=curve.colour)

    def _marked(self, curve: Curve, quantity: Quantity, label: str) -> Series:
        return Series(label, self._places(curve), curve.of(quantity), curve.mark, curve.colour)

    def _numbers(self, quantity: Quantity) -> list[Caption]:
        marks: dict[int, Caption] = {}
        for curve in self.curves:
            for row, x, y in zip(curve.rows, self._places(curve), curve.of(quantity), strict=True):
                marks.setdefault(row, Caption(str(row + 1), x, y, is_beside=True))
        count = len(self.curves[0].subject.corners)
        return list(marks.values()) if 1 < count <= _MOST_ROWS_NUMBERED else []

    @property
    def _has_one_row(self) -> bool:
        return len(self.curves) == len(self.curves[0].subject.corners) == 1

    def _stated(self, quantity: Quantity) -> str:
        """The lone row's value, such as "r = 1/4". That of y - F is a decimal, to compare it."""
        subject = self.curves[0].subject
        write = subject.style.rounded if quantity is RAW_RESIDUAL else subject.style.compact.short
        assert isinstance(quantity.symbol, Maths)
        return as_text(equation(quantity.symbol, write(subject.working[quantity].values[0])))

    def _loss_chart(self) -> Chart:
        series = []
        for curve in self.curves:
            label = curve.label or "loss"
            series.append(self._along(curve, lambda loss: loss.expression, label))
            series += self._tangents(curve) if len(set(self._subjects)) == 1 else []
            rows = self._stated(SCORE) if self._has_one_row else label
            series.append(self._marked(curve, LOSS, rows))
        description = f"The loss against the {self._across.name}, with each row marked on it."
        up = Scale("loss")
        return Chart(self._across, up, series, description, self._numbers(LOSS))

    @property
    def _subjects(self) -> list[Plotted]:
        return [curve.subject for curve in self.curves]

    def _tangents(self, curve: Curve) -> Iterator[Series]:
        """The line through each row's loss whose slope in F is -r."""
        subject, grid = curve.subject, self._grid
        label = "tangent or subgradient" if any(subject.corners) else "tangent"
        if self._has_one_row:
            slope = as_text(subject.style.short(-subject.working[PSEUDO_RESIDUAL].values[0]))
            label = f"{'a subgradient' if subject.corners[0] else 'tangent'}, slope {slope}"
        elif len(subject.corners) > _MOST_ROWS_NUMBERED:
            return
        reach = (grid[-1] - grid[0]) * (0.4 if self._has_one_row else 0.1)
        slopes = curve.of(PSEUDO_RESIDUAL) * (1 if self.is_against_the_miss else -1)
        for x, height, slope in zip(self._places(curve), curve.of(LOSS), slopes, strict=True):
            ends = np.array([x - reach, x + reach]).clip(grid[0], grid[-1])
            heights = height + slope * (ends - x)
            yield Series(label, ends, heights, "dashed", "red", sets_the_scale=False)

    def _residual_chart(self) -> Chart:
        lines = [self._along(x, lambda loss: loss.descent, x.label or "r") for x in self.curves]
        rows = self._stated(PSEUDO_RESIDUAL) if self._has_one_row else ""
        marks = [self._marked(x, PSEUDO_RESIDUAL, rows or x.label or "r") for x in self.curves]
        greatest = max(np.nanmax(np.abs(np.append(np.asarray(one.y), 0))) for one in lines)
        raw = self._raw_residuals(greatest * _FARTHEST_RAW_RESIDUAL)
        description = (
            f"The pseudo-residual r against the {self._across.name}, with each row marked on it. "
            "The raw residual y - F is a dashed line."
        )
        up = Scale("pseudo-residual r", covers=[0])
        series = [*raw, *lines, *marks]
        return Chart(self._across, up, series, description, self._numbers(PSEUDO_RESIDUAL))

    def _raw_residuals(self, farthest: float) -> Iterator[Series]:
        """The line y - F for each response, and the rows' places on it if those are near enough."""
        ends = self._grid[[0, -1]]
        for curve in self.curves if len(set(self._subjects)) == 1 else self.curves[:1]:
            raws = curve.of(RAW_RESIDUAL)
            if np.abs(raws).min() > farthest:
                yield Series("y - F is off the scale", [], [], "dashed", "grey")
                continue
            heights = ends if self.is_against_the_miss else curve.of(RESPONSE)[0] - ends
            yield Series("y - F", ends, heights, "dashed", "grey", sets_the_scale=False)
            label = self._stated(RAW_RESIDUAL) if self._has_one_row else "y - F"
            is_near = np.abs(raws) <= farthest
            yield Series(label, self._places(curve)[is_near], raws[is_near], "ring", "grey")
