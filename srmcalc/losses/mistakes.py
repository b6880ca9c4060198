"""The named mistakes in working out a loss and its pseudo-residual, in a residual or in a round."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

import sympy
from msgspec import Struct
from sympy import Expr

from srmcalc.losses.catalogue import (
    ABSOLUTE,
    EXPONENTIAL,
    GAMMA,
    HALF_LOGIT,
    HINGE,
    HUBER,
    LOG,
    LOGISTIC_01,
    LOGISTIC_PM1,
    LOGIT,
    PLUS_MINUS,
    POISSON,
    QUANTILE,
    SQUARED,
    TWEEDIE,
)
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
)
from srmcalc.losses.rules import formula, loss_rules, routes_through_p
from srmcalc.maths import operations
from srmcalc.maths.measure import as_decimal
from srmcalc.maths.parser import maths
from srmcalc.maths.printing import as_text
from srmcalc.maths.tree import Call, Maths, Number, rewrite
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import Given
from srmcalc.working.steps import Place, Quantity, Rule, Step, StepId

# The label in each coding, whichever coding y is in.
_ZERO_ONE, _PLUS_MINUS = "max(y, 0)", "(2max(y, 0) - 1)"


class LossCase(Struct, frozen=True):
    loss: Loss
    corner: Corner = Corner.NEAREST_ZERO
    given: Quantity = SCORE  # What the problem states beside y: F, p or r.

    @property
    def is_logistic(self) -> bool:
        return self.loss.link is LOGIT and self.loss.labels.classes is not None

    def change(
        self, formulas: Mapping[Quantity, str], sentence: str, is_a_habit: bool = True
    ) -> Iterator[Variant]:
        """Yield the variant with these formulas, unless it would get wrong what is given."""
        if self.given in formulas or (SCORE in formulas and self.given is SCORE):
            return
        if PROBABILITY in formulas and self.loss.residual_from_p:
            formulas = {**routes_through_p(self.loss), **formulas}
        rules: dict[Quantity | StepId, Rule] = {
            quantity: formula(self.loss, maths(text), also=(PSEUDO_RESIDUAL, LOSS))
            for quantity, text in formulas.items()
            if quantity is not self.given
        }
        yield Variant(rules, sentence, is_a_habit=is_a_habit)


MISTAKES = Mistakes[LossCase]()


@lru_cache(maxsize=100)
def variants_in(situation: LossCase) -> list[tuple[str, Variant]]:
    return MISTAKES.made_in(situation)


@MISTAKES.add("raw-residual", "gave y - F", is_common=True)
def raw_residual(case: LossCase) -> Iterator[Variant]:
    sentence = (
        "You gave the raw residual `{y} - {F}`, but under this loss the slope gives `r = {r}`."
    )
    if case.is_logistic:
        sentence = "You subtracted the logit from the label: first turn `F = {F}` into `p = {p}`."
    yield from case.change({PSEUDO_RESIDUAL: "y - F"}, sentence)
    if case.given is PSEUDO_RESIDUAL:
        sentence = "You solved `y - F = {r}`, but under this loss `r` is not the raw residual."
        yield from case.change({SCORE: "y - r"}, sentence)


@MISTAKES.add("sign-flip", "reversed the residual's sign", is_common=True)
def sign_flip(case: LossCase) -> Iterator[Variant]:
    sentence = "You took the gradient, {wrong}; the pseudo-residual is its negative, {r}."
    if case.loss.name == SQUARED.name:  # ISLR boosts under it without a word of gradients.
        sentence = "You took `F - y`, which is {wrong}; the residual is `y - F`, which is {r}."
    yield from case.change({PSEUDO_RESIDUAL: "-r"}, sentence)
    sentence = "You took `F - y`; a residual is the response less the score, `{y} - {F}`."
    yield from case.change({RAW_RESIDUAL: "F - y"}, sentence)
    if case.given is PSEUDO_RESIDUAL and case.loss.name == SQUARED.name:
        sentence = "You solved `F - y = {r}`, which is the gradient; `r = y - F`."
        yield from case.change({SCORE: "y + r"}, sentence)
    if case.loss.is_piecewise:
        rules = loss_rules(case.loss, case.corner)
        sentence = "{wrong} is an end of the interval of slopes. Those of `r` are their negatives."
        ends = {LOWER_END: _negated(rules[UPPER_END]), UPPER_END: _negated(rules[LOWER_END])}
        yield Variant(dict(ends.items()), sentence, is_a_habit=False)


@MISTAKES.add("wrong-label-coding", "mixed the two label codings", is_common=True)
def wrong_label_coding(case: LossCase) -> Iterator[Variant]:
    if case.is_logistic:
        yield from case.change(
            {PSEUDO_RESIDUAL: f"{_PLUS_MINUS} - p"},
            "You put the label -1 into `y - p`, which needs 0 or 1: `0 - {p} = {r}`.",
        )
        yield from case.change(
            {PSEUDO_RESIDUAL: f"{_ZERO_ONE}/(1 + e^({_ZERO_ONE} F))"},
            "You put the label 0 into `y/(1 + e^(yF))`, which needs -1 or +1 and gives {r}.",
        )


@MISTAKES.add("probability-not-residual", "stopped at the fitted value", is_common=True)
def probability_not_residual(case: LossCase) -> Iterator[Variant]:
    if link := case.loss.link:
        mean = link.quantity.name
        stopped = f"You stopped at `{mean} = {{{mean}}}`; "
        yield from case.change(
            {PSEUDO_RESIDUAL: mean}, stopped + "the pseudo-residual is {r}.", False
        )
        if link.quantity is PROBABILITY and case.given is not SCORE:
            sentence = stopped + "the score that gives it is {F}."
            yield Variant({SCORE: _mean_of_the_usual_score(case.loss)}, sentence)


@MISTAKES.add("logit-sign", "used 1/(1 + e^F) for p", is_common=True)
def logit_sign(case: LossCase) -> Iterator[Variant]:
    if case.loss.link is LOGIT:
        sentence = "You used `1/(1 + e^F) = {wrong}` for `p`; the exponent is `-F`, so `p = {p}`."
        if case.loss.residual_from_p:  # Its own formulas have no p in them.
            sentence = "Your exponent has the wrong sign, as if `p` were {wrong} and not {p}."
        yield from case.change({PROBABILITY: "1/(1 + e^F)"}, sentence)
        sentence = "You solved `1/(1 + e^F) = {p}`; the exponent is `-F`, so the score is {F}."
        yield from case.change({SCORE: "-F"}, sentence)
    if case.loss.link is HALF_LOGIT:
        sentence = "You used `1/(1 + e^(2F)) = {wrong}` for `p`; with `-2F`, `p = {p}`."
        yield from case.change({PROBABILITY: "1/(1 + e^(2F))"}, sentence)


@MISTAKES.add("odds-as-probability", "used e^F for p", is_common=True)
def odds_as_probability(case: LossCase) -> Iterator[Variant]:
    if case.loss.link is LOGIT:
        sentence = "You took the odds, `e^F = {wrong}`, for `p`: `p = odds/(1 + odds) = {p}`."
        yield from case.change({PROBABILITY: "e^F"}, sentence)
        sentence = "You took the log of `p = {p}`; the score is the log of the odds, {F}."
        yield from case.change({SCORE: "-log(1 + e^-F)"}, sentence)


@MISTAKES.add("half-logit", "used the loss log(1 + e^(-2yF))", is_common=True)
def half_logit(case: LossCase) -> Iterator[Variant]:
    if not case.is_logistic:
        return
    sentence = "You took `F` as half the logit, as some books do. Here it is the whole logit, so "
    halved = {
        PROBABILITY: "1/(1 + e^(-2F))",
        PSEUDO_RESIDUAL: f"2{_PLUS_MINUS}/(1 + e^(2{_PLUS_MINUS} F))",
        LOSS: f"log(1 + e^(-2{_PLUS_MINUS} F))",
    }
    if case.given is SCORE:
        yield from case.change(halved, sentence + "`p = {p}`.")
    yield from case.change({SCORE: "F/2"}, sentence + "`F = {F}`.")


@MISTAKES.add("factor-two", "left out the half in squared error", is_common=True)
def factor_two(case: LossCase) -> Iterator[Variant]:
    if case.loss.name == SQUARED.name:
        sentence = "You took the loss as `(y - F)^2`. It is half of that, so `r = y - F = {r}`."
        yield from case.change({PSEUDO_RESIDUAL: "2r", LOSS: "2ℓ"}, sentence)
        sentence = "You solved `2(y - F) = {r}`; the half in the loss cancels that 2."
        yield from case.change({SCORE: "(y + F)/2"}, sentence)
    if case.loss.name == HUBER.name:
        sentence = (
            "You used a Huber loss that is twice ours. Within `δ` ours is `(y - F)^2/2`, and "
            "beyond `δ` its slope is `δ`, not `2δ`. So `r = {r}`."
        )
        yield from case.change({PSEUDO_RESIDUAL: "2r", LOSS: "2ℓ"}, sentence)


@MISTAKES.add("loss-not-gradient", "gave the loss", is_common=True)
def loss_not_gradient(case: LossCase) -> Iterator[Variant]:
    sentence = "You gave the loss, {wrong}; the pseudo-residual is its negative slope, {r}."
    yield from case.change({PSEUDO_RESIDUAL: "ℓ"}, sentence, is_a_habit=False)


@MISTAKES.add("log-base-10", "used base-10 logs", is_common=True)
def log_base_10(case: LossCase) -> Iterator[Variant]:
    start = "You used the base-10 log key"
    natural = "Here log is natural (ln), so"
    for quantity in (RESPONSE, SCORE) if case.given is SCORE else (RESPONSE,):
        name = quantity.name
        sentence = f"{start} in `{name}`, and got {{wrong}}. {natural} `{name} = {{in_full}}`."
        yield Variant({quantity: _in_base_ten}, sentence)
    if case.given is not SCORE and case.loss.link:
        sentence = f"{start}, and got {{wrong}}. {natural} `F = {{in_full}}`."
        yield from case.change({SCORE: "F/log(10)"}, sentence)
    in_base_ten = rewrite(case.loss.formula, _with_base_ten)
    if in_base_ten != case.loss.formula:
        sentence = f"{start}, and got {{wrong}}. {natural} the loss is {{in_full}}."
        yield Variant({LOSS: formula(case.loss, in_base_ten)}, sentence, is_a_habit=False)


@MISTAKES.add("score-as-mean", "took F itself as the fitted value")
def score_as_mean(case: LossCase) -> Iterator[Variant]:
    if link := case.loss.link:
        mean = link.quantity.name
        sentence = f"You took `F` itself for `{mean}`. It is {link.score_is}: "
        sentence += f"`{mean} = {link.formula} = {{{mean}}}`."
        yield from case.change({link.quantity: "F"}, sentence)


@MISTAKES.add("wrong-link", "used the wrong link function")
def wrong_link(case: LossCase) -> Iterator[Variant]:
    if link := case.loss.link:
        mean = link.quantity.name
        ours = f"`{mean} = {link.formula} = {{{mean}}}`."
        in_tens = {link.quantity: link.formula.replace("e^", "10^")}
        yield from case.change(in_tens, f"You raised 10 to the power, and not `e`: {ours}")
        if link is LOG:
            yield from case.change(
                {link.quantity: LOGIT.formula}, f"You took `F` as a logit: {ours}"
            )
        if link is HALF_LOGIT:
            sentence = f"You took `F` as the whole logit. Under this loss it is half, so {ours}"
            yield from case.change({PROBABILITY: LOGIT.formula}, sentence)


@MISTAKES.add("wrong-class", "worked with the other label")
def wrong_class(case: LossCase) -> Iterator[Variant]:
    if classes := case.loss.labels.classes:
        sentence = "You worked as if `y` were {wrong}. It is {y}."
        if case.given is SCORE:
            yield from case.change({RESPONSE: f"{sum(classes)} - y"}, sentence)


@MISTAKES.add("margin-sign", "lost a sign in the exponent yF")
def margin_sign(case: LossCase) -> Iterator[Variant]:
    sentence = "Your exponent has the wrong sign. With `y = {y}` and `F = {F}`, it gives {in_full}."
    if case.loss.name == EXPONENTIAL.name:
        yield from case.change({PSEUDO_RESIDUAL: "y e^(yF)", LOSS: "e^(yF)"}, sentence)


@MISTAKES.add("tau-swapped", "swapped τ and 1 - τ")
def tau_swapped(case: LossCase) -> Iterator[Variant]:
    if case.loss.name == QUANTILE.name:
        swapped = {
            PSEUDO_RESIDUAL: "1 - τ if y > F, else -τ",
            LOSS: "(1 - τ)(y - F) if y > F, else τ(F - y)",
        }
        sentence = "You swapped `τ` and `1 - τ`. The weight `τ = {tau}` goes with `y > F`."
        yield from case.change(swapped, sentence)


@MISTAKES.add("wrong-side", "used the loss's other case")
def wrong_side(case: LossCase) -> Iterator[Variant]:
    if case.loss.name == HUBER.name:
        other = {
            PSEUDO_RESIDUAL: "δ sign(y - F) if |y - F| ≤ δ, else y - F",
            LOSS: "δ(|y - F| - δ/2) if |y - F| ≤ δ, else (y - F)^2/2",
        }
        sentence = "You took the wrong side of `δ`: `y - F = {raw_residual}`, and `δ = {delta}`."
        yield from case.change(other, sentence)
        yield from case.change({PSEUDO_RESIDUAL: "δ sign(y - F)"}, sentence)
    if case.loss.name == QUANTILE.name:
        other = {
            PSEUDO_RESIDUAL: "τ - 1 if y > F, else τ",
            LOSS: "(1 - τ)(y - F) if y > F, else τ(F - y)",
        }
        sentence = "You took the other case. Which one holds depends on `y - F = {raw_residual}`."
        yield from case.change(other, sentence)
    if case.loss.name == HINGE.name:
        other = {PSEUDO_RESIDUAL: "0 if yF < 1, else y", LOSS: "0 if yF < 1, else 1 - yF"}
        sentence = (
            "You took the other case. The loss is 0 only where the margin `yF` has reached 1."
        )
        yield from case.change(other, sentence)


# For a loss, the others whose pseudo-residuals are taken for its own.
_CONFUSED_WITH = {
    GAMMA.name: [POISSON],
    POISSON.name: [GAMMA],
    TWEEDIE.name: [POISSON, GAMMA],
    HUBER.name: [ABSOLUTE],
    QUANTILE.name: [ABSOLUTE],
    EXPONENTIAL.name: [LOGISTIC_PM1],
    LOGISTIC_PM1.name: [EXPONENTIAL],
}


@MISTAKES.add("other-loss", "used another loss's formula")
def other_loss(case: LossCase) -> Iterator[Variant]:
    ours = as_text(case.loss.residual)
    for other in _CONFUSED_WITH.get(case.loss.name, []):
        theirs, name = as_text(other.residual), other.coding_of or other.label
        sentence = f"`{theirs}` is `r` under the {name} loss. Here `r = {ours}`, which is {{r}}."
        yield from case.change({PSEUDO_RESIDUAL: theirs}, sentence)
        sentence = f"You worked out the {name} loss. This one is {{in_full}}."
        yield from case.change({LOSS: as_text(other.formula)}, sentence, is_a_habit=False)
    if case.loss.link is LOG:
        sentence = f"You took a residual on the log scale, but `r = {ours}`, which is {{r}}."
        yield from case.change({PSEUDO_RESIDUAL: "log(y) - F"}, sentence)


@MISTAKES.add("dropped-term", "left out part of the formula")
def dropped_term(case: LossCase) -> Iterator[Variant]:
    if case.loss.name == GAMMA.name:
        sentence = "You stopped at `y/mu`. The `F` in the loss takes 1 from that, so `r = {r}`."
        yield from case.change({PSEUDO_RESIDUAL: "y/mu"}, sentence)
    if case.loss.name == HUBER.name:
        sentence = "Beyond `δ` the loss is `δ(|y - F| - δ/2)`. You left out the `δ/2`."
        yield from case.change({LOSS: "ℓ if |y - F| ≤ δ, else δ|y - F|"}, sentence, False)
        sentence = "You held `y - F` below `δ`. It is also held above `-δ`, so `r = {r}`."
        yield from case.change({PSEUDO_RESIDUAL: "min(y - F, δ)"}, sentence)
    if case.loss.name == LOGISTIC_01.name:
        sentence = "You stopped at `-∂ℓ/∂p`. Multiply by `dp/dF = p(1 - p)`, which gives {r}."
        yield from case.change({PSEUDO_RESIDUAL: "y/p - (1 - y)/(1 - p)"}, sentence)
    if case.loss.name == QUANTILE.name:
        sentence = "Where `y < F` the score must fall, so `r = τ - 1`. You left out the minus sign."
        yield from case.change({PSEUDO_RESIDUAL: "|r|"}, sentence)
    if case.loss.labels is PLUS_MINUS:
        sentence = "You left out the factor `y` that the chain rule brings down, so `r = {r}`."
        yield from case.change({PSEUDO_RESIDUAL: "r/y"}, sentence)


@MISTAKES.add("weighted-residual", "multiplied the slope by the size of y - F")
def weighted_residual(case: LossCase) -> Iterator[Variant]:
    if case.loss.name == QUANTILE.name:
        sentence = "You multiplied by `|y - F|`, as the loss does. Its slope does not: `r = {r}`."
        yield from case.change({PSEUDO_RESIDUAL: "r|y - F|"}, sentence)


@MISTAKES.add("loss-sign", "gave the negative of the loss")
def loss_sign(case: LossCase) -> Iterator[Variant]:
    sentence = "You have the sign of the loss wrong. It is {in_full}."
    yield from case.change({LOSS: "-ℓ"}, sentence, is_a_habit=False)


def _negated(rule: Rule) -> Rule:
    return lambda at: negated(rule(at))


def negated(step: Step) -> Step:
    return Step(tuple(-value for value in step.values) if step.is_exact else -step.values)


def _mean_of_the_usual_score(loss: Loss) -> Rule:
    assert loss.link
    return formula(loss, maths(loss.link.formula))


def _with_base_ten(part: Maths) -> Maths | None:
    if isinstance(part, Call) and part.function == "log" and len(part.parts) == 1:
        return part.with_parts((*part.parts, Number("10")))
    return None


def _in_base_ten(at: Place) -> Step:
    """Each log in the step's exact values, as a calculator's `log` key would give it."""
    usual, rule = at.usual(), at.working.rules[at.step_id.quantity]
    exact = rule(at) if isinstance(rule, Given) else usual  # In floats, its logs are lost.
    if not exact.is_exact or not any(value.has(sympy.log) for value in exact.values):
        return usual
    mistaken = Step(tuple(map(_in_base_10, exact.values)))
    return mistaken if usual.is_exact else Step(mistaken.floats)


def _in_base_10(value: Expr) -> Expr:
    if not value.has(sympy.log):
        return value
    if isinstance(value, sympy.log):
        return as_decimal(operations.log(_in_base_10(value.args[0])) / sympy.log(10))
    name = {sympy.Add: "add", sympy.Mul: "multiply", sympy.Pow: "power", sympy.exp: "exp"}
    return operations.BY_NAME[name[type(value)]](*map(_in_base_10, value.args))
