"""The marking rule for numbers, as docs/marking.md states it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property

from srmcalc.errors import InputError
from srmcalc.exact.closeness import Target
from srmcalc.exact.measure import Value
from srmcalc.exact.reader import Reading, read
from srmcalc.exact.writing import decimal
from srmcalc.marking.carrying import Account, Carrying
from srmcalc.marking.diagnosis import Slip
from srmcalc.marking.keys.key import Key
from srmcalc.marking.marks import Mark, Verdict
from srmcalc.marking.spreadsheets import check_unchanged, fractions_behind_date
from srmcalc.notation.sentences import Text
from srmcalc.submissions.roll import Typing
from srmcalc.working.mistakes import Variant
from srmcalc.working.rules import with_values
from srmcalc.working.steps import Changes

Judgement = tuple[Verdict, Text]

_MORE_FIGURES = "Give the exact value, or three significant figures."
_WORDS_AROUND = re.compile(
    r"""^(?:about|approx\w*\.?|roughly|\|T\|\ *=)\ *
      | \ (?:leaves|leaf|(?:terminal\ )?nodes|nats|bits|trees|observations|claims)$""",
    re.IGNORECASE | re.VERBOSE,
)


def _read(typed: str, typing: Typing) -> Reading:
    """Less the words that people put round a count, as in `about 3 leaves` or `1 out of 8`."""
    return read(_WORDS_AROUND.sub("", typed).replace(" out of ", "/"), typing.decimal_comma)


class NumberKey(Key):
    def accepts(self, typed: str, typing: Typing) -> bool:
        """Quicker than marking, since no mistake has to be named."""
        return self._judge(_read(typed, typing))[0] == Verdict.RIGHT

    def as_given(self, marks: Mapping[int, Mark], unrounded: bool = False) -> Changes:
        values = {
            item: mark.reading.value
            for item, mark in marks.items()
            if isinstance(mark.reading, Reading)
        }
        step_id, slips = (
            self.asked.step,
            [slip for mark in marks.values() for slip in mark.slips],
        )
        if not unrounded or not slips:
            return {step_id: with_values(values)}
        ((variant, _),) = Counter(slip.variant for slip in slips).most_common(1)
        values |= {slip.asked.item: slip.value for slip in slips if slip.variant is variant}
        return {**self.diagnosis.shapes_behind(step_id, variant), step_id: with_values(values)}

    def rules_out(self, mark: Mark) -> list[Variant]:
        if not isinstance(mark.reading, Reading):
            return super().rules_out(mark)
        return [slip.variant for value, slip in self._mistakes if not value.matches(mark.reading)]

    def _mark_value(self, typed: str, typing: Typing) -> Mark:
        if typing.through_a_spreadsheet:
            if (fractions := fractions_behind_date(typed)) is not None:
                return self._mark_date(typed, fractions)
            check_unchanged(typed)
        answer = _read(typed, typing)
        verdict, note = self._judge(answer)
        slips = self._named(answer) if verdict == Verdict.WRONG else []
        return Mark(typed, verdict, answer, tuple(slips), note)

    def _mark_date(self, typed: str, fractions: list[Value]) -> Mark:
        for fraction in filter(self._target.equals, fractions):
            note = f"A spreadsheet made this a date. It is read as {fraction}."
            return Mark(typed, Verdict.RIGHT, read(str(fraction)), note=note, is_from_a_date=True)
        raise InputError("a spreadsheet has made this a date. Format the column as text.")

    def _judge(self, answer: Reading) -> Judgement:
        key = self._target
        if self._tolerates(key, answer) or key.is_typed_as(answer):
            return Verdict.RIGHT, ""
        if not key.near or not (answer.numeral is not None or answer.holds_decimals):
            return Verdict.WRONG, ""
        if answer.figures >= 2 and key.is_in_reach_of(answer) and key.rounds_to(answer):
            return self._judge_rounded(answer)
        judgement = next(self._excuses(answer), None)
        return (
            judgement
            if judgement and not self._is_a_mistake(answer, judgement)
            else (Verdict.WRONG, "")
        )

    def _is_a_mistake(self, answer: Reading, excuse: Judgement) -> bool:
        """Among so many rare mistakes, one may share two figures with a right answer by chance."""
        is_chance = excuse[0] == Verdict.RIGHT and 0 < answer.figures <= 2
        return any(
            value.matches(answer) and not (is_chance and slip.variant.is_rare)
            for value, slip in self._near(answer)
        )

    def _judge_rounded(self, answer: Reading, note: Text = "") -> Judgement:
        """An honest rounding is right, unless it could hide a mistake."""
        if self._hides_the_update(answer):
            return Verdict.IMPRECISE, "Before the update it rounded to this too. Give more figures."
        if 0 < answer.figures <= 2:
            common = (value for value, slip in self._near(answer) if slip.variant.is_common)
            if any(value.rounds_to(answer) for value in common):
                return Verdict.IMPRECISE, "A common mistake rounds to this too. Give more figures."
        return Verdict.RIGHT, note

    def _hides_the_update(self, answer: Reading) -> bool:
        """As many figures as a key is shown with are always enough."""
        if not any(before.rounds_to(answer) for before in self._before_the_update):
            return False
        return answer.figures < read(decimal(self._target.value)).figures

    def _excuses(self, answer: Reading) -> Iterator[Judgement]:
        """For a value that is neither the key nor its rounding, the most generous first."""
        key, coarse = self._target, answer.without_zeros(keeping=3)
        is_in_reach = key.is_in_reach_of(answer)
        if coarse is not answer and key.rounds_to(coarse):
            yield self._judge_rounded(coarse)
        account = self._account_for(coarse)
        if account and account.is_allowed:
            yield self._judge_rounded(coarse, account.note)
        if is_in_reach and key.cuts_off_to(answer):
            yield Verdict.RIGHT, "You cut the digits off. Round the last one instead."
        if is_in_reach and key.is_roughly(answer):
            yield Verdict.IMPRECISE, _MORE_FIGURES
        two_figures = answer.without_zeros(keeping=2)
        if answer.figures > two_figures.figures == 2 and key.rounds_to(two_figures):
            yield Verdict.IMPRECISE, _MORE_FIGURES
        if account:
            yield Verdict.WRONG, account.note

    def _account_for(self, answer: Reading) -> Account | None:
        if self._target.is_far_from(answer):
            return None
        accounts = (one.account_for(answer, self.asked.item) for one in self._carryings)
        return max(filter(None, accounts), key=lambda one: one.is_allowed, default=None)

    @cached_property
    def _carryings(self) -> list[Carrying]:
        step_id, shared = self.asked.step, self.diagnosis.shared
        if step_id not in shared:  # Every row of a step has the same ones.
            ways = self.diagnosis.ways_to(step_id, self.diagnosis.unchanged)
            shared[step_id] = [Carrying(way, step_id) for way in ways]
        return shared[step_id]

    def _named(self, answer: Reading) -> list[Slip]:
        """The mistakes that give this answer; or failing that, that give it but for rounding."""
        near = self._near(answer)
        slips = [slip for value, slip in near if value.matches(answer)]
        if self.problem.tolerance and not slips:
            slips = [slip for value, slip in self._mistakes if self._tolerates(value, answer)]
        return slips or [slip for value, slip in near if value.is_nearly(answer)]

    def _near(self, answer: Reading) -> list[tuple[Target, Slip]]:
        low, high = answer.neighbourhood
        return [pair for pair in self._mistakes if low <= pair[0].as_float <= high]

    def _tolerates(self, target: Target, answer: Reading) -> bool:
        if not (tolerance := self.problem.tolerance):
            return False
        return target.gap(answer) <= tolerance.around(target.near) + target.noise

    @cached_property
    def _target(self) -> Target:
        return Target(self.value)

    @cached_property
    def _mistakes(self) -> list[tuple[Target, Slip]]:
        return [(Target(slip.value), slip) for slip in self.slips]

    @cached_property
    def _before_the_update(self) -> list[Target]:
        slips = self.diagnosis.slips(self.asked, lambda variant: variant.skips_the_update)
        return [Target(slip.value) for slip in slips]
