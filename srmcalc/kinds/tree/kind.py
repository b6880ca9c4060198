"""The keys of a problem on decision trees, and its part of the formula sheet."""

from srmcalc.data.reading import DATA_FIELDS
from srmcalc.declarations import Field, Group
from srmcalc.kinds.impurity.kind import BASE_FIELD
from srmcalc.kinds.rounds import STEPS_FIELD
from srmcalc.kinds.subject import Kind
from srmcalc.kinds.tree.generators import generators
from srmcalc.kinds.tree.mistakes import MISTAKES
from srmcalc.kinds.tree.subject import DecisionTree
from srmcalc.trees.reading import SIZE_FIELDS, TREE_FIELDS

_FIELDS = [
    *DATA_FIELDS,
    Field("leaves", "The most leaves; 4 by default."),
    Field("criterion", "rss; or for classes gini, entropy or error.", "NAME"),
    Field("prune", "Show the weakest-link sequence.", ""),
    Field("alpha", "Prune to the best subtree at this α."),
    Field("folds", "Prune by cross-validation: how many folds, or their column."),
    Field("bootstrap", "A bagged tree's rows, from 1. Repeats.", "LIST", repeats=True),
    Field("show", ""),
    *SIZE_FIELDS,
    *TREE_FIELDS,
    BASE_FIELD._replace(group=Group.TREES),
    STEPS_FIELD,
]

KIND = Kind(
    _FIELDS,
    DecisionTree.read,
    examples=[
        '--x "1, 2, 3, 4" --y "5, 6, 9, 10" --leaves 2',
        "data.csv --leaves 8 --prune --plot",
        "data.csv --leaves 8 --folds 5",
        'data.csv --bootstrap "1, 1, 3, 4" --bootstrap "2, 3, 3, 4"',
        'data.csv --tree "if age <= 30 then R1 else R2"',
        '--tree "if age < 40 then 1.25 else 0.8" --record "age=52"',
    ],
    generators=generators,
    mistakes=MISTAKES,
    has_pictures=True,
)
