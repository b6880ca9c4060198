"""The mean and the majority vote of some trees."""

from collections.abc import Sequence

import sympy

from srmcalc.notation.sentences import say
from srmcalc.working.arithmetic import arithmetic_of, mean, step_of, worked_from
from srmcalc.working.steps import NOT_NEGATIVE, PROPORTION, Place, Quantity, Rule, Step

EVERY_TREE = Quantity("every_tree", "trees", unit="tree")
TREES_USED = Quantity("trees_used", "trees used")
RESPONSE = Quantity("y", "y")

PREDICTION = Quantity(
    "prediction",
    "prediction",
    "the bagged prediction",
    nouns=("prediction", "mean", "average", "OOB"),
)
SQUARED_ERROR = Quantity(
    "squared_error", "squared error", "the squared error of the prediction", bounds=NOT_NEGATIVE
)
PROBABILITY = Quantity(
    "probability",
    "mean",
    "the mean probability",
    bounds=PROPORTION,
    nouns=("mean probability", "average", "p"),
)
VOTE_SHARE = Quantity(
    "vote_share",
    "votes",
    "the share of the votes",
    bounds=PROPORTION,
    nouns=("share of the votes",),
)
BY_VOTE = Quantity(
    "by_vote", "by vote", "the class that a majority vote predicts", nouns=("class by vote",)
)
BY_MEAN = Quantity(
    "by_mean",
    "by the mean",
    "the class that the mean probability predicts",
    nouns=("class by mean probability", "average"),
)
BY_BOTH = Quantity("by_both", "classes", "the classes that a vote and the mean probability predict")


def both(by_vote: str, by_mean: str) -> str:
    return f"{by_vote} by the vote; {by_mean} by the mean"


def using(places: Sequence[int], method: str = "") -> Rule:
    return lambda at: Step(list(places), method)


def used(at: Place) -> Step:
    values, places = at[EVERY_TREE].values, at[TREES_USED].values
    return (
        Step(tuple(values[place] for place in places))
        if at[EVERY_TREE].is_exact
        else Step(values[places])
    )


def average(at: Place) -> Step:
    arithmetic = arithmetic_of(figures := used(at))
    return step_of(
        arithmetic, [mean(arithmetic, arithmetic.array(figures))], "Average over the trees."
    )


def vote_share(at: Place) -> Step:
    arithmetic = arithmetic_of(figures := used(at))
    votes, trees = (
        arithmetic.number(sympy.Integer(count))
        for count in ((figures.floats > 0.5).sum(), len(figures.values))
    )
    share = worked_from(arithmetic, "{votes}/{trees}", votes=votes, trees=trees)
    return step_of(
        arithmetic, [share], say("A tree votes for the class if its probability is over `1/2`.")
    )


def squared_error(at: Place) -> Step:
    arithmetic = arithmetic_of(at[RESPONSE], at[PREDICTION])
    (y,), (prediction,) = arithmetic.array(at[RESPONSE]), arithmetic.array(at[PREDICTION])
    error = worked_from(arithmetic, "({y} - {prediction})^2", y=y, prediction=prediction)
    return step_of(arithmetic, [error], "Square the gap between the response and the prediction.")


def class_by(share: Quantity, classes: Sequence[str]) -> Rule:
    def rule(at: Place) -> Step:
        is_over_half = at[share].floats[0] > 0.5 + 1e-12
        method = say("Predict {name} if that is over `1/2`.", name=classes[0])
        return Step((classes[0] if is_over_half else classes[1],), method)

    return rule
