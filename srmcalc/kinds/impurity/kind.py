from srmcalc.kinds.impurity.generators import generators
from srmcalc.kinds.impurity.mistakes import MISTAKES
from srmcalc.kinds.impurity.subject import Splits
from srmcalc.kinds.subject import Kind

KIND = Kind(
    keys=("counts", "classes", "criterion", "base"),
    read=Splits.read,
    generators=generators,
    mistakes=MISTAKES,
)
