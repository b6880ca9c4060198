from srmcalc.kinds.bagging.generators import generators
from srmcalc.kinds.bagging.mistakes import MISTAKES
from srmcalc.kinds.bagging.subject import KEYS, Bagged
from srmcalc.kinds.subject import Kind

KIND = Kind(KEYS, Bagged.read, generators, MISTAKES)
