"""What a pseudo-residual says of the fit under each loss, and why it is large or small."""

from srmcalc.losses.record import Meaning
from srmcalc.maths.sentences import say


def _by_side(too_low: str, too_high: str, exact: str, fitted: str = "F") -> tuple[Meaning, ...]:
    return (
        Meaning(f"y > {fitted}", say(too_low)),
        Meaning(f"y < {fitted}", say(too_high)),
        Meaning("", say(exact)),
    )


_EXACT_FIT = "the fit is exact, so there is nothing to correct."

OF_SQUARED_ERROR = _by_side(
    "the prediction is too low, and `r` is the whole shortfall: twice the miss pulls twice as "
    "hard.",
    "the prediction is too high, and `r` is the whole excess: twice the miss pulls twice as hard.",
    _EXACT_FIT,
)
OF_ABSOLUTE_ERROR = _by_side(
    "the prediction is too low, and `r` is 1 however far it misses, so an outlier has no extra "
    "pull.",
    "the prediction is too high, and `r` is -1 however far it misses, so an outlier has no extra "
    "pull.",
    _EXACT_FIT,
)
OF_QUANTILE_LOSS = _by_side(
    "the response is above the prediction, and pulls it up with the weight `τ`, however far off "
    "it is.",
    "the response is below the prediction, and pulls it down with the weight `1 - τ`, however far "
    "off it is.",
    _EXACT_FIT,
)
OF_HUBER_LOSS = (
    Meaning(
        "|y - F| > δ",
        say("the miss is larger than `δ`, so it counts as an outlier, and `r` is clipped."),
    ),
    Meaning("y = F", _EXACT_FIT),
    Meaning("", say("the miss is within `δ`, so `r` is all of it, as under squared error.")),
)

# Under either coding, |r| is the probability that the model gives to the class not observed.
OF_LOGISTIC_LOSS = (
    Meaning(
        "|r| ≥ 3/4",
        say(
            "`r` is large, because the model is confidently wrong: it gives the observed class a "
            "low probability."
        ),
    ),
    Meaning(
        "|r| > 1/2",
        say(
            "`r` is of middling size, because the model leans towards the wrong class without "
            "being confident."
        ),
    ),
    Meaning(
        "|r| = 1/2",
        say("`r` is of middling size, because the model finds both classes equally likely."),
    ),
    Meaning(
        "|r| > 1/4",
        say(
            "`r` is of middling size, because the model leans towards the observed class without "
            "being confident."
        ),
    ),
    Meaning(
        "",
        say(
            "`r` is small, because the model is nearly right: it already gives the observed class "
            "a high probability."
        ),
    ),
)
OF_EXPONENTIAL_LOSS = (
    Meaning(
        "yF < 0",
        say(
            "`|r|` is above 1, because the score has the wrong sign. It grows without limit as "
            "the model becomes more confidently wrong."
        ),
    ),
    Meaning("yF = 0", say("`|r|` is 1, because the score favours neither class.")),
    Meaning(
        "",
        say(
            "`|r|` is below 1, because the score already has the right sign. It fades as the "
            "margin `yF` grows."
        ),
    ),
)
OF_HINGE_LOSS = (
    Meaning(
        "yF < 0",
        say("the score has the wrong sign, and `|r|` is 1 however confidently wrong it is."),
    ),
    Meaning("yF < 1", say("the margin `yF` is still short of 1, so `r` pulls at full strength.")),
    Meaning("", say("the margin `yF` has reached 1, so the class is safely right and `r` is 0.")),
)


def about_the_mean(size: str) -> tuple[Meaning, ...]:
    """The meanings under a loss with a log link, where `size` says in words what r measures."""
    return _by_side(
        f"the response is above its fitted mean, and `r` is {size}.",
        f"the response is below its fitted mean, and `r` is {size}.",
        "the fitted mean equals the response, so there is nothing to correct.",
        fitted="mu",
    )
