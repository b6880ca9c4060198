"""The built-in losses. A new one is one more record in LOSSES."""

from srmcalc.losses import meanings
from srmcalc.losses.record import (
    FITTED_MEAN,
    PROBABILITY,
    Kink,
    Labels,
    Link,
    Loss,
    Parameter,
    Teaching,
)
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import say

ZERO_ONE = Labels("0 or 1", lambda y: y in (0, 1), classes=(0, 1))
PLUS_MINUS = Labels("-1 or +1", lambda y: y in (-1, 1), classes=(-1, 1))
NON_NEGATIVE = Labels("0 or more", lambda y: y >= 0)
POSITIVE = Labels("above 0", lambda y: y > 0)

LOGIT = Link(
    PROBABILITY,
    formula="1/(1 + e^-F)",
    inverse="log(p/(1 - p))",
    derivative="p(1 - p)",
    score_is="a logit",
    score_is_not="a probability",
    steps=("e^-F",),
)
HALF_LOGIT = Link(
    PROBABILITY,
    formula="1/(1 + e^(-2F))",
    inverse="log(p/(1 - p))/2",
    derivative="2p(1 - p)",
    score_is="half a logit",
    score_is_not="a probability",
    steps=("e^(-2F)",),
)
LOG = Link(
    FITTED_MEAN,
    formula="e^F",
    inverse="log(mu)",
    derivative="mu",
    score_is="the log of the mean",
    score_is_not="the mean",
)

DELTA = Parameter("delta", "δ", "above 0, such as 2", lambda x: x > 0, ("2", "3", "5", "10"))
TAU = Parameter(
    "tau",
    "τ",
    "between 0 and 1, such as 0.9",
    lambda x: 0 < x < 1,
    ("0.1", "0.25", "0.75", "0.8", "0.9"),
)
POWER = Parameter("power", "ρ", "between 1 and 2, such as 1.5", lambda x: 1 < x < 2, ("1.5",))
PARAMETERS = (DELTA, TAU, POWER)

_LABEL_LESS_LOGIT = say("`F` is a logit and `y` is a label, so `y - F` is the wrong residual.")
_AMOUNT_LESS_LOG = say("`F` is a log and `y` is an amount, so `y - F` is the wrong residual.")
_RECODE_ZERO = {0: "Recode 0 as -1, or use the loss logistic01."}

