from srmcalc.kinds.residual.generators import by_heart, generators
from srmcalc.kinds.residual.reading import read_subject
from srmcalc.kinds.subject import Kind
from srmcalc.losses.lookup import LOSS_KEYS
from srmcalc.losses.mistakes import MISTAKES

KIND = Kind(
    (*LOSS_KEYS, "y", "F", "p", "r"),
    read_subject,
    generators,
    MISTAKES,
    by_heart=by_heart,
)
