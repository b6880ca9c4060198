"""The subject of a problem that has no data, because all of its parts are marked by hand."""

from collections.abc import Sequence

from srmcalc.kinds.askables import Askables, Asked
from srmcalc.kinds.subject import Kind, Subject
from srmcalc.working.document import Document
from srmcalc.working.steps import Working


class Essay(Subject):
    topic = "concepts"
    area = "concepts"
    title = "Marked by hand"
    working = Working({})

    @property
    def askables(self) -> Askables:
        return Askables([])

    def facts(self, asked: Sequence[Asked]) -> Document:
        return []


KIND = Kind([], lambda fields: Essay())
