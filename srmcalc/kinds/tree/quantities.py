"""The quantities of a tree, beside those of impurity and pruning.

Each tree has a stage, from 0, and what the trees give together is at stage 0. A lone tree's first
split, taken as a tree of its own, is at stage 1.
"""

from srmcalc.maths.parser import maths
from srmcalc.subjects.items import SUBTREE
from srmcalc.working.steps import LEAF, NEW_ROW, ROW, TEST_ROW, Quantity, amount, share

FIRST_SPLIT = 1

RESPONSE = Quantity("y", maths("y"), unit=ROW, is_constant=True)
TEST_RESPONSE = Quantity("test_y", maths("y"), unit=ROW, is_constant=True)
TEST_WEIGHT = Quantity("test_weight", maths("w"), unit=ROW, is_constant=True)

GROWN = Quantity("grown", "splits")  # Before any pruning.
LINKS = Quantity("links", "weakest links")
NODE_COSTS = Quantity("node_costs", "nodes")  # What each would predict and cost, as a leaf.
RATIOS = amount("ratios", "ratio", "the rise in error per leaf removed", "branch")
TEST_ERRORS = amount("test_errors", "test error", "the test error", SUBTREE)

REGIONS = Quantity("regions", "regions", "the region", LEAF, nouns=("region",))
LEAVES = Quantity(
    "leaves",
    "leaves",
    "the prediction",
    LEAF,
    nouns=("predicted value", "mean", "average", "class"),
)
LEAF_RSS = amount("leaf_rss", "node RSS", "the RSS", LEAF, nouns=("RSS", "SSE"))
RSS = amount(
    "rss", "RSS", "the residual sum of squares (RSS)", nouns=("RSS", "total RSS", "SSE", "deviance")
)
ROOT_RSS = amount(
    "rss_before",
    "RSS before",
    "the RSS before any split",
    nouns=("RSS before splitting", "root", "parent", "TSS"),
)
IMPORTANCE = share("importance", "importance", "the share of the total gain", "feature")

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
MSE = amount("mse", "MSE", "the training mean squared error")
ERROR_RATE = share(
    "error",
    "error rate",
    "the training error rate",
    nouns=("error rate", "misclassified", "misclassification"),
)
TEST_MSE = amount("test_error", "test MSE", "the test mean squared error")
TEST_ERROR_RATE = share(
    "test_error",
    "test error",
    "the test error rate",
    nouns=("test error rate", "misclassified", "misclassification"),
)

FOLD_ERRORS = Quantity("fold_errors", "folds")  # For each fold, its total error at each α.
OUT_OF_BAG = Quantity(
    "out_of_bag",
    "out of bag",
    "the out-of-bag prediction",
    ROW,
    nouns=("out-of-bag prediction", "OOB", "prediction"),
)
OUT_OF_BAG_ERROR = amount(
    "out_of_bag_error",
    "OOB error",
    "the out-of-bag error",
    nouns=("out-of-bag error", "OOB", "MSE"),
)
