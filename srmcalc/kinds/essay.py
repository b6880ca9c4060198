"""The subject of a problem that has no data, because all of its parts are marked by hand."""

from collections.abc import Sequence

from srmcalc.document import Document
from srmcalc.errors import InputError
from srmcalc.exact.writing import Json, NumberStyle
from srmcalc.kinds.subject import Askable, Asked, Kind, Subject
from srmcalc.working.steps import Working


class Essay(Subject):
    topic = "concepts"
    title = "Marked by hand"
    working = Working({})

    @property
    def askables(self) -> dict[str, Askable]:
        return {}

    def askable(self, name: str, where: str) -> Askable:
        raise InputError(f"there is nothing to work {name} out from. Add the data.", where)

    def facts(self, asked: Sequence[Asked]) -> Document:
        return []

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        return []

    def as_json(self) -> Json:
        return {}


ESSAY = Kind(keys=(), read=lambda fields: Essay(), generators=tuple)
