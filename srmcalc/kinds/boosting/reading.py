"""A boosting plan from options, or from the same keys in a problem."""

import re
from dataclasses import replace

import sympy
from sympy import Expr

from srmcalc import limits
from srmcalc.boosting.leaves import ZERO
from srmcalc.boosting.methods import FRIEDMAN, METHODS, RELEASES, default_method
from srmcalc.boosting.plan import Method, Plan, ValuedTree
from srmcalc.data.dataset import Dataset
from srmcalc.errors import InputError
from srmcalc.exact.measure import approximate, as_float
from srmcalc.exact.writing import NumberStyle
from srmcalc.files.fields import Fields, known_name, number_in
from srmcalc.files.nodes import Node, plain_data
from srmcalc.losses.record import Loss
from srmcalc.trees.reading import read_size, read_tree

_UNSTABLE = "XGBoost's rules for it change between releases"
_REASONS = {
    ("sklearn", "huber"): "scikit-learn resets δ to a quantile of the residuals every round",
    ("xgboost", "huber"): "XGBoost has only the pseudo-Huber loss",
    ("xgboost", "absolute"): _UNSTABLE,
    ("xgboost", "quantile"): _UNSTABLE,
}


def style_of(fields: Fields) -> NumberStyle:
    keys = ("data", "y", "rate", "init", "trees", "tree")
    return NumberStyle.following(str(plain_data(fields[key])) for key in keys if key in fields)


def read_plan(fields: Fields, loss: Loss, data: Dataset, new_rows: Dataset | None) -> Plan:
    method = default_method(loss)
    if "method" in fields:
        node = fields["method"]
        method = METHODS[known_name(node.text, METHODS, "method", node.where)]
    return _plan_under(_release(method, fields), fields, loss, data, new_rows)


def plans_to_compare(
    fields: Fields, loss: Loss, data: Dataset, new_rows: Dataset | None
) -> list[Plan]:
    """Every method that covers this loss and these data, the textbook's first."""
    for key in ("method", "tree"):
        if key in fields:
            raise InputError(f"--compare fits its trees by every method. Leave out --{key}.")
    if not FRIEDMAN.rules_for(loss):
        raise InputError(f"only plain has a rule for {loss.name}, so there is nothing to compare.")
    has_text = any(column.levels for column in data.with_indicators().features.values())
    unpenalised = Fields({key: node for key, node in fields.nodes.items() if key != "l2"})
    plans = []
    for method in METHODS.values():
        if len(RELEASES.get(method.name, ())) > 1:
            method = _release(method, fields)
        if method.rules_for(loss) and not (has_text and method.library):
            own_fields = fields if method.is_second_order else unpenalised
            plans.append(_plan_under(method, own_fields, loss, data, new_rows))
    return plans


def _release(method: Method, fields: Fields) -> Method:
    """The method as it was in the release that `library_version` names."""
    if "library_version" not in fields:
        return method
    with fields.reading("library_version") as node:
        if not (library := method.library):
            raise InputError(f"{method.name} is no library. Use a method such as xgboost.")
        if not (version := re.match(r"v?([0-9]{1,4})\.([0-9]{1,4})(\.|$)", node.text)):
            raise InputError(f"give a release of {library.name}, such as {library.version}.")
        releases = RELEASES[method.name]
        earlier = [first for first in releases if first <= (int(version[1]), int(version[2]))]
        if not earlier:
            oldest = "{}.{}".format(*min(releases))
            raise InputError(f"srmcalc knows {library.name}'s rules from {oldest} on.")
    return releases[max(earlier)]


def _plan_under(
    method: Method, fields: Fields, loss: Loss, data: Dataset, new_rows: Dataset | None
) -> Plan:
    if not (rules := method.rules_for(loss)):
        able = ", ".join(name for name, other in METHODS.items() if other.rules_for(loss))
        reason = _REASONS.get((method.name, loss.name), f"it covers {', '.join(method.rules)}")
        raise InputError(
            f"{method.name} has no rule here for the loss {loss.name}: {reason}. For this loss "
            f"use {able}.",
            fields["method"].where,
        )
    plan = Plan(
        data=data,
        loss=loss,
        method=method,
        rules=rules,
        rounds=fields.whole_number("rounds", 1, limits.ROUNDS, default=3),
        rate=_rate(fields),
        size=read_size(fields, len(data), default_leaves=2),
        l2=_penalty(fields, method),
        init=_modest_number(fields["init"]) if "init" in fields else None,
        new_rows=new_rows,
    )
    if key := fields.one_of("trees", "tree"):
        plan = _with_given_trees(plan, fields, key)
    if not data.target and not (plan.trees and (plan.init is not None or rules.start is ZERO)):
        needs = f"the start, unless {fields.spelt('init')} gives it" if plan.trees else "the trees"
        raise InputError(f"the data have no column y, which is needed to fit {needs}.")
    return replace(plan, data=_numeric(data, method, fields)) if plan.library else plan


def _numeric(data: Dataset, method: Method, fields: Fields) -> Dataset:
    data = data.with_indicators()
    if text := [column.name for column in data.features.values() if column.levels]:
        raise InputError(
            f"{method.name} is reproduced for numeric features only, and {text[0]} is text. "
            f"Recode it as numbers, or leave it out with {fields.spelt('features')}.",
            fields["method"].where,
        )
    return data


def _rate(fields: Fields) -> Expr:
    rate = number_in(fields["rate"]) if "rate" in fields else sympy.Rational(1, 10)
    if not 0 < approximate(rate) <= 1:
        raise InputError(
            "the rate must be above 0 and at most 1, such as 0.1.", fields["rate"].where
        )
    return rate


def _penalty(fields: Fields, method: Method) -> Expr:
    if "l2" not in fields:
        return method.default_l2 or sympy.S.Zero
    with fields.reading("l2") as node:
        if not method.is_second_order:
            raise InputError(f"{method.name} has no penalty. Only xgboost and lightgbm take l2.")
        if approximate(penalty := _modest_number(node)) < 0:
            raise InputError("l2 must be 0 or more.")
    return penalty


def _modest_number(node: Node) -> Expr:
    if abs(as_float(number := number_in(node))) > limits.DATA_SIZE:
        raise InputError(f"this is over the limit of {limits.DATA_SIZE:g}. Rescale.", node.where)
    return number


def _with_given_trees(plan: Plan, fields: Fields, key: str) -> Plan:
    nodes = fields[key].items
    if not 0 < len(nodes) <= limits.ROUNDS:
        raise InputError(f"give from 1 to {limits.ROUNDS:,} trees.", fields[key].where)
    if "rounds" in fields and plan.rounds != len(nodes):
        message = (
            f"{fields.spelt(key)} gives {len(nodes)}, and not {plan.rounds}. Leave rounds out."
        )
        raise InputError(message, fields["rounds"].where)
    rows = plan.new_rows if plan.new_rows and not len(plan.data) else plan.data
    given = (read_tree(node, rows) for node in nodes)
    trees = tuple(ValuedTree(one.tree, tuple(map(_modest_number, one.leaves))) for one in given)
    return replace(plan, rounds=len(trees), trees=trees)
