from srmcalc.boosting.run import boost
from srmcalc.data.reading import read_rows
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields
from srmcalc.kinds.boosting.generators import generators
from srmcalc.kinds.boosting.mistakes import MISTAKES
from srmcalc.kinds.boosting.reading import read_plan, style_of
from srmcalc.kinds.boosting.subject import Boosting
from srmcalc.kinds.subject import Kind, Subject
from srmcalc.losses.lookup import LOSS_KEYS, read_loss

_DATA_KEYS = ("data", "x", "y", "column", "features", "text", "positive", "predict", "record")
_METHOD_KEYS = ("method", "library_version", "rate", "rounds", "init", "l2")
_TREE_KEYS = ("trees", "tree", "leaves", "splits", "depth", "min_leaf")
_MOST_CELLS_KEPT = 20_000  # Rows times rounds. A longer run works an earlier round out again.


def read_boosting(fields: Fields) -> Subject:
    has_trees = fields.one_of("trees", "tree")
    for key in ("rate",) if has_trees else ("rate", "rounds"):
        if key not in fields:
            raise InputError(f"a boosting problem must state its {key}. Add `{key}:`.")
    loss = read_loss(fields)
    plan = read_plan(fields, loss, *read_rows(fields, loss))
    cells = len(plan.data) * plan.rounds
    return Boosting(boost(plan, keep_steps=cells <= _MOST_CELLS_KEPT), style_of(fields))


BOOSTING = Kind(
    "boosting",
    keys=(*LOSS_KEYS, *_DATA_KEYS, *_METHOD_KEYS, *_TREE_KEYS),
    telltale_keys=("data", "trees", "tree", "rate"),
    read=read_boosting,
    generators=generators,
    mistakes=MISTAKES,
)
