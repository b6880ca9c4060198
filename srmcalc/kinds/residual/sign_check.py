"""The sign check in words: move the score the way that r points, and see the loss fall."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from sympy import Expr

from srmcalc.kinds.residual.rules import DIRECTION_OF_SIGN
from srmcalc.losses.slopes import SignCheck
from srmcalc.maths.measure import sign
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.tree import BLANK, Maths, Relation, Sum, negative
from srmcalc.maths.writing import NumberStyle
from srmcalc.working.document import Block, Table

_MOST_DIGITS = 8  # Two losses that agree to more than this are told apart by their difference.
_CLAIMS = {1: say("`r > 0`"), -1: say("`r < 0`"), 0: say("`r = 0`")}


class CheckedRow(NamedTuple):
    row: int
    residual: Expr
    check: SignCheck

    @property
    def is_borne_out(self) -> bool:
        return self.check.direction == DIRECTION_OF_SIGN[sign(self.residual)]

    @property
    def falls_as_expected(self) -> bool:
        return self.is_borne_out and self.check.direction != "none"


def sign_checks(rows: Sequence[CheckedRow], style: NumberStyle) -> list[Block]:
    """Show the sign check as a sentence for one row, or as a table for several."""
    if len(rows) == 1:
        return [_in_a_sentence(rows[0], style)]
    usual = [one for one in rows if one.falls_as_expected]
    others = (
        joined([f"In row {one.row + 1},", _in_a_sentence(one, style)])
        for one in rows
        if not one.falls_as_expected
    )
    return [_table(usual, style), *others] if usual else list(others)


def _table(rows: Sequence[CheckedRow], style: NumberStyle) -> Table:
    signs: list[Text] = []
    moves: list[Text] = []
    falls: list[Text] = []
    for check in (one.check for one in rows):
        step, is_up = style.rounded(check.step), check.direction == "up"
        signs.append("positive" if is_up else "negative")
        moves.append(Sum((BLANK, step)) if is_up else negative(step))
        losses = _before_and_after(check, style)
        falls.append(Relation(losses, ("→",)) if losses else _fall(check, style))
    columns = {say("`r` is"): signs, say("so move `F` by"): moves, "and the loss falls": falls}
    return Table.by_row(columns, [one.row for one in rows])


def _in_a_sentence(one: CheckedRow, style: NumberStyle) -> Text:
    check, claim = one.check, _CLAIMS[sign(one.residual)]
    slots = {"claim": claim, "step": style.rounded(check.step)}
    if check.direction == "none":
        raised, lowered = (
            "undefined" if change is None else style.rounded(check.loss_after(change))
            for change in (check.raised, check.lowered)
        )
        return say(
            "{claim}, and no small move lowers the loss. It is {loss} here, {raised} at "
            "`F + {step}` and {lowered} at `F - {step}`.",
            loss=style.rounded(check.loss),
            raised=raised,
            lowered=lowered,
            **slots,
        )
    verb = "raise" if check.direction == "up" else "lower"
    sentence = "{claim}, so {verb} `F` by {step}: the loss falls {fall}."
    if not one.is_borne_out:
        sentence = (
            "{claim}, but the loss is not convex: if you {verb} `F` by {step}, it falls {fall}."
        )
    return say(sentence, verb=verb, fall=_fall(check, style), **slots)


def _fall(check: SignCheck, style: NumberStyle) -> Text:
    if losses := _before_and_after(check, style):
        return say("from {before} to {after}", before=losses[0], after=losses[1])
    return say("by {size}", size=style.rounded(-check.fall))


def _before_and_after(check: SignCheck, style: NumberStyle) -> tuple[Maths, Maths] | None:
    """The two losses, to enough places to differ. None if that would take too many digits."""
    after = check.loss_after(check.fall)
    for digits in range(style.digits, max(style.digits, _MOST_DIGITS) + 1):
        losses = style.to(digits).rounded(check.loss), style.to(digits).rounded(after)
        if Decimal(as_text(losses[0])) != Decimal(as_text(losses[1])):
            return losses
    return None
