from srmcalc.data.reading import DATA_KEYS
from srmcalc.files.fields import Fields
from srmcalc.kinds.adaboost.generators import generators
from srmcalc.kinds.adaboost.mistakes import IN_A_RUN, IN_THE_VOTE
from srmcalc.kinds.adaboost.one_round import OneRound
from srmcalc.kinds.adaboost.subject import AdaBoost
from srmcalc.kinds.subject import Kind, Subject


def read_adaboost(fields: Fields) -> Subject:
    return OneRound.read(fields) if "error" in fields else AdaBoost.read(fields)


KIND = Kind(
    keys=(*DATA_KEYS, "rounds", "tree", "trees", "vote", "alphas", "error"),
    read=read_adaboost,
    generators=generators,
    mistakes=[*IN_THE_VOTE, *IN_A_RUN],
)
