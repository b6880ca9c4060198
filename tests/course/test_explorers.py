"""What the explorers' frames show, against plain arithmetic."""

import math
import re
import statistics
from itertools import pairwise

import pytest
from reference import LOSSES, sigmoid, slopes, value_of

from srmcalc.course import pruning, rounds, slope
from srmcalc.course.samples import sinc, two_classes
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import plain_text

NAMES = {"Logistic 0/1": "logistic01", "Logistic ±1": "logisticpm1"}


@pytest.fixture(scope="module")
def boosting():
    return rounds.explorer()


def answers(explorer):
    return [challenge.options[challenge.right] for challenge in explorer.challenges]


def test_the_marks_and_the_tangent_follow_the_score():
    explorer = slope.explorer()
    for (loss, label), frames in explorer.scenes.items():
        name, y = NAMES.get(loss, loss.lower()), float(label.removeprefix("y = "))
        for frame in frames:
            score = value_of(maths(re.split("[=≈]", frame.stop)[1]), {})
            (_, tangent, point), (*_, r, raw) = (one.series for one in frame.figures.values())
            assert (*point.x, *point.y) == pytest.approx((score, LOSSES[name](y, score)))
            low, high = slopes(name, y, score)
            assert low - 1e-5 <= r.y[0] <= high + 1e-5 and raw.y[0] == pytest.approx(y - score)
            (left, right), (start, end) = tangent.x, tangent.y
            assert (end - start) / (right - left) == pytest.approx(-r.y[0])
    settings, place = explorer.start
    assert "r = y - p = 1 - 3/4 = 1/4 = 0.25" in map(
        plain_text, explorer.scenes[settings][place].words
    )
    assert answers(explorer) == ["Positive", "It stays the same", "Harder"]


def height_at(line, x):
    corners = list(zip(line.x, line.y, strict=True))
    return next(
        y for (left, y), (right, _) in pairwise(corners) if left <= x <= right and left < right
    )


@pytest.mark.parametrize("outliers", ["None", "One"])
def test_each_round_fits_what_the_last_one_left(boosting, outliers):
    data, test, _ = sinc().with_its_outlier() if outliers == "One" else sinc()
    frames = boosting.scenes["sin(x)/x", "Squared", "0.1", outliers]
    fit = [statistics.mean(data["y"])] * len(data["y"])
    for frame in frames[:4]:
        (residuals, tree), (_, line), (training, *_) = (x.series for x in frame.figures.values())
        assert list(residuals.y) == pytest.approx(
            [y - f for y, f in zip(data["y"], fit, strict=True)]
        )
        fit = [f + 0.1 * height_at(tree, x) for f, x in zip(fit, data["x"], strict=True)]
        assert [height_at(line, x) for x in data["x"]] == pytest.approx(fit)
        error = statistics.mean((y - f) ** 2 for y, f in zip(data["y"], fit, strict=True))
        assert training.y[-1] == pytest.approx(error) and f"is {error:.2g} on" in frame.words[0]
    assert not set(data["x"]) & set(test["x"])


def test_two_classes_are_overfitted_in_the_end(boosting):
    _, test, _ = two_classes()
    frames = boosting.scenes["Two classes", "Logistic", "1", "None"]
    losses = []
    for frame in (frames[7], frames[-1]):
        (_, line), (_, on_the_test, *_) = (x.series for x in list(frame.figures.values())[1:])
        inside = (min(x, max(line.x)) for x in test["x"])
        chances = (height_at(line, x) for x in inside)
        pairs = zip(chances, test["y"], strict=True)
        losses.append(statistics.mean(-math.log(p if y > 0 else 1 - p) for p, y in pairs))
        assert on_the_test.y[-1] == pytest.approx(losses[-1], rel=0.03)  # Rows on a threshold.
    assert losses[0] < losses[1] and "Later trees have not helped" in frames[-1].words[1]
    assert frames[0].figures["This round's residuals r, and its tree"].series[0].y[0] == -sigmoid(0)
    assert answers(boosting) == ["Rise", "Higher", "A smaller share"]


def test_the_tree_is_cut_back_where_a_branch_stops_paying():
    explorer = pruning.explorer()
    rss = {6: 12, 5: 21, 4: 48, 3: 129, 2: 276, 1: 864}  # From the pairs' means, by hand.
    for frame in explorer.scenes[()]:
        alpha = float(frame.stop.removeprefix("α = "))
        best = min(rss, key=lambda size: (rss[size] + alpha * size, size))
        assert len(list(frame.figures["The best subtree"].outline())) == 2 * best - 1
        assert plain_text(frame.words[0]).endswith(f"= {rss[best] + alpha * best:g}.")
    assert answers(explorer) == ["It rises", "It is cut"]
    assert "lowers the RSS by 588." in plain_text(explorer.challenges[1].question)
