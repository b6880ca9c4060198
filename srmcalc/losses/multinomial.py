"""What is said of the multinomial loss. It has a score for each class, and so is not a `Loss`."""

from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import say
from srmcalc.maths.tree import equation

NAME = "multinomial"
TITLE = "Multinomial loss"
LABELS = "one of three or more classes"

FORMULA = maths("-Σ y_k log(p_k)")
RESIDUAL = maths("y_k - p_k")
SOFTMAX = maths("p_k = e^(F_k)/(Σ e^(F_j))")

THE_LOSS = say(
    "{loss}, where `y_k` is 1 for the observed class and 0 for each other.",
    loss=equation(maths("ℓ"), FORMULA),
)
THE_SCORES = say(
    "Each class has a score `F_k`, and the softmax turns the scores into probabilities: {softmax}.",
    softmax=SOFTMAX,
)
THE_RESIDUAL = say("{r}, where {softmax}", r=equation(maths("r_k"), RESIDUAL), softmax=SOFTMAX)
DERIVATION = (
    say("The pseudo-residual `r_k` is the downhill slope of the loss in `F_k`."),
    say("With `S = Σ e^(F_j)`, `log(p_k) = F_k - log(S)`, so `ℓ = log(S) - Σ y_k F_k`."),
    say("The slope of `log(S)` in `F_k` is `e^(F_k)/S = p_k`. So `r_k = y_k - p_k`."),
)
