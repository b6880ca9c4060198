"""From what a user typed to a Loss: a built-in one, or a formula, with its parameters set."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from msgspec.structs import replace
from sympy import Expr

from srmcalc import limits
from srmcalc.errors import InputError, suggestion
from srmcalc.files.fields import Field, Fields, number_where, read_by
from srmcalc.files.nodes import Node
from srmcalc.losses import multinomial
from srmcalc.losses.catalogue import PARAMETERS, by_name
from srmcalc.losses.record import Loss, Parameter
from srmcalc.option_help import Group

_BOTH_CODINGS = "logistic01 for labels 0 and 1, or logisticpm1 for labels -1 and +1"
_OTHER_NAMES = {
    **dict.fromkeys(["logistic", "logit", "logloss", "bernoulli", "binomial"], _BOTH_CODINGS),
    **dict.fromkeys(["l2", "mse", "gaussian", "squarederror"], "squared"),
    **dict.fromkeys(["l1", "mae", "abs", "laplace", "absoluteerror"], "absolute"),
    **dict.fromkeys(["softmax", "multiclass", "mlogloss"], multinomial.NAME),
    "adaboost": "exponential",
    "pinball": "quantile",
}


def _losses_in(node: Node) -> list[Loss]:
    if not 0 < len(node.items) <= limits.LOSSES:
        raise InputError(f"give one loss, or at most {limits.LOSSES} to compare.")
    return list(dict.fromkeys(find_loss(item.text) for item in node.items))


def _field_of(parameter: Parameter) -> Field[Expr]:
    allowed = number_where(parameter.allows, parameter.description)
    advice = f"For a loss that needs it: {parameter.description}."
    return Field(parameter.option, allowed, advice, Group.METHOD)


# It repeats in every command, so that a second loss is compared or refused, and never ignored.
LOSS_FIELD = Field(
    "loss",
    read_by(_losses_in, "LOSS"),
    "A name from `srmcalc losses`, or a formula in y and F.",
    repeats=True,
)
PARAMETER_FIELDS = list(map(_field_of, PARAMETERS))


def plain_name(text: str) -> str:
    return re.sub(r"[-_\s]", "", text.lower())


def is_multinomial(fields: Fields) -> bool:
    """Whether the fields give the multinomial loss and no other. It takes no parameter."""
    if [plain_name(item.text) for item in fields["loss"].items] != [multinomial.NAME]:
        return False
    _check_parameters(fields, [])
    return True


def read_loss(fields: Fields) -> Loss:
    loss, *others = read_losses(fields)
    if others:
        raise InputError(
            "give one loss. Only a pseudo-residual can be worked out under several at once.",
            fields["loss"].where,
        )
    return loss


def read_losses(fields: Fields, needs_settings: bool = True) -> list[Loss]:
    """The losses that the fields give. Without `needs_settings`, parameters may stay as letters."""
    losses = fields.read(LOSS_FIELD)
    _check_parameters(fields, losses)
    return [_with_its_settings(loss, fields, needs_settings) for loss in losses]


def _check_parameters(fields: Fields, losses: list[Loss]) -> None:
    for parameter in PARAMETERS:
        if parameter.option in fields and not any(parameter in one.parameters for one in losses):
            owners = [one.name for one in by_name().values() if parameter in one.parameters]
            raise InputError(
                f"{parameter.option} belongs to the {' or '.join(owners)} loss, or to a formula "
                "that uses it. Remove it, or change the loss.",
                fields[parameter.option].where,
            )


@contextmanager
def with_its_caution(loss: Loss) -> Iterator[None]:
    """Add what may be amiss with a typed formula to any error that arises under it."""
    try:
        yield
    except InputError as error:
        if not loss.teaching.caution:
            raise
        raise InputError(f"{error.message} {loss.teaching.caution}", error.where) from None


def _with_its_settings(loss: Loss, fields: Fields, needs_settings: bool) -> Loss:
    if not needs_settings and not any(one.option in fields for one in loss.parameters):
        return loss
    return with_settings(loss, *(_setting(one, loss, fields) for one in loss.parameters))


def find_loss(text: str) -> Loss:
    name = plain_name(text)
    if loss := by_name().get(name):
        return loss
    if name == multinomial.NAME:
        raise InputError(f"{name} has a score for each class, so it goes with no other loss.")
    if name in _OTHER_NAMES:
        raise InputError(f"say which loss you mean by {text}: {_OTHER_NAMES[name]}.")
    from srmcalc.losses.typed import typed_loss

    try:
        return typed_loss(text.strip())
    except InputError:
        if not re.fullmatch(r"[a-z]{3}[a-z0-9]*|", name):
            raise
        nearest = suggestion(name, [*by_name(), multinomial.NAME])
        raise InputError(f"there is no loss named {text!r}. {nearest}") from None


@lru_cache(maxsize=100)
def with_settings(loss: Loss, *settings: Expr) -> Loss:
    return replace(loss, settings=settings) if settings else loss


def _setting(parameter: Parameter, loss: Loss, fields: Fields) -> Expr:
    option, description = parameter.option, parameter.description
    if option not in fields:
        name = "this loss" if loss.is_typed else loss.name
        raise InputError(
            f"{name} needs {fields.spelt(option)}, {description}.", fields["loss"].where
        )
    return fields.read(_field_of(parameter))
