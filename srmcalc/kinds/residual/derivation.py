"""A loss with no numbers, whose pseudo-residual is to be derived, whole or a step at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from propcache.api import cached_property

from srmcalc.kinds.residual.rules import FORMULA
from srmcalc.kinds.residual.solution import derivation, derivation_steps
from srmcalc.kinds.residual.subject import formula_askable, formula_hints, in_terms_of
from srmcalc.losses.catalogue import SQUARED
from srmcalc.losses.curvature import hessian_formula
from srmcalc.losses.record import Loss
from srmcalc.losses.typed import downhill_slope, read_typed_formula, slope_in_the_mean
from srmcalc.losses.wording import derivation_json, in_a_derivation
from srmcalc.maths.parser import maths
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.tree import Maths, Negative, Product, equation, negative
from srmcalc.maths.writing import Json, NumberStyle
from srmcalc.subjects.askables import Askable, Askables, Asked, Formulas
from srmcalc.subjects.subject import Subject
from srmcalc.working.document import Document, Section
from srmcalc.working.steps import Place, Quantity, Step, Working

TOPIC = "derivations"
ASKS = (FORMULA.name, "outer_slope", "link_slope", "gradient", "hessian")


class Derivative(NamedTuple):
    formula: Maths
    method: Text
    needs: Sequence[Quantity] = ()
    from_those: Callable[[list[Maths]], Maths] | None = None  # For a student's own formulas.

    def rule(self, at: Place) -> Step:
        steps = [at[quantity] for quantity in self.needs]
        if not (self.from_those and any(step.is_given for step in steps)):
            return Step((as_text(self.formula),), self.method)
        formula = self.from_those([read_typed_formula(step.values[0]) for step in steps])
        return Step((as_text(formula),), is_given=True)


def _quantity(key: str, symbol: str) -> Quantity:
    return Quantity(key, maths(symbol), say(f"a formula for `{symbol}`"))


def _derivatives(loss: Loss) -> dict[Quantity, Derivative]:
    found: dict[Quantity, Derivative] = {}
    if link := loss.link:
        mean = link.quantity.name
        if outer := slope_in_the_mean(loss.formula, link):
            method = say(f"Differentiate the loss with respect to `{mean}`, holding `y` fixed.")
            found[_quantity("outer_slope", f"∂ℓ/∂{mean}")] = Derivative(outer, method)
        method = say(f"Differentiate `{mean} = {link.formula}` with respect to `F`.")
        found[_quantity("link_slope", f"d{mean}/dF")] = Derivative(maths(link.derivative), method)
    chain = list(found) if len(found) > 1 else []
    gradient = _quantity("gradient", "∂ℓ/∂F")
    method = say("Differentiate the loss with respect to `F`, by the chain rule.")
    found[gradient] = Derivative(_opposite(loss.residual), method, chain, _product)
    method = say("Change the sign: `r = -∂ℓ/∂F`.")
    found[FORMULA] = Derivative(loss.residual, method, [gradient], lambda own: negative(own[0]))
    hessian = Quantity(
        "hessian",
        maths("h"),
        say("a formula for the second derivative, `h`"),
        nouns=("second derivative", "Hessian"),
    )
    away = ", away from any corner" if loss.is_written_in_pieces else ""
    method = say(f"Differentiate `∂ℓ/∂F` with respect to `F` once more{away}.")
    found[hessian] = Derivative(hessian_formula(loss), method, [gradient], partial(_slope, loss))
    return found


def _product(factors: list[Maths]) -> Maths:
    return Product(tuple(factors))


def _slope(loss: Loss, formulas: list[Maths]) -> Maths:
    return negative(downhill_slope(formulas[0], loss.link))


def _opposite(formula: Maths) -> Maths:
    return formula.parts[0] if isinstance(formula, Negative) else negative(formula)


class Derivation(Subject):
    topic = TOPIC
    area = "pseudo-residuals"

    def __init__(self, loss: Loss):
        self.loss, self.title, self.derivatives = loss, loss.teaching.title, _derivatives(loss)
        self.working = Working({name: one.rule for name, one in self.derivatives.items()})
        self.is_in_srm_reading = loss is SQUARED

    @cached_property
    def askables(self) -> Askables:
        askables = {FORMULA.name: formula_askable(self.loss)}
        for quantity, derivative in self.derivatives.items():
            wording = joined([quantity.wording, in_terms_of(self.loss)])
            answer = Formulas(self.loss, derivative.formula)
            askables.setdefault(quantity.name, Askable.of(quantity, answer, wording))
        return Askables(askables.values())

    def facts(self, asked: Sequence[Asked]) -> Document:
        return [in_a_derivation(self.loss)]

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        document = derivation_steps(self.loss)
        for quantity in (one.quantity for one in asked):
            if quantity is not FORMULA and isinstance(quantity.symbol, Maths):
                formula, method, *_ = self.derivatives[quantity]
                document.append(
                    Section(quantity.symbol, [method, equation(quantity.symbol, formula)])
                )
        return document

    def hints(self, asked: Sequence[Asked]) -> Iterator[Text]:
        if any(one.quantity is FORMULA for one in asked):
            return formula_hints(self.loss)
        return (self.working[one].method for one in self.working.leading_to(a.step for a in asked))

    def in_full(self, style: NumberStyle) -> Document:
        return derivation(self.loss)

    def as_json(self) -> Json:
        return derivation_json(self.loss)
