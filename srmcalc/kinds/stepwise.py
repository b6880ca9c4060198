"""A subject whose solution is simply its steps, with a line for each value."""

from collections.abc import Iterator, Sequence

from srmcalc.document import Block, Document, Section
from srmcalc.exact.writing import Json, NumberStyle, answer_json
from srmcalc.kinds.subject import Asked, Subject
from srmcalc.notation.sentences import Text, capitalised, joined, say
from srmcalc.working.showing import as_a_sentence, listed, result_of
from srmcalc.working.steps import StepId

_MOST_VALUES_IN_A_HINT = 12


class Stepwise(Subject):
    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        return self.sections(self.working.leading_to(one.step for one in asked), style)

    def sections(self, steps: Sequence[StepId], style: NumberStyle) -> Document:
        return [
            Section(
                capitalised(one.quantity.symbol),
                [self.working[one].method, *self.lines(one, style)],
            )
            for one in steps
            if self.working[one].method
        ]

    def lines(self, step_id: StepId, style: NumberStyle) -> Iterator[Block]:
        step = self.working[step_id]
        for item in range(len(step.values)):
            place = f"{self.name_of(step_id, item)}:" if len(step.values) > 1 else ""
            yield joined([capitalised(place), result_of(step, item, style)])

    def hints(self, asked: Sequence[Asked]) -> Iterator[Text]:
        """Each step's rule in turn, with what it gives unless that is the answer."""
        targets = [one.step for one in asked]
        for step_id in self.working.leading_to(targets):
            step = self.working[step_id]
            is_shown = step.holds_numbers and len(step.values) <= _MOST_VALUES_IN_A_HINT
            if step.method and is_shown and not self._gives_away(step_id, targets):
                values = listed(step, self.style)
                rule = as_a_sentence(step.method)
                yield say("{rule} That gives {values}.", rule=rule, values=values)
            else:
                yield as_a_sentence(step.method)

    def as_json(self) -> Json:
        data: Json = {}
        for name, askable in self.askables.items():
            values = list(map(answer_json, self.values(askable)))
            data[name] = values if askable.step.quantity.unit else values[0]
        return data
