"""The explorer in which a score slides along its loss."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from srmcalc.course.explorer import Challenge, Explorer, Frame, Settings, View
from srmcalc.course.samples import subject_of
from srmcalc.kinds.residual.rules import MEANING
from srmcalc.kinds.residual.subject import Residuals
from srmcalc.losses.arrays import array_value
from srmcalc.losses.record import LOSS, PSEUDO_RESIDUAL, RAW_RESIDUAL, RESPONSE, SCORE
from srmcalc.losses.substitution import steps_towards
from srmcalc.losses.wording import corner_convention, loss_formula
from srmcalc.maths.parser import maths
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Text, capitalised, joined, plain_text, say
from srmcalc.maths.tree import equation
from srmcalc.working.charts import Chart, Scale, Series
from srmcalc.working.showing import line

_POINTS = 97
_ROOM_FOR_THE_RAW_RESIDUAL, _FAR = 1.5, 4  # Where r stays small, y - F is shown well past it.
_REACH_OF_A_TANGENT = 0.25  # As a share of the chart's width.

# The slider stops at logs of simple odds or means, where p and mu are fractions.
_ODDS = ("3/2", "2", "3", "4", "6", "9", "14")
_LOGITS = [*(f"-log({odds})" for odds in reversed(_ODDS)), "0", *(f"log({x})" for x in _ODDS)]
_LOGS_OF_MEANS = _LOGITS[4:-2]
_AMOUNTS = [str(amount) for amount in range(13)]
_MARGINS = [str(halves / 2) for halves in range(-5, 6)]


class _Loss(NamedTuple):
    keys: dict[str, str]
    labels: Sequence[str]
    scores: Sequence[str]


_LOSSES = {
    "squared": _Loss({}, ("4", "9"), _AMOUNTS),
    "absolute": _Loss({}, ("4", "9"), _AMOUNTS),
    "huber": _Loss({"delta": "2"}, ("4", "9"), _AMOUNTS),
    "logistic01": _Loss({}, ("1", "0"), _LOGITS),
    "logisticpm1": _Loss({}, ("1", "-1"), _LOGITS),
    "exponential": _Loss({}, ("1", "-1"), _LOGITS[1:-1]),
    "hinge": _Loss({}, ("1", "-1"), _MARGINS),
    "poisson": _Loss({}, ("3", "0"), _LOGS_OF_MEANS),
}


class _Slide:
    """One loss and one label, with a row of the working for each stop of the slider."""

    def __init__(self, name: str, y: str):
        fields, _, self.stops = _LOSSES[name]
        self.subject: Residuals = subject_of(
            loss=name, y=[y] * len(self.stops), F=self.stops, **fields
        )
        self.loss, self.working = self.subject.loss, self.subject.working
        self.settings: Settings = (plain_text(capitalised(self.loss.label)), f"y = {y}")
        self.scores, response = self.working[SCORE].floats, self.working[RESPONSE].floats[0]
        grid = np.linspace(self.scores[0], self.scores[-1], _POINTS)
        responses = np.full_like(grid, response)
        self._loss = Series("loss", grid, array_value(self.loss.expression, responses, grid, 1))
        self._r = Series("r", grid, array_value(self.loss.descent, responses, grid, 1))
        ends = grid[[0, -1]]
        self._raw = Series("y - F", ends, response - ends, "dashed", "grey", sets_the_scale=False)

    def at(self, score: str) -> View:
        return View(self.settings, self.stops.index(score))

    def r(self, score: str) -> float:
        return self.working[PSEUDO_RESIDUAL].floats[self.stops.index(score)]

    def stated(self, score: str) -> Text:
        """The value of r at a stop, such as r = 1/4."""
        r = self.working[PSEUDO_RESIDUAL].values[self.stops.index(score)]
        return equation(maths("r"), self.subject.style.short(r))

    def frame(self, row: int) -> Frame:
        score = equation(maths("F"), self.subject.style.full(self.working[SCORE].values[row]))
        figures = {"The loss": self._loss_chart(row), "Its downhill slope, r": self._r_chart(row)}
        return Frame(as_text(score), figures, list(self._words(row)))

    def _loss_chart(self, row: int) -> Chart:
        score, height = self.scores[row], self.working[LOSS].floats[row]
        slope, (low, *_, high) = 0 - self.working[PSEUDO_RESIDUAL].floats[row], self.scores
        ends = (score + (high - low) * _REACH_OF_A_TANGENT * np.array([-1, 1])).clip(low, high)
        heights = height + slope * (ends - score)
        series = [
            self._loss,
            Series("tangent", ends, heights, "curve", "orange", sets_the_scale=False),
            Series("loss", [score], [height], "disc", sizes=[2]),
        ]
        description = f"The loss against F. Here it is {height:.3g}, and its slope is {slope:.3g}."
        return Chart(Scale("score F"), Scale("loss"), series, description)

    def _r_chart(self, row: int) -> Chart:
        r, raw = (self.working[one].floats[row] for one in (PSEUDO_RESIDUAL, RAW_RESIDUAL))
        series = [
            self._r,
            self._raw,
            Series("r", [self.scores[row]], [r], "disc", sizes=[2]),
            Series("y - F", [self.scores[row]], [raw], "ring", "grey", [3], sets_the_scale=False),
        ]
        description = f"r and y - F against F. Here r is {r:.3g}, and y - F is {raw:.3g}."
        reach = _ROOM_FOR_THE_RAW_RESIDUAL * np.abs(self.working[PSEUDO_RESIDUAL].floats).max()
        up = Scale("r", covers=(-reach, reach) if reach < _FAR else (0,))
        return Chart(Scale("score F"), up, series, description)

    def _words(self, row: int) -> Iterator[Text]:
        style, working = self.subject.style, self.working
        steps = steps_towards(self.loss, working, [PSEUDO_RESIDUAL])
        for quantity in dict.fromkeys([*steps, RAW_RESIDUAL]):
            if quantity is PSEUDO_RESIDUAL and self.subject.corners[row]:
                yield joined(["The loss has a corner here.", corner_convention(self.loss)])
            else:
                yield line(quantity, working[quantity], row, style, with_formula=True)
        yield joined(
            ["Here", self.loss.teaching.meanings[int(working[MEANING].values[row])].clause]
        )
        yield say("The loss is {loss}.", loss=loss_formula(self.loss))


def explorer() -> Explorer:
    slides = {(name, y): _Slide(name, y) for name, loss in _LOSSES.items() for y in loss.labels}
    firsts = {name: slides[name, loss.labels[0]] for name, loss in _LOSSES.items()}
    return Explorer(
        "Slide along a loss",
        say(
            "The pseudo-residual `r` is the downhill slope of the loss. Move the score `F`, and "
            "compare `r` with the raw residual `y - F`."
        ),
        controls=("Loss", "Response"),
        slider="Score",
        scenes={
            slide.settings: list(map(slide.frame, range(len(slide.stops))))
            for slide in slides.values()
        },
        start=firsts["logistic01"].at("log(3)"),
        challenges=[
            _past_the_label(firsts["logistic01"]),
            _further_out(slides["absolute", "9"]),
            _confidently_wrong(firsts["exponential"], firsts["logisticpm1"]),
        ],
        starts={name: View(slide.settings, 2) for name, slide in firsts.items()},
    )


def _past_the_label(logistic: _Slide) -> Challenge:
    return Challenge(
        logistic.at("0"),
        say(
            "Under the logistic loss with `y = 1`, move the score up to `F = log(9)`. That is "
            "above `y`, so `y - F` is negative. What will the sign of `r` be?"
        ),
        ("Negative", "Zero", "Positive"),
        right=int(np.sign(logistic.r("log(9)"))) + 1,
        after=logistic.at("log(9)"),
        explanation=say(
            "There {r}. The probability `p` is still below 1, so a higher score still lowers the "
            "loss.",
            r=logistic.stated("log(9)"),
        ),
    )


def _further_out(absolute: _Slide) -> Challenge:
    return Challenge(
        absolute.at("7"),
        say(
            "Under absolute error with `y = 9`, move the prediction from `F = 7` to `F = 1`, so "
            "that it misses by four times as much. What happens to `r`?"
        ),
        ("It gets smaller", "It stays the same", "It gets larger"),
        right=int(np.sign(absolute.r("1") - absolute.r("7"))) + 1,
        after=absolute.at("1"),
        explanation=say(
            "It is still {r}. The loss is a straight line there, so its slope does not change.",
            r=absolute.stated("1"),
        ),
    )


def _confidently_wrong(exponential: _Slide, logistic: _Slide) -> Challenge:
    score = "-log(9)"
    return Challenge(
        logistic.at(score),
        say(
            "This observation has `y = 1`, but is scored confidently wrong. Under the logistic "
            "loss it has {r}. How hard will it pull under the exponential loss?",
            r=logistic.stated(score),
        ),
        ("Less hard", "Just as hard", "Harder"),
        right=int(np.sign(exponential.r(score) - logistic.r(score))) + 1,
        after=exponential.at(score),
        explanation=say(
            "Now {r}. The logistic pull never passes 1, but the exponential pull has no limit.",
            r=exponential.stated(score),
        ),
    )
