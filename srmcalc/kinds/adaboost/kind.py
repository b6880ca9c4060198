from srmcalc.data.reading import DATA_KEYS
from srmcalc.kinds.adaboost.generators import generators
from srmcalc.kinds.adaboost.mistakes import IN_A_RUN, IN_THE_VOTE
from srmcalc.kinds.adaboost.subject import AdaBoost
from srmcalc.kinds.subject import Kind

ADABOOST = Kind(
    "adaboost",
    keys=(*DATA_KEYS, "rounds", "tree", "trees", "vote", "alphas"),
    telltale_keys=("vote", "alphas"),
    read=AdaBoost.read,
    generators=generators,
    mistakes=[*IN_THE_VOTE, *IN_A_RUN],
)
