"""Questions on the bundled concept statements."""

from collections.abc import Iterator
from random import Random

from srmcalc.kinds.concepts.statements import Statement, bank
from srmcalc.kinds.generator import Dice, Generator, Spec


def generators() -> list[Generator]:
    return [Generator(["concepts"], (1, 2, 3), _question, always_has_options=True)]


def _question(dice: Dice) -> Spec:
    deck = dice.decks.setdefault("statements", _shuffles(dice.random, dice.srm))
    dealt: dict[str, Statement] = {}
    while len(dealt) < (2 if dice.level == 1 else 3):
        statement = next(deck)
        dealt[statement.id] = statement
    return {"statements": [{"id": card.id, "text": card.text} for card in dealt.values()]}


def _shuffles(random: Random, srm: bool) -> Iterator[Statement]:
    """No statement comes round again until all have been seen."""
    statements = [one for one in bank().values() if one.in_srm_reading or not srm]
    while True:
        yield from random.sample(statements, len(statements))
