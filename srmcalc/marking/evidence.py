"""Which of the mistakes that fit one value are borne out by the rest of the script."""

from collections import Counter
from dataclasses import replace

from srmcalc.marking.diagnosis import Slip
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import Mark, Verdict
from srmcalc.working.mistakes import Variant
from srmcalc.working.steps import StepId

_MOST_NAMED = 2


class Evidence:
    def __init__(self, keys: list[Key], marks: list[Mark]):
        # For each way of going wrong: the misses that it gives, less the right values it spoils.
        self.weights = Counter(slip.variant for mark in marks for slip in mark.slips)
        self.ruled_out_at: dict[Variant, set[StepId]] = {}
        for key, mark in zip(keys, marks, strict=True):
            for variant in key.rules_out(mark) if mark.verdict == Verdict.RIGHT else ():
                self.weights[variant] -= 1
                self.ruled_out_at.setdefault(variant, set()).add(key.asked.step)

    def with_the_likeliest(self, mark: Mark) -> Mark:
        """The best explanation, and a second only if nothing in the script tells the two apart."""
        ranked = sorted((one for one in mark.slips if not self._is_disproved(one)), key=self._rank)
        best: dict[str, Slip] = {}
        for slip in ranked:
            if self._rank(slip) == self._rank(ranked[0]):
                best.setdefault(slip.mistake, slip)
        slips = tuple(best.values())[:_MOST_NAMED]
        return mark if slips == mark.slips else replace(mark, slips=slips)

    def _rank(self, slip: Slip) -> tuple[int, bool]:
        return -self.weights[slip.variant], slip.variant.is_rare

    def _is_disproved(self, slip: Slip) -> bool:
        """By a right answer to an earlier step, which the mistake would have spoilt."""
        right_steps, working = self.ruled_out_at.get(slip.variant), slip.diagnosis.original
        if not right_steps or not working.keeps_every_stage:
            return False
        return not right_steps.isdisjoint(working.leading_to([slip.asked.step])[:-1])
