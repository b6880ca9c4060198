"""Questions on the bundled concept statements. None comes round again until all have been seen."""

from collections.abc import Callable

from srmcalc.kinds.concepts.statements import Statement, bank
from srmcalc.kinds.generator import Dice, Generator, Spec


def cards(srm: bool) -> list[str]:
    return [one.id for one in bank().values() if one.in_srm_reading or not srm]


def by_heart() -> list[Spec]:
    return [statement.true_or_false for statement in bank().values()]


def _unseen(dice: Dice) -> list[Statement]:
    ids = [card for card in cards(dice.srm) if card not in dice.seen]
    return [bank()[card] for card in dice.random.sample(ids, len(ids))]


def _spec(dice: Dice, dealt: list[Statement]) -> Spec:
    dice.seen.update(one.id for one in dealt)
    dice.random.shuffle(dealt)
    return {"statements": [{"id": one.id, "text": one.text} for one in dealt]}


def _which_are_true(count: int) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        dealt = _unseen(dice)[:count]
        if len(dealt) < count:
            dice.seen.clear()
            dice.seen.update(one.id for one in dealt)
            dealt += _unseen(dice)[: count - len(dealt)]
        return _spec(dice, dealt)

    return write


def _odd_one_out(ask: str, truth: bool) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        unseen = _unseen(dice)
        odd = [one for one in unseen if one.truth == truth][:1]
        others = [one for one in unseen if one.truth != truth][:4]
        if len(odd + others) < 5:  # The last few have to be seen in some other form.
            return _which_are_true(3)(dice)
        return _spec(dice, odd + others) | {"ask": [ask]}

    return write


def generators() -> list[Generator]:
    forms = [
        ("three-statements", (1, 2), _which_are_true(3)),
        ("four-statements", (3,), _which_are_true(4)),
        ("which-is-not-true", (2, 3), _odd_one_out("not_true", truth=False)),
        ("which-is-true", (2, 3), _odd_one_out("only_true", truth=True)),
    ]
    return [
        Generator(
            name, ["concepts"], levels, write, always_has_options=True, has_fresh_numbers=False
        )
        for name, levels, write in forms
    ]
