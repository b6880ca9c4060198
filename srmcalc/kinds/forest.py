"""The chances in a random forest, which samples m of p predictors without replacement, and n of n
rows with it.
"""

import math
from collections.abc import Collection, Iterator, Sequence

import numpy as np
import sympy
from msgspec.structs import replace
from propcache.api import cached_property
from sympy import Expr

from srmcalc import limits
from srmcalc.errors import InputError
from srmcalc.files.fields import Field, Fields, one_amount, whole_number
from srmcalc.maths.measure import Value, as_float
from srmcalc.maths.sentences import joined, say
from srmcalc.maths.tree import Name, Number, Product, Quotient
from srmcalc.maths.writing import OF_COUNTS, NumberStyle, setting
from srmcalc.subjects.askables import Askable, Askables, Asked
from srmcalc.subjects.subject import Kind, Subject
from srmcalc.subjects.templates import Dice, Spec, Templates, worded
from srmcalc.working.arithmetic import MOST_TERMS_SHOWN, Constant, arithmetic_of, step_of
from srmcalc.working.document import Document
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import Formula, Given, fixed_at
from srmcalc.working.steps import PROPORTION, Place, Quantity, Rule, Step, Worked, Working, amount

_PREDICTORS, _MANY = whole_number(1, limits.TABLE_COLUMNS), whole_number(1, 10**6)
_SIZE_FIELDS = [
    Field("p", _PREDICTORS, "How many predictors there are."),
    Field("m", _PREDICTORS, "How many of them each split considers."),
    Field("k", _PREDICTORS, "How many of them are strong."),
    Field("n", _MANY, "How many observations there are."),
    Field("B", _MANY, "How many trees there are."),
]
_SPREAD_FIELDS = [
    Field("variance", one_amount(), "The variance of one tree's prediction."),
    Field("rho", one_amount(most=1), "The correlation between two trees' predictions."),
]


GIVEN = {name: Quantity(name, Name(name)) for name in ("p", "m", "k", "n", "B")}


def _chance(field_name: str, name: str, event: str, heading: str = "") -> Quantity:
    """Make a quantity for a probability, whose box is labelled `P(name)`."""
    nouns, wording = (f"P({name})", "probability", "chance"), f"the probability that {event}"
    return Quantity(field_name, heading or name, wording, bounds=PROPORTION, nouns=nouns)


