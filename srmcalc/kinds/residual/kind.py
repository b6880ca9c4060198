"""A pseudo-residual problem from its fields: the loss, y, and one of F, p and r."""

from contextlib import suppress

from sympy import Expr

from srmcalc.errors import InputError, counted
from srmcalc.files.fields import NUMBER_LIST, Field, Fields, folded_name, name_list
from srmcalc.kinds.residual.comparison import FormulasCompared, LossesCompared
from srmcalc.kinds.residual.derivation import ASKS, Derivation
from srmcalc.kinds.residual.rules import working_of
from srmcalc.kinds.residual.subject import Residuals, as_typed
from srmcalc.kinds.residual.templates import DERIVATIONS, WITH_NUMBERS, by_heart
from srmcalc.losses.lookup import (
    LOSS_FIELD,
    PARAMETER_FIELDS,
    is_multinomial,
    read_losses,
    with_its_caution,
)
from srmcalc.losses.mistakes import MISTAKES
from srmcalc.losses.record import LOSS, PROBABILITY, PSEUDO_RESIDUAL, SCORE, Loss
from srmcalc.maths.measure import compare, sign
from srmcalc.maths.writing import NumberStyle, brief
from srmcalc.subjects.subject import Kind, Subject
from srmcalc.working.steps import Quantity

_ASK = Field("ask", name_list())
_LISTS = {
    "y": Field("y", NUMBER_LIST, "The responses or labels.", repeats=True),
    "F": Field("F", NUMBER_LIST, "The current scores.", repeats=True),
    "p": Field("p", NUMBER_LIST, "Or the probabilities.", repeats=True),
    "r": Field("r", NUMBER_LIST, "Or the pseudo-residuals, to find the scores.", repeats=True),
}

_GIVENS = {"F": SCORE, "p": PROBABILITY, "r": PSEUDO_RESIDUAL}


def read_subject(fields: Fields) -> Subject:
    """Read a derivation if only formulas are asked and no numbers given, or else residuals."""
    if is_multinomial(fields):
        from srmcalc.kinds.multinomial.observation import read_observation

        return read_observation(fields)
    asked = {folded_name(name) for name in fields.get(_ASK, ())}
    has_numbers = not asked <= set(ASKS) or any(name in fields for name in ("y", *_GIVENS))
    loss, *others = losses = read_losses(fields, needs_settings=has_numbers)
    if not has_numbers:
        return FormulasCompared(losses) if others else Derivation(loss)
    field_name = fields.one_of(*_GIVENS) or "F"
    fields = fields.as_columns("y", field_name)
    ys = fields.read(_LISTS["y"])
    if not others:
        return _residuals(fields, field_name, loss, ys)
    each = [_residuals(fields, field_name, one, _labels_for(one, ys)) for one in losses]
    return LossesCompared(each, ys, each[0].typed)


def _labels_for(loss: Loss, ys: list[Expr]) -> list[Expr]:
    """The responses as a loss needs them, if they are class labels of either coding."""
    are_labels = set(ys) <= {0, 1} or set(ys) <= {-1, 1}
    return loss.labels.recoded(ys) if loss.labels.classes and are_labels else ys


def _residuals(fields: Fields, field_name: str, loss: Loss, ys: list[Expr]) -> Residuals:
    """Solve the responses under one loss, from what the field `name` gives: F, p or r."""
    with fields.reading("y"):
        for y in ys:
            loss.check_label(y)
    with with_its_caution(loss), fields.reading(field_name):
        given = _GIVENS[field_name]
        working = working_of(
            loss, ys, given, _checked(loss, ys, given, fields.read(_LISTS[field_name]))
        )
        # Now, so that a row with no pseudo-residual is refused with its place.
        for quantity in (LOSS, PSEUDO_RESIDUAL) if loss.is_typed else (PSEUDO_RESIDUAL,):
            working[quantity]
    typed = {name: as_typed(fields, name) for name in ("y", field_name)}
    settings = [fields.text(parameter.option) for parameter in loss.parameters]
    return Residuals(
        loss, working, given, typed, NumberStyle.following([*typed.values(), *settings])
    )


def _checked(loss: Loss, ys: list[Expr], given: Quantity, values: list[Expr]) -> list[Expr]:
    if len(values) == 1 and given is not PSEUDO_RESIDUAL:
        values = values * len(ys)
    if len(values) != len(ys):
        if given is PSEUDO_RESIDUAL:
            raise InputError(f"y has {len(ys)} values but r has {len(values)}. Give one each.")
        raise InputError(
            f"y has {counted(len(ys), 'value')} but there are {counted(len(values), 'score')}. "
            "Give one for each y, or one for all of them."
        )
    for y, value in zip(ys, values, strict=True):
        if given is PROBABILITY:
            _check_probability(loss, value)
        if given is PSEUDO_RESIDUAL:
            _check_residual(loss, y, value)
    return values


def _check_probability(loss: Loss, p: Expr) -> None:
    if not loss.link or loss.link.quantity is not PROBABILITY:
        name = "this" if loss.is_typed else f"the {loss.name}"
        raise InputError(f"{name} loss has no probability. Give the score F.")
    if not sign(p) == sign(1 - p) == 1:
        raise InputError(
            f"a probability must lie strictly between 0 and 1, not {brief(p)}: "
            "no finite score gives it. Type 0.75 or 75%; in a list, 0,75 is two values."
        )


def _check_residual(loss: Loss, y: Expr, r: Expr) -> None:
    if not loss.score_from_residual:
        raise InputError(f"under {loss.name}, srmcalc cannot find the score from r. Give F.")
    with suppress(InputError):  # The log of a negative number, where r is out of range.
        scores = list(working_of(loss, [y], PSEUDO_RESIDUAL, [r])[SCORE].values)
        if compare(working_of(loss, [y], SCORE, scores)[PSEUDO_RESIDUAL].values[0], r) == 0:
            return
    raise InputError(f"under {loss.name}, no score gives r = {brief(r)} when y = {brief(y)}.")


KIND = Kind(
    [
        LOSS_FIELD._replace(help=f"{LOSS_FIELD.help} Repeat it to compare losses."),
        *_LISTS.values(),
        *PARAMETER_FIELDS,
    ],
    read_subject,
    examples=[
        '--loss logistic01 --y 1 --F "log(3)"',
        '--loss absolute --y "10, 7" --F "8, 9"',
        "--loss logistic01 --y 0 --p 0.75",
        '--loss squared --loss absolute --y "10, 7, 40" --F "8, 9, 13"',
        '--loss multinomial --y 2 --F "0, log 2, log 3"',
        '--loss "(y - F)^4" --y 3 --F 1 --plot',
        '--loss "log(cosh(y - y_hat))"',
    ],
    templates=[WITH_NUMBERS, DERIVATIONS],
    mistakes=MISTAKES,
    has_pictures=True,
    by_heart=by_heart,
)
