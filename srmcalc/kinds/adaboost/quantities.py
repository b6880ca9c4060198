"""AdaBoost's quantities. Stump m, its vote and the weights that it leaves are at stage m."""

from srmcalc.notation.parser import maths
from srmcalc.notation.sentences import say
from srmcalc.working.steps import NEW_ROW, NOT_NEGATIVE, PROPORTION, ROW, TEST_ROW, Quantity

SIDES = Quantity("sides", "sides")  # The class of each of a stump's leaves.
OUTPUT = Quantity("output", maths("h"), unit=ROW)
ERROR = Quantity(
    "error",
    maths("ε"),
    say("the weighted error `ε`"),
    bounds=PROPORTION,
    nouns=("weighted error", "err", "e"),
)
VOTE = Quantity("alpha", maths("α"), say("the vote `α`"), nouns=("vote", "amount of say"))
REWEIGHTED = Quantity(
    "reweighted",
    "reweighted",
    "the new weight, before normalising,",
    ROW,
    bounds=NOT_NEGATIVE,
    nouns=("unnormalised weight", "w"),
)
NORMALISER = Quantity(
    "normaliser",
    maths("Z"),
    say("the normaliser `Z`"),
    bounds=NOT_NEGATIVE,
    nouns=("normaliser", "normalizer"),
)
WEIGHTS = Quantity(
    "next_weights",
    maths("w"),
    "the normalised weight",
    ROW,
    bounds=PROPORTION,
    nouns=("weight", "normalized"),
)

CLASSES = Quantity("classes", "class", "the predicted class", ROW, nouns=("class", "prediction"))
TRAINING_ERROR = Quantity(
    "training_error", "training error", "the training error rate", bounds=PROPORTION
)
RESIDUALS = Quantity("residuals", maths("r"), unit=ROW)  # Of the exponential loss.

PREDICTIONS = Quantity(
    "predictions", maths("F"), say("the score `F`"), NEW_ROW, nouns=("score", "prediction")
)
PREDICTED_CLASSES = Quantity(
    "predicted_classes", "class", "the predicted class", NEW_ROW, nouns=("class", "prediction")
)
TEST_SCORES = Quantity("test_scores", maths("F"), say("the score `F`"), TEST_ROW)
TEST_ERROR = Quantity("test_error", "test error", "the test error rate", bounds=PROPORTION)
