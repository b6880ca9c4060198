"""A loss as rules for a working: from y and F to p or mu, the loss, and the pseudo-residual."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from msgspec import Struct
from sympy import Expr

from srmcalc.losses.catalogue import LOG, LOGIT
from srmcalc.losses.record import (
    LOSS,
    LOWER_END,
    PROBABILITY,
    PSEUDO_RESIDUAL,
    RAW_RESIDUAL,
    RESPONSE,
    SCORE,
    UPPER_END,
    Corner,
    Loss,
    on_the_way,
)
from srmcalc.losses.slopes import by_convention, descents
from srmcalc.losses.symbolic import Y
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import say
from srmcalc.maths.tree import Maths, Name, equation, substitute
from srmcalc.working.rules import Formula, Given
from srmcalc.working.steps import Changes, Place, Quantity, Rule, Step, Worked


@lru_cache(maxsize=100)
def loss_rules(loss: Loss, corner: Corner = Corner.NEAREST_ZERO) -> dict[Quantity, Rule]:
    rules: dict[Quantity, Rule] = {
        parameter.quantity: Given((value,))
        for parameter, value in zip(loss.parameters, loss.settings, strict=True)
    }
    link_steps = loss.link.steps if loss.link else ()
    for quantity in (RAW_RESIDUAL, *map(on_the_way, (*loss.steps, *link_steps))):
        assert isinstance(quantity.symbol, Maths)
        rules[quantity] = Formula(quantity.symbol, [RESPONSE, SCORE])
    if link := loss.link:
        rules[link.quantity] = stable_formula(loss, maths(link.formula), link.steps)
    rules[LOSS] = stable_formula(loss, loss.formula, loss.steps)
    if loss.is_piecewise:
        by_formula = None if loss.is_typed else formula(loss, loss.residual, loss.steps)
        rules[PSEUDO_RESIDUAL] = _PiecewiseResidual(loss, corner, by_formula)
    else:
        rules[PSEUDO_RESIDUAL] = stable_formula(
            loss, loss.residual, loss.steps, lambda: loss.descent
        )
    rules[LOWER_END] = _end_of_interval(loss, 0)
    rules[UPPER_END] = _end_of_interval(loss, 1)
    return rules


def routes_through_p(loss: Loss) -> dict[Quantity, str]:
    """The formulas for the loss and r in terms of p, for a loss whose own are in terms of F."""
    if not loss.residual_from_p:
        return {}
    return {PSEUDO_RESIDUAL: loss.residual_from_p, LOSS: "-log(p if y > 0, else 1 - p)"}


@lru_cache(maxsize=100)
def other_ways(loss: Loss) -> list[Changes]:
    """Other routes to the same values: from p or mu, from an r that is y - F, or by the odds."""
    ways: list[dict[Quantity, Rule]] = []
    if loss.residual == RAW_RESIDUAL.symbol:
        from_r = substitute(loss.formula, {RAW_RESIDUAL.symbol: maths("r")})
        ways.append({LOSS: formula(loss, from_r, also=(PSEUDO_RESIDUAL,))})
    if through_p := routes_through_p(loss):
        ways.append({one: formula(loss, maths(text)) for one, text in through_p.items()})
    if loss.link is LOG:
        ways.append({LOSS: formula(loss, substitute(loss.formula, {Name("F"): maths("log(mu)")}))})
    if loss.link is LOGIT:
        by_odds = formula(loss, maths("e^F/(1 + e^F)"), ("e^F",))
        ways.append({on_the_way("e^F"): formula(loss, maths("e^F")), PROBABILITY: by_odds})
    return [dict(way.items()) for way in ways]


def formula(
    loss: Loss, tree: Maths, steps: tuple[str, ...] = (), also: tuple[Quantity, ...] = ()
) -> Formula:
    """A rule in y, F and the loss's own symbols. `steps` are parts that are worked out first."""
    quantities = [RESPONSE, SCORE, *(parameter.quantity for parameter in loss.parameters)]
    quantities += [loss.link.quantity] if loss.link else []
    return Formula(tree, [*quantities, *map(on_the_way, steps), *also])


def stable_formula(
    loss: Loss,
    tree: Maths,
    steps: tuple[str, ...] = (),
    expression: Callable[[], Expr] | None = None,
) -> Formula:
    """Like `formula`, but in floats it works straight from F, since y - p can lose its digits."""
    rule = formula(loss, tree, steps)

    def in_floats(at: Place) -> Any:
        from srmcalc.losses.arrays import array_value

        direct = loss.symbolic(tree) if expression is None else expression()
        scores = at[SCORE].floats
        return array_value(direct, at[RESPONSE].floats if direct.has(Y) else scores, scores)

    rule.in_floats = in_floats
    return rule


def _ends(loss: Loss, at: Place) -> tuple[Any, Any]:
    y, scores = at[RESPONSE], at[SCORE]
    if y.is_exact and scores.is_exact:
        pairs = [descents(loss, *row) for row in zip(y.values, scores.values, strict=True)]
        return tuple(low for low, _ in pairs), tuple(high for _, high in pairs)
    from srmcalc.losses.arrays import one_sided_residuals

    return one_sided_residuals(loss, y.floats, scores.floats)


def _end_of_interval(loss: Loss, end: int) -> Callable[[Place], Step]:
    method = say("Find `r` just below the corner and just above it. Those are the two ends.")
    return lambda at: Step(_ends(loss, at)[end], method)


class _PiecewiseResidual(Struct, frozen=True):
    """The rule for r under a piecewise loss: its formula, or at a corner a convention."""

    loss: Loss
    corner: Corner
    by_formula: Formula | None  # A typed loss's cases are safer read off its one-sided slopes.

    def __call__(self, at: Place) -> Step:
        usual = self.by_formula(at) if self.by_formula else None
        low, high = _ends(self.loss, at)
        smooth = usual.values if usual else low
        values: Any
        if isinstance(smooth, tuple):
            values = tuple(
                value if below == above else by_convention(self.corner, below, above)
                for value, below, above in zip(smooth, low, high, strict=True)
            )
        else:
            from srmcalc.losses.arrays import at_corners

            values = at_corners(smooth, low, high, self.corner)

        def worked(index: int) -> Worked | None:
            return usual.worked(index) if usual and low[index] == high[index] else None

        return Step(values, equation(maths("r"), self.loss.residual), worked)


def without_repeats(loss: Loss, quantities: list[Quantity]) -> list[Quantity]:
    """Drop the raw residual from some quantities, if r is among them and equals it."""
    is_repeated = PSEUDO_RESIDUAL in quantities and loss.residual == RAW_RESIDUAL.symbol
    return [one for one in quantities if not (is_repeated and one is RAW_RESIDUAL)]
