from srmcalc.declarations import Field
from srmcalc.kinds.concepts.generators import by_heart, cards, generators
from srmcalc.kinds.concepts.subject import read_concepts
from srmcalc.kinds.subject import Kind

KIND = Kind(
    [Field("statements", "Up to five, each with its text and its truth.")],
    read_concepts,
    generators=generators,
    cards=cards,
    by_heart=by_heart,
)
