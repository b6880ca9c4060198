"""AdaBoost's keys, and the one round that needs no data because its error is given."""

from collections.abc import Sequence
from functools import cached_property

from sympy import Expr

from srmcalc.data.reading import DATA_FIELDS
from srmcalc.declarations import Field, Group
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields, amounts_in
from srmcalc.kinds.adaboost.generators import generators
from srmcalc.kinds.adaboost.mistakes import IN_A_RUN, IN_THE_VOTE
from srmcalc.kinds.adaboost.plan import ERROR, NORMALISER, VOTE, Voting, read_convention, read_plan
from srmcalc.kinds.adaboost.rules import vote_rule
from srmcalc.kinds.adaboost.subject import AdaBoost
from srmcalc.kinds.askables import Askable, Askables, Asked
from srmcalc.kinds.rounds import ROUNDS_FIELD, STEPS_FIELD
from srmcalc.kinds.subject import Kind, Subject
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import joined, say
from srmcalc.maths.writing import setting
from srmcalc.trees.reading import TREE_FIELDS
from srmcalc.working.document import Document
from srmcalc.working.mistakes import Variant
from srmcalc.working.rules import Formula, Given
from srmcalc.working.steps import Quantity, Rule, Working, share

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


class OneRound(Subject):
    topic = "adaboost"
    area = "AdaBoost"
    title = "AdaBoost"
    is_in_srm_reading = False

    def __init__(self, convention: Voting, error: Expr, weight: Expr | None):
        self.convention, self.error, self.weight = convention, error, weight
        down = " e^-α" if convention.lowers_right_rows else ""
        formulas = {NORMALISER: f"ε e^α + (1 - ε){down}"}
        rules: dict[Quantity, Rule] = {ERROR: Given((error,)), VOTE: vote_rule(convention)}
        if weight is not None:
            rules[OLD_WEIGHT] = Given((weight,))
            formulas |= {IF_WRONG: "w e^α/Z", IF_RIGHT: f"w{down}/Z"}
        inputs = [ERROR, VOTE, NORMALISER, OLD_WEIGHT]
        rules |= {quantity: Formula(maths(text), inputs) for quantity, text in formulas.items()}
        self.working = Working(rules)

    @classmethod
    def read(cls, fields: Fields) -> "OneRound":
        for key in (key for key in ("data", "x", "trees", "tree", "rounds") if key in fields):
            raise InputError(f"error stands in for the data and the stump. Leave out {key}.")
        error, *others = amounts_in(fields["error"], most=0.5)
        if others or not error:
            raise InputError("give one weighted error, above 0.", fields["error"].where)
        weight = amounts_in(fields["weight"], most=1)[0] if "weight" in fields else None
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

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return IN_THE_VOTE.made_in(self.convention)


_FIELDS = [
    *DATA_FIELDS,
    ROUNDS_FIELD,
    Field("vote", "half, the default; or full, as in ESL.", "NAME"),
    Field("error", "One stump's weighted error, in place of data."),
    *TREE_FIELDS,
    Field("alphas", "The given stumps' votes, in place of data.", "LIST", Group.TREES),
    STEPS_FIELD,
]


def _read(fields: Fields) -> Subject:
    if "error" in fields:
        return OneRound.read(fields)
    if fields.where and not any(key in fields for key in ("rounds", "trees", "tree")):
        raise InputError("an AdaBoost problem must state its rounds, or give its trees.")
    return AdaBoost(read_plan(fields))


KIND = Kind(
    _FIELDS,
    _read,
    examples=[
        '--x "1, 2, 3, 4, 5" --y "1, 1, -1, 1, -1" --rounds 3',
        '--x "1, 2, 3, 4" --y "1, 1, -1, 1" --tree "if x < 2.5 then 1 else -1"',
        "data.csv --rounds 50 --test later.csv --plot",
    ],
    generators=generators,
    mistakes=[*IN_THE_VOTE, *IN_A_RUN],
    has_pictures=True,
)
