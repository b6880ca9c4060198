"""AdaBoost's keys, and the subject that they make."""

from srmcalc.data.reading import DATA_FIELDS
from srmcalc.declarations import Field, Group
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields
from srmcalc.kinds.adaboost.generators import generators
from srmcalc.kinds.adaboost.mistakes import IN_A_RUN, IN_THE_VOTE
from srmcalc.kinds.adaboost.one_round import FromItsError, FromItsWeights
from srmcalc.kinds.adaboost.plan import read_plan
from srmcalc.kinds.adaboost.subject import AdaBoost
from srmcalc.kinds.rounds import ROUNDS_FIELD, STEPS_FIELD
from srmcalc.kinds.subject import Kind, Subject
from srmcalc.trees.reading import TREE_FIELDS

_FIELDS = [
    *DATA_FIELDS,
    ROUNDS_FIELD,
    Field("vote", "half, the default; or full, as in ESL.", "NAME"),
    Field("error", "One stump's weighted error, in place of data."),
    Field("weights", "Or a round's weights, with --wrong.", "LIST"),
    Field("wrong", "The rows that its stump misclassifies, from 1.", "LIST"),
    *TREE_FIELDS,
    Field("alphas", "The given stumps' votes, in place of data.", "LIST", Group.TREES),
    STEPS_FIELD,
]


def _read(fields: Fields) -> Subject:
    if "error" in fields:
        return FromItsError.read(fields)
    if "weights" in fields or "wrong" in fields:
        return FromItsWeights.read(fields)
    if fields.where and not any(key in fields for key in ("rounds", "trees", "tree")):
        raise InputError("an AdaBoost problem must state its rounds, or give its trees.")
    return AdaBoost(read_plan(fields))


KIND = Kind(
    _FIELDS,
    _read,
    examples=[
        '--x "1, 2, 3, 4, 5" --y "1, 1, -1, 1, -1" --rounds 3',
        '--x "1, 2, 3, 4" --y "1, 1, -1, 1" --tree "if x < 2.5 then 1 else -1"',
        '--weights "0.1, 0.2, 0.3, 0.4" --wrong "1, 2"',
        "data.csv --rounds 50 --test later.csv --plot",
    ],
    generators=generators,
    mistakes=[*IN_THE_VOTE, *IN_A_RUN],
    has_pictures=True,
)
