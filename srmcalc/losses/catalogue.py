"""The built-in losses. A new one is one more record in LOSSES."""

from srmcalc.losses.record import Cases, Labels, Link, Loss, Parameter

ZERO_ONE = Labels("0 or 1", lambda y: y in (0, 1), classes=(0, 1))
PLUS_MINUS = Labels("-1 or +1", lambda y: y in (-1, 1), classes=(-1, 1))
NON_NEGATIVE = Labels("0 or more", lambda y: y >= 0)
POSITIVE = Labels("above 0", lambda y: y > 0)

LOGIT = Link("p", "1/(1 + e^-F)", "log(y/(1 - y))", "a logit, not a probability")
HALF_LOGIT = Link("p", "1/(1 + e^(-2F))", "log(y/(1 - y))/2", "half a logit, not a probability")
LOG = Link("mu", "e^F", "log(y)", "the log of the mean, not the mean")

_LABEL_LESS_LOGIT = "`y - F` takes a logit from a label: two different scales."
_AMOUNT_LESS_LOG = "`y - F` takes a log from an amount: two different scales."
_MEAN = ("mu", "exp({F})")

LOSSES = (
    Loss(
        name="squared",
        title="Squared-error loss",
        formula="(y - F)^2/2",
        residual="y - F",
        derivation=(
            "By the chain rule, `∂ℓ/∂F = (1/2) × 2(y - F) × (-1) = -(y - F)`.",
            "The half cancels the 2, so `r = -∂ℓ/∂F = y - F`.",
        ),
        steps=(("r", "{y} - {F}"),),
        contrast="Under squared error they always are, which is why boosting can fit residuals.",
        score_for_residual="y - r",
    ),
    Loss(
        name="absolute",
        title="Absolute-error loss",
        formula="|y - F|",
        residual="sign(y - F)",
        derivation=(
            "Where `y > F`: `ℓ = y - F`, so `∂ℓ/∂F = -1` and `r = +1`.",
            "Where `y < F`: `ℓ = F - y`, so `∂ℓ/∂F = +1` and `r = -1`.",
            "Together, `r = -∂ℓ/∂F = sign(y - F)`.",
        ),
        steps=(("y - F", "{y} - {F}"), ("r", "sign({y - F})")),
        corner="`F = y`: `[-1, 1]`",
        contrast="`r` keeps only the sign, so an outlier pulls no harder than a near miss.",
    ),
    Loss(
        name="logistic01",
        title="Logistic loss, labels 0 and 1",
        formula="-y log(p) - (1 - y) log(1 - p)",
        residual="y - p",
        curvature="p(1 - p)",
        labels=ZERO_ONE,
        link=LOGIT,
        derivation=(
            "`∂ℓ/∂p = -y/p + (1 - y)/(1 - p) = (p - y)/(p(1 - p))`",
            "`dp/dF = p(1 - p)`",
            "By the chain rule, `∂ℓ/∂F = ∂ℓ/∂p × dp/dF = p - y`.",
            "So `r = -∂ℓ/∂F = y - p`.",
        ),
        steps=(("e^-F", "exp(-{F})"), ("p", "1/(1 + {e^-F})"), ("r", "{y} - {p}")),
        contrast=_LABEL_LESS_LOGIT,
        score_for_residual="log((y - r)/(1 - y + r))",
    ),
    Loss(
        name="logisticpm1",
        title="Logistic loss, labels -1 and +1",
        formula="log(1 + e^(-yF))",
        residual="y/(1 + e^(yF))",
        curvature="p(1 - p)",
        labels=PLUS_MINUS,
        link=LOGIT,
        derivation=(
            "By the chain rule, `∂ℓ/∂F = -y e^(-yF)/(1 + e^(-yF))`.",
            "Multiply above and below by `e^(yF)`: `∂ℓ/∂F = -y/(1 + e^(yF))`.",
            "So `r = -∂ℓ/∂F = y/(1 + e^(yF))`.",
        ),
        steps=(("yF", "{y} × {F}"), ("e^(yF)", "exp({yF})"), ("r", "{y}/(1 + {e^(yF)})")),
        contrast=_LABEL_LESS_LOGIT,
        score_for_residual="y log(y/r - 1)",
    ),
    Loss(
        name="exponential",
        title="Exponential loss",
        formula="e^(-yF)",
        residual="y e^(-yF)",
        curvature="e^(-yF)",
        labels=PLUS_MINUS,
        link=HALF_LOGIT,
        derivation=("By the chain rule, `∂ℓ/∂F = -y e^(-yF)`.", "So `r = -∂ℓ/∂F = y e^(-yF)`."),
        steps=(("yF", "{y} × {F}"), ("e^(-yF)", "exp(-{yF})"), ("r", "{y} × {e^(-yF)}")),
        contrast="`r` has the label's sign, and grows without bound as the score goes wrong.",
        score_for_residual="y log(y/r)",
    ),
    Loss(
        name="hinge",
        title="Hinge loss",
        formula="max(0, 1 - yF)",
        residual="y if yF < 1, else 0",
        labels=PLUS_MINUS,
        derivation=(
            "Where `yF < 1`: `ℓ = 1 - yF`, so `∂ℓ/∂F = -y` and `r = y`.",
            "Where `yF > 1`: `ℓ = 0`, so `r = 0`.",
        ),
        steps=(("yF", "{y} × {F}"),),
        cases=Cases("yF - 1", "`yF > 1`", "`yF < 1`, where `r = y`", "`yF = 1`, the corner"),
        corner="`yF = 1`: between 0 and `y`",
        contrast="`r` asks only whether the margin `yF` has reached 1.",
    ),
    Loss(
        name="huber",
        title="Huber loss",
        formula="min(|y - F|, δ) (|y - F| - min(|y - F|, δ)/2)",
        shown="(y - F)^2/2 if |y - F| ≤ δ, else δ(|y - F| - δ/2)",
        residual="max(-δ, min(δ, y - F))",
        parameter=Parameter("delta", "δ", "above 0, such as 2", lambda delta: delta > 0),
        derivation=(
            "Within `δ` the loss is squared error, so `r = y - F`.",
            "Beyond `δ` it is a straight line, so `r = δ sign(y - F)`.",
            "The two meet smoothly: `r` is `y - F` held within `±δ`.",
        ),
        steps=(("y - F", "{y} - {F}"), ("r", "max(-{δ}, min({δ}, {y - F}))")),
        contrast="`r` is `y - F` up to `±δ` and no further, which limits an outlier's pull.",
    ),
    Loss(
        name="quantile",
        title="Quantile loss",
        formula="max(τ(y - F), (1 - τ)(F - y))",
        shown="τ(y - F) if y > F, else (1 - τ)(F - y)",
        residual="τ if y > F, else τ - 1",
        parameter=Parameter("tau", "τ", "between 0 and 1, such as 0.9", lambda tau: 0 < tau < 1),
        derivation=(
            "Where `y > F`: `∂ℓ/∂F = -τ`, so `r = τ`.",
            "Where `y < F`: `∂ℓ/∂F = 1 - τ`, so `r = τ - 1`.",
        ),
        steps=(("y - F", "{y} - {F}"),),
        cases=Cases(
            "y - F", "`y > F`, where `r = τ`", "`y < F`, where `r = τ - 1`", "`y = F`, the corner"
        ),
        corner="`F = y`: `[τ - 1, τ]`",
        contrast="`r` depends on which side of `F` the response lies, not on how far.",
    ),
    Loss(
        name="poisson",
        title="Poisson loss",
        formula="mu - yF",
        residual="y - mu",
        curvature="mu",
        labels=NON_NEGATIVE,
        link=LOG,
        derivation=("`dmu/dF = mu`, so `∂ℓ/∂F = mu - y`.", "So `r = -∂ℓ/∂F = y - mu`."),
        steps=(_MEAN, ("r", "{y} - {mu}")),
        contrast="`y - F` takes a log from a count: two different scales.",
        score_for_residual="log(y - r)",
    ),
    Loss(
        name="gamma",
        title="Gamma loss",
        formula="y/mu + F",
        residual="y/mu - 1",
        curvature="y/mu",
        labels=POSITIVE,
        link=LOG,
        derivation=("`y/mu = y e^-F`, so `∂ℓ/∂F = -y/mu + 1`.", "So `r = -∂ℓ/∂F = y/mu - 1`."),
        steps=(_MEAN, ("r", "{y}/{mu} - 1")),
        contrast=_AMOUNT_LESS_LOG,
        score_for_residual="log(y/(1 + r))",
    ),
    Loss(
        name="tweedie",
        title="Tweedie loss",
        formula="-y mu^(1 - ρ)/(1 - ρ) + mu^(2 - ρ)/(2 - ρ)",
        residual="y mu^(1 - ρ) - mu^(2 - ρ)",
        curvature="(ρ - 1) y mu^(1 - ρ) + (2 - ρ) mu^(2 - ρ)",
        labels=NON_NEGATIVE,
        link=LOG,
        parameter=Parameter("power", "ρ", "between 1 and 2, such as 1.5", lambda rho: 1 < rho < 2),
        derivation=(
            "`mu^k = e^(kF)` has derivative `k mu^k`, which cancels each denominator.",
            "So `r = -∂ℓ/∂F = y mu^(1 - ρ) - mu^(2 - ρ)`.",
        ),
        steps=(_MEAN, ("r", "{y} × {mu}^({1 - ρ}) - {mu}^({2 - ρ})")),
        contrast=_AMOUNT_LESS_LOG,
    ),
)

BY_NAME = {loss.name: loss for loss in LOSSES}
PARAMETERS = {loss.parameter.option: loss.name for loss in LOSSES if loss.parameter}
