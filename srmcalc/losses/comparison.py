"""Comparing a student's formula, such as that for the pseudo-residual, with the right one.

No algebra can always tell whether two formulas agree, so they are compared at thousands of labels
and scores. None of those is a round number, and so none lies on a corner.
"""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product

import numpy as np
import sympy
from msgspec import Struct
from msgspec.structs import replace
from propcache.api import cached_property
from sympy import Expr

from srmcalc import limits
from srmcalc.errors import InputError
from srmcalc.losses.catalogue import LOG, LOGIT, PARAMETERS
from srmcalc.losses.lookup import with_settings
from srmcalc.losses.record import LOSS, PSEUDO_RESIDUAL, RESPONSE, SCORE, Loss
from srmcalc.losses.rules import formula, loss_rules
from srmcalc.losses.typed import read_typed_formula
from srmcalc.maths.parser import maths
from srmcalc.maths.tree import Maths, Name, substitute, subtrees
from srmcalc.working.mistakes import Variant
from srmcalc.working.rules import Given
from srmcalc.working.steps import Changes, Rule, Working

_LABELS = (1, 0, -1, 3, -4, 0.37, 12.7, 250)
_SMALL_SCORES = (0, 1, 2, -1, -2, 3, 5, -5, 10, 0.5, -0.5)
_SETTINGS = tuple(map(Fraction, ("2", "0.9", "1.25", "0.3", "1.75")))
_MODERATE = 8  # Beyond this a right formula may overflow, or lose its digits in 1 - p.

UNDEFINED = "0/0"
_WHERE = re.compile(r"[,;]?\s*\b(?:where|with)\b|(?:[,;]|\band\b)\s*(?=(?:p|mu)\s*=)")
_WORKING_BEFORE = re.compile(r"^(?:(?!\bif\b).)*(?<![<>!=])=(?!=)", re.DOTALL)  # r = -dL/dF =
_INDICATOR = re.compile(r"(?<![\w.])(?:I|1|𝟙)\s?[({\[]([^(){}\[\]]*[<>≤≥][^(){}\[\]]*)[)}\]]")


def read_residual(typed: str, loss: Loss) -> Maths:
    """Parse a typed formula for r, with any `where p = ...` put into it."""
    if len(typed) > limits.FORMULA_LENGTH:
        raise InputError(f"this is longer than the limit of {limits.FORMULA_LENGTH} characters.")
    text = re.sub(r"\blambda\b|λ|μ", "mu", typed.removeprefix("'"))
    formula_text, *definitions = _WHERE.split(text)
    tree = _formula_in(formula_text)
    for definition in definitions:
        name, _, meaning = map(str.strip, definition.partition("="))
        if name not in ("p", "mu") or not meaning:
            raise InputError("after the formula, only p or mu may be defined, as in: where p = ...")
        tree = substitute(tree, {Name(name): _formula_in(meaning)})
        if len(list(subtrees(tree))) > limits.FORMULA_LENGTH * 2:
            raise InputError("with its definitions put in, this formula is too long.")
    for parameter in PARAMETERS:
        if parameter not in loss.parameters and Name(parameter.symbol) in subtrees(tree):
            raise InputError(f"this loss has no {parameter.symbol}.")
    return tree


def _formula_in(text: str) -> Maths:
    text = _INDICATOR.sub(r"(1 if \1, else 0)", _WORKING_BEFORE.sub("", text))
    last_case = re.split(r"\belse\b|\botherwise\b", text)[-1]
    if re.search(r"\bif\b", last_case) and last_case.count("(") == last_case.count(")"):
        text += f", else {UNDEFINED}"  # As in: 1 if y > F, -1 if y < F.
    return read_typed_formula(text)


def as_a_rule(loss: Loss, typed: Maths) -> Rule:
    """A typed formula as a rule. Where the loss lacks p or mu, they have their usual meanings."""
    return formula(loss, _with_other_links(loss, typed))


def as_a_descent(loss: Loss, text: str) -> Expr:
    """A formula for r, in y and F alone."""
    return loss.symbolic(_with_other_links(loss, read_typed_formula(text)))


def _with_other_links(loss: Loss, typed: Maths) -> Maths:
    own = loss.link and loss.link.quantity
    others = (link for link in (LOGIT, LOG) if link.quantity is not own)
    meanings: dict[Maths, Maths] = {Name(one.quantity.name): maths(one.formula) for one in others}
    return substitute(typed, meanings)


