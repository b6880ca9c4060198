"""The quantities of a boosting run, beside the loss's own. Tree m and its update are at stage m."""

from srmcalc.notation.parser import maths
from srmcalc.working.steps import LEAF, NEW_ROW, NOT_NEGATIVE, ROW, TEST_ROW, Quantity

RATE = Quantity("rate", maths("rate"), "the shrinkage rate", is_constant=True)
START = Quantity(
    "init",
    maths("F_0"),
    "the starting score",
    is_constant=True,
    nouns=("starting score", "start", "initial prediction", "mean", "average"),
)

LEAVES = Quantity(
    "leaves",
    "leaves",
    "the leaf value, before shrinkage,",
    unit=LEAF,
    nouns=("leaf", "mean residual", "average", "prediction", "output"),
)
SHRUNKEN = Quantity("shrunken", "rate × leaf", "the shrunken leaf value", unit=LEAF)

TRAINING_LOSS = Quantity(
    "training_loss", "mean loss", "the mean training loss", nouns=("mean loss", "average")
)
MSE = Quantity("mse", maths("MSE"), "the training mean squared error", bounds=NOT_NEGATIVE)
RSS = Quantity("rss", maths("RSS"), "the training residual sum of squares", bounds=NOT_NEGATIVE)

PREDICTIONS = Quantity(
    "predictions",
    maths("F"),
    "the predicted score",
    unit=NEW_ROW,
    nouns=("predicted score", "prediction", "log odds"),
)
PREDICTED_MEAN = Quantity("predicted_mean", "predicted mean", unit=NEW_ROW)

EXPOSURE = Quantity("exposure", maths("E"), unit=ROW, is_constant=True)
NEW_EXPOSURE = Quantity("new_exposure", maths("E"), unit=NEW_ROW, is_constant=True)
EXPECTED = Quantity(
    "expected",
    "expected",
    "the expected total",
    ROW,
    bounds=NOT_NEGATIVE,
    nouns=("expected total", "count"),
)
EXPECTED_PREDICTIONS = Quantity(
    "expected_predictions",
    "expected",
    "the expected total",
    NEW_ROW,
    bounds=NOT_NEGATIVE,
    nouns=EXPECTED.nouns,
)
DEVIANCE = Quantity("deviance", "deviance", "the deviance", bounds=NOT_NEGATIVE)
TEST_SCORES = Quantity("test_scores", maths("F"), "the score", TEST_ROW)
TEST_LOSS = Quantity("test_loss", "test loss", "the mean test loss")
