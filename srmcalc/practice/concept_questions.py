"""Questions on the bundled concept statements."""

from collections.abc import Iterator
from random import Random

from srmcalc.practice.generator import Spec
from srmcalc.problems.concepts import Statement, bank


class Deck:
    """Deals statements so that none comes round again until all have been seen."""

    def __init__(self, random: Random, srm: bool):
        self.cards = self._shuffles(random, srm)

    def question(self, level: int) -> Spec:
        dealt: dict[str, Statement] = {}
        while len(dealt) < (2 if level == 1 else 3):
            statement = next(self.cards)
            dealt[statement.id] = statement
        return {"statements": [{"id": card.id, "text": card.text} for card in dealt.values()]}

    @staticmethod
    def _shuffles(random: Random, srm: bool) -> Iterator[Statement]:
        statements = [one for one in bank().values() if one.in_srm_reading or not srm]
        while True:
            yield from random.sample(statements, len(statements))
