"""The fields of a boosting problem, and how they are read into a plan."""

import re
from functools import partial

import sympy
from msgspec.structs import replace
from sympy import Expr

from srmcalc.data.dataset import Dataset
from srmcalc.data.fields import DATA_FIELDS, POSITIVE_FIELD, TEXT_FIELD
from srmcalc.data.reading import Rows, read_rows
from srmcalc.data.targets import responses_under
from srmcalc.errors import InputError
from srmcalc.files.fields import (
    FLAG,
    NOT_NEGATIVE_NUMBER,
    NUMBER,
    Field,
    Fields,
    choice,
    folded_name,
    free_text,
    modest_number,
    number_where,
    unread,
)
from srmcalc.kinds.boosting.leaves import ZERO, ConstantRule
from srmcalc.kinds.boosting.methods import FRIEDMAN, METHODS, RELEASES, default_method
from srmcalc.kinds.boosting.plan import START, BoostingPlan, Method, ValuedTree
from srmcalc.kinds.boosting.rules import working_of
from srmcalc.losses.lookup import LOSS_FIELD, PARAMETER_FIELDS
from srmcalc.losses.record import Loss
from srmcalc.maths.measure import as_expr
from srmcalc.option_help import Group
from srmcalc.subjects.rounds import ROUNDS_FIELD, STEPS_FIELD, read_rounds, read_steps
from srmcalc.trees.reading import LEAVES_FIELD, SIZE_FIELDS, TREE_FIELDS, read_size, read_trees

_UNSTABLE = "XGBoost's rules for it change between releases"
_PENALTIES = {"l2": ("xgboost", "lightgbm"), "gamma": ("xgboost",)}
_REASONS = {
    ("sklearn", "huber"): "scikit-learn resets δ to a quantile of the residuals every round",
    ("xgboost", "hinge"): "its Hessian is 0",
    ("xgboost", "absolute"): _UNSTABLE,
    ("xgboost", "quantile"): _UNSTABLE,
}


_RATE = Field(
    "rate",
    number_where(lambda rate: 0 < rate <= 1, "above 0 and at most 1, such as 0.1"),
    "The shrinkage, in (0, 1].",
    default="0.1",
)
_METHOD = Field(
    "method", choice(METHODS), "plain, friedman, sklearn, gbm, xgboost or lightgbm.", Group.METHOD
)
_INIT = Field("init", NUMBER, "The starting score, or mean for the best constant.", Group.METHOD)
_L2 = Field("l2", NOT_NEGATIVE_NUMBER, "The penalty of xgboost and lightgbm.", Group.METHOD)
_GAMMA = Field(
    "gamma", NOT_NEGATIVE_NUMBER, "The least gain for which xgboost splits.", Group.METHOD
)
_VERSION = Field(
    "library_version",
    free_text("VERSION"),
    "Follow this release; by default the newest.",
    Group.METHOD,
)
COMPARE_FIELD = Field("compare", FLAG, "Put the methods side by side.", Group.METHOD)
FIELDS: list[Field] = [
    *DATA_FIELDS,
    LOSS_FIELD._replace(default="squared"),
    ROUNDS_FIELD,
    _RATE,
    LEAVES_FIELD._replace(help="The most leaves in a tree; 2 by default.", group=Group.TREES),
    *SIZE_FIELDS,
    *TREE_FIELDS,
    _METHOD,
    _INIT,
    *PARAMETER_FIELDS,
    _L2,
    _GAMMA,
    _VERSION,
    COMPARE_FIELD,
    Field("exposure", unread("COLUMN"), "Fit the target per unit of this.", Group.COLUMNS),
    STEPS_FIELD,
]


def rows_under(loss: Loss, fields: Fields) -> Rows:
    if "exposure" in fields and loss.labels.classes:
        advice = f"Use a loss such as poisson, or {fields.spelt('weight')}."
        raise InputError(f"a class has no rate per exposure. {advice}", fields["exposure"].where)
    rows = read_rows(fields, partial(responses_under, loss, fields.get(POSITIVE_FIELD, "")))
    target, as_text = rows.training.target, map(folded_name, fields.get(TEXT_FIELD, ()))
    if (
        target
        and folded_name(target.name) in as_text
        and not (target.coding or loss.labels.classes)
    ):
        raise InputError(
            f"this takes the target, {target.name}, as classes, and the loss {loss.name} fits "
            f"amounts. Leave it out, or use {fields.spelt('loss')} logistic01 for two classes, or "
            "multinomial for more.",
            fields["text"].where,
        )
    return rows


def read_plan(fields: Fields, loss: Loss, rows: Rows) -> BoostingPlan:
    method = default_method(loss)
    if "method" in fields:
        node = fields["method"]
        if folded_name(node.text).startswith("ada"):
            instead = "`kind: adaboost`" if fields.where else "the command `srmcalc adaboost`"
            raise InputError(
                f"AdaBoost reweights rows, and fits no residuals. Use {instead}.", node.where
            )
        method = METHODS[fields.read(_METHOD)]
    return _plan_under(_release(method, fields), fields, loss, rows)


