"""Gradient tree boosting."""

from srmcalc.data.reading import DATA_FIELDS
from srmcalc.data.wording import style_of
from srmcalc.declarations import Field, Group
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields
from srmcalc.kinds.boosting.generators import generators
from srmcalc.kinds.boosting.mistakes import MISTAKES
from srmcalc.kinds.boosting.reading import plans_to_compare, read_plan, rows_under
from srmcalc.kinds.boosting.subject import Boosting
from srmcalc.kinds.rounds import ROUNDS_FIELD, STEPS_FIELD
from srmcalc.kinds.subject import Kind
from srmcalc.losses.lookup import LOSS_FIELD, PARAMETER_FIELDS, read_loss
from srmcalc.trees.reading import SIZE_FIELDS, TREE_FIELDS

_METHODS = "plain, friedman, sklearn, gbm, xgboost or lightgbm."
_FIELDS = [
    *DATA_FIELDS,
    LOSS_FIELD._replace(default="squared"),
    ROUNDS_FIELD,
    Field("rate", "The shrinkage, in (0, 1].", default="0.1"),
    Field("leaves", "The most leaves in a tree; 2 by default.", group=Group.TREES),
    *SIZE_FIELDS,
    *TREE_FIELDS,
    Field("method", _METHODS, "NAME", Group.METHOD),
    Field("init", "The starting score, or mean for the best constant.", group=Group.METHOD),
    *PARAMETER_FIELDS,
    Field("l2", "The penalty of xgboost and lightgbm.", group=Group.METHOD),
    Field(
        "library_version", "Follow this release; by default the newest.", "VERSION", Group.METHOD
    ),
    Field("compare", "Put the methods side by side.", "", Group.METHOD),
    Field("exposure", "Fit the target per unit of this.", "COLUMN", Group.COLUMNS),
    STEPS_FIELD,
]


def _read(fields: Fields) -> Boosting:
    loss = read_loss(fields)
    rows = rows_under(loss, fields)
    has_trees = fields.one_of("trees", "tree")
    if fields.where and (has_trees or rows.training.features):
        for key in ("rate",) if has_trees else ("rate", "rounds"):
            if key not in fields:
                advice = f"Add `{key}:`, or another `kind:`."
                raise InputError(f"a boosting problem must state its {key}. {advice}")
    if fields.truth("compare", default=False):
        plan, *rivals = plans_to_compare(fields, loss, rows)
        return Boosting(plan, style_of(fields), rivals)
    return Boosting(read_plan(fields, loss, rows), style_of(fields))


KIND = Kind(
    _FIELDS,
    _read,
    examples=[
        '--x "1, 2, 3, 4" --y "5, 6, 9, 10" --rounds 2',
        '--rate 0.5 --tree "if age < 50 then 10 else 30" --record "age=44"',
        "data.csv --loss logistic01 --method friedman",
        "claims.csv --loss poisson --exposure years --test later.csv",
        "problems/data/sinc.csv --rate 1 --rounds 200 --plot",
    ],
    generators=generators,
    mistakes=MISTAKES,
    has_pictures=True,
    has_a_script=True,
)
