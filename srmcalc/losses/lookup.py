"""From what a user typed to a Loss: a built-in one with its parameter set, or a formula."""

import re
from dataclasses import replace
from functools import cache

from sympy import Expr

from srmcalc import limits
from srmcalc.errors import InputError, suggestion
from srmcalc.exact.measure import approximate
from srmcalc.exact.writing import brief
from srmcalc.files.fields import Fields, number_in
from srmcalc.losses.catalogue import BY_NAME, PARAMETERS
from srmcalc.losses.record import Loss
from srmcalc.losses.symbolic import F

_BOTH_CODINGS = "logistic01 for labels 0 and 1, or logisticpm1 for labels -1 and +1"
_OTHER_NAMES = {
    **dict.fromkeys(["logistic", "logit", "logloss", "bernoulli", "binomial"], _BOTH_CODINGS),
    **dict.fromkeys(["l2", "mse", "gaussian", "squarederror"], "squared"),
    **dict.fromkeys(["l1", "mae", "abs", "laplace", "absoluteerror"], "absolute"),
    "adaboost": "exponential",
    "pinball": "quantile",
}


def plain_name(text: str) -> str:
    return re.sub(r"[-_\s]", "", text.lower())


def read_loss(fields: Fields) -> Loss:
    with fields.reading("loss") as node:
        loss = find_loss(node.text)
    for option, owner in PARAMETERS.items():
        if option in fields and owner != loss.name:
            message = f"{option} belongs to the {owner} loss. Remove it, or change the loss."
            raise InputError(message, fields[option].where)
    if not (parameter := loss.parameter):
        return loss
    if parameter.option not in fields:
        raise InputError(
            f"{loss.name} needs {fields.spelt(parameter.option)}, {parameter.description}.",
            fields["loss"].where,
        )
    with fields.reading(parameter.option) as node:
        return with_setting(loss, number_in(node))


@cache
def find_loss(text: str) -> Loss:
    name = plain_name(text)
    if name in BY_NAME:
        return BY_NAME[name]
    if name in _OTHER_NAMES:
        raise InputError(f"say which loss you mean by {text}: {_OTHER_NAMES[name]}.")
    try:
        return _typed_loss(text.strip())
    except InputError:
        if not re.fullmatch(r"[a-z]{3}[a-z0-9]*|", name):
            raise
        raise InputError(f"there is no loss named {text!r}. {suggestion(name, BY_NAME)}") from None


@cache
def with_setting(loss: Loss, setting: Expr) -> Loss:
    assert loss.parameter
    if not loss.parameter.allows(approximate(setting)):
        parameter = loss.parameter
        raise InputError(
            f"{parameter.option} must be {parameter.description}, not {brief(setting)}."
        )
    return replace(loss, setting=setting)


def _typed_loss(text: str) -> Loss:
    # Each corner can double the derivative, so they are counted before anything is built.
    corners = len(re.findall(r"abs|sign|[,;]", text.lower())) + text.count("|") // 2
    if corners > limits.FORMULA_CORNERS:
        raise InputError(
            f"a formula may use abs, sign, max and min at most {limits.FORMULA_CORNERS} times."
        )
    loss = Loss(name=text, title="Your own loss", formula=text)
    if F not in loss.expression.free_symbols:
        raise InputError("a loss must depend on the score F, as in (y - F)^4.")
    return loss
