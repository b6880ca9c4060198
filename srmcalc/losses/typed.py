"""A loss from a formula, as people write them: log(cosh(y - y_hat)), or focal loss in p."""

from functools import cache

from srmcalc import limits
from srmcalc.errors import InputError
from srmcalc.exact.reader import pointing_at, read_formula
from srmcalc.losses.catalogue import LOG, LOGIT, PARAMETERS
from srmcalc.losses.derivation import derive, multiple_of_raw_residual
from srmcalc.losses.record import Link, Loss, Teaching
from srmcalc.notation.dialects import formulas_in
from srmcalc.notation.parser import maths
from srmcalc.notation.sentences import Text, say
from srmcalc.notation.tree import (
    Call,
    Cases,
    Juxtaposition,
    Maths,
    Name,
    Product,
    rewrite,
    subtrees,
)

FORMULAS = formulas_in("p", "mu", *(parameter.symbol for parameter in PARAMETERS))


@cache
def typed_loss(text: str) -> Loss:
    typed = read_typed_formula(text)
    formula = rewrite(typed, _as_a_textbook_has_it)
    names = {part.name for part in subtrees(formula) if isinstance(part, Name)}
    link = _link_named(names)
    with pointing_at(text):
        residual, derivation = derive(formula, link)
    teaching = Teaching(
        title="Your own loss",
        derivation=derivation,
        contrast=_contrast(residual),
        readings=tuple(_readings(text, typed)),
    )
    parameters = tuple(parameter for parameter in PARAMETERS if parameter.symbol in names)
    return Loss(text, formula, residual, teaching, link=link, parameters=parameters, is_typed=True)


def read_typed_formula(text: str) -> Maths:
    formula = read_formula(text, FORMULAS)
    # Each corner can double the derivative, so they are counted before anything is built.
    if sum(map(_corners, subtrees(formula))) > limits.FORMULA_CORNERS:
        raise InputError(
            f"a formula may use abs, sign, max, min and if at most {limits.FORMULA_CORNERS} times."
        )
    return formula


def _corners(part: Maths) -> int:
    if isinstance(part, Call) and part.function in ("abs", "sign", "max", "min"):
        return max(len(part.parts) - 1, 1)
    return 1 if isinstance(part, Cases) else 0


def _as_a_textbook_has_it(part: Maths) -> Maths | None:
    """With p for sigmoid(F), and yF for y*F."""
    if part == maths("sigmoid(F)"):
        return Name("p")
    if type(part) is Product:
        factors = tuple(rewrite(factor, _as_a_textbook_has_it) for factor in part.parts)
        return Juxtaposition(factors, span=part.span)
    return None


def _link_named(names: set[str]) -> Link | None:
    links = [link for link in (LOGIT, LOG) if link.quantity.key in names]
    if len(links) > 1:
        raise InputError("a loss may use p or mu, but not both.")
    return links[0] if links else None


def _readings(text: str, typed: Maths) -> list[Text]:
    """How each name was read, where it was not typed as it is shown."""
    shown = {
        text[slice(*part.span)].strip(): part
        for part in subtrees(typed)
        if isinstance(part, Name) and part.span
    }
    readings: list[Text] = [
        say("{typed} is read as {name}.", typed=spelling, name=name)
        for spelling, name in shown.items()
        if spelling != name.name
    ]
    if maths("sigmoid(F)") in subtrees(typed):
        readings.append(say("`sigmoid(F)` is written `p`."))
    return readings


def _contrast(residual: Maths) -> Text:
    multiple = multiple_of_raw_residual(residual)
    if multiple == maths("1"):
        return "This loss has the slope of squared error, so they always are."
    if multiple == maths("2"):
        return say(
            "This is squared error without the half. The missing half is why `r` is doubled."
        )
    if multiple:
        return say(
            "This is squared error on another scale, so `r` is {k} times `y - F`.", k=multiple
        )
    return say("`r` follows the slope of the loss, and `y - F` does not.")
