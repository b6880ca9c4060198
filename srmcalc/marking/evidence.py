"""Which of the mistakes that fit one wrong value the rest of the student's script bears out."""

from collections import Counter, defaultdict
from dataclasses import replace

from srmcalc.marking.diagnosis import MistakenValue
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import Mark, Verdict
from srmcalc.working.mistakes import Variant
from srmcalc.working.steps import StepId

_MOST_NAMED = 2


class Evidence:
    """For each way of going wrong, the values at each step that speak for it and against it."""

    def __init__(self, keys: list[Key], marks: list[Mark]):
        self.explained: dict[Variant, Counter[StepId]] = defaultdict(Counter)
        self.right_despite: dict[Variant, Counter[StepId]] = defaultdict(Counter)
        self.wrong_otherwise: dict[Variant, Counter[StepId]] = defaultdict(Counter)
        for key, mark in zip(keys, marks, strict=True):
            step_id, fitting = (
                key.asked.step,
                {mistaken.variant for mistaken in mark.mistaken_values},
            )
            for variant in fitting:
                self.explained[variant][step_id] += 1
            if mark.verdict == Verdict.RIGHT:
                for variant in key.rules_out(mark):
                    self.right_despite[variant][step_id] += 1
            elif mark.verdict == Verdict.WRONG and key.found is not None:
                for variant in set(key.rules_out(mark)) - fitting:
                    self.wrong_otherwise[variant][step_id] += 1

    def with_the_likeliest(self, mark: Mark) -> Mark:
        """The best explanation, and a second only if nothing in the script tells the two apart."""
        ranked = sorted(
            (one for one in mark.mistaken_values if not self._is_disproved(one)), key=self._rank
        )
        best: dict[str, MistakenValue] = {}
        for mistaken in ranked:
            if self._rank(mistaken) == self._rank(ranked[0]):
                best.setdefault(mistaken.mistake, mistaken)
        mistaken_values = tuple(best.values())[:_MOST_NAMED]
        return (
            mark
            if mistaken_values == mark.mistaken_values
            else replace(mark, mistaken_values=mistaken_values)
        )

    def _rank(self, mistaken: MistakenValue) -> tuple[int, bool]:
        variant = mistaken.variant
        weight = self.explained[variant].total() - self.right_despite[variant].total()
        return -weight, variant.is_rare

    def _is_disproved(self, mistaken: MistakenValue) -> bool:
        """Whether the student's other values show that this mistake was not made.

        A wrong start or a wrong leaf spoils every row that uses it, so the other rows must bear it
        out. A row's own sum can go wrong alone, and that is believed of a common mistake.
        """
        variant, step_id = mistaken.variant, mistaken.asked.step
        right = self.right_despite[variant]
        working = mistaken.diagnosis.original
        if right and working.keeps_every_stage:
            earlier = working.leading_to([step_id])[:-1]
            if any(right[one] for one in earlier):
                return True
        if not _spoils_several_values(mistaken):
            return variant.is_rare and right[step_id] > self.explained[variant][step_id]
        is_outnumbered = self.wrong_otherwise[variant][step_id] > self.explained[variant][step_id]
        return bool(right[step_id]) or is_outnumbered


def _spoils_several_values(mistaken: MistakenValue) -> bool:
    """Whether the mistake is in something that the asked rows or leaves share."""
    changed = (one.quantity if isinstance(one, StepId) else one for one in mistaken.variant.changes)
    return all(quantity.unit != mistaken.asked.quantity.unit for quantity in changed)
