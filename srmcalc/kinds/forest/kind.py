from srmcalc.declarations import Field
from srmcalc.kinds.forest.generators import generators
from srmcalc.kinds.forest.mistakes import MISTAKES
from srmcalc.kinds.forest.subject import Forest
from srmcalc.kinds.subject import Kind

KIND = Kind(
    [
        Field("p", "How many predictors there are."),
        Field("m", "How many of them each split considers."),
        Field("k", "How many of them are strong."),
        Field("n", "How many observations there are."),
        Field("B", "How many trees there are."),
    ],
    Forest.read,
    examples=["--p 12 --m 4 --k 2", "--n 10 --B 200"],
    generators=generators,
    mistakes=MISTAKES,
)