def plans_to_compare(fields: Fields, loss: Loss, rows: Rows) -> list[BoostingPlan]:
    """Every method that covers this loss and these data, the textbook's first."""
    for name in ("method", "tree"):
        if name in fields:
            compare, other = fields.spelt("compare"), fields.spelt(name)
            raise InputError(f"{compare} fits its trees by every method. Leave out {other}.")
    if not FRIEDMAN.rules_for(loss):
        raise InputError(f"only plain has a rule for {loss.name}, so there is nothing to compare.")
    has_text = any(column.levels for column in rows.training.with_indicators().features.values())
    plans = []
    for method in METHODS.values():
        if len(RELEASES.get(method.name, ())) > 1:
            method = _release(method, fields)
        if method.rules_for(loss) and not ((has_text or rows.training.weights) and method.library):
            others = _PENALTIES.keys() - _penalties_of(method)
            own = {name: node for name, node in fields.nodes.items() if name not in others}
            plans.append(_plan_under(method, replace(fields, nodes=own), loss, rows))
    return plans


def _release(method: Method, fields: Fields) -> Method:
    if "library_version" not in fields:
        return method
    with fields.reading(_VERSION.name):
        if not (library := method.library):
            raise InputError(f"{method.name} is no library. Use a method such as xgboost.")
        if not (version := re.match(r"v?([0-9]{1,4})\.([0-9]{1,4})(\.|$)", fields.read(_VERSION))):
            raise InputError(f"give a release of {library.name}, such as {library.version}.")
        releases = RELEASES[method.name]
        earlier = [first for first in releases if first <= (int(version[1]), int(version[2]))]
        if not earlier:
            oldest = "{}.{}".format(*min(releases))
            raise InputError(f"srmcalc knows {library.name}'s rules from {oldest} on.")
    return releases[max(earlier)]


def _plan_under(method: Method, fields: Fields, loss: Loss, rows: Rows) -> BoostingPlan:
    if not (rules := method.rules_for(loss)):
        able = ", ".join(name for name, other in METHODS.items() if other.rules_for(loss))
        reason = _REASONS.get((method.name, loss.name), f"it covers {', '.join(method.rules)}")
        raise InputError(
            f"{method.name} has no rule here for the loss {loss.name}: {reason}. For this loss "
            f"use {able}.",
            fields["method"].where,
        )
    if method.library and rows.training.weights:
        message = f"{method.name} is reproduced without weights or exposure. Use plain or friedman."
        raise InputError(message, fields["method"].where)
    data, given = rows.training, read_trees(fields, rows)
    if from_the_mean := folded_name(fields.text("init")) == "mean":
        rules = rules._replace(start=_best_constant(loss, fields))
    rounds = read_rounds(fields, len(given), default=3 if data.features else 1)
    plan = BoostingPlan(
        rows=rows,
        steps=read_steps(fields, len(data) * rounds * (len(METHODS) if "compare" in fields else 1)),
        loss=loss,
        method=method,
        rules=rules,
        rounds=rounds,
        rate=fields.get(_RATE, sympy.Rational(1, 10)),
        size=read_size(fields, len(data), default_leaves=2),
        l2=_penalty(_L2, fields, method, method.default_l2 or sympy.S.Zero),
        gamma=_penalty(_GAMMA, fields, method, sympy.S.Zero),
        init=None if from_the_mean else fields.get(_INIT, None),
        trees=tuple(ValuedTree(one.tree, tuple(map(modest_number, one.leaves))) for one in given),
    )
    if not data.target and not (plan.trees and (plan.init is not None or rules.start is ZERO)):
        needs = f"the start, unless {fields.spelt('init')} gives it" if plan.trees else "the trees"
        raise InputError(f"the data have no column y, which is needed to fit {needs}.")
    if not plan.library:
        return plan
    if not data.features:
        raise InputError(f"{method.name} needs a feature to split on. Add one, or use friedman.")
    if from_the_mean:  # A library's script takes its start as a number.
        plan = replace(plan, init=as_expr(working_of(plan)[START].values[0]))
    return replace(plan, rows=rows._replace(training=_numeric(data, method, fields)))


def _best_constant(loss: Loss, fields: Fields) -> ConstantRule:
    if not (rules := FRIEDMAN.rules_for(loss)):
        message = f"no rule gives the best constant under {loss.name}. Give a number."
        raise InputError(message, fields["init"].where)
    return rules.start


def _numeric(data: Dataset, method: Method, fields: Fields) -> Dataset:
    data = data.with_indicators()
    if worded := [column.name for column in data.features.values() if column.levels]:
        raise InputError(
            f"{method.name} is reproduced for numeric features only, and {worded[0]} is text. "
            f"Recode it as numbers, or leave it out with {fields.spelt('features')}.",
            fields["method"].where,
        )
    return data


def _penalties_of(method: Method) -> set[str]:
    return {name for name, owners in _PENALTIES.items() if method.name in owners}


def _penalty(field: Field[Expr], fields: Fields, method: Method, default: Expr) -> Expr:
    if field.name in fields and field.name not in _penalties_of(method):
        owners = " and ".join(_PENALTIES[field.name])
        message = f"{method.name} has no such penalty. {field.name} is for {owners} only."
        raise InputError(message, fields[field.name].where)
    return fields.get(field, default)
