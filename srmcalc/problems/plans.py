"""A boosting plan from options, or from the same keys in a problem."""

import re
from dataclasses import replace
from difflib import get_close_matches

import sympy
from sympy import Expr

from srmcalc import limits
from srmcalc.boosting.methods import FRIEDMAN, METHODS, RELEASES, default_method
from srmcalc.boosting.plan import Method, Plan
from srmcalc.boosting.trees import Split, Tree
from srmcalc.data.dataset import Column, Dataset, level_key
from srmcalc.errors import InputError, located
from srmcalc.exact.measure import approximate, as_float
from srmcalc.exact.reader import read_number
from srmcalc.files.fields import Fields, known_name, number_in
from srmcalc.files.nodes import Node
from srmcalc.losses.record import Loss

_TEST = re.compile(r"([^<>=≤≥]+)(<=|>=|==?|[<>≤≥])(.+)", re.DOTALL)
_UNSTABLE = "XGBoost's rules for it change between releases"
_REASONS = {
    ("sklearn", "huber"): "scikit-learn resets δ to a quantile of the residuals every round",
    ("xgboost", "huber"): "XGBoost has only the pseudo-Huber loss",
    ("xgboost", "absolute"): _UNSTABLE,
    ("xgboost", "quantile"): _UNSTABLE,
}
_COMPARISON_SPELLINGS = {"≤": "<=", "≥": ">=", "==": "="}


def read_plan(fields: Fields, loss: Loss, data: Dataset) -> Plan:
    method = default_method(loss)
    if "method" in fields:
        node = fields["method"]
        method = METHODS[known_name(node.text, METHODS, "method", node.where)]
    return _plan_under(_release(method, fields), fields, loss, data)


def plans_to_compare(fields: Fields, loss: Loss, data: Dataset) -> list[Plan]:
    """Every method that covers this loss and these data, the textbook's first."""
    if "method" in fields:
        raise InputError("--compare runs every method. Leave out --method.")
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
            plans.append(_plan_under(method, own_fields, loss, data))
    return plans


def _release(method: Method, fields: Fields) -> Method:
    """The method as it was in the release that `library_version` names."""
    if "library_version" not in fields:
        return method
    with fields.reading("library_version") as node:
        if not method.library:
            raise InputError(f"{method.name} is no library. Use a method such as xgboost.")
        if not (version := re.match(r"v?([0-9]{1,4})\.([0-9]{1,4})(\.|$)", node.text)):
            raise InputError(
                f"give a release of {method.library.name}, such as {method.library.version}."
            )
        releases = RELEASES[method.name]
        earlier = [first for first in releases if first <= (int(version[1]), int(version[2]))]
        if not earlier:
            oldest = "{}.{}".format(*min(releases))
            raise InputError(f"srmcalc knows {method.library.name}'s rules from {oldest} on.")
    return releases[max(earlier)]


def _plan_under(method: Method, fields: Fields, loss: Loss, data: Dataset) -> Plan:
    if not (rules := method.rules_for(loss)):
        able = ", ".join(name for name, other in METHODS.items() if other.rules_for(loss))
        reason = _REASONS.get((method.name, loss.name), f"it covers {', '.join(method.rules)}")
        raise InputError(
            f"{method.name} has no rule here for the loss {loss.name}: {reason}. For this loss "
            f"use {able}.",
            fields["method"].where if "method" in fields else "",
        )
    if method.library and "trees" not in fields:
        data = data.with_indicators()
        if text := [column.name for column in data.features.values() if column.levels]:
            raise InputError(
                f"{method.name} is reproduced for numeric features only, and {text[0]} is text. "
                f"Recode it as numbers, or leave it out with {fields.spelt('features')}.",
                fields["method"].where,
            )
    plan = Plan(
        data=data,
        loss=loss,
        method=method,
        rules=rules,
        rounds=fields.whole_number("rounds", 1, limits.ROUNDS, default=3),
        rate=_rate(fields),
        min_leaf=fields.whole_number("min_leaf", 1, 10**9, default=1),
        l2=_penalty(fields, method),
        init=_modest_number(fields["init"]) if "init" in fields else None,
    )
    if "trees" in fields:
        return _with_given_trees(plan, fields)
    match fields.one_of("leaves", "splits", "depth"):
        case "depth":
            depth = fields.whole_number("depth", 1, limits.DEPTH, default=1)
            if min(2**depth, len(data) // plan.min_leaf) > limits.LEAVES:
                message = f"such a tree could pass the limit of {limits.LEAVES:,} leaves. Lower it."
                raise InputError(message, fields["depth"].where)
            return replace(plan, leaves=None, depth=depth)
        case "splits":
            return replace(plan, leaves=1 + fields.whole_number("splits", 1, limits.LEAVES - 1, 1))
    return replace(plan, leaves=fields.whole_number("leaves", 2, limits.LEAVES, default=2))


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


def _with_given_trees(plan: Plan, fields: Fields) -> Plan:
    trees = tuple(_tree(node, plan.data) for node in fields["trees"].items)
    if not 0 < len(trees) <= limits.ROUNDS:
        raise InputError(f"give from 1 to {limits.ROUNDS:,} trees.", fields["trees"].where)
    if "rounds" in fields and plan.rounds != len(trees):
        message = f"rounds is {plan.rounds}, but trees gives {len(trees)}. Leave rounds out."
        raise InputError(message, fields["rounds"].where)
    return replace(plan, rounds=len(trees), trees=trees)


def _tree(node: Node, data: Dataset) -> Tree:
    if not isinstance(node.content, dict):
        return Tree(_modest_number(node))
    fields = Fields.from_node(node, ("if", "then", "else"))
    children = _tree(fields["then"], data), _tree(fields["else"], data)
    return Tree(split=_test(fields["if"], data), children=children)


def _test(node: Node, data: Dataset) -> Split:
    with located(node.where):
        if not (match := _TEST.fullmatch(node.text)):
            raise InputError("a test is a column, one of < <= > >= =, and a value: age < 50.")
        column = data.features[known_name(match[1].strip(), data.features, "column", node.where)]
        comparison, value = _COMPARISON_SPELLINGS.get(match[2], match[2]), match[3].strip()
        if not column.levels:
            threshold = read_number(value)
            return Split(column.name, comparison, threshold, as_float(threshold))
        if comparison != "=":
            raise InputError(f"{column.name} holds text, so its only test is =.")
        return Split(column.name, "=", levels=(_level(value.strip("'\""), column),))


def _level(typed: str, column: Column) -> str:
    """A tree may test a level that these rows lack, but not several, nor a slip of the finger."""
    known = {level_key(level): level for level in column.levels}
    if level_key(typed) not in known:
        if re.search(r",| (or|and) ", typed):
            raise InputError("a test names one level. For several, nest a test under `else`.")
        if nearest := get_close_matches(level_key(typed), known, n=1, cutoff=0.85):
            raise InputError(f"no row has the level {typed}. Did you mean {known[nearest[0]]}?")
    return typed
