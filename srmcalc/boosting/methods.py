"""The methods. A new one is one more record in METHODS."""

from srmcalc.boosting import constants as rule
from srmcalc.boosting.plan import ANY_LOSS, SECOND_DERIVATIVE, Method, Rules
from srmcalc.losses.record import Loss

_NEWTON = Rules(rule.LINK_OF_MEAN, rule.NEWTON, SECOND_DERIVATIVE)
_MEANS = Rules(rule.MEAN, rule.MEAN)
_MEDIANS = Rules(rule.MEDIAN, rule.MEDIAN)

PLAIN = Method(
    name="plain",
    title="the least-squares tree as it is (ISLR's Algorithm 8.2, BinomialBoost, AnyBoost)",
    rules={ANY_LOSS: Rules(rule.ZERO, rule.MEAN_PSEUDO_RESIDUAL)},
)
FRIEDMAN = Method(
    name="friedman",
    title="each leaf refitted to the loss (ESL's Algorithm 10.3)",
    rules={
        "squared": _MEANS,
        "absolute": _MEDIANS,
        "quantile": Rules(rule.QUANTILE, rule.QUANTILE),
        "huber": Rules(rule.HUBER_MINIMUM, rule.HUBER_MINIMUM),
        **dict.fromkeys(["logistic", "exponential", "poisson", "gamma", "tweedie"], _NEWTON),
    },
)

METHODS = {method.name: method for method in (PLAIN, FRIEDMAN)}


def default_method(loss: Loss) -> Method:
    """Plain, except where it would crawl or overshoot."""
    suits_plain = loss.name == "squared" or loss.labels.classes or not FRIEDMAN.rules_for(loss)
    return PLAIN if suits_plain else FRIEDMAN
