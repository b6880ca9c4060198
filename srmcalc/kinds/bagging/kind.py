from srmcalc.declarations import Field
from srmcalc.kinds.bagging.generators import generators
from srmcalc.kinds.bagging.mistakes import MISTAKES
from srmcalc.kinds.bagging.subject import Bagged
from srmcalc.kinds.subject import Kind

KIND = Kind(
    [
        Field("predictions", "Each tree's prediction: an amount or a class.", "LIST"),
        Field("probabilities", "Or each tree's probability of the first class.", "LIST"),
        Field("classes", "What the two classes are called.", "NAMES"),
        Field("in_bag", "The trees whose samples hold the observation.", "LIST"),
        Field("y", "The observation's response."),
    ],
    Bagged.read,
    examples=[
        '--probabilities "0.6, 0.55, 0.1" --classes "lapse, renew"',
        '--predictions "120, 150, 90, 132" --in-bag "1, 3" --y 135',
    ],
    generators=generators,
    mistakes=MISTAKES,
)
