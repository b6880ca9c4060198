from srmcalc.boosting.run import boost
from srmcalc.data.reading import DATA_KEYS
from srmcalc.data.wording import style_of
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields
from srmcalc.kinds.boosting.generators import generators
from srmcalc.kinds.boosting.mistakes import MISTAKES
from srmcalc.kinds.boosting.reading import read_plan, rows_under
from srmcalc.kinds.boosting.subject import Boosting
from srmcalc.kinds.rounds import MOST_CELLS_KEPT
from srmcalc.kinds.subject import Kind, Subject
from srmcalc.losses.lookup import LOSS_KEYS, read_loss
from srmcalc.trees.reading import SIZE_KEYS

_METHOD_KEYS = ("method", "library_version", "rate", "rounds", "init", "l2")


def read_boosting(fields: Fields) -> Subject:
    has_trees = fields.one_of("trees", "tree")
    for key in ("rate",) if has_trees else ("rate", "rounds"):
        if key not in fields:
            raise InputError(
                f"a boosting problem must state its {key}. Add `{key}:`, or another `kind:`."
            )
    loss = read_loss(fields)
    plan = read_plan(fields, loss, rows_under(loss, fields))
    cells = len(plan.data) * plan.rounds
    return Boosting(boost(plan, keep_steps=cells <= MOST_CELLS_KEPT), style_of(fields))


KIND = Kind(
    keys=(*LOSS_KEYS, *DATA_KEYS, *_METHOD_KEYS, *SIZE_KEYS, "trees", "tree", "exposure"),
    read=read_boosting,
    generators=generators,
    mistakes=MISTAKES,
)
