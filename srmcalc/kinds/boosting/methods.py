"""The boosting methods, textbook and library. A new one is one more record in METHODS."""

import sympy
from msgspec.structs import replace

from srmcalc.kinds.boosting import leaves as rule
from srmcalc.kinds.boosting.least_loss import LEAST_LOSS
from srmcalc.kinds.boosting.libraries import doubts, scripts
from srmcalc.kinds.boosting.libraries.doubts import DOUBLE, SINGLE
from srmcalc.kinds.boosting.plan import (
    ANY_LOSS,
    TYPED_LOSS,
    UNIT_HESSIAN,
    Library,
    LossRules,
    Method,
)
from srmcalc.losses.record import Corner, Loss
from srmcalc.trees.tree import BIN_EDGE, MIDPOINT_INCLUSIVE, NEXT_VALUE

_NEWTON = LossRules(rule.LINK_OF_MEAN, rule.NEWTON)
_MEANS = LossRules(rule.MEAN, rule.MEAN_PSEUDO_RESIDUAL)
_MEDIANS = LossRules(rule.MEDIAN, rule.MEDIAN)

PLAIN = Method(
    name="plain",
    algorithms={
        "squared": "Least-squares boosting",
        "logistic": "BinomialBoost",
        ANY_LOSS: "AnyBoost",
    },
    rules={ANY_LOSS: LossRules(rule.ZERO, rule.MEAN_PSEUDO_RESIDUAL)},
)
FRIEDMAN = Method(
    name="friedman",
    algorithms={ANY_LOSS: "Friedman's gradient tree boosting"},
    rules={
        "squared": _MEANS,
        "absolute": _MEDIANS,
        "quantile": LossRules(rule.QUANTILE, rule.QUANTILE),
        "huber": LossRules(rule.HUBER_MINIMUM, rule.HUBER_MINIMUM),
        **dict.fromkeys(["logistic", "exponential", "poisson", "gamma", "tweedie"], _NEWTON),
        TYPED_LOSS: LossRules(LEAST_LOSS, LEAST_LOSS),
    },
)


_ANY_LIBRARY = (doubts.corners, doubts.close_gains, doubts.quantile_ranks, doubts.saturation)
_POISSON_STEP = sympy.Rational(7, 10)  # The libraries' max_delta_step.
_INFLATED_HESSIAN = "e^(F + 0.7)"
_UNIT_NEWTON = LossRules(rule.MEAN, rule.NEWTON, hessian=UNIT_HESSIAN)
_OWN_OBJECTIVES = dict.fromkeys(
    ["exponential", "huber", TYPED_LOSS], LossRules(rule.HALF, rule.NEWTON, is_custom=True)
)

SKLEARN = Method(
    name="sklearn",
    algorithms={ANY_LOSS: "scikit-learn's gradient boosting"},
    rules={
        "squared": _MEANS,
        "absolute": LossRules(rule.MEDIAN, rule.LOWER_MEDIAN, corner=Corner.UPPER_END),
        "quantile": LossRules(rule.LINEAR_QUANTILE, rule.LOWER_QUANTILE, corner=Corner.UPPER_END),
        **dict.fromkeys(["logistic", "exponential"], _NEWTON),
    },
    thresholds=MIDPOINT_INCLUSIVE,
    splits_without_gain=True,
    library=Library(
        "scikit-learn",
        "1.9.1",
        scripts.sklearn,
        DOUBLE,
        (doubts.one_class, doubts.narrow_features, *_ANY_LIBRARY),
    ),
)
GBM = Method(
    name="gbm",
    algorithms={ANY_LOSS: "R's gbm"},
    rules={
        "squared": _MEANS,
        "absolute": LossRules(rule.MEDIAN, rule.MEDIAN, corner=Corner.LOWER_END),
        "quantile": LossRules(rule.UPPER_QUANTILE, rule.UPPER_QUANTILE, corner=Corner.LOWER_END),
        **dict.fromkeys(["logistic", "exponential"], _NEWTON),
        "poisson": LossRules(rule.LINK_OF_MEAN, rule.POISSON_RATIO),
    },
    library=Library(
        "gbm", "2.2.3", scripts.gbm, DOUBLE, (doubts.gbm_limits, *_ANY_LIBRARY), script_ending=".R"
    ),
)
_XGBOOST_LIBRARY = Library(
    "XGBoost",
    "3.5.0",
    scripts.xgboost,
    SINGLE,
    (
        doubts.narrow_features,
        doubts.binning,
        doubts.weighted_leaf_size,
        doubts.joins,
        doubts.vanishing_hessians,
        *_ANY_LIBRARY,
    ),
)
XGBOOST = Method(
    name="xgboost",
    algorithms={ANY_LOSS: "XGBoost"},
    rules={
        "squared": _UNIT_NEWTON,
        "logistic": _NEWTON,
        # One formula, with the Tweedie power 1 for Poisson and 2 for gamma.
        "poisson": _NEWTON._replace(hessian="(y + 2mu)/3"),
        "gamma": _NEWTON._replace(hessian="(2y/mu + 1)/3"),
        "tweedie": _NEWTON._replace(hessian="(ρ y mu^(1 - ρ) + (3 - ρ) mu^(2 - ρ))/3"),
        **_OWN_OBJECTIVES,
    },
    thresholds=NEXT_VALUE,
    default_l2=sympy.S.One,
    least_gain=1e-6,
    library=_XGBOOST_LIBRARY,
)
XGBOOST_BEFORE_3_5 = replace(
    XGBOOST,
    rules={
        "squared": _UNIT_NEWTON,
        **dict.fromkeys(["logistic", "gamma", "tweedie"], _NEWTON),
        "poisson": LossRules(
            rule.LINK_OF_MEAN,
            rule.newton_step_within(_POISSON_STEP),
            _INFLATED_HESSIAN,
            largest_leaf=_POISSON_STEP,
        ),
        **_OWN_OBJECTIVES,
    },
    library=_XGBOOST_LIBRARY._replace(version="3.2.0"),
)
LIGHTGBM = Method(
    name="lightgbm",
    algorithms={ANY_LOSS: "LightGBM"},
    rules={
        **dict.fromkeys(["squared", "huber"], _UNIT_NEWTON),
        "absolute": LossRules(rule.MEDIAN, rule.MEDIAN, hessian=UNIT_HESSIAN),
        "quantile": LossRules(
            rule.LINEAR_QUANTILE,
            rule.LINEAR_QUANTILE,
            hessian=UNIT_HESSIAN,
            corner=Corner.LOWER_END,
        ),
        **dict.fromkeys(["logistic", "gamma", "tweedie"], _NEWTON),
        "poisson": LossRules(rule.LINK_OF_MEAN, rule.NEWTON, _INFLATED_HESSIAN),
    },
    thresholds=BIN_EDGE,
    default_l2=sympy.S.Zero,
    adds_unsplit_tree=False,
    library=Library(
        "LightGBM",
        "4.7.0",
        scripts.lightgbm,
        SINGLE,
        (doubts.binning, *_ANY_LIBRARY, doubts.estimated_counts, doubts.abandoned_features),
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
    """The default for a loss: plain, or friedman where plain would crawl or overshoot."""
    suits_plain = loss.name == "squared" or loss.labels.classes or loss.is_typed
    return FRIEDMAN if FRIEDMAN.rules_for(loss) and not suits_plain else PLAIN