_A_CANDIDATE = "a candidate at a given split"
SEEN = _chance("seen", "seen", f"a given predictor is {_A_CANDIDATE}", "drawn")
UNSEEN = _chance("unseen", "not seen", f"a given predictor is not {_A_CANDIDATE}", "not drawn")
NONE_SEEN = _chance(
    "none_seen", "none seen", f"no strong predictor is {_A_CANDIDATE}", "none drawn"
)
ANY_SEEN = _chance(
    "any_seen", "any seen", f"at least one strong predictor is {_A_CANDIDATE}", "some drawn"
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
VARIANCE_OF_MEAN = amount(
    "variance_of_mean", "variance", "the variance of the trees' average", nouns=("variance",)
)
CORRELATION, VARIANCE = Quantity("rho", Name("ρ")), Quantity("variance", "variance of a tree")

# What each needs to be given.
NEEDS: dict[Quantity, Collection[str]] = {
    **dict.fromkeys([SEEN, UNSEEN], "pm"),
    **dict.fromkeys([ANY_SEEN, NONE_SEEN], "pmk"),
    TREES_SEEING: "pmB",
    **dict.fromkeys([OUT_OF_BAG, IN_BAG, ROWS_WITHIN], "n"),
    TREES_WITHOUT: "nB",
    VARIANCE_OF_MEAN: ("rho", "variance", "B"),
}


def in_the_givens(formula: str, method: str = "") -> Rule:
    return Formula(formula, GIVEN.values(), say(method), shows_formula=True)


def _none_seen(at: Place) -> Step:
    steps = [at[GIVEN[name]] for name in "pmk"]
    arithmetic, (p, m, k) = arithmetic_of(*steps), (int(step.floats[0]) for step in steps)
    chance = sympy.Rational(math.comb(p - m, k), math.comb(p, k))
    factors = tuple(Quotient((Number(str(p - m - i)), Number(str(p - i)))) for i in range(k))
    worked = Worked(Product(factors), {}) if 1 < k <= min(p - m, MOST_TERMS_SHOWN) else None
    method = f"Each strong predictor in turn must be among the {p - m} of {p} that are left out."
    return step_of(arithmetic, [Constant(arithmetic.number(chance), worked)], method)


def _variance(formula: str, method: str = "") -> Rule:
    return Formula(formula, method=say(method), rho=CORRELATION, v=VARIANCE, B=GIVEN["B"])


_THE_REST = "The probability of an event is 1 minus the probability that it does not happen."
_OF_AN_AVERAGE = (
    "The average of `B` trees, each of variance `σ^2` and with correlation `ρ` between any two, "
    "has variance `ρ σ^2 + (1 - ρ) σ^2/B`."
)
_LEFT_OUT = "Each split draws `m` of the `p` predictors, and so leaves out `p - m` of them."
_CANDIDATES = (
    "Each split draws `m` of the `p` predictors, so each is a candidate with probability `m/p`."
)
_MISSED = (
    "A bootstrap sample is `n` draws with replacement, and each draw misses a given observation "
    "with probability `1 - 1/n`."
)
RULES: dict[Quantity, Rule] = {
    SEEN: in_the_givens("m/p", _CANDIDATES),
    UNSEEN: in_the_givens("(p - m)/p", _LEFT_OUT),
    NONE_SEEN: _none_seen,
    ANY_SEEN: Formula("1 - {q}", GIVEN.values(), say(_THE_REST), q=NONE_SEEN),
    TREES_SEEING: Formula(
        "B {q}", GIVEN.values(), say("Each of the `B` trees has that chance."), q=SEEN
    ),
    OUT_OF_BAG: in_the_givens("(1 - 1/n)^n", _MISSED),
    IN_BAG: Formula("1 - {q}", GIVEN.values(), say(_THE_REST), q=OUT_OF_BAG),
    TREES_WITHOUT: Formula(
        "B {q}", GIVEN.values(), say("Each of the `B` trees has that chance."), q=OUT_OF_BAG
    ),
    ROWS_WITHIN: Formula(
        "n {q}", GIVEN.values(), say("Each of the `n` observations has that chance."), q=IN_BAG
    ),
    VARIANCE_OF_MEAN: _variance("{rho} × {v} + (1 - {rho}) × {v}/{B}", _OF_AN_AVERAGE),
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
    sentence = "You allowed for one predictor being drawn. A split draws several."
    yield Variant({SEEN: in_the_givens("1/p"), UNSEEN: in_the_givens("1 - 1/p")}, sentence)
    yield Variant({NONE_SEEN: in_the_givens("1 - k/p")}, sentence)
    sentence = "You allowed for one strong predictor. Any one of them will do."
    yield Variant({NONE_SEEN: in_the_givens("1 - m/p")}, sentence)
    sentence = "You allowed for one draw. A bootstrap sample has `n` of them."
    yield Variant({OUT_OF_BAG: in_the_givens("1 - 1/n")}, sentence)


@MISTAKES.add("with-replacement", "drew the predictors with replacement")
def with_replacement(_: None) -> Iterator[Variant]:
    sentence = "You took the draws as independent. A split's predictors are all different."
    missed = "(1 - 1/p)^m"
    yield Variant({SEEN: in_the_givens(f"1 - {missed}"), UNSEEN: in_the_givens(missed)}, sentence)
    yield Variant({NONE_SEEN: in_the_givens("(1 - k/p)^m")}, sentence)
    sentence = "You left out each strong predictor independently. Each one takes up a place."
    yield Variant({NONE_SEEN: in_the_givens("(1 - m/p)^k")}, sentence)


@MISTAKES.add("rule-of-thumb", "used a third, or 1/e, for a given n")
def rule_of_thumb(_: None) -> Iterator[Variant]:
    for share, name in ((1 / 3, "a third"), (np.exp(-1), "`1/e`")):
        sentence = f"You used {name}, a rough figure for large `n`. Here use `(1 - 1/n)^n`."
        yield Variant({OUT_OF_BAG: fixed_at(Step(np.array([share])))}, sentence)


@MISTAKES.add("independent-trees", "left out a term of the variance of an average", is_common=True)
def independent_trees(_: None) -> Iterator[Variant]:
    sentence = "You took the trees as independent. Averaging does not remove the part ρσ²."
    yield Variant({VARIANCE_OF_MEAN: _variance("{v}/{B}")}, sentence)
    sentence = "You gave the limit for very many trees. Add (1 − ρ)σ²/B."
    yield Variant({VARIANCE_OF_MEAN: _variance("{rho} × {v}")}, sentence)


_MOST_EXACT_DRAWS = 20
_SENTENCES = {
    "B": "It has `B = {B}` trees.",
    "n": "Each tree is grown on a bootstrap sample of the `n = {n}` observations.",
    "p": "There are `p = {p}` predictors.",
    "k": "Of those, `k = {k}` are strong.",
    "m": "Each split considers `m = {m}` predictors, drawn at random.",
}


class Forest(Subject):
    title = "Chances in a random forest"

    def __init__(self, sizes: dict[str, int], spread: dict[str, Expr]):
        """Take the counts. `spread` holds any variance of a tree, and correlation between two."""
        self.sizes, self.spread = sizes, spread
        self.topic = "forests" if spread or "p" in sizes else "bagging"
        self.is_in_srm_reading = not spread
        given = {GIVEN[name]: Given((sympy.Integer(size),)) for name, size in sizes.items()}
        given |= {q: Given((spread[q.name],)) for q in (CORRELATION, VARIANCE) if q.name in spread}
        if sizes.get("n", 0) > _MOST_EXACT_DRAWS:  # Its power would have too many digits.
            given[GIVEN["n"]] = Given(np.array([sizes["n"]], float))
        self.working = Working(RULES | given)
        self.style = NumberStyle() if spread else OF_COUNTS

    @classmethod
    def read(cls, fields: Fields) -> "Forest":
        sizes = {one.name: fields.read(one) for one in _SIZE_FIELDS if one.name in fields}
        spread = {one.name: fields.read(one) for one in _SPREAD_FIELDS if one.name in fields}
        for name in ("m", "k"):
            if "p" in sizes and sizes.get(name, 0) > sizes["p"]:
                raise InputError(
                    f"{name} cannot be more than p, which is {sizes['p']}.", fields[name].where
                )
        if spread and not ("B" in sizes and len(spread) == 2):
            raise InputError("the variance of an average needs rho, variance and B.")
        if not (forest := cls(sizes, spread)).askables:
            raise InputError("give p and m for the predictors, or n for the observations.")
        return forest

    @cached_property
    def askables(self) -> Askables:
        possible = (
            one for one, needs in NEEDS.items() if set(needs) <= {*self.sizes, *self.spread}
        )
        most = {
            **dict.fromkeys([TREES_SEEING, TREES_WITHOUT], self.sizes.get("B", 0)),
            ROWS_WITHIN: self.sizes.get("n", 0),
            VARIANCE_OF_MEAN: float(self.spread.get("variance", 0)),
        }
        askables = (Askable.of(one, bounds=(0, most.get(one, 1))) for one in possible)
        return Askables(map(self._with_a_check, askables))

    def _with_a_check(self, askable: Askable) -> Askable:
        """Let a wrong answer be refuted by the number of predictors that it would need."""
        quantity = askable.step.quantity
        if quantity not in (SEEN, UNSEEN, TREES_SEEING):
            return askable
        p, m = self.sizes["p"], self.sizes["m"]
        each = askable.limits[1] / p  # What one predictor adds to it.

        def why_not(value: Value | str) -> str:
            assert not isinstance(value, str)
            count = round(as_float(value) / each)
            if not math.isclose(count * each, as_float(value), rel_tol=5e-3):
                return ""
            drawn = p - count if quantity is UNSEEN else count
            return f"This would need {drawn} of the {p} predictors at each split, not {m}."

        return replace(askable, grain=each, why_not=why_not)

    def facts(self, asked: Sequence[Asked]) -> Document:
        sentences = (text for name, text in _SENTENCES.items() if name in self.sizes)
        facts = [say(one, **self.sizes) for one in sentences]
        if self.spread:
            sentence = (
                "A tree's prediction has variance {variance}, and correlation {rho} with another's."
            )
            facts.append(say(sentence, **{name: setting(x) for name, x in self.spread.items()}))
        return ["You are given these facts about a random forest.", joined(facts)]

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return MISTAKES.made_in(None)


_A_FOREST = (
    "A random forest{of} is built with {p} predictors. At each split it considers {m} of them, "
    "chosen at random."
)
_A_BAG = "An actuary bags {trees}, each grown on a bootstrap sample of the same {n} claims."
_QUESTIONS = {
    SEEN: "Calculate the probability that the strongest predictor is a candidate at a given split.",
    UNSEEN: "Calculate the probability that a given split cannot use the strongest predictor.",
    ANY_SEEN: (
        "Exactly {k} of the predictors are strong. Calculate the probability that at least one of "
        "those is a candidate at a given split."
    ),
    TREES_SEEING: (
        "Calculate the expected number of trees in which the strongest predictor is a candidate "
        "for the first split."
    ),
    OUT_OF_BAG: (
        "Calculate the exact probability that the largest claim is out of bag for the first tree."
    ),
    IN_BAG: "Calculate the exact probability that the first tree's sample holds the largest claim.",
    TREES_WITHOUT: (
        "Without using the approximation of one third, calculate the expected number of trees for "
        "which the largest claim is out of bag."
    ),
    ROWS_WITHIN: (
        "Without using the approximation of two thirds, calculate the expected number of "
        "different claims in one sample."
    ),
}


TEMPLATES = Templates(["forests"])


@TEMPLATES.add("predictor-seen", levels=(1,), tests=["complement"], asks=[SEEN, UNSEEN])
@TEMPLATES.add("trees-seeing", levels=(2,), tests=["complement"], asks=[TREES_SEEING])
@TEMPLATES.add("strong-predictor", levels=(3,), tests=["with-replacement"], asks=[ANY_SEEN])
@TEMPLATES.add(
    "out-of-bag-chance",
    levels=(1, 2),
    tests=["complement"],
    topics=["bagging"],
    asks=[OUT_OF_BAG, IN_BAG],
)
@TEMPLATES.add(
    "out-of-bag-trees",
    levels=(2, 3),
    tests=["complement"],
    topics=["bagging"],
    asks=[TREES_WITHOUT],
)
@TEMPLATES.add(
    "distinct-rows", levels=(3,), tests=["complement"], topics=["bagging"], asks=[ROWS_WITHIN]
)
def _asking(dice: Dice, asks: Sequence[Quantity]) -> Spec:
    quantity, p = dice.pick(asks), dice.between(7, 30)
    sizes = {"p": p, "m": dice.pick(range(2, p // 2 + 1)), "k": dice.pick((2, 3))}
    sizes |= {"n": dice.between(5, 12), "B": 50 * dice.between(2, 12)}
    needed = {name: sizes[name] for name in NEEDS[quantity]}
    trees = f"{sizes['B']} regression trees" if "B" in needed else "regression trees"
    story = _A_FOREST if "p" in needed else _A_BAG
    story = story.format(of=f" of {trees}" if "B" in needed else "", trees=trees, **sizes)
    question = _QUESTIONS[quantity].format(**sizes)
    return worded(story, question, kind="forest", **needed, ask=[quantity.name])


@TEMPLATES.add(
    "variance-of-an-average", levels=(2, 3), tests=["independent-trees"], in_srm_reading=False
)
def _averaged(dice: Dice) -> Spec:
    trees, variance = dice.pick((4, 5, 8, 10, 20)), 20 * dice.between(2, 20)
    rho = dice.pick((0.1, 0.2, 0.25, 0.3, 0.4, 0.5))
    return worded(
        f"A small random forest averages {trees} trees. At a given point, each tree's prediction "
        f"has variance {variance}, and the correlation between any two is {rho}.",
        "Calculate the variance of the forest's prediction at that point.",
        kind="forest",
        B=trees,
        variance=variance,
        rho=rho,
        ask=[VARIANCE_OF_MEAN.name],
    )


KIND = Kind(
    [*_SIZE_FIELDS, *_SPREAD_FIELDS],
    Forest.read,
    examples=["--p 12 --m 4 --k 2", "--n 10 --B 200", "--B 10 --variance 80 --rho 0.25"],
    templates=[TEMPLATES],
    mistakes=MISTAKES,
)
