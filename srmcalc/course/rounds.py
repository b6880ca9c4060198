"""The explorer in which a boosting run goes by, round after round."""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from srmcalc.course.explorer import Challenge, Explorer, Frame, Settings, View
from srmcalc.course.samples import Sample, sinc, subject_of, two_classes
from srmcalc.kinds.boosting.charts import fit_pictures, residual_pictures
from srmcalc.kinds.boosting.run import boost, residuals_at
from srmcalc.maths.sentences import say
from srmcalc.working.charts import Chart, Scale, Series

_STOPS = [1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 30, 40, 50, 60]
_LEAVES = 3
_SINC, _CLASSES = "sin(x)/x", "Two classes"
_SQUARED, _ABSOLUTE = "Squared", "Absolute"
_LOGISTIC, _EXPONENTIAL = "Logistic", "Exponential"
_SLOW, _FAST = "0.1", "1"
_WITHOUT, _WITH = "None", "One"


class _Loss(NamedTuple):
    name: str
    method: str
    error: str  # The name of the measure that a run reports under it.


# Under absolute error a mean of signs would be far too long a step, so the leaves are medians.
_LOSSES = {
    _SINC: {
        _SQUARED: _Loss("squared", "friedman", "mean squared error"),
        _ABSOLUTE: _Loss("absolute", "friedman", "mean absolute error"),
    },
    _CLASSES: {
        _LOGISTIC: _Loss("logisticpm1", "plain", "mean loss"),
        _EXPONENTIAL: _Loss("exponential", "plain", "mean loss"),
    },
}


class _Boosted:
    """One run, with its training and test error after each round."""

    def __init__(self, sample: Sample, loss: _Loss, rate: str):
        fields = {"data": sample.data, "test": sample.test, "leaves": _LEAVES, "rounds": 1}
        plan = subject_of(loss=loss.name, rate=rate, method=loss.method, **fields).plan
        # Reading the plan runs one exact round. Sixty would be slow, and are only to be drawn.
        self.run = boost(replace(plan, rounds=_STOPS[-1]), is_exact=False)
        self.error = loss.error
        self.training, self.test = np.array([[x.measure for x in fit] for fit in self.run.fits]).T

    def frames(self) -> list[Frame]:
        pictures = zip(
            _STOPS, residual_pictures(self.run, _STOPS), fit_pictures(self.run, _STOPS), strict=True
        )
        return [
            Frame(
                f"Round {number}",
                {
                    "This round's residuals r, and its tree": residuals.figure,
                    "The fit after this round": fit.figure,
                    f"The {self.error} so far": self._errors(number),
                },
                [self._errors_in_words(number), self._progress_in_words(number)],
            )
            for number, residuals, fit in pictures
        ]

    def _errors(self, number: int) -> Chart:
        """The two errors up to this round, on a scale that shows the test error's turn."""
        rounds = np.arange(number + 1.0)
        curves = [
            Series("training", rounds, self.training[: number + 1], sets_the_scale=False),
            Series(
                "test", rounds, self.test[: number + 1], "dashed", "orange", sets_the_scale=False
            ),
        ]
        now = [
            curve._replace(x=[number], y=[errors[number]], look="disc")
            for curve, errors in zip(curves, (self.training, self.test), strict=True)
        ]
        up = Scale(
            self.error, covers=(0, max(2 * self.test.min(), *self.test[1:], self.training[1]))
        )
        description = f"The training and test error in each round up to {number}."
        return Chart(Scale("round", covers=(0, _STOPS[-1])), up, [*curves, *now], description)

    def _errors_in_words(self, number: int) -> str:
        return (
            f"The {self.error} is {_brief(self.training[number])} on the training data, and "
            f"{_brief(self.test[number])} on the test data."
        )

    def _progress_in_words(self, number: int) -> str:
        best = int(self.test[: number + 1].argmin())
        if best == number:
            return "That is the least so far on the test data."
        return f"On the test data it was least after round {best}. Later trees have not helped."

    def outliers_share_of_the_pull(self) -> float:
        """The last row's share of the sum of |r| in the first round."""
        scores = next(self.run.staged_scores(self.run.plan.data))
        pulls = np.abs(residuals_at(self.run.plan, scores))
        return float(pulls[-1] / pulls.sum())


