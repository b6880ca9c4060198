"""The named mistakes. Each is the same calculation with one rule changed.

A rule's sentence is a template: {braces} hold a formula that is worked out for the student's row,
and {wrong} is the value that the mistake gives.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import sympy
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.exact import operations
from srmcalc.exact.measure import Value, as_decimal, sign
from srmcalc.exact.templates import fill
from srmcalc.residual import Observation

SUMMARIES = {
    "raw-residual": "gave y - F",
    "sign-flip": "gave the gradient, not its negative",
    "wrong-label-coding": "mixed the two label codings",
    "probability-not-residual": "stopped at p",
    "logit-sign": "used 1/(1 + e^F) for p",
    "odds-as-probability": "used e^F for p",
    "half-logit": "used the loss log(1 + e^(-2yF))",
    "factor-two": "left out the half in squared error",
    "loss-not-gradient": "gave the loss",
    "log-base-10": "used base-10 logs",
    "no-shrinkage": "left out the rate",
    "wrong-leaf": "followed the other branch",
    "wrong-start": "started from the wrong score",
    "prediction-for-residual": "swapped the score and the residual",
    "mean-leaf": "averaged a leaf that is not a mean",
}


@dataclass(frozen=True)
class Slip:
    """What one mistake gives for one asked value."""

    mistake: str
    value: Value | str
    explain: Callable[[], str]


@dataclass(frozen=True)
class Rule:
    mistake: str
    quantity: str
    family: str  # Of the losses it applies to; "" for all.
    value: str | Callable[[Observation], Expr | str]
    sentence: str


def _in_base_ten(value: Expr) -> Expr:
    """As a calculator's `log` key would give it."""
    if not value.has(sympy.log):
        return value
    if isinstance(value, sympy.log):
        return as_decimal(operations.log(_in_base_ten(value.args[0])) / sympy.log(10))
    name = {sympy.Add: "add", sympy.Mul: "multiply", sympy.Pow: "power", sympy.exp: "exp"}
    return operations.BY_NAME[name[type(value)]](*map(_in_base_ten, value.args))


def _from_base_ten_inputs(quantity: str) -> Callable[[Observation], Expr | str]:
    def value(row: Observation) -> Expr | str:
        other = replace(row, y=_in_base_ten(row.y), score=_in_base_ten(row.score))
        return (row if other == row else other).quantity(quantity)  # `row` has it worked out.

    return value


def _direction_of(value: Expr) -> str:
    return ("none", "up", "down")[sign(value)]


# The label in each coding, whichever coding y is in.
_01, _PM = "max(y, 0)", "(2max(y, 0) - 1)"
_R = "pseudo_residual"
_BASE_TEN = "You used the base-10 log key; here log is natural (ln), so `F = {F}` is {F~}."
_LOGIT_SIGN = "You used `1/(1 + e^F) = {1 - p}` for `p`; the exponent is `-F`, so `p = {p}`."
_ODDS = "You took the odds, `e^F = {e^F}`, for the probability: `p = odds/(1 + odds) = {p}`."
_HALF = "You used Friedman's convention, where `F` is half the logit; here it is all of it, so "

