"""Observations under a loss, as a problem: what can be asked, the hints and the JSON."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from propcache.api import cached_property
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.files.fields import Fields
from srmcalc.files.nodes import plain_data
from srmcalc.kinds.residual.rules import DIRECTION, DIRECTION_OF_SIGN, FORMULA, working_of
from srmcalc.kinds.residual.solution import NO_HESSIAN, Solution
from srmcalc.kinds.residual.stories import DEFINITION_OF_R
from srmcalc.losses import mistakes
from srmcalc.losses.catalogue import PLUS_MINUS, SQUARED
from srmcalc.losses.record import (
    HESSIAN,
    LOSS,
    LOWER_END,
    PSEUDO_RESIDUAL,
    RAW_RESIDUAL,
    RESPONSE,
    SCORE,
    UPPER_END,
    Loss,
)
from srmcalc.losses.rules import other_ways
from srmcalc.losses.wording import corner_convention, in_a_derivation, in_a_question
from srmcalc.maths.measure import Value, as_expr, sign
from srmcalc.maths.reader import read, split_list
from srmcalc.maths.sentences import Text, convention, joined, say
from srmcalc.maths.tree import F_HAT, Cases, Listing, Maths, Name, Sum, equation
from srmcalc.maths.writing import Json, NumberStyle, answer_json, value_json
from srmcalc.subjects.askables import Askable, Askables, Asked, Formulas, Words
from srmcalc.subjects.hints import Hint, gives_away, with_its_result
from srmcalc.subjects.subject import Subject
from srmcalc.working.document import Block, Document, Picture, Table
from srmcalc.working.mistakes import Variant
from srmcalc.working.rules import in_decimals
from srmcalc.working.steps import Changes, Place, Quantity, Rule, Step, StepId, Working

_ABOUT_R = (PSEUDO_RESIDUAL, DIRECTION, LOWER_END, UPPER_END)
_DIRECTIONS = {
    **dict.fromkeys(["up", "upward", "upwards", "rise", "raise", "increase", "higher", "↑"], "up"),
    **dict.fromkeys(["down", "downward", "downwards", "fall", "lower", "decrease", "↓"], "down"),
    **dict.fromkeys(["none", "neither", "stay", "no change", "unchanged"], "none"),
}


_askable = lru_cache(maxsize=100)(Askable.of)  # The problems of a large set share theirs.


@dataclass(eq=False)
class Residuals(Subject):
    loss: Loss
    working: Working
    given: Quantity  # What is known beside y.
    typed: dict[str, str]  # Both, as they were typed.
    style: NumberStyle
    area = "pseudo-residuals"

    def __post_init__(self) -> None:
        self.topic, self.title = topic_of(self.loss), self.loss.teaching.title
        self.is_in_srm_reading = self.loss is SQUARED
        self.exam_notation = {Name("F"): F_HAT} if self.is_in_srm_reading else {}
        from_r: Changes = {DIRECTION: _following(PSEUDO_RESIDUAL, 1)}
        self.other_ways = [way for way in (*other_ways(self.loss), from_r) if self.given not in way]

    @classmethod
    def at(cls, loss: Loss, y: Expr, score: Expr) -> "Residuals":
        working = working_of(loss, [y], SCORE, [score])
        return cls(loss, working, SCORE, {"y": str(y), "F": str(score)}, NumberStyle())

    @cached_property
    def corners(self) -> list[bool]:
        if not self.loss.is_piecewise:
            return [False] * len(self.working[RESPONSE].values)
        ends = zip(self.working[LOWER_END].values, self.working[UPPER_END].values, strict=True)
        return [low != high for low, high in ends]

    @cached_property
    def askables(self) -> Askables:
        quantities = [PSEUDO_RESIDUAL, RAW_RESIDUAL, LOSS, DIRECTION, SCORE]
        quantities += [self.loss.link.quantity] if self.loss.link else []
        quantities += [LOWER_END, UPPER_END] if all(self.corners) else []
        if self.given is PSEUDO_RESIDUAL:
            quantities.insert(0, SCORE)
        askables = {one.name: _askable(one) for one in quantities if one is not self.given}
        if self.given is not PSEUDO_RESIDUAL:
            askables[FORMULA.name] = formula_askable(self.loss)
        if self.given is not SCORE and len(self.corners) == 1:
            askables[SCORE.name] = Askable.of(SCORE, why_not=self._tried_out)
        askables[DIRECTION.name] = Askable.of(DIRECTION, _UP_OR_DOWN, why_not=_when_it_is_right)
        on_the_way = (
            one for one in self.working.rules if isinstance(one, Quantity) and one.is_by_row
        )
        guided = {StepId(one): askables.get(one.name) or _askable(one) for one in on_the_way}
        has_none = self.loss.is_piecewise and all(h is None for h in self._hessians)
        refusal = f"there is no Hessian here. {NO_HESSIAN}" if has_none else ""
        return Askables([*askables.values(), Askable.of(HESSIAN, refusal=refusal)], guided)

    def _tried_out(self, score: Value | str) -> Text:
        """Say what a wrong score would give in place of the p or r that the problem states."""
        assert not isinstance(score, str)
        tried = working_of(self.loss, self.working[RESPONSE].values, SCORE, [as_expr(score)])
        (wrong,), (right,) = in_decimals(tried)[self.given].values, self.working[self.given].values
        sentence = "That score would give `{symbol} = {wrong}`, and not {right}."
        figures = {"wrong": self.style.rounded(float(wrong)), "right": self.style.short(right)}
        return say(sentence, symbol=self.given.symbol, **figures) if math.isfinite(wrong) else ""

    def facts(self, asked: Sequence[Asked]) -> Document:
        asks_for_a_formula = any(one.quantity is FORMULA for one in asked)
        document: Document = [(in_a_derivation if asks_for_a_formula else in_a_question)(self.loss)]
        if any(one.quantity in _ABOUT_R for one in asked) or self.given is PSEUDO_RESIDUAL:
            is_of_the_interval = all(one.quantity in (LOWER_END, UPPER_END) for one in asked)
            stated = list(conventions(self, with_corner=not is_of_the_interval))
            document += [joined(stated)] if stated else []
        if any(one.quantity is HESSIAN for one in asked):
            document.append(say("The Hessian `h` is the second derivative of the loss in `F`."))
        return [*document, you_are_given(self.typed)]

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        quantities = list(dict.fromkeys(one.quantity for one in asked))
        rows = sorted({one.item for one in asked})
        if HESSIAN in quantities and len(rows) == sum(h is not None for h in self._hessians):
            rows = list(range(len(self.corners)))  # Those that have none are named too.
        return self._solution(rows, style).leading_to(quantities)

    def in_full(self, style: NumberStyle) -> Document:
        return self._solution(list(range(len(self.corners))), style).in_full()

    def _solution(self, rows: list[int], style: NumberStyle) -> Solution:
        return Solution(self.loss, self.working, self.given, self.corners, rows, style, self._sums)

    @cached_property
    def _sums(self) -> dict[Quantity, Maths]:
        """The given values that were typed as calculations, which the student has to work out."""
        if len(self.corners) > 1:
            return {}
        trees = zip((RESPONSE, self.given), map(_trees_in, self.typed.values()), strict=True)
        return {given: own[0] for given, own in trees if own and isinstance(own[0], Sum)}

    def hints(self, asked: Sequence[Asked]) -> Iterator[Text]:
        quantities = {one.quantity for one in asked}
        if FORMULA in quantities:
            yield from formula_hints(self.loss)
            return
        if SCORE in self._sums and self.given is SCORE:
            is_spoilt = gives_away(self.working, StepId(SCORE), asked)
            found = "" if is_spoilt else self.hint_for(StepId(SCORE)).result
            yield with_its_result(f"First work out the current {self.loss.score_noun}.", found)
        if self.given is PSEUDO_RESIDUAL:
            yield self.loss.teaching.hint
        if LOSS in quantities and self.loss.labels is PLUS_MINUS:
            yield say("Work out the margin `yF` first, and take care with its sign.")
        # The direction follows from r, so it takes r's hints, and r must not be given away.
        r = Askable.of(PSEUDO_RESIDUAL)
        yield from super().hints(
            [Asked(r, x.item) if x.quantity is DIRECTION else x for x in asked]
        )
        if DIRECTION in quantities:
            yield "The score should move the way that the pseudo-residual points."
        if any(self.corners) and PSEUDO_RESIDUAL in quantities:
            yield "Look for a corner of the loss, where a convention stands in for the derivative."

    def hint_for(self, step_id: StepId) -> Hint:
        hint = super().hint_for(step_id)
        return hint._replace(rule=self._rule_in_words(step_id, hint.rule))

    def _rule_in_words(self, step_id: StepId, usual: Text) -> Text:
        quantity, loss = step_id.quantity, self.loss
        if quantity is PSEUDO_RESIDUAL and self.given is not PSEUDO_RESIDUAL:
            return loss.teaching.hint
        if quantity is SCORE and self.given is PSEUDO_RESIDUAL:
            return say("Rearrange the formula for `r` to give `F`, and then substitute.")
        if quantity is RAW_RESIDUAL and not loss.predicts_y_directly:
            return say("The raw residual is a plain subtraction, with `F` left as it stands.")
        if quantity is RAW_RESIDUAL:
            sentence = say("Work out `y - F`, which is negative if the prediction is too high.")
            return "" if loss is SQUARED else sentence
        if quantity is HESSIAN:
            return say("Differentiate the loss twice with respect to `F`, and substitute.")
        if quantity is LOSS:
            return "The loss itself is wanted, and not its slope, so substitute straight into it."
        return usual

    def pictures(self) -> list[Picture]:
        from srmcalc.kinds.residual.charts import residual_pictures  # It alone needs NumPy.

        return residual_pictures([self], [""], self.working[RESPONSE].values)

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return [
            *mistakes.variants_in(mistakes.LossCase(self.loss, given=self.given)),
            (mistakes.sign_flip.id, _SLOPE_OF_R),
            (mistakes.raw_residual.id, _BY_THE_RAW_RESIDUAL),
            (mistakes.sign_flip.id, _UP_THE_GRADIENT),
        ]

    @cached_property
    def _hessians(self) -> Sequence[Value | None]:
        """Each row's Hessian, or None where a typed loss has a slope but no finite curvature."""
        try:
            return self.working[HESSIAN].values
        except InputError:
            return [None] * len(self.corners)

    def as_json(self) -> Json:
        link = [self.loss.link.quantity] if self.loss.link else []
        quantities = [RESPONSE, SCORE, *link, LOSS, RAW_RESIDUAL, PSEUDO_RESIDUAL]

        def values(row: int, of: Sequence[Quantity]) -> dict[str, Json]:
            return {one.name: value_json(self.working[one].values[row]) for one in of}

        rows = [
            values(row, quantities)
            | {"direction": self.working[DIRECTION].values[row]}
            | {"subgradient": [*values(row, (LOWER_END, UPPER_END)).values()] if corner else None}
            | {"hessian": answer_json(self._hessians[row])}
            for row, corner in enumerate(self.corners)
        ]
        return {"loss": self.loss.name, "rows": rows}