class Trial(Struct, frozen=True, eq=False, dict=True):
    """A typed formula at many labels and scores."""

    loss: Loss
    formula: Maths
    right_formula: Maths
    points: np.ndarray  # A label and a score in each row.

    def residuals(self, changes: Changes) -> np.ndarray:
        return self._working.but(changes)[PSEUDO_RESIDUAL].floats

    @cached_property
    def typed(self) -> np.ndarray:
        return self.residuals({PSEUDO_RESIDUAL: as_a_rule(self.loss, self.formula)})

    @cached_property
    def key(self) -> np.ndarray:
        return self.residuals({PSEUDO_RESIDUAL: formula(self.loss, self.right_formula)})

    def differs_from(self, values: np.ndarray) -> np.ndarray:
        with np.errstate(all="ignore"):
            is_moderate = (np.abs(self.points) <= _MODERATE).all(axis=1)
            counts = np.isfinite(values) & (self._is_in_range | is_moderate) & self._is_defined
            return counts & ~np.isclose(self.typed, values, rtol=1e-7, atol=1e-9)

    @cached_property
    def _is_in_range(self) -> np.ndarray:
        """Whether floats can hold the typed formula at each point, and a little further out.

        Just before it underflows, as log(e^(y - F)) does, a formula loses most of its digits.
        """
        y, scores = self.points.T
        further = (np.column_stack([y, centre + 1.1 * (scores - centre)]) for centre in (0, y))
        one, other = (replace(self, points=points).typed for points in further)
        return np.isfinite(self.typed) & np.isfinite(one) & np.isfinite(other)

    @cached_property
    def _is_defined(self) -> np.ndarray:
        """Whether the loss is finite at each point. A typed loss may hold only at some."""
        losses = self._working.but({LOSS: formula(self.loss, self.loss.formula)})[LOSS].floats
        return np.isfinite(losses)

    @cached_property
    def _working(self) -> Working:
        y, scores = self.points.T
        rules = loss_rules(self.loss) | {RESPONSE: Given(y), SCORE: Given(scores)}
        return Working(rules)


class Difference(Struct, frozen=True):
    """A small label and score at which a typed formula is not the right one."""

    loss: Loss  # With a value for each parameter.
    y: Expr
    score: Expr
    typed: float | None
    key: float
    trial: Trial

    def is_explained_by(self, variant: Variant) -> bool:
        """Whether the mistake gives the typed formula everywhere."""
        values = self.trial.residuals(variant.changes)
        return bool(np.isfinite(values).any() and not self.trial.differs_from(values).any())


def first_difference(loss: Loss, typed: Maths, right: Maths) -> Difference | None:
    for settled in _with_each_setting(loss):
        trial = Trial(settled, typed, right, _points(settled))
        if (differs := trial.differs_from(trial.key)).any():
            return _simplest(trial, trial.points[differs])
    return None


def _with_each_setting(loss: Loss) -> Iterator[Loss]:
    """The losses to try: a parameter that was left as a letter takes two values in turn."""
    if loss.settings or not loss.parameters:
        return iter([loss])
    allowed = [list(filter(one.allows, _SETTINGS))[:2] for one in loss.parameters]
    return (with_settings(loss, *map(sympy.Rational, values)) for values in product(*allowed))


def _points(loss: Loss) -> np.ndarray:
    """Labels with scores about 2% apart, on both sides of y if they estimate it, or else of 0."""
    is_direct = loss.predicts_y_directly
    sizes = np.geomspace(1.1e-4 * np.pi, 1.3e7 if is_direct else _MODERATE - 0.01, 1_000)
    offsets = np.concatenate([sizes, -sizes])
    return np.array([(y, y * is_direct + offset) for y in _labels(loss) for offset in offsets])


def _labels(loss: Loss) -> Iterable[float]:
    return filter(loss.labels.allows, _LABELS)


def _simplest(trial: Trial, differing: np.ndarray) -> Difference:
    """Find a simple example of a difference: in small whole numbers, or else in few digits."""
    loss, sample = trial.loss, differing[:: len(differing) // 50 + 1].tolist()
    points = [(y, score) for score in _SMALL_SCORES for y in _labels(loss)]
    points.sort(key=lambda point: (any(x % 1 for x in point), sum(map(abs, point))))
    points += [(y, float(f"{x:.{digits}g}")) for digits in (2, 4, 17) for y, x in sample]
    simple, below, above = (
        replace(trial, points=np.array(points, float) + np.array([0, shift]))
        for shift in (0, -1e-7, 1e-7)
    )
    # A point that differs while its neighbour does not is a corner, and is no fair example.
    is_fair = below.differs_from(below.key) & above.differs_from(above.key)
    is_fair &= np.isclose(below.key, above.key, rtol=1e-3, atol=1e-5)
    is_fair &= simple.differs_from(simple.key)
    index = int(np.argmax(is_fair)) if is_fair.any() else -1
    y, score = (sympy.Rational(str(value)) for value in points[index])
    typed = float(simple.typed[index]) if np.isfinite(simple.typed[index]) else None
    return Difference(loss, y, score, typed, float(simple.key[index]), trial)
