"""The bound that saves trying roundings on a far answer must change no verdict."""

import math
from random import Random

import pytest

import srmcalc
from srmcalc.marking.carrying import Carrying


def rounded_on_the_way(y, rate, places):
    """The residuals after one stump at the middle, with the start and the leaves rounded."""
    start = round(sum(y) / len(y), places)
    leaves = [round(sum(half) / 3 - start, places) for half in (y[:3], y[3:])]
    scores = [round(start + rate * leaves[row >= 3], places) for row in range(6)]
    return [value - score for value, score in zip(y, scores, strict=True)]


@pytest.mark.parametrize("seed", range(12))
def test_verdicts_are_those_of_trying_every_rounding(seed, monkeypatch):
    random = Random(seed)
    # These nearly fit, so that rounding moves their residuals by far more than a twentieth.
    y = [round(level + random.randint(1, 9) / 100, 2) for level in (1, 1, 1, 4, 4, 4)]
    keys = {"data": {"x": list(range(6)), "y": y}, "init": "mean", "rate": 1, "rounds": 2}
    honest = rounded_on_the_way(y, 1, 2)
    scripts = [[f"{value * share:.3f}" for value in honest] for share in (1, 0.6, 3, 40)]

    def verdicts():
        problem = srmcalc.solve(**keys, ask="pseudo_residual@2")
        return [problem.mark(script).verdicts for script in scripts]

    with_the_bound = verdicts()
    monkeypatch.setattr(Carrying, "_far_beyond", lambda *_: math.inf)
    assert with_the_bound == verdicts()
    assert "right" in with_the_bound[0] and "wrong" in with_the_bound[-1]
