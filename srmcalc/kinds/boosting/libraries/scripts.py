"""A whole script that makes each library repeat a run, and leaves the scores in F."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from srmcalc.data.dataset import Dataset
from srmcalc.kinds.boosting.plan import BoostingPlan, Script
from srmcalc.losses.curvature import hessian_formula
from srmcalc.losses.record import Loss
from srmcalc.maths.evaluation import as_choice
from srmcalc.maths.measure import as_float
from srmcalc.maths.parser import maths
from srmcalc.maths.tree import (
    Call,
    Cases,
    E,
    Maths,
    Name,
    Negative,
    Number,
    Percent,
    Power,
    Product,
    Quotient,
    Sum,
)

_WIDTH = 46  # So that a narrow terminal does not break a line that is to be copied.


def sklearn(plan: BoostingPlan) -> Script:
    names = {"squared": "squared_error", "absolute": "absolute_error", "logistic": "log_loss"}
    is_classifier = plan.loss.labels.classes
    model = "GradientBoostingClassifier" if is_classifier else "GradientBoostingRegressor"
    arguments = {
        "loss": names.get(plan.loss.family, plan.loss.family),
        **_setting(plan, "alpha"),
        "n_estimators": plan.rounds,
        "learning_rate": as_float(plan.rate),
        "max_depth": plan.size.depth,
        "max_leaf_nodes": plan.size.leaves,
        "min_samples_leaf": plan.size.min_leaf,
    }
    if plan.init is not None:
        arguments["init"] = _Code("Start()") if plan.init else "zero"
    fit = [
        "from sklearn import ensemble",
        *_sklearn_start(plan),
        *_call(f"model = ensemble.{model}", arguments, ").fit(X, y)"),
    ]
    scores = "model.decision_function({})" if is_classifier else "model.predict({})"
    return _in_python(plan, fit, scores)


def _sklearn_start(plan: BoostingPlan) -> list[str]:
    """The code of a model that predicts the given start, which is how scikit-learn takes one."""
    if not plan.init:
        return []
    start = as_float(plan.init)
    lines = ["class Start:", "    def fit(self, X, y):", "        return self"]
    lines += ["    def predict(self, X):", f"        return np.full(len(X), {start!r})"]
    if plan.loss.labels.classes:
        logit = "2 * self.predict(X)" if plan.loss.family == "exponential" else "self.predict(X)"
        lines += [
            "    def predict_proba(self, X):",
            f"        odds = np.exp({logit})",
            "        p = odds / (1 + odds)",
            "        return np.column_stack([1 - p, p])",
        ]
    return lines


def gbm(plan: BoostingPlan) -> Script:
    names = {"squared": "gaussian", "absolute": "laplace", "logistic": "bernoulli"}
    arguments = {
        "distribution": (names | {"exponential": "adaboost"}).get(
            plan.loss.family, plan.loss.family
        ),
        "n.trees": plan.rounds,
        "shrinkage": as_float(plan.rate),
        "interaction.depth": plan.size.leaves - 1
        if plan.size.leaves
        else 2 ** (plan.size.depth or 1) - 1,
        "n.minobsinnode": plan.size.min_leaf,
        "bag.fraction": 1,
    }
    if plan.loss.setting is not None:
        alpha = as_float(plan.loss.setting)
        arguments["distribution"] = _Code(f"list(name='quantile', alpha={alpha})")
    data = [*_legend(plan), *_r_frame("X", plan.data), "y <- c(", *_numbers(_labels(plan)), ")"]
    fit = [
        *_call("model <- gbm::gbm.fit", arguments, ")", "X, y, verbose=FALSE"),
        f"F <- predict(model, X, n.trees={plan.rounds})",
    ]
    if not plan.rows.new:
        return Script(data, fit, ["print(F)"])
    return Script(
        [*data, *_r_frame("X_new", plan.rows.new)],
        [*fit, "predictions <- predict(", f"    model, X_new, n.trees={plan.rounds})"],
        ["print(F)", "print(predictions)"],
    )


def xgboost(plan: BoostingPlan) -> Script:
    names = {
        "squared": "reg:squarederror",
        "logistic": "binary:logistic",
        "poisson": "count:poisson",
    }
    objective = {"objective": names.get(plan.loss.family, f"reg:{plan.loss.family}")}
    is_custom = plan.rules.is_custom
    parameters = {
        **({} if is_custom else objective | _setting(plan, "tweedie_variance_power")),
        "eta": as_float(plan.rate),
        "reg_lambda": as_float(plan.l2),
        **({"gamma": as_float(plan.gamma)} if plan.gamma else {}),
        "min_child_weight": plan.size.min_leaf if plan.has_unit_hessian else 0,
        "tree_method": "hist",
        "max_depth": plan.size.depth or 0,
        **(
            {"max_leaves": plan.size.leaves, "grow_policy": "lossguide"} if plan.size.leaves else {}
        ),
    }
    arguments = f"params, data, {plan.rounds}" + (",\n    obj=objective" if is_custom else "")
    matrix, helper = "xgb.DMatrix", []
    if plan.init is not None:
        matrix = "rows"
        helper = [
            "def rows(X, y=None):",
            f"    start = np.full(len(X), {as_float(plan.init)!r})",
            "    return xgb.DMatrix(X, y, base_margin=start)",
        ]
    fit = [
        "import xgboost as xgb",
        *helper,
        *(_objective(plan.loss) if is_custom else []),
        *_call("params = dict", parameters, ")"),
        f"data = {matrix}(X, y)",
        *f"model = xgb.train({arguments})".splitlines(),
    ]
    scores = f"model.predict(\n    {matrix}({{}}), output_margin=True)"
    return _in_python(plan, fit, scores)


def _objective(loss: Loss) -> list[str]:
    """The code of a function that gives each row's gradient, which is -r, and its Hessian."""
    labels = "2 * data.get_label() - 1" if loss.labels.classes else "data.get_label()"
    lines = [f"y = {labels}", "F = F.astype(float)"]
    settings = zip(loss.parameters, loss.settings, strict=True)
    lines += [f"{NAMES[one.symbol]} = {as_float(value)!r}" for one, value in settings]
    if loss.link and loss.is_typed:
        lines.append(f"{loss.link.quantity.name} = {as_numpy(maths(loss.link.formula))}")
    lines += [f"r = {as_numpy(loss.residual)}", f"h = {as_numpy(hessian_formula(loss))}"]
    lines.append("return -r, h * np.ones_like(F)")
    return ["def objective(F, data):", *(f"    {line}" for line in lines)]