RULES = (
    Rule("raw-residual", _R, "logistic", "y - F",
         "You subtracted the logit from the label: first turn `F = {F}` into `p = {p}`."),
    Rule("raw-residual", _R, "", "y - F",
         "You gave the raw residual `{y} - {F}`, but under this loss the slope gives `r = {r}`."),
    Rule("raw-residual", "direction", "", lambda row: _direction_of(row.raw_residual),
         "You followed the sign of `y - F = {y - F}`, but the score follows `r = {r}`."),
    Rule("raw-residual", "F", "", lambda row: row.y - row.pseudo_residual,
         "You solved `y - F = {r}`, but under this loss `r` is not the raw residual."),
    Rule("sign-flip", _R, "", lambda row: -row.pseudo_residual,
         "You gave the gradient, `{wrong}`; the pseudo-residual is its negative, `{r}`."),
    Rule("sign-flip", "raw_residual", "", "F - y",
         "You took `F - y`; a residual is the response less the score, `{y} - {F}`."),
    Rule("sign-flip", "direction", "", lambda row: _direction_of(-row.pseudo_residual),
         "You went up the gradient; the score moves against it, with `r = {r}`."),
    Rule("sign-flip", "F", "squared", "2y - F",
         "You solved `F - y = {r}`, which is the gradient; `r = y - F`."),
    Rule("sign-flip", "subgradient_low", "", lambda row: -row.descents[1],
         "`{wrong}` is the least subgradient; the interval asked for holds their negatives."),
    Rule("sign-flip", "subgradient_high", "", lambda row: -row.descents[0],
         "`{wrong}` is the greatest subgradient; the interval asked for holds their negatives."),
    Rule("wrong-label-coding", _R, "logistic", f"{_PM} - p",
         "You put the label -1 into `y - p`, which needs 0 or 1: `0 - {p} = {r}`."),
    Rule("wrong-label-coding", _R, "logistic", f"{_01}/(1 + e^({_01} F))",
         "You put the label 0 into `y/(1 + e^(yF))`, which needs -1 or +1 and gives `{r}`."),
    Rule("probability-not-residual", _R, "", "p",
         "You stopped at the probability, `p = {p}`; the pseudo-residual is `{r}`."),
    Rule("probability-not-residual", _R, "", "mu",
         "You stopped at the fitted mean, `mu = {mu}`; the pseudo-residual is `{r}`."),
    Rule("probability-not-residual", "F", "", "p",
         "You stopped at the probability, `p = {p}`; the score that gives it is `{F}`."),
    Rule("logit-sign", _R, "logistic", f"{_01} - (1 - p)", _LOGIT_SIGN),
    Rule("logit-sign", "p", "logistic", "1 - p", _LOGIT_SIGN),
    Rule("logit-sign", "p", "exponential", "1 - p",
         "You used `1/(1 + e^(2F)) = {1 - p}` for `p`; the exponent is `-2F`, so `p = {p}`."),
    Rule("logit-sign", "loss", "logistic", f"log(1 + e^({_PM} F))", _LOGIT_SIGN),
    Rule("logit-sign", "F", "logistic", "-F",
         "You solved `1/(1 + e^F) = {p}`; the exponent is `-F`, so `F = {F}`."),
    Rule("odds-as-probability", _R, "logistic", f"{_01} - e^F", _ODDS),
    Rule("odds-as-probability", "p", "logistic", "e^F", _ODDS),
    Rule("odds-as-probability", "F", "logistic", "log(p)",
         "You took the log of `p = {p}`; the score is the log of the odds, `{e^F}`."),
    Rule("half-logit", _R, "logistic", f"2{_PM}/(1 + e^(2{_PM} F))", _HALF + "`r = {r}`."),
    Rule("half-logit", "p", "logistic", "1/(1 + e^(-2F))", _HALF + "`p = {p}`."),
    Rule("half-logit", "loss", "logistic", f"log(1 + e^(-2{_PM} F))", _HALF + "`p = {p}`."),
    Rule("half-logit", "F", "logistic", "F/2", _HALF + "`F = {F}`."),
    Rule("factor-two", _R, "squared", "2(y - F)",
         "You differentiated `(y - F)^2`; the loss is half of that, so `r = {y} - {F}`."),
    Rule("factor-two", _R, "huber", "2max(-δ, min(δ, y - F))",
         "You differentiated `(y - F)^2`; the loss has half of that, so `r = {r}`."),
    Rule("factor-two", "loss", "squared", "(y - F)^2",
         "You left out the half: the loss is `{y - F}^2/2`."),
    Rule("factor-two", "F", "squared", "(y + F)/2",
         "You solved `2(y - F) = {r}`; the half in the loss cancels that 2."),
    Rule("loss-not-gradient", _R, "", lambda row: row.level,
         "You gave the loss, `{wrong}`; the pseudo-residual is its negative slope, `{r}`."),
    Rule("log-base-10", "loss", "logistic", lambda row: _in_base_ten(row.level),
         "You used the base-10 log key and got `{wrong}`; here log is natural (ln)."),
    Rule("log-base-10", "F", "", lambda row: _in_base_ten(row.score), _BASE_TEN),
    *(Rule("log-base-10", quantity, "", _from_base_ten_inputs(quantity), _BASE_TEN)
      for quantity in (_R, "raw_residual", "p", "mu", "loss")),
)  # fmt: skip


def observation_slips(row: Observation, quantity: str) -> Iterator[Slip]:
    for rule in RULES:
        if rule.quantity == quantity and rule.family in ("", row.loss.family):
            # A rule that needs a p this loss lacks, or that overflows here, does not apply.
            with suppress(InputError):
                yield _slip(rule, row)


def _slip(rule: Rule, row: Observation) -> Slip:
    wrong = row.value_of(rule.value) if isinstance(rule.value, str) else rule.value(row)

    def value_of(slot: str) -> Value:
        if slot == "F~":
            return as_decimal(row.score)
        return wrong if slot == "wrong" else row.value_of(slot)

    return Slip(rule.mistake, wrong, lambda: fill(rule.sentence, value_of))
