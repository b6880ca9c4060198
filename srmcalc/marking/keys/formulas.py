"""The key for a formula. An answer is right if it agrees with ours at every point tried."""

from collections.abc import Mapping

from propcache.api import cached_property

from srmcalc.answers.entries import AS_TYPED, Typing
from srmcalc.losses.comparison import (
    UNDEFINED,
    Difference,
    as_a_rule,
    first_difference,
    read_residual,
)
from srmcalc.losses.record import PSEUDO_RESIDUAL
from srmcalc.losses.typed import read_typed_formula
from srmcalc.marking.diagnosis import Diagnosis, MistakenValue
from srmcalc.marking.keys.key import Key
from srmcalc.marking.marks import Mark, Verdict
from srmcalc.maths.parser import maths
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.tree import Maths, Name, equation, subtrees
from srmcalc.maths.writing import NumberStyle, setting
from srmcalc.subjects.askables import Askable, Asked, Formulas
from srmcalc.working.rules import with_values
from srmcalc.working.steps import Changes


class FormulaKey(Key):
    @cached_property
    def _type(self) -> Formulas:
        assert isinstance(self.asked.askable.answer, Formulas)
        return self.asked.askable.answer

    @cached_property
    def _formula(self) -> Maths:
        """The right formula, or that which follows from the student's earlier formulas."""
        if self.diagnosis.working is self.problem.subject.working:
            return self._type.key
        return read_typed_formula(str(self.value))

    def as_written(self, marks: Mapping[int, Mark]) -> Changes:
        (mark,) = marks.values()
        if mark.verdict == Verdict.RIGHT:  # It may differ from the key at a corner.
            return {}
        formula = self._read(mark.typed, AS_TYPED)
        changes: Changes = {self.asked.step: with_values({0: as_text(formula)})}
        if self._type.example:
            return {**changes, PSEUDO_RESIDUAL: as_a_rule(self._type.loss, formula)}
        return changes

    def _read(self, typed: str, typing: Typing) -> Maths:
        return read_residual(typed, self._type.loss)

    def _mark_value(self, typed: str, typing: Typing) -> Mark:
        formula = self._read(typed, typing)
        shown: Text = typed if maths(UNDEFINED) in subtrees(formula) else formula
        if not (difference := first_difference(self._type.loss, formula, self._formula)):
            return Mark(typed, Verdict.RIGHT, shown)
        note = _note(difference, self.asked.quantity.symbol)
        return Mark(typed, Verdict.WRONG, shown, self._mistaken_values(difference), note)

    def _mistaken_values(self, difference: Difference) -> tuple[MistakenValue, ...]:
        """The mistakes behind a wrong formula, each shown at numbers where it goes wrong."""
        if not self._type.example:
            return ()
        example = self._type.example(difference.loss, difference.y, difference.score)
        asked = Asked(Askable.of(PSEUDO_RESIDUAL), 0)
        diagnosis = Diagnosis(example, [asked], example.working)
        return tuple(diagnosis.mistaken_values(asked, difference.is_explained_by))


def _note(difference: Difference, symbol: Text) -> Text:
    loss, style = difference.loss, NumberStyle()
    values = {one.symbol: value for one, value in zip(loss.parameters, loss.settings, strict=True)}
    values |= {"y": difference.y, "F": difference.score}
    *others, last = (equation(Name(name), setting(value)) for name, value in values.items())
    yours: Text = "is undefined"
    if difference.typed is not None:
        yours = joined(["gives", style.short(difference.typed)])
    return say(
        "At {others} and {last} your formula {yours}, but {symbol} is {key}.",
        symbol=symbol,
        others=joined(others, ", "),
        last=last,
        yours=yours,
        key=style.short(difference.key),
    )
