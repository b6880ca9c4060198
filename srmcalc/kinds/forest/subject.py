"""A forest's sizes: p predictors, m tried at a split, k strong ones, n rows and B trees."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import sympy

from srmcalc import limits
from srmcalc.document import Document
from srmcalc.errors import InputError
from srmcalc.exact.writing import OF_COUNTS
from srmcalc.files.fields import Fields
from srmcalc.kinds.askables import Askable, Askables, Asked
from srmcalc.kinds.forest.mistakes import MISTAKES
from srmcalc.kinds.forest.rules import GIVEN, NEEDS, RULES
from srmcalc.kinds.subject import Subject
from srmcalc.notation.sentences import joined, say
from srmcalc.working.mistakes import Variant
from srmcalc.working.rules import Given
from srmcalc.working.steps import Working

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
