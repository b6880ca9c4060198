"""Decision trees: grown from data or given, pruned or bagged."""

from srmcalc.data.reading import DATA_FIELDS
from srmcalc.declarations import Field, Group
from srmcalc.kinds.impurity.reading import BASE_FIELD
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
        'data.csv --tree "if age <= 30 then R1 else R2"',
        '--tree "if age < 40 then 1.25 else 0.8" --record "age=52"',
    ],
    generators=generators,
    mistakes=MISTAKES,
    has_pictures=True,
)
