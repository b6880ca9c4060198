"""The quantities that any loss gives for a row. Each is defined here, and only here."""

from functools import cache

from srmcalc.notation.parser import maths
from srmcalc.notation.sentences import say
from srmcalc.working.steps import NOT_NEGATIVE, PROPORTION, ROW, Quantity

RESPONSE = Quantity("y", maths("y"), say("the response `y`"), ROW, is_constant=True)
SCORE = Quantity(
    "F", maths("F"), say("the score `F`"), ROW, nouns=("score", "prediction", "log odds", "logit")
)
PROBABILITY = Quantity(
    "p",
    maths("p"),
    say("the probability `p`"),
    ROW,
    bounds=PROPORTION,
    nouns=("probability", "prob", "chance", "prediction"),
)
FITTED_MEAN = Quantity(
    "mu",
    maths("mu"),
    say("the fitted mean `mu`"),
    ROW,
    bounds=NOT_NEGATIVE,
    nouns=("fitted mean", "rate", "λ", "expected number", "prediction"),
)
LOSS = Quantity(
    "loss", maths("ℓ"), "the loss", ROW, bounds=NOT_NEGATIVE, nouns=("loss", "log loss")
)
RAW_RESIDUAL = Quantity(
    "raw_residual", maths("y - F"), say("the raw residual `y - F`"), ROW, nouns=("raw residual",)
)
PSEUDO_RESIDUAL = Quantity(
    "pseudo_residual",
    maths("r"),
    say("the pseudo-residual `r`"),
    ROW,
    nouns=("pseudo-residual", "residual", "resid", "pseudoresidual", "negative gradient"),
)
HESSIAN = Quantity(
    "hessian", maths("h"), say("the Hessian `h`"), ROW, bounds=NOT_NEGATIVE, nouns=("Hessian",)
)
LOWER_END = Quantity(
    "subgradient_low",
    "lower end",
    say("the lower end of the interval of values that `r` could take"),
    ROW,
)
UPPER_END = Quantity(
    "subgradient_high",
    "upper end",
    say("the upper end of the interval of values that `r` could take"),
    ROW,
)


@cache
def on_the_way(formula: str) -> Quantity:
    """A part of a formula that has a line of its own, such as e^-F. Its symbol is itself."""
    symbol = maths(formula)
    return RAW_RESIDUAL if symbol == RAW_RESIDUAL.symbol else Quantity(formula, symbol, symbol, ROW)
