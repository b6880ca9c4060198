"""The working of a pseudo-residual, set out as a textbook solution."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import sympy

from srmcalc.kinds.residual.rules import (
    AGREEMENT,
    DIRECTION,
    DIRECTION_OF_SIGN,
    FORMULA,
    SIGN_CHECK,
    Agreement,
    working_of,
)
from srmcalc.losses.catalogue import SQUARED, other_coding
from srmcalc.losses.record import (
    LOWER_END,
    PSEUDO_RESIDUAL,
    RAW_RESIDUAL,
    RESPONSE,
    SCORE,
    UPPER_END,
    Loss,
)
from srmcalc.losses.rules import without_repeats
from srmcalc.losses.wording import definition
from srmcalc.maths.measure import Value, as_expr, sign
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, Tone, joined, say, toned
from srmcalc.maths.tree import Listing, Number, equation
from srmcalc.maths.writing import NumberStyle
from srmcalc.working.document import Answer, Block, Document, Heading, Section, Table
from srmcalc.working.showing import line
from srmcalc.working.steps import Quantity, StepId, Working

_AGREEMENTS = {
    Agreement.EQUAL: ("are equal", "equal", None),
    Agreement.OTHER_SIZE: ("differ in size", "other size", None),
    Agreement.OTHER_SIGN: ("differ in sign", "other sign", Tone.BAD),
}
_MOVES = {
    "up": ("Raising the score lowers the loss", "raising F", "r > 0"),
    "down": ("Lowering the score lowers the loss", "lowering F", "r < 0"),
    "none": ("No small move of the score lowers the loss", "neither", "r = 0"),
}
_NEED_THE_DERIVATIVE = (PSEUDO_RESIDUAL, DIRECTION, LOWER_END, UPPER_END)


def derivation_steps(loss: Loss) -> Document:
    return _numbered({"Loss": definition(loss), "Derivative": loss.teaching.derivation})


def derivation(loss: Loss) -> Document:
    """The derivation of a loss's pseudo-residual, with no numbers."""
    answer: list[Block] = [equation(maths("r"), loss.residual)]
    if loss.teaching.corner:
        answer.append(
            say("At the corner, any value in an interval will do. {at}", at=loss.teaching.corner)
        )
    return [Heading(loss.teaching.title), *derivation_steps(loss), Answer(answer)]