def conventions(subject: Residuals, with_corner: bool = True) -> Iterator[Text]:
    """What r means, and what is taken for it at a corner. ISLR's residual needs neither."""
    loss = subject.loss
    if not (subject.is_exam_style and subject.is_in_srm_reading):
        yield say(DEFINITION_OF_R)
    if with_corner and any(subject.corners):
        yield convention("corners", corner_convention(loss))


def as_typed(fields: Fields, name: str) -> str:
    value = plain_data(fields[name])
    return value if isinstance(value, str) else ", ".join(value)


def you_are_given(typed: dict[str, str]) -> Block:
    """The givens as they were typed: in a table if each has several values, or else a sentence."""
    columns: dict[Text, Sequence[Text]] = {Name(name): _trees_in(x) for name, x in typed.items()}
    if len(sizes := set(map(len, columns.values()))) == 1 and min(sizes) > 1:
        return Table.by_row(columns)
    givens = joined((unsimplified(*one) for one in typed.items()), " and ")
    return say("You are given {givens}.", givens=givens)


def topic_of(loss: Loss) -> str:
    return "formula" if loss.is_typed else loss.name


def in_terms_of(loss: Loss) -> Text:
    names = f"`y`, and `F` or `{loss.link.quantity.name}`" if loss.link else "`y` and `F`"
    return say(f"in terms of {names}")


