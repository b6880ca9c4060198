"""One round of AdaBoost with no data: from its error, or from its weights and its wrong rows."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import sympy
from propcache.api import cached_property
from sympy import Expr

from srmcalc.errors import InputError, listed
from srmcalc.files.fields import NUMBER_LIST, Field, Fields, amounts, one_amount
from srmcalc.kinds.adaboost.mistakes import IN_THE_VOTE
from srmcalc.kinds.adaboost.run import (
    ERROR,
    NORMALISER,
    OF_THE_WEIGHTS,
    OUTPUT,
    REWEIGHTED,
    VOTE,
    WEIGHTS,
    Voting,
    read_convention,
    reweighted,
    vote_rule,
)
from srmcalc.losses.record import RESPONSE
from srmcalc.maths.measure import approximate
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.writing import OF_COUNTS, NumberStyle, setting
from srmcalc.subjects.askables import Askable, Askables, Asked, noun_for
from srmcalc.subjects.subject import Subject
from srmcalc.trees.steps import WEIGHT
from srmcalc.working.document import Document, Section, Table
from srmcalc.working.mistakes import Variant
from srmcalc.working.rules import Formula, Given, fixed_at
from srmcalc.working.steps import Quantity, Rule, Step, StepId, Working, share

ERROR_FIELD = Field("error", one_amount(most=1), "One stump's weighted error, in place of data.")
WEIGHTS_FIELD = Field("weights", amounts(), "Or a round's weights, with --wrong.")
WRONG_FIELD = Field("wrong", NUMBER_LIST, "The rows that its stump misclassifies, from 1.")
_ONE_WEIGHT = Field("weight", amounts(most=1))  # Beside data, this field names a column.


OLD_WEIGHT = Quantity("weight", maths("w"))
IF_WRONG = share(
    "weight_if_wrong",
    "if wrong",
    "its new weight if it is misclassified",
    nouns=("weight if misclassified", "wrong", "incorrect"),
)
IF_RIGHT = share(
    "weight_if_right",
    "if right",
    "its new weight if it is classified rightly",
    nouns=("weight if classified rightly", "correct", "correctly"),
)
_WORSE_THAN_CHANCE = say(
    "The error is above a half, so the vote is negative: the stump is believed in reverse, and it "
    "is the rows that it gets right whose weights rise. AdaBoost would stop here, or swap the "
    "stump's two classes."
)


class _OneRound(Subject):
    topic = "adaboost"
    area = "AdaBoost"
    title = "AdaBoost"
    is_in_srm_reading = False
    convention: Voting
    stage: int  # That of its error and its vote.

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        is_worse = self.working[StepId(ERROR, self.stage)].floats[0] > 0.5
        remark = [Section("Meaning", [_WORSE_THAN_CHANCE])] if is_worse else []
        return [*super().solution(asked, style), *remark]

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return IN_THE_VOTE.made_in(self.convention)


def _refuse_data(fields: Fields, name: str, *others: str) -> None:
    for other in ("data", "x", "trees", "tree", "rounds", *others):
        if other in fields:
            raise InputError(f"{name} stands in for the data and the stump. Leave out {other}.")


class FromItsError(_OneRound):
    stage = 0

    def __init__(self, convention: Voting, error: Expr, weight: Expr | None):
        self.convention, self.error, self.weight = convention, error, weight
        down = " e^-α" if convention.lowers_right_rows else ""
        formulas = {NORMALISER: f"ε e^α + (1 - ε){down}"}
        own: dict[Quantity, Rule] = {ERROR: Given((error,)), VOTE: vote_rule(convention)}
        if weight is not None:
            own[OLD_WEIGHT] = Given((weight,))
            formulas |= {IF_WRONG: "w e^α/Z", IF_RIGHT: f"w{down}/Z"}
        inputs = [ERROR, VOTE, NORMALISER, OLD_WEIGHT]
        own |= {quantity: Formula(text, inputs) for quantity, text in formulas.items()}
        self.working = Working(own)

    @classmethod
    def read(cls, fields: Fields) -> "FromItsError":
        _refuse_data(fields, "error", "wrong", "weights")
        error = fields.read(ERROR_FIELD)
        if not 0 < approximate(error) < 1:
            raise InputError("give one weighted error, above 0 and below 1.", fields["error"].where)
        weight = fields.read(_ONE_WEIGHT)[0] if "weight" in fields else None
        return cls(read_convention(fields), error, weight)

    @cached_property
    def askables(self) -> Askables:
        quantities = (VOTE, NORMALISER, IF_WRONG, IF_RIGHT)
        return Askables(Askable.of(one) for one in quantities if one in self.working.rules)

    def facts(self, asked: Sequence[Asked]) -> Document:
        sentences = [say("In a round of AdaBoost, `ε = {error}`.", error=setting(self.error))]
        sentences += [self.convention.statement, self.convention.reweighting]
        if self.weight is not None:
            sentence = "The weights add up to 1, and one row's is {weight}."
            sentences.append(say(sentence, weight=setting(self.weight)))
        return [joined(sentences)]


class FromItsWeights(_OneRound):
    """A round that is given as weights and wrong rows. Every label is taken as +1."""

    stage = 1
    style = OF_COUNTS

    def __init__(self, convention: Voting, weights: list[Expr], wrong: list[int]):
        self.convention, self.weights, self.wrong = convention, weights, wrong
        outputs = np.where(np.isin(range(len(weights)), wrong), -1, 1)
        own: dict[Quantity | StepId, Rule] = {
            RESPONSE: Given((sympy.S.One,) * len(weights)),
            WEIGHT: Given(tuple(weights)),
            OUTPUT: fixed_at(Step(outputs)),
            VOTE: vote_rule(convention),
            REWEIGHTED: partial(reweighted, convention),
            **dict(OF_THE_WEIGHTS.items()),
        }
        if sum(weights) == 1:  # They need no scaling, and so no step for it.
            own[StepId(WEIGHTS, 0)] = lambda at: at[WEIGHT]
        self.working = Working(own)

    @classmethod
    def read(cls, fields: Fields) -> "FromItsWeights":
        _refuse_data(fields, "weights")
        weights = fields.read(WEIGHTS_FIELD)
        with fields.reading("wrong"):
            numbers, rows = fields.read(WRONG_FIELD), range(1, len(weights) + 1)
            if len(set(numbers)) < len(numbers) or not all(one in rows for one in numbers):
                raise InputError(
                    f"give each misclassified row's number once, from 1 to {rows[-1]}."
                )
            wrong = sorted({int(one) - 1 for one in numbers})
            if not 0 < approximate(sum(weights[row] for row in wrong)) < approximate(sum(weights)):
                raise InputError(
                    "a stump that is always right, or always wrong, has no finite vote."
                )
        return cls(read_convention(fields), weights, wrong)

    @cached_property
    def askables(self) -> Askables:
        return Askables(
            Askable(one.name, StepId(one, 1), noun_for(one), one.wording, alike=(StepId(one, 1),))
            for one in (ERROR, VOTE, REWEIGHTED, NORMALISER, WEIGHTS)
        )

    def facts(self, asked: Sequence[Asked]) -> Document:
        weights: dict[Text, Sequence[Text]] = {
            "weight": list(map(self.style.as_given, self.weights))
        }
        scaling = "" if sum(self.weights) == 1 else "Scale them to add up to 1."
        rows = listed([str(row + 1) for row in self.wrong])
        wrong = f"The stump misclassifies {'rows' if self.wrong[1:] else 'row'} {rows}."
        return [
            joined(["A round of AdaBoost starts with these weights.", scaling]),
            Table.by_row(weights),
            joined([wrong, self.convention.statement, self.convention.reweighting]),
        ]