@dataclass(frozen=True)
class Solution:
    loss: Loss
    working: Working
    given: Quantity
    corners: list[bool]
    rows: list[int]
    style: NumberStyle

    def in_full(self) -> Document:
        values = self._all(PSEUDO_RESIDUAL)
        if len(values) == 1:
            answer = equation(maths("r"), self.style.full(values[0]))
        else:
            answer = equation(maths("r"), Listing(tuple(map(self.style.compact.short, values))))
        sections = self.leading_to([SCORE, PSEUDO_RESIDUAL])
        return [Heading(self.loss.teaching.title), *sections, Answer([answer])]

    def leading_to(self, asked: Sequence[Quantity]) -> Document:
        """The sections that lead to `asked`. With r and a score, also y - F and the sign check."""
        needs_derivative = any(quantity in _NEED_THE_DERIVATIVE for quantity in asked)
        has_score = self.given is SCORE or SCORE in asked
        checks_r = PSEUDO_RESIDUAL in asked and has_score
        worked = [
            PSEUDO_RESIDUAL if one in _NEED_THE_DERIVATIVE else one
            for one in asked
            if one is not FORMULA
        ]
        sections: dict[str, Sequence[Block]] = {"Loss": definition(self.loss)}
        if needs_derivative or FORMULA in asked or self.given is PSEUDO_RESIDUAL:
            sections["Derivative"] = self.loss.teaching.derivation
        if worked:
            sections["Substitute"] = list(self._substitution(worked))
        if needs_derivative:
            sections["Corner"] = list(self._corners())
        if checks_r:
            sections["Compare"] = [*self._comparison(), *self._other_coding()]
        if checks_r or DIRECTION in asked:
            sections["Sign check"] = list(self._sign_check())
        return _numbered(sections)

    def _all(self, quantity: Quantity) -> list:
        return [self.working[quantity].values[row] for row in self.rows]

    def _table(self, columns: dict[Text, Sequence[Text]]) -> Table:
        numbers = [Number(str(row + 1)) for row in self.rows]
        return Table(["row", *columns], list(zip(numbers, *columns.values(), strict=True)))

    def _substitution(self, asked: Sequence[Quantity]) -> Iterator[Block]:
        needed = [one.quantity for one in self.working.leading_to(map(StepId, asked))]
        steps = without_repeats(
            self.loss, [one for one in needed if not self.working[one].is_given]
        )
        style = self.style
        if len(self.rows) > 1:
            if SCORE in steps:
                yield self.working[SCORE].method
            shown = [one for one in steps if one.key not in self._minor_steps or one in asked]
            columns: dict[Text, Sequence[Text]] = {
                maths("y"): list(map(style.short, self._all(RESPONSE)))
            }
            for quantity in (self.given, *shown):
                columns[quantity.symbol] = list(map(style.full, self._all(quantity)))
            yield self._table(columns)
            return
        (row,) = self.rows
        givens = (line(one, self.working[one], row, style) for one in (RESPONSE, self.given))
        yield joined(givens, " and ")
        for quantity in steps:
            yield line(quantity, self.working[quantity], row, style, with_formula=quantity is SCORE)

    @property
    def _minor_steps(self) -> tuple[str, ...]:
        return self.loss.link.steps if self.loss.link else ()

    def _corners(self) -> Iterator[Text]:
        for row in filter(self.corners.__getitem__, self.rows):
            low, high, r = (
                self.style.short(self.working[one].values[row])
                for one in (LOWER_END, UPPER_END, PSEUDO_RESIDUAL)
            )
            yield say(
                "No derivative exists {place}: the loss has a corner. Any `r` in `[{low}, {high}]` "
                "would do, and `r = {r}` is a convention.",
                place="here" if len(self.corners) == 1 else f"in row {row + 1}",
                low=low,
                high=high,
                r=r,
            )

    def _comparison(self) -> Iterator[Block]:
        raws = list(map(self.style.full, self._all(RAW_RESIDUAL)))
        residuals = list(map(self.style.short, self._all(PSEUDO_RESIDUAL)))
        agreements = self._all(AGREEMENT)
        if len(self.rows) > 1:
            marks = [
                toned(brief, tone) for _, brief, tone in map(_AGREEMENTS.__getitem__, agreements)
            ]
            yield self._table(
                {maths("y - F"): raws, maths("r"): residuals, "how they compare": marks}
            )
        else:
            words, _, tone = _AGREEMENTS[agreements[0]]
            if agreements[0] is Agreement.EQUAL and self.loss is not SQUARED:
                words += " here"
            raw = equation(maths("y - F"), raws[0])
            yield say(
                "{raw} and `r = {r}` {relation}.",
                raw=raw,
                r=residuals[0],
                relation=toned(words, tone),
            )
        yield self.loss.teaching.contrast

    def _other_coding(self) -> Iterator[Text]:
        if not (other := other_coding(self.loss)) or not other.labels.classes:
            return
        negative, positive = other.labels.classes
        labels = [sympy.Integer(positive if y == 1 else negative) for y in self._all(RESPONSE)]
        residuals = working_of(other, labels, SCORE, self._all(SCORE))[PSEUDO_RESIDUAL].values
        yield say(
            "Labels {labels} give the same: `{formula} = {values}`.",
            labels=other.labels.description.replace(" or ", " and "),
            formula=other.residual,
            values=Listing(tuple(map(self.style.compact.short, residuals))),
        )

    def _sign_check(self) -> Iterator[Block]:
        checks, directions = self._all(SIGN_CHECK), self._all(DIRECTION)
        steps = [self.style.rounded(check.step) for check in checks]
        raised = [self._change(check.raised) for check in checks]
        lowered = [self._change(check.lowered) for check in checks]
        if len(self.rows) > 1:
            yield say("The change in the loss, a small step `k` to each side of `F`:")
            moves = [_MOVES[direction][1] for direction in directions]
            yield self._table(
                {
                    maths("k"): steps,
                    maths("F + k"): raised,
                    maths("F - k"): lowered,
                    "what lowers it": moves,
                }
            )
            return
        yield say(
            "The loss changes by {raised} at `F + {k}` and {lowered} at `F - {k}`.",
            raised=self._with_its_sign(checks[0].raised),
            lowered=self._with_its_sign(checks[0].lowered),
            k=steps[0],
        )
        expected = DIRECTION_OF_SIGN[sign(self._all(PSEUDO_RESIDUAL)[0])]
        ending = "{finding}, as {claim} says."
        if expected != directions[0]:
            ending = "{finding}, although {claim}: the loss is not convex here."
        yield say(ending, finding=_MOVES[directions[0]][0], claim=maths(_MOVES[expected][2]))

    def _with_its_sign(self, change: Value | None) -> Text:
        is_a_rise = change is not None and sign(as_expr(change)) > 0
        return joined(["+" if is_a_rise else "", self._change(change)], "")

    def _change(self, change: Value | None) -> Text:
        return "undefined" if change is None else self.style.rounded(change)


def _numbered(sections: dict[str, Sequence[Block]]) -> Document:
    filled = [(name, body) for name, body in sections.items() if body]
    return [Section(f"{number}. {name}", body) for number, (name, body) in enumerate(filled, 1)]