def formula_askable(loss: Loss) -> Askable:
    wording = joined([FORMULA.wording, in_terms_of(loss)])
    return Askable.of(FORMULA, Formulas(loss, loss.residual, Residuals.at), wording)


def formula_hints(loss: Loss) -> Iterator[Text]:
    yield say("Differentiate the loss with respect to `F`, and change the sign: `r = -∂ℓ/∂F`.")
    if link := loss.link:
        yield say(f"For the chain rule, `d{link.quantity.name}/dF = {link.derivative}`.")
    if loss.has_corner or isinstance(loss.formula, Cases):
        yield say("Take each case in turn. Type cases as `a if y > F, else b`.")


def unsimplified(name: str, typed: str) -> Text:
    """Show `name = values` as typed, since to simplify them would do the student's work."""
    trees = _trees_in(typed)
    return equation(Name(name), Listing(trees)) if trees else f"{name} = {typed}"


def _trees_in(typed: str) -> tuple[Maths, ...]:
    items, decimal_comma = split_list(typed)
    try:
        return tuple(read(item, decimal_comma).tree for item in items)
    except InputError:  # A list that is parted by spaces.
        return ()


def _read_direction(typed: str) -> str:
    if not (word := _DIRECTIONS.get(typed.lower().rstrip("."))):
        raise InputError("type rise, fall or stay.")
    return word


def _when_it_is_right(direction: Value | str) -> Text:
    sentences = {
        "up": "The score should rise only if `r > 0`.",
        "down": "The score should fall only if `r < 0`.",
        "none": "The score should stay where it is only if `r = 0`.",
    }
    return say(sentences[str(direction)])


def _following(quantity: Quantity, factor: int) -> Rule:
    def directions(at: Place) -> Step:
        return Step(
            tuple(DIRECTION_OF_SIGN[factor * sign(as_expr(x))] for x in at[quantity].values)
        )

    return directions


_MOVES = {"up": "rise", "down": "fall", "none": "stay"}
_UP_OR_DOWN = Words(tuple(_MOVES), _read_direction, show=_MOVES.__getitem__)
_BY_THE_RAW_RESIDUAL = Variant(
    {DIRECTION: _following(RAW_RESIDUAL, 1)},
    "You followed the sign of `y - F = {raw_residual}`, but the score follows `r = {r}`.",
)
_SLOPE_OF_R = Variant(
    {HESSIAN: lambda at: Step(-at.usual().floats)},
    "You gave the slope of `r`. Since `r = -∂ℓ/∂F`, the Hessian is the negative of that.",
)
_UP_THE_GRADIENT = Variant(
    {DIRECTION: _following(PSEUDO_RESIDUAL, -1)},
    "You went up the gradient; the score moves against it, with `r = {r}`.",
)