def lightgbm(plan: BoostingPlan) -> Script:
    names = {"squared": "regression", "absolute": "regression_l1", "logistic": "binary"}
    parameters = {
        "objective": names.get(plan.loss.family, plan.loss.family),
        **_setting(plan, "tweedie_variance_power" if plan.loss.name == "tweedie" else "alpha"),
        "learning_rate": as_float(plan.rate),
        "lambda_l2": as_float(plan.l2),
        "num_leaves": plan.size.leaves or max(2, min(2 ** (plan.size.depth or 1), len(plan.data))),
        "max_depth": plan.size.depth or -1,
        "min_data_in_leaf": plan.size.min_leaf,
        "min_data_in_bin": 1,
        "feature_pre_filter": False,
        "verbose": -1,
    }
    data, scores = ["data = lgb.Dataset(X, y)"], "model.predict(\n    {}, raw_score=True)"
    if plan.init is not None:
        data = [f"start = {as_float(plan.init)!r}", *data]
        data.append("data.set_init_score(np.full(len(y), start))")
        scores = "start + " + scores  # LightGBM leaves a given start out of its predictions.
    fit = [
        "import lightgbm as lgb",
        *_call("params = dict", parameters, ")"),
        *data,
        f"model = lgb.train(params, data, {plan.rounds})",
    ]
    return _in_python(plan, fit, scores)


class _Code(str):
    """An argument that is written without quotes."""

    def __repr__(self) -> str:
        return str(self)


def _in_python(plan: BoostingPlan, fit: list[str], scores: str) -> Script:
    """A Python script around `fit`. `scores` is code that scores the rows named in its braces."""
    data = ["import numpy as np", *_legend(plan), *_numpy_matrix("X", plan.data)]
    data += ["y = np.array([", *_numbers(_labels(plan)), "])"]
    fit = [*fit, *f"F = {scores.format('X')}".splitlines()]
    if not plan.rows.new:
        return Script(data, fit, ["print(F)"])
    return Script(
        [*data, *_numpy_matrix("X_new", plan.rows.new)],
        [*fit, *f"predictions = {scores.format('X_new')}".splitlines()],
        ["print(F)", "print(predictions)"],
    )


