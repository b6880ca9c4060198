from srmcalc.declarations import Field
from srmcalc.kinds.pruning.generators import generators
from srmcalc.kinds.pruning.mistakes import MISTAKES
from srmcalc.kinds.pruning.subject import Subtrees
from srmcalc.kinds.subject import Kind

KIND = Kind(
    [
        Field("leaves", "Each subtree's number of leaves.", "LIST"),
        Field("rss", "Each subtree's RSS.", "LIST"),
        Field("errors", "Or how many rows each misclassifies.", "LIST"),
        Field("alpha", "The penalty for each leaf."),
        Field("cv_error", "Or each subtree's cross-validation error.", "LIST"),
        Field("folds", "Or each subtree's error on one fold. Repeats.", "LIST", repeats=True),
    ],
    Subtrees.read,
    examples=[
        '--leaves "5, 3, 2, 1" --rss "40, 64, 100, 220" --alpha 20',
        '--leaves "5, 3, 1" --folds "31, 24, 40" --folds "27, 26, 44"',
    ],
    generators=generators,
    mistakes=MISTAKES,
)
