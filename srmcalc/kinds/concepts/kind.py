from srmcalc.kinds.concepts.generators import by_heart, cards, generators
from srmcalc.kinds.concepts.subject import read_concepts
from srmcalc.kinds.subject import Kind

KIND = Kind(
    ("statements",),
    read_concepts,
    generators,
    cards=cards,
    by_heart=by_heart,
)
