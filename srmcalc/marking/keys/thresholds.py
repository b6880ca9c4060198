"""The key for a threshold. An answer is right if it divides the rows as ours does."""

from collections.abc import Mapping

from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc.answers.entries import Typing
from srmcalc.errors import InputError
from srmcalc.marking.diagnosis import MistakenValue
from srmcalc.marking.keys.key import Key
from srmcalc.marking.marks import Mark, Verdict
from srmcalc.maths.closeness import Target
from srmcalc.maths.reader import Reading, read
from srmcalc.subjects.askables import Thresholds
from srmcalc.trees.growing import Growth
from srmcalc.trees.mistakes import WRONG_SPLIT, split_at
from srmcalc.trees.regions import in_ascii
from srmcalc.trees.steps import first_split_at
from srmcalc.trees.tree import Split
from srmcalc.trees.typed_splits import is_a_rule, names_another_feature, parts_alike, splits_meant
from srmcalc.working.steps import Changes, Working


class ThresholdKey(Key):
    @cached_property
    def _type(self) -> Thresholds:
        assert isinstance(self.asked.askable.answer, Thresholds)
        return self.asked.askable.answer

    @cached_property
    def _growth(self) -> Growth:
        return self.diagnosis.original[self._type.tree].values

    @cached_property
    def _splits_meant(self) -> dict[str, list[Split]]:
        """The splits that each text could mean, for those that have been marked."""
        return {}

    @property
    def _split(self) -> Split:
        assert self._growth.tree.split
        return self._growth.tree.split

    @property
    def outline(self) -> object:
        return self.found is not None and self._split.text()

    def as_written(self, marks: Mapping[int, Mark]) -> Changes:
        (mark,) = marks.values()
        splits = self._splits_meant.get(mark.typed, [])
        alike = [one for one in splits if parts_alike(one, self._split, self._growth.data)]
        if not splits or (mark.verdict == Verdict.RIGHT and not alike):
            return {}
        return first_split_at(self._type.tree.stage, (alike or splits)[0])

    def _read(self, typed: str, typing: Typing) -> list[Split]:
        return splits_meant(typed, self._growth, typing.decimal_comma)

    def _mark_value(self, typed: str, typing: Typing) -> Mark:
        splits = self._read(typed, typing)
        self._splits_meant[typed] = splits
        reading: Reading | str = in_ascii(splits[0].text()) if splits else typed
        if not is_a_rule(typed):
            reading = read(typed, typing.decimal_comma)
            if self._is_the_key(reading) and not names_another_feature(typed, self._growth):
                return Mark(typed, Verdict.RIGHT, reading)
        if any(parts_alike(one, self._split, self._growth.data) for one in splits):
            note = f"This parts the rows as {self._split.text()} does."
            return Mark(
                typed, Verdict.RIGHT, reading, note="" if splits[0] == self._split else note
            )
        if not splits:
            return Mark(typed, Verdict.WRONG, reading, note="This leaves every row on one side.")
        return Mark(typed, Verdict.WRONG, reading, self._mistakes_behind(splits[0]))

    def _is_the_key(self, answer: Reading) -> bool:
        key, tolerance = Target(self.value), self.part.tolerance
        if answer.significant_digits >= 3 and key.rounds_to(answer):
            return True
        return key.gap(answer) <= (tolerance.around(key.near) if tolerance else 0)

    def _mistakes_behind(self, split: Split) -> tuple[MistakenValue, ...]:
        """The mistakes behind a wrong split: choosing a worse one, then any others that give it."""
        changed, as_ours = self.diagnosis.changed, replace(split, comparison=self._split.comparison)
        if not split.levels and parts_alike(as_ours, split, self._growth.data):
            split = as_ours  # So that it is written as the working writes it.
        named = [
            one for one in self.mistaken_values if self._starts_with(changed(one.variant), split)
        ]
        worse = split_at(self._type.tree, self._type.if_worse, split, self._split)
        mistake, common = WRONG_SPLIT.id, replace(worse, is_common=True)
        mistaken = MistakenValue(mistake, split.threshold, common, self.asked, self.diagnosis)
        return (mistaken, *named)

    def _starts_with(self, working: Working, split: Split) -> bool:
        try:
            first = working[self._type.tree].values.tree.split
        except InputError:
            return False
        return bool(first) and parts_alike(first, split, self._growth.data)
