"""A loss with no numbers, whose pseudo-residual is to be derived."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from srmcalc.document import Document
from srmcalc.exact.writing import Json, NumberStyle
from srmcalc.kinds.residual.rules import FORMULA, formula_rule
from srmcalc.kinds.residual.solution import derivation_steps
from srmcalc.kinds.residual.subject import formula_hints, formula_part, topic_of
from srmcalc.kinds.subject import Asked, Part, Subject
from srmcalc.losses.catalogue import SQUARED
from srmcalc.losses.record import Loss
from srmcalc.losses.wording import derivation_json, in_a_derivation
from srmcalc.notation.sentences import Text
from srmcalc.working.steps import Working


class Derivation(Subject):
    def __init__(self, loss: Loss):
        self.loss, self.topic, self.title = loss, topic_of(loss), loss.teaching.title
        self.working = Working({FORMULA: formula_rule(loss)})

    @cached_property
    def parts(self) -> dict[str, Part]:
        return {FORMULA.key: formula_part(self.loss)}

    @property
    def is_in_srm_reading(self) -> bool:
        return self.loss is SQUARED

    def facts(self, asked: Sequence[Asked]) -> Document:
        return [in_a_derivation(self.loss)]

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        return derivation_steps(self.loss)

    def hints(self, asked: Sequence[Asked]) -> Iterator[Text]:
        return formula_hints(self.loss)

    def as_json(self) -> Json:
        return derivation_json(self.loss)
