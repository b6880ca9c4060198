"""The named mistakes in a forest's chances. Any of them can be made in any problem."""

from collections.abc import Iterator

import numpy as np

from srmcalc.kinds.forest.rules import NONE_SEEN, OUT_OF_BAG, SEEN, UNSEEN, by_formula
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import fixed_at
from srmcalc.working.steps import Place, Step

MISTAKES = Mistakes[None]()


@MISTAKES.add("complement", "gave the chance of the opposite", is_common=True)
def complement(_: None) -> Iterator[Variant]:
    def opposite(at: Place) -> Step:
        return Step(1 - at.usual().floats)

    sentence = "You swapped being drawn and being left out. The two chances add up to 1."
    yield Variant(dict.fromkeys((SEEN, UNSEEN, NONE_SEEN, OUT_OF_BAG), opposite), sentence)


@MISTAKES.add("one-draw", "allowed for only one draw")
def one_draw(_: None) -> Iterator[Variant]:
    sentence = "You allowed for one predictor being drawn. A split draws `m` of them."
    yield Variant({SEEN: by_formula("1/p"), UNSEEN: by_formula("1 - 1/p")}, sentence)
    yield Variant({NONE_SEEN: by_formula("1 - k/p")}, sentence)
    sentence = "You allowed for one strong predictor. Any of the `k` will do."
    yield Variant({NONE_SEEN: by_formula("1 - m/p")}, sentence)
    sentence = "You allowed for one draw. A bootstrap sample has `n` of them."
    yield Variant({OUT_OF_BAG: by_formula("1 - 1/n")}, sentence)


@MISTAKES.add("with-replacement", "drew the predictors with replacement")
def with_replacement(_: None) -> Iterator[Variant]:
    sentence = "You took the draws as independent. A split's predictors are all different."
    missed = "(1 - 1/p)^m"
    yield Variant({SEEN: by_formula(f"1 - {missed}"), UNSEEN: by_formula(missed)}, sentence)
    yield Variant({NONE_SEEN: by_formula("(1 - k/p)^m")}, sentence)
    yield Variant({NONE_SEEN: by_formula("(1 - m/p)^k")}, sentence)


@MISTAKES.add("rule-of-thumb", "used a third, or 1/e, for a given n")
def rule_of_thumb(_: None) -> Iterator[Variant]:
    for share, name in ((1 / 3, "a third"), (np.exp(-1), "`1/e`")):
        sentence = f"You used {name}, a rough figure for large `n`. Here use `(1 - 1/n)^n`."
        yield Variant({OUT_OF_BAG: fixed_at(Step(np.array([share])))}, sentence)
