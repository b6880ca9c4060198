"""The subject of a problem that has no data, because its tutor marks or keys every part."""

from collections.abc import Sequence

from srmcalc.subjects.askables import Askables, Asked
from srmcalc.subjects.subject import Kind, Subject
from srmcalc.working.document import Document
from srmcalc.working.steps import Working


class Essay(Subject):
    topic = "concepts"
    area = "concepts"
    title = "Set by the tutor"

    def __init__(self) -> None:
        self.working = Working({})

    @property
    def askables(self) -> Askables:
        return Askables([])

    def facts(self, asked: Sequence[Asked]) -> Document:
        return []


KIND = Kind([], lambda fields: Essay())
