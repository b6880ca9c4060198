from srmcalc.kinds.pruning.generators import generators
from srmcalc.kinds.pruning.mistakes import MISTAKES
from srmcalc.kinds.pruning.subject import KEYS, Subtrees
from srmcalc.kinds.subject import Kind

KIND = Kind(KEYS, Subtrees.read, generators, MISTAKES)
