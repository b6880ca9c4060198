from srmcalc.kinds.forest.generators import generators
from srmcalc.kinds.forest.mistakes import MISTAKES
from srmcalc.kinds.forest.rules import GIVEN
from srmcalc.kinds.forest.subject import Forest
from srmcalc.kinds.subject import Kind

KIND = Kind(tuple(GIVEN), Forest.read, generators, MISTAKES)
