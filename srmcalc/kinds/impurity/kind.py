"""The impurity of nodes and splits, from class counts."""

from srmcalc.declarations import Field
from srmcalc.kinds.impurity.generators import generators
from srmcalc.kinds.impurity.mistakes import MISTAKES
from srmcalc.kinds.impurity.reading import BASE_FIELD
from srmcalc.kinds.impurity.subject import Splits
from srmcalc.kinds.subject import Kind

KIND = Kind(
    [
        Field(
            "counts",
            "Each node's class counts, with | between nodes.",
            "SPLIT",
            repeats=True,
            typed_as=(),
        ),
        Field("classes", "What the classes are called.", "NAMES"),
        BASE_FIELD,
        Field("criterion", "What best_split goes by: gini, entropy or error.", "NAME"),
    ],
    Splits.read,
    examples=['"5, 3, 2"', '"30, 10 | 10, 30" "20, 40 | 20, 0"'],
    generators=generators,
    mistakes=MISTAKES,
)
