"""The methods. A new one is one more record in METHODS."""

from dataclasses import replace

import sympy

from srmcalc.boosting import constants as rule
from srmcalc.boosting import thresholds
from srmcalc.boosting.libraries import hazards, scripts
from srmcalc.boosting.libraries.hazards import DOUBLE, SINGLE
from srmcalc.boosting.plan import ANY_LOSS, SECOND_DERIVATIVE, Library, Method, Rules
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


_ANY_LIBRARY = (
    hazards.corners,
    hazards.close_gains,
    hazards.quantile_ranks,
    hazards.saturation,
)
_POISSON_STEP = sympy.Rational(7, 10)  # The libraries' max_delta_step.
_INFLATED_HESSIAN = "e^(F + 0.7)"
_UNIT_NEWTON = Rules(rule.MEAN, rule.NEWTON, hessian="1")

SKLEARN = Method(
    name="sklearn",
    title="the rules of scikit-learn's GradientBoosting estimators",
    rules={
        "squared": _MEANS,
        "absolute": Rules(rule.MEDIAN, rule.LOWER_MEDIAN, corner="high"),
        "quantile": Rules(rule.LINEAR_QUANTILE, rule.LOWER_QUANTILE, corner="high"),
        **dict.fromkeys(["logistic", "exponential"], _NEWTON),
    },
    thresholds=thresholds.MIDPOINT_INCLUSIVE,
    splits_without_gain=True,
    library=Library(
        "scikit-learn",
        "1.9.1",
        scripts.sklearn,
        DOUBLE,
        (hazards.one_class, hazards.narrow_features, *_ANY_LIBRARY),
    ),
)
GBM = Method(
    name="gbm",
    title="the rules of R's gbm package",
    rules={
        "squared": _MEANS,
        "absolute": Rules(rule.MEDIAN, rule.MEDIAN, corner="low"),
        "quantile": Rules(rule.UPPER_QUANTILE, rule.UPPER_QUANTILE, corner="low"),
        **dict.fromkeys(["logistic", "exponential"], _NEWTON),
        "poisson": Rules(rule.LINK_OF_MEAN, rule.POISSON_RATIO),
    },
    library=Library(
        "gbm", "2.2.3", scripts.gbm, DOUBLE, (hazards.gbm_limits, *_ANY_LIBRARY), script_ending=".R"
    ),
)
_XGBOOST_LIBRARY = Library(
    "XGBoost",
    "3.5.0",
    scripts.xgboost,
    SINGLE,
    (hazards.narrow_features, hazards.binning, hazards.weighted_leaf_size, *_ANY_LIBRARY),
)
XGBOOST = Method(
    name="xgboost",
    title="the rules of XGBoost's hist method",
    rules={
        "squared": _UNIT_NEWTON,
        "logistic": _NEWTON,
        # One formula, with the Tweedie power 1 for Poisson and 2 for gamma.
        "poisson": replace(_NEWTON, hessian="(y + 2mu)/3"),
        "gamma": replace(_NEWTON, hessian="(2y/mu + 1)/3"),
        "tweedie": replace(_NEWTON, hessian="(ρ y mu^(1 - ρ) + (3 - ρ) mu^(2 - ρ))/3"),
    },
    thresholds=thresholds.NEXT_VALUE,
    default_l2=sympy.S.One,
    least_gain=1e-6,
    library=_XGBOOST_LIBRARY,
)
XGBOOST_BEFORE_3_5 = replace(
    XGBOOST,
    rules={
        "squared": _UNIT_NEWTON,
        **dict.fromkeys(["logistic", "gamma", "tweedie"], _NEWTON),
        "poisson": Rules(
            rule.LINK_OF_MEAN,
            rule.capped(rule.NEWTON, _POISSON_STEP),
            _INFLATED_HESSIAN,
            cap=_POISSON_STEP,
        ),
    },
    library=replace(_XGBOOST_LIBRARY, version="3.2.0"),
)
LIGHTGBM = Method(
    name="lightgbm",
    title="the rules of LightGBM",
    rules={
        **dict.fromkeys(["squared", "huber"], _UNIT_NEWTON),
        "absolute": Rules(rule.MEDIAN, rule.MEDIAN, hessian="1"),
        "quantile": Rules(rule.LINEAR_QUANTILE, rule.LINEAR_QUANTILE, hessian="1", corner="low"),
        **dict.fromkeys(["logistic", "gamma", "tweedie"], _NEWTON),
        "poisson": Rules(rule.LINK_OF_MEAN, rule.NEWTON, _INFLATED_HESSIAN),
    },
    thresholds=thresholds.BIN_EDGE,
    default_l2=sympy.S.Zero,
    adds_unsplit_tree=False,
    library=Library(
        "LightGBM",
        "4.7.0",
        scripts.lightgbm,
        SINGLE,
        (hazards.binning, *_ANY_LIBRARY, hazards.estimated_counts, hazards.abandoned_features),
    ),
)

METHODS = {method.name: method for method in (FRIEDMAN, PLAIN, SKLEARN, GBM, XGBOOST, LIGHTGBM)}
# Each library's rules, from the release at which they are first known to hold. The oldest is first.
RELEASES = {
    "sklearn": {(1, 9): SKLEARN},
    "gbm": {(2, 2): GBM},
    "xgboost": {(3, 2): XGBOOST_BEFORE_3_5, (3, 5): XGBOOST},
    "lightgbm": {(4, 7): LIGHTGBM},
}


def default_method(loss: Loss) -> Method:
    """Plain, except where it would crawl or overshoot."""
    suits_plain = loss.name == "squared" or loss.labels.classes or not FRIEDMAN.rules_for(loss)
    return PLAIN if suits_plain else FRIEDMAN
