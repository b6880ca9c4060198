"""The quantities of a tree, beside those of impurity and pruning.

Each tree has a stage, from 0, and what the trees give together is at stage 0. A lone tree's first
split, taken as a tree of its own, is at stage 1.
"""

from srmcalc.kinds.pruning import SUBTREE
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import say
from srmcalc.working.steps import LEAF, NEW_ROW, NOT_NEGATIVE, PROPORTION, ROW, TEST_ROW, Quantity

FIRST_SPLIT = 1

RESPONSE = Quantity("y", maths("y"), unit=ROW, is_constant=True)
TEST_RESPONSE = Quantity("test_y", maths("y"), unit=ROW, is_constant=True)
TEST_WEIGHT = Quantity("test_weight", maths("w"), unit=ROW, is_constant=True)

GROWN = Quantity("grown", "splits")  # Before any pruning.
FEATURE = Quantity(
    "feature",
    "feature",
    "the feature of the first split",
    nouns=("feature", "variable", "predictor"),
)
LINKS = Quantity("links", "weakest links")
ALPHAS = Quantity(
    "alpha",
    maths("α"),
    say("the `α` at which the tree is cut back"),
    "cut",
    bounds=NOT_NEGATIVE,
    nouns=("penalty α",),
)
TEST_ERRORS = Quantity("test_errors", "test error", "the test error", SUBTREE, bounds=NOT_NEGATIVE)

REGIONS = Quantity("regions", "regions", "the region", LEAF, nouns=("region",))
LEAVES = Quantity(
    "leaves",
    "leaves",
    "the prediction",
    LEAF,
    nouns=("predicted value", "mean", "average", "class"),
)
LEAF_RSS = Quantity(
    "leaf_rss", "leaf RSS", "the RSS", LEAF, bounds=NOT_NEGATIVE, nouns=("RSS", "SSE")
)
RSS = Quantity(
    "rss",
    "RSS",
    "the residual sum of squares (RSS)",
    bounds=NOT_NEGATIVE,
    nouns=("RSS", "total RSS", "SSE"),
)
ROOT_RSS = Quantity(
    "rss_before",
    "RSS before",
    "the RSS before any split",
    bounds=NOT_NEGATIVE,
    nouns=("RSS before splitting", "root", "parent", "TSS"),
)
IMPORTANCE = Quantity(
    "importance", "importance", "the share of the total gain", "feature", bounds=PROPORTION
)

FITTED = Quantity("fitted", "fitted", "the prediction", ROW, nouns=("fitted value", "class"))
PREDICTIONS = Quantity(
    "predictions", "prediction", "the prediction", NEW_ROW, nouns=("predicted value", "class")
)
TEST_PREDICTIONS = Quantity(
    "test_predictions",
    "test predictions",
    "the prediction",
    TEST_ROW,
    nouns=("predicted value", "class"),
)
MSE = Quantity("mse", "MSE", "the training mean squared error", bounds=NOT_NEGATIVE)
ERROR_RATE = Quantity(
    "error",
    "error rate",
    "the training error rate",
    bounds=PROPORTION,
    nouns=("error rate", "misclassified", "misclassification"),
)
TEST_MSE = Quantity("test_error", "test MSE", "the test mean squared error", bounds=NOT_NEGATIVE)
TEST_ERROR_RATE = Quantity(
    "test_error",
    "test error",
    "the test error rate",
    bounds=PROPORTION,
    nouns=("test error rate", "misclassified", "misclassification"),
)
