"""The code that makes each library repeat a run, given the features X and the responses y."""

import textwrap

from srmcalc.boosting.plan import Plan
from srmcalc.exact.measure import as_float

_WIDTH = 46


def sklearn(plan: Plan) -> list[str]:
    names = {"squared": "squared_error", "absolute": "absolute_error", "logistic": "log_loss"}
    is_classifier = plan.loss.labels.classes
    model = f"GradientBoosting{'Classifier' if is_classifier else 'Regressor'}"
    arguments = {
        "loss": names.get(plan.loss.family, plan.loss.family),
        **_setting(plan, "alpha"),
        "n_estimators": plan.rounds,
        "learning_rate": as_float(plan.rate),
        "max_depth": plan.depth,
        "max_leaf_nodes": plan.leaves,
        "min_samples_leaf": plan.min_leaf,
    }
    return [
        "from sklearn import ensemble",
        *_call(f"model = ensemble.{model}", arguments, f").fit(X, {_labels(plan)})"),
        f"F = model.{'decision_function' if is_classifier else 'predict'}(X)",
    ]


def gbm(plan: Plan) -> list[str]:
    names = {"squared": "gaussian", "absolute": "laplace", "logistic": "bernoulli"}
    name = (names | {"exponential": "adaboost"}).get(plan.loss.family, plan.loss.family)
    arguments = {
        "distribution": name,
        "n.trees": plan.rounds,
        "shrinkage": as_float(plan.rate),
        "interaction.depth": plan.leaves - 1 if plan.leaves else 2 ** (plan.depth or 1) - 1,
        "n.minobsinnode": plan.min_leaf,
        "bag.fraction": 1,
    }
    if plan.loss.setting is not None:
        arguments["distribution"] = _Code(
            f"list(name='quantile', alpha={as_float(plan.loss.setting)})"
        )
    return [
        *_call("model <- gbm::gbm.fit", arguments, ")", f"X, {_labels(plan)}, verbose=FALSE"),
        f"F <- predict(model, X, n.trees={plan.rounds})",
    ]


def xgboost(plan: Plan) -> list[str]:
    names = {
        "squared": "reg:squarederror",
        "logistic": "binary:logistic",
        "poisson": "count:poisson",
    }
    parameters = {
        "objective": names.get(plan.loss.family, f"reg:{plan.loss.family}"),
        **_setting(plan, "tweedie_variance_power"),
        "eta": as_float(plan.rate),
        "reg_lambda": as_float(plan.l2),
        "min_child_weight": plan.min_leaf if plan.hessian == 1 else 0,
        "tree_method": "hist",
        "max_depth": plan.depth or 0,
        **({"max_leaves": plan.leaves, "grow_policy": "lossguide"} if plan.leaves else {}),
    }
    return [
        "import xgboost as xgb",
        *_call("params = dict", parameters, ")"),
        f"data = xgb.DMatrix(X, {_labels(plan)})",
        f"model = xgb.train(params, data, {plan.rounds})",
        "F = model.predict(xgb.DMatrix(X),",
        "                  output_margin=True)",
    ]


def lightgbm(plan: Plan) -> list[str]:
    names = {"squared": "regression", "absolute": "regression_l1", "logistic": "binary"}
    parameters = {
        "objective": names.get(plan.loss.family, plan.loss.family),
        **_setting(plan, "tweedie_variance_power" if plan.loss.name == "tweedie" else "alpha"),
        "learning_rate": as_float(plan.rate),
        "lambda_l2": as_float(plan.l2),
        "num_leaves": plan.leaves or max(2, min(2 ** (plan.depth or 1), len(plan.data))),
        "max_depth": plan.depth or -1,
        "min_data_in_leaf": plan.min_leaf,
        "min_data_in_bin": 1,
        "feature_pre_filter": False,
        "verbose": -1,
    }
    return [
        "import lightgbm as lgb",
        *_call("params = dict", parameters, ")"),
        f"data = lgb.Dataset(X, {_labels(plan)})",
        f"model = lgb.train(params, data, {plan.rounds})",
        "F = model.predict(X, raw_score=True)",
    ]


class _Code(str):
    def __repr__(self) -> str:
        return str(self)


def _setting(plan: Plan, name: str) -> dict[str, float]:
    return {} if plan.loss.setting is None else {name: as_float(plan.loss.setting)}


def _labels(plan: Plan) -> str:
    return "(y + 1) / 2" if plan.loss.labels.classes == (-1, 1) else "y"


def _call(head: str, arguments: dict, tail: str, first: str = "") -> list[str]:
    listed = [*filter(None, [first]), *(f"{name}={value!r}" for name, value in arguments.items())]
    lines = textwrap.wrap(", ".join(listed), _WIDTH - 4, break_long_words=False)
    return [f"{head}(", *(f"    {line}" for line in lines), tail]
