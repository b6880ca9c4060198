"""AdaBoost's keys, and the subject that they make."""

from srmcalc.data.fields import DATA_FIELDS
from srmcalc.errors import InputError
from srmcalc.files.fields import Field, Fields
from srmcalc.kinds.adaboost.mistakes import IN_A_RUN, IN_THE_VOTE
from srmcalc.kinds.adaboost.one_round import (
    ERROR_FIELD,
    WEIGHTS_FIELD,
    WRONG_FIELD,
    FromItsError,
    FromItsWeights,
)
from srmcalc.kinds.adaboost.plan import ALPHAS_FIELD, VOTE_FIELD, read_plan
from srmcalc.kinds.adaboost.subject import AdaBoost
from srmcalc.kinds.adaboost.templates import GENERATORS
from srmcalc.subjects.rounds import ROUNDS_FIELD, STEPS_FIELD
from srmcalc.subjects.subject import Kind, Subject
from srmcalc.trees.reading import TREE_FIELDS

_FIELDS: list[Field] = [
    *DATA_FIELDS,
    ROUNDS_FIELD,
    VOTE_FIELD,
    ERROR_FIELD,
    WEIGHTS_FIELD,
    WRONG_FIELD,
    *TREE_FIELDS,
    ALPHAS_FIELD,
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
    generators=[GENERATORS],
    mistakes=[*IN_THE_VOTE, *IN_A_RUN],
    has_pictures=True,
)
