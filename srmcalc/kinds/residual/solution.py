"""The working of a pseudo-residual, set out as a textbook solution.

One row is worked in lines, and several in tables with a column for each of those lines.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from sympy import Expr

from srmcalc.kinds.residual.rules import (
    AGREEMENT,
    DIRECTION,
    DIRECTION_OF_SIGN,
    FORMULA,
    MEANING,
    SIGN_CHECK,
    Agreement,
    working_of,
)
from srmcalc.losses.catalogue import PLUS_MINUS, other_coding
from srmcalc.losses.curvature import hessian_in_words
from srmcalc.losses.record import (
    HESSIAN,
    LOWER_END,
    PROBABILITY,
    PSEUDO_RESIDUAL,
    RAW_RESIDUAL,
    RESPONSE,
    SCORE,
    UPPER_END,
    Loss,
)
from srmcalc.losses.slopes import SignCheck
from srmcalc.losses.substitution import columns_of, steps_towards
from srmcalc.losses.wording import corner_convention, definition
from srmcalc.maths.measure import sign
from srmcalc.maths.parser import maths
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Text, Tone, joined, say, toned
from srmcalc.maths.tree import BLANK, Listing, Maths, Relation, Sum, equation, negative
from srmcalc.maths.writing import NumberStyle
from srmcalc.working.document import Answer, Block, Document, Heading, Section, Table
from srmcalc.working.showing import line, rows_named, table_of_values, worked_out, written_alike
from srmcalc.working.steps import Quantity, Working

_WHAT_R_IS = say("The pseudo-residual `r` is the downhill slope of the loss in `F`.")
NO_HESSIAN = "The loss, or its slope, has a corner at that score."
_NEED_THE_DERIVATIVE = (PSEUDO_RESIDUAL, DIRECTION, LOWER_END, UPPER_END)

# How r compares with y - F: in a sentence, and in a table.
_AGREEMENTS: dict[Agreement, tuple[Text, Text]] = {
    Agreement.EQUAL: ("is the same", "equal"),
    Agreement.SMALLER: ("is smaller in size", say("`|r|` is smaller")),
    Agreement.LARGER: ("is larger in size", say("`|r|` is larger")),
    Agreement.OPPOSITE: (
        toned("has the opposite sign", Tone.BAD),
        toned("opposite signs", Tone.BAD),
    ),
}


def _pull_of_one(loss: Loss, direction: int) -> Text:
    """Say what the next tree does with a pseudo-residual of this sign."""
    if not direction:
        return say("The next tree is fitted to `r`, which here asks for no change.")
    sentence = "The next tree is fitted to `r`, so this observation pulls its {score} {way}."
    return say(sentence, score=loss.score_noun, way="up" if direction > 0 else "down")


def pulls_of_several(loss: Loss) -> Text:
    return say(
        "The next tree is fitted to these. A row with a positive `r` pulls its {score} up, and "
        "one with a negative `r` pulls it down.",
        score=loss.score_noun,
    )


def derivation_steps(loss: Loss) -> Document:
    return numbered({"Loss": definition(loss), "Derivative": _derivative(loss)})


def _derivative(loss: Loss) -> list[Text]:
    return [_WHAT_R_IS, *loss.teaching.derivation]


def derivation(loss: Loss) -> Document:
    answer: list[Block] = [equation(maths("r"), loss.residual)]
    if kink := loss.teaching.corner:
        interval = say(
            f"Where `{kink.condition}` the loss has a corner, and any `r` in "
            f"`[{kink.low}, {kink.high}]` is the negative of a subgradient."
        )
        answer.append(joined([interval, corner_convention(loss)]))
    return [Heading(loss.teaching.title), *derivation_steps(loss), Answer(answer)]


class Solution(Struct, frozen=True):
    loss: Loss
    working: Working
    given: Quantity
    corners: list[bool]
    rows: list[int]  # Those that are shown.
    style: NumberStyle
    sums: Mapping[Quantity, Maths]  # Where a lone row's y or F was typed as a sum.

    def in_full(self) -> Document:
        values = self._all(PSEUDO_RESIDUAL)
        shown = self.style.full(values[0])
        if self._has_several_rows:
            shown = Listing(tuple(written_alike(values, self.style)))
        answer = toned(equation(maths("r"), shown), Tone.STRONG)
        sections = self._sections([SCORE, PSEUDO_RESIDUAL])
        return [Heading(self.loss.teaching.title), *sections, Answer([answer, *self._meaning()])]

    def leading_to(self, asked: Sequence[Quantity]) -> Document:
        """The sections that lead to `asked`, and the checks on r if that is among them."""
        meaning = [Section("Meaning", list(self._meaning()))] if self._checks_r(asked) else []
        return [*self._sections(asked), *meaning]

    def _checks_r(self, asked: Sequence[Quantity]) -> bool:
        return PSEUDO_RESIDUAL in asked and (self.given is SCORE or SCORE in asked)

    def _sections(self, asked: Sequence[Quantity]) -> Document:
        needs_derivative = any(quantity in _NEED_THE_DERIVATIVE for quantity in asked)
        worked = [
            PSEUDO_RESIDUAL if one in _NEED_THE_DERIVATIVE else one
            for one in asked
            if one not in (FORMULA, HESSIAN)
        ]
        sections: dict[str, Sequence[Block]] = {"Loss": definition(self.loss)}
        if needs_derivative or {FORMULA, HESSIAN} & {*asked} or self.given is PSEUDO_RESIDUAL:
            sections["Derivative"] = [*_derivative(self.loss), *self._solved_for_the_score()]
        if worked:
            corners = self._corners(PSEUDO_RESIDUAL in asked) if needs_derivative else ()
            sections["Substitute"] = [*self._substitution(worked), *corners]
        if self._checks_r(asked):
            sections["Compare"] = [*self._comparison(), *self._other_coding()]
        if self._checks_r(asked) or DIRECTION in asked:
            checks = zip(self.rows, self._all(PSEUDO_RESIDUAL), self._all(SIGN_CHECK), strict=True)
            sections["Sign check"] = sign_checks([CheckedRow(*one) for one in checks], self.style)
        if HESSIAN in asked:
            sections["Hessian"] = [*hessian_in_words(self.loss), *self._hessians()]
        return numbered(sections)

    def _hessians(self) -> Iterator[Block]:
        rows = [row for row in self.rows if self.working[HESSIAN].values[row] is not None]
        yield from replace(self, rows=rows)._substitution([HESSIAN])
        if lacking := sorted({*self.rows} - {*rows}):
            yield f"There is no Hessian in {rows_named(lacking)}. {NO_HESSIAN}"

    @property
    def _has_several_rows(self) -> bool:
        return len(self.rows) > 1

    def _all(self, quantity: Quantity) -> list:
        return [self.working[quantity].values[row] for row in self.rows]

    def _solved_for_the_score(self) -> Iterator[Text]:
        if self.given is PSEUDO_RESIDUAL and (first := self.loss.on_the_way_back):
            score = f"`F = {self.loss.score_from_residual}`"
            reason = " Here `1/y = y`, since `y` is ±1." if self.loss.labels is PLUS_MINUS else ""
            yield say(f"Rearranging gives `{first}`, from which {score}.{reason}")

    def _substitution(self, asked: Sequence[Quantity]) -> Iterator[Block]:
        steps = steps_towards(self.loss, self.working, asked)
        if self._has_several_rows:
            yield self._table(self.working, [RESPONSE, self.given], steps, asked)
            return
        (row,) = self.rows
        yield joined(map(self._as_given, (RESPONSE, self.given)), " and ")
        for quantity in steps:
            if not (quantity is PSEUDO_RESIDUAL and self.corners[row]):  # No formula gives it.
                yield line(quantity, self.working[quantity], row, self.style, with_formula=True)

    def _as_given(self, quantity: Quantity) -> Maths:
        assert isinstance(quantity.symbol, Maths)
        (value,) = self._all(quantity)
        return equation(quantity.symbol, self.sums.get(quantity, BLANK), self.style.full(value))

    def _table(
        self,
        working: Working,
        givens: Sequence[Quantity],
        steps: Sequence[Quantity],
        asked: Sequence[Quantity],
    ) -> Table:
        """A column for each given and each step. The steps that are `asked` show their formulas."""
        first_result = next((n for n, one in enumerate(steps) if one in asked), len(steps))
        on_the_way, results = [*givens, *steps[:first_result]], steps[first_result:]
        columns = columns_of(working.__getitem__, on_the_way, results, self.rows)
        return table_of_values(columns, self.style, list(columns)[-1:], self.rows)

    def _corners(self, with_the_convention: bool) -> Iterator[Text]:
        for row in filter(self.corners.__getitem__, self.rows):
            steps = (self.working[one] for one in (LOWER_END, UPPER_END, PSEUDO_RESIDUAL))
            low, high, r = written_alike([step.values[row] for step in steps], self.style)
            interval = say(
                "{place} the loss has a corner, and so no derivative: `r` is {low} on one side and "
                "{high} on the other. Any `r` in `[{low}, {high}]` is the negative of a "
                "subgradient.",
                place="Here" if len(self.corners) == 1 else f"In row {row + 1}",
                low=low,
                high=high,
            )
            convention = say("The convention is to take `r = {r}`.", r=r)
            yield joined([interval, convention if with_the_convention else ""])

    def _comparison(self) -> Iterator[Block]:
        if self._has_several_rows:
            yield beside_the_raw_residuals(self.working, self.rows, self.style)
        else:
            yield say(
                "The raw residual is {raw}, and `r` {comparison}.",
                raw=line(RAW_RESIDUAL, self.working[RAW_RESIDUAL], self.rows[0], self.style),
                comparison=_AGREEMENTS[self._all(AGREEMENT)[0]][0],
            )
        yield self.loss.teaching.contrast

    def _other_coding(self) -> Iterator[Block]:
        """The same r by the other coding's formula, after the labels have been recoded for it."""
        if not (other := other_coding(self.loss)):
            return
        labels = other.labels.recoded(self.working[RESPONSE].values)
        working = working_of(other, labels, SCORE, list(self.working[SCORE].values))
        formula = say(
            "The formula {formula} is for labels {labels}.",
            formula=other.residual,
            labels=other.labels.description.replace(" or ", " and "),
        )
        steps = steps_towards(other, working, [PSEUDO_RESIDUAL])
        if self._has_several_rows:
            old, new = self.loss.labels.negative, other.labels.negative
            recoding = f"With the label {old} recoded as {new}, it gives the same."
            yield joined([formula, recoding if old in self._all(RESPONSE) else "It agrees."])
            yield self._table(working, [RESPONSE, SCORE], steps, [PSEUDO_RESIDUAL])
            return
        (row,), residual = self.rows, working[PSEUDO_RESIDUAL]
        inputs = [RESPONSE, PROBABILITY] if PROBABILITY in steps else [RESPONSE]
        values = (
            equation(maths(one.name), self.style.short(working[one].values[row])) for one in inputs
        )
        result = say(
            "{opening} {values}, it gives {result}, the same.",
            opening="With" if labels[row] == 1 else "Recoded as",
            values=joined(values, ", and with " if labels[row] != 1 else " and "),
            result=worked_out(residual.worked(row), residual.values[row], self.style),
        )
        trap = say(
            "It is a mistake to put `y = {y}` into it.", y=self.style.short(self._all(RESPONSE)[0])
        )
        yield joined([formula, trap if labels[row] != 1 else "", result])

    def _meaning(self) -> Iterator[Text]:
        """What the next tree does with r, and why r is large or small in each row."""
        if self._has_several_rows:
            yield pulls_of_several(self.loss)
        else:
            yield _pull_of_one(self.loss, sign(self._all(PSEUDO_RESIDUAL)[0]))
        rows_by_meaning = defaultdict(list)
        for row, meaning in zip(self.rows, self._all(MEANING), strict=True):
            rows_by_meaning[self.loss.teaching.meanings[int(meaning)]].append(row)
        for meaning, rows in rows_by_meaning.items():
            place = f"In {rows_named(rows)}," if self._has_several_rows else "Here"
            yield joined([place, meaning.clause])


def beside_the_raw_residuals(working: Working, rows: Sequence[int], style: NumberStyle) -> Table:
    raws, residuals, agreements = (
        working[one].take(rows).values for one in (RAW_RESIDUAL, PSEUDO_RESIDUAL, AGREEMENT)
    )
    columns = {say("raw residual `y - F`"): raws, maths("r"): residuals}
    columns[""] = [_AGREEMENTS[one][1] for one in agreements]
    return table_of_values(columns, style.in_decimals, rows=rows)


def numbered(sections: dict[str, Sequence[Block]]) -> Document:
    filled = [(name, body) for name, body in sections.items() if body]
    return [Section(f"{number}. {name}", body) for number, (name, body) in enumerate(filled, 1)]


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