def _legend(plan: BoostingPlan) -> list[str]:
    """Comment lines, for Python or R, that say what X and y hold. No name can break out of them."""
    assert plan.data.target and plan.method.library
    target = plan.data.target.name
    if classes := plan.data.target.levels:
        target += f", numbered from 0 in the order {', '.join(classes)}"
    elif plan.loss.labels.classes:
        target += ", with 1 for the positive class and 0 for the other"
    library = plan.method.library
    features = ", ".join(plan.data.features)
    text = f"For {library.name} {library.version}. X holds {features}; y is {target}."
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.wrap(printable, _WIDTH, initial_indent="# ", subsequent_indent="# ")


def _labels(plan: BoostingPlan) -> np.ndarray:
    """The responses, with classes as 0 and 1, as every library wants them."""
    assert plan.data.target
    values = plan.data.target.values
    return np.maximum(values, 0) if plan.loss.labels.classes else values


def _numpy_matrix(name: str, data: Dataset) -> Iterator[str]:
    yield f"{name} = np.column_stack(["
    for column in data.features.values():
        *lines, last = _numbers(column.values, opening="[")
        yield from (*lines, last + "],")
    yield "])"


def _r_frame(name: str, data: Dataset) -> Iterator[str]:
    yield f"{name} <- data.frame("
    for number, column in enumerate(data.features.values(), 1):
        *lines, last = _numbers(column.values, opening=f"x{number} = c(")
        yield from (*lines, last + (")," if number < len(data.features) else ")"))
    yield ")"


def _numbers(values: np.ndarray, opening: str = "") -> list[str]:
    texts = [repr(float(value)).removesuffix(".0") for value in values.tolist()]
    return _filled([opening + texts[0], *texts[1:]])


def _setting(plan: BoostingPlan, name: str) -> dict[str, float]:
    return {} if plan.loss.setting is None else {name: as_float(plan.loss.setting)}


def _call(head: str, arguments: dict[str, Any], tail: str, first: str = "") -> list[str]:
    listed = [*filter(None, [first]), *(f"{name}={value!r}" for name, value in arguments.items())]
    return [f"{head}(", *_filled(listed), tail]


def _filled(items: Iterable[str]) -> list[str]:
    """Items parted by commas, on indented lines that keep within the width where they can."""
    first, *rest = items
    lines = [f"    {first}"]
    for item in rest:
        if len(lines[-1]) + len(item) + len(", ],") <= _WIDTH:
            lines[-1] += f", {item}"
        else:
            lines[-1] += ","
            lines.append(f"    {item}")
    return lines


NAMES = {"δ": "delta", "τ": "tau", "ρ": "rho"}
_FUNCTIONS = {"max": "maximum", "min": "minimum"}


def as_numpy(tree: Maths) -> str:
    match tree:
        case Number(digits):
            return repr(float(digits)).removesuffix(".0")
        case Name(name):
            return "np.e" if tree == E else NAMES.get(name, name)
        case Negative((part,)):
            return f"-{_enclosed(part)}"
        case Sum((first, *others)):
            return as_numpy(first) + "".join(map(_term, others))
        case Product(factors):
            return " * ".join(map(_enclosed, factors))
        case Quotient((top, bottom)):
            return f"{_enclosed(top)} / {_enclosed(bottom)}"
        case Percent((part,)):
            return f"{_enclosed(part)} / 100"
        case Power((base, exponent)) if base == E:
            return f"np.exp({as_numpy(exponent)})"
        case Power((base, exponent)):
            return f"{_atom(base)} ** {_atom(exponent)}"
        case Call((value, base), "log"):
            return f"(np.log({as_numpy(value)}) / np.log({as_numpy(base)}))"
        case Call((value,), "sigmoid"):
            return f"(1 / (1 + np.exp(-{_atom(value)})))"
        case Call((first, second, *others), function) if others:
            return as_numpy(Call((Call((first, second), function), *others), function))
        case Call(arguments, function):
            return f"np.{_FUNCTIONS.get(function, function)}({', '.join(map(as_numpy, arguments))})"
    assert isinstance(tree, Cases)
    test, above, otherwise = map(as_numpy, as_choice(tree))
    return f"np.where({test} > 0, {above}, {otherwise})"


def _term(term: Maths) -> str:
    sign, size = ("-", term.parts[0]) if isinstance(term, Negative) else ("+", term)
    return f" {sign} {_atom(size) if isinstance(size, Sum | Negative) else as_numpy(size)}"


def _enclosed(tree: Maths) -> str:
    return as_numpy(tree) if isinstance(tree, Power) else _atom(tree)


def _atom(tree: Maths) -> str:
    is_an_atom = isinstance(tree, Number | Name | Call | Cases)
    return as_numpy(tree) if is_an_atom else f"({as_numpy(tree)})"
