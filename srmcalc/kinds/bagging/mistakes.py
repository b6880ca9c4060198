"""The named mistakes in combining bagged trees."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from srmcalc.kinds.bagging.rules import (
    BY_MEAN,
    BY_VOTE,
    PREDICTION,
    PROBABILITY,
    RESPONSE,
    SQUARED_ERROR,
    TREES_USED,
    VOTE_SHARE,
    average,
    class_by,
    used,
    using,
    vote_share,
)
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import times
from srmcalc.working.steps import Place, Step


class BaggingCase(NamedTuple):
    trees: int
    places_used: list[int]
    classes: list[str]


MISTAKES = Mistakes[BaggingCase]()


@MISTAKES.add("vote-for-mean", "swapped the majority vote and the mean probability", is_common=True)
def vote_for_mean(case: BaggingCase) -> Iterator[Variant]:
    sentence = (
        "You averaged the probabilities. In a vote each tree counts once, however sure it is."
    )
    yield Variant({VOTE_SHARE: average, BY_VOTE: class_by(PROBABILITY, case.classes)}, sentence)
    sentence = "You counted votes. Here the probabilities themselves are averaged."
    yield Variant({PROBABILITY: vote_share, BY_MEAN: class_by(VOTE_SHARE, case.classes)}, sentence)


@MISTAKES.add("in-bag-trees", "used trees that had seen the observation", is_common=True)
def in_bag_trees(case: BaggingCase) -> Iterator[Variant]:
    if others := [place for place in range(case.trees) if place not in case.places_used]:
        advice = "An out-of-bag prediction uses only those whose samples left it out."
        yield Variant({TREES_USED: using(range(case.trees))}, f"You used every tree. {advice}")
        sentence = f"You used the trees that were grown on the observation. {advice}"
        yield Variant({TREES_USED: using(others)}, sentence)


@MISTAKES.add("not-averaged", "did not average the bagged trees")
def not_averaged(case: BaggingCase) -> Iterator[Variant]:
    def mean_of_squares(at: Place) -> Step:
        return Step(((at[RESPONSE].floats - used(at).floats) ** 2).mean(keepdims=True))

    sentence = "You added the trees, as boosting does. Bagging averages them."
    yield Variant({PREDICTION: times(len(case.places_used))}, sentence)
    sentence = "You took the median of the trees. Bagging takes their mean."
    yield Variant(
        {PREDICTION: lambda at: Step(np.median(used(at).floats, keepdims=True))}, sentence
    )
    sentence = "You averaged the trees' squared errors. Average their predictions first."
    yield Variant({SQUARED_ERROR: mean_of_squares}, sentence)
