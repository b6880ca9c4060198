"""Sampling m of p predictors without replacement, and n of n rows with it."""

import math

import sympy

from srmcalc.notation.parser import maths
from srmcalc.notation.sentences import say
from srmcalc.notation.tree import Name, Number, Product, Quotient, subtrees
from srmcalc.working.arithmetic import MOST_TERMS_SHOWN, Constant, arithmetic_of, step_of
from srmcalc.working.steps import NOT_NEGATIVE, PROPORTION, Place, Quantity, Rule, Step, Worked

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
TREES_SEEING = Quantity(
    "trees_seeing",
    "trees",
    "the expected number of trees in which a given predictor is a candidate for the first split",
    bounds=NOT_NEGATIVE,
    nouns=("number of trees", "expected"),
)
OUT_OF_BAG = _chance(
    "out_of_bag", "out of bag", "a given observation is out of bag for a given tree"
)
IN_BAG = _chance("in_bag", "in bag", "a given observation is in a given tree's bootstrap sample")
TREES_WITHOUT = Quantity(
    "out_of_bag_trees",
    "trees",
    "the expected number of trees for which a given observation is out of bag",
    bounds=NOT_NEGATIVE,
    nouns=("number of trees", "expected", "OOB"),
)
ROWS_WITHIN = Quantity(
    "distinct_rows",
    "observations",
    "the expected number of distinct observations in a bootstrap sample",
    bounds=NOT_NEGATIVE,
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
    """A formula in the givens, and in an earlier chance `q`."""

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