def _brief(value: float) -> str:
    return np.format_float_positional(value, precision=2, fractional=False, trim="-")


def explorer() -> Explorer:
    runs: dict[Settings, _Boosted] = {}
    for name, sample in {_SINC: sinc(), _CLASSES: two_classes()}.items():
        losses, samples = _LOSSES[name], {_WITHOUT: sample, _WITH: sample.with_its_outlier()}
        for loss, rate, outlier in product(losses, (_SLOW, _FAST), samples):
            runs[name, loss, rate, outlier] = _Boosted(samples[outlier], losses[loss], rate)
    return Explorer(
        "Watch boosting learn",
        "Each round fits a tree of three leaves to the pseudo-residuals, shrinks it, and adds it "
        "to the fit. Under absolute error, a leaf adds the median of its raw residuals.",
        controls=("Data", "Loss", "Shrinkage", "Outliers"),
        slider="Round",
        scenes={settings: one.frames() for settings, one in runs.items()},
        start=View((_SINC, _SQUARED, _FAST, _WITHOUT), 0),
        challenges=[_too_many_trees(runs), _slower(runs), _an_outlier(runs)],
        starts={
            "absolute": View((_SINC, _ABSOLUTE, _SLOW, _WITH), 0),
            "binomialboost": View((_CLASSES, _LOGISTIC, _FAST, _WITHOUT), 0),
            "exponential": View((_CLASSES, _EXPONENTIAL, _SLOW, _WITHOUT), 0),
        },
    )


def _too_many_trees(runs: Mapping[Settings, _Boosted]) -> Challenge:
    settings, now, last = (_CLASSES, _LOGISTIC, _FAST, _WITHOUT), 10, _STOPS[-1]
    run = runs[settings]
    return Challenge(
        View(settings, _STOPS.index(now)),
        f"After {now} rounds on two classes, the fit looks sensible. If boosting goes on to round "
        f"{last}, the {run.error} on the training data will fall. What will it do on the test "
        "data?",
        ("Fall too", "Rise"),
        right=int(run.test[last] > run.test[now]),
        after=View(settings, _STOPS.index(last)),
        explanation=(
            f"It goes from {_brief(run.test[now])} to {_brief(run.test[last])}. The later trees "
            "fit single observations, which is overfitting."
        ),
    )


def _slower(runs: Mapping[Settings, _Boosted]) -> Challenge:
    fast, slow = ((_SINC, _SQUARED, rate, _WITHOUT) for rate in (_FAST, _SLOW))
    number = 5
    before, after = (runs[settings].training[number] for settings in (fast, slow))
    return Challenge(
        View(fast, _STOPS.index(number)),
        say(
            "This is the fit after {number} rounds with no shrinkage. With `λ = 0.1`, what will "
            "the training error be after the same number of rounds?",
            number=number,
        ),
        ("Lower", "Higher"),
        right=int(after > before),
        after=View(slow, _STOPS.index(number)),
        explanation=(
            f"It is {_brief(after)}, where it was {_brief(before)}. Each tree now moves the fit "
            "only a tenth of the way, so more trees are needed."
        ),
    )


def _an_outlier(runs: Mapping[Settings, _Boosted]) -> Challenge:
    squared, absolute = ((_SINC, loss, _SLOW, _WITH) for loss in (_SQUARED, _ABSOLUTE))
    before, after = (runs[one].outliers_share_of_the_pull() for one in (squared, absolute))
    return Challenge(
        View(squared, 0),
        f"One outlier has been added. Under squared error it has {before:.0%} of the total pull "
        "on the first tree. What share will it have under absolute error?",
        ("A smaller share", "The same share", "A larger share"),
        right=int(np.sign(after - before)) + 1,
        after=View(absolute, 0),
        explanation=(
            f"It has {after:.0%}. A pseudo-residual is now only a sign, so the outlier pulls no "
            "harder than any other observation."
        ),
    )
