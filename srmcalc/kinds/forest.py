"""The chances in a random forest, which samples m of p predictors without replacement, and n of n
rows with it.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np
import sympy

from srmcalc import limits
from srmcalc.declarations import Field
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields
from srmcalc.kinds.askables import Askable, Askables, Asked
from srmcalc.kinds.generator import Dice, Generator, Spec
from srmcalc.kinds.subject import Kind, Subject
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import joined, say
from srmcalc.maths.tree import Name, Number, Product, Quotient, subtrees
from srmcalc.maths.writing import OF_COUNTS
from srmcalc.working.arithmetic import MOST_TERMS_SHOWN, Constant, arithmetic_of, step_of
from srmcalc.working.document import Document
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import Given, fixed_at
from srmcalc.working.steps import PROPORTION, Place, Quantity, Rule, Step, Worked, Working, amount

GIVEN = {name: Quantity(name, Name(name)) for name in ("p", "m", "k", "n", "B")}


def _chance(key: str, symbol: str, event: str) -> Quantity:
    nouns = f"P({symbol})", "probability", "chance"
    return Quantity(key, symbol, f"the probability that {event}", bounds=PROPORTION, nouns=nouns)


SEEN = _chance("seen", "seen", "a given predictor is a candidate at a given split")
UNSEEN = _chance("unseen", "not seen", "a given predictor is not a candidate at a given split")
NONE_SEEN = _chance("none_seen", "none seen", "no strong predictor is a candidate at a given split")
ANY_SEEN = _chance(
    "any_seen", "any seen", "at least one strong predictor is a candidate at a given split"
)
TREES_SEEING = amount(
    "trees_seeing",
    "trees",
    "the expected number of trees in which a given predictor is a candidate for the first split",
    nouns=("number of trees", "expected"),
)
OUT_OF_BAG = _chance(
    "out_of_bag", "out of bag", "a given observation is out of bag for a given tree"
)
IN_BAG = _chance("in_bag", "in bag", "a given observation is in a given tree's bootstrap sample")
TREES_WITHOUT = amount(
    "out_of_bag_trees",
    "trees",
    "the expected number of trees for which a given observation is out of bag",
    nouns=("number of trees", "expected", "OOB"),
)
ROWS_WITHIN = amount(
    "distinct_rows",
    "observations",
    "the expected number of distinct observations in a bootstrap sample",
    nouns=("number of observations", "expected"),
)

# What each needs to be given.
NEEDS = {
    **dict.fromkeys([SEEN, UNSEEN], "pm"),
    **dict.fromkeys([ANY_SEEN, NONE_SEEN], "pmk"),
    TREES_SEEING: "pmB",
    **dict.fromkeys([OUT_OF_BAG, IN_BAG, ROWS_WITHIN], "n"),
    TREES_WITHOUT: "nB",
}


def by_formula(text: str, method: str = "", q: Quantity | None = None) -> Rule:
    """A rule that works out a formula in the givens, and in an earlier chance `q`."""

    def rule(at: Place) -> Step:
        tree = maths(text)
        quantities = {**GIVEN, "q": q} if q else GIVEN
        steps = {name: at[one] for name, one in quantities.items() if Name(name) in subtrees(tree)}
        arithmetic = arithmetic_of(*steps.values())
        inputs = {name: arithmetic.array(step)[0] for name, step in steps.items()}
        worked = Worked.of(text, **inputs)._replace(shows_formula=not q)
        return step_of(
            arithmetic, [Constant(arithmetic.evaluate(tree, **inputs), worked)], say(method)
        )

    return rule


def _none_seen(at: Place) -> Step:
    steps = [at[GIVEN[name]] for name in "pmk"]
    arithmetic, (p, m, k) = arithmetic_of(*steps), (int(step.floats[0]) for step in steps)
    chance = sympy.Rational(math.comb(p - m, k), math.comb(p, k))
    factors = tuple(Quotient((Number(str(p - m - i)), Number(str(p - i)))) for i in range(k))
    worked = Worked(Product(factors), {}) if 1 < k <= min(p - m, MOST_TERMS_SHOWN) else None
    method = say("Each strong predictor in turn must be among the `p - m` that are left out.")
    return step_of(arithmetic, [Constant(arithmetic.number(chance), worked)], method)


_THE_REST = "That is 1 less the chance of the opposite."
RULES: dict[Quantity, Rule] = {
    SEEN: by_formula("m/p", "Each split draws `m` of the `p` predictors, all equally likely."),
    UNSEEN: by_formula("(p - m)/p", "Each split leaves out `p - m` of the `p` predictors."),
    NONE_SEEN: _none_seen,
    ANY_SEEN: by_formula("1 - q", _THE_REST, NONE_SEEN),
    TREES_SEEING: by_formula("B q", "Each of the `B` trees has that chance.", SEEN),
    OUT_OF_BAG: by_formula(
        "(1 - 1/n)^n", "A sample is `n` draws, and each misses it with probability `1 - 1/n`."
    ),
    IN_BAG: by_formula("1 - q", _THE_REST, OUT_OF_BAG),
    TREES_WITHOUT: by_formula("B q", "Each of the `B` trees has that chance.", OUT_OF_BAG),
    ROWS_WITHIN: by_formula("n q", "Each of the `n` observations has that chance.", IN_BAG),
}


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


_MOST_EXACT_DRAWS = 20
_SENTENCES = {
    "B": "It has `B = {B}` trees.",
    "n": "Each tree is grown on a bootstrap sample of the `n = {n}` observations.",
    "p": "There are `p = {p}` predictors.",
    "k": "Of those, `k = {k}` are strong.",
    "m": "Each split considers `m = {m}` predictors, drawn at random.",
}


class Forest(Subject):
    topic = "trees"
    title = "Chances in a random forest"
    style = OF_COUNTS

    def __init__(self, sizes: dict[str, int]):
        self.sizes = sizes
        given = {GIVEN[name]: Given((sympy.Integer(size),)) for name, size in sizes.items()}
        if sizes.get("n", 0) > _MOST_EXACT_DRAWS:  # Its power would have too many digits.
            given[GIVEN["n"]] = Given(np.array([sizes["n"]], float))
        self.working = Working(dict((RULES | given).items()))

    @classmethod
    def read(cls, fields: Fields) -> "Forest":
        predictors = fields.whole_number("p", 1, limits.TABLE_COLUMNS, limits.TABLE_COLUMNS)
        most = {"p": predictors, "m": predictors, "k": predictors, "n": 10**6, "B": 10**6}
        sizes = {key: fields.whole_number(key, 1, most[key], 0) for key in GIVEN if key in fields}
        if not (forest := cls(sizes)).askables:
            raise InputError("give p and m for the predictors, or n for the observations.")
        return forest

    @cached_property
    def askables(self) -> Askables:
        possible = (one for one, needs in NEEDS.items() if set(needs) <= set(self.sizes))
        return Askables(map(Askable.of, possible))

    def facts(self, asked: Sequence[Asked]) -> Document:
        sentences = (text for name, text in _SENTENCES.items() if name in self.sizes)
        return [
            "You are given these facts about a random forest.",
            joined(say(one, **self.sizes) for one in sentences),
        ]

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return MISTAKES.made_in(None)


def _asking(*quantities: Quantity) -> Callable[[Dice], Spec]:
    def write(dice: Dice) -> Spec:
        quantity, p = dice.pick(quantities), dice.between(7, 30)
        sizes = {"p": p, "m": dice.pick(range(2, p // 2 + 1)), "k": dice.pick((2, 3))}
        sizes |= {"n": dice.between(4, 15), "B": 50 * dice.between(2, 12)}
        needed = {name: sizes[name] for name in NEEDS[quantity]}
        return {"kind": "forest", **needed, "ask": [quantity.key]}

    return write


_TOPIC = ["trees"]


def generators() -> list[Generator]:
    return [
        Generator("predictor-seen", _TOPIC, (1,), _asking(SEEN, UNSEEN), ("complement",)),
        Generator("trees-seeing", _TOPIC, (2,), _asking(TREES_SEEING), ("complement",)),
        Generator("strong-predictor", _TOPIC, (3,), _asking(ANY_SEEN), ("with-replacement",)),
        Generator(
            "out-of-bag-chance",
            _TOPIC,
            (1, 2),
            _asking(OUT_OF_BAG, IN_BAG),
            ("complement",),
        ),
        Generator("out-of-bag-trees", _TOPIC, (2, 3), _asking(TREES_WITHOUT), ("complement",)),
        Generator("distinct-rows", _TOPIC, (3,), _asking(ROWS_WITHIN), ("complement",)),
    ]


KIND = Kind(
    [
        Field("p", "How many predictors there are."),
        Field("m", "How many of them each split considers."),
        Field("k", "How many of them are strong."),
        Field("n", "How many observations there are."),
        Field("B", "How many trees there are."),
    ],
    Forest.read,
    examples=["--p 12 --m 4 --k 2", "--n 10 --B 200"],
    generators=generators,
    mistakes=MISTAKES,
)