SQUARED = Loss(
    name="squared",
    formula=maths("(y - F)^2/2"),
    residual=maths("y - F"),
    steps=("y - F",),
    score_from_residual="y - r",
    teaching=Teaching(
        title="Squared-error loss",
        derivation=(
            say("By the chain rule, `∂ℓ/∂F = (1/2) × 2(y - F) × (-1) = -(y - F)`."),
            say("The half cancels the 2, so `r = -∂ℓ/∂F = y - F`."),
        ),
        contrast=say(
            "Under squared error `r` always equals `y - F`, which is why boosting can simply fit "
            "the residuals."
        ),
        meanings=meanings.OF_SQUARED_ERROR,
        hint=say("Under squared error, `r` is the raw residual: the response less the prediction."),
    ),
    curvature="1",
)
ABSOLUTE = Loss(
    name="absolute",
    formula=maths("|y - F|"),
    residual=maths("sign(y - F)"),
    steps=("y - F",),
    teaching=Teaching(
        title="Absolute-error loss",
        derivation=(
            say("Where `y > F`: `ℓ = y - F`, so `∂ℓ/∂F = -1` and `r = 1`."),
            say("Where `y < F`: `ℓ = F - y`, so `∂ℓ/∂F = 1` and `r = -1`."),
            say("Together, `r = -∂ℓ/∂F = sign(y - F)`."),
        ),
        contrast=say("`r` keeps the sign of `y - F`, and ignores its size."),
        meanings=meanings.OF_ABSOLUTE_ERROR,
        hint=(
            "Absolute error is a straight line on each side of an exact fit, so its slope depends "
            "only on whether the prediction is too low or too high."
        ),
        corner=Kink("F = y", "at an exact fit", "-1", "1"),
    ),
    curvature="0",
)
LOGISTIC_01 = Loss(
    name="logistic01",
    coding_of="logistic",
    formula=maths("-y log(p) - (1 - y) log(1 - p)"),
    residual=maths("y - p"),
    curvature="p(1 - p)",
    labels=ZERO_ONE,
    link=LOGIT,
    score_from_residual="log((y - r)/(1 - y + r))",
    on_the_way_back="p = y - r",
    teaching=Teaching(
        title="Logistic loss, labels 0 and 1",
        label="logistic 0/1",
        derivation=(
            say("`∂ℓ/∂p = -y/p + (1 - y)/(1 - p) = (p - y)/(p(1 - p))`"),
            say("Since `dp/dF = p(1 - p)`, `∂ℓ/∂F = ∂ℓ/∂p × dp/dF = p - y`."),
            say("So `r = -∂ℓ/∂F = y - p`."),
        ),
        contrast=_LABEL_LESS_LOGIT,
        meanings=meanings.OF_LOGISTIC_LOSS,
        hint=say("With labels 0 and 1, `r` is the label less the probability `p` that `y = 1`."),
        advice={-1: "For labels -1 and +1, use the loss logisticpm1."},
    ),
)
LOGISTIC_PM1 = Loss(
    name="logisticpm1",
    coding_of="logistic",
    formula=maths("log(1 + e^(-yF))"),
    residual=maths("y/(1 + e^(yF))"),
    residual_from_p="(y + 1)/2 - p",
    steps=("e^(yF)",),
    curvature="p(1 - p)",
    labels=PLUS_MINUS,
    link=LOGIT,
    score_from_residual="y log(y/r - 1)",
    on_the_way_back="e^(yF) = y/r - 1",
    teaching=Teaching(
        title="Logistic loss, labels -1 and +1",
        label="logistic ±1",
        derivation=(
            say("By the chain rule, `∂ℓ/∂F = -y e^(-yF)/(1 + e^(-yF))`."),
            say("Multiply top and bottom by `e^(yF)`: `∂ℓ/∂F = -y/(1 + e^(yF))`."),
            say("So `r = -∂ℓ/∂F = y/(1 + e^(yF))`."),
        ),
        contrast=_LABEL_LESS_LOGIT,
        meanings=meanings.OF_LOGISTIC_LOSS,
        hint=say("With labels -1 and +1, the chain rule gives `r = y/(1 + e^(yF))`."),
        advice={0: "For labels 0 and 1, use the loss logistic01."},
    ),
)
EXPONENTIAL = Loss(
    name="exponential",
    formula=maths("e^(-yF)"),
    residual=maths("y e^(-yF)"),
    steps=("e^(-yF)",),
    curvature="e^(-yF)",
    labels=PLUS_MINUS,
    link=HALF_LOGIT,
    score_from_residual="y log(y/r)",
    on_the_way_back="e^(yF) = y/r",
    teaching=Teaching(
        title="Exponential loss",
        derivation=(
            say("By the chain rule, `∂ℓ/∂F = -y e^(-yF)`."),
            say("So `r = -∂ℓ/∂F = y e^(-yF)`."),
        ),
        contrast=say("`F` is a score and `y` is a label, so `y - F` is the wrong residual."),
        meanings=meanings.OF_EXPONENTIAL_LOSS,
        hint=say("The chain rule brings down a factor `-y`, which gives `r = y e^(-yF)`."),
        advice=_RECODE_ZERO,
    ),
)
HINGE = Loss(
    name="hinge",
    formula=maths("max(0, 1 - yF)"),
    residual=maths("y if yF < 1, else 0"),
    steps=("yF",),
    labels=PLUS_MINUS,
    teaching=Teaching(
        title="Hinge loss",
        derivation=(
            say("Where `yF < 1`: `ℓ = 1 - yF`, so `∂ℓ/∂F = -y` and `r = y`."),
            say("Where `yF > 1`: `ℓ = 0`, so `r = 0`."),
        ),
        contrast=say("`r` depends on whether the margin `yF` has reached 1, and not on `y - F`."),
        meanings=meanings.OF_HINGE_LOSS,
        hint=say(
            "The hinge loss is a straight line in `F` until the margin `yF` is 1, and then is flat."
        ),
        corner=Kink("yF = 1", "at a margin of exactly 1", "min(0, y)", "max(0, y)"),
        advice=_RECODE_ZERO,
    ),
    curvature="0",
)
HUBER = Loss(
    name="huber",
    formula=maths("(y - F)^2/2 if |y - F| ≤ δ, else δ(|y - F| - δ/2)"),
    residual=maths("max(-δ, min(δ, y - F))"),
    steps=("y - F",),
    parameters=(DELTA,),
    teaching=Teaching(
        title="Huber loss",
        label="Huber",
        derivation=(
            say("Where `|y - F| ≤ δ` the loss is squared error, so `r = y - F`."),
            say("Where `y - F > δ`: `ℓ = δ(y - F - δ/2)`, so `∂ℓ/∂F = -δ` and `r = δ`."),
            say("Where `y - F < -δ`, the signs are reversed, so `r = -δ`."),
            say("Together, `r = max(-δ, min(δ, y - F))`."),
        ),
        contrast=say("`r` is `y - F`, clipped to lie between `-δ` and `δ`."),
        meanings=meanings.OF_HUBER_LOSS,
        hint=say("Under the Huber loss, `r` is `y - F` clipped to lie between `-δ` and `δ`."),
    ),
    curvature="1 if |y - F| ≤ δ, else 0",
)
QUANTILE = Loss(
    name="quantile",
    formula=maths("τ(y - F) if y > F, else (1 - τ)(F - y)"),
    residual=maths("τ if y > F, else τ - 1"),
    parameters=(TAU,),
    teaching=Teaching(
        title="Quantile loss",
        derivation=(
            say("Where `y > F`: `∂ℓ/∂F = -τ`, so `r = τ`."),
            say("Where `y < F`: `∂ℓ/∂F = 1 - τ`, so `r = τ - 1`."),
        ),
        contrast=say("`r` depends on which side of `F` the response lies, and not on how far."),
        meanings=meanings.OF_QUANTILE_LOSS,
        hint=say(
            "The quantile loss is a straight line on each side of an exact fit. Find which line "
            "applies, and take the negative of its slope in `F`."
        ),
        corner=Kink("F = y", "at an exact fit", "τ - 1", "τ"),
    ),
    curvature="0",
)
POISSON = Loss(
    name="poisson",
    formula=maths("mu - yF"),
    residual=maths("y - mu"),
    curvature="mu",
    has_deviance=True,
    labels=NON_NEGATIVE,
    link=LOG,
    score_from_residual="log(y - r)",
    on_the_way_back="mu = e^F = y - r",
    teaching=Teaching(
        title="Poisson loss",
        label="Poisson",
        derivation=(
            say("Since `dmu/dF = mu`, `∂ℓ/∂F = mu - y`."),
            say("So `r = -∂ℓ/∂F = y - mu`."),
        ),
        contrast=say("`F` is a log and `y` is a count, so `y - F` is the wrong residual."),
        meanings=meanings.about_the_mean("the actual count less the expected one"),
        hint=say("Under the Poisson loss, `r` is the count less its fitted mean `mu`."),
    ),
)
GAMMA = Loss(
    name="gamma",
    formula=maths("y/mu + F"),
    residual=maths("y/mu - 1"),
    curvature="y/mu",
    has_deviance=True,
    labels=POSITIVE,
    link=LOG,
    score_from_residual="log(y/(1 + r))",
    on_the_way_back="mu = e^F = y/(1 + r)",
    teaching=Teaching(
        title="Gamma loss",
        derivation=(
            say("Since `y/mu = y e^-F`, `∂ℓ/∂F = -y/mu + 1`."),
            say("So `r = -∂ℓ/∂F = y/mu - 1`."),
        ),
        contrast=_AMOUNT_LESS_LOG,
        meanings=meanings.about_the_mean("the miss as a share of that mean"),
        hint=say("Since `mu = e^F`, the chain rule gives `r = y/mu - 1`."),
        advice={0: "For amounts that can be zero, use the loss tweedie."},
    ),
)
TWEEDIE = Loss(
    name="tweedie",
    formula=maths("-y mu^(1 - ρ)/(1 - ρ) + mu^(2 - ρ)/(2 - ρ)"),
    residual=maths("y mu^(1 - ρ) - mu^(2 - ρ)"),
    curvature="(ρ - 1) y mu^(1 - ρ) + (2 - ρ) mu^(2 - ρ)",
    has_deviance=True,
    labels=NON_NEGATIVE,
    link=LOG,
    parameters=(POWER,),
    teaching=Teaching(
        title="Tweedie loss",
        label="Tweedie",
        derivation=(
            say("The derivative of `mu^k = e^(kF)` is `k mu^k`, so each denominator cancels."),
            say("So `r = -∂ℓ/∂F = y mu^(1 - ρ) - mu^(2 - ρ)`."),
        ),
        contrast=_AMOUNT_LESS_LOG,
        meanings=meanings.about_the_mean("the miss `y - mu` divided by `mu^(ρ - 1)`"),
        hint=say("Since `mu = e^F`, the chain rule gives `r = y mu^(1 - ρ) - mu^(2 - ρ)`."),
    ),
)

LOSSES = [
    *(SQUARED, ABSOLUTE, LOGISTIC_01, LOGISTIC_PM1, EXPONENTIAL, HINGE),
    *(HUBER, QUANTILE, POISSON, GAMMA, TWEEDIE),
]


def by_name() -> dict[str, Loss]:
    return {loss.name: loss for loss in LOSSES}


def other_coding(loss: Loss) -> Loss | None:
    """The same loss with its classes labelled the other way."""
    twins = (other for other in LOSSES if other.family == loss.family and other.name != loss.name)
    return next(twins, None)
