from srmcalc.data.reading import DATA_KEYS
from srmcalc.kinds.subject import Kind
from srmcalc.kinds.tree.generators import generators
from srmcalc.kinds.tree.mistakes import MISTAKES
from srmcalc.kinds.tree.subject import DecisionTree
from srmcalc.trees.reading import SIZE_KEYS

KIND = Kind(
    keys=(*DATA_KEYS, *SIZE_KEYS, "tree", "trees", "criterion", "base", "prune", "alpha"),
    read=DecisionTree.read,
    generators=generators,
    mistakes=MISTAKES,
)
