"""The pseudo-residual of some observations under a loss, or its formula."""

from srmcalc.declarations import Field
from srmcalc.kinds.residual.generators import by_heart, generators
from srmcalc.kinds.residual.reading import read_subject
from srmcalc.kinds.subject import Kind
from srmcalc.losses.lookup import LOSS_FIELD, PARAMETER_FIELDS
from srmcalc.losses.mistakes import MISTAKES

KIND = Kind(
    [
        LOSS_FIELD,
        Field("y", "The responses or labels.", "LIST", repeats=True),
        Field("F", "The current scores.", "LIST", repeats=True),
        Field("p", "Or the probabilities.", "LIST", repeats=True),
        Field("r", "Or the pseudo-residuals, to find the scores.", "LIST", repeats=True),
        *PARAMETER_FIELDS,
    ],
    read_subject,
    examples=[
        '--loss logistic01 --y 1 --F "log(3)"',
        '--loss absolute --y "10, 7" --F "8, 9"',
        "--loss logistic01 --y 0 --p 0.75",
        '--loss "(y - F)^4" --y 3 --F 1 --plot',
        '--loss "log(cosh(y - y_hat))"',
    ],
    generators=generators,
    mistakes=MISTAKES,
    has_pictures=True,
    by_heart=by_heart,
)
